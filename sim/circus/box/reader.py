"""Reading a designer's folder into a box, and holding its names against each other."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast

from tada.models.base.documents import Document, fold, read_toml
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Words, say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import BASIC_KINDS, Kind
from tada.models.pieces.names import is_called, unknown_kind
from tada.models.pieces.props import FORMAT as PROP_FORMAT
from tada.models.pieces.props import PropFile, PropTable, build_kind
from tada.scenes import scene_files
from tada.sim.circus.box.box import CARD_SECTIONS, SECTIONS, STANDARD, Box, BoxOrPath, Entry
from tada.sim.circus.box.cards import FORMAT, MAX_ENTRIES, BoxFile
from tada.sim.circus.box.patterns import WILDCARDS
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.box.spelling import with_ids
from tada.sim.circus.box.supply import check_supply

MAX_FILES = 1000

Sections = dict[str, dict[str, Entry]]


def as_box(box: BoxOrPath) -> Box:
    """The standard box for None, and a designer's for its folder."""
    if box is None or isinstance(box, Box):
        return box or STANDARD
    return load_box(box)


def load_box(folder: str | PathLike[str]) -> Box:
    """The standard box with a folder's props, tiles and cards laid over it. Anything wrong raises `BadInput`."""
    folder = Path(folder)
    if not folder.is_dir():
        raise BadInput(say("there is no such folder"), folder)
    files = scene_files(folder)
    if len(files) > MAX_FILES:
        raise BadInput(say("this is too long: {n}, and the limit is {limit}", n=len(files), limit=MAX_FILES), folder)
    everything = list(map(read_toml, files))
    puzzles = list(filter(is_puzzle, everything))
    documents = [document for document in everything if not (_is_scene(document) or is_puzzle(document))]
    if not documents and not puzzles:
        raise BadInput(say("this folder has no props, tiles or cards in a .toml file"), folder)
    own, without = read_sections(documents)
    sections = {section: dict(STANDARD.entries(section)) for section in SECTIONS}
    for entry in without:
        if entry.table in sections:
            sections[entry.table].clear()
            continue
        standard = [*SECTIONS, *STANDARD.demands, *STANDARD.tiles]
        if entry.table not in standard:
            raise entry.error(unknown(say("card"), entry.table, standard))
        for section in (*CARD_SECTIONS, "tiles"):
            sections[section].pop(entry.table, None)
    for name, entry in own["props"].items():
        if name in BUILT_IN and entry.table.role is None:
            raise entry.error(say('this replaces a standard piece, so it needs a role, such as "{name}"', name=name))
    kinds = build_kinds(own["props"], BUILT_IN)
    own = {name: with_ids(name, own[name], kinds) for name in SECTIONS}
    box = Box(kinds, {name: sections[name] | own[name] for name in SECTIONS}, puzzles)
    try:
        check_box(box, [card for section in CARD_SECTIONS for card in own[section]])
    except BadInput as error:
        raise error.within(folder) from None
    return box


def _is_scene(document: Document) -> bool:
    return "pieces" in document.data or "expect" in document.data


def is_puzzle(document: Document) -> bool:
    return "goal" in document.data


def _is_prop(document: Document) -> bool:
    return any(key in PropTable.model_fields for key in document.data)


def is_box_file(document: Document) -> bool:
    """Whether a TOML file is plainly part of a box, and no scene. One with only `[props]` can be read as either."""
    data = document.data
    tables = any(isinstance(data.get(section), dict) for section in SECTIONS)
    return not _is_scene(document) and (tables or "without" in data or _is_prop(document))


def read_sections(documents: Sequence[Document]) -> tuple[Sections, list[Entry]]:
    """The entries of some box files by section, and what they ask to be left out of the standard box."""
    sections: Sections = {section: {} for section in ("props", *SECTIONS)}
    without: list[Entry] = []

    def add(section: str, name: str, entry: Entry) -> None:
        if earlier := sections[section].get(fold(name)):
            raise entry.error(say("{name} is also defined in {file}", name=quoted(name), file=earlier.document.file))
        if len(sections[section]) >= MAX_ENTRIES:
            raise entry.error(say("this is too long: {n}, and the limit is {limit}", n=section, limit=MAX_ENTRIES))
        sections[section][fold(name)] = entry

    for document in documents:
        if document.file and _is_prop(document) and not any(section in document.data for section in sections):
            document.format_number(PROP_FORMAT)
            add("props", legible(document.file.stem), Entry(document.parse(PropFile), document, ()))
            continue
        document.format_number(FORMAT)
        table = document.parse(BoxFile)
        without += [Entry(name, document, ("without", index)) for index, name in enumerate(table.without)]
        for section in sections:
            for name, value in getattr(table, section).items():
                add(section, name, Entry(value, document, (section, name)))
    return sections, without


def build_kinds(props: Mapping[str, Entry], known: Mapping[str, Kind]) -> Mapping[str, Kind]:
    """The `known` kinds, with the props laid over them. Props may refer to each other in any order."""
    built: dict[str, Kind] = {}
    kinds = ChainMap(built, cast(Any, known))
    waiting = dict(props)
    needs = {name: _needed(entry, props, known) for name, entry in props.items()}
    while waiting:
        ready = [n for n in waiting if not (needs[n] - {n}) & waiting.keys()]
        if not ready:
            cause = say("{props} refer to each other in a circle", props=list(waiting))
            raise next(iter(waiting.values())).error(cause)
        for name in ready:
            entry = waiting.pop(name)
            if name in WILDCARDS:
                raise entry.error(say("{name} has a meaning on cards, so no prop can be called that", name=name))
            built[name] = build_kind(name, entry.table, kinds, entry.document, *entry.keys)
    return kinds


def _needed(entry: Entry, props: Mapping[str, Entry], known: Mapping[str, Kind]) -> set[str]:
    """The ids of the kinds that a prop is built from."""
    named = {entry.table.like, entry.table.role} - {None}
    others = [name for name in named if name not in props and name not in known]
    labels = {key: prop.table.name.words if prop.table.name else Words(key) for key, prop in props.items() if others}
    return named | {key for key, label in labels.items() for name in others if is_called(name, key, label)}


def check_box(box: Box, new_cards: Sequence[str]) -> None:
    """Raise `BadInput` for the first thing that would stop a game. Only the pictures of `new_cards` are read."""
    for error in (*_bad_ids(box), *_bad_kinds(box), *_bad_colours(box)):
        raise error
    check_supply(box)
    for card in pictured_cards(box):
        if card in new_cards:
            picture(box, card)


def _bad_ids(box: Box) -> Iterator[BadInput]:
    seen: dict[str, Entry] = {}
    for section in (*CARD_SECTIONS, "tiles"):
        for name, entry in box.entries(section).items():
            if name in seen:
                ours = seen[name] if entry is STANDARD.entries(section).get(name) else entry
                yield ours.error(say("another card or tile has the id {name}", name=quoted(name)))
            seen[name] = entry


def _bad_kinds(box: Box) -> Iterator[BadInput]:
    for name, entry in box.entries("supply").items():
        if name not in box.kinds:
            yield entry.error(unknown_kind(name, box.kinds))
    for entry in box.entries("tiles").values():
        for index, kind in enumerate(entry.table.pieces):
            if kind not in box.kinds:
                yield entry.error(unknown_kind(kind, box.kinds), "pieces", index)
    for name, entry in box.entries("guests").items():
        if name not in box.kinds:
            yield entry.error(unknown_kind(name, box.kinds))
        elif name in BASIC_KINDS or (name in _own(box) and box.kinds[name].role != name):
            yield entry.error(say('a guest star needs a prop of its own, with role = "{name}"', name=name))
        elif sum(slot.kind == name for slot in entry.table.pattern.values()) != 1:
            yield entry.error(say("exactly one piece must be of kind {kind}", kind=quoted(name)), "pattern")
    for entry in (*box.entries("demands").values(), *box.entries("guests").values()):
        for name, slot in entry.table.pattern.items():
            if slot.kind not in box.kinds and slot.kind not in WILDCARDS:
                yield entry.error(unknown_kind(slot.kind, box.kinds, *WILDCARDS), "pattern", name, "kind")


def _own(box: Box) -> Mapping[str, Kind]:
    """The kinds that the box itself defines. Looking at the others would build them."""
    return box.kinds.maps[0] if isinstance(box.kinds, ChainMap) else {}


def _bad_colours(box: Box) -> Iterator[BadInput]:
    for entry in box.entries("demands").values():
        if entry.table.colour not in box.colours:
            yield entry.error(unknown(say("colour"), entry.table.colour, box.colours), "colour")
    symbols = set()
    for entry in box.entries("colours").values():
        if entry.table.symbol in symbols:
            yield entry.error(say("{name} is used twice", name=quoted(entry.table.symbol)), "symbol")
        symbols.add(entry.table.symbol)
