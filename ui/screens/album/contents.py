"""What a page of the album says."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tada.ui.home.album import Album, PlayerRecord, key_of
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.album import Print, Record
from tada.ui.pictures.leo import parts

_NONE = "–"


def records(players: Sequence[PlayerRecord], *, naming: bool) -> list[Record]:
    """The best of each kind among these players, and with `naming` who holds it."""

    def best(value_of: Callable[[PlayerRecord], int | None], better: int = 1) -> tuple[int | None, str]:
        values = [(value, player) for player in players if (value := value_of(player)) is not None]
        if not values:
            return None, ""
        top = better * max(better * value for value, _player in values)
        return top, ", ".join(player.shown for value, player in values if value == top) * naming

    def number(value_of: Callable[[PlayerRecord], int | None], label: str) -> tuple[str, str, str]:
        value, holder = best(value_of)
        return _NONE if value is None else str(value), label, holder

    def wins(game: str, label: str) -> tuple[str, str, str]:
        if naming or not (played := players[0].counts.get(game)):
            return number(lambda player: player.counts.get(f"{game}_won"), label)
        return f"{players[0].counts.get(f'{game}_won', 0)}/{played}", label, ""

    timed = any("show" in player.most for player in players) or not any("relaxed_show" in p.most for p in players)
    show, title = ("show", _("Best show")) if timed else ("relaxed_show", _("Best untimed show"))
    hours, quickest = best(lambda player: player.least.get("leo_hours"), -1)
    day = _NONE if hours is None else _("Day {day}", day=hours // 24 + 1)
    haircut = _("Quickest haircut") if hours is None or naming else _("Haircut at {clock}:00", clock=hours % 24)
    return [
        Record("star", theme.GOLD, *number(lambda player: sum(player.stars.values()) or None, _("Puzzle stars"))),
        Record("up", theme.RED, *number(lambda player: player.most.get(show), title)),
        Record("person", theme.PURPLE, *number(lambda player: player.most.get("act"), _("Best act"))),
        Record("heart", theme.BLUE, *wins("circus", _("Circus wins"))),
        Record(parts.PAW, theme.GREEN, *wins("leo", _("Leo wins"))),
        Record(parts.SCISSORS, parts.LEAF, day, haircut, quickest),
    ]


def print_of(album: Album, key: str) -> Print:
    photo = album.values.photos[key]
    player = album.values.players.get(key_of(photo.name))
    note = _("Act {act} · {date}", act=photo.act, date=f"{photo.taken.astimezone():%Y-%m-%d}")
    return Print(album.image(key), player.shown if player else photo.name, note, photo.points)
