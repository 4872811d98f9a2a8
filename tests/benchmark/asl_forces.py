"""Seeded forces of 6 to 36 units on one to four boards: VASL boards 1 to 4 if the test data has them, else samples."""

import random

from planner.asl import Library, PlanScenario, Scenario, set_up
from rules.asl.map.terrain import Terrain
from tests.support.real_data import BOARDS

REAL = BOARDS.is_dir()
LIBRARY = Library(boards_dir=BOARDS if REAL else None)
NAMES = ["1", "2", "3", "4"] if REAL else ["village", "hills", "town", "village"]
TROOPS = ["4-6-7"] * 6 + ["2-4-7", "4-3-6", "2-2-8"]
MEN = ["9-1", "8-1", "8-0", "8-0", "hero"]
LIGHT, HEAVY = [("LMG", 1)], [("LMG", 1), ("MMG", 3), ("HMG", 4), ("HMG", 4), ("mortar", 5)]
MOST_MEN, MOST_WEAPONS = 8, 24


def random_force(seed):
    """The game and its scenario. Every other four seeds have heavy weapons, and every third has enemies.

    Stacks of one to three units start near one place and are bound for hexes near another, which lies 8 to 40 hexes
    away. Some leaders have no target, some stacks part, and one weapon in four lies or goes elsewhere than a stack.
    """
    rng = random.Random(seed)
    count = 1 + seed % 4
    boards = [", ".join(NAMES[:2]), ", ".join(NAMES[2:])] if count == 4 else rng.sample(NAMES[:3], count)
    area = set_up(Scenario(boards=boards), LIBRARY).situation.map
    dry = [hex for hex, cell in area.cells.items() if cell.cover is not Terrain.WATER and not cell.unmodelled]
    home = rng.choice(dry)
    away = rng.choice([hex for hex in dry if 8 <= hex.distance_to(home) <= 40])
    starts, goals = ([hex for hex in dry if hex.distance_to(centre) <= 6] for centre in (home, away))
    free = [area.name(hex) for hex in rng.sample(starts, len(starts))]
    wanted = [area.name(hex) for hex in rng.sample(goals, len(goals))]
    size, kinds = rng.randint(6, 36), HEAVY if seed // 4 % 2 else LIGHT
    units, weapons, men = [], [], 0
    while len(units) < size:
        at, to = free.pop(), [wanted.pop(), *rng.sample(wanted, rng.choice([0, 0, 1]))]
        for _ in range(rng.randint(1, 3)):
            units.append(
                {"unit": rng.choice(TROOPS), "at": at, "to": to if rng.random() < 0.8 else rng.sample(wanted, 1)}
            )
            if rng.random() < 0.4 and len(weapons) < MOST_WEAPONS:
                name, pp = rng.choice(kinds)
                own = {"name": name, "pp": pp, "at": at, "to": units[-1]["to"]}
                weapons.append(own | rng.choice([{}] * 6 + [{"at": rng.choice(free)}, {"to": rng.sample(wanted, 1)}]))
        if rng.random() < 0.5 and (men := men + 1) <= MOST_MEN:
            units.append({"unit": rng.choice(MEN), "at": at, "to": rng.choice([to, []])})
    near = [hex for hex in dry if 6 <= hex.distance_to(away) <= 10 and hex not in starts]
    enemies = [f"{area.name(hex)}=4-4-7 + LMG" for hex in rng.sample(near, 4)] if seed % 3 == 2 else []
    scenario = PlanScenario(boards=boards, units=units[:size], weapons=weapons, enemies=enemies)
    return set_up(scenario, LIBRARY), scenario
