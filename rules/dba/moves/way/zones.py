"""What a threat zone allows an element or group to do."""

from collections.abc import Container, Sequence
from math import dist

from rules.dba.board import TOLERANCE
from rules.dba.moves.move import IllegalMoveError
from rules.dba.moves.way.going import pace_on
from rules.dba.moves.way.tracks import Track
from rules.dba.play.bases import (
    SAME_FACING,
    TOUCH,
    Base,
    overlap,
    run_to_base,
    run_to_table_edge,
    touch,
    turn_between,
)
from rules.dba.play.ground import Stronghold
from rules.dba.play.outlines import point_to_segment
from rules.dba.play.room import solids
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import ZONE_DEPTH, in_zone_round, threatening_places, zones_of
from rules.dba.play.touching import edge_met

_RULE = "it may only line up with that enemy's front, advance towards it, or alone go straight back for its whole move"
_LEAST_APPROACH = 0.1  # the cosine of the widest angle at which an element still heads for an enemy's front


def check_zones(
    state: State, tracks: Sequence[Track], others: Sequence[Element], ignored: Container[int], on_the_way: bool = True
) -> None:
    """Refuse a move that starts in a threat zone, or enters one, and does not answer it. A group is judged as one."""
    role = tracks[0].element.role
    met = []
    for enemy in others:
        if enemy.role is not role and enemy.id not in ignored:
            for zone in zones_of(enemy):
                inside = [one for one in tracks if _reaches(one, zone, on_the_way)]
                if inside:
                    met.append((enemy, zone, inside))
    places = [(held, inside) for held in threatening_places(state, role) if (inside := _round(held, tracks))]
    if not (met or places) or _retires(state, tracks, others):
        return
    answered = [zone for enemy, zone, inside in met if _is_answered(inside, enemy, zone)]
    approached = [held for held, inside in places if any(_approaches(one, held) for one in inside)]
    # The enemy that is answered excuses the other zones in which the move ends, and those beside his own.
    at_the_start = [zone for _, zone, inside in met if any(overlap(one.start, zone) for one in inside)]
    for enemy, zone, inside in met:
        if zone in answered or ((answered or approached) and any(overlap(one.end, zone) for one in tracks)):
            continue
        chosen = [one for one in answered if one in at_the_start] if zone in at_the_start else answered
        if not chosen or (zone not in at_the_start and not any(touch(zone, one) for one in chosen)):
            raise _refusal(inside[0].element, zone in at_the_start, enemy.label, enemy)
    for held, inside in places:
        if held not in approached and not answered:
            raise _refusal(inside[0].element, in_zone_round(inside[0].start, held), held.label)


def _refusal(element: Element, starts_inside: bool, threat: str, *enemy: Element) -> IllegalMoveError:
    where = f"{element.label} {'is in' if starts_inside else 'would enter'} the threat zone of {threat}"
    return IllegalMoveError("threat zone", f"{where}; {_RULE}", element, *enemy)


def _reaches(track: Track, zone: Base, on_the_way: bool) -> bool:
    return overlap(track.start, zone) or (track.hits(zone) if on_the_way else overlap(track.end, zone))


def _round(held: Stronghold, tracks: Sequence[Track]) -> list[Track]:
    """The tracks that are in the zone round a place at some time."""
    near = held.outline.near
    close = [one for one in tracks if near(one.end.x, one.end.y, one.length + one.end.depth + ZONE_DEPTH + 1)]
    return [one for one in close if any(in_zone_round(base, held) for base in one.ground_covered())]


def _retires(state: State, tracks: Sequence[Track], others: Sequence[Element]) -> bool:
    """Whether one element goes straight back for its whole move, or until something stops it."""
    if len(tracks) > 1 or not tracks[0].is_straight_back():
        return False
    (track,) = tracks
    end, dx, dy = track.end, -track.end.fx, -track.end.fy
    further = Track(track.element, (track.start, end.advanced(-4 * TOUCH)))
    pace = pace_on(state, further)
    if further.length > pace.allowance or run_to_table_edge(end, dx, dy, state.ground.size) <= TOUCH:
        return True
    if any(run_to_base(end, dx, dy, other.base) <= TOUCH for other in others):
        return True
    return any(further.enters(solid.outline) for solid in solids(state))


def _is_answered(tracks: Sequence[Track], enemy: Element, zone: Base) -> bool:
    """Those who start in a zone must answer it. A friend who swings into it does so for them only by making contact."""
    held = [one for one in tracks if overlap(one.start, zone)]
    if held and not any(edge_met(one.end, enemy.base) for one in tracks):
        return any(_answers(one, enemy, zone) for one in held)
    return any(_answers(one, enemy, zone) for one in tracks)


def _answers(track: Track, enemy: Element, zone: Base) -> bool:
    """Whether an element moves into contact with an enemy, lines up with him, or advances towards him."""
    start, end = track.start, track.end
    if edge_met(end, enemy.base):
        return True
    if not overlap(end, zone):
        return False
    heads_for_him = end.fx * zone.fx + end.fy * zone.fy < -_LEAST_APPROACH
    if not heads_for_him and run_to_base(end, end.fx, end.fy, enemy.base) > ZONE_DEPTH + end.depth + end.width:
        return False
    if not overlap(start, zone):
        return True
    edge = zone.corners[2], zone.corners[3]
    before, after = point_to_segment(start.front, edge), point_to_segment(end.front, edge)
    if track.is_straight_ahead():
        return after < before
    turns = [abs(turn_between(base.facing, zone.facing + 180)) for base in (start, end)]
    offsets = [abs(zone.seen(base.front)[0]) for base in (start, end)]
    if turns[1] <= SAME_FACING and offsets[1] <= TOUCH:
        was_lined_up = turns[0] <= SAME_FACING
        return after <= before + TOUCH or not was_lined_up
    return after <= before + TOUCH and turns[1] <= turns[0] + SAME_FACING and offsets[1] <= offsets[0] + TOUCH


def _approaches(track: Track, held: Stronghold) -> bool:
    """Whether an element ends with its front against a place, or facing it and nearer than it began."""
    start, end = track.start, track.end
    if held.outline.touched_by(end.front_edge):
        return True
    wall = held.outline.nearest(end.front)
    nearer = dist(end.front, wall) <= dist(start.front, held.outline.nearest(start.front)) + TOLERANCE
    return nearer and end.seen(wall)[1] > 0 and in_zone_round(end, held)
