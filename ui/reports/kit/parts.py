"""The parts list, and what the terminal and the cover both say of a kit."""

from __future__ import annotations

import csv
import io
from collections import Counter

from tada.models.making.kit import Kit, KitPart
from tada.ui.locale import _, _n, tr
from tada.ui.reports.lab.words import lengths
from tada.ui.reports.spreadsheet import as_text, spreadsheet

_COLUMNS = (
    *("kind", "name", "count", "width_mm", "thickness_mm", "height_mm"),
    *("mass_g", "total_mass_g", "density_g_cm3", "colour", "files"),
)


def rows(kit: Kit) -> list[dict[str, object]]:
    return [dict(zip(_COLUMNS, _row(part), strict=True)) for part in kit.parts]


def _row(part: KitPart) -> list[object]:
    kind = part.kind
    sizes = [round(mm, 2) for mm in kind.shape.size]
    masses = [float(f"{kind.mass_g:.4g}"), float(f"{kind.mass_g * part.count:.5g}")]
    density = float(f"{kind.density_g_cm3:.4g}")
    return [kind.name, tr(kind.label), part.count, *sizes, *masses, density, kind.colour, " ".join(part.files)]


def parts_csv(kit: Kit) -> bytes:
    cells = [[as_text(value) if isinstance(value, str) else value for value in _row(part)] for part in kit.parts]
    return spreadsheet([list(_COLUMNS), *cells])


def files_listed(parts_list: str) -> set[str]:
    """What the `files` column of a parts list names."""
    return {name for row in csv.DictReader(io.StringIO(parts_list)) for name in (row.get("files") or "").split()}


def stock(kit: Kit) -> list[str]:
    """The wood to buy."""
    counts = Counter(sheet.thickness_mm for sheet in kit.sheets)
    return [
        _n(
            "{n} sheet of {size} mm, {mm:g} mm thick.",
            "{n} sheets of {size} mm, {mm:g} mm thick.",
            count,
            size=lengths(kit.sheet_mm),
            mm=thickness,
        )
        for thickness, count in counts.items()
    ]


def kerf(kit: Kit) -> str:
    if kit.kerf_mm:
        return _("The cut files allow for a kerf of {mm:g} mm.", mm=kit.kerf_mm)
    return _("The cut files allow for no kerf: set it in the cutter, or with --kerf-mm.")


def choking() -> str:
    return _("Small parts can choke. Keep them from children under three.")
