"""A whole drawing of a game and an answer, as a file."""

from contextlib import suppress
from functools import lru_cache

from planner.asl import Cost, EnemyFire, Game, InputError, Move, Reach, Route, Sight, enemy_fire
from planner.asl.answers import Report, StackReport
from rules.asl.map.map import Map
from ui.draw.asl.answers import (
    Leg,
    draw_counters,
    draw_ends,
    draw_move,
    draw_move_ends,
    draw_reach,
    draw_route,
    legs_of,
)
from ui.draw.asl.base import draw_boards, draw_hover_areas
from ui.draw.asl.fire import FIRE_KEY, SIGHT_KEY, draw_enemy_fire, draw_shots, draw_sight
from ui.draw.asl.geometry import map_size
from ui.draw.sheet import sheet
from ui.draw.svg import Markup, joined
from ui.words.document import Document

_ROUTE_KEY = "Circles: MF so far in the turn. Dashes: an advance."
_REACH_KEY = "Small numbers: the turn that reaches a hex. Hatching: with CX."

_enemy_fire = lru_cache(8)(enemy_fire)


def key_to(game: Game, *answers: Report) -> str:
    """What the marks on a drawing mean."""
    kinds = set(map(type, answers))
    if Sight in kinds:
        return SIGHT_KEY
    keys = {_ROUTE_KEY: kinds & {Route, Cost, Move}, _REACH_KEY: Reach in kinds, FIRE_KEY: game.situation.enemies}
    return " ".join(key for key, shown in keys.items() if shown)


def draw_answer(game: Game, *answers: Report) -> Markup:
    """The counters and the answers, each over the one before."""
    area, counters = game.situation.map, draw_counters(game.situation)
    if sights := [draw_sight(area, answer) for answer in answers if isinstance(answer, Sight)]:
        return joined(sights[0], counters, sights[1:])
    shading = [draw_reach(area, answer) for answer in answers if isinstance(answer, Reach)]
    shading.insert(0, fire_shading(game, with_odds=not shading))
    shading += [draw_move_ends(area, answer) for answer in answers if isinstance(answer, Move)][:1]
    moves = [answer for answer in answers if isinstance(answer, StackReport)]
    wave = any(isinstance(answer, Move) and answer.impulses for answer in moves)
    start = area.start(moves[0].start) if moves and not wave else None
    return joined(shading, counters, (_way(area, answer) for answer in answers[-1:]), draw_ends(start, None))


def fire_shading(game: Game, with_odds: bool) -> Markup:
    with suppress(InputError):  # there are no enemies, or the answer says what is wrong
        return draw_enemy_fire(game.situation.map, _enemy_fire(game), with_odds)
    return Markup()


def _way(area: Map, answer: Report) -> Markup:
    """A way, over the shots that it draws."""
    if isinstance(answer, Route):
        target = draw_ends(None, area.location(answer.target))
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


def framed(game: Game, drawing: Markup, title: str, key: str) -> Markup:
    """An SVG file of the map with a drawing on it."""
    area = game.situation.map
    layers = joined(draw_boards(area, game.printed, game.boards), drawing, draw_hover_areas(area))
    return sheet(Document(title, notes=[key]), layers, *map_size(area))
