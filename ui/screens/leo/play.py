"""Playing Leo: people's turns, bots' turns, asking a bot, and the look at the tiles on resuming."""

from __future__ import annotations

from functools import partial

from tada.sim.leo import WAKE, Card, Tile, View, events, play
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
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.leo.levels import level_picture
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import notes, pictures, tips, trays
from tada.ui.screens.leo.answers import BotAnswer, draw_answer, draw_memories
from tada.ui.screens.leo.lessons import HowToPlay
from tada.ui.screens.leo.photographs import AlbumKeeper
from tada.ui.screens.leo.screen import LeoScreen
from tada.ui.screens.leo.setup import LeoSetup
from tada.ui.screens.table.last_setup import keep_setup

RULES_LESSON = "leo-rules"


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
    def _is_idle(self) -> bool:
        return not self.director.busy and not self.director.looking

    @property
    def _persons_turn(self) -> bool:
        return bool(self.choices) and self._is_idle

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

    def _decline_look(self) -> None:
        self._offers_look = False

    def _act(self, move: Action) -> None:
        if self._tip and self.view.moves >= len(self.seats):  # everyone has had a turn to see it in
            self.app.settings.mark_seen(self._tip)
        self.client.act(move)

    def _pick(self, card: Card) -> None:
        if card == self.picked:
            self._act(play(card))
        else:
            self.picked = card

    def _uncover(self) -> None:
        self._uncovered = True
        if self.answer:
            self.client.send(Ask(self.answer.seat))

    def _cover(self) -> None:
        self._uncovered = False
        self.picked = None
        self.answer = self.answer and self.answer._replace(card=None)

    def _ask(self, seat: int) -> None:
        self.app.settings.mark_seen(tips.ASK)
        if self.answer and self.answer.seat == seat:
            self.answer = None
        else:
            self.app.sound.play(synth.chime, 0.3, 1.3)
            self.client.send(Ask(seat))

    def told(self, report: GameReport) -> None:
        if isinstance(report, BotAdvice):
            self._advised(report)

    def _advised(self, advice: BotAdvice) -> None:
        in_sight = advice.to is not None and self.view.hands[advice.to] is not None and bool(self.choices)
        card = advice.card if in_sight else None
        self.answer = BotAnswer(advice.bot, advice.tiles, card)

    @property
    def _tip(self) -> tips.Tip | None:
        has_bots = any(info.bot for info in self.client.status.seats)
        return tips.tip_due(self.view, self.app.settings, has_bots=has_bots) if self._persons_turn else None

    def handle(self, event: Event) -> bool:
        hand = self._hand
        if event.kind == "key" and event.name in ("arrow_left", "arrow_right") and hand:
            step = 1 if event.name == "arrow_right" else -1
            if self.picked:
                self.picked = hand[(hand.index(self.picked) + step) % len(hand)]
            else:
                self.picked = hand[0] if step == 1 else hand[-1]
        elif event.kind == "key" and event.name in ("enter", "escape") and self.director.looking:
            self.director.end_look()
        elif event == Event("key", "enter") and self._offers_look and not self.picked:
            self._look()
        elif event == Event("key", "escape") and self._offers_look:
            self._decline_look()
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
            draw_memories(ui, self.world, self.answer.tiles)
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

    def _draw_note(self, ui: Canvas) -> None:
        view = self.view
        if self.answer:
            bot = self.answer.seat
            draw_answer(ui, view, self.answer, self.name_of(ui, bot), partial(self._ask, bot))
        elif self.director.looking:
            words = _("Here is every tile that has been seen so far. This is your only look, so take your time!")
            pictures.leo(ui, view.mane, notes.note(ui, view, words, "looked", _("Done"), self.director.end_look))
        elif self._offers_look:
            notes.look_note(ui, view, self._look, self._decline_look)
        elif view.phase == "night" and not self.director.busy:
            notes.night_note(ui, view, partial(self._act, WAKE) if self._persons_turn else None)
        elif self._tip and (self.director.meeting is None or self.idle_s > 2):
            tips.draw_tip(ui, view, self._tip, partial(self.app.settings.mark_seen, self._tip))
        else:
            self.draw_meeting(ui)

    def _draw_table(self, ui: Canvas) -> None:
        offers = trays.Offers(
            picked=self.picked,
            advised=self.answer.card if self.answer else None,
            asked=self.answer.seat if self.answer else None,
            pick=self._pick if self._hand else None,
            uncover=self._uncover if self._covered else None,
            cover=self._cover if self._uncovered else None,
            ask=self._ask,
            may_ask=self._is_idle,
            may_spend=self._persons_turn,
            may_peek=self._may_peek,
            points_out_asking=self._tip == tips.ASK,
        )
        if self._is_idle:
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
            return [menu, again] if client.status.is_host else [menu]
        change = partial(LeoSetup, seats=self.seats, setup=self.view.setup)
        return [
            Choice("watch", _("Watch it again"), partial(client.send, r.Again(watch=True)), icon="eye"),
            Choice("change", _("Change the game"), partial(self.app.show, change), icon="gallery"),
            again,
        ]
