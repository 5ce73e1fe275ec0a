import errno
import os
import subprocess
import sys
import threading
import time

import pytest

from support.leo_games import table
from support.toy_game import Toy, show, toy_at_show
from tada.models.base.errors import BadInput
from tada.sim import games
from tada.sim.leo import Crew, new_game
from tada.sim.turns import Autosaver, load_match, saved_games, unfinished_saves
from tada.sim.turns.data import Deferred

GAMES = {"toy": Toy}


def saved(saver):
    return load_match(saver.path, GAMES).record


def test_a_game_is_saved_at_once_and_after_every_action(tmp_path):
    match = toy_at_show()
    saver = Autosaver(match, tmp_path / "not" / "there yet")
    assert saved(saver) == match.record
    for seat in range(3):
        match.act(seat, show(seat))
        assert saved(saver) == match.record
    assert list(saver.path.parent.iterdir()) == [saver.path]


def test_a_resumed_game_goes_on_in_its_own_file_with_its_unfinished_work(tmp_path):
    first = Autosaver(toy_at_show(), tmp_path)
    first.match.tick(12, 0)
    first.match.keep(0, ["half"])
    assert first.save()
    second = Autosaver.resume(first.path, GAMES)
    assert (second.match.kept(0), second.match.used_s(0)) == (["half"], 12)
    second.match.act(0, show())
    assert second.path == first.path
    assert saved(second) == second.match.record


def test_a_new_game_never_replaces_an_old_one(tmp_path):
    savers = [Autosaver(toy_at_show(seed=seed), tmp_path) for seed in range(10)]
    assert [saved(saver).seed for saver in savers] == list(range(10))


def test_two_windows_on_one_save_both_keep_their_game(tmp_path):
    path = Autosaver(toy_at_show(), tmp_path).path
    one, other = Autosaver.resume(path, GAMES), Autosaver.resume(path, GAMES)
    for seat in (0, 1):
        one.match.act(seat, show(1))
        other.match.act(seat, show(2))
    assert (saved(one), saved(other)) == (one.match.record, other.match.record)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_full_disk_gives_a_warning_and_play_goes_on(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    match = toy_at_show()
    saver, before = Autosaver(match, tmp_path), match.record
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert match.act(0, show()) == [("show", 0)]
    assert "No space left on device" in str(saver.warning)
    assert saved(saver) == before
    assert list(tmp_path.iterdir()) == [saver.path]
    match.act(1, show())
    assert (saver.warning, saved(saver)) == (None, match.record)


def test_a_folder_that_cannot_be_made_gives_a_warning_too(tmp_path):
    (tmp_path / "saves").write_text("a file")
    saver = Autosaver(toy_at_show(), tmp_path / "saves")
    assert "could not be saved" in str(saver.warning)
    assert [*unfinished_saves(tmp_path / "saves", GAMES), *unfinished_saves(tmp_path / "none", GAMES)] == []


def test_the_menu_lists_unfinished_games_newest_first_and_explains_the_rest(tmp_path):
    paths = [Autosaver(toy_at_show(seats), tmp_path).path for seats in (1, 2, 3)]
    for path, seconds in zip(paths, (2e8, 3e8, 1e8), strict=True):
        os.utime(path, (seconds, seconds))
    finished = Autosaver(toy_at_show(1), tmp_path).match
    for action in (show(), {"do": "choose", "value": 0}, {"do": "finale", "value": []}):
        finished.act(0, action)
    Autosaver(new_game(table(None, None)), tmp_path)
    bad = {tmp_path / "cut.json": paths[0].read_text()[:99], tmp_path / "new.json": '{"format": 9, "what": 1}'}
    for path, text in bad.items():
        path.write_text(text)

    found = list(unfinished_saves(tmp_path, GAMES))
    problems = [each for each in found if isinstance(each, BadInput)]
    saves = [each for each in found if each not in problems]
    assert [(save.path, len(save.seats)) for save in saves] == [(paths[1], 2), (paths[0], 1), (paths[2], 3)]
    assert (saves[0].game, str(saves[0].standing.summary), saves[0].saved_at.timestamp()) == ("toy", "show", 3e8)
    assert sorted(problem.file for problem in problems) == sorted(map(str, bad))
    for path, text in bad.items():
        with pytest.raises(BadInput, match=r"damaged|newer"):
            Autosaver.resume(path, GAMES)
        assert path.read_text() == text


def test_only_the_saves_that_are_wanted_are_opened(tmp_path, monkeypatch):
    paths = [Autosaver(toy_at_show(), tmp_path).path for _ in range(5)]
    for number, path in enumerate(paths):
        os.utime(path, (1e9 + number, 1e9 + number))
    paths[4].write_text(paths[4].read_text().replace('"over": false', '"over": true'))
    opened, read = [], saved_games.read_record
    monkeypatch.setattr(saved_games, "read_record", lambda path: opened.append(path) or read(path))
    assert [save.over for save in saved_games.list_saves(tmp_path)] == [True, False, False, False, False]
    assert next(unfinished_saves(tmp_path, GAMES)).path == paths[3]
    assert opened == [paths[3]]


def test_play_goes_on_while_a_save_is_stuck_and_the_last_one_has_everything(tmp_path):
    match, unstuck = toy_at_show(), threading.Event()
    saver = Autosaver(match, tmp_path)
    saver.wait_s = 0
    match.keep(2, Deferred(lambda: [unstuck.wait(30)]))
    saver.save_soon()
    match.act(0, show(1))
    match.act(1, show(2))
    assert len(saved(saver).moves) == 6
    unstuck.set()
    saver.finish()
    assert (len(saved(saver).moves), saved(saver).unfinished[2].data) == (8, [True])


# Plays Leo without end, each game in a folder of its own, and prints the game and the count after each action.
# Given a number, it hangs in the middle of writing that save.
CHILD = """
import itertools, os, sys, time
from pathlib import Path
from tada.sim.leo import Crew, new_game
from tada.sim.turns import Autosaver, Seat

writes, sync = itertools.count(1), os.fsync
def hanging_sync(descriptor):
    if next(writes) == int(sys.argv[2]):
        os.ftruncate(descriptor, 100)
        print("writing", flush=True)
        time.sleep(60)
    sync(descriptor)
os.fsync = hanging_sync

for seed in itertools.count():
    match = new_game([Seat("P0", "forgetful"), Seat("P1", "random")], seed=seed)
    Autosaver(match, Path(sys.argv[1], str(seed)))
    crew = Crew(match)
    while not match.over:
        crew.act()
        print(seed, len(match.record.moves), flush=True)
"""


@pytest.mark.parametrize(("hang_at", "delay_s"), [(9, 0), (0, 0), (0, 0.003), (0, 0.011), (0, 0.029), (0, 0.083)])
def test_killing_the_program_loses_at_most_the_action_in_flight(tmp_path, hang_at, delay_s):
    command = [sys.executable, "-c", CHILD, tmp_path, str(hang_at)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            lines = [child.stdout.readline() for _ in range(hang_at - 1 if hang_at else 1)]
            time.sleep(delay_s)
        finally:
            child.kill()
        lines += child.stdout.readlines()
    if hang_at:
        assert lines.pop() == "writing\n"
    seed, done = map(int, [line for line in lines if line.endswith("\n")][-1].split())

    assert not any(isinstance(each, BadInput) for each in unfinished_saves(tmp_path / str(seed), games.GAMES))
    (path,) = (tmp_path / str(seed)).glob("*.json")
    resumed = load_match(path, games.GAMES)
    assert len(resumed.record.moves) in ((done,) if hang_at else (done, done + 1))
    unbroken = new_game(table("forgetful", "random"), seed=seed)
    for match in (resumed, unbroken):
        crew = Crew(match)
        while not match.over:
            crew.act()
    assert resumed.record == unbroken.record
