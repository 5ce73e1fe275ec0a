"""What a page of the album says."""

from __future__ import annotations

from collections.abc import Sequence

from tada.ui.home.album import Album, PlayerRecord, key_of
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.album import AlbumRecord, Print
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
    player = album.values.players.get(key_of(photo.name))
    note = _("Act {act} · {date}", act=photo.act, date=f"{photo.taken.astimezone():%Y-%m-%d}")
    return Print(album.image(key), player.shown if player else photo.name, note, photo.points)
