"""Small files that would cost too much. `tests/benchmarks/importing.py` measures how quickly they are refused."""

import pytest
from pytest import approx

from support.designs import drawing, opened
from support.junk import JUNK, scribble
from tada.models import BadInput


@pytest.mark.parametrize("name", JUNK)
def test_junk_is_refused_by_a_stated_limit(tmp_path, name):
    make, cause = JUNK[name]
    (tmp_path / name).write_bytes(make(1))
    with pytest.raises(BadInput, match=cause):
        opened(tmp_path / name)


def test_deep_groups_within_the_limit_open(tmp_path):
    body = "<style>g g{fill:red}</style>" + "<g>" * 990 + '<rect width="9" height="9"/>' + "</g>" * 990
    assert opened(drawing(tmp_path, body)).shape.volume == approx(810)


def test_a_scribble_covers_what_resvg_paints(tmp_path):
    from support.generated_svg import rendered

    (tmp_path / "a.svg").write_bytes(text := scribble(300))
    assert opened(tmp_path / "a.svg").shape.volume == approx(1e5 * rendered(text.decode())[..., 3].mean() / 255, 0.01)
