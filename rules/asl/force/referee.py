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
from rules.asl.movement.referee import Limits, Orders, Turn, located, play_advance, play_turn
from rules.asl.posts import Stand, is_inside, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import Members, Stack, last_turn_cx, require_possible
from rules.errors import InputError
from rules.problems import Problem
from rules.prose import counted, listed


class StackOrders(NamedTuple):
    """`members` are places in the force. The orders count places in `members`."""

    members: tuple[int, ...]
    orders: Orders


class ForceOrders(NamedTuple):
    """One turn. Units in no stack rest, and weapons with no carrier stay where they are."""

    carriers: tuple[int | None, ...]  # for each weapon
    stacks: tuple[StackOrders, ...]  # in the order of moving
    advances: tuple[int, ...] = ()  # places in `stacks`, in the order of advancing


class Moved(NamedTuple):
    """One stack's turn as it was replayed."""

    members: tuple[int, ...]
    stack: Stack
    start: Place
    turn: Turn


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
    mf = sum(len(moved.members) * moved.turn.mf for turn in turns for moved in turn.stacks)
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

    for members, own in orders.stacks:
        stack, start = tuple(force.loaded(index, orders.carriers) for index in members), before[members[0]]
        tired = frozenset(place for place, index in enumerate(members) if index in was_cx)
        turn = play_turn(among_others(members), stack, start, tired, own._replace(advance=None))
        stacks.append(arrive(Moved(members, stack, plain(start), turn._replace(orders=own))))
    for number in orders.advances:
        members, stack, _, turn = stacks[number]
        if turn.orders.advance and not turn.problems:
            turn = play_advance(among_others(members), stack, turn, turn.orders.advance)
            stacks[number] = arrive(stacks[number]._replace(turn=turn))
    for index, carrier in enumerate(orders.carriers, len(force.units)):
        places[index] = before[index] if carrier is None else places[carrier]

    problems = [problem for moved in stacks for problem in _stack_problems(situation, moved)]
    problems += _stacking_problems(situation, force, list(map(plain, places)))
    cx = frozenset(moved.members[place] for moved in stacks for place in moved.turn.cx)
    return ForceTurn(orders, tuple(stacks), tuple(places), cx, tuple(problems))


def _impossible_orders(force: Force, places: tuple[Stand, ...], orders: ForceOrders) -> Iterator[str]:
    """Why the orders cannot even be tried."""
    moving = [index for stack in orders.stacks for index in stack.members]
    for index in sorted({index for index in moving if moving.count(index) > 1}):
        yield f"{force.units[index].name} moves twice"
    for members, own in orders.stacks:
        if len({places[index] for index in members}) != 1:
            yield f"{listed(force.units[index].name for index in members)} do not start the turn together"
        if own.climb or (own.advance and not own.move_kind.advance):
            yield f"{listed(force.units[index].name for index in members)}: a plan has no such move"
    for weapon, place, carrier in zip(force.weapons, places[len(force.units) :], orders.carriers, strict=True):
        if carrier is not None and places[carrier] != place:
            yield f"{force.units[carrier].name} does not start the turn with {weapon.name}, so cannot carry it (A4.43)"
    if sorted(orders.advances) != [number for number, stack in enumerate(orders.stacks) if stack.orders.advance]:
        yield "the order of advancing must name each stack that advances, once"


def _stack_problems(situation: Situation, moved: Moved) -> list[Problem]:
    problems = list(moved.turn.problems)
    try:
        require_possible(moved.stack, situation.rules)
    except InputError as error:
        problems.append(Problem(rule="impossible stack", message=str(error)))
    return located(listed(unit.name for unit in moved.stack), problems)


def _stacking_problems(situation: Situation, force: Force, places: Sequence[Place]) -> Iterator[Problem]:
    for name in map(situation.map.name, overstacked(situation, force, places)):
        yield Problem(rule="stacking", message=f"{name} ends the turn above the stacking limit (A5.1)")
