"""The fire that replayed turns draw.

Each enemy hex fires once at every location that it sees entered in a Movement Phase, and once more where each
turn but the last ends. An advance draws no fire.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, groupby
from typing import NamedTuple

from rules.asl.fire.attacks import Shot, Stance, Target, no_effect, shots_at
from rules.asl.map.hexes import Lane, Location
from rules.asl.map.terrain import Road
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.prices import Price
from rules.asl.movement.referee import Turn
from rules.asl.situation import Situation


class TurnFire(NamedTuple):
    """The shots at each step of one turn, and where it ends. Those at a bypass stand at its last hexside."""

    steps: tuple[tuple[Shot, ...], ...]
    at_end: tuple[Shot, ...]

    @property
    def shots(self) -> list[Shot]:
        return [*chain.from_iterable(self.steps), *self.at_end]


def entering(location: Location, price: Price, move_kind: MoveKind = ORDINARY, step: int = 0) -> Target:
    """A unit that has paid `price` to enter a location, after `step` earlier steps of its phase."""
    stance = Stance.MOVING
    if move_kind.spares_ffnam:
        stance = Stance.ASSAULT
    elif move_kind.dashes and not step:
        stance = Stance.DASH
    on_road = price.road_rate in (Road.PAVED, Road.DIRT)
    return Target(location, stance, on_road=on_road, behind_armor=move_kind.behind_armor)


def bypassing(lanes: Sequence[Lane]) -> Target:
    """A unit that follows these hexsides of one hex."""
    return Target(Location(lanes[0].hex), lanes=tuple(lane.side for lane in lanes))


def climbing(at: Location, to: Location) -> Target:
    """A unit on a cliff, which is seen by all who see either end of the climb."""
    return Target(at, Stance.HAZARDOUS, climbs_to=to)


def turn_fire(situation: Situation, turn: Turn, last: bool) -> TurnFire:
    """The fire that one turn draws. Where the `last` turn of a plan ends, nobody fires."""
    kind, climb, end = turn.orders.move_kind, turn.orders.climb, turn.ends_at
    if not kind.draws_fire:
        return TurnFire(((),) * len(turn.steps), ())
    steps: list[tuple[Shot, ...]] = []
    for _, run in groupby(turn.steps, key=lambda step: step.to.hex if isinstance(step.to, Lane) else None):
        lanes = []
        for to, price in run:
            if isinstance(to, Lane):
                lanes.append(to)
                steps.append(())
            else:
                target = climbing(to, climb.to) if climb else entering(to, price, kind, len(steps))
                steps.append(shots_at(situation, target))
        if lanes:
            steps[-1] = shots_at(situation, bypassing(lanes))
    if last or not isinstance(end, Location):
        return TurnFire(tuple(steps), ())
    target = climbing(end, climb.to) if climb and end != climb.to else Target(end, Stance.STANDING)
    return TurnFire(tuple(steps), shots_at(situation, target))


def route_shots(situation: Situation, turns: Sequence[Turn]) -> list[Shot]:
    fires = (turn_fire(situation, turn, number == len(turns)) for number, turn in enumerate(turns, 1))
    return [shot for fire in fires for shot in fire.shots]


def safety(situation: Situation, turns: Sequence[Turn]) -> Fraction:
    """The chance that no shot at a route has any effect."""
    return no_effect(route_shots(situation, turns))
