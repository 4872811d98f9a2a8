"""Whether a broken unit must rout, the ways that are worth taking, and what interdiction does to each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import networkx as nx

from planner.asl.routes.question import Path
from planner.asl.search.adjacency import NOWHERE, Network
from planner.asl.special_moves.answers import Check, Move, Way
from planner.asl.special_moves.request import (
    MOST_WAYS_LISTED,
    Priced,
    Request,
    path_through,
    priced,
    replay,
)
from rules.answers import require_legal
from rules.asl.map.hexes import Location
from rules.asl.mf import mf_text
from rules.asl.movement.allowance import beyond_capacity
from rules.asl.movement.referee import Orders, Turn
from rules.asl.special_moves.interdiction import interdictors
from rules.asl.special_moves.rout import LowCrawl, fate, is_refuge, why_it_must
from rules.prose import counted, listed, percent

_MOST_WAYS_TRIED = 20_000
_ENDS = ("whole", "a half-squad", "lost")
_SIDES = (
    "Every enemy counts as unbroken, so leave broken ones off the map. Unless you give a morale, the counter's own is "
    "used, and its broken side may differ. A hindrance or smoke does not stop interdiction here; check A10.531."
)


def rout(request: Request) -> Move:
    question, start = request.question, request.start
    mf = question.choices.walk.mf
    cause = why_it_must(question.situation, start, request.dm)
    duty = f"The unit in {request.name(start)} " + (f"must rout, for {cause}" if cause else "may stay, at no risk")
    facts: dict[str, Any] = {"must": bool(cause), "drops": request.drops(beyond_capacity)}

    network, graph = priced(question)
    refuges, to_go = _nearest_refuges(request, network, graph)
    tried = list(islice(_ways(network, graph, to_go, mf), _MOST_WAYS_TRIED))
    costs: dict[Path, float] = {}
    for spent, path in sorted(tried):
        costs.setdefault(path, spent)
    checks = {path: len(_checked(request, path)) for path in costs}
    paths = sorted(costs, key=checks.__getitem__)
    crawls = [question.play(Orders(step, move_kind=LowCrawl(mf))) for step in dict.fromkeys(path[:1] for path in paths)]
    crawls = [turn for turn in crawls if not turn.problems]
    if not paths:
        end = "it is eliminated or captured" if cause else "it stays"
        reasons = request.why_none(request.neighbours)
        return request.answer(f"{duty}. It has no legal step: {end} (A10.5).", reasons=reasons, **facts)

    names = [request.name(refuge) for refuge in refuges]
    heading = f"{'It' if cause else 'If it routs, it'} heads for {listed(names, 'or')}, the nearest woods or building."
    if not names:
        heading = "No woods or building can be reached, so any legal step will do."
    if target := request.target:
        paths, crawls = [p for p in paths if p[-1] == target], [turn for turn in crawls if turn.ends_at == target]
        if not (paths or crawls):
            barred = question.searched(target).arrival(target) is None
            reason = request.why_not(target) if barred else "It is not the nearest refuge (A10.51)."
            summary = f"{duty}. It cannot end in {request.name(target)}. {heading}"
            return request.answer(summary, targets=names, reasons=[reason], **facts)
    direct = _without_detours(paths, costs, checks, with_equals=bool(refuges))
    ways = [_way(request, replay(question, path)) for path in direct[: MOST_WAYS_LISTED - len(crawls)]]
    second = 1 if ways and ways[0].checks else len(ways)  # a crawl is worth a thought only when running is a risk
    ways[second:second] = [request.way(turn, remark="low crawl, with no check") for turn in crawls]
    reasons = [
        f"A rout has {mf_text(mf)} MF, which nothing raises; a leader may go along. Each open-ground hex within an "
        "enemy's sight and normal range costs a morale check (A10.53).",
        _SIDES,
    ]
    in_all = len(paths) + len(crawls)
    return request.answer(f"{duty}. {heading}", ways, ways_in_all=in_all, targets=names, reasons=reasons, **facts)


def _nearest_refuges(request: Request, network: Network, graph: Priced) -> tuple[list[Location], Mapping[int, float]]:
    """The nearest woods or buildings by MF, and the MF from each node to one of them."""
    spent = nx.single_source_dijkstra_path_length(graph, 0, weight="mf")
    refuges = {
        node: at
        for node in spent
        if isinstance(at := network.nodes[node], Location)
        and at != request.start
        and network.ends[node] != NOWHERE
        and is_refuge(request.question.situation, at)
    }
    least = min(map(spent.__getitem__, refuges), default=None)
    nearest = sorted({at for node, at in refuges.items() if spent[node] == least})
    goals = [node for node, at in refuges.items() if at in nearest]
    return nearest, nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), goals, weight="mf") if goals else {}


def _ways(network: Network, graph: Priced, to_go: Mapping[int, float], mf: float) -> Iterator[tuple[float, Path]]:
    """Each way with its cost: any to a refuge within reach; else the cheapest towards one, as far as it goes."""
    most = max(mf, to_go.get(0, 0))

    def onward(way: list[int], spent: float) -> Iterator[tuple[float, Path]]:
        here, visited = way[-1], [network.nodes[node] for node in way]
        steps = [
            (to, spent + data["mf"])
            for to, data in graph[here].items()
            if spent + data["mf"] <= mf and network.nodes[to] not in visited
        ]
        if to_go:
            steps = [(to, total) for to, total in steps if total + to_go.get(to, most) <= most and to_go[here]]
        ends = not to_go or not to_go[here] or (most > mf and not steps)
        if len(way) > 1 and ends and network.ends[here] != NOWHERE:
            yield spent, path_through(network, graph, way)
        for to, total in steps:
            yield from onward([*way, to], total)

    return onward([0], 0)


def _without_detours(
    paths: Sequence[Path], costs: Mapping[Path, float], checks: Mapping[Path, int], with_equals: bool
) -> list[Path]:
    """A longer way to an end is worth taking only if it spares a check. `paths` have the fewest checks first."""
    kept: list[Path] = []
    cheapest: dict[object, tuple[float, int]] = {}
    for path in paths:
        price, so_far = (costs[path], checks[path]), cheapest.get(path[-1])
        if so_far is None or price[0] < so_far[0] or (with_equals and price == so_far):
            cheapest[path[-1]] = price
            kept.append(path)
    return kept


def _checked(request: Request, path: Path) -> list[Location]:
    return [at for at in path if isinstance(at, Location) and interdictors(request.question.situation, at)]


def _way(request: Request, turn: Turn) -> Way:
    require_legal(turn.problems, "our rout")
    hexes = [request.name(at) for at in _checked(request, turn.orders.path)]
    if not hexes:
        return request.way(turn, remark="no interdiction")
    stack, checks = request.question.stack, []
    for unit in [unit for unit in stack if not unit.is_single_man] or stack:
        odds = fate(unit, morale := request.morale_of(unit), len(hexes))
        ends = [f"{end} {percent(chance)}" for end, chance in zip(_ENDS, odds, strict=True) if chance]
        why = f"{unit.name} passes each check on {morale} or less, and ends {listed(ends, 'or')} (A10.53)."
        checks.append(Check(unit=unit.name, passes_on=morale, times=len(hexes), chance=float(odds.whole), why=why))
    remark = f"{counted(len(hexes), 'check')}, in {listed(hexes)}: {percent(checks[0].chance)} to pass"
    return request.way(turn, remark=remark, checks=checks)
