"""The random changes that the planner tries on a plan. Each leaves the stack that it changed last in the list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

from tada.models.geometry.pose import UPRIGHT
from tada.models.pieces.kind import ACROBATS, BASIC_KINDS, Kind
from tada.sim.circus.bots.profiles import ON_EDGE, UPSIDE_DOWN, Profile, profile_of
from tada.sim.circus.bots.recipes import Recipe
from tada.sim.circus.bots.stacks import Stack
from tada.sim.circus.box.cards import Challenge

Plan = tuple[Stack, ...]
Step = tuple[Profile, int]  # and its column
_SIDE_GAP = 4  # columns left free beside a piece that is to have a neighbour


class PlanChanger:
    def __init__(
        self, pieces: Sequence[Kind], recipes: Iterable[Recipe], challenge: Challenge | None, random: Random
    ) -> None:
        self._challenge = challenge
        self._random = random
        self._kinds = {kind.name: kind for kind in pieces}
        self._owned = Counter(kind.name for kind in pieces)
        self._recipes = [each for each in recipes if all(part.choices(pieces) for part in each.parts)]
        self._floor = Stack()
        needs = challenge.needs if challenge else None
        self._turns = [UPRIGHT] * 8 + [UPSIDE_DOWN]
        if needs:
            self._turns += [UPSIDE_DOWN] * 8 * needs.upside_down + [ON_EDGE] * 8 * needs.on_edge
        self._weights: dict[Callable[[list[Stack]], None], float] = {
            self._follow_recipe: 5.0 if self._recipes else 0.0,
            self._add_on_top: 4.0,
            self._insert: 2.5,
            self._swap: 2.5,
            self._join: 1.5,
            self._start_pile: 2.0 if needs else 1.0,
            self._bridge: 5.0 if needs and needs.on_ground else 0.7,
            self._put_guest_on_top: 3.0 if needs and needs.guest_on_top else 0.0,
            self._take_out: 1.0,
            self._use_up: 3.0 if needs and needs.every_piece else 0.3,
        }

    def changed(self, plan: Plan) -> Plan | None:
        """The plan after one random change. None if that needs more pieces than there are."""
        stacks = list(plan)
        (change,) = self._random.choices(list(self._weights), list(self._weights.values()))
        change(stacks)
        return self._within_supply(stacks)

    def without_idle_pieces(self, stack: Stack) -> Stack:
        """Less any piece that is on the floor and carries nothing."""
        carriers = {under for planned in stack.pieces for under in planned.under}
        busy = [step for index, step in enumerate(_steps(stack)) if index in carriers or stack.pieces[index].under]
        return stack if stack.sealed or len(busy) == len(stack.pieces) else self._build(busy)

    def _within_supply(self, stacks: list[Stack]) -> Plan | None:
        """The last stack is the one that was changed. The others give up whatever pieces it has taken from them."""
        while over := _used(stacks) - self._owned:
            name = next(iter(over))
            holders = [index for index, stack in enumerate(stacks[:-1]) if stack.kinds[name]]
            if not holders:
                return None
            index = self._random.choice(holders)
            steps = _steps(stacks[index])
            del steps[max(n for n, (profile, _) in enumerate(steps) if profile.kind.name == name)]
            stacks[index] = self._floor if stacks[index].sealed else self._build(steps)
        return tuple(stack for stack in stacks if len(stack.pieces) > stack.feet)

    def _build(self, steps: Iterable[Step], stack: Stack | None = None) -> Stack:
        """A piece that cannot go where it was goes to the nearest place, and later ones follow; or it is left out."""
        stack = stack or self._floor
        shift = 0
        for profile, column in steps:
            grown = stack.add(profile, column + shift)
            if grown is None and (spots := self._spots(stack, profile)):
                _, nearest = min((abs(spot - column - shift), spot) for spot in spots)
                if grown := stack.add(profile, nearest):
                    shift = nearest - column
            stack = grown or stack
        return stack

    def _spots(self, stack: Stack, profile: Profile) -> list[int]:
        """Columns worth trying, the likelier ones more than once."""
        spots = []
        for ledge in stack.ledges(profile):
            middle = (ledge.first + ledge.last) // 2
            support = stack.pieces[ledge.on]
            aside = (len(profile.top) + _SIDE_GAP) // 2
            tried = [middle, middle, support.column, support.column]
            tried += [support.column - aside, support.column + aside] if ledge.last - ledge.first > 2 * aside else []
            spots += [column for column in tried if ledge.first <= column <= ledge.last]
        return spots

    def _put(self, stack: Stack, profile: Profile) -> Stack:
        spots = self._spots(stack, profile) if stack.pieces else [0]
        return (stack.add(profile, self._random.choice(spots)) if spots else None) or stack

    def _pick(self, stacks: Sequence[Stack], among: Iterable[Kind] | None = None) -> Kind | None:
        """A kind that the last stack has not used up: most likely one of which a piece is spare."""
        spare = self._owned - _used(stacks)
        mine = stacks[-1].kinds
        kinds = [k for k in (self._kinds.values() if among is None else among) if mine[k.name] < self._owned[k.name]]
        return self._random.choices(kinds, [1 + 4 * spare[kind.name] for kind in kinds])[0] if kinds else None

    def _random_profile(self, kind: Kind) -> Profile:
        """Mostly the right way up, unless the challenge asks for another."""
        if kind.role in ACROBATS:
            return profile_of(kind, self._random.choice(self._turns))
        if kind.role == "beam" and self._random.random() < 0.1:
            return profile_of(kind, ON_EDGE)
        return profile_of(kind)

    def _choose_stack(self, stacks: list[Stack]) -> Stack:
        """Move a stack that can be changed to the end, or start one there."""
        open_to_change = [index for index, stack in enumerate(stacks) if not stack.sealed]
        stacks.append(stacks.pop(self._random.choice(open_to_change)) if open_to_change else self._floor)
        return stacks[-1]

    def _pile(self, stacks: list[Stack], count: int) -> None:
        for _ in range(count):
            if kind := self._pick(stacks):
                stacks[-1] = self._put(stacks[-1], self._random_profile(kind))

    def _add_on_top(self, stacks: list[Stack]) -> None:
        self._choose_stack(stacks)
        self._pile(stacks, self._random.choice((1, 1, 1, 2, 2, 3)))

    def _start_pile(self, stacks: list[Stack]) -> None:
        challenge = self._challenge
        count = self._random.choice((2, 2, 3))
        if challenge and self._random.random() < 0.6:
            count = max(challenge.needs.pieces, challenge.needs.ruler) + self._random.randrange(3)
            if challenge.needs.one_on_ground:
                stacks.clear()
        stacks.append(self._floor)
        self._pile(stacks, count)

    def _use_up(self, stacks: list[Stack]) -> None:
        spare = list((self._owned - _used(stacks)).elements())
        self._random.shuffle(spare)
        for name in spare:
            stack = self._choose_stack(stacks)
            profile = profile_of(self._kinds[name])
            stacks[-1] = self._put(stack, profile)
            if stacks[-1] is stack:
                stacks.append(self._put(self._floor, profile))

    def _insert(self, stacks: list[Stack]) -> None:
        """Put a piece under part of a stack, or under all of it."""
        steps = _steps(self._choose_stack(stacks))
        if steps and (kind := self._pick(stacks)):
            index = self._random.randrange(len(steps))
            stacks[-1] = self._build([*steps[:index], (self._random_profile(kind), steps[index][1]), *steps[index:]])

    def _swap(self, stacks: list[Stack]) -> None:
        """Another kind takes a piece's place. If that kind is not spare, the two change places."""
        steps = _steps(self._choose_stack(stacks))
        if not steps:
            return
        index = self._random.randrange(len(steps))
        new = self._random.choice(list(self._kinds.values()))
        old = steps[index][0].kind
        others = [
            (place, n)
            for place, stack in enumerate(stacks)
            for n, planned in enumerate(stack.pieces)
            if planned.profile.kind is new and not stack.sealed
        ]
        if new is not old and others and not (self._owned - _used(stacks))[new.name]:
            place, n = self._random.choice(others)
            theirs = steps if place == len(stacks) - 1 else _steps(stacks[place])
            theirs[n] = _with_kind(theirs[n], old)
            if theirs is not steps:
                stacks[place] = self._build(theirs)
        steps[index] = (self._random_profile(new), steps[index][1]) if new is old else _with_kind(steps[index], new)
        stacks[-1] = self._build(steps)

    def _take_out(self, stacks: list[Stack]) -> None:
        if stacks:
            stack = stacks.pop(self._random.randrange(len(stacks)))
            if not stack.sealed and self._random.random() < 0.75:
                steps = _steps(stack)
                del steps[self._random.randrange(len(steps))]
                stacks.append(self._build(steps))

    def _join(self, stacks: list[Stack]) -> None:
        """Stand one stack, or its upper part, on another."""
        upper = _steps(self._choose_stack(stacks))
        stacks.pop()
        cut = self._random.choice((0, self._random.randrange(len(upper) or 1)))
        lower = self._choose_stack(stacks)
        if upper and (spots := self._spots(lower, upper[cut][0])):
            shift = self._random.choice(spots) - upper[cut][1]
            lower = self._build([(profile, column + shift) for profile, column in upper[cut:]], lower)
            stacks[-1:] = [self._build(upper[:cut]), lower]
        else:
            stacks.append(self._build(upper))

    def _bridge(self, stacks: list[Stack]) -> None:
        """Stand a piece beside a stack, and another across the two; and for a challenge, as often as it takes."""
        challenge = self._challenge
        if self._random.random() < 0.5:
            stacks.append(self._floor)
            self._pile(stacks, 1)
        stack = stacks[-1] if stacks and len(stacks[-1].pieces) == 1 else self._choose_stack(stacks)
        if not stack.pieces:
            return
        pillars = max(1, challenge.needs.on_ground - stack.feet if challenge else 1)
        heights = {round(planned.z + planned.profile.height_mm, 1) for planned in stack.pieces}
        level = [kind for kind in self._kinds.values() if round(profile_of(kind).height_mm, 1) in heights]
        for _ in range(pillars):
            if kind := self._pick(stacks, level):
                profile = profile_of(kind)
                gap = self._random.randrange(_SIDE_GAP, 5 * _SIDE_GAP)
                left, right = stacks[-1].span
                column = self._random.choice((left - gap - profile.last, right + gap - profile.first))
                stacks[-1] = stacks[-1].add(profile, column) or stacks[-1]
        for _ in range(2 * pillars):
            if kind := self._pick(stacks):
                profile = self._random_profile(kind)
                if spans := [ledge for ledge in stacks[-1].ledges(profile) if ledge.bridges]:
                    ledge = min(spans, key=lambda each: (each.z, self._random.random()))
                    stacks[-1] = stacks[-1].add(profile, (ledge.first + ledge.last) // 2) or stacks[-1]

    def _put_guest_on_top(self, stacks: list[Stack]) -> None:
        """Put a guest star on the very top of the largest stack, in place of a red acrobat or of nothing."""
        guests = [kind for kind in self._kinds.values() if kind.role not in (None, *BASIC_KINDS)]
        if not guests or not (open_to_change := [stack for stack in stacks if not stack.sealed]):
            return
        guest = self._random.choice(guests)
        largest = max(open_to_change, key=lambda stack: len(stack.pieces))
        stacks.remove(largest)
        steps = [step for step in _steps(largest) if step[0].kind is not guest]
        lower = self._build(steps[:-1] if self._random.random() < 0.5 else steps)
        pictured = [part.profile for each in self._recipes for part in each.parts if part.profile.kind is guest]
        stacks.append(self._put(lower, self._random.choice([profile_of(guest), *pictured])))

    def _follow_recipe(self, stacks: list[Stack]) -> None:
        """Build a card: by itself, on top of a stack, or round a piece that is already in one."""
        recipe = self._random.choice(self._recipes)
        if recipe.copied:
            self._copy(stacks, recipe, recipe.copied)
            return
        parts = list(recipe.parts)
        shift = 0
        if self._random.random() < 0.4:
            stacks.append(self._floor)
        elif planned_pieces := self._choose_stack(stacks).pieces:
            first = parts[0]
            able = first.choices(self._kinds.values())
            alike = [b for b in planned_pieces if b.profile.kind in able and b.profile.turn == first.profile.turn]
            if alike and self._random.random() < 0.7:
                side = self._random.choice((1, -1)) if first.profile.kind.role in ACROBATS else 1
                parts = [part._replace(column=side * (part.column - first.column)) for part in parts[1:]]
                shift = self._random.choice(alike).column
            else:
                shift = self._random.choice(self._spots(stacks[-1], first.profile) or [0]) - parts[-1].column
        for part in parts:
            if kind := self._pick(stacks, part.choices(self._kinds.values())):
                stacks[-1] = self._build([(profile_of(kind, part.profile.turn), part.column + shift)], stacks[-1])

    def _copy(self, stacks: list[Stack], recipe: Recipe, scene: Stack) -> None:
        """Only a piece of the same shape can stand in for one of the scene's."""
        stacks.append(self._floor)
        for part, planned in zip(recipe.parts, scene.pieces, strict=True):
            alike = [k for k in part.choices(self._kinds.values()) if k.shape is part.profile.kind.shape]
            if not (kind := self._pick(stacks, alike)):
                stacks.pop()
                return
            stacks[-1] = Stack(
                (*stacks[-1].pieces, planned._replace(profile=profile_of(kind, part.profile.turn))), sealed=True
            )


def _steps(stack: Stack) -> list[Step]:
    return [(planned.profile, planned.column) for planned in stack.pieces]


def _used(stacks: Iterable[Stack]) -> Counter[str]:
    return Counter(planned.profile.kind.name for stack in stacks for planned in stack.pieces)


def _with_kind(step: Step, kind: Kind) -> Step:
    profile, column = step
    return profile_of(kind, profile.turn if kind.shape is profile.kind.shape else UPRIGHT), column
