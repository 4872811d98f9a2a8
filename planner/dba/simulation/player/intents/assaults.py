"""Assaults on a camp, city or fort."""

from collections.abc import Iterator
from math import dist

from planner.dba.simulation.player.intents.attacks import Attacker, cost_of_leaving
from planner.dba.simulation.player.odds import advantage
from planner.dba.simulation.player.room import going_to
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.armies.troops import Family
from rules.dba.features.kinds import Going
from rules.dba.moves.attacks import may_attack
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.places import against
from rules.dba.options.contact_moves import single_move
from rules.dba.play.ground import Stronghold
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element

_UNDEFENDED = 1.0


def assaults(survey: Survey, attackers: list[Attacker]) -> Iterator[Intent]:
    for held in survey.state.strongholds():
        if survey.state.holder(held) is not survey.state.to_move:
            for x, y, reach, one in attackers:
                if held.outline.near(x, y, reach) and (value := assault_worth(survey, one, held)) > 0:
                    yield Intent(value - cost_of_leaving(survey, one), [one], _storming(survey, one, held), True)


def assault_worth(survey: Survey, one: Element, held: Stronghold) -> float:
    if one.troop.family in (Family.SCh, Family.El) or not may_attack(one):
        return 0
    defender = survey.state.occupant(held)
    if not defender:
        return _UNDEFENDED if held.owner is not one.role and not held.gates else 0
    helpers = len(survey.melee.assaults.get(defender.id, ()))
    return advantage(survey.fighter(one), survey.fighter(defender), overlapping=helpers) if helpers < 3 else 0


def _storming(survey: Survey, one: Element, held: Stronghold) -> Iterator[Move]:
    base = one.base
    if not survey.state.occupant(held):
        yield Move(MoveKind.ENTER, (one.id,), to=(*held.centre, 0))
        return
    wall, most = held.outline.nearest(base.front), allowance(one.troop, Going.GOOD)
    if dist(wall, base.front) <= most:
        yield from going_to(survey, one, against(held, wall, base.depth))
        if (run := held.outline.run_to(base, base.fx, base.fy, most)) < most:
            yield single_move(one, base.advanced(run))
