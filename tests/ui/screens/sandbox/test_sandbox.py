import math
import time
from functools import partial

import pytest

from support.stacking import bring, front_of, rest
from tada.scenes import FOLDER
from tada.sim import judge
from tada.ui.locale import set_language
from tada.ui.screens.menu import Menu
from tada.ui.screens.sandbox.screen import Sandbox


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
    assert (list(sandbox.view.pieces), sandbox.workbench.ring.tilt_deg) == (["beam1"], (0, 0))


def test_the_force_view_shows_the_load_and_how_far_and_which_way_the_table_could_tilt(player, sandbox):
    forces = sandbox.overlays.forces
    bring(player, "blue", 0)
    player.click("look-forces")
    assert player.reads("Working out the forces")
    player.click("tab-tilt")
    for _ in range(4):
        player.click("tilt-0-plus")  # about +x, which lowers the front
    rest(player)
    player.until(lambda: time.sleep(0.05) or forces.result)
    blue = sandbox.view.pieces["blue1"].kind
    assert [math.hypot(*force.force_g) for force in forces.result.forces] == pytest.approx([blue.mass_g], rel=0.001)
    tipping_deg = math.degrees(math.atan(5 / blue.centre_of_mass_mm[2]))
    assert forces.result.margin.tilt_deg == pytest.approx(tipping_deg - 2, abs=0.1)
    player.wait()
    assert player.reads("front edge by") and player.reads("tips at the red spot")


def test_what_only_a_designer_needs_is_out_of_sight_at_first(player, sandbox):
    assert not any(map(player.sees, ["look-contacts", "look-carries", "look-mass", "open", "hand-up", "hand-down"]))
    player.click("look-more")
    player.click("style")
    assert all(map(player.sees, ["look-contacts", "look-carries", "look-mass", "hand-up", "hand-down"]))


def test_a_fall_clacks_louder_than_a_setting_down_and_a_heavy_piece_deeper(player, sandbox):
    def clacks():
        heard = [played for played in player.app.sound.recent if played.name == "clack"]
        player.app.sound.recent.clear()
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
    before = player.app.screenshot().crop((160, 100, 760, 500))
    sandbox.overlays.toggle(look)
    after = player.app.screenshot().crop((160, 100, 760, 500))
    assert sum(a != b for a, b in zip(before.get_flattened_data(), after.get_flattened_data(), strict=True)) > 200


def test_show_me_builds_the_chosen_card_and_lights_it(player, sandbox):
    card = next(iter(sandbox.box.demands))
    for name in ("tab-cards", "choose-cards", f"card-{card}", "show-me"):
        player.click(name)
    player.until(lambda: sandbox.workbench.script is None)
    rest(player)
    assert sandbox.sheet.times_scored(card) == 1


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_panel_and_dialog_fits_the_smallest_window(player, language):
    set_language(language)
    player.app.show(Menu)
    player.click("sandbox")
    for names in (
        ["help", "close", "shelf-guests", "shelf-props", "open-prop", "close", "tab-tilt", "tab-cards", "choose-cards"],
        [f"suit-{number}" for number in range(6)],
        ["close", "gallery", "page-next", "gallery-cards", "gallery-basics", "page-next", "scene-fault-lying"],
    ):
        for name in names:
            player.click(name)
            player.wait(0.25)
            whole = player.app.canvas.whole.inset(-0.01)
            assert all(
                whole.holds(a.rect.x, a.rect.y) and whole.holds(a.rect.right, a.rect.bottom)
                for a in player.app.canvas.areas
            )
    rest(player)
    assert [fault.code for fault in player.app.screen.sheet.faults] == ["lying"]


def pause_for(prop):
    """Game time runs far faster than real time here, and the file is read in another process."""
    if prop.progress:
        time.sleep(0.1)


def test_a_prop_is_opened_changed_and_read_again_when_its_file_changes(player, tmp_path):
    def draw(height):
        (tmp_path / "post.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="{height}mm" viewBox="0 0 20 {height}">'
            f'<rect width="20" height="{height}"/></svg>'
        )

    def until_height(mm):
        player.until(lambda: pause_for(sandbox.single_prop) or sandbox.height_mm == pytest.approx(mm, abs=0.1))

    draw(30)
    player.app.show(partial(Sandbox, prop=tmp_path / "post.svg"))
    sandbox = player.app.screen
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
    player.until(lambda: pause_for(sandbox.single_prop) or sandbox.single_prop.error)
    sandbox.stack.save(sandbox.workbench.ring.layout(), tmp_path / "kept.toml")
    assert judge(tmp_path / "kept.toml").height_mm == pytest.approx(4 * 15.5 + 24, abs=0.1)


@pytest.mark.parametrize(
    ("keys", "slid_mm"),
    [
        ("velocity_mm_s = [600, 0, 0]", 600**2 / (2 * 0.5 * 9810)),
        # Its own weight drives it at g/2, and friction then stops it in as far again.
        ('[[pushes]]\npiece = "beam1"\nforce_g = [2.34, 0, 0]\nfrom_s = 1\nfor_s = 0.1', 0.5 * 9810 * 0.1**2),
    ],
    ids=["a starting speed", "a push that comes after a rest"],
)
def test_a_scene_that_sets_a_beam_going_is_acted_out_on_request(player, sandbox, tmp_path, keys, slid_mm):
    assert not player.sees("go")
    (path := tmp_path / "sledge.toml").write_text(f'format = 1\n[[pieces]]\nkind = "beam"\nat_mm = [0, 0]\n{keys}')
    sandbox.filing.open(path)
    rest(player)
    assert sandbox.view.centre_of("beam1")[0] == pytest.approx(0, abs=0.05)
    player.click("go")
    rest(player)
    assert sandbox.view.centre_of("beam1")[0] == pytest.approx(slid_mm, rel=0.05)
    player.click("undo")
    rest(player)
    assert sandbox.view.centre_of("beam1")[0] == pytest.approx(0, abs=0.05) and not sandbox.stack.changed
