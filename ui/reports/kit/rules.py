"""The pages of rules: the game's, and what a designer's box adds to them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import ACROBATS, Kind
from tada.sim.circus.box.box import CARD_SECTIONS, STANDARD, Box
from tada.sim.circus.box.supply import COMPONENTS_OFFERED
from tada.sim.circus.scoring.reminder import reminder
from tada.sim.design.kit_contents import KitContents
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.reports.kit.paper import ROOM_MM, TITLE_MM, Paper, square, text_height
from tada.ui.reports.simulation.tables import name_of

Section = list[str]  # its heading, and then its sentences

_COLUMNS = 3
_GUTTER_MM = 6.0
_COLUMN_MM = ((ROOM_MM[0] - (_COLUMNS - 1) * _GUTTER_MM) / _COLUMNS, ROOM_MM[1] - TITLE_MM)
_PADDING_MM = (4.5, 4.0)
_HEADING_MM = 12.0  # with the room round it
_BULLET_MM = 3.5
_SENTENCE_SIZE = 4.1
_BETWEEN_MM = 1.6
_MOST_LISTED = 8  # names in one sentence


def print_standard_rules(paper: Paper) -> None:
    note = _("Two rehearsals and a great performance. The most applause wins.")
    _print_page(paper, _("How to play"), note, _standard_columns())


def print_own_rules(paper: Paper, contents: KitContents, title: str) -> None:
    """What the pieces and cards do not say for themselves."""
    sections = [[_("The new pieces"), *_piece_rules(contents.box)]]
    if contents.is_expansion:
        sections.insert(0, [_("Setting up"), *_setting_up(contents)])
        sections.append([_("The cards"), *_card_rules(contents)])
    columns = _in_columns([section for section in sections if section[1:]])
    for start in range(0, len(columns), _COLUMNS):
        note = _("The rules of Meeple Circus hold, with these as well.")
        _print_page(paper, _("Playing with {box}", box=title), note, columns[start : start + _COLUMNS])


def _print_page(paper: Paper, title: str, note: str, columns: Sequence[Sequence[Section]]) -> None:
    with paper.page(_("How to play")) as room:
        paper.title(room, title, note)
        for number, sections in enumerate(columns):
            column = Rect(room.x + number * (_COLUMN_MM[0] + _GUTTER_MM), room.y + TITLE_MM, *_COLUMN_MM)
            paper.plate(column, theme.CREAM, 4)
            pen = column.inset(*_PADDING_MM)
            for section in sections:
                pen = pen._replace(y=_print_section(paper, section, pen) + 3.5)


def _print_section(paper: Paper, section: Section, pen: Rect) -> float:
    """Returns where it ends."""
    heading, *sentences = section
    y = pen.y + paper.text(heading, pen.band(0, 8), 5.2, theme.RED, "ExtraBold", "left", top=True) + 1.5
    for sentence in sentences:
        paper.disc(square(pen.x + 0.8, y + 2.7, 1.4), theme.BRASS)
        area = Rect(pen.x + _BULLET_MM, y, pen.w - _BULLET_MM, _COLUMN_MM[1] - 2 * _HEADING_MM)
        y += paper.text(sentence, area, _SENTENCE_SIZE, weight="", align="left", top=True) + _BETWEEN_MM
    return y


def _in_columns(sections: Sequence[Section]) -> list[list[Section]]:
    """A column for each section, and more for one that is too long."""
    width = _COLUMN_MM[0] - 2 * _PADDING_MM[0] - _BULLET_MM
    columns: list[list[Section]] = []
    for heading, *sentences in sections:
        free_mm = 0.0
        for sentence in sentences:
            height = text_height(sentence, width, _SENTENCE_SIZE, "") + _BETWEEN_MM
            if height > free_mm:
                columns.append([[heading]])
                free_mm = _COLUMN_MM[1] - 2 * _PADDING_MM[1] - _HEADING_MM
            columns[-1][0].append(sentence)
            free_mm -= height
    return columns


def _setting_up(contents: KitContents) -> Iterator[str]:
    box = contents.box
    yield _("You need the standard game as well.")
    gone = [
        name_of(STANDARD, name)
        for section in (*CARD_SECTIONS, "tiles")
        for name in STANDARD.entries(section)
        if name not in box.entries(section) or name in box.own(section)
    ]
    for start in range(0, len(gone), _MOST_LISTED):
        yield _("Leave out these standard cards and tiles: {names}.", names=gone[start : start + _MOST_LISTED])
    if replaced := [BUILT_IN[name].label for name in box.own_kinds if name in BUILT_IN]:
        yield _("Use the new pieces in place of these standard ones: {names}.", names=replaced)
    if box.own("demands"):
        yield _("Shuffle each new demand card into the pile of its colour.")
    if contents.tiles or box.own("guests") or box.own("challenges"):
        yield _("Shuffle each new tile, guest star and challenge into the deck that its back names.")


def _piece_rules(box: Box) -> Iterator[str]:
    for name, kind in box.own_kinds.items():
        if name not in BUILT_IN:
            lying = _("It may lie on its side.") if kind.may_lie else _("It may not lie on its side.")
            yield f"{_counts_as(box, kind)} {lying}"


def _counts_as(box: Box, kind: Kind) -> str:
    if kind.name in box.guests:
        return _("{piece}: a guest star, which scores by its own card.", piece=kind.label)
    if kind.role is None or kind.role == kind.name:
        return _("{piece}: counts on the cards that show it.", piece=kind.label)
    role = box.kinds[kind.role].label
    if kind.role in ACROBATS:
        return _("{piece}: counts and scores as the {role}.", piece=kind.label, role=role)
    return _("{piece}: counts as the {role} on every card.", piece=kind.label, role=role)


def _card_rules(contents: KitContents) -> Iterator[str]:
    if contents.cards:
        yield _("Build what the picture shows: each piece on the same pieces, and the same way up.")
        yield _("On a card, grey is any acrobat, and a brown bar is the ground.")
    if contents.box.own("guests"):
        yield _("In act three, guest stars score double.")


def _standard_columns() -> list[list[Section]]:
    setting_up = [
        _("Setting up"),
        _("Each player takes a ring, its marker, a blue acrobat and a yellow one. Choose a first player."),
        _("Shuffle each deck. Turn up one demand card of each colour."),
    ]
    draft = [
        _("Each act: the draft"),
        _(
            "Lay out {count} new component tiles, and one more of this act's tiles than there are players.",
            count=COMPONENTS_OFFERED,
        ),
        _("Clockwise, each player takes a tile from either row, and then one from the other row."),
        _("Take the pieces on your tiles. They are yours for the whole game."),
    ]
    show = [
        _("Each act: the show"),
        _("Play two minutes of music. Everyone builds at once, and may leave pieces out."),
        _("When you are done, call Ta-da! and take the best speed token that is left."),
        _("Act three has no speed tokens. Perform in turn, lowest score first. A friend calls your cues."),
    ]
    building = [
        _("Building"),
        _("Everything that you use stands inside the ring, clear of its border."),
        _("Only beams and barrels may lie on their side."),
        _("Every piece on the ground carries at least one other."),
        _("A piece that breaks a rule scores nothing, and nor does what it carries."),
    ]
    applause = [
        _("Applause"),
        *map(tr, reminder(2).values()),
        _("Challenge: its points, if it is met"),
        _("In act three, guest stars score double."),
        _("On a card, grey is any acrobat, and a brown bar is the ground."),
    ]
    between = [
        _("Between acts"),
        _("Whoever has the least applause goes first, and swaps a card for the next of its colour."),
    ]
    return [[setting_up, draft], [show, building], [applause, between]]
