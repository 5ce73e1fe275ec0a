import math

import pytest
from pytest import approx
from scipy.spatial import ConvexHull

from support.designs import drawing, opened, warnings_of
from tada.models import BadInput
from tada.models.importing import flat

SQUARE = '<rect x="10" y="10" width="20" height="20"/>'
OUTER, SAME_WAY, OTHER_WAY = "M0 0H20V20H0Z", "M5 5H15V15H5Z", "M5 5V15H15V5Z"
CUT = 'fill="none" stroke="red"'


@pytest.mark.parametrize(
    ("body", "area"),
    [
        (SQUARE, 400),
        ('<circle cx="20" cy="20" r="10"/>', 100 * math.pi),
        ('<path d="M0 10a10 10 0 0 1 20 0z"/>', 50 * math.pi),
        ('<path d="M0 20Q15-20 30 20Z"/>', 2 / 3 * 30 * 20),  # Archimedes' parabola
        ('<path d="m0,0 c0,20 30,20 30,0"/>', 0.6 * 30 * 20),  # a fill closes it
        ('<rect width="20" height="20" rx="5"/>', 400 - (4 - math.pi) * 25),
        (f'<path fill-rule="evenodd" d="{OUTER}{SAME_WAY}"/>', 300),
        (f'<path d="{OUTER}{SAME_WAY}"/>', 400),
        (f'<path d="{OUTER}{OTHER_WAY}"/>', 300),
        (f'<path class="a" d="{OUTER}{SAME_WAY}"/><style>.a{{fill:#c33;fill-rule:evenodd;}}</style>', 300),
        (f'<g {CUT}><path d="{OUTER}"/><path d="{SAME_WAY}"/></g>', 300),
        (f'<g {CUT}><line x2="20"/><path d="M20 20L20 0.001"/><polyline points="20,20 0,20 0,0"/></g>', 400),
        (f'<g transform="translate(50 5) scale(2 1)"><g transform="rotate(30) skewX(10)">{SQUARE}</g></g>', 800),
        ('<g transform="matrix(0 2 1 0 0 0)"><ellipse rx="10" ry="5" transform="rotate(20)"/></g>', 100 * math.pi),
        (f'{SQUARE}<rect x="20" y="10" width="20" height="20"/><circle cx="20" cy="20" r="2" fill="#fff"/>', 600),
        (f'<defs><path id="a" d="{OUTER}"/></defs><use xlink:href="#a"/><use href="#a" x="20"/>', 800),
        (f'<symbol id="a"><path d="{OUTER}"/></symbol><use xlink:href="#a" x="50"/>', 400),
        (f'{SQUARE}<g style="display:none"><path d="{OUTER}"/></g><path visibility="hidden" d="{OUTER}"/>', 400),
        (f'{SQUARE}<marker><path d="{OUTER}"/></marker><image href="tracing.png" width="90" height="90"/>', 400),
        (f'<rect width="100%" height="100%" fill="white"/>{SQUARE}', 400),
        (f'<linearGradient id="g"/><path style="fill:url(#g)" d="{OUTER}"/>', 400),
        (f'<path fill="#000000" d="{OUTER}"/><path fill="none" d="M0 0H90V90Z"/>', 400),
    ],
)
def test_areas(tmp_path, body, area):
    kind = opened(drawing(tmp_path, body), thickness_mm=4)
    assert kind.shape.volume == approx(4 * area, rel=2e-4)
    assert sum(ConvexHull(part).volume for part in kind.shape.parts) == approx(4 * area, rel=0.01)
    assert kind.warnings == ()


def test_it_stands_as_it_is_drawn(tmp_path):
    kind = opened(drawing(tmp_path, '<polygon points="10,10 10,40 40,40"/>'))
    assert kind.centre_of_mass_mm == approx((-5, 0, 10), abs=1e-4)
    assert "10 mm thick" in str(kind.assumed[-1])


@pytest.mark.parametrize(
    ("page", "prolog", "changes", "side"),
    [
        ('width="2in" height="2in" viewBox="-5 -5 100 100"', "", {}, 20 * 50.8 / 100),
        ('width="200pt" viewBox="0,0,100,100"', "", {}, 40 * 25.4 / 72),
        ('width="30cm" height="10cm" viewBox="0 0 100 100"', "", {}, 20),
        ('width="210mm" height="297mm"', "", {}, 20 * 25.4 / 96),
        ('viewBox="0 0 100 100"', "", {}, 20 * 25.4 / 96),
        ('width="400" height="400px" viewBox="0 0 100 100"', "", {}, 80 * 25.4 / 96),
        ('width="100%" viewBox="0 0 100 100"', "<!-- Generator: Adobe Illustrator 27.0 -->", {}, 20 * 25.4 / 72),
        ('width="400" height="400" viewBox="0 0 100 100"', "", {"units": "mm"}, 20),
        ("", "", {"height_mm": 33}, 33),
    ],
)
def test_units(tmp_path, page, prolog, changes, side):
    assert opened(drawing(tmp_path, SQUARE, page, prolog=prolog), **changes).shape.size == approx(
        (side, 10, side), 1e-5
    )


@pytest.mark.parametrize(
    ("extra", "warning"),
    [
        ('<rect x="50" width="10" height="10"/>', "2 bodies"),
        ("<text>Leo</text>", "convert it to paths"),
        (f'<path {CUT} d="M50 50L70 70"/>', "do not close"),
        ('<use xlink:href="../other.svg#a"/>', "another file"),
        ('<path d="M10 10H30V40L 5 oops"/>', "damaged"),
        ('<rect x="10" y="10" width="9" height="9" clip-path="circle(3px)"/>', "written in CSS"),
        ('<path d="M12 12H20" stroke="red" marker-end="url(#m)"/>', "markers"),
    ],
)
def test_what_is_left_out_is_warned_of(tmp_path, extra, warning):
    assert warning in warnings_of(opened(drawing(tmp_path, SQUARE + extra)))


def test_illustrators_entities_are_read(tmp_path):
    prolog = (
        '<?xml version="1.0"?>\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY st0 "fill:red;">]>'
    )
    assert opened(drawing(tmp_path, f'<path style="&st0;" d="{OUTER}"/>', prolog=prolog)).shape.volume == approx(4000)


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40))


@pytest.mark.parametrize(
    ("body", "prolog", "cause"),
    [
        ("&b;", '<!DOCTYPE svg [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>', "entity 'b'"),
        ("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>', "entity 'a'"),
        (f'<g id="g0">{SQUARE}</g>{DOUBLING}', "", "over 10,000 objects"),
        ('<g id="a"><use href="#a"/></g>', "", "inside itself"),
        (f'<path {CUT} d="M0 0L20 20"/>', "", "no closed or filled shape"),
        ("", "", "no closed or filled shape"),
        ("<path", "", "damaged"),
        ('<rect width="900" height="900"/>', "", "--height-mm"),
    ],
)
def test_refusals(tmp_path, body, prolog, cause):
    with pytest.raises(BadInput, match=cause):
        opened(drawing(tmp_path, body, prolog=prolog))


def test_a_ragged_outline_gets_few_parts_and_keeps_its_flat_foot(tmp_path):
    turns = [math.pi * step / 600 for step in range(601)]
    points = " ".join(f"{(r := 20 + math.sin(90 * a) ** 2) * math.cos(a)},{-r * math.sin(a)}" for a in turns)
    shape = opened(drawing(tmp_path, f'<polygon points="{points}"/>')).shape
    assert len(shape.parts) <= flat.MAX_PARTS and len(shape.corners) <= 2 * flat.MAX_CORNERS
    feet = shape.corners[shape.corners[:, 2] == 0, 0]
    assert feet.max() - feet.min() == approx(40, abs=1e-3)
