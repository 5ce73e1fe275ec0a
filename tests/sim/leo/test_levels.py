"""Leo's three levels."""

import pytest

from support.leo_games import run
from support.leo_window import WINNING_DAY, quick_win, slow_days
from support.surface import RELEASE_1
from tada.sim.games import ENTRIES, GAMES
from tada.sim.leo.levels import LEVELS, level_of, next_level
from tada.sim.turns import load_match


def test_a_lobby_opens_at_the_middle_level_with_one_question_a_day():
    setup = ENTRIES["leo"].options.usual()
    assert level_of(setup) is LEVELS[1] and setup["advice"] == "one"


def test_a_save_that_names_no_advice_keeps_it_free():
    view = load_match(RELEASE_1 / "saves" / "leo-variants-finished.json", GAMES).view()
    assert (view.setup.advice, view.questions) == ("free", None)


@pytest.mark.parametrize(("level", "offered"), [(0, "lion"), (1, "king")])
def test_only_a_win_offers_the_next_level(level, offered):
    assert next_level(slow_days(**LEVELS[level].options).view()) is None
    match = quick_win(**LEVELS[level].options)
    run(match, *WINNING_DAY)
    assert next_level(match.view()).name == offered
    assert next_level(match.view()._replace(setup=match.view().setup.model_copy(update=LEVELS[2].options))) is None
