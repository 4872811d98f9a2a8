"""The split's score written out plainly, with its own numbers, and the best found by trying every split."""

import math
import random
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

SHARES = dict(zip(range(-3, 4), (70, 55, 40, 30, 20, 15, 10), strict=True))
SPEED = {"skirmish": 6, "division": 3}
ROWS = [[(-2, 0, 2)[place % 3] for place in (j, i, i + j, i + 2 * j) * 2] for i in range(3) for j in range(3)]


@cache
def battle(own, kind, enemy, bonus):
    def rounded(value):
        return math.floor(value + Fraction(1, 2))

    edge = rounded(Fraction((6 if kind == "division" else 3) * abs(own - enemy), max(own, enemy)))
    result = max(-3, min(3, int(math.copysign(edge, own - enemy)) + bonus))
    lost, dealt = rounded(Fraction(SHARES[result] * enemy, 100)), rounded(Fraction(SHARES[-result] * own, 100))
    return result, min(own, lost), min(enemy, dealt)


def play(file, task, plan, force, luck):
    """Whether the task is held, each side's victory PK, and each side's losses."""
    if task["name"] in plan.get("ally_takes", []) or force is None:
        return task["name"] in plan.get("ally_takes", []), 0, 0, 0, 0
    kind, ps, detaches = force
    sizes, held, own_pk, enemy_pk, dealt = file["sizes"], True, 0, 0, 0
    for contact in plan["meets"].get(task["name"], []):
        enemy_kind, enemy_ps = contact.split()
        if ps < sizes[kind][0]:
            ps, held = 0, False
        elif (kind, enemy_kind) == ("skirmish", "division"):
            held = False
        else:
            spare = min(sizes["skirmish"][1], ps - sizes["division"][0])
            if kind != enemy_kind and not (detaches and spare >= sizes["skirmish"][0]):
                continue
            strength = min(ps, sizes[kind][1]) if kind == enemy_kind else spare
            result, lost, inflicted = battle(strength, enemy_kind, int(enemy_ps), file["skill"] + luck)
            ps, dealt, own_pk, enemy_pk = (
                ps - lost,
                dealt + inflicted,
                own_pk + max(result, 0),
                enemy_pk - min(result, 0),
            )
            late = math.ceil(task["enemy_distance"] / SPEED[kind]) < math.ceil(task["distance"] / SPEED[kind])
            held = kind != enemy_kind or result > 0 or (result == 0 and not late)
        if not held:
            break
    return held, own_pk, enemy_pk, force[1] - ps, dealt


def forces_for(file, task):
    (least, most), smallest = file["sizes"]["skirmish"], file["sizes"]["division"][0]
    forces = [("skirmish", ps, False) for ps in range(least, most + 1)]
    forces += [("division", ps, policy) for ps in range(smallest, file["ps"] + 1) for policy in (False, True)]
    return [None, *(force for force in forces if task["distance"] <= SPEED[force[0]] * task["deadline"])]


def _lead(file, played, comes):
    """The score of one row of luck, from arrays of what `play` gives at each task."""
    ends = [file["ps"] * percent / 100 for percent in (0, 10, 25, 50, 75)]
    keep, gift = np.array([6, 3, 1, 0, 0, 0]), np.array([0, 0, 0, 0, 2, 4])
    towns, secrets = (
        sum(each[..., 0] for each, task in zip(played, file["tasks"], strict=True) if task["role"] == role)
        for role in ("town", "secret")
    )
    _, own_pk, enemy_pk, lost, dealt = np.moveaxis(sum(played), -1, 0)
    ours, his = np.searchsorted(ends, lost), np.searchsorted(ends, dealt)
    own = 5 * (towns == 2) + 5 * secrets + own_pk + keep[ours] + gift[his]
    enemy = 5 * (towns == 0) * comes + enemy_pk + keep[his] + gift[ours]
    return own - file["rivalry"] * enemy


def every_split(file):
    """Each task's forces; every split as a row of indices into them; its PS; and its score against each plan."""
    tasks = file["tasks"]
    forces = [forces_for(file, task) for task in tasks]
    splits, spent = np.zeros((1, 0), dtype=np.int16), np.zeros(1, dtype=int)
    for options in forces:
        totals = spent[:, None] + [force[1] if force else 0 for force in options]
        rows, columns = np.nonzero(totals <= file["ps"])
        splits, spent = np.column_stack([splits[rows], columns]), totals[rows, columns]
    scores = np.zeros((len(splits), len(file["enemy_plans"])))
    for number, plan in enumerate(file["enemy_plans"]):
        comes = all(plan["meets"].get(task["name"]) for task in tasks if task["role"] == "town")
        for row in ROWS:
            played = [
                np.array([play(file, task, plan, force, luck) for force in options])[splits[:, place]]
                for place, (task, options, luck) in enumerate(zip(tasks, forces, row, strict=False))
            ]
            scores[:, number] += _lead(file, played, comes) / 9
    return forces, splits, spent, scores


def ranked(file, allowed=lambda split: True):
    """The splits that are `allowed`, the best first, each with its score and its PS."""
    forces, splits, spent, scores = every_split(file)
    weights = np.array([plan.get("weight", 1) for plan in file["enemy_plans"]])
    mean = (scores @ weights / weights.sum()).round(9)
    score = scores[:, weights > 0].min(axis=1).round(9) if file.get("cautious") else mean
    for index in np.lexsort((spent, -mean, -score)):
        split = [options[at] for options, at in zip(forces, splits[index], strict=True)]
        if allowed(split):
            yield float(score[index]), int(spent[index]), split


def random_file(seed, ps, tasks, plans, sizes):
    dice = random.Random(seed)
    roles = ["town", "town", *dice.choices(["secret", "patrol"], k=tasks - 2)]
    dice.shuffle(roles)
    places = [
        {"name": f"t{number}", "role": role, "deadline": dice.choice([1, 2, 3, 3, 3])}
        | {"distance": dice.randint(0, 8), "enemy_distance": dice.randint(0, 8)}
        for number, role in enumerate(roles)
    ]

    def contacts():
        kinds = dice.choices(["skirmish", "skirmish", "division"], k=dice.choice([0, 1, 1, 1, 2, 3]))
        return [f"{kind} {dice.randint(sizes[kind][0] - 1, sizes[kind][1] + 2)}" for kind in kinds]

    enemy_plans = [
        {
            "weight": dice.choice([1, 1, 2, 0.35, 0] if number else [1, 3]),
            "meets": {task["name"]: contacts() for task in places},
            "ally_takes": [task["name"] for task in places if task["role"] == "town" and dice.random() < 0.15],
        }
        for number in range(plans)
    ]
    figures = {"skill": dice.choice([-1, 0, 0, 1]), "rivalry": dice.choice([0, 1, 1])}
    return {"ps": ps, "sizes": sizes, "tasks": places, "enemy_plans": enemy_plans} | figures


def _within(forces, ps):
    return [choice for choice in product(*forces) if sum(force[1] for force in choice if force) <= ps]


def whole_game(file, knows_secret):
    """Every split, every plan of an enemy who thinks, and the score of each against each."""
    tasks, sizes = file["tasks"], file["sizes"]
    own = [forces_for(file, task) for task in tasks]
    his = [
        [None]
        + [
            (kind, ps)
            for kind, (least, most) in sizes.items()
            for ps in range(least, most + 1)
            if task["enemy_distance"] <= SPEED[kind] * task["deadline"] and (knows_secret or task["role"] != "secret")
        ]
        for task in tasks
    ]
    splits, plans = _within(own, file["ps"]), _within(his, file["ps"])
    played = []
    for place, task in enumerate(tasks):
        met = [{"meets": {task["name"]: [f"{force[0]} {force[1]}"] if force else []}} for force in his[place]]
        pairs = np.ix_(
            *([each.index(row[place]) for row in rows] for each, rows in [(own[place], splits), (his[place], plans)])
        )
        played.append(
            {
                luck: np.array(
                    [[play(file, task, plan, force, luck) for plan in met] for force in own[place]], np.int8
                )[pairs]
                for luck in (-2, 0, 2)
            }
        )
    comes = np.array(
        [all(force for force, task in zip(plan, tasks, strict=True) if task["role"] == "town") for plan in plans]
    )
    leads = (_lead(file, [each[luck] for each, luck in zip(played, row, strict=False)], comes) for row in ROWS)
    return splits, plans, sum(leads) / 9
