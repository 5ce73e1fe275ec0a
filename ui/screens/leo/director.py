"""Acts out the beats of each move in the jungle, in order."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import assert_never

from tada.models.geometry.easing import eased
from tada.models.geometry.pose import Vec
from tada.sim.leo import Card, Tile, View
from tada.sim.leo.beats import MoveBeat, ending_beats
from tada.sim.leo.parts import BED, OPENING_HOUR, SHOP
from tada.ui.engine import synth
from tada.ui.engine.camera import Shot
from tada.ui.screens.leo import endings, layout, sounds
from tada.ui.screens.leo.endings import Dancers, close_up
from tada.ui.screens.leo.sky import NEXT_MORNING, NIGHT_ENDS, NIGHT_HOUR
from tada.ui.screens.leo.tiles import PathTile
from tada.ui.screens.leo.timing import Script, Timeline, arch, between, springy
from tada.ui.screens.leo.world import JungleScene

_WAVE_S = 1.1  # of tiles that turn over one after another
_LEAP_MM = 130.0  # of Leo on his way home


class Director:
    """`view` is the game as far as it has been shown, so the interface never runs ahead of the scene."""

    def __init__(self, world: JungleScene, view: View) -> None:
        self.world = world
        self.view = view
        self._sound = world.app.sound
        self._time = Timeline()
        self._dancers: Dancers | None = None
        self.card: Card | None = None  # the one being played
        self.announced = False  # it is being held up for all to see, before Leo moves
        self.meeting: MoveBeat | None = None  # the latest, until the next card or nightfall
        self.has_camera = False
        self.looking = False  # tiles that were seen earlier have been turned up for a look
        world.show(view)

    @property
    def busy(self) -> bool:
        return self._time.busy

    def show(self, beats: Sequence[MoveBeat], after: View) -> None:
        """Queue one action's beats, and the view that they lead to."""
        self._time.add(self._action(beats, after))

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
            self._sound.play(sounds.swish, 0.5, 0.7)
            self._time.add(self._close_tiles(_WAVE_S, only_looked_at=True))

    def _open_tiles(self, tiles: Mapping[int, Tile]) -> Script:
        for place, face in tiles.items():
            self.world.tiles[place].shared = 0.0
            self.world.tiles[place].lay(face)
        self._sound.play(sounds.swish, 0.5, 0.7)
        yield from self._wave([self.world.tiles[place] for place in tiles], _WAVE_S, up=True)

    def _jump(self, view: View) -> Script:
        self.card = self.meeting = None
        self.world.show(view)
        yield from self._action(ending_beats(view.phase), view)

    def update(self, seconds: float) -> None:
        self._time.update(seconds)
        self.world.update(seconds)
        if self._dancers:
            self._dancers.update(seconds)

    def _action(self, beats: Sequence[MoveBeat], after: View) -> Script:
        for beat in beats:
            if beat.subject not in ("won", "lost"):  # an ending is long here, and its sound comes at the climax
                self._play(beat)
            yield from self._act_out(beat, after)
        self.view = after

    def _play(self, beat: MoveBeat) -> None:
        if beat.sound:
            self._sound.play(sounds.SOUNDS[beat.sound.name], beat.sound.volume, beat.sound.pitch)

    def _act_out(self, beat: MoveBeat, after: View) -> Script:
        match beat.subject:
            case "card":
                yield from self._hold_up(beat)
            case "hop":
                yield from self._hop_to(beat)
            case "flip":
                yield from self._flip(beat)
            case "meeting":
                yield from self._meet(beat)
            case "free":
                yield from self._hop(self.world.leo.at, beat.seconds, 16)
            case "hour":
                yield from self._pass_hour(beat)
            case "talking":
                self.view = self.view._replace(silent=False)
            case "closing":
                yield from self._close_shop(beat.seconds)
            case "home":
                yield from self._go_home(beat.seconds)
            case "sleep":
                self._look(close_up(BED, 250))
                yield from self._time.pause(beat.seconds)
            case "mane":
                yield from self._grow_mane(beat)
            case "rewind":
                yield from self._rewind_clock(beat.seconds)
            case "hide":
                self.view = after
                yield from self._close_tiles(beat.seconds)
            case "sunrise":
                yield from self._dawn(beat.seconds, after)
            case "won":
                yield from self._win(beat)
            case "lost":
                yield from self._lose(beat)
            case _:
                assert_never(beat.subject)

    def _look(self, shot: Shot | None) -> None:
        """Take the camera somewhere, or give it back."""
        self.has_camera = shot is not None
        self.world.app.camera.pace = 4.0 if shot else 7.0
        self.world.app.camera.go(shot or layout.OVERVIEW)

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

    def _hold_up(self, beat: MoveBeat) -> Script:
        assert beat.card is not None
        view = self.view
        hands = list(view.hands)
        sizes = list(view.hand_sizes)
        if (hand := hands[beat.seat]) is not None:
            hands[beat.seat] = tuple(card for card in hand if card != beat.card)
        sizes[beat.seat] -= 1
        self.view = view._replace(hands=tuple(hands), hand_sizes=tuple(sizes), played=(*view.played, beat.card))
        self.card = beat.card
        self.meeting = None
        self.world.leo.face = "awake"
        self.announced = True
        yield from self._time.pause(beat.seconds)
        self.announced = False

    def _hop_to(self, beat: MoveBeat) -> Script:
        leo = self.world.leo
        left = self.view.place
        leo.heading = self.world.way.heading(beat.place)
        leo.size = self.world.way.scale(beat.place)
        for frame, _moved in enumerate(self._hop(self.world.spot(beat.place), beat.seconds, 22), 1):
            self._step_off(left, min(1.0, frame / 4))
            yield
        self._step_off(left, 1)
        self.view = self.view._replace(place=beat.place)

    def _flip(self, beat: MoveBeat) -> Script:
        """Leo jumps, and the tile turns over beneath him."""
        leo = self.world.leo
        tile = self.world.tiles[beat.place]
        tile.shared = 1.0
        tile.lay(beat.tile)
        start = leo.at
        end = self.world.spot(beat.place, sharing=True)
        for t in self._time.over(beat.seconds):
            tile.turn(t)
            leo.root.set_pos(between(start, end, min(1.0, t / 0.7), 54))
            yield
        path = list(self.view.path)
        path[beat.place] = beat.tile
        self.view = self.view._replace(path=tuple(path))

    def _meet(self, beat: MoveBeat) -> Script:
        self.meeting = beat
        self.card = None
        self.world.leo.face = "surprised" if beat.hours else "happy"
        for t in self._time.over(beat.seconds):
            self.world.tiles[beat.place].wiggle(t)
            yield

    def _pass_hour(self, beat: MoveBeat) -> Script:
        before = beat.clock - 1
        for t in self._time.over(beat.seconds):
            self.world.clock.set_hour(before + eased(t))
            self.world.sky.set_hour(before + t)
            yield
        self.view = self.view._replace(hours=beat.clock - OPENING_HOUR)
        self.world.leo.face = "awake"

    def _close_shop(self, seconds: float) -> Script:
        world = self.world
        dusk = world.sky.hour
        for t in self._time.over(seconds):
            world.clock.shake(1 - t, world.app.time_s)
            world.shop.set_shut(eased(t))
            world.sky.set_hour(dusk + (NIGHT_HOUR - dusk) * t)
            yield

    def _go_home(self, seconds: float) -> Script:
        leo = self.world.leo
        self.meeting = None
        self._step_off(self.view.place, 1)
        start = leo.at
        home = self.world.spot(BED)
        leaps = max(1, round(math.dist(start, home) / _LEAP_MM))
        leo.heading = -1
        leo.size = 1.0
        for leap in range(1, leaps + 1):
            yield from self._hop(between(start, home, leap / leaps), seconds / leaps, 52)
        leo.face = "asleep"

    def _grow_mane(self, beat: MoveBeat) -> Script:
        leo = self.world.leo
        leo.set_mane(beat.mane)
        for t in self._time.over(beat.seconds):
            leo.rings[beat.mane].set_scale(0.7 + 0.3 * springy(t) + 0.25 * arch(t))
            yield

    def _rewind_clock(self, seconds: float) -> Script:
        evening = self.view.clock
        self._look(None)
        for t in self._time.over(seconds):
            self.world.clock.set_hour(evening + (OPENING_HOUR - evening) * eased(t))
            yield

    def _wave(self, tiles: Sequence[PathTile], seconds: float, *, up: bool) -> Script:
        for t in self._time.over(seconds):
            for index, tile in enumerate(tiles):
                share = min(1.0, max(0.0, 2 * t - index / len(tiles)))
                tile.turn(share if up else 1 - share)
            yield

    def _close_tiles(self, seconds: float, *, only_looked_at: bool = False) -> Script:
        keep = self.view.path if only_looked_at else ()
        tiles = [tile for place, tile in self.world.tiles.items() if tile.tile and not (keep and keep[place])]
        yield from self._wave(tiles, seconds, up=False)
        for tile in tiles:
            tile.lay(None)

    def _sunrise(self, seconds: float) -> Script:
        for t in self._time.over(seconds):
            self.world.sky.set_hour(NIGHT_ENDS + (NEXT_MORNING - NIGHT_ENDS) * t)
            yield

    def _dawn(self, seconds: float, after: View) -> Script:
        """The sun rises, the shop opens, and Leo jumps out of bed."""
        yield from self._sunrise(0.6 * seconds)
        for t in self._time.over(0.15 * seconds):
            self.world.shop.set_shut(1 - eased(t))
            yield
        self.world.show(after)
        yield from self._hop(self.world.spot(BED), 0.25 * seconds, 14)

    def _win(self, beat: MoveBeat) -> Script:
        self.card = None
        self._sound.play(synth.chime)
        self._look(close_up(SHOP))
        yield from self._close_tiles(beat.seconds)
        self._dancers = Dancers(self.world, SHOP)
        yield from endings.haircut(self.world, self._time, partial(self._play, beat))
        self._dancers.throw_confetti()

    def _lose(self, beat: MoveBeat) -> Script:
        self._look(close_up(BED, 340))
        yield from self._close_tiles(beat.seconds)
        yield from self._sunrise(beat.seconds)
        self._dancers = Dancers(self.world, BED)
        yield from endings.ribbons(self.world, self._time, partial(self._play, beat))
