"""Enemies, their shots and the odds of coming through, in a player's words."""

from collections.abc import Iterable, Sequence
from typing import Any

from planner.asl.answers import Enemy, Modifier, Option, Shot
from rules.asl.fire import attacks, fire_table
from rules.asl.fire.defensive_fire import route_shots, safety
from rules.asl.fire.firepower import FireGroup, can_fire, fire_groups, normal_range
from rules.asl.mf import mf_text
from rules.asl.movement.orders import Turn, score
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Situation
from rules.asl.units import Stack, State, Unit
from rules.prose import counted, listed, percent, signed

SHOTS_COUNTED = (
    "The chance of no effect measures exposure, and is gloomy on purpose. Each enemy hex fires once at every "
    "location that it sees entered in a Movement Phase, and once, without FFNAM or FFMO, where each turn but the last "
    "ends. An advance draws no fire. "
    "A pin check or worse is an effect. Rate of fire, residual fire, cowering and leaders' modifiers are left out, "
    "and so is the fire of guns and vehicles."
)


def under_fire(situation: Situation, turns: Sequence[Turn]) -> dict[str, Any]:
    """The fields of an answer that enemies on the map add."""
    chance = safety(situation, turns)
    told = {"enemies": read_enemies(situation), "shots_counted": SHOTS_COUNTED} if situation.enemies else {}
    return told | {"safety": float(chance), "safety_exact": str(chance), "unseen": not route_shots(situation, turns)}


def odds_text(situation: Situation, turns: Sequence[Turn]) -> str:
    if not route_shots(situation, turns):
        return "no enemy gets a shot"
    return f"the chance that no shot has any effect is {percent(safety(situation, turns))}"


def option(situation: Situation, turns: Sequence[Turn]) -> Option:
    result, chance, unseen = score(turns), safety(situation, turns), not route_shots(situation, turns)
    odds = "unseen" if unseen else f"at {percent(chance)}"
    return Option(
        **result.totals, summary=f"{counted(result.turns, 'turn')} {odds}", safety=float(chance), unseen=unseen
    )


def read_enemies(situation: Situation) -> tuple[Enemy, ...]:
    return tuple(_enemy(situation.map.name(location), stack, situation.rules) for location, stack in situation.enemies)


def tell_shots(situation: Situation, shots: Iterable[attacks.Shot]) -> tuple[Shot, ...]:
    return tuple(_shot(tuple(map(situation.map.name, shot.firers)), shot) for shot in shots)


def _enemy(at: str, stack: Stack, rules: RuleSet) -> Enemy:
    groups = fire_groups(stack, rules)
    strongest = groups[0] if groups else FireGroup(())
    parts = [part for unit in stack for part in _unit_as_read(unit)]
    able = filter(can_fire, stack)
    printed = (each.firepower for unit in able for each in (unit, *(item.fires_as for item in unit.items)) if each)
    limit = f" (at most {mf_text(strongest.firepower)} FP at once)" if strongest.firepower < sum(printed) else ""
    return Enemy(at=at, firepower=strongest.firepower, range=normal_range(groups), read_as=", ".join(parts) + limit)


def _unit_as_read(unit: Unit) -> list[str]:
    if not can_fire(unit):
        return [f"{unit.name} is {'broken' if unit.broken else 'in melee'} and does not fire"]
    name = f"{unit.name} as one {unit.nation.adjective} {unit.values}," if unit.unknown else unit.name
    if State.PINNED in unit.states:
        name = f"pinned {name}"
    armed = [(name, None if unit.leads else unit), *((item.name, item.fires_as) for item in unit.items if item.name)]
    return [
        f"{what} {values.firepower} FP to range {values.range_hexes}" if values else f"{what} no FP"
        for what, values in armed
    ]


def _shot(firers: tuple[str, ...], shot: attacks.Shot) -> Shot:
    attack = attack_text(shot.firepower, shot.column, shot.adjustments, shot.modifiers)
    return Shot(
        firers=firers,
        range=shot.range_hexes,
        firepower=shot.firepower,
        column=shot.column,
        modifier=shot.modifier,
        modifiers=tell_modifiers(shot.modifiers),
        safety=float(shot.no_effect),
        why=f"{listed(firers)} fires {attack}: {_effect_text(shot)}",
    )


def tell_modifiers(modifiers: Iterable[fire_table.Modifier]) -> tuple[Modifier, ...]:
    return tuple(Modifier(value=value, reason=reason, rule=rule) for value, reason, rule in modifiers)


def attack_text(
    firepower: float, column: int, adjustments: Sequence[str], modifiers: Sequence[fire_table.Modifier]
) -> str:
    """`8 FP (doubled at point blank) at −1 (−1 FFNAM; A4.6)`."""
    notes = adjustments if column == firepower else (*adjustments, f"{column} column")
    strength = f"{mf_text(firepower)} FP" + (f" ({'; '.join(notes)})" if notes else "")
    terms = ", ".join(f"{signed(value)} {reason}" for value, reason, _ in modifiers)
    sections = ", ".join(dict.fromkeys(modifier.rule for modifier in modifiers))
    return f"{strength} at {signed(fire_table.total(modifiers))}" + (f" ({terms}; {sections})" if terms else "")


def _effect_text(shot: attacks.Shot) -> str:
    if 0 < shot.no_effect < 1:
        return f"no effect on {shot.effect_roll + 1} or more, {percent(shot.no_effect)}"
    return "no roll has an effect" if shot.no_effect else "every roll has an effect"
