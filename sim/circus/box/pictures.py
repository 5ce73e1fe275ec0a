"""The scene that a card's picture is drawn from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from tada.models.base.documents import Document, read_toml
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.pieces.kind import ACROBATS
from tada.scenes import FOLDER as SCENES
from tada.sim.circus.box.box import Box, Entry
from tada.sim.circus.box.cards import Challenge, Demand
from tada.sim.circus.box.copies import with_stale_copies_noted
from tada.sim.circus.box.patterns import ANY_ACROBAT, ANY_PIECE
from tada.sim.state.arrangement import FORMAT, Arrangement, ArrangementTable, arrangement_of


@dataclass(frozen=True)
class Picture:
    arrangement: Arrangement  # with its pieces in an order in which they can be built
    grey: frozenset[str]  # the ids of the pieces that stand for any acrobat
    grounded: frozenset[str]  # those that the card wants on the ground


def pictured_cards(box: Box) -> list[str]:
    """Every demand, guest star and structure challenge, and any other challenge that was given a scene."""
    return [card for card in box.card_ids() if box.card(card).scene is not None]


def picture(box: Box, card: str) -> Picture:
    """A card's picture. A scene that cannot be read, or that shows other pieces than the card's, is `BadInput`."""
    entry = box.card_entry(card)
    table = box.card(card)
    scene = _read(box, entry)
    acrobats = {piece.id for piece in scene.pieces if piece.kind.role in ACROBATS}
    if isinstance(table, Challenge):
        # Each colour of acrobat is a kind of its own, so where kinds are counted, grey would not do.
        grey = frozenset(() if table.needs.kinds > 1 else acrobats)
        minds_the_ground = table.needs.one_on_ground or table.needs.on_ground > 1
        first = [piece.id for piece in scene.pieces[:1]]  # it is built first, so it is on the ground
        return Picture(scene, grey, frozenset(first if minds_the_ground else ()))
    kinds = {piece.id: piece.kind for piece in scene.pieces}
    for name, slot in table.pattern.items():
        if name not in kinds or not slot.takes(kinds[name].name, kinds[name].role):
            cause = say("the scene needs a piece with id {name} and kind {kind}", name=quoted(name), kind=slot.kind)
            raise entry.error(cause, "pattern", name)
    if isinstance(table, Demand) and (extra := [name for name in kinds if name not in table.pattern]):
        raise entry.error(say("the scene shows {pieces}, which the pattern does not ask for", pieces=extra), "scene")
    coloured = {name for name, slot in table.pattern.items() if slot.kind not in (ANY_ACROBAT, ANY_PIECE)}
    return Picture(
        scene,
        frozenset(acrobats - coloured),
        frozenset(name for name, slot in table.pattern.items() if slot.ground),
    )


def _read(box: Box, entry: Entry) -> Arrangement:
    given = entry.table.scene
    file = entry.document.file
    if isinstance(given, dict):
        try:
            return _drawn(Document({"format": FORMAT} | given, file), box)
        except BadInput as error:
            raise entry.error(error.cause, "scene", *([str(error.place)] if error.place else [])) from None
    path = picture_file(entry)
    if path is None:
        raise entry.error(say("this is missing"), "scene")
    if not path.is_file():
        raise entry.error(say("there is no scene file {name}", name=quoted(given)), "scene")
    return _drawn(read_toml(path), box)


def picture_file(entry: Entry) -> Path | None:
    """The scene file that a card names, if it names one."""
    given = entry.table.scene
    if not isinstance(given, str) or entry.document.file is None:
        return None
    return (SCENES if entry.is_standard else entry.document.file.parent) / given.strip().replace("\\", "/")


def _drawn(document: Document, box: Box) -> Arrangement:
    """Only what is drawn is read: the scene's own cards may not be in this box."""
    played = ("box", "act", "demands", "challenge", "speed_token", "expect")
    document = replace(document, data={key: value for key, value in document.data.items() if key not in played})
    document.format_number(FORMAT)
    return arrangement_in(box, document, document.parse(ArrangementTable))


def arrangement_in(box: Box, document: Document, table: ArrangementTable) -> Arrangement:
    """A scene's pieces, of the box's kinds and on the box's table unless the scene says otherwise."""
    arrangement = with_stale_copies_noted(arrangement_of(document, table, box.kinds), box)
    if table.world and "floor_friction" in table.world.model_fields_set:
        return arrangement
    surroundings = replace(arrangement.surroundings, floor_friction=box.surroundings.floor_friction)
    return replace(arrangement, surroundings=surroundings)
