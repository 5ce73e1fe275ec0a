import pytest

from support.screens import match_of
from support.stacking import carry_to, centre
from tada.ui.cli import play, sandbox


@pytest.fixture
def window(player, monkeypatch):
    for module in (play, sandbox):
        monkeypatch.setattr(module, "open_window", lambda context, first, box=None: player.app.show(first))
    return player


@pytest.mark.parametrize(
    ("flags", "hands"),
    [
        ("--players 2", "gentle gentle"),
        ("--players 3 --bots 1 --hand FREE", "free free gentle"),
        ("--players 3 --bots 1 --hand gentle,free", "gentle free gentle"),
        ("--players 2 --bots 1 --hand free,free", "free gentle"),
    ],
)
def test_the_flag_gives_each_person_a_hand(tada, window, flags, hands):
    assert tada("play", "circus", *flags.split()).status == 0
    assert [seat.hand for seat in match_of(window.app.screen).seats] == hands.split()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play circus --hand fre", "free"),
        ("play circus --players 3 --hand free,gentle", "one for each of 3, not 2"),
        ("host circus --no-window --bind 127.0.0.1 --port 0 --players 3 --hand free,gentle", "one for each of 3"),
        ("sandbox --hand free,gentle", "one for each of 1"),
    ],
)
def test_a_wrong_hand_is_named(tada, window, command, words):
    result = tada(*command.split())
    assert result.status == 2
    assert "--hand" in result.err and words in result.err


def test_the_set_up_screen_starts_from_the_flag_and_lets_each_person_change(tada, window):
    window.app.settings.mark_seen("stacking")
    tada("play", "circus", "--hand", "free,free")
    window.click("seat-hand-0")
    window.click("start")
    assert [seat.hand for seat in match_of(window.app.screen).seats] == ["gentle", "free"]


def test_the_sandbox_has_the_hand_of_the_flag_until_its_button_is_pressed(tada, window):
    tada("sandbox", "--hand", "free")
    for name, height in (("red", 70), ("blue", 15)):
        window.click(f"tray-{name}")
        carry_to(window, (-40 if name == "red" else 40, 0, 70))
        assert centre(window, f"{name}1")[2] == pytest.approx(height, abs=0.5)
        window.click()
        window.click("style")
