"""Which marks are the piece, which are holes, and which belong to the page."""

import math
from pathlib import Path

import pytest
from pytest import approx

from support.designs import drawing, opened, warnings_of
from tada.models import BadInput

DESIGNS = Path(__file__).parent / "designs"
A4 = 'width="210mm" height="297mm" viewBox="0 0 210 297"'
DOMINO = 'width="20mm" height="40mm" viewBox="0 0 20 40"'
OUTER, INNER, FIGURE = "M10 10H50V50H10Z", "M20 20H30V30H20Z", '<rect x="10" y="10" width="20" height="30"/>'


def cuts(*paths, colour="red", width=0.1, layer="g"):
    lines = "".join(f'<path d="{path}"/>' for path in paths)
    return f'<g id="{layer}" fill="none" stroke="{colour}" stroke-width="{width}">{lines}</g>'


def area(kind):
    return kind.shape.volume / 10


def notes(kind):
    return " | ".join(map(str, (*kind.warnings, *kind.assumed)))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (cuts(OUTER, INNER, width=5), 1500),
        (cuts("M10 10H50V50H10V10", width=5), 1600),
        (cuts("M10 10H50", width=2), 80),
        (cuts(OUTER, "M50 50V10H10V50Z", "M10.02 10H50V50.02H10Z", INNER, INNER), 1500),
        (cuts("M10 10H50V50H10V10H50V50H10Z"), 1600),
        (cuts(OUTER, "M10 10H50", "M50 10V50", "M50 50H10", "M10 50V10"), 1600),
        (cuts("M10 10H40", "M20 10H50", "M50 10V50H10V10"), 1600),
        (cuts("M10 10H50", "M50.05 10V50", "M10 50.05H50", "M10 10.05V50"), 1600),
        (cuts("M9.9 10H50.1", "M50 9.9V50.1", "M9.9 50H50.1", "M10 9.9V50.1", "M20 20H30V30", "M20 20V30H30"), 1500),
        (cuts(OUTER, "M50 10H90V50H50Z", INNER), 3100),
        (cuts(OUTER, "M50.05 20H60V40H50.05"), 1800),
        (cuts("M10 10H90V50H10Z", OUTER, "M50 10H90V50H50Z", INNER), 3100),
        (cuts(OUTER, "M30 10V50"), 1600),
        (cuts(OUTER, "M20 10H30V20H20Z"), 1500),
        (cuts(OUTER, "M40 20H70V40H40Z", "M35 25H55V30H35Z"), 1900),
        (cuts(OUTER, "M20 20H30V30", "M30 30H20V20", "M25 10V50"), 1500),
        (f'<path d="{OUTER}"/>' + cuts(OUTER, colour="black"), 1600),
        (f'<path d="{OUTER}" fill="tan"/><path d="{INNER}" fill="gold"/>' + cuts(OUTER, INNER, colour="black"), 1600),
        (f'<path d="{OUTER}" fill="tan"/><path d="{INNER}" fill="gold"/>' + cuts(INNER), 1500),
        (f'<path fill-rule="evenodd" d="{OUTER}{INNER}"/>' + cuts(INNER), 1500),
        (f'<g fill="#fff" stroke="#f00" stroke-width=".025"><path d="{OUTER}"/><path d="{INNER}"/></g>', 1500),
        (f'<g fill="#fff" stroke="#000" stroke-width=".2"><path d="{OUTER}"/><path d="{INNER}"/></g>', 1600),
        ('<rect x="8" y="8" width="44" height="44" fill="gold"/>' + cuts(OUTER, INNER, layer="Cut"), 1500),
        (f'<path d="{OUTER}"/><g id="Paint"><circle cx="10" cy="10" r="5" fill="red"/></g>', 1600),
        (f'<g id="Artwork"><path d="{OUTER}"/></g>' + cuts(INNER, layer="Cut"), 1500),
    ],
)
def test_cuts(tmp_path, body, expected):
    kind = opened(drawing(tmp_path, body))
    assert (area(kind), kind.warnings) == (approx(expected, rel=2e-3), ())


def test_a_line_is_wide_at_the_size_that_the_piece_is_given(tmp_path):
    path = drawing(tmp_path, FIGURE + cuts("M30 20H40", width=1))
    assert area(opened(path)) == approx(600) and "do not close" in warnings_of(opened(path))
    assert area(opened(path, height_mm=90)) == approx(9 * 610)


@pytest.mark.parametrize(
    ("page", "body", "chosen", "flag", "other"),
    [
        (A4, f'<rect width="100%" height="100%" fill="navy"/>{FIGURE}', 600, "keep", 210 * 297),
        (A4, cuts("M5 5H205V292H5Z", OUTER), 1600, "keep", 200 * 287 - 1600),
        (A4, cuts("M0 0H210", "M210 0V297", "M0 297H210", "M0 0V297") + FIGURE, 600, "keep", 210 * 297),
        (DOMINO, '<rect width="20" height="40" fill="#fff"/><circle cx="10" cy="9" r="3"/>', 800, "drop", 9 * math.pi),
        (DOMINO, cuts("M0 0H20V40H0Z", "M5 5H15V35H5Z"), 500, "drop", 300),
    ],
)
def test_what_could_be_the_page_or_the_piece_names_the_other_choice(tmp_path, page, body, chosen, flag, other):
    path = drawing(tmp_path, body, page)
    assert area(kind := opened(path)) == approx(chosen) and f"--background {flag}" in warnings_of(kind)
    assert area(kind := opened(path, background=flag)) == approx(other, 1e-3) and not kind.warnings


def test_art_off_the_page(tmp_path):
    path = drawing(tmp_path, '<rect x="-5" width="20" height="30"/><rect x="120" width="10" height="10"/>')
    assert area(kind := opened(path)) == approx(600)
    assert "--off-page keep" in warnings_of(kind) and "--off-page drop" in notes(kind)
    assert [area(opened(path, off_page=choice)) for choice in ("keep", "drop")] == approx([700, 450])
    assert area(opened(drawing(tmp_path, '<rect x="120" width="10" height="10"/>'))) == approx(100)


@pytest.mark.parametrize(
    ("more", "told", "expected", "engraved_mm"),
    [
        (cuts(INNER, colour="blue"), None, 1600, 40),
        (cuts(INNER, colour="#1d4fd8"), None, 1600, 40),
        (cuts("M30 30H60", colour="blue"), None, 1600, 20),
        (cuts(INNER, layer="Score_lines"), None, 1600, 40),
        (cuts(INNER, layer="각인"), None, 1600, 40),
        (f'<path id="engraving" d="{INNER}"/>', None, 1600, 40),
        (cuts(INNER, layer="scorpion-sketch"), None, 1500, 0),
        (cuts(INNER, colour="green"), None, 1500, 0),
        (cuts("M5 5H55V55H5Z", colour="blue"), None, 900, 0),  # the outline is blue, and the hole red
        (cuts(INNER, colour="blue", layer="Engrave"), "none", 1500, 0),
        (cuts(INNER, colour="green"), "green", 1600, 40),
        (cuts(INNER, layer="Eyes") + cuts("M35 35H40V40H35Z", colour="#0f0"), "eyes, #00ff00", 1600, 60),
    ],
)
def test_engraving_is_not_a_hole(tmp_path, more, told, expected, engraved_mm):
    kind = opened(drawing(tmp_path, cuts(OUTER) + more), engrave=told)
    assert (area(kind), kind.engraving.length, kind.warnings) == (approx(expected), approx(engraved_mm), ())
    assert ("--engrave none" in notes(kind)) == bool(engraved_mm and not told)


def test_blue_lines_alone_are_cuts(tmp_path):
    assert area(opened(drawing(tmp_path, cuts(OUTER, INNER, colour="blue", layer="engrave")))) == approx(1500)


def test_the_engraved_giraffe_keeps_its_wood():
    assert opened(DESIGNS / "engraved-giraffe.svg").mass_g == approx(1031 * 10 * 0.65 / 1000)  # by the shoelace formula
    with pytest.raises(BadInput, match=r"--engrave: .*'Spots'; give one of none, Cut, Engrave, #ff0000, #0000ff"):
        opened(DESIGNS / "engraved-giraffe.svg", engrave="Spots")


def test_a_sheet_names_its_parts():
    sheet = DESIGNS / "sheet.svg"
    assert (
        "3 bodies" in (warning := warnings_of(opened(sheet))) and "--part picks one of giraffe, moon, block" in warning
    )
    assert area(moon := opened(sheet, part="Moon")) == approx(450 * math.pi, 1e-4) and not moon.warnings
    assert area(opened(sheet, part="3")) == approx(400)
    assert opened(sheet, part="block", height_mm=30).shape.size == approx((30, 10, 30))
    with pytest.raises(BadInput, match=r"--part: the file has no part 'sun'; it has giraffe, moon, block"):
        opened(sheet, part="sun")


@pytest.mark.parametrize("part", ["left", "1"])
def test_a_part_keeps_the_holes_paint_and_engraving_that_lie_on_it(tmp_path, part):
    body = cuts(INNER, "M60 10H90V40H60Z", "M70 20H75V25H70Z").replace(
        "<path", f'<path id="left" d="{OUTER}"/><path', 1
    )
    spots = '<circle cx="40" cy="40" r="3" fill="gold"/><circle cx="85" cy="35" r="3" fill="green"/>'
    kind = opened(drawing(tmp_path, body + spots + cuts("M12 45H22", "M62 35H65", colour="blue")), part=part)
    assert (area(kind), kind.engraving.length, kind.warnings) == (approx(1500), approx(10), ())
    assert [patch.colour for patch in kind.patches] == ["#ffd700"]


def test_a_layer_is_picked_without_the_lines_of_others(tmp_path):
    assert area(opened(drawing(tmp_path, cuts(OUTER, layer="new") + cuts(INNER, layer="old")), part="new")) == approx(
        1600
    )
