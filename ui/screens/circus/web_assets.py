"""Meeple Circus's files for the page. A box's go by number, so that no designer's name is part of an address."""

from __future__ import annotations

import hmac

import numpy as np

from tada.models.pieces.kind import Kind
from tada.sim.circus.box import cues
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, scores_each
from tada.sim.circus.box.packing import fingerprint, unpack
from tada.sim.circus.box.supply import ACTS
from tada.sim.circus.game.lessons import BUILDING_RULES, FIRST_STACK, LESSONS
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.scoring.dare import DARE_LEVELS
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.sim.games import ENTRIES
from tada.sim.state import arena
from tada.sim.state.codec import Json
from tada.ui.pictures import painting, theme
from tada.ui.pictures.applause import REMINDER_TOPICS, reminder_picture
from tada.ui.pictures.cards import card_art, card_name, card_rule, card_style
from tada.ui.pictures.challenges import ANSWER_SIGNS, SOUND_SIGNS
from tada.ui.pictures.dare import dare_picture, dare_sign
from tada.ui.pictures.illustration import target_picture
from tada.ui.pictures.rules import move_picture, remedy_picture, rule_picture
from tada.ui.pictures.scenes import scene_picture
from tada.ui.pictures.thumbnail import kind_picture
from tada.ui.ring.cards import card_in_act
from tada.ui.screens.circus import music, web_theatre
from tada.ui.screens.circus.guide import lesson_picture
from tada.ui.screens.circus.options import BOT_KINDS, DARE, MODES
from tada.ui.screens.circus.sounds import SOUNDS
from tada.ui.screens.circus.web_tools import tool_table
from tada.ui.web_assets import sounds
from tada.ui.web_assets.common import both, icon_paths
from tada.ui.web_assets.files import Asset
from tada.ui.web_assets.meshes import piece_mesh

_CARD_PIXELS = (240, 260)
_PIECE_PIXELS = (144, 128)


def lobby() -> Json:
    return {
        "usualBot": ENTRIES["circus"].usual_bot,
        "bots": BOT_KINDS,
        "icons": {name: icon_paths(icon) for name, icon in (*ANSWER_SIGNS.items(), *SOUND_SIGNS.items())},
        "modes": MODES,
        "dare": DARE,
    }


def asset(path: list[str], setup: Json) -> Asset:
    match path:
        case ["sound", "galop"]:
            return sounds.tune(music.galop_notes())
        case ["sound", name] if name in SOUNDS:
            return sounds.sound(SOUNDS[name])
        case ["door"]:
            return scene_picture("pyramid", 160, 120)
        case ["theatre"]:
            return web_theatre.theatre()
        case ["dare", "sign"]:
            return dare_sign(160, 120)
        case ["dare", tilt] if tilt in map(str, (0, *DARE_LEVELS)):
            return dare_picture(int(tilt), 170, 240)
        case ["ruler"]:
            return web_theatre.ruler_face()
        case ["target"]:
            return target_picture(120, 50)
        case ["rule", fault] if fault in BUILDING_RULES:
            return rule_picture(fault, 432, 200)
        case ["remedy", fault] if fault in BUILDING_RULES:
            return remedy_picture(fault, 160, 160)
        case ["reminder", topic] if topic in REMINDER_TOPICS:
            return reminder_picture(topic, 180, 120)
        case ["move", number] if number in map(str, range(len(FIRST_STACK))):
            return move_picture(int(number), 250, 300)
        case ["lesson", name]:
            return lesson_picture(name, *_CARD_PIXELS)
        case ["box", given, *rest] if setup:
            # A designer's box is only for those at the table, who are told its fingerprint in each state.
            box = unpack(setup["box"])
            if hmac.compare_digest(given.encode(errors="replace"), fingerprint(box).encode()):
                return _box_file(box, rest)
    return None


def _box_file(box: Box, path: list[str]) -> Asset:
    kinds = {str(number): kind for number, kind in enumerate(box.kinds.values())}
    cards = {str(number): card for number, card in enumerate(box.card_ids())}
    match path:
        case ["contents"]:
            return _contents(box)
        case ["card", number] if number in cards:
            return card_art(box, cards[number], *_CARD_PIXELS)
        case ["piece", number] if number in kinds:
            return kind_picture(kinds[number], *_PIECE_PIXELS)
        case ["paint", number] if number in kinds:
            return painting.texture(kinds[number])
        case ["shape", number] if number in kinds:
            return _shape(kinds[number])
    return None


def _contents(box: Box) -> Json:
    return {
        "kinds": {name: {"number": n, "label": kind.label} for n, (name, kind) in enumerate(box.kinds.items())},
        "tiles": box.tiles,
        "cards": {card: _card(box, card) | {"number": n} for n, card in enumerate(box.card_ids())},
        "acts": ACT_NAMES,
        "rings": {name: ring.colour for name, ring in RING_COLOURS.items()},
        "lessons": LESSONS,
        "buildingRules": BUILDING_RULES,
        "firstStack": FIRST_STACK,
        "tuning": TUNING,
        "prompts": cues.PROMPTS,
        "waits": cues.WAITS,
        "sounds": cues.SOUND_NAMES,
        "musicS": cues.MUSIC_S,
        "ringMm": arena.RING_HALF_MM,
        "borderMm": arena.BORDER_MM,
        "marksMm": arena.RULER_MARKS_MM,
        "toolTable": tool_table(),
    }


def _card(box: Box, card: str) -> Json:
    table = box.card(card)
    colour, symbol = card_style(box, card)
    last = card_in_act(box, card, ACTS)
    return {
        "name": both(card_name, box, card),
        "rule": both(card_rule, box, card),
        "worth": table.worth,
        "points": table.points,
        "each": scores_each(table),
        "doubled": {"points": last.points, "worth": last.worth} if card in box.guests else None,
        "sounds": sorted({cue.sound for cue in table.cues}) if isinstance(table, Challenge) else [],
        "colour": colour,
        "ink": theme.ink_on(colour),
        "symbol": symbol,
    }


def _shape(kind: Kind) -> Json:
    return {
        "mesh": piece_mesh(kind.shape),
        "parts": [np.round(part, 1).tolist() for part in kind.shape.parts],
        "frame": painting.frame(kind).ravel().tolist(),
        "centre": kind.centre_of_mass_mm,
        "thickness": kind.shape.size[1] if kind.shape.outline is not None else 0,
        "colour": kind.colour,
    }
