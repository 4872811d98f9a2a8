"""Why one set-up beat another: how they differ, and what became of their troops in the games."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from planner.dba.deployment.by_play.trials import Trial
from rules.dba.elements import elements_of
from rules.dba.side import Role
from rules.prose import counted, listed, percent

_WORTH_TELLING = 0.1  # elements lost in a game
_MOST_TOLD = 2


def reasons(winner: Trial, rival: Trial, rival_name: str, role: Role) -> Iterator[str]:
    """The figures are those of the games that made the choice, so they flatter the winner."""
    ours, theirs = ([group.name for group in trial.choice.side(role).groups] for trial in (winner, rival))
    new, old = [name for name in ours if name not in theirs], [name for name in theirs if name not in ours]
    if new and old:
        yield f"It has {'; '.join(new)}. Instead, {rival_name} has {'; '.join(old)}."
    else:
        yield f"It has much the same groups as {rival_name}, in other places."
    if not (winner.results and rival.results):
        return
    yield f"In the trials it won {_won(winner, role)}, and {rival_name} won {_won(rival, role)}."
    if (ahead := round(100 * (winner.forecast - rival.forecast))) > 0:
        yield f"It also scores {counted(ahead, 'point')} more, and the score counts beside the games."
    for side, whose, sign in ((role, "its own", 1), (role.enemy, "the enemy's", -1)):
        now, before = _losses(winner, side), _losses(rival, side)
        gains = {code: sign * (before.get(code, 0) - now[code]) for code in now if code in before}
        best = sorted((code for code in gains if gains[code] >= _WORTH_TELLING), key=lambda code: -gains[code])
        text = f"Of {whose} elements, {sum(now.values()):.1f} fell in a game against {sum(before.values()):.1f}"
        details = listed(f"the {code} ({now[code]:.1f} against {before[code]:.1f})" for code in best[:_MOST_TOLD])
        yield f"{text}; the best change was for {details}." if best else f"{text}."


def _won(trial: Trial, role: Role) -> str:
    share = fmean(1 if one.winner is role else 0 for one in trial.results)
    return f"{percent(share)} of {counted(len(trial.results), 'game')}"


def _losses(trial: Trial, role: Role) -> dict[str, float]:
    """How many of each type a side lost in a game, on average. In play the defender's ids come first."""
    elements = [element for side in Role for element in elements_of(trial.choice, side)]
    fallen = Counter(index for one in trial.results for index in one.lost)
    losses: dict[str, float] = {}
    for index, element in enumerate(elements):
        if element.role is role:
            name = "general" if element.general else element.troop.code
            losses[name] = losses.get(name, 0) + fallen[index] / len(trial.results)
    return losses
