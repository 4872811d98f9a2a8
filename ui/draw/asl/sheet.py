"""A whole drawing of a game and an answer, as a file."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from planner.asl import Cost, EnemyFire, Game, InputError, Move, Reach, Route, Sight, enemy_fire
from planner.asl.answers import Report, StackReport
from planner.progress import finishing
from rules.asl.fire.targets import Target
from rules.asl.map.hexes import Location, OffMap
from rules.asl.map.map import Map
from rules.asl.special_moves.interdiction import interdictors
from ui.draw.asl.answers import (
    Leg,
    draw_ends,
    draw_move,
    draw_move_ends,
    draw_route,
    leaves_map,
    legs_of,
)
from ui.draw.asl.base import draw_boards, draw_hover_areas
from ui.draw.asl.fire import FIRE_KEY, ROUT_KEY, SIGHT_KEY, draw_enemy_fire, draw_interdiction, draw_shots, draw_sight
from ui.draw.asl.geometry import map_size
from ui.draw.asl.odds import ODDS_KEY, draw_odds
from ui.draw.asl.position import draw_chosen, draw_counters
from ui.draw.asl.reach import draw_reach
from ui.draw.html import print_out
from ui.draw.sheet import sheet
from ui.draw.svg import FONT, Markup, joined, tag
from ui.words.document import Document

_ROUTE_KEY = "Circles: MF so far in the turn. Dashes: an advance."
_REACH_KEY = "Small numbers: the turn that reaches a hex. Hatching: with CX."


class Layers(NamedTuple):
    """A drawing of some answers, in parts: those that lie under the counters, and those over them."""

    under: Sequence[Markup] = ()
    over: Sequence[Markup] = ()


def key_to(game: Game, *answers: Report) -> str:
    """What the marks on a drawing mean."""
    kinds = set(map(type, answers))
    if Sight in kinds:
        return SIGHT_KEY
    if _with_odds(answers):
        return f"{_ROUTE_KEY} Arrows: shots. {ODDS_KEY}" if Route in kinds else ODDS_KEY
    fire_key = ROUT_KEY if _is_rout(answers) else FIRE_KEY
    keys = {_ROUTE_KEY: kinds & {Route, Cost, Move}, _REACH_KEY: Reach in kinds, fire_key: game.situation.enemies}
    return " ".join(key for key, shown in keys.items() if shown)


def draw_answer(game: Game, *answers: Report) -> Markup:
    """The counters and the answers, each over the one before."""
    under, over = answer_layers(game, *answers)
    return joined(under, draw_counters(game.situation), over)


def answer_layers(game: Game, *answers: Report) -> Layers:
    area = game.situation.map
    if sights := [draw_sight(area, answer) for answer in answers if isinstance(answer, Sight)]:
        return Layers(sights[:1], sights[1:])
    turns = [turn for answer in answers[-1:] if isinstance(answer, Route) for turn in answer.plan]
    taken = (step for turn in turns for step in (*turn.steps, turn.advance) if step)
    steps = [area.place(step.to) for step in taken if not leaves_map(step)]
    if odds := _with_odds(answers):
        shading = draw_odds(area, odds, steps)
    else:
        shading = [part for answer in answers if isinstance(answer, Reach) for part in draw_reach(area, answer, steps)]
        shading.insert(0, _interdiction(game) if _is_rout(answers) else fire_shading(game, with_odds=not shading))
    shading += [draw_move_ends(area, answer) for answer in answers if isinstance(answer, Move)][:1]
    moves = [answer for answer in answers if isinstance(answer, StackReport)]
    wave = any(isinstance(answer, Move) and answer.move == "human-wave" for answer in moves)
    start = area.start(moves[0].start) if moves and not wave else None
    return Layers(shading, [joined((_way(area, answer) for answer in answers[-1:]), _start(game, start))])


def _start(game: Game, start: Location | OffMap | None) -> Markup:
    """The stack's own counters, if it is one of the position."""
    if isinstance(start, Location) and start in game.situation.friends_at:
        return draw_chosen(game.situation, start.hex)
    return draw_ends(start, None)


@lru_cache(8)
def fire_shading(game: Game, with_odds: bool) -> Markup:
    """It is remembered, so a stop must not cut it short."""
    with finishing(), suppress(InputError):  # there are no enemies, or the answer says what is wrong
        return draw_enemy_fire(game.situation.map, enemy_fire(game), with_odds)
    return Markup()


def _with_odds(answers: Sequence[Report]) -> Reach | None:
    return next((answer for answer in answers if isinstance(answer, Reach) and answer.arrives), None)


def _is_rout(answers: Sequence[Report]) -> bool:
    return any(isinstance(answer, Move) and answer.move == "rout" for answer in answers)


@lru_cache(8)
def _interdiction(game: Game) -> Markup:
    """A unit that routs draws no fire, so the odds of moving fire would mislead."""
    situation = game.situation
    return draw_interdiction({hex for hex in situation.map.cells if interdictors(situation, Target(Location(hex)))})


def _way(area: Map, answer: Report) -> Markup:
    """A way, over the shots that it draws."""
    if isinstance(answer, Route):
        goal = area.start(answer.target)
        target = draw_ends(None, goal if isinstance(goal, Location) else None)
        shots = draw_shots(area, [step for turn in answer.plan for step in turn.steps], answer.plan)
        return joined(target, shots, draw_route(area, answer.start, legs_of(answer.plan)))
    if isinstance(answer, Cost):
        return joined(draw_shots(area, answer.steps), draw_route(area, answer.start, [Leg(answer.steps)]))
    if isinstance(answer, Move):
        return joined((draw_shots(area, way.plan.steps) for way in answer.ways[:1]), draw_move(area, answer))
    return (
        draw_ends(None, area.location(answer.target)) if isinstance(answer, EnemyFire) and answer.target else Markup()
    )


def draw_sheet(game: Game, *answers: Report) -> Markup:
    """An SVG file: the map with its answers, and a caption."""
    title = answers[-1].summary if answers else ", ".join(board.board.name or board.label for board in game.boards)
    return framed(game, draw_answer(game, *answers), title, key_to(game, *answers))


def page_to_print(game: Game, document: Document, *answers: Report) -> str:
    """A page of HTML with the drawing, and under it the steps."""
    area = game.situation.map
    width, height = map_size(area)
    drawing = tag(
        "svg",
        draw_boards(area, game.printed, game.boards),
        draw_answer(game, *answers),
        viewBox=f"-12 -12 {width + 24:.0f} {height + 24:.0f}",
        font_family=FONT,
        style="width: 100%; max-height: 20cm",
    )
    return print_out(document._replace(notes=[key_to(game, *answers), *document.notes]), drawing)


def framed(game: Game, drawing: Markup, title: str, key: str) -> Markup:
    """An SVG file of the map with a drawing on it."""
    area = game.situation.map
    layers = joined(draw_boards(area, game.printed, game.boards), drawing, draw_hover_areas(area))
    return sheet(Document(title, notes=[key]), layers, *map_size(area))
