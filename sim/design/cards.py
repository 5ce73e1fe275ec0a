"""Making a stack a demand card, or a guest star's rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tada.models.base.documents import fold
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Text, Words, say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import ACROBATS, ANIMALS, BASIC_KINDS, MAY_LIE, Kind
from tada.models.pieces.names import kind_id
from tada.sim.circus.box.box import CARD_SECTIONS, Box
from tada.sim.circus.box.cards import MAX_TILE_PIECES
from tada.sim.circus.box.patterns import ANY_ACROBAT, MAX_SLOTS, posture
from tada.sim.circus.box.supply import most_drafted
from tada.sim.circus.scoring.structure import Structure
from tada.sim.design.editor import BoxEditor, checked_id, in_use, reworded, title_from
from tada.sim.design.pieces import adopt_kinds
from tada.sim.design.stacks import StandingStack, standing_stack
from tada.sim.lab.pricing import Price, price_of
from tada.sim.scene.review import Unsound, review_card
from tada.sim.scene.scene import Scene
from tada.sim.scene.writer import piece_table, wording

_GUEST_TEXT = Words("Does what the picture shows.", "그림과 똑같이 해요.")
# A card's colour is that of the first of these roles that it shows.
_COLOURS = {"animals": ANIMALS, "balloons": ("balloon",), "barrels-and-beams": MAY_LIE, "acrobats": ACROBATS}


@dataclass(frozen=True)
class MadeCard:
    id: str
    points: int
    price: Price  # the suggested points, and the rebuilds that they come from
    pattern: Mapping[str, Mapping[str, Any]]
    file: Path
    notes: tuple[Text, ...]  # what else was changed in the box

    @property
    def failure_rate(self) -> float:
        return self.price.failure_rate


def make_card(
    folder: Path,
    scene: Scene,
    card_id: str | None = None,
    name: str | None = None,
    guest: str | None = None,
    *,
    points: int | None = None,
    colour: str | None = None,
    force: bool = False,
    jobs: int | None = 1,
    advance: Callable[[int], None] | None = None,
) -> MadeCard:
    """Add the stack to the box as a demand, with its pattern, its picture and its suggested points.

    With `guest` it is that piece's rule instead, whose id is the piece's and whose wording is `name`. A stack that
    falls or does not score raises `Unsound`, and then nothing is written. `advance` is told of each rebuild.
    A card that is made again keeps its wording and its colour, unless it is given others.
    """
    if any(scene.tilt_deg):
        raise BadInput(say("a card is built on a level table, and this stack's is tilted"))
    editor = BoxEditor(folder)
    kinds = {piece.kind.name: piece.kind for piece in scene.pieces}
    card = checked_id(card_id or "") if guest is None else _guest_id(guest, kinds)
    adopted = adopt_kinds(editor, kinds.values())
    notes = [say("Added to the box, each on a tile: {kinds}.", kinds=adopted)] if adopted else []
    section = "demands" if guest is None else "guests"
    _make_room(editor, section, card, force=force)
    if guest is not None:
        notes += _promote(editor, card)
    box = editor.box(loose=editor.is_new)

    if guest is None:
        old = box.demands.get(card)
        title = reworded(old.name.words if old else scene.title or title_from(card), name)
        stack = standing_stack(scene, box, card, title)
        colour = _colour(box, stack, colour or (old.colour if old else None))
        table: dict[str, Any] = {"name": wording(title), "colour": colour}
    else:
        rule = box.guests.get(card)
        stack = standing_stack(scene, box, card, box.kinds[card].label)
        table = {"text": wording(reworded(rule.text.words if rule else _GUEST_TEXT, name))}
        if rule and rule.per:  # its words say what it counts, and its points are for each
            table |= {"per": rule.per, "most": rule.most}
            points = points or rule.points
    pattern = _pattern(stack, card if guest else None)
    table |= {"points": points or 1, "pattern": pattern, "scene": {"pieces": list(map(piece_table, stack.pieces))}}
    editor.put(section, card, table)
    notes += _deal_enough(editor, card, stack)

    box = editor.box()
    if not (review := review_card(box, card)).passed:
        raise Unsound(review)
    price = price_of(box, card, jobs=jobs, advance=advance)
    editor.put(section, card, table | {"points": points or price.points})
    editor.save()
    return MadeCard(card, points or price.points, price, pattern, editor.file_of(section, card), tuple(notes))


def _guest_id(guest: str, kinds: Mapping[str, Kind]) -> str:
    name = kind_id(guest, kinds)
    if name not in kinds:
        cause = say("the stack has no {name}; it has {kinds}", name=quoted(guest), kinds=list(kinds))
        raise BadInput(cause, place="--guest")
    if name in BASIC_KINDS:
        raise BadInput(say("{name} is a basic piece, and cannot be a guest star", name=quoted(name)), place="--guest")
    return name


def _make_room(editor: BoxEditor, section: str, card: str, *, force: bool) -> None:
    """Cards and tiles share one set of ids. Only one of the same sort is ever replaced."""
    box = editor.box(loose=editor.is_new)
    for other in (*CARD_SECTIONS, "tiles"):
        if card in box.entries(other) and other != section:
            raise BadInput(say("another card or tile has the id {name}", name=quoted(card)))
    if card in box.entries(section) and not force:
        raise in_use(card)


def _promote(editor: BoxEditor, kind: str) -> Iterator[Text]:
    """A guest star counts only as itself, and comes with its own card in act two."""
    prop = editor.table("props", kind)
    if prop is None:  # one of the standard guests
        return
    box = editor.box()
    role = box.kinds[kind].role
    if role not in (None, kind):
        yield say(
            "The {kind} is a guest star now, and no longer counts as the {role}.", kind=kind, role=box.kinds[role].label
        )
    editor.put("props", kind, prop | {"role": kind})
    for tile in box.own("tiles"):
        if set(box.tiles[tile].pieces) == {kind}:
            editor.remove("tiles", tile)


def _colour(box: Box, stack: StandingStack, chosen: str | None) -> str:
    if chosen is not None:
        if fold(chosen) not in box.colours:
            raise BadInput(unknown(say("colour"), chosen, box.colours), place="--colour")
        return fold(chosen)
    roles = {piece.kind.role for piece in stack.pieces}
    fitting = [colour for colour, shown in _COLOURS.items() if colour in box.colours and roles.intersection(shown)]
    return (fitting or list(box.colours))[0]


def _pattern(stack: StandingStack, guest: str | None) -> dict[str, dict[str, Any]]:
    """Who rests on whom, and which way up. Any acrobat will do, and the whole may stand on anything."""
    names = [piece.id for piece in stack.pieces]
    if len(names) > MAX_SLOTS:
        raise BadInput(
            say("a card shows at most {limit} pieces, and this stack has {n}", limit=MAX_SLOTS, n=len(names))
        )
    if guest and sum(piece.kind.name == guest for piece in stack.pieces) != 1:
        raise BadInput(say("exactly one piece must be of kind {kind}", kind=quoted(guest)))
    structure = Structure(stack.reading)
    if fault := next(iter(structure.faults.values()), None):
        raise BadInput(say("it breaks a building rule: {piece} {reason}", piece=fault.piece, reason=fault.reason))
    if len(structure.groups) > 1:
        cause = say(
            "a card shows one structure, and these stand apart from the rest: {pieces}", pieces=structure.groups[-1]
        )
        raise BadInput(cause)
    pattern = {}
    for piece in stack.pieces:
        read = stack.reading[piece.id]
        slot: dict[str, Any] = {"kind": _slot_kind(piece.kind)}
        if carriers := structure.carriers(piece.id):
            if read.on_ground:
                cause = say(
                    "{piece} rests on the floor and on a piece at once, which a card cannot ask", piece=piece.id
                )
                raise BadInput(cause)
            slot["on"] = carriers
        if posture(read) != "level" and (posture(read) != "upright" or piece.kind.name not in BASIC_KINDS):
            slot["pose"] = posture(read)
        pattern[piece.id] = slot
    return pattern


def _slot_kind(kind: Kind) -> str:
    if kind.name not in BUILT_IN:
        return kind.name
    return ANY_ACROBAT if kind.role in ACROBATS else kind.role or kind.name


def _deal_enough(editor: BoxEditor, card: str, stack: StandingStack) -> Iterator[Text]:
    """A card that shows more of the box's pieces than its tiles hand out could never be scored, so it gets a tile."""
    box = editor.box()
    shown = Counter(piece.kind.name for piece in stack.pieces if piece.kind.name not in BUILT_IN)
    lacking = list((shown - most_drafted(box)).elements())
    for start in range(0, len(lacking), MAX_TILE_PIECES):
        pieces = lacking[start : start + MAX_TILE_PIECES]
        tile = f"for-{card}"
        while tile in box.tiles or editor.table("tiles", tile):
            tile += "-more"
        editor.put("tiles", tile, {"deck": "component", "pieces": pieces})
        yield say("The tiles handed out too few pieces for it, so there is a new one with {kinds}.", kinds=pieces)
