"""How far an element or a group can go straight ahead, or along its road."""

from collections.abc import Callable, Sequence
from math import inf

from rules.dba.armies.troops import Family
from rules.dba.features.kinds import Going
from rules.dba.moves.formations import following_road
from rules.dba.moves.groups import as_column
from rules.dba.moves.move import IllegalMoveError, Move, MoveKind, Ruling
from rules.dba.moves.referee import judge
from rules.dba.moves.way.going import DEEP_RIVER, KEEP_AWAY, RIVER_MOVE, SLOW_RIVER
from rules.dba.moves.way.surroundings import corridor_of, ground_is_open, troops_by
from rules.dba.moves.way.tracks import front_edge_of
from rules.dba.play.bases import TOUCH, Base, base_at, on_table, run_to_base, run_to_table_edge
from rules.dba.play.contacts import near
from rules.dba.play.outlines import Outline
from rules.dba.play.paces import allowance, passes_through
from rules.dba.play.room import ground_has_room, solids
from rules.dba.play.state import BEFORE_THE_FIGHTING, Element, Phase, State
from rules.dba.play.threat_zones import ZONE_DEPTH, zones_of
from rules.dba.side import Role

#: A move that must stop short of something stops by this much.
SHORT = 0.02
_HALVINGS = 12


def as_mover(state: State, role: Role) -> State:
    """The table with this side about to move and PIPs to spare: in the present bound if it is theirs, or the next."""
    if state.to_move is not role:
        state = state.rested()._replace(bound=state.bound + 1, to_move=role)
    return state._replace(phase=Phase.MOVES, pips=None)


def at_next_moves(state: State, role: Role) -> State:
    """As `as_mover`, but two bounds on for a side whose moves in this bound are over."""
    if role is state.to_move and state.phase not in BEFORE_THE_FIGHTING:
        state = as_mover(state, role.enemy)
    return as_mover(state, role)


def move_ahead(state: State, element: Element) -> float:
    """How far an element could go straight ahead in one move if no troops were in the way. A road may bend."""
    if element.place:
        return allowance(element.troop, Going.GOOD) if state.stronghold_of(element) else 0
    straight = ground_allows(state, [element])
    if not state.ground.road_under(element.base):
        return straight

    def has_room(distance: float) -> bool:
        try:
            (track,) = following_road(state.ground, [element], distance)
        except IllegalMoveError:  # the road ends
            return False
        is_stopped = any(track.enters(one.outline) for one in solids(state))
        return ground_has_room(state, element, track.end) and not is_stopped

    return max(straight, _longest(allowance(element.troop, Going.GOOD), has_room))


def ground_allows(state: State, movers: Sequence[Element]) -> float:
    """How far the ground lets an element or group go straight ahead, off a road. An untried river is taken as slow."""
    ground, river_class = state.ground, state.river_class or SLOW_RIVER
    wide = len(movers) > 1 and not as_column(ground, movers)
    barred_from_bad = wide and any(one.troop.family is not Family.Ps for one in movers)
    most = float(min(allowance(one.troop, Going.GOOD) for one in movers))
    walls = solids(state)
    for one in movers:
        base = one.base
        most = min(most, run_to_table_edge(base, base.fx, base.fy, ground.size))
        for solid in walls:
            most = min(most, solid.outline.run_to(base, base.fx, base.fy, most))
        for area, going in ground.slow_going(one.troop, state.plough_rough):
            slowed = 0 if going is Going.BAD and (barred_from_bad or one.troop.wheeled) else allowance(one.troop, going)
            if slowed < most:
                most = min(most, max(_run_to(area.outline, base, most), slowed))
        if river_class < SLOW_RIVER:
            continue
        for river in ground.rivers:
            if wide and river_class >= DEEP_RIVER:
                most = min(most, _run_to(river.outline, base, most))
            most = min(most, max(_run_to(river.outline, front_edge_of(base), most), RIVER_MOVE))
    return most


def furthest_ahead(state: State, ids: tuple[int, ...], most: float = inf) -> Ruling | None:
    """The longest legal move straight ahead, up to `most`, that an element or group has. It may end in contact."""
    movers = [state.elements[index] for index in ids]
    if any(one.place for one in movers):
        return None
    most = min(most, *(allowance(one.troop, Going.GOOD) for one in movers))
    corridor = corridor_of(movers, most)
    open_ground = on_table(corridor, state.ground.size) and ground_is_open(state, corridor, movers[0])
    stops = [] if open_ground else _stops_at_places(state, movers, most)
    most = most if open_ground else min(most, ground_allows(state, movers))
    most, more = _stops_at_troops(movers, troops_by(state, corridor, movers), most)
    for distance in sorted({stop for stop in (most, *stops, *more) if TOUCH < stop <= most}, reverse=True):
        ruling = judge(state, Move(MoveKind.ADVANCE, ids, distance), strict=True)
        if ruling.legal:
            return ruling
    return None


def furthest_along_road(state: State, ids: tuple[int, ...], most: float = inf) -> Ruling | None:
    """The longest legal move along its road, up to `most`, that an element or column has."""
    movers = [state.elements[index] for index in ids]
    if any(one.place or not state.ground.road_under(one.base) for one in movers):
        return None
    most = min(most, *(allowance(one.troop, Going.GOOD) for one in movers))
    unpaid = state._replace(pips=None)
    distance = _longest(most, lambda distance: judge(unpaid, Move(MoveKind.ROAD, ids, distance), strict=True).legal)
    ruling = judge(state, Move(MoveKind.ROAD, ids, distance), strict=True)
    return ruling if ruling.legal else None


def _run_to(outline: Outline, base: Base, most: float) -> float:
    return 0 if outline.overlaps(base) else outline.run_to(base, base.fx, base.fy, most)


def _longest(most: float, allowed: Callable[[float], bool]) -> float:
    """The longest distance that is allowed, by bisection, less the overlap that the tolerance would let pass."""
    if allowed(most):
        return most
    short, long = 0.0, most
    for _ in range(_HALVINGS):
        middle = (short + long) / 2
        short, long = (middle, long) if allowed(middle) else (short, middle)
    return max(short - TOUCH, 0)


def _stops_at_troops(movers: Sequence[Element], others: Sequence[Element], most: float) -> tuple[float, list[float]]:
    """How far troops let a move straight ahead go, and the shorter distances at which it may have to end."""
    stops = []
    if others:
        for mover in movers:
            base = mover.base
            dx, dy = base.fx, base.fy
            for other in near(base.advanced(most / 2), others, most / 2 + ZONE_DEPTH):
                run = run_to_base(base, dx, dy, other.base)
                if other.role is mover.role and passes_through(mover.troop, other.troop):
                    stops.append(run)
                    continue
                most = min(most, run)
                if other.role is not mover.role:
                    stops.append(run - SHORT)
                    stops += (run_to_base(base, dx, dy, zone) - SHORT for zone in zones_of(other))
                    if mover.moves:
                        its = other.base
                        margin = 2 * KEEP_AWAY
                        round_him = base_at(*its.at(0, KEEP_AWAY), its.facing, its.depth + margin, its.width + margin)
                        stops.append(run_to_base(base, dx, dy, round_him) - SHORT)
    return most, stops


def _stops_at_places(state: State, movers: Sequence[Element], most: float) -> list[float]:
    """Just short of each camp, city or fort, and of its threat zone."""
    stops = []
    for mover in movers:
        base = mover.base
        dx, dy = base.fx, base.fy
        for held in state.strongholds():
            stops.append(held.outline.run_to(base, dx, dy, most + SHORT) - SHORT)
            if state.holder(held) is not mover.role and held.outline.near(base.x, base.y, most + 2 * ZONE_DEPTH):
                stops.append(held.outline.gap(base) - ZONE_DEPTH - SHORT)
    return stops
