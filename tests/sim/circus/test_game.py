"""The flow of a game, its secrets and its saves."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from support.circus_acts import act, tower
from support.circus_games import NOTHING, ONE_POINT, draft, go_on, new_game, play_act
from support.conformance import Adapter, check_game
from tada.models import BadInput
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.performance import perform
from tada.sim.circus.game.rules import CONTINUE, Circus, box_of, make_setup, replace_demand, take
from tada.sim.circus.game.view import Performed
from tada.sim.games import GAMES
from tada.sim.physics import settle
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.turns import IllegalAction, Match, Seat, load_match, save_match

GOLDEN = Path(__file__).with_name("golden_format_1.json")


class CircusAdapter(Adapter):
    rules = Circus

    def scramble(self, game, seat, rng):
        for deck in game.decks.values():
            rng.shuffle(deck)
        for pile in game.piles.values():
            pile[1:] = rng.sample(pile[1:], len(pile) - 1)
        if game.phase == "perform" and game.act < 3:
            for rival in set(game.performances) - {seat}:
                game.performances[rival] = replace(game.performances[rival], reading=ONE_POINT, time_s=rng.random())
                game.round.used_s[rival] = rng.random()

    def secrets(self, game, seat):
        drafted = {tile for player in game.players for tile in player.tiles}
        decks = {tile for deck in game.decks.values() for tile in deck}
        assert not drafted & decks
        return list(decks)

    def action(self, match, seat, rng):
        if match.view(seat).phase != "perform":
            return super().action(match, seat, rng)
        owned = match.view(seat).players[seat].pieces
        used = rng.sample(owned, rng.randint(0, len(owned)))
        return perform(tower(used), [(match.used_s(seat), "grab", name) for name, _ in used])

    def illegal_actions(self, match, seat):
        return [take("no-such-tile"), replace_demand("tiger"), perform(act(red9="red"))]


@pytest.mark.parametrize(("players", "timed"), [(1, True), (2, True), (3, False), (4, True), (5, True)])
def test_it_conforms(players, timed, tmp_path):
    check_game(CircusAdapter(), players, make_setup(first=players // 2, timed=timed), players, tmp_path, 0.1)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"first": 2}, "no seat 2"),
        ({"rings": ["teal"]}, "one ring colour for each"),
        ({"rings": ["teal", "teal"]}, "used twice"),
        ({"rings": ["teal", "pnk"]}, "'pink'"),
    ],
)
def test_a_bad_set_up(choices, message):
    with pytest.raises(BadInput, match=message):
        new_game(**choices)


def test_the_draft_goes_twice_clockwise_for_one_tile_of_each_kind():
    match = new_game(3, first=1, rings=["pink", "green", "teal"])
    view, order = match.view(), []
    assert [player.ring for player in view.players] == ["pink", "green", "teal"]
    assert all(player.pieces == (("blue1", "blue"), ("yellow1", "yellow")) for player in view.players)
    assert (len(view.component_tiles), len(view.act_tiles)) == (6, 4)
    assert [STANDARD.demands[card].colour for card in view.demands] == list(STANDARD.colours)
    for tile in (view.act_tiles[0], view.component_tiles[0], view.component_tiles[1]):
        order += match.acting
        match.act(order[-1], take(tile))
    for tile, why in ((view.act_tiles[1], "other kind"), (view.component_tiles[0], "not on offer")):
        with pytest.raises(IllegalAction, match=why):
            match.act(1, take(tile))
    for tile in (view.component_tiles[2], view.act_tiles[1], view.act_tiles[2]):
        order += match.acting
        match.act(order[-1], take(tile))
    assert (order, match.acting, match.left_s(0)) == ([1, 2, 0] * 2, (1, 2, 0), 120)


@pytest.mark.parametrize("seed", range(5))
def test_five_players_get_fresh_tiles_keep_their_pieces_and_stay_within_the_supply(seed):
    match, offered, owned = new_game(5, seed), [], ()
    for count in (7, 10, 12):
        offered += match.view().component_tiles
        play_act(match)
        pieces = match.view().players[0].pieces
        assert len(dict(pieces)) == count and pieces[: len(owned)] == owned
        owned = pieces
        go_on(match)
    taken = Counter(kind for player in match.view().players for _, kind in player.pieces)
    assert len(set(offered)) == 18 and all(taken[kind] <= STANDARD.supply.get(kind, 1) for kind in taken)
    assert match.standing.winners == (0, 1, 2, 3, 4)


@pytest.mark.parametrize(
    ("readings", "times", "timed", "tokens"),
    [
        ([ONE_POINT] * 3, [50, 30, 40], True, [0, 2, 1]),
        ([ONE_POINT, NOTHING, ONE_POINT], [50, 1, 40], True, [1, 0, 2]),  # an empty ring passes its token on
        ([ONE_POINT] * 3, [120, 119, 120], True, [0, 2, 0]),  # the music ran out
        ([ONE_POINT] * 3, [50, 30, 400], False, [0, 0, 0]),
        ([ONE_POINT], [10], True, [0]),
    ],
)
def test_speed_tokens(readings, times, timed, tokens):
    match = new_game(len(times), timed=timed)
    play_act(match, dict(enumerate(readings)), dict(enumerate(times)))
    view = match.view()
    assert [result.sheet.by_source()["speed"] for result in view.results[0]] == tokens
    assert view.scores == tuple(token + bool(reading) for token, reading in zip(tokens, readings, strict=True))
    assert any("Ta-da" in str(line) for line in view.reminder.values()) == any(tokens)


def test_a_rehearsal_is_hidden_until_scoring_and_the_show_survives_a_save(tmp_path):
    match = new_game()
    draft(match)
    assert match.act(0, perform(ONE_POINT), 33) == [Performed(0)]
    assert (match.view(1).performances, match.view(1).performed, match.view(1).scores) == ({}, (0,), (0, 0))
    assert match.view(0).performances[0].reading == ONE_POINT
    match.act(1, perform(NOTHING))
    save_match(match, tmp_path / "save.json")
    view = load_match(tmp_path / "save.json", GAMES).view(1)
    assert (view.phase, view.scores, view.results[0][0].performance.time_s) == ("score", (3, 0), 33)
    assert [(fault.piece, fault.code) for fault in view.results[0][0].sheet.faults] == [("yellow1", "idle")]


def test_the_lowest_running_total_goes_first_replaces_a_demand_and_opens_act_three():
    match = new_game(4, first=2, timed=False)
    play_act(match, {2: ONE_POINT, 3: ONE_POINT})
    match.act(2, CONTINUE)
    before = match.view().demands
    assert match.acting == (0,)  # of the tied 0 and 1, it is nearer clockwise from 2
    (replaced, _) = match.act(0, replace_demand(before[2]))
    assert match.view().demands == (*before[:2], replaced.new, before[3]) and replaced.new != before[2]
    assert STANDARD.demands[replaced.new].colour == STANDARD.demands[before[2]].colour
    assert set(match.view().act_tiles) <= set(STANDARD.guests) and match.acting == (0,)
    play_act(match, {0: ONE_POINT, 2: ONE_POINT})
    go_on(match)
    assert match.view().scores == (1, 0, 2, 1)
    draft(match)
    for seat in (1, 3, 0, 2):
        assert match.acting == (seat,)
        match.act(seat, perform(ONE_POINT if seat == 3 else NOTHING))
        assert seat in match.view().performances
    assert not match.over
    go_on(match)
    assert (match.over, match.standing.winners) == (True, (2, 3))
    assert str(match.standing.summary) == "C, D share the win, with 2 points."


def at_act_three(challenge, timed=True):
    """A solo game in which every challenge is this one, and every guest is the strongman's rule."""
    setup = make_setup(timed=timed)
    setup["box"]["challenges"] = {f"c{i}": setup["box"]["challenges"][challenge] for i in range(6)}
    for name, guest in setup["box"]["guests"].items():
        guest |= {"points": 1, "per": "piece_held_alone", "most": 4, "pattern": {"star": {"kind": name}}}
    match = Match(Circus, [Seat("A")], setup, 1)
    for _ in range(2):
        play_act(match)
        go_on(match)
    draft(match)
    pieces = sorted(match.view().players[0].pieces, key=lambda piece: piece[1] not in STANDARD.guests)
    return match, tower(pieces[:5])


@pytest.mark.parametrize(("called_s", "points"), [(79, 0), (82, 4), (85, 0), (120, 0)])
def test_act_three_doubles_the_guest_and_judges_ta_da_by_the_clock(called_s, points):
    match, reading = at_act_three("big-finish")
    match.act(0, perform(reading), called_s)
    result = match.view().results[2][0]
    assert [result.sheet.by_source()[source] for source in ("guest", "challenge", "speed")] == [8, points, 0]
    assert (result.shortfall is None) == bool(points)


def test_the_live_sheet_is_the_one_that_is_scored():
    match, reading = at_act_three("take-a-bow")
    view, box = match.view(0), box_of(match)
    cues = view.cue_sheet(box, 0)
    for cue in cues.cues:
        assert view.live(box, 0, reading, cues.log, cue.at_s).shortfall
        cues.record(cue.at_s + 1, "bow")
    live = view.live(box, 0, reading, cues.log, 70)
    match.act(0, perform(reading, cues.log), 70)
    assert live.sheet == match.view().results[2][0].sheet and live.sheet.by_source()["challenge"] == 3


def test_short_music_is_enforced_and_relaxed_play_leaves_it_out():
    match, reading = at_act_three("quick-march")
    with pytest.raises(IllegalAction, match="limit of 60 s"):
        match.act(0, perform(reading), 61)
    assert match.tick(61) == (0,)
    assert "quick-march" in new_game().game.decks["act3"]
    assert "quick-march" not in new_game(timed=False).game.decks["act3"]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (perform(act(blue7="blue")), "does not own 'blue7'"),
        (perform({"blue1": ONE_POINT["blue1"]}), "cannot carry 'yellow1'"),
        (perform({}, [(5, "grab", "tiger1")]), "does not own 'tiger1'"),
        (perform({}, [(11, "bow", None)]), "from 0 to 10 s"),
        (perform({}, [(5, "bow", None), (4, "bow", None)]), "in order"),
        ({"do": "perform", "pieces": {"blue1": {"at_mm": [0, 0, 0], "turn": [0, 0, 0, 0]}}}, "not a rotation"),
    ],
)
def test_a_performance_is_checked(action, message):
    match = new_game()
    draft(match)
    with pytest.raises(IllegalAction, match=message):
        match.act(0, action, 10)


def test_a_real_reading_comes_back_from_a_save_bit_for_bit(tmp_path):
    match = new_game(1)
    draft(match)
    kinds = match.view().players[0].kinds(box_of(match))
    reading = settle.settle(
        lay_out(Scene(tuple(ArrangedPiece(n, kinds[n], (0, 0)) for n in ("blue1", "yellow1"))))
    ).reading
    match.act(0, perform(reading))
    save_match(match, tmp_path / "save.json")
    result = load_match(tmp_path / "save.json", GAMES).view().results[0][0]
    assert result.performance.reading == reading and result.sheet.by_source()["acrobats"] == 2


def test_golden_save_of_format_1(tada):
    report = json.loads(tada("replay", GOLDEN, "--json").out)
    assert (report["game"], report["over"], report["scores_by_act"]) == ("circus", True, [[7, 9], [8, 9], [12, 12]])
    assert "우승" in tada("replay", GOLDEN, "--lang", "ko").out


def test_a_damaged_box_in_a_save_is_named(tada, tmp_path):
    save = json.loads(GOLDEN.read_text(encoding="utf-8"))
    save["setup"]["box"]["demands"]["flagpole"]["points"] = "many"
    (tmp_path / "save.json").write_text(json.dumps(save))
    ran = tada("replay", tmp_path / "save.json")
    assert ran.status == 2 and "setup.box.demands.flagpole.points" in ran.err


def test_each_act_in_a_save_is_scored_by_the_rulings_under_which_it_was_performed(tmp_path):
    match = new_game(2, timed=False)
    draft(match)
    action = perform(act(blue1="blue", yellow1="yellow/lying blue1"))
    match.act(0, {key: value for key, value in action.items() if key != "rulings"})  # as release 2 wrote it
    match.act(1, action)
    save_match(match, tmp_path / "save.json")
    assert load_match(tmp_path / "save.json", GAMES).view().scores == (1, 0)
