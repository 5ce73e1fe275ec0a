"""The room knows no game: the tests' toy is hosted and played through it, with nothing but an entry."""

from dataclasses import dataclass

from support.rooms import Device, until
from support.toy_game import Toy, show
from tada.sim.room.driver import GameDriver
from tada.sim.room.entry import GameEntry
from tada.sim.room.lobby import Lobby
from tada.sim.room.local import local_client
from tada.sim.room.reports import GameReport
from tada.sim.room.requests import GameRequest
from tada.sim.room.room import Room
from tada.sim.turns import Autosaver, Match, Seat, load_match


@dataclass(frozen=True)
class ToyView:
    seat: int | None
    phase: str
    shows: dict[int, tuple[float, ...]]


@dataclass(frozen=True)
class Moved:
    seat: int


class TypedToy(Toy):
    """With its views and events as annotated data, which a room's messages need."""

    def view(self, seat):
        phase, _tokens, _scores, rings = super().view(seat)
        return ToyView(seat, phase, {other: tuple(numbers) for other, (numbers, _time_s) in rings.items()})

    def apply(self, seat, value):
        super().apply(seat, value)
        return [Moved(seat)]


@dataclass(frozen=True)
class Toot(GameRequest):
    times: int


@dataclass(frozen=True)
class Tooted(GameReport):
    sound: str


class ToyDriver(GameDriver):
    def decide(self, seat):
        return choice(self.match.view(seat).phase, self.match.legal_actions(seat))

    def request(self, session, request):
        session.post(Tooted("toot" * request.times))


TOY = GameEntry(TypedToy, ToyView, (Moved,), ToyDriver, "tin", requests=(Toot,), reports=(Tooted,))


def choice(phase, legal):
    return legal[0] if legal else show(1.5, 2.5) | {"do": phase}


def test_two_devices_and_a_bot_play_it_to_its_end(tmp_path):
    lobby = Lobby({"toy": TOY}, "toy", {"toy": {"first": 0}}, seed=1)
    room = Room(lobby, [Seat("A"), Seat("Tin", "tin"), Seat("B")], tmp_path, staged=False)
    devices = first, second = [Device(room, name=name) for name in "AB"]
    assert first.send("toot", times=2) is None and first.tooted["sound"] == "toottoot"

    def step():
        for device in devices:
            device.listen()
            if device.seat in device.state["acting"]:
                assert device.act(choice(device.state["view"]["phase"], device.state["legal"])) is None
        return first.state["over"]

    until(devices, step, 10)
    in_the_show = [m["view"] for m in second.heard if m["type"] == "state" and m["view"]["phase"] == "show"]
    assert in_the_show and all(list(view["shows"]) == ["2"] for view in in_the_show)
    saved = load_match(room.saver.path, {"toy": TypedToy})
    assert saved.over and list(saved.standing.scores) == first.state["standing"]["scores"]


def test_a_windows_client_reads_its_views_events_and_messages(tmp_path):
    saver = Autosaver(Match(TypedToy, [Seat("A")]), tmp_path)
    client = local_client(Room.at_one_screen(saver, {"toy": TOY}, tmp_path))
    client.poll()
    client.act(client.turn.legal[0])
    client.send(Toot(1))
    state, tooted = client.poll()
    assert (state.view, state.events, tooted) == (ToyView(0, "draft", {0: ()}), (Moved(0),), Tooted("toot"))
