"""Acts out a game's events in the jungle, in order."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tada.models.geometry.pose import Vec
from tada.sim.leo import Card, Tile, View, events
from tada.sim.leo.parts import BED, OPENING_HOUR, SHOP
from tada.ui.engine import synth
from tada.ui.engine.camera import Shot
from tada.ui.screens.leo import endings, sounds, trail
from tada.ui.screens.leo.endings import Dancers, close_up
from tada.ui.screens.leo.sky import NEXT_MORNING, NIGHT_ENDS, NIGHT_HOUR
from tada.ui.screens.leo.tiles import PathTile
from tada.ui.screens.leo.timing import Script, Timeline, arch, between, eased, springy
from tada.ui.screens.leo.world import World

_HOP_S = 0.36
_HOUR_S = 0.36
_ANNOUNCE_S = 0.9


class Meeting(NamedTuple):
    card: Card
    flipped: events.Flipped
    ended_silence: bool = False


class Director:
    """`view` is the game as far as it has been shown, so the interface never runs ahead of the scene."""

    def __init__(self, world: World, view: View) -> None:
        self.world = world
        self.view = view
        self._sound = world.app.sound
        self._time = Timeline()
        self._dancers: Dancers | None = None
        self.card: Card | None = None  # the one being played
        self.announced = False  # it is being held up for all to see, before Leo moves
        self.meeting: Meeting | None = None  # the latest, until the next card or nightfall
        self.has_camera = False
        self.looking = False  # tiles that were seen earlier have been turned up for a look
        world.show(view)

    @property
    def busy(self) -> bool:
        return self._time.busy

    def show(self, happened: Sequence[events.Event], after: View, *, announce: bool = False) -> None:
        """Queue one action's events. `announce` gives the players time to see a card that they did not choose."""
        self._time.add(self._action(happened, after, announce))

    @property
    def is_behind(self) -> bool:
        """Whether the game has gone on by more than the action that is being shown."""
        return self._time.waiting > 1

    def jump_to(self, view: View) -> None:
        """Show a state whose events were missed."""
        self._time.add(self._jump(view))

    def look_at(self, tiles: Mapping[int, Tile]) -> None:
        """Turn up some face-down tiles, until `end_look`."""
        self.looking = True
        self._time.add(self._open_tiles(tiles))

    def end_look(self) -> None:
        if self.looking:
            self.looking = False
            self._time.add(self._close_tiles(only_looked_at=True))

    def _open_tiles(self, tiles: Mapping[int, Tile]) -> Script:
        for place, face in tiles.items():
            self.world.tiles[place].shared = 0.0
            self.world.tiles[place].lay(face)
        yield from self._wave([self.world.tiles[place] for place in tiles], up=True)

    def _jump(self, view: View) -> Script:
        self.card = self.meeting = None
        self.world.show(view)
        yield from self._win() if view.phase == "won" else self._lose() if view.phase == "lost" else ()
        self.view = view

    def update(self, seconds: float) -> None:
        self._time.update(seconds)
        self.world.update(seconds)
        if self._dancers:
            self._dancers.update(seconds)

    def _action(self, happened: Sequence[events.Event], after: View, announce: bool) -> Script:
        for event in happened:
            match event:
                case events.Played():
                    yield from self._walk(event, announce)
                case events.Flipped():
                    yield from self._meet(event, events.SilenceEnded() in happened)
                case events.SilenceEnded():
                    self.view = self.view._replace(silent=False)
                    self._sound.play(sounds.birdsong, 0.4)
                case events.NightFell():
                    yield from self._night(event.mane)
                case events.DayBroke():
                    yield from self._dawn(after)
                case events.Won():
                    yield from self._win()
                case events.Lost():
                    yield from self._lose()
        self.view = after

    def _look(self, shot: Shot | None) -> None:
        """Take the camera somewhere, or give it back."""
        self.has_camera = shot is not None
        self.world.app.camera.pace = 4.0 if shot else 7.0
        self.world.app.camera.go(shot or trail.OVERVIEW)

    def _hop(self, to: Vec, seconds: float, lift: float) -> Script:
        leo = self.world.leo
        start = self.world.leo.at
        for t in self._time.over(seconds):
            flight = min(1.0, t / 0.78)  # the rest is the landing
            leo.stretch = 0.14 * arch(flight) - 0.2 * arch(max(0.0, t - 0.78) / 0.22)
            leo.root.set_pos(between(start, to, flight, lift))
            yield

    def _step_off(self, place: int, share: float) -> None:
        if (tile := self.world.tiles.get(place)) and tile.tile:
            tile.shared = 1 - share
            tile.turn(1)

    def _walk(self, played: events.Played, announce: bool) -> Script:
        view = self.view
        leo = self.world.leo
        hands = list(view.hands)
        sizes = list(view.hand_sizes)
        if (hand := hands[played.seat]) is not None:
            hands[played.seat] = tuple(card for card in hand if card != played.card)
        sizes[played.seat] -= 1
        self.view = view._replace(hands=tuple(hands), hand_sizes=tuple(sizes), played=(*view.played, played.card))
        self.card = played.card
        self.meeting = None
        leo.face = "awake"
        self._sound.play(sounds.swish, 0.3, 1.4)
        if announce:
            self.announced = True
            yield from self._time.pause(_ANNOUNCE_S)
            self.announced = False
        for step, place in enumerate(range(played.start + 1, played.end + 1)):
            leo.heading = self.world.way.heading(place)
            leo.size = self.world.way.scale(place)
            self._sound.play(sounds.hop, 0.5, 2 ** (step / 6))
            for frame, _moved in enumerate(self._hop(self.world.spot(place), _HOP_S, 22), 1):
                if step == 0:
                    self._step_off(played.start, min(1.0, frame / 4))
                yield
            self._step_off(played.start, 1)
        self.view = self.view._replace(place=played.end)

    def _meet(self, flipped: events.Flipped, ends_silence: bool) -> Script:
        leo = self.world.leo
        tile = self.world.tiles[flipped.place]
        assert self.card is not None
        tile.shared = 1.0
        tile.lay(flipped.tile)
        self._sound.play(sounds.swish, 0.5)
        start = leo.at
        end = self.world.spot(flipped.place, sharing=True)
        for t in self._time.over(0.8):  # he jumps, and the tile turns over beneath him
            tile.turn(t)
            leo.root.set_pos(between(start, end, min(1.0, t / 0.7), 54))
            yield
        path = list(self.view.path)
        path[flipped.place] = flipped.tile
        self.view = self.view._replace(path=tuple(path))
        self.meeting = Meeting(self.card, flipped, ends_silence)
        self.card = None
        leo.face = "surprised" if flipped.hours else "happy"
        self._sound.play(sounds.VOICES[flipped.tile.kind], 0.45)
        for t in self._time.over(0.6):
            tile.wiggle(t)
            yield
        if not flipped.hours:
            self._sound.play(synth.chime, 0.5)
            yield from self._hop(end, 0.45, 16)
        for hour in range(flipped.clock_from, flipped.clock_to):
            for t in self._time.over(_HOUR_S):
                self.world.clock.set_hour(hour + eased(t))
                self.world.sky.set_hour(hour + t)
                yield
            self._sound.play(sounds.tick, 0.6, 1 - 0.2 * (hour % 2))
            self.view = self.view._replace(hours=hour + 1 - OPENING_HOUR)
        leo.face = "awake" if flipped.hours else "happy"

    def _go_home(self) -> Script:
        world = self.world
        leo = self.world.leo
        dusk = self.world.sky.hour
        self._sound.play(sounds.alarm, 0.35)
        for t in self._time.over(1.3):
            world.clock.shake(1 - t, world.app.time_s)
            world.shop.set_shut(eased(t))
            world.sky.set_hour(dusk + (NIGHT_HOUR - dusk) * t)
            yield
        self.meeting = None
        self._step_off(self.view.place, 1)
        start = leo.at
        home = self.world.spot(BED)
        leaps = max(1, round(math.dist(start, home) / 130))
        leo.heading = -1
        leo.size = 1.0
        for leap in range(leaps):
            self._sound.play(sounds.hop, 0.4, 1 - 0.07 * leap)
            yield from self._hop(between(start, home, (leap + 1) / leaps), 0.5, 52)

    def _night(self, mane: int) -> Script:
        leo = self.world.leo
        clock = self.world.clock
        evening = self.view.clock
        yield from self._go_home()
        leo.face = "asleep"
        self._sound.play(sounds.lullaby, 0.4)
        self._look(close_up(BED, 250))
        yield from self._time.pause(1.1)
        leo.set_mane(mane)
        self._sound.play(sounds.pop)
        for t in self._time.over(1.1):
            leo.rings[mane].set_scale(0.7 + 0.3 * springy(t) + 0.25 * arch(t))
            yield
        self._look(None)
        for t in self._time.over(0.9):
            clock.set_hour(evening + (OPENING_HOUR - evening) * eased(t))
            yield

    def _wave(self, tiles: Sequence[PathTile], *, up: bool) -> Script:
        self._sound.play(sounds.swish, 0.5, 0.7)
        for t in self._time.over(1.1):
            for index, tile in enumerate(tiles):
                share = min(1.0, max(0.0, 2 * t - index / len(tiles)))
                tile.turn(share if up else 1 - share)
            yield

    def _close_tiles(self, *, only_looked_at: bool = False) -> Script:
        keep = self.view.path if only_looked_at else ()
        tiles = [tile for place, tile in self.world.tiles.items() if tile.tile and not (keep and keep[place])]
        yield from self._wave(tiles, up=False)
        for tile in tiles:
            tile.lay(None)

    def _sunrise(self) -> Script:
        self._sound.play(sounds.birdsong, 0.35)
        for t in self._time.over(1.1):
            self.world.sky.set_hour(NIGHT_ENDS + (NEXT_MORNING - NIGHT_ENDS) * t)
            yield

    def _dawn(self, after: View) -> Script:
        self.view = after
        yield from self._close_tiles()
        yield from self._sunrise()
        for t in self._time.over(0.3):
            self.world.shop.set_shut(1 - eased(t))
            yield
        self.world.show(after)
        yield from self._hop(self.world.spot(BED), 0.4, 14)

    def _win(self) -> Script:
        self.card = None
        self._sound.play(synth.chime)
        self._look(close_up(SHOP))
        yield from self._close_tiles()
        self._dancers = Dancers(self.world, SHOP)
        yield from endings.haircut(self.world, self._time)
        self._dancers.throw_confetti()

    def _lose(self) -> Script:
        yield from self._go_home()
        self.world.leo.face = "asleep"
        self._look(close_up(BED, 340))
        yield from self._close_tiles()
        yield from self._sunrise()
        self._dancers = Dancers(self.world, BED)
        yield from endings.ribbons(self.world, self._time)
