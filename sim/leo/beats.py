"""A move of Leo as a list of beats. Every screen acts out the same list, and the room's bots wait for as long."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from tada.models.base.text import Text, say
from tada.sim.leo import events
from tada.sim.leo.parts import Card, Tile
from tada.sim.state.presentation import SoundEffect

_STORIES = {
    "zebra": say("The zebra makes Leo count her stripes."),
    "rhino": say("The rhino needs his horn polished."),
    "crocodile": say("The crocodile shows off every single tooth."),
    "parrot": say("The parrot says everything twice. Twice!"),
    "lioness": say("The lioness invites Leo to a long picnic."),
    "signpost": say("A signpost! Leo knows the way."),
}
ENDINGS = {"won": say("What a haircut! Everyone wins!"), "lost": say("No haircut this time. But what lovely bows!")}

MoveSubject = Literal[
    "card",  # `seat` holds up its `card`
    "hop",  # to `place`
    "flip",  # the `tile` at `place` turns up
    "meeting",  # the `tile` is compared with the `card`, and costs `hours`
    "free",  # no time is lost
    "hour",  # the clock moves on to `clock`
    "talking",  # the silent morning ends
    "closing",  # the shop shuts
    "home",  # Leo goes back to bed
    "sleep",
    "mane",  # it grows to `mane` pieces
    "rewind",  # the clock returns to the morning
    "hide",  # the open tiles turn face down
    "sunrise",
    "won",
    "lost",
]


@dataclass(frozen=True)
class MoveBeat:
    """`MoveSubject` says which of the later fields each subject has."""

    subject: MoveSubject
    seconds: float
    sound: SoundEffect | None = None
    sentence: Text | None = None
    seat: int = 0
    card: Card | None = None
    place: int = 0
    tile: Tile | None = None
    hours: int = 0
    clock: int = 0
    mane: int = 0


def move_beats(happened: Sequence[events.Event], *, by_a_bot: bool) -> tuple[MoveBeat, ...]:
    """The beats of one action's events. A bot's card is held up for longer, since nobody saw it being chosen."""
    beats: list[MoveBeat] = []
    card = None
    for event in happened:
        match event:
            case events.Played():
                card = event.card
                beats += _walk(event, 0.9 if by_a_bot else 0.4)
            case events.Flipped():
                assert card is not None
                beats += _meet(event, card, ends_silence=events.SilenceEnded() in happened)
            case events.SilenceEnded():
                beats.append(MoveBeat("talking", 0.0, SoundEffect("birdsong", 0.4)))
            case events.NightFell():
                beats += _go_home()
                beats.append(MoveBeat("sleep", 1.1, SoundEffect("lullaby", 0.4)))
                beats.append(MoveBeat("mane", 1.1, SoundEffect("pop"), mane=event.mane))
                beats.append(MoveBeat("rewind", 0.9))
            case events.DayBroke():
                beats.append(MoveBeat("hide", 1.1, SoundEffect("swish", 0.5, 0.7)))
                beats.append(MoveBeat("sunrise", 1.5, SoundEffect("birdsong", 0.35)))
            case events.Won():
                beats += ending_beats("won")
            case events.Lost():
                beats += ending_beats("lost")
            case events.Asked():
                pass
            case _:
                assert_never(event)
    return tuple(beats)


def ending_beats(phase: str) -> tuple[MoveBeat, ...]:
    """None, unless the game is over. A screen that comes late to a finished game shows only these."""
    if phase == "won":
        return (MoveBeat("won", 1.1, SoundEffect("triumph"), ENDINGS["won"]),)
    if phase == "lost":
        return (*_go_home(), MoveBeat("lost", 1.1, SoundEffect("never_mind", 0.45), ENDINGS["lost"]))
    return ()


def _walk(played: events.Played, held_up_s: float) -> Iterator[MoveBeat]:
    """Each hop is a tone higher than the one before."""
    swish = SoundEffect("swish", 0.3, 1.4)
    yield MoveBeat("card", held_up_s, swish, seat=played.seat, card=played.card)
    for step, place in enumerate(range(played.start + 1, played.end + 1)):
        yield MoveBeat("hop", 0.36, SoundEffect("hop", 0.5, 2 ** (step / 6)), place=place)


def _meet(flipped: events.Flipped, card: Card, *, ends_silence: bool) -> Iterator[MoveBeat]:
    tile = flipped.tile
    if ends_silence:
        story = say("A parrot! Now everyone may talk.")
    elif tile.colour == card.colour:
        story = say("The same colour! Leo waves and hurries on.")
    else:
        story = _STORIES[tile.kind]
    yield MoveBeat("flip", 0.8, SoundEffect("swish", 0.5), place=flipped.place, tile=tile)
    voice = SoundEffect(tile.kind, 0.45)
    yield MoveBeat("meeting", 0.6, voice, story, card=card, place=flipped.place, tile=tile, hours=flipped.hours)
    if not flipped.hours:
        yield MoveBeat("free", 0.45, SoundEffect("chime", 0.5))
    for clock in range(flipped.clock_from + 1, flipped.clock_to + 1):
        tick_or_tock = SoundEffect("tick", 0.6, 1.0 if clock % 2 else 0.8)
        yield MoveBeat("hour", 0.36, tick_or_tock, clock=clock)


def _go_home() -> Iterator[MoveBeat]:
    yield MoveBeat("closing", 1.3, SoundEffect("alarm", 0.35))
    yield MoveBeat("home", 1.2, SoundEffect("hop", 0.4))
