import time
from functools import partial

import pytest

from support.stacking import carry_to, centre, drag, front_of, rest, spot
from tada.models.pose import X, Z, rotate
from tada.scenes import FOLDER
from tada.sim import judge, load_scene
from tada.ui.folders import stacks_folder
from tada.ui.locale import set_language
from tada.ui.menu import Menu
from tada.ui.sandbox.screen import Sandbox


@pytest.fixture
def sandbox(player):
    player.stage.home = Menu
    player.stage.show(Sandbox)
    player.wait()
    return player.stage.screen


def bring(player, kind, x, z=12):
    player.point_at(f"tray-{kind}")
    player.send("press", "left")
    carry_to(player, (x, 0, z))
    player.send("release", "left")
    rest(player)


def lift(player, name):
    player.move(*front_of(player, name))
    player.click()
    player.wait(0.5)


def test_a_tower_is_dragged_from_the_tray_and_judged_live(player, sandbox):
    for kind, z in (("blue", 12), ("yellow", 24), ("red", 48)):
        bring(player, kind, 20, z)
    assert [piece.carries for piece in sandbox.live.reading.values()] == [("yellow1",), ("red1",), ()]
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
    assert sandbox.live.snapshot.landing.on == "barrel1"
    player.click()
    rest(player)
    assert sandbox.live.reading["barrel1"].carries == ("red1",)
    assert centre(player, "red1")[:2] == pytest.approx((30, 0), abs=1.5)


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
    height, distance = centre(player, "horse1")[2], player.stage.camera.goal.distance
    player.send("wheel", "up")
    player.click("hand-up")
    player.wait(0.5)
    assert centre(player, "horse1")[2] == pytest.approx(height + 6, abs=0.1)
    assert player.stage.camera.goal.distance == distance


def test_a_drag_that_ends_on_a_button_presses_it_and_keeps_the_piece(player, sandbox):
    bring(player, "blue", 0)
    player.move(*front_of(player, "blue1"))
    player.send("press", "left")
    player.point_at("hand-flip")
    player.send("release", "left")
    player.wait(1)
    assert sandbox.live.grip.held == "blue1"
    assert rotate(sandbox.view.pieces["blue1"].pose.turn, Z)[2] < -0.99


def test_carrying_keeps_to_the_plane_until_depth_is_asked_for(player, sandbox):
    bring(player, "blue", 0)
    lift(player, "blue1")
    x, y = player.stage.pointer
    player.move(x, y - 25)
    player.wait(0.5)
    assert centre(player, "blue1")[1] == pytest.approx(0, abs=0.1)
    player.move(x, y)
    player.key("x")
    player.move(x, y - 25)
    player.wait(0.5)
    assert centre(player, "blue1")[1] > 20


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
    carry_to(player, (40, -100, 12))
    player.send("release", "left")
    rest(player)
    assert (sandbox.sheet.faults, centre(player, "blue1")[1] < -85) == ((), True)
    drag(player, "blue1", 0, 12)
    assert [fault.code for fault in sandbox.sheet.faults] == ["idle"]


def test_the_camera_orbits_zooms_and_pans(player, sandbox):
    home = player.stage.camera.goal
    player.move(500, 200)
    player.send("press", "right")
    player.move(400, 230)
    player.send("release", "right")
    player.send("wheel", "up")
    player.send("key", "w")
    player.wait(0.3)
    now = player.stage.camera.goal
    assert (now.yaw_deg, now.pitch_deg) == pytest.approx((30, home.pitch_deg + 9))
    assert now.distance < home.distance
    assert now.target[2] > home.target[2] + 10


def test_undo_redo_and_delete(player, sandbox):
    bring(player, "blue", 0)
    bring(player, "red", 0, 24)
    player.move(*front_of(player, "blue1"))
    player.key("delete")
    rest(player)
    assert (list(sandbox.view.pieces), sandbox.sheet.total) == (["red1"], 0)
    player.click("undo")
    rest(player)
    assert sandbox.sheet.total == 2
    player.click("redo")
    assert list(sandbox.view.pieces) == ["red1"]
    player.send("key", "control")
    for _ in range(3):
        player.key("z")
    assert not sandbox.view.pieces


def test_tilting_slides_a_piece_back_to_the_tray_and_is_undone_as_one(player, sandbox):
    bring(player, "beam", 0)
    player.click("tab-tilt")
    player.click("tilt-1-plus")
    track = player.area("tilt-1").rect
    player.move(track.right - 3, track.centre[1])
    player.click()
    player.until(lambda: not sandbox.view.pieces)
    assert player.reads("left the table")
    player.click("undo")
    assert (list(sandbox.view.pieces), sandbox.live.ring.tilt_deg) == (["beam1"], (0, 0))


def test_a_fall_clacks_louder_than_a_setting_down_and_a_heavy_piece_deeper(player, sandbox):
    def clacks():
        heard = [played for played in player.stage.sound.recent if played.name == "clack"]
        player.stage.sound.recent.clear()
        return heard

    clacks()
    bring(player, "blue", -40)
    (light,) = clacks()
    bring(player, "elephant", 40)
    (heavy,) = clacks()
    bring(player, "red", -55, 25)
    assert heavy.pitch < light.pitch
    assert max(played.volume for played in clacks()) > 2 * light.volume


@pytest.mark.parametrize("look", ["contacts", "carries", "mass", "ruler"])
def test_each_overlay_changes_the_picture(player, sandbox, look):
    sandbox.filing.open(FOLDER / "pyramid.toml")
    rest(player)
    player.wait(2)
    before = player.stage.screenshot().crop((160, 100, 760, 500))
    sandbox.toggle_look(look)
    after = player.stage.screenshot().crop((160, 100, 760, 500))
    assert sum(a != b for a, b in zip(before.get_flattened_data(), after.get_flattened_data(), strict=True)) > 200


def test_a_saved_stack_opens_again_and_the_judge_agrees(player, sandbox):
    bring(player, "blue", 0)
    bring(player, "yellow", 0, 24)
    player.click("save")
    player.type("우리 탑")
    player.key("enter")
    assert [path.name for path in stacks_folder().iterdir()] == ["우리 탑.toml"]
    assert judge(stacks_folder() / "우리 탑.toml").score.total == 2
    player.stage.show(Sandbox)
    player.click("open")
    player.click("file-우리 탑.toml")
    rest(player)
    assert player.stage.screen.sheet.total == 2


def test_a_stack_saved_in_mid_fall_opens(player, sandbox, tmp_path):
    sandbox.filing.open(FOLDER / "sloppy-ten.toml")
    sandbox.tilt((20, 0))
    for moment in range(8):
        player.wait(0.07)
        sandbox.stack.changed = True
        sandbox.stack.save(sandbox.live.ring.layout(), tmp_path / f"{moment}.toml")
    for moment in range(8):
        sandbox.filing.open(tmp_path / f"{moment}.toml")
        assert not player.stage.dialogs


def test_closing_asks_first_and_a_failed_save_keeps_the_window_open(player, sandbox, tmp_path):
    bring(player, "blue", 0)
    player.send("close")
    player.click("cancel")
    assert player.stage.running
    (tmp_path / "file").touch()
    player.send("close")
    player.click("save")
    player.type(f"{tmp_path}/file/stack")
    player.key("enter")
    assert player.reads("The stack was not saved")
    assert player.stage.running
    player.send("close")
    player.click("discard")
    assert (player.stage.running, list(stacks_folder().iterdir())) == (False, [])


def test_a_stack_outlives_a_crash(player, sandbox):
    bring(player, "blue", 0)
    bring(player, "red", 0, 24)
    player.stage.show(Sandbox)
    rest(player)
    assert player.stage.screen.sheet.total == 2


def test_saving_over_a_file_asks_and_a_bad_file_costs_nothing(player, sandbox):
    stacks_folder().mkdir(parents=True)
    (stacks_folder() / "my stack.toml").write_text("format = 9")
    bring(player, "blue", 0)
    player.click("open")
    player.click("file-my stack.toml")
    assert player.reads("format 9 is newer")
    player.click("ok")
    player.click("save")
    player.key("enter")
    assert (stacks_folder() / "my stack.toml").read_text() == "format = 9"
    player.click("replace")
    assert [piece.id for piece in load_scene(stacks_folder() / "my stack.toml").pieces] == ["blue1"]


def test_show_me_builds_the_chosen_card_and_lights_it(player, sandbox):
    card = next(iter(sandbox.box.demands))
    for name in ("tab-cards", "choose-cards", f"card-{card}", "show-me"):
        player.click(name)
    player.until(lambda: sandbox.live.script is None)
    rest(player)
    assert sandbox.sheet.times_scored(card) == 1


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_panel_and_dialog_fits_the_smallest_window(player, language):
    set_language(language)
    player.stage.show(Menu)
    player.click("sandbox")
    for names in (
        ["help", "close", "shelf-guests", "shelf-props", "open-prop", "close", "tab-tilt", "tab-cards", "choose-cards"],
        [f"suit-{number}" for number in range(6)],
        ["close", "gallery", "page-next", "gallery-cards", "gallery-basics", "scene-fault-lying"],
    ):
        for name in names:
            player.click(name)
            player.wait(0.25)
            whole = player.stage.canvas.whole.inset(-0.01)
            assert all(
                whole.holds(a.rect.x, a.rect.y) and whole.holds(a.rect.right, a.rect.bottom)
                for a in player.stage.canvas.areas
            )
    rest(player)
    assert [fault.code for fault in player.stage.screen.sheet.faults] == ["lying"]


def pause_for(bench):
    """Game time runs far faster than real time here, and the file is read in another process."""
    if bench.is_loading:
        time.sleep(0.1)


def test_a_prop_is_opened_changed_and_read_again_when_its_file_changes(player, tmp_path):
    def draw(height):
        (tmp_path / "post.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="{height}mm" viewBox="0 0 20 {height}">'
            f'<rect width="20" height="{height}"/></svg>'
        )

    def until_height(mm):
        player.until(lambda: pause_for(sandbox.bench) or sandbox.height_mm == pytest.approx(mm, abs=0.1))

    draw(30)
    player.stage.show(partial(Sandbox, prop=tmp_path / "post.svg"))
    sandbox = player.stage.screen
    until_height(30)
    player.click("shelf-cast")
    bring(player, "red", 0, 30)
    draw(15.5)
    until_height(15.5 + 24)
    for slider in ("scale", "density_g_cm3", "friction"):
        track = player.area(slider).rect
        player.move(track.right - 2, track.centre[1])
        player.click()
    until_height(4 * 15.5 + 24)
    kind = sandbox.view.pieces["post1"].kind
    assert (kind.density_g_cm3, kind.friction) == (12, 2)
    (tmp_path / "post.svg").write_text("<svg")
    player.until(lambda: pause_for(sandbox.bench) or sandbox.bench.error)
    sandbox.stack.save(sandbox.live.ring.layout(), tmp_path / "kept.toml")
    assert judge(tmp_path / "kept.toml").height_mm == pytest.approx(4 * 15.5 + 24, abs=0.1)
