"""The question "which of my list's options should I take against these opponents?"."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from pydantic import Field

from planner.dba.choices.comparing import (
    MOST_CANDIDATES,
    USUAL_TIME_LIMIT_S,
    USUAL_TRIALS,
    compared,
    play_trials,
    require_trials,
)
from planner.dba.choices.selections import selections_of
from planner.dba.choices.trials import Record, Trial, record_of, require_playable, table_seed
from planner.dba.simulation.simulate import USUAL_SEED
from planner.dba.terrain.request import Request
from planner.progress import Clock, Progress
from planner.workers import Workers
from rules.answers import Answer, Status, require_legal
from rules.dba.armies.army import Army, ArmyText, chance_of_defending, read_army
from rules.dba.armies.lists import Fielded, Variant, size, unmatched
from rules.dba.features.topographies import Topography
from rules.dba.marks import fault
from rules.dba.side import Role
from rules.errors import InputError
from rules.models import Model
from rules.problems import Problem

MOST_OPPONENTS = 16
_FRESH_SHARE = 0.25  # of the trials, and of the time
_GOLDEN = (sqrt(5) - 1) / 2  # Its multiples spread evenly, so even a few tables are defended in the right share.


class TriedList(Model):
    """One way to take the options, and how it did in the games that chose among them."""

    list: str
    record: Record | None


class Matchup(Model):
    """How the chosen army did against one opponent on fresh tables, and its chance of being the defender."""

    opponent: str
    defends: float
    record: Record | None


class ListChoice(Answer):
    """The twelve elements to take, as a `list` and as an `army`. They are never proved the best, unless they are all.

    `record` and `against` come from fresh games, and `tried` from those that made the choice, the winner first.
    It is not `complete` after a stop or a time limit.
    """

    list: str
    optimal: bool
    record: Record | None
    against: tuple[Matchup, ...]
    tried: tuple[TriedList, ...]
    complete: bool
    seed: int
    notes: tuple[str, ...]
    army: ArmyText = Field(exclude=True)

    @property
    def status(self) -> Status:
        return Status.of(True, optimal=self.optimal)


def choose(
    army: Army,
    opponents: Sequence[Army],
    *,
    trials: int = USUAL_TRIALS,
    seed: int = USUAL_SEED,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> ListChoice:
    """The options of a list that did best in play against these opponents, who all count alike.

    The army defends as often as the aggressions make it, and each table is of the defender's home.

    Raises
    ------
    InputError
        For 2.2, an army that is not legal, or no opponent.
    """
    if not 1 <= len(opponents) <= MOST_OPPONENTS:
        raise InputError(f"name from 1 to {MOST_OPPONENTS} opponents, not {len(opponents)}")
    named = {each.name or f"opponent {number}": each for number, each in enumerate(opponents, 1)}
    require_playable("a list's options are chosen", army.edition, {"your army": army} | named)
    require_trials(trials)
    clock = Clock(time_limit_s, progress, usual_s=USUAL_TIME_LIMIT_S)
    selections = selections_of(army, opponents)[: max(MOST_CANDIDATES, trials // 8)]
    texts = [army.as_text().model_copy(update={"troops": str(selection)}) for selection in selections]
    estimates, count = [selection.estimate for selection in selections], len(opponents)

    def trial(candidate: int, table: int) -> Trial:
        return trial_against(texts[candidate], opponents, table, table_seed("options", seed, table))

    with Workers() as workers:
        ranking = compared(estimates, trial, trials, workers, clock.share(1 - _FRESH_SHARE), count)
        best = ranking.candidates[0].choice
        clock.progress.begin("Measuring the choice on fresh tables")
        tables = range(count * ceil(trials * _FRESH_SHARE / count))
        fresh = [trial_against(texts[best], opponents, table, table_seed("fresh", seed, table)) for table in tables]
        results = play_trials(fresh, workers, clock)
    require_legal(_list_problems(army, selections[best].entries), "the choice of options")
    whose = f"For {army.name}, take" if army.name else "Take"
    return ListChoice(
        summary=f"{whose} {selections[best]}.",
        list=str(selections[best]),
        optimal=len(selections) == 1,
        record=record_of(results),
        against=tuple(
            Matchup(
                opponent=each.name or f"Opponent {index + 1}",
                defends=round(_defends(army, each), 4),
                record=record_of(results[index::count]),
            )
            for index, each in enumerate(opponents)
        ),
        tried=tuple(
            TriedList(list=texts[one.choice].troops, record=record_of(one.results)) for one in ranking.candidates
        ),
        complete=ranking.is_complete and len(results) == len(fresh),
        seed=seed,
        notes=tuple(_notes(army, named)),
        army=texts[best],
    )


def trial_against(text: ArmyText, opponents: Sequence[Army], table: int, seed: int) -> Trial:
    """The opponents take turns, table by table."""
    army, opponent = read_army(text), opponents[table % len(opponents)]
    defends = (table * _GOLDEN + _GOLDEN / 2) % 1 < _defends(army, opponent)
    home = (army if defends else opponent).topography or Topography.ARABLE
    request = Request(topography=home, seed=seed)
    if defends:
        return Trial(request, text, opponent.as_text(), Role.DEFENDER)
    return Trial(request, opponent.as_text(), text, Role.INVADER)


def _defends(army: Army, opponent: Army) -> float:
    if army.aggression is None or opponent.aggression is None:
        return 0.5
    return float(chance_of_defending(army.aggression, opponent.aggression))


def _list_problems(army: Army, chosen: Variant) -> Iterator[Problem]:
    elements = [Fielded(one.options[0].troop, one.general, bool(one.ally)) for one in chosen for _ in range(one.number)]
    if not any(size(way) == len(elements) and not unmatched(way, elements) for way in army.variants):
        yield fault("army", "the list does not allow these elements")


def _notes(army: Army, opponents: dict[str, Army]) -> Iterator[str]:
    yield from army.notes
    for name, each in {"your army": army, **opponents}.items():
        if each.aggression is None:
            yield f"No aggression is given for {name}, so each side defends in half of its battles."
        if not each.topography:
            yield f"No home is given for {name}, so it defends on arable ground."
    if army.allies:
        yield "What its allies send, and which of the twelve make way for them, is chosen with each deployment."
