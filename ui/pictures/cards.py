"""What a demand, guest star or challenge card says and shows. Each picture is drawn from the card's own scene."""

from __future__ import annotations

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from tada.models.base.errors import BadInput
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Demand
from tada.sim.circus.box.pictures import Picture, picture
from tada.sim.physics.initial_poses import lay_out
from tada.sim.state.layout import Layout
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import icons, theme
from tada.ui.pictures.icons import arc, area, arrow, dot, line
from tada.ui.pictures.theme import Colour
from tada.ui.pictures.thumbnail import act_picture

GUEST_COLOUR = "#b4452f"
CHALLENGE_COLOUR = "#47467f"
SIGNS: dict[str, str | icons.Icon] = {
    "mirrored": (line(12, 3, 12, 21), area(8, 7, 8, 17, 3, 12), line(16, 7, 16, 17, 21, 12, 16, 7)),
    "spotlight": (area(10, 3, 14, 3, 15, 6, 9, 6), line(8.5, 9, 4, 18), line(15.5, 9, 20, 18), arc(12, 7, 14, 55, 125)),
    "fixed_camera": (area(6, 12, 18, 12, 18, 20, 6, 20), arc(12, 8.5, 4, 150, 390)),
    "no_second_grab": (arc(12, 12, 9), line(10, 9, 12.5, 7, 12.5, 17)),
    "no_ghost": (*icons.ICONS["eye"], line(4, 20, 20, 4)),
    "shaky_hand": (line(2, 12, 6, 6, 10, 18, 14, 6, 18, 18, 22, 12),),
    "swaying_camera": (*arrow(arc(12, 4, 13, 90, 40)), *arrow(arc(12, 4, 13, 90, 140)), dot(12, 8, 2.5)),
    "short_music": "clock",
    "bow": (dot(18, 10.5, 2), line(8, 21, 8, 12, 10, 8.5, 14.5, 8.5), line(13, 9, 13.5, 15)),
    "wave": (dot(10, 7, 2.2), line(10, 11, 10, 16, 7, 21), line(10, 16, 13, 21), line(5, 15, 10, 12, 15, 10, 17, 5)),
    "thank": "heart",
    "hands_off": (arc(12, 12, 9), line(6, 18, 18, 6)),
    "set_down": (*arrow(line(12, 3, 12, 13)), line(4, 20, 20, 20)),
    "ta_da": "star",
}


@lru_cache(maxsize=256)
def card_act(box: Box, card: str) -> tuple[Picture, Layout] | None:
    """The card's scene, laid out; None if it has none that can be shown."""
    try:
        found = picture(box, card) if box.card(card).scene is not None else None
        return (found, lay_out(found.arrangement)) if found else None
    except BadInput:
        return None


def card_name(box: Box, card: str) -> str:
    table = box.card(card)
    name = tr(table.name.words if isinstance(table, Demand | Challenge) else box.kinds[card].label)
    return name[:1].upper() + name[1:]


def card_rule(box: Box, card: str) -> str:
    table = box.card(card)
    if isinstance(table, Demand):
        return _("Build what the picture shows. Grey stands for any acrobat. It can score more than once.")
    sentences = [tr(table.text.words)]
    if isinstance(table, Challenge):
        if table.cues and table.cues[-1].answer != "ta_da":
            count = len(table.cues)
            sentences.append(_n("Wait for its {n} cue before Ta-da!", "Wait for all {n} cues before Ta-da!", count))
        sentences.append(tr(table.needs.text))
    return " ".join(sentences)


def card_style(box: Box, card: str) -> tuple[Colour, str]:
    table = box.card(card)
    if isinstance(table, Demand):
        return box.colours[table.colour].colour, box.colours[table.colour].symbol
    return (CHALLENGE_COLOUR, "warning") if isinstance(table, Challenge) else (GUEST_COLOUR, "person")


def _cues_picture(challenge: Challenge, width: int, height: int) -> Image.Image:
    """A sign for each cue, in reading order, and the star of Ta-da! only after them all."""
    answers = [cue.answer for cue in challenge.cues if cue.answer != "ta_da"] + ["ta_da"]
    columns = math.ceil(math.sqrt(len(answers)))
    rows = math.ceil(len(answers) / columns)
    side = max(1, min(width // columns, height // rows))
    image = Image.new("RGBA", (side * columns, side * rows), CHALLENGE_COLOUR + "00")
    for number, answer in enumerate(answers):
        colour = theme.RED if answer == "ta_da" else CHALLENGE_COLOUR
        image.alpha_composite(
            icons.draw(SIGNS[answer], side, colour), (number % columns * side, number // columns * side)
        )
    return image


def card_art(box: Box, card: str, width: int, height: int) -> Image.Image:
    table = box.card(card)
    act = card_act(box, card)
    if act is None and isinstance(table, Challenge) and table.cues:
        return _cues_picture(table, width, height)
    if act is None:
        sign = (table.handicap or "") if isinstance(table, Challenge) else ""
        return icons.draw(SIGNS.get(sign, "help"), round(min(width, height) * 0.8), CHALLENGE_COLOUR)
    shown, layout = act
    floor = max(3, height // 22) if shown.grounded else 0
    image = Image.new("RGBA", (width, height), theme.BRASS + "00")
    image.alpha_composite(act_picture(layout.pieces, width, height - floor, shown.grey))
    if floor:  # the card asks for these pieces to be on the ground
        ImageDraw.Draw(image).rounded_rectangle((0, height - floor - 2, width - 1, height - 1), floor // 2, theme.BRASS)
    return image
