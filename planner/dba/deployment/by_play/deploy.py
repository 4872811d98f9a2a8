"""The question "which set-up wins most often?". The defender chooses first, and then the invader answers him."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from planner.dba.deployment.appraisal import appraise, scorer_for
from planner.dba.deployment.by_play.reasons import reasons
from planner.dba.deployment.by_play.trials import Trial, best_first
from planner.dba.deployment.deploy import deploy
from planner.dba.deployment.scoring.opposition import enemy_line
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.refusals import NoDeploymentError
from planner.dba.simulation.series import Outcome, outcomes, series_of
from planner.dba.simulation.simulate import MOST_GAMES, USUAL_SEED, margin
from planner.progress import USUAL_TIME_LIMIT_S, Clock, OutOfTimeError, Progress
from planner.workers import Workers
from rules.answers import require_legal
from rules.dba.armies.army import Army
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.battle import Battle, changed
from rules.dba.deployment.referee import side_problems
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.side import ByPlay, Role
from rules.errors import InputError

USUAL_GAMES, FEWEST_GAMES = 640, 16
_USUAL_TIME_LIMIT_S = 52  # With starting and printing, that is within the minute.
_FRESH_SHARE = 0.25  # of the games and of the time
_SOLVING_SHARE = 0.4  # of a side's time, at most
_SET_UPS, _FEWEST_SET_UPS, _GAMES_FOR_A_SET_UP = 8, 2, 24
_BOLDNESS = 0.6
_FIRST_FRESH_GAME = MOST_GAMES + 1
_NO_TIME = "There was no time to choose by play, so this is the usual set-up."


def deploy_by_play(
    battle: Battle,
    defender: Army | None = None,
    invader: Army | None = None,
    *,
    games: int = USUAL_GAMES,
    seed: int = USUAL_SEED,
    cores: int | None = None,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Battle:
    """As `deploy`, but each side that has elements to place takes the set-up that does best in simulated battles.

    Such a side gets `by_play`, with its chance of winning and the reasons. Three quarters of the `games` make the
    choice, and the rest measure it. A seed gives the same answer unless the time limit, by default a minute, or a stop
    cuts the games short. By default all `cores` are used.

    Raises
    ------
    InputError
        For 2.2, or if both sides are deployed already.
    NoDeploymentError
        As `deploy` does.
    """
    if battle.edition is not Edition.V3:
        raise InputError(
            f"deploying by play is for 3.0, since we do not play out battles of DBA {battle.edition}; "
            "the usual deployment works for both editions"
        )
    if not FEWEST_GAMES <= games <= MOST_GAMES:
        raise InputError(f"the number of games is from {FEWEST_GAMES} to {MOST_GAMES:,}, and cannot be {games}")
    roles = [role for role in Role if len(battle.side(role).elements) < ARMY_SIZE]
    if not (roles or battle.is_under_way):
        raise InputError("both sides are deployed already, so there is nothing to choose by play; clear a side first")
    clock = Clock(time_limit_s, progress, usual_s=_USUAL_TIME_LIMIT_S)
    fresh_games = round(games * _FRESH_SHARE)
    with Workers(cores) as workers:
        limit = None if time_limit_s is None else min(time_limit_s, USUAL_TIME_LIMIT_S)
        best = deploy(battle, defender, invader, time_limit_s=limit, progress=clock.progress)
        choosing, each = clock.share(1 - _FRESH_SHARE), (games - fresh_games) // len(roles)
        rankings = {}
        for number, role in enumerate(roles):
            own = choosing.share(1 / (len(roles) - number))
            trials = _trials(battle, best, role, each, seed, own.share(_SOLVING_SHARE))
            rankings[role] = trials[0], best_first(trials, role, each, seed, workers, own)
            best = rankings[role][1][0].choice
        fresh: list[Outcome] = []
        if not clock.out_of_time:
            clock.progress.begin("Measuring the winner on fresh games")
            numbers = range(_FIRST_FRESH_GAME, _FIRST_FRESH_GAME + fresh_games)
            (fresh,) = outcomes([series_of(best, seed)], numbers, workers, clock)
    for role, (usual, ranking) in rankings.items():
        best = _explained(best, role, usual, ranking, fresh, seed)
    return best


def _trials(asked: Battle, usual: Battle, role: Role, games: int, seed: int, clock: Clock) -> list[Trial]:
    """The usual set-up first, and then as many others as the games can tell apart and the time allows."""
    scorer = _scorer(asked, _cleared(usual, asked, role), role)
    wanted = min(max(games // _GAMES_FOR_A_SET_UP, _FEWEST_SET_UPS), _SET_UPS)
    battles = [usual]
    with suppress(OutOfTimeError):
        for battle in islice(_others(asked, usual, scorer, seed, clock), wanted - 1):
            battles.append(battle)
    return [Trial(battle, _forecast(scorer, battle)) for battle in battles]


def _others(asked: Battle, usual: Battle, scorer: Scorer, seed: int, clock: Clock) -> Iterator[Battle]:
    """An invader who has yet to deploy gives each set-up of the defender his usual answer."""
    from planner.dba.deployment.by_play.alternatives import alternatives  # loads the solver

    role = scorer.view.role
    known = [scorer.view.placements_of(elements_of(usual, role))]
    clock.progress.begin(f"Finding other set-ups for the {role}")
    for battle in alternatives(scorer, known, Random(f"{seed} {role}"), _BOLDNESS, clock):
        if role is Role.DEFENDER and not _is_given(asked, Role.INVADER):
            if not (left_s := clock.left_s):
                return
            try:
                answered = deploy(_cleared(battle, asked, Role.INVADER), time_limit_s=left_s)
            except NoDeploymentError:
                continue
            invader = answered.side(Role.INVADER)
            yield _refereed(changed(battle, Role.INVADER, elements=invader.elements, camp=invader.camp))
        else:
            yield _refereed(battle)


def _refereed(battle: Battle) -> Battle:
    require_legal(side_problems(battle), "the deployment")
    return appraise(battle)


def _is_given(asked: Battle, role: Role) -> bool:
    return len(asked.side(role).elements) >= ARMY_SIZE


def _cleared(battle: Battle, asked: Battle, role: Role) -> Battle:
    """`battle` with no more of one side than the player had fixed."""
    return changed(battle, role, elements=asked.side(role).elements, camp=asked.side(role).camp)


def _scorer(asked: Battle, battle: Battle, role: Role) -> Scorer:
    """A defender who is given the invader's whole set-up will play against that, so he is scored against it too."""
    scorer = scorer_for(battle, role)
    assert scorer
    if role is Role.DEFENDER and _is_given(asked, Role.INVADER):
        opposition = enemy_line(scorer.view, elements_of(battle, Role.INVADER))
        return Scorer(scorer.view, opposition, battle.side(role).weights)
    return scorer


def _forecast(scorer: Scorer, battle: Battle) -> float:
    placements = scorer.view.placements_of(elements_of(battle, scorer.view.role))
    return sum(scorer.terms(placements, None).values()) / 100


def _explained(
    battle: Battle, role: Role, usual: Trial, ranking: Sequence[Trial], fresh: Sequence[Outcome], seed: int
) -> Battle:
    winner, *others = ranking
    if not (fresh or winner.results):
        return changed(battle, role, _NO_TIME)
    if not others:
        why = ["There was no other set-up to try, for want of room or of time."]
    elif winner is usual:
        why = ["The usual set-up did best.", *reasons(winner, others[0], "the runner-up", role)]
    else:
        why = list(reasons(winner, usual, "the usual set-up", role))
    wins = sum(1 for one in fresh if one.winner is role)
    by_play = ByPlay(
        chance=round(wins / len(fresh), 4) if fresh else None,
        margin=round(margin(wins, len(fresh)), 4) if fresh else None,
        games=len(fresh),
        set_ups=len(ranking),
        seed=seed,
        reasons=tuple(why),
    )
    return changed(battle, role, by_play=by_play)
