"""The orders, on the page and as files."""

from planner.asl import Game, Plan, PlanScenario
from ui.draw.asl.plan import draw_plan_sheet, stack_colour
from ui.draw.html import aside, details, notice, print_out
from ui.views.asl.answer_panel import GREY
from ui.views.asl.files_panel import files_panel
from ui.views.controls import save_button
from ui.views.text import show
from ui.words.asl.documents import document_of
from ui.words.asl.plan import full_orders


def orders_panel(answer: Plan, turn: int | None) -> None:
    """One turn with all its reasons, or every turn in brief."""
    document = document_of(answer)
    show(map(aside if answer.found else notice, document.remarks))
    document = document._replace(remarks=())
    if turn:
        move = answer.plan[turn - 1]
        colours = [GREY]
        for stack in move.stacks:
            colours += [stack_colour(stack.stack)] * (2 if stack.fans_out else 1)  # a fan has a section of its own
        show(details(document._replace(sections=full_orders(move)), colours))
    else:
        show(details(document))


def printable(game: Game, answer: Plan) -> str:
    """An HTML file with the drawing and the orders."""
    return print_out(document_of(answer), draw_plan_sheet(game, answer))


def plan_files(game: Game, scenario: PlanScenario, answer: Plan | None, turn: int | None) -> None:
    files_panel(scenario, "plan", (lambda: draw_plan_sheet(game, answer, turn, scenario)) if answer else None, answer)
    if answer and answer.plan:
        save_button("Orders (HTML)", lambda: printable(game, answer), "orders.html")
