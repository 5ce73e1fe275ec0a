"""A fix as a layer on the drawing that the piece came from."""

from __future__ import annotations

from dataclasses import replace

from tada.models.base.documents import Document
from tada.models.importing.line_roles import Reason
from tada.models.pieces.kind import Kind
from tada.models.pieces.paint import BARE_WOOD
from tada.models.pieces.props import PropTable, hints_of
from tada.sim.lab.fixes import Fix


def fixed_drawing(kind: Kind, fix: Fix | None, suffix: str) -> bytes | None:
    """Its file with the fix as a new layer, or as it is if there is none. None if it is no drawing with this suffix."""
    from tada.models.importing.drawings.amending import amended

    drawing = kind.shape.drawing
    if drawing is None or "mesh" not in kind.definition or kind.files[0].suffix.lower() != suffix:
        return None
    hints = hints_of(Document(kind.definition).parse(PropTable), flags=True)
    outline = (fix.piece.shape.exact_outline if fix else None) or drawing.outline
    return amended(kind.files[0], replace(hints, origin_mm=None), drawing, outline, _colour_beside(kind, fix))


def _colour_beside(kind: Kind, fix: Fix | None) -> str:
    """As it was drawn: a silhouette that is read as bare wood was black."""
    drawing = kind.shape.drawing
    assert drawing is not None
    touching = [patch.colour for patch in drawing.paint if fix and patch.area.dwithin(fix.changed, 0.1)]
    is_filled = kind.lines is not None and any(group.reason is Reason.FILLED for group in kind.lines.groups)
    return touching[-1] if touching else drawing.colour or ("#000000" if is_filled else BARE_WOOD)
