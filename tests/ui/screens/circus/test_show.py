"""The game as a show: what is seen and heard, and that nothing hides anything else."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from support.circus_games import ONE_POINT, play_act
from support.circus_window import begin, hurry, new_match, perform_with, sit_down, skip_to, stack_two, ta_da
from support.screens import room_of
from support.stacking import drag, live, spot
from tada.models.geometry.pose import Pose, Z, about
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.patterns import can_cast
from tada.sim.circus.game.performance import perform
from tada.sim.games import GAMES
from tada.sim.ring.backstage import backstage
from tada.sim.state.layout import Placed
from tada.sim.turns import load_match
from tada.ui.engine.camera import Shot
from tada.ui.home.album import Album
from tada.ui.locale import set_language
from tada.ui.ring.view import RingView
from tada.ui.screens.circus.watching import Watching
from tada.ui.screens.table.screens import watching

OLD_SAVE = Path(__file__).parents[3] / "releases/1/saves/circus-own-box-finished.json"


def covered(player, view):
    """The pieces with a corner that is under a panel, or out of the window."""
    ui = player.app.canvas
    spots = (
        (name, player.app.on_canvas(tuple(corner), view.root))
        for name, piece in view.pieces.items()
        for corner in piece.pose.points(piece.kind.shape.corners)[::5]
    )
    return {name for name, at in spots if ui.area_at(*at) or not ui.whole.holds(*at)}


def test_enter_never_hands_in_an_empty_ring(player):
    table = sit_down(player, hurry(new_match(None), 1))
    for pause_s in (0.1, 2, 0.1):
        player.key("enter")
        player.wait(pause_s)
    assert table.part.act_state.state == "building"
    assert player.reads("Your ring is empty")


def test_neither_the_curtain_nor_the_toolbar_covers_a_piece_as_a_tower_grows(player):
    table = perform_with(player, "take-a-bow", begun=False)
    assert player.sees("curtain") and not covered(player, live(player).view)
    player.click("style-free")
    assert table.client.status.seats[0].hand == "free"
    begin(player)
    for height_mm in (100, 200):
        table.part.act_state = replace(table.part.act_state, height_mm=height_mm)
        table.part._frame()
        player.wait(1.2)
        assert not covered(player, live(player).view)
        assert spot(player, (0, 0, height_mm + 24))[1] > 52


def test_the_last_ten_seconds_build_in_music_and_light(player):
    table, seen = sit_down(player, hurry(new_match(None), 1)), []
    begin(player)
    for left_s in (11, 8.5, 2.5):
        skip_to(table, 120 - left_s)
        player.wait()
        gloom = 255 - np.mean(player.app.screenshot().crop((900, 130, 1000, 230)))  # beyond the spotlight
        seen.append((player.app.sound.playing["galop"], table.top.beams.lit, gloom))
        assert ("climax" in player.app.sound.playing) == (left_s < 10)
    assert (np.diff(seen, axis=0) > 0).all()


def test_the_drum_roll_and_the_crowd_follow_the_peril(player):
    match, heard = hurry(new_match(None), 1), []
    match.game.players[0] = replace(match.game.players[0], pieces=tuple((f"blue{n}", "blue") for n in range(1, 7)))
    table = sit_down(player, match)
    begin(player)
    for storey in range(6):
        drag(player, f"blue{storey + 1}", 0, max(12, 24 * storey))
        if storey in (1, 3, 5):  # the roll's volume, and how many groups have their arms up
            player.wait(0.7)
            heard.append(
                (player.app.sound.playing.get("suspense", 0), len(table.root.find_all_matches("**/crowd/model")))
            )
    assert heard[0] == (0, 0)
    assert (np.diff(heard, axis=0) > 0).all()


def test_a_cue_gives_its_order_only_when_it_may_be_obeyed_and_a_lost_challenge_shows(player):
    table = perform_with(player, "take-a-bow")
    first, second = STANDARD.challenges["take-a-bow"].cues[:2]
    skip_to(table, first.at_s - 1)
    player.wait()
    assert player.reads("Wait… then bow") and not player.reads("Take a bow!")
    player.until(lambda: player.reads("Take a bow!"))
    player.key("b")
    player.wait(0.5)
    assert table.part.act_state.cue.state == "met" and not player.reads("Challenge lost")
    assert (table.top.performer.bow_deg > 50, table.top.performer.mood) == (True, "beaming")
    skip_to(table, second.closes_s + 0.5)
    player.wait(1.8)
    assert player.reads("Challenge lost")
    assert table.top.performer.bow_deg < 5


def test_act_three_shows_double_guests_the_running_total_and_the_total_to_beat(player):
    match = hurry(new_match(None, None), 3)
    first, second = match.view().order
    match.game.players = [replace(p, score=40 if s == second else 11) for s, p in enumerate(match.game.players)]
    table = sit_down(player, match)
    guest = next(kind for _name, kind in table.view.players[first].pieces if kind in STANDARD.guests)
    doubled = 2 * STANDARD.guests[guest].points
    assert player.reads(f"\n{doubled} ")
    begin(player)
    stack_two(player)
    words = player.app.canvas.words
    assert words[words.index("×2") - 1].rstrip("+") == str(doubled)
    assert words[words.index("Total") + 1] == str(11 + table.part.act_state.sheet.total) != "11"
    assert words[words.index(f"To beat: {table.name(second)}") + 1] == "40"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_skip_passes_one_seat_and_any_breakdown_can_be_seen_again(player, language):
    set_language(language)
    match = load_match(OLD_SAVE, GAMES)
    player.app.show(watching(match))
    table = player.app.screen
    player.wait()
    panels = [area.rect for area in player.app.canvas.areas if not area.name]
    assert not any(rect.holds(*player.area(name).rect.centre) for rect in panels for name in ("restart", "speed"))
    while room_of(table).driver.match.view().phase != "score":
        room_of(table).advance(1)
    player.wait()
    for seat in table.view.order:
        assert table.part.beat.seat == seat
        player.click("skip")
    player.click("score-0-1")
    player.click("breakdown-seat-1")
    assert str(match.view().results[0][1].sheet.total) in player.app.canvas.words[-30:]
    assert any(word.startswith("+") for word in player.app.canvas.words)


def test_the_swap_shows_who_has_the_pieces_for_each_demand(player):
    match = new_match(None, None)
    play_act(match)
    match.act(0, match.legal_actions(0)[0])
    hands = (("blue", "yellow"), ("blue", "yellow", "red", "red", "balloon", "horse", "elephant", "barrel", "beam"))
    match.game.players = [
        replace(p, pieces=tuple((f"{kind}{n}", kind) for n, kind in enumerate(kinds)))
        for p, kinds in zip(match.game.players, hands, strict=True)
    ]
    for pile, card in zip(
        match.game.piles.values(), ("first-steps", "bareback", "balloon-hat", "odd-bridge"), strict=True
    ):
        pile.insert(0, card)
    sit_down(player, match)
    assert [player.sees(f"owner-{card}-{seat}") for card in ("first-steps", "bareback") for seat in (0, 1)] == [
        *(True, True, False, True)
    ]


def test_any_acrobat_does_not_use_up_the_one_that_a_card_names():
    pattern = STANDARD.demands["first-steps"].pattern
    grey_first = {"a": pattern[next(iter(pattern))].model_copy(update={"kind": "acrobat"}), **pattern}
    assert can_cast(grey_first, [BUILT_IN[name] for name in ("blue", "yellow", "red")])
    assert not can_cast(grey_first, [BUILT_IN[name] for name in ("blue", "yellow", "horse")])


@pytest.mark.parametrize("seats", [1, 2, 3, 4, 5])
def test_the_stage_has_every_ring_in_sight_with_its_name(player, seats):
    match = hurry(new_match(*[None] * seats), 2)
    table = sit_down(player, match)
    table.update = lambda seconds: table.part.update(seconds)
    table.set_part(lambda: Watching(table))
    table.top.show({seat: backstage(p.kinds(table.box)).pieces for seat, p in enumerate(table.view.players)})
    player.wait(0.2)
    for seat, view in enumerate(table.top.views):
        assert not covered(player, view)
        left, right = (player.app.on_canvas((x, 0, 0), view.root)[0] for x in (-100, 100))
        assert right - left > 1024 / 5
        assert player.reads(table.name(seat))


def test_the_finale_replays_the_hand_at_work_and_fills_the_album(player):
    table = sit_down(player, hurry(new_match(None), 3))
    begin(player)
    stack_two(player)
    ta_da(player)
    player.click("skip")
    player.click("continue")
    (photo,) = Album().photos().values()
    assert (photo.name, photo.points, photo.act) == ("Mina", table.view.scores[0], 3)
    player.click("encore-act")
    assert player.reads("The best act") and not player.sees("score-0-1")
    player.until(lambda: table.feed.acts[0].held == "yellow1")
    player.wait(0.4)
    glove, (x, _y, z) = table.top.gloves[0].node, table.top.views[0].centre_of("yellow1")
    assert not glove.is_hidden() and (glove.get_x(), glove.get_z()) == pytest.approx((x, z + 12), abs=4)
    player.click("encore-stop")
    assert player.sees("score-0-1") and glove.is_hidden()


def test_a_photograph_that_cannot_be_taken_is_said_and_the_score_is_kept(player, monkeypatch):
    monkeypatch.setattr(player.app.viewport, "photograph", lambda size, backdrop: None)
    match = hurry(new_match(None), 3)
    match.act(0, perform(ONE_POINT))
    table = sit_down(player, match)
    player.click("skip")
    player.click("continue")
    assert player.reads("could not take a photograph")
    assert Album().best_show("Mina", timed=True) == table.view.scores[0] > 0


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_guide_has_four_pictures_and_leads_to_the_keys(player, language):
    set_language(language)
    sit_down(player, new_match(None))
    player.click("help")
    (guide,), pages = player.app.dialogs, []
    player.click("guide-keys")
    player.key("escape")
    while player.app.dialogs:
        pages.append(guide.page)
        player.click("guide-next")
    assert pages == ["draft", "demands", "applause", "depth"]


def test_the_ghost_is_one_even_veil_where_its_faces_overlap(player):
    player.app.lighting.set_colours(backdrop="#000000")
    view = RingView(player.app.screen.root)
    for floor in view.root.get_children():
        floor.hide()
    view.show_ghost(Placed(BUILT_IN["horse"], Pose((0, 0, 20), about(Z, 70))))
    player.app.camera.go(Shot((0, 0, 38), 130, 25), at_once=True)
    red = np.array(player.app.screenshot())[..., 0]
    # Two layers would give 0.8. Only the hairlines at which faces meet may have both.
    assert np.percentile(red[red > 0], [5, 99]) == pytest.approx([0.55 * 255] * 2, abs=3)
