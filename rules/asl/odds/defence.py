"""All the enemy's locations against one stack: who has an opening at a target, and what gives the stack away."""

from functools import cache, cached_property
from math import inf

from rules.asl.fire.exposure import Exposure
from rules.asl.fire.field_of_fire import WATCHING_HEXES, field_of_fire
from rules.asl.fire.firepower import fire_groups
from rules.asl.fire.targets import Stance, Target
from rules.asl.map.hexes import Location
from rules.asl.map_counters import CounterKind
from rules.asl.odds.defender import Defender, Opening, defender_of
from rules.asl.odds.marks import Phase
from rules.asl.odds.results import morale_of
from rules.asl.sight.views import seen_from
from rules.asl.situation import Situation
from rules.asl.units import Stack, State, Unit

_ATTACKING = (CounterKind.MINES, CounterKind.RESIDUAL, CounterKind.FIRE_LANE)
_FOR_ONE_TURN = frozenset({State.PINNED, State.FIRST_FIRED, State.FINAL_FIRED})


class Defence:
    """The situation's friends are those of the stack, without the stack itself.

    `defender` gives an enemy location as it is in the first turn, or later, when its pins and markers have come off.
    A stack counts as `concealed` only if all its units are.
    """

    def __init__(self, situation: Situation, stack: Stack, morale_bonus: int = 0, minds_pins: bool = True) -> None:
        self.situation, self.stack = situation, stack
        self.field = field_of_fire(situation)
        self.concealed = all(State.CONCEALED in unit.states for unit in stack)
        morale = morale_of(stack)
        self.morale = morale._replace(
            others=tuple(level + morale_bonus for level in morale.others),
            leader=morale.leader and morale.leader + morale_bonus,
            minds_pins=morale.minds_pins and minds_pins,
        )
        self._enemies = dict(situation.enemies)
        self._lanes = {lane.at: lane.counter.strength for lane in situation.counters_of(CounterKind.FIRE_LANE)}
        self.defender = cache(self._defender)
        self.exposures = cache(self._exposures)
        self.revealed_by = cache(self._revealed_by)
        self._nearest_friend = cache(self._range_of_nearest_friend)

    def openings(self, target: Target, phase: Phase, concealed: bool, first_turn: bool) -> dict[Location, Opening]:
        """The opening of each enemy who has the target in sight and in range."""
        found = {}
        pins = phase is not Phase.PREP_FIRE and target.stance is not Stance.HAZARDOUS  # a climber is never pinned
        for enemy, seen in self.exposures(target).items():
            if band := self.defender(enemy, first_turn).range_band(seen.range_hexes):
                nearest = phase is Phase.MOVEMENT and seen.range_hexes <= self._nearest_friend(enemy)
                found[enemy] = Opening(
                    phase, band, seen.modifier, seen.point_blank, seen.dashing, concealed, nearest, pins
                )
        return found

    def _defender(self, enemy: Location, first_turn: bool) -> Defender:
        if first_turn:
            return defender_of(self.field.groups[enemy], self.morale, self.concealed, self._lanes.get(enemy))
        groups = fire_groups(tuple(map(_recovered, self._enemies[enemy])), self.situation.rules)
        return defender_of(groups, self.morale, self.concealed, None)

    def _exposures(self, target: Target) -> dict[Location, Exposure]:
        firers = dict.fromkeys(enemy for spot in target.spots for enemy in self.field.firers_at(spot))
        return {enemy: exposure for enemy in firers if (exposure := self.field.exposure(enemy, target))}

    def _revealed_by(self, target: Target) -> Location | None:
        """An enemy who takes the stack's `?` for this step (A12.14). A standing target has come by an advance."""
        careful = target.stance in (Stance.ASSAULT, Stance.STANDING)
        for enemy in self._watchers:
            if enemy.hex.distance_to(target.location.hex) <= WATCHING_HEXES:
                exposure = self.field.exposure(enemy, target)
                if exposure and (exposure.open_ground or not careful):
                    return enemy
        return None

    @cached_property
    def _watchers(self) -> list[Location]:
        return [enemy for enemy, stack in self._enemies.items() if any(unit.good_order for unit in stack)]

    def _range_of_nearest_friend(self, enemy: Location) -> float:
        """Only known units limit Subsequent First Fire (A8.3)."""
        known = [at for at, stack in self.situation.friends if any(State.CONCEALED not in u.states for u in stack)]
        if enemy in known:
            return 0
        seen = seen_from(self.situation, enemy, self._enemies[enemy], known) if known else {}
        return min((enemy.hex.distance_to(spot.hex) for spot in seen), default=inf)


def under_threat(situation: Situation) -> bool:
    """Whether anything on the table attacks a mover."""
    return bool(situation.enemies or situation.counters_of(*_ATTACKING))


def _recovered(unit: Unit) -> Unit:
    return unit.model_copy(update={"states": unit.states - _FOR_ONE_TURN}) if unit.states & _FOR_ONE_TURN else unit
