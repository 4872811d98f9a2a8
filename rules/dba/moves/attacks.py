"""Which contacts with the enemy a move may end in."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.combat.factors import MOST_ASSAULTERS
from rules.dba.moves.move import IllegalMoveError, warning
from rules.dba.moves.way.tracks import Track
from rules.dba.play.bases import TOUCH, Base, run_to_base, touch
from rules.dba.play.contacts import assaulted, assaulters
from rules.dba.play.ground import Stronghold
from rules.dba.play.outlines import point_to_segment
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, edge_met, fronts_touch, in_full_contact
from rules.dba.side import Place
from rules.problems import Problem

GATE_REACH = 0.25  # An element is at a gate if its front edge is this near to it.


class Attack(NamedTuple):
    """A mover, where its move ends, with its front against an edge of an enemy."""

    mover: Element
    target: Element
    face: Face


def attacks_made(tracks: Sequence[Track], others: Sequence[Element]) -> list[Attack]:
    """The legal contacts in which a move ends. A group needs only one; without any, nobody may run into an enemy."""
    found, faults = [], []
    for track in tracks:
        element, end = track.element, track.end
        for enemy in others:
            if enemy.role is element.role or not touch(end, enemy.base):
                continue
            face = Face.FRONT if fronts_touch(end, enemy.base) else edge_met(end, enemy.base)
            if face is None and run_to_base(end, end.fx, end.fy, enemy.base) > TOUCH:
                continue  # It is beside the enemy, or corner to corner with him.
            if not may_attack(element):
                message = f"{element.label} would touch {enemy.label}; {_never(element)} never move into contact"
                raise IllegalMoveError("contact", message, element, enemy)
            if fault := _fault(track, enemy.base, face):
                message = f"{element.label} would touch {enemy.label}, but {fault}"
                faults.append(IllegalMoveError("contact", message, element, enemy))
            elif face:
                found.append(Attack(element.at(end), enemy, face))
    if faults and not found:
        raise faults[0]
    return found


def may_attack(element: Element) -> bool:
    return not (element.troop.command or element.troop.wheeled)


def starts_clear_of(start: Base, target: Base, face: Face) -> bool:
    """Whether an element starts far enough round an enemy to attack this edge."""
    if face is Face.FRONT:
        return True
    corners = [target.seen(corner) for corner in start.corners]
    past_the_rear = [-ahead - target.depth for _, ahead in corners]
    if face is Face.REAR:
        return min(past_the_rear) >= -TOUCH
    past_the_flank = [(right if face is Face.RIGHT else -right) - 0.5 for right, _ in corners]
    return min(past_the_flank) >= -TOUCH or (max(past_the_flank) > TOUCH and max(past_the_rear) > TOUCH)


def assaults_made(after: State, movers: Sequence[Element], warnings: list[Problem]) -> list[Element]:
    """The defenders of the places that a move ends against. The movers are given as they stand after it."""
    defenders = []
    for element in movers:
        held = assaulted(after, element)
        if held and (defender := after.occupant(held)):
            if reason := _why_no_assault(after, element, held):
                raise IllegalMoveError("assault", f"{element.label} cannot assault {held.label}; {reason}", element)
            if element.troop.family is Family.WWg:
                message = f"{element.label} may assault {held.label} only if it is a mobile tower"
                warnings.append(warning("assault", message, element))
            defenders.append(defender)
    return defenders


def _why_no_assault(after: State, element: Element, held: Stronghold) -> str:
    family = element.troop.family
    if family is Family.SCh:
        return "scythed chariots never do"
    if family is not Family.WWg and not may_attack(element):
        return f"{_never(element)} never move into contact"
    if family is Family.El and held.place is not Place.CAMP:
        edge = element.base.front_edge
        if all(point_to_segment(gate, edge) > GATE_REACH for gate in held.gates):
            nearest = min((dist(gate, element.base.front) for gate in held.gates), default=None)
            where = "it has none marked" if nearest is None else f"the nearest is {nearest:.1f} BW away"
            return f"elephants do so only at a gate, and {where}"
    if len(assaulters(after, held)) > MOST_ASSAULTERS:
        return f"at most {MOST_ASSAULTERS} elements may"
    return ""


def _never(element: Element) -> str:
    family = element.troop.family
    return family.noun if family and not element.troop.command else "command posts, litters and command wagons"


def _fault(track: Track, target: Base, face: Face | None) -> str:
    if face is Face.FRONT:
        return ""
    if face is None:
        return "its front edge must meet the enemy's front edge, or lie along a flank or the rear"
    if not in_full_contact(track.end, target, face):
        return (
            "on the rear the whole edges must meet" if face is Face.REAR else "on a flank the front corners must meet"
        )
    if starts_clear_of(track.start, target, face):
        return ""
    if face is Face.REAR:
        return "to attack a rear it must start wholly beyond the line of that rear"
    return "to attack a flank it must start wholly beyond the line of that flank, or partly beyond it and the rear"
