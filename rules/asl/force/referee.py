"""The referee of a plan. It moves the stacks in the order given, each among the others as they then stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.asl.fire.attacks import Shot, no_effect, shots_at
from rules.asl.fire.defensive_fire import turn_fire
from rules.asl.fire.targets import Stance, Target
from rules.asl.force.force import Force, overstacked
from rules.asl.map.hexes import Location
from rules.asl.movement.allowance import Effort, Loan
from rules.asl.movement.orders import Limits, Orders, Turn
from rules.asl.movement.phases import play_advance
from rules.asl.movement.referee import located, play_turn
from rules.asl.posts import Stand, is_inside, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import Members, Stack, last_turn_cx, require_possible
from rules.errors import InputError
from rules.problems import Problem
from rules.prose import counted, listed


class Advance(NamedTuple):
    """Some of a stack advance together. `members` are places in the stack, and the `loans` count places in those."""

    members: tuple[int, ...]
    to: Stand
    loans: tuple[Loan, ...] = ()


class StackOrders(NamedTuple):
    """`members` are places in the force. The orders count places in `members`.

    A stack that does not advance as one has a `fan`, in the order of advancing. Whoever is not in that stays.
    """

    members: tuple[int, ...]
    orders: Orders
    fan: tuple[Advance, ...] = ()


def stack_orders(members: tuple[int, ...], phase: Orders, advances: Sequence[Advance]) -> StackOrders:
    """The orders for a Movement Phase and the advances that follow it."""
    if len(advances) == 1 and len(advances[0].members) == len(members):
        return StackOrders(members, phase._replace(advance=advances[0].to, advance_loans=advances[0].loans))
    return StackOrders(members, phase, tuple(advances))


class ForceOrders(NamedTuple):
    """One turn. Units in no stack rest, and weapons with no carrier stay where they are."""

    carriers: tuple[int | None, ...]  # for each weapon
    stacks: tuple[StackOrders, ...]  # in the order of moving
    advances: tuple[int, ...] = ()  # places in `stacks`, in the order of advancing; one for each part of a fan


class Moved(NamedTuple):
    """One stack's turn as it was replayed. If it fans out, that is its Movement Phase, and each part has the whole."""

    members: tuple[int, ...]
    stack: Stack
    start: Place
    turn: Turn
    parts: tuple["Moved", ...] = ()

    @property
    def ends(self) -> tuple["Moved", ...]:
        """The groups in which its units end the turn."""
        return self.parts or (self,)

    def part(self, members: Sequence[int]) -> "Moved":
        """The Movement Phase of those at these places in the stack."""
        turn = self.turn

        def among(some: Members) -> Members:
            return frozenset(place for place, member in enumerate(members) if member in some)

        orders = turn.orders._replace(double_time=among(turn.orders.double_time), loans=())
        own = turn._replace(orders=orders, effort=Effort(orders.double_time), cx=among(turn.cx))
        return Moved(tuple(self.members[i] for i in members), tuple(self.stack[i] for i in members), self.start, own)


class ForceTurn(NamedTuple):
    """One turn as it was replayed. `stands` are where each mover ends it."""

    orders: ForceOrders
    stacks: tuple[Moved, ...]
    stands: tuple[Stand, ...]
    cx: Members
    problems: tuple[Problem, ...]

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(map(plain, self.stands))

    def place(self, mover: int) -> Place:
        return plain(self.stands[mover])


class Totals(NamedTuple):
    """What a plan is judged by, least first. CX turns and MF are summed over the units."""

    turns: int
    cx_turns: int
    mf: float


def play_plan(situation: Situation, force: Force, orders: Sequence[ForceOrders]) -> list[ForceTurn]:
    """Replay turn after turn."""
    turns: list[ForceTurn] = []
    places, cx = force.stands, last_turn_cx(force.units)
    for turn_orders in orders:
        turns.append(_play_turn(situation, force, places, cx, turn_orders))
        places, cx = turns[-1].stands, turns[-1].cx
    return turns


def totals(turns: Sequence[ForceTurn]) -> Totals:
    mf = sum(len(part.members) * part.turn.mf for turn in turns for moved in turn.stacks for part in moved.ends)
    return Totals(len(turns), sum(len(turn.cx) for turn in turns), mf)


def chances(situation: Situation, force: Force, turns: Sequence[ForceTurn]) -> list[Fraction]:
    """For each unit, the chance that no shot at it has any effect."""
    return [prod(_unit_chances(situation, unit, turns), start=Fraction(1)) for unit in range(len(force.units))]


def plan_problems(situation: Situation, force: Force, turns: Sequence[ForceTurn], limits: Limits) -> Iterator[Problem]:
    """All that is wrong with a replayed plan."""
    for number, turn in enumerate(turns, 1):
        yield from located(f"turn {number}", turn.problems)
    places = turns[-1].places if turns else force.starts
    if not turns:
        yield from _stacking_problems(situation, force, places)
    for mover, place in zip(force.movers, places, strict=True):
        if mover.goals and place not in mover.goals:
            yield Problem(rule="target", message=f"{mover.name} does not arrive")
    if len(turns) > limits.turns:
        yield Problem(rule="limits", message=f"the plan takes more than {counted(limits.turns, 'turn')}")
    if not limits.advance and any(turn.orders.advances for turn in turns):
        yield Problem(rule="limits", message="a stack advances, which was ruled out")
    if not limits.cx and any(turn.cx for turn in turns):
        yield Problem(rule="limits", message="a unit ends a turn CX, which was ruled out")


def shots_at_rest(situation: Situation, stand: Stand) -> tuple[Shot, ...]:
    """The shots at a unit where its turn ends."""
    if not isinstance(place := plain(stand), Location):
        return ()
    return shots_at(situation, Target(place, Stance.STANDING, dug_in=is_inside(stand)))


def _unit_chances(situation: Situation, unit: int, turns: Sequence[ForceTurn]) -> Iterator[Fraction]:
    for number, turn in enumerate(turns, 1):
        for moved in turn.stacks:
            if unit in moved.members:
                yield no_effect(turn_fire(situation, moved.turn, last=True).shots)
        if number < len(turns):
            yield no_effect(shots_at_rest(situation, turn.stands[unit]))


def _play_turn(
    situation: Situation, force: Force, before: tuple[Stand, ...], was_cx: Members, orders: ForceOrders
) -> ForceTurn:
    if problems := [Problem(rule="orders", message=why) for why in _impossible_orders(force, before, orders)]:
        return ForceTurn(orders, (), before, was_cx, tuple(problems))
    places, stacks = list(before), []

    def among_others(members: tuple[int, ...]) -> Situation:
        others = ((places[index], unit) for index, unit in enumerate(force.units) if index not in members)
        return replace(situation, friends=tuple(situation.friends_with(others).items()))

    def arrive(moved: Moved) -> Moved:
        for index in moved.members:
            places[index] = moved.turn.stands
        return moved

    def advanced(moved: Moved, to: Stand) -> Moved:
        if moved.turn.problems:
            return moved
        return arrive(moved._replace(turn=play_advance(among_others(moved.members), moved.stack, moved.turn, to)))

    for members, own, _ in orders.stacks:
        stack, start = tuple(force.loaded(index, orders.carriers) for index in members), before[members[0]]
        tired = frozenset(place for place, index in enumerate(members) if index in was_cx)
        turn = play_turn(among_others(members), stack, start, tired, own._replace(advance=None))
        stacks.append(arrive(Moved(members, stack, plain(start), turn._replace(orders=own))))
    for number in orders.advances:
        moved, fan = stacks[number], orders.stacks[number].fan
        if moved.turn.orders.advance:
            stacks[number] = advanced(moved, moved.turn.orders.advance)
            continue
        some, to, loans = fan[len(moved.parts)]
        part = moved.part(some)
        part = part._replace(turn=part.turn._replace(orders=part.turn.orders._replace(advance=to, advance_loans=loans)))
        parts = (*moved.parts, advanced(part, to))
        staying = [place for place in range(len(moved.members)) if not any(place in each.members for each in fan)]
        if staying and len(parts) == len(fan):
            parts = (*parts, moved.part(staying))
        stacks[number] = moved._replace(parts=parts)
    for index, carrier in enumerate(orders.carriers, len(force.units)):
        places[index] = before[index] if carrier is None else places[carrier]

    problems = [problem for moved in stacks for problem in _stack_problems(situation, moved)]
    problems += _stacking_problems(situation, force, list(map(plain, places)))
    cx = frozenset(part.members[place] for moved in stacks for part in moved.ends for place in part.turn.cx)
    return ForceTurn(orders, tuple(stacks), tuple(places), cx, tuple(problems))


def _impossible_orders(force: Force, places: tuple[Stand, ...], orders: ForceOrders) -> Iterator[str]:
    """Why the orders cannot even be tried."""
    moving = [index for stack in orders.stacks for index in stack.members]
    for index in sorted({index for index in moving if moving.count(index) > 1}):
        yield f"{force.units[index].name} moves twice"
    for members, own, fan in orders.stacks:
        if len({places[index] for index in members}) != 1:
            yield f"{listed(force.units[index].name for index in members)} do not start the turn together"
        fanning = [place for advance in fan for place in advance.members]
        if len(set(fanning)) < len(fanning) or (fan and own.advance):
            yield f"{listed(force.units[index].name for index in members)}: a unit advances twice"
        if own.climb or ((own.advance or fan) and not own.move_kind.advance):
            yield f"{listed(force.units[index].name for index in members)}: a plan has no such move"
    for weapon, place, carrier in zip(force.weapons, places[len(force.units) :], orders.carriers, strict=True):
        if carrier is not None and places[carrier] != place:
            yield f"{force.units[carrier].name} does not start the turn with {weapon.name}, so cannot carry it (A4.43)"
    counts = (1 if stack.orders.advance else len(stack.fan) for stack in orders.stacks)
    if sorted(orders.advances) != [number for number, count in enumerate(counts) for _ in range(count)]:
        yield "the order of advancing must name each stack once for each advance that it makes"


def _stack_problems(situation: Situation, moved: Moved) -> list[Problem]:
    problems = list(moved.turn.problems) or [problem for part in moved.parts for problem in part.turn.problems]
    try:
        require_possible(moved.stack, situation.rules)
    except InputError as error:
        problems.append(Problem(rule="impossible stack", message=str(error)))
    return located(listed(unit.name for unit in moved.stack), problems)


def _stacking_problems(situation: Situation, force: Force, places: Sequence[Place]) -> Iterator[Problem]:
    for name in map(situation.map.name, overstacked(situation, force, places)):
        yield Problem(rule="stacking", message=f"{name} ends the turn above the stacking limit (A5.1)")
