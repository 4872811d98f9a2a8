"""Whom an element can contact in one move, and by which move."""

from collections.abc import Iterable, Iterator
from math import copysign, dist

from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import Going
from rules.dba.moves.attacks import may_attack, starts_clear_of
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.places import against
from rules.dba.moves.referee import RULES_OF_THE_WAY, judge
from rules.dba.moves.way.going import too_far_by_any_way
from rules.dba.options.reach import furthest_along_road
from rules.dba.play.bases import Base, base_at, corner_travel, point_gap, run_to_base, turn_between
from rules.dba.play.contacts import in_frontal_combat, near
from rules.dba.play.ground import Stronghold
from rules.dba.play.outlines import nearest_on
from rules.dba.play.paces import allowance
from rules.dba.play.room import has_room
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, facing_edge

_LEAST_TOUCH = 0.02  # how much of two front edges we bring together, where no more can be
_NEARLY_FULL = 0.1  # an offset at which it is still in the threat zone of the enemy's neighbour
_MOST_DETOURS = 2  # sought for one enemy
_STEEPEST = 80  # the widest angle at which we bring a front corner up to an enemy's front
_ASSAULT_SPOTS = 8


def can_contact(state: State, element: Element) -> list[Element]:
    """The enemies that an element can attack by one move of its own. Those in a camp, city or fort are assaulted."""
    if in_frontal_combat(state, element):
        return []
    enemies = _within_reach(state, element)
    found = {enemy.id for enemy in enemies if _first_legal(state, enemy, _moves_to(state, element, enemy, Face), True)}
    for held in state.strongholds():
        if assault := assault_move(state, element, held):
            found.update(assault.contacts)
    if by_road := furthest_along_road(state, (element.id,)):
        found.update(by_road.contacts)
    return [state.elements[index] for index in sorted(found)]


def contact_moves(state: State, element: Element, find_detours: bool = True) -> Iterator[tuple[Element, Face, Ruling]]:
    """Each edge of each enemy in the open that an element can attack, with a move that does so."""
    for enemy in _within_reach(state, element):
        for face in Face:
            if ruling := contact_move(state, element, enemy, face, find_detours):
                yield enemy, face, ruling


def contact_move(
    state: State, element: Element, enemy: Element, face: Face, find_detours: bool = True
) -> Ruling | None:
    """A legal move of one element into contact with this edge of an enemy, if we find one."""
    return _first_legal(state, enemy, _moves_to(state, element, enemy, (face,)), find_detours)


def assault_move(state: State, element: Element, held: Stronghold) -> Ruling | None:
    """A legal move of one element against a defended enemy camp, city or fort, if we find one."""
    defender, start, most = state.occupant(held), element.base, allowance(element.troop, Going.GOOD) + TOLERANCE
    if element.place or not defender or defender.role is element.role or not held.outline.within(start, most):
        return None
    nearest = sorted(
        (nearest_on(side, start.front) for side in held.outline.sides), key=lambda at: dist(at, start.front)
    )
    walls = [*nearest[:1], *map(held.outline.nearest, held.gates), *nearest[1:_ASSAULT_SPOTS]]
    ends = [against(held, wall, start.depth) for wall in walls]
    if (run := held.outline.run_to(start, start.fx, start.fy, most + 1)) <= most:
        ends.insert(0, start.advanced(run))
    for end in ends:
        if corner_travel(start, end) <= most:
            ruling = judge(state, single_move(element, end), strict=True)
            if ruling.legal and defender.id in ruling.contacts:
                return ruling
    return None


def single_move(element: Element, end: Base) -> Move:
    return Move(MoveKind.SINGLE, (element.id,), to=(end.x, end.y, end.facing))


def _within_reach(state: State, element: Element) -> list[Element]:
    if not may_attack(element):
        return []
    enemies, most = state.standing(element.role.enemy), allowance(element.troop, Going.GOOD)
    if not element.place:
        return near(element.base, enemies, most)
    held = state.stronghold_of(element)
    return [one for one in enemies if held and held.outline.within(one.base, most + TOLERANCE)]


def _first_legal(state: State, enemy: Element, moves: Iterable[Move], find_detours: bool) -> Ruling | None:
    """All the straight ways are tried before any detour, which takes much longer to find."""
    hindered = []
    for move in moves:
        ruling = judge(state, move, find_detours=False, strict=True)
        if enemy.id in ruling.contacts:
            return ruling
        if find_detours and not ruling.legal and ruling.problems[0].rule in RULES_OF_THE_WAY:
            hindered.append(move)
    rulings = (judge(state, move, strict=True) for move in hindered[:_MOST_DETOURS])
    return next((ruling for ruling in rulings if enemy.id in ruling.contacts), None)


def _moves_to(state: State, element: Element, enemy: Element, faces: Iterable[Face]) -> Iterator[Move]:
    """The moves against these edges of an enemy that are short enough, and that end where there is room."""
    start, most = element.base, allowance(element.troop, Going.GOOD) + TOLERANCE
    if not element.place and point_gap(enemy.base, start.front) > most + start.width / 2:
        return
    for face in sorted(faces, key=lambda face: face is Face.FRONT):  # The front has many places, and so comes last.
        full = facing_edge(enemy.base, face, start.depth)
        for end in (full, *_partly_in_front(start, full, enemy.base)) if face is Face.FRONT else (full,):
            if (element.place or _may_get_there(state, element, end, enemy, face)) and has_room(state, element, end):
                yield single_move(element, end)


def _may_get_there(state: State, element: Element, end: Base, enemy: Element, face: Face) -> bool:
    start = element.base
    if corner_travel(start, end) > allowance(element.troop, Going.GOOD) + TOLERANCE:
        return False
    return starts_clear_of(start, enemy.base, face) and not too_far_by_any_way(state, element, start, end)


def _partly_in_front(start: Base, full: Base, enemy: Base) -> Iterator[Base]:
    """Places short of full contact where the front edges still touch, so that conforming does the rest."""
    if (run := run_to_base(start, start.fx, start.fy, enemy)) < corner_travel(start, full) + 1:
        yield start.advanced(run)
    right, widest = full.seen(start.front)[0], 1 - _LEAST_TOUCH
    offsets = max(-widest, min(right, widest)), copysign(_NEARLY_FULL, right), widest, -widest
    for offset in dict.fromkeys(offsets):
        if abs(offset) > _LEAST_TOUCH:
            yield full.shifted(full.fy * offset, -full.fx * offset)
    if abs(turn := turn_between(full.facing, start.facing)) > 1:
        slanted = base_at(start.x, start.y, full.facing + copysign(min(abs(turn), _STEEPEST), turn), start.depth)
        corner = slanted.corners[0 if turn > 0 else 1]
        x, y = nearest_on((full.at(_LEAST_TOUCH - 0.5, 0), full.at(0.5 - _LEAST_TOUCH, 0)), corner)
        yield slanted.shifted(x - corner[0], y - corner[1])
