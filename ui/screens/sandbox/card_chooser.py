"""Choosing the cards by which the sandbox scores."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.cards import CardDialog, draw_card
from tada.ui.screens.sandbox.stack_file import StackFile


def toggle_card(stack: StackFile, card: str) -> None:
    """Put a demand or a challenge in play, or take it out. A challenge belongs to the third act."""
    scene = stack.scene
    if card in scene.box.demands:
        demands = tuple(c for c in scene.demands if c != card) if card in scene.demands else (*scene.demands, card)
        stack.edit(replace(scene, demands=demands))
    elif card in scene.box.challenges:
        stack.edit(replace(scene, act=3, speed_token=0, challenge=None if scene.challenge == card else card))


class CardChooser(Dialog):
    def __init__(self, stack: StackFile, show_me: Callable[[str], object]) -> None:
        self._stack = stack
        self._show_me = show_me
        self._box = stack.scene.box
        self._open(0)

    def _open(self, shelf: int) -> None:
        self._shelf = shelf
        self._pages = widgets.Pages(10)

    def _shelves(self) -> list[tuple[str, list[str]]]:
        box = self._box
        suits = [
            (tr(s.name.words), [c for c, d in box.demands.items() if d.colour == k]) for k, s in box.colours.items()
        ]
        structures = [card for card, table in box.challenges.items() if table.family == "structure"]
        if len(suits) > 5:
            suits = [(_("Demands"), [card for _name, cards in suits for card in cards])]
        return [*suits, (_("Guest stars"), list(box.guests)), (_("Challenges"), structures)]

    def handle(self, event: Event) -> None:
        if not self._pages.take(event):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("Choose cards"), 940, 620)
        shelves = self._shelves()
        scene = self._stack.scene
        for number, place in enumerate(Rect(room.x, room.y - 4, room.w, 38).columns(len(shelves), 5)):
            label = ui.shortened(shelves[number][0], 12, place.w - 14)
            choose = partial(self._open, number)
            widgets.button(
                ui, f"suit-{number}", place, label, choose, size=14, on=number == self._shelf, colour=theme.PAPER
            )
        cells = [cell for row in Rect(room.x, room.y + 44, room.w, 456).rows(2, 10) for cell in row.columns(5, 14)]
        for card, cell in zip(self._pages.of(shelves[self._shelf][1]), cells, strict=False):
            explain = partial(self.app.ask, CardDialog(self._box, card, partial(self._show_me, card)))
            draw_card(ui, self._box, card, Rect(cell.x, cell.y, cell.w, cell.h - 40), action=explain)
            place = Rect(cell.x, cell.bottom - 36, cell.w, 36)
            on = card in (*scene.demands, scene.challenge)
            if card in self._box.guests:
                widgets.button(ui, f"rule-{card}", place, _("Its rule"), explain, size=14, colour=theme.PAPER)
            else:
                label = _("In play") if on else _("Use it")
                toggle = partial(toggle_card, self._stack, card)
                widgets.button(
                    ui,
                    f"use-{card}",
                    place,
                    label,
                    toggle,
                    icon="tick" if on else "plus",
                    size=14,
                    on=on,
                    colour=theme.PAPER,
                )
        self._pages.draw(ui, Rect.around(room.centre[0], room.bottom - 10, 200, 32))
