import pytest

from tada.ui.screens.menu import Menu
from tada.ui.screens.sandbox.screen import Sandbox


@pytest.fixture
def sandbox(player):
    player.stage.home = Menu
    player.stage.show(Sandbox)
    player.wait()
    return player.stage.screen
