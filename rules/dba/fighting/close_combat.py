"""The close combats of a position, with overlaps, support and flank attacks worked out from the table."""

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.combat.contact import gives_flank_support
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import Going
from rules.dba.fighting.fight import Fight, Party, lone_fighter
from rules.dba.fighting.high_ground import holds_a_bank, is_uphill
from rules.dba.fighting.melee import Melee, is_wagon_at_rest, melee_of
from rules.dba.play.bases import TOUCH, Base, point_gap
from rules.dba.play.contacts import Contact, near
from rules.dba.play.state import Element, State
from rules.dba.play.touching import FLANKS, Face, beside, corner_to_corner, facing_edge, flank_to_flank

_NEAR_THE_TABLE_EDGE = 1  # BW from a table edge, inside which a front corner is overlapped
_CLOCKWISE = tuple(Face)


def pairs_to_fight(state: State) -> list[tuple[int, int]]:
    """The ids of the two elements in each combat that is still to be fought in this bound, the mover's first."""
    due = state.fighting.to_fight
    if due is None:
        return list(melee_of(state).pairs)
    return [pair for pair in melee_of(state).pairs if pair in due] if due else []


def combats(state: State) -> list[Fight]:
    """The combats that are still to be fought in this bound, each as it would be if it were fought next."""
    return [combat_between(state, *pair) for pair in pairs_to_fight(state)]


def combat_between(state: State, first: int, second: int) -> Fight:
    """These two must be one of the position's pairs."""
    melee, one, other = melee_of(state), state.elements[first], state.elements[second]
    return Fight(_party(state, melee, one, other), _party(state, melee, other, one))


def _party(state: State, melee: Melee, own: Element, enemy: Element) -> Party:
    fighter = lone_fighter(state, own)
    if own.place:
        others = tuple(one for one in melee.assaults[own.id] if one.id != enemy.id)
        return Party(own, fighter._replace(overlaps=len(others)), attackers=others)

    edge = melee.edge[own.id]
    turns = _CLOCKWISE.index(edge) if edge is not Face.FRONT and is_wagon_at_rest(state, own) else 0
    faces_away = edge is not Face.FRONT and not turns
    attacks = _attacks(melee, own, turns)
    attackers = tuple(state.elements[one] for one in dict.fromkeys(attacks.values()) if one != enemy.id)
    fighter = fighter._replace(
        flanked=sum(1 for face in FLANKS if face in attacks),
        attacked_in_rear=Face.REAR in attacks,
        hemmed_in=not attacks and any(_turned(one.face, turns) is not Face.FRONT for one in melee.on.get(own.id, ())),
        faces_away=faces_away,
    )
    if enemy.place:
        return Party(own, fighter, attackers=attackers)

    neighbours = near(own.base, state.elements)
    overlaps = _overlaps(state, melee, own, enemy, fighter, neighbours, turns)
    overlaps = {face: by for face, by in overlaps.items() if face not in attacks}
    rank = melee.second_rank.get(own.id)
    line = [
        one
        for one in neighbours
        if one.role is own.role and gives_flank_support(one.troop, own.troop) and beside(own.base, one.base)
    ]
    fighter = fighter._replace(
        rear=rank is not None,
        beside=bool(line),
        uphill=is_uphill(state, own, enemy) or holds_a_bank(state, own, enemy),
        overlaps=len(overlaps),
    )
    overlappers = tuple(one for one in overlaps.values() if one)
    return Party(own, fighter, (rank, *line) if rank else tuple(line), overlappers, attackers)


def _turned(face: Face, turns: int) -> Face:
    """What an edge is to a war wagon that has taken the edge so many right angles clockwise as its front."""
    return _CLOCKWISE[_CLOCKWISE.index(face) - turns] if turns else face


def _attacks(melee: Melee, own: Element, turns: int) -> dict[Face, int]:
    """The enemy that is lined up on each flank and on the rear. A hit on its second rank is a hit on the element."""
    hits: list[Contact] = list(melee.on.get(own.id, ()))
    if rank := melee.second_rank.get(own.id):
        hits += melee.on.get(rank.id, ())
    is_wagon = own.troop.family is Family.WWg
    found: dict[Face, int] = {}
    for hit in hits:
        if (hit.full or is_wagon) and (face := _turned(hit.face, turns)) is not Face.FRONT:
            found.setdefault(face, hit.attacker)
    return found


def _overlaps(
    state: State, melee: Melee, own: Element, enemy: Element, fighter: Fighter, neighbours: list[Element], turns: int
) -> dict[Face, Element | None]:
    """Who overlaps each flank. It is nobody for the table's edge, or for an element that would not conform."""
    base = _facing_its_enemy(own, enemy, melee.edge[own.id]) if turns else own.base
    found: dict[Face, Element | None] = {}
    for contact in melee.on.get(own.id, ()):
        if _turned(contact.face, turns) is Face.FRONT:
            other = state.elements[contact.attacker]
            is_second = other.id != enemy.id and other.id not in melee.edge
            if is_second or (own.unconformed and not contact.full and other.id == enemy.id):
                found[_side_of(base, other)] = other if is_second else None
    ignores_corners = own.troop.family in (Family.Ps, Family.SCh)
    for other in neighbours:
        if other.role is not own.role and other.id != enemy.id:
            face = flank_to_flank(base, other.base)
            if not (face or ignores_corners or other.id in melee.engaged):
                face = corner_to_corner(base, other.base)
            if face:
                found[face] = other
    if not own.moves and fighter.going is Going.GOOD and own.troop.family not in (Family.LH, Family.Cv):
        for face in _flanks_at_the_edge(state, own, base, neighbours):
            found.setdefault(face, None)
    return found


def _facing_its_enemy(wagon: Element, enemy: Element, edge: Face) -> Base:
    """A war wagon as if it had turned: the square of it that is behind the attacked edge."""
    return facing_edge(enemy.base, Face.FRONT, wagon.base.depth if edge is Face.REAR else 1)


def _side_of(base: Base, other: Element) -> Face:
    return Face.RIGHT if base.seen(other.base.front)[0] > 0 else Face.LEFT


def _flanks_at_the_edge(state: State, own: Element, base: Base, neighbours: list[Element]) -> list[Face]:
    size, found = state.ground.size, []
    for face, corner in zip(FLANKS, base.front_edge, strict=True):
        if min(*corner, size - corner[0], size - corner[1]) < _NEAR_THE_TABLE_EDGE - TOLERANCE:
            friends = (one for one in neighbours if one.role is own.role and one.id != own.id)
            if not any(point_gap(friend.base, corner) <= TOUCH for friend in friends):
                found.append(face)
    return found
