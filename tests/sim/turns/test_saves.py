import json

import pytest

from support.toy_game import Toy, show, toy_at_show
from tada.models.base.errors import BadInput
from tada.sim.turns import Match, Seat, load_match, save_match, saves

GAMES = {"toy": Toy}


@pytest.fixture
def path(tmp_path):
    """A save in which one seat has performed and another is half way."""
    match = toy_at_show()
    match.act(0, show(1.5), at_s=20)
    match.tick(61.25, 1)
    match.keep(1, {"built": ["곡예사", 0.1]})
    save_match(match, tmp_path / "toy.json")
    return tmp_path / "toy.json"


def test_a_half_built_turn_comes_back_with_its_clock(path):
    match = load_match(path, GAMES)
    assert match.acting == (1, 2)
    assert [match.used_s(seat) for seat in range(3)] == [20, 61.25, 0]
    assert (match.kept(1), match.kept(2)) == ({"built": ["곡예사", 0.1]}, None)


def test_large_setups_and_actions_come_back_exactly(tmp_path):
    box = [{"id": f"card {n}", "outline": [[n / 7, k / 3] for k in range(40)]} for n in range(300)]
    match = toy_at_show(box=box)
    match.act(0, show(*(n / 7 for n in range(100_000)), "\ud800 \u2028 \x00"))
    save_match(match, tmp_path / "big.json")
    assert (tmp_path / "big.json").stat().st_size > 2_000_000
    assert load_match(tmp_path / "big.json", GAMES).record == match.record


def test_names_stay_text(tmp_path):
    seats = (Seat('"}, {name} \\ [b]'), Seat("민지 🦁", "tin"))
    save_match(Match(Toy, seats), tmp_path / "toy.json")
    assert load_match(tmp_path / "toy.json", GAMES).seats == seats


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_saved_again_reads_the_same(path, encoding):
    record = load_match(path, GAMES).record
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_match(path, GAMES).record == record


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["format"], 2, "format: format 2 is newer"),
        (["game"], "toi", "game: .*the nearest known one is 'toy'"),
        (["over"], True, "over: the save is damaged"),
        (["seed"], "one", "seed: expected a whole number"),
        (["seed"], 2**64, "seed: a whole number here cannot be beyond"),
        (["seats"], [], "seats: Toy takes 1 to 5 players, not 0"),
        (["seats", 0, "name"], "", r"seats\[1\].name: a name needs"),
        (["shuffles"], [], "shuffles: the save is damaged"),
        (["shuffles", 0, "order"], [0] * 7, r"shuffles\[1\]: expected a shuffle of 'tokens'"),
        (["shuffles", 1, "of"], "cards", r"shuffles\[2\]: expected a shuffle of 'prizes'"),
        (["moves", 1, "seat"], 0, r"moves\[2\]: the save is damaged: it is not P0's turn"),
        (["moves", 2, "action"], {"do": "dance"}, r"moves\[3\]: the save is damaged: not now"),
        (["moves", 6, "time_s"], 121, r"moves\[7\]: .*past the time limit"),
        (["moves"], [{"seat": 0, "action": {}}] * 20_001, "moves: this is too long"),
        (["unfinished", 0, "seat"], 0, "unfinished: the save is damaged"),
        (["unfinished", 0, "time_s"], -3, "unfinished: the save is damaged"),
        (["unfinished", 0, "data"], float("nan"), "unfinished: the save is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_save_is_explained_and_left_untouched(path, keys, value, message):
    data = inner = json.loads(path.read_bytes())
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = value
    path.write_text(json.dumps(data))
    before = path.read_bytes()
    with pytest.raises(BadInput, match=message) as refusal:
        load_match(path, GAMES)
    assert refusal.value.file == str(path)
    assert path.read_bytes() == before


def test_a_save_that_is_cut_short_anywhere_is_refused(path):
    whole = path.read_bytes()
    for length in range(0, len(whole) - 2, 7):
        path.write_bytes(whole[:length])
        with pytest.raises(BadInput):
            load_match(path, GAMES)


def test_a_game_too_large_to_open_again_does_not_replace_its_last_save(path, monkeypatch):
    match, before = load_match(path, GAMES), path.read_bytes()
    monkeypatch.setattr(saves, "MAX_SAVE_BYTES", 5000)
    match.keep(1, "x" * 5000)
    with pytest.raises(BadInput, match="too large"):
        save_match(match, path)
    assert path.read_bytes() == before
