import shutil

from support.stacking import bring, rest
from tada.scenes import FOLDER
from tada.sim import judge, load_scene
from tada.ui.home.album import Album
from tada.ui.home.folders import stacks_folder
from tada.ui.screens.sandbox.card_chooser import toggle_card
from tada.ui.screens.sandbox.screen import Sandbox


def test_the_camera_asks_nothing_and_writes_a_new_file_each_time_which_opens_again(player, sandbox):
    assert player.area("save").on_click is None
    bring(player, "blue", 0)
    player.click("save")
    (first,) = stacks_folder().iterdir()
    bring(player, "yellow", 0, 24)
    player.click("save")
    assert not player.app.dialogs and not player.reads(".toml")
    (second,) = set(stacks_folder().iterdir()) - {first}
    assert [judge(path).score.total for path in (first, second)] == [0, 2]
    assert [(photo.subject, photo.points) for photo in Album().photos().values()] == [("stack", 2), ("stack", 0)]
    player.app.show(Sandbox)
    player.click("gallery")
    player.click(f"file-{second.name}")
    rest(player)
    assert player.app.screen.sheet.total == 2


def test_the_camera_leaves_an_opened_file_alone_and_ctrl_s_saves_it_in_place(player, sandbox, tmp_path):
    path = tmp_path / "mine.toml"
    text = '# Why it stands.\nformat = 1\n\n[[pieces]]\nkind = "blue"\nat_mm = [0, 0]\n\n[expect]\nstable = true\n'
    path.write_text(text)
    sandbox.filing.open(path)
    bring(player, "yellow", 0, 24)
    player.click("save")
    assert path.read_text() == text
    player.send("key", "control")
    player.key("s")
    player.send("key-up", "control")
    player.key("enter")
    player.click("replace")
    scene = load_scene(path)
    assert (len(scene.pieces), scene.expect.stable) == (2, True)
    assert "# Why it stands." in path.read_text()


def test_a_stack_saved_in_mid_fall_opens(player, sandbox, tmp_path):
    sandbox.filing.open(FOLDER / "sloppy-ten.toml")
    sandbox.tilt((20, 0))
    for moment in range(8):
        player.wait(0.07)
        sandbox.workbench.remember()
        sandbox.stack.save(sandbox.workbench.ring.layout(), tmp_path / f"{moment}.toml")
    for moment in range(8):
        sandbox.filing.open(tmp_path / f"{moment}.toml")
        assert not player.app.dialogs


def test_closing_asks_first_and_a_failed_save_keeps_the_window_open(player, sandbox, tmp_path):
    bring(player, "blue", 0)
    player.send("close")
    player.click("cancel")
    assert player.app.running
    stacks_folder().rename(tmp_path / "aside")
    stacks_folder().write_text("a file, where the folder should be")
    player.send("close")
    player.click("save")
    assert player.reads("The stack was not saved")
    assert player.app.running
    stacks_folder().unlink()
    (tmp_path / "aside").rename(stacks_folder())
    player.send("close")
    player.click("discard")
    assert (player.app.running, list(stacks_folder().iterdir())) == (False, [])


def test_a_stack_outlives_a_crash(player, sandbox):
    bring(player, "blue", 0)
    bring(player, "red", 0, 24)
    player.app.show(Sandbox)
    rest(player)
    assert player.app.screen.sheet.total == 2


def test_a_spare_copy_that_cannot_be_written_is_said_once(player, sandbox):
    stacks_folder().parent.mkdir(exist_ok=True)
    stacks_folder().write_text("a file, where the folder should be")
    bring(player, "blue", 0)
    assert player.reads("No spare copy")
    player.until(lambda: not player.reads("No spare copy"), 30)
    bring(player, "red", 0, 24)
    assert not player.reads("No spare copy")


def test_opening_its_own_spare_copy_does_not_lose_the_stack(player, sandbox):
    bring(player, "blue", 0)
    (spare,) = stacks_folder().iterdir()
    player.click("gallery")
    assert not player.sees(f"file-{spare.name}")
    player.click("browse")
    player.click("open-file")
    player.click(f"file-{spare.name}")
    assert (player.app.dialogs, spare.exists(), sandbox.stack.changed) == ([], True, True)


def test_saving_over_a_file_asks_and_a_bad_file_costs_nothing(player, sandbox):
    stacks_folder().mkdir(parents=True)
    (stacks_folder() / "my stack.toml").write_text("format = 9")
    bring(player, "blue", 0)
    player.click("gallery")
    player.click("file-my stack.toml")
    assert player.reads("format 9 is newer")
    for name in ("ok", "gallery", "browse", "save-file"):
        player.click(name)
    player.key("enter")
    assert (stacks_folder() / "my stack.toml").read_text() == "format = 9"
    player.click("replace")
    assert [piece.id for piece in load_scene(stacks_folder() / "my stack.toml").pieces] == ["blue1"]


def test_undoing_back_to_what_was_opened_or_saved_is_no_change(player, sandbox, tmp_path):
    sandbox.filing.open(FOLDER / "tower-of-three.toml")
    sandbox.tilt((1, 0))
    rest(player)
    player.click("undo")
    rest(player)
    for _twice in range(2):
        toggle_card(sandbox.stack, "first-steps")
    assert not sandbox.stack.changed
    assert not list(stacks_folder().glob("*"))  # no spare copy to bring the tilt back

    sandbox.tilt((1, 0))
    sandbox.stack.save(sandbox.workbench.ring.layout(), tmp_path / "tilted.toml")
    sandbox.tilt((2, 0))
    assert sandbox.stack.changed
    sandbox.stack.save(sandbox.workbench.ring.layout(), tmp_path / "tilted.toml")
    sandbox.workbench.undo()
    assert sandbox.stack.changed
    sandbox.workbench.redo()
    player.send("close")
    assert not player.app.running


def test_a_stack_is_listed_by_its_name_and_can_be_deleted(player, sandbox):
    stacks_folder().mkdir(parents=True)
    for name in ("우리 탑", "other"):
        shutil.copy(FOLDER / "pyramid.toml", stacks_folder() / f"{name}.toml")
    player.click("gallery")
    assert player.reads("우리 탑")
    player.click("delete-우리 탑.toml")
    player.click("delete")
    assert [path.name for path in stacks_folder().iterdir()] == ["other.toml"]
    assert not player.reads("우리 탑")
