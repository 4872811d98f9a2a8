"""The chance of arriving, as a player would say it."""

from collections.abc import Sequence
from itertools import groupby

from planner.asl.answers import Reach, Report, Route, TimeOption, UnderFire
from rules.asl.mf import mf_text
from rules.prose import counted, listed, percent
from ui.words.asl.fire import thinned
from ui.words.document import Section, present


def odds_lines(answer: Report) -> list[str]:
    """The chance, where the danger lies, and what would better it."""
    if not (isinstance(answer, UnderFire) and (odds := answer.odds)):
        return []
    smoke = f"{odds.smoke.summary} {odds.smoke.if_it_fails}" if odds.smoke else None
    time = time_buys_line(answer) if isinstance(answer, Route) else None
    return present(odds.summary, odds.greatest_danger, odds.loses_concealment, time, smoke)


def odds_notes(answer: Report) -> list[str]:
    """The small print: the defaults, and what the model leaves out."""
    if isinstance(answer, Reach):
        return list(answer.assumed)
    if not (isinstance(answer, UnderFire) and answer.odds):
        return []
    return [*answer.odds.assumed, answer.odds.left_out]


def worth_telling(options: Sequence[TimeOption]) -> list[TimeOption]:
    """The first number of turns for each percentage."""
    by_percent = {percent(option.arrives): option for option in reversed(options)}
    return thinned(sorted(by_percent.values(), key=lambda option: option.turns), lambda option: option.arrives)


def comparison(drawn: Route, ours: Route) -> str:
    """The player's own route beside the one with the best odds."""
    if not (drawn.found and ours.found):
        return " ".join(present(drawn.summary, drawn.reason))
    theirs, best = _chance(drawn), _chance(ours)
    if theirs != best:
        return f"Your route has a chance of {theirs}, and ours has {best}."
    if _effort(drawn) != _effort(ours):
        return f"Both routes have a chance of {best}. Yours takes {_effort(drawn)}, and ours {_effort(ours)}."
    return f"Your route is as good as ours: {best}."


def _chance(route: Route) -> str:
    return f"{percent(1 if route.arrives is None else route.arrives)} in {counted(route.turns or 0, 'turn')}"


def _effort(route: Route) -> str:
    cx = f"{counted(route.cx_turns, 'turn')} CX" if route.cx_turns else "no CX"
    return f"{mf_text(route.mf or 0)} MF with {cx}"


def odds_sections(answer: Reach) -> list[Section]:
    """The locations within reach, the likeliest first."""
    likeliest = sorted(answer.arrives.items(), key=lambda entry: -entry[1])
    rows = [
        (chance, " ".join(at for at, _ in alike))
        for chance, alike in groupby((each for each in likeliest if answer.hexes[each[0]].turns), _percent_of)
    ]
    doubt = [] if answer.optimal else ["These are the best that were found; a route to one location may do better."]
    return [Section("The best chance of arriving", ("Chance", "Locations"), rows, doubt)] if rows else []


def _percent_of(entry: tuple[str, float]) -> str:
    return percent(entry[1])


def time_buys_line(answer: Route) -> str | None:
    if len(answer.time_buys) > 1:
        return f"What time buys: {listed(option.summary for option in worth_telling(answer.time_buys))}."
    if answer.time_buys and answer.optimal and answer.time_buys[0].arrives < 1:
        return "No other number of turns within the limit does better."
    return None
