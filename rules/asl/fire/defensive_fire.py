"""The fire that replayed turns draw.

Each enemy hex fires once at every location that it sees entered in a Movement Phase, and once more where each
turn but the last ends. An advance draws no fire.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from rules.asl.fire.attacks import Shot, no_effect, shots_in
from rules.asl.fire.field_of_fire import field_of_fire
from rules.asl.fire.targets import Stance, Target, bypassing, climbing, dashing, entering
from rules.asl.map.hexes import Lane, Location, OffMap
from rules.asl.movement.orders import Turn
from rules.asl.situation import Situation


class TurnFire(NamedTuple):
    """The shots at each step of one turn, and where it ends. Those at a bypass stand at its last hexside."""

    steps: tuple[tuple[Shot, ...], ...]
    at_end: tuple[Shot, ...]

    @property
    def shots(self) -> list[Shot]:
        return [*chain.from_iterable(self.steps), *self.at_end]


def step_targets(situation: Situation, turn: Turn) -> list[Target | None]:
    """The stack as a target at each step of its Movement Phase. A bypass is one target, at its last hexside."""
    kind, climb = turn.orders.move_kind, turn.orders.climb
    targets: list[Target | None] = []
    origin: Location | Lane | OffMap = turn.starts_at
    for to, price in turn.steps:
        if isinstance(to, Lane):
            if isinstance(origin, Lane) and origin.hex == to.hex and (begun := targets[-1]):
                targets[-1:] = None, begun._replace(lanes=(*begun.lanes, to.side))
            else:
                targets.append(bypassing(situation, [to], price))
        elif isinstance(to, OffMap):
            targets.append(None)
        else:
            targets.append(climbing(to, climb.to) if climb else entering(situation, origin, to, price, kind))
        origin = to
    if kind.dashes and isinstance(turn.starts_at, Location) and len(targets) > 1 and targets[0] and targets[1]:
        targets[0] = dashing(situation, turn.starts_at, targets[0], targets[1])
    return targets


def end_target(turn: Turn) -> Target | None:
    """The stack as a target where its turn ends, if that is on the map."""
    climb, end = turn.orders.climb, turn.ends_at
    if not isinstance(end, Location):
        return None
    if climb and end != climb.to:
        return climbing(end, climb.to)
    return Target(end, Stance.STANDING, dug_in=turn.entrenched)


def turn_fire(situation: Situation, turn: Turn, last: bool) -> TurnFire:
    """The fire that one turn draws. Where the `last` turn of a plan ends, nobody fires."""
    if not (turn.orders.move_kind.draws_fire and situation.enemies):
        return TurnFire(((),) * len(turn.steps), ())
    field, end = field_of_fire(situation), None if last else end_target(turn)
    steps = tuple(shots_in(field, target) if target else () for target in step_targets(situation, turn))
    return TurnFire(steps, shots_in(field, end) if end else ())


def route_shots(situation: Situation, turns: Sequence[Turn]) -> list[Shot]:
    fires = (turn_fire(situation, turn, number == len(turns)) for number, turn in enumerate(turns, 1))
    return [shot for fire in fires for shot in fire.shots]


def safety(situation: Situation, turns: Sequence[Turn]) -> Fraction:
    """The chance that no shot at a route has any effect."""
    return no_effect(route_shots(situation, turns))
