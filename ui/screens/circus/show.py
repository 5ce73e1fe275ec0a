"""Scoring as a show: the camera visits each ring, and every point and fault appears on its pieces."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tada.sim.circus.scoring.applause import Award, ScoreSheet
from tada.sim.circus.scoring.structure import Fault
from tada.sim.room.requests import Hurry
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import sheet
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.view import DIMMED, LIT
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.standings import draw_standings, missed
from tada.ui.screens.circus.table import Part, Table

_OVATION = 22  # the applause that brings the house down
_PANEL = 224.0


@dataclass(frozen=True)
class Beat:
    seat: int
    seconds: float
    shown: ScoreSheet  # all that has been pointed out so far, this beat included
    subject: Award | Fault | str  # or "arrival", "shortfall" or "applause"


def _beats(table: Table) -> Iterator[Beat]:
    for seat in table.view.order:
        result = table.view.results[-1][seat]
        awards = result.sheet.awards
        faults = result.sheet.faults
        yield Beat(seat, 1.3, ScoreSheet(), "arrival")
        yield from (Beat(seat, 2.6, ScoreSheet((), faults[: n + 1]), fault) for n, fault in enumerate(faults))
        for n, award in enumerate(awards):
            brief = award.source == "acrobats" and not _measured(table, seat, award)
            yield Beat(seat, 1.0 if brief else 1.9, ScoreSheet(awards[: n + 1], faults), award)
        if result.shortfall:
            yield Beat(seat, 2.8, result.sheet, "shortfall")
        yield Beat(seat, 2.4, result.sheet, "applause")


def _measured(table: Table, seat: int, award: Award) -> bool:
    """Whether the award is a red acrobat's, which the ruler decides."""
    reading = table.view.results[-1][seat].performance.reading
    return award.source == "acrobats" and reading[award.pieces[0]].role == "red"


class Show(Part):
    lesson = "applause"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._app = table.app
        self._results = table.view.results[-1]
        table.top.show(
            {seat: table.placed(seat, result.performance.reading) for seat, result in enumerate(self._results)}
        )
        was_lined_up = table.top.side_by_side
        table.top.bring_forward(table.view.order[0] if was_lined_up else table.top.front)
        self._beats = list(_beats(table))
        self._before = [
            total - result.sheet.total for total, result in zip(table.view.scores, self._results, strict=True)
        ]
        self.scores = [float(total) for total in self._before]  # where the markers are
        self.ruler: Ruler | None = None
        self._start(0)
        if was_lined_up:  # the rings have changed places, so the picture is cut
            self._app.camera.go(self._app.camera.goal, at_once=True)

    @property
    def beat(self) -> Beat | None:
        return self._beats[self._number] if self._number < len(self._beats) else None

    @property
    def is_unfinished(self) -> bool:  # type: ignore[override]
        return self.beat is not None

    def close(self) -> None:
        if self.ruler:
            self.ruler.root.remove_node()
        self.ruler = None

    def _start(self, number: int) -> None:
        self._number = number
        self._time_s = 0.0
        table = self._table
        sound = self._app.sound
        beat = self.beat
        self.close()
        for ring in table.top.views:
            ring.tint({})
        table.top.present(beat.seat if beat and table.view.act == 3 else None)
        if beat is None:
            table.top.look_at_all()
            return
        view = table.top.views[beat.seat]
        subject = beat.subject
        table.top.visit(beat.seat)
        if isinstance(subject, Fault):
            view.tint(dict.fromkeys(view.pieces, DIMMED) | {subject.piece: (1.3, 0.8, 0.75, 1)})
            sound.play(synth.oops, 0.45)
        elif isinstance(subject, Award):
            view.tint(dict.fromkeys(view.pieces if subject.pieces else (), DIMMED) | dict.fromkeys(subject.pieces, LIT))
            sound.play(synth.chime, 0.5, 2 ** (min(12, len(beat.shown.awards) - 1) / 12))
            if _measured(table, beat.seat, subject):
                x, y, _z = view.centre_of(subject.pieces[0])
                self.ruler = Ruler(view.root, x - 21, y - 9, reach_x=x + 14)
                self.ruler.post.set_sz(0.01)
        elif subject == "applause" and beat.shown.total:
            strength = min(1.0, beat.shown.total / _OVATION)
            sound.play(synth.applause, 0.15 + 0.85 * strength)
            table.top.theatre.cheer(0.15 + 0.85 * strength)
        if table.top.performer and subject in ("arrival", "applause"):
            table.top.performer.make("wave" if subject == "arrival" else "bow")

    @property
    def _may_go_on(self) -> bool:
        table = self._table
        if table.client.turn.view.phase != "score":  # another device has gone on already
            return False
        return bool(table.choices) or (table.is_automatic(table.view.acting[0]) and table.client.status.is_host)

    def _go_on(self) -> None:
        if self._may_go_on and (choices := self._table.choices):
            self._table.client.act(choices[0])
        elif self._may_go_on:
            self._table.client.send(Hurry(1e4))

    def next(self) -> None:
        if self.beat:
            self._start(self._number + 1)

    def skip(self) -> None:
        """The rest of this seat's applause, and nobody else's."""
        if beat := self.beat:
            self._start(1 + max(number for number, other in enumerate(self._beats) if other.seat == beat.seat))

    def handle(self, event: Event) -> bool:
        if event == Event("press", "left") or (event.kind == "key" and event.name in ("space", "enter")):
            self.next() if self.beat or event.kind == "press" else self._go_on()
            return True
        return False

    def update(self, seconds: float) -> None:
        self._time_s, whole = self._time_s + seconds, self._app.canvas.whole
        self._app.camera.shift = ((hud.LEFT - _PANEL) / 2 / whole.w, self._table.track_height / 2 / whole.h)
        reached = {beat.seat: beat.shown.total for beat in self._beats[: self._number + 1]}
        for seat, before in enumerate(self._before):
            gap = before + reached.get(seat, 0) - self.scores[seat]
            self.scores[seat] += gap if abs(gap) < 0.05 else gap * min(1.0, 7 * seconds)
        if self.ruler and self.beat and isinstance(self.beat.subject, Award):
            risen = min(1.0, self._time_s / 0.6)
            self.ruler.post.set_sz(max(0.01, risen * (2 - risen)))
            self.ruler.show_lines(self.beat.subject.points if risen == 1 else 0)
        if self.beat and self._time_s > self.beat.seconds:
            self.next()

    def _caption(self, beat: Beat) -> tuple[str, theme.Colour]:
        table = self._table
        subject = beat.subject
        if isinstance(subject, Fault):
            label = tr(table.top.views[beat.seat].pieces[subject.piece].kind.label)
            above = "\n" + _("Nothing that it holds up can score.") if subject.spoils else ""
            return f"{label}: {tr(subject.reason)}{above}", theme.RED
        if isinstance(subject, Award):
            return f"+{subject.points}  {tr(subject.reason)}", theme.GREEN
        if subject == "shortfall":
            return missed(table, beat.seat, table.view.act), theme.RED
        return "", theme.NIGHT

    def draw(self, ui: Canvas) -> None:
        table = self._table
        beat = self.beat
        track = Rect(
            hud.LEFT + 22,
            ui.whole.bottom - table.track_height - 10,
            ui.whole.w - hud.LEFT - _PANEL - 42,
            table.track_height,
        )
        corner = Rect(ui.whole.right - _PANEL - 10, ui.whole.bottom - 66, _PANEL, 56)
        if beat is None:
            table.draw_banner(ui, _("The applause so far"))
            draw_standings(table, (ui.whole.w / 2, 96 + 21 * len(self.scores) + 26))
            label = _("The finale") if table.view.act == 3 else _("Next act")
            if self._may_go_on:
                widgets.button(ui, "continue", corner, label, self._go_on, icon="play", colour=theme.GREEN, size=20)
            else:
                waiting = _("Waiting for {name}", name=table.short_name(table.view.acting[0]))
                ui.text(waiting, corner, 17, theme.CREAM, edge=theme.NIGHT)
        else:
            self._draw_beat(ui, beat, track)
            following, skip = corner.columns(2)
            widgets.button(ui, "next", following, _("Next"), self.next, size=17, colour=theme.GREEN)
            widgets.button(ui, "skip", skip, _("Skip"), self.skip, size=17, colour=theme.PAPER)
        table.draw_track(ui, track, self.scores, max(table.view.scores))

    def _draw_beat(self, ui: Canvas, beat: Beat, track: Rect) -> None:
        table = self._table
        app = self._app
        view = self._table.top.views[beat.seat]
        sheet.draw_tokens(app, view, beat.shown)
        if isinstance(beat.subject, Award):
            award = beat.subject
            spots = [app.on_canvas(view.centre_of(name), view.root) for name in award.pieces if name in view.pieces]
            x, y = (
                (sum(values) / len(spots) for values in zip(*spots, strict=True)) if spots else (track.centre[0], 200)
            )
            rise = 34 * (1 - math.exp(-5 * self._time_s))
            widgets.badge(ui, x + 46, y - rise, f"+{award.points}", theme.GOLD, 46)
        elif beat.subject == "applause":
            place = Rect.around(track.centre[0], 130, 400, 110)
            ui.text(f"+{beat.shown.total}", place, 84, theme.GOLD, weight="ExtraBold", edge=theme.WINE)
        words, colour = self._caption(beat)
        if words:
            widgets.bubble(ui, track.centre[0], track.y - 10, words, colour, 19, 560)
        table.draw_banner(ui, _("Applause for {name}", name=table.short_name(beat.seat)), beat.seat)
        table.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472), beat.shown.times_scored)
        lines = sheet.sheet_lines(beat.shown, view)
        height = min(ui.whole.h - 150, 72 + sum(sheet.line_height(ui, words, _PANEL - 16) for _points, words in lines))
        panel = Rect(ui.whole.right - _PANEL - 10, 66, _PANEL, height)
        widgets.panel(ui, panel)
        sheet.draw_total(ui, Rect(panel.x + 8, panel.y + 8, panel.w - 16, 52), beat.shown.total)
        sheet.draw_lines(ui, Rect(panel.x + 8, panel.y + 65, panel.w - 16, panel.h - 72), lines)
