"""The rules of Leo.

Thirty tiles lie face down between Leo's bed and the barber's. Each turn a card moves him 1 to 4 tiles, and an animal
of another colour than the card keeps him talking for hours. After twelve hours he goes home, and tries again the next
day on the same path, which the players now partly remember.
"""

from __future__ import annotations

from collections.abc import Iterable

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say, say_n
from tada.sim.leo.bots import BOTS
from tada.sim.leo.events import Asked, DayBroke, Event, Flipped, Lost, NightFell, Played, SilenceEnded, Won
from tada.sim.leo.parts import (
    BED,
    CARDS,
    COLOURS,
    DAY_HOURS,
    DAYS,
    NAMES,
    OPENING_HOUR,
    SHOP,
    STEPS,
    TILES,
    Card,
    Tile,
    destination,
)
from tada.sim.leo.view import ADVICE, Phase, Setup, View
from tada.sim.turns import Action, Chance, Game, Json, Match, Round, Seat, Standing, clockwise_from

WAKE: Action = {"do": "wake"}  # ends the night's studying

_FACE_DOWN: tuple[Tile | None, ...] = (None,) * (SHOP + 1)


def play(card: Card) -> Action:
    """The action that plays `card`."""
    return {"do": "play", "colour": card.colour, "steps": card.steps}


def ask(bot: int) -> Action:
    """The action that spends one of the day's questions. It is not a turn, so it is never listed as legal."""
    return {"do": "ask", "bot": bot}


class Leo(Game[View, Card | int | None, Event]):
    name = "leo"
    title = say("Leo")
    seat_counts = range(2, 6)
    bots = tuple(BOTS)

    phase: Phase
    place: int
    hours: int
    silent: bool
    questions: int | None = None
    asked: tuple[int, ...] = ()

    def __init__(self, seats: tuple[Seat, ...], setup: Json, chance: Chance) -> None:
        self.setup = Document(setup).parse(Setup)
        if self.setup.starter >= len(seats):
            raise BadInput(say("there is no seat {seat}", seat=self.setup.starter), place="starter")
        self._seats = seats
        self._chance = chance
        self.tiles = chance.shuffled("path", TILES)  # tiles[0] lies at place 1
        self.day = self.moves = 0
        self._go_home(self.setup.starter)
        self._wake()

    def legal_actions(self, seat: int) -> list[Action]:
        return [dict(WAKE)] if self.phase == "night" else [play(card) for card in self.hands[seat]]

    def check(self, seat: int, action: Action) -> Card | int | None:
        """A card to play, a bot to ask, or None to wake Leo."""
        if action.get("do") == "ask" and type(action.get("bot")) is int and len(action) == 2:
            return self._checked_question(action["bot"])
        if action == WAKE:
            if self.phase != "night":
                raise BadInput(say("Leo is awake already"))
            return None
        colour = action.get("colour", "")
        steps = action.get("steps")
        names_a_card = colour in COLOURS and type(steps) is int and steps in STEPS
        if not names_a_card or action.get("do") != "play" or len(action) != 3:
            raise BadInput(say("{value} is not an action", value=quoted(action)))
        if self.phase == "night":
            raise BadInput(say("it is night: study the open tiles, then start the new day"))
        card = Card(colour, action["steps"])
        if card not in self.hands[seat]:
            name = self._seats[seat].name
            raise BadInput(say("{name} has no {colour} {steps}", name=name, colour=NAMES[colour], steps=steps))
        return card

    def _checked_question(self, bot: int) -> int:
        if not 0 <= bot < len(self._seats) or self._seats[bot].bot is None:
            raise BadInput(say("only a bot can be asked"))
        if self.questions is None or bot in self.asked:
            raise BadInput(say("that question costs nothing"))
        if self.setup.advice == "none":
            raise BadInput(say("the bots give no advice in this game"))
        if self.silent:
            raise BadInput(say("No talking until Leo meets a parrot"))
        if self.phase == "night" or not self.questions:
            raise BadInput(say("there are no more questions until tomorrow"))
        return bot

    def apply(self, seat: int, action: Card | int | None) -> list[Event]:
        if isinstance(action, int):
            self.questions = (self.questions or 0) - 1
            self.asked = (*self.asked, action)
            return [Asked(seat, action)]
        self.asked = ()
        if action is None:
            closed = self._open_places()
            self._wake()
            return [DayBroke(self.day, self.starter, closed, self.silent)]
        events: list[Event] = [self._move(seat, action)]
        if self.place == SHOP:
            self._end("won")
            return [*events, Won(self.day, OPENING_HOUR + self.hours)]
        flipped = self._flip(action)
        events.append(flipped)
        if self.silent and flipped.tile.kind == "parrot":
            self.silent = False
            events.append(SilenceEnded())
        if self.hours < DAY_HOURS:
            self.round.finish(seat)
        elif self.day == DAYS:
            self._end("lost")
            events.append(Lost(self.place))
        else:
            self._go_home((seat + 1) % len(self._seats))
            events.append(NightFell(self.day, self.starter, self._open_places()))
        return events

    def _move(self, seat: int, card: Card) -> Played:
        start = self.place
        hand = self.hands[seat]
        index = hand.index(card)
        self.hands[seat] = hand[:index] + hand[index + 1 :]
        self.played += (card,)
        self.moves += 1
        self.place = destination(start, card.steps, self.setup.last_tile)
        return Played(seat, card, start, self.place)

    def _flip(self, card: Card) -> Flipped:
        tile = self.tiles[self.place - 1]
        before = self.hours
        cost = tile.cost(card.colour)
        self.face_up[self.place] = tile
        self.hours = min(before + cost, DAY_HOURS)
        return Flipped(self.place, tile, cost, OPENING_HOUR + before, OPENING_HOUR + self.hours)

    def _go_home(self, starter: int) -> None:
        count = len(self._seats)
        deck = self._chance.shuffled("cards", CARDS)
        # One card at a time from the starter, so that with three players the spare two fall where the rules want them.
        self.hands = [tuple(deck[(seat - starter) % count :: count]) for seat in range(count)]
        self.played: tuple[Card, ...] = ()
        self.phase = "night"
        self.starter = starter
        self.place = BED
        self.hours = 0
        self.silent = False
        # A bot never cuts a person's studying short.
        people = (seat for seat in clockwise_from(starter, count) if self._seats[seat].bot is None)
        self.round = Round.alone(next(people, starter))

    def _wake(self) -> None:
        self.day += 1
        self.questions = ADVICE[self.setup.advice].questions
        self.face_up = list(_FACE_DOWN)
        self.phase = "day"
        self.silent = self.setup.silent_morning
        self.round = Round.clockwise(len(self._seats), self.starter, laps=None)

    def _end(self, phase: Phase) -> None:
        self.phase = phase
        self.silent = False
        self.round = Round.nobody()

    def _open_places(self) -> tuple[int, ...]:
        return tuple([place for place, tile in enumerate(self.face_up) if tile])

    def view(self, seat: int | None) -> View:
        hands: list[tuple[Card, ...] | None]
        if self.setup.open_hands:
            hands = list(self.hands)
        else:
            hands = [None] * len(self.hands)
            if seat is not None:
                hands[seat] = self.hands[seat]
        acting = self.round.acting
        turn = acting[0] if acting else None
        if self.phase == "night":
            turn = self.starter
        return View(
            seat,
            self.setup,
            self.phase,
            self.day,
            self.hours,
            self.place,
            turn,
            tuple(self.face_up),
            tuple(hands),
            tuple(map(len, self.hands)),
            self.played,
            self.moves,
            self.silent,
            self.questions,
            self.asked,
        )

    def standing(self) -> Standing:
        day = self.day
        clock = OPENING_HOUR + self.hours
        won = self.phase == "won"
        if won:
            summary = say("Leo got his haircut on day {day}, at {clock}:00.", day=day, clock=clock)
        elif self.phase == "lost":
            summary = say("Five days have passed, and Leo did not reach the barber's.")
        elif self.phase == "night":
            summary = say("The night after day {day}: time to study the open tiles.", day=day)
        else:
            summary = say_n(
                "Day {day}, {clock}:00. Leo is {n} step from the barber's.",
                "Day {day}, {clock}:00. Leo is {n} steps from the barber's.",
                SHOP - self.place,
                day=day,
                clock=clock,
            )
        details = {
            "phase": self.phase,
            "day": day,
            "clock": clock,
            "place": self.place,
            "variants": self.setup.variants,
        }
        return Standing(summary, won=won, winners=tuple(range(len(self._seats))) if won else (), details=details)


LeoMatch = Match[View, Event]


def new_game(seats: Iterable[Seat], setup: Setup | None = None, seed: int | None = None) -> LeoMatch:
    setup = setup or Setup()
    usual = {key for key in ("advice", "trail") if getattr(setup, key) == Setup.model_fields[key].default}
    return Match(Leo, seats, setup.model_dump(mode="json", exclude=usual), seed)
