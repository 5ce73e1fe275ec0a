"""What release 1 stored and offered. The files in `1/` were written by that release, and are never written again."""

import json
import shutil

import pytest

from support import surface
from support.surface import RELEASE_1
from tada.sim import judge
from tada.sim.games import GAMES
from tada.sim.turns import load_match, save_match
from tada.ui.home.settings import Settings
from tada.ui.screens.table.screens import playing

SAVES = {
    "circus-mid-act": {"over": False, "scores": [0, 0], "actions": 4, "act": 1, "phase": "perform"},
    "circus-own-box-finished": {"over": True, "scores_by_act": [[10, 10], [11, 10], [11, 19]], "winners": [1]},
    "leo-mid-day": {"over": False, "day": 1, "clock": 19, "place": 9, "acting": [0]},
    "leo-variants-finished": {"won": True, "day": 4, "clock": 15, "variants": ["silent_morning", "last_tile"]},
}


@pytest.mark.parametrize("name", SAVES)
def test_golden_saves_stand_where_they_were_left(tada, name):
    report = json.loads(tada("replay", "--json", RELEASE_1 / f"saves/{name}.json").out)
    assert {key: report[key] for key in SAVES[name]} == SAVES[name]


@pytest.mark.parametrize("name", SAVES)
def test_saving_again_loses_nothing(name, tmp_path):
    old = RELEASE_1 / f"saves/{name}.json"
    save_match(load_match(old, GAMES), tmp_path / "again.json")
    before, after = (json.loads(path.read_text(encoding="utf-8")) for path in (old, tmp_path / "again.json"))
    assert {key: after[key] for key in before if key != "format"} == {k: v for k, v in before.items() if k != "format"}


def test_the_mid_act_save_gives_back_its_tower_and_its_clock(player, tmp_path):
    from tada.sim.turns import Autosaver

    path = shutil.copy(RELEASE_1 / "saves/circus-mid-act.json", tmp_path / "save.json")
    player.app.show(playing(Autosaver.resume(path, GAMES)))
    player.wait(1)
    assert player.reads("1:42")  # 18.08 s of the two minutes are gone
    player.click("begin")
    player.wait(1)
    pieces = player.app.screen.top.views[0].pieces
    assert len(pieces) == 7
    assert pieces["blue1"].pose.at == pytest.approx((13.786, 0.049, 0), abs=0.1)
    assert pieces["red1"].pose.at == pytest.approx((9.017, 0.049, 24), abs=0.1)


def test_the_stack_opens():
    verdict = judge(RELEASE_1 / "sandbox-stack.toml")
    assert verdict.stable
    assert verdict.height_mm == pytest.approx(32 + 5 + 24, abs=0.1)  # an elephant, a beam and an acrobat
    assert verdict.score.total == 1 + 2  # a yellow off the ground, and a red at the second mark


def test_the_box_opens_with_its_props_and_its_card(tmp_path):
    scene = tmp_path / "drummer.toml"
    scene.write_text(
        'format = 1\ndemands = ["drummer"]\npieces = [{ kind = "drum", at_mm = [0, 0] },'
        ' { kind = "red", at_mm = [0, 0], turn_deg = [0, 180, 0] }, { kind = "bear", at_mm = [150, 0] }]'
    )
    verdict = judge(scene, box=RELEASE_1 / "box")
    assert verdict.stable
    assert verdict.score.by_source()["demands"] == 3


def test_the_settings_open():
    settings = Settings(RELEASE_1 / "settings.json")
    assert settings.problem is None
    assert (settings.values.language, settings.values.muted) == ("en", False)
    assert all(settings.has_seen(lesson) for lesson in ("stacking", "leo-rules", "leo-memorise", "leo-ask"))


def test_the_names_that_its_manual_imports_still_work():
    from tada.models import BadInput
    from tada.sim import Mismatch, Scene, Verdict, check, load_scene, parse_scene, stands
    from tada.sim.circus.game.rules import Circus
    from tada.sim.leo import Leo
    from tada.sim.turns import Match, Seat

    scene = load_scene(surface.ROOT / "scenes/tower-of-three.toml", box=None)
    assert isinstance(scene, Scene) and isinstance(judge(scene, hold_s=0, box=None), Verdict)
    assert stands(scene, box=None) and check(scene, box=None) == []
    assert check(parse_scene("format = 1\nexpect.score = 1", box=None)) == [Mismatch("score", 1, 0)]
    with pytest.raises(BadInput):
        parse_scene("format = 0")
    match = Match(Leo, [Seat("Mina"), Seat("Bobo", bot="expert")], setup={"open_hands": True}, seed=7)
    while not match.over:
        match.act(match.acting[0], match.legal_actions(match.acting[0])[0])
    assert "Leo" in str(match.standing.summary)
    assert GAMES["circus"] is Circus
