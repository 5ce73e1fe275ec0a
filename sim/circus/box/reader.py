"""Reading a designer's folder into a box."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast

from tada.models.base.documents import MAX_NAME_LENGTH, Document, Wording, fold
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Words, say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.names import is_called
from tada.models.pieces.opening import open_prop
from tada.models.pieces.props import FORMAT as PROP_FORMAT
from tada.models.pieces.props import PropFile, build_kind
from tada.sim.circus.box.box import CARD_SECTIONS, SECTIONS, STANDARD, Box, BoxOrPath, Entry
from tada.sim.circus.box.cards import FORMAT, MAX_ENTRIES, BoxFile, PieceTile
from tada.sim.circus.box.folder import is_prop_file, is_puzzle, is_scene, loose_drawings, prop_name, read_documents
from tada.sim.circus.box.kind_names import with_ids
from tada.sim.circus.box.material import read_material, with_material
from tada.sim.circus.box.patterns import WILDCARDS
from tada.sim.circus.box.validation import check_box

Sections = dict[str, dict[str, Entry]]


def as_box(box: BoxOrPath) -> Box:
    """The standard box for None, and a designer's for its folder."""
    if box is None or isinstance(box, Box):
        return box or STANDARD
    return load_box(box)


def load_box(folder: str | PathLike[str], *, loose: bool = False) -> Box:
    """The standard box with a folder's props, tiles and cards laid over it. Anything wrong raises `BadInput`.

    In a folder with no box file, each drawing or model is a piece on a tile of its own. With `loose` that goes for any
    folder's drawings that no file names, and one that cannot be read is only noted in `Box.unread`.
    """
    folder = Path(folder)
    return box_of(folder, read_documents(folder), loose=loose)


def box_of(folder: Path, files: Sequence[Document], *, loose: bool = False) -> Box:
    """The box that a folder is when it has these TOML files."""
    puzzles = [document for document in files if is_puzzle(document)]
    documents = [document for document in files if not (is_scene(document) or is_puzzle(document))]
    drawings = loose_drawings(folder, files)
    if not (documents or puzzles or drawings or loose):
        raise BadInput(say("this folder has no drawings, and no props, tiles or cards in a .toml file"), folder)
    material = read_material(documents)
    own, without = read_sections([with_material(document, material) for document in documents])
    for name, entry in own["props"].items():
        if name in BUILT_IN and entry.table.role is None:
            raise entry.error(say('this replaces a standard piece, so it needs a role, such as "{name}"', name=name))
    kinds = build_kinds(own["props"], BUILT_IN)
    unread = []
    if loose or not (documents or puzzles):
        unread = _add_drawings(drawings, material, kinds, own)
        if unread and not loose:
            raise unread[0]
    standard = _standard_sections(without)
    sections = {name: standard[name] | with_ids(name, own[name], kinds) for name in SECTIONS}
    sections["props"] = own["props"]
    title = _title(folder, documents)
    box = Box(kinds, sections, puzzles, folder=folder, title=title, material=material, loose=drawings, unread=unread)
    try:
        check_box(box, box.own_cards)
    except BadInput as error:
        raise error.within(folder) from None
    return box


def _standard_sections(without: Sequence[Entry]) -> Sections:
    sections = {section: dict(STANDARD.entries(section)) for section in SECTIONS}
    known = [*SECTIONS, *STANDARD.demands, *STANDARD.tiles] if without else []
    for entry in without:
        if entry.table not in known:
            raise entry.error(unknown(say("card"), entry.table, known))
        if entry.table in sections:
            sections[entry.table].clear()
        else:
            for section in (*CARD_SECTIONS, "tiles"):
                sections[section].pop(entry.table, None)
    return sections


def _title(folder: Path, documents: Sequence[Document]) -> Words:
    """The first that a file gives, or else the folder's name."""
    for document in documents:
        if "title" in document.data:
            return Wording.model_validate(document.data["title"]).words
    return Words(legible(folder.resolve().name))


def _add_drawings(
    drawings: Sequence[Path], material: Mapping[str, Any], kinds: ChainMap[str, Kind], own: Sections
) -> list[BadInput]:
    """Add a kind and a tile for each drawing, and return why any could not be read."""
    if len(drawings) > MAX_ENTRIES:
        cause = say("this is too long: {n}, and the limit is {limit}", n=len(drawings), limit=MAX_ENTRIES)
        raise BadInput(cause, drawings[0].parent)
    unread = []
    for path in drawings:
        name = prop_name(path)
        if name in kinds.maps[0]:  # another form of a piece that is here, such as its cut file
            continue
        try:
            if name in BUILT_IN or name in WILDCARDS:
                raise BadInput(say("{name} is the name of a standard piece; rename the file", name=quoted(name)), path)
            kind = open_prop(path, known=kinds, defaults=material)
        except BadInput as error:
            unread.append(error.within(path))
            continue
        kinds[kind.name] = kind
        tile = PieceTile(deck="component", pieces=(kind.name,))
        own["tiles"].setdefault(tile_id(kind.name), Entry(tile, Document({}, path), ()))
    return unread


def tile_id(kind: str) -> str:
    """Of the tile that hands out a new piece."""
    return f"one-{kind}"[:MAX_NAME_LENGTH]


def read_sections(documents: Sequence[Document], limit: int = MAX_ENTRIES) -> tuple[Sections, list[Entry]]:
    """The entries of some box files by section, and what they ask to be left out of the standard box."""
    sections: Sections = {section: {} for section in ("props", *SECTIONS)}
    without: list[Entry] = []

    def add(section: str, name: str, entry: Entry) -> None:
        if earlier := sections[section].get(fold(name)):
            raise entry.error(say("{name} is also defined in {file}", name=quoted(name), file=earlier.document.file))
        if len(sections[section]) >= limit:
            raise entry.error(say("this is too long: {n}, and the limit is {limit}", n=section, limit=limit))
        sections[section][fold(name)] = entry

    for document in documents:
        if document.file and is_prop_file(document):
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


def build_kinds(props: Mapping[str, Entry], known: Mapping[str, Kind]) -> ChainMap[str, Kind]:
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
