"""Several windows on one home."""

import json
from concurrent.futures import ThreadPoolExecutor

from tada.ui.home.settings import Settings


def test_two_windows_keep_each_others_settings():
    one, other = Settings(), Settings()
    one.values.muted = True
    one.mark_seen("hand")
    other.values.language = "ko"
    other.mark_seen("leo")
    one.save()
    for values in (Settings().values, one.values, other.values):
        assert (values.muted, values.language, values.seen) == (True, "ko", ["hand", "leo"])


def test_what_one_window_takes_back_stays_taken_back():
    one = Settings()
    one.values.muted = True
    one.mark_seen("hand")
    other = Settings()
    one.values.muted = False
    one.values.seen = []
    one.save()
    other.mark_seen("leo")
    values = Settings().values
    assert (values.muted, values.seen) == (False, ["leo"])


def test_windows_that_save_at_the_same_moment_lose_nothing():
    def window(name):
        settings = Settings()
        for number in range(8):
            settings.mark_seen(f"{name}{number}")
        while not settings.save():  # a loaded machine may keep it from the lock
            pass

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(window, "abc"))
    assert sorted(Settings().values.seen) == [f"{name}{number}" for name in "abc" for number in range(8)]


def test_an_empty_file_does_not_stop_all_saving(home):
    home.mkdir()
    (home / "settings.json").touch()
    Settings().mark_seen("hand")
    assert Settings().has_seen("hand")


def test_a_file_that_a_newer_tada_wrote_meanwhile_is_left_alone(home):
    settings = Settings()
    settings.mark_seen("hand")
    (home / "settings.json").write_text(json.dumps({"format": 2}))
    assert not settings.save()
    assert json.loads((home / "settings.json").read_text()) == {"format": 2}
    assert "newer" in str(settings.problem)
