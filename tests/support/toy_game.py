"""A small game with every kind of round: two laps of drafting, a timed show at once, and a finale by score.

A show is any list of numbers, so it cannot be listed, and it scores its length. Shows and times are secret until all
are in; then the quickest gets a point, and the lowest scorer chooses a bonus for everyone.
"""

from support.conformance import Adapter
from tada.models.base.errors import BadInput
from tada.models.base.text import Text
from tada.sim.turns import Game, Match, Round, Seat, Standing, lowest_first


class Toy(Game):
    name = "toy"
    title = Text("Toy")
    seat_counts = range(1, 6)
    bots = ("tin",)

    def __init__(self, seats, setup, chance):
        self.count, self.chance = len(seats), chance
        self.limit_s, self.first = setup.get("limit_s"), setup.get("first", 0)
        self.tokens = chance.shuffled("tokens", range(2 * self.count + 1))
        self.prize = chance.shuffled("prizes", range(3))[0]
        self.scores, self.shows = [0] * self.count, {}
        self.phase, self.round = "draft", Round.clockwise(self.count, self.first, laps=2)

    def legal_actions(self, seat):
        choices = {"draft": self.tokens, "choose": [0, 1]}.get(self.phase, [])
        return [{"do": self.phase, "value": value} for value in choices]

    def check(self, seat, action):
        value = action.get("value")
        made_up = self.phase in ("show", "finale") and action.get("do") == self.phase and isinstance(value, list)
        if not made_up and not (type(value) is int and action in self.legal_actions(seat)):
            raise BadInput(Text("not now"))
        return value

    def apply(self, seat, value):
        events = [(self.phase, seat)]
        self.round.finish(seat)
        if self.phase == "draft":
            self.tokens.remove(value)
            self.scores[seat] += value
            if self.round.done:
                self.phase, self.round = "show", Round.together(self.count, self.first, self.limit_s)
        elif self.phase == "show":
            self.shows[seat] = value
            if self.round.done:
                for each, show in self.shows.items():
                    self.scores[each] += len(show) + (self.round.quickest_first()[:1] == (each,))
                self.first = lowest_first(self.scores, self.first)[0]
                self.phase, self.round = "choose", Round.alone(self.first)
        elif self.phase == "choose":
            self.scores = [score + value for score in self.scores]
            self.tokens = self.chance.shuffled("tokens", range(9))
            self.phase, self.round = "finale", Round.by_score(self.scores, self.first, self.limit_s)
        else:
            self.scores[seat] += len(value) + self.prize * self.round.done
        return events

    def hidden(self, seat):
        return [other for other in range(self.count) if other != seat] if self.phase == "show" else []

    def view(self, seat):
        shown = [other for other in range(self.count) if other not in self.hidden(seat)]
        rings = {other: (list(self.shows.get(other, [])), self.round.used_s.get(other)) for other in shown}
        return self.phase, tuple(self.tokens), tuple(self.scores), rings

    def standing(self):
        best = [seat for seat, score in enumerate(self.scores) if score == max(self.scores) and self.round.done]
        return Standing(Text(self.phase), scores=tuple(self.scores), winners=tuple(best))


class ToyAdapter(Adapter):
    rules = Toy

    def action(self, match, seat, rng):
        if match.legal_actions(seat):
            return super().action(match, seat, rng)
        return {"do": match.game.phase, "value": tuple(rng.random() for _ in range(rng.randint(1, 5)))}

    def illegal_actions(self, match, seat):
        return [{"do": "draft", "value": 99}]

    def scramble(self, game, seat, rng):
        game.prize = rng.randrange(3)
        for other in game.hidden(seat):
            game.shows[other], game.round.used_s[other] = [rng.random()], rng.random()

    def secrets(self, game, seat):
        return [game.shows[other] for other in game.hidden(seat) if other in game.shows]


def toy_at_show(seats=3, limit_s=120, seed=1, **setup):
    """A match that has been drafted, with every seat about to perform."""
    match = Match(Toy, [Seat(f"P{number}") for number in range(seats)], {"limit_s": limit_s, **setup}, seed)
    for _ in range(2 * seats):
        match.act(match.acting[0], match.legal_actions(match.acting[0])[0])
    return match


def show(*numbers):
    return {"do": "show", "value": list(numbers)}
