"""Whoever builds what a card's picture shows gets the card's points, whichever acrobats they take for the grey ones."""

from dataclasses import replace
from itertools import product

import pytest

from tada.models.pieces.kind import ACROBATS
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.scoring.applause import score
from tada.sim.circus.scoring.rules import ChallengeRule, card_rules
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.settle import final_reading


def scores(card, reading):
    structure = Structure(reading)
    if card in STANDARD.challenges:
        rules = [ChallengeRule(card, STANDARD.challenges[card], reading, guests=STANDARD.guests)]
    else:
        rules = card_rules(STANDARD, 1, [card] if card in STANDARD.demands else [], structure)
    sheet = score(structure, rules)
    return sheet.times_scored(card) > 0 and not sheet.faults


@pytest.mark.parametrize("card", pictured_cards(STANDARD))
def test_a_picture_meets_its_rule_with_any_acrobats_for_the_grey_ones(card):
    shown = picture(STANDARD, card)
    reading = final_reading(lay_out(shown.arrangement))
    grey = sorted(shown.grey)
    for colours in product(ACROBATS, repeat=len(grey)):  # all three have one shape, so the reading holds for each
        built = {
            name: replace(reading[name], kind=colour, role=colour) for name, colour in zip(grey, colours, strict=True)
        }
        assert scores(card, {**reading, **built}), colours


@pytest.mark.parametrize("card", pictured_cards(STANDARD))
def test_an_acrobat_is_shown_in_colour_only_where_the_rule_minds_colours(card):
    shown = picture(STANDARD, card)
    coloured = [p.id for p in shown.arrangement.pieces if p.kind.role in ACROBATS and p.id not in shown.grey]
    reading = final_reading(lay_out(shown.arrangement)) if coloured else {}
    for name in coloured:
        swaps = ({**reading, name: replace(reading[name], kind=colour, role=colour)} for colour in ACROBATS)
        assert not all(scores(card, swap) for swap in swaps), name
