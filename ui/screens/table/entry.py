"""All that the menu, the lobby, the album and the page know of a game. `ui/screens/games.py` lists the entries."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from PIL import Image

    from tada.models.base.text import Text
    from tada.sim.circus.box.box import Box
    from tada.sim.room.client import Client
    from tada.sim.state.presentation import Described
    from tada.sim.turns import Json, SavedGame
    from tada.ui.app import App, Screen
    from tada.ui.interface.canvas import Canvas
    from tada.ui.pictures.album import AlbumRecord
    from tada.ui.pictures.rect import Rect
    from tada.ui.screens.table.records import RecordFinder
    from tada.ui.web_assets.files import Asset

    ChangeOptions = Callable[[Json], object]  # is given the keys of a set-up that change


class GameUi(ABC):
    """Every entry is loaded at start-up, so each method imports what it needs only when it is called."""

    title: ClassVar[Text]
    about: ClassVar[Text]  # a line for the menu

    @abstractmethod
    def draw_door(self, ui: Canvas, rect: Rect) -> None:
        """Its picture in the menu."""

    @abstractmethod
    def setup_screen(self, app: App, box: Box) -> Screen:
        """Where a game at this screen is set up. `box` is the one that the window was opened with."""

    @abstractmethod
    def game_screen(self, app: App, client: Client[Any]) -> Screen:
        """For a game that has started, or a replay."""

    @abstractmethod
    def hosted_setup(self, box: Box) -> Json:
        """What a lobby opens with."""

    @abstractmethod
    def bots(self) -> Mapping[str, Described]: ...

    @abstractmethod
    def draw_options(
        self, app: App, rect: Rect, options: Mapping[str, Json], change: ChangeOptions | None, bots: bool
    ) -> None:
        """A lobby's options, in about 550 x 104. Without `change` they are only shown. `bots` is whether one plays."""

    @abstractmethod
    def save_thumbnail(self, save: SavedGame, width: int, height: int) -> Image.Image:
        """A picture to know a saved game by. It gives away no secret."""

    @abstractmethod
    def album_records(self, finder: RecordFinder) -> list[AlbumRecord]: ...

    @abstractmethod
    def web_lobby(self) -> Json:
        """See `WebGame`."""

    @abstractmethod
    def web_asset(self, path: list[str], setup: Json) -> Asset:
        """See `WebGame`."""
