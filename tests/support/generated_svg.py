"""Random SVG drawings that use what browsers know, for holding the importer against a real renderer.

Every fill is opaque and every stroke is wide and open, so the piece is exactly what is painted.
"""

import io
import random
import re

import numpy as np
import resvg_py
import shapely
from PIL import Image

PAGE_MM, PIXELS = 120, 360
COLOURS = ("red", "#08f", "rgb(20,160,60)", "hsl(50,100%,50%)", "#b070d0")


class Generator:
    def __init__(self, seed):
        self.dice, self.definitions, self.rules = random.Random(seed), [], []
        self.ids = iter(range(10**6))

    def pick(self, *choices):
        return self.dice.choice(choices)

    def number(self, low, high):
        return round(self.dice.uniform(low, high), 2)

    def length(self, low, high):
        value = self.number(low, high)
        return self.pick(f"{value}", f"{value}", f"{value}px", f"{value / 1.2:.2f}%", f"{value * 0.75:.2f}pt")

    def points(self, count):
        return " ".join(f"{self.number(25, 95)},{self.number(25, 95)}" for _ in range(count))

    def steps(self):
        def step():
            arc = (
                f"A{self.number(5, 40)} {self.number(5, 40)} {self.number(0, 180)} {self.pick('00', '01', '10', '11')}"
            )
            near = f"{self.number(-15, 15)} {self.number(-15, 15)}"
            letter, count = self.pick(("L", 1), ("L", 2), ("C", 3), ("S", 2), ("Q", 2), ("T", 1))
            whole = letter + self.points(count)
            return self.pick(whole, whole, whole, f"{arc} {self.points(1)}", f"l{near}", f"s9 9 {near}", "h-12", "V70")

        return f"M{self.points(1)}" + "".join(step() for _ in range(3))

    def filled(self):
        place = f'x="{self.length(20, 60)}" y="{self.length(20, 60)}"'
        size = f'width="{self.length(15, 40)}" height="{self.length(15, 40)}"'
        centre = f'cx="{self.length(35, 85)}" cy="{self.length(35, 85)}"'
        return self.pick(
            f"rect {place} {size}",
            f'rect {place} {size} {self.pick("rx", "ry")}="{self.number(1, 25)}"',
            f'circle {centre} r="{self.length(6, 20)}"',
            f'ellipse {centre} rx="{self.length(6, 20)}" ry="{self.length(6, 20)}"',
            f'polygon points="{self.points(5)}"',
            f'path d="{self.steps()}z{self.steps()}"',
        )

    def stroked(self):
        # Renderers differ on a stroke that is wider than its bend, and on a dash that ends just past a corner.
        bend = f"60,{self.number(35, 85)} 95,{self.number(25, 95)}"
        shape = self.pick(f'polyline points="{self.points(4)}"', f'path d="M25,{self.number(25, 95)}Q{bend}"')
        return (
            f'{shape} fill="none" stroke="{self.pick(*COLOURS, "currentColor")}" stroke-width="{self.number(9, 12)}"'
            f' stroke-linecap="{self.pick("butt", "round", "square")}" stroke-miterlimit="{self.pick(1.5, 4)}"'
            f' stroke-linejoin="{self.pick("miter", "round", "bevel")}"'
            + self.pick("", "", ' stroke-dasharray="22 16" stroke-dashoffset="5"' * shape.startswith("path"))
        )

    def declaration(self):
        return self.pick(
            *(f"fill:{colour}" for colour in COLOURS),
            *("fill:inherit", "fill-rule:evenodd", "fill-rule:nonzero", "fill-rule:inherit", "color:orange"),
            *("display:none", "display:inline", "opacity:0", "visibility:hidden", "visibility:visible"),
        )

    def attributes(self):
        found = f' class="{self.pick("a", "b", "c", "a b")}"'
        if self.dice.random() < 0.3:
            found += ' {}="{}"'.format(*self.declaration().replace("fill:", "color:").split(":"))
        if self.dice.random() < 0.3:
            found += f' style="{self.declaration()}"'
        if self.dice.random() < 0.4:
            turn, grow = f"rotate({self.number(-180, 180)})", f"scale({self.number(0.8, 1.2)} {self.pick(1, -1)})"
            move = self.pick(turn, grow, f"{turn}, {grow}", "skewX(20) translate(-5)", "matrix(1 .2 -.3 .9 4 -6)")
            found += f' transform="{move}" transform-origin="{self.pick("center", "50% 45%", "55 65")}"'
        if self.dice.random() < 0.2:
            found += f' clip-path="url(#{self.clip()})"'
        return found

    def clip(self):
        name = f"clip{next(self.ids)}"
        self.definitions.append(
            self.pick(
                f'<clipPath id="{name}"><{self.filled()} clip-rule="evenodd"/><{self.filled()}/></clipPath>',
                f'<clipPath id="{name}" transform="rotate(15 60 60)"><{self.filled()}/></clipPath>',
            )
        )
        self.definitions[-1] = absolute(self.definitions[-1])
        return name

    def view(self):
        align = self.pick("xMinYMin", "xMidYMid", "xMaxYMid", "xMidYMax")
        rule = self.pick("none", f"{align} meet", f"{align} slice")
        return f'viewBox="20 15 {self.number(70, 90)} {self.number(70, 90)}" preserveAspectRatio="{rule}"'

    def element(self, depth):
        sort = self.pick("fill", "fill", "stroke", *(("g", "g", "svg", "symbol", "use", "switch") if depth else ()))
        if sort in ("fill", "stroke"):
            return f"<{self.filled() if sort == 'fill' else self.stroked()}{self.attributes()}/>"
        before = len(self.definitions)
        inside, name = self.element(depth - 1) + self.element(depth - 1), f"id{next(self.ids)}"
        port = " ".join(f'{key}="{self.length(*span)}"' for key, span in PORT.items())
        if sort == "svg":
            return f"<svg {port} {self.view()}>{inside}</svg>"
        if sort == "switch":
            return f'<switch><circle r="50" systemLanguage="fr"/>{inside}</switch>'
        if sort == "g":
            self.rules.append(f"#{name} {self.pick('> *', 'rect', '.a', 'path')}{{{self.declaration()}}}")
            return f'<g id="{name}"{self.attributes()}>{inside}</g>'
        if sort == "symbol":
            inside, port, *self.definitions[before:] = map(absolute, (inside, port, *self.definitions[before:]))
            self.definitions.append(f'<symbol id="{name}" {self.view()}>{inside}</symbol>')
            return f'<g{self.attributes()}><use href="#{name}" {port}/></g>'
        self.definitions.append(f'<g id="{name}">{inside}</g>')
        return f'<g{self.attributes()}><use href="#{name}" x="{self.number(-9, 9)}" fill="purple"/></g>'

    def document(self):
        body = '<rect x="55" y="55" width="9" height="9" id="keep"/>' + "".join(self.element(2) for _ in range(3))
        for _ in range(4):
            selector = self.pick(".a", ".b", "g .c", "g > .a", "path.b", "circle, polygon", "[rx]", "g :first-child")
            self.rules.append(f"{selector}{{{self.declaration()}{self.pick('', '', ' !important')}}}")
        self.rules.append("@media print{*{display:none}} #keep{display:inline !important;opacity:1 !important}")
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_MM}mm" height="{PAGE_MM}mm"'
            f' viewBox="0 0 {PAGE_MM} {PAGE_MM}" fill="gray" color="navy"><defs>{"".join(self.definitions)}</defs>'
            f"{body}<style>{' '.join(self.rules)}</style></svg>"
        )


PORT = {"x": (0, 20), "y": (0, 20), "width": (65, 100), "height": (65, 100)}


def absolute(text):
    """Inside a symbol or a clipping path, resvg takes percentages of another viewport than browsers do."""
    return re.sub(r'%(?=[" ])', "", text).replace("center", "60 60")


def rendered(text):
    """Red, green, blue and alpha at each pixel."""
    picture = resvg_py.svg_to_bytes(svg_string=text, width=PIXELS, height=PIXELS, dpi=96, skip_system_fonts=True)
    return np.array(Image.open(io.BytesIO(bytes(picture))).convert("RGBA"), dtype=int)


def covered(drawing, area):
    """Which pixels' middles an area of the piece covers."""
    x, y = (np.mgrid[:PIXELS, :PIXELS][::-1] + 0.5) * PAGE_MM / PIXELS
    return shapely.contains_xy(drawing.in_file(area), x, y)
