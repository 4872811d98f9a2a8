"""Saving a plan, its orders and its scenario, and opening the scenario again."""

from planner.asl import Game, Plan, PlanScenario
from ui.draw.asl.plan import draw_plan_sheet
from ui.views.asl.files_panel import save_and_open
from ui.views.asl.plan.orders_panel import printable
from ui.views.controls import save_button


def files_panel(game: Game, scenario: PlanScenario, answer: Plan | None, turn: int | None) -> None:
    if answer and answer.plan:
        save_button("Save the orders, to print", lambda: printable(game, answer), "orders.html")
    save_and_open(scenario, "plan", (lambda: draw_plan_sheet(game, answer, turn)) if answer else None, answer)
