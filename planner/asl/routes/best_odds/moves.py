"""What a stack can do with a Movement Phase: the steps of a walk, and the moves that are whole in themselves."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from planner.asl.routes.best_odds.ground import Danger, Ground, Step, When
from planner.asl.routes.best_odds.histories import Openings
from planner.asl.search.double_time import double_time_choices, slowest
from rules.asl.fire.targets import dashing
from rules.asl.map.hexes import DIRECTIONS, Location
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE
from rules.asl.movement.climbing import Cliff, Climb, cliff
from rules.asl.movement.move_kind import ORDINARY, MoveKind, Taken
from rules.asl.movement.orders import Orders, Turn
from rules.asl.movement.prices import Price
from rules.asl.movement.referee import play_turn
from rules.asl.movement.road_bonus import ROAD_BONUS, RoadBonus
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from rules.asl.units import NOBODY, Members

# What a phase has so far done to its own harm, as bits. A phase is no worse off than one that has all its bits.
NO_ROAD_YET, OFF_ROAD, SOAKED, WADED, PAST_WIRE, SEEN = (1 << bit for bit in range(6))
ROAD_HALF_MF = int(2 * ROAD_BONUS.mf)


def after_step(harm: int, price: Price) -> int:
    """`WADED` is for a phase that has gone on from a deep stream."""
    if harm & SOAKED:
        harm |= WADED
    if price.road_bonus is RoadBonus.FORFEITS:
        harm |= OFF_ROAD | NO_ROAD_YET
    elif price.road_bonus is RoadBonus.EARNS and not harm & OFF_ROAD:
        harm &= ~NO_ROAD_YET
    return harm | (SOAKED if price.soaks else 0) | (PAST_WIRE if price.wire_roll else 0)


class Stride(NamedTuple):
    """A step of a walk, laid out for the search's inner loop. `harm` is that of the phase after it."""

    half_mf: int
    to: int
    risk: float
    openings: Openings | None
    harm: int
    step: Step


class Whole(NamedTuple):
    """A finished Movement Phase. Its risk includes Final Fire, and `cx` are CX after it."""

    to: int
    risk: float
    half_mf: int
    concealed: bool
    cx: Members
    orders: Orders


class Moves:
    """`tired` are always the units that ended the last turn CX."""

    def __init__(self, ground: Ground) -> None:
        self.ground, self._question = ground, ground.question
        self._choices, self._rules = ground.question.choices, ground.situation.rules
        self.strides, self._dangers = cache(self._list_strides), cache(self._list_dangers)
        self.whole, self._fixed = cache(self._list_whole), cache(self._list_fixed)
        self.efforts, self.most, self.climbs = cache(self._efforts), cache(self._most), cache(self._climbs)
        self._has_road = cache(self._is_road)
        self._kinds = [kind for kind in (ASSAULT, DASH) if not kind.refusal(ground.situation, ())]

    def _most(self, tired: Members, harm: int) -> int:
        """The most half MF that a phase with this harm can come to spend."""
        if harm & PAST_WIRE or not self._question.limits.cx:
            tired = self._choices.everybody
        return int(2 * self._choices.most_mf(tired, bool(harm & WADED))) + (0 if harm & OFF_ROAD else ROAD_HALF_MF)

    def _efforts(
        self, tired: Members, harm: int, half_mf: int, kind: MoveKind = ORDINARY
    ) -> list[tuple[Members, Orders]]:
        """The least tiring ways to spend so much: who ends CX, and the orders without their path."""
        if not half_mf:
            return [(NOBODY, Orders())]
        choices = double_time_choices(self._question.stack, self._rules, kind)
        usable = choices.usable(choices.everybody if harm & PAST_WIRE else tired, bool(harm & WADED))
        found = []
        for choice in slowest(usable, half_mf if harm & NO_ROAD_YET else half_mf - ROAD_HALF_MF):
            cx = choices.everybody if harm & SOAKED else choice.runners
            if self._question.limits.cx or not cx:
                found.append((cx, Orders(double_time=choice.runners, loans=choice.loans, move_kind=kind)))
        return found

    def _list_dangers(self, node: int, when: When, concealed: bool) -> list[tuple[Step, Danger]]:
        steps = (step for step in self.ground.steps(node) if not (step.price.takes_all or ORDINARY.bars(step.price)))
        return [(step, self.ground.danger(step, when, concealed)) for step in sorted(steps, key=lambda s: s.price.mf)]

    def _list_strides(self, node: int, when: When, harm: int) -> list[Stride]:
        """The cheapest come first."""
        strides = []
        for step, (risk, openings, concealed) in self._dangers(node, when, not harm & SEEN):
            after = after_step(harm, step.price) | (0 if concealed else SEEN)
            strides.append(Stride(int(2 * step.price.mf), step.to, risk, openings, after, step))
        return strides

    def _list_whole(self, node: int, when: When, concealed: bool, tired: Members) -> list[Whole]:
        """Assault movement, the Dash, a move into marsh, and the minimum move."""
        found = []
        for move, harm in self._fixed(node, when, concealed):
            for cx, orders in self.efforts(tired, harm, move.half_mf, move.orders.move_kind):
                found.append(move._replace(cx=cx, orders=orders._replace(path=move.orders.path)))
        for step in self.ground.steps(node):
            if step.price.takes_all or step.price.mf > self._choices.walk.mf:
                for paid, cx, orders in self._single_steps(step, tired):
                    move = self._whole([paid], [self.ground.danger(paid, when, concealed)], when, ORDINARY)
                    found.append(move._replace(cx=cx, orders=orders._replace(path=step.stops)))
        return found

    def _single_steps(self, step: Step, tired: Members) -> Iterator[tuple[Step, Members, Orders]]:
        """Marsh costs the whole allowance, whatever that is."""
        price, walk, may_tire = step.price, self._choices.walk, self._question.limits.cx
        if self.ground.is_corner[step.to] or price.in_place or ORDINARY.bars(price):
            return
        if price.takes_all and not price.from_below:
            for choice in slowest(self._choices.usable(tired), 2 * LEAST_MF_TO_MOVE):
                if may_tire or not choice.runners:
                    orders = Orders(double_time=choice.runners, loans=choice.loans)
                    yield step._replace(price=price._replace(mf=choice.mf)), choice.runners, orders
        able = walk.mf >= LEAST_MF_TO_MOVE or not self._rules.minimum_move_needs_mf
        if self._rules.minimum_move and may_tire and able:
            paid = step._replace(price=price._replace(mf=max(0, walk.mf))) if price.takes_all else step
            yield paid, self._choices.everybody, Orders(loans=walk.loans, minimum_move=True)

    def _list_fixed(self, node: int, when: When, concealed: bool) -> list[tuple[Whole, int]]:
        """Each assault move and Dash with its harm. They are tried only where a walk would be seen, or is barred."""
        ground, found = self.ground, []
        unseen = {step.stops for step, danger in self._dangers(node, when, concealed) if danger == (0, None, concealed)}
        firsts = [step for step in ground.steps(node) if not ground.is_corner[step.to] and step.stops not in unseen]
        for kind in self._kinds:
            tried = [step for step in firsts if not kind.dashes or self._has_road(step.to)]
            for steps in self._paths(tried, kind, kind.begin(ground.situation, ground.place(node))):
                harm = NO_ROAD_YET
                for step in steps:
                    harm = after_step(harm, step.price)
                found.append((self._whole(steps, self._met(steps, when, concealed, kind), when, kind), harm))
        return found

    def _is_road(self, node: int) -> bool:
        at = self.ground.place(node)
        return isinstance(at, Location) and bool(self.ground.situation.map.sides.roads(at.hex))

    def _paths(self, steps: Sequence[Step], kind: MoveKind, memory: Hashable) -> Iterator[tuple[Step, ...]]:
        ground, situation = self.ground, self.ground.situation
        for step in steps:
            to = ground.place(step.to)
            if ground.is_corner[step.to] or not isinstance(to, Location) or kind.bars(step.price):
                continue
            if isinstance(taken := kind.step(situation, memory, ground.place(step.origin), to, step.price), Taken):
                if kind.unfinished(situation, taken.memory, to):
                    yield from ((step, *rest) for rest in self._paths(ground.steps(step.to), kind, taken.memory))
                else:
                    yield (step,)

    def _met(self, steps: Sequence[Step], when: When, concealed: bool, kind: MoveKind) -> list[Danger]:
        ground = self.ground
        if not kind.dashes:
            return [ground.danger(steps[0], when, concealed, kind)]
        start, (on_road, at_end) = ground.place(steps[0].origin), filter(None, map(ground.target, steps))
        assert isinstance(start, Location)
        first = ground.danger(steps[0], when, concealed, target=dashing(ground.situation, start, on_road, at_end))
        return [first, ground.danger(steps[1], max(when, When.FIRST_TURN), first.concealed)]

    def _whole(self, steps: Sequence[Step], dangers: Sequence[Danger], when: When, kind: MoveKind) -> Whole:
        to, concealed, history = steps[-1].to, dangers[-1].concealed, self.ground.quiet
        for danger in dangers:
            history = history.then(danger.openings)
        risk = history.then(self.ground.final_fire(to, when, concealed)).risk + sum(each.risk for each in dangers)
        orders = Orders(tuple(stop for step in steps for stop in step.stops), move_kind=kind)
        return Whole(to, risk, int(2 * sum(step.price.mf for step in steps)), concealed, NOBODY, orders)

    def _climbs(self, node: int) -> list[list[Turn]]:
        """The turns of each climb from a node, as the referee replays them."""
        situation, stack, _, limits, _ = self._question
        foot, climbs = self.ground.place(node), []
        if not (limits.climb and limits.cx and isinstance(foot, Location)) or foot in situation.held:
            return []
        for hex in filter(situation.map.cells.__contains__, map(foot.hex.neighbour, DIRECTIONS)):
            to = Location(hex, situation.map.cells[hex].floors[0])
            face = cliff(situation, foot, to)
            if isinstance(face, Cliff) and (limits.advance or not face.up) and self.ground.leads_on(foot, to):
                levels = (Orders(climb=Climb(to, level)) for level in range(1, face.levels + 1))
                turns = [play_turn(situation, stack, self.ground.stand(node), NOBODY, orders) for orders in levels]
                if not any(turn.problems for turn in turns):
                    climbs.append(turns)
        return climbs
