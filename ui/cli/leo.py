"""`tada simulate leo`, and the flags that set up a game of Leo."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.bot_saves import SaveOption, save_game
from tada.ui.cli.experiments import check_range, uninterrupted
from tada.ui.cli.teams import team
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.sim.leo import Setup
    from tada.sim.leo.simulate import WinTally

MAX_GAMES = 10_000_000

OpenHandsOption = Annotated[bool, typer.Option("--open-hands", help=_("Easier: all cards lie face up."))]
SilentMorningOption = Annotated[
    bool, typer.Option("--silent-morning", help=_("Harder: each day, no talking until Leo lands on a parrot."))
]
LastTileOption = Annotated[
    bool, typer.Option("--last-tile", help=_("Harder: Leo must stop on the last tile before he enters the shop."))
]
_PATH_HELP = _("Which path to lay: 0 has three rows, and 1 to 9999 wind in their own ways.")
_ADVICE_HELP = _("How often the bots may be asked: free, three or one times a day, or none.")
PathOption = Annotated[int | None, typer.Option("--path", metavar="N", help=_PATH_HELP)]
AdviceOption = Annotated[str | None, typer.Option("--advice", metavar="LEVEL", help=_ADVICE_HELP)]

_BOT_HELP = _("random, biggest, forgetful or expert; or one for each seat, with commas between.")


def path_and_advice(path: int | None, advice: str | None) -> dict[str, object]:
    """The keys of the set-up that these flags change."""
    from tada.models.base.documents import fold
    from tada.sim.leo.view import ADVICE

    changes: dict[str, object] = {}
    if advice is not None:
        if fold(advice) not in ADVICE:
            raise BadInput(unknown(say("level"), advice, ADVICE), place="--advice")
        changes["advice"] = fold(advice)
    if path is not None:
        from tada.sim.leo.laying import MOST_PATHS, numbered

        check_range("--path", path, 0, MOST_PATHS)
        changes["trail"] = numbered(path)
    return changes


def simulate_leo(
    players: Annotated[
        int | None, typer.Option(help=_("2 to 5. By default 4, or as many as the bots that are listed."))
    ] = None,
    bot: Annotated[str, typer.Option(help=_BOT_HELP)] = "forgetful",
    games: Annotated[int, typer.Option(help=_("How many games to play."))] = 1000,
    seed: Annotated[int, typer.Option(help=_("The same seed gives the same games."))] = 0,
    save: SaveOption = None,
    open_hands: OpenHandsOption = False,
    silent_morning: SilentMorningOption = False,
    last_tile: LastTileOption = False,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.leo import Leo, Setup
    from tada.sim.leo.simulate import WinTally, play_games
    from tada.sim.turns.chance import check_seed

    bots = team(Leo, bot, players, 4)
    check_range("--games", games, 1, MAX_GAMES)
    check_seed(seed, "--seed")
    setup = Setup(open_hands=open_hands, silent_morning=silent_morning, last_tile=last_tile)
    # A file's name holds all that decides its game, so that another run cannot put a different game in its place.
    named = bots[:1] if len(set(bots)) == 1 else bots
    stem = "-".join(["leo", f"{len(bots)}p", *named, *setup.variants, f"seed{seed}"])

    tally = WinTally()
    # After Ctrl-C the games that had finished are still reported.
    with suppress(KeyboardInterrupt), output.progress(_("Playing Leo"), games) as advance:
        for match in play_games(bots, setup, games, seed):
            with uninterrupted():
                if save is not None:
                    save_game(match, save / f"{stem}-{tally.games + 1:05}.json")
                tally.add(match)
            advance(1)
    if tally.games and as_json:
        played = {"game": "leo", "players": len(bots), "bots": bots, "variants": setup.variants, "seed": seed}
        results = {"games": tally.games, "wins": tally.wins, "won_by_day": tally.won_by_day}
        output.show_json({"format": 1, **played, **results, "finished": tally.games == games})
    elif tally.games:
        _report(tally, bots, setup, seed)
        if save is not None:
            output.show(_("The games are saved in {folder}", folder=save))
    if tally.games < games:
        output.warn(_("stopped after {done} of {total} games", done=tally.games, total=games))
        raise typer.Exit(output.INTERRUPTED)


def _report(tally: WinTally, bots: list[str], setup: Setup, seed: int) -> None:
    from tada.sim.leo.view import VARIANTS

    output.show(_("Leo, played by {bots}, with seed {seed}", bots=bots, seed=seed))
    if setup.variants:
        output.show(_("Variants: {variants}", variants=[tr(VARIANTS[name]) for name in setup.variants]))
    output.show()
    table = output.table(_("Day"), _("Won that day"), _("Won by then"), numbers=(0, 1, 2))
    for day, (wins, share) in enumerate(zip(tally.wins_on_day, tally.won_by_day, strict=True), 1):
        table.add_row(str(day), f"{wins:,}", f"{share:.1%}")
    output.console().print(table)
    output.show()
    output.show(
        _(
            "Games won: {wins:,} of {games:,} ({share:.1%})",
            wins=tally.wins,
            games=tally.games,
            share=tally.won_by_day[-1],
        )
    )
