"""The ASL page: one position, with a question about one stack or about a whole force."""

from planner.asl import Game, InputError, PlanScenario, Scenario
from ui.views.asl import session
from ui.views.asl.address import PLAN
from ui.views.asl.layout import Areas, Panels, areas
from ui.views.asl.plan.state import TURN
from ui.views.asl.plan.view import plan_view
from ui.views.asl.position.boards_panel import boards_panel
from ui.views.asl.position.opening_panel import opening_panel
from ui.views.asl.route.view import route_view
from ui.views.controls import dead_end, tabs
from ui.views.frame import framed

_VIEWS = (session.SHADE, session.WITHIN, TURN)


def _draw() -> None:
    scenario = None
    try:
        scenario = session.scenario()
        game = session.game_of(scenario)
    except InputError as error:
        dead_end(error)
        if scenario:
            boards_panel(scenario, None)
        opening_panel(None)
        return
    page = areas()
    panels = _question(page, game, scenario)
    with page.settings:
        tabs(panels, session.TAB)
    with page.opening:
        opening_panel(scenario)


def _question(page: Areas, game: Game, scenario: Scenario) -> Panels:
    if isinstance(scenario, PlanScenario):
        return plan_view(page, game, scenario)
    return route_view(page, game, scenario)


show_asl = framed("asl", _VIEWS)(_draw)
#: The same page under its older address, which opens on the sample force and keeps its own work.
show_plan = framed(PLAN, _VIEWS)(_draw)
