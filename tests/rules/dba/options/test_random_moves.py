"""Random legal moves keep the position possible, and are judged the same on a table that is turned."""

import os
from itertools import combinations
from random import Random

import pytest

from rules.dba.features.feature import carried
from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.referee import judge
from rules.dba.options.general_advance import pips_to_advance
from rules.dba.options.random_moves import random_landing, random_move
from rules.dba.options.reach import as_mover
from rules.dba.play.start import position_problems
from rules.dba.play.state import Phase
from rules.dba.side import Place
from tests.support.dba_moves import advance, at, position, verdict
from tests.support.dba_terrain import block, corners, line, oval

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 3))
TYPES = ["Sp", "4Pk", "Ps", "Cv", "LH", "El", "3Wb", "WWg", "6Kn", "4Bw"]
MIDDLE = (7.5, 7.5)


def battle(seed, degrees):
    """Two lines, a wood, a city, a road and a river, all turned about the middle of the table."""
    random = Random(seed)

    def turned(*points):
        return carried(points, degrees, MIDDLE, MIDDLE)

    own, enemy = (
        [at(random.choice(TYPES), *turned((5 + file, y))[0], facing + degrees) for file in range(6)]
        for y, facing in ((5.5, 0), (9.5, 180))
    )
    features = [
        oval("wood", *turned((10, 7.5))[0], 3, 2, angle=degrees + 20),
        {"kind": "city", "outline": turned(*corners(2, 6, 4, 8)), "gates": turned((3, 6), (3, 8))},
        line("road", *turned((7, 1), (7, 7), (5, 14))),
        line("river", *turned((1, 8.6), (14, 8.6))),
    ]
    return position(own, enemy, *features, river_class=random.randint(1, 6))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_moves(seed):
    random, degrees, moves = Random(seed), 90 * (seed % 3 + 1), 0
    state, twin = battle(seed, 0), battle(seed, degrees)
    for _ in range(8):
        state, twin = (as_mover(one, one.to_move.enemy)._replace(pips=5) for one in (state, twin))
        while ruling := random_move(state, random):
            move, moves = ruling.move, moves + 1
            if move.to:
                move = move._replace(to=(*carried([move.to[:2]], degrees, MIDDLE, MIDDLE)[0], move.to[2] + degrees))
            other = judge(twin, move)
            assert (verdict(other), other.pips, other.contacts) == (verdict(ruling), ruling.pips, ruling.contacts)
            state, twin = ruling.after, other.after
            assert state.pips >= 0
            assert position_problems(state) == []
        state, twin = turn_to_face(state), turn_to_face(twin)
        assert position_problems(state) == []
    assert moves >= 8


def test_a_random_landing_is_found():
    party = [{"type": troop, "place": "landing"} for troop in ("Sp", "Cv", "Ps")]
    state = position(party, [], block("waterway", 0, 0, 2, 15), phase=Phase.LANDING)
    assert len(random_landing(state, Random(1)).after.standing()) == 3


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_pips_to_advance_are_the_fewest_of_any_division_into_legal_moves(seed):
    random = Random(seed)
    spots = random.sample([(5 + file, 5 - rank / 2) for file in range(4) for rank in range(2)], 6)
    own = [at(random.choice(["Ps", "Ps", "4Ax"]), *spot) for spot in spots]
    general = at("Cv", 12, 12, general=True)
    features = block("wood", 3, 3, random.uniform(5, 8), 9), line("road", (8, 0), (8, 15))
    state = position([*own, general], [], *features)

    def price(ids):
        """Friends who are not in the move are taken to have gone first."""
        alone = state.with_elements(
            *(one._replace(place=Place.LOST) for one in state.elements[:6] if one.id not in ids)
        )
        rulings = (advance(alone, distance, ids) for distance in (0.1, 2, 3))
        return min((ruling.pips for ruling in rulings if ruling.legal), default=99)

    fewest = {(): 0}
    for ids in (ids for size in range(1, 7) for ids in combinations(range(6), size)):
        parts = [part for part in fewest if part and part[0] == ids[0] and set(part) < set(ids)]
        fewest[ids] = min([price(ids), *(fewest[part] + fewest[tuple(sorted({*ids} - {*part}))] for part in parts)])
    assert pips_to_advance(state, state.to_move) == fewest[tuple(range(6))] + 1  # and 1 for the general
