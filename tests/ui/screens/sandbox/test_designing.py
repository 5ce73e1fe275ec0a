"""The designer's loop: drawings in a folder, stacked, made into cards and puzzles, played, and redrawn."""

import shutil
import time
from functools import partial

import pytest

from support.stacking import bring, centre, rest
from tada.sim import judge, load_scene
from tada.sim.circus.box.reader import load_box
from tada.sim.physics.initial_poses import lay_out
from tada.ui.home.folders import stacks_folder
from tada.ui.locale import set_language
from tada.ui.screens.menu import Menu
from tada.ui.screens.puzzles.play import PuzzlePlay
from tada.ui.screens.sandbox.screen import Sandbox


def draw_bench(folder, height=12, tail=0):
    """A block 40 mm wide, and a low tail on its right."""
    (folder / "bench.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="50mm" viewBox="0 0 100 50">'
        f'<path d="M0 50 V{50 - height} H40 V46 H{40 + tail} V50 Z"/></svg>'
    )


def soon(player, done):
    """Game time runs far faster than real time here, and the work is done in other processes."""
    player.until(lambda: done() or time.sleep(0.15), seconds=20)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "drawings").mkdir()
    draw_bench(tmp_path / "drawings")
    return tmp_path / "drawings"


@pytest.fixture
def sandbox(player, folder):
    """With a red acrobat on the bench."""
    player.app.show(partial(Sandbox, box=load_box(folder, loose=True), menu=Menu))
    sandbox = player.app.screen
    soon(player, lambda: sandbox.followed.has_been_read)
    bring(player, "bench", 0, 6)
    player.click("shelf-cast")
    bring(player, "red", -8, 12)
    return sandbox


def look_in_korean(player):
    """The `player` fixture fails on any words that were cut."""
    set_language("ko")
    player.wait()
    set_language("en")


def make(player, sort, name):
    player.click(f"make-{sort}")
    player.until(lambda: player.sees("make"))
    player.type(name)
    look_in_korean(player)
    player.key("enter")


def test_a_redrawn_piece_stays_put_and_a_bad_drawing_costs_nothing(player, sandbox, folder):
    def left_edge():
        bench = sandbox.view.pieces["bench1"]
        return bench.pose.points(bench.kind.shape.corners)[:, 0].min()

    edge, red_x = left_edge(), centre(player, "red1")[0]
    draw_bench(folder, height=20, tail=30)
    (folder / "scribble.svg").write_text("<svg")
    soon(player, lambda: sandbox.height_mm == pytest.approx(20 + 24, abs=0.1) and player.sees("problems"))
    assert (left_edge(), centre(player, "red1")[0]) == pytest.approx((edge, red_x), abs=0.05)
    assert sorted(path.name for path in folder.iterdir()) == ["bench.svg", "scribble.svg"]
    player.click("problems")
    assert player.reads("scribble.svg: ")
    look_in_korean(player)
    (folder / "scribble.svg").unlink()
    soon(player, lambda: player.reads("Nothing is wrong"))
    player.click("close")

    player.click("tab-prop")
    painted = sandbox.view.nodes["bench1"].get_num_children()
    player.click("look-more")
    player.click("look-contacts")
    assert sandbox.view.nodes["bench1"].get_num_children() == painted + 1  # its convex parts, which hide its paint
    track = player.area("density_g_cm3").rect
    player.move(track.right - 2, track.centre[1])
    player.click()
    soon(player, lambda: sandbox.view.pieces["bench1"].kind.density_g_cm3 == 12)
    assert load_box(folder).kinds["bench"].mass_g == pytest.approx((40 * 20 + 30 * 4) * 10 * 12 / 1000)
    player.click("undo")
    assert left_edge() == pytest.approx(edge, abs=0.05) and list(sandbox.view.pieces) == ["bench1"]


def test_a_saved_stack_stays_put_when_a_bare_drawing_in_it_is_redrawn(player, sandbox, folder):
    def left_edge():
        bench = lay_out(load_scene(saved)).pieces["bench1"]
        return bench.pose.points(bench.kind.shape.corners)[:, 0].min()

    player.click("save")
    (saved,) = stacks_folder().iterdir()
    edge = left_edge()
    draw_bench(folder, tail=30)  # which moves the middle of its bottom by 15 mm
    assert left_edge() == pytest.approx(edge, abs=0.01)


def test_a_card_is_made_broken_by_a_redrawing_mended_and_played(player, sandbox, folder):
    make(player, "card", "벤치 위에서!")
    soon(player, lambda: player.sees("play-it"))
    look_in_korean(player)
    player.click("keep-building")
    sandbox.stack.save(sandbox.workbench.ring.layout(), folder.parent / "kept.toml")
    assert judge(folder.parent / "kept.toml").height_mm == pytest.approx(12 + 24, abs=0.1)
    (card,) = load_box(folder).own_cards

    draw_bench(folder, height=20)
    soon(player, lambda: player.sees("problems"))
    player.click("problems")
    assert player.reads("This card is broken: 벤치 위에서!") and player.reads("overlap")
    player.click("restack")
    player.click("discard")
    rest(player)
    assert sandbox.height_mm == pytest.approx(20 + 24, abs=0.1)
    make(player, "card", "")  # it has its old name already
    soon(player, lambda: player.sees("replace"))
    player.click("replace")
    soon(player, lambda: player.sees("play-it") and not sandbox.followed.broken)

    player.click("play-it")
    game = player.app.screen
    assert card in game.view.demands
    assert "bench" in {kind.name for kind in game.view.players[0].kinds(game.box).values()}


def test_a_stack_becomes_a_guests_rule_and_a_puzzle_and_a_lost_drawing_is_taken_out(player, sandbox, folder):
    shutil.copy(folder / "bench.svg", folder / "draft.svg")
    make(player, "guest", "")
    soon(player, lambda: player.sees("play-it") and "draft" in sandbox.box.kinds)
    assert load_box(folder).guests["bench"].pattern["red1"].on == ("bench1",)
    player.click("keep-building")

    (folder / "draft.svg").unlink()
    soon(player, lambda: player.sees("problems"))
    player.click("problems")
    player.click("take-out")
    soon(player, lambda: player.reads("Nothing is wrong"))
    player.click("close")

    make(player, "puzzle", "Up you go")
    soon(player, lambda: player.sees("play-it"))
    player.click("play-it")
    assert isinstance(player.app.screen, PuzzlePlay)
    assert sorted(player.app.screen.puzzle.kinds) == ["bench1", "red1"]
    player.app.go_home()
    player.click("puzzles")
    assert player.app.screen.puzzles[-1].id == "up-you-go"
