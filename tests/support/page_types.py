"""Makes ui/web/types.js from the host's messages. Run this file after changing one: a test fails until then."""

import dataclasses
import re
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from tada.models.base.text import Text, Words
from tada.models.geometry.pose import Pose
from tada.sim.circus.game.notes import CircusNotes
from tada.sim.circus.game.tuning import ShowTuning
from tada.sim.circus.hosted.messages import EncoreStatus
from tada.sim.circus.live.act_state import ActState
from tada.sim.games import ENTRIES
from tada.sim.leo.notes import LeoNotes
from tada.sim.room import reports, requests
from tada.sim.state.codec import tag_of
from tada.sim.state.presentation import Described

FILE = Path(__file__).parents[2] / "ui/web/types.js"

_NOTES = {"circus": CircusNotes, "leo": LeoNotes}
_IN_ASSETS_OR_UNTYPED_FIELDS = (ActState, EncoreStatus, ShowTuning, Described)
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}
_PLAIN |= {Text: "Wording", Words: "Wording"}
_RENAMED = {Pose: "Placement"}  # the page's `Pose` is the list of numbers that `acts` sends
_SENT_IN_SHORT = {(ActState, "poses"): "Record<string, Pose>", (ActState, "landing"): "{pose: Pose} | null"}
_BASICS = {
    "Vec": "[number, number, number]",
    "Spot": "[number, number]",
    "Pose": "number[]",
    "Ray": "{origin: Vec, way: Vec}",
    "Sentence": "{template: string, values: Record<string, unknown>, plural: string | null}",
    "Wording": "Sentence | {en: string, ko: string | null} | string",
    "Action": "Record<string, any>",
}


def _fields(kind):
    """The annotation of each field, and whether a sender may leave it out."""
    if issubclass(kind, BaseModel):
        return {name: (field.annotation, False) for name, field in kind.model_fields.items()}
    hints = get_type_hints(kind)
    if not dataclasses.is_dataclass(kind):
        return {name: (hints[name], False) for name in kind._fields}
    unset = (dataclasses.MISSING, dataclasses.MISSING)
    return {f.name: (hints[f.name], (f.default, f.default_factory) != unset) for f in dataclasses.fields(kind)}


def _is_enum(hint):
    return isinstance(hint, type) and issubclass(hint, Enum)


def _classes_in(hint, found):
    if _is_enum(hint) or hint in _PLAIN or hint in found or get_origin(hint) is Literal:
        return
    if get_origin(hint) is None and isinstance(hint, type):
        found.append(hint)
        parts = [each for name, (each, _) in _fields(hint).items() if (hint, name) not in _SENT_IN_SHORT]
    else:
        parts = get_args(hint)[:1] if get_origin(hint) is Annotated else get_args(hint)
    for part in parts:
        _classes_in(part, found)


def _names(classes):
    """A name that two classes have is given its game's before it."""
    counts = Counter(kind.__name__ for kind in classes)
    names = {}
    for kind in classes:
        is_ambiguous = counts[kind.__name__] > 1 or kind.__name__ in ("View", "Error")
        names[kind] = kind.__module__.split(".")[2].title() * is_ambiguous + kind.__name__
    return names | _RENAMED


def _written(hint, names):
    origin = get_origin(hint)
    parts = get_args(hint)
    if _is_enum(hint):
        return " | ".join(f'"{each.value}"' for each in hint)
    if origin is None:
        return (_PLAIN | names)[hint]
    if origin is Annotated:
        return _written(parts[0], names)
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(_written(part, names) for part in parts))
    if origin in (dict, Mapping):
        return f"Record<string, {_written(parts[1], names)}>"
    if origin is tuple and parts[-1] is not ...:
        return f"[{', '.join(_written(part, names) for part in parts)}]"
    assert origin in (tuple, list, frozenset, Sequence), hint
    item = _written(parts[0], names)
    return f"({item})[]" if re.search(r" \| ", item) else f"{item}[]"


def _object(kind, names, *, is_request):
    fields = [
        f"{name}{'?' * (is_request and has_default)}: {_SENT_IN_SHORT.get((kind, name)) or _written(hint, names)}"
        for name, (hint, has_default) in _fields(kind).items()
        if name != "games_own"  # each of those is sent as a field by itself
    ]
    if is_request or issubclass(kind, reports.BaseReport):
        fields.insert(0, f'type: "{tag_of(kind)}"')
    return f"{{{', '.join(fields)}}}"


def types_js():
    sent = [*get_args(reports.RoomReport), *(kind for entry in ENTRIES.values() for kind in entry.reports)]
    asked = [*get_args(requests.Request), *(kind for entry in ENTRIES.values() for kind in entry.requests)]
    classes = []
    for root in (*sent, *(entry.view for entry in ENTRIES.values()), *_NOTES.values(), *_IN_ASSETS_OR_UNTYPED_FIELDS):
        _classes_in(root, classes)
    names = _names(classes)
    types = _BASICS | {names[kind]: _object(kind, names, is_request=False) for kind in classes}
    for game, notes in _NOTES.items():
        own = f"view: {names[ENTRIES[game].view]}, notes: {names[notes]}"
        types[f"{game.title()}State"] = f'Omit<State, "view" | "notes"> & {{{own}}}'
    types["Report"] = " | ".join(names[kind] for kind in sent)
    types["Request"] = " | ".join(_object(kind, names, is_request=True) for kind in asked)
    wrapper = textwrap.TextWrapper(120, initial_indent=" * ", subsequent_indent=" *   ", break_on_hyphens=False)
    lines = [wrapper.fill(f"@typedef {{{written}}} {name}") for name, written in types.items()]
    heading = "// The host's messages. Do not edit this file: tests/support/page_types.py makes it from their classes."
    return "\n".join([heading, "", "/**", *lines, " */", "", "export {};", ""])


if __name__ == "__main__":
    FILE.write_text(types_js(), encoding="utf-8", newline="\n")
