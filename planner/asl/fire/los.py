"""What one location sees."""

from planner.asl.answers import Report
from planner.asl.game import Game
from rules.asl.map.hexes import Location
from rules.asl.sight import Line, lines_of_sight
from rules.asl.sight.walls import is_entrenched, wall_before_foxhole
from rules.asl.situation import Situation
from rules.errors import within
from rules.models import Model
from rules.names import quote
from rules.prose import listed


class SightLine(Model):
    """One line of sight. A blocked one has no hindrance. `at` is the hex that blocks it, or those that hinder it."""

    blocked: bool
    hindrance: int
    range: int
    at: tuple[str, ...]
    why: str


class Sight(Report):
    """Lines from `start`: `hexes` at ground level, and `floors` upstairs or under a bridge. With a `target`, one.

    Where two half hexes meet, `other_names` leads from the second name to the one in `hexes`.
    """

    start: str
    target: str | None
    hexes: dict[str, SightLine]
    floors: dict[str, SightLine]
    other_names: dict[str, str]


def los(game: Game, start: str, target: str | None = None) -> Sight:
    """The line of sight from `start` to every other location, or to `target` alone. It is the same both ways."""
    situation, name = game.situation, game.situation.map.name
    viewer = playable(situation, start, "the viewer")
    goal = None if target is None else playable(situation, target, "the target")
    others = [goal] if goal else [at for at in situation.locations if at not in (viewer, Location(viewer.hex))]
    lines = lines_of_sight(situation, viewer, others)
    told = {at: _sight_line(situation, viewer, at, _from_foxholes(situation, viewer, at, lines[at])) for at in others}
    hexes = {name(at): line for at, line in told.items() if at.floor == 0 or goal}
    return Sight(
        summary=_one(name(viewer), name(goal), told[goal]) if goal else _all(name(viewer), list(hexes.values())),
        rules=situation.conditions.rules_name,
        warnings=sight_warnings(situation),
        start=name(viewer),
        target=goal and name(goal),
        hexes=hexes,
        floors={name(at): line for at, line in told.items() if at.floor and not goal},
        other_names={other: name(at.hex) for at in others for other in situation.map.names(at.hex)[1:]},
    )


def playable(situation: Situation, text: str, what: str) -> Location:
    with within(what):
        location = situation.map.location(text)
        situation.require_playable(location)
    return location


def sight_warnings(situation: Situation) -> tuple[str, ...]:
    area = situation.map
    doubtful = situation.unmodelled | {"slope": [hex for hex, cell in area.cells.items() if cell.slope]}
    terrain = (
        f"{quote(kind)} is not modelled, so check any line that touches it: {', '.join(map(area.name, hexes))}."
        for kind, hexes in doubtful.items()
        if hexes
    )
    return *terrain, *situation.counter_warnings, *situation.remarks


def _from_foxholes(situation: Situation, viewer: Location, target: Location, line: Line) -> Line:
    """An end that has a foxhole or a trench is taken to be inside it, unless units there stand outside."""
    for end, other in ((viewer, target), (target, viewer)):
        if end in situation.entrenchments and not line.blocked:
            units = (*situation.friends_at.get(end, ()), *dict(situation.enemies).get(end, ()))
            if is_entrenched(units) and (obstacle := wall_before_foxhole(situation, end, other)):
                return Line(obstacle)
    return line


def _sight_line(situation: Situation, viewer: Location, target: Location, line: Line) -> SightLine:
    area = situation.map
    if obstacle := line.obstacle:
        # A line along the edge of the map may be blocked from a hex that no board prints.
        at: tuple[str, ...] = (area.name(obstacle.hex),) if obstacle.hex in area.cells else ()
        cause = "the lower end is in a blind hex behind the" if obstacle.blind else "blocked by"
        why = f"{cause} {obstacle.what}{''.join(f' in {name}' for name in at)} ({obstacle.rule})"
    else:
        at = tuple(area.name(hindrance.hex) for hindrance in line.hindrances if hindrance.hex in area.cells)
        causes = listed(f"{each.what} in {area.name(each.hex)}" for each in line.hindrances if each.hex in area.cells)
        why = f"hindered +{line.hindrance} by {causes} (A6.7)" if line.hindrance else "clear"
    range_hexes = viewer.hex.distance_to(target.hex)
    return SightLine(blocked=line.blocked, hindrance=line.hindrance, range=range_hexes, at=at, why=why)


def _one(viewer: str, target: str, line: SightLine) -> str:
    return f"{viewer} {'does not see' if line.blocked else 'sees'} {target} at range {line.range}: {line.why}."


def _all(viewer: str, lines: list[SightLine]) -> str:
    seen = [line for line in lines if not line.blocked]
    hindered = sum(line.hindrance > 0 for line in seen)
    some = f", {hindered} of them through hindrances" if hindered else ""
    return f"{viewer} sees {len(seen)} of the {len(lines)} other hexes at ground level{some}."
