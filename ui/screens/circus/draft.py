"""Choosing: the draft of tiles, and the demand card that is replaced between acts."""

from __future__ import annotations

from functools import partial

from tada.sim.circus.box.box import DraftTile
from tada.sim.circus.box.patterns import can_cast
from tada.sim.turns import Action
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_rule
from tada.ui.pictures.rect import Rect
from tada.ui.ring.cards import draw_card, draw_piece_tile
from tada.ui.screens.circus.screen import CircusScreen, PhaseView
from tada.ui.screens.circus.standings import draw_seats


def _subject(action: Action) -> str:
    return str(action.get("tile") or action.get("card"))


class Choosing(PhaseView):
    """A person's first click marks a choice, and the second makes it. A bot points at its choice before it makes it."""

    def __init__(self, screen: CircusScreen) -> None:
        self.screen = screen
        self.view = screen.view
        self.chooser = screen.view.acting[0]
        self.marked: str | None = None
        screen.top.look_at_all()
        screen.app.lighting.set_pool((0, 0, -500), 100, 0.62)  # the house lights are down

    @property
    def choices(self) -> dict[str, Action]:
        return {_subject(action): action for action in self.screen.choices}

    @property
    def interactive(self) -> bool:
        return bool(self.screen.choices)

    @property
    def is_still(self) -> bool:
        return not self.screen.is_automatic(self.chooser)

    def update(self, seconds: float) -> None:
        if pointing := self.screen.client.status.pointing:
            self.marked = _subject(pointing)

    def _click(self, name: str) -> None:
        if self.marked == name:
            self.screen.client.act(self.choices[name])
        self.marked = name

    def offer(self, ui: Canvas, name: str, rect: Rect, label: str, tip: str = "") -> None:
        """Call after drawing a choice: it takes the click, and shows whether it is marked or out of reach."""
        allowed = name in self.view.on_offer
        click = partial(self._click, name) if allowed and self.interactive else None
        hovered = ui.add(Area(f"choice-{name}", rect, click, tip="" if name == self.marked else tip))
        if (hovered and click) or name == self.marked:
            ui.plate(rect.inset(-3), theme.faded(theme.GOLD, 0), 14, theme.GOLD, 5 if name == self.marked else 3)
        if not allowed:
            ui.plate(rect, theme.faded(theme.NIGHT, 0.55), 11)
        if name == self.marked and click:
            place = Rect.around(rect.centre[0], rect.bottom + 2, min(rect.w - 6, 150), 36)
            widgets.button(ui, "confirm", place, label, click, icon="tick", colour=theme.GREEN, size=15)


class Draft(Choosing):
    def draw(self, ui: Canvas) -> None:
        screen = self.screen
        view = self.view
        name = screen.short_name(self.chooser)
        second = len(view.players[self.chooser].tiles) % 2
        if not self.interactive:
            screen.draw_banner(ui, _("{name} is choosing a tile…", name=name), self.chooser)
        elif second:
            screen.draw_banner(ui, _("{name}, take a tile from the other row", name=name), self.chooser)
        else:
            screen.draw_banner(ui, _("{name}, take a tile from either row", name=name), self.chooser)
        left = (ui.whole.w - 1004) / 2
        top = (ui.whole.h - 640) / 2
        screen.draw_demands(ui, Rect(left, top + 66, 116, 564))
        room = Rect(left + 132, top + 62, 872, 568)
        deck = (_("Act tiles"), _("Guest stars"), _("Challenges"))[view.act - 1]
        rows = (
            (_("Component tiles"), view.component_tiles, Rect(room.x, room.y + 24, room.w, 96)),
            (deck, view.act_tiles, Rect(room.x, room.y + 158, room.w, 226 if view.act > 1 else 150)),
        )
        for label, tiles, row in rows:
            ui.text(label, Rect(row.x, row.y - 24, row.w, 22), 16, theme.GOLD, edge=theme.NIGHT)
            width = (
                min(200, (row.w + 8) / max(1, len(tiles)) - 8) if view.act > 1 and tiles is view.act_tiles else 138.6
            )
            first = row.centre[0] - (len(tiles) * (width + 8) - 8) / 2
            for index, tile in enumerate(tiles):
                self._draw_tile(ui, screen.box.tiles[tile], Rect(first + index * (width + 8), row.y, width, row.h))
        draw_seats(screen, Rect(room.x, room.bottom - 160, room.w, 160), self.chooser)

    def _draw_tile(self, ui: Canvas, tile: DraftTile, rect: Rect) -> None:
        box = self.screen.box
        if tile.deck in ("act2", "act3"):
            ui.plate(rect, theme.PAPER, 11)
            draw_card(ui, box, tile.id, Rect(rect.x, rect.y, rect.w, 146))
            words = tr(box.guests[tile.id].text.words if tile.deck == "act2" else box.challenges[tile.id].text.words)
            ui.text(ui.shortened(words, 10, 4 * rect.w), Rect(rect.x + 6, rect.y + 148, rect.w - 12, rect.h - 154), 13)
            tip = f"{card_rule(box, tile.id)}\n{tr(box.card(tile.id).worth)}"
        else:
            draw_piece_tile(ui, [box.kinds[kind] for kind in tile.pieces], tile.deck, rect)
            tip = ", ".join(tr(box.kinds[kind].label) for kind in tile.pieces)
        self.offer(ui, tile.id, rect, _("Take it"), tip)


class Replacing(Choosing):
    lesson = "demands"

    def draw(self, ui: Canvas) -> None:
        screen = self.screen
        view = self.view
        name = screen.short_name(self.chooser)
        words = (
            _("{name}, swap one demand card", name=name)
            if self.interactive
            else _("{name} is swapping a demand card…", name=name)
        )
        screen.draw_banner(ui, words, self.chooser)
        middle = ui.whole.w / 2
        top = (ui.whole.h - 640) / 2
        why = _("Whoever has the least applause goes first, and swaps a card for the next of its colour.")
        ui.text(why, Rect.around(middle, top + 86, 900, 44), 18, theme.CREAM, edge=theme.NIGHT)
        row = Rect.around(middle, top + 242, min(940, 218 * len(view.demands)), 252)
        for card, rect in zip(view.demands, row.columns(len(view.demands), 18), strict=True):
            draw_card(ui, screen.box, card, rect)
            if card == self.marked:  # it is the one that goes
                ui.plate(rect, theme.faded(theme.NIGHT, 0.5), 10)
                ui.icon("swap", Rect.around(*rect.centre, 120, 120), theme.CREAM)
            self._draw_owners(ui, card, Rect(rect.x, rect.bottom + 22, rect.w, 68))
            self.offer(ui, card, rect, _("Swap it"))
        draw_seats(screen, Rect(middle - 502, top + 470, 1004, 160), self.chooser)

    def _draw_owners(self, ui: Canvas, card: str, rect: Rect) -> None:
        """Who has the pieces to build a demand already."""
        screen = self.screen
        pattern = screen.box.demands[card].pattern
        seats = [
            s for s, player in enumerate(self.view.players) if can_cast(pattern, player.kinds(screen.box).values())
        ]
        widgets.dark_panel(ui, rect)
        if not seats:
            ui.text(_("Nobody has the pieces yet"), rect.inset(8, 4), 14, theme.GREY)
            return
        ui.text(_("Who has the pieces"), Rect(rect.x + 6, rect.y + 4, rect.w - 12, 22), 13, theme.CREAM)
        row = Rect.around(rect.centre[0], rect.bottom - 23, 35 * len(seats) - 5, 30)
        for seat, place in zip(seats, row.columns(len(seats), 5), strict=True):
            ui.add(Area(f"owner-{card}-{seat}", place, tip=screen.short_name(seat)))
            screen.draw_marker(ui, seat, place)
