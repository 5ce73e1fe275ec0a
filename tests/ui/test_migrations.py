"""The best scores that releases 1 and 2 kept in the settings."""

import json

import pytest

from tada.ui.home.album import Album, Showing
from tada.ui.home.migrations import move_best_scores
from tada.ui.home.settings import Settings

OLD = {"format": 1, "language": "ko", "muted": True, "seen": [], "best_scores": {"circus": 41, "circus relaxed": 55}}


@pytest.fixture
def settings_file(home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps(OLD))
    return home / "settings.json"


def test_the_window_moves_them_to_the_album_and_keeps_the_other_settings(player, settings_file):
    player.app.reset()
    assert [Album().best_show("Player 1", timed=timed) for timed in (True, False)] == [41, 55]
    assert json.loads(settings_file.read_text()) == {"setups": {}} | {
        key: OLD[key] for key in OLD if key != "best_scores"
    }


def test_a_score_that_the_album_has_under_a_name_is_not_given_to_anyone_else(settings_file):
    Album().note_circus([Showing("Dana", 41, False, 19)])
    move_best_scores(Settings())
    album = Album()
    assert [album.best_show(name, timed=True) for name in ("Dana", "Player 1")] == [41, 0]
    assert album.best_show("Player 1", timed=False) == 55
    assert album.player == "Dana"


def test_they_stay_in_the_settings_while_the_album_cannot_be_saved(home, settings_file):
    (home / "album").mkdir()
    (home / "album/album.json").write_text("{")
    settings = Settings()
    move_best_scores(settings)
    settings.mark_seen("stacking")
    assert json.loads(settings_file.read_text())["best_scores"] == OLD["best_scores"]
    (home / "album/album.json").unlink()
    move_best_scores(Settings())
    assert Album().best_show("Player 1", timed=True) == 41
