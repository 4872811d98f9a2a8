"""A counter of a save in the terms of a position: a unit with its loads, or a counter on the map."""

import re
from collections.abc import Sequence

from planner.asl.saves.counters import ABANDONED, BURNING, CX, MOVING, WOUNDED, Counter, Kind
from planner.asl.saves.sides import rules_nation
from planner.asl.saves.stacks import ENEMY, Standing
from rules.asl.loads import NATION_LETTER, WEAPON_NAMES
from rules.asl.map_counters import STRENGTHS, TRENCH_SQUADS, CounterKind, MapCounter
from rules.asl.nations import INEXPERIENCED, MACHINE_GUNS, NATION_LETTERS, Nation, UnitKind
from rules.asl.stack_notation import MOST_UNITS, write_stack, write_unit
from rules.asl.units import Item, State, Unit, usual_pp
from rules.errors import InputError
from rules.names import find

_LONGEST_ENTRY = 900
_FIFTY_CALIBRE = Item(name="HMG", pp=5, values=(8, 16))
_PLAIN_KINDS = {
    Kind.FOXHOLE: CounterKind.FOXHOLE,
    Kind.WIRE: CounterKind.WIRE,
    Kind.MINES: CounterKind.MINES,
    Kind.ROADBLOCK: CounterKind.ROADBLOCK,
    Kind.BLAZE: CounterKind.BLAZE,
    Kind.SMOKE: CounterKind.SMOKE,
    Kind.RESIDUAL: CounterKind.RESIDUAL,
}
#: Weapons that weigh the same in every nation, or whose weight is known for each.
_SURE_WEIGHTS = (*MACHINE_GUNS[_FIFTY_CALIBRE.nation], "DC", "FT", "PSK", "BAZ", "PIAT", "radio")


def unit_of(standing: Standing) -> Unit:
    counter, nation = standing.counter, rules_nation(standing.counter.nation)
    states = frozenset(state for state in State if state in counter.states)
    if State.BROKEN in states:
        states -= {State.BERSERK}
    if counter.kind in (Kind.UNKNOWN, Kind.DUMMY):
        return Unit(name="?", kind=UnitKind.SQUAD, nation=nation, states=states, unknown=True)
    unit = Unit(
        name=counter.name,
        kind=UnitKind(counter.kind),
        counter=counter.name,
        items=tuple(map(item_of, standing.carries)),
        was_cx=CX in counter.states,
        nation=nation,
        states=states,
        broken_morale=counter.broken_morale,
    )
    is_usual = counter.quality not in INEXPERIENCED and counter.quality is unit.troop_class
    wounded = WOUNDED in counter.states and unit.is_single_man
    return unit.model_copy(update={"quality": None if is_usual else counter.quality, "wounded": wounded})


def item_of(weapon: Counter) -> Item:
    """A weapon's values are only in its picture, so they are those of its nation's usual weapon of that name."""
    letter = NATION_LETTER.search(weapon.name)
    nation = NATION_LETTERS[letter[1].casefold()] if letter else rules_nation(weapon.nation)
    words = re.findall(r"[a-z]+", weapon.name.casefold())
    dismantled = "dm" in words
    if ".50" in weapon.name:
        item = _FIFTY_CALIBRE.model_copy(update={"pp": 3}) if dismantled else _FIFTY_CALIBRE
    else:
        name = next(filter(None, (find(word, WEAPON_NAMES) for word in words)), "weapon")
        item = Item(name=name, pp=usual_pp(name, nation, dismantled) or 1)
    return item.model_copy(update={"nation": nation, "dismantled": dismantled, "malfunctioned": "malf" in words})


def has_guessed_weight(item: Item) -> bool:
    return item.name not in _SURE_WEIGHTS


def map_counter_of(standing: Standing) -> MapCounter:
    counter = standing.counter
    if counter.kind in (Kind.VEHICLE, Kind.GUN):
        vehicle = CounterKind.AFV if counter.armored else CounterKind.VEHICLE
        return MapCounter(
            CounterKind.GUN if counter.kind is Kind.GUN else vehicle,
            name=counter.name,
            nation=rules_nation(counter.nation),
            enemy=standing.side == ENEMY,
            moving=MOVING in counter.states,
            abandoned=ABANDONED in counter.states,
        )
    if counter.kind is Kind.WEAPON:
        return MapCounter(CounterKind.WEAPON, name=counter.name, nation=rules_nation(counter.nation))
    if counter.kind is Kind.WRECK:
        return MapCounter(
            CounterKind.BURNING_WRECK if BURNING in counter.states else CounterKind.WRECK, 0, counter.name
        )
    if counter.kind is Kind.TRENCH:
        return MapCounter(CounterKind.TRENCH, TRENCH_SQUADS)
    if counter.kind not in _PLAIN_KINDS:
        return MapCounter(CounterKind.OTHER, name=counter.name)
    is_wp = counter.kind is Kind.SMOKE and "wp" in counter.name.casefold().split()
    kind = CounterKind.WP if is_wp else _PLAIN_KINDS[counter.kind]
    allowed = STRENGTHS.get(kind, (0,))
    return MapCounter(kind, counter.number if counter.number in allowed else allowed[0])


def stack_texts(units: Sequence[Unit], nation: Nation, most_units: int = MOST_UNITS) -> list[str]:
    """The units in the notation of a position, in as many entries as its limits ask for."""
    entries: list[list[Unit]] = []
    room = 0
    for unit in units:
        length = len(write_unit(unit, nation)) + len(", ")
        if length > _LONGEST_ENTRY:
            raise InputError(f"a {unit.name} lies under {len(unit.items)} weapons, which is more than a position holds")
        if length > room or len(entries[-1]) == most_units:
            entries.append([])
            room = _LONGEST_ENTRY
        entries[-1].append(unit)
        room -= length
    return [write_stack(tuple(entry), nation) for entry in entries]
