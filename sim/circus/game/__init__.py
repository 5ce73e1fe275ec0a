"""The rules of a whole game: the draft, the acts, and what each seat may see."""

from tada.sim.circus.game.rules import CONTINUE, Circus, make_setup, replace_demand, take

__all__ = ["CONTINUE", "Circus", "make_setup", "replace_demand", "take"]
