"""An evening of mishaps, in any order. The host lives, secrets are kept, and those who are present can finish."""

import os
import tempfile
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from support.rooms import Device
from tada.models.base.documents import fold
from tada.sim.circus.bots import Finished
from tada.sim.circus.box.packing import unpack
from tada.sim.circus.game.rules import make_setup
from tada.sim.circus.hosted import bot_acts
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.live.commands import TaDa
from tada.sim.room.people import digest
from tada.sim.turns import Seat
from tada.ui.server.hosting import Hosting
from tada.ui.server.keys import KeyKeeper, restore_keys

SETUPS = {"circus": make_setup(), "leo": {}}
PHONES = st.integers(0, 4)
SEATS = st.integers(-1, 5)
NAMES = st.sampled_from(["Mina", "준호", "mina", "Pip", "Ava"])
REQUESTS = st.one_of(
    st.fixed_dictionaries({"kind": st.sampled_from(["pause"]), "on": st.booleans()}),
    st.fixed_dictionaries({"kind": st.just("presence"), "hidden": st.booleans()}),
    st.fixed_dictionaries({"kind": st.sampled_from(["go_on", "sit", "leave", "start", "again", "retry", "begin"])}),
    st.fixed_dictionaries({"kind": st.sampled_from(["sit", "unseat"]), "seat": SEATS}),
    st.fixed_dictionaries({"kind": st.sampled_from(["stand_in", "allow"]), "seat": SEATS, "on": st.booleans()}),
    st.fixed_dictionaries({"kind": st.just("profile"), "name": NAMES}),
    st.fixed_dictionaries({"kind": st.just("ask"), "bot": SEATS}),
    st.fixed_dictionaries({"kind": st.just("add_seat"), "name": NAMES, "bot": st.sampled_from(["novice", "random"])}),
)


class HastyBots:
    """In place of the bots' process, whose planning takes seconds: each bot calls Ta-da! at once."""

    def __init__(self, contents, requests):
        self.items = []
        for seat, request in requests.items():
            with LiveAct(unpack(contents), request.view, request.limit_s) as act:
                act.begin()
                act.send(TaDa())
                while act.state != "done":
                    act.tick()
                self.items.append((seat, Finished(act.hand_in(), act.time_s, 0, 0)))

    def poll(self, most):
        return [self.items.pop() for _ in self.items[:most]]

    def close(self):
        pass


class Phone:
    def __init__(self, name):
        self.name, self.token, self.attempt, self.device = name, None, None, None
        self.keys = set()  # of every token that it has been issued since it last lost one, whether it arrived or not
        self.checked = 0

    @property
    def is_in(self):
        return self.device is not None and self.device.session.joined


class Evening(RuleBasedStateMachine):
    game = ""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        os.environ["TADA_HOME"] = self.folder.name
        self.phones = [Phone(name) for name in ("Mina", "준호", "Ava", "Mina", "Zoe")]
        self.attempts = count()
        self.room = None

    @initialize(people=st.integers(2, 3), more=st.sampled_from([0, 1, 1, -1]), unlucky=PHONES)
    def open_the_room(self, people, more, unlucky):
        seats = tuple(Seat(f"Player {number}") for number in range(people))
        self.room = Hosting(self.game, SETUPS, seats, seed=1, staged=False).room()
        for number in range(people + more):
            if number == unlucky:
                self.connect(number, welcome_arrives=False)
            self.connect(number, welcome_arrives=True)

    @property
    def devices(self):
        return [phone.device for phone in self.phones if phone.is_in]

    @rule(number=PHONES, welcome_arrives=st.booleans())
    def connect(self, number, welcome_arrives):
        phone = self.phones[number]
        phone.attempt = phone.attempt or str(next(self.attempts))
        person = phone.token and self.room.people.with_token(phone.token)
        seats = self.room.seating.seats
        is_a_mere_watcher = person and not any(person in (s.person, s.asker, *s.former) for s in seats)
        join = {"code": None, "token": phone.token} if phone.token else {"name": phone.name, "attempt": phone.attempt}
        device = Device(self.room, **join)
        if "welcome" not in device.latest:
            assert device.error["code"] == "wrong_token" and not person
            self.lose_the_token(number)
            return
        assert not (is_a_mere_watcher and device.seat is not None)
        phone.keys.add(digest(device.welcome["token"]))
        phone.device, phone.checked = device, 0
        if welcome_arrives:
            phone.token, phone.attempt = device.welcome["token"], None
        else:
            self.drop(number)

    @rule(number=PHONES)
    def drop(self, number):
        if self.phones[number].is_in:
            self.phones[number].device.drop()

    @rule(number=PHONES)
    def lose_the_token(self, number):
        self.drop(number)
        phone = self.phones[number]
        phone.token, phone.attempt, phone.keys = None, None, set()

    @rule(number=PHONES, refused=st.booleans(), old_one_returns=st.booleans())
    def change_browsers(self, number, refused, old_one_returns):
        phone = self.phones[number]
        old_token = phone.token
        if phone.is_in:
            phone.name = phone.device.table["name"]
        self.lose_the_token(number)
        self.connect(number, welcome_arrives=True)
        if phone.is_in and phone.device.table["asking"] is not None:
            self.the_host_sends({"kind": "allow", "seat": phone.device.table["asking"], "on": not refused})
        if old_one_returns and old_token:
            self.lose_the_token(number)
            phone.token = old_token
            self.connect(number, welcome_arrives=True)

    @rule(number=PHONES, silent=st.booleans())
    def go_silent(self, number, silent):
        if self.phones[number].is_in:
            self.phones[number].device.session.silent_s = 6 * silent

    @rule(number=PHONES, request=REQUESTS)
    def send(self, number, request):
        if self.phones[number].is_in:
            self.phones[number].device.send(**request)

    @rule(request=REQUESTS)
    def the_host_sends(self, request):
        for device in self.devices:
            device.listen()
            if device.table["is_host"]:
                device.send(**request)
                return

    @rule(rounds=st.integers(1, 6))
    def play(self, rounds):
        for _ in range(rounds):
            for device in self.devices:
                move(device)
            self.room.advance(1)

    @rule()
    def restart(self):
        """As after a kill: nothing more is saved than has been."""
        room = self.room
        if room.saver is None or room.driver is None or room.driver.match.over:
            return
        keeper = KeyKeeper(room, 1)
        keeper.keep()
        keeper.close()
        room.saver.finish()
        room.driver.close()
        self.room = Hosting(setups=SETUPS, save=room.saver.path, staged=False).room()
        restore_keys(self.room)
        assert [s.has_stand_in for s in self.room.seating.seats] == [s.has_stand_in for s in room.seating.seats]
        for phone in self.phones:
            phone.device = None
            if phone.attempt:  # a welcome that was lost is not known again
                phone.keys = set()
        for number in (1, 0):
            self.connect(number, welcome_arrives=True)

    @rule(game=st.sampled_from(["circus", "leo"]))
    def play_again(self, game):
        if self.game == "leo" or game == "leo":  # the slower game is not finished twice
            self.finish()
            for request in ({"kind": "again"}, {"kind": "configure", "game": "leo"}):
                self.the_host_sends(request)

    @invariant()
    def no_phone_has_two_seats_and_no_name_is_shared(self):
        seats = self.room.seating.seats
        for phone in self.phones:
            assert sum(bool(seat.person) and seat.person.key in phone.keys for seat in seats) <= 1
        assert len({fold(seat.seat.name) for seat in seats}) == len({seat.seat.face for seat in seats}) == len(seats)

    @invariant()
    def each_phone_has_seen_only_its_own_secrets(self):
        for phone in self.phones:
            if device := phone.device:
                device.listen()
                seat = None
                for number, message in enumerate(device.heard):
                    seat = message["seat"] if message["type"] == "welcome" else seat
                    if number >= phone.checked:
                        assert_no_secret(message, seat)
                phone.checked = len(device.heard)
                if phone.is_in:
                    own = [n for n, s in enumerate(self.room.seating.seats) if s.person and s.person.key in phone.keys]
                    assert own == device.table["mine"] == [seat][: seat is not None]

    def finish(self):
        """One player does it all. Of the others, some have walked off, and one keeps dropping and coming back."""
        players = [phone for phone in self.phones if phone.is_in and phone.device.table["mine"]]
        if self.room.driver is None or not players:
            return
        device = players[-1].device
        device.session.silent_s = 0
        device.send("presence", hidden=False)
        for step in range(1500):
            if self.room.driver.match.over or not device.table["mine"]:  # an earlier device may have taken it back
                return
            if len(players) > 2 and step < 60:
                flaky = self.phones.index(players[1])
                self.drop(flaky) if step % 2 else self.connect(flaky, welcome_arrives=True)
            device.listen()
            if device.table["halt"] and device.table["halt"]["may_decide"]:
                device.send("go_on")
            for seat, info in enumerate(device.table["seats"]):
                if info["overdue"] and seat != device.seat:
                    assert device.send("stand_in", seat=seat, on=True) is None
            move(device)
            self.room.advance(20)
        raise AssertionError(f"the game cannot be finished: {device.table}")

    def teardown(self):
        try:
            if self.room:
                self.finish()
                self.each_phone_has_seen_only_its_own_secrets()
        finally:
            if self.room:
                self.room.close()
            self.folder.cleanup()


def move(device):
    device.listen()
    if not device.table["started"] or device.seat is None:
        return
    if device.state["legal"]:
        device.act(device.state["legal"][0])
    elif device.own.get("state") == "curtain":
        device.send("begin")
    elif device.own.get("state") == "building":
        device.hand("ta_da")


def assert_no_secret(message, seat):
    if message["type"] == "state":
        view = message["view"]
        assert view["seat"] == seat and not message["shared"] and (seat is not None or not message["legal"])
        assert {other for other, hand in enumerate(view.get("hands", ())) if hand is not None} <= {seat}
    elif message["type"] == "advice":
        assert message["card"] is None or message["to"] == seat
    assert "seed" not in message and "shuffles" not in message


@pytest.mark.parametrize(("game", "evenings"), [("leo", 16), ("circus", 3)])
def test_an_evening_of_mishaps(game, evenings, monkeypatch):
    monkeypatch.setattr(bot_acts, "Job", lambda function, *arguments: arguments)
    monkeypatch.setattr(bot_acts, "Background", lambda arguments: HastyBots(*arguments))
    monkeypatch.setattr(Evening, "game", game)
    chosen = settings(
        max_examples=evenings * int(os.environ.get("TADA_EVENINGS", "1")),
        stateful_step_count=30,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evening, settings=chosen)
