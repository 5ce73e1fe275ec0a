import os
import subprocess
import sys

import pytest
from PIL import Image

from support.leo_games import run
from support.leo_window import WINNING_DAY, area_of, play_cards, quick_win, sit_down
from tada.ui import locale
from tada.ui.home.album import Album, Showing
from tada.ui.home.album_file import Photo
from tada.ui.interface.file_dialog import FileDialog
from tada.ui.screens.album import contents
from tada.ui.screens.album.book import AlbumDialog
from tada.ui.screens.menu import Menu

TEAL = (0, 128, 128)


def photograph(album, name, points):
    assert album.add_photo(Image.new("RGB", (64, 36), TEAL), Photo(name=name, points=points, act=2))


def test_two_windows_lose_none_of_each_others_entries():
    one, other = Album(), Album()
    one.note_circus([Showing("Mina", 40, True, 12)])
    other.note_circus([Showing("mina ", 31, False, 19), Showing("준호", 35, True, 15)])
    one.note_stars("Mina", "bridge", 3)
    other.note_stars("Mina", "bridge", 1)
    one.note_leo(["Mina"], (3, 9))
    other.note_leo(["Mina"], (2, 19))
    one.note_leo(["Mina"], None)
    photograph(one, "Mina", 12)
    photograph(other, "Mina", 19)
    album = Album()
    mina = album.values.players["mina"]
    assert len(album.names) == 2
    assert mina.counts == {"circus": 2, "circus_won": 1, "leo": 3, "leo_won": 2}
    assert [record.value for record in contents.records([mina], naming=False)] == [
        "3",
        "40",
        "19",
        "1/2",
        "2/3",
        "Day 2",
    ]
    assert [photo.points for photo in album.photos("Mina").values()] == [19, 12]


def test_each_way_of_playing_shows_its_own_best_show():
    album = Album()
    album.note_circus([Showing("Mina", 41, True, 12)], timed=True)
    album.note_circus([Showing("Mina", 52, True, 12)], timed=True, dare=True)
    album.note_circus([Showing("준호", 63, True, 12)], timed=False)
    album.note_circus([Showing("준호", 74, True, 12)], timed=False, dare=True)
    everyone = [(record.value, record.holder) for record in contents.records(album.players, naming=True)]
    assert everyone[1:5] == [("41", "Mina"), ("52", "Mina"), ("63", "준호"), ("74", "준호")]
    own = [record.value for record in contents.records([album.values.players["준호"]], naming=False)]
    assert own[1:4] == ["63", "74", "12"]


def test_two_processes_count_every_game():
    script = "from tada.ui.home.album import Album\nalbum = Album()\nfor _ in range(8): album.note_leo(['Mina'], None)"
    script += "\nwhile not album.save(): pass"
    for process in [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]:
        assert process.wait() == 0
    assert Album().values.players["mina"].counts == {"leo": 16}


def test_an_unnamed_seat_is_one_player_in_both_languages_and_is_not_offered():
    Album().note_stars(Album().player, "bridge", 2)
    locale.set_language("ko")
    album = Album()
    assert (album.player, album.stars(album.player), album.names) == ("플레이어 1", {"bridge": 2}, [])


@pytest.mark.parametrize(
    "content", ['{"format": 2}', "{", '{"format": 1, "photos": {"../x": {}}}'], ids=["newer", "cut", "odd key"]
)
def test_an_album_that_cannot_be_read_is_explained_and_never_overwritten(player, home, content):
    path = home / "album" / "album.json"
    path.parent.mkdir(parents=True)
    path.write_text(content)
    assert not Album().note_stars("Mina", "bridge", 1)
    assert not Album().add_photo(Image.new("RGB", (8, 6)), Photo(name="Mina"))
    player.app.ask(AlbumDialog())
    player.wait()
    assert player.reads("album.json")
    assert path.read_text() == content
    assert not list(path.parent.glob("*.jpg"))


def test_a_game_of_leo_is_counted_once_and_not_for_its_replay_or_its_bots(player):
    match = quick_win(seats=(None, "expert"))
    run(match, *WINNING_DAY[:-1])
    sit_down(player, match)
    play_cards(player, WINNING_DAY[-1])
    player.click("watch")
    player.app.screen.playback.speed = 50
    player.until(lambda: player.app.screen.client.link.room.advance(5) or player.app.screen.ended)
    assert {each.name: each.counts for each in Album().players} == {"P0": {"leo": 1, "leo_won": 1}}
    ((key, photo),) = Album().photos("P0").items()
    assert (photo.subject, photo.day, Album().image(key).size) == ("leo", 1, (960, 720))


def test_leaving_during_the_haircut_still_leaves_one_photograph_for_the_whole_team(player):
    match = quick_win(seats=(None, None), open_hands=True)
    run(match, *WINNING_DAY[:-1])
    sit_down(player, match)
    screen = player.app.screen
    player.click(area_of(WINNING_DAY[-1]))
    player.click(area_of(WINNING_DAY[-1]))
    player.wait(0.2)
    assert match.over and not screen.ended
    player.app.show(Menu)
    assert [photo.team for photo in Album().photos().values()] == [["P0", "P1"]]
    Album().remove_player("P0")
    assert [photo.team for photo in Album().photos("P1").values()] == [["P1"]]
    Album().remove_player("P1")
    assert not Album().photos()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_page_and_a_photograph_are_exported(player, tmp_path, language):
    locale.set_language(language)
    photograph(Album(), "민지/../" + "W" * 70, 21)
    player.app.show(Menu)
    player.click("album")
    for name, size, spot in (("page", (1520, 1048), (200, 470)), ("print", (1040, 948), (520, 400))):
        player.click("export")
        player.app.dialogs[-1]._name.text = str(tmp_path / name)
        player.key("enter")
        with Image.open(tmp_path / f"{name}.png") as image:
            assert (image.format, image.size) == ("PNG", size)
            assert image.getpixel(spot) == pytest.approx(TEAL, abs=3)
        if name == "page":
            player.click("photo-0")


def test_an_export_replaces_a_file_only_after_asking(player, tmp_path):
    (tmp_path / "drawing.png").write_text("<svg/>")
    player.app.ask(AlbumDialog())
    player.click("export")
    player.app.dialogs[-1]._name.text = str(tmp_path / "drawing.png")
    player.key("enter")
    assert (tmp_path / "drawing.png").read_text() == "<svg/>"
    player.click("replace")
    assert (tmp_path / "drawing.png").read_bytes().startswith(b"\x89PNG")


def test_deleting_asks_first_and_takes_only_what_it_names(player, home):
    album = Album()
    for name, points in (("Mina", 1), ("Mina", 2), ("Ava", 3)):
        photograph(album, name, points)
    os.truncate(home / "album" / f"{next(iter(album.photos('Mina')))}.jpg", 300)  # a damaged one can go too
    player.app.ask(AlbumDialog())
    for name in ("player-Mina", "photo-0", "bin"):
        player.click(name)
    player.key("enter")
    assert len(Album().photos()) == 3
    player.click("bin")
    player.click("delete")
    assert [photo.points for photo in Album().photos().values()] == [3, 1]
    player.click("bin")
    player.click("delete")
    assert (Album().names, len(list(home.glob("album/*.jpg")))) == (["Ava"], 1)
    assert player.sees("photo-0") and not player.sees("photo-1")


def test_a_folder_that_cannot_be_read_is_not_called_empty(player, tmp_path):
    player.app.ask(FileDialog("Open", tmp_path / "gone", [".toml"], print))
    player.wait()
    assert player.reads("cannot be read") and not player.reads("nothing to open")
