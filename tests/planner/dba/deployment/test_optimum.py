"""On small cases the optimum equals brute force: ten elements are fixed, and every place of the other two is tried."""

from itertools import product

import pytest
from shapely import Polygon

from planner.dba.deployment.appraisal import scorer_for
from planner.dba.deployment.deploy import deploy
from planner.files import validate
from rules.dba.armies.troops import troops
from rules.dba.battle import Battle, changed
from rules.dba.deployment.referee import side_problems
from rules.dba.elements import elements_of
from rules.dba.side import Element, Role

CAMP = [[6.5, 0], [8.5, 0], [8.5, 1], [6.5, 1]]
FEATURES = [
    {"kind": "wood", "centre": [3.5, 5.5], "size": [4, 3]},
    {"kind": "marsh", "centre": [12, 9.5], "size": [4, 3]},
    {"kind": "waterway", "outline": [[14, 0], [15, 0], [15, 15], [14, 15]]},
]
ENEMY = ["LH", "3Kn", "3Kn", "4Wb", "4Wb", "4Bd", "Sp", "4Bw", "Ps"]


def table(edition, line, free, weights):
    """The invader, in the south, has `line` side by side, and spears in reserve to make up ten."""
    ahead, second = (4.5, 2.5) if edition == "3.0" else (3.75, 2.25)
    fixed = [{"type": code, "front": [5.5 + index, ahead]} for index, code in enumerate(line)]
    fixed += [{"type": "Sp", "front": [4.5 + index, second]} for index in range(10 - len(line))]
    fixed[0]["general"] = "Gen" not in free
    army = ", ".join([*(f"1x{one['type']}{' (Gen)' * one.get('general', 0)}" for one in fixed), free])
    enemy = [{"type": code, "front": [3.5 + index, 15 - ahead]} for index, code in enumerate(ENEMY)]
    enemy += [{"type": "Cv", "front": [6.5 + index, 15 - second], "general": not index} for index in range(3)]
    enemy[-4]["front"][0], enemy[1]["front"][0] = 11.5, 4.5
    invader = {"edge": "south", "camp": CAMP, "elements": fixed, "weights": weights}
    invader["army"] = {"list": army, "topography": "littoral" if edition == "3.0" else "dry"}
    defender = {"camp": [[x, 15 - y] for x, y in CAMP], "elements": enemy}
    return (
        validate({"edition": edition, "features": FEATURES, "defender": defender, "invader": invader}, Battle),
        ahead,
        second,
    )


def brute_force(battle, ahead, second, options):
    """The best legal score, with each free element in either line, supporting any file, in the camp or landing."""
    scorer, fixed = scorer_for(battle, Role.INVADER), battle.invader.elements
    known = troops(battle.edition)
    places = [{"front": (step / 2, row)} for step in range(4, 27) for row in (ahead, second)]
    places += [{"place": "camp"}, {"place": "landing"}]

    def alone(element):
        problems = side_problems(changed(battle, Role.INVADER, elements=(*fixed, element)))
        return not any(problem.rule in ("zones", "overlap", "bad going") for problem in problems)

    def behind(leaders, code, general):
        deep = ("Pk", "Wb", "LH") if battle.edition == "3.0" else ("Pk", "Wb", "Sp")
        for leader in leaders:
            own, other = known[code].family, known[leader.type].family
            helps = own == other in deep or (battle.edition == "2.2" and own == "Ps" and other in ("Sp", "Bd", "Ax"))
            if helps and not general and leader.front and leader.front[1] == ahead:
                yield Element(type=code, front=(leader.front[0], ahead - known[leader.type].depths(battle.scale)[0]))

    singles = {
        (code, general): [
            *filter(alone, (Element(type=code, general=general, **place) for place in places)),
            *behind(fixed, code, general),
        ]
        for code, general in set(options[0] + options[1])
    }
    scored = []
    for first, other in product(*options):
        pairs = [*product(singles[first], singles[other])]
        pairs += [(one, two) for one in singles[first] for two in behind([one], *other)]
        for pair in pairs:
            whole = changed(battle, Role.INVADER, elements=(*fixed, *pair))
            placements = scorer.view.placements_of(elements_of(whole, Role.INVADER))
            scored.append((sum(scorer.terms(placements, Polygon(CAMP)).values()), whole))
    scored.sort(key=lambda one: -one[0])
    return next(score for score, whole in scored if not any(fault.level == "error" for fault in side_problems(whole)))


@pytest.mark.parametrize(
    ("edition", "line", "free", "options", "weights"),
    [
        ("3.0", "Sp Sp 4Pk 4Bd", "1x4Pk, 1x4Pk or Ps", ("4Pk", "4Pk Ps"), {}),
        ("3.0", "4Bw 4Bw 4Wb 4Wb 3Kn", "1x4Bd (Gen), 1xLH", ("4Bd", "LH"), {"combat": 2.5, "groups": 0.2, "camp": 3}),
        ("2.2", "Sp Sp 4Bd 4Bd 4Ax 4Ax Cv", "1xSp, 1xPs", ("Sp", "Ps"), {"combat": 4, "flanks": 0.3}),
    ],
)
def test_the_optimum_equals_brute_force(edition, line, free, options, weights):
    battle, ahead, second = table(edition, line.split(), free, weights)
    choices = [[(code, index == 0 and "Gen" in free) for code in codes.split()] for index, codes in enumerate(options)]
    score = deploy(battle).invader.score
    assert (score.optimal, score.gap) == (True, 0)
    assert score.total == pytest.approx(brute_force(battle, ahead, second, choices))
