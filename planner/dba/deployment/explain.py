"""A set-up in words: the lines in which a player lays it out, and the reasons for its groups and its score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from planner.dba.deployment.scoring.criteria import Criterion
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.scoring.troop_kinds import Arm, arm_of, is_at_home_in_bad_going, is_mobile, is_slowed
from rules.dba.armies.troops import Family
from rules.dba.combat.contact import Neighbours, Spot, joints
from rules.dba.combat.dice import ROLLS, chances
from rules.dba.combat.factors import Fighter, Support
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, in_the_open
from rules.dba.features.kinds import Going
from rules.dba.side import Group, Place
from rules.prose import counted, listed, percent, sentence

_OFF_MIDDLE, _CENTRE, _WING = 0.05, 1.5, 3.25  # BW from the middle
_MOSTLY = 0.5
_DETACHED = {
    Place.LANDING: "lands from the waterway as one group in its first bound",
    Place.FORT: "a fort must have a garrison",
    Place.CAMP: "guards the camp against raiders",
}


class Line(NamedTuple):
    """Files from left to right, each from front to back. `spot` is that of the leftmost."""

    spot: Spot
    files: list[list[PlacedElement]]


def lines_of(view: SideView, elements: Sequence[PlacedElement]) -> list[Line]:
    """The foremost line first. Every element in the open is in one of them."""
    spots = {element: view.spot_of(element) for element in in_the_open(elements)}
    meets = {element: joints(spot, element.depth) for element, spot in spots.items()}
    left = sorted(spots, key=lambda element: (-round(spots[element].ahead, 2), spots[element].along))

    def take(joint: str, key: object) -> PlacedElement | None:
        found = next((element for element in left if getattr(meets[element], joint) == key), None)
        if found:
            left.remove(found)
        return found

    lines: list[Line] = []
    while left:
        line = Line(spots[left[0]], [])
        head: PlacedElement | None = left.pop(0)
        while head:
            file = [head]
            while behind := take("front", meets[file[-1]].rear):
                file.append(behind)
            line.files.append(file)
            head = take("left", meets[head].right)
        lines.append(line)
    return lines


def term_texts(scorer: Scorer, placements: Sequence[Placement], has_camp: bool) -> dict[str, str]:
    friends, ranks = Neighbours(placements), Counter(one.rank for one in placements)
    front = [one for one in placements if one.rank is Rank.FRONT]
    lines = [one for one in placements if one.rank in (Rank.FRONT, Rank.SECOND)]
    kills, losses = (sum(_odds(scorer, friends.fighter(one), one)[side] for one in front) for side in (0, 1))
    enemy = "the troops opposite" if scorer.opposition.known else "the enemy's list"
    hindered = [one for one in front if scorer.ground.features_met(one)]
    suited = sum(is_at_home_in_bad_going(one.troop) for one in hindered)
    alike = sum(placements[at].troop.family is one.troop.family for one in lines for at in friends.beside(one, 1))
    open_ends = [(one, hand) for one in front for hand in (-1, 1) if not friends.beside(one, hand)]
    ends = sum(1 for one, hand in open_ends if scorer.alone.exposure(one, hand))
    facing = sum(scorer.opposition.at(one.spot.along).filled for one in front)
    away = Counter(one.place for one in placements if one.place)
    detached = [f"{number} {_where(place)}" for place, number in away.items()]
    return {
        "combat": f"In a first round against {enemy}, the line may expect {kills:.1f} kills for {losses:.1f} losses.",
        "ground": f"Bad or rough going lies before {counted(len(hindered), 'element')} of the line, and suits {suited}."
        if hindered
        else "The whole line has good going ahead.",
        "groups": _groups_text(scorer, placements),
        "order": f"{counted(alike, 'pair')} of neighbours of one type, and {ranks[Rank.SUPPORT]} in a second rank.",
        "command": _command_text(scorer, placements),
        "flanks": f"A front of {len(front)} BW, of which {facing:.0f} face the enemy's"
        f"{'' if scorer.opposition.known else ' likely'} line; {counted(ends, 'end')} of heavy troops in the air.",
        "reserve": f"{counted(ranks[Rank.SECOND], 'element')} in the second line." if ranks[Rank.SECOND] else "None.",
        "camp": f"{listed(['A camp that can be lost' if has_camp else 'No camp', *detached])}.",
    }


def groups_of(scorer: Scorer, placements: Sequence[Placement]) -> list[Group]:
    """Troops of one type that stand together, from the front line's left to the garrisons."""
    friends, out = Neighbours(placements), scorer.command.out_of_command(placements)
    groups = []
    for body in _bodies(placements, friends):
        members = [placements[index] for index in body]
        words = list(_reasons(scorer, [one for one in members if one.rank is members[0].rank], friends))
        if any(index in out for index in body):
            words.append("out of command range, so 1 more PIP to move")
        codes = Counter(map(_code, members))
        troops = ", ".join(f"{number} × {code}" if number > 1 else code for code, number in codes.items())
        name, numbers = f"{troops} {_place(scorer, members)}", tuple(index + 1 for index in body)
        groups.append(Group(elements=numbers, name=name, reason=sentence("; ".join(words))))
    return groups


def _code(placement: Placement) -> str:
    return f"{placement.troop}{' general' if placement.general else ''}{' (ally)' if placement.ally else ''}"


def _bodies(placements: Sequence[Placement], friends: Neighbours) -> list[list[int]]:
    bodies: dict[int, list[int]] = {}
    order = [(one.rank.value, -round(one.spot.ahead), one.spot.along) for one in placements]
    for index in sorted(range(len(placements)), key=order.__getitem__):
        placement = placements[index]
        if placement.leader:
            mates = [at for at in bodies if placements[at].joints.front == joints(placement.leader.spot).front]
        elif placement.place:
            mates = [at for at in bodies if placements[at].place is placement.place]
        else:
            on_its_left = (at for at in friends.beside(placement, -1) if at in bodies)
            mates = [at for at in on_its_left if placements[at].troop.family is placement.troop.family]
        bodies[index] = bodies[mates[0]] if mates else []
        bodies[index].append(index)
    return [body for index, body in bodies.items() if body[0] == index]


def _place(scorer: Scorer, members: Sequence[Placement]) -> str:
    if members[0].place:
        return _where(members[0].place)
    off = mean(one.spot.along for one in members) - scorer.view.middle
    hand = "left" if off < 0 else "right"
    if members[0].rank is Rank.SECOND:
        return "in reserve" if abs(off) <= _CENTRE else f"in reserve on the {hand}"
    if abs(off) <= _CENTRE:
        return "in the centre"
    return f"on the {hand}" if abs(off) < _WING else f"on the {hand} wing"


def _where(place: Place) -> str:
    return "held back to land" if place is Place.LANDING else f"in the {place.noun}"


def _groups_text(scorer: Scorer, placements: Sequence[Placement]) -> str:
    amounts = scorer.amounts(placements, None)
    groups, unwieldy = round(amounts[Criterion.GROUP]), round(amounts[Criterion.UNWIELDY_GROUP])
    standing = [one for one in placements if not one.place]
    goings = [(one.troop, scorer.ground.going_at_the_start(one.troop, one.spot, one.depth)) for one in standing]
    text = f"{counted(groups, 'group')}, so about {counted(groups, 'PIP')} to advance"
    if unwieldy and scorer.view.battle.edition is Edition.V3:
        text += ", and more after the first bound for elephants, hordes, artillery or wagons"
    if any(going is Going.BAD and troop.family is not Family.Ps for troop, going in goings):
        text += ". In bad going only psiloi can move abreast"
    if crawlers := sum(1 for troop, going in goings if is_slowed(troop) and going is not Going.GOOD):
        text += f". The going slows {counted(crawlers, 'element')} from the start"
    return f"{text}."


def _command_text(scorer: Scorer, placements: Sequence[Placement]) -> str:
    general = next((one for one in placements if one.general and not one.place), None)
    if not general:
        return "The general is not in the field."
    out, off = len(scorer.command.out_of_command(placements)), abs(general.spot.along - scorer.view.middle)
    where = f"{off:.1f} BW from the middle" if off >= _OFF_MIDDLE else "in the middle"
    return f"The general is {where}, with {f'{out} out of' if out else 'all within'} his range."


def _odds(scorer: Scorer, fighter: Fighter, placement: Placement) -> tuple[float, float]:
    """The chances of destroying the enemy, and of being destroyed, in a first round of close combat."""
    fights = [(share, *chances(own, enemy)) for own, enemy, share in scorer.alone.fights(fighter, placement.spot)]
    rolls = len(ROLLS) * sum(share for share, _, _ in fights) or 1
    kills = sum(share * theirs.destroyed for share, _, theirs in fights)
    return kills / rolls, sum(share * ours.destroyed for share, ours, _ in fights) / rolls


def _in_front(scorer: Scorer, line: Sequence[Placement], friends: Neighbours) -> Iterator[str]:
    fighters = [friends.fighter(one) for one in line]
    kills, losses = (mean(_odds(scorer, *one)[side] for one in zip(fighters, line, strict=True)) for side in (0, 1))
    opposite = [scorer.opposition.at(one.spot.along) for one in line]
    enemies = listed(dict.fromkeys(enemy.troop.code for strip in opposite for enemy, _ in strip.enemies))
    if not scorer.opposition.known:
        against = "against the enemy's list"
    else:
        against = f"against {enemies}" if any(strip.filled for strip in opposite) else f"outflanks {enemies}"
    yield f"{against}: {percent(kills)} to destroy and {percent(losses)} to be destroyed"
    if given := [support for support in Support if any(support in fighter.supports for fighter in fighters)]:
        yield f"with {listed(given)}"
    if line[0].troop.shoots:
        is_clear = mean(scorer.ground.line_of_fire(one.spot) for one in line) > _MOSTLY
        yield "shoots first" if is_clear else "terrain masks its shooting"
    yield _ground(scorer, line)
    height = mean(scorer.ground.height(one.spot) for one in line)
    if abs(height) > _MOSTLY:
        yield f"{'it' if height > 0 else 'the enemy'} has a hill or a river bank to hold"
    if any(scorer.ground.crosses_river(one.spot) for one in line):
        yield "the river is in its way"
    for placement, hand, name in ((line[0], -1, "left"), (line[-1], 1, "right")):
        if not friends.beside(placement, hand):
            is_anchored = scorer.ground.anchored(placement.spot, hand)
            yield f"its {name} rests on terrain" if is_anchored else f"ends the line on the {name}"


def _ground(scorer: Scorer, line: Sequence[Placement]) -> str:
    troop = line[0].troop
    met = dict.fromkeys(piece for one in line for piece in scorer.ground.features_met(one))
    if not met:
        is_light = arm_of(troop) is Arm.LIGHT_FOOT
        is_near = is_light and max(scorer.ground.pull(one.spot) for one in line) > 0.6
        return "near the going that suits it" if is_near else "good going ahead"
    worst = Going.BAD if any(troop.going_in(piece.kind) is Going.BAD for piece in met) else Going.ROUGH
    labels = listed(piece.label for piece in met)
    suits = is_at_home_in_bad_going(troop) if worst is Going.BAD else not is_slowed(troop)
    return f"heads for {labels}, which suits it" if suits else f"must cross or skirt {labels}"


def _reasons(scorer: Scorer, line: Sequence[Placement], friends: Neighbours) -> Iterator[str]:
    if line[0].rank is Rank.FRONT:
        yield from _in_front(scorer, line, friends)
    elif line[0].place:
        yield _DETACHED.get(line[0].place, "holds the walls better than the denizens would")
    else:
        if any(one.general for one in line):
            yield "the general commands from behind the line"
        is_quick = all(is_mobile(one.troop) for one in line)
        yield "quick enough to reach a gap or a flank" if is_quick else "ready to fill a gap or to lengthen the line"
