import pytest

from tada.models.base.text import say
from tada.sim.state.presentation import Described
from tada.sim.turns import Seat
from tada.ui.app import Screen
from tada.ui.home.album import Album
from tada.ui.interface import widgets
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo.setup import LeoSetup
from tada.ui.screens.table.seats import SeatsEditor


@pytest.fixture
def editor(player):
    def extra(ui, rect, number, row):
        widgets.button(ui, f"mark-{number}", rect, row.extra, lambda: setattr(row, "extra", "x"))

    bots = {name: Described(say(name), say(name)) for name in ("calm", "wild")}
    made = SeatsEditor(player.app, range(1, 4), bots, extra=extra)

    class Table(Screen):
        def draw(self, ui):
            made.draw(ui, Rect(20, 20, 520, 400))

        def handle(self, event):
            return made.handle(event)

    player.app.show(Table)
    return made


def test_seats_stay_within_the_limits(player, editor):
    player.click("seat-remove-0")
    assert len(editor.seats) == 1
    player.click("seat-add")
    player.click("seat-add")
    assert len(editor.seats) == 3
    assert not player.sees("seat-add")


def test_a_seat_goes_through_the_bots_and_back_to_a_person(player, editor):
    kinds = []
    for _ in range(3):
        player.click("seat-kind-0")
        kinds.append(editor.seats[0].bot)
    assert kinds == ["calm", "wild", None]


def test_the_star_and_the_extra_control_stay_with_their_seat(player, editor):
    for name in ("seat-add", "seat-add", "seat-starts-2", "mark-2", "seat-remove-0"):
        player.click(name)
    assert (editor.starter, [row.extra for row in editor.rows]) == (1, ["", "x"])
    player.click("seat-remove-1")
    assert editor.starter == 0


def test_typing_names_a_seat_and_is_no_shortcut(player, editor):
    player.click("seat-add")
    player.click("seat-name-0")
    player.key("m")
    player.type(" Mia ")
    player.key("tab")
    player.type("   ")
    player.key("enter")
    player.type("nobody")
    assert editor.seats == [Seat("Mia", face=0), Seat("Player 2", face=1)]
    assert not player.app.sound.muted


def test_the_names_of_earlier_games_are_offered_while_typing(player):
    Album().note_players([Seat("Player 1"), Seat("Player 2"), Seat("Mina"), Seat("민지")])
    player.app.show(lambda app: LeoSetup(app, [Seat("Player 1"), Seat("Player 2")]))

    def offered():
        return [area.name[13:] for area in player.app.canvas.areas if area.name.startswith("seat-name-is-")]

    player.click("seat-name-0")
    assert sorted(offered()) == ["Mina", "민지"]
    player.type("미")
    assert offered() == ["민지"]
    player.click("seat-name-is-민지")
    player.click("seat-name-1")
    assert offered() == ["Mina"]
