"""Results whose JSON is a list of their attributes, so that Python and the command line cannot differ."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from tada.models.base.odds import interval
from tada.models.base.text import Text


class Fields:
    JSON: ClassVar[tuple[str, ...]]

    def as_json(self) -> dict[str, Any]:
        """Numbers are rounded, and sentences are in English."""
        return {name: _plain(getattr(self, name), name) for name in self.JSON}


@dataclass(frozen=True)
class Share(Fields):
    JSON: ClassVar[tuple[str, ...]] = ("runs", "rate", "interval")

    successes: int
    runs: int

    @property
    def rate(self) -> float:
        return self.successes / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.successes, self.runs)


def _plain(value: object, name: str) -> object:
    if isinstance(value, Fields):
        return value.as_json()
    if isinstance(value, tuple | list):
        return [_plain(item, name) for item in value]
    if isinstance(value, float):
        return float(f"{value:.7g}") if name.endswith("_g") else round(float(value), 4) + 0.0
    return str(value) if isinstance(value, Text) else value
