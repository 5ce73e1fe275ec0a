import pytest

from support.stacking import bring, carry_to, centre, drag, front_of, lift, rest, spot
from tada.models.geometry.pose import X, Z, rotate


def test_a_tower_is_dragged_from_the_tray_and_judged_live(player, sandbox):
    for kind, z in (("blue", 12), ("yellow", 24), ("red", 48)):
        bring(player, kind, 20, z)
    assert [piece.carries for piece in sandbox.workbench.reading.values()] == [("yellow1",), ("red1",), ()]
    assert sandbox.sheet.total == 4
    assert player.reads("72.0 mm high")
    assert player.reads("at ruler mark 2")


def test_a_grabbed_piece_keeps_its_offset_and_is_not_pulled_to_the_camera(player, sandbox):
    bring(player, "elephant", 0)
    before = centre(player, "elephant1")
    player.move(*spot(player, (before[0] + 15, -6, 25)))
    player.send("press", "left")
    player.wait(0.6)
    assert centre(player, "elephant1") == pytest.approx((before[0], before[1], before[2] + 3), abs=0.1)
    carry_to(player, (before[0] + 15 - 40, -6, 25))
    assert centre(player, "elephant1")[:2] == pytest.approx((before[0] - 40, 0), abs=0.2)


@pytest.mark.parametrize("view", ["1", "2", "3"])
def test_pointing_at_the_top_of_a_piece_puts_the_held_one_there_from_any_view(player, sandbox, view):
    bring(player, "barrel", 30)
    player.key(view)
    player.wait(1.5)
    player.click("tray-red")
    carry_to(player, (30, 0, 24))
    assert sandbox.workbench.snapshot.landing.on == "barrel1"
    player.click()
    rest(player)
    assert sandbox.workbench.reading["barrel1"].carries == ("red1",)
    assert centre(player, "red1")[:2] == pytest.approx((30, 0), abs=1.5)


@pytest.mark.parametrize("depth", [False, True])
def test_a_piece_grabbed_by_its_hand_still_lands_where_the_pointer_is(player, sandbox, depth):
    bring(player, "blue", 0)
    bring(player, "yellow", -50)
    if depth:
        player.key("x")
    player.move(*spot(player, (-40, -5, 20)))
    player.send("press", "left")
    carry_to(player, (0, 0, 24))
    player.send("release", "left")
    rest(player)
    assert centre(player, "yellow1") == pytest.approx((0, 0, 24 + centre(player, "blue1")[2]), abs=1)
    assert not sandbox.workbench.grip.depth


@pytest.mark.parametrize("events", [[("wheel", "up")] * 6, [("key", "2")], [("key", "3")]])
def test_a_new_piece_goes_to_the_middle_of_the_ring_from_any_camera(player, sandbox, events):
    for event in events:
        player.send(*event)
    player.wait(1.5)
    bring(player, "blue", 0)
    assert centre(player, "blue1")[:2] == pytest.approx((0, 0), abs=0.5)


def test_a_flick_from_the_tray_takes_the_piece_that_was_pressed_and_a_drag_back_returns_it(player, sandbox):
    player.point_at("tray-yellow")
    player.app.display.pointer = player.area("tray-beam").rect.centre
    player.send("press", "left")
    assert list(sandbox.view.pieces) == ["yellow1"]
    carry_to(player, (0, 0, 12))
    player.point_at("tray-red")
    player.send("release", "left")
    assert not sandbox.view.pieces


def test_the_tray_takes_back_its_own_piece_but_never_one_of_the_towers(player, sandbox):
    bring(player, "blue", 0)
    bring(player, "yellow", 0, 24)
    lift(player, "blue1")
    player.click("tray-red")
    player.click("tray-horse")
    player.key("delete")
    rest(player)
    assert {name: piece.carries for name, piece in sandbox.workbench.reading.items()} == {
        "blue1": ("yellow1",),
        "yellow1": (),
    }


def test_keys_and_buttons_turn_flip_and_lift_the_piece_in_hand(player, sandbox):
    bring(player, "horse", 0)
    lift(player, "horse1")
    for _ in range(3):
        player.key("q")
        player.click("hand-turn-left")
    player.wait(0.6)
    assert rotate(sandbox.view.pieces["horse1"].pose.turn, X) == pytest.approx((0, 1, 0), abs=0.01)
    player.click("hand-flip")
    player.wait(1)
    assert rotate(sandbox.view.pieces["horse1"].pose.turn, Z) == pytest.approx((0, 0, -1), abs=0.01)
    player.key("f")
    player.wait(1)
    height, distance = centre(player, "horse1")[2], player.app.camera.goal.distance
    player.send("wheel", "up")
    player.key("arrow_up")
    player.wait(0.5)
    assert centre(player, "horse1")[2] == pytest.approx(height + 6, abs=0.1)
    assert player.app.camera.goal.distance == distance


def test_a_drag_that_ends_on_a_button_presses_it_and_keeps_the_piece(player, sandbox):
    bring(player, "blue", 0)
    player.move(*front_of(player, "blue1"))
    player.send("press", "left")
    player.point_at("hand-flip")
    player.send("release", "left")
    player.wait(1)
    assert sandbox.workbench.grip.held == "blue1"
    assert rotate(sandbox.view.pieces["blue1"].pose.turn, Z)[2] < -0.99


def test_a_piece_clings_to_its_row_until_depth_is_asked_for(player, sandbox):
    bring(player, "blue", 0)
    lift(player, "blue1")
    x, y = player.app.pointer
    player.move(x, y - 10)
    player.wait(0.5)
    assert centre(player, "blue1")[1] == pytest.approx(0, abs=0.1)
    player.move(x, y)
    player.key("x")
    player.move(x, y - 10)
    player.wait(0.5)
    assert centre(player, "blue1")[1] > 8


def test_fine_motion_is_a_fifth(player, sandbox):
    bring(player, "blue", 0)
    lift(player, "blue1")
    player.key("z")
    carry_to(player, (10, -5, centre(player, "blue1")[2] - 3))
    assert centre(player, "blue1")[0] == pytest.approx(2, abs=0.2)


def test_a_piece_can_be_put_backstage_and_brought_back(player, sandbox):
    bring(player, "blue", 0)
    player.move(*front_of(player, "blue1"))
    player.send("press", "left")
    carry_to(player, (40, -100, 0))
    player.send("release", "left")
    rest(player)
    assert (sandbox.sheet.faults, centre(player, "blue1")[1] < -85) == ((), True)
    drag(player, "blue1", 0, 12)
    assert [fault.code for fault in sandbox.sheet.faults] == ["idle"]


def test_the_camera_orbits_zooms_and_pans(player, sandbox):
    home = player.app.camera.goal
    player.move(500, 200)
    player.send("press", "right")
    player.move(400, 230)
    player.send("release", "right")
    player.send("wheel", "up")
    player.send("key", "w")
    player.wait(0.3)
    now = player.app.camera.goal
    assert (now.yaw_deg, now.pitch_deg) == pytest.approx((30, home.pitch_deg + 9))
    assert now.distance < home.distance
    assert now.target[2] > home.target[2] + 10
