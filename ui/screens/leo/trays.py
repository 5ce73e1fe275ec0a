"""The row of seats along the bottom of the window, each with its cards."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from tada.sim.leo import Card, View
from tada.sim.leo.parts import COLOURS
from tada.sim.room.reports import SeatInfo
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.locale import _, _n
from tada.ui.pictures import theme
from tada.ui.pictures.leo import parts
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import pictures
from tada.ui.screens.table.faces import draw_face

HEIGHT = 126.0  # from the bottom of the window
_CARD = (58.0, 84.0)
_SMALL = (27.0, 38.0)
_PAD = 8.0
_GAP = 6.0


@dataclass(frozen=True)
class Offers:
    """What can be done with the trays just now. Whatever is None is not offered."""

    picked: Card | None = None
    advised: Card | None = None
    asked: int | None = None
    pick: Callable[[Card], object] | None = None
    uncover: Handler | None = None
    cover: Handler | None = None
    ask: Callable[[int], object] | None = None
    may_ask: bool = False
    may_spend: bool = False  # one of the day's questions
    may_peek: Collection[int] = ()  # the seats whose secret hands this screen holds
    points_out_asking: bool = False  # the buttons for it are ringed in gold, as in Bobo's tip


def in_order(hand: Iterable[Card]) -> list[Card]:
    return sorted(hand, key=lambda card: (card.steps, COLOURS.index(card.colour)))


def peek_area(seat: int) -> str:
    """The button that shows a hand for as long as it is held down."""
    return f"peek-{seat}"


def draw_trays(ui: Canvas, seats: Sequence[SeatInfo], view: View, offers: Offers) -> None:
    """The seat whose turn it is has large cards. A hand that `view` does not hold lies face down."""
    turn = view.turn if view.phase == "day" else None
    widths = [
        max(250, size * (_CARD[0] + 4) + 2 * _PAD - 4) if seat == turn else max(132, size * (_SMALL[0] + 2) + 2 * _PAD)
        for seat, size in enumerate(view.hand_sizes)
    ]
    x = (ui.whole.w - sum(widths) - _GAP * (len(seats) - 1)) / 2
    for number, (seat, width) in enumerate(zip(seats, widths, strict=True)):
        active = number == turn
        askable = bool(seat.bot and offers.ask) and view.setup.advice != "none"
        height = HEIGHT - 6 if active else 110 if askable or number in offers.may_peek else 76
        rect = Rect(x, ui.whole.bottom - 6 - height, width, height)
        widgets.panel(ui, rect, *((theme.CREAM, theme.GOLD) if active else (pictures.FOREST, parts.LEAF)))
        ink = theme.INK if active else theme.CREAM
        draw_face(ui, Rect(rect.x + 2, rect.y - 6, 32, 32), seat.face, seat.colour)
        name = Rect(rect.x + 38, rect.y + 4, rect.w - (156 if active and offers.cover else 44), 22)
        if seat.bot:
            name = name._replace(w=name.w - 20)
            ui.icon("bot", Rect(name.right, rect.y + 6, 18, 18), ink)
        ui.text(ui.shortened(seat.name, 15, name.w), name, 15, ink, "left")
        hand = view.hands[number]
        cards: Sequence[Card | None] = [None] * view.hand_sizes[number] if hand is None else in_order(hand)
        if not active:
            row = Rect(rect.x + _PAD + 1, rect.y + 29, len(cards) * (_SMALL[0] + 2), _SMALL[1])
            pictures.small_hand(ui, tuple(cards), row)
            below = Rect(rect.x + _PAD, rect.bottom - 38, rect.w - 2 * _PAD, 32)
            if askable:
                _ask_button(ui, below, number, view, offers)
            elif number in offers.may_peek:
                _peek_button(ui, below, number)
        elif offers.uncover and hand is None:
            cover = Rect(rect.x + _PAD, rect.y + 29, rect.w - 2 * _PAD, _CARD[1])
            widgets.button(
                ui, "uncover", cover, _("Show my cards"), offers.uncover, icon="eye", colour=parts.LEAF, size=20
            )
        else:
            _large_cards(ui, rect, cards, offers)
            if offers.cover:
                place = Rect(rect.right - 108, rect.y + 3, 100, 24)
                widgets.button(ui, "cover", place, _("Cover"), offers.cover, icon=parts.PAW, colour=parts.LEAF, size=14)
        x += width + _GAP


def _peek_button(ui: Canvas, rect: Rect, seat: int) -> None:
    """A click does nothing: the screen looks at whether it is down. Its tip would then cover the cards."""
    name = peek_area(seat)
    tip = _("Hold this, or the key {key}, to see your cards", key=ui.key(str(seat + 1)))
    tip = "" if ui.pressed == name else tip
    widgets.button(ui, name, rect, _("Hold to peek"), lambda: None, icon="eye", colour=theme.PAPER, size=13, tip=tip)


def _ask_button(ui: Canvas, rect: Rect, seat: int, view: View, offers: Offers) -> None:
    assert offers.ask is not None
    label = _("Ask")
    tip = _("What do you remember?")
    if view.silent:
        label = _("Shh!")
        tip = _("No talking until Leo meets a parrot")
    elif not view.may_tell(seat) and view.questions is not None:
        left = view.questions if view.phase == "day" else 0
        label = _("Ask ({n})", n=left)
        tip = _n("The team has {n} question left today", "The team has {n} questions left today", left)
    if offers.points_out_asking:
        ui.plate(rect.inset(-4), theme.GOLD, 13)
    widgets.button(
        ui,
        f"ask-{seat}",
        rect,
        label,
        partial(offers.ask, seat),
        icon=pictures.HUSH if view.silent else pictures.TALK,
        colour=theme.PAPER,
        size=15,
        on=offers.asked == seat,
        enabled=offers.may_ask and view.may_ask(seat, may_spend=offers.may_spend),
        tip=tip,
    )


def _large_cards(ui: Canvas, tray: Rect, cards: Sequence[Card | None], offers: Offers) -> None:
    left = tray.centre[0] - (len(cards) * (_CARD[0] + 4) - 4) / 2
    for index, card in enumerate(cards):
        rect = Rect(left + index * (_CARD[0] + 4), tray.y + 29, *_CARD)
        if card and offers.pick:
            reach = Rect(rect.x - 2, rect.y - 10, rect.w + 4, rect.h + 14)
            hovered = ui.add(Area(f"card-{card.colour}-{card.steps}", reach, partial(offers.pick, card)))
            rect = rect.shifted(y=-4 if card == offers.picked else -2 * hovered)
            if card == offers.picked:
                ui.plate(rect.inset(-3), theme.INK, 12)
        pictures.card(ui, card, rect)
        if card and card == offers.advised:
            _corner_badge(ui, rect.x + 6, rect.y + 11, "bot", theme.BLUE)
        if card and card == offers.picked:
            _corner_badge(ui, rect.right - 6, rect.y + 13, "play", theme.GREEN)


def _corner_badge(ui: Canvas, x: float, y: float, icon: str, colour: theme.Colour) -> None:
    ui.plate(Rect.around(x, y, 26, 26), colour, 13, theme.CREAM)
    ui.icon(icon, Rect.around(x, y, 17, 17), theme.CREAM)
