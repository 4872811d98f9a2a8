"""The question "which terrain should the defender choose against this invader?"."""

from pydantic import Field

from planner.dba.choices.comparing import MOST_CANDIDATES, USUAL_TIME_LIMIT_S, USUAL_TRIALS, compared, require_trials
from planner.dba.choices.terrain_plans import plans_for
from planner.dba.choices.trials import Record, Trial, record_of, require_playable, table_seed
from planner.dba.terrain.battlefields import battlefield
from planner.dba.terrain.request import Request
from planner.progress import Clock, Progress
from planner.workers import Workers
from rules.answers import Answer, Status
from rules.dba.armies.army import Army
from rules.dba.battle import Battle, Measure
from rules.dba.side import Role, Side
from rules.errors import InputError
from rules.models import Model
from rules.prose import counted


class TriedTerrain(Model):
    """One choice, and how the defender did with it. There is no `record` if no battle was played."""

    name: str
    features: str
    favour: str
    record: Record | None


class TerrainChoice(Answer):
    """The choices that were `tried`, the winner first. `battlefield(answer.request)` rolls the dice for it.

    It is not `complete` after a stop or a time limit.
    """

    tried: tuple[TriedTerrain, ...]
    complete: bool
    notes: tuple[str, ...]
    request: Request = Field(exclude=True)

    @property
    def status(self) -> Status:
        return Status.FOUND


def choose_terrain(
    request: Request,
    defender: Army,
    invader: Army,
    *,
    trials: int = USUAL_TRIALS,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> TerrainChoice:
    """The features, and which of them to make large and central, with which the defender did best in play.

    The topography is the defender's home unless the request names one. The choice never sees the request's seed or
    rolls, as the defender chooses before he dices. It is not proved the best.

    Raises
    ------
    InputError
        For 2.2, an army that is not legal, or a request that does without the dice.
    NoBattlefieldError
        If the request leaves no legal choice.
    """
    armies = {"the defender's army": defender, "the invader's army": invader}
    require_playable("the defender's terrain is chosen", request.edition, armies)
    require_trials(trials)
    if request.favour:
        raise InputError("which pieces to favour is part of the defender's choice; leave it out")
    if request.wish or request.place_all:
        raise InputError("the defender's terrain is placed by the dice; leave out the wish and 'place all'")
    clock = Clock(time_limit_s, progress, usual_s=USUAL_TIME_LIMIT_S)
    if defender.topography and "topography" not in request.model_fields_set:
        request = request.model_copy(update={"topography": defender.topography})
    plans = plans_for(request, defender, invader)[: max(MOST_CANDIDATES, trials // 8)]
    requests = [request.model_copy(update={"features": plan.features, "favour": plan.favour}) for plan in plans]
    battlefield(requests[0])  # A kept piece that is not legal is refused before the long work.

    def trial(candidate: int, table: int) -> Trial:
        rolled = requests[candidate].model_copy(update={"dice": "", "seed": table_seed("terrain", table)})
        return Trial(rolled, defender.as_text(), invader.as_text(), Role.DEFENDER)

    with Workers() as workers:
        ranking = compared([plan.estimate for plan in plans], trial, trials, workers, clock)
    tried = tuple(
        TriedTerrain(name=plan.name, features=plan.features, favour=plan.favour, record=record_of(candidate.results))
        for candidate in ranking.candidates
        for plan in [plans[candidate.choice]]
    )
    against = f" against {invader.name}" if invader.name else ""
    return TerrainChoice(
        summary=f"The best terrain that we found for {defender.name or 'the defender'}{against} is {tried[0].name}: "
        f"{tried[0].features}.",
        tried=tried,
        complete=ranking.is_complete,
        notes=_home_notes(request, defender),
        request=requests[ranking.candidates[0].choice],
    )


def with_choice(battle: Battle, choice: TerrainChoice, defender: Army, invader: Army) -> Battle:
    """A table that was rolled for `choice`, with both armies named and a record of how its features were chosen."""
    best = choice.tried[0]
    games = sum(one.record.games for one in choice.tried if one.record)
    how = f"in {counted(games, 'battle')} between automatic players" if games else "by the odds alone"
    text = f"The plan, {best.name}, was the best of {counted(len(choice.tried), 'choice')}, compared {how}."
    measure = Measure(wish="defender's", value=best.record.won if best.record else 0, text=text)
    sides = {"defender": Side(army=defender.as_text()), "invader": Side(army=invader.as_text())}
    return battle.model_copy(update=sides | {"measure": measure, "optimal": False})


def _home_notes(request: Request, defender: Army) -> tuple[str, ...]:
    if not defender.topography:
        return (f"The defender's list names no home, so the table is {request.topography}.",)
    if defender.topography is not request.topography:
        return (f"The table is {request.topography}; by the rules it would be {defender.topography}, his home.",)
    return ()
