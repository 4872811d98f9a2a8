"""Moves that make a fight better without starting one: overlaps, second ranks, dismounting and giving way."""

from collections.abc import Iterator
from math import hypot

from planner.dba.simulation.player.intents.attacks import cost_of_leaving
from planner.dba.simulation.player.lines import Line
from planner.dba.simulation.player.odds import advantage
from planner.dba.simulation.player.room import going_to
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.combat.factors import Fighter, rear_support
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.places import against
from rules.dba.options.contact_moves import single_move
from rules.dba.play.bases import Base, base_at, corner_travel
from rules.dba.play.ground import Stronghold
from rules.dba.play.state import Element

_NEXT_COMES_THE_FLANK = 0.05  # an overlap can turn on to the enemy's flank in the next bound
_WORTH_A_CHANGE = 0.1
_SOON = 5  # the BW within which an enemy is the one to prepare for
_SALLY, _SALLY_BEYOND = 0.02, 4


def help_in_combat(survey: Survey) -> Iterator[Intent]:
    """A free element goes beside a friend who is fighting, to overlap, or behind him, to support."""
    helpers = [one for one in survey.free if not one.moves and not survey.is_overlapping(one)]
    if not helpers:
        return
    for first, second in survey.melee.pairs:
        friend, enemy = survey.state.elements[first], survey.state.elements[second]
        if friend.place or enemy.place:
            continue
        ours, theirs, base = survey.fighter(friend), survey.fighter(enemy), friend.base
        now = advantage(ours, theirs)
        for aside, own, opposite in (
            (-1, survey.own.left, survey.enemy.right),
            (1, survey.own.right, survey.enemy.left),
        ):
            if friend.id not in own and enemy.id not in opposite:
                gain = advantage(ours, theirs, overlapping=1) - now + _NEXT_COMES_THE_FLANK
                yield from _filling(survey, helpers, base.shifted(aside * base.fy, -aside * base.fx), gain)
        if friend.id not in survey.own.rear and rear_support(friend.troop, enemy.troop):
            alike = [one for one in helpers if one.troop.family is friend.troop.family]
            gain = advantage(ours._replace(rear=True), theirs) - now
            yield from _filling(survey, alike, base.advanced(-base.depth), gain)


def _filling(survey: Survey, helpers: list[Element], spot: Base, gain: float) -> Iterator[Intent]:
    for one in helpers:
        travel = corner_travel(one.base, spot)
        if TOLERANCE < travel <= survey.footing(one).reach + TOLERANCE:
            value = gain - cost_of_leaving(survey, one) - travel / 100
            if value > 0:
                yield Intent(value, [one], going_to(survey, one, base_at(spot.x, spot.y, spot.facing, one.base.depth)))


def preparations(survey: Survey, line: Line) -> Iterator[Intent]:
    """Before the enemy arrives, knights may dismount, psiloi retire through their line, and pikes form two deep."""
    for file in line:
        head, enemy = file.head, file.enemy
        if not enemy or head.moves or file.gap > _SOON:
            continue
        theirs = survey.fighter(enemy)
        now = advantage(survey.fighter(head), theirs)
        if head.dismounts_to and file.gap > 1:
            gain = advantage(Fighter(head.dismounts_to, general=head.general), theirs) - now
            if gain > _WORTH_A_CHANGE:
                yield Intent(gain, [head], [Move(MoveKind.DISMOUNT, (head.id,))])
        if head.troop.family is Family.Ps and len(file.elements) == 2:
            second = file.elements[1]
            if (gain := advantage(survey.fighter(second), theirs) - now) > _WORTH_A_CHANGE:
                behind = head.base.advanced(-head.base.depth - second.base.depth)
                yield Intent(gain, [head], going_to(survey, head, behind))
        if head.troop.family is Family.Pk and len(file.elements) == 1 and rear_support(head.troop, enemy.troop):
            gain = advantage(survey.fighter(head)._replace(rear=True), theirs) - now
            ends = [end.head for end in (line[0], line[-1]) if end is not file and len(end.elements) == 1]
            pikes = [one for one in ends if one.troop.family is Family.Pk and not one.general]
            yield from _filling(survey, pikes, head.base.advanced(-head.base.depth), gain)


def sallies(survey: Survey) -> Iterator[Intent]:
    """Late in a battle, a garrison that no enemy is near comes out to join it."""
    state, enemies = survey.state, survey.enemy.elements
    if not (survey.desperate and enemies):
        return
    for held in state.strongholds():
        garrison = state.occupant(held)
        if garrison and garrison.role is state.to_move and held.owner is garrison.role and not garrison.civilian:
            x, y = held.centre
            nearest = min((one.base for one in enemies), key=lambda base: hypot(base.x - x, base.y - y))
            if not held.outline.near(nearest.x, nearest.y, _SALLY_BEYOND):
                yield Intent(_SALLY, [garrison], _leaving(held, garrison, nearest))


def _leaving(held: Stronghold, garrison: Element, towards: Base) -> Iterator[Move]:
    yield single_move(garrison, against(held, held.outline.nearest(towards.front), garrison.base.depth).turned_about())
