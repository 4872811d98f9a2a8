"""What a side expects to meet in each strip: the enemy's real line, or else a guess from his list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from planner.dba.deployment.candidates.placements import Rank, SideView
from rules.dba.armies.army import Army
from rules.dba.armies.troops import Family, Troop
from rules.dba.combat.contact import Neighbours
from rules.dba.combat.factors import Fighter
from rules.dba.deployment.limits import on_the_wings, zone_of
from rules.dba.elements import PlacedElement
from rules.dba.side import Place

#: With nobody straight ahead, an element is this likely to fight the nearest enemy.
_UNOPPOSED = 0.5


class Opposite(NamedTuple):
    """The enemies of one strip, each with the chance of meeting it, and how much of the strip their line fills."""

    enemies: tuple[tuple[Fighter, float], ...]
    filled: float


class Opposition(NamedTuple):
    at: Callable[[float], Opposite]  # by the distance along our own base edge
    army: Sequence[tuple[Fighter, float]]  # all whom he fields, each with its share
    raiders: float  # the enemy's light horse, who may go for the camp
    known: bool  # whether this is his real line


def enemy_line(view: SideView, elements: Sequence[PlacedElement]) -> Opposition:
    """The enemy as he stands."""
    placements = SideView(view.battle, view.role.enemy, view.edge.opposite).placements_of(elements)
    friends = Neighbours(placements)
    line = [(view.battle.size - one.spot.along, friends.fighter(one)) for one in placements if one.rank is Rank.FRONT]

    def at(along: float) -> Opposite:
        met = [(fighter, 1 - abs(place - along)) for place, fighter in line if abs(place - along) < 1]
        total = sum(share for _, share in met)
        if total < 1 and line:
            _, nearest = min(line, key=lambda other: abs(other[0] - along))
            met.append((nearest, (1 - total) * _UNOPPOSED))
        return Opposite(tuple((fighter, share / max(1, total)) for fighter, share in met), min(1, total))

    fielded = Counter(friends.fighter(one) for one in placements if one.rank in (Rank.FRONT, Rank.SECOND))
    fielded.update(Fighter(one.troop) for one in placements if one.place is Place.LANDING)
    army = [(fighter, number / fielded.total()) for fighter, number in fielded.items()]
    return Opposition(cache(at), army, sum(element.troop.family is Family.LH for element in elements), known=True)


def enemy_list(view: SideView, army: Army) -> Opposition:
    """An enemy who has yet to deploy: a centred line of what his list offers, in an even mix of its options."""
    expected = expected_troops(army)
    files = {troop: number / (2 if troop.family is Family.Pk else 1) for troop, number in expected.items()}
    wings = {troop: number for troop, number in files.items() if on_the_wings(troop)}
    centre, whole = (view.battle.size - 2 * zone_of(view.battle, view.edge, light).margin for light in (False, True))
    width = min(whole, sum(wings.values()) + min(centre, sum(files.values()) - sum(wings.values())))
    inner, outer = _mix(files), _mix(wings or files)

    def at(along: float) -> Opposite:
        off_centre = abs(along - view.middle)
        filled = min(1, max(0, width / 2 + 0.5 - off_centre))
        chance = filled + (1 - filled) * _UNOPPOSED
        enemies = inner if off_centre < centre / 2 else outer
        return Opposite(tuple((fighter, share * chance) for fighter, share in enemies), filled)

    raiders = sum(number for troop, number in expected.items() if troop.family is Family.LH)
    return Opposition(cache(at), inner, raiders, known=False)


def expected_troops(army: Army) -> dict[Troop, float]:
    """How many of each type the army has, on average over its choices."""
    numbers: dict[Troop, float] = defaultdict(float)
    own = army.own_size / sum(entry.number for entry in army.variants[0])
    for ways, share in [(army.variants, own), *((ways, 1) for ways in army.contingents)]:
        for entry, times in Counter(entry for way in ways for entry in way).items():
            for troop in entry.deployable:
                numbers[troop] += share * entry.number * times / len(ways) / len(entry.deployable)
    return numbers


def _mix(files: Mapping[Troop, float]) -> list[tuple[Fighter, float]]:
    """Pikes are expected two deep, and spears side by side."""
    total = sum(files.values())
    return [
        (Fighter(troop, rear=troop.family is Family.Pk, beside=troop.family is Family.Sp), number / total)
        for troop, number in files.items()
    ]
