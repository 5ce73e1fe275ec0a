"""The CSS cascade for an SVG document, and the lengths, colours and transforms that it speaks of."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import numpy as np
import tinycss2
from tinycss2.color4 import parse_color

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing.drawings.marks import Ink
from tada.models.importing.drawings.paths import NUMBER

Style = Mapping[str, str]

MAX_CHARACTERS = 1_000_000
_MAX_TESTS = 1_000_000  # of a selector against an element
INCHES = {"mm": 1 / 25.4, "cm": 1 / 2.54, "q": 1 / 101.6, "in": 1.0, "pt": 1 / 72, "pc": 1 / 6}
_RADIANS = {"rad": 1.0, "grad": math.pi / 200, "turn": math.tau}
_FONT_PX = 16.0
_INHERITED = re.compile(r"(fill|stroke|marker)(-.*)?|clip-rule|color|visibility|paint-order|font-size|--.*")
_UNINHERITED = re.compile(
    r"display|opacity|overflow|clip-path|mask(-type)?|transform(-origin|-box)?|stop-.*|vector-effect"
    r"|[cr]?[xy]|r|d|width|height"
)
_QUANTITY = re.compile(rf"\s*({NUMBER})\s*([a-zA-Z%]*)\s*")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_MAX_VARIABLES = 20  # in one value, counting those inside others


class Cascade:
    def __init__(self, root: Element) -> None:
        self._matched: dict[Element, list[tuple[str, str, bool]]] = {}
        self._declared: dict[Element, dict[str, str]] = {}
        sheets = [
            "".join(sheet.itertext())
            for sheet in root.iter("style")
            if sheet.get("type", "").strip().lower() in ("", "text/css") and _is_screen(sheet.get("media", ""))
        ]
        matcher = cssselect2.Matcher()
        loose = 0
        sheets = [re.sub(r"base64,[\w\s+/=]*", "", sheet) for sheet in sheets]  # fonts and pictures
        _check_size(sum(map(len, sheets)), MAX_CHARACTERS)
        for rule in (rule for sheet in sheets for rule in _rules(tinycss2.parse_stylesheet(sheet, True, True))):
            if declarations := _declarations(rule.content):
                with suppress(cssselect2.SelectorError):  # a browser skips the rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, declarations)
                        loose += selector.id is None and selector.class_name is None
        if sheets:
            self._match(root, matcher, loose)

    def _match(self, root: Element, matcher: Any, loose: int) -> None:
        """`loose` selectors name no id and no class, so each may be tried on every element."""
        tests = loose * sum(1 for _ in root.iter())

        def counted(elements: Iterable[Any]) -> Iterator[Any]:
            nonlocal tests
            for element in elements:
                _check_size(tests := tests + 1, _MAX_TESTS)
                yield element

        def chain(element: Any, link: str) -> Iterator[Any]:
            while (element := getattr(element, link)) is not None:
                yield element

        class Counting(cssselect2.ElementWrapper):  # type: ignore[misc]
            """A selector that fails tries every way through the tree, so each of its steps is counted."""

            ancestors = property(lambda self: counted(chain(self, "parent")))
            previous_siblings = property(lambda self: counted(chain(self, "previous")))

            def iter_children(self) -> Iterator[Any]:
                return counted(super().iter_children())

        for element in Counting.from_xml_root(root).iter_subtree():
            rules = (match[3] for match in matcher.match(element) if match[2] is None)
            self._matched[element.etree_element] = found = [declaration for rule in rules for declaration in rule]
            tests += len(found)

    def declared(self, element: Element) -> Style:
        """From the weakest: attributes, rules by their specificity, `style`, and then those that are `!important`."""
        if element not in self._declared:
            written = [*self._matched.get(element, ()), *_inline(element.get("style", ""))]
            pairs = [*element.items(), *(each[:2] for each in sorted(written, key=lambda each: each[2]))]
            self._declared[element] = {name: value.strip() for name, value in pairs if _is_valid(name, value.strip())}
        return self._declared[element]

    def computed(self, element: Element, parent: Style) -> Style:
        style = {name: value for name, value in parent.items() if _is_inherited(name)}
        declared = self.declared(element)
        for name, value in declared.items():
            if "var(" in value:
                value = _resolved(value, {**style, **declared})
            word = value.lower()
            if word == "inherit" or (name, word) == ("color", "currentcolor"):
                style |= {name: parent[name]} if name in parent else {}
            elif word == "initial":
                style.pop(name, None)
            elif name == "font-size":
                size = float(parent.get(name, _FONT_PX))
                style[name] = repr(length(value, size, parent) or size)
            elif word not in ("unset", "revert", ""):
                style[name] = value if name == "d" or "#" in value or name.startswith("--") else word
        return style


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(say("the drawing has too many style rules; save it with plain attributes"))


def _is_screen(queries: str) -> bool:
    """Whether a media query holds on a light screen. One that asks after anything else is taken not to."""
    terms = r"(?:only|screen|all|and|not print|\(\s*prefers-color-scheme\s*:\s*light\s*\)|\s)*"
    return any(re.fullmatch(terms, query) for query in queries.lower().split(","))


def _rules(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            kind = rule.lower_at_keyword
            condition = tinycss2.serialize(rule.prelude).strip()
            if (kind == "media" and _is_screen(condition)) or (
                kind in ("layer", "supports") and condition[:3] != "not"
            ):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _declarations(content: Any) -> list[tuple[str, str, bool]]:
    found = []
    for each in tinycss2.parse_blocks_contents(content, True, True):
        if each.type == "declaration":
            value = tinycss2.serialize(token for token in each.value if token.type != "comment")
            found.append((each.name if each.name.startswith("--") else each.lower_name, value, each.important))
    return found


def _inline(text: str) -> list[tuple[str, str, bool]]:
    """Editors repeat the same thirty declarations on every shape, so each is parsed once."""
    _check_size(len(text), MAX_CHARACTERS)
    pieces = [text] if "/*" in text else text.split(";")
    return [each for piece in pieces if piece for each in _one_inline(piece)]


_one_inline = lru_cache(maxsize=4096)(_declarations)


@lru_cache(maxsize=512)
def _is_inherited(name: str) -> bool:
    return bool(_INHERITED.fullmatch(name))


def _is_valid(name: str, value: str) -> bool:
    """A browser drops a colour that it cannot read, and a weaker declaration then counts."""
    if name in ("fill", "stroke", "color"):
        words = r"none|inherit|initial|unset|currentcolor|context-.*|(url|var)\(.*"
        return bool(re.fullmatch(words, value, re.IGNORECASE | re.DOTALL) or ink(value))
    return _is_inherited(name) or bool(_UNINHERITED.fullmatch(name))


def _resolved(value: str, variables: Style) -> str:
    for _ in range(_MAX_VARIABLES):
        value = _VARIABLE.sub(lambda found: variables.get(found[1], found[2] or ""), value, count=1)
    return "" if "var(" in value else value.strip()


@lru_cache(maxsize=4096)
def ink(text: str) -> Ink | None:
    colour = parse_color(re.split(r"\s+(?:icc-color|device-|cielab)", text[:200])[0])
    if colour is None or isinstance(colour, str):
        return None
    try:
        levels = [round(255 * min(1, max(0, level or 0))) for level in colour.to("srgb").coordinates]
    except NotImplementedError:
        return Ink(None, colour.alpha)
    return Ink("#" + bytes(levels).hex(), colour.alpha)


def quantity(text: str) -> tuple[float, str] | None:
    found = _QUANTITY.fullmatch(text)
    return (float(found[1]), found[2].lower()) if found else None


def length(text: str | None, whole: float, style: Style | None = None, per_inch: float = 96) -> float | None:
    """In user units. A percentage is of `whole`."""
    if not (found := quantity(text or "")):
        return None
    font = float((style or {}).get("font-size", _FONT_PX))
    relative = {"": 1.0, "px": 1.0, "%": whole / 100, "em": font, "ex": font / 2, "rem": _FONT_PX}
    factor = INCHES[found[1]] * per_inch if found[1] in INCHES else relative.get(found[1])
    return None if factor is None else found[0] * factor


def share(text: str | None) -> float:
    """An opacity."""
    value = length(text, 1.0)
    return 1.0 if value is None else min(1.0, max(0.0, value))


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def reference(text: str) -> str | None:
    """The id in `url(#id)`."""
    found = re.match(r"""url\(\s*["']?[^#]*#([^"')]*)""", text, re.IGNORECASE)
    return found[1].strip() if found else None


def affine(a: float = 1, b: float = 0, c: float = 0, d: float = 1, x: float = 0, y: float = 0) -> Array:
    return np.array([[a, c, x], [b, d, y], [0, 0, 1]], dtype=float)


def transform(style: Style, box: Array) -> Array:
    """An element's own matrix, about its origin. Percentages are of `box`, which is x, y, width and height."""
    calls = re.findall(r"\b(\w+)\s*\(([^()]*)\)", style["transform"].lower())
    steps = [step for name, text in calls if (step := _step(name, text, box)) is not None]
    if len(steps) < len(calls):  # a browser drops the whole list
        return affine()
    words = style.get("transform-origin", "0 0").replace(",", " ").split()[:2]
    words = [*words, "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    named = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
    x, y = (box[i] + (length(named.get(word, word), box[2 + i], style) or 0) for i, word in enumerate(words))
    matrix = affine(x=x, y=y)
    for step in steps:
        matrix = matrix @ step
    return matrix @ affine(x=-x, y=-y)


def _step(name: str, text: str, box: Array) -> Array | None:
    found = re.findall(rf"({NUMBER})([a-z%]*)", text)
    values = [float(number) / (100 if unit == "%" else 1) for number, unit in found]
    angles = [float(number) * _RADIANS.get(unit, math.pi / 180) for number, unit in found]
    wholes = box[3:] if name == "translatey" else box[2:]
    shifts = [length("".join(each), whole) or 0.0 for each, whole in zip(found, wholes, strict=False)]
    match name, len(values):
        case "matrix", 6:
            return affine(*values)
        case ("translate", 1 | 2) | ("translatex", 1) | ("translate3d", 3):
            return affine(1, 0, 0, 1, *shifts)
        case "translatey", 1:
            return affine(y=shifts[0])
        case ("scale", 1 | 2) | ("scale3d", 3):
            return affine(a=values[0], d=values[:2][-1])
        case "scalex", 1:
            return affine(a=values[0])
        case "scaley", 1:
            return affine(d=values[0])
        case "rotate" | "rotatez", 1 | 3:
            (x, y) = values[1:] or (0, 0)
            cos = math.cos(angles[0])
            sin = math.sin(angles[0])
            return affine(cos, sin, -sin, cos, x, y) @ affine(x=-x, y=-y)
        case ("skewx", 1) | ("skew", 1 | 2):
            return affine(c=math.tan(angles[0]), b=math.tan(sum(angles[1:])))
        case "skewy", 1:
            return affine(b=math.tan(angles[0]))
    return None
