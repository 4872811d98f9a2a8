"""A question about one special move: the best way to each end, every way to one, and why there is none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from planner.asl.fire.explain import SHOTS_COUNTED, read_enemies
from planner.asl.odds.report import tell_odds
from planner.asl.routes.explain import explain_turn
from planner.asl.routes.path_cost import NO_CX
from planner.asl.routes.question import Path, Question
from planner.asl.search.graph import map_graph
from planner.asl.search.network.adjacency import Network, network_for
from planner.asl.special_moves.answers import Move, Way
from rules.asl.loads import write_item
from rules.asl.map.hexes import DIRECTIONS, Location
from rules.asl.movement.orders import Turn
from rules.asl.movement.walk import BarredStep
from rules.asl.situation import Place
from rules.asl.units import Item, Unit
from rules.errors import InputError
from rules.prose import listed, sentence

Priced: TypeAlias = "nx.DiGraph[int]"

MOST_WAYS_LISTED = 60
_MOST_STEPS = 30  # 11 MF, each for two hexsides of bypass, and to spare


class Request(NamedTuple):
    """A question about one special move, with what only some moves need."""

    kind: str
    question: Question
    target: Location | None
    morale: int | None
    dm: bool
    no_quarter: bool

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

    def name(self, place: Place) -> str:
        return self.question.situation.map.name(place)

    def sentence(self, text: str) -> str:
        return sentence(text, [unit.name for unit in self.question.stack])

    def why_not(self, target: Location) -> str:
        """The referee's objection to the likeliest way to `target`."""
        return self.why_none([target])[0]

    def why_none(self, targets: Sequence[Location], known: Mapping[Location, str] | None = None) -> list[str]:
        """The objection to each of the `targets`, unless it is `known`. One that several share is given once."""
        sharing: dict[str, dict[str, str]] = defaultdict(dict)
        for target in targets:
            reason, message = (known[target], known[target]) if known and target in known else self._objection(target)
            sharing[reason][self.name(target)] = message
        return [
            self.sentence(f"to {listed(messages, 'or')}: {reason}" if len(messages) > 1 else "".join(messages.values()))
            for reason, messages in sharing.items()
        ]

    def _objection(self, target: Location) -> tuple[str, str]:
        """The reason alone, and the reason with its place."""
        tries = [replay(self.question, path) for path in _likely_paths(self.question, target)]
        if not tries:
            return "no step leads there", f"no step leads towards {self.name(target)}"
        furthest = max(tries, key=lambda turn: (len(turn.steps) == len(turn.orders.path), len(turn.steps), -turn.mf))
        problem = furthest.problems[0] if furthest.problems else None
        if isinstance(problem, BarredStep):
            return problem.reason, problem.message
        fault = problem.message if problem else NO_CX
        return fault, f"to {self.name(target)}: {fault}"

    def morale_of(self, unit: Unit) -> int:
        """The unit's own, unless the player gave one."""
        return self.morale or unit.morale

    def drops(self, dropped: Callable[[Unit], list[Item]]) -> list[str]:
        return [f"{unit.name} drops {write_item(item)}" for unit in self.question.stack for item in dropped(unit)]

    def answer(self, summary: str, ways: Sequence[Way] = (), **fields: Any) -> Move:
        optimal = bool(ways) and not self.question.situation.unmodelled
        usual: dict[str, Any] = {"allowed": bool(ways), "optimal": optimal, "ways_in_all": len(ways)}
        if any(way.plan.safety < 1 for way in ways):
            usual |= {"enemies": read_enemies(self.question.situation), "shots_counted": SHOTS_COUNTED}
        if ways and ways[0].odds:
            usual |= {"arrives": ways[0].plan.arrives, "odds": ways[0].odds}
        return Move(**self.question.heading() | usual | fields, move=self.kind, summary=summary, ways=tuple(ways))

    def way(self, turn: Turn, **fields: Any) -> Way:
        situation, stack, start, *_ = self.question
        plan = explain_turn(situation, stack, start, turn, 1)
        if turn.orders.move_kind.draws_fire:
            told = tell_odds(situation, stack, [turn], [plan], smoke=turn.orders.move_kind.spares_ffnam)
            (plan,), fields = told.plan, fields | told.fields
        return Way(to=plan.steps[-1].to, mf=turn.move_mf, plan=plan, **fields)


def best_turns(question: Question) -> dict[Location, Turn]:
    """The best way to each location where the move may end, as the referee replayed it: the safest first."""
    search = question.searched(under_fire=bool(question.situation.enemies))
    arrivals = sorted(search.arrivals().items(), key=lambda entry: (entry[1].rank, entry[0]))
    return {to: question.replay(search, to, arrival)[0] for to, arrival in arrivals if arrival.turns}


def replay(question: Question, path: Path) -> Turn:
    """The path with the least Double Time that allows it, or else with the most, and its problems."""
    turns = question.tries(path)
    return next((turn for turn in turns if not turn.problems), turns[-1])


def longest_legal(question: Question, path: Path) -> Turn | None:
    """As much of the path as one phase allows."""
    turns = (replay(question, path[:steps]) for steps in range(min(len(path), _MOST_STEPS), 0, -1))
    return next((turn for turn in turns if not turn.problems), None)


def _likely_paths(question: Question, target: Location) -> Iterator[Path]:
    graph = nx.subgraph_view(map_graph(question.situation), filter_node=lambda node: isinstance(node, Location))
    if not isinstance(question.start, Location) or question.start == target:
        return
    if question.start.hex.distance_to(target.hex) <= 1:
        yield (target,)
    ways = nx.all_simple_paths(graph, question.start, target, cutoff=2)
    cheapest = nx.single_source_dijkstra_path(graph, question.start, cutoff=_MOST_STEPS, weight="mf")
    for way in filter(None, [*ways, cheapest.get(target)]):
        yield tuple(node for node in way[1:] if isinstance(node, Location))


def priced(question: Question) -> tuple[Network, Priced]:
    """The search's own steps as a graph, for listing ways. Node 0 is the start, and marsh costs the allowance."""
    situation, stack, start, _, move_kind = question
    network = network_for(situation, stack, start, move_kind)
    graph: Priced = nx.DiGraph()
    graph.add_nodes_from(range(network.size))
    for node in range(network.size):
        for cost, to, rank in network.steps_from(node):
            graph.add_edge(node, to, mf=cost / 2, rank=rank)
        for to, _, price in network.hops[node]:
            if price.takes_all and not price.from_below:
                graph.add_edge(node, to, mf=question.choices.walk.mf, rank=0)
    return network, graph


def path_through(network: Network, graph: Priced, nodes: Sequence[int]) -> Path:
    ranks = accumulate((graph.edges[step]["rank"] for step in pairwise(nodes)), initial=0)
    return network.path(list(zip(nodes, ranks, strict=True)))
