"""A failed scene's account, which is the same in the terminal, in pytest and in JUnit."""

from __future__ import annotations

import hashlib
import io
import os
import re
from pathlib import Path

from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.models.base.outputs import write_output
from tada.sim.scene.findings import Findings
from tada.sim.scene.review import Review
from tada.sim.scene.sketch import Viewpoint, telling_view
from tada.ui.home.folders import data_folder
from tada.ui.locale import _, tr
from tada.ui.pictures.diagram import before_and_after

_NAME_LENGTH = 40
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]')


def save_failure_picture(
    findings: Findings, scene: Path, folder: Path | None = None, view: Viewpoint | None = None
) -> Path | BadInput | None:
    """Its path, or why it could not be written, which must not hide the failure. `None` if there is nothing to show.

    Each scene, card and puzzle has a name of its own, so only a later run of it replaces its picture.
    """
    verdict = findings.verdict
    layouts = findings.layouts if isinstance(findings, Review) else verdict and (verdict.start, verdict.end)
    if not layouts:
        return None
    name = findings.id if isinstance(findings, Review) else legible(scene.stem)
    mark = hashlib.sha256(os.fsencode(scene.absolute() / name)).hexdigest()[:6]
    path = (folder or data_folder() / "failures") / f"{_NOT_IN_A_NAME.sub('-', name)[:_NAME_LENGTH]}-{mark}.png"
    marked = findings.departure.piece if findings.departure else None
    file = io.BytesIO()
    before_and_after(*layouts, view or telling_view(*layouts), marked).save(file, "PNG")
    try:
        write_output(path, file.getvalue(), force=folder is None)  # the default folder is Tada's own
    except BadInput as error:
        return error
    return path


def account(findings: Findings, picture: Path | BadInput | None) -> list[str]:
    """Line by line, in the reader's language."""
    return [*(tr(mismatch.text) for mismatch in findings.mismatches), *reasons(findings, picture)]


def reasons(findings: Findings, picture: Path | BadInput | None) -> list[str]:
    lines = [tr(text) for text in findings.reasons]
    if isinstance(picture, BadInput):
        return [*lines, _("no picture: {reason}", reason=tr(picture))]
    return [*lines, _("before and after: {path}", path=picture)] if picture else lines
