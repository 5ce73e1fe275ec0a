"""Shortcuts follow the letter, movement follows the place, and buttons show the right key."""

import subprocess
import sys
from string import ascii_lowercase
from types import SimpleNamespace

import panda3d.core as p3
import pytest

from support.xwindow import virtual_display
from tada.ui.engine import display, events
from tada.ui.engine.display import Event
from tada.ui.engine.events import Translator
from tada.ui.engine.keyboard import Keyboard
from tada.ui.interface.widgets import Field
from tada.ui.ring.controls import ControlsCard

ROWS = "qwertyuiopasdfghjkl;zxcvbnm,./"
LAYOUTS = {
    "german": "qwertzuiopasdfghjklöyxcvbnm,.-",
    "french": "azertyuiopqsdfghjklmwxcvbn,;:!",
    "dvorak": "',.pyfgcrlaoeuidhtns;qjkxbmwvz",
    "colemak": "qwfpgjluy;arstdhneiozxcvbkm,./",
    "russian": "йцукенгшщзфывапролджячсмитьбю.",
}


def keyboard(layout):
    return Keyboard(dict(zip(ROWS, LAYOUTS[layout], strict=True)))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_name_has_one_key_and_its_label_is_what_that_key_says(layout):
    keys, printed = keyboard(layout), ROWS if layout == "russian" else LAYOUTS[layout]
    names = [keys.name(place, chord=False) for place in ROWS]
    assert [names[ROWS.index(place)] for place in "qweasd"] == list("qweasd")
    assert names[printed.index("m")] == "m"
    assert keys.name(ROWS[printed.index("z")], chord=True) == "z"
    for name in ascii_lowercase:
        assert names.count(name) == 1
        assert keys.label(name) == printed[names.index(name)].upper()


def test_a_held_key_repeats_and_comes_up_under_the_name_that_it_went_down_with():
    def heard(*batch):
        items = [SimpleNamespace(type=getattr(p3.ButtonEvent, t), button=SimpleNamespace(name=n)) for t, n in batch]
        return [(event.kind, event.name) for event in translator.events(items)]

    translator = Translator()
    translator.keyboard = keyboard("french")
    assert heard(("T_down", "a"), ("T_raw_down", "q")) == [("key", "q")]
    assert heard(("T_down", "a")) == [("repeat", "q")]
    assert heard(("T_down", "control"), ("T_up", "a"), ("T_raw_up", "q")) == [("key", "control"), ("key-up", "q")]
    assert heard(("T_raw_down", "w"), ("T_up", "control"))[0] == ("key", "z")  # an input method hides the letter
    assert heard(("T_raw_up", "w")) == [("key-up", "z")]
    assert heard(("T_down", "2"), ("T_up", "2")) == [("key", "2"), ("key-up", "2")]  # it has no place


def button(kind, name):
    return SimpleNamespace(type=getattr(p3.ButtonEvent, f"T_{kind}"), button=SimpleNamespace(name=name))


def keystroke(character):
    return SimpleNamespace(type=p3.ButtonEvent.T_keystroke, keycode=ord(character))


def tap(character, *text):
    """As Panda3D reports a key on Windows, with any text that it types."""
    return [button("down", character), button("raw_down", character), *map(keystroke, text), button("up", character)]


@pytest.mark.parametrize(
    ("batch", "typed"),
    [
        (
            [button("raw_down", "x"), keystroke("탑"), *tap("space"), *tap("2"), button("down", "shift"), *tap("1")],
            "탑 2!",
        ),
        ([*tap("a", "a"), *tap("space", " "), *tap("2", "é"), *tap("backspace", "\b")], "a é"),
        ([button("raw_down", "["), *tap("e", "ê")], "ê"),
        ([button("down", "control"), *tap("1")], ""),
    ],
    ids=["hangul mode", "no input method", "a dead key", "a chord"],
)
def test_on_windows_each_character_is_typed_once(monkeypatch, batch, typed):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "".join(event.name for event in Translator().events(batch) if event.kind == "type") == typed


@pytest.mark.parametrize(("count", "every_s", "notches"), [(120, 0.008, 15), (5, 0.1, 5)], ids=["trackpad", "mouse"])
def test_a_swipe_is_a_few_notches_and_a_mouse_loses_none(monkeypatch, count, every_s, notches):
    clock = SimpleNamespace()
    monkeypatch.setattr(events, "time", clock)
    translator = Translator()
    heard = []
    for number in range(count):
        clock.monotonic = lambda now_s=number * every_s: now_s
        heard += translator.events([button("down", "wheel_up"), button("up", "wheel_up")])
    assert heard == [Event("wheel", "up")] * notches


def test_the_card_shows_the_users_own_keys(player, monkeypatch):
    monkeypatch.setattr(display.Display, "keyboard", keyboard("french"))
    player.app.ask(ControlsCard())
    player.wait()
    assert {"A  E", "Z Q S D", "W  Shift", "M"} <= set(player.app.canvas.words)


_LISTEN = """
import subprocess, sys
from tada.ui.engine.display import Display
window = Display((200, 100), offscreen=False)
for line in sys.argv[1:]:
    subprocess.run(f"{line}; xdotool key F9", shell=True, check=True)
    heard = []
    while ("key-up", "f9") not in heard:
        window.engine.render_frame()
        heard += [(event.kind, event.name) for event in window.poll()]
    down, up = ([name for kind, name in heard if kind == way and len(name) == 1] for way in ("key", "key-up"))
    print(*dict.fromkeys(down), set(down) == set(up), window.keyboard.label("q"))
"""


@pytest.mark.window
def test_real_german_and_french_keyboards(monkeypatch):
    """xdotool presses whichever key has the letter on the present layout."""
    lines = [
        "xdotool search --sync --name ^Tada$ windowfocus --sync",
        "setxkbmap de; xdotool key ctrl+z ctrl+y",
        "setxkbmap fr; xdotool key ctrl+z m ampersand keydown a sleep 0.9 keyup a",
    ]
    with virtual_display() as name:
        monkeypatch.setenv("DISPLAY", name)
        heard = subprocess.check_output([sys.executable, "-c", _LISTEN, *lines], text=True, timeout=120)
    assert heard.splitlines() == ["True Q", "z y True Q", "z m 1 q True A"]


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("ㅁㅣㄴㅈㅣ", "민지"),
        ("ㅎㅏㄴㅏ", "하나"),
        ("ㄷㅏㄹㄱㅇㅡㅣ ㅇㅓㅂㅅㅓ", "닭의 업서"),
        ("ㄱㅗㅏㄸㅏ2ㅋㅋ", "과따2ㅋㅋ"),
    ],
)
def test_on_macos_the_field_joins_hangul_itself(monkeypatch, keys, text):
    monkeypatch.setattr(sys, "platform", "darwin")
    field = Field()
    for key in keys:
        field.take(Event("type", key))
    assert field.text == text


def test_windows_is_asked_for_what_its_input_method_composes():
    assert p3.ConfigVariableBool("ime-aware", False).value


@pytest.mark.parametrize(
    ("screen", "zoom", "size"),
    [((3840, 2160), 2, (2560, 1440)), ((1920, 1080), 1.5, (1728, 972)), ((1024, 768), 1, (1024, 576))],
)
def test_the_window_suits_the_screens_density_and_fits_on_it(monkeypatch, screen, zoom, size):
    monkeypatch.setattr(sys, "platform", "win32")
    pipe = SimpleNamespace(display_width=screen[0], display_height=screen[1], display_zoom=zoom)
    assert display._window_size(pipe, (1280, 720)) == size
