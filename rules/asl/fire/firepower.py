"""What the units in one location can fire, who directs them, and how much of it reaches a target."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rules.asl.fire import fire_table
from rules.asl.fire.fire_table import Modifier
from rules.asl.nations import Nation, Quality, UnitKind
from rules.asl.rule_sets import RuleSet
from rules.asl.units import Stack, State, Unit

SMALL_ARMS = "small arms"
_PINNED, _ALONE = "pinned", "a lone leader"
_STEADY_BRITISH = (Quality.ELITE, Quality.FIRST_LINE)


class Gun(NamedTuple):
    """A unit's own firepower, or a weapon's, as printed. `halved` gives each reason for which the firer halves it."""

    name: str
    firepower: int
    range_hexes: int  # the normal range
    halved: tuple[str, ...] = ()

    def reaches(self, range_hexes: int) -> bool:
        """Any firepower reaches an adjacent hex."""
        return range_hexes <= max(fire_table.LONGEST_RANGE_FACTOR * self.range_hexes, 1)

    def within_normal_range(self, range_hexes: int) -> bool:
        return range_hexes <= max(self.range_hexes, 1)

    def strength(self, range_hexes: int) -> float:
        """Its firepower at a range, before point blank."""
        if not self.reaches(range_hexes):
            return 0
        halvings = len(self.halved) if self.within_normal_range(range_hexes) else len(self.halved) + 1
        return self.firepower * fire_table.HALF**halvings


class Part(NamedTuple):
    """What is marked as one when it fires: the small arms, or one MG.

    `rof` is 0 for small arms and for a pinned firer. `cowering` is the columns that undirected doubles cost it.
    `mark` is the First Fire or Final Fire marker that its firers already have.
    """

    name: str
    guns: tuple[Gun, ...]
    rof: int = 0
    cowering: int = 0
    mark: State | None = None

    @property
    def is_weapon(self) -> bool:
        return self.name != SMALL_ARMS


class FireGroup(NamedTuple):
    """One way for a location to fire: its parts, the leader who directs them, and what the firers' states add."""

    parts: tuple[Part, ...]
    director: Unit | None = None
    modifiers: tuple[Modifier, ...] = ()

    @property
    def guns(self) -> tuple[Gun, ...]:
        return tuple(gun for part in self.parts for gun in part.guns)

    @property
    def leadership(self) -> Modifier | None:
        """The director's modifier, which may be 0. Directed fire never cowers."""
        if self.director is None:
            return None
        return Modifier(self.director.leadership, f"directed by {self.director.name}", fire_table.DIRECTION_RULE)

    @property
    def firepower(self) -> float:
        """What it has at short range, before point blank."""
        return sum(gun.strength(1) for gun in self.guns)


def can_fire(unit: Unit) -> bool:
    """Broken units do not fire (A10.4), and those in melee do not fire out of it (A11.15)."""
    return unit.states.isdisjoint((State.BROKEN, State.MELEE))


@lru_cache(1024)
def fire_groups(stack: Stack, rules: RuleSet) -> tuple[FireGroup, ...]:
    """Each way for a stack to fire that is its best at some range, the strongest first. Most stacks have one.

    There are more where a squad must choose among its weapons, where a leader may man an MG or direct, and where
    only some of the units are CX, encircled or on wire, so that the others may do better without them.
    """
    able = list(filter(can_fire, stack))
    handicaps = list(dict.fromkeys(each for unit in able for each in _handicaps(unit, rules)))
    groups: list[FireGroup] = []
    for count in reversed(range(len(handicaps) + 1)):
        for allowed in combinations(handicaps, count):
            firers = [unit for unit in able if set(_handicaps(unit, rules)) <= set(allowed)]
            groups += _mannings(firers, rules)
    return tuple(sorted(dict.fromkeys(group for group in groups if group.parts), key=lambda group: -group.firepower))


def normal_range(groups: Iterable[FireGroup]) -> int:
    """The longest normal range of anything that can be fired, in hexes."""
    return max((gun.range_hexes for group in groups for gun in group.guns), default=0)


def longest_range(groups: tuple[FireGroup, ...]) -> int:
    """The range in hexes beyond which nothing can be fired."""
    return max(fire_table.LONGEST_RANGE_FACTOR * normal_range(groups), 1) if groups else 0


def range_bands(guns: Iterable[Gun]) -> list[int]:
    """The ranges in hexes beyond which the firepower of these guns changes, the shortest first."""
    normal = {gun.range_hexes for gun in guns if gun.range_hexes}
    return sorted({1, *normal, *(fire_table.LONGEST_RANGE_FACTOR * each for each in normal)})


@lru_cache(1024)
def firepower_at(
    guns: tuple[Gun, ...], range_hexes: int, point_blank: bool, dashing: bool = False
) -> tuple[float, tuple[str, ...]]:
    """The firepower that reaches a target, and what has changed it.

    It is doubled at point blank, halved beyond each gun's normal range, and nil beyond twice that.
    """
    reaching = [gun for gun in guns if gun.reaches(range_hexes)]
    total = sum(gun.strength(range_hexes) for gun in reaching)
    halved = {
        "at long range": [not gun.within_normal_range(range_hexes) for gun in reaching],
        "while pinned": [_PINNED in gun.halved for gun in reaching],
        "for a lone leader": [_ALONE in gun.halved for gun in reaching],
    }
    changes = [f"{'halved' if all(each) else 'partly halved'} {why}" for why, each in halved.items() if any(each)]
    if point_blank:
        total, changes = total * fire_table.POINT_BLANK_FACTOR, [*changes, "doubled at point blank"]
    elif range_hexes <= 1:
        changes.append("not doubled at a target so far above")
    if dashing:
        total, changes = total * fire_table.HALF, [*changes, "halved by the Dash"]
    return total, tuple(changes)


def _handicaps(unit: Unit, rules: RuleSet) -> list[Modifier]:
    held = {
        fire_table.CX: unit.was_cx and not rules.simple_fire,
        fire_table.ENCIRCLED: State.ENCIRCLED in unit.states,
        fire_table.ON_WIRE: State.ON_WIRE in unit.states,
    }
    return [modifier for modifier, holds in held.items() if holds]


def _mannings(units: list[Unit], rules: RuleSet) -> Iterator[FireGroup]:
    """The best use of the weapons at each range where it can change, with the best leader manning one and without."""
    ranges = range_bands(gun for unit in units for part in (*_own(unit), *_weapons(unit)) for gun in part.guns)
    best = _best_leader(units)
    for hands in (units, [unit for unit in units if unit is not best]) if best and not rules.simple_fire else (units,):
        helpers = {} if rules.simple_fire else _helpers(hands)
        choices = {unit: _choices(unit, unit in helpers, rules) for unit in hands if unit not in helpers.values()}
        for range_hexes in ranges:
            fired = {unit: _strongest(options, range_hexes) for unit, options in choices.items()}
            busy = [*(unit for unit, parts in fired.items() if parts), *helpers.values()]
            director = _best_leader(unit for unit in units if unit not in busy)
            modifiers = dict.fromkeys(each for unit in (*busy, director) if unit for each in _handicaps(unit, rules))
            yield FireGroup(_joined(part for parts in fired.values() for part in parts), director, tuple(modifiers))


def _best_leader(units: Iterable[Unit]) -> Unit | None:
    """A pinned leader directs nothing (A7.831)."""
    leaders = (unit for unit in units if unit.leads and unit.good_order and State.PINNED not in unit.states)
    return min(leaders, key=lambda leader: leader.leadership, default=None)


def _helpers(units: list[Unit]) -> dict[Unit, Unit]:
    """The second man of each leader who has an MG, so that they fire it in full (A9.12). The best MGs come first."""

    def worth(man: Unit) -> tuple[int, int]:
        weapons = (gun.firepower for part in _weapons(man) for gun in part.guns)
        return max(weapons, default=man.firepower), -man.leadership

    men = sorted((unit for unit in units if unit.is_single_man), key=worth)
    helpers: dict[Unit, Unit] = {}
    while len(men) > 1:
        gunner = men.pop()
        if gunner.leads and _weapons(gunner):
            helpers[gunner] = men.pop(0)
    return helpers


def _choices(unit: Unit, helped: bool, rules: RuleSet) -> list[tuple[Part, ...]]:
    """A squad fires one MG and its own firepower, or two MGs. Any other unit fires one or the other (A7.35)."""
    own = _own(unit)
    if rules.simple_fire:
        return [(*own, *_weapons(unit))]
    weapons = _weapons(unit, alone=unit.leads and not helped)
    if unit.kind is UnitKind.SQUAD and weapons:
        return [*((*own, weapon) for weapon in weapons), *combinations(weapons, 2)]
    return [*((weapon,) for weapon in weapons), own]


def _strongest(choices: list[tuple[Part, ...]], range_hexes: int) -> tuple[Part, ...]:
    def strength(parts: tuple[Part, ...]) -> tuple[float, ...]:
        return tuple(sum(gun.strength(at) for part in parts for gun in part.guns) for at in (range_hexes, 1))

    return max(choices, key=strength)


def _own(unit: Unit) -> tuple[Part, ...]:
    if unit.leads:
        return ()
    return (_part(unit, SMALL_ARMS, Gun(unit.name, unit.firepower, unit.range_hexes), rof=0),)


def _weapons(unit: Unit, alone: bool = False) -> list[Part]:
    halved = (_ALONE,) if alone else ()
    return [
        _part(unit, item.name, Gun(item.name, values.firepower, values.range_hexes, halved), values.rof)
        for item in unit.items
        if (values := item.fires_as)
    ]


def _part(firer: Unit, name: str, gun: Gun, rof: int) -> Part:
    """A pinned unit fires at half, and keeps no rate of fire (A7.8, A7.81)."""
    if State.PINNED in firer.states:
        gun, rof = gun._replace(halved=(*gun.halved, _PINNED)), 0
    mark = next((state for state in (State.FINAL_FIRED, State.FIRST_FIRED) if state in firer.states), None)
    return Part(name, (gun,), rof, _cowering(firer), mark)


def _cowering(unit: Unit) -> int:
    """A7.9, A19.33."""
    british = unit.nation is Nation.BRITISH and unit.troop_class in _STEADY_BRITISH
    finnish = unit.nation is Nation.FINNISH and unit.troop_class is not Quality.CONSCRIPT
    if unit.is_single_man or british or finnish or not unit.states.isdisjoint((State.BERSERK, State.FANATIC)):
        return 0
    return fire_table.INEXPERIENCED_COWERING if unit.inexperienced else fire_table.COWERING


def _joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    """All the small arms that have one mark are one part."""
    small_arms: dict[State | None, list[Part]] = defaultdict(list)
    weapons: list[Part] = []
    for part in parts:
        (small_arms[part.mark] if part.name == SMALL_ARMS else weapons).append(part)
    joined = (
        Part(SMALL_ARMS, tuple(part.guns[0] for part in alike), 0, max(part.cowering for part in alike), mark)
        for mark, alike in small_arms.items()
    )
    return *joined, *weapons
