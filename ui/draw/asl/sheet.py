"""A whole drawing of a game and an answer, as a file."""

from planner.asl import Cost, Game, Move, Reach, Route
from planner.asl.answers import Answer
from ui.draw.asl.base import draw_boards, draw_hover_areas
from ui.draw.asl.geometry import map_size
from ui.draw.asl.moves import draw_move, draw_move_ends
from ui.draw.asl.overlay import Leg, draw_counters, draw_ends, draw_reach, draw_route, legs_of
from ui.draw.svg import Markup, document, joined, tag

KEY = (
    "Circles: MF so far in the turn. Dashes: an advance. Small numbers: the turn that reaches a hex. Hatching: with CX."
)
_MARGIN, _CAPTION = 24, 64
_CAPTION_CHARACTERS = 120


def draw_answer(game: Game, *answers: Answer) -> Markup:
    """The counters and the answers, each over the one before."""
    area = game.situation.map
    shading = [draw_reach(area, answer) for answer in answers if isinstance(answer, Reach)]
    shading += [draw_move_ends(area, answer) for answer in answers if isinstance(answer, Move)][:1]
    ways, target = [], None
    for answer in answers:
        if isinstance(answer, Route):
            ways.append(draw_route(area, answer.start, legs_of(answer.plan)))
            target = area.location(answer.target)
        elif isinstance(answer, Cost):
            ways.append(draw_route(area, answer.start, [Leg(answer.steps)]))
    ways += [draw_move(area, answer) for answer in answers[-1:] if isinstance(answer, Move)]
    wave = any(isinstance(answer, Move) and answer.impulses for answer in answers)
    start = area.start(answers[0].start) if answers and not wave else None
    return joined(shading, draw_counters(game.situation), draw_ends(None, target), ways, draw_ends(start, None))


def draw_sheet(game: Game, *answers: Answer) -> Markup:
    """An SVG file: the map with its answers, and a caption."""
    area = game.situation.map
    width, height = map_size(area)
    title = answers[-1].summary if answers else ", ".join(board.board.name or board.label for board in game.boards)
    layers = draw_boards(area, game.printed, game.boards), draw_answer(game, *answers), draw_hover_areas(area)
    size = min(20, 1.9 * width / max(_CAPTION_CHARACTERS, len(title)))
    return document(
        width + 2 * _MARGIN,
        height + 2 * _MARGIN + _CAPTION,
        title,
        tag("rect", width="100%", height="100%", fill="#fff"),
        tag("g", layers, transform=f"translate({_MARGIN} {_MARGIN})"),
        tag("text", title, x=_MARGIN, y=height + _MARGIN + 36, font_size=size, fill="#1b1b1b"),
        tag("text", KEY * bool(answers), x=_MARGIN, y=height + _MARGIN + 62, font_size=size * 0.8, fill="#555"),
    )
