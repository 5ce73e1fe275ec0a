import copy
import gc
import math
import random
import types

import pytest

from support.leo_games import FAST_DAY, FAST_PATH, SLOW_DAY, SLOW_PATH, card, rigged, run, swap_secrets, table, tile
from tada.sim.games import GAMES
from tada.sim.leo import BOTS, WAKE, Crew, Leo, Recollection, Setup, new_game
from tada.sim.leo.memory import COLOUR_HALF_LIFE, KIND_HALF_LIFE, FadingMemory
from tada.sim.leo.planner import card_worths
from tada.sim.leo.simulate import WinTally, play_games
from tada.sim.turns import Chance, IllegalAction, Match, load_match, save_match


def share_won(bot, players, games):
    tally = WinTally()
    for match in play_games([bot] * players, Setup(), games, seed=1):
        tally.add(match)
    return tally.wins / games


@pytest.mark.parametrize(
    ("bot", "players", "expected"),
    [
        *[("random", players, 0.10) for players in (2, 3, 4, 5)],
        *[("biggest", players, share) for players, share in {2: 0.52, 3: 0.54, 4: 0.51, 5: 0.49}.items()],
    ],
)
def test_simple_bots_win_as_often_as_in_an_independent_simulation(bot, players, expected):
    games = 1200
    margin = 3 * math.sqrt(expected * (1 - expected) / games) + 0.005  # the figures are rounded to whole percents
    assert share_won(bot, players, games) == pytest.approx(expected, abs=margin)


def test_the_expert_wins_95_percent_of_five_player_games():
    assert share_won("expert", 5, 250) >= 0.95


def test_a_fading_memory_is_better_than_none_and_worse_than_a_perfect_one():
    assert 0.60 < share_won("forgetful", 5, 300) < 0.93


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("open_hands", [False, True])
def test_a_bot_sees_only_its_view(bot, open_hands):
    """Change all that the seat has never seen, and the bot chooses, advises and remembers just the same."""
    rng, seen = random.Random(1), set()
    match = new_game(table(bot, bot, bot), Setup(open_hands=open_hands), seed=3)
    crew, changed = Crew(match), 0
    while not match.over:
        seen |= {place for place, each in enumerate(match.view().path) if each}
        seat = match.acting[0]
        other_match, other_crew = copy.deepcopy((match, crew))
        swap_secrets(other_match.game, seat, rng, keep=seen)
        changed += other_match.game.tiles != match.game.tiles
        assert other_crew.advice(seat) == crew.advice(seat)
        assert other_crew.remembered(seat) == crew.remembered(seat)
        assert {each.place for each in crew.remembered(seat)} <= seen
        other_crew.act()
        crew.act()
        assert other_match.record.moves[-1] == match.record.moves[-1]
    assert changed > 5


def test_a_bot_holds_no_way_to_the_game_or_its_seed():
    match = new_game(table(*BOTS), seed=987654321)
    crew = Crew(match)
    for _ in range(12):
        crew.act()
    waiting, reached = list(crew._bots.values()), {}
    while waiting:
        item = waiting.pop()
        if id(item) not in reached and not isinstance(item, type | types.ModuleType | types.FunctionType):
            reached[id(item)] = item
            waiting += gc.get_referents(item)
    assert any(isinstance(item, FadingMemory) for item in reached.values())
    assert not [item for item in reached.values() if isinstance(item, Match | Leo | Chance) or item == match.seed]


@pytest.mark.parametrize("stop", [0, 5, 17])
def test_bots_resume_with_their_memories_and_play_on_the_same(stop, tmp_path):
    match = new_game(table(*BOTS), Setup(last_tile=True), seed=8)
    crew = Crew(match)
    for _ in range(stop):
        crew.act()
    save_match(match, tmp_path / "leo.json")
    resumed = load_match(tmp_path / "leo.json", GAMES)
    resumed_crew = Crew(resumed)
    assert stop < 17 or crew.remembered(3)
    while not match.over:
        assert [resumed_crew.remembered(seat) for seat in range(4)] == [crew.remembered(seat) for seat in range(4)]
        assert resumed_crew.act() == crew.act()
    assert resumed.record == match.record


def test_the_random_bot_plays_each_of_its_cards_equally_often():
    view = new_game(table(*["random"] * 5), seed=1).view(0)
    chosen = [BOTS["random"](seed).choose(view) for seed in range(2000)]
    assert [chosen.count(held) for held in view.hand] == pytest.approx([500] * 4, abs=60)


def test_the_biggest_bot_always_plays_its_highest_number():
    match = new_game(table("biggest", "biggest", "biggest"), seed=2)
    crew = Crew(match)
    while not match.over:
        view = match.view(match.acting[0])
        events = crew.act()
        assert view.phase == "night" or events[0].card.steps == max(held.steps for held in view.hand)


@pytest.mark.parametrize("bot", ["forgetful", "expert"])
def test_a_thinking_bot_takes_the_shop_when_it_can(bot):
    day = [*FAST_DAY, "pink 3", "red 2"]
    match = rigged(FAST_PATH | {29: "pink zebra"}, day, seats=[bot, None])
    run(match, *day[:-1])
    Crew(match).act()
    assert match.standing.won


def test_the_forgetful_bot_takes_small_steps_on_day_one_and_long_ones_after():
    view = rigged({}).view(0)._replace(hands=((card("blue 4"), card("red 1"), card("pink 2")), None))
    assert BOTS["forgetful"](1).choose(view) == card("red 1")
    assert BOTS["forgetful"](1).choose(view._replace(day=2)) == card("blue 4")


def test_the_forgetful_bot_steers_by_what_it_remembers():
    hand = (card("blue 4"), card("red 4"), card("pink 4"))
    view = rigged({}).view(0)._replace(hands=(hand, None))
    bot = BOTS["forgetful"](1)
    bot.memory.observe(view._replace(path=(None,) * 4 + (tile("red lioness"),)))
    assert bot.choose(view) == card("red 4")


def test_the_expert_pays_an_hour_now_to_save_the_next_player():
    """Two hours are left, and the partner has only 3s. From the free tile at 25 that means a lioness, and night."""
    path = {24: "blue zebra", 25: "signpost", 27: "pink rhino", 28: "red lioness", 29: "blue lioness"}
    hands = ((card("red 2"), card("red 1"), card("blue 2")), (card("pink 3"),) * 3)
    view = rigged({}, open_hands=True).view(0)._replace(place=23, hours=10, hands=hands, hand_sizes=(3, 3))
    view = view._replace(played=tuple(card(f"{colour} 1") for colour in ("blue", "yellow", "pink", "purple")))
    bot = BOTS["expert"](1)
    bot.memory.observe(view._replace(path=[tile(path[place]) if place in path else None for place in range(32)]))
    assert card_worths(view, bot.recall(view), [card("red 2")]) == [0]
    assert bot.choose(view) == card("red 1")


def test_the_experts_odds_on_an_unseen_tile_are_those_of_the_box():
    """With one hour left, a card survives tile 30 on its own 5 animals and the 5 signposts: 10 tiles of 30."""
    view = rigged({}, last_tile=True).view(0)._replace(place=29, hours=11)
    assert card_worths(view, {}, [card("red 4")]) == pytest.approx([10 / 30])
    known = {1: Recollection(1, "signpost", None), 2: Recollection(2, "rhino", "blue")}
    assert card_worths(view, known, [card("red 4"), card("blue 1")]) == pytest.approx([9 / 28, 8 / 28])


def recalled(age, days=1):
    """What 1,000 fading memories keep of a red parrot."""
    start = rigged({}).view(0)
    memories = [FadingMemory(seed) for seed in range(1000)]
    for memory in memories:
        for day in range(1, days + 1):
            memory.observe(start._replace(day=day, path=(None, tile("red parrot"))))
    return [memory.recall(start._replace(moves=age)).get(1) for memory in memories]


def test_a_fading_memory_loses_the_colour_first_and_keeps_what_it_saw_twice_for_longer():
    assert set(recalled(0)) == {Recollection(1, "parrot", "red", 1.0)}
    assert sum(each is not None for each in recalled(KIND_HALF_LIFE)) == pytest.approx(500, abs=50)
    assert sum(bool(each and each.colour) for each in recalled(COLOUR_HALF_LIFE)) == pytest.approx(500, abs=50)
    assert sum(each is not None for each in recalled(2 * KIND_HALF_LIFE, days=2)) == pytest.approx(500, abs=50)
    assert {each[1:3] for each in recalled(10) if each} == {("parrot", "red"), ("parrot", None)}


def test_what_is_forgotten_stays_forgotten():
    assert all(earlier or not later for earlier, later in zip(recalled(5), recalled(6), strict=True))


def test_a_bot_tells_the_face_down_tiles_that_it_remembers():
    match = rigged(SLOW_PATH, SLOW_DAY, seats=[None, "expert", "biggest"])
    crew = Crew(match)
    run(match, *SLOW_DAY)
    assert crew.remembered(1) == ()
    run(match, "wake")
    assert crew.remembered(1) == tuple(Recollection(place, *tile(text)) for place, text in SLOW_PATH.items())
    assert crew.remembered(2) == ()


def test_advice_names_the_card_its_landing_and_what_lies_there():
    match = rigged(
        {4: "red lioness", 5: "pink lioness", 6: "red rhino"},
        ["blue 4", "yellow 1", "purple 1"],
        ["red 4"],
        seats=[None, "expert", None],
        open_hands=True,
    )
    crew = Crew(match)
    run(match, "blue 4", "yellow 1", "purple 1")
    assert crew.advice(1) is None
    run(match, "wake")
    advice = crew.advice(1)
    best = advice.ranking[0]
    assert (advice.to, best.card, best.landing.place) == (0, card("red 4"), 4)
    assert best.remembered == Recollection(4, "lioness", "red")
    assert {each.card for each in advice.ranking} == set(match.view(0).hand)


@pytest.mark.parametrize("bot", BOTS)
def test_advice_for_a_secret_hand_ranks_every_card_that_it_might_hold(bot):
    match = rigged(FAST_PATH, FAST_DAY, seats=[None, None, bot])
    run(match, "blue 4")
    advice, hand = Crew(match).advice(2), match.view(1).hand
    assert {each.card for each in advice.ranking} == {*match.view(0).hand, *hand}
    assert advice.best_in(hand).card in hand


def test_bots_say_nothing_during_a_silent_morning():
    match = rigged(SLOW_PATH | {4: "red parrot"}, SLOW_DAY, ["red 4"], seats=[None, "expert"], silent_morning=True)
    crew = Crew(match)
    run(match, *SLOW_DAY, "wake")
    assert (crew.advice(1), crew.remembered(1)) == (None, None)
    run(match, "red 4")
    assert crew.advice(1).to == 0
    assert len(crew.remembered(1)) == 3


def test_bots_wait_for_a_person_to_play_and_to_study():
    match = rigged(SLOW_PATH, SLOW_DAY, seats=[None, "random"])
    crew = Crew(match)
    assert not crew.due
    with pytest.raises(IllegalAction, match="P0 is not a bot"):
        crew.act()
    run(match, *SLOW_DAY)
    assert not crew.due
    match.act(0, WAKE)
    assert crew.due
