"""`tada play circus`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from tada.ui.cli import play
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.hands import HandOption, chosen_hands
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.ui.app import App, Screen


def play_circus(
    context: typer.Context,
    save: play.SaveArgument = None,
    players: play.PlayersOption = None,
    bots: play.BotsOption = None,
    seed: play.SeedOption = None,
    relaxed: Annotated[bool, typer.Option("--relaxed", help=_("Play with no timer and no speed tokens."))] = False,
    dare: Annotated[
        bool, typer.Option("--dare", help=_("A house rule: after Ta-da!, dare to tilt the table."))
    ] = False,
    hand: HandOption = None,
    box_folder: BoxOption = None,
    resume: play.ResumeOption = False,
) -> None:
    from tada.sim.circus.game.rules import Circus, make_setup

    flags = {"--players": players, "--bots": bots, "--seed": seed, "--relaxed": relaxed, "--box": box_folder}
    if play.resumed(context, Circus.name, resume, save, flags | {"--hand": hand, "--dare": dare}):
        return
    seats = play.chosen_seats(Circus, players, bots, "novice")
    seed = play.checked_seed(seed)
    contents = open_box(box_folder)
    hands = chosen_hands(hand, Circus.seat_counts[-1])

    def ask(app: App) -> Screen:
        from tada.ui.screens.circus.setup import CircusSetup

        options = ({"timed": False} if relaxed else {}) | ({"dare": True} if dare else {})
        return CircusSetup(app, box=contents, seed=seed, options=options, hands=hands)

    play.begin(context, Circus, seats, make_setup(contents, timed=not relaxed, dare=dare), seed, ask, contents, hands)
