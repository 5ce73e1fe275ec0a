"""A tally as sentences and tables, which the terminal and the page both show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Guest
from tada.sim.circus.game.skills import BOTS
from tada.sim.circus.simulation.tally import ENOUGH, CardTally, Mean, Tally
from tada.sim.lab.fields import Share
from tada.sim.lab.focus import Focus
from tada.ui.locale import _, _n, tr
from tada.ui.reports.lab.words import percent, spread

NOTHING = "–"


class Cell(NamedTuple):
    text: str
    aside: str = ""  # an interval
    bar: float | None = None  # from 0 to 1


class ReportRow(NamedTuple):
    name: str
    cells: Sequence[Cell]
    id: str | None = None  # of its card or tile


class ReportTable(NamedTuple):
    title: str
    note: str
    headings: Sequence[str]  # of all columns but that of the names
    rows: Sequence[ReportRow]
    of_tiles: bool = False


def heading(tally: Tally, seed: int) -> str:
    return _n(
        "{n:,} game of Meeple Circus, played by {bots}, with seed {seed}",
        "{n:,} games of Meeple Circus, played by {bots}, with seed {seed}",
        tally.games,
        bots=[tr(BOTS[bot].title) for bot in tally.bots],
        seed=seed,
    )


def caveat() -> str:
    return _("These figures come from simulated players. Ranges are 95% intervals.")


def findings(tally: Tally) -> Iterator[str]:
    if lead := tally.lead(tally.starting_places(0)):
        yield _first_player(lead)
    weak, strong = ([name_of(tally.box, name) for name in names] for names in (tally.never_scored, tally.too_strong))
    if weak:
        yield _("Never scored: {cards}", cards=weak)
    if strong:
        yield _("Too strong: {cards}", cards=strong)
    judged = sum(card.chances >= ENOUGH for card in tally.cards.values())
    if judged and not weak and not strong:
        yield _("Of the cards that had {enough} chances or more, all scored and none is too strong.", enough=ENOUGH)
    if unsure := len(tally.cards) - judged:
        yield _(
            "Cards with too few chances to judge: {count} of {total}. Play more games for those.",
            count=unsure,
            total=len(tally.cards),
        )


def _first_player(lead: Mean) -> str:
    if lead.interval is None:
        return _("One game cannot show whether the first player has an advantage.")
    low, high = lead.interval
    values = {"lead": f"{lead.value:+z.1f}", "low": f"{low:+z.1f}", "high": f"{high:+z.1f}"}
    if low <= 0 <= high:
        return _("The first player's advantage is {lead} points ({low} to {high}), which may be chance.", **values)
    return _("The first player's advantage is {lead} points ({low} to {high}).", **values)


def focus_lines(focus: Focus) -> Iterator[str]:
    """What comes before the list of misses."""
    yield _("{name} was dealt into every game.", name=name_of(focus.box, focus.id))
    if focus.dealt:
        yield _(
            "Every player also started with what it needs: {pieces}.",
            pieces=[focus.box.kinds[kind].label for kind in focus.dealt],
        )
    if focus.id in focus.box.tiles:
        yield _(
            "A bot chose it in {count} of {total} games. In any others, the last that could was given it.",
            count=focus.games - focus.forced,
            total=focus.games,
        )
    if (picture := focus.picture) and not picture.sound:
        yield _("Its picture does not stand and score even when it is built perfectly, and bots build from that.")
    elif picture:
        odds = {"mm": picture.error_mm, "rate": percent(picture.rate), "range": spread(picture)}
        yield _("Built by a hand that is off by {mm:g} mm, its picture stands {rate} of the time ({range}).", **odds)
    if scored := focus.scored:
        counts = {"count": scored.successes, "total": scored.runs, "range": spread(scored)}
        if focus.id in focus.box.card_ids():
            yield _("It scored in {count} of {total} chances ({range}).", **counts)
        else:
            yield _("All the pieces of its kinds were used in {count} of {total} acts ({range}).", **counts)
    if focus.strength:
        yield _strength(focus)
    if focus.misses:
        yield _("When a bot missed it:")


def _strength(focus: Focus) -> str:
    points = {"points": focus.points, "suggested": focus.suggested_points}
    if focus.strength == "too_strong":
        return _("It is too strong: it gives {points}, and its difficulty suggests {suggested}.", **points)
    if focus.is_seldom_scored:
        return _("It is too weak: it gives {points}, and bots that have its pieces seldom score it.", **points)
    if focus.strength == "too_weak":
        return _("It is too weak: it gives {points}, and its difficulty suggests {suggested}.", **points)
    return _("It is fairly priced: it gives {points}, and its difficulty suggests {suggested}.", **points)


def name_of(box: Box, name: str) -> str:
    """Of a card or a tile."""
    if name in box.demands or name in box.challenges:
        return tr((box.demands.get(name) or box.challenges[name]).name.words)
    pieces = Counter(box.tiles[name].pieces)
    return " + ".join(
        tr(box.kinds[kind].label) + (f" × {count}" if count > 1 else "") for kind, count in pieces.items()
    )


def tables(tally: Tally) -> list[ReportTable]:
    found = [
        _seats(tally),
        _sources(tally),
        _turn_order(tally),
        _cards(tally, "demands", _("Demands"), _("A chance is one player's act with the card face up.")),
        _cards(
            tally, "guests", _("Guest stars"), _("A chance is one act of the guest's owner. Act three counts double.")
        ),
        _cards(tally, "challenges", _("Challenges"), _("A chance is the last act of the player who took it.")),
        _tiles(tally),
    ]
    return [table for table in found if table.rows]


def seat_name(tally: Tally, seat: int) -> str:
    return f"{seat + 1}. {tr(BOTS[tally.bots[seat]].title)}"


def source_names(tally: Tally) -> dict[str, str]:
    names = {
        "acrobats": _("Acrobats"),
        "demands": _("Demands"),
        "guest": _("Guest stars"),
        "speed": _("Speed tokens"),
        "challenge": _("Challenges"),
        "dare": _("The dare"),
    }
    return {source: names[source] for source in tally.sources}


def _mean(mean: Mean | None, sign: str = "") -> Cell:
    if mean is None:
        return Cell(NOTHING)
    return Cell(f"{mean.value:{sign}z.1f}", f"±{mean.interval[1] - mean.value:.1f}" if mean.interval else "")


def _won(tally: Tally, places: Sequence[tuple[int, int]]) -> Cell:
    return Cell(percent(share := tally.wins(places) / len(places)), bar=share) if places else Cell(NOTHING)


def _seats(tally: Tally) -> ReportTable:
    rows = []
    for seat, mine in enumerate(tally.seats):
        acts = [Cell(f"{points / tally.games:.1f}") for points in mine.by_act]
        falls = Cell(f"{mine.falls / tally.games:.1f}")
        wins = _won(tally, tally.seat_places(seat))
        rows.append(ReportRow(seat_name(tally, seat), [_mean(tally.applause([seat])), *acts, falls, wins]))
    acts_named = [_("Act {number}", number=number) for number in (1, 2, 3)]
    headings = [_("Applause"), *acts_named, _("Falls"), _("Won")]
    return ReportTable(_("Seats"), _("Means for one game. A shared win is split."), headings, rows)


def _sources(tally: Tally) -> ReportTable:
    rows = [
        ReportRow(seat_name(tally, seat), [Cell(f"{points / tally.games:.1f}") for points in mine.by_source.values()])
        for seat, mine in enumerate(tally.seats)
    ]
    return ReportTable(
        _("Sources"), _("Where a game's applause comes from, on average."), [*source_names(tally).values()], rows
    )


def _turn_order(tally: Tally) -> ReportTable:
    starts = [tally.starting_places(turn) for turn in range(len(tally.bots))] if len(tally.bots) > 1 else []
    rows = [
        ReportRow(
            _("Turn {number}", number=turn + 1) if turn else _("First player"),
            [_mean(tally.lead(places), "+"), _won(tally, places)],
        )
        for turn, places in enumerate(starts)
    ]
    note = _("The seats start in turn. A lead is points above the rivals' mean, allowing for each bot's strength.")
    return ReportTable(_("Opening draft"), note, [_("Lead"), _("Won")], rows)


def _card_cells(card: CardTally, worth: str) -> list[Cell]:
    rate = card.rate or 0.0
    return [
        Cell(worth),
        Cell(f"{card.chances:,}"),
        Cell(percent(rate), spread(Share(card.scored, card.chances)), rate),
        Cell(f"{card.points_per_chance:.1f}"),
        Cell(f"{card.decided:,}/{card.games:,}"),
    ]


def _cards(tally: Tally, section: str, title: str, note: str) -> ReportTable:
    played = {name: card for name, card in tally.section(section).items() if card.chances}
    rows = []
    for name in sorted(played, key=lambda name: -(played[name].points_per_chance or 0)):
        table = tally.box.card(name)
        worth = f"≤{table.most}" if isinstance(table, Guest) and table.most else str(table.points)
        rows.append(ReportRow(name_of(tally.box, name), _card_cells(played[name], worth), name))
    notes = [note, _("Swung counts the games whose winner would differ without the card's points.")]
    if unseen := len(tally.section(section)) - len(played):
        notes.append(_("Not in play in any game: {count}.", count=unseen))
    return ReportTable(title, " ".join(notes), [_("Points"), _("Chances"), _("Scored"), _("Mean"), _("Swung")], rows)


def _tiles(tally: Tally) -> ReportTable:
    offered = {name: tile for name, tile in tally.tiles.items() if tile.offered and tally.box.tiles[name].pieces}
    rows = []
    for name in sorted(offered, key=lambda name: -len(offered[name].holders) / offered[name].offered):
        holders = offered[name].holders
        times = offered[name].offered
        taken = Cell(f"{len(holders):,}/{times:,}", bar=len(holders) / times)
        rows.append(
            ReportRow(name_of(tally.box, name), [taken, _mean(tally.lead(holders), "+"), _won(tally, holders)], name)
        )
    note = _("How often each was taken when it was on offer, and how its holder finished.")
    return ReportTable(_("Tiles"), note, [_("Taken"), _("Lead"), _("Won")], rows, of_tiles=True)
