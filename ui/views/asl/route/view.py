"""A question about one stack: the map with its controls, and beside it the answer in a sentence and the steps."""

from functools import partial

from planner.asl import Game, InputError, Move, Route, Scenario
from planner.progress import Stopped
from rules.asl.map.hexes import Hex, Location
from rules.errors import RefereeError
from ui.draw.asl.answers import draw_ends
from ui.draw.asl.odds import OWN_ROUTE_KEY
from ui.draw.asl.position import draw_counters
from ui.draw.asl.sheet import Layers, draw_sheet, key_to, page_to_print
from ui.draw.html import aside, headline, notice
from ui.draw.svg import Markup, joined
from ui.views.asl import session
from ui.views.asl.answer_panel import answer_panel, own_route_panel
from ui.views.asl.files_panel import files_panel
from ui.views.asl.layout import Areas, Panels
from ui.views.asl.map import clicks
from ui.views.asl.map.hex_map import hex_map
from ui.views.asl.position.boards_panel import boards_panel
from ui.views.asl.position.fire_panel import enemies_panel, trade_off_choice
from ui.views.asl.position.hex_panel import hex_panel
from ui.views.asl.position.rules_panel import rules_panel
from ui.views.asl.position.waiting_panel import waiting_panel
from ui.views.asl.questions import BEST_ODDS, choose_question, question_row
from ui.views.asl.route.answering import Answered, Asked, answer
from ui.views.asl.route.route_panel import route_panel
from ui.views.asl.route.stack_panel import stack_panel
from ui.views.asl.special_moves_panel import WAY, way_choice
from ui.views.controls import fold
from ui.views.searches import last_good, searched
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import button
from ui.words.asl.documents import document_of
from ui.words.asl.special_moves import MOVE_TITLES

_TRIES = "asl-searches-begun-again"


def route_view(page: Areas, game: Game, scenario: Scenario) -> Panels:
    """Fill the page, but for its settings. The panels for those are returned."""
    work().title = _title(scenario)
    picked = session.hex_named(game, work().kept.get(session.PICKED))
    asked = Asked(
        game, scenario, session.shaded_turns(), session.chosen_turns(), work().kept.get(WAY), session.own_path()
    )
    try:
        with page.steps:
            answered = last_good("answer", partial(_search, asked))
        top = headline(answered.sentence if answered else "Working out the answer.")
    except (InputError, RefereeError) as error:
        answered, top = None, problem(str(error))
    with page.map:  # the map goes to the browser first, as the player is looking at it
        _map(game, scenario, answered, picked)
    with page.headline:
        _headline(top, answered)
    with page.steps:
        _steps(answered)
    with page.controls:
        question_row(game, scenario)
    drawn_on, answers = (answered.asked.game, answered.answers) if answered else (game, ())
    drawing, last = partial(draw_sheet, drawn_on, *answers), answers[-1] if answers else None
    tab().bar.save_panels.append(partial(files_panel, asked.as_chosen, "route", drawing, last))
    if answered and answered.explained:
        document = document_of(answered.explained)._replace(headline=answered.sentence)
        tab().bar.to_print = partial(page_to_print, drawn_on, document, *answers)
    return {
        "Stack": partial(stack_panel, game, scenario),
        "Route": partial(route_panel, scenario),
        session.ENEMIES_TAB: partial(enemies_panel, scenario),
        session.WAITING_TAB: partial(waiting_panel, game, scenario, _move_from),
        "Boards": partial(boards_panel, scenario, game),
        "Rules": partial(rules_panel, scenario),
        session.HEX_TAB: partial(hex_panel, game, scenario, picked),
    }


def _move_from(entry: str) -> None:
    clicks.set_start(entry)
    session.set_click_mode(session.TARGET)
    work().kept[session.TAB] = "Stack"


def _title(scenario: Scenario) -> str:
    kind = MOVE_TITLES.get(scenario.move or "", "Sight" if scenario.sight else "Route")
    ends = " to ".join(filter(None, (scenario.start, scenario.target)))
    return f"{scenario.name or kind}: {ends or 'no start'} on {', '.join(scenario.boards)}"


def _search(asked: Asked) -> Answered | None:
    tries = tab().memory.get(_TRIES, 0)
    search_again = partial(button, "Search again", lambda: tab().memory.update({_TRIES: tries + 1}))
    try:
        answered = searched("answer", (asked, tries), partial(answer, asked))
    except Stopped:
        search_again()
        raise InputError("the search was stopped before it had an answer") from None
    if answered and answered.was_stopped:
        search_again()
    return answered


def _map(game: Game, scenario: Scenario, answered: Answered | None, picked: Hex | None) -> None:
    """The counters are those of now, even while the answer is an earlier one. That is drawn only on its own boards."""
    layers = Layers()
    if answered and answered.asked.game.situation.map.placements == game.situation.map.placements:
        layers = answered.layers
    edited = [picked] if picked and session.click_mode() == session.CORRECT else []
    targets = [hex for name in (scenario.target or "").split(",") if (hex := session.hex_named(game, name))]
    reached = [
        session.hex_named(game, each.target)
        for each in (answered.answers if answered else ())
        if isinstance(each, Route)
    ]
    others = [hex for hex in targets if reached and hex not in reached]
    marks = joined(draw_ends(None, Location(hex)) for hex in (*edited, *others))
    focus = [*filter(None, [session.hex_named(game, scenario.start)]), *targets]
    focus = focus or [at.hex for at, _ in game.situation.friends]
    drawing = [*layers.under, draw_counters(game.situation), *layers.over, marks]
    hex_map(
        game, drawing, answered.sentence if answered else "The map", focus, clicks.click, bool(edited), game.situation
    )


def _headline(top: Markup, answered: Answered | None) -> None:
    show(top)
    earlier = work().kept.get(clicks.EARLIER_STACK)
    if earlier and earlier["target"] == session.scenario().start and not session.scenario().target:
        button("Send the stack that I picked before to this hex", clicks.send_earlier_stack, "send-earlier-stack")
    shown = answered.explained if answered else None
    if isinstance(shown, Move):
        way_choice(shown)
    if isinstance(shown, Route) and answered and answered.unhurried:
        trade_off_choice(answered.unhurried, shown)
    elif isinstance(shown, Route) and shown.arrives is not None and shown.arrives < 1:
        button("Find the best odds", partial(choose_question, BEST_ODDS))
    if answered and answered.comparison:
        show(notice(answered.comparison))


def _steps(answered: Answered | None) -> None:
    if answered:
        if answered.explained:
            answer_panel(answered.explained)
        else:
            show(map(notice, answered.asked.game.situation.warnings))
        if own := answered.own_route:
            fold("The steps of your own route", "own-route", partial(own_route_panel, own))
        key = "" if answered.asked.awaits_a_stack else key_to(answered.asked.game, *answered.answers)
        show(aside(f"{key} {OWN_ROUTE_KEY}" if own else key))
