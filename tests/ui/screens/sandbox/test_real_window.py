import pytest

from support.stacking import spot
from support.xwindow import real_window, wait_for
from tada.sim import judge
from tada.ui.home.folders import stacks_folder
from tada.ui.screens.sandbox.screen import Sandbox


@pytest.mark.window
def test_a_tower_of_three_is_built_with_real_drags(player, tmp_path):
    """An off-screen sandbox of the same size says where things are. The real one must then do the rest."""
    with player.resized((1280, 720)):
        player.app.show(Sandbox)
        player.wait(1)
        scale = player.app.canvas.scale
        tray = {k: [v * scale for v in player.area(f"tray-{k}").rect.centre] for k in ("blue", "yellow", "red")}
        tops = [[v * scale for v in spot(player, (0, 0, z))] for z in (12, 24, 48)]
        ruler = {z: tuple(round(v * scale) for v in spot(player, (-109, 0, z))) for z in (57, 82)}

    def pieces_at_rest():
        return sum(path.read_text().count("[[pieces]]") for path in stacks_folder().glob("unsaved-*.toml"))

    with real_window("sandbox") as window:
        wait_for(lambda: min(window.screenshot().getpixel((20, 200))) > 180, "the tray")
        red_band, cream_band = (window.screenshot().getpixel(place) for place in ruler.values())
        assert red_band[1] < 100 < 180 < cream_band[1], "the ruler has lost its paint"
        for count, (start, top) in enumerate(zip(tray.values(), tops, strict=True), 1):
            window.drag(start, top)
            wait_for(lambda count=count: pieces_at_rest() == count, "the piece to come to rest")
        window.xdo("key", "ctrl+s")
        wait_for(lambda: any(stacks_folder().glob("[0-9]*.toml")), "the stack to be saved")
    (saved,) = stacks_folder().glob("[0-9]*.toml")
    verdict = judge(saved)
    assert [piece.carries for piece in verdict.pieces.values()] == [("yellow1",), ("red1",), ()]
    assert (verdict.stable, verdict.score.total) == (True, 4)
    assert verdict.height_mm == pytest.approx(72, abs=0.3)
