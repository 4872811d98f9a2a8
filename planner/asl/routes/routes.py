"""The best route to one location, and to all of them."""

from collections.abc import Sequence
from typing import Any

from planner.asl.answers import Alternative, Reach, Route, RouteTotals
from planner.asl.fire.explain import odds_text, option, under_fire
from planner.asl.game import Game
from planner.asl.odds.explain import assumed
from planner.asl.odds.report import tell_odds
from planner.asl.routes.best_odds.best import BestOdds, Rated
from planner.asl.routes.best_odds.everywhere import odds_everywhere
from planner.asl.routes.best_odds.explain import doubt_text, time_fields
from planner.asl.routes.explain import dice_text, explain_climbing, explain_route, score_text, wire_odds
from planner.asl.routes.no_route import explain_miss, why_held_back, why_stuck
from planner.asl.routes.places import goal_name, goal_words, locations_of, read_goals
from planner.asl.routes.question import Question, ask, reached
from planner.asl.search.garbage import collecting_afterwards
from planner.asl.search.phase import Arrival
from planner.asl.search.turns import Search
from planner.progress import Clock, Progress, finishing, is_stopped, tell
from rules.asl.map.hexes import Hex
from rules.asl.mf import mf_text
from rules.asl.movement.orders import Limits, Turn, score
from rules.asl.movement.referee import play_route, play_turn
from rules.asl.movement.road_bonus import ROAD_BONUS
from rules.asl.odds.defence import under_threat
from rules.asl.posts import Stand
from rules.asl.units import NOBODY, last_turn_cx, require_possible
from rules.errors import InputError
from rules.prose import counted, listed, percent

ROUTE_TURNS, REACH_TURNS = 20, 1
_NOT_MODELLED = " Not proved best: terrain that is not modelled lies within range."


@finishing()
@collecting_afterwards()
def route(
    game: Game,
    stack: str | None,
    start: str,
    target: str,
    *,
    turns: int = ROUTE_TURNS,
    advance: bool = True,
    cx: bool = True,
    climb: bool = False,
    safest: bool = False,
    best_odds: bool = False,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Route:
    """The best route: fewest turns, then fewest turns ended CX, then fewest MF, then no final advance.

    With `safest`, the chance that no enemy shot has any effect comes before all of these. A known minefield is
    entered only if there is no other way.

    With `best_odds`, the chance of arriving comes first, and mines count like any other attack. That search stops
    after a set amount of work, or else after `time_limit_s` or a stop through `progress`, with its best route so far.

    If `stack` is None, the friends at `start` move. `target` is a location, several between commas of which any will
    do, or an edge to leave the map by.

    `turns` is an upper limit. With `cx` false no unit may end a turn CX. With `climb` the route may climb
    cliffs, and counts every roll as good. Bad input raises `InputError`; an unreachable target gives an answer
    with `found` false.
    """
    if safest and best_odds:
        raise InputError("ask for either the safest route or the best odds, not for both")
    clock = Clock(time_limit_s, progress)
    question = ask(game.situation, stack, start, Limits(turns, advance, cx, climb))
    situation, name = question.situation, game.situation.map.name
    goals = read_goals(situation, target)
    journey = f"{name(question.start)} to {listed((goal_words(situation, goal) for goal in goals), 'or')}"
    failure = question.heading() | {"target": goal_name(situation, goals[0]), "summary": f"No route from {journey}."}
    failure |= {"found": False, "optimal": False}
    if held_back := why_held_back(question):
        return Route(**failure, reason=held_back)
    if best_odds:
        odds = BestOdds(question, goals, clock, patient=time_limit_s is not None)
        if rated := odds.within(turns):
            return _with_best_odds(question, goals, odds, rated)
        return _no_route(question, goals, failure)
    safer = question.safest(*goals) if safest else []
    best = next(reversed(safer), None) if safest else question.best(*goals)
    stopped = bool(safest and best and is_stopped())
    primer = None if safest else _under_primer(question, goals, best)
    if best is None:
        return _no_route(question, goals, failure | {"primer": primer})

    goal, result = _goal_of(question, goals, best), score(best)
    fields, journey = route_fields(question, goal, best), f"{name(question.start)} to {goal_words(situation, goal)}"
    proved = _modelled(question, goals, turns if safest and fields["safety"] < 1 else result.turns)
    subject = f"The way from {journey}" if journey[0].islower() else journey  # an edge, or a board's name
    summary = f"{subject} takes {score_text(result)}."
    if safest:
        way = "The safest way so far" if stopped else "The safest way"
        summary = f"{way} from {journey} takes {score_text(result)}: {odds_text(situation, best)}."
    summary += dice_text(situation, question.stack, best, turns)
    if stopped:
        summary += " Not proved: the search was stopped."
    return Route(
        **fields,
        summary=(summary if best else _already_there(question, goal)) + ("" if proved else _NOT_MODELLED),
        optimal=proved and not stopped,
        primer=primer,
        trade_off=tuple(option(situation, each) for each in safer),
        without_cx=_without_cx(question, goals) if result.cx_turns and not safest else None,
    )


def route_fields(question: Question, goal: Stand, turns: Sequence[Turn]) -> dict[str, Any]:
    """What is told of any route that was found."""
    situation, stack, start, *_ = question
    told = tell_odds(situation, stack, turns, explain_route(situation, stack, start, turns))
    return {
        **question.heading(turns),
        **under_fire(situation, turns),
        **told.fields,
        **score(turns).totals,
        "found": True,
        "target": goal_name(situation, goal),
        "plan": told.plan,
        "climbing": explain_climbing(situation, stack, turns),
        "wire_chance": wire_odds(stack, turns),
    }


def _no_route(question: Question, goals: Sequence[Stand], fields: dict[str, Any]) -> Route:
    tell("There is no route; finding out why")
    return Route(**fields, **explain_miss(question, goals)._asdict())


def _with_best_odds(question: Question, goals: Sequence[Stand], odds: BestOdds, best: Rated) -> Route:
    situation, most_turns = question.situation, question.limits.turns
    goal = _goal_of(question, goals, best.turns)
    modelled = _modelled(question, goals, most_turns if best.arrives < 1 else len(best.turns))
    journey = f"{situation.map.name(question.start)} to {goal_words(situation, goal)}"
    summary = f"The best odds from {journey} are {percent(best.arrives)}, in {score_text(score(best.turns))}."
    summary += dice_text(situation, question.stack, best.turns, None)
    return Route(
        **{"arrives": best.arrives} | route_fields(question, goal, best.turns),
        **time_fields(odds, most_turns, modelled),
        summary=(summary if best.turns else _already_there(question, goal))
        + (doubt_text(odds, most_turns) if modelled else _NOT_MODELLED),
        optimal=modelled and odds.proved(most_turns),
    )


def _goal_of(question: Question, goals: Sequence[Stand], turns: Sequence[Turn]) -> Stand:
    return reached(goals, turns[-1].stands if turns else question.stand)


def _already_there(question: Question, goal: Stand) -> str:
    return f"The stack is already in {goal_words(question.situation, goal)}."


def _modelled(question: Question, goals: Sequence[Stand], turns: int) -> bool:
    hexes = [location.hex for each in goals for location in locations_of(question.situation, each)]
    return not _unmodelled_in_range(question, turns, hexes)


@finishing()
def reach(
    game: Game,
    stack: str | None,
    start: str,
    *,
    turns: int = REACH_TURNS,
    advance: bool = True,
    cx: bool = True,
    climb: bool = False,
    best_odds: bool = False,
) -> Reach:
    """Every location that the stack can reach within `turns`, with what `route` would say of each.

    With `best_odds` it also gives the best chance of arriving in each, by whichever route has that.
    """
    question = ask(game.situation, stack, start, Limits(turns, advance, cx, climb))
    held_back = why_held_back(question)
    search = question.search()
    if not held_back:
        search.run(may_stop=True)
    tell("Checking the routes")
    replayed: dict[int, list[Turn]] = {}
    hexes, quickest = {}, {}
    other_names: dict[str, str] = {}
    for location, arrival in sorted(search.arrivals().items()):
        quickest[location] = _replay(question, search, arrival, replayed)
        question.require_sound(quickest[location], location, arrival)
        hexes[game.situation.map.name(location)] = RouteTotals(**arrival.score.totals)
        first, *others = game.situation.map.names(location.hex)
        other_names |= dict.fromkeys(others, first)

    moved = [totals for totals in hexes.values() if totals.turns]
    asked_turns, turns = turns, search.turns if search.stopped else turns
    name, reached = game.situation.map.name(question.start), counted(len(moved), "location")
    summary = f"From {name} the stack reaches {reached} in {counted(turns, 'turn')}"
    if with_cx := sum(totals.cx_turns > 0 for totals in moved):
        summary += f"; the best route to {with_cx} of them takes CX"
    summary += "." if moved else f". {held_back or why_stuck(question)}"
    if search.stopped:
        summary += f" Not proved for {counted(asked_turns, 'turn')}: the search was stopped."
    proved = not (search.stopped or _unmodelled_in_range(question, turns))
    fields = question.heading() | {"summary": summary, "optimal": proved}
    if best_odds and not held_back:
        chances, all_proved = odds_everywhere(question, quickest)
        fields["arrives"] = {game.situation.map.name(at): chance for at, chance in chances.items()}
        fields["optimal"] = proved and all_proved
        fields["assumed"] = assumed(question.situation, question.stack) if under_threat(question.situation) else ()
    return Reach(**fields, hexes=hexes, other_names=other_names)


def _replay(question: Question, search: Search, arrival: Arrival, replayed: dict[int, list[Turn]]) -> list[Turn]:
    """Routes share their first turns, so the referee replays each turn once."""
    if arrival.move and id(arrival) not in replayed:
        before, orders = search.last_turn(arrival)
        turns = _replay(question, search, before, replayed)
        at, cx = (turns[-1].stands, turns[-1].cx) if turns else (question.stand, last_turn_cx(question.stack))
        replayed[id(arrival)] = [*turns, play_turn(question.situation, question.stack, at, cx, orders)]
    return replayed.get(id(arrival), [])


def _without_cx(question: Question, goals: Sequence[Stand]) -> Alternative | None:
    turns = question.allowing(cx=False).best(*goals)
    if turns is None:
        return None
    result = score(turns)
    summary = f"Without CX it takes {counted(result.turns, 'turn')} and {mf_text(result.mf)} MF."
    plan = explain_route(question.situation, question.stack, question.start, turns)
    return Alternative(**result.totals, summary=summary, plan=plan)


def _under_primer(question: Question, goals: Sequence[Stand], ours: Sequence[Turn] | None) -> str | None:
    """One line, if the primer's rules give another answer."""
    if question.situation.conditions.rules_name == "primer":
        return None
    primer = question._replace(situation=question.situation.under("primer"))
    try:
        require_possible(primer.stack, primer.situation.rules)
    except InputError:
        return None if ours is None else "By the primer's rules a single man could not carry this load."
    theirs = primer.best(*goals)
    if theirs is None:
        return None if ours is None else "By the primer's rules there is no such route."
    if ours is None or score(theirs).totals != score(ours).totals:
        return f"By the primer's rules it takes {score_text(score(theirs))}."
    again = play_route(primer.situation, primer.stack, primer.start, [turn.orders for turn in ours])
    if score(again).totals == score(ours).totals and not any(turn.problems for turn in again):
        return None
    stops = listed(primer.situation.map.name(step.to) for turn in theirs for step in turn.steps)
    same = "By the primer's rules the totals are the same, but by another way"
    return f"{same}: {stops}." if stops else f"{same}."


def _unmodelled_in_range(question: Question, turns: int, goals: Sequence[Hex] = ()) -> bool:
    """Whether a route of this many turns could pass terrain that is not modelled, were it as cheap as any."""
    hexes_a_turn = max(1, question.choices.most_mf(NOBODY) + ROAD_BONUS.mf) + 1
    return question.situation.unmodelled_on_way(question.start, goals, turns * hexes_a_turn)
