"""The turn controller: seats, order, clocks, the action log, shuffles and saves. It knows no game."""

from tada.sim.turns.autosave import Autosaver
from tada.sim.turns.chance import Chance, derive_seed
from tada.sim.turns.data import Action, Json
from tada.sim.turns.game import Game, Games, IllegalAction, Seat, Standing
from tada.sim.turns.match import Match
from tada.sim.turns.record import Move, Record
from tada.sim.turns.rounds import Round, clockwise_from, lowest_first
from tada.sim.turns.saved_games import SavedGame, unfinished_saves
from tada.sim.turns.saves import load_match, save_match

__all__ = [
    "Action",
    "Autosaver",
    "Chance",
    "Game",
    "Games",
    "IllegalAction",
    "Json",
    "Match",
    "Move",
    "Record",
    "Round",
    "SavedGame",
    "Seat",
    "Standing",
    "clockwise_from",
    "derive_seed",
    "load_match",
    "lowest_first",
    "save_match",
    "unfinished_saves",
]
