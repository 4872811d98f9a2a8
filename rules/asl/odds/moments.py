"""A replayed turn as the moments at which the stack can be stopped."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.asl.fire.defensive_fire import end_target, step_targets
from rules.asl.fire.targets import Stance, Target, climbing
from rules.asl.map.hexes import Lane, Location, OffMap
from rules.asl.movement import climbing as cliffs
from rules.asl.movement.fortifications import wire_chance
from rules.asl.movement.orders import Turn
from rules.asl.movement.prices import Price
from rules.asl.movement.walk import Walked
from rules.asl.odds.defence import Defence
from rules.asl.odds.hazards import Hazard, mine_attack, standing_fire
from rules.asl.odds.marks import Phase
from rules.asl.odds.results import Morale
from rules.asl.posts import Stand, is_inside, plain
from rules.asl.situation import Place, Situation


class Moment(NamedTuple):
    """Each enemy who sees the `target` has `chances` to fire at it. The `hazards` attack whatever he does.

    `step` counts the turn's steps from 0, and is None after the last of them.
    """

    at: Place
    step: int | None
    target: Target | None = None
    phase: Phase = Phase.MOVEMENT
    chances: int = 1
    hazards: tuple[Hazard, ...] = ()
    moves: bool = True  # the stack does something that may cost it its concealment

    def morale(self, usual: Morale) -> Morale:
        """A climber is never pinned (B11.42)."""
        return usual.ignoring_pins if self.target and self.target.climbs_to else usual


def chances_for(mf: float) -> int:
    """One chance to fire for each whole MF, and at least one (A8.14)."""
    return max(1, int(mf))


def moments_of(situation: Situation, turn: Turn, first: bool, last: bool) -> list[Moment]:
    """The Movement Phase, Final Fire, the advance, and Prep Fire unless this turn is the `last`."""
    moments = list(_movement(situation, turn, first))
    stand: Stand = turn.moved_to or turn.stands
    moved_to, end = plain(stand), end_target(turn)
    if isinstance(moved_to, Location):
        moments.append(Moment(moved_to, None, _after_movement(turn, moved_to), Phase.FINAL_FIRE, moves=False))
    if turn.advance:
        moments += _mines(situation, moved_to, turn.advance, None)
        moments.append(Moment(turn.ends_at, None, end, chances=0))
    if end and not last:
        moments.append(Moment(turn.ends_at, None, end, Phase.PREP_FIRE, moves=False))
    return moments


def dice_of(defence: Defence, turn: Turn) -> float:
    """The chance that every unit rolls as well as the turn counts on, to get off wire or to climb."""
    chance = climbing_dice(defence) if turn.orders.climb else 1.0
    for step in turn.steps:
        chance *= wire_dice(defence, step.price)
    return chance


def wire_dice(defence: Defence, price: Price) -> float:
    return float(wire_chance(price.wire_roll)) ** len(defence.stack) if price.wire_roll else 1.0


def climbing_dice(defence: Defence) -> float:
    return float(cliffs.odds(defence.situation.conditions, 1, 1).climbs) ** len(defence.stack)


def _movement(situation: Situation, turn: Turn, first: bool) -> Iterator[Moment]:
    """Residual fire and fire lanes attack once for each stay in a location (A8.22)."""
    left, attacked_in, mf = turn.starts_at, None, 0.0
    for index, (step, target) in enumerate(zip(turn.steps, step_targets(situation, turn), strict=True)):
        yield from _mines(situation, left, step, index)
        left, mf = _place_of(step), mf + step.price.mf
        if target:  # a bypass has one, at its last hexside
            hazards = tuple(standing_fire(situation, target)) if first and left != attacked_in else ()
            yield Moment(left, index, target, chances=chances_for(mf), hazards=hazards)
            attacked_in, mf = left, 0


def _mines(situation: Situation, left: Place, step: Walked, index: int | None) -> Iterator[Moment]:
    for at, firepower in ((left, step.price.leaves_mines), (_place_of(step), step.price.enters_mines)):
        if firepower:
            yield Moment(at, index, hazards=(mine_attack(situation, firepower),))


def _place_of(step: Walked) -> Location | OffMap:
    return Location(step.to.hex) if isinstance(step.to, Lane) else step.to


def _after_movement(turn: Turn, at: Location) -> Target:
    if (climb := turn.orders.climb) and (turn.advance or at != climb.to):
        return climbing(at, climb.to)
    entrenched, behind_armor = is_inside(turn.moved_to or turn.stands), turn.orders.move_kind.behind_armor
    return Target(at, Stance.STANDING, dug_in=entrenched, behind_armor=behind_armor)
