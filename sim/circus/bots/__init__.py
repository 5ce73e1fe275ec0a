"""The Circus bots. They see only their seat's view, and build with the same hand as a player.

`choosing` drafts. For an act, `planner` tries `changes` to `stacks` of two-dimensional `profiles`, with `evaluation` as
its objective and the cards' `recipes` as hints. `performer` builds the plan on its `sites`, follows its `progress`,
answers cues by its `timing`, and chooses a tilt by `daring`. `acts` runs a performer in a live act, ahead of the clock.
"""

from tada.sim.circus.bots.acts import FilmChunk, Finished, perform_act
from tada.sim.circus.bots.choosing import choose
from tada.sim.circus.game.rules import CircusMatch
from tada.sim.circus.game.skills import BOTS, Bot

__all__ = ["BOTS", "Bot", "FilmChunk", "Finished", "choose", "perform_act", "seed_of"]


def seed_of(match: CircusMatch, seat: int) -> int:
    """A seat's seed for the whole game. Each choice and each act draws its own from it, so resuming changes nothing."""
    return match.seed_for(f"bot/{seat}")
