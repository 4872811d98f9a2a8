"""The orders, on the page and as a page to print."""

from collections.abc import Iterator

from planner.asl import Game, Plan
from planner.asl.force.answers import ForceMove
from ui.draw.asl.plan import draw_plan_sheet, stack_colour
from ui.draw.svg import FONT, Markup, joined, tag
from ui.views.asl.sections import GREY, sections
from ui.views.text import aside, notice, show
from ui.words.asl.plan import brief_orders, full_orders, plan_notes, plan_remarks

_PRINT_STYLE = Markup(
    f"body {{ font: 11pt/1.35 {FONT}; max-width: 60rem; margin: 1rem auto; }} h1 {{ font-size: 14pt; }}"
    "h3 { margin: 1em 0 0.3em; } p { margin: 0.1em 0; } .section { break-inside: avoid; } .aside { font-size: 9pt; }"
)


def orders_panel(answer: Plan, turn: int | None) -> None:
    """One turn with all its reasons, or every turn in brief."""
    orders = _in_full(answer.plan[turn - 1]) if turn else sections(brief_orders(answer))
    show(orders, map(notice, answer.warnings), map(aside, plan_notes(answer)))


def printable(game: Game, answer: Plan) -> str:
    """An HTML file with the drawing and the orders."""
    head = tag("head", Markup('<meta charset="utf-8">'), tag("title", "Orders"), tag("style", _PRINT_STYLE))
    remarks = [*plan_remarks(answer), *answer.warnings, *plan_notes(answer)]
    body = tag("h1", answer.summary), draw_plan_sheet(game, answer), *sections(brief_orders(answer))
    return str(joined(Markup("<!doctype html>"), tag("html", head, tag("body", body, map(aside, remarks)), lang="en")))


def _in_full(turn: ForceMove) -> Iterator[Markup]:
    return sections(full_orders(turn), [GREY, *(stack_colour(stack.stack) for stack in turn.stacks), GREY])
