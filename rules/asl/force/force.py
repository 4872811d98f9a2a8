"""A force on the map: its units and weapons, where each starts, and where each should end."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.asl.force.scenario import PlanScenario, UnitEntry, WeaponEntry, require_units
from rules.asl.loads import parse_load
from rules.asl.map.hexes import Location
from rules.asl.movement.fortifications import starting_stand
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.nations import Nation
from rules.asl.posts import Post, Stand, plain
from rules.asl.situation import Place, Situation
from rules.asl.stack_notation import parse_stack, told_apart
from rules.asl.units import Item, Stack, Unit, overstacking, require_possible
from rules.errors import InputError, within
from rules.names import quote

MOST_SINGLE_MEN = 8


class Mover(NamedTuple):
    """A unit or a weapon. It has arrived when it is in one of its `goals`, or anywhere if it has none."""

    name: str
    start: Place
    goals: tuple[Location, ...]
    post: Post | None = None  # where in its first location it is


class Force(NamedTuple):
    """`movers` are those of the units, and then those of the weapons."""

    units: Stack
    weapons: tuple[Item, ...]
    movers: tuple[Mover, ...]

    @property
    def starts(self) -> tuple[Place, ...]:
        return tuple(mover.start for mover in self.movers)

    @property
    def stands(self) -> tuple[Stand, ...]:
        return tuple(mover.post or mover.start for mover in self.movers)

    def loaded(self, index: int, carriers: Sequence[int | None]) -> Unit:
        """A unit with its own load and the weapons that `carriers` give it."""
        unit = self.units[index]
        taken = [weapon for weapon, carrier in zip(self.weapons, carriers, strict=True) if carrier == index]
        return unit.model_copy(update={"items": (*unit.items, *taken)}) if taken else unit

    def demanding(self, kept: Iterable[int]) -> "Force":
        """The same force, in which only these movers have goals."""
        some = set(kept)
        movers = (mover if i in some else mover._replace(goals=()) for i, mover in enumerate(self.movers))
        return self._replace(movers=tuple(movers))


def read_force(situation: Situation, scenario: PlanScenario) -> Force:
    """Read and check the scenario's units and weapons."""
    require_units(scenario)
    units, weapons, movers = [], [], []
    names = told_apart([entry.name or entry.unit.partition(" + ")[0] for entry in scenario.force])
    for name, entry in zip(names, scenario.force, strict=True):
        with within(f"unit {quote(name)}"):
            units.append(_unit(situation, name, entry))
            movers.append(_mover(situation, name, entry))
    for name, weapon in zip(told_apart([entry.name for entry in scenario.weapons]), scenario.weapons, strict=True):
        with within(f"weapon {quote(name)}"):
            weapons.append(Item(name=name, pp=_weight(weapon, situation.nation)))
            movers.append(_mover(situation, name, weapon))
    units, movers = _posted(situation, units, movers)
    if (men := sum(unit.is_single_man for unit in units)) > MOST_SINGLE_MEN:
        raise InputError(f"a plan has at most {MOST_SINGLE_MEN} leaders, commissars and heroes, not {men}")
    force = Force(tuple(units), tuple(weapons), tuple(movers))
    if not situation.rules.overstacking and (crowded := overstacked(situation, force, force.starts)):
        raise InputError(
            f"{situation.map.name(crowded[0])} starts above the stacking limit, which {situation.rules.title} "
            "never allow"
        )
    return force


def overstacked(situation: Situation, force: Force, places: Sequence[Place]) -> list[Location]:
    """The locations that are above the stacking limit when the force's units stand in these places."""
    stacks = situation.friends_with(zip(places, force.units, strict=False))
    held = (place for place in dict.fromkeys(places[: len(force.units)]) if isinstance(place, Location))
    return [location for location in held if overstacking(stacks[location], situation.rules)]


def _posted(situation: Situation, units: list[Unit], movers: list[Mover]) -> tuple[list[Unit], list[Mover]]:
    """Each unit in its foxhole or on its wire, and each weapon with the first unit of its location."""
    posted: list[Unit] = []
    stands: list[Stand] = []
    for unit, mover in zip(units, movers, strict=False):
        if isinstance(start := mover.start, Location):
            before = (other for other, stand in zip(posted, stands, strict=True) if plain(stand) == start)
            with within(f"unit {quote(unit.name)}"):
                (unit,) = situation.posted(start, (unit,), beside=(*situation.friends_at.get(start, ()), *before))
        posted.append(unit)
        stands.append(starting_stand(situation, (unit,), start))
    for weapon in movers[len(units) :]:
        stands.append(next((stand for stand in stands if plain(stand) == weapon.start), weapon.start))
    posts = (stand if isinstance(stand, Post) else None for stand in stands)
    return posted, [mover._replace(post=post) for mover, post in zip(movers, posts, strict=True)]


def _unit(situation: Situation, name: str, entry: UnitEntry) -> Unit:
    unit, *more = parse_stack(entry.unit, situation.nation)
    if more:
        raise InputError(f"{quote(entry.unit)} is {len(more) + 1} units; give each an entry of its own")
    if unit.unknown:
        raise InputError("a unit that moves cannot be a ?; name it, as in 'concealed 4-6-7'")
    if why := ORDINARY.holds_back(unit):
        raise InputError(f"it {why}; list it among the friends")
    require_possible((unit,), situation.rules)
    return unit.model_copy(update={"name": name})


def usual_pp(name: str, nation: Nation) -> int | None:
    """What a weapon weighs, if its name says."""
    for word in (name, *name.split()):
        with suppress(InputError):
            if len(items := parse_load(word, nation)) == 1 and items[0].name:
                return items[0].pp
    return None


def _weight(weapon: WeaponEntry, nation: Nation) -> int:
    pp = usual_pp(weapon.name, nation) if weapon.pp is None else weapon.pp
    if pp is None:
        raise InputError("its name does not say what it weighs; add its portage points, as in pp: 3")
    return pp


def _mover(situation: Situation, name: str, entry: UnitEntry | WeaponEntry) -> Mover:
    with within("at"):
        start = situation.start(entry.at)
    with within("to"):
        goals = tuple(dict.fromkeys(map(situation.map.location, entry.to)))
        for goal in goals:
            situation.require_playable(goal)
    return Mover(name, start, goals)
