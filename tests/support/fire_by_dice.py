"""Defensive fire played out with dice, written from the rules alone. It imports nothing from the product.

The ground is level and open but for shellholes, so a shot depends only on the range and on what the mover does. Each
enemy plans by looking ahead over every roll, and then the dice are thrown for the attack and for each unit's check.
"""

from collections import Counter, namedtuple
from functools import cache
from math import prod

COLUMNS = [1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36]
#: A row for each final roll from 0 to 15: x kills or reduces, a digit is a morale check, p a pin check.
TABLE = [
    "xxxxxxxxxxx",
    "xxxxxxxxxxx",
    "1xxxxxxxxxx",
    "112xxxxxxxx",
    "011223xxxxx",
    "p0112234xxx",
    ".p0112234xx",
    "..p0112234x",
    "...p0112234",
    "....p011223",
    ".....p01122",
    "......p0112",
    ".......p011",
    "........p01",
    ".........p0",
    "..........p",
]
DICE = [(coloured, white) for coloured in range(1, 7) for white in range(1, 7)]
FRESH, FIRST, FINAL = "unmarked", "first-fired", "final-fired"

#: `guns` are (firepower, normal range, rate of fire), the small arms first. `leader` is a modifier, or None.
Enemy = namedtuple("Enemy", "guns leader cowers mark")
#: `leader` is (morale, modifier), or None.
Movers = namedtuple("Movers", "morales leader")
#: One chance to fire in the phase "move", "final" or "prep". `nearer` says that he sees a nearer friend of the mover.
Opening = namedtuple("Opening", "phase range modifier concealed nearer")


def read_table(firepower, roll, shift=0):
    column = sum(firepower >= each for each in COLUMNS) - 1 - shift
    return "." if column < 0 else TABLE[min(max(roll, 0), 15)][column]


def check(result, morale, help, roll):
    if result == "p":
        return "pinned" if roll + help > morale else "fine"
    final = roll + help + int(result)
    return "broken" if final > morale or roll == 12 else "pinned" if final == morale else "fine"


def roll_checks(movers, result, pins_stop, rng):
    """Whether every unit goes on."""
    if result in ".x":
        return result == "."
    outcomes, help = [], 0
    if movers.leader:
        outcomes.append(check(result, movers.leader[0], 0, sum(rng.choice(DICE))))
        help = movers.leader[1] if outcomes == ["fine"] else 0
    outcomes += [check(result, morale, help, sum(rng.choice(DICE))) for morale in movers.morales]
    return "broken" not in outcomes and not (pins_stop and "pinned" in outcomes)


@cache
def count_checks(movers, result, pins_stop):
    if result in ".x":
        return float(result == ".")

    def shares(morale, help):
        seen = Counter(check(result, morale, help, sum(dice)) for dice in DICE)
        return seen["fine"] / 36, 0 if pins_stop else seen["pinned"] / 36

    fine, pinned = shares(movers.leader[0], 0) if movers.leader else (0, 1)
    led, alone = (prod(sum(shares(m, help)) for m in movers.morales) for help in ((movers.leader or (0, 0))[1], 0))
    return fine * led + pinned * alone


class Firer:
    """One enemy location with these openings in front of it."""

    def __init__(self, enemy, movers, openings):
        self.enemy, self.movers, self.openings = enemy, movers, openings
        self.start = (enemy.mark,) * len(enemy.guns), False
        self.plan = cache(self.plan)

    def shots(self, opening, marks):
        """Each shot as its kind and the share of each gun's firepower."""
        guns, distance = self.enemy.guns, opening.range
        fresh = [
            (1 if distance <= normal else 0.5 if distance <= 2 * normal else 0) if mark == FRESH else 0
            for (_, normal, _), mark in zip(guns, marks, strict=True)
        ]

        def with_half(*halved):
            each = zip(guns, marks, fresh, strict=True)
            return [0.5 if mark in halved and distance <= gun[1] else share for gun, mark, share in each]

        if opening.phase != "move":
            return [("late", with_half(FIRST) if distance == 1 else fresh)]
        shots = [("first", fresh)]
        if with_half(FIRST) != fresh and not opening.nearer:
            shots.append(("subsequent", with_half(FIRST)))
        if distance == 1 and FINAL in marks:
            shots.append(("protective", with_half(FIRST, FINAL)))
        return shots

    def firepower(self, opening, stripped, shares):
        firepower = sum(gun[0] * share for gun, share in zip(self.enemy.guns, shares, strict=True))
        return firepower * (2 if opening.range == 1 else 1) / (2 if opening.concealed and not stripped else 1)

    def fire(self, opening, state, shot, dice):
        """The result of a roll, and the state after it."""
        (marks, stripped), (kind, shares), enemy = state, shot, self.enemy
        cowers = enemy.leader is None and dice[0] == dice[1]
        roll = sum(dice) + opening.modifier + (enemy.leader or 0)
        result = read_table(self.firepower(opening, stripped, shares), roll, enemy.cowers if cowers else 0)
        if cowers or kind != "first":
            marks = (FINAL,) * len(marks)
        else:
            each = zip(enemy.guns, shares, marks, strict=True)
            marks = tuple(FIRST if share and dice[0] > gun[2] else mark for gun, share, mark in each)
        return result, (marks, opening.concealed and (stripped or result != "."))

    def plan(self, index, state):
        """The least chance that he can leave the movers from here on, and the shot for that."""
        if index == len(self.openings):
            return 1.0, None
        opening = self.openings[index]
        options = [(self.plan(index + 1, state)[0], None)]
        for shot in self.shots(opening, state[0]):
            if self.firepower(opening, state[1], shot[1]) >= 1:
                rolls, pins_stop = (self.fire(opening, state, shot, dice) for dice in DICE), opening.phase != "prep"
                going = (count_checks(self.movers, what, pins_stop) * self.plan(index + 1, to)[0] for what, to in rolls)
                options.append((sum(going) / 36, shot))
        return min(options, key=lambda option: option[0])

    def chance(self):
        return self.plan(0, self.start)[0]

    def play(self, rng):
        """Whether the movers come through this time."""
        state = self.start
        for index, opening in enumerate(self.openings):
            if shot := self.plan(index, state)[1]:
                result, state = self.fire(opening, state, shot, rng.choice(DICE))
                if not roll_checks(self.movers, result, opening.phase != "prep", rng):
                    return False
        return True


class Trap:
    """Mines or residual fire."""

    def __init__(self, movers, firepower, modifier):
        self.movers, self.firepower, self.modifier = movers, firepower, modifier

    def result(self, dice):
        return read_table(self.firepower, sum(dice) + self.modifier)

    def chance(self):
        return sum(count_checks(self.movers, self.result(dice), True) for dice in DICE) / 36

    def play(self, rng):
        return roll_checks(self.movers, self.result(rng.choice(DICE)), True, rng)
