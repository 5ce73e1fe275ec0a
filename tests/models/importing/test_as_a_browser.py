"""SVG against a real renderer, and by hand where that renderer and browsers part ways."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import ndimage

from support.designs import drawing, opened
from support.generated_svg import Generator, covered, rendered
from tada.models.importing.drawings.piece import piece_of
from tada.models.importing.drawings.svg import read_svg
from tada.models.importing.request import Hints, Remarks

SQUARE = '<rect x="10" y="10" width="20" height="20"/>'
BAR = 'x="30" y="10" width="40" height="10"'  # it doubles the square
INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" inkscape:version='
ILLUSTRATOR = "<!-- Generator: Adobe Illustrator 16.0.0 -->"


def read(path):
    return piece_of(read_svg(path, Remarks()), Hints(off_page="drop"), Remarks())


@pytest.mark.parametrize("seed", range(26))
def test_a_generated_drawing_covers_and_paints_what_resvg_does(tmp_path, seed):
    (tmp_path / "a.svg").write_text(text := Generator(seed).document())
    piece, picture = read(tmp_path / "a.svg"), rendered(text)
    inside = covered(piece, piece.outline)
    assert np.where(inside, picture[..., 3] < 10, picture[..., 3] > 245).sum() <= 15  # of thousands
    colours = np.zeros_like(picture[..., :3]) + list(bytes.fromhex((piece.colour or "#000000")[1:]))
    for patch in piece.paint:
        colours[covered(piece, patch.area)] = list(bytes.fromhex(patch.colour[1:]))
    differs = inside & (picture[..., 3] == 255) & (abs(colours - picture[..., :3]).max(axis=2) > 3)
    assert not ndimage.binary_erosion(differs, iterations=2).any()


@pytest.mark.parametrize(
    ("more", "area"),
    [
        (f'<style>.a{{display:none!important}}</style><rect class="a" style="display:block" {BAR}/>', 400),
        (f'<style>.a{{fill:none!important}}</style><rect class="a" style="fill:red !important" {BAR}/>', 800),
        (f'<style>.a{{fill:red!important}}.a{{fill:none!important}}</style><rect class="a" {BAR}/>', 400),
        (f'<style>.a{{fill:none}}.a{{fill:nonsense}}</style><rect class="a" {BAR}/>', 400),
        (f"<style>@media screen{{rect~rect:not(.b){{display:none}}}}</style><rect {BAR}/>", 400),
        (f'<style media="print">rect{{display:none}}</style><rect {BAR}/>', 800),
        (f"<style>rect::before,p{{display:none}} ?{{fill:none}}</style><rect {BAR}/>", 800),
        (f'<style>:root{{--wood:none}}</style><rect style="fill:var(--wood, red)" {BAR}/>', 400),
        (f'<rect style="/* a; */ FILL : NONE" {BAR}/>', 400),
        (f'<rect fill="rgb(0 0 0 / 0%)" {BAR}/><rect fill="transparent" {BAR}/>', 400),
        (f'<g opacity="20%"><rect fill-opacity=".2" {BAR}/></g>', 400),
        (f'<g visibility="hidden"><rect visibility="visible" {BAR}/></g>', 800),
        (f'<x:rect xmlns:x="urn:x" {BAR}/>', 400),
        (f'<switch><foreignObject requiredExtensions="urn:x"/><rect {BAR}/></switch>', 800),
        ('<rect style="x:30px;y:10px;width:2.5em;height:10px"/>', 800),
        (
            '<symbol id="s" viewBox="0 0 8 8"><rect width="50%" height="50%"/></symbol>'
            '<use href="#s" x="30" width="40%" height="40%"/>',
            800,
        ),
        (
            f'<rect {BAR} style="transform:translate(-25%,0) scale(.5,1);'
            'transform-box:fill-box;transform-origin:left"/>',
            500,
        ),
        (f'<rect {BAR} style="transform:rotate(.5turn);transform-origin:35px 15px"/>', 600),
        (
            '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".25" height="1"/></clipPath>'
            f'<g clip-path="url(#c)"><rect {BAR}/></g>',
            500,
        ),
        (
            f'<clipPath id="c" clip-path="url(#c)"><use href="#r"/></clipPath><rect id="r" clip-path="url(#c)" {BAR}/>',
            800,
        ),
        (
            f'<mask id="m"><rect width="99" height="99" fill="#fff"/><circle cx="50" cy="15" r="3"/></mask>'
            f'<rect mask="url(#m)" {BAR}/>',
            800 - 9 * math.pi,
        ),
        (
            f'<clipPath id="c"><rect {BAR}/></clipPath>'
            '<path d="M30 22H70" stroke="red" stroke-width="6" clip-path="url(#c)"/>',
            440,
        ),
        (
            '<path d="M15 7.5H35" stroke="red" stroke-width="7.559" transform="scale(2)"'
            ' vector-effect="non-scaling-stroke"/>',
            480,
        ),
        ('<rect x="10" y="10" width="20" height="20" stroke="red" stroke-width="4"/>', 576),
        ('<path d="M30 20a10 10 0 0120 0z"/>', 400 + 50 * math.pi),
        ('<path d="M030,1e1h.4e2v10h-40"/>', 800),
    ],
)
def test_by_hand(tmp_path, more, area):
    assert read(drawing(tmp_path, SQUARE + more)).outline.area == approx(area, rel=2e-4)


@pytest.mark.parametrize(
    ("page", "prolog", "side"),
    [
        ('width="80MM" height="80MM" viewBox="0 0 40 40"', "", 40),
        ('width="80,0mm" height="80,0mm" viewBox="0 0 40 40"', "", 40),
        ('style="width:8cm" viewBox="0 0 40 40"', "", 40),
        ('width="40mm" height="80mm" viewBox="0 0 40 40" preserveAspectRatio="xMidYMid slice"', "", 40),
        (f'{INKSCAPE}"0.91 r13725"', "", 20 * 25.4 / 90),
        (f'{INKSCAPE}"0.92.4"', "", 20 * 25.4 / 96),
        (f'{INKSCAPE}"0.48.4"', ILLUSTRATOR, 20 * 25.4 / 90),
        (f'{INKSCAPE}"1.2"\n\t x="0px" y="0px" viewBox="0 0 99 99"', ILLUSTRATOR, 20 * 25.4 / 72),
        (f'\n   x="0px"\n   y="0px"\n   {INKSCAPE}"1.2"', ILLUSTRATOR, 20 * 25.4 / 96),
    ],
)
def test_units(tmp_path, page, prolog, side):
    assert opened(drawing(tmp_path, SQUARE, page, prolog=prolog)).shape.size[0] == approx(side, 1e-5)
