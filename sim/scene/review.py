"""Judging a box's cards and puzzles, and saying why one is broken."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path

from tada.models.base.documents import Document
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.models.base.text import Text, Words, say
from tada.models.geometry.pose import Pose, from_degrees, vec
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Guest
from tada.sim.circus.box.patterns import POSTURE_NAMES, Pattern, posture
from tada.sim.circus.box.pictures import picture_file, pictured_cards
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics import settle
from tada.sim.physics.budget import Budget
from tada.sim.physics.departure import departure_of
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.tolerances import BUDGET_S
from tada.sim.puzzles.judging import result_of
from tada.sim.puzzles.ladder import read_puzzle
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.puzzles.solving import by_hand
from tada.sim.scene.cards import card_scene, puzzle_scene, why_missed
from tada.sim.scene.expect import Mismatch
from tada.sim.scene.findings import Findings
from tada.sim.scene.scene import Scene
from tada.sim.scene.verdict import verdict_of
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.reading import Reading


@dataclass(frozen=True)
class Review(Findings):
    """The findings on a card's picture or a puzzle's solution."""

    _: KW_ONLY
    id: str
    name: Words
    is_puzzle: bool = False
    causes: tuple[Text, ...] = ()  # what is wrong that the physics does not tell
    layouts: tuple[Layout, Layout] | None = None  # of one that is broken: as it was placed, and as it ended
    warnings: tuple[Text, ...] = ()  # of the props that its scene defines

    @property
    def reasons(self) -> list[Text]:
        return [*self.causes, *super().reasons]


class Unsound(BadInput):
    """A stack that cannot be a card or a puzzle, because it falls or does not score."""

    def __init__(self, review: Review) -> None:
        super().__init__(say("{name} does not work: {reason}", name=review.name, reason=review.reasons[0]))
        self.review = review

    def __reduce__(self) -> tuple[type[Unsound], tuple[Review]]:
        return Unsound, (self.review,)


def review_box(
    box: Box, kinds: Collection[str] | None = None, *, all_own: bool = False, with_hand: bool = True
) -> list[Review]:
    """The box's own cards and puzzles. With `kinds`, those that use one of them instead, standard cards included.

    `all_own` asks for both. `with_hand` is as for `review_puzzle`.
    """
    all_own = all_own or kinds is None
    cards = [
        card
        for card in pictured_cards(box)
        if (all_own and card in box.own_cards) or (kinds and _uses(card_scene(box, card), kinds))
    ]
    puzzles = [read_puzzle(document, box) for document in box.puzzles]
    puzzles = [puzzle for puzzle in puzzles if all_own or _uses(puzzle_scene(box, puzzle), kinds or ())]
    return [
        *(review_card(box, card) for card in cards),
        *(review_puzzle(box, puzzle, with_hand=with_hand) for puzzle in puzzles),
    ]


def cards_defined_in(box: Box, file: Path) -> list[str]:
    """The pictured cards that this file of the box defines, and the standard ones whose pieces it replaces."""
    real = file.resolve()

    def is_here(document: Document) -> bool:
        return document.file is not None and document.file.resolve() == real

    props = box.entries("props") if box.folder else {}
    replaced = [name for name, entry in props.items() if name in BUILT_IN and is_here(entry.document)]
    return [
        card
        for card in pictured_cards(box)
        if is_here(box.card_entry(card).document)
        or (replaced and box.card_entry(card).is_standard and _uses(card_scene(box, card), replaced))
    ]


def is_picture_in(box: Box, file: Path) -> bool:
    """Whether one of the box's own cards is drawn from this scene file."""
    pictures = (picture_file(box.card_entry(card)) for card in box.own_cards) if box.folder else ()
    return any(path and path.resolve() == file.resolve() for path in pictures)


def _uses(scene: Scene, kinds: Collection[str]) -> bool:
    used = {name for piece in scene.pieces for name in (piece.kind.name, piece.kind.definition.get("like"))}
    return not used.isdisjoint(kinds)


def review_card(box: Box, card: str, budget_s: float = BUDGET_S) -> Review:
    """Its picture must stand and score it. That of a challenge with no structure need only stand."""
    table = box.card(card)
    scene = card_scene(box, card)
    name = box.kinds[card].label if isinstance(table, Guest) else table.name.words
    review, reading = review_stack(scene, Review(id=card, name=name), budget_s)
    verdict = review.verdict
    if reading is None or verdict is None:
        return review
    review = replace(review, is_act=review.passed)  # the faults of a heap that has fallen are beside the point
    must_score = not isinstance(table, Challenge) or table.family == "structure"
    if must_score and not verdict.score.times_scored(card):
        if review.passed and not isinstance(table, Challenge):  # a fall or a challenge's shortfall explains itself
            causes = tuple(_unmet(table.pattern, reading)) or (say("it stands, but earns no points from the card"),)
            review = replace(review, causes=causes)
        review = replace(review, mismatches=(*review.mismatches, Mismatch(f"{card}.scores", True, False)))
    return _without_evidence_if_passed(review)


def review_puzzle(box: Box, puzzle: Puzzle, budget_s: float = BUDGET_S, *, with_hand: bool = True) -> Review:
    """Its solution must take every star when the gentle hand builds it or, not `with_hand`, as it is written."""
    review = Review(id=puzzle.id, name=puzzle.title, is_puzzle=True)
    review, reading = review_stack(puzzle_scene(box, puzzle), review, budget_s)
    if review.verdict and not review.verdict.sure:
        return review
    stars = len(puzzle.stars)
    if reading is None:
        return replace(review, mismatches=(Mismatch("stars", stars, 0),))
    written = result_of(puzzle, reading)
    result = by_hand(puzzle) if with_hand else written
    if result.stars == stars:
        return _without_evidence_if_passed(replace(review, mismatches=()))
    causes = list(why_missed(puzzle, result))
    if written.stars == stars:
        causes.insert(0, say("the hand cannot build it, piece by piece in this order"))
    return replace(review, mismatches=(Mismatch("stars", stars, result.stars),), causes=tuple(causes))


def review_stack(scene: Scene, review: Review, budget_s: float = BUDGET_S) -> tuple[Review, Reading | None]:
    """The review with whether the scene stands, and how its pieces end. They have no end if they cannot be placed."""
    review = replace(review, warnings=tuple(warning for kind in scene.props.values() for warning in kind.warnings))
    fails = (Mismatch(f"{review.id}.stable", True, False),)
    try:
        layout = lay_out(scene)
    except BadInput as overlap:
        placed = _exactly_placed(scene)
        return replace(review, mismatches=fails, causes=(overlap.cause,), layouts=(placed, placed)), None
    outcome = settle.settle(layout, budget=Budget(budget_s))
    verdict = verdict_of(scene, outcome)
    review = replace(review, verdict=verdict, layouts=(verdict.start, verdict.end))
    if not verdict.sure:
        review = replace(review, mismatches=(Mismatch("sure", True, False),))
    elif not verdict.stable:
        review = replace(review, mismatches=fails, departure=departure_of(layout))
    return review, outcome.reading


def overlap_in(scene: Scene) -> Review | None:
    """The review of a scene whose pieces cannot be placed; None if they can."""
    try:
        lay_out(scene)
    except BadInput:
        name = legible(scene.source.file.stem) if scene.source.file else ""
        return review_stack(scene, Review(id=name, name=Words(name)))[0]
    return None


def _without_evidence_if_passed(review: Review) -> Review:
    return replace(review, verdict=None, departure=None, layouts=None, causes=()) if review.passed else review


def _exactly_placed(scene: Scene) -> Layout:
    """The pieces whose height is given, which are those that can overlap."""
    exact = [piece for piece in scene.pieces if len(piece.at_mm) == 3] or scene.pieces
    return Layout({p.id: Placed(p.kind, Pose(vec((*p.at_mm, 0.0)), from_degrees(p.turn_deg)), p.fixed) for p in exact})


def _unmet(pattern: Pattern, reading: Reading) -> Iterator[Text]:
    """How a picture differs from its pattern, whose pieces have the same ids."""
    structure = Structure(reading)
    for name, slot in pattern.items():
        piece = reading[name]
        supports: list[Text | str] = [*structure.carriers(name)]
        if piece.on_ground:
            supports.append(say("the floor"))
        if slot.on and set(supports) != set(slot.on):
            yield say("{piece} should rest on {meant}, but rests on {found}", piece=name, meant=slot.on, found=supports)
        if slot.posture not in (None, posture(piece)):
            meant = POSTURE_NAMES[slot.posture or "upright"]
            yield say(
                "{piece} should be {meant}, but is {found}",
                piece=name,
                meant=meant,
                found=POSTURE_NAMES[posture(piece)],
            )
        if slot.ground and not piece.on_ground:
            yield say("{piece} should be on the ground", piece=name)
        if slot.ground is False and piece.on_ground:
            yield say("{piece} should be off the ground", piece=name)
        if slot.top and piece.carries:
            yield say("{piece} should carry nothing", piece=name)
