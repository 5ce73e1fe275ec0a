"""A toddler at the mouse. Whatever is clicked, dragged or pressed, nothing breaks and every file still opens."""

import os
from random import Random

import pytest

from support.circus_window import hurry, new_match, sit_down
from tada.sim import judge
from tada.sim.games import GAMES
from tada.sim.turns import SavedGame, unfinished_saves
from tada.ui.home.folders import saves_folder, stacks_folder
from tada.ui.screens.menu import Menu
from tada.ui.screens.sandbox.screen import Sandbox

KEYS = [*"qefrxzwasd123pbvty", "delete", "escape", "enter", "space", "shift", "control", "arrow_up", "arrow_down"]
LEAVES_THE_PLAYPEN = ("up", "home-folder", "open-prop", "quit", "together", "join")
MOVES = int(os.environ.get("TADA_MONKEY_MOVES", "150"))


def fiddle(player, random):
    app = player.app
    areas = [area for area in app.canvas.areas if area.name and area.name not in LEAVES_THE_PLAYPEN]
    live = getattr(getattr(app.screen, "part", app.screen), "live", None)
    roll = random.random()
    if roll < 0.3 and areas:
        player.move(*random.choice(areas).rect.centre)
    elif roll < 0.55 and live and live.view.pieces:
        player.move(*app.on_canvas(live.view.centre_of(random.choice(list(live.view.pieces))), live.view.root))
    elif roll < 0.7:
        player.move(random.uniform(-100, 1124), random.uniform(-100, 740))
    else:
        key = random.choice(KEYS)
        player.send("key-up" if key in app.down else "key", key)
        if key not in ("shift", "control"):
            player.send("key-up", key)
        player.send("wheel", random.choice(["up", "down"]))
        return
    under = app.canvas.area_at(*app.pointer)
    if under is None or under.name not in LEAVES_THE_PLAYPEN:
        button = random.choice(["left"] * 9 + ["right"])
        for _ in range(random.choice([1, 2, 2])):
            player.send("release" if button in app.down else "press", button)
    player.wait(random.choice([0.03, 0.03, 0.3]))


@pytest.mark.parametrize("where", ["sandbox", "timed", "relaxed", "menu"])
def test_nothing_breaks(player, where):
    player.app.home = Menu
    random = Random(f"{where}{MOVES}")
    for move in range(MOVES):
        if where == "sandbox" and not isinstance(player.app.screen, Sandbox):
            player.app.show(Sandbox)
        elif where in ("timed", "relaxed") and not hasattr(player.app.screen, "top"):
            match = new_match(None, None, seed=move, timed=where == "timed")
            sit_down(player, hurry(match, random.choice([1, 2, 3])))
        elif where == "menu" and move % 75 == 0:
            player.app.show(Menu)
        fiddle(player, random)
    assert all(isinstance(save, SavedGame) for save in unfinished_saves(saves_folder(), GAMES))
    for path in stacks_folder().glob("*.toml"):
        assert judge(path).height_mm < 1000
