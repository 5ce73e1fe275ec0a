"""What a bot imagines, held against mechanics, the rules and the engine."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from support.rivals import plan, position
from tada.sim.circus.bots import BOTS
from tada.sim.circus.bots.profiles import COLUMN_MM, UPSIDE_DOWN, profile_of
from tada.sim.circus.bots.recipes import recipe
from tada.sim.circus.bots.sites import find_sites
from tada.sim.circus.bots.stacks import Stack
from tada.sim.circus.box.box import STANDARD as BOX
from tada.sim.circus.box.pictures import pictured_cards
from tada.sim.physics.initial_poses import lay_out, separated
from tada.sim.physics.settle import settle
from tada.sim.scene.cards import card_scene
from tada.sim.state.layout import ORDINARY, Layout, Placed

TROUPE = "blue blue yellow yellow red red beam barrel balloon horse elephant clown"


def stacked(*pieces):
    stack = Stack()
    for kind, x, *turn in pieces:
        stack = stack and stack.add(profile_of(BOX.kinds[kind], *turn), round(x / COLUMN_MM))
    return stack


def imagined(view, stacks):
    """The plan's score, with its bricks named after the player's pieces."""
    reading, counts = {}, Counter()
    for stack in stacks:
        pieces, names = stack.reading(), {}
        for index, piece in pieces.items():
            counts[piece.kind] += 1
            names[index] = f"{piece.kind}{counts[piece.kind]}"
        reading |= {names[i]: replace(p, carries=tuple(map(names.get, p.carries))) for i, p in pieces.items()}
    return view.live(BOX, 0, reading)


def test_pieces_land_on_what_is_beneath_them():
    stack = stacked(("blue", -22), ("barrel", 22), ("beam", 0), ("red", 0, UPSIDE_DOWN))
    assert [(brick.z, brick.under) for brick in stack.pieces] == [(0, []), (0, []), (24, [0, 1]), (29, [2])]
    assert stack.reading()["3"].top_mm == pytest.approx(53)


def test_a_load_must_stay_over_its_support():
    """The barrel's top reaches 7.4 mm. With the beam centred on it, the lever law gives where a rider tips it."""
    rider, beam = BOX.kinds["blue"].mass_g, BOX.kinds["beam"].mass_g
    tipping_mm = 7.4 * (rider + beam) / rider
    assert stacked(("barrel", 0), ("beam", 0), ("blue", tipping_mm - 3))
    assert not stacked(("barrel", 0), ("beam", 0), ("blue", tipping_mm + 0.5))
    assert not stacked(("balloon", 0), ("beam", 6))


def test_a_narrow_footing_and_a_wobbly_hand_are_both_risks():
    wide, narrow = stacked(("beam", 0), ("blue", 0)), stacked(("balloon", 0), ("blue", 0))
    assert wide.chance(2.0) > 0.99 > narrow.chance(1.2) > narrow.chance(2.0) > 0.5


@pytest.mark.parametrize("card", pictured_cards(BOX))
def test_a_recipe_puts_every_piece_where_its_scene_does(card):
    found, stack = recipe(BOX, card), Stack()
    assert found.copied is None
    for part in found.parts:
        stack = stack.add(part.profile, part.column)
    for brick, piece in zip(stack.pieces, lay_out(card_scene(BOX, card)).pieces.values(), strict=True):
        assert brick.pose.at == pytest.approx(piece.pose.at, abs=COLUMN_MM / 2 + 0.01)


def test_a_master_finds_the_one_tower_that_meets_three_cards():
    demands = "first-steps three-high top-of-the-class"
    (stack,) = plan(position("red yellow blue", demands), ideas=200)
    assert [brick.profile.kind.name for brick in stack.pieces] == ["blue", "yellow", "red"]


def test_a_plan_follows_the_cards_that_are_face_up():
    for card in ("barrel-roll", "flagpole", "balloon-sandwich", "beam-on-elephant"):
        view = position("blue yellow barrel beam balloon elephant", card)
        assert imagined(view, plan(view, "skilled")).sheet.times_scored(card) == 1, card


@pytest.mark.parametrize("guest", BOX.guests)
def test_every_guest_star_is_put_to_work(guest):
    view = position(f"blue yellow beam balloon horse {guest}")
    assert imagined(view, plan(view, "skilled", ideas=150)).sheet.times_scored(guest) == 1


@pytest.mark.parametrize("name", [name for name, card in BOX.challenges.items() if card.family == "structure"])
def test_every_structure_challenge_is_planned_for(name):
    view = position("blue blue yellow yellow barrel beam balloon clown", challenge=name)
    assert imagined(view, plan(view, ideas=400)).shortfall is None


@pytest.mark.parametrize("seed", range(4))
def test_the_engine_agrees_with_a_plan(seed):
    demands = " ".join(list(BOX.demands)[seed * 2 :: 8])
    view = position(TROUPE, demands)
    stacks = plan(view, "skilled", seed)
    sites = find_sites(stacks)
    assert len(sites) == len(stacks) and not any(a.floor_rect.meets(b.floor_rect) for a, b in combinations(sites, 2))
    assert sum((stack.kinds for stack in stacks), Counter()) <= Counter(TROUPE.split())
    bricks = [(brick, site) for site in sites for brick in site.stack.pieces]
    pieces = {str(n): Placed(b.profile.kind, b.pose.shifted(site.x, site.y)) for n, (b, site) in enumerate(bricks)}
    outcome = settle(separated(Layout(pieces)))
    sheet = view.live(BOX, 0, outcome.reading).sheet
    assert outcome.stable and not sheet.faults
    assert sheet.total == imagined(view, stacks).sheet.total > 10


def test_no_plan_leaves_a_piece_idle():
    view = position(TROUPE, "little-pyramid beam-bearers")
    assert not any(imagined(view, plan(view, "novice", seed)).sheet.faults for seed in range(30))


def test_little_time_means_few_pieces_and_no_time_means_none():
    view = position(TROUPE, "three-high")
    assert sum(len(stack.pieces) for stack in plan(view, "skilled", most=3)) == 3
    assert plan(view, "novice", most=1) == ()


def test_a_master_dares_more_than_a_novice():
    view = position("blue yellow yellow barrel barrel horse red")
    novice, master = (
        max(b.storey for s in plan(view, bot, ideas=300) for b in s.pieces) for bot in ("novice", "master")
    )
    assert novice <= BOTS["novice"].storeys + 1 < master  # the red on top is worth one more storey than it dares


@pytest.mark.parametrize(("back_mm", "falls"), [(3, False), (8, True)])
def test_statics_sees_a_fall_in_depth_that_the_front_view_cannot(back_mm, falls):
    """An acrobat is 10 mm thick, so a load whose centre is over 5 mm behind it must fall."""
    base, top = stacked(("blue", 0), ("red", 0)).pieces
    copied_from_a_scene = Stack((base, top._replace(y=back_mm)), sealed=True)
    assert copied_from_a_scene.is_proved_to_fall(ORDINARY) == falls
