"""Every file that the page may ask for, by its name. Each imports only what it needs, since a player is waiting."""

from __future__ import annotations

import gzip
import io
import json
from collections.abc import Mapping
from typing import Protocol

from PIL import Image

from tada.sim.state.codec import Json, to_json
from tada.ui import locale

Asset = Image.Image | Json  # None means that there is no such file


class WebGame(Protocol):
    def web_lobby(self) -> Json:
        """What the page's lobby shows of the game: at least its `title`, `usualBot`, `bots` and `icons`."""
        ...

    def web_asset(self, path: list[str], setup: Json) -> Asset:
        """A file under the game's name, such as the lobby's `door`. `setup` is that of its game in progress, if any."""
        ...


def make(name: str, games: Mapping[str, WebGame], setup: Json) -> bytes | None:
    """A picture is WebP, and JSON is compressed with gzip. None means that there is no such file."""
    stem, _, suffix = name.rpartition(".")
    found = _asset(stem.split("/"), games, setup)
    if isinstance(found, Image.Image):
        file = io.BytesIO()
        found.save(file, "WEBP", quality=86, method=2)
        return file.getvalue() if suffix == "webp" else None
    if found is None or suffix != "json":
        return None
    return gzip.compress(json.dumps(to_json(found), separators=(",", ":"), ensure_ascii=False).encode(), 6)


def _asset(path: list[str], games: Mapping[str, WebGame], setup: Json) -> Asset:
    match path:
        case ["words", code] if code in locale.LANGUAGES:
            return locale.catalogue(code)
        case ["common"]:
            from tada.ui.web_assets.common import shared

            return shared() | {"games": {name: game.web_lobby() for name, game in games.items()}}
        case ["poster"]:
            from tada.ui.web_assets.common import poster

            return poster()
        case [game, *rest] if game in games:
            return games[game].web_asset(rest, setup)
    return None
