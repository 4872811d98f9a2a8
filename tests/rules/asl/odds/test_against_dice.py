"""The exact chance of arriving against a simulation with dice, on seeded random positions and routes."""

import os
import random
from math import prod, sqrt

import pytest

from planner.asl.routes.question import ask
from rules.asl.map.hexes import Location
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Limits, Orders
from rules.asl.movement.referee import play_route
from rules.asl.odds.arrives import arrives
from rules.asl.posts import InCover
from rules.asl.special_moves.assault_dash import ASSAULT
from tests.support.fire_by_dice import FINAL, FIRST, FRESH, Enemy, Firer, Movers, Opening, Trap
from tests.support.tables import game

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 12))
GAMES = 4000
SQUADS = {"4-6-7": (4, 6, 1), "4-4-7": (4, 4, 1), "8-3-8": (8, 3, 1), "4-3-6": (4, 3, 2)}  # the last is the cowering
GUNS = {"": (), " + LMG": ((3, 8, 1),), " + MMG": ((5, 12, 2),), " + HMG": ((7, 16, 3),)}
LEADERS = {"": None, ", 8-0": 0, ", 9-1": -1, ", 6+1": 1}
MOVERS = {
    "4-6-7": Movers((7,), None),
    "4-6-8": Movers((8,), None),
    "4-6-8, 4-6-7": Movers((8, 7), None),
    "4-6-7, 4-6-7, 9-1": Movers((7, 7), (9, -1)),
    "4-6-8, 10-3": Movers((8,), (10, -3)),
}
BOARD = {"columns": 11, "rows": 8}


class Position:
    def __init__(self, rng):
        self.rng, self.area = rng, game(BOARD).situation.map
        hexes = sorted(self.area.cells)
        self.start, self.friend, *held = rng.sample(hexes, rng.choice([3, 3, 4]))
        self.free = [hex for hex in hexes if hex not in (self.friend, *held)]
        near = [hex for hex in self.free if hex.distance_to(self.start) in (1, 2)]
        self.mined, self.swept = rng.choice(near), rng.choice(near)
        self.holes = {hex for hex in self.free if rng.random() < 0.5}
        self.enemies, self.texts = {}, []
        for hex in held:
            squad, gun, leader = (rng.choice(list(each)) for each in (SQUADS, GUNS, LEADERS))
            mark = rng.choice([FRESH, FRESH, FRESH, FIRST, FINAL])
            firepower, normal, cowers = SQUADS[squad]
            self.enemies[hex] = Enemy(((firepower, normal, 0), *GUNS[gun]), LEADERS[leader], cowers, mark)
            self.texts.append(f"{self.area.name(hex)}={'' if mark == FRESH else mark} {squad}{gun}{leader}")
        stack, self.concealed = rng.choice(list(MOVERS)), rng.random() < 0.4
        self.movers = MOVERS[stack]
        self.stack = ", ".join(f"concealed {unit}" for unit in stack.split(", ")) if self.concealed else stack
        self.at, self.orders, self.dangers = self.start, [], []

    def table(self):
        name = self.area.name
        return game(
            BOARD | {"terrain": {"shellholes": [name(hex) for hex in sorted(self.holes)]}},
            enemies=self.texts,
            friends=[name(self.friend)],
            counters=[f"{name(self.mined)}=mines 6", f"{name(self.swept)}=residual 2"],
        )

    def step(self):
        """Go to a random neighbour, through the attacks of mines."""
        left, self.at = self.at, self.rng.choice([hex for hex in self.free if hex.distance_to(self.at) == 1])
        self.dangers += [Trap(self.movers, 6, 0) for hex in (left, self.at) if hex == self.mined]

    def openings(self, phase, modifier):
        for hex in self.enemies:
            distance = hex.distance_to(self.at)
            yield hex, Opening(phase, distance, modifier, self.concealed, hex.distance_to(self.friend) < distance)

    def add_turn(self, first, last):
        rng, path, given, mf = self.rng, [], [], 0
        assault = rng.random() < 0.4
        for _ in range(1 if assault else rng.choice([0, 1, 2, 3, 4])):
            if mf == 4:
                break
            self.step()
            covered = self.at in self.holes and mf <= 2 and rng.random() < 0.7
            path.append(InCover(self.at, 0) if covered else Location(self.at))
            modifier = (1 if covered else -1) + (0 if assault else -1)
            self.concealed = self.concealed and assault and covered
            if first and self.at == self.swept:
                self.dangers.append(Trap(self.movers, 2, modifier))
            given += [*self.openings("move", modifier)] * (2 if covered else 1)
            mf += 2 if covered else 1
        given += self.openings("final", 1 if self.at in self.holes else 0)
        for hex, enemy in self.enemies.items():
            mine = [opening for firer, opening in given if firer == hex]
            self.dangers.append(Firer(enemy if first else enemy._replace(mark=FRESH), self.movers, mine))
        if advances := rng.random() < 0.5:
            self.step()
            self.concealed = self.concealed and self.at in self.holes
        for hex, opening in () if last else self.openings("prep", 1 if self.at in self.holes else 0):
            self.dangers.append(Firer(self.enemies[hex]._replace(mark=FRESH), self.movers, [opening]))
        advance = Location(self.at) if advances else None
        self.orders.append(Orders(tuple(path), advance=advance, move_kind=ASSAULT if assault else ORDINARY))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_exact_chance_agrees_with_the_dice(seed):
    rng = random.Random(seed)
    position, turns = Position(rng), rng.choice([1, 1, 2])
    for number in range(1, turns + 1):
        position.add_turn(number == 1, number == turns)
    situation, stack, start, *_ = ask(
        position.table().situation, position.stack, position.area.name(position.start), Limits(turns)
    )
    route = play_route(situation, stack, start, position.orders)
    assert not any(turn.problems for turn in route)

    exact = arrives(situation, stack, route)
    arrived = sum(all(danger.play(rng) for danger in position.dangers) for _ in range(GAMES))
    assert abs(arrived - GAMES * exact) <= 4 * sqrt(GAMES * exact * (1 - exact)) + 2
    assert exact == pytest.approx(prod(danger.chance() for danger in position.dangers), rel=1e-9)
