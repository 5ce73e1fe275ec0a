"""Rival performers. They see only their seat's view, and build with the same hand as a player."""

from tada.sim.circus.bots.choosing import choose
from tada.sim.circus.bots.rehearsal import Finished, Reel, rehearse
from tada.sim.circus.game.rules import CircusMatch
from tada.sim.circus.game.skills import BOTS, Bot

__all__ = ["BOTS", "Bot", "Finished", "Reel", "choose", "rehearse", "seed_of"]


def seed_of(match: CircusMatch, seat: int) -> int:
    """A seat's seed for the whole game. Each choice and each act draws its own from it, so resuming changes nothing."""
    return match.seed_for(f"bot/{seat}")
