"""A smoke grenade that is thrown into the next location of a move (A24.1), and the odds of that turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.asl.dice import FACES
from rules.asl.fire.targets import Stance, Target
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Terrain
from rules.asl.map_counters import CounterKind, MapCounter, PlacedCounter
from rules.asl.movement.allowance import unit_allowances
from rules.asl.movement.fortifications import starting_stand
from rules.asl.movement.orders import Turn
from rules.asl.movement.referee import play_turn
from rules.asl.odds.arrives import TurnOdds
from rules.asl.odds.defence import Defence
from rules.asl.odds.marks import Phase
from rules.asl.odds.moments import Moment, dice_of, moments_of
from rules.asl.posts import is_inside
from rules.asl.situation import Situation
from rules.asl.units import Unit, last_turn_cx

GRENADE_MF = 2  # into an adjacent location
GRENADE_SMOKE = MapCounter(CounterKind.SMOKE, 2)
_TOO_WET = (Terrain.MARSH, Terrain.WATER)


class Grenade(NamedTuple):
    """`if_placed` and `if_failed` are the chances of coming through the whole turn, the throw included."""

    squad: Unit
    start: Location
    at: Location
    highest_roll: int
    if_placed: float
    if_failed: float

    @property
    def chance(self) -> float:
        return self.highest_roll / len(FACES)


def throw(defence: Defence, route: Sequence[Turn], number: int, step: int, concealed: bool) -> Grenade | None:
    """The grenade that is thrown just before a step of a turn, both counted from 0. None if the rules forbid it."""
    situation, stack, turn = defence.situation, defence.stack, route[number]
    start, at = turn.steps[step - 1].to if step else turn.starts_at, turn.steps[step].to
    if not (isinstance(start, Location) and isinstance(at, Location) and _may_land(situation, start, at)):
        return None
    rolls = {unit: unit.smoke_exponent for unit in stack if unit.good_order}
    for index in turn.orders.double_time:
        rolls[stack[index]] = stack[index].smoke_exponent - 1  # being CX adds 1 to the roll
    squad = max(rolls, key=rolls.__getitem__, default=None)
    if not squad or rolls[squad] < 1 or turn.orders.move_kind.dashes or turn.orders.minimum_move or turn.orders.climb:
        return None

    smoky = replace(situation, counters=(*situation.counters, PlacedCounter(GRENADE_SMOKE, at)))
    stand = route[number - 1].stands if number else starting_stand(situation, stack, turn.starts_at)
    tired = route[number - 1].cx if number else last_turn_cx(stack)
    through = play_turn(smoky, stack, stand, tired, turn.orders._replace(advance=None, advance_loans=()))
    allowance = min(unit_allowances(stack, through.effort, situation.rules))
    if at.hex not in smoky.smoke or through.problems:
        return None
    if through.move_mf + GRENADE_MF > allowance - turn.orders.move_kind.spare_mf(situation.rules):
        return None

    first, last = number == 0, number == len(route) - 1
    moments = moments_of(situation, turn, first, last)
    before = [(defence, each) for each in moments if each.step is not None and each.step < step]
    stance = Stance.ASSAULT if turn.orders.move_kind.spares_ffnam else Stance.MOVING
    thrower = next((each.target for _, each in reversed(before) if each.target), None)
    thrower = thrower or Target(start, stance, dug_in=is_inside(stand))
    before.append((defence, Moment(start, step, thrower, Phase.MOVEMENT, GRENADE_MF)))
    rest = [(defence, each) for each in moments if each.step is not None and each.step >= step]
    after = [(defence, each) for each in moments if each.step is None]  # the smoke is gone by then
    screened = _among(smoky, defence, [each.target for _, each in rest if each.target])
    smoky_moments = moments_of(smoky, through, first, last)
    in_smoke = [(screened, each) for each in smoky_moments if each.step is not None and each.step >= step]
    placed, failed = (
        TurnOdds([*before, *middle, *after], first, concealed, dice_of(defence, turn)).arrives
        for middle in (in_smoke, rest)
    )
    return Grenade(squad, start, at, min(rolls[squad], len(FACES) - 1), placed, failed)


def _may_land(situation: Situation, start: Location, at: Location) -> bool:
    """We throw no grenade upwards, which would take a further roll."""
    level, cell = situation.map.level_of, situation.map.cells[at.hex]
    dry = situation.conditions.acts_as(cell.cover)[0] not in _TOO_WET
    return start.hex != at.hex and level(at) <= level(start) and dry


def _among(smoky: Situation, defence: Defence, targets: Sequence[Target]) -> Defence:
    """The defence once the smoke lies. Smoke shows the stack to nobody new, so only those who saw it are asked."""
    seeing = {enemy for target in targets for enemy in defence.exposures(target)}
    seeing.update(filter(None, map(defence.revealed_by, targets)) if defence.concealed else ())
    enemies = tuple((at, stack) for at, stack in smoky.enemies if at in seeing)
    return Defence(replace(smoky, enemies=enemies), defence.stack)
