"""The rules of the guest stars and the challenges, on acts written down as readings."""

import pytest

from support.circus_acts import act, tower
from tada.sim import judge, parse_scene
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.cues import Cue
from tada.sim.circus.scoring.applause import score
from tada.sim.circus.scoring.cue_sheet import CueSheet, Deed
from tada.sim.circus.scoring.rules import ChallengeRule, card_rules
from tada.sim.circus.scoring.structure import Structure

ON_CUE = [name for name, card in STANDARD.challenges.items() if card.cues]


def guest_awards(reading, number=2):
    structure = Structure(reading)
    return [a for a in score(structure, card_rules(STANDARD, number, (), structure)).awards if a.source == "guest"]


def blues(count):
    return tower((f"a{i}", "blue") for i in range(count))


def test_the_strongman_counts_only_what_he_alone_holds_up():
    (award,) = guest_awards(act(s="strongman", x="blue", own="red s", shared="beam s x", rider="red shared"))
    assert (award.points, award.pieces, str(award.reason)) == (1, ("s", "own"), "guest star: strongman")


@pytest.mark.parametrize(("number", "points"), [(1, 4), (2, 4), (3, 8)])
def test_a_cap_comes_before_the_doubling(number, points):
    reading = tower([("s", "strongman"), *((f"a{i}", "blue") for i in range(6))])
    assert [award.points for award in guest_awards(reading, number)] == [points]


@pytest.mark.parametrize(
    "pieces",
    [
        {"s": "strongman/lying", "a": "red s"},
        {"s": "strongman", "a": "red/lying s"},
        {"s": "strongman/backstage", "a": "red s"},
        {"a": "horse/lying", "s": "daredevil-rider a"},
        {"a": "blue", "b": "blue", "c": "blue", "s": "tiger a b c"},
        {"s": "clown/upside_down"},
    ],
)
def test_guests_that_earn_nothing(pieces):
    assert guest_awards(act(**pieces)) == []


def test_a_guest_scores_once_however_many_ways_it_matches():
    assert len(guest_awards(act(s="sea-lion", a="balloon s", b="balloon s"))) == 1


def test_an_older_scenes_own_prop_is_no_guest_for_sharing_a_name():
    text = """format = 1
    props.strongman = { outline_mm = [[-9, 0], [9, 0], [9, 9], [-9, 9]], thickness_mm = 10 }
    pieces = [{ kind = "strongman", at_mm = [0, 0] }, { kind = "yellow", at_mm = [0, 0] }]"""
    assert judge(parse_scene(text)).score.total == 1


def met(name, reading, log=(), time_s=120.0, owned=()):
    rule = ChallengeRule(name, STANDARD.challenges[name], owned, [Deed(*deed) for deed in log], time_s, STANDARD.guests)
    awards = list(rule.awards(Structure(reading)))
    assert bool(awards) == (rule.shortfall(Structure(reading)) is None)
    assert all(award.pieces and award.points == rule.card.points for award in awards)
    return bool(awards)


def answer(cue, late_s=1.0):
    if cue.answer == "hands_off":
        return [(cue.at_s - 4, "grab", "a0"), (cue.at_s - 0.1, "release", "a0")]
    if cue.answer == "set_down":
        return [(cue.at_s - 4, "grab", "a0"), (cue.at_s + late_s, "release", "a0")]
    return [(cue.at_s + late_s, cue.answer)]


def perfect(name):
    return [deed for cue in STANDARD.challenges[name].cues for deed in answer(cue)]


@pytest.mark.parametrize("name", STANDARD.challenges)
def test_no_challenge_is_met_without_its_structure(name):
    card = STANDARD.challenges[name]
    least = card.needs.pieces
    pairs = act(**{f"{n}{i}": kind for i in range(4) for n, kind in (("a", "blue"), ("b", f"red a{i}"))})
    spoiled = tower((f"a{i}", "blue" if i else "blue/lying") for i in range(least))
    for reading in ({}, blues(least - 1), pairs, spoiled):
        assert not met(name, reading, perfect(name))
    assert card.family == "structure" or met(name, blues(least), perfect(name))


def test_every_piece_includes_those_left_backstage():
    assert met("full-company", blues(4), owned=["a0", "a1", "a2", "a3"])
    assert not met("full-company", blues(4), owned=["a0", "a1", "a2", "a3", "untouched"])


def test_one_on_the_ground_counts_a_stray_piece_but_not_one_backstage():
    assert met("one-foot", blues(5) | act(x="red/backstage"))
    assert not met("one-foot", blues(5) | act(x="red"))


def test_only_a_guest_star_takes_top_billing():
    for kind, expected in (("camel", True), ("unicycle", False)):
        assert met("top-billing", tower([*((f"a{i}", "blue") for i in range(4)), ("top", kind)])) == expected


def test_ta_da_on_the_fanfare_must_be_the_end():
    assert met("big-finish", blues(4), [(79, "grab", "a3"), (81, "ta_da"), (81, "release", "a3")])
    assert not met("big-finish", blues(4), [(81, "ta_da"), (90, "grab", "a3")])


def test_no_second_grab():
    once = [(i, "grab", f"a{i}") for i in range(5)]
    assert met("first-try", blues(5), once)
    assert not met("first-try", blues(5), [*once, (9, "grab", "a2")])
    assert met("no-net", blues(5), [*once, (9, "grab", "a2")])


@pytest.mark.parametrize("name", ON_CUE)
def test_each_cue_must_be_met_in_its_time(name):
    cues = STANDARD.challenges[name].cues
    for slip in cues:
        if slip.answer == "hands_off":
            held_on = [(slip.at_s - 2, "grab", "a0"), (slip.at_s + 0.2, "release", "a0")]
            wrongs = [held_on, [(slip.closes_s - 0.2, "grab", "a0"), (slip.closes_s + 1, "release", "a0")]]
        else:
            wrongs = [[], answer(slip, -0.2), answer(slip, slip.open_s + 0.1), answer(slip, -0.2) + answer(slip)[-1:]]
        for wrong in wrongs:
            assert not met(name, blues(5), [deed for cue in cues for deed in (wrong if cue is slip else answer(cue))])
    end_s = cues[-1].at_s - 0.05
    assert not met(name, blues(5), [*(deed for deed in perfect(name) if deed[0] < end_s), (end_s, "ta_da")])


@pytest.mark.parametrize("name", ON_CUE)
@pytest.mark.parametrize("period_s", [0.2, 1.0, 2.0, 2.5, 4.0])
def test_mashing_does_not_pass(name, period_s):
    wanted = {cue.answer for cue in STANDARD.challenges[name].cues}
    for start_s in (0.0, 0.3, 1.0, 1.7):
        log = []
        for time_s in (start_s + period_s * i for i in range(int(118 / period_s))):
            log += [(time_s, deed) for deed in sorted(wanted - {"hands_off", "set_down"})]
            log += [(time_s, "grab", "a0"), (time_s + min(period_s / 2, 1), "release", "a0")]
        assert not met(name, blues(5), log)


def test_two_slips_and_a_double_click_are_forgiven():
    slips = [(1, "bow"), (2, "wave"), (16.1, "bow")]
    assert met("take-a-bow", blues(4), sorted(perfect("take-a-bow") + slips))
    assert not met("take-a-bow", blues(4), sorted([*perfect("take-a-bow"), *slips, (3, "bow")]))
    assert not met("take-a-bow", blues(4), sorted([*perfect("take-a-bow"), (15.5, "wave")]))


def test_the_sheet_tells_the_screen_what_is_coming():
    bow, freeze = Cue(sound="cymbal", answer="bow", at_s=10), Cue(sound="drum_roll", answer="hands_off", at_s=20)
    sheet = CueSheet([bow, freeze])
    assert [sheet.statuses(t)[0].state for t in (4.9, 5, 10, 13, 13.1)] == [
        "waiting",
        "coming",
        "open",
        "open",
        "missed",
    ]
    assert (sheet.current(4), sheet.current(14), sheet.current(16).cue, sheet.gestures) == (
        None,
        None,
        freeze,
        ("bow",),
    )
    sheet.record(11, "bow")
    resumed = CueSheet(sheet.cues, [list(deed) for deed in sheet.log])
    assert [status.state for status in resumed.statuses(21)] == ["met", "open"]
    assert resumed.shortfall(22) and resumed.shortfall(23) is None
