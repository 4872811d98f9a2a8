"""All that the enemies see and can fire at. Every question about fire, a rout or a Dash starts here."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from rules.asl.fire.exposure import Exposure, exposure_at, firer_in
from rules.asl.fire.firepower import fire_groups, longest_range
from rules.asl.fire.targets import Stance, Target
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import Location
from rules.asl.sight import Line, Spot
from rules.asl.sight.views import seen_within
from rules.asl.situation import Situation
from rules.asl.units import Stack
from rules.errors import InputError

MOST_FIRERS = 200
WATCHING_HEXES = 16  # within which an enemy strips concealment (A12.14) or interdicts (A10.532)


def firing_locations(situation: Situation) -> dict[Location, Stack]:
    """The enemies, if they are not too many to trace all their lines of sight."""
    if len(situation.enemies) > MOST_FIRERS:
        raise InputError(f"enemies stand in {len(situation.enemies)} locations; the most is {MOST_FIRERS}")
    return dict(situation.enemies)


class FieldOfFire:
    """`groups` holds the ways in which each enemy location can fire, and `hexes` all that any of them can fire at.

    `exposure` and `exposure_at` remember their answers.
    """

    def __init__(self, situation: Situation) -> None:
        self.situation, self.map = situation, situation.map
        self._stacks = stacks = firing_locations(situation)
        self.groups = {location: fire_groups(stack, situation.rules) for location, stack in stacks.items()}
        self._firers = {location: firer_in(situation, location, stack) for location, stack in stacks.items()}
        self._ranges = {location: longest_range(groups) for location, groups in self.groups.items()}
        self._view = cache(self._lines_within)
        self.exposure, self.exposure_at = cache(self._exposure), cache(self._exposure_at)
        self._in_range: dict[Spot, list[Location]] = defaultdict(list)
        for location, range_hexes in self._ranges.items():
            if not range_hexes:
                continue
            for spot in self._view(location, range_hexes):
                self._in_range[spot].append(location)
        self.hexes = frozenset(spot.hex for spot in self._in_range)

    def firers_at(self, spot: Spot) -> list[Location]:
        """The enemy locations that have a spot in sight and in range."""
        return self._in_range.get(spot, [])

    def _exposure(self, enemy: Location, target: Target) -> Exposure | None:
        """How a target lies open to an enemy location, at its most exposed spot.

        None if he does not see it, or it is beyond both his weapons and `WATCHING_HEXES`.
        """
        if not (target.lanes or target.climbs_to):
            return self.exposure_at(enemy, target, target.location)
        alike = target._replace(lanes=(), on_road=True) if target.lanes else target  # as is every bypass at a corner
        seen = filter(None, (self.exposure_at(enemy, alike, spot) for spot in target.spots))
        return min(seen, key=lambda each: (not each.point_blank, each.modifier, each.range_hexes), default=None)

    def halved_by_dash(self, enemy: Location, ends: Iterable[Target]) -> bool:
        """Whether each end of a Dash is cover against this enemy, in that he could not apply FFMO there (A4.63)."""
        under_fire = (self.exposure(enemy, end) for end in ends if enemy in self.firers_at(end.location))
        return not any(exposure and exposure.open_ground for exposure in under_fire)

    def _exposure_at(self, enemy: Location, target: Target, spot: Spot) -> Exposure | None:
        within = self._ranges[enemy]
        if not within or enemy.hex.distance_to(spot.hex) > within:
            within = max(within, WATCHING_HEXES)
        line = self._view(enemy, within).get(spot)
        if line is None:
            return None
        in_the_open = target._replace(on_road=True) if target.lanes else target
        exposure = exposure_at(self.situation, self._firers[enemy], in_the_open, spot, line)
        if exposure and target.stance is Stance.DASH:
            return exposure._replace(dashing=self.halved_by_dash(enemy, target.dash_ends))
        return exposure

    def _lines_within(self, enemy: Location, range_hexes: int) -> dict[Spot, Line]:
        """The lines from an enemy that are not blocked."""
        return seen_within(self.situation, enemy, self._stacks[enemy], range_hexes, corners=True)


def field_of_fire(situation: Situation) -> FieldOfFire:
    """Friends hide nothing, so one field serves wherever they stand."""
    return _field_of_fire(situation.without_friends)


_field_of_fire = cache_by_map(8)(FieldOfFire)
