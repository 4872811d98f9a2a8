"""Going from a position to a plan and back. The units that a plan lists are among the friends of the position."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from planner.asl.game import Game
from planner.asl.positions.stacks import (
    FRIENDS,
    S,
    able_to_move,
    changed,
    indices_among,
    read_units,
    units_at,
    with_units,
)
from planner.files import validate
from rules.asl.force.force import usual_pp
from rules.asl.force.mustering import staying
from rules.asl.force.scenario import MOST_PLAN_TURNS, PlanScenario, StackEntry, UnitEntry, WeaponEntry
from rules.asl.loads import parse_load
from rules.asl.map.map import Map
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.movers import take_movers
from rules.asl.nations import Nation
from rules.asl.scenario import Scenario
from rules.asl.situation import Place
from rules.asl.units import Item, Stack
from rules.errors import InputError, within
from rules.names import quote

#: The fields of a question about one stack, which a plan does not have.
ONE_STACK = frozenset({"stack", "start", "target", "climb", "sight", "move", "morale", "safest", "best_odds"})
FORCE = frozenset({"force", "weapons", "stacks"})


def has_movers(scenario: Scenario, area: Map, place: Place) -> bool:
    return bool(able_to_move(units_at(scenario, area, FRIENDS, place)))


def without_empty_stacks(plan: PlanScenario, area: Map) -> PlanScenario:
    """The plan without those of its `stacks` where nobody is left who can move.

    If the units that were to stay are no longer there, all who are there move.
    """

    def is_left(entry: StackEntry) -> bool:
        with suppress(InputError):
            return has_movers(plan, area, area.start(entry.at))
        return False

    left = filter(is_left, plan.stacks)
    stacks = [each if stays(plan, area, each) else each.model_copy(update={"stay": ""}) for each in left]
    return changed(plan, {"stacks": stacks})


def stays(plan: PlanScenario, area: Map, entry: StackEntry) -> list[int]:
    """The indices of those who stay, among the units of a picked stack."""
    with suppress(InputError):
        return staying(units_at(plan, area, FRIENDS, area.start(entry.at)), entry.stay, plan.nation)
    return []


def as_position(plan: PlanScenario, area: Map) -> Scenario:
    """The same table with the force among the friends. A weapon goes to a unit that starts with it."""
    table = validate({key: value for key, value in plan if key not in FORCE | ONE_STACK}, Scenario)
    return _joined(table, area, _stacks(area, plan.force, plan.weapons, plan.nation))


def as_plan(position: Scenario, area: Map, earlier: PlanScenario) -> PlanScenario:
    """The reverse of `as_position`, for those stacks of an `earlier` force that are still as and where they were."""
    table = {key: value for key, value in position if key not in ONE_STACK}
    if (position.turns or 0) > MOST_PLAN_TURNS:
        del table["turns"]
    plan = without_empty_stacks(validate(table | {"stacks": earlier.stacks}, PlanScenario), area)
    units, weapons, gone = earlier.force, earlier.weapons, set()
    try:
        stacks = _stacks(area, units, weapons, position.nation)
    except InputError:  # its boards have been taken away since
        return plan
    for place, stack in stacks.items():
        friends = units_at(plan, area, FRIENDS, place)
        if found := indices_among(stack, friends):
            stay = [unit for index, unit in enumerate(friends) if index not in found]
            plan = changed(plan, with_units(plan, area, FRIENDS, place, stay))
        else:
            gone.add(place)
    force = [entry for entry in units if area.start(entry.at) not in gone]
    return changed(plan, {"force": force, "weapons": [entry for entry in weapons if area.start(entry.at) not in gone]})


def force_on(position: Scenario, plan: PlanScenario) -> PlanScenario:
    """The plan, on a position that gives all that the plan's own file leaves unsaid."""
    table = {key: getattr(position, key) for key in position.model_fields_set - ONE_STACK - {"turns"}}
    return validate(table | {key: getattr(plan, key) for key in plan.model_fields_set}, PlanScenario)


def without_force(game: Game, plan: PlanScenario) -> Game:
    """The game without those of its friends that the plan's units name, so that none counts twice for stacking."""
    situation = game.situation
    for entry in plan.force:
        with within(f"unit {quote(entry.name or entry.unit)}"):
            situation, stack = take_movers(situation, entry.unit, situation.start(entry.at), ORDINARY)
            if why := ORDINARY.held_back(stack):
                raise InputError(why)
    return replace(game, situation=situation)


def _stacks(
    area: Map, units: Sequence[UnitEntry], weapons: Sequence[WeaponEntry], nation: Nation
) -> dict[Place, Stack]:
    stacks: dict[Place, Stack] = {}
    for entry in units:
        with within(f"unit {quote(entry.name or entry.unit)}"):
            place = area.start(entry.at)
            stacks[place] = stacks.get(place, ()) + read_units(entry.unit, nation)
    for weapon in weapons:
        with within(f"weapon {quote(weapon.name)}"):
            place = area.start(weapon.at)
        if stack := list(stacks.get(place, ())):
            index = stack.index(min(stack, key=lambda unit: (unit.is_single_man, unit.pp)))
            stack[index] = stack[index].model_copy(update={"items": (*stack[index].items, _item(weapon, nation))})
            stacks[place] = tuple(stack)
    return stacks


def _item(weapon: WeaponEntry, nation: Nation) -> Item:
    """A weapon whose name is the player's own becomes a bare load."""
    with suppress(InputError):
        item = parse_load(weapon.name, nation)[0]
        return item if weapon.pp is None else item.model_copy(update={"pp": weapon.pp})
    return Item(pp=weapon.pp or usual_pp(weapon.name, nation) or 0)


def _joined(scenario: S, area: Map, stacks: dict[Place, Stack]) -> S:
    for place, stack in stacks.items():
        units = [*units_at(scenario, area, FRIENDS, place), *stack]
        scenario = changed(scenario, with_units(scenario, area, FRIENDS, place, units))
    return scenario
