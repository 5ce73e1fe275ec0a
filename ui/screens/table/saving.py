"""Telling the players when their game is not being saved."""

from __future__ import annotations

from tada.sim.turns import Autosaver
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler, Rect
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.stage import Stage


class SaveAlarm:
    """Says once that saving fails, and keeps a button in sight for as long as it does. Play is never stopped."""

    def __init__(self, stage: Stage, saver: Autosaver) -> None:
        self._stage, self._saver = stage, saver
        self._told = False

    def draw(self, ui: Canvas, rect: Rect) -> None:
        """Call every frame. `rect` is about 130 x 34, and stays empty while all is well."""
        warning = self._saver.warning
        if warning and not self._told:
            self._stage.notify(tr(warning), warning=True)
        self._told = warning is not None
        if warning:
            label, tip = _("Not saved"), tr(warning)
            widgets.button(ui, "not-saved", rect, label, self._retry, icon="warning", colour=theme.RED, tip=tip)

    def _retry(self) -> None:
        self._told = False
        if self._saver.save():
            self._stage.notify(_("The game is saved."))

    def before_leaving(self, leave: Handler) -> None:
        """Save once more, and ask first if leaving would lose moves."""
        if self._saver.save() or self._saver.match.over:
            leave()
            return
        choices = [Choice("leave", _("Leave anyway"), leave), Choice("stay", _("Play on"), None, theme.GREEN)]
        words = _("The game could not be saved. If you leave now, its latest moves are lost.")
        self._stage.ask(Question(_("Not saved"), words, choices))
