"""What goes into a kit: a whole box or only its expansion, as it was drawn or cut from one stock."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, cast

from tada.models.base.documents import Document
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

    def broken(self) -> list[Review]:
        """The cards and puzzles that would not work with these pieces. A real hand builds these puzzles."""
        reviews = review_box(self.box, self.changed, all_own=True, with_hand=False)
        return [review for review in reviews if not review.passed]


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
    scene = {"pieces": pieces, "props": {name: portable(kind) for name, kind in drawn.props.items()}}
    return entry._replace(table=entry.table.model_copy(update={"scene": scene}))


def _with_solution_restacked(box: Box, document: Document, kinds: Mapping[str, Kind]) -> Document:
    puzzle = read_puzzle(document, box)
    pieces = _restacked(puzzle_scene(box, puzzle), kinds)
    solution = [piece for piece in pieces if piece["id"] not in puzzle.scenery]
    return replace(document, data=document.data | {"pieces": solution}) if solution else document


def _restacked(stack: Arrangement, kinds: Mapping[str, Kind]) -> list[dict[str, object]]:
    """The pieces' tables, with each resting on what it rested on before. Empty if the stack needs no change.

    Only heights that are written down need it: a piece that lies on its face is as high as it is thick.
    """
    changed = {
        p.id: kinds[p.kind.name] for p in stack.pieces if p.kind.name in kinds and p.kind.name not in stack.props
    }
    if not changed or all(len(piece.at_mm) == 2 or piece.fixed for piece in stack.pieces):
        return []
    try:
        layout = plan_of(lay_out(stack), changed).layout
    except BadInput:  # its pieces overlap already, as its review will say
        return []
    return [
        piece_table(ArrangedPiece.at_pose(name, placed.kind, placed.pose)) for name, placed in layout.pieces.items()
    ]
