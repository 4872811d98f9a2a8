"""One phase in a special manner: the best way to each end, every way to one, and why there is none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from planner.asl.fire.explain import SHOTS_COUNTED, read_enemies
from planner.asl.routes.explain import explain_turn
from planner.asl.routes.question import Question
from planner.asl.search.adjacency import COUNTRY, Network, network_for
from planner.asl.search.double_time import double_time_choices
from planner.asl.search.graph import map_graph
from planner.asl.search.turns import Search
from planner.asl.special_moves.answers import Move, Way
from rules.asl.fire.fire_table import counter_of
from rules.asl.map.hexes import DIRECTIONS, Lane, Location
from rules.asl.movement.move_kind import MoveKind
from rules.asl.movement.referee import Orders, Turn, play_turn
from rules.asl.movement.walk import BARRED_STEP
from rules.asl.stack_notation import write_item
from rules.asl.units import Item, Unit, last_turn_cx
from rules.errors import InputError

if TYPE_CHECKING:
    Priced = nx.DiGraph[int]
else:
    Priced = nx.DiGraph

MOST_WAYS_LISTED = 60
_MOST_STEPS = 30  # 11 MF, each for two hexsides of bypass, and to spare
_USUAL_LEADER_MORALE = 8
Path = tuple[Location | Lane, ...]


class Request(NamedTuple):
    """A question about one special move, with what only some moves need."""

    kind: str
    question: Question
    target: Location | None
    morale: int | None
    dm: bool

    @property
    def start(self) -> Location:
        if not isinstance(self.question.start, Location):
            raise InputError(f"{self.question.move_kind.title} starts on the map; name a hex")
        return self.question.start

    @property
    def neighbours(self) -> list[Location]:
        start, cells = self.question.start, self.question.situation.map.cells
        hexes = map(start.hex.neighbour, DIRECTIONS) if isinstance(start, Location) else ()
        return [Location(hex) for hex in hexes if hex in cells]

    @property
    def unit_names(self) -> list[str]:
        return [unit.name for unit in self.question.stack]

    def name(self, place: Location) -> str:
        return self.question.situation.map.name(place)

    def morale_of(self, unit: Unit) -> int:
        """The last value of the counter, or a leader's first, unless the player gave one."""
        values = counter_of(unit).replace("+", "-").split("-")
        return self.morale or int(values[-1] if len(values) == 3 else values[0] or _USUAL_LEADER_MORALE)

    def answer(self, summary: str, ways: Sequence[Way] = (), **fields: Any) -> Move:
        found: dict[str, Any] = {
            "allowed": bool(ways),
            "optimal": bool(ways) and not self.question.situation.unmodelled,
        }
        listing = {"ways": tuple(ways), "ways_in_all": len(ways)}
        if any(way.plan.safety < 1 for way in ways):
            found |= {"enemies": read_enemies(self.question.situation), "shots_counted": SHOTS_COUNTED}
        return Move(**self.question.heading() | found | listing | fields, move=self.kind, summary=summary)

    def way(self, turn: Turn, **fields: Any) -> Way:
        situation, stack, start, *_ = self.question
        plan = explain_turn(situation, stack, start, turn, 1)
        return Way(to=plan.steps[-1].to, mf=turn.move_mf, plan=plan, **fields)


def best_turns(question: Question) -> dict[Location, Turn]:
    """The best way to each location where the manner may end, as the referee replayed it: the safest first."""
    search = Search(*question, under_fire=bool(question.situation.enemies))
    search.run()
    turns = {}
    for location, arrival in sorted(search.arrivals().items(), key=lambda entry: (entry[1].rank, entry[0])):
        if arrival.turns:
            [orders] = search.orders(arrival)
            turns[location] = play(question, orders)
            question.require_sound([turns[location]], location, arrival)
    return turns


def play(question: Question, orders: Orders) -> Turn:
    return play_turn(question.situation, question.stack, question.start, last_turn_cx(question.stack), orders)


def replay(question: Question, path: Path, move_kind: MoveKind | None = None) -> Turn:
    """The path at the least tiring gait that allows it, or else at the fastest, with its faults."""
    move_kind = move_kind or question.move_kind
    choices = double_time_choices(question.stack, question.situation.rules, move_kind)
    usable = choices.usable(last_turn_cx(question.stack)) if question.limits.cx else [choices.walk]
    turns = [play(question, Orders(path, choice.runners, choice.loans, move_kind=move_kind)) for choice in usable]
    return next((turn for turn in turns if not turn.problems), turns[-1])


def longest_legal(question: Question, path: Path) -> Turn | None:
    """As much of the path as one phase allows."""
    turns = (replay(question, path[:steps]) for steps in range(min(len(path), _MOST_STEPS), 0, -1))
    return next((turn for turn in turns if not turn.problems), None)


def why_not(question: Question, target: Location) -> str:
    """The referee's objection to the likeliest way to `target`."""
    tries = [replay(question, path) for path in _likely_paths(question, target)]
    if not tries:
        return f"no step leads towards {question.situation.map.name(target)}"
    furthest = max(tries, key=lambda turn: (len(turn.steps) == len(turn.orders.path), len(turn.steps), -turn.mf))
    if furthest.problems and furthest.problems[0].rule == BARRED_STEP:
        return furthest.problems[0].message
    fault = furthest.problems[0].message if furthest.problems else "it would leave the stack CX, which was ruled out"
    return f"to {question.situation.map.name(target)}: {fault}"


def _likely_paths(question: Question, target: Location) -> Iterator[Path]:
    graph = nx.subgraph_view(map_graph(question.situation), filter_node=lambda node: isinstance(node, Location))
    if not isinstance(question.start, Location) or question.start == target:
        return
    if question.start.hex.distance_to(target.hex) <= 1:
        yield (target,)
    ways = nx.all_simple_paths(graph, question.start, target, cutoff=2)
    cheapest = nx.single_source_dijkstra_path(graph, question.start, cutoff=_MOST_STEPS, weight="mf")
    for way in [*ways, cheapest.get(target, [])]:
        yield from [tuple(node for node in way[1:] if isinstance(node, Location))] * bool(way)


def priced(question: Question) -> tuple[Network, Priced]:
    """The search's own steps as a graph, for listing ways. Node 0 is the start, and marsh costs the allowance."""
    situation, stack, start, _, move_kind = question
    network, graph = network_for(situation, stack, start, move_kind), Priced()
    allowance = double_time_choices(stack, situation.rules, move_kind).walk.mf
    graph.add_nodes_from(range(network.size))
    for node in range(network.size):
        for cost, to, rank in network.moves[COUNTRY * network.size + node]:
            graph.add_edge(node, to % network.size, mf=cost / 2, rank=rank)
        for to, _, price in network.hops[node]:
            if price.takes_all and not price.from_below:
                graph.add_edge(node, to, mf=allowance, rank=0)
    return network, graph


def path_through(network: Network, graph: Priced, nodes: Sequence[int]) -> Path:
    ranks = accumulate((graph.edges[step]["rank"] for step in pairwise(nodes)), initial=0)
    return network.path(list(zip(nodes, ranks, strict=True)))


def drop_lines(dropped: Iterable[tuple[Unit, list[Item]]]) -> tuple[str, ...]:
    return tuple(f"{unit.name} drops {write_item(item)}" for unit, items in dropped for item in items)
