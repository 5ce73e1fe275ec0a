"""The challenges without words: the handicaps, the cues, and what each needs to be built."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from PIL import Image

from tada.models.geometry.pose import Y, about
from tada.sim.circus.box.cards import Handicap, Needs
from tada.sim.circus.box.cues import Answer, Cue, Sound
from tada.ui.pictures import theme
from tada.ui.pictures.icons import ICONS, Icon, arc, area, arrow, dot, line
from tada.ui.pictures.illustration import Illustration
from tada.ui.pictures.rect import Rect

CHALLENGE_COLOUR = "#47467f"
_GLASS = "#cfe6f7"
_NOTE = (line(9, 17, 9, 6, 19, 4, 19, 15), dot(6.8, 17.5, 2), dot(16.8, 15.5, 2))
_PADLOCK = (area(6, 12, 18, 12, 18, 20, 6, 20), arc(12, 8.5, 4, 150, 390))
_STACK = (area(3, 15.5, 9, 15.5, 9, 20.5, 3, 20.5), area(15, 15.5, 21, 15.5, 21, 20.5, 15, 20.5),
          area(9, 5.5, 15, 5.5, 15, 10.5, 9, 10.5))  # fmt: skip
_SHAPES = (dot(12, 6, 3), area(2, 20.5, 6, 14, 10, 20.5), area(15, 15, 21, 15, 21, 20.5, 15, 20.5))

SOUND_SIGNS: dict[Sound, Icon] = {
    "cymbal": (area(2, 14, 12, 11, 22, 14), dot(12, 11, 1.4), line(12, 14, 12, 22), line(22, 2.5, 16, 7.5),
               line(4, 8, 2.5, 6), line(8.5, 6, 8, 3.5)),
    "drum_roll": (line(4, 11, 20, 11, 20, 21, 4, 21, 4, 11, 8, 21, 12, 11, 16, 21, 20, 11), line(4, 3, 10, 7.5),
                  line(20, 3, 14, 7.5)),
    "fanfare": (line(2, 11, 14, 11), area(13, 11, 21, 6, 21, 16), line(6, 8, 6, 16, 12, 16, 12, 11),
                line(9.5, 8, 9.5, 11)),
    "whistle": (dot(15.5, 15, 4.5), area(3, 10.5, 15, 10.5, 15, 13, 3, 13), line(11, 6.5, 9.5, 3),
                line(15, 6.5, 16.5, 3)),
    "bell": (area(4, 17, 7, 13.5, 7, 9.5, 17, 9.5, 17, 13.5, 20, 17), dot(12, 9.5, 5), dot(12, 20.5, 0.8),
             dot(12, 3, 0.3)),
    "cheer": (dot(6.5, 11, 1.6), area(5, 16, 8, 16, 8, 21, 5, 21), line(1.5, 6, 1.5, 12, 6.5, 17, 12, 12, 12, 6),
              dot(17.5, 11, 1.6), area(16, 16, 19, 16, 19, 21, 16, 21), line(22.5, 6, 22.5, 12, 17.5, 17, 12, 12)),
}  # fmt: skip
ANSWER_SIGNS: dict[Answer, Icon] = {
    "bow": (dot(18, 10.5, 2), line(8, 21, 8, 12, 10, 8.5, 14.5, 8.5), line(13, 9, 13.5, 15)),
    "wave": (dot(10, 7, 2.2), line(10, 11, 10, 16, 7, 21), line(10, 16, 13, 21), line(5, 15, 10, 12, 15, 10, 17, 5)),
    "thank": ICONS["heart"],
    "hands_off": (area(8.5, 12, 18.5, 12, 18.5, 17, 16, 21, 10, 21, 8.5, 18), line(8.5, 12, 8, 5),
                  line(11.8, 12, 11.7, 3), line(15.2, 12, 15.4, 3.5), line(18.5, 12, 19, 6), line(9, 19, 4, 13)),
    "set_down": (*arrow(line(12, 3, 12, 13)), line(4, 20, 20, 20)),
    "ta_da": ICONS["star"],
}  # fmt: skip


def _mirrored(art: Illustration) -> None:
    """The pointer goes left, and in the mirror the glove goes right."""
    art.plate(Rect(48, 4, 50, 92), _GLASS, 10, theme.BRASS)
    art.strokes([area(16, 30, 16, 62, 23, 55, 29, 67, 33, 65, 28, 53, 38, 53)], CHALLENGE_COLOUR)
    art.arrow(line(40, 82, 13, 82), CHALLENGE_COLOUR)
    art.held("blue", 73, 68, 34)
    art.arrow(line(57, 82, 84, 82), theme.RED)


def _spotlight(art: Illustration) -> None:
    art.plate(Rect(2, 2, 96, 96), theme.NIGHT, 10)
    art.piece("blue", 20, 93, 28, alpha=0.25)
    art.strokes([area(13, 12, 76, 24, 36, 72)], "#8a7444", 2)
    art.oval(Rect.around(60, 52, 64, 64), "#fff3b0")
    art.oval(Rect.around(13, 12, 13, 13), theme.GOLD)
    art.held("yellow", 60, 76, 32)


def _tower(art: Illustration, x: float) -> None:
    art.ring(x, 88, 46)
    art.piece("blue", x, 90, 24)
    art.piece("yellow", x, 66, 24)


def _fixed_camera(art: Illustration) -> None:
    """A padlocked camera, and no going round."""
    art.icon("camera", 28, 50, 52, CHALLENGE_COLOUR)
    art.strokes([line(28, 68, 14, 95), line(28, 68, 42, 95)], CHALLENGE_COLOUR, 4)
    _tower(art, 75)
    art.token(_PADLOCK, 47, 24, 40, theme.RED)


def _swaying_camera(art: Illustration) -> None:
    """A camera on a trapeze."""
    art.strokes([line(34, 3, 24, 62), line(66, 3, 76, 62), line(22, 62, 78, 62)], theme.BRASS)
    art.icon("camera", 50, 44, 46, CHALLENGE_COLOUR)
    for end in (54, 126):
        art.arrow(arc(50, 24, 62, 90, end), theme.RED)


def _no_second_grab(art: Illustration) -> None:
    """A piece picked up once, and picked up twice, counted in spots."""
    for count, x in ((1, 25), (2, 75)):
        art.held("blue", x, 54, 32)
        for spot in range(count):
            art.oval(Rect.around(x + 14 * spot - 7 * (count - 1), 65, 11, 11), CHALLENGE_COLOUR)
        art.verdict(x, 86, is_right=count == 1)


def _no_ghost(art: Illustration) -> None:
    art.ring(50, 87, 60)
    art.piece("yellow", 50, 90, 32, alpha=0.35)
    art.held("yellow", 50, 53, 32)
    art.token((*ICONS["eye"], line(4, 20, 20, 4)), 80, 66, 36, theme.RED)


def _shaky_hand(art: Illustration) -> None:
    for side in (-1, 1):
        art.piece("yellow", 50 + 8 * side, 86, 46, about(Y, -14 * side), alpha=0.3)
        zigzag = [value for step in range(6) for value in (50 + side * (36 + 8 * (step % 2)), 20 + 11 * step)]
        art.strokes([line(*zigzag)], theme.RED, 4)
    art.held("yellow", 50, 86, 46)


def _short_music(art: Illustration) -> None:
    """A clock with half of its time gone before the music starts."""
    art.oval(Rect.around(42, 56, 76, 76), theme.WHITE, CHALLENGE_COLOUR, 5)
    art.strokes([arc(42, 56, 29, -90, 90, filled=True)], theme.RED, 1)
    art.strokes([line(42, 56, 42, 30), line(42, 18, 42, 9), line(34, 8, 50, 8)], CHALLENGE_COLOUR, 5)
    art.token(_NOTE, 79, 23, 40, theme.GOLD)
    art.token("faster", 80, 81, 34, CHALLENGE_COLOUR)


_HANDICAPS: dict[Handicap, Callable[[Illustration], None]] = {
    "mirrored": _mirrored,
    "spotlight": _spotlight,
    "fixed_camera": _fixed_camera,
    "no_second_grab": _no_second_grab,
    "no_ghost": _no_ghost,
    "shaky_hand": _shaky_hand,
    "swaying_camera": _swaying_camera,
    "short_music": _short_music,
}


def needs_picture(needs: Needs, width: int, height: int) -> Image.Image:
    """A row of tags, each with a sign and a number: the challenge's own in red, and then how many pieces."""
    counted: list[tuple[Icon, int]] = [
        (ICONS["ruler"], needs.ruler),
        (_SHAPES, needs.kinds),
        (ICONS["foot"], needs.on_ground or needs.one_on_ground),
        (ICONS["flip"], needs.upside_down),
        (ICONS["roll"], needs.on_edge),
    ]
    tags: list[tuple[Icon, str | Icon]] = [(sign, f"{count:d}") for sign, count in counted if count]
    if needs.guest_on_top:
        tags.append((ICONS["star"], ICONS["up"]))
    if needs.every_piece:
        tags.append((ICONS["gallery"], ICONS["tick"]))
    tags.append((_STACK, f"{needs.pieces}+"))
    art = Illustration(width, height, (58 * len(tags), 28))
    for index, (sign, amount) in enumerate(tags):
        x = 58 * index
        art.plate(Rect(x + 1, 1, 56, 26), CHALLENGE_COLOUR if sign is _STACK else theme.RED)
        art.icon(sign, x + 15, 14, 21, theme.CREAM)
        if isinstance(amount, str):
            art.number(amount, x + 41, 14, 21, theme.CREAM)
        else:
            art.icon(amount, x + 41, 14, 21, theme.CREAM)
    return art.finished()


def handicap_picture(handicap: Handicap, width: int, height: int) -> Image.Image:
    art = Illustration(width, height)
    _HANDICAPS[handicap](art)
    return art.finished()


def cues_picture(cues: Sequence[Cue], width: int, height: int) -> Image.Image:
    """For each kind of cue, what sounds and then the answer to it.

    Unless Ta-da! is itself the last answer, a line beneath has a spot for each cue, and its star only after them all.
    """
    kinds = list(dict.fromkeys((cue.sound, cue.answer) for cue in cues))
    columns = math.ceil(len(kinds) / 4)
    rows = math.ceil(len(kinds) / columns)
    must_wait = cues[-1].answer != "ta_da"
    art = Illustration(width, height, (100 * columns, 42 * rows + 30 * must_wait))
    for number, (sound, answer) in enumerate(kinds):
        x = 100 * (number // rows)
        y = 42 * (number % rows) + 21
        art.token(SOUND_SIGNS[sound], x + 20, y, 40, theme.GOLD)
        art.icon("next", x + 50, y, 18, theme.SOFT_INK)
        art.plate(Rect.around(x + 80, y, 38, 38), theme.RED if answer == "ta_da" else CHALLENGE_COLOUR)
        art.icon(ANSWER_SIGNS[answer], x + 80, y, 32, theme.CREAM)
    if must_wait:
        y = 42 * rows + 16
        step = min(18, (100 * columns - 30) / len(cues))
        left = 50 * columns - (step * len(cues) + 26) / 2
        for number in range(len(cues)):
            art.oval(Rect.around(left + step * (number + 0.5), y, 0.75 * step, 0.75 * step), theme.GOLD, theme.BRASS)
        art.token("star", left + step * len(cues) + 14, y, 26, theme.RED)
    return art.finished()
