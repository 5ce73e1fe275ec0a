"""Playing Leo: people's turns, bots' turns, asking a bot, and the look at the tiles on resuming."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from tada.sim.leo import WAKE, Card, Recollection, Tile, View, events, play
from tada.sim.leo.hosted import Ask, BotAdvice
from tada.sim.leo.levels import LEVELS, Difficulty
from tada.sim.room import requests as r
from tada.sim.room.client import Client, GameState
from tada.sim.room.reports import GameReport
from tada.sim.turns import Action
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.interface.dialogs import Choice
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import theme
from tada.ui.pictures.leo.levels import level_picture
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import notes, pictures, trays
from tada.ui.screens.leo.lessons import HowToPlay
from tada.ui.screens.leo.photographs import AlbumKeeper
from tada.ui.screens.leo.screen import LeoScreen
from tada.ui.screens.leo.setup import LeoSetup
from tada.ui.screens.table.last_setup import keep_setup

RULES_LESSON = "leo-rules"
MEMORISE_LESSON = "leo-memorise"
ASK_LESSON = "leo-ask"


class BotAnswer(NamedTuple):
    seat: int
    tiles: tuple[Recollection, ...]
    card: Card | None  # what the bot would play from the hand that is in sight


class LeoPlay(LeoScreen):
    def __init__(self, app: App, client: Client[View]) -> None:
        super().__init__(app, client)
        self._album_keeper = AlbumKeeper(self)
        self._uncovered = False
        self.picked: Card | None = None
        self.answer: BotAnswer | None = None
        self._offers_look = bool(self.room_notes.look)
        if client.status.mine and not app.settings.has_seen(RULES_LESSON):
            app.ask(HowToPlay(self.room_notes.lessons))

    @property
    def view(self) -> View:
        """All that the window may show just now."""
        shown = self.director.view
        return self.client.turn.views.get(shown.turn or 0, shown) if self._uncovered else shown

    @property
    def _may_peek(self) -> list[int]:
        """The people here whose hands are face down."""
        return [seat for seat in self.client.turn.views if self.director.view.hands[seat] is None]

    def _with_peek(self, ui: Canvas) -> View:
        """The view, with the hand whose button or number is held down. One at a time."""
        view = self.view
        down = () if self.app.dialogs else self.app.down
        for seat in self._may_peek:
            if ui.pressed == trays.peek_area(seat) or str(seat + 1) in down:
                own = self.client.turn.views[seat]
                if own.played or not view.played:  # not tomorrow's cards, while today's end is still being shown
                    hands = [own.hand if each == seat else hand for each, hand in enumerate(view.hands)]
                    return view._replace(hands=tuple(hands))
        return view

    @property
    def _persons_turn(self) -> bool:
        return bool(self.choices) and not self.director.busy and not self.director.looking

    @property
    def _hand(self) -> list[Card]:
        """The cards from which a person may now choose."""
        view = self.view
        return trays.in_order(view.hands[view.turn or 0] or ()) if self._persons_turn and view.phase == "day" else []

    @property
    def _covered(self) -> bool:
        return self._persons_turn and self.view.phase == "day" and not self._hand

    @property
    def is_distracted(self) -> bool:
        return super().is_distracted or self.answer is not None or self._offers_look or self.director.looking

    def update(self, seconds: float) -> None:
        if self.client.status.mine and not self.app.dialogs:
            self.app.settings.mark_seen(RULES_LESSON)
        super().update(seconds)
        self._album_keeper.update()

    def happened(self, turn: GameState[View]) -> None:
        if not any(isinstance(event, events.Asked) for event in turn.events):
            self._uncovered = False
            self.picked = None
            self.answer = None
        # Where other devices keep the game going, a bot's move cuts a look short, and it is offered again.
        self._offers_look = (self._offers_look or self.director.looking) and bool(turn.notes["look"])
        if turn.over and turn.events:
            self._album_keeper.note_result(turn)
        super().happened(turn)

    def close(self) -> None:
        self._album_keeper.close()
        super().close()

    def _look(self) -> None:
        self._offers_look = False
        self.picked = None
        self.answer = None
        self.director.look_at({tile.place: Tile(tile.kind, tile.colour) for tile in self.room_notes.look})

    def _act(self, move: Action) -> None:
        if self._lesson() and move != WAKE and self.view.moves >= len(self.seats):
            self.app.settings.mark_seen(self._lesson())
        self.client.act(move)

    def _pick(self, card: Card) -> None:
        if card == self.picked:
            self._act(play(card))
        else:
            self.picked = card

    def _uncover(self) -> None:
        self._uncovered = True
        if self.answer:
            self._listen_to(self.answer.seat)

    def _cover(self) -> None:
        self._uncovered = False
        self.picked = None
        self.answer = self.answer and self.answer._replace(card=None)

    def _ask(self, seat: int) -> None:
        self.app.settings.mark_seen(ASK_LESSON)
        if self.answer and self.answer.seat == seat:
            self.answer = None
        else:
            self.app.sound.play(synth.chime, 0.3, 1.3)
            self._listen_to(seat)

    def _listen_to(self, seat: int) -> None:
        self.client.send(Ask(seat))

    def told(self, report: GameReport) -> None:
        if isinstance(report, BotAdvice):
            self._advised(report)

    def _advised(self, advice: BotAdvice) -> None:
        in_sight = advice.to is not None and self.view.hands[advice.to] is not None and bool(self.choices)
        card = advice.card if in_sight else None
        self.answer = BotAnswer(advice.bot, advice.tiles, card)

    def _lesson(self) -> str:
        """The hint that is due, if there is one."""
        view = self.view
        seen = self.app.settings.has_seen
        if not self._persons_turn or view.phase != "day":
            return ""
        if view.day == 1:
            return "" if seen(MEMORISE_LESSON) else MEMORISE_LESSON
        has_bots = any(seat.bot for seat in self.seats) and view.questions != 0
        return ASK_LESSON if has_bots and not view.silent and not seen(ASK_LESSON) else ""

    def handle(self, event: Event) -> bool:
        hand = self._hand
        if event.kind == "key" and event.name in ("arrow_left", "arrow_right") and hand:
            step = 1 if event.name == "arrow_right" else -1
            self.picked = hand[(hand.index(self.picked) + step) % len(hand) if self.picked else min(0, step)]
        elif event.kind == "key" and event.name in ("enter", "escape") and self.director.looking:
            self.director.end_look()
        elif event == Event("key", "enter") and self._offers_look and not self.picked:
            self._look()
        elif event == Event("key", "escape") and self._offers_look:
            self._offers_look = False
        elif event == Event("key", "enter") and self._persons_turn:
            if self.view.phase == "night":
                self._act(WAKE)
            elif self.picked:
                self._pick(self.picked)
            elif self._covered:
                self._uncover()
        elif event == Event("key", "escape") and (self.picked or self.answer):
            self.picked = self.answer = None
        elif event == Event("key", "escape") and self._uncovered:
            self._cover()
        else:
            return super().handle(event)
        return True

    def draw(self, ui: Canvas) -> None:
        self.draw_frame(ui)
        self.draw_on_path(ui)
        if self.picked:
            self._draw_preview(ui, self.picked)
        if self.answer:
            self._draw_memories(ui, self.answer.tiles)
        self.alarm.draw(ui, Rect(56, 10, 130, 40))
        if self.ended:
            self.draw_ending(ui, self._what_next())
            for level in LEVELS:
                if level.name == self.room_notes.next_level and self.client.status.is_host:
                    self._draw_next_level(ui, level)
        elif not self.director.has_camera:
            self._draw_note(ui)
            self._draw_table(ui)
            self.draw_tile_name(ui)
        self.draw_halt(ui)

    def _draw_preview(self, ui: Canvas, card: Card) -> None:
        self.draw_landing(ui, self.view, card)
        size = self.view.setup.trail.scale
        x, y = self.app.on_canvas(self.world.way.places[self.view.preview(card).place])
        ui.add(Area("landing", Rect.around(x, y, 72 * size, 56 * size), partial(self._pick, card)))

    def _draw_memories(self, ui: Canvas, tiles: Iterable[Recollection]) -> None:
        for place, kind, colour, strength in sorted(tiles, key=lambda tile: -self.world.way.places[tile.place][1]):
            x, y = self.app.on_canvas(self.world.way.places[place])
            size = self.view.setup.trail.scale
            ui.plate(Rect.around(x - 39 * size, y + 19 * size, 9, 9), theme.WHITE, 4)
            bubble = Rect.around(x, y - 12 * size, 66 * size, 66 * size)
            ui.plate(bubble, theme.WHITE, 20 * size)
            forgotten = colour is None and kind != "signpost"
            pictures.token(ui, Tile(kind, colour), bubble.inset(3), 0.6 + 0.4 * strength, forgotten=forgotten)

    def _draw_note(self, ui: Canvas) -> None:
        view = self.view
        lesson = self._lesson()
        if self.answer:
            self._draw_answer(ui, self.answer)
        elif self.director.looking:
            words = _("Here is every tile that has been seen so far. This is your only look, so take your time!")
            pictures.leo(ui, view.mane, notes.note(ui, view, words, "looked", _("Done"), self.director.end_look))
        elif self._offers_look:
            notes.look_note(ui, view, self._look, partial(setattr, self, "_offers_look", False))
        elif view.phase == "night" and not self.director.busy:
            notes.night_note(ui, view, partial(self._act, WAKE) if self._persons_turn else None)
        elif lesson and (self.director.meeting is None or self.idle_s > 2):
            words = {
                MEMORISE_LESSON: _(
                    "Day one is for memorising. Take small steps, and remember who Leo meets, and where!"
                ),
                ASK_LESSON: _("Forgotten a tile? Click Ask under a bot, and it shows you what it remembers."),
            }[lesson]
            done = partial(self.app.settings.mark_seen, lesson)
            pictures.animal(ui, "bobo", notes.note(ui, view, words, "got-it", _("OK"), done))
        else:
            self.draw_meeting(ui)

    def _draw_answer(self, ui: Canvas, answer: BotAnswer) -> None:
        name = self.name_of(ui, answer.seat)
        count = len(answer.tiles)
        words = _("{name}: I remember no hidden tile.", name=name)
        if count:
            words = _n("{name}: I remember {n} hidden tile.", "{name}: I remember {n} hidden tiles.", count, name=name)
        if self.view.questions is not None:
            words = _("{name}: I remember {n} of the next four tiles.", name=name, n=count)
        if answer.card:
            words += "\n" + _("I would play this card.")
        picture = notes.note(ui, self.view, words, "thanks", _("Thanks!"), partial(self._ask, answer.seat))
        if answer.card:
            pictures.card(ui, answer.card, Rect.around(*picture.centre, 52, 76))
        else:
            ui.icon("bot", picture.inset(6), theme.BLUE)

    def _draw_table(self, ui: Canvas) -> None:
        offers = trays.Offers(
            self.picked,
            self.answer.card if self.answer else None,
            self.answer.seat if self.answer else None,
            self._pick if self._hand else None,
            self._uncover if self._covered else None,
            self._cover if self._uncovered else None,
            self._ask,
            not self.director.busy and not self.director.looking,
            self._persons_turn,
            self._may_peek,
        )
        if not self.director.busy and not self.director.looking:
            notes.prompt(ui, self._prompt(self.name_of(ui, self.view.turn)))
        trays.draw_trays(ui, self.client.status.seats, self._with_peek(ui), offers)

    def _prompt(self, name: str) -> str:
        if self.view.phase == "night":
            return _("Take your time. {name} starts tomorrow.", name=name)
        if not self.choices:
            return _("{name} is thinking…", name=name)
        if self._covered:
            return _("{name}, it's your turn. Everyone else, look away!", name=name)
        if self.picked is None:
            return _("{name}, pick a card.", name=name)
        landing = self.view.preview(self.picked)
        if landing.held_back:
            return _("Leo must stop on the last tile. Click the card again to go.")
        return _("That reaches Bobo! Click the card again.") if landing.wins else _("Click the card again to go.")

    def _go_to_level(self, level: Difficulty) -> None:
        if self.client.is_alone:
            keep_setup(self.app, self.client.status.game, self.seats, self.view.setup.model_copy(update=level.options))
        self.client.send(r.Again(options=dict(level.options)))

    def _draw_next_level(self, ui: Canvas, level: Difficulty) -> None:
        rect = Rect(ui.whole.right - 176, ui.whole.bottom - 182, 168, 172)
        go_on = partial(self._go_to_level, level)
        widgets.button(ui, "next-level", rect, "", go_on, colour=theme.GOLD, tip=tr(level.about))
        ui.picture(("level", level.name), rect.inset(8)._replace(h=110), partial(level_picture, level))
        ui.icon("play", Rect(rect.x + 6, rect.bottom - 48, 34, 34), theme.GREEN)
        words = _("Next level: {level}", level=tr(level.title))
        ui.text(words, Rect(rect.x + 42, rect.bottom - 54, rect.w - 48, 46), 17, weight="ExtraBold")

    def _what_next(self) -> list[Choice]:
        client = self.client
        again = Choice("again", _("Play again"), partial(client.send, r.Again()), theme.GREEN, "play")
        if not client.is_alone:
            menu = Choice("menu", _("Back to the menu"), self.app.go_home, icon="home")
            return [menu, *[again] * client.status.is_host]
        change = partial(LeoSetup, seats=self.seats, setup=self.view.setup)
        return [
            Choice("watch", _("Watch it again"), partial(client.send, r.Again(watch=True)), icon="eye"),
            Choice("change", _("Change the game"), partial(self.app.show, change), icon="gallery"),
            again,
        ]
