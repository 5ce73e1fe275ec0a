"""The parts list, and what the terminal and the cover both say of a kit."""

from __future__ import annotations

from collections import Counter

from tada.models.making.kit import Kit
from tada.ui.locale import _, _n, tr
from tada.ui.reports.lab.words import lengths
from tada.ui.reports.spreadsheet import as_text, spreadsheet


def rows(kit: Kit) -> list[dict[str, object]]:
    return [
        {
            "kind": part.kind.name,
            "name": tr(part.kind.label),
            "count": part.count,
            **{
                f"{side}_mm": round(mm, 2)
                for side, mm in zip(("width", "thickness", "height"), part.kind.shape.size, strict=True)
            },
            "mass_g": float(f"{part.kind.mass_g:.4g}"),
            "total_mass_g": float(f"{part.kind.mass_g * part.count:.5g}"),
            "density_g_cm3": part.kind.density_g_cm3,
            "colour": part.kind.colour,
            "files": " ".join(part.files),
        }
        for part in kit.parts
    ]


def parts_csv(kit: Kit) -> bytes:
    found = rows(kit)
    cells = [[as_text(value) if isinstance(value, str) else value for value in row.values()] for row in found]
    return spreadsheet([list(found[0]), *cells])


def stock(kit: Kit) -> list[str]:
    """The wood to buy."""
    counts = Counter((sheet.thickness_mm, sheet.density_g_cm3) for sheet in kit.sheets)
    return [
        _n(
            "{n} sheet of {size} mm, {mm:g} mm thick, at {density:g} g/cm³.",
            "{n} sheets of {size} mm, {mm:g} mm thick, at {density:g} g/cm³.",
            count,
            size=lengths(kit.sheet_mm),
            mm=thickness,
            density=density,
        )
        for (thickness, density), count in counts.items()
    ]


def kerf(kit: Kit) -> str:
    if kit.kerf_mm:
        return _("The cut files allow for a kerf of {mm:g} mm.", mm=kit.kerf_mm)
    return _("The cut files allow for no kerf: set it in the cutter, or with --kerf-mm.")


def choking() -> str:
    return _("Small parts can choke. Keep them from children under three.")
