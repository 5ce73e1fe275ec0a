"""Playing in a room with nothing but JSON, as any client on a network must."""

import json
import math
import time

from tada.sim.circus.game.rules import make_setup
from tada.sim.games import ENTRIES
from tada.sim.room.lobby import Lobby
from tada.sim.room.room import Room
from tada.sim.room.session import Session
from tada.sim.turns import Seat

NAMES = ("Mina", "준호", "Ava", "Leo", "Zoe")
EVERYTHING = ["table", "acts"]


def new_room(folder, game, *bots, seed=1, staged=False, **options):
    """A seat for each of `bots`: None is a person."""
    setup = make_setup(**options) if game == "circus" else {"starter": 0} | options
    seats = [Seat(name, bot) for name, bot in zip(NAMES, bots, strict=False)]
    return Room(Lobby(ENTRIES, game, {game: setup}, seed), seats, folder, staged=staged)


class Mind:
    """What a client remembers of the messages that it has had."""

    def __init__(self):
        self.heard, self.latest, self.acts = [], {}, {}

    def hear(self, message):
        self.heard.append(message)
        self.latest[message["type"]] = message
        if message["type"] == "welcome":
            self.acts = {}
        for seat, news in message["acts"].items() if message["type"] == "acts" else ():
            act = self.acts.pop(int(seat), {"poses": {}})
            if news is not None:
                poses = {name: pose for name, pose in (act["poses"] | news.get("poses", {})).items() if pose}
                self.acts[int(seat)] = act | news | {"poses": poses}

    def __getattr__(self, kind):
        try:
            return self.latest[kind]
        except KeyError:
            raise AttributeError(kind) from None

    @property
    def seat(self):
        return self.welcome["seat"]

    @property
    def own(self):
        return self.acts.get(self.seat, {})


class Device(Mind):
    def __init__(self, room, wants=EVERYTHING, **join):
        super().__init__()
        self.room, self.session = room, Session()
        if wants is not None:
            self.send("join", protocol=1, wants=wants, **({"code": room.seating.code} | join))

    def send(self, kind, **fields):
        """Returns the code of the error that it was answered with, if it was."""
        self.room.receive(self.session, json.loads(json.dumps({"type": kind, **fields})))
        return next((message["code"] for message in self.listen() if message["type"] == "error"), None)

    def listen(self):
        messages = json.loads(json.dumps(self.session.collect(), allow_nan=False))
        for message in messages:
            self.hear(message)
        return messages

    def act(self, action):
        self.listen()
        return self.send("act", n=self.state["n"], action=action)

    def hand(self, do, **fields):
        return self.send("hand", command={"do": do, **fields})

    def drop(self):
        self.room.leave(self.session)

    def returned(self, room=None):
        return Device(room or self.room, code=None, token=self.welcome["token"])


def wait(devices, seconds=1 / 30):
    for _ in range(max(1, round(seconds * 30))):
        devices[0].room.advance(1 / 30)
        for device in devices:
            device.listen()


def waits_for_frames(performances):
    needed_s = 1e9 if performances.is_skipping else performances.clock_s
    return any(film.reach_s <= needed_s for film in performances.films.values())


def until(devices, done, seconds=200):
    """In game time. The bots' process is given the real time that it needs."""
    deadline, left = time.monotonic() + 300, seconds * 30
    while not done():
        acts = getattr(devices[0].room.driver, "performances", None)
        if acts and waits_for_frames(acts) and not acts.live:
            time.sleep(0.02)
        else:
            left -= 1
        assert left > 0 and time.monotonic() < deadline, "it did not happen"
        wait(devices)


def play_out(devices):
    """A game of Leo, to its end."""

    def step():
        for device in devices:
            if device.state["legal"]:
                assert device.act(device.state["legal"][-1]) is None
        return devices[0].state["over"]

    until(devices, step, 3000)


def draft(devices, prefer=()):
    """Choose until the performances begin, or the game is over."""
    first = devices[0]
    while first.state["view"]["phase"] not in ("perform", "over"):
        for device in devices:
            if legal := device.state["legal"]:
                assert device.act(next((a for a in legal if a.get("tile") in prefer), legal[0])) is None
        wait(devices)
    wait(devices)


def ray_to(x, y, z, eye=(0, -480, 170)):
    way = [b - a for a, b in zip(eye, (x, y, z), strict=True)]
    return {"origin": list(eye), "way": [part / math.hypot(*way) for part in way]}


def pick_up(device, name):
    x, y, _ = device.own["poses"][name][:3]
    return device.hand("grab", name=name, at=[x, y - 5, 12])


def place(devices, device, name, x, z):
    """Drag a piece to x, pointing at the height z in the act's plane, and wait until it rests."""
    assert pick_up(device, name) is None
    device.hand("point", ray=ray_to(x, -5, z))
    wait(devices, 0.5)
    device.hand("release")
    wait(devices, 0.2)
    until(devices, lambda: device.own["is_read"])


def stack_two(devices, device):
    """Blue with yellow on top, which is worth 2."""
    place(devices, device, "blue1", 0, 12)
    place(devices, device, "yellow1", 0, 24)


def acrobat_points(device, seat, act=-1):
    awards = device.state["view"]["results"][act][seat]["sheet"]["awards"]
    return sum(award["points"] for award in awards if award["source"] == "acrobats")
