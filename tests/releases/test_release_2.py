"""What release 2 stored and offered. The files in `2/` were written by that release, and are never written again."""

import hashlib
import json
import shutil

import pytest

from support import surface
from support.rooms import Device, wait
from tada.sim import judge
from tada.sim.games import GAMES
from tada.sim.turns import load_match, save_match
from tada.ui.home.album import Album
from tada.ui.home.settings import Settings
from tada.ui.server.hosting import Hosting
from tada.ui.server.keys import restore_keys

RELEASE_2 = surface.ROOT / "tests/releases/2"
# It holds every flag and key of release 1 too.
PROMISED = json.loads((RELEASE_2 / "surface.json").read_text(encoding="utf-8"))
CIRCUS_FINISHED = "circus-20261229-174530-7f2ed7.json"
CIRCUS_MID_ACT = "circus-20261229-175708-6d97cc.json"
LEO_MID_DAY = "leo-20261229-181142-2cc6b4.json"
LEO_FINISHED = "leo-20261229-182003-bdca09.json"
SAVES = {
    CIRCUS_FINISHED: {"scores_by_act": [[11, 10], [16, 18], [19, 23]], "scores": [46, 51], "winners": [1]},
    CIRCUS_MID_ACT: {"over": False, "scores": [0, 0], "actions": 5, "act": 1, "phase": "perform", "acting": [0]},
    LEO_MID_DAY: {"over": False, "day": 2, "clock": 12, "place": 4, "acting": [0]},
    LEO_FINISHED: {"won": True, "day": 2, "clock": 18, "place": 31},
}


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def old_home(home):
    return shutil.copytree(RELEASE_2 / "home", home)


def resumed_with_a_known_token(home, save, token):
    """Only a token's digest was stored, so the first seat's is swapped for that of one that the test knows."""
    keys = stored(home / "hosted" / save)
    keys["seats"][0]["key"] = hashlib.sha256(token.encode()).hexdigest()
    (home / "hosted" / save).write_text(json.dumps(keys), encoding="utf-8")
    room = Hosting(save=home / "saves" / save).room()
    return room, restore_keys(room)


@pytest.mark.parametrize("name", SAVES)
def test_golden_saves_keep_their_scores(tada, name):
    report = json.loads(tada("replay", "--json", RELEASE_2 / "home/saves" / name).out)
    assert {key: report[key] for key in SAVES[name]} == SAVES[name]


@pytest.mark.parametrize("name", SAVES)
def test_saving_again_loses_nothing(name, tmp_path):
    old = RELEASE_2 / "home/saves" / name
    save_match(load_match(old, GAMES), tmp_path / "again.json")
    before, after = stored(old), stored(tmp_path / "again.json")
    del before["format"]
    assert {key: after[key] for key in before} == before


@pytest.mark.parametrize(("save", "code", "port"), [(CIRCUS_MID_ACT, "NTKVH5", 34613), (LEO_MID_DAY, "J3B82Q", 34383)])
def test_the_seats_keys_come_back(old_home, save, code, port):
    room, old_port = resumed_with_a_known_token(old_home, save, "the old token")
    assert (room.seating.code, old_port) == (code, port)
    assert Device(room, wants=None).send("join", protocol=1, token="another token") is not None
    assert Device(room, code=None, token="the old token").seat == 0
    room.close()


def test_the_half_built_act_comes_back(old_home):
    (act,) = stored(old_home / "saves" / CIRCUS_MID_ACT)["unfinished"]
    room, _ = resumed_with_a_known_token(old_home, CIRCUS_MID_ACT, "the old token")
    mina = Device(room, code=None, token="the old token")
    wait([mina], 0.5)
    assert set(mina.own["poses"]) == set(act["data"]["pieces"])
    for name, (place, _) in act["data"]["pieces"].items():
        assert mina.own["poses"][name][:3] == pytest.approx(place, abs=0.1)
    room.close()


def test_the_album_opens_whole(old_home):
    album = Album()
    assert album.problem is None
    assert set(album.names) == {"Dana", "민"}
    assert album.stars("Dana") == stored(RELEASE_2 / "home/album/album.json")["players"]["dana"]["stars"]
    players = {player.name: player for player in album.players}
    assert (players["Dana"].counts, players["Dana"].most) == ({"circus": 1}, {"show": 46, "act": 19})
    assert (players["민"].counts, players["민"].least) == ({"leo": 1, "leo_won": 1}, {"leo_hours": 42})
    ((key, photo),) = album.photos("Dana").items()
    assert (photo.points, photo.act) == (19, 3)
    assert album.image(key) is not None


def test_the_settings_open(old_home):
    settings = Settings()
    assert settings.problem is None
    assert (settings.values.language, settings.values.muted) == ("en", False)
    assert all(settings.has_seen(lesson) for lesson in ("stacking", "leo-rules", "leo-memorise", "leo-ask"))


def test_the_stack_opens():
    verdict = judge(RELEASE_2 / "home/stacks/my stack.toml")
    assert verdict.stable
    assert verdict.height_mm == pytest.approx(32 + 5 + 24 + 24, abs=0.1)  # an elephant, a beam and two acrobats
    assert verdict.score.total == 1 + 1 + 3  # two yellows off the ground, and a red at the third mark


def test_the_box_opens_with_its_props_cards_and_puzzle():
    from tada.sim.circus.box.reader import load_box
    from tada.sim.puzzles.ladder import ladder

    box = load_box(RELEASE_2 / "box")
    assert {"seal", "penguin", "ladder", "unicyclist"} <= set(box.kinds)
    assert [box.demands[card].points for card in ("high-dive", "seal-of-approval")] == [3, 5]
    assert box.guests["unicyclist"].points == 5
    assert {"seal-penguin", "ladder-penguin"} <= set(box.tiles)
    assert "ice-floe" in [puzzle.id for puzzle in ladder(box)]
    assert judge(RELEASE_2 / "box/scenes/dive.toml", box=RELEASE_2 / "box").stable


def test_every_command_keeps_its_flags():
    now = surface.flags()
    lost = {name: set(flags) - set(now[name]) for name, flags in PROMISED["flags"].items()}
    assert not any(lost.values()), lost


@pytest.mark.parametrize("report", PROMISED["keys"])
def test_every_report_keeps_its_keys(tada, report):
    ran = tada(*surface.REPORTS[report], "--json")
    assert ran.status == 0
    assert set(PROMISED["keys"][report]) - set(surface.keys(ran.out)) == set()
