"""Holding a scene against its `[expect]` table."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass

from tada.models.base.text import Text, say
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.scene.scene import Scene
from tada.sim.scene.tables import Expectations
from tada.sim.scene.verdict import SceneOrPath, Verdict, as_scene, judge


@dataclass(frozen=True)
class Mismatch:
    """One expectation that was not met."""

    key: str
    expected: object
    actual: object

    @property
    def text(self) -> Text:
        expected, actual = (json.dumps(value, ensure_ascii=False) for value in (self.expected, self.actual))
        if self.key == "drift_mm":
            return say(
                "{key}: expected at most {expected}, found {actual}", key=self.key, expected=expected, actual=actual
            )
        return say("{key}: expected {expected}, found {actual}", key=self.key, expected=expected, actual=actual)

    def __str__(self) -> str:
        return str(self.text)


def has_expectations(scene: Scene) -> bool:
    """Whether anything in the scene's `[expect]` table could fail."""
    e = scene.expect
    exact = (e.stable, e.score, e.height_mm, e.on_ground, e.backstage, e.faults)
    return any(value is not None for value in exact) or bool(e.demands or e.carries or e.hold_s)


def check(scene: SceneOrPath, *, box: BoxOrPath = None) -> list[Mismatch]:
    """The expectations that a scene fails: none, if it passes. A scene that expects nothing is `BadInput`."""
    scene = as_scene(scene, box)
    if not has_expectations(scene):
        raise scene.source.error(say("there is nothing to check"), "expect")
    return list(mismatches(scene.expect, judge(scene, hold_s=scene.expect.hold_s or 0.0)))


def mismatches(expect: Expectations, verdict: Verdict) -> Iterator[Mismatch]:
    pieces = verdict.pieces

    def names(given: tuple[str, ...] | None) -> list[str] | None:
        return None if given is None else sorted(set(given))

    pairs: list[tuple[str, object, object]] = [
        ("stable", expect.stable, verdict.stable),
        ("score", expect.score, verdict.score.total),
        ("on_ground", names(expect.on_ground), sorted(name for name in pieces if pieces[name].on_ground)),
        ("backstage", names(expect.backstage), sorted(name for name in pieces if pieces[name].backstage)),
        ("faults", expect.faults, {name: piece.fault for name, piece in pieces.items() if piece.fault}),
    ]
    pairs += [(f"carries.{n}", names(them), sorted(pieces[n].carries)) for n, them in (expect.carries or {}).items()]
    pairs += [(f"demands.{card}", n, verdict.score.times_scored(card)) for card, n in (expect.demands or {}).items()]
    yield from (Mismatch(key, want, got) for key, want, got in pairs if want is not None and want != got)
    if expect.height_mm is not None and abs(verdict.height_mm - expect.height_mm) > expect.tolerance_mm:
        yield Mismatch("height_mm", expect.height_mm, round(verdict.height_mm, 3))
    if expect.hold_s and verdict.drift_mm > expect.drift_mm:
        yield Mismatch("drift_mm", expect.drift_mm, round(verdict.drift_mm, 4))
