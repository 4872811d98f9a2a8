"""The chance of arriving, as a player would say it."""

from collections.abc import Sequence
from itertools import groupby

from planner.asl.answers import Reach, Report, Route, TimeOption, UnderFire
from rules.prose import counted, listed, percent
from ui.words.document import Section, present

MOST_OPTIONS = 5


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
    """The first number of turns for each percentage. Of too many, those that add the least are left out."""
    by_percent = {percent(option.arrives): option for option in reversed(options)}
    kept = sorted(by_percent.values(), key=lambda option: option.turns)
    while len(kept) > MOST_OPTIONS:
        del kept[min(range(1, len(kept) - 1), key=lambda at: kept[at].arrives - kept[at - 1].arrives)]
    return kept


def comparison(drawn: Route, ours: Route) -> str:
    """The player's own route beside the one with the best odds."""
    if not (drawn.found and ours.found):
        return " ".join(present(drawn.summary, drawn.reason))
    theirs, best = (
        f"{percent(1 if each.arrives is None else each.arrives)} in {counted(each.turns or 0, 'turn')}"
        for each in (drawn, ours)
    )
    if theirs == best:
        return f"Your route is as good as ours: {best}."
    return f"Your route has a chance of {theirs}, and ours has {best}."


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
