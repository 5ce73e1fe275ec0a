"""Changing a box's files. The changes are tried on a copy in memory, and are saved together or not at all."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from tada.models.base.documents import Document, fold, parse_toml
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import MAX_TEXT_BYTES, read_bytes, stamp
from tada.models.base.outputs import write_documents
from tada.models.base.text import Words, say
from tada.models.base.toml_editing import as_toml_reads, encoded_like, toml_value, update_table
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import FORMAT
from tada.sim.circus.box.folder import is_prop_file, is_puzzle, is_scene, read_documents
from tada.sim.circus.box.reader import box_of

MAX_ID_LENGTH = 60
_NOT_IN_AN_ID = re.compile(r"[^\w-]+")


class IdInUse(BadInput):
    """Something in the box has this id. Forcing replaces it."""


def in_use(name: str) -> IdInUse:
    return IdInUse(say("{name} is in the box already; choose another id, or use --force", name=quoted(name)))


def id_from(name: str) -> str:
    """An id for something that a person has named: "High dive!" gives high-dive."""
    found = _NOT_IN_AN_ID.sub("-", fold(name))[:MAX_ID_LENGTH].strip("-")
    if not found:
        raise BadInput(say("a name needs at least one letter or digit"))
    return found


def title_from(name: str) -> Words:
    """A title for something that has only an id: high-dive gives "High dive"."""
    return Words(name.replace("-", " ").capitalize())


def reworded(old: Words, typed: str | None) -> Words:
    """What was typed. If that is nothing new, the old words stay, in both languages."""
    return Words(typed) if typed and typed not in (old.en, old.ko) else old


def checked_id(text: str) -> str:
    """An id also names a file, so it may hold little else than letters and digits."""
    name = fold(text)
    if not name or len(name) > MAX_ID_LENGTH or _NOT_IN_AN_ID.search(name):
        cause = say(
            "an id is 1 to {limit} letters, digits and hyphens, not {value}", limit=MAX_ID_LENGTH, value=quoted(text)
        )
        raise BadInput(cause, place="--id")
    return name


class BoxEditor:
    """An entry is changed in the file that has it, whose comments and layout stay. A new one goes in `box.toml`."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise BadInput(say("this is a file, not a folder"), folder)
        self.folder = folder
        found = read_documents(folder) if folder.exists() else []
        self._files = {document.file: document for document in found if document.file}
        self._stamps = {path: stamp(path) for path in self._files}
        self._changed: set[Path] = set()

    @property
    def is_new(self) -> bool:
        """Whether the folder has no box file and no puzzle yet."""
        return all(is_scene(document) and not is_puzzle(document) for document in self._files.values())

    def box(self, *, loose: bool = False) -> Box:
        """As it would be after saving. Anything wrong with it raises `BadInput`."""
        return box_of(self.folder, list(self._files.values()), loose=loose)

    def table(self, section: str, name: str) -> dict[str, Any] | None:
        """An entry as it is typed, if one of the folder's files has it."""
        found = self._find(section, name)
        if found is None:
            return None
        document, key = found
        table = document.data if key is None else document.data[section][key]
        return {key: value for key, value in table.items() if key != "format"}

    def file_of(self, section: str, name: str) -> Path:
        """The file that has an entry, or that would get it."""
        found = self._find(section, name)
        return found[0].file if found and found[0].file else self._main_file()

    def put(self, section: str, name: str, values: Mapping[str, object]) -> None:
        found = self._find(section, name)
        with self._editing(self.file_of(section, name)) as (document, data):
            if found is None:
                entries = document.setdefault(section, tomlkit.table(is_super_table=True))
                has_headers = isinstance(entries, Table) and not _is_dotted(document, section)
                entries[name] = _block(values) if has_headers else toml_value(values)
                data.setdefault(section, {})[name] = values
            elif (key := found[1]) is None:
                values = {"format": data["format"], **values}
                update_table(document, values)
                data.clear()
                data.update(values)
            else:
                update_table(document[section][key], values)
                data[section][key] = values

    def remove(self, section: str, name: str) -> None:
        if found := self._find(section, name):
            with self._editing(self.file_of(section, name)) as (document, data):
                for tables in (document, data):
                    del tables[section][found[1]]
                    if not tables.get(section, True):
                        del tables[section]

    def set_title(self, title: str) -> None:
        titled = [path for path, document in self._box_files().items() if "title" in document.data]
        with self._editing(titled[0] if titled else self._main_file()) as (document, data):
            document["title"] = data["title"] = legible(title)

    def put_file(self, path: Path, text: str) -> None:
        self._files[path] = parse_toml(legible(text), path)
        self._changed.add(path)

    def save(self) -> None:
        contents: dict[Path, str | bytes] = {}
        for path in self._changed:
            if stamp(path) != self._stamps.get(path):
                raise BadInput(say("this file was changed meanwhile, so nothing was saved; try again"), path)
            text = self._files[path].text
            contents[path] = encoded_like(read_bytes(path, MAX_TEXT_BYTES), text) if path.exists() else text
        write_documents(contents)

    def _box_files(self) -> dict[Path, Document]:
        return {path: each for path, each in self._files.items() if not (is_scene(each) or is_puzzle(each))}

    def _find(self, section: str, name: str) -> tuple[Document, str | None] | None:
        """The file that has an entry, and its key as it is spelt there. A prop that is a whole file has no key."""
        for path, document in self._box_files().items():
            if section == "props" and is_prop_file(document) and fold(legible(path.stem)) == name:
                return document, None
            entries = document.data.get(section)
            for key, table in entries.items() if isinstance(entries, dict) else ():
                if fold(key) == name and isinstance(table, dict):
                    return document, key
        return None

    def _main_file(self) -> Path:
        """`box.toml`, unless that name has been given to a scene or a prop."""
        usable = {path for path, document in self._box_files().items() if not is_prop_file(document)}
        paths = (self.folder / ("box.toml" if number == 1 else f"box-{number}.toml") for number in count(1))
        return next(path for path in paths if path in usable or not path.exists())

    @contextmanager
    def _editing(self, path: Path) -> Iterator[tuple[Any, dict[str, Any]]]:
        """Gives a file as tomlkit keeps it and as plain data, to be changed alike. The second is to check the first."""
        text = self._files[path].text if path in self._files else f"format = {FORMAT}\n"
        data = parse_toml(text, path).data
        try:
            document = tomlkit.parse(text)
            yield document, data
            text = tomlkit.dumps(document)
            is_right = tomllib.loads(text) == as_toml_reads(data)
        except (TOMLKitError, ValueError):
            is_right = False
        if not is_right:
            raise BadInput(say("this file is laid out in a way that Tada cannot edit, and is left as it was"), path)
        self.put_file(path, text)


def _is_dotted(document: Any, section: str) -> bool:
    """Whether a section is typed as `tiles.mine.deck = ...`, among the keys at the top of the file."""
    return any(key is not None and key.key == section and key.is_dotted() for key, _item in document.body)


def _block(values: Mapping[str, object]) -> Table:
    """A table as the manual writes them: a line for each piece of a pattern or of a scene."""
    table = tomlkit.table()
    for key, value in values.items():
        if key in ("pattern", "scene") and isinstance(value, Mapping):
            for name, inner in value.items():
                item = toml_value(inner)
                table.add(tomlkit.key([key, name]), item.multiline(True) if name == "pieces" else item)
        else:
            table.add(key, toml_value(value))
    table.add(tomlkit.nl())
    return table
