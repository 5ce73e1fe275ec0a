"""Matching and counting demands, against the rulings and against plain exhaustive search."""

import itertools
import random
from dataclasses import replace
from functools import cache

import pytest

from support.circus_acts import act, crowded_acts
from tada.scenes import FOLDER
from tada.sim import judge
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.patterns import Slot
from tada.sim.circus.scoring.counting import longest_run
from tada.sim.circus.scoring.matching import Matcher
from tada.sim.circus.scoring.structure import Structure


def matches(card, reading):
    return Matcher(STANDARD.demands[card].pattern if isinstance(card, str) else card, Structure(reading)).counted()


def test_the_worked_example_scores_six():
    sheet = judge(FOLDER / "cards/worked-example.toml").score
    assert sheet.by_source() == {"acrobats": 1, "demands": 4, "guest": 0, "speed": 1, "challenge": 0}
    (demand,) = (award for award in sheet.awards if award.source == "demands")
    assert (str(demand.reason), demand.pieces) == ("public demand: Beam on an elephant", ("elephant", "beam"))


@pytest.mark.parametrize(("acrobats", "times"), [(1, 0), (2, 1), (3, 2), (4, 3)])
def test_each_further_match_brings_a_new_piece(acrobats, times):
    assert len(matches("two-on-a-beam", act(b="beam", **{f"a{i}": "red b" for i in range(acrobats)}))) == times


@pytest.mark.parametrize(
    ("card", "pieces", "times"),
    [
        ("beam-on-elephant", {"x": "beam", "e": "elephant x", "b": "beam e", "t": "red b"}, 1),  # others do no harm
        ("beam-on-elephant", {"e": "elephant", "x": "barrel", "b": "beam e x"}, 0),  # a second support
        ("beam-on-elephant", {"e": "elephant", "b": "beam e floor"}, 0),  # one end on the floor
        ("beam-on-elephant", {"e": "elephant", "b": "beam/on_end e"}, 0),
        ("beam-on-elephant", {"e": "elephant/lying", "b": "beam e"}, 0),  # a fault spoils it
        ("beam-on-elephant", {"e": "elephant/backstage", "b": "beam e"}, 0),
        ("beam-bearers", {"a": "red", "b": "yellow/upside_down", "c": "beam a b"}, 1),
        ("beam-bearers", {"a": "red", "b": "blue", "c": "blue", "d": "beam a b c"}, 0),
        ("beam-bearers", {"a": "red", "b": "clown", "c": "beam a b"}, 0),  # a guest is not grey
        ("barrel-stand", {"a": "barrel/upside_down", "b": "red a"}, 1),
        ("first-steps", {"x": "beam", "a": "blue x", "b": "yellow a"}, 0),  # the blue is pictured on the ground
        ("first-steps", {"a": "blue", "b": "yellow a", "c": "blue", "d": "yellow c"}, 2),
    ],
)
def test_rulings(card, pieces, times):
    assert len(matches(card, act(**pieces))) == times


def best_count(sets):
    @cache
    def best(used):
        return max((1 + best(used | match) for match in sets if match - used), default=0)

    return best(frozenset())


def assert_each_is_fresh(run):
    used = set()
    for match in run:
        assert set(match) - used
        used |= set(match)


def test_the_longest_run_is_that_of_trying_every_order():
    rng = random.Random(4)
    for _ in range(400):
        size = rng.randint(2, 4)
        sets = {frozenset(rng.sample(range(10), size)) for _ in range(rng.randint(1, 12))}
        run = [{i for i in range(10) if m >> i & 1} for m in longest_run(sum(1 << i for i in s) for s in sets)]
        assert len(run) == best_count(sets)
        assert all(match in sets for match in run)
        assert_each_is_fresh(run)


def pattern(**slots):
    return {name: Slot(kind=words.split()[0], on=words.split()[1:]) for name, words in slots.items()}


PATTERNS = [
    pattern(a="acrobat", b="acrobat a", c="acrobat b"),
    pattern(a="acrobat", b="acrobat", c="acrobat a b"),
    pattern(a="acrobat", b="acrobat a", c="acrobat a"),
    pattern(a="acrobat", b="red a", c="acrobat a"),
    pattern(a="acrobat", b="acrobat a", c="acrobat a", d="acrobat b"),
]


def every_match(slots, reading):
    structure = Structure(reading)
    for names in itertools.permutations(structure.counted, len(slots)):
        given = dict(zip(slots, names, strict=True))
        if all(
            slot.kind in ("acrobat", reading[given[key]].kind)
            and (not slot.on or {given[below] for below in slot.on} == set(structure.carriers(given[key])))
            for key, slot in slots.items()
        ):
            yield frozenset(names)


def test_random_acts_score_as_exhaustive_search_says_in_any_order_and_under_any_names():
    rng, seen = random.Random(7), set()
    for _ in range(60):
        pieces = {}
        for i in range(8):
            earlier = list(pieces)[: rng.choice([1, 2, 8])]
            supports = rng.sample(earlier, min(len(earlier), rng.choice([0, 1, 1, 1, 1, 2])))
            pieces[f"p{i}"] = " ".join([rng.choice(["blue", "red"]), *supports])
        reading = act(**pieces)
        alias = dict(zip(rng.sample(list(reading), 8), "stuvwxyz", strict=True))
        renamed = {alias[n]: replace(reading[n], carries=tuple(alias[c] for c in reading[n].carries)) for n in alias}
        for slots in PATTERNS:
            possible, found = set(every_match(slots, reading)), matches(slots, reading)
            assert len(found) == best_count(possible)
            assert all(frozenset(match) in possible for match in found)
            assert_each_is_fresh(found)
            assert [tuple(alias[name] for name in match) for match in found] == matches(slots, renamed)
            seen.add(len(found))
    assert seen >= {0, 1, 2, 3, 4}


def test_three_hundred_pieces():
    acts = crowded_acts()
    assert len(matches("two-on-a-beam", acts["plank"])) == 298
    assert len(matches(pattern(b="beam", **dict.fromkeys("stuvwxy", "acrobat b")), acts["plank"])) == 293
    assert len(matches("three-high", acts["tower"])) == 298
    assert len(matches("little-pyramid", acts["wall"])) == 12 * 12 + 11 * 11  # every acrobat that is on two
    rows = [(row, i, [f"a{row - 1}_{j % 15}" for j in range(i, i + 6) if row]) for row in range(20) for i in range(15)]
    lattice = act(**{f"a{row}_{i}": " ".join(["red", *below]) for row, i, below in rows})
    assert len(matches(pattern(**dict.fromkeys("abcdef", "red"), top="red a b c d e f"), lattice)) == 19 * 15
    towers = {f"{n}{i}": f"red {on}" for i in range(149) for n, on in (("a", "b"), ("t", f"a{i}"))}
    two_towers = pattern(b="beam", x="red b", y="red b", v="red x", w="red y")
    assert len(matches(two_towers, act(b="beam", **towers))) == 148
