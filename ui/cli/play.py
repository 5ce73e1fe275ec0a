"""The flags that `tada play` takes for every game, and `tada play leo`. All are checked before a window opens."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.experiments import out_of_range
from tada.ui.cli.hands import handed
from tada.ui.cli.host import host, host_flags
from tada.ui.cli.leo import (
    AdviceOption,
    LastTileOption,
    OpenHandsOption,
    PathOption,
    SilentMorningOption,
    path_and_advice,
)
from tada.ui.cli.window import open_window
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.sim.state.hands import HandStyle
    from tada.sim.turns import Json, Seat
    from tada.sim.turns.game import AnyGame
    from tada.ui.app import App, Screen
    from tada.ui.screens.table.screens import Opener

_PLAYERS_HELP = _("How many seats there are, bots included; or the people's names, with commas between.")
_BOTS_HELP = _("How many seats are bots; or each bot's kind, with commas between.")
_RESUME_HELP = _("Go on with SAVE, or with the newest unfinished game.")

PlayersOption = Annotated[str | None, typer.Option("--players", metavar="N|NAMES", help=_PLAYERS_HELP)]
BotsOption = Annotated[str | None, typer.Option("--bots", metavar="N|KINDS", help=_BOTS_HELP)]
SeedOption = Annotated[int | None, typer.Option("--seed", help=_("The same seed gives the same shuffles."))]
ResumeOption = Annotated[bool, typer.Option("--resume", help=_RESUME_HELP)]
SaveArgument = Annotated[Path | None, typer.Argument(metavar="[SAVE]", help=_("A saved game, after --resume."))]


class PlayCommand(TyperCommand):
    """Reads `--resume=SAVE` as `--resume SAVE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        split = (word.split("=", 1) if word.startswith("--resume=") else [word] for word in args)
        return super().parse_args(ctx, [part for parts in split for part in parts])


def _count(text: str, flag: str, least: int, most: int) -> int | None:
    """The number that a flag gives, or None if it gives words."""
    try:
        value = float(text)
    except ValueError:
        return None
    if not any(character.isdecimal() for character in text):  # Nan and Inf are names
        return None
    if not (value.is_integer() and least <= value <= most):
        raise out_of_range(flag, text, least, most)
    return int(value)


def chosen_seats(rules: type[AnyGame], players: str | None, bots: str | None, usual_bot: str) -> list[Seat] | None:
    """The people and then the bots. With neither flag it gives None, and the set-up screen should ask."""
    from tada.models.base.documents import fold
    from tada.ui.screens.table.names import seated

    if players is None and bots is None:
        return None
    least = rules.seat_counts[0]
    most = rules.seat_counts[-1]
    bot_count = 0 if bots is None else _count(bots, "--bots", 0, most)
    kinds = [fold(kind) for kind in (bots or "").split(",")] if bot_count is None else [usual_bot] * bot_count
    for kind in kinds:
        if kind not in rules.bots:
            raise BadInput(unknown(say("bot"), kind, rules.bots), place="--bots")
    if players is None:
        names = [""] * max(least - len(kinds), int(len(kinds) < most))
    elif (total := _count(players, "--players", least, most)) is None:
        names = players.split(",")
    elif total < len(kinds):
        cause = say("{count} bots are listed for {players} players", count=len(kinds), players=total)
        raise BadInput(cause, place="--bots")
    else:
        names = [""] * (total - len(kinds))
    if len(names) + len(kinds) not in rules.seat_counts:
        raise out_of_range("--players" if names else "--bots", len(names) + len(kinds), least, most)
    try:
        return seated([*((name, None) for name in names), *(("", kind) for kind in kinds)])
    except BadInput as error:
        raise BadInput(error.cause, place="--players") from None


def checked_seed(seed: int | None) -> int | None:
    from tada.sim.turns.chance import check_seed

    return None if seed is None else check_seed(seed, "--seed")


def resumed(context: typer.Context, game: str, resume: bool, save: Path | None, others: Mapping[str, object]) -> bool:
    """Play a saved game in the window, if that is asked for. `others` are the flags that only a new game can take."""
    from tada.sim.games import GAMES
    from tada.sim.turns import Autosaver
    from tada.ui.screens.table.screens import playing

    if not resume:
        if save is not None:
            raise BadInput(say("to go on with {save}, put --resume before it", save=quoted(str(save))))
        return False
    for flag, value in others.items():
        if value is not None and value is not False:
            raise BadInput(say("a saved game keeps its own set-up, so this cannot go with --resume"), place=flag)
    saver = Autosaver.resume(save or _newest(game), GAMES)
    if saver.match.game.name != game:
        raise BadInput(say("this is another game: use tada play {game}", game=saver.match.game.name), saver.path)
    if saver.match.over:
        raise BadInput(say("this game is over; tada replay --watch shows it again"), saver.path)
    if flags := host_flags(context):
        from tada.ui.server.hosting import Hosting

        host(context, flags, Hosting(save=saver.path))
    else:
        open_window(context, playing(saver))
    return True


def begin(
    context: typer.Context,
    rules: type[AnyGame],
    seats: list[Seat] | None,
    setup: Json,
    seed: int | None,
    ask: Opener,
    box: Box | None = None,
    hands: tuple[HandStyle, ...] = (),
) -> None:
    """Play or host a new game. With no `seats`, a window's own game opens at `ask`, and a hosted one in its lobby."""
    from tada.ui.screens.table.names import seated
    from tada.ui.screens.table.screens import started

    if flags := host_flags(context):
        from tada.ui.server.hosting import Hosting

        seats = seats or (seated([("", None)] * max(2, len(hands))) if flags.no_window else None)
        chairs = tuple(handed(seats, hands)) if seats else None
        host(context, flags, Hosting(rules.name, {rules.name: setup}, chairs, seed, hands=hands), box)
    else:
        open_window(context, started(rules.name, handed(seats, hands), setup, seed) if seats else ask, box)


def _newest(game: str) -> Path:
    from tada.sim.games import GAMES
    from tada.sim.turns import unfinished_saves
    from tada.ui.home.folders import saves_folder

    for save in unfinished_saves(saves_folder(), {game: GAMES[game]}):
        if not isinstance(save, BadInput):
            return save.path
        output.warn(save)
    raise BadInput(say("there is no unfinished game of {game}", game=GAMES[game].title), saves_folder())


def play_leo(
    context: typer.Context,
    save: SaveArgument = None,
    players: PlayersOption = None,
    bots: BotsOption = None,
    seed: SeedOption = None,
    open_hands: OpenHandsOption = False,
    silent_morning: SilentMorningOption = False,
    last_tile: LastTileOption = False,
    path: PathOption = None,
    advice: AdviceOption = None,
    resume: ResumeOption = False,
) -> None:
    from tada.sim.leo import Leo, Setup
    from tada.sim.leo.laying import any_path
    from tada.sim.leo.levels import USUAL_LEVEL

    variants = {"--open-hands": open_hands, "--silent-morning": silent_morning, "--last-tile": last_tile}
    chosen = {"--players": players, "--bots": bots, "--seed": seed, "--path": path, "--advice": advice}
    if resumed(context, Leo.name, resume, save, chosen | variants):
        return
    seats = chosen_seats(Leo, players, bots, "forgetful")
    seed = checked_seed(seed)
    has_options = any(variants.values()) or path is not None or advice is not None
    usual = USUAL_LEVEL.options["advice"]
    setup = Setup(open_hands=open_hands, silent_morning=silent_morning, last_tile=last_tile, advice=usual)
    if path is None and seats is None:  # the set-up screen and the lobby open with a new path, which they can change
        path = any_path()
    setup = setup.model_copy(update=path_and_advice(path, advice))

    def ask(app: App) -> Screen:
        from tada.ui.screens.leo.setup import LeoSetup

        return LeoSetup(app, setup=setup if has_options else None, seed=seed)

    begin(context, Leo, seats, setup.model_dump(mode="json"), seed, ask)
