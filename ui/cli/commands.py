"""The table of commands. Each command's module imports what is heavy only when it runs."""

from __future__ import annotations

import typer

from tada.ui.cli.box_commands import box_add, box_card, box_puzzle
from tada.ui.cli.check import check
from tada.ui.cli.circus import simulate_circus
from tada.ui.cli.cluster import clustered
from tada.ui.cli.demo import demo
from tada.ui.cli.export import export
from tada.ui.cli.host import hosted
from tada.ui.cli.join import join
from tada.ui.cli.judge import judge
from tada.ui.cli.kit import kit
from tada.ui.cli.lab import lab
from tada.ui.cli.leo import simulate_leo
from tada.ui.cli.options import forceable
from tada.ui.cli.play import PlayCommand, play_leo
from tada.ui.cli.play_circus import play_circus
from tada.ui.cli.puzzles import play_puzzles, simulate_puzzles
from tada.ui.cli.replay import replay
from tada.ui.cli.sandbox import menu, sandbox
from tada.ui.cli.trial import trial
from tada.ui.locale import _

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=_("Every command takes --lang en|ko."),
)
play = typer.Typer(no_args_is_help=True, help=_("Start a game in the window."))
host = typer.Typer(no_args_is_help=True, help=_("Open a game to the phones and computers on this network."))
simulate = typer.Typer(no_args_is_help=True, help=_("Let bots play, without a window."))
box = typer.Typer(no_args_is_help=True, help=_("Make a box of your own from drawings and stacks."))
app.add_typer(play, name="play")
app.add_typer(host, name="host")
app.add_typer(simulate, name="simulate")
app.add_typer(box, name="box")

play.command(
    "circus", cls=PlayCommand, help=_("Play Meeple Circus. Without --players or --bots, the window asks who plays.")
)(play_circus)
play.command("leo", cls=PlayCommand, help=_("Play Leo. Without --players or --bots, the window asks who plays."))(
    play_leo
)
play.command("puzzles", help=_("Open the ladder of puzzles, or one of them."))(play_puzzles)
host.command("circus", cls=PlayCommand, help=_("Host Meeple Circus, with the flags of tada play."))(hosted(play_circus))
host.command("leo", cls=PlayCommand, help=_("Host Leo, with the flags of tada play."))(hosted(play_leo))
app.command("join", help=_("Take a seat in a hosted game, in the window."))(join)
simulate.command("circus", help=_("Let bots play Meeple Circus, and report what scores."))(
    forceable(clustered(simulate_circus))
)
simulate.command("leo", help=_("Let bots play Leo, and report how often they win."))(forceable(simulate_leo))
simulate.command("puzzles", help=_("Have the hand build each puzzle, and report how hard it is."))(simulate_puzzles)
app.command("replay", help=_("Read saved games, and report where each stands."))(replay)
app.callback(invoke_without_command=True, help=_("Stack meeples in 3D. With no command, the window opens."))(menu)
app.command("sandbox", help=_("Stack freely in the window, judged live."))(sandbox)
app.command("demo", help=_("Have the hand build an act without a window, and save its picture."))(forceable(demo))
app.command("judge", help=_("Let scenes settle, and report what stands and what it scores."))(forceable(judge))
app.command("check", help=_("Hold scenes against their [expect] tables."))(forceable(clustered(check)))
app.command("export", help=_("Write a scene as an MJCF file, for MuJoCo."))(forceable(export))
app.command("lab", help=_("Report whether a prop stands, what it can carry and how hard that is."))(
    forceable(clustered(lab))
)
app.command("trial", help=_("Build a scene many times with a sloppy hand, and report how often it stands."))(
    forceable(clustered(trial))
)
app.command("kit", help=_("Make a whole box: sheets to cut, a parts list, and cards to print."))(forceable(kit))
box.command("add", help=_("Add drawings or models to a box, each as a piece on a tile."))(box_add)
box.command("card", help=_("Make a stack a demand card, or a guest star's rule."))(box_card)
box.command("puzzle", help=_("Make a stack a puzzle."))(box_puzzle)
