"""Why a location cannot be reached, and how near the stack comes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

import networkx as nx

from planner.asl.routes.path_cost import why_not
from planner.asl.routes.places import goal_words, locations_of
from planner.asl.routes.question import Question
from planner.asl.search.edges import entry_edges
from planner.asl.search.graph import MapGraph, map_graph
from rules.asl.map.hexes import DIRECTIONS, Location, OffMap, opposite
from rules.asl.map.terrain import Barrier
from rules.asl.mf import mf_text
from rules.asl.movement import steps
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE
from rules.asl.movement.climbing import unfit_to_climb
from rules.asl.movement.fortifications import no_room_inside
from rules.asl.movement.orders import Turn
from rules.asl.posts import Post, Stand, is_inside, plain
from rules.asl.scenario import MOST_TURNS
from rules.asl.units import NOBODY
from rules.prose import counted, listed, sentence

_MOST_SHORTFALL_MF = 12
_MOST_OBSTACLES_NAMED = 3


class Miss(NamedTuple):
    reason: str
    nearest_miss: str | None
    nearest: str | None  # the reachable location that is nearest to the target


def explain_miss(question: Question, goals: Sequence[Stand]) -> Miss:
    situation = question.situation
    name, graph = situation.map.name, map_graph(situation)
    locations = [location for goal in goals for location in locations_of(situation, goal)]
    # NetworkX says how far each node is from the targets for a unit with MF to spare, if it leads there at all.
    to_go = nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), set(locations), weight="mf")
    reached = question.searched().arrivals()

    def hexes_to_go(at: Location) -> int:
        return min(at.hex.distance_to(location.hex) for location in locations)

    nearest = min(reached, key=lambda at: (to_go.get(at, inf), hexes_to_go(at), reached[at].score), default=None)
    closest = f"The nearest that the stack gets is {name(nearest)}." if nearest and nearest != question.start else ""

    start = question.start
    firsts = [to for _, to, _ in entry_edges(situation, start)] if isinstance(start, OffMap) else [start]
    walkable = any(first in to_go for first in firsts)
    later = question.allowing(turns=MOST_TURNS).best(*goals) if walkable or question.limits.climb else None
    if not (walkable or later):
        reason = f"No way leads into {_words(question, goals)}: {_obstacles(question, graph, set(to_go))}."
        advice = _by_climbing(question, goals)
    else:
        likeliest = min(locations, key=lambda at: at.hex.distance_to(nearest.hex) if nearest else 0)
        hard = _hard_step(question, graph, likeliest) or _no_room(question, goals)
        reason = f"{_too_slow(question, goals, later)} {hard}".strip()
        remedy = _remedy(question, goals) or (f"{counted(len(later), 'turn')} would do it" if later else "")
        short = _shortfall(question, goals) if later or question.limits.turns == 1 else ""
        advice = sentence(": ".join(filter(None, [short, remedy]))) if short or remedy else ""
    return Miss(reason, f"{advice} {closest}".strip() or None, nearest and name(nearest))


def why_held_back(question: Question) -> str:
    """Why the states of the stack's units keep it from moving at all."""
    why = question.move_kind.held_back(question.stack)
    return why and sentence(why, [unit.name for unit in question.stack])


def _words(question: Question, goals: Sequence[Stand]) -> str:
    return listed((goal_words(question.situation, goal) for goal in goals), "or")


def _no_room(question: Question, goals: Sequence[Stand]) -> str:
    situation = question.situation
    for at in (plain(goal) for goal in goals if isinstance(goal, Post) and is_inside(goal)):
        if full := no_room_inside(situation, question.stack, at, situation.friends_at.get(at, ())):
            return sentence(full.reason)
    return ""


def why_stuck(question: Question) -> str:
    """Why a stack reaches nothing at all."""
    if question.choices.walk.mf < LEAST_MF_TO_MOVE:
        return "The stack has no MF left after portage (A4.42); it must drop some of its load."
    return "No step from there is open to it."


def _hard_step(question: Question, graph: MapGraph, goal: Location) -> str:
    """The first step of the cheapest way that the stack cannot take, however many turns it has."""
    fresh = tuple(unit.model_copy(update={"was_cx": False, "states": frozenset()}) for unit in question.stack)
    locations = nx.subgraph_view(graph, filter_node=lambda node: isinstance(node, Location))
    try:
        way = nx.shortest_path(locations, question.start, goal, weight="mf")
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return ""
    for origin, to in pairwise(node for node in way if isinstance(node, Location)):
        if why := why_not(question._replace(stack=fresh, start=origin), to):
            step = " to ".join(map(question.situation.map.name, (origin, to)))
            return f"The cheapest way fails from {step}. {why}"
    return ""


def _by_climbing(question: Question, goals: Sequence[Stand]) -> str:
    situation = question.situation
    if not any(side.barrier is Barrier.CLIFF for side in situation.map.sides.values()):
        return ""
    if question.limits.climb:
        if unfit := unfit_to_climb(situation, question.stack):
            return f"{unfit}."
        return "" if question.limits.cx else "A climb ends CX, which was ruled out."
    return "Climbing would do it." if question.allowing(climb=True).best(*goals) else ""


def _obstacles(question: Question, graph: MapGraph, inside: set[object]) -> str:
    """What bars the steps into the part of the map from which the target can be reached."""
    situation = question.situation
    reasons: Counter[str] = Counter()
    for at in (node for node in graph if node in inside and isinstance(node, Location)):
        if at.floor > 0 and Location(at.hex, at.floor - 1) not in inside:
            reasons["there are no stairs to that floor (B23.4)"] += 1
        if at.floor > 0:
            continue
        for direction in DIRECTIONS:
            origin = Location(at.hex.neighbour(direction))
            if origin in situation.held:
                reasons["an enemy holds the way (A4.14)"] += 1
            elif origin in graph and origin not in inside:
                step = steps.cross(situation, origin, opposite(direction))
                if isinstance(step, steps.Barred):
                    reasons[step.reason] += 1
    fallback = "the stack cannot leave its start"
    return "; ".join(reason for reason, _ in reasons.most_common(_MOST_OBSTACLES_NAMED)) or fallback


def _too_slow(question: Question, goals: Sequence[Stand], later: list[Turn] | None) -> str:
    situation, limits = question.situation, question.limits
    name, choices = _words(question, goals), question.choices
    banned = [word for word, allowed in (("CX", limits.cx), ("an advance", limits.advance)) if not allowed]
    without = f" without {listed(banned, 'or')}" if banned else ""
    if later:
        return f"The stack cannot get to {name} in {counted(limits.turns, 'turn')}{without}."
    if (choices.most_mf(NOBODY) if limits.cx else choices.walk.mf) < LEAST_MF_TO_MOVE:
        return why_stuck(question)
    if situation.held.issuperset(goals) and not limits.advance:
        return f"{name} holds an enemy, so it can be entered only by an advance (A4.14)."
    return f"Every way to {name} has a step that this stack cannot take{without}."


def _shortfall(question: Question, goals: Sequence[Stand]) -> str:
    """How many more MF the last turn would need."""
    search = question.allowing(turns=question.limits.turns - 1).searched(*goals)
    extras = [half / 2 for half in range(1, 2 * _MOST_SHORTFALL_MF + 1)]
    enough = bisect_left(extras, True, key=lambda extra: search.would_reach(goals, extra))
    return f"{mf_text(extras[enough])} MF short" if enough < len(extras) else ""


def _remedy(question: Question, goals: Sequence[Stand]) -> str:
    """What the player has ruled out that would get there in time."""
    limits = question.limits
    for cx, advance in dict.fromkeys([(True, limits.advance), (limits.cx, True), (True, True)]):
        if (cx, advance) == (limits.cx, limits.advance):
            continue
        if turns := question.allowing(cx=cx, advance=advance).best(*goals):
            means = [] if cx == limits.cx else [_cause_of_cx(turns)]
            if advance != limits.advance:
                means.append("an advance")
            return f"{listed(means)} would do it"
    return ""


def _cause_of_cx(turns: list[Turn]) -> str:
    if any(turn.orders.double_time for turn in turns):
        return "Double Time"
    return "a minimum move" if any(turn.orders.minimum_move for turn in turns) else "a step that ends CX"
