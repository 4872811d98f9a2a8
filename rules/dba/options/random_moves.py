"""Legal moves drawn at random, of every kind."""

from random import Random

from rules.dba.features.kinds import Going
from rules.dba.moves.groups import connected, groups
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.places import inwards
from rules.dba.moves.referee import judge
from rules.dba.options.contact_moves import assault_move, contact_moves
from rules.dba.options.reach import furthest_ahead, furthest_along_road
from rules.dba.play.bases import base_at
from rules.dba.play.outlines import nearest_on
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State

_TRIES, _LANDING_TRIES = 12, 200


def random_move(state: State, random: Random) -> Ruling | None:
    """A legal move that the side can pay for, or None if a few tries find none. Most go towards the enemy."""
    bodies = groups(state, state.to_move)
    bodies += [[one] for one in state.elements if one.role is state.to_move and state.stronghold_of(one)]
    for _ in range(_TRIES if bodies else 0):
        (body,) = random.choices(bodies, [len(body) for body in bodies])
        ruling = _of_group(state, body, random) if len(body) > 1 and random.random() < 0.6 else None
        ruling = ruling or _of_one(state, random.choice(body), random)
        if ruling and ruling.legal:
            return ruling
    return None


def random_landing(state: State, random: Random) -> Ruling | None:
    """A legal arrival of the landing party, in line or in column with its back to the water, if we find one."""
    party = state.landing_party()
    for _ in range(_LANDING_TRIES if party and state.ground.waterways else 0):
        water = random.choice(state.ground.waterways).outline
        side = random.choice(water.sides)
        shore = nearest_on(side, (random.uniform(0, state.ground.size), random.uniform(0, state.ground.size)))
        inland = base_at(*shore, inwards(water, shore) + 180, 0).advanced(len(party) * 2)
        in_line, ahead, bases = random.random() < 0.5, 0.0, []
        for index, one in enumerate(party):
            bases.append(
                base_at(*(inland.at(index, 0) if in_line else inland.at(0, ahead)), inland.facing, one.base.depth)
            )
            ahead -= one.base.depth
        run = min(water.run_to(base, -base.fx, -base.fy, len(party) * 3) for base in bases)
        poses = tuple((*base.at(0, -run), base.facing) for base in bases)
        ruling = judge(state, Move(MoveKind.LAND, tuple(one.id for one in party), landing=poses))
        if ruling.legal:
            return ruling
    return None


def _of_group(state: State, body: list[Element], random: Random) -> Ruling | None:
    if random.random() < 0.3:
        body = random.choice(connected(state.ground, random.sample(body, random.randint(2, len(body)))))
    ids, choice = tuple(one.id for one in body), random.random()
    if choice < 0.7:
        return furthest_along_road(state, ids) or furthest_ahead(state, ids)
    if choice < 0.9:
        degrees = random.uniform(-90, 90) / len(body)
        return judge(state, Move(MoveKind.ADVANCE, ids, random.random(), degrees, onward=random.random()))
    return judge(state, Move(MoveKind.COLUMN, tuple(random.sample(ids, len(ids))), random.uniform(0.5, 2)))


def _of_one(state: State, element: Element, random: Random) -> Ruling | None:
    ids, base, choice = (element.id,), element.base, random.random()
    if choice < 0.5:
        attacks = [ruling for _, _, ruling in contact_moves(state, element, find_detours=False)]
        attacks += filter(None, (assault_move(state, element, held) for held in state.strongholds()))
        if attacks:
            return judge(state, random.choice(attacks).move._replace(conforms=random.random() < 0.5), False)
    if choice < 0.7:
        return furthest_along_road(state, ids) or furthest_ahead(state, ids)
    most = allowance(element.troop, Going.GOOD)
    if choice < 0.75:
        kind = random.choice((MoveKind.DISMOUNT, MoveKind.ENTER, MoveKind.GATES, MoveKind.ADVANCE))
        return judge(state, Move(kind, ids, -most, to=(base.x, base.y, base.facing)), find_detours=False)
    x, y = base_at(base.x, base.y, random.uniform(0, 360), 0).at(0, random.uniform(0, most))
    facing = base.facing + random.choice((0, random.uniform(-180, 180)))
    return judge(state, Move(MoveKind.SINGLE, ids, to=(x, y, facing)), find_detours=False)
