"""The bin on a list's entry, and the question that it asks."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Choice, DialogHost, Question
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect


def bin_button(ui: Canvas, app: DialogHost, name: str, rect: Rect, what: str, delete: Handler) -> None:
    """`what` says what would be lost. Enter and Escape both keep it."""
    choices = [
        Choice("delete", _("Delete"), delete, theme.RED, "delete"),
        Choice("keep", _("Keep it"), None, theme.GREEN, "heart"),
    ]
    question = Question(_("Delete it for good?"), what, choices)
    widgets.button(ui, name, rect, "", lambda: app.ask(question), icon="delete", colour=theme.PAPER, tip=_("Delete"))


def delete_file(app: DialogHost, path: Path, then: Callable[[], object]) -> None:
    """Call `then` once the file is gone, or say why it is not."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        words = _("{name} could not be deleted ({reason}).", name=path.name, reason=error.strerror)
        app.notify(words, warning=True)
    else:
        then()
