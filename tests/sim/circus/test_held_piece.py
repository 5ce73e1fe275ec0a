"""What becomes of a piece that is still in the hand."""

from dataclasses import replace

import pytest

from support.circus_window import hurry, new_match
from tada.models.geometry.pose import Pose, X, Y, Z, about, rotate
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.live.checkpoint import Checkpoint
from tada.sim.circus.live.commands import PutBack, TaDa, TakeFromTray
from tada.sim.state import commands as c
from tada.sim.state.layout import Layout, Placed
from tada.sim.turns import IllegalAction

TOWER = {"blue1": Pose((0, 0, 0)), "yellow1": Pose((0, 0, 24)), "red1": Pose((0, 0, 48))}
OWNED = (("blue1", "blue"), ("yellow1", "yellow"), ("red1", "red"), ("blue2", "blue"), ("horse1", "horse"))
HANDS = ["gentle", "free"]


def live_act(poses, hand="gentle", challenge=None, limit_s=None):
    """Pieces that have no pose wait backstage."""
    match = hurry(new_match(None), 3 if challenge else 1)
    match.game.players[0] = replace(match.game.players[0], pieces=OWNED, challenge=challenge)
    pieces = {name: Placed(STANDARD.kinds[dict(OWNED)[name]], pose) for name, pose in poses.items()}
    act = LiveAct(STANDARD, match.view(0), limit_s, Checkpoint(Layout(pieces)))
    act.ring.style = hand
    act.begin()
    do(act)
    return act


def do(act, *commands, seconds=0.6):
    for command in commands:
        act.send(command)
    for _ in range(round(seconds * 60)):
        act.tick()


def finished(act):
    while act.state != "done":
        act.tick()
    return act.act_state()


@pytest.mark.parametrize("hand", HANDS)
def test_ta_da_sets_the_top_piece_down(hand):
    act = live_act(TOWER, hand)
    do(act, c.Grab("red1"), c.Lift(20))
    do(act, c.Turn(Y, 180), TaDa(), seconds=0)
    state = finished(act)
    assert rotate(state.poses["red1"].turn, Z)[2] == pytest.approx(-1, abs=0.01)
    assert state.height_mm == pytest.approx(72, abs=0.3)
    assert sorted(award.pieces[0] for award in state.sheet.awards if not award.card) == sorted(TOWER)


@pytest.mark.parametrize("hand", HANDS)
@pytest.mark.parametrize(("piece", "to_x", "height_mm"), [("red1", 0, 72), ("red1", 40, 48), ("blue2", 0, 72)])
def test_when_the_music_ends_only_a_piece_that_was_just_lifted_stays(hand, piece, to_x, height_mm):
    act = live_act(TOWER, hand, limit_s=3)
    do(act, c.Grab(piece), c.Lift(90))
    do(act, c.Aim(to_x, 0, 40), seconds=1)
    kept = act.checkpoint().layout.pieces
    state = finished(act)
    assert state.height_mm == pytest.approx(height_mm, abs=0.3)
    assert (piece in state.poses) == (piece in kept) == ((piece, to_x) == ("red1", 0))


@pytest.mark.parametrize("hand", HANDS)
def test_the_tray_does_not_pull_a_piece_out_of_the_tower(hand):
    act = live_act(TOWER, hand)
    do(act, c.Grab("yellow1"))
    do(act, TakeFromTray("horse1"), seconds=1)
    assert act.ring.held == "horse1"
    for name, pose in TOWER.items():
        assert act.ring.world.pose(name).at == pytest.approx(pose.at, abs=0.5)
    do(act, TakeFromTray("red1"), seconds=0)
    assert act.ring.held == "horse1"


@pytest.mark.parametrize("hand", HANDS)
@pytest.mark.parametrize("fallen", [Pose((130, 0, 5), about(X, 90)), Pose((130, 0, 24), about(Y, 180))])
def test_a_piece_comes_out_of_the_tray_as_it_is_pictured(hand, fallen):
    act = live_act({"blue1": fallen}, hand)
    do(act, TakeFromTray("blue1"))
    assert rotate(act.ring.world.pose("blue1").turn, Z)[2] == pytest.approx(1, abs=0.001)


def test_the_single_pick_up_is_spent_only_by_a_piece_that_enters_the_ring():
    act = live_act({}, challenge="first-try")
    do(act, TakeFromTray("blue1"), c.Aim(0, 0))
    assert "put_back" in [deed.did for deed in act.checkpoint().log]
    do(act, TakeFromTray("yellow1"), PutBack())
    do(act, c.Grab("red1"), c.Release())
    assert act.spent == ()
    do(act, TakeFromTray("blue1"), c.Aim(0, 0), c.Release(), seconds=1.5)
    assert act.spent == ("blue1",)
    assert act.log.pick_ups() == {"blue1": 1}
    with pytest.raises(IllegalAction, match="one pick-up"):
        act.send(c.Grab("blue1"))
