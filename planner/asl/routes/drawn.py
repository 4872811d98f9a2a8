"""A route that the player draws: his locations in his order, played so that the odds are best."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx

from planner.asl.answers import Route
from planner.asl.game import Game
from planner.asl.routes.best_odds.best import BestOdds
from planner.asl.routes.best_odds.explain import doubt_text, time_fields
from planner.asl.routes.explain import dice_text, score_text
from planner.asl.routes.no_route import why_held_back
from planner.asl.routes.places import goal_name, read_goals
from planner.asl.routes.question import Question, ask
from planner.asl.routes.routes import ROUTE_TURNS, route_fields
from planner.asl.search.edges import Node
from planner.progress import Clock
from rules.asl.map.hexes import Corner, OffMap
from rules.asl.movement.orders import Limits, score
from rules.asl.posts import Stand, plain
from rules.asl.situation import Place
from rules.errors import InputError
from rules.prose import counted

_MINES_MF = 1000  # so that a gap is filled through known mines only where it must be


def drawn_route(
    game: Game,
    stack: str | None,
    path: Sequence[str],
    *,
    turns: int = ROUTE_TURNS,
    advance: bool = True,
    cx: bool = True,
    climb: bool = False,
) -> Route:
    """`path` is the start and then the locations to pass, in order. The cheapest way fills a gap between two.

    The answer chooses where each turn ends, and among assault movement, Dash, bypass, Double Time and the advance.
    """
    if len(path) < 2:
        raise InputError("a drawn route needs a start and at least one more location")
    question = ask(game.situation, stack, path[0], Limits(turns, advance, cx, climb))
    situation, name = question.situation, game.situation.map.name
    stops = [read_goals(situation, text)[0] for text in path[1:]]
    goal, marked = stops[-1], [question.start, *map(_place, stops)]
    if twice := next((place for place in marked if marked.count(place) > 1), None):
        raise InputError(f"the drawn route enters {name(twice)} twice")
    journey = f"from {name(question.start)} to {goal_name(situation, goal)}"
    reason, along = why_held_back(question), _filled(question, marked)
    if not reason and along[-1] != marked[-1]:
        reason = f"No way leads on from {name(along[-1])} to the next location, unless back over the route."
    odds = None if reason else BestOdds(question, [goal], Clock(), along=along)
    if not (odds and (best := odds.within(turns))):
        return Route(
            **question.heading(),
            target=goal_name(situation, goal),
            summary=f"The stack cannot take your route {journey}.",
            found=False,
            optimal=False,
            reason=reason or f"It cannot be done within {counted(turns, 'turn')}.",
        )
    summary = f"Your route {journey} takes {score_text(score(best.turns))}, when played for the best odds."
    return Route(
        **route_fields(question, goal, best.turns),
        **time_fields(odds, turns, modelled=True),
        summary=summary + dice_text(situation, question.stack, best.turns, None) + doubt_text(odds, turns),
        optimal=odds.proved(turns),
    )


def _place(stand: Stand) -> Place:
    return plain(stand)


def _filled(question: Question, marked: Sequence[Place]) -> list[Place]:
    """The whole path, as far as its gaps can be filled. For a climber, adjacent locations need no step."""
    situation, edges = question.situation, question.edges(marked[1:])
    graph: nx.DiGraph[Place] = nx.DiGraph()
    graph.add_nodes_from(marked)
    for origin in edges:
        if isinstance(origin, Corner):
            continue
        for to, data in edges[origin].items():
            if not isinstance(to, Corner):
                at = _location(to)
                wire = situation.wire_roll if at in situation.wire else 0
                graph.add_edge(
                    _location(origin), at, mf=data["mf"] + wire + (_MINES_MF if at in situation.mines else 0)
                )
    along = [marked[0]]
    for here, there in pairwise(marked):
        if graph.has_edge(here, there) or (question.limits.climb and _side_by_side(here, there)):
            along.append(there)
            continue
        free = nx.restricted_view(graph, {*along, *marked} - {here, there}, ())
        try:
            along += nx.shortest_path(free, here, there, weight="mf")[1:]
        except nx.NetworkXNoPath:
            break
    return along


def _side_by_side(here: Place, there: Place) -> bool:
    if isinstance(here, OffMap) or isinstance(there, OffMap):
        return False
    return here.hex.distance_to(there.hex) == 1


def _location(node: Node) -> Place:
    assert not isinstance(node, Corner)
    return _place(node)
