"""Whole battles of random legal actions, between random troops on a table of random terrain."""

from planner.dba.histories import history_of
from rules.dba.armies.troops import troops
from rules.dba.battle import Battle
from rules.dba.bounds.actions import ChooseTarget, Combat, RollRiver, Shoot
from rules.dba.bounds.due import next_action, rolled
from rules.dba.editions import Edition
from rules.dba.fighting.close_combat import combats
from rules.dba.fighting.shooting import allowed_targets, shots
from rules.dba.options.random_moves import random_landing, random_move
from rules.dba.play.start import position_problems, state_of
from rules.dba.play.state import Phase
from rules.dba.side import Role
from tests.support.dba_fights import corners, square

AREAS = ("wood", "marsh", "gully", "scrub", "dunes", "plough", "gentle hill", "difficult hill", "hamlet")
TROOPS = [troop for troop in troops(Edition.V3).values() if not troop.rides or troop.code == "Mtd-4Bw"]


def random_battle(random):
    """The armies start close together, in ranks of a few types each, so that most of the battle is fighting."""
    features = [
        {"kind": kind, "centre": [random.uniform(3, 12), random.uniform(3, 12)], "size": [3.5, 2], "angle": turn}
        for kind, turn in zip(random.sample(AREAS, 3), random.sample(range(180), 3), strict=True)
    ]
    walls = random.choice(("city", "fort", None))
    extras = (
        square("waterway", 14, 0, 15, 15),
        {"kind": "river", "line": [[0, 7], [6, 8], [15, 7]]},
        {"kind": "road", "line": [[8, 0], [7, 7], [9, 15]]},
    )
    features += [one for one in extras if random.random() < 0.4]
    features += [square(walls, 1, 4, 3.5, 6.5, gates=[[2.5, 6.5], [2.5, 4]])] if walls else []
    has_water = extras[0] in features
    defender = _side(random, "south", 6, corners(9, 0, 11, 1), [walls or "camp", *["landing"] * 2 * has_water])
    invader = _side(random, "north", 9, corners(5, 14, 7, 15), random.choice(([], ["camp"])))
    battle = Battle.model_validate({"features": features, "defender": defender, "invader": invader})
    assert not position_problems(state_of(battle))
    return battle


def _side(random, edge, y, camp, places):
    elements = [{"type": random.choice(("4Bw", "Sp", "3Ax")), "place": place} for place in places]
    x, kinds = random.uniform(4.1, 4.6), random.sample(TROOPS, 5)
    while len(elements) < 12:
        troop = random.choice(kinds)
        back = troop.depths_mm[0] / 40 * (-1 if edge == "south" else 1)
        ranks = 2 if random.random() < 0.3 or x > 9 else 1
        elements += [{"type": troop.code, "front": [x, y + rank * back]} for rank in range(ranks)]
        x += 1
    elements[random.randrange(len(places), 12)]["general"] = True
    return {"edge": edge, "camp": camp, "elements": elements[:12]}


def random_action(state, random):
    if state.phase in (Phase.LANDING, Phase.MOVES) and (state.phase is Phase.LANDING or state.pips):
        ruling = random_landing(state, random) if state.phase is Phase.LANDING else random_move(state, random)
        if ruling:
            return RollRiver(random.randint(1, 6)) if ruling.enters_river and not state.river_class else ruling.move
    fights = shots(state) if state.phase is Phase.SHOOTING else combats(state) if state.phase is Phase.COMBAT else []
    if not fights:
        return next_action(state, random)
    fight = random.choice(fights)
    if fight.shooting and random.random() < 0.2:
        return ChooseTarget(fight.first.element.id, random.choice(allowed_targets(state, fight.first.element)).id)
    action = rolled(state, fight, random)
    if isinstance(action, Shoot | Combat):
        return type(action)(*fight.ids, action.dice, long_recoil=random.random() < 0.5)
    return action


def played(random):
    history = history_of(random_battle(random))
    assert all(history.state.general(role) for role in Role)
    while history.state.phase is not Phase.OVER:
        history = history.then(random_action(history.state, random), rounded=random.random() < 0.5)
    return history
