"""The shots that measure exposure: each enemy hex fires once at each target, with no leader's modifier."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.asl.dice import chance_at_most
from rules.asl.fire import fire_table
from rules.asl.fire.exposure import Exposure
from rules.asl.fire.field_of_fire import FieldOfFire, field_of_fire
from rules.asl.fire.fire_table import Modifier, total
from rules.asl.fire.firepower import FireGroup, firepower_at
from rules.asl.fire.targets import Target
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import Hex, Location
from rules.asl.sight import Spot
from rules.asl.situation import Situation


class Shot(NamedTuple):
    """One attack. `firers` are one location, or several floors of one hex that fire together."""

    firers: tuple[Location, ...]
    range_hexes: int
    firepower: float
    adjustments: tuple[str, ...]  # what has doubled or halved the firepower
    column: int
    modifiers: tuple[Modifier, ...]
    effect_roll: int  # the highest roll of the dice that has any effect

    @property
    def modifier(self) -> int:
        return total(self.modifiers)

    @property
    def no_effect(self) -> Fraction:
        return 1 - chance_at_most(self.effect_roll)


def no_effect(shots: Iterable[Shot]) -> Fraction:
    """The chance that none of these shots has any effect."""
    return prod((shot.no_effect for shot in shots), start=Fraction(1))


def shots_at(situation: Situation, target: Target) -> tuple[Shot, ...]:
    """The most dangerous shot that each enemy hex has at `target`."""
    return shots_in(field_of_fire(situation), target)


def shots_in(field: FieldOfFire, target: Target) -> tuple[Shot, ...]:
    """The same, for those who ask about many targets and so hold the field."""
    worst: dict[Hex, Shot] = {}
    # Every bypass that passes a corner is alike there.
    alike = target._replace(lanes=(), on_road=True) if target.lanes else target
    for spot in target.spots:
        if not field.firers_at(spot):
            continue
        for shot in _options(field, alike, spot):
            known = worst.setdefault(hex := shot.firers[0].hex, shot)
            if known is not shot and (shot.effect_roll, shot.firepower) > (known.effect_roll, known.firepower):
                worst[hex] = shot
    return tuple(worst[hex] for hex in sorted(worst))


class _Volley(NamedTuple):
    """What some locations bring to a shot. It may be too little for any column."""

    firers: tuple[Location, ...]
    range_hexes: int
    firepower: float
    adjustments: tuple[str, ...]
    modifiers: tuple[Modifier, ...]


@cache_by_map(1 << 14)
def _options(field: FieldOfFire, target: Target, spot: Spot) -> list[Shot]:
    by_hex: dict[Hex, list[list[_Volley]]] = defaultdict(list)
    for enemy in field.firers_at(spot):
        if exposure := field.exposure_at(enemy, target, spot):
            by_hex[enemy.hex].append([_volley(enemy, group, exposure) for group in field.groups[enemy]])
    return [shot for floors in by_hex.values() for shot in _shots(floors)]


def _volley(enemy: Location, group: FireGroup, exposure: Exposure) -> _Volley:
    firepower, adjustments = firepower_at(group.guns, exposure.range_hexes, exposure.point_blank, exposure.dashing)
    return _Volley((enemy,), exposure.range_hexes, firepower, adjustments, (*exposure.modifiers, *group.modifiers))


def _shots(floors: list[list[_Volley]]) -> Iterator[Shot]:
    """Each floor's shots, and that of all together, which takes the worst of their modifiers (A7.52)."""
    volleys = [volley for floor in floors for volley in floor]
    if len(floors) > 1:
        strongest = [max(floor, key=lambda volley: volley.firepower) for floor in floors]
        together = max(strongest, key=lambda volley: total(volley.modifiers))._replace(
            firers=tuple(volley.firers[0] for volley in strongest),
            firepower=sum(volley.firepower for volley in strongest),
            adjustments=tuple(dict.fromkeys(each for volley in strongest for each in volley.adjustments)),
        )
        volleys.append(together)
    for firers, range_hexes, firepower, adjustments, modifiers in volleys:
        if column := fire_table.column_for(firepower):
            roll = fire_table.highest_effect_roll(column, total(modifiers))
            yield Shot(firers, range_hexes, firepower, adjustments, column, modifiers, roll)
