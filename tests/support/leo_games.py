"""Games of Leo with chosen tiles and cards."""

from support.conformance import Adapter
from tada.sim.leo import WAKE, Card, Leo, Tile, play
from tada.sim.leo.parts import CARDS, TILES
from tada.sim.turns import Match, Seat
from tada.sim.turns.chance import Shuffle


def card(text):
    """card("red 3")"""
    colour, steps = text.split()
    return Card(colour, int(steps))


def tile(text):
    """tile("red parrot") or tile("signpost")"""
    return Tile(*reversed(text.split()))


def table(*bots):
    return [Seat(f"P{number}", bot) for number, bot in enumerate(bots)]


def _shuffle(of, items, wanted):
    """A shuffle that puts each wanted item at its index, and the rest in the order of the box."""
    free, order = list(range(len(items))), {}
    for index, item in wanted.items():
        order[index] = next(number for number in free if items[number] == item)
        free.remove(order[index])
    return Shuffle(of, tuple(order[index] if index in order else free.pop(0) for index in range(len(items))))


def rigged(path, *deals, seats=(None, None), seed=1, **setup):
    """`path` gives tiles by place. Each deal lists the top cards of one day's deck, which is the order of play."""
    shuffles = [_shuffle("path", TILES, {place - 1: tile(text) for place, text in path.items()})]
    shuffles += [_shuffle("cards", CARDS, dict(enumerate(map(card, deal)))) for deal in deals]
    return Match(Leo, table(*seats), setup, seed, shuffles)


def run(match, *moves):
    """Play cards, or "wake", for whoever is acting. Returns the last move's events."""
    for move in moves:
        events = match.act(match.acting[0], WAKE if move == "wake" else play(card(move)))
    return events


# A day that ends on its third card: 5 + 5 + 2 hours.
SLOW_PATH = {1: "red lioness", 2: "pink lioness", 3: "red rhino"}
SLOW_DAY = ["blue 1", "yellow 1", "purple 1"]
# Seven free moves that lead to place 26.
FAST_DAY = ["blue 4", "yellow 4", "pink 4", "red 4", "purple 4", "blue 3", "yellow 3"]
FAST_PATH = dict.fromkeys((4, 8, 12, 16, 20), "signpost") | {23: "blue zebra", 26: "yellow zebra"}


def swap_secrets(game, seat, rng, keep=()):
    """Deal again the hands that `seat` cannot see, and shuffle the face-down tiles, except at the places in `keep`."""
    places = [place for place in range(1, 31) if game.face_up[place] is None and place not in keep]
    for place, other in zip(places, rng.sample([game.tiles[place - 1] for place in places], len(places)), strict=True):
        game.tiles[place - 1] = other
    rivals = _hidden_hands(game, seat)
    cards = [held for rival in rivals for held in game.hands[rival]]
    rng.shuffle(cards)
    for rival in rivals:
        game.hands[rival] = tuple(cards.pop() for _ in game.hands[rival])


def _hidden_hands(game, seat):
    return [] if game.setup.open_hands else [other for other in range(len(game.hands)) if other != seat]


class LeoAdapter(Adapter):
    rules = Leo

    def scramble(self, game, seat, rng):
        swap_secrets(game, seat, rng)

    def secrets(self, game, seat):
        animals = [each for each in game.tiles if each.colour and each not in game.face_up]
        return animals + [game.hands[rival] for rival in _hidden_hands(game, seat) if game.hands[rival]]

    def illegal_actions(self, match, seat):
        legal = match.legal_actions(seat)
        return [action for action in (WAKE, *map(play, CARDS)) if action not in legal]
