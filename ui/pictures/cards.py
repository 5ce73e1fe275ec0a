"""What a demand, guest star or challenge card says and shows. Each picture is drawn from the card's own scene."""

from __future__ import annotations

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
from tada.ui.pictures.challenges import CHALLENGE_COLOUR, cues_picture, handicap_picture, needs_picture
from tada.ui.pictures.theme import Colour
from tada.ui.pictures.thumbnail import act_picture

GUEST_COLOUR = "#b4452f"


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


def card_art(box: Box, card: str, width: int, height: int) -> Image.Image:
    """A challenge's picture is only one way to meet it, so what it needs stands beneath."""
    table = box.card(card)
    if not isinstance(table, Challenge):
        return _main_picture(box, card, width, height)
    needs = needs_picture(table.needs, width, max(1, round(0.22 * min(width, height))))
    main = _main_picture(box, card, width, max(1, height - needs.height - 2))
    image = Image.new("RGBA", (width, height), theme.BRASS + "00")
    image.alpha_composite(main, ((width - main.width) // 2, (height - needs.height - main.height) // 2))
    image.alpha_composite(needs, ((width - needs.width) // 2, height - needs.height))
    return image


def _main_picture(box: Box, card: str, width: int, height: int) -> Image.Image:
    table = box.card(card)
    act = card_act(box, card)
    if act is None and isinstance(table, Challenge) and table.cues:
        return cues_picture(table.cues, width, height)
    if act is None and isinstance(table, Challenge) and table.handicap:
        return handicap_picture(table.handicap, width, height)
    if act is None:
        return icons.draw("help", round(min(width, height) * 0.8), CHALLENGE_COLOUR)
    shown, layout = act
    floor = max(3, height // 22) if shown.grounded else 0
    image = Image.new("RGBA", (width, height), theme.BRASS + "00")
    image.alpha_composite(act_picture(layout.pieces, width, height - floor, shown.grey))
    if floor:  # the card asks for these pieces to be on the ground
        ImageDraw.Draw(image).rounded_rectangle((0, height - floor - 2, width - 1, height - 1), floor // 2, theme.BRASS)
    return image
