"""Leo, a co-operative memory game: get the lion to the barber's before it closes, within five days.

`new_game` makes a match, whose actions are `play`, `WAKE` and `ask`. A seat sees a `View`, in which places run from the
bed, 0, to the shop, 31. A `Crew` plays the bots' seats and gives their advice.
"""

from tada.sim.leo.advice import Advice, Suggestion
from tada.sim.leo.bots import BOTS
from tada.sim.leo.crew import Crew
from tada.sim.leo.game import WAKE, Leo, LeoMatch, ask, new_game, play
from tada.sim.leo.memory import Recollection
from tada.sim.leo.parts import Card, Tile
from tada.sim.leo.trail import Trail
from tada.sim.leo.view import FAMILY, CardPreview, Setup, View

__all__ = [
    "BOTS",
    "FAMILY",
    "WAKE",
    "Advice",
    "Card",
    "CardPreview",
    "Crew",
    "Leo",
    "LeoMatch",
    "Recollection",
    "Setup",
    "Suggestion",
    "Tile",
    "Trail",
    "View",
    "ask",
    "new_game",
    "play",
]
