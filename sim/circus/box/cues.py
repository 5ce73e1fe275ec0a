"""The length of the music, and the cues of an on-cue challenge."""

from __future__ import annotations

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from tada.models.base.documents import Number, Schema, folded
from tada.models.base.text import Text, say

MUSIC_S = 120.0
SHORT_MUSIC_S = 60.0
WARNING_S = 5.0  # a cue is shown as coming for this long
EARLY_S = 1.5  # a press this soon before a cue jumps it, and a piece to be set down must be in hand by then
STRAYS_FORGIVEN = 2  # presses that answer nothing; one more loses the challenge

Sound = Literal["cymbal", "drum_roll", "fanfare", "whistle", "bell", "cheer"]
Gesture = Literal["bow", "wave", "thank"]
Answer = Literal[Gesture, "hands_off", "set_down", "ta_da"]
GESTURES: tuple[Gesture, ...] = get_args(Gesture)

SOUND_NAMES: dict[Sound, Text] = {
    "cymbal": say("Cymbal"),
    "drum_roll": say("Drum roll"),
    "fanfare": say("Fanfare"),
    "whistle": say("Whistle"),
    "bell": say("Bell"),
    "cheer": say("Cheering"),
}
WAITS: dict[Answer, Text] = {  # what is said while a cue is coming. To obey its prompt then would miss it
    "bow": say("Wait… then bow"),
    "wave": say("Wait… then wave"),
    "thank": say("Wait… then thank the crowd"),
    "hands_off": say("Empty your hand in time"),
    "set_down": say("Hold a piece, and wait…"),
    "ta_da": say("Wait… then call Ta-da!"),
}
PROMPTS: dict[Answer, Text] = {
    "bow": say("Take a bow!"),
    "wave": say("Wave!"),
    "thank": say("Thank the crowd!"),
    "hands_off": say("Hands off!"),
    "set_down": say("Set it down!"),
    "ta_da": say("Call Ta-da!"),
}


class Cue(Schema):
    """It opens at `at_s`, more than `EARLY_S` after the cue before it closes, and closes before the music ends."""

    sound: Annotated[Sound, BeforeValidator(folded)]
    answer: Annotated[Answer, BeforeValidator(folded)]
    at_s: Annotated[Number, Field(ge=WARNING_S, le=MUSIC_S)]
    open_s: Annotated[Number, Field(ge=0.5, le=60)] = 3.0

    @property
    def closes_s(self) -> float:
        return self.at_s + self.open_s
