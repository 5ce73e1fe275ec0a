"""Players are chosen by face, and each set-up opens as it was last time."""

import json
import shutil

import pytest

from support import surface
from tada.sim.turns import Seat
from tada.ui import locale
from tada.ui.app import Screen
from tada.ui.home.album import Album
from tada.ui.home.settings import Settings
from tada.ui.screens.circus.setup import CircusSetup
from tada.ui.screens.leo.setup import LeoSetup
from tada.ui.screens.puzzles.ladder import Ladder
from tada.ui.screens.table.names import remembered
from tada.ui.screens.table.seats import SeatsEditor

FROG, PIG = 4, 6


def click(player, *names):
    for name in names:
        player.click(name)


@pytest.fixture
def games(monkeypatch):
    """The seats and set-up of each game that a set-up screen starts. No game is opened, since that is slow."""
    begun = []

    def start(_game, seats, setup, _seed):
        begun.append((remembered(seats), setup))
        return Screen

    for game in ("leo", "circus"):
        monkeypatch.setattr(f"tada.ui.screens.{game}.setup.started", start)
    return begun


def test_a_child_who_types_nothing_is_known_by_the_same_face_everywhere(player, games):
    player.app.settings.mark_seen("stacking")
    player.app.show(Ladder)
    click(player, f"face-{FROG}")
    player.app.show(CircusSetup)
    click(player, "seat-add", "seat-face-2")
    assert not player.sees(f"face-{FROG}") and not player.sees("name-Player 1")
    player.type("Mum")
    click(player, f"face-{PIG}", "start")
    assert [(seat.name, seat.face) for seat in games[0][0]] == [("Player 1", FROG), ("Coco", 0), ("Mum", PIG)]
    locale.set_language("ko")
    assert [seat.face for seat in remembered([Seat("mum"), Seat("플레이어 1")])] == [PIG, FROG]


def test_whoever_is_left_after_a_seat_is_removed_stays_the_same_player(player, games):
    player.app.settings.mark_seen("stacking")
    player.app.show(CircusSetup)
    click(player, "seat-add", "seat-remove-0", "seat-add", "start")
    assert [seat.name for seat in games[0][0] if not seat.bot] == ["Player 2", "Player 1"]


def test_release_2s_players_get_faces_that_stay_when_others_come_and_go(home):
    shutil.copytree(surface.ROOT / "tests/releases/2/home/album", home / "album")
    before = Album().faces
    assert len(set(before.values())) == 2
    Album().note_players([Seat("New", face=before["민"])])  # taken, so it is not given
    Album().remove_player("Dana")
    faces = Album().faces
    assert faces["민"] == before["민"] != faces["new"]


def test_a_ninth_player_shares_a_face_but_not_at_one_table(player):
    Album().note_players(Seat(f"P{number}") for number in range(9))
    assert Album().face("P0") == Album().face("P8")
    editor = SeatsEditor(player.app, range(1, 6), {}, [Seat("P0"), Seat("P8")])
    assert len({seat.face for seat in editor.seats}) == 2


@pytest.mark.parametrize(
    ("screen", "clicks"),
    [
        (LeoSetup, ["seat-add", "seat-kind-2", "seat-starts-1", "level-king"]),
        (CircusSetup, ["seat-kind-1", "seat-hand-0", "seat-ring-0", "seat-starts-1", "relaxed", "dare"]),
    ],
)
def test_a_set_up_opens_as_it_was_last_time(player, games, screen, clicks):
    player.app.settings.mark_seen("stacking")
    player.app.show(screen)
    click(player, "seat-face-0", f"face-{PIG}", *clicks, "start")
    player.app.reset()
    player.app.show(screen)
    click(player, "start")
    first, second = games
    assert second == first
    assert second[0][0].face == PIG


@pytest.mark.parametrize(
    "kept", [{}, {"seats": [], "options": {}}, {"seats": [{"name": "A", "bot": "x"}], "options": {}}]
)
def test_a_kept_set_up_that_cannot_be_played_is_said_and_gives_way_to_the_usual(player, home, kept):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"format": 1, "setups": {"circus": kept}}))
    player.app.show(CircusSetup)
    player.wait()
    assert player.reads("could not be read") and player.sees("seat-kind-1")


def test_two_windows_set_ups_are_not_mixed():
    one, other = Settings(), Settings()
    one.values.setups["leo"] = {"seats": ["a", "b"]}
    other.values.setups |= {"leo": {"seats": ["c", "d"]}, "circus": {}}
    assert other.save() and one.save()
    assert Settings().values.setups == {"leo": {"seats": ["a", "b"]}, "circus": {}}
