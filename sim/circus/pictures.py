"""The scene that a card's picture is drawn from, and the proof that it scores that card."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tada.models.documents import Document, read_toml
from tada.models.errors import BadInput, quoted
from tada.models.kind import ACROBATS
from tada.models.text import say
from tada.scenes import FOLDER as SCENES
from tada.sim.circus.boxes import FOLDER, Box, Entry
from tada.sim.circus.cards import Challenge, Demand
from tada.sim.circus.patterns import ANY_ACROBAT, ANY_PIECE
from tada.sim.scene.expect import Mismatch
from tada.sim.scene.reader import scene_of
from tada.sim.scene.scene import Scene
from tada.sim.scene.tables import FORMAT
from tada.sim.scene.verdict import judge


@dataclass(frozen=True)
class Picture:
    scene: Scene  # with this card alone in play, and its pieces in an order in which they can be built
    grey: frozenset[str]  # the ids of the pieces that stand for any acrobat
    grounded: frozenset[str]  # those that the card wants on the ground


def pictured_cards(box: Box) -> list[str]:
    """Every demand, guest star and structure challenge, and any other challenge that was given a scene."""
    return [card for card in box.card_ids() if box.card(card).scene is not None]


def picture(box: Box, card: str) -> Picture:
    """A card's picture. A scene that cannot be read, or that shows other pieces than the card's, is `BadInput`."""
    entry, table = box.card_entry(card), box.card(card)
    scene = replace(_read(box, entry), act=1, demands=(), challenge=None, speed_token=0)
    acrobats = {piece.id for piece in scene.pieces if piece.kind.role in ACROBATS}
    if isinstance(table, Challenge):
        return Picture(replace(scene, act=3, challenge=card), frozenset(acrobats), frozenset())
    kinds = {piece.id: piece.kind for piece in scene.pieces}
    for name, slot in table.pattern.items():
        if name not in kinds or not slot.takes(kinds[name].name, kinds[name].role):
            cause = say("the scene needs a piece with id {name} and kind {kind}", name=quoted(name), kind=slot.kind)
            raise entry.error(cause, "pattern", name)
    if isinstance(table, Demand) and (extra := [name for name in kinds if name not in table.pattern]):
        raise entry.error(say("the scene shows {pieces}, which the pattern does not ask for", pieces=extra), "scene")
    coloured = {name for name, slot in table.pattern.items() if slot.kind not in (ANY_ACROBAT, ANY_PIECE)}
    return Picture(
        replace(scene, demands=(card,)) if isinstance(table, Demand) else replace(scene, act=2),
        frozenset(acrobats - coloured),
        frozenset(name for name, slot in table.pattern.items() if slot.ground),
    )


def _read(box: Box, entry: Entry) -> Scene:
    given, file = entry.table.scene, entry.document.file
    if isinstance(given, dict):
        try:
            return scene_of(Document({"format": FORMAT} | given, file), box)
        except BadInput as error:
            raise entry.error(error.cause, "scene", *([str(error.place)] if error.place else [])) from None
    if given is None or file is None:
        raise entry.error(say("this is missing"), "scene")
    path = (SCENES if file.parent == FOLDER else file.parent) / given.strip().replace("\\", "/")
    if not path.is_file():
        raise entry.error(say("there is no scene file {name}", name=quoted(given)), "scene")
    document = read_toml(path)
    # Only what is drawn is read: the file's own cards may not be in this box.
    played = ("act", "demands", "challenge", "speed_token", "expect")
    return scene_of(replace(document, data={k: v for k, v in document.data.items() if k not in played}), box)


def disagreements(box: Box, card: str) -> list[Mismatch]:
    """Build a card's picture. It must stand and score the card; for a challenge with no structure, only stand."""
    table, verdict = box.card(card), judge(picture(box, card).scene)
    found = [] if verdict.stable else [Mismatch(f"{card}.stable", True, False)]
    if not verdict.score.times_scored(card) and not (isinstance(table, Challenge) and table.family != "structure"):
        found.append(Mismatch(f"{card}.scores", True, False))
    return found
