"""What a page of the album says."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from tada.ui.home.album import Album
from tada.ui.home.album_file import PlayerRecord, key_of
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.album import AlbumRecord, Print
from tada.ui.pictures.leo.parts import SCISSORS
from tada.ui.screens.games import GAME_UIS
from tada.ui.screens.table.records import RecordFinder


def records(players: Sequence[PlayerRecord], *, naming: bool) -> list[AlbumRecord]:
    """The best of each kind among these players, and with `naming` who holds it."""
    finder = RecordFinder(players, naming)
    stars = finder.highest(_("Puzzle stars"), lambda player: sum(player.stars.values()) or None)
    of_games = [record for game in GAME_UIS.values() for record in game.album_records(finder)]
    return [AlbumRecord("star", theme.GOLD, *stars), *of_games]


def print_of(album: Album, key: str) -> Print:
    photo = album.values.photos[key]
    players = album.values.players
    names = ", ".join(players[key_of(name)].shown if key_of(name) in players else name for name in photo.owners)
    faces = tuple(map(album.face, photo.owners))
    date = f"{photo.taken.astimezone():%Y-%m-%d}"
    image = album.image(key)
    match photo.subject:
        case "act":
            return Print(image, names, _("Act {act} · {date}", act=photo.act, date=date), photo.points, faces)
        case "leo":
            return Print(image, names, _("Day {day}", day=photo.day) + f" · {date}", SCISSORS, faces)
        case "ladder":
            return Print(image, names, _("Every puzzle") + f" · {date}", "star", faces)
        case "stack":
            return Print(image, _("A saved stack"), date, "camera")
        case _:
            assert_never(photo.subject)
