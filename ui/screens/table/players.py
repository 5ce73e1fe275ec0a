"""Who is at the table of a hosted game, and what this device may do about each seat."""

from __future__ import annotations

from functools import partial
from typing import Any

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.sim.room import requests as r
from tada.sim.room.client import Client
from tada.sim.room.reports import SeatInfo
from tada.sim.turns.game import FACE_COUNT
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice, Dialog, Question
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.invitation import PHONE, draw_invitation


def _standing(info: SeatInfo) -> tuple[Any, theme.Colour, str]:
    """How a seat stands: an icon, its colour, and the words."""
    if info.asked:
        return "help", theme.RED, _("Another device asks for it")
    if info.bot or info.stand_in:
        return "bot", theme.BLUE, _("A bot is playing") if info.stand_in else ""
    if info.at_host:
        return "person", theme.GREEN, _("At the host's screen")
    if info.here:
        return PHONE, theme.GREEN, _("Here")
    return "clock", theme.GREY, _("Away") if info.taken else _("A free seat")


def draw_seat_row(ui: Canvas, row: Rect, info: SeatInfo, name_width: float) -> None:
    """A seat's face and name, and under the name how it stands."""
    icon, colour, note = _standing(info)
    ui.plate(row, theme.PAPER, 12)
    face = Rect(row.x + 5, row.y + 3, row.h - 6, row.h - 6)
    draw_face(ui, face, info.face, info.colour)
    badge = Rect(face.right - 14, face.bottom - 19, 20, 20)
    ui.plate(badge, colour, 10)
    ui.icon(icon, badge.inset(3), theme.WHITE)
    words = Rect(face.right + 12, row.y + 2, name_width, row.h * (0.58 if note else 0.9))
    ui.text(ui.shortened(info.name, 16, name_width), words, 19, align="left", weight="ExtraBold")
    ui.text(note, Rect(words.x, row.y + row.h * 0.58, name_width, row.h * 0.36), 12, theme.SOFT_INK, "left")


def is_watching(client: Client[Any]) -> bool:
    return not client.status.mine and client.invitation is None


def seat_choices(client: Client[Any], seat: int) -> list[Choice]:
    """At most two."""
    status = client.status
    info = status.seats[seat]

    def choice(name: str, label: str, icon: str, request: r.Request, colour: theme.Colour = theme.CREAM) -> Choice:
        return Choice(f"{name}-{seat}", label, partial(client.send, request), colour, icon)

    if info.bot:
        return []
    if info.asked and status.is_host:
        return [
            choice("refuse", _("No"), "cross", r.Allow(seat, on=False)),
            choice("allow", _("Allow"), "tick", r.Allow(seat), theme.GREEN),
        ]
    if is_watching(client):
        label = _("Ask for this seat") if info.taken else _("Take this seat")
        may_ask = info.may_take and status.asking != seat
        return [choice("sit", label, "seat", r.Sit(seat), theme.GREEN)] if may_ask else []
    found = []
    decides = status.is_host or seat in status.mine
    if info.stand_in and decides:
        label = _("Take my seat back") if seat in status.mine else _("Hand it back")
        found.append(choice("stand-in", label, "person", r.StandIn(seat, on=False), theme.GREEN))
    elif status.started and not info.stand_in and (decides or info.overdue):
        found.append(choice("stand-in", _("Let a bot play"), "bot", r.StandIn(seat, on=True)))
    if client.invitation and not info.taken:
        found.append(choice("sit", _("Play here"), "seat", r.Sit(seat)))
    elif status.is_host and status.started and info.taken and (client.invitation or seat not in status.mine):
        found.append(choice("free", _("Free the seat"), "cross", r.Unseat(seat)))
    return found


def draw_choices(ui: Canvas, rect: Rect, choices: list[Choice], size: float = 14) -> None:
    for choice, place in zip(choices, rect.columns(len(choices), 6) if choices else (), strict=True):
        assert choice.action is not None
        choice.draw(ui, place, choice.action, size)


class PlayersDialog(Dialog):
    def __init__(self, client: Client[Any]) -> None:
        self._client = client

    def draw(self, ui: Canvas) -> None:
        client = self._client
        room = self.frame(ui, _("Players"), 900 if client.invitation else 590, 480)
        if client.invitation:
            draw_invitation(ui, Rect(room.x, room.y, 290, room.h), client.invitation)
        for seat, info in enumerate(client.status.seats):
            row = Rect(room.right - 546, room.y + 62 * seat, 546, 54)
            draw_seat_row(ui, row, info, 165)
            choices = seat_choices(client, seat)
            width = 155 * len(choices) - 6
            draw_choices(ui, Rect(row.right - 8 - width, row.y + 7, width, 42), choices)
        if watchers := client.status.onlookers:
            line = Rect(room.right - 546, room.y + 312, 546, 28)
            ui.text(_("Watching: {count}", count=watchers), line, 15, theme.SOFT_INK)
        if client.invitation is None:
            profile, leave = Rect(room.x, room.bottom - 44, room.w, 46).columns(2, 10)
            change = partial(self.app.ask, ProfileDialog(client))
            widgets.button(ui, "profile", profile, _("My name and face"), change, icon="person")
            widgets.button(ui, "give-up", leave, _("Leave the game"), self._ask_before_leaving, icon="home")

    def _ask_before_leaving(self) -> None:
        self.close()
        choices = [
            Choice("leave", _("Leave"), partial(self._client.send, r.Leave()), icon="home"),
            Choice("stay", _("Play on"), None, theme.GREEN, "play"),
        ]
        self.app.ask(Question(_("Leave the game"), _("Your seat will be free for someone else."), choices))


class ProfileDialog(Dialog):
    """A face is changed at once, and the name on OK."""

    def __init__(self, client: Client[Any]) -> None:
        self._client = client
        self._name = widgets.Field(client.status.name or "", MAX_NAME_LENGTH)

    def _rename(self) -> None:
        if self._name.text.strip():
            self._client.send(r.SetProfile(name=self._name.text))
            self.close()

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._rename()
        elif not self._name.take(event):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        status = self._client.status
        own = next((status.seats[seat] for seat in status.mine), None)
        room = self.frame(ui, _("My name and face"), 620, 230 if own else 140)
        if own:
            self._draw_faces(ui, room._replace(h=68), own)
        box = Rect(room.x, room.bottom - 46, room.w - 130, 46)
        self._name.draw(ui, "new-name", box, True)
        ok = Rect(room.right - 120, box.y, 120, 48)
        has_name = bool(self._name.text.strip())
        widgets.button(ui, "ok", ok, _("OK"), self._rename, icon="tick", colour=theme.GREEN, enabled=has_name)

    def _draw_faces(self, ui: Canvas, row: Rect, own: SeatInfo) -> None:
        others = {info.face for info in self._client.status.seats if info is not own}
        for face, place in enumerate(row.columns(FACE_COUNT, 5)):
            choose = partial(self._client.send, r.SetProfile(face=face))
            is_free = face not in others
            widgets.button(ui, f"face-{face}", place, "", choose, on=face == own.face, enabled=is_free)
            square = Rect.around(place.centre[0], place.centre[1] - 2, 52, 52)
            draw_face(ui, square, face, own.colour if is_free else theme.GREY)
