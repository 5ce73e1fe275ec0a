import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.leo_games import card, run, tile
from tada.models.base.errors import BadInput
from tada.sim.games import GAMES
from tada.sim.leo import Crew
from tada.sim.turns import Seat, load_match, save_match

GOLDEN = Path(__file__).with_name("golden_format_1.json")  # written by the first release; never write it again


@pytest.mark.parametrize("seed", [2027, 1], ids=["as saved", "whatever the seed gives now"])
def test_the_golden_save_of_format_1_opens_where_it_was_left(seed, tmp_path):
    path = tmp_path / "golden.json"
    path.write_text(json.dumps(json.loads(GOLDEN.read_bytes()) | {"seed": seed}))
    match = load_match(path, GAMES)
    view = match.view(0)
    assert match.seats == (Seat("민지"), Seat("Sam"), Seat("Bobo", "forgetful"))
    assert (view.setup.variants, view.silent) == (["silent_morning", "last_tile"], True)
    assert (view.day, view.clock, view.place, view.turn) == (3, 9, 12, 0)
    assert view.hand == tuple(map(card, ["blue 4", "purple 1", "blue 1", "yellow 3", "red 4", "red 2"]))
    assert [view.path[place] for place in (4, 8, 12)] == [tile("signpost"), tile("red zebra"), tile("signpost")]
    assert Crew(match).remembered(2) is None
    assert run(match, "red 4")[1].tile == tile("yellow crocodile")


def places(data, keys=()):
    """The keys that lead to each value in JSON data."""
    items = data.items() if isinstance(data, dict) else enumerate(data[:4]) if isinstance(data, list) else ()
    return [place for key, item in items for place in [(*keys, key), *places(item, (*keys, key))]]


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from([10**400, "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=250, deadline=None, derandomize=True, database=None)
@given(keys=st.sampled_from(places(json.loads(GOLDEN.read_bytes()))), value=ANY_JSON, remove=st.booleans())
def test_any_changed_save_either_round_trips_or_is_bad_input(tmp_path_factory, keys, value, remove):
    path = tmp_path_factory.getbasetemp() / "changed.json"
    data = inner = json.loads(GOLDEN.read_bytes())
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = value
    if remove:
        del inner[keys[-1]]
    path.write_text(json.dumps(data))
    try:
        match = load_match(path, GAMES)
    except BadInput as error:
        assert error.file == str(path)
        assert error.place
    else:
        save_match(match, path)
        assert load_match(path, GAMES).record == match.record
