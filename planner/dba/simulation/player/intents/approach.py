"""Bringing a line towards the enemy: how far each file wants to go, and whom it makes for."""

from collections.abc import Iterator
from itertools import groupby
from math import dist, hypot, inf, sqrt
from statistics import median_high

from planner.dba.simulation.player.intents.assaults import assault_worth
from planner.dba.simulation.player.intents.steering import Goal, steered
from planner.dba.simulation.player.lines import File, Line, advance, members
from planner.dba.simulation.player.odds import advantage, shot
from planner.dba.simulation.player.room import ROOM_TO_RECOIL
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.armies.troops import Family
from rules.dba.features.kinds import Going
from rules.dba.fighting.targets import MOST_MOVED, RANGES
from rules.dba.moves.attacks import may_attack
from rules.dba.moves.move import Move
from rules.dba.play.bases import point_gap
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element

_STEP = 0.025  # the value of bringing one element a whole move nearer
_SPLITS_THE_LINE = 0.7
_LEAST_MOVE = 0.3
_OUT_OF_HIS_ZONE = 1.1
_MARGIN = 0.1
_BETTER_GROUND, _OUTMATCHED = 0.05, -0.12
_WORTH_WAITING_WITHIN = 7
_MOST_LEAD, _MORE_LEAD_EACH_BOUND = 0.5, 0.15
_BW_FOR_AN_ELEMENT = 8  # how much further it will go for a better opponent
_BUSY = 0.15  # the advantage over an enemy who is already fighting
_ASIDE_FROM_THE_BATTLE = 2
_CLOSE_TO_BOWS = 1.5  # Who cannot get so near in one move halts out of range, and crosses it in the next.
_OUT_OF_BOWSHOT = RANGES[Family.Bw] + MOST_MOVED[Family.Bw] + _MARGIN
_SUFFERS_FROM_ARROWS = 0.1
_COVER_WITHIN = 3.5
_MOST_PERIL = 0.15  # that a move may add for each file
_RAID = 0.15
_HALTS_EVERY = 0.75  # the BW between the places where a line may halt short of peril


def approaches(survey: Survey, line: Line) -> Iterator[Intent]:
    if not survey.enemy.elements:
        return
    for file in line:
        yield from _taking_cover(survey, file)
    waiting = {file.head.id for file in line if _has_better_ground(survey, file)}
    if 2 * len(waiting) < len(line):
        waiting.clear()  # A few files would break the line by staying behind.
    for stays, files in groupby(line, lambda file: file.head.id in waiting or _is_posted(survey, file)):
        if not stays:
            yield from _closing(survey, list(files))


def _is_posted(survey: Survey, file: File) -> bool:
    """Whether it does more good where it is, overlapping or shooting."""
    head = file.head
    if survey.is_overlapping(head):
        return True
    return head.troop.shoots and (not survey.desperate or not may_attack(head)) and _has_a_target(survey, head)


def _has_better_ground(survey: Survey, file: File) -> bool:
    """Whether it fares better if the enemy comes to it."""
    head, enemy = file.head, file.enemy
    if not (survey.patient and enemy and file.gap < _WORTH_WAITING_WITHIN) or enemy.id in survey.opponent:
        return False
    there = survey.attack(head, enemy)
    return there < _BETTER_GROUND and survey.defence(head, enemy) > there + _BETTER_GROUND


def _has_a_target(survey: Survey, shooter: Element) -> bool:
    """A rough test, which knows nothing of what is in the way."""
    reach = RANGES[shooter.troop.family]
    for enemy in survey.enemy.elements:
        aside, ahead = shooter.base.seen((enemy.base.cx, enemy.base.cy))
        is_in_the_lane = abs(aside) < 1.5 and 0 < ahead < reach + 1
        if is_in_the_lane and enemy.id not in survey.opponent and point_gap(enemy.base, shooter.base.front) <= reach:
            return True
    return False


def _closing(survey: Survey, line: Line) -> Iterator[Intent]:
    middle = line[len(line) // 2].head
    if middle.moves and survey.patient:
        return  # A second move would leave the rest of the army behind.
    nearest = min(hypot(one.base.cx - middle.base.x, one.base.cy - middle.base.y) for one in survey.enemy.elements)
    urgency = _STEP / (1 + middle.moves)
    if any(file.enemy and file.gap < nearest + _ASIDE_FROM_THE_BATTLE and _faces_us(survey, file) for file in line):
        wanted = _wanted_in_line(survey, line)
        furthest = _short_of_peril(survey, line, max(wanted))
        if furthest < _LEAST_MOVE:
            return
        wanted = [min(most, furthest) for most in wanted]
        if intent := _straight_on(survey, line, wanted, urgency):
            yield intent
            return
    if _lead_allowed(survey, line) < _LEAST_MOVE:
        return
    elements = members(line)
    yield Intent(urgency * len(elements), elements, _seeking(survey, line))
    if len(line) == 1 or survey.patient:
        return
    for file in (line[0], line[-1]):
        yield Intent(urgency * _SPLITS_THE_LINE, file.elements, _seeking(survey, [file]))


def _seeking(survey: Survey, line: Line) -> Iterator[Move]:
    if goal := _goal(survey, line[len(line) // 2].head, len(line)):
        yield from (move for move in steered(survey, line, goal) if _is_safe(survey, line, move))


def _is_safe(survey: Survey, line: Line, move: Move) -> bool:
    """A wheel is taken to go straight on."""
    if move.to:
        return _may_risk(survey, survey.more_peril(line[0].head, move.to[:2], alone=True))
    return _may_risk(survey, _peril_ahead(survey, line, move.distance + move.onward))


def _short_of_peril(survey: Survey, line: Line, distance: float) -> float:
    """So much of a move straight ahead as leads into little more peril."""
    distance = min(distance, max(min(file.pace, file.gap) for file in line))
    while distance >= _LEAST_MOVE and not _may_risk(survey, _peril_ahead(survey, line, distance)):
        distance -= _HALTS_EVERY
    return distance


def _peril_ahead(survey: Survey, line: Line, distance: float) -> float:
    """How much more its files have to fear so far ahead, on average."""
    alone = len(line) == 1
    heads = (file.head for file in line if alone or not file.head.troop.shoots)
    return sum(survey.more_peril(one, one.base.at(0, distance), alone) for one in heads) / len(line)


def _may_risk(survey: Survey, more_peril: float) -> bool:
    return survey.desperate or more_peril <= _MOST_PERIL + survey.boldness


def _faces_us(survey: Survey, file: File) -> bool:
    """Whether going straight on leads to a fight with the enemy's front."""
    head, enemy = file.head.base, file.enemy
    if not enemy or enemy.id in survey.opponent or head.fx * enemy.base.fx + head.fy * enemy.base.fy > -0.5:
        return False
    return enemy.base.seen(head.front)[1] > 0


def _wanted_in_line(survey: Survey, line: Line) -> list[float]:
    """How far each file goes so that the line stays whole: the median of their wishes, unless an enemy is too near."""
    lead = _lead_allowed(survey, line)
    safe = [_out_of_bowshot(survey, file) for file in line]  # Bows also shoot at the next file on each side.
    wishes = [min(_wanted(survey, file), lead, *safe[max(at - 1, 0) : at + 2]) for at, file in enumerate(line)]
    median = median_high(wishes)
    return [min(median, max(file.gap - _OUT_OF_HIS_ZONE, wish)) for file, wish in zip(line, wishes, strict=True)]


def _wanted(survey: Survey, file: File) -> float:
    """How far a file would go if nothing hindered it. If it can, it halts where it will have the first blow."""
    head, enemy = file.head, file.enemy
    if not enemy:
        return inf
    if head.troop.shoots and not survey.desperate:
        return max(file.gap - RANGES[head.troop.family] + _MARGIN, _LEAST_MOVE)
    ours, his = allowance(head.troop, Going.GOOD), allowance(enemy.troop, Going.GOOD)
    if enemy.troop.shoots and file.gap - file.pace > _CLOSE_TO_BOWS:
        to_his_range = file.gap - RANGES[enemy.troop.family] - _MARGIN
        if to_his_range > _LEAST_MOVE:
            return to_his_range
    if not survey.desperate and survey.attack(head, enemy) < _OUTMATCHED - survey.boldness:
        return file.gap - his - _MARGIN
    if his < ours and not enemy.troop.shoots and not survey.desperate and file.pace >= ours:
        return max(file.gap - his - _MARGIN, _LEAST_MOVE if file.gap > ours else 0)
    to_his_zone = file.gap - _OUT_OF_HIS_ZONE
    return to_his_zone if file.gap <= file.pace else max(to_his_zone, _LEAST_MOVE)


def _out_of_bowshot(survey: Survey, file: File) -> float:
    """How far a file goes if it suffers from arrows. It lets the bows come, since bows that move far cannot shoot."""
    enemy = file.enemy
    if not (survey.patient and enemy and enemy.troop.family is Family.Bw) or file.gap <= RANGES[Family.Bw]:
        return inf
    suffers = shot(survey.fighter(enemy), survey.fighter(file.head)._replace(general=False)) > _SUFFERS_FROM_ARROWS
    return file.gap - _OUT_OF_BOWSHOT if suffers and not file.head.troop.shoots else inf


def _lead_allowed(survey: Survey, line: Line) -> float:
    """How far the lesser part of an army may go before it is too far ahead of the rest.

    The limit loosens with time, but not for a general who is alone.
    """
    army, head = survey.own.elements, line[0].head
    if survey.desperate or 2 * len(members(line)) > len(army):
        return inf
    lead = _MOST_LEAD + head.base.seen(survey.centre)[1]
    return lead if len(line) == 1 and head.general else lead + _MORE_LEAD_EACH_BOUND * survey.state.bound


def _straight_on(survey: Survey, line: Line, wanted: list[float], urgency: float) -> Intent | None:
    """The stretch of a line that gains most by going straight ahead. To keep the line whole is worth a shorter move."""
    possible = (min(file.pace, file.room - ROOM_TO_RECOIL, _firm(survey, file)) for file in line)
    alone = list(map(min, wanted, possible))
    together = [min(most, file.in_line) for most, file in zip(alone, line, strict=True)]
    choices = [(line[at : at + 1], most) for at, most in enumerate(alone)]
    for distance in set(together):
        first = 0
        for at, most in enumerate((*together, 0)):
            if most < distance or at == len(line):
                if at - first > 1:
                    choices.append((line[first:at], distance))
                first = at + 1

    def gain(choice: tuple[Line, float]) -> float:
        stretch, distance = choice
        share = 1 if len(stretch) == len(line) else _SPLITS_THE_LINE
        return share * sum(len(file.elements) for file in stretch) * sqrt(distance / 2)

    best = max((choice for choice in choices if choice[1] >= _LEAST_MOVE), key=gain, default=None)
    return Intent(urgency * gain(best), members(best[0]), _ahead(survey, *best)) if best else None


def _ahead(survey: Survey, line: Line, distance: float) -> Iterator[Move]:
    yield advance(line, distance)
    if distance > 1:
        yield advance(line, max(distance - 1, 1))
    yield from _seeking(survey, line)


def _firm(survey: Survey, file: File) -> float:
    """Troops that fight badly in bad going keep out of it, unless they are in it already or the day is late."""
    return inf if survey.desperate or file.head.troop.fights_in_bad_going or not file.firm else file.firm


def _goal(survey: Survey, one: Element, width: int) -> Goal | None:
    """Where to attack from: before the nearest enemy, or a weaker one further off, or off his open flank or rear."""
    ours, here, ranks = survey.fighter(one), one.base.front, survey.enemy
    in_the_open, in_bad_going = ours._replace(going=Going.GOOD), ours._replace(going=Going.BAD)
    best, goal = inf, None
    for enemy in ranks.elements:
        theirs, its, is_busy = survey.fighter(enemy), enemy.base, enemy.id in survey.opponent
        worth = _BUSY if is_busy else advantage(in_bad_going if theirs.going is Going.BAD else in_the_open, theirs)
        spots = [] if is_busy or enemy.id in ranks.ahead else [(0.0, _OUT_OF_HIS_ZONE + _MARGIN)]
        if may_attack(one) and (width <= 2 or is_busy):
            spots += [
                (aside, -0.5) for aside, links in ((-1.4, ranks.left), (1.4, ranks.right)) if enemy.id not in links
            ]
            spots += [] if enemy.id in ranks.rear else [(0.0, -its.depth - 0.9)]
        for spot in spots:
            point = its.at(*spot)
            if (cost := dist(here, point) - _BW_FOR_AN_ELEMENT * worth) < best:
                best, goal = cost, Goal(point, its.at(0, min(spot[1], 0) if spot[0] else 0), theirs.going is Going.BAD)
    if width == 1 and not one.general:
        for held in survey.state.strongholds():
            worth = assault_worth(survey, one, held) if survey.state.holder(held) is not one.role else 0
            if worth > 0 and (cost := dist(here, held.centre) - _BW_FOR_AN_ELEMENT * min(worth, _RAID)) < best:
                best, goal = cost, Goal(held.outline.nearest(here), held.centre)
    return goal


def _taking_cover(survey: Survey, file: File) -> Iterator[Intent]:
    """Light foot who would be beaten in the open go into bad going nearby, and face the enemy there."""
    head, enemy = file.head, file.enemy
    if not (survey.patient and enemy and head.troop.fights_in_bad_going) or head.moves or len(file.elements) > 1:
        return
    ours, theirs, state = survey.fighter(head), survey.fighter(enemy), survey.state
    now = advantage(ours, theirs)
    if ours.going is Going.BAD or now > _OUTMATCHED or not 1 < file.gap < _WORTH_WAITING_WITHIN:
        return
    gain = advantage(ours._replace(going=Going.BAD), theirs._replace(going=Going.BAD)) - now
    if gain <= _BETTER_GROUND:
        return
    for area, going in state.ground.slow_going(enemy.troop, state.plough_rough):
        if going is Going.BAD and area.outline.near(head.base.x, head.base.y, _COVER_WITHIN):
            west, south, east, north = area.outline.bounds
            centre = (west + east) / 2, (south + north) / 2
            if dist(centre, head.base.front) < min(_COVER_WITHIN, dist(centre, enemy.base.front)):
                yield Intent(gain / 4, [head], steered(survey, [file], Goal(centre, enemy.base.front, True)))
                return
