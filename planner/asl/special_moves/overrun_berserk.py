"""The infantry overrun and the berserk charge."""

from itertools import islice
from typing import Any

import networkx as nx

from planner.asl.special_moves.answers import Check, Move, Way
from planner.asl.special_moves.request import MOST_WAYS_LISTED, Request, best_turns, longest_legal, path_through, priced
from rules.asl.dice import chance_at_most
from rules.asl.fire.fire_table import Modifier, total
from rules.asl.map.hexes import Location
from rules.asl.mf import mf_text
from rules.asl.movement.orders import Turn
from rules.asl.special_moves.overrun_berserk import (
    dropped_by_berserk,
    lone_men,
    nearest_enemies,
    overrun_modifiers,
)
from rules.asl.units import BERSERK_MORALE, Unit
from rules.prose import counted, listed, percent

_MOST_WAYS_TRIED = 300


def overrun(request: Request) -> Move:
    question, start = request.question, request.name(request.question.start)
    targets = [request.target] if request.target else lone_men(question.situation)
    if not targets:
        return request.answer("No enemy location holds one lone man, so there is nobody to overrun (A4.15).")
    turns = {to: turn for to, turn in best_turns(question).items() if to in targets}
    reasons = request.why_none([to for to in targets if to not in turns])
    if not turns:
        return request.answer(f"No overrun from {start}.", reasons=reasons)
    ways = [_overrun_way(request, to, turn) for to, turn in turns.items()]
    summary = f"From {start} the stack can overrun {ways[0].to} for {mf_text(ways[0].mf)} MF: {ways[0].remark}."
    reasons.append("A unit that fails its task check ends its move where it is (A4.15).")
    return request.answer(summary, ways, targets=[way.to for way in ways], reasons=reasons)


def _overrun_way(request: Request, to: Location, turn: Turn) -> Way:
    situation, stack = request.question.situation, request.question.stack
    modifiers = overrun_modifiers(situation, to)
    leaders = [] if situation.rules.simple_special_moves else [unit for unit in stack if unit.leads]
    checkers = [*leaders, *(unit for unit in stack if not unit.is_single_man)]
    checks = [_task_check(unit, request.morale_of(unit), modifiers) for unit in checkers]
    checks.sort(key=lambda check: -check.passes_on)
    best = checks[0]
    remark = f"passes on {best.passes_on} or less ({percent(best.chance)})"
    return request.way(turn, remark=f"{remark}, with Double Time" if turn.orders.double_time else remark, checks=checks)


def _task_check(unit: Unit, morale: int, modifiers: list[Modifier]) -> Check:
    roll = morale - total(modifiers)
    chance = chance_at_most(roll)
    who = f"{unit.name} may take the check for the whole stack, and" if unit.leads else unit.name
    terms = "".join(f" − {value} {reason}" for value, reason, _ in modifiers)
    why = f"{who} passes on {roll} or less, {chance * 36} in 36: morale {morale}{terms} (A4.15)."
    return Check(unit=unit.name, passes_on=roll, times=1, chance=float(chance), why=why)


def berserk(request: Request) -> Move:
    question, rules = request.question, request.question.situation.rules
    nearest = nearest_enemies(question.situation, request.start)
    if not nearest:
        return request.answer(f"No enemy is in sight of {request.name(request.start)}, so there is nobody to charge.")
    names = [request.name(enemy) for enemy in nearest]
    facts: dict[str, Any] = {"targets": names, "drops": request.drops(lambda unit: dropped_by_berserk(unit, rules))}
    must = f"The stack must charge {listed(names, 'or')}, the nearest enemy in sight"
    if request.target and request.target not in nearest:
        return request.answer(f"{must}, and not {request.name(request.target)}.", **facts)
    turns, complete = _cheapest_charges(request, [request.target] if request.target else nearest)
    if not turns:
        return request.answer(f"{must}, but has no way there.", reasons=request.why_none(nearest), **facts)
    ways = [request.way(turn, remark=remark) for turn, remark in turns[:MOST_WAYS_LISTED]]
    reasons = [
        f"A berserk unit has morale {BERSERK_MORALE} and takes the cheapest way. It enters the enemy's "
        "location, and overruns a lone man with no check and no doubling (A15.43).",
        "It may Dash, but never uses assault movement, Double Time or an advance.",
    ]
    summary = f"{must}; it has {'' if complete else 'at least '}{counted(len(turns), 'way')} to go this turn."
    return request.answer(summary, ways, ways_in_all=len(turns), reasons=reasons, **facts)


def _cheapest_charges(request: Request, enemies: list[Location]) -> tuple[list[tuple[Turn, str]], bool]:
    """This turn's part of every cheapest way to each enemy, and whether those are all."""
    network, graph = priced(request.question)
    charges: dict[object, tuple[Turn, str]] = {}
    complete = True
    for enemy in enemies:
        if (goal := network.index.get(enemy)) is None or not nx.has_path(graph, 0, goal):
            continue
        ways = list(islice(nx.all_shortest_paths(graph, 0, goal, weight="mf"), _MOST_WAYS_TRIED))
        if len(ways) == _MOST_WAYS_TRIED:
            complete = False
        whole = f"on the way to {request.name(enemy)}, which costs {mf_text(nx.path_weight(graph, ways[0], 'mf'))} MF"
        for turn in filter(None, (longest_legal(request.question, path_through(network, graph, way)) for way in ways)):
            remark = "enters the enemy's location" if turn.ends_at == enemy else whole
            charges.setdefault(turn.orders.path, (turn, remark))
    return sorted(charges.values(), key=lambda charge: len(charge[0].steps)), complete
