"""On a path whose tiles all but touch, nothing that belongs to one tile hides another's."""

import math

import numpy as np

from support.leo_games import rigged
from support.leo_window import sit_down
from tada.sim.leo import Tile, Trail
from tada.sim.leo.trail import TILE_RADIUS

# Columns that run straight away from the players, with the tiles as close as a path may have them.
COLUMNS = [(x, y) for n, x in enumerate(range(-170, 200, 85)) for y in list(range(-100, 93, 32))[:6][:: (-1) ** n]]
TIGHT = Trail(tiles=tuple(COLUMNS), size=70).model_dump(mode="json")


def test_no_animal_hides_a_symbol(player):
    sit_down(player, rigged({}, trail=TIGHT))
    app, world = player.app, player.app.screen.world
    for tile in world.tiles.values():
        tile.lay(Tile("lioness", "blue"))
        tile.turn(1)
    with_animals = np.asarray(app.screenshot(), dtype=int)
    for animal in world.root.find_all_matches("**/hinge"):
        animal.hide()
    without = np.asarray(app.screenshot(), dtype=int)
    for place in world.tiles:
        x, y = map(round, app.on_canvas(world.way.beside(place, -7.5, -15, 4)))  # the middle of its symbol
        symbol = np.s_[y - 2 : y + 3, x - 2 : x + 3]
        assert without[symbol].mean() > 200  # it is a white disc
        assert abs(with_animals[symbol] - without[symbol]).mean() < 12, place


def test_the_landing_ring_keeps_to_its_tile(player):
    sit_down(player, rigged({}, ["blue 3"], open_hands=True, trail=TIGHT))
    world = player.app.screen.world
    player.click("card-blue-3")
    for _ in range(12):  # it throbs
        player.wait(0.1)
        low, high = world._ring.get_tight_bounds()
        assert math.dist(((low + high) / 2).xy, world.way.places[3][:2]) < 0.5
        assert max(high - low) / 2 <= 0.7 * TILE_RADIUS + 1e-3
