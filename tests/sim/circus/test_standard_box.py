"""The standard box: its arithmetic, and that every card can be built as it is pictured."""

import itertools
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from support.circus_acts import rebuilds_that_score
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER
from tada.sim import load_scene, stands
from tada.sim.circus.box.box import STANDARD as BOX
from tada.sim.circus.box.cards import Handicap
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.box.supply import most_drafted
from tada.sim.circus.box.validation import check_box
from tada.sim.scene.cards import card_scene

CARDS = pictured_cards(BOX)
SUPPLY = {"blue": 12, "yellow": 13, "red": 7, "beam": 7, "balloon": 6, "barrel": 9, "horse": 6, "elephant": 4}


def test_the_parts():
    check_box(BOX, CARDS)
    assert [len(BOX.deck(deck)) for deck in ("component", "act1", "act2", "act3")] == [18, 6, 10, 22]
    assert list(Counter(card.colour for card in BOX.demands.values()).values()) == [8] * 4
    assert len({suit.symbol for suit in BOX.colours.values()}) == 4
    assert (BOX.demands["beam-on-elephant"].points, BOX.demands["beam-bearers"].points) == (4, 3)
    assert len(CARDS) == 32 + 10 + 8
    assert len({BUILT_IN[guest].shape.outline.wkt for guest in BOX.guests}) == 10
    assert min(Counter(card.family for card in BOX.challenges.values()).values()) >= 5
    assert {card.handicap for card in BOX.challenges.values()} == {None, *get_args(Handicap)}


def test_no_two_cards_ask_for_the_same():
    def shape(pattern, name):
        slot = pattern[name]
        return slot.kind, slot.posture or "", bool(slot.ground), sorted(shape(pattern, below) for below in slot.on)

    assert len({str(sorted(shape(d.pattern, name) for name in d.pattern)) for d in BOX.demands.values()}) == 32
    assert len({(card.needs, card.handicap, card.cues) for card in BOX.challenges.values()}) == 22


def test_the_tiles_hold_exactly_what_five_starting_pairs_leave():
    tiles = [BOX.tiles[name].pieces for name in BOX.deck("act1") + BOX.deck("component")]
    assert [len(pieces) for pieces in tiles] == [3] * 6 + [2] * 18
    assert Counter(itertools.chain(*tiles, ["blue", "yellow"] * 5)) == SUPPLY == BOX.supply
    assert most_drafted(BOX) == SUPPLY | dict.fromkeys(BOX.guests, 1)


def test_all_wording_has_korean():
    tables = [*BOX.colours.values(), *map(BOX.card, BOX.card_ids())]
    assert all(getattr(table, key).ko for table in tables for key in ("name", "text") if hasattr(table, key))
    assert all(BUILT_IN[guest].label.ko for guest in BOX.guests)


@pytest.mark.parametrize("card", CARDS)
def test_scene_and_pattern_agree(card):
    """The shipped scenes' own test holds each of these expectations against the physics."""
    hit, miss = (load_scene(FOLDER / f"cards/{card}{end}.toml") for end in ("", "-miss"))
    drawn = picture(BOX, card)
    assert drawn.arrangement.pieces == hit.pieces
    assert (hit.expect.demands, miss.expect.demands) == ({card: 1}, {card: 0})
    assert hit.expect.stable and miss.expect.stable and hit.expect.faults == {}
    assert hit.demands == miss.demands == card_scene(BOX, card).demands == ((card,) if card in BOX.demands else ())
    if card in BOX.demands:
        pattern = BOX.demands[card].pattern
        links = {(below, above) for below, carried in hit.expect.carries.items() for above in carried}
        assert links == {(below, above) for above, slot in pattern.items() for below in slot.on}
        assert drawn.grey == {name for name, slot in pattern.items() if slot.kind == "acrobat"}
        assert all(slot.pose != "upright" for slot in pattern.values() if slot.kind != "barrel"), (
            "no picture shows that"
        )
        assert drawn.grounded <= set(hit.expect.on_ground)


@pytest.mark.parametrize("card", CARDS)
def test_it_can_be_built_a_piece_at_a_time_in_the_plane(card):
    scene = card_scene(BOX, card)
    assert all(piece.at_mm[1:] == (0,) and not any(a % 90 for a in piece.turn_deg) for piece in scene.pieces)
    assert all(stands(replace(scene, pieces=scene.pieces[:count])) for count in range(1, len(scene.pieces)))


def test_one_players_draft_can_supply_each_card():
    """Even with the colours that its scene happens to use. Guests must be within reach by act two."""

    def hands(components):
        drafts = itertools.product(BOX.deck("act1"), itertools.combinations(BOX.deck("component"), components))
        return [Counter(["blue", "yellow", *(k for t in (a, *c) for k in BOX.tiles[t].pieces)]) for a, c in drafts]

    by_act_two, by_act_three = hands(2), hands(3)
    for card in CARDS:
        needed = Counter(p.kind.name for p in card_scene(BOX, card).pieces if p.kind.name in SUPPLY)
        assert any(needed <= hand for hand in (by_act_three if card in BOX.challenges else by_act_two)), card


@pytest.mark.parametrize("card", ["flagpole", "barrel-seesaw", "sea-lion", *random.Random(1).sample(CARDS, 5)])
def test_a_slightly_sloppy_hand_still_scores(card):
    assert rebuilds_that_score(BOX, card, runs=5) >= 3


def test_a_clumsy_hand_does_not():
    assert rebuilds_that_score(BOX, "flagpole", runs=3, error_mm=30) == 0


def test_judging_reads_only_the_part_of_the_box_that_a_scene_uses():
    code = """import sys; from tada.sim import judge; from tada.sim.circus.box.box import STANDARD
for path in sys.argv[1:]: judge(path); print(*STANDARD._sections, ".")"""
    paths = [FOLDER / "on-a-head.toml", FOLDER / "cards/flagpole.toml"]
    assert subprocess.check_output([sys.executable, "-c", code, *paths], text=True).splitlines() == [".", "demands ."]


def test_the_manual_gives_every_cards_points():
    manual = (Path(__file__).parents[3] / "docs/circus.md").read_text(encoding="utf-8")
    rows = [f"`{name}` {card.points}" for name, card in BOX.demands.items()]
    rows += [f"| `{name}` | {card.text.en} | {card.worth} |" for name, card in BOX.guests.items()]
    rows += [f"`{name}` {card.points}" for name, card in BOX.challenges.items()]
    assert [row for row in rows if not re.search(re.escape(row) + r"(?!\d)", manual)] == []
