"""What goes into a kit: a whole box or only its expansion, as it was drawn or cut from one stock."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, cast

from tada.models.base.documents import Document, fold
from tada.models.base.errors import BadInput
from tada.models.making.kit import plank_to_cut
from tada.models.pieces.kind import Kind
from tada.models.pieces.props import portable, stretched
from tada.sim.circus.box.box import CARD_SECTIONS, SECTIONS, STANDARD, Box, Entry
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.box.supply import contents
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rebuild import plan_of
from tada.sim.puzzles.ladder import read_puzzle
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.scene.cards import puzzle_scene
from tada.sim.scene.review import Review, review_box
from tada.sim.scene.writer import piece_table
from tada.sim.state.arrangement import ArrangedPiece, Arrangement

_SAME_MM = 0.005


@dataclass(frozen=True)
class KitContents:
    box: Box  # with its pieces at the thickness at which they are cut
    is_expansion: bool
    counts: Mapping[Kind, int]
    cards: tuple[str, ...]
    tiles: tuple[str, ...]  # those of the component deck and of act one. The other acts' tiles are cards
    puzzles: tuple[Puzzle, ...]  # the box's own
    changed: frozenset[str]  # the kinds that are not as in the standard box

    def reviews(self) -> list[Review]:
        """Of each card and puzzle that is new, or has a changed piece. A real hand will build these puzzles."""
        return review_box(self.box, self.changed, all_own=True, with_hand=False)


def kit_contents(
    box: Box, *, expansion: bool = False, thickness_mm: float | None = None, spares: int = 0
) -> KitContents:
    """An `expansion` has only what the box adds to the standard one, or changes in it."""
    counts = _counts(box, expansion=expansion)
    recut = _at_thickness(counts, thickness_mm) if thickness_mm else {}
    changed = {*box.own_kinds, *recut}
    if recut:
        box = _with_kinds(box, recut)
    return KitContents(
        box,
        expansion,
        {recut.get(kind.name, kind): count + spares for kind, count in counts.items()},
        tuple(box.own_cards if expansion else box.card_ids()),
        tuple(box.own("tiles") if expansion else box.entries("tiles")),
        tuple(read_puzzle(document, box) for document in box.puzzles),
        frozenset(changed),
    )


def _counts(box: Box, *, expansion: bool) -> Counter[Kind]:
    """Enough for any game and for each of the box's puzzles, less what the owner of an expansion has already."""
    counts = Counter(contents(box))
    for document in box.puzzles:
        counts |= Counter(read_puzzle(document, box).kinds.values())
    return counts - Counter(contents(STANDARD)) if expansion else counts


def _at_thickness(kinds: Iterable[Kind], thickness_mm: float) -> dict[str, Kind]:
    """The flat ones that have another thickness now, as they would be if cut from this stock."""
    planks = {kind: plank for kind in kinds if (plank := plank_to_cut(kind))}
    return {
        kind.name: stretched(kind, (1, thickness_mm / plank.thickness_mm, 1))
        for kind, plank in planks.items()
        if abs(plank.thickness_mm - thickness_mm) > _SAME_MM
    }


def _with_kinds(box: Box, kinds: Mapping[str, Kind]) -> Box:
    """The box with some kinds replaced, and with every picture and solution set down again on them."""
    sections = {section: dict(box.entries(section)) for section in SECTIONS}
    for section in CARD_SECTIONS:
        for card in sections[section].keys() & set(pictured_cards(box)):
            sections[section][card] = _with_picture_restacked(box, card, kinds)
    return Box(
        ChainMap({**box.own_kinds, **kinds}, cast(Any, box.kinds)),
        sections,
        [_with_solution_restacked(box, document, kinds) for document in box.puzzles],
        folder=box.folder,
        title=box.title,
        material=box.material,
    )


def _with_picture_restacked(box: Box, card: str, kinds: Mapping[str, Kind]) -> Entry:
    entry = box.card_entry(card)
    drawn = picture(box, card).arrangement
    if not (pieces := _restacked(drawn, kinds)):
        return entry
    copies = _copies(drawn, kinds)
    scene = {
        "pieces": pieces,
        "props": {name: portable(kind) for name, kind in drawn.props.items() if name not in copies},
    }
    return entry._replace(table=entry.table.model_copy(update={"scene": scene}))


def _with_solution_restacked(box: Box, document: Document, kinds: Mapping[str, Kind]) -> Document:
    puzzle = read_puzzle(document, box)
    pieces = _restacked(puzzle_scene(box, puzzle), kinds)
    solution = [piece for piece in pieces if piece["id"] not in puzzle.scenery]
    if not solution:
        return document
    copies = _copies(puzzle.known, kinds)
    props = {key: table for key, table in document.data.get("props", {}).items() if fold(key) not in copies}
    return replace(document, data=document.data | {"pieces": solution, "props": props})


def _copies(stack: Arrangement, kinds: Mapping[str, Kind]) -> set[str]:
    """The stack's own copies of these kinds, as release 2 saved them. They give way to the pieces that will be cut."""
    return {name for name, kind in stack.props.items() if name in kinds and "packed" in kind.definition}


def _restacked(stack: Arrangement, kinds: Mapping[str, Kind]) -> list[dict[str, object]]:
    """The pieces' tables, with each resting on what it rested on before. Empty if the stack needs no change.

    Only heights that are written down need it: a piece that lies on its face is as high as it is thick.
    """
    copies = _copies(stack, kinds)
    names = (kinds.keys() - stack.props.keys()) | copies
    changed = {piece.id: kinds[piece.kind.name] for piece in stack.pieces if piece.kind.name in names}
    has_heights = any(len(piece.at_mm) == 3 and not piece.fixed for piece in stack.pieces)
    if not (changed and (has_heights or copies)):
        return []
    try:
        layout = plan_of(lay_out(stack), changed).layout
    except BadInput:  # its pieces overlap already, as its review will say
        return []
    return [
        piece_table(ArrangedPiece.at_pose(name, placed.kind, placed.pose)) for name, placed in layout.pieces.items()
    ]
