"""Each game's entry in the window."""

import subprocess
import sys

from support.circus_acts import act
from support.circus_games import new_game, play_act
from support.leo_games import rigged
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.beats import scoring_beats
from tada.sim.games import ENTRIES
from tada.sim.leo.beats import ending_beats, move_beats
from tada.sim.turns.game import FACE_COUNT
from tada.ui.pictures.faces import FACES
from tada.ui.screens.games import GAME_UIS, make_web_asset


def test_every_game_has_an_entry_which_offers_all_its_bots():
    assert list(GAME_UIS) == list(ENTRIES)
    assert all(set(game.bots()) == set(ENTRIES[name].rules.bots) for name, game in GAME_UIS.items())
    assert len(set(FACES)) == FACE_COUNT


def test_listing_the_entries_loads_no_game():
    program = "import sys, tada.ui.screens.games; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith(("tada.sim.leo", "tada.sim.circus", "panda3d"))] == []


def test_the_page_has_every_sound_that_a_beat_asks_for():
    circus = new_game(2)
    play_act(circus, {0: act(blue1="blue"), 1: act(blue1="blue", yellow1="yellow blue1")})
    leo = rigged({}, silent_morning=True)
    beats = {"circus": scoring_beats(STANDARD, circus.view()), "leo": [*ending_beats("won"), *ending_beats("lost")]}
    while not leo.over:
        seat = leo.acting[0]
        beats["leo"] += move_beats(leo.act(seat, leo.legal_actions(seat)[0]), by_a_bot=False)
    names = {f"{game}/sound/{beat.sound.name}.json" for game in beats for beat in beats[game] if beat.sound}
    assert len(names) > 15 and [name for name in names if make_web_asset(name, None) is None] == []
