"""Every file that the page may ask for, by its name. Each imports only what it needs, since a player is waiting."""

from __future__ import annotations

import gzip
import io
import json
from typing import TYPE_CHECKING

from PIL import Image

from tada.sim.state.codec import Json, to_json
from tada.ui import locale

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box


def make(name: str, box: Box | None) -> bytes | None:
    """A `.json` file is compressed with gzip. None means that there is no such file."""
    stem, _, suffix = name.rpartition(".")
    found = _contents(stem.split("/"), box)
    if isinstance(found, Image.Image):
        file = io.BytesIO()
        found.save(file, "WEBP", quality=86, method=2)
        return file.getvalue() if suffix == "webp" else None
    if found is None or suffix != "json":
        return None
    return gzip.compress(json.dumps(to_json(found), separators=(",", ":"), ensure_ascii=False).encode(), 6)


def _contents(path: list[str], box: Box | None) -> Image.Image | Json:
    match path:
        case ["words", code] if code in locale.LANGUAGES:
            return locale.catalogue(code)
        case ["common" | "poster" as name]:
            from tada.ui.screens.page import common

            return common.words_and_icons() if name == "common" else common.poster()
        case ["sound", name]:
            from tada.ui.screens.page.sounds import sound

            return sound(name)
        case ["leo"]:
            from tada.ui.screens.page.leo import art

            return art()
        case ["theatre" | "ruler" as name]:
            from tada.ui.screens.page import meshes

            return meshes.theatre() if name == "theatre" else meshes.ruler_face()
        case ["box", _, *rest] if box:
            from tada.ui.screens.page.circus import box_file

            return box_file(box, rest)
    return None
