"""A force's plan over the map. Each stack has a colour, and its letter wherever the colour is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from planner.asl import Game
from planner.asl.force.answers import ForceMove, Plan, StackMove
from rules.asl.force.mustering import mustered
from rules.asl.force.scenario import PlanScenario
from rules.asl.map.geometry import DX, centre
from rules.asl.map.hexes import Location
from rules.asl.map.map import Map
from rules.asl.situation import Situation
from rules.errors import InputError
from rules.prose import listed, shortened
from ui.draw.asl.answers import Leg, draw_ends, draw_route
from ui.draw.asl.fire import draw_shots
from ui.draw.asl.geometry import map_size
from ui.draw.asl.position import draw_counters
from ui.draw.asl.sheet import fire_shading, framed
from ui.draw.svg import INK, PAPER, Markup, Point, centred, joined, tag

STACK_COLOURS = ("#0072b2", "#c24e00", "#a02c8f", "#007a5a", "#b3123c", "#5b4bc4", "#7a5c00", "#005f6b")
START = 0
_RESTING = "#555555"
_APART = 5  # between the lines of stacks that take the same road
_LONGEST_NAME, _MOST_LINES, _LINE = 18, 6, 14

#: The lines of text that stand at each place, each with its colour.
_Labels = dict[str, list[tuple[str, str]]]


def stack_colour(letter: str) -> str:
    return STACK_COLOURS[(ord(letter[0]) - ord("A")) % len(STACK_COLOURS)]


def plan_key(game: Game, turn: int | None) -> str:
    shown = "A2: where stack A ends turn 2." if turn is None else "Circles: MF so far in the turn."
    key = "Rings: targets." if turn == START else f"{shown} Dashes: an advance. Rings: targets."
    return f"{key} Red dots: under fire. Black dots: seen. Arrows: shots." if game.situation.enemies else key


def draw_plan(game: Game, answer: Plan | None, turn: int | None = None, position: Situation | None = None) -> Markup:
    """One turn of the plan, the force at its `START`, or with no `turn` the whole plan.

    The counters of `position` are drawn in place of the game's. With the whole plan, they stand for the force too.
    """
    area = game.situation.map
    under = fire_shading(game, with_odds=False), draw_counters(position or game.situation)
    if answer is None:
        return joined(under)
    goals = dict.fromkeys(goal for journey in (*answer.units, *answer.weapons) for goal in journey.to)
    rings = (draw_ends(None, area.location(goal)) for goal in goals)
    if turn:
        return joined(under, rings, _one_turn(area, answer.plan[turn - 1]))
    starts = _resting({journey.name: journey.start for journey in (*answer.units, *answer.weapons)})
    shown = answer.plan if turn is None else ()
    stacks = [stack for move in shown for stack in move.stacks]
    names = "" if position and turn is None else _labels(area, starts, stacks)
    return joined(under, rings, _all_turns(area, shown), names)


def bystanders(game: Game, scenario: PlanScenario) -> Situation:
    """The position without the force, whose counters are drawn where each turn leaves them."""
    with suppress(InputError):  # the plan says what is wrong with the force
        return mustered(game.situation, scenario)[0]
    return game.situation


def draw_plan_sheet(game: Game, answer: Plan, turn: int | None = None, scenario: PlanScenario | None = None) -> Markup:
    """An SVG file. For one turn, the `scenario` says which of the game's counters have left their start."""
    position = bystanders(game, scenario) if turn and scenario else None
    title = f"Turn {turn}. {answer.summary}" if turn else answer.summary
    return framed(game, draw_plan(game, answer, turn, position), title, plan_key(game, turn))


def _all_turns(area: Map, plan: Iterable[ForceMove]) -> Iterator[Markup]:
    ends = defaultdict(list)
    for turn in plan:
        for stack in turn.stacks:
            yield _way(area, stack, badges=False)
            for end in dict.fromkeys(turn.units[unit] for unit in stack.units):
                ends[end].append((f"{stack.stack}{turn.turn}", stack_colour(stack.stack)))
    for place, marks in ends.items():
        x, y = _point(area, place)
        for number, (text, colour) in enumerate(marks):
            yield _counter((x + 27 * (number - (len(marks) - 1) / 2), y), text, colour)


def _one_turn(area: Map, turn: ForceMove) -> Iterator[Markup]:
    moving = {name for stack in turn.stacks for name in (*stack.units, *(load.weapon for load in stack.loads))}
    labels = _resting({name: at for name, at in [*turn.units.items(), *turn.weapons.items()] if name not in moving})
    for stack in turn.stacks:
        yield draw_shots(area, stack.steps, [stack, *stack.fans_out])
    for number, stack in enumerate(turn.stacks, 1):
        colour = stack_colour(stack.stack)
        yield _way(area, stack, badges=True)
        for unit in stack.units:
            weapons = [shortened(load.weapon, _LONGEST_NAME) for load in stack.loads if load.unit == unit]
            words = " + ".join([shortened(unit, _LONGEST_NAME), *weapons]) + (" CX" if unit in stack.cx else "")
            labels[turn.units[unit]].append((f"{stack.stack}: {words}", colour))
        if isinstance(area.start(stack.start), Location):
            x, y = _point(area, stack.start)
            fellows = [other.start for other in turn.stacks[: number - 1]].count(stack.start)
            yield _counter((x - 22 * fellows, y), stack.stack, colour)
    yield _labels(area, labels, turn.stacks)


def _way(area: Map, stack: StackMove, badges: bool) -> Markup:
    shift = _APART * ((ord(stack.stack[0]) - ord("A") + 1) % 3 - 1)
    colour = stack_colour(stack.stack)
    route = draw_route(area, stack.start, [Leg(stack.steps, stack.advance, colour=colour)], badges)
    fan = (
        draw_route(area, stack.end, [Leg((), part.advance, colour=colour)], badges)
        for part in stack.fans_out
        if part.advance
    )
    return tag("g", fan, route, class_="stack", data_stack=stack.stack, transform=f"translate(0 {shift})")


def _resting(places: dict[str, str]) -> _Labels:
    labels: _Labels = defaultdict(list)
    for name, place in places.items():
        labels[place].append((shortened(name, _LONGEST_NAME), _RESTING))
    return labels


def _point(area: Map, name: str) -> Point:
    """A place off the map stands in the middle of the hexes by which it enters."""
    place = area.start(name)
    hexes = [place.hex] if isinstance(place, Location) else sorted(place.entries)
    return centre(hexes[len(hexes) // 2])


def _counter(point: Point, text: str, colour: str) -> Markup:
    x, y = point
    square = tag("rect", x=x - 13, y=y - 12, width=26, height=24, rx=4, fill=colour, stroke=PAPER, stroke_width=2)
    return tag("g", square, centred(text, point, 13, PAPER, bold=True), class_="counter")


def _labels(area: Map, labels: _Labels, stacks: Iterable[StackMove]) -> Markup:
    """Each list of names stands beside its hex, clear of the stacks' ways and of other lists if it can be."""
    width, height = map_size(area)
    points = {place: _point(area, place) for place in labels}
    passed = [centre(area.place(step.to).hex) for stack in stacks for step in stack.steps]
    taken = [(x - 16, y - 16, 32.0, 32.0) for x, y in (*points.values(), *passed)]
    leads, boxes = [], []
    for place, lines in labels.items():
        if len(lines) > _MOST_LINES:
            lines = [*lines[: _MOST_LINES - 1], (f"and {len(lines) - _MOST_LINES + 1} more", _RESTING)]
        (x, y), wide, high = points[place], 10 + 7.6 * max(len(text) for text, _ in lines), _LINE * len(lines) + 2.0
        spots = [
            (min(max(0, x + across), width - wide), min(max(0, y + down), height - high), wide, high)
            for gap in (22, 22 + DX, 22 + 2 * DX)
            for across, down in ((-wide / 2, -gap - high), (-wide / 2, gap), (gap, -high / 2), (-gap - wide, -high / 2))
        ]
        taken.append(min(spots, key=lambda spot: sum(_overlap(spot, other) for other in taken)))
        left, top = taken[-1][:2]
        leads.append(tag("path", d=f"M{x:.1f},{y:.1f}L{left + wide / 2:.1f},{top + high / 2:.1f}"))
        if all(colour == _RESTING for _, colour in lines):
            leads.append(tag("circle", cx=x, cy=y, r=4, fill=INK))
        boxes.append(_box(place, left, top, wide, lines))
    return tag("g", tag("g", leads, stroke=INK, stroke_width=1.5, opacity=0.7), boxes, class_="labels")


def _box(place: str, left: float, top: float, wide: float, lines: list[tuple[str, str]]) -> Markup:
    rows = (
        joined(
            tag("rect", x=left, y=top + 1 + _LINE * row, width=wide, height=_LINE + 0.5, fill=colour),
            tag("text", text, x=left + 5, y=top + 12 + _LINE * row, fill=PAPER, font_size=11.5, font_weight=600),
        )
        for row, (text, colour) in enumerate(lines)
    )
    rim = tag("rect", x=left - 1.5, y=top - 0.5, width=wide + 3, height=_LINE * len(lines) + 3.5, rx=3, fill=PAPER)
    return tag("g", tag("title", f"{place}: {listed(text for text, _ in lines)}"), rim, rows)


def _overlap(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    across, down = (min(one[i] + one[i + 2], other[i] + other[i + 2]) - max(one[i], other[i]) for i in (0, 1))
    return max(0, across) * max(0, down)
