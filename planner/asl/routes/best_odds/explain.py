"""What the search for the best odds has found, as the fields of an answer."""

from typing import Any

from planner.asl.answers import TimeOption
from planner.asl.routes.best_odds.best import BestOdds
from rules.prose import counted, percent


def time_fields(odds: BestOdds, most_turns: int, modelled: bool) -> dict[str, Any]:
    """Nothing is proved, and there is no bound, unless all the terrain within range is `modelled`."""
    options = []
    for turns, arrives in odds.options():
        optimal = modelled and odds.proved(len(turns))
        summary = f"{'' if optimal else 'at least '}{percent(arrives)} in {counted(len(turns), 'turn')}"
        options.append(TimeOption(turns=len(turns), arrives=arrives, optimal=optimal, summary=summary))
    return {"time_buys": tuple(options), "bound": odds.bound(most_turns) if modelled else 1.0}


def doubt_text(odds: BestOdds, most_turns: int) -> str:
    if odds.proved(most_turns):
        return ""
    bound = odds.bound(most_turns)
    if bound == 1:
        return " Not proved best: the search had too little time."
    return f" Not proved best, but no route within {counted(most_turns, 'turn')} does better than {percent(bound)}."
