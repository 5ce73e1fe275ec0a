"""The part of a set-up screen that says who plays."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.sim.state.presentation import SEAT_COLOURS, Described
from tada.sim.turns import Seat
from tada.sim.turns.game import FACE_COUNT
from tada.ui.engine.display import Event
from tada.ui.home.album import Album, free_face
from tada.ui.home.album_file import key_of, unnamed_number
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import DialogHost
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.names import default_name, unused_name
from tada.ui.screens.table.naming import PlayerDialog

ROW = 46.0  # the height of a seat's row, and of the button that adds one
GAP = 7.0
_KIND_WIDTH = 150.0
_OFFERED = 4  # names in a line


def _letters(name: str) -> str:
    """Hangul is taken apart, so that a syllable that is half typed matches."""
    return unicodedata.normalize("NFKD", name).strip().casefold()


def _name_field() -> widgets.Field:
    return widgets.Field(limit=MAX_NAME_LENGTH)


@dataclass(eq=False)
class Row:
    """One seat. `extra` belongs to the screen, and stays with the seat when others are removed."""

    bot: str | None = None
    person_name: widgets.Field = field(default_factory=_name_field)
    bot_name: widgets.Field = field(default_factory=_name_field)  # kept apart, so that no bot takes a child's name
    number: str | None = None  # with no name typed, the person is the Player of this number. None if nobody sat here
    face: int | None = None  # the person's, if one was picked here
    extra: str = ""

    @property
    def name(self) -> widgets.Field:
        return self.bot_name if self.bot else self.person_name

    @property
    def person(self) -> str:
        return self.person_name.text.strip() or _("Player {number}", number=self.number)


class SeatsEditor:
    """Call `draw` every frame and offer it every event; then read `seats` and `starter`.

    `extra(ui, rect, number, row)` draws one more square control on each row, and `colour(number)` is the one behind a
    seat's face. The areas are named `seat-add`, and `seat-starts-0`, `seat-face-0`, `seat-name-0`, `seat-kind-0` and
    `seat-remove-0` for each seat.
    """

    def __init__(
        self,
        app: DialogHost,
        counts: range,
        bots: Mapping[str, Described],
        seats: Sequence[Seat] = (),
        starter: int = 0,
        extra: Callable[[Canvas, Rect, int, Row], object] | None = None,
        colour: Callable[[int], Colour] = SEAT_COLOURS.__getitem__,
    ) -> None:
        """With no `seats` it has the fewest that may play, for whoever played last."""
        self._app = app
        self._counts = counts
        self._bots = bots
        self._extra = extra
        self._colour = colour
        self._typing: Row | None = None
        self._album = Album()
        self._known = self._album.names
        self._faces = self._album.faces
        self.rows = [Row(seat.bot) for seat in seats]
        for number, (row, seat) in enumerate(zip(self.rows, seats, strict=True)):
            if not seat.bot:
                self._seat_person(row, seat.name)
            elif seat.name != default_name(number, seat.bot):
                row.bot_name.text = seat.name
        while len(self.rows) < counts[0]:
            self.add()
        self.starter = starter % len(self.rows)

    @property
    def seats(self) -> list[Seat]:
        rows = enumerate(zip(self.rows, self._seat_faces(), strict=True))
        return [Seat(self._name_of(number, row), row.bot, face=face) for number, (row, face) in rows]

    def _name_of(self, number: int, row: Row) -> str:
        return (row.bot_name.text.strip() or default_name(number, row.bot)) if row.bot else row.person

    def _seat_faces(self) -> list[int]:
        """People have their own. Newcomers, and then bots, get faces that are nobody's while there are any."""
        faces = dict[Row, int]()
        for row in self.rows:
            own = self._faces.get(key_of(row.person)) if row.face is None else row.face
            if not row.bot and own is not None and own not in faces.values():
                faces[row] = own
        for row in sorted(self.rows, key=lambda row: row.bot is not None):
            available = [face for face in range(FACE_COUNT) if face not in faces.values()]
            faces.setdefault(row, free_face(self._faces.values(), available))
        return [faces[row] for row in self.rows]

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
        for number, (row, face) in enumerate(zip(self.rows, self._seat_faces(), strict=True)):
            self._draw_row(ui, line, number, row, face)
            line = line.shifted(y=ROW + GAP)
        if len(self.rows) < self._counts[-1]:
            rect = Rect(line.x + ROW + GAP, line.y, line.w - 2 * (ROW + GAP), ROW)
            widgets.button(ui, "seat-add", rect, _("Add a player"), self.add, icon="plus", colour=theme.PAPER)
        if self._typing and not self._typing.bot:
            self._offer_names(ui, room, self._typing)

    def _offer_names(self, ui: Canvas, room: Rect, row: Row) -> None:
        """Those that have played here before and begin as this one does, on a card beside the row."""
        taken = {key_of(each.name.text) for each in self.rows}
        begun = "" if row.name.selected else _letters(row.name.text)
        names = [name for name in self._known if key_of(name) not in taken and _letters(name).startswith(begun)]
        if not (names := names[: 2 * _OFFERED]):
            return
        lines = math.ceil(len(names) / _OFFERED)
        number = self.rows.index(row)
        top = number + 1 if number + lines < self._counts[-1] else number - lines
        card = Rect(room.x, room.y + top * (ROW + GAP) - 5, room.w, lines * (ROW + GAP) + 3)
        widgets.panel(ui, card, theme.WINE, theme.GOLD)
        cells = [cell for line in card.inset(8).rows(lines, 6) for cell in line.columns(_OFFERED, 6)]
        for name, cell in zip(names, cells, strict=False):
            label = ui.shortened(name, 16, cell.w - 16)
            widgets.button(ui, f"seat-name-is-{name}", cell, label, partial(self._name, row, name))

    def _name(self, row: Row, name: str) -> None:
        self._seat_person(row, name)
        self._typing = None

    def _draw_row(self, ui: Canvas, line: Rect, number: int, row: Row, face: int) -> None:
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
        kind = Rect(last.x - GAP - _KIND_WIDTH, line.y, _KIND_WIDTH, ROW)
        right = kind.x - GAP
        if self._extra:
            self._extra(ui, Rect(right - ROW, line.y, ROW, ROW), number, row)
            right -= ROW + GAP
        portrait = first.shifted(x=ROW + GAP)
        if not row.bot:
            ask = partial(self._ask_who, row)
            widgets.button(ui, f"seat-face-{number}", portrait, "", ask, colour=theme.PAPER, tip=_("Who is playing?"))
        draw_face(ui, portrait.inset(4).shifted(y=-2), face, self._colour(number))
        box = Rect(portrait.right + GAP, line.y, right - portrait.right - GAP, ROW - 2)
        row.name.draw(ui, f"seat-name-{number}", box, self._typing is row, partial(self._focus, row))
        if not row.name.text:
            ui.text(self._name_of(number, row), box.inset(13, 3), 16, theme.SOFT_INK, "left")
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

    def _ask_who(self, row: Row) -> None:
        others = [seat for seat, other in zip(self.seats, self.rows, strict=True) if other is not row]
        self._app.ask(PlayerDialog(lambda seat: self._seat_person(row, seat.name, seat.face), others))

    def _seat_person(self, row: Row, name: str, face: int | None = None) -> None:
        number = unnamed_number(name)
        row.person_name.text = "" if number else name
        row.number = number or unnamed_number(self._new_name(row))
        row.face = None if face == self._faces.get(key_of(name)) else face

    def _people(self, but: Row) -> list[str]:
        return [row.person for row in self.rows if row is not but and not row.bot]

    def _new_name(self, row: Row) -> str:
        """One that is not in the album, and that no other row has or would have with its name rubbed out."""
        numbers = [other.number for other in self.rows if other is not row and other.number]
        usual = [_("Player {number}", number=number) for number in numbers]
        return unused_name([*(player.name for player in self._album.players), *self._people(but=row), *usual])

    def _seat_someone(self, row: Row) -> None:
        """Whoever played last and has no seat yet, or else a new player."""
        people = self._people(but=row)
        waiting = (player.name for player in self._album.players if key_of(player.name) not in map(key_of, people))
        self._seat_person(row, next(waiting, self._new_name(row)))

    def _next_kind(self, row: Row) -> None:
        kinds = [None, *self._bots]
        row.bot = kinds[(kinds.index(row.bot) + 1) % len(kinds)]
        if not row.bot and (row.number is None or key_of(row.person) in map(key_of, self._people(but=row))):
            self._seat_someone(row)

    def add(self, bot: str | None = None) -> None:
        self.rows.append(Row(bot))
        if not bot:
            self._seat_someone(self.rows[-1])

    def _remove(self, number: int) -> None:
        del self.rows[number]
        self._typing = None
        self.starter = (self.starter - (number < self.starter)) % len(self.rows)
