"""Coulomb friction, |f_t| ≤ μ f_n, and choosing for each piece the model of contact in which the engine obeys it.

Bullet solves contacts by projected Gauss-Seidel iteration on impulses. What follows was read in its source, at 3.2.7.

- For rigid bodies (`btSequentialImpulseConstraintSolver.cpp`) friction is limited along two directions apart, which is
  a square round Coulomb's circle. One of them follows the slip, so a slide is right. But a contact that sticks may hold
  up to √2 μ f_n. This is the fast solver, and the only one that starts from the last step's loads, as towers need.
- For multibodies (`btMultiBodyConstraintSolver.cpp`) the limit is the true cone, so what must slip does. But the force
  on a point that slips is not quite against its slip, and a step costs twice as much.
- Either solver stops short of the exact answer, and what is left over would make pieces creep. A friction anchor
  remembers where a contact stuck, and draws it back there.
- Contact points (`btConvexConvexAlgorithm.cpp`, `btPersistentManifold.cpp`) are found one in a step, and forgotten once
  they have slid a little. So a slider would rattle from corner to corner, and catch on flush seams. Clipping finds them
  all in every step, but costs twice as much, and loses the anchors.

So a piece is `USUAL` until it asks for all the friction that the cone has. It is then `CONE` until it is lifted clear
or flies. While it slides, it and what it slides on are `CLIPPED` instead. One that pivots, or bears on faces at an
angle, is both: the square's corners would wedge it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from tada.sim.physics import constants as k
from tada.sim.physics.bodies import ContactModel, EngineBody
from tada.sim.physics.contact_pairs import BodyState, ContactPair, across

States = Mapping[str | None, BodyState]


class Friction:
    def __init__(self, bodies: Mapping[str, EngineBody], floor_friction: float, gravity_mm_s2: float) -> None:
        self._bodies = bodies
        self._floor_friction = floor_friction
        self._gravity = gravity_mm_s2
        self.uses_cones = True
        self._at_limit: set[str] = set()
        self._suspects: set[str] | None = None  # those that were at the limit in the last tick, if there was one
        self._clipped_ticks: dict[str, int] = {}  # how much longer each stays so
        self._wedged: set[str] = set()
        self.slider_loads_g: dict[str, float] = {}
        self.steered: list[tuple[str, str | None]] = []  # sliders that need `steering`, each with what it is on

    def choose_models(
        self, pairs: Sequence[ContactPair], states: States, ahead_of: Callable[[str], Iterable[str]], *, pushed: bool
    ) -> dict[str, ContactModel]:
        """For the next tick, of the pieces that are not `USUAL`. `ahead_of` gives what a slider may come to lie on."""
        self._clipped_ticks = {name: ticks - 1 for name, ticks in self._clipped_ticks.items() if ticks > 1}
        self.slider_loads_g = {}
        self.steered = []
        suspects = set()
        sliding: dict[str, list[ContactPair]] = {}
        for pair in pairs:
            loose = [name for name in pair.names if name in states]
            if loose and self._is_sliding(pair, states, loose):
                slider = max(loose, key=lambda name: math.hypot(*states[name].velocity))
                sliding.setdefault(slider, []).append(pair)
                self.slider_loads_g[slider] = max(self._bodies[slider].kind.mass_g, pair.load / self._gravity)
                if len(loose) > 1 or self._spin_share(pair, slider, states[slider]) > k.SPINNING:
                    self.steered.append((slider, pair.second if slider == pair.first else pair.first))
                self._clip(slider, [*pair.names, *ahead_of(slider)])
            elif loose and self.uses_cones and self._is_at_limit(pair, loose):
                suspects.add(min(loose, key=lambda name: self._bodies[name].kind.mass_g))
        # A knock or the solver's own noise may ask for all the friction there is, but only for an instant.
        self._at_limit |= suspects if self._suspects is None else suspects & self._suspects
        if pushed:
            self._at_limit.update(name for name in suspects if math.hypot(*states[name].velocity) < k.SLIDE_MM_S)
        self._suspects = suspects
        if self._at_limit:
            touching = {name for pair in pairs for name in pair.names if name in states}
            self._at_limit &= {name for name in touching if math.hypot(*states[name].velocity) < k.FLYING_MM_S}

        models = dict.fromkeys(self._at_limit, ContactModel.CONE)
        self._wedged.intersection_update(self._clipped_ticks)
        for name in self._clipped_ticks:
            if self._is_wedged(name, sliding.get(name, []), pairs, states):
                self._wedged.add(name)
            models[name] = ContactModel.CLIPPED | ContactModel.CONE if name in self._wedged else ContactModel.CLIPPED
        return models

    def _is_wedged(
        self, name: str, slides: Sequence[ContactPair], pairs: Sequence[ContactPair], states: States
    ) -> bool:
        """Whether the corners of the square could hold back a clipped piece.

        They could if it bears on faces at an angle, or if it is at its limit and some of its points stick.
        """
        bears_on = slides
        if name in self._at_limit and name in states:
            if not slides or any(self._spin_share(pair, name, states[name]) > 1 for pair in slides):
                return True
            bears_on = [pair for pair in pairs if name in pair.names]
        normals = [normal for pair in bears_on for normal in pair.loaded_normals()]
        return any(across(normal, normals[0]) > k.WEDGE_SINE for normal in normals)

    def _is_sliding(self, pair: ContactPair, states: States, loose: Sequence[str]) -> bool:
        """A pair that tumbles as fast as it slips touches at a point or an edge, where clipping would gain nothing."""
        radius = min(self._bodies[name].hulls.radius_mm for name in loose)
        fastest = sum(math.hypot(*states[n].velocity) + math.hypot(*states[n].spin) * radius for n in loose)
        if fastest < k.SLIDE_MM_S:
            return False
        point, normal = pair.main
        slip = across(pair.relative_velocity(states, point), normal)
        tumbling = across(pair.relative_spin(states), normal)
        return slip > k.SLIDE_MM_S and slip > radius * (2 * tumbling if tumbling > k.RATTLE_RAD_S else tumbling / 2)

    def _spin_share(self, pair: ContactPair, name: str, state: BodyState) -> float:
        """The speed that its spin about the normal gives a piece's furthest point, over the speed of its centre."""
        twist = sum(part * along for part, along in zip(state.spin, pair.main[1], strict=True))
        return abs(twist) * self._bodies[name].hulls.radius_mm / (math.hypot(*state.velocity) or 1e-9)

    def _is_at_limit(self, pair: ContactPair, loose: Sequence[str]) -> bool:
        one, other = (
            self._floor_friction if name is None else self._bodies[name].kind.friction
            for name in (pair.first, pair.second)
        )
        friction = math.sqrt(one * other)
        excesses = pair.excess_friction(friction)
        if max(excesses) <= 0:
            return False
        weight = min(self._bodies[name].kind.mass_g for name in loose) * self._gravity
        outside = sum(excess for excess in excesses if excess > 0)
        all_but_slips = pair.load > weight / 2 and sum(excesses) > (k.NEAR_LIMIT - 1) * friction * pair.load
        return all_but_slips or outside > k.CONE_EXCESS * max(weight, pair.load)

    def _clip(self, slider: str, supports: Iterable[str]) -> None:
        for name in (slider, *supports):
            if name == slider or self._most_corners(slider) * self._most_corners(name) <= k.MOST_CLIPPED_CORNERS**2:
                self._clipped_ticks[name] = k.CLIPPED_TICKS

    def _most_corners(self, name: str) -> int:
        return max(map(len, self._bodies[name].hulls.parts))
