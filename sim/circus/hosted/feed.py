"""A device's side of the live acts: what it has been told of them, and the commands that it sends to its own."""

from __future__ import annotations

from tada.sim.circus.box.box import Box
from tada.sim.circus.box.packing import unpack
from tada.sim.circus.hosted.messages import Acts, BoxContents, HandInput
from tada.sim.circus.hosted.stream import changed
from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.live.commands import ActCommand
from tada.sim.circus.live.reactions import Reaction
from tada.sim.room.entry import Feed, Send
from tada.sim.room.reports import GameReport
from tada.sim.state.codec import from_json, tagged
from tada.sim.state.snapshot import Impact


class CircusFeed(Feed):
    box: Box  # it is there once the game has started

    def __init__(self, send: Send) -> None:
        super().__init__(send)
        self.acts: dict[int, ActState] = {}
        self.impacts: dict[int, tuple[Impact, ...]] = {}  # in this frame
        self.reactions: list[Reaction] = []  # likewise
        self.sent = 0  # how many hand commands have been sent...
        self.heard = 0  # ...and how many of them the room has dealt with

    def hand(self, command: ActCommand) -> None:
        self.sent += 1
        self.send(HandInput(tagged(command, "do"), self.sent))

    def begin_frame(self) -> None:
        self.impacts = {}
        self.reactions = []

    def restart(self) -> None:
        self.acts = {}
        self.heard = self.sent

    def take(self, report: GameReport) -> list[GameReport]:
        if isinstance(report, BoxContents):
            self.box = unpack(report.contents)
        elif isinstance(report, Acts):
            self._update(report)
        else:
            return [report]
        return []

    def _update(self, report: Acts) -> None:
        self.heard = max(self.heard, report.heard)
        for seat, news in report.acts.items():
            if news is None:
                self.acts.pop(seat, None)
            else:
                self.acts[seat], impacts = changed(self.acts.get(seat), news)
                self.impacts[seat] = (*self.impacts.get(seat, ()), *impacts)
                self.reactions += from_json(list[Reaction], news["reactions"]) if "reactions" in news else []
