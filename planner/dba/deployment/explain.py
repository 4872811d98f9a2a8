"""A side's elements as the lines in which a player lays them out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from planner.dba.deployment.candidates.placements import Placement, Rank, SideView, Spot, joints
from planner.dba.deployment.scoring import points
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.scoring.support import Neighbours
from rules.dba.combat.factors import Fighter
from rules.dba.combat.outcomes import ROLLS, chances
from rules.dba.elements import PlacedElement, in_the_open
from rules.dba.features.kinds import Going
from rules.dba.side import Group, Place
from rules.prose import counted, listed, sentence


class Line(NamedTuple):
    """Files from left to right, each from front to back. `spot` is that of the leftmost."""

    spot: Spot
    files: list[list[PlacedElement]]


def lines_of(seat: SideView, stands: Sequence[PlacedElement]) -> list[Line]:
    """The foremost line first. Every element in the open is in one of them."""
    spots = {stand: seat.spot_of(stand) for stand in in_the_open(stands)}
    meets = {stand: joints(spot, stand.depth) for stand, spot in spots.items()}
    left = sorted(spots, key=lambda stand: (-round(spots[stand].ahead, 2), spots[stand].along))

    def take(joint: str, key: object) -> PlacedElement | None:
        found = next((stand for stand in left if getattr(meets[stand], joint) == key), None)
        if found:
            left.remove(found)
        return found

    lines: list[Line] = []
    while left:
        head: PlacedElement | None = left.pop(0)
        line = None
        while head:
            file = [head]
            while behind := take("front", meets[file[-1]].rear):
                file.append(behind)
            line = line or Line(spots[head], [])
            line.files.append(file)
            head = take("left", meets[head].right)
        lines += filter(None, [line])
    return lines


_OFF_MIDDLE, _CENTRE, _WING = 0.05, 1.5, 3.25  # BW from the middle


def term_texts(scorer: Scorer, posts: Sequence[Placement], has_camp: bool) -> dict[str, str]:
    friends, ranks = Neighbours(posts), Counter(post.rank for post in posts)
    front = [post for post in posts if post.rank is Rank.FRONT]
    lines = [post for post in posts if post.rank in (Rank.FRONT, Rank.SECOND)]
    kills, losses = (sum(_odds(scorer, friends.fighter(post), post)[side] for post in front) for side in (0, 1))
    enemy = "the troops opposite" if scorer.opposition.known else "the enemy's list"
    hindered = [post for post in front if scorer.lanes.features_met(post)]
    suited = sum(points.arm_of(post.troop).bad > 0 for post in hindered)
    groups = sum(not friends.beside(post, -1) for post in lines) + any(post.place is Place.LANDING for post in posts)
    alike = sum(posts[at].troop.family == post.troop.family for post in lines for at in friends.beside(post, 1))
    ends = sum(
        bool(scorer.exposure(post, hand)) for post in front for hand in (-1, 1) if not friends.beside(post, hand)
    )
    facing = sum(scorer.opposition.at(post.spot.along).filled for post in front)
    away = Counter(post.place for post in posts if post.place)
    return {
        "combat": f"In a first round against {enemy}, the line may expect {kills:.1f} kills for {losses:.1f} losses.",
        "ground": f"Bad or rough going lies before {counted(len(hindered), 'element')} of the line, and suits {suited}."
        if hindered
        else "The whole line has good going ahead.",
        "groups": f"{counted(groups, 'group')}, so about {counted(groups, 'PIP')} to advance.",
        "order": f"{counted(alike, 'pair')} of neighbours of one type, and {ranks[Rank.SUPPORT]} in a second rank.",
        "command": _command_text(scorer, posts),
        "flanks": f"A front of {len(front)} BW, of which {facing:.0f} face the enemy's"
        f"{'' if scorer.opposition.known else ' likely'} line; {counted(ends, 'end')} of heavy troops in the air.",
        "reserve": f"{counted(ranks[Rank.SECOND], 'element')} in the second line." if ranks[Rank.SECOND] else "None.",
        "camp": listed(
            [
                "A camp that can be lost" if has_camp else "No camp",
                *(f"{number} {_where(place)}" for place, number in away.items()),
            ]
        )
        + ".",
    }


def groups_of(scorer: Scorer, posts: Sequence[Placement]) -> list[Group]:
    """Troops of one type that stand together, from the front line's left to the garrisons."""
    friends, out = Neighbours(posts), scorer.reach.out_of_command(posts)
    groups = []
    for body in _bodies(posts, friends):
        members = [posts[index] for index in body]
        first = members[0]
        reasons = _in_front if first.rank is Rank.FRONT else _away if first.place else _in_reserve
        words = list(reasons(scorer, [post for post in members if post.rank is first.rank], friends))
        words += ["out of command range, so 1 more PIP to move"] * any(index in out for index in body)
        codes = Counter(f"{post.troop}{' general' * post.general}{' (ally)' * bool(post.ally)}" for post in members)
        name = ", ".join(f"{number} × {code}" if number > 1 else code for code, number in codes.items())
        reason = "; ".join(words)
        groups.append(
            Group(
                elements=tuple(index + 1 for index in body),
                name=f"{name} {_place(scorer, members)}",
                reason=sentence(reason),
            )
        )
    return groups


def _bodies(posts: Sequence[Placement], friends: Neighbours) -> list[list[int]]:
    bodies: dict[int, list[int]] = {}
    order = sorted(
        range(len(posts)), key=lambda at: (posts[at].rank.value, -round(posts[at].spot.ahead), posts[at].spot.along)
    )
    for index in order:
        post = posts[index]
        if post.leader:
            mates = [at for at in bodies if posts[at].joints.front == joints(post.leader.spot).front]
        elif post.place:
            mates = [at for at in bodies if posts[at].place is post.place]
        else:
            mates = [
                at for at in friends.beside(post, -1) if at in bodies and posts[at].troop.family == post.troop.family
            ]
        bodies[index] = bodies[mates[0]] if mates else []
        bodies[index].append(index)
    return [body for index, body in bodies.items() if body[0] == index]


def _place(scorer: Scorer, members: Sequence[Placement]) -> str:
    if members[0].place:
        return _where(members[0].place)
    off = mean(post.spot.along for post in members) - scorer.seat.middle
    hand = "left" if off < 0 else "right"
    if members[0].rank is Rank.SECOND:
        return "in reserve" if abs(off) <= _CENTRE else f"in reserve on the {hand}"
    return "in the centre" if abs(off) <= _CENTRE else f"on the {hand}" if abs(off) < _WING else f"on the {hand} wing"


def _where(place: Place) -> str:
    return "held back to land" if place is Place.LANDING else f"in the {place.replace('bua', 'BUA')}"


def _command_text(scorer: Scorer, posts: Sequence[Placement]) -> str:
    general = next((post for post in posts if post.general and not post.place), None)
    if not general:
        return "The general is not in the field."
    out, off = len(scorer.reach.out_of_command(posts)), abs(general.spot.along - scorer.seat.middle)
    where = f"{off:.1f} BW from the middle" if off >= _OFF_MIDDLE else "in the middle"
    return f"The general is {where}, with {f'{out} out of' if out else 'all within'} his range."


def _odds(scorer: Scorer, fighter: Fighter, post: Placement) -> tuple[float, float]:
    """The chances of destroying the enemy, and of being destroyed, in a first round of close combat."""
    fights = [(share, *chances(own, enemy)) for own, enemy, share in scorer.fights(fighter, post.spot)]
    rolls = len(ROLLS) * sum(share for share, _, _ in fights) or 1
    kills = sum(share * theirs.destroyed for share, _, theirs in fights)
    return kills / rolls, sum(share * ours.destroyed for share, ours, _ in fights) / rolls


def _in_front(scorer: Scorer, line: Sequence[Placement], friends: Neighbours) -> Iterator[str]:
    fighters = [friends.fighter(post) for post in line]
    kills, losses = (mean(_odds(scorer, *one)[side] for one in zip(fighters, line, strict=True)) for side in (0, 1))
    opposite = [scorer.opposition.at(post.spot.along) for post in line]
    enemies = listed(dict.fromkeys(enemy.troop.code for lane in opposite for enemy, _ in lane.enemies))
    if not scorer.opposition.known:
        against = "against the enemy's list"
    else:
        against = f"against {enemies}" if any(lane.filled for lane in opposite) else f"outflanks {enemies}"
    yield f"{against}: {kills:.0%} to destroy and {losses:.0%} to be destroyed"
    helps = {"rear support": "rear", "flank support": "beside", "psiloi behind": "psiloi"}
    if given := [name for name, field in helps.items() if any(getattr(fighter, field) for fighter in fighters)]:
        yield f"with {listed(given)}"
    if line[0].troop.shoots:
        yield "shoots first"
    yield _ground(scorer, line)
    if any(scorer.lanes.crosses_river(post.spot) for post in line):
        yield "the river is in its way"
    for post, hand, name in ((line[0], -1, "left"), (line[-1], 1, "right")):
        if not friends.beside(post, hand):
            yield (
                f"its {name} rests on terrain"
                if scorer.lanes.anchored(post.spot, hand)
                else f"ends the line on the {name}"
            )


def _ground(scorer: Scorer, line: Sequence[Placement]) -> str:
    troop = line[0].troop
    met = {piece.label: piece for post in line for piece in scorer.lanes.features_met(post)}
    arm = points.arm_of(troop)
    if not met:
        is_near = arm is points.LIGHT_FOOT and max(scorer.lanes.pull(post.spot) for post in line) > 0.6
        return "near the going that suits it" if is_near else "good going ahead"
    worst = arm.bad if any(troop.going_in(piece.kind) is Going.BAD for piece in met.values()) else arm.rough
    return f"heads for {listed(met)}, which suits it" if worst >= 0 else f"must cross or skirt {listed(met)}"


def _in_reserve(scorer: Scorer, line: Sequence[Placement], friends: Neighbours) -> Iterator[str]:
    if any(post.general for post in line):
        yield "the general commands from behind the line"
    is_mobile = all(points.is_mobile(post.troop) for post in line)
    yield "quick enough to reach a gap or a flank" if is_mobile else "ready to fill a gap or to lengthen the line"


def _away(scorer: Scorer, party: Sequence[Placement], friends: Neighbours) -> Iterator[str]:
    yield {
        Place.LANDING: "lands as one group anywhere on the waterway in its first bound",
        Place.FORT: "a fort must have a garrison",
        Place.CAMP: "guards the camp against raiders",
    }.get(party[0].place or Place.CAMP, "holds the walls better than the denizens would")
