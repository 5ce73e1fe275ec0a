"""Games of Meeple Circus, played by script."""

from tada.sim.circus.game.performance import perform
from tada.sim.circus.game.rules import CONTINUE, Circus, make_setup
from tada.sim.turns import Match, Seat

from .circus_acts import act

NOTHING = {}
ONE_POINT = act(blue1="blue", yellow1="yellow blue1 floor")  # the yellow leans on the blue, from the ground


def new_game(players=2, seed=1, box=None, **choices):
    return Match(Circus, [Seat(name) for name in "ABCDE"[:players]], make_setup(box, **choices), seed)


def draft(match):
    while match.view().phase == "draft":
        seat = match.acting[0]
        match.act(seat, match.legal_actions(seat)[0])


def play_act(match, readings=None, times=None):
    """Draft and perform, and stop at the scoring show. A seat with no reading hands in an empty ring."""
    draft(match)
    while match.view().phase == "perform":
        seat = match.acting[0]
        match.act(seat, perform((readings or {}).get(seat, NOTHING)), (times or {}).get(seat))


def go_on(match):
    """From the scoring show to the next draft, or to the end."""
    match.act(match.acting[0], CONTINUE)
    if not match.over:
        match.act(match.acting[0], match.legal_actions(match.acting[0])[0])
