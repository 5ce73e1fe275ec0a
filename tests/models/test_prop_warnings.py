import pytest
from pytest import approx

from support.designs import drawing, warnings_of
from tada.models import BadInput
from tada.sim import load_scene, parse_scene


def plank(corners):
    text = f"format = 1\n[props.plank]\noutline_mm = [[-30, 0], [30, 0], {corners}]\nthickness_mm = 10\n"
    return parse_scene(text).props["plank"]


@pytest.mark.parametrize(
    ("corners", "meant"),
    [
        ("[30, 4,5], [-30, 4,5]", "[30, 4.5]"),
        ("[30,4,5], [-30,4,5]", "[30, 4.5]"),
        ("[29,5, 9], [-30, 9]", "[29.5, 9]"),
    ],
)
def test_a_decimal_comma_loads_with_a_warning(corners, meant):
    assert f"if that is a decimal comma, write {meant}" in warnings_of(plank(corners))


@pytest.mark.parametrize("corners", ["[30, 4, 5], [-30, 4, 5]", "[30,4,2], [-30,4,2]", "[30,4.0,5], [-30,4.0,5]"])
def test_a_radius_that_is_meant_loads_quietly_even_if_it_cannot_fit(corners):
    kind = plank(corners)
    assert (kind.shape.size, kind.warnings) == (approx((60, 10, 4)), ())


def test_a_backslash_that_toml_takes_for_an_escape_is_named(tmp_path):
    (tmp_path / "art").mkdir()
    drawing(tmp_path / "art", '<rect width="20" height="30"/>', name="new.svg")
    scene = tmp_path / "scene.toml"
    scene.write_text('format = 1\n[props.a]\nmesh = "art\\new.svg"\n')
    with pytest.raises(BadInput, match=r'line 3, props.a.mesh: a backslash .* "art/new.svg"'):
        load_scene(scene)
    scene.write_text("format = 1\n[props.a]\nmesh = 'art\\new.svg'\n")
    assert load_scene(scene).props["a"].shape.volume == approx(6000)
