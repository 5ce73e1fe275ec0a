"""Bringing what an earlier release stored in the user's folder up to date."""

from __future__ import annotations

from pydantic import TypeAdapter, ValidationError

from tada.models.base.documents import Count
from tada.ui.home.album import Album
from tada.ui.home.settings import Settings


def move_best_scores(settings: Settings) -> None:
    """Releases 1 and 2 kept the best scores of solo play in the settings. They leave once the album has saved them."""
    unknown_keys = settings.values.model_extra
    if not unknown_keys or not unknown_keys.get("best_scores"):
        return
    try:
        scores = TypeAdapter(dict[str, Count]).validate_python(unknown_keys["best_scores"])
    except ValidationError:
        return  # no release wrote this, so it stays like any other key that we do not know
    album = Album()
    album.adopt_best_show(scores.get("circus", 0), timed=True)
    album.adopt_best_show(scores.get("circus relaxed", 0), timed=False)
    if album.save():
        del unknown_keys["best_scores"]
        settings.save()
