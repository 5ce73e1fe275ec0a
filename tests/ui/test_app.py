import json
import signal

import numpy as np
import pytest
from PIL import Image

from tada.ui.app import Screen
from tada.ui.engine import synth
from tada.ui.engine.sound import Sound
from tada.ui.engine.viewport import LADDER
from tada.ui.home.settings import Settings
from tada.ui.interface import widgets
from tada.ui.interface.sprites import Bitmap, Sprite, piles
from tada.ui.locale import language
from tada.ui.pictures import lettering
from tada.ui.pictures.rect import Rect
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


def test_flattening_a_steady_interface_changes_no_pixel_and_hides_no_change(player):
    class Keys(Screen):
        label = "One"

        def draw(self, ui):
            widgets.dark_panel(ui, Rect(100, 100, 300, 200))
            widgets.button(ui, "key", Rect(120, 120, 100, 60), self.label, print, icon="home", key="q")
            ui.fill(Rect(150, 150, 200, 10), "#ff000080")
            ui.text("Over the bar", Rect(150, 140, 200, 30))

    def picture(after_frames):
        for _ in range(after_frames):
            player.app.step(0)
        return np.array(player.app.screenshot(), dtype=int)

    player.app.show(Keys)
    fresh = picture(0)
    assert np.abs(picture(10) - fresh).max() <= 2
    player.app.screen.label = "Two"
    assert np.abs(picture(0) - fresh).max() > 100


def test_only_plain_sprites_that_lie_on_one_another_are_piled():
    def sprite(x, side, alpha=1):
        return Sprite(Bitmap(Image.new("RGBA", (side, side))), x, 0, (side, side), (1, 1, 1, alpha))

    panel, key, fading, label, far = sprite(0, 100), sprite(10, 20), sprite(10, 20, 0.5), sprite(12, 9), sprite(500, 9)
    assert list(piles([panel, key, fading, label, far])) == [(panel, key), (fading,), (label,), (far,)]


def test_ctrl_c_lets_the_frame_end_and_the_screen_save(player):
    done = []

    class Interrupted(Screen):
        def update(self, seconds):
            if not done:
                signal.raise_signal(signal.SIGINT)
                done.append("frame")

        def before_leaving(self, leave):
            done.append("saved")
            leave()

    player.app.show(Interrupted)
    player.app.run()
    assert done == ["frame", "saved"]
