"""What a game gives the controller."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import Field

from tada.models.base.documents import Count, Document, Keyword, Name, Schema
from tada.models.base.errors import BadInput
from tada.models.base.text import Text
from tada.sim.state.hands import HandStyle
from tada.sim.turns.chance import Chance
from tada.sim.turns.data import Action, Json
from tada.sim.turns.rounds import Round

View = TypeVar("View")
Checked = TypeVar("Checked")
Event = TypeVar("Event")

FACE_COUNT = 8


class IllegalAction(BadInput):
    """An action that was refused, with the reason as its `cause`. Nothing has changed."""


class SeatSchema(Schema):
    name: Name
    bot: Keyword | None = None
    hand: HandStyle = "gentle"
    face: Annotated[Count, Field(lt=FACE_COUNT)] | None = None


@dataclass(frozen=True)
class Seat:
    """A place at the table: a person's, or the named bot's."""

    name: str
    bot: str | None = None
    hand: HandStyle = "gentle"  # with which a person stacks. No rule depends on it
    face: int | None = None  # by which screens show the player. With none, the room gives one

    def __post_init__(self) -> None:
        tidy = Document({"name": self.name, "bot": self.bot, "hand": self.hand, "face": self.face}).parse(SeatSchema)
        object.__setattr__(self, "name", tidy.name)
        object.__setattr__(self, "bot", tidy.bot)
        object.__setattr__(self, "hand", "gentle" if tidy.bot else tidy.hand)


@dataclass(frozen=True)
class Standing:
    """Where a game stands, without its secrets. A co-operative game gives `won`; any other gives `scores`."""

    summary: Text
    won: bool | None = None
    scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] = ()  # seats, once the game is over
    details: Mapping[str, Json] = field(default_factory=dict)  # more for `tada replay --json`


class Game(ABC, Generic[View, Checked, Event]):
    """The rules and the state of one game. It is over when nobody is acting in `round`.

    The state must follow from the seats, the set-up, the shuffles and the actions with their times, and nothing else.
    """

    name: ClassVar[str]  # in saves and commands
    title: ClassVar[Text]
    seat_counts: ClassVar[range]
    bots: ClassVar[tuple[str, ...]] = ()

    round: Round
    _seats: tuple[Seat, ...]  # kept by a game whose sentences name the players

    @abstractmethod
    def __init__(self, seats: tuple[Seat, ...], setup: Json, chance: Chance) -> None:
        """Lay out the game and start its first round. A bad `setup` raises `BadInput`."""

    @abstractmethod
    def legal_actions(self, seat: int) -> Sequence[Action]:
        """The choices of a seat that is acting. Actions that are made up and not chosen from a list are left out."""

    @abstractmethod
    def check(self, seat: int, action: Action) -> Checked:
        """Read any JSON object from an acting seat into what `apply` takes, or raise `BadInput`. Change nothing."""

    @abstractmethod
    def apply(self, seat: int, action: Checked) -> Sequence[Event]:
        """Carry out a checked action, and tell what happened, in order. Events are public: they hold no secret."""

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """What `seat` may know, or with None an onlooker. It is annotated plain data, which play never alters."""

    @abstractmethod
    def standing(self) -> Standing:
        """Where the game stands."""

    def rename(self, seats: tuple[Seat, ...]) -> None:
        """The same seats, with the names that they have now."""
        self._seats = seats


AnyGame = Game[Any, Any, Any]
Games = Mapping[str, type[AnyGame]]
