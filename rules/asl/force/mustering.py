"""Taking a force from the position: the friends in the stacks that the player has picked become its units."""

from dataclasses import replace

from rules.asl.arranging import MOST_WAITING_UNITS
from rules.asl.force.scenario import (
    MOST_PP,
    MOST_UNITS,
    MOST_WEAPONS,
    PlanScenario,
    StackEntry,
    UnitEntry,
    WeaponEntry,
)
from rules.asl.loads import item_title
from rules.asl.map.hexes import OffMap
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.nations import Nation
from rules.asl.situation import Place, Situation
from rules.asl.stack_notation import parse_stack, write_stack, write_unit
from rules.asl.units import Stack, State
from rules.errors import InputError, within
from rules.names import quote
from rules.prose import listed


def mustered(situation: Situation, scenario: PlanScenario) -> tuple[Situation, PlanScenario]:
    """The table without the scenario's `stacks`, and the scenario with them among its units and weapons."""
    units, weapons = list(scenario.force), list(scenario.weapons)
    picked: set[Place] = set()
    for entry in scenario.stacks:
        with within(f"the stack at {quote(entry.at)}"):
            if (start := situation.start(entry.at)) in picked:
                raise InputError("it is named twice; name it once, with all the targets that it may choose from")
            picked.add(start)
            situation, stack = _taken(situation, start, entry.stay)
        _enter(situation, stack, entry, units, weapons)
    if len(units) > MOST_UNITS:
        raise InputError(f"a plan has at most {MOST_UNITS} units, and these stacks make {len(units)}")
    return situation, scenario.model_copy(update={"force": tuple(units), "weapons": tuple(weapons), "stacks": ()})


def staying(units: Stack, stay: str, nation: Nation) -> list[int]:
    """The indices of the units that `stay` names by their values and loads. Of two alike, the states decide."""
    found: list[int] = []
    names = parse_stack(stay, nation, MOST_WAITING_UNITS) if stay else ()
    for named in names:
        unlike = {
            index: (len(unit.states ^ named.states), unit.was_cx != named.was_cx)
            for index, unit in enumerate(units)
            if index not in found and (unit.counter, unit.kind, unit.items) == (named.counter, named.kind, named.items)
        }
        if not unlike:
            raise InputError(f"{quote(write_unit(named, nation))} cannot stay, for it has {write_stack(units, nation)}")
        found.append(min(unlike, key=unlike.__getitem__))
    return found


def _taken(situation: Situation, start: Place, stay: str) -> tuple[Situation, Stack]:
    """The table without the units that can move from `start`, and those units. A dummy is no unit."""
    name = situation.map.name(start)
    if isinstance(start, OffMap):
        coming = [each for each in situation.waiting if each.entry and set(start.entries) <= set(each.entry.entries)]
        there = tuple(unit for each in coming for unit in each.stack)
        situation = replace(situation, waiting=tuple(each for each in situation.waiting if each not in coming))
    else:
        there = situation.friends_at.get(start, ())
    able = tuple(unit for unit in there if not (unit.unknown or ORDINARY.holds_back(unit)))
    stays = listed(f"{unit.name} {why}" for unit in there if (why := ORDINARY.holds_back(unit)))
    if not able:
        raise InputError(f"nobody there can move: {stays}" if stays else f"none of your units is at {name}")
    behind = staying(there, stay, situation.nation)
    able = tuple(unit for index, unit in enumerate(there) if unit in able and index not in behind)
    if not able:
        raise InputError("at least one unit must move")
    left = ((at, tuple(unit for unit in units if at != start or unit not in able)) for at, units in situation.friends)
    friends = tuple((at, units) for at, units in left if units)
    remarks = (*situation.remarks, f"Left behind in {name}: {stays}.") if stays else situation.remarks
    return replace(situation, friends=friends, remarks=remarks), able


def _enter(
    situation: Situation, stack: Stack, entry: StackEntry, units: list[UnitEntry], weapons: list[WeaponEntry]
) -> None:
    """Add the stack to `units` and `weapons`. A weapon with a target may change hands, and any other load may not."""
    at = situation.map.name(situation.start(entry.at))
    for unit in sorted(stack, key=lambda unit: State.ENTRENCHED not in unit.states):
        kept = []
        for item in unit.items:
            if entry.to and item.name and item.pp <= MOST_PP and len(weapons) < MOST_WEAPONS:
                name = f"{item_title(item, unit.nation)} ({at})"
                weapons.append(WeaponEntry(name=name, pp=item.pp, at=entry.at, to=entry.to))
            else:
                kept.append(item)
        written = write_unit(unit.model_copy(update={"items": tuple(kept)}), situation.nation)
        units.append(UnitEntry(name=f"{unit.name} ({at})", unit=written, at=entry.at, to=entry.to))
