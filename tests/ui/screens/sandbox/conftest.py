import pytest

from tada.ui.screens.menu import Menu
from tada.ui.screens.sandbox.screen import Sandbox


@pytest.fixture
def sandbox(player):
    player.app.home = Menu
    player.app.show(Sandbox)
    player.wait()
    return player.app.screen
