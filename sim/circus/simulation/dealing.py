"""Dealing one card or tile into a game: it is shuffled to the top, and every player starts with the pieces for it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tada.models.base.documents import fold
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.box.patterns import unfilled
from tada.sim.circus.box.pictures import picture
from tada.sim.circus.box.supply import STARTING_PIECES
from tada.sim.circus.game.rules import Circus, CircusMatch, box_of, take
from tada.sim.circus.game.view import CircusView
from tada.sim.turns import Action, Json, Match, Seat
from tada.sim.turns.chance import Shuffle


def focus_of(box: Box, name: str, *, timed: bool) -> str:
    """The id of a card or tile that can come up in such a game."""
    known = [*box.demands, *box.tiles]
    if (focus := fold(name)) not in known:
        raise BadInput(unknown(say("card"), name, known), place="--focus")
    if not timed and focus in box.challenges and box.challenges[focus].music_s < MUSIC_S:
        raise BadInput(say("relaxed play leaves out {name}", name=quoted(focus)), place="--focus")
    return focus


def focused_match(seats: Sequence[Seat], setup: Json, seed: int, focus: str) -> CircusMatch:
    """A new game in which the focus comes up first."""
    usual = Match(Circus, seats, setup, seed)
    box = box_of(usual)
    if needed := pieces_needed(box, focus):
        setup = {**setup, "extra_pieces": needed}
    return Match(Circus, seats, setup, seed, _stacked(box, usual.record.shuffles, focus))


def pieces_needed(box: Box, focus: str) -> list[str]:
    """The kinds that a demand or a guest's rule calls for, beyond a player's first two and the guest itself."""
    card = box.demands.get(focus) or box.guests.get(focus)
    if card is None:
        return []
    owned = [*STARTING_PIECES, *box.tiles[focus].pieces] if focus in box.guests else STARTING_PIECES
    pictured = {piece.id: piece.kind.name for piece in picture(box, focus).arrangement.pieces}
    return [pictured[name] for name in unfilled(card.pattern, [box.kinds[kind] for kind in owned])]


def _stacked(box: Box, shuffles: Sequence[Shuffle], focus: str) -> list[Shuffle]:
    """A game's opening shuffles, with the focus moved to the top of its pile."""
    if focus in box.demands:
        colour = box.demands[focus].colour
        pile = f"demands/{colour}"
        items = sorted(card for card in box.demands if box.demands[card].colour == colour)
    else:
        pile = box.tiles[focus].deck
        items = box.deck(box.tiles[focus].deck)
    (order,) = (shuffle.order for shuffle in shuffles if shuffle.of == pile)
    if len(order) < len(items):  # relaxed play
        items = [tile for tile in items if box.challenges[tile].music_s == MUSIC_S]
    top = Shuffle(pile, tuple(sorted(order, key=lambda index: items[index] != focus)))
    return [top if shuffle.of == pile else shuffle for shuffle in shuffles]


def shielded(view: CircusView, focus: str | None) -> CircusView:
    """What a bot is shown, so that it replaces some other demand."""
    others = tuple(card for card in view.demands if card != focus)
    return replace(view, demands=others) if view.phase == "replace" and others else view


def is_last_chance(box: Box, view: CircusView, choice: Action, focus: str | None) -> bool:
    """Whether, after this choice in the draft, nobody could take the focus any more."""
    row = view.component_tiles if focus in view.component_tiles else view.act_tiles
    if view.phase != "draft" or focus not in row or choice == take(focus) or choice not in map(take, row):
        return False
    rivals = [player for seat, player in enumerate(view.players) if seat != view.seat]
    deck = box.tiles[focus].deck
    return all(any(box.tiles[tile].deck == deck for tile in rival.tiles[2 * view.act - 2 :]) for rival in rivals)
