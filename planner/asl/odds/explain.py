"""The defender's worst play in a player's words: who fires, where, on which column and with which modifiers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from planner.asl.answers import Attack, TurnPlan
from planner.asl.fire.explain import attack_text, tell_modifiers
from rules.asl.fire.fire_table import total
from rules.asl.fire.firepower import can_fire, firepower_at
from rules.asl.odds.arrives import Fired, TurnOdds
from rules.asl.odds.hazards import Hazard
from rules.asl.odds.marks import RULES, Fire
from rules.asl.odds.results import Morale
from rules.asl.situation import Situation
from rules.asl.units import Stack, Unit
from rules.prose import capital, listed, percent

LEFT_OUT = (
    "The chance of arriving takes the defender to know the route and to fire where it hurts most, each location by "
    "itself. It leaves out breakdowns, Heat of Battle, the firer's own check in Final Protective Fire, snap shots, "
    "fire groups of several hexes, a location's weapons firing apart, new fire lanes, residual fire left for a later "
    "stack, snipers, fire within the enemy's own location, and the fire of guns and vehicles."
)
_ROUNDING = 0.005
_MOST_NAMED = 6


def attacks_in(situation: Situation, odds: TurnOdds) -> dict[int, list[Attack]]:
    """The attacks at each moment of a turn. A shot that he may take in several states, or several times, is one."""
    found: dict[int, list[Attack]] = defaultdict(list)
    for index, (defence, moment) in enumerate(odds.met):
        morale = moment.morale(defence.morale)
        found[index] += [_hazard(situation, situation.map.name(moment.at), each, morale) for each in moment.hazards]
    alike: dict[tuple[object, ...], Fired] = {}
    for fired in odds.worst_play():
        key = fired.chance.moment, fired.enemy, fired.shot.volley, fired.shot.concealed
        alike[key] = fired._replace(likely=fired.likely + alike[key].likely) if key in alike else fired
    for fired in alike.values():
        found[fired.chance.moment].append(_shot(situation, odds, fired))
    return found


def with_odds(situation: Situation, plan: TurnPlan, odds: TurnOdds) -> TurnPlan:
    """The turn with its chance, and each attack under the step that draws it."""
    by_step: dict[int | None, list[Attack]] = defaultdict(list)
    for index, attacks in attacks_in(situation, odds).items():
        by_step[odds.met[index][1].step] += attacks
    steps = tuple(step.model_copy(update={"attacks": tuple(by_step[at])}) for at, step in enumerate(plan.steps))
    return plan.model_copy(update={"steps": steps, "attacks_after": tuple(by_step[None]), "arrives": odds.arrives})


def assumed(situation: Situation, stack: Stack) -> tuple[str, ...]:
    """The values that nobody gave, and how to give them."""
    lines = []
    if movers := [f"{unit.values} for {unit.name}" for unit in stack if not (unit.counter or unit.unknown)]:
        lines.append(
            f"Your stack's morale is a default: {listed(movers)}. To change it, name each counter by its values, "
            "such as 4-4-7 or 9-1."
        )
    if firers := list(_enemy_defaults(situation)):
        if len(firers) > _MOST_NAMED:
            firers[_MOST_NAMED - 1 :] = [f"the like for {len(firers) - _MOST_NAMED + 1} more"]
        lines.append(
            f"The enemy's firepower is a default: {listed(firers)}. To change it, name his counters by their values, "
            "such as 5-4-8 + LMG."
        )
    return tuple(lines)


def _enemy_defaults(situation: Situation) -> Iterator[str]:
    for at, stack in situation.enemies:
        if units := [unit for unit in stack if can_fire(unit) and not unit.counter]:
            yield f"{_values(units)} in {situation.map.name(at)}"


def _values(units: Iterable[Unit]) -> str:
    return listed(dict.fromkeys(f"{unit.values} for the ?" if unit.unknown else unit.values for unit in units))


def _hazard(situation: Situation, at: str, hazard: Hazard, morale: Morale) -> Attack:
    firer = hazard.source and situation.map.name(hazard.source)
    stops = 1 - hazard.comes_through(morale)
    what = f"{capital(hazard.kind)} {f'from {firer}' if firer else f'in {at}'} ({RULES[hazard.kind]})"
    return Attack(
        at=at,
        firer=firer,
        kind=hazard.kind,
        firepower=hazard.firepower,
        column=hazard.column,
        modifier=total(hazard.modifiers),
        modifiers=tell_modifiers(hazard.modifiers),
        likely=1,
        stops=stops,
        why=f"{what}: {attack_text(hazard.firepower, hazard.column, (), hazard.modifiers)}; {_stops(stops)}",
    )


def _shot(situation: Situation, odds: TurnOdds, fired: Fired) -> Attack:
    shot, exposure, volley = fired.shot, fired.chance.exposure, fired.shot.volley
    at, firer = situation.map.name(odds.met[fired.chance.moment][1].at), situation.map.name(fired.enemy)
    guns = (*volley.full, *volley.half)
    changes = list(firepower_at(guns, exposure.range_hexes, exposure.point_blank, exposure.dashing)[1])
    if volley.half:
        changes.insert(0, f"{'partly halved' if volley.full else 'halved'} for having fired")
    if shot.concealed:
        changes.append("halved against concealment")
    modifiers = (*exposure.modifiers, *shot.group.modifiers, *filter(None, [shot.group.leadership]))
    some = f" with its {listed(part.name for part in volley.parts)}" if volley.parts != shot.group.parts else ""
    where = f" at {at}" if volley.kind in (Fire.FINAL, Fire.PREP) else ""
    what = f"{volley.kind} from {firer}{where}{some} ({RULES[volley.kind]}){_how_often(fired.likely)}"
    return Attack(
        at=at,
        firer=firer,
        kind=volley.kind,
        firepower=shot.firepower,
        column=shot.column,
        modifier=total(modifiers),
        modifiers=tell_modifiers(modifiers),
        likely=fired.likely,
        stops=shot.stops,
        why=f"{what}: {attack_text(shot.firepower, shot.column, changes, modifiers)}; {_stops(shot.stops)}",
    )


def _how_often(likely: float) -> str:
    if likely > 1 + _ROUNDING:
        return f", {likely:.2g} times on average"
    return f", {percent(likely)} of the time" if likely < 1 - _ROUNDING else ""


def _stops(chance: float) -> str:
    return f"it stops {percent(chance)}"
