"""An SVG document's elements: what they refer to, their styles and inks, and how many they come to."""

from __future__ import annotations

import re
from itertools import islice
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np

from tada.models.importing.drawings import css, marks
from tada.models.importing.drawings.figures import SHAPES
from tada.models.importing.drawings.marks import Ink, Purpose
from tada.models.importing.drawings.svg_context import Context
from tada.models.importing.markup import attribute
from tada.models.importing.surface import check_instances

GROUPS = ("g", "a", "switch", "svg", "use")
LEAST_OPACITY = 0.05  # icon sets keep their bounds with a square that is all but clear
_TOKEN = re.compile(r"\d*\.\d+|\d+|[Zz]{2}")
_SHAPER = "{http://www.shapertools.com/namespaces/shaper}"
_STATED = {
    **dict.fromkeys(("outside", "exterior", "online", "cut", "outside-cut"), Purpose.CUT),
    **dict.fromkeys(("inside", "interior", "hole", "inside-cut"), Purpose.HOLE),
    **dict.fromkeys(("guide", "anchor", "guide-line"), Purpose.GUIDE),
    **dict.fromkeys(("pocket", "pocket-cut", "engrave", "score", "etch"), Purpose.ENGRAVE),
}
_CLASSES = ("cut", "outside-cut", "hole", "inside-cut", "guide", "guide-line", "pocket-cut", "engrave", "score", "etch")


class SvgTree:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.cascade = css.Cascade(root)
        self.by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._check_size()

    def _check_size(self) -> None:
        """Count with every `use` unfolded, before any geometry is made."""
        waiting = [self.root]
        curves = 0
        for element in waiting:  # the list grows as it is read
            target = self.target(element) if element.tag == "use" else None
            waiting += [child for child in element if child.tag in (*SHAPES, *GROUPS)] if target is None else [target]
            check_instances(len(waiting))
            marks.check_curves(curves := curves + count_curves(element, element.get("d")))

    def target(self, element: Element) -> Element | None:
        address = (attribute(element, "href") or "").strip()
        return self.by_id.get(unquote(address[1:])) if address.startswith("#") else None

    def style_in_place(self, element: Element) -> css.Style:
        chain = [element]
        style = dict[str, str]()
        while chain[-1] in self._parents:
            chain.append(self._parents[chain[-1]])
        for each in reversed(chain):
            style = dict(self.cascade.computed(each, style))
        return style

    def ink(self, name: str, context: Context) -> Ink | None:
        text = context.style.get(name, "black" if name == "fill" else "none")
        if (address := css.reference(text)) is not None:
            fallback = text.partition(")")[2].strip()
            server = self.by_id.get(address)
            found = css.ink(fallback) if server is None and fallback else self._mean_ink(server)
        else:
            found = _plain_ink(text, context.style)
        opacity = found.opacity * context.opacity * css.share(context.style.get(f"{name}-opacity")) if found else 0
        return Ink(found.colour, opacity) if found and opacity >= LEAST_OPACITY else None

    def _mean_ink(self, server: Element | None) -> Ink:
        """A gradient is painted as the mean of its stops, which it may borrow from another."""
        for _ in range(4):
            if server is not None and server.find("stop") is None:
                server = self.target(server)
        outer = {} if server is None else self.style_in_place(server)
        styles = [
            self.cascade.computed(stop, outer) for stop in ([] if server is None else server.findall("stop")[:32])
        ]
        stops = [
            (*bytes.fromhex(ink.colour[1:]), ink.opacity * css.share(style.get("stop-opacity")))
            for style in styles
            if (ink := _plain_ink(style.get("stop-color", "black"), style)) and ink.colour
        ]
        if not stops:
            return Ink(None)
        *levels, opacity = np.mean(stops, axis=0)
        return Ink("#" + bytes(round(level) for level in levels).hex(), float(opacity))


def count_curves(element: Element, data: str | None) -> int:
    written = _TOKEN.finditer((data or "") + element.get("points", ""))
    return sum(1 for _ in islice(written, 6 * marks.MAX_CURVES + 6)) // 6


def _plain_ink(text: str, style: css.Style) -> Ink | None:
    return css.ink(style.get("color", "black") if text.lower() == "currentcolor" else text)


def stated_purpose(element: Element) -> Purpose | None:
    """By the attributes of Shaper's cutters, or by a class such as `cut`."""
    cut_type = element.get(_SHAPER + "cutType") or element.get(_SHAPER + "pathType", "")
    classes = [name for name in element.get("class", "").lower().split() if name in _CLASSES]
    return _STATED.get(cut_type.lower() or next(iter(classes), ""))
