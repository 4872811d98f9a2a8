"""A smoke grenade as a second plan: where it would raise the chance most, and what to do if the roll fails."""

from collections.abc import Iterable, Sequence
from math import prod

from planner.asl.answers import SmokePlan
from planner.asl.search.double_time import double_time_choices
from rules.asl.movement.orders import Turn
from rules.asl.movement.referee import play_route
from rules.asl.odds.arrives import TurnOdds
from rules.asl.odds.defence import Defence
from rules.asl.odds.grenades import GRENADE_MF, Grenade, throw
from rules.asl.units import last_turn_cx, member_names
from rules.prose import listed, percent

_WORTH_OFFERING = 1.02  # as a factor of the route's own chance


def smoke_plan(
    defence: Defence, turns: Sequence[Turn], odds: Sequence[TurnOdds], steps: Iterable[tuple[int, int]]
) -> SmokePlan | None:
    """The best grenade into the location of one of these steps, each given by the numbers of its turn and itself."""
    if not any(unit.smoke_exponent for unit in defence.stack) or any(turn.problems for turn in turns):
        return None
    plans = filter(None, (_plan(defence, turns, odds, *step) for step in steps))
    best = max(plans, key=lambda plan: plan.arrives, default=None)
    return best if best and best.arrives > _WORTH_OFFERING * prod(each.arrives for each in odds) else None


def _plan(
    defence: Defence, turns: Sequence[Turn], odds: Sequence[TurnOdds], number: int, step: int
) -> SmokePlan | None:
    """The turn as it is, or else with Double Time for the grenade's MF, if the later turns allow that."""
    situation, stack, turn = defence.situation, defence.stack, turns[number]
    tired = turns[number - 1].cx if number else last_turn_cx(stack)
    concealed = odds[number - 1].still_concealed if number else defence.concealed
    others = prod(each.arrives for at, each in enumerate(odds) if at != number)
    choices = double_time_choices(stack, situation.rules, turn.orders.move_kind).usable(tired)
    faster = [each for each in choices if each.runners > turn.orders.double_time]
    for orders in (turn.orders, *(turn.orders._replace(double_time=each.runners, loans=each.loans) for each in faster)):
        every = [orders if at == number else each.orders for at, each in enumerate(turns)]
        route = play_route(situation, stack, turns[0].starts_at, every)
        if any(each.problems for each in route):
            continue
        if grenade := throw(defence, route, number, step, concealed):
            runners = member_names(stack, orders.double_time - turn.orders.double_time)
            return _told(defence, grenade, number + 1, len(turns), others, runners)
    return None


def _told(
    defence: Defence, grenade: Grenade, number: int, turns: int, others: float, runners: Sequence[str]
) -> SmokePlan:
    start, at = map(defence.situation.map.name, (grenade.start, grenade.at))
    placed, failed = others * grenade.if_placed, others * grenade.if_failed
    when = f"in turn {number}, " if turns > 1 else ""
    run = f"declare Double Time for {listed(runners)}; " if runners else ""
    return SmokePlan(
        turn=number,
        start=start,
        at=at,
        chance_of_placing=grenade.chance,
        arrives=placed,
        arrives_without=failed,
        summary=f"A second plan: {when}{run}in {start}, {grenade.squad.name} spends {GRENADE_MF} MF on a smoke grenade "
        f"into {at}, and places it on a roll of {grenade.highest_roll} or less, {percent(grenade.chance)} (A24.1). "
        f"With the smoke, the chance of arriving is {percent(placed)}.",
        if_it_fails=f"If the roll fails, go on without smoke at {percent(failed)}, or stay in {start} and try again "
        "next turn. On a 6 the squad must stay.",
    )
