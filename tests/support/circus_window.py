"""Playing Meeple Circus with the mouse, off screen."""

import time
from functools import cache

from support.rooms import waits_for_frames
from support.screens import room_of
from tada.sim.circus.game import rules as game
from tada.sim.circus.game.performance import perform
from tada.sim.turns import Autosaver, Match, Seat
from tada.ui.home.folders import saves_folder
from tada.ui.screens.circus.performing import Performing
from tada.ui.screens.table.screens import playing

from .stacking import drag


def new_match(*bots, seed=1, **setup):
    """A seat for each argument: None is a person."""
    seats = [Seat(name, bot) for name, bot in zip(("Mina", "준호", "Ava", "Leo", "Zoe"), bots, strict=False)]
    return Match(game.Circus, seats, game.make_setup(**setup), seed)


def hurry(match, act, prefer=()):
    """Play without a window up to the performances of an act, handing in empty rings on the way."""
    while (match.view().act, match.view().phase) != (act, "perform"):
        seat = match.acting[0]
        actions = match.legal_actions(seat) or [perform({})]
        match.act(seat, next((action for action in actions if action.get("tile") in prefer), actions[0]))
    return match


def sit_down(player, match):
    player.app.show(playing(Autosaver(match, saves_folder())))
    arrive(player)
    return player.app.screen


def arrive(player):
    """Spare the frames in which the camera glides."""
    player.wait()
    player.app.camera.go(player.app.camera.goal, at_once=True)
    player.wait()


@cache
def seed_offering(challenge):
    return next(seed for seed in range(500) if challenge in new_match(None, seed=seed).game.decks["act3"][:2])


def perform_with(player, challenge, *, begun=True):
    table = sit_down(player, hurry(new_match(None, seed=seed_offering(challenge)), 3, prefer=[challenge]))
    assert table.view.players[0].challenge == challenge
    if begun:
        begin(player)
    return table


def choose_first(player):
    name = next(a.name for a in player.app.canvas.areas if a.name.startswith("choice-") and a.on_click)
    player.click(name)
    player.click("confirm")


def begin(player):
    player.until(lambda: player.sees("begin"))
    arrive(player)
    player.click("begin")


def stack_two(player, x=0):
    """Blue with yellow on top, which is worth 2."""
    drag(player, "blue1", x, 12)
    drag(player, "yellow1", x, 24)


def ta_da(player):
    part = player.app.screen.part
    assert isinstance(part, Performing)
    player.click("ta-da")
    if player.sees("give-up"):  # its challenge has cues still to come
        player.click("give-up")
    player.until(lambda: player.app.screen.part is not part)


def with_rivals(player, done, seconds=200):
    """Wait in game time, giving the rivals' process the real time that it needs."""

    def check():
        performances = room_of(player.app.screen).driver.performances
        if performances and waits_for_frames(performances):
            time.sleep(0.05)
        return done()

    player.until(check, seconds)


def live_act(table):
    (act,) = room_of(table).driver.performances.live.values()
    return act


def skip_to(table, time_s):
    """Let the music run on, with nothing moving."""
    act = live_act(table)
    act.ticks += round((time_s - act.time_s) * 60)
    room_of(table).advance(0)
