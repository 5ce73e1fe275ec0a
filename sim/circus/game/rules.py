"""The rules of Meeple Circus.

In each of three acts the players draft two tiles, stack their pieces while the music plays, and are applauded for what
stands. The stacking happens elsewhere, and arrives here as a recorded reading.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import cast

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import Text, say, say_n
from tada.sim.circus.box.box import ACT_DECKS, Box, BoxOrPath, Deck
from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.box.packing import pack
from tada.sim.circus.box.reader import as_box
from tada.sim.circus.box.supply import ACTS, COMPONENTS_OFFERED, MAX_SEATS, STARTING_PIECES
from tada.sim.circus.game.performance import Performance, read_performance
from tada.sim.circus.game.setup import read_setup
from tada.sim.circus.game.skills import BOTS
from tada.sim.circus.game.view import (
    CircusView,
    Drafted,
    Event,
    Performed,
    Phase,
    PhaseBegan,
    Player,
    Replaced,
    Result,
    Scored,
)
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.sim.turns import Action, Chance, Game, Json, Match, Round, Seat, Standing, clockwise_from, lowest_first

SPEED_TOKENS = (2, 1)
CONTINUE: Action = {"do": "continue"}  # ends the scoring show


def take(tile: str) -> Action:
    return {"do": "take", "tile": tile}


def replace_demand(card: str) -> Action:
    return {"do": "replace", "card": card}


class Circus(Game[CircusView, Performance | str, Event]):
    name = "circus"
    title = say("Meeple Circus")
    seat_counts = range(1, MAX_SEATS + 1)
    bots = tuple(BOTS)

    phase: Phase

    def __init__(self, seats: tuple[Seat, ...], setup: Json, chance: Chance) -> None:
        chosen = read_setup(setup, len(seats))
        self.first = chosen.first
        self.timed = chosen.timed
        self.dare = chosen.dare
        self.box = chosen.box
        self._seats = seats
        self.players = [_given(Player(ring), STARTING_PIECES + chosen.extra_pieces) for ring in chosen.rings]
        self.decks = {deck: chance.shuffled(deck, self._deck(deck)) for deck in ("component", *ACT_DECKS)}
        by_colour = {
            colour: sorted(card for card, demand in self.box.demands.items() if demand.colour == colour)
            for colour in self.box.colours
        }
        # The first card of each pile is face up.
        self.piles = {colour: chance.shuffled(f"demands/{colour}", c) for colour, c in sorted(by_colour.items()) if c}
        self.results: list[tuple[Result, ...]] = []
        self.act = 0
        self._next_act()

    def _deck(self, deck: Deck) -> list[str]:
        """Relaxed play has no timer, so it leaves out the challenges that shorten the music, if it can spare them."""
        tiles = self.box.deck(deck)
        if deck == "act3" and not self.timed:
            unhurried = [tile for tile in tiles if self.box.challenges[tile].music_s == MUSIC_S]
            return unhurried if len(unhurried) > len(self._seats) else tiles
        return tiles

    @property
    def demands(self) -> tuple[str, ...]:
        return tuple(self.piles[colour][0] for colour in self.box.colours if colour in self.piles)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.players)

    def legal_actions(self, seat: int) -> list[Action]:
        if self.phase == "score":
            return [dict(CONTINUE)]
        return [*map(take if self.phase == "draft" else replace_demand, self._on_offer())]

    def _on_offer(self) -> tuple[str, ...]:
        if self.phase != "draft":
            return self.demands if self.phase == "replace" else ()
        if self.round.lap == 0:
            return (*self.component_tiles, *self.act_tiles)
        took = self.box.tiles[self.players[self.round.acting[0]].tiles[-1]]
        return tuple(self.act_tiles if took.deck == "component" else self.component_tiles)

    def check(self, seat: int, action: Action) -> Performance | str:
        if self.phase == "perform" and action.get("do") == "perform":
            owned = self.players[seat].kinds(self.box)
            time_s = self.round.used_s[seat]
            called = not self.round.out_of_time(seat)
            performance = read_performance(action, owned, time_s, called=called)
            if performance.dare and not (self.dare and called):
                raise BadInput(say("a dare needs the house rule, and a call of Ta-da!"), place="dare")
            return performance
        if action in self.legal_actions(seat):
            return str(action.get("tile") or action.get("card") or "")
        if self.phase == "draft" and action in map(take, self.component_tiles + self.act_tiles):
            raise BadInput(say("the second tile must be of the other kind"), place="tile")
        if self.phase == "draft" and action.get("do") == "take":
            raise BadInput(say("{tile} is not on offer", tile=quoted(action.get("tile"))), place="tile")
        if self.phase == "replace" and action.get("do") == "replace":
            raise BadInput(say("{card} is not face up", card=quoted(action.get("card"))), place="card")
        raise BadInput(say("that cannot be done now: {state}", state=self._summary()))

    def apply(self, seat: int, action: Performance | str) -> list[Event]:
        before = (self.act, self.phase)
        self.round.finish(seat)
        events: list[Event] = []
        if isinstance(action, Performance):
            events = self._perform(seat, action)
        elif self.phase == "draft":
            events = self._take(seat, action)
        elif self.phase == "replace":
            events = self._replace(seat, action)
        elif self.act == ACTS:
            self.phase = "over"
            self.round = Round.nobody()
        else:
            self.first = lowest_first(self.scores, self.first)[0]
            self.phase = "replace"
            self.round = Round.alone(self.first)
        return events if (self.act, self.phase) == before else [*events, PhaseBegan(self.act, self.phase)]

    def _next_act(self) -> None:
        self.act += 1
        seats = len(self.players)
        self.component_tiles = self._draw("component", COMPONENTS_OFFERED)
        self.act_tiles = self._draw(ACT_DECKS[self.act - 1], seats + 1)
        self.performances: dict[int, Performance] = {}
        self.order = lowest_first(self.scores, self.first) if self.act == ACTS else clockwise_from(self.first, seats)
        self.phase = "draft"
        self.round = Round.clockwise(seats, self.first, laps=2)

    def _draw(self, deck: Deck, number: int) -> list[str]:
        drawn = self.decks[deck][:number]
        self.decks[deck] = self.decks[deck][number:]
        return drawn

    def _take(self, seat: int, name: str) -> list[Event]:
        tile = self.box.tiles[name]
        before = self.players[seat]
        (self.component_tiles if tile.deck == "component" else self.act_tiles).remove(name)
        challenge = name if tile.deck == "act3" else before.challenge
        player = _given(replace(before, tiles=(*before.tiles, name), challenge=challenge), tile.pieces)
        self.players[seat] = player
        if self.round.done:
            self.component_tiles = []
            self.act_tiles = []
            self.phase = "perform"
            self._start_performing_round()
        return [Drafted(seat, name, tuple(piece for piece, _ in player.pieces[len(before.pieces) :]))]

    def _start_performing_round(self) -> None:
        if self.act < ACTS:
            self.round = Round.together(len(self.players), self.first, MUSIC_S if self.timed else None)
        else:  # a round for each performer, since a challenge may shorten the music
            seat = self.order[len(self.performances)]
            music_s = self.box.challenges[self.players[seat].challenge or ""].music_s
            self.round = Round.alone(seat, music_s if self.timed or music_s < MUSIC_S else None)

    def _perform(self, seat: int, performance: Performance) -> list[Event]:
        self.performances[seat] = performance
        if len(self.performances) == len(self.players):
            return [Performed(seat), *self._score()]
        if self.round.done:
            self._start_performing_round()
        return [Performed(seat)]

    def _score(self) -> list[Event]:
        view = self.view(None)
        seats = range(len(self.players))
        results = [view.result(self.box, seat, self.performances[seat]) for seat in seats]
        quickest = [seat for seat in self.round.quickest_first() if view.speed_tokens and results[seat].sheet.awards]
        for seat, token in zip(quickest, SPEED_TOKENS, strict=False):
            results[seat] = view.result(self.box, seat, self.performances[seat], token)
        self.results.append(tuple(results))
        self.players = [replace(p, score=p.score + r.sheet.total) for p, r in zip(self.players, results, strict=True)]
        # The show is for the people at the table, so one of them says when it is over.
        people = [seat for seat in clockwise_from(self.first, len(seats)) if self._seats[seat].bot is None]
        self.phase = "score"
        self.round = Round.alone(people[0] if people else self.first)
        return [Scored(seat, results[seat].sheet) for seat in self.order]

    def _replace(self, seat: int, card: str) -> list[Event]:
        pile = self.piles[self.box.demands[card].colour]
        pile.append(pile.pop(0))
        self._next_act()
        return [Replaced(seat, card, pile[0])]

    def view(self, seat: int | None) -> CircusView:
        hidden = self.phase == "perform" and self.act < ACTS
        return CircusView(
            seat=seat,
            act=self.act,
            phase=self.phase,
            timed=self.timed,
            first=self.first,
            acting=self.round.acting,
            order=self.order,
            players=tuple(self.players),
            demands=self.demands,
            component_tiles=tuple(self.component_tiles),
            act_tiles=tuple(self.act_tiles),
            performed=tuple(sorted(self.performances)),
            performances={s: _copy(p) for s, p in sorted(self.performances.items()) if s == seat or not hidden},
            results=tuple(tuple(replace(r, performance=_copy(r.performance)) for r in act) for act in self.results),
            winners=self._winners(),
            on_offer=self._on_offer(),
            dare=self.dare,
        )

    def _winners(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, total in enumerate(self.scores) if total == best and self.phase == "over")

    def standing(self) -> Standing:
        details = {
            "act": self.act,
            "phase": self.phase,
            "timed": self.timed,
            "demands": list(self.demands),
            "scores_by_act": [[result.sheet.total for result in act] for act in self.results],
        }
        return Standing(self._summary(), scores=self.scores, winners=self._winners(), details=details)

    def _summary(self) -> Text:
        act = ACT_NAMES[self.act]
        best = max(self.scores)
        names = [self._seats[seat].name for seat in self._winners()]
        if len(names) > 1:
            return say_n(
                "{names} share the win, with {n} point.", "{names} share the win, with {n} points.", best, names=names
            )
        if names and len(self.players) == 1:
            return say_n("The show is over, with {n} point.", "The show is over, with {n} points.", best)
        if names:
            return say_n("{name} wins, with {n} point.", "{name} wins, with {n} points.", best, name=names[0])
        return {
            "draft": say("{act}: the players are drafting.", act=act),
            "perform": say("{act}: the players are performing.", act=act),
            "score": say("{act}: the crowd is applauding.", act=act),
            "replace": say("{act} is over: a demand card is to be replaced.", act=act),
        }[self.phase]


def _copy(performance: Performance) -> Performance:
    return replace(performance, reading=dict(performance.reading))


def _given(player: Player, kinds: Iterable[str]) -> Player:
    """The player with more pieces, each named by its kind and count, as in a scene."""
    pieces = dict(player.pieces)
    for kind in kinds:
        pieces[next(name for number in count(1) if (name := f"{kind}{number}") not in pieces)] = kind
    return replace(player, pieces=tuple(pieces.items()))


CircusMatch = Match[CircusView, Event]


def make_setup(
    box: BoxOrPath = None, *, first: int = 0, timed: bool = True, dare: bool = False, rings: Sequence[str] = ()
) -> Json:
    """The set-up of a new game, with everything in its box."""
    return {"first": first, "timed": timed, "dare": dare, "rings": list(rings), "box": pack(as_box(box))}


def box_of(match: CircusMatch) -> Box:
    """The box that a match is played with. It is no secret: the order of the decks is not in it."""
    return cast(Circus, match.game).box
