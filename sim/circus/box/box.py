"""A box: the kinds, tiles and cards that a game or a scene is played with."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tada.models.base.documents import Document, Key, read_toml
from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import Text, Words, say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.cards import FORMAT, BoxFile, Card, Challenge, Demand, Guest, PieceTile, Suit
from tada.sim.state.layout import ORDINARY, Surroundings

FOLDER = Path(__file__).parent / "standard"
CARD_SECTIONS = ("demands", "guests", "challenges")
SECTIONS = ("colours", *CARD_SECTIONS, "tiles", "supply")

Deck = Literal["component", "act1", "act2", "act3"]
ACT_DECKS: tuple[Deck, ...] = ("act1", "act2", "act3")


class Entry(NamedTuple):
    """A table of a box, and where it is written."""

    table: Any
    document: Document
    keys: tuple[Key, ...]

    @property
    def is_standard(self) -> bool:
        return self.document.file is not None and self.document.file.parent == FOLDER

    def error(self, cause: Text, *keys: Key) -> BadInput:
        return self.document.error(cause, *self.keys, *keys)


@dataclass(frozen=True)
class DraftTile:
    """What a player drafts. An act-two tile has its guest star's id, and an act-three tile its challenge's."""

    id: str
    deck: Deck
    pieces: tuple[str, ...] = ()  # kinds


class Box:
    """Nothing in it changes. A section that it was not given is the standard box's, read when first asked for."""

    def __init__(
        self,
        kinds: Mapping[str, Kind],
        sections: Mapping[str, Mapping[str, Entry]],
        puzzles: Sequence[Document] = (),
        *,
        folder: Path | None = None,
        title: Words | None = None,
        material: Mapping[str, Any] | None = None,
        loose: Sequence[Path] = (),
        unread: Sequence[BadInput] = (),
    ) -> None:
        self.kinds = kinds
        self.puzzles = puzzles  # the files of its own, which are no part of a game
        self.folder = folder  # None for the standard box, and for one out of a save
        self.title = title
        self.material = dict(material or {})  # the keys of its `[material]` table
        self.loose = loose  # the drawings in its folder that no file names
        self.unread = unread  # why some of those could not be made pieces
        self._sections = dict(sections)

    @property
    def surroundings(self) -> Surroundings:
        """Of the table that it is played on."""
        return replace(ORDINARY, floor_friction=self.material.get("floor_friction", ORDINARY.floor_friction))

    @property
    def own_kinds(self) -> Mapping[str, Kind]:
        """The kinds that the box itself defines. Looking at the others would build them."""
        return self.kinds.maps[0] if isinstance(self.kinds, ChainMap) else {}

    def own(self, section: str) -> list[str]:
        """The ids in a section that the box adds to the standard one, or replaces in it."""
        return [name for name, entry in self.entries(section).items() if not entry.is_standard]

    @property
    def own_cards(self) -> list[str]:
        return [card for section in CARD_SECTIONS for card in self.own(section)]

    def __reduce_ex__(self, protocol: Any) -> Any:
        """The standard box is pickled by its name, since every process has its own."""
        return "STANDARD" if self is STANDARD else super().__reduce_ex__(protocol)

    def entries(self, section: str) -> Mapping[str, Entry]:
        if section not in self._sections:
            document = read_toml(FOLDER / f"{section}.toml")
            document.format_number(FORMAT)
            tables = getattr(document.parse(BoxFile), section)
            self._sections[section] = {name: Entry(table, document, (section, name)) for name, table in tables.items()}
        return self._sections[section]

    def _tables(self, section: str) -> dict[str, Any]:
        return {name: entry.table for name, entry in self.entries(section).items()}

    @cached_property
    def colours(self) -> Mapping[str, Suit]:
        return self._tables("colours")

    @cached_property
    def demands(self) -> Mapping[str, Demand]:
        return self._tables("demands")

    @cached_property
    def guests(self) -> Mapping[str, Guest]:
        return self._tables("guests")

    @cached_property
    def challenges(self) -> Mapping[str, Challenge]:
        return self._tables("challenges")

    @cached_property
    def supply(self) -> Mapping[str, int]:
        return self._tables("supply")

    @cached_property
    def tiles(self) -> Mapping[str, DraftTile]:
        """The tiles of all four decks."""
        plain: dict[str, PieceTile] = self._tables("tiles")
        return (
            {name: DraftTile(name, tile.deck, tile.pieces) for name, tile in plain.items()}
            | {name: DraftTile(name, "act2", (name,)) for name in self.guests}
            | {name: DraftTile(name, "act3") for name in self.challenges}
        )

    def deck(self, deck: Deck) -> list[str]:
        return sorted(name for name, tile in self.tiles.items() if tile.deck == deck)

    def card_ids(self) -> Iterator[str]:
        return (name for section in CARD_SECTIONS for name in self.entries(section))

    def card_entry(self, card: str) -> Entry:
        for section in CARD_SECTIONS:
            if card in self.entries(section):
                return self.entries(section)[card]
        raise BadInput(unknown(say("card"), card, self.card_ids()))

    def card(self, card: str) -> Card:
        """A demand, a guest star or a challenge, by its id."""
        table: Card = self.card_entry(card).table
        return table


STANDARD = Box(BUILT_IN, {})
BoxOrPath = Box | str | PathLike[str] | None
