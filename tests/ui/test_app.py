import json

import pytest

from tada.ui.engine import synth
from tada.ui.engine.sound import Sound
from tada.ui.engine.viewport import LADDER
from tada.ui.home.settings import Settings
from tada.ui.locale import language
from tada.ui.pictures import lettering
from tada.ui.screens.menu import Menu


def test_language_and_mute_are_remembered(player):
    player.app.show(Menu)
    player.click("language")
    player.click("mute")
    assert (language(), player.reads("미플 서커스")) == ("ko", True)
    assert (Settings().values.language, Settings().values.muted) == ("ko", True)


def test_settings_of_format_1_open_and_keep_keys_that_we_do_not_know(home):
    stored = {"format": 1, "language": "ko", "muted": True, "seen": ["stacking"], "best_scores": {"circus": 41}, "x": 1}
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(stored), encoding="utf-16")
    Settings().mark_seen("more")
    assert json.loads((home / "settings.json").read_text()) == stored | {"seen": ["stacking", "more"], "setups": {}}


@pytest.mark.parametrize(("text", "words"), [('{"format": 2}', "format 2 is newer"), ("{", "damaged")])
def test_unreadable_settings_are_explained_and_left_untouched(player, home, text, words):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(text)
    player.app.reset()
    player.key("m")
    assert player.reads(words)
    assert (home / "settings.json").read_text() == text


def test_the_font_draws_both_languages():
    font = lettering.font(30)
    assert len({bytes(font.getmask(character)) for character in "A짜잔×…³\U0010fffd"}) == 7


def test_text_is_wrapped_then_shrunk_then_cut():
    def fitted(width, height):
        return lettering.fit("stand inside the ring", 20, "Bold", width, height)

    assert fitted(120, 60) == (("stand inside", "the ring"), 20, False)
    assert (len(fitted(170, 26).lines), fitted(170, 26).size < 20, fitted(170, 26).cut) == (1, True, False)
    assert fitted(60, 20).cut


@pytest.mark.parametrize("size", [(1024, 640), (1280, 1024), (2560, 1080), (3840, 2160)])
def test_the_menu_fits_and_scales(player, size):
    with player.resized(size):
        player.app.show(Menu)
        player.wait()
        whole, door = player.app.canvas.whole, player.area("quit").rect
        assert whole.holds(door.right, door.bottom)
        assert min(whole.w - 1024, whole.h - 640) == pytest.approx(0)


def test_slow_frames_lower_the_resolution_only_while_that_helps(player, monkeypatch):
    viewport = player.app.viewport
    for name, value in (("_pinned", False), ("_is_timing", True), ("rung", 0), ("_costs", {})):
        monkeypatch.setattr(viewport, name, value)
    costs = {1.0: 0.06, 0.7: 0.04, 0.5: 0.045, 0.35: 0.05}
    used = []
    for _ in range(2000):
        used.append(LADDER[viewport.rung])
        viewport.note_frame(costs[used[-1].scale] + 0.01 * used[-1].samples)
    assert used.count((0, 0.7)) > 0.8 * len(used)
    for _ in range(4000):
        viewport.note_frame(0.01)
    assert viewport.rung == 0


def test_with_no_sound_device_nothing_is_printed(capfd, monkeypatch):
    monkeypatch.setenv("ALSOFT_DRIVERS", "none")
    sound = Sound(device=True)
    sound.play(synth.clack)
    sound.music(synth.fanfare)
    sound.update()
    assert capfd.readouterr() == ("", "")
