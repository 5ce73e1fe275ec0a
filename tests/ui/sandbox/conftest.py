import pytest

from tada.ui.menu import Menu
from tada.ui.sandbox.screen import Sandbox


@pytest.fixture
def sandbox(player):
    player.stage.home = Menu
    player.stage.show(Sandbox)
    player.wait()
    return player.stage.screen
