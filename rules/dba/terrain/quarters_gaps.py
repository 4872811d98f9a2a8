"""Where features may lie: quarters, gaps, and the corner of a walled place."""

from collections.abc import Callable, Iterator
from itertools import combinations

from shapely import MultiPoint, Point, union_all

from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE, Edge, bw, outer_edges, overlap, quarter_shares, quarter_square
from rules.dba.editions import Edition
from rules.dba.features.kinds import BUAS, SPILLING, WALLED, FeatureKind
from rules.dba.marks import fault, gap_between
from rules.dba.terrain import limits
from rules.dba.terrain.choice import is_obstacle
from rules.dba.terrain.sizes import areas_of
from rules.problems import Problem
from rules.prose import counted, listed

#: A typed gate is on the wall if it is this near.
_GATE_SLACK = 0.25


def quarter_problems(battle: Battle) -> Iterator[Problem]:
    if battle.edition is Edition.V2:
        yield from _spread(battle, lambda kind: True, limits.QUARTERS_WITH_TERRAIN, "a feature")
        yield from _spread(battle, is_obstacle, limits.QUARTERS_WITH_OBSTACLES, "bad going, a river or a waterway")
        return
    for piece in battle.pieces():
        shares = quarter_shares(piece.shape, battle.size)
        home = piece.feature.quarter or next(iter(shares), None)
        if home is None or battle.hill_under(piece):
            continue
        if home not in shares:
            message = f"{piece.label} was rolled for quarter {home} but lies in {_quarters(list(shares))}"
            yield fault("quarters", message, piece.part, at=quarter_square(home, battle.size))
        elif piece.kind.is_area:
            yield from _area_fit(piece, home, shares, battle)
        elif len(shares) != 2:
            message = f"{piece.label} lies in {_quarters(list(shares))}; it should lie in two that are side by side"
            yield fault("quarters", message, piece.part, soft=True)


def _area_fit(piece: Piece, home: int, shares: dict[int, float], battle: Battle) -> Iterator[Problem]:
    others = [quarter for quarter in shares if quarter != home]
    beyond = piece.shape.intersection(battle.board).difference(quarter_square(home, battle.size))
    if others and piece.kind not in SPILLING:
        depth = max(edge.reach(piece.shape, battle.size)[1] for edge in outer_edges(home)) - battle.size / 2
        message = f"{piece.label} reaches {bw(depth)} BW out of quarter {home}; it must lie wholly in its quarter"
        yield fault("quarters", message, piece.part, at=beyond)
    elif len(others) > 1:
        message = f"{piece.label} lies in {_quarters(list(shares))}; it may reach into only one beside its own"
        yield fault("quarters", message, piece.part, at=beyond)
    elif others and shares[others[0]] > shares[home] + TOLERANCE:
        share = shares[others[0]] / sum(shares.values())
        message = f"{share:.1%} of {piece.label} is in quarter {others[0]}; its larger part must be in quarter {home}"
        yield fault("quarters", message, piece.part, at=beyond)
    elif not others and piece.kind is FeatureKind.PLOUGH:
        message = f"{piece.label} lies wholly in quarter {home}; it should reach into a second quarter"
        yield fault("quarters", message, piece.part, soft=True)


def _spread(battle: Battle, counts: Callable[[FeatureKind], bool], least: int, what: str) -> Iterator[Problem]:
    shapes = [feature.shape for feature in battle.features if counts(feature.kind)]
    held = {quarter for shape in shapes for quarter in quarter_shares(shape, battle.size)}
    if len(held) < least:
        yield fault("quarters", f"there is {what} in {counted(len(held), 'quarter')}; it needs {least}")


def _quarters(quarters: list[int]) -> str:
    return f"{'quarters' if len(quarters) > 1 else 'quarter'} {listed(map(str, sorted(quarters))) or 'none'}"


def gap_problems(battle: Battle) -> Iterator[Problem]:
    areas = areas_of(battle)
    for one, other in combinations(areas, 2):
        distance, overlaps = one.shape.distance(other.shape), overlap(one.shape, other.shape)
        if distance < limits.GAP - TOLERANCE:
            message = f"{one.label} is {bw(distance)} BW from {other.label}; it needs {limits.GAP}"
            if overlaps:
                message = f"{one.label} overlaps {other.label}; it needs {limits.GAP} BW between them"
            soft = battle.edition is Edition.V3 and not overlaps and (one.kind in BUAS or other.kind in BUAS)
            yield fault("gaps", message, one.part, other.part, at=gap_between(one.shape, other.shape), soft=soft)
    for piece in areas:
        yield from _edge_gaps(piece, battle)
        for water in battle.pieces(FeatureKind.WATERWAY):
            if overlap(piece.shape, water.shape):
                message = f"{piece.label} overlaps {water.label}"
                yield fault("gaps", message, piece.part, water.part, at=gap_between(piece.shape, water.shape))


def _edge_gaps(piece: Piece, battle: Battle) -> Iterator[Problem]:
    least = 0 if piece.kind in BUAS else limits.limits_of(battle.edition, battle.scale).edge_gap
    for edge in Edge:
        near, _ = edge.reach(piece.shape, battle.size)
        if near < -TOLERANCE:
            message = f"{piece.label} hangs {bw(-near)} BW over the {edge} edge, off the board"
            yield fault("board edges", message, piece.part, at=piece.shape.difference(battle.board))
        elif near < least - TOLERANCE:
            message = f"{piece.label} is {bw(near)} BW from the {edge} edge; it needs {least:g}"
            yield fault("board edges", message, piece.part, at=gap_between(piece.shape, edge.line(battle.size)))


def walled_place_problems(battle: Battle) -> Iterator[Problem]:
    rules = limits.limits_of(battle.edition, battle.scale)
    for piece in battle.pieces(*WALLED):
        if piece.kind is FeatureKind.BUA and battle.edition is Edition.V3:
            continue  # it may be a hamlet
        reaches = {edge: edge.reach(piece.shape, battle.size)[1] for edge in Edge}
        corner = [min(axis, key=reaches.__getitem__) for axis in ((Edge.NORTH, Edge.SOUTH), (Edge.EAST, Edge.WEST))]
        if far := [edge for edge in corner if reaches[edge] > rules.corner + TOLERANCE]:
            how_far = listed(f"{bw(reaches[edge])} BW from the {edge} edge" for edge in far)
            message = (
                f"{piece.label} reaches {how_far}; all of it must be within {rules.say(rules.corner)} of two edges"
            )
            beyond = union_all([edge.band(rules.corner, battle.size, battle.size) for edge in far])
            yield fault("built-up areas", message, piece.part, at=piece.shape.intersection(beyond))
        if battle.edition is Edition.V3:
            yield from _gates(piece)


def _gates(piece: Piece) -> Iterator[Problem]:
    gates, most = piece.feature.gates, limits.MOST_GATES[piece.kind]
    if not gates:
        yield fault("gates", f"{piece.label} has no gate marked; it needs one", piece.part, soft=True)
    if len(gates) > most:
        message = f"{piece.label} has {len(gates)} gates; the most is {most}"
        yield fault("gates", message, piece.part, at=MultiPoint(gates))
    for gate in map(Point, gates[:most]):
        if (distance := piece.shape.exterior.distance(gate)) > _GATE_SLACK + TOLERANCE:
            message = f"a gate of {piece.label} is {bw(distance)} BW from its wall; it must be in the wall"
            yield fault("gates", message, piece.part, at=gap_between(gate, piece.shape.exterior))
