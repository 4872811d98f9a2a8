"""The chance that a route arrives, as the fields of an answer."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from planner.asl.answers import Attack, Odds, TurnPlan
from planner.asl.odds.explain import LEFT_OUT, assumed, with_odds
from planner.asl.odds.smoke import smoke_plan
from rules.asl.movement.orders import Turn
from rules.asl.odds.arrives import TurnOdds, route_odds
from rules.asl.odds.defence import Defence, under_threat
from rules.asl.situation import Situation
from rules.asl.units import Stack
from rules.prose import listed, percent

_SMOKE_TRIES = 3  # the most dangerous steps, for which a grenade is weighed


class Told(NamedTuple):
    """The turns with their attacks, and the answer's `arrives` and `odds`."""

    plan: tuple[TurnPlan, ...]
    fields: dict[str, Any]


def tell_odds(
    situation: Situation, stack: Stack, turns: Sequence[Turn], plan: Sequence[TurnPlan], smoke: bool = True
) -> Told:
    """With `smoke`, a grenade is offered as a second plan where it would help."""
    if not under_threat(situation):
        return Told(tuple(plan), {})
    defence = Defence(situation, stack)
    odds = route_odds(defence, turns)
    plan = tuple(with_odds(situation, *each) for each in zip(plan, odds, strict=True))
    chance = prod((each.arrives for each in odds), start=1.0)
    told = Odds(
        summary=_summary(chance, odds),
        **_greatest_danger(plan),
        **(_concealment(situation, odds) if defence.concealed else {}),
        smoke=smoke_plan(defence, turns, odds, _worst_steps(plan)) if smoke else None,
        assumed=assumed(situation, stack) if chance < 1 else (),
        left_out=LEFT_OUT,
    )
    return Told(plan, {"arrives": chance, "odds": told})


def _summary(chance: float, odds: Sequence[TurnOdds]) -> str:
    if chance == 1:
        return "No enemy gets a shot that could stop the stack."
    dice = prod(each.dice for each in odds)
    rolls = f" That includes its own rolls for wire or cliffs, which are good enough {percent(dice)} of the time."
    return (
        f"The chance that the whole stack arrives unbroken and unpinned is {percent(chance)}, "
        f"if the defender does his worst.{rolls if dice < 1 else ''}"
    )


def _loss(attacks: Sequence[Attack]) -> float:
    """About the share of stacks that these attacks stop. It only ranks the places, and is never shown."""
    return 1 - prod((1 - attack.stops) ** attack.likely for attack in attacks)


def _worst_steps(plan: Sequence[TurnPlan]) -> list[tuple[int, int]]:
    """The most dangerous steps, each as the numbers of its turn and of itself, from 0."""
    losses = {(turn.turn - 1, at): _loss(step.attacks) for turn in plan for at, step in enumerate(turn.steps)}
    return sorted(filter(losses.get, losses), key=lambda step: -losses[step])[:_SMOKE_TRIES]


def _greatest_danger(plan: Sequence[TurnPlan]) -> dict[str, Any]:
    places = defaultdict(list)
    for turn in plan:
        for attack in (*(attack for step in turn.steps for attack in step.attacks), *turn.attacks_after):
            places[turn.turn, attack.at].append(attack)
    if not any(map(_loss, places.values())):
        return {}
    (number, at), attacks = max(places.items(), key=lambda entry: _loss(entry[1]))
    attacks.sort(key=lambda attack: -attack.likely * attack.stops)
    sources = dict.fromkeys(f"the fire of {each.firer}" if each.firer else f"the {each.kind}" for each in attacks)
    when = f" in turn {number}" if len(plan) > 1 else ""
    return {"greatest_danger": f"The greatest danger is in {at}{when}, from {listed(sources)}.", "danger_at": at}


def _concealment(situation: Situation, odds: Sequence[TurnOdds]) -> dict[str, Any]:
    for number, each in enumerate(odds, 1):
        if each.revealed:
            index, watcher = each.revealed
            at, when = situation.map.name(each.met[index][1].at), f" in turn {number}" if len(odds) > 1 else ""
            seen = f"The stack loses its ? in {at}{when}, in sight of {situation.map.name(watcher)} (A12.14)."
            return {"loses_concealment": seen, "revealed_at": at}
    unless = ", unless an attack has an effect on it" if any(each.arrives < 1 for each in odds) else ""
    return {"loses_concealment": f"The stack keeps its ? all the way{unless} (A12.14)."}
