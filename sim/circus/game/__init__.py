"""The rules of a whole game: the draft, the acts, and what each seat may see."""

from tada.sim.circus.game.rules import Circus

__all__ = ["Circus"]
