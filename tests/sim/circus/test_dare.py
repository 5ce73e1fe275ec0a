"""The dare. Acrobats are 10 mm thick and 24 mm tall, so a tower of n tips at about atan(5 / 12n)."""

import math
from random import Random

import pytest

from support.circus_acts import tower
from support.circus_games import draft, new_game
from support.rivals import Act, position
from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Pose, rotate
from tada.sim.circus.bots import BOTS
from tada.sim.circus.bots.daring import choose_dare
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.performance import perform, read_performance
from tada.sim.circus.game.rules import Circus
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.live.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from tada.sim.circus.live.commands import DareTilt, TaDa
from tada.sim.circus.live.dare import BOWING_S, CHOOSING_S, LEANING_S, dare_state
from tada.sim.circus.live.film_player import FilmPlayer
from tada.sim.circus.live.suspense import Suspense
from tada.sim.circus.scoring.dare import DARE_LEVELS, Dare, dare_bonus
from tada.sim.circus.scoring.structure import Structure
from tada.sim.ring.ring import Ring
from tada.sim.state.layout import Layout, Placed, Surroundings
from tada.sim.turns import IllegalAction, Match

YELLOW = STANDARD.kinds["yellow"]


def view_of(storeys, **fields):
    """The tower's pieces, and a barrel that stays backstage."""
    return position("yellow " * storeys + "barrel", **({"dare": True} | fields))


def with_a_tower(storeys, limit_s=120.0, **fields):
    pieces = {f"yellow{n + 1}": Placed(YELLOW, Pose((0.0, 0.0, 24.0 * n))) for n in range(storeys)}
    act = LiveAct(STANDARD, view_of(storeys, **fields), limit_s, Checkpoint(Layout(pieces)))
    act.begin()
    return act


def run_until(act, done):
    for _ in range(60 * 40):
        if done():
            return
        act.tick()
    raise AssertionError(f"still {act.state}")


def call(act):
    act.send(TaDa())
    run_until(act, lambda: act.state != "letting go")


def result_of(act, storeys):
    run_until(act, lambda: act.state == "done")
    view = view_of(storeys)
    action = act.hand_in()
    performance = read_performance(action, view.players[0].kinds(STANDARD), act.time_s, called=True)
    return action, view.result(STANDARD, 0, performance)


@pytest.mark.parametrize("tilt_deg", DARE_LEVELS)
@pytest.mark.parametrize("extra", [0, 1])
def test_each_tilt_is_borne_by_the_tower_in_its_picture_and_by_none_taller(tilt_deg, extra):
    storeys = DARE_LEVELS[tilt_deg].storeys + extra + (extra and tilt_deg == 4)  # six tip at 4.0°, too near to call
    bears = math.degrees(math.atan(5 / (12 * storeys))) > tilt_deg
    assert bears != bool(extra)
    with with_a_tower(storeys) as act:
        call(act)
        act.send(DareTilt(tilt_deg))
        _, result = result_of(act, storeys)
    assert result.performance.dare.stood == bears
    assert "barrel1" not in result.performance.reading  # it was cleared away
    if bears:
        assert result.sheet.total == storeys - 1 + dare_bonus(tilt_deg, storeys)
    else:  # scored as it lies
        assert result.performance.structure.height_mm < 24 * storeys / 2
        assert result.sheet.total < storeys - 1 and "dare" not in result.sheet.by_source()


def test_the_table_leans_once_round_the_compass_and_is_drawn_as_it_leans():
    states = [dare_state(Dare(7, 10.0), 10.0 + LEANING_S * step / 300) for step in range(301)]
    assert states[0].lean_deg == states[-1].lean_deg == 0
    headings = [state.downhill_deg for state in states if state.lean_deg == 7]
    assert headings == sorted(headings) and (headings[0], headings[-1]) == pytest.approx((0, 360), abs=2)
    for state in states:
        heading = math.radians(state.downhill_deg)
        downhill = rotate(state.table.turn, (math.cos(heading), math.sin(heading), 0.0))
        assert downhill[2] == pytest.approx(-math.sin(math.radians(state.lean_deg)), abs=1e-9)


@pytest.mark.parametrize("pieces", [2, 3, 7, 15])
def test_a_steeper_dare_earns_more(pieces):
    gentle, bold, wild = (dare_bonus(tilt_deg, pieces) for tilt_deg in DARE_LEVELS)
    assert 0 < gentle < bold < wild


def test_there_is_no_offer_without_the_rule_or_a_call_or_an_act():
    with with_a_tower(2, dare=False) as plain, with_a_tower(2, limit_s=1.0) as late, with_a_tower(0) as empty:
        call(plain)
        run_until(late, lambda: late.state not in ("building", "letting go"))
        call(empty)
        assert [act.state for act in (plain, late, empty)] == ["done"] * 3


def test_an_offer_can_be_declined_or_left_to_lapse_and_stops_no_clock_but_the_players():
    with with_a_tower(2) as declining, with_a_tower(2) as dithering, with_a_tower(2, None, timed=False) as relaxed:
        declining.send(DareTilt(10))  # too soon, so it does nothing
        call(declining)
        assert [(o.tilt_deg, o.bonus) for o in declining.act_state().dare.offers] == [(0, 0), (4, 1), (7, 2), (10, 3)]
        with pytest.raises(IllegalAction, match="45° is not on offer"):
            declining.send(DareTilt(45))
        declining.send(DareTilt(0))
        declining.send(DareTilt(10))  # too late
        assert result_of(declining, 2)[1].performance.dare is None
        call(dithering)
        assert result_of(dithering, 2)[1].performance.dare is None
        assert (dithering.time_s, dithering.running_s) == (0, pytest.approx(BOWING_S + CHOOSING_S, abs=0.1))
        call(relaxed)
        run_until(relaxed, lambda: relaxed.running_s > CHOOSING_S + 5)
        assert relaxed.state == "choosing"


def test_quitting_as_it_falls_does_not_take_a_dare_back_and_its_film_shows_it_whole():
    view = view_of(3)
    owned = view.players[0].kinds(STANDARD)
    with with_a_tower(3) as act:
        call(act)
        run_until(act, lambda: act.running_s > 4)
        act.send(DareTilt(10))
        run_until(act, lambda: act.ring.layout().pieces["yellow3"].pose.at[2] < 30)
        kept = write_checkpoint(act.checkpoint(), act.camera.rows.pack())
    with LiveAct(STANDARD, view, 120.0, read_checkpoint(kept, owned, act.time_s)) as act:
        act.begin()
        action, result = result_of(act, 3)
    dare = result.performance.dare
    assert (dare.tilt_deg, dare.stood) == (10, False)
    film = FilmPlayer(STANDARD, view, 0, 120.0)
    film.finish(action, act.time_s)
    film.play(dare.from_s + 1.5)
    shown = film.act_state()
    assert (shown.state, shown.dare.lean_deg) == ("daring", pytest.approx(10))
    assert shown.poses["yellow3"].at[2] == pytest.approx(48, abs=0.5)  # it bears 10° sideways
    film.play(dare.judged_s + 0.1)
    assert film.act_state().dare.stage == "fell" and film.act_state().poses["yellow3"].at[2] < 30
    assert not film.is_done


def hand_in_a_dare(match, dare, at_s=10.0):
    draft(match)
    match.act(0, perform(tower([("blue1", "blue"), ("yellow1", "yellow")]), dare=dare), at_s)


def test_a_save_keeps_the_bonus():
    match = new_game(1, dare=True)
    hand_in_a_dare(match, Dare(7, 11.0, 20.0, stood=True))
    again = Match.restore(Circus, match.record)
    assert again.view().results[0][0].sheet.by_source()["dare"] == 2 and again.view().scores == match.view().scores


@pytest.mark.parametrize(
    ("rule", "tilt_deg", "at_s", "words"),
    [(False, 7, 10.0, "house rule"), (True, 7, 120.0, "call of Ta-da"), (True, 30, 10.0, "not on offer")],
)
def test_a_dare_that_the_rules_do_not_offer_is_refused(rule, tilt_deg, at_s, words):
    with pytest.raises(BadInput, match=words):
        hand_in_a_dare(new_game(1, dare=rule), Dare(tilt_deg, 11.0, 20.0, stood=True), at_s)


def test_a_master_dares_what_a_tower_bears_and_a_novice_often_dares_too_much():
    with with_a_tower(4) as act:  # it tips at 5.9°
        call(act)
        dared = {bot: [choose_dare(act.ring, BOTS[bot], Random(seed)) for seed in range(30)] for bot in BOTS}
    assert set(dared["master"]) == {4}
    assert sum(tilt > 5.9 for tilt in dared["novice"]) > sum(tilt > 5.9 for tilt in dared["skilled"])


def test_a_bot_plans_lower_for_the_dare_and_takes_it():
    view = position("blue blue yellow yellow yellow horse", dare=True)
    dared = Act(view, "skilled")
    assert dared.performance.dare.stood and dared.sheet.by_source()["dare"] >= 3
    assert dared.performance.structure.height_mm < 80


def test_a_bot_and_the_suspense_meter_know_a_slippery_table():
    """Two acrobats tip at 11°, but on this table they slide at atan(√(0.5 * 0.0002)), which is 0.6°."""
    ice = Surroundings(floor_friction=0.0002)
    pieces = {f"yellow{n}": Placed(YELLOW, Pose((0.0, 0.0, 24.0 * n))) for n in range(2)}
    with Ring(Layout(pieces, surroundings=ice)) as ring:
        ring.tick()
        assert choose_dare(ring, BOTS["master"], Random(0)) == 0
        assert Suspense(dict.fromkeys(pieces, YELLOW), ice).of(Structure(ring.reading())) >= 0.8
