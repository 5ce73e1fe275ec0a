"""Holding a scene against its `[expect]` table."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Vec, compose, from_degrees, inverse, rotation_vector
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.physics.tolerances import BUDGET_S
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
        if self.key == "sure":
            return say("the judge is not sure of this scene")
        if self.key == "drift_mm":
            return say(
                "{key}: expected at most {expected}, found {actual}", key=self.key, expected=expected, actual=actual
            )
        if self.key == "margin_deg":
            found = say("no margin") if self.actual is None else actual
            if isinstance(self.expected, list):
                least, most = self.expected
                return say(
                    "{key}: expected {least:g} to {most:g}, found {actual}",
                    key=self.key,
                    least=least,
                    most=most,
                    actual=found,
                )
            return say(
                "{key}: expected at least {expected}, found {actual}", key=self.key, expected=expected, actual=found
            )
        return say("{key}: expected {expected}, found {actual}", key=self.key, expected=expected, actual=actual)

    def __str__(self) -> str:
        return str(self.text)


def has_expectations(scene: Scene) -> bool:
    """Whether anything in the scene's `[expect]` table could fail."""
    e = scene.expect
    exact = (e.stable, e.method, e.score, e.on_ground, e.backstage, e.faults)
    measured = (e.height_mm, e.margin_deg, e.at_mm, e.turn_deg)
    return any(value is not None for value in exact + measured) or bool(e.demands or e.carries or e.hold_s)


def check(scene: SceneOrPath, *, box: BoxOrPath = None, budget_s: float = BUDGET_S) -> list[Mismatch]:
    """The expectations that a scene fails: none, if it passes. A scene that expects nothing is `BadInput`."""
    scene = as_scene(scene, box)
    return list(mismatches(scene.expect, judged_for_checking(scene, budget_s)))


def judged_for_checking(scene: Scene, budget_s: float) -> Verdict:
    if not has_expectations(scene):
        raise scene.source.error(say("there is nothing to check"), "expect")
    return judge(scene, scene.expect.hold_s or 0.0, margin=scene.expect.margin_deg is not None, budget_s=budget_s)


def mismatches(expect: Expectations, verdict: Verdict) -> Iterator[Mismatch]:
    """A verdict that is not sure fails for that alone, since the rest of it is a guess."""
    if not verdict.sure:
        yield Mismatch("sure", True, False)
        return
    pieces = verdict.pieces

    def names(given: tuple[str, ...] | None) -> list[str] | None:
        return None if given is None else sorted(set(given))

    pairs: list[tuple[str, object, object]] = [
        ("stable", expect.stable, verdict.stable),
        ("method", expect.method, verdict.method),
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
        yield Mismatch("drift_mm", expect.drift_mm, math.ceil(verdict.drift_mm * 10_000) / 10_000)
    if expect.margin_deg is not None:
        yield from _margin(expect.margin_deg, verdict)
    yield from _poses(expect, verdict)


def _margin(wanted: float | tuple[float, ...], verdict: Verdict) -> Iterator[Mismatch]:
    """One number is the least margin. Two are the least and the most."""
    found = round(verdict.margin.tilt_deg, 2) if verdict.margin else None
    least, most = wanted if isinstance(wanted, tuple) else (wanted, math.inf)
    if found is None or not least <= found <= most:
        yield Mismatch("margin_deg", list(wanted) if isinstance(wanted, tuple) else wanted, found)


def _poses(expect: Expectations, verdict: Verdict) -> Iterator[Mismatch]:
    """An empty table stands for every loose piece, and so fails until it has been filled in."""
    for key, apart, tolerance in (
        ("at_mm", _apart_mm, expect.tolerance_mm),
        ("turn_deg", _apart_deg, expect.tolerance_deg),
    ):
        found = {name: _rounded(getattr(piece, key)) for name, piece in verdict.pieces.items()}
        if (wanted := getattr(expect, key)) == {}:
            yield Mismatch(key, {}, {name: found[name] for name, piece in verdict.pieces.items() if not piece.fixed})
        for name, values in (wanted or {}).items():
            if list(values) != found[name] and apart(values, getattr(verdict.pieces[name], key)) > tolerance:
                yield Mismatch(f"{key}.{name}", list(values), found[name])


def _rounded(values: Vec) -> list[float]:
    return [round(value, 3) + 0.0 for value in values]


def _apart_mm(one: Sequence[float], other: Sequence[float]) -> float:
    return math.dist(one, other)


def _apart_deg(one: Sequence[float], other: Sequence[float]) -> float:
    """The angle of the one turn between them, however each is spelt."""
    return math.degrees(math.hypot(*rotation_vector(compose(from_degrees(one), inverse(from_degrees(other))))))
