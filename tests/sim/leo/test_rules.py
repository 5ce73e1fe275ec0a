from collections import Counter

import pytest

from support.leo_games import FAST_DAY, FAST_PATH, SLOW_DAY, SLOW_PATH, card, rigged, run, table, tile
from tada.models.base.errors import BadInput
from tada.sim.leo import FAMILY, WAKE, CardPreview, Leo, Setup, new_game, play
from tada.sim.leo.events import DayBroke, Flipped, Lost, NightFell, Played, SilenceEnded, Won
from tada.sim.turns import IllegalAction, Match

COLOURS = ["blue", "yellow", "pink", "red", "purple"]
HOURS = {"zebra": 1, "rhino": 2, "crocodile": 3, "parrot": 4, "lioness": 5}


def people(count, **setup):
    return new_game(table(*[None] * count), Setup(**setup), seed=count)


def face_up(match):
    return {place: each for place, each in enumerate(match.view().path) if each}


def test_the_path_has_each_animal_in_each_colour_and_five_signposts():
    expected = {tile(f"{colour} {animal}"): 1 for colour in COLOURS for animal in HOURS} | {tile("signpost"): 5}
    assert Counter(people(2).game.tiles) == expected


def test_a_game_starts_in_bed_at_eight_with_every_tile_face_down():
    view = people(3, starter=2).view(0)
    assert (view.phase, view.day, view.clock, view.hours_left, view.place, view.mane) == ("day", 1, 8, 12, 0, 0)
    assert view.path == (None,) * 32
    assert view.turn == 2


@pytest.mark.parametrize(
    ("starter", "sizes"),
    [(0, (10, 10)), (0, (7, 7, 6)), (1, (6, 7, 7)), (2, (7, 6, 7)), (3, (5, 5, 5, 5)), (1, (4, 4, 4, 4, 4))],
)
def test_all_twenty_cards_are_dealt_and_the_spare_ones_go_to_the_starter_and_the_next(starter, sizes):
    match = people(len(sizes), starter=starter)
    assert match.view().hand_sizes == sizes
    dealt = [held for seat in range(len(sizes)) for held in match.view(seat).hand]
    assert sorted(dealt) == sorted((colour, steps) for colour in COLOURS for steps in (1, 2, 3, 4))


def test_hands_are_secret():
    match = people(3)
    assert [hand is not None for hand in match.view(1).hands] == [False, True, False]
    assert match.view().hands == (None, None, None)


@pytest.mark.parametrize("count", [0, 1, 6])
def test_it_takes_two_to_five_players(count):
    with pytest.raises(BadInput, match=f"Leo takes 2 to 5 players, not {count}"):
        people(count)


@pytest.mark.parametrize(
    ("setup", "message"),
    [({"starter": 2}, "starter: there is no seat 2"), ({"open_hand": True}, "'open_hands'"), ([], "a table")],
)
def test_a_bad_setup_is_explained(setup, message):
    with pytest.raises(BadInput, match=message):
        Match(Leo, table(None, None), setup)


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
def test_a_card_moves_leo_exactly_that_far_and_turns_up_only_that_tile(steps):
    move = f"red {steps}"
    match = rigged({steps: "pink rhino"}, [move])
    assert match.view(0).preview(card(move)) == CardPreview(steps, (1, 2, 3, 4)[:steps], wins=False, held_back=False)
    assert run(match, move) == [Played(0, card(move), 0, steps), Flipped(steps, tile("pink rhino"), 2, 8, 10)]
    assert face_up(match) == {steps: tile("pink rhino")}
    view = match.view(0)
    assert (view.place, view.played, view.hand_sizes) == (steps, (card(move),), (9, 10))
    assert card(move) not in view.hand


@pytest.mark.parametrize("animal", HOURS)
@pytest.mark.parametrize("colour", COLOURS)
def test_an_animal_costs_its_hours_unless_it_has_the_colour_of_the_card(animal, colour):
    match = rigged({2: f"{colour} {animal}"}, ["pink 2"])
    run(match, "pink 2")
    assert match.view().clock == (8 if colour == "pink" else 8 + HOURS[animal])


@pytest.mark.parametrize("colour", COLOURS)
def test_a_signpost_costs_nothing(colour):
    match = rigged({2: "signpost"}, [f"{colour} 2"])
    assert run(match, f"{colour} 2")[1] == Flipped(2, tile("signpost"), 0, 8, 8)


def test_play_passes_to_the_left():
    match = rigged(FAST_PATH, FAST_DAY, seats=[None] * 3, starter=1)
    assert [run(match, move)[0].seat for move in FAST_DAY] == [1, 2, 0, 1, 2, 0, 1]


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (1, play(card("yellow 1")), "it is not P1's turn"),
        (0, play(card("yellow 1")), "P0 has no yellow 1"),
        (0, WAKE, "awake already"),
        (0, {"do": "undo"}, "not an action"),
        (0, {"do": "play", "colour": "blue", "steps": True}, "not an action"),
        (0, {"do": "play", "colour": "blue", "steps": 1, "twice": True}, "not an action"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(seat, action, reason):
    with pytest.raises(IllegalAction, match=reason):
        rigged(SLOW_PATH, SLOW_DAY).act(seat, action)


@pytest.mark.parametrize(("third", "phase"), [("red zebra", "day"), ("red rhino", "night"), ("red parrot", "night")])
def test_the_day_ends_when_the_clock_reaches_or_passes_twenty(third, phase):
    match = rigged(SLOW_PATH | {3: third}, SLOW_DAY)
    flipped = run(match, *SLOW_DAY)[1]
    assert match.view().phase == phase
    assert flipped.clock_to == (19 if phase == "day" else 20)


def test_at_nightfall_leo_goes_home_his_mane_grows_and_the_cards_are_dealt_again():
    match = rigged(SLOW_PATH, SLOW_DAY, ["red 4", "pink 3"], seats=[None] * 3, starter=1)
    assert run(match, *SLOW_DAY)[-1] == NightFell(mane=1, starter=1, open_places=(1, 2, 3))
    view = match.view(1)
    assert (view.place, view.clock, view.mane, view.played, view.hand_sizes) == (0, 8, 1, (), (6, 7, 7))
    assert (view.hand[0], match.view(2).hand[0]) == (card("red 4"), card("pink 3"))


def test_the_open_tiles_are_studied_until_a_player_starts_the_day():
    match = rigged(SLOW_PATH, SLOW_DAY, SLOW_DAY)
    run(match, *SLOW_DAY)
    match.tick(3600)
    assert face_up(match) == {place: tile(text) for place, text in SLOW_PATH.items()}
    assert match.legal_actions(match.acting[0]) == [WAKE]
    with pytest.raises(IllegalAction, match="it is night"):
        run(match, "blue 1")
    assert run(match, "wake") == [DayBroke(day=2, starter=1, closed_places=(1, 2, 3), silent=False)]
    assert face_up(match) == {}
    assert (match.view().day, match.view().mane) == (2, 1)


@pytest.mark.parametrize(("count", "next_starter"), [(2, 1), (3, 0), (4, 3), (5, 3)])
def test_the_player_left_of_the_last_mover_starts_the_new_day(count, next_starter):
    match = rigged(SLOW_PATH, SLOW_DAY, seats=[None] * count)
    run(match, *SLOW_DAY, "wake")
    assert match.acting == (next_starter,)


def test_a_person_ends_the_studying_even_when_a_bot_starts_the_day():
    match = rigged(SLOW_PATH, SLOW_DAY, seats=["random", None, "random", "random"])
    run(match, *SLOW_DAY)
    assert (match.acting, match.view().turn) == ((1,), 3)
    run(match, "wake")
    assert match.acting == (3,)


def test_the_path_never_changes_and_everyone_loses_when_day_five_ends():
    match = rigged(SLOW_PATH, *[SLOW_DAY] * 5)
    path = list(match.game.tiles)
    for mane in (1, 2, 3, 4):
        assert run(match, *SLOW_DAY)[-1].mane == mane
        run(match, "wake")
    assert run(match, *SLOW_DAY)[-1] == Lost(3)
    assert match.game.tiles == path
    assert (match.over, match.standing.won, match.standing.winners) == (True, False, ())
    assert (match.view().day, match.view().mane, match.view().clock) == (5, 4, 20)


@pytest.mark.parametrize("last", ["red 2", "red 3"], ids=["reaches", "passes"])
def test_everyone_wins_when_leo_reaches_or_passes_the_shop(last):
    day = [*FAST_DAY, "pink 3", last]
    match = rigged(FAST_PATH | {29: "red crocodile"}, day)
    run(match, *day[:-1])
    assert match.view(0).preview(card(last)) == CardPreview(31, (30, 31), wins=True, held_back=False)
    assert run(match, last) == [Played(0, card(last), 29, 31), Won(day=1, clock=11)]
    assert (match.over, match.standing.won, match.standing.winners) == (True, True, (0, 1))
    with pytest.raises(IllegalAction, match="the game is over"):
        match.act(1, WAKE)


def test_the_game_can_be_won_on_day_five():
    day = [*FAST_DAY, "pink 3", "red 2"]
    match = rigged(SLOW_PATH | FAST_PATH | {29: "pink zebra"}, *[SLOW_DAY] * 4, day)
    assert run(match, *[*SLOW_DAY, "wake"] * 4, *day)[-1] == Won(day=5, clock=8)


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_the_longest_day_takes_sixteen_cards_and_no_hand_runs_out(count):
    day = [f"{colour} {steps}" for steps in (1, 2, 3) for colour in COLOURS]
    places = [1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 18, 21, 24, 27, 30]
    free = [f"{colour} {animal}" for animal in ("zebra", "rhino", "crocodile") for colour in COLOURS]
    match = rigged(dict(zip(places, free, strict=True)), [*day, "red 4"], seats=[None] * count)
    assert run(match, *day, "red 4")[-1] == Won(day=1, clock=8)


def test_open_hands_lie_face_up_for_everyone():
    match = new_game(table(None, None, None), FAMILY, seed=1)
    hands = tuple(match.view(seat).hand for seat in range(3))
    assert sum(map(len, hands)) == 20
    assert match.view().hands == match.view(1).hands == hands


@pytest.mark.parametrize("parrot", ["blue parrot", "red parrot"], ids=["matched", "unmatched"])
def test_a_silent_morning_lasts_until_leo_lands_on_a_parrot(parrot):
    day = ["red 2", "blue 1", "pink 1"]
    match = rigged({1: "pink parrot", 2: "signpost", 3: parrot, 4: "yellow parrot"}, day, silent_morning=True)
    run(match, "red 2")  # hopping over a parrot is not enough
    assert match.view().silent
    assert run(match, "blue 1")[-1] == SilenceEnded()
    assert not match.view().silent
    assert SilenceEnded() not in run(match, "pink 1")


@pytest.mark.parametrize("third", ["red parrot", "red rhino"])
def test_each_morning_is_silent_again_and_the_night_never_is(third):
    match = rigged(SLOW_PATH | {3: third}, SLOW_DAY, silent_morning=True)
    run(match, *SLOW_DAY)
    assert not match.view().silent
    assert run(match, "wake")[0].silent
    assert match.view().silent


def test_without_the_variant_nobody_is_silent():
    match = rigged({1: "red parrot"}, ["blue 1"])
    assert not match.view().silent
    assert SilenceEnded() not in run(match, "blue 1")


@pytest.mark.parametrize(("move", "hours"), [("red 1", 0), ("red 2", 0), ("purple 3", 3)])
def test_the_last_tile_stops_leo_and_is_resolved_against_the_card_just_played(move, hours):
    day = [*FAST_DAY, "pink 3", move, "blue 1"]
    match = rigged(FAST_PATH | {29: "pink zebra", 30: "red crocodile"}, day, last_tile=True)
    run(match, *day[:-2])
    assert match.view(0).preview(card(move)) == CardPreview(30, (30,), wins=False, held_back=move != "red 1")
    assert run(match, move) == [Played(0, card(move), 29, 30), Flipped(30, tile("red crocodile"), hours, 8, 8 + hours)]
    assert run(match, "blue 1")[-1] == Won(day=1, clock=8 + hours)


def test_night_can_fall_on_the_last_tile_with_all_three_variants():
    day = [*FAST_DAY, "pink 3", "red 3"]
    path = FAST_PATH | {26: "red lioness", 29: "blue lioness", 30: "blue parrot"}
    match = rigged(path, day, last_tile=True, open_hands=True, silent_morning=True)
    events = run(match, *day)
    assert [type(event) for event in events] == [Played, Flipped, SilenceEnded, NightFell]
    assert events[0].end == 30
    assert None not in match.view().hands
