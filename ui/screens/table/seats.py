"""The part of a set-up screen that says who plays."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.sim.state.presentation import Described
from tada.sim.turns import Seat
from tada.ui.engine.display import Event
from tada.ui.home.album import Album, key_of
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.names import default_name, seated

ROW = 46.0  # the height of a seat's row, and of the button that adds one
GAP = 7.0
_OFFERED = 4  # names in a line


def _letters(name: str) -> str:
    """Hangul is taken apart, so that a syllable that is half typed matches."""
    return unicodedata.normalize("NFKD", name).strip().casefold()


@dataclass(eq=False)
class Row:
    """One seat. `extra` belongs to the screen, and stays with the seat when others are removed."""

    name: widgets.Field = field(default_factory=lambda: widgets.Field(limit=MAX_NAME_LENGTH))
    bot: str | None = None
    extra: str = ""


class SeatsEditor:
    """Call `draw` every frame and offer it every event; then read `seats` and `starter`.

    `extra(ui, rect, number, row)` draws one more square control on each row. The areas are named `seat-add`, and
    `seat-starts-0`, `seat-name-0`, `seat-kind-0` and `seat-remove-0` for each seat.
    """

    def __init__(
        self,
        counts: range,
        bots: Mapping[str, Described],
        seats: Sequence[Seat] = (),
        starter: int = 0,
        extra: Callable[[Canvas, Rect, int, Row], object] | None = None,
    ) -> None:
        self._counts = counts
        self._bots = bots
        self._extra = extra
        self._typing: Row | None = None
        self._known = Album().names
        self.rows = [Row(bot=seat.bot) for seat in seats] or [Row() for _seat in range(counts[0])]
        for number, (row, seat) in enumerate(zip(self.rows, seats, strict=False)):
            row.name.text = "" if seat.name == default_name(number, seat.bot) else seat.name
        self.starter = starter

    @property
    def seats(self) -> list[Seat]:
        return seated([(row.name.text, row.bot) for row in self.rows])

    @property
    def height(self) -> float:
        """The room that a full table needs."""
        return self._counts[-1] * (ROW + GAP) - GAP

    def handle(self, event: Event) -> bool:
        """Whether the event was typing. Tab goes to the next name."""
        if self._typing is None:
            return False
        if event == Event("key", "tab"):
            self._focus(self.rows[(self.rows.index(self._typing) + 1) % len(self.rows)])
        elif event.kind == "press" or (event.kind == "key" and event.name in ("enter", "escape")):
            self._typing = None
        else:
            return self._typing.name.take(event)
        return True

    def draw(self, ui: Canvas, room: Rect) -> None:
        """From the top of `room`, which should be at least 440 wide."""
        if ui.pressed and not ui.pressed.startswith("seat-name"):
            self._typing = None
        line = Rect(room.x, room.y, room.w, ROW)
        for number, row in enumerate(self.rows):
            self._draw_row(ui, line, number, row)
            line = line.shifted(y=ROW + GAP)
        if len(self.rows) < self._counts[-1]:
            rect = Rect(line.x + ROW + GAP, line.y, line.w - 2 * (ROW + GAP), ROW)
            widgets.button(ui, "seat-add", rect, _("Add a player"), self._add, icon="plus", colour=theme.PAPER)
        if self._typing and not self._typing.bot:
            self._offer_names(ui, room, self._typing)

    def _offer_names(self, ui: Canvas, room: Rect, row: Row) -> None:
        """Those that have played here before and begin as this one does, on a card beside the row."""
        taken = {key_of(each.name.text) for each in self.rows}
        begun = "" if row.name.selected else _letters(row.name.text)
        names = [name for name in self._known if key_of(name) not in taken and _letters(name).startswith(begun)]
        if not (names := names[: 2 * _OFFERED]):
            return
        lines = -(-len(names) // _OFFERED)
        number = self.rows.index(row)
        top = number + 1 if number + lines < self._counts[-1] else number - lines
        card = Rect(room.x, room.y + top * (ROW + GAP) - 5, room.w, lines * (ROW + GAP) + 3)
        widgets.panel(ui, card, theme.WINE, theme.GOLD)
        cells = [cell for line in card.inset(8).rows(lines, 6) for cell in line.columns(_OFFERED, 6)]
        for name, cell in zip(names, cells, strict=False):
            label = ui.shortened(name, 16, cell.w - 16)
            widgets.button(ui, f"seat-name-is-{name}", cell, label, partial(self._name, row, name))

    def _name(self, row: Row, name: str) -> None:
        row.name.text = name
        self._typing = None

    def _draw_row(self, ui: Canvas, line: Rect, number: int, row: Row) -> None:
        first = Rect(line.x, line.y, ROW, ROW)
        last = Rect(line.right - ROW, line.y, ROW, ROW)
        starts = number == self.starter
        widgets.button(
            ui,
            f"seat-starts-{number}",
            first,
            "" if starts else str((number - self.starter) % len(self.rows) + 1),
            partial(setattr, self, "starter", number),
            icon="star" if starts else None,
            colour=theme.PAPER,
            on=starts,
            tip=_("This player starts") if starts else _("Let this player start"),
        )
        kind = Rect(last.x - GAP - 178, line.y, 178, ROW)
        right = kind.x - GAP
        if self._extra:
            self._extra(ui, Rect(right - ROW, line.y, ROW, ROW), number, row)
            right -= ROW + GAP
        box = Rect(first.right + GAP, line.y, right - first.right - GAP, ROW - 2)
        row.name.draw(ui, f"seat-name-{number}", box, self._typing is row, partial(self._focus, row))
        if not row.name.text:
            ui.text(default_name(number, row.bot), box.inset(13, 3), 16, theme.SOFT_INK, "left")
        bot = self._bots[row.bot] if row.bot else None
        widgets.button(
            ui,
            f"seat-kind-{number}",
            kind,
            tr(bot.title) if bot else _("Person"),
            partial(self._next_kind, row),
            icon="bot" if bot else "person",
            colour=theme.BLUE if bot else theme.PAPER,
            size=15,
            tip=tr(bot.about) if bot else _("Click to seat a bot here"),
        )
        widgets.button(
            ui,
            f"seat-remove-{number}",
            last,
            "",
            partial(self._remove, number),
            icon="minus",
            colour=theme.PAPER,
            enabled=len(self.rows) > self._counts[0],
            tip=_("Remove this player"),
        )

    def _focus(self, row: Row) -> None:
        self._typing = row
        row.name.selected = True

    def _next_kind(self, row: Row) -> None:
        kinds = [None, *self._bots]
        row.bot = kinds[(kinds.index(row.bot) + 1) % len(kinds)]

    def _add(self) -> None:
        self.rows.append(Row())

    def _remove(self, number: int) -> None:
        del self.rows[number]
        self._typing = None
        self.starter = (self.starter - (number < self.starter)) % len(self.rows)
