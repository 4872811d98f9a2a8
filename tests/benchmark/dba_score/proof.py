"""Today's set-ups beside those of a release, on matchups that the fitting never saw.

In each matchup one side is tried, the defender and the invader by turns. The release chooses the edges and deploys
the enemy, who then stays as he is. Each set-up of the side is measured on games that did not choose it.
"""

import io
import json
import subprocess
import sys
import tarfile
import time
from collections.abc import Sequence
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

from planner.dba import Battle, NoDeploymentError, battle_data, deploy, deploy_by_play
from planner.dba.deployment.by_hand import keeping, parts_of
from planner.dba.simulation.series import series_of
from planner.progress import MOST_TIME_LIMIT_S, Progress
from planner.workers import Workers
from rules.dba.side import Role
from tests.benchmark.dba_score.matchups import matchup
from tests.benchmark.dba_score.results import Row, append, rows_in

RELEASE, USUAL, BY_PLAY = "01870fd", "usual", "by play"
_ROOT = Path(__file__).parents[3]
_SEED = 1
_WINS_FOR_LUCK = 0.15  # the share of a win that one element of luck brings; any value keeps the mean
_DEPLOY = """
import json, os, sys, planner
from planner.dba import Battle, battle_data, deploy
assert os.path.samefile(planner.__path__[0], "planner"), "this is not the release"
for line in sys.stdin:
    print(json.dumps(battle_data(deploy(Battle.model_validate_json(line), time_limit_s=600))), flush=True)
"""


def run(file: Path, matchups: int, games: int, by_play: int, cores: int | None) -> None:
    """Whatever the file lacks: first the release's set-ups, then the usual ones, and then those by play."""
    have = {(row["number"], row["by"]) for row in rows_in(file)}
    if missing := [number for number in range(matchups) if (number, "enemy") not in have]:
        _deploy_the_release(file, missing)
    tables = [row for row in rows_in(file) if row["by"] == "enemy" and row["number"] < matchups]
    ways = (RELEASE, USUAL, BY_PLAY) if by_play else (RELEASE, USUAL)
    tasks = [(row, by) for by in ways for row in tables if (row["number"], by) not in have]
    with Workers(cores) as workers:
        for row in workers.map(partial(_measured, games=games, by_play=by_play), tasks):
            append(file, row)


def report(rows: Sequence[Row]) -> str:
    released = {row["number"]: row for row in rows if row["by"] == RELEASE}
    lines = []
    for by in (USUAL, BY_PLAY):
        for name, roles in (("both roles", list(Role)), *((f"as {role}", [role]) for role in Role)):
            own = [row for row in rows if row["by"] == by and _tried(row["number"]) in roles]
            if len(own) > 1:
                pairs, games = [(row, released[row["number"]]) for row in own], own[0]["games"]
                lines.append(
                    f"{by}, {name}: won {fmean(row['won'] for row in own):.1%} of {len(own)} × {games} games, "
                    f"{_gain(pairs, 0)} points on {RELEASE}, or {_gain(pairs, _WINS_FOR_LUCK)} without the luck; "
                    f"deployed in {median(row['seconds'] for row in own):.1f} s of CPU"
                )
    return "\n".join(lines)


def _gain(pairs: Sequence[tuple[Row, Row]], for_luck: float) -> str:
    """The margin is at 95%, from the spread between matchups, so it covers their choice as well as the dice."""
    gains = [100 * (new["won"] - old["won"] - for_luck * (new["luck"] - old["luck"])) for new, old in pairs]
    return f"{fmean(gains):+.1f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.1f}"


def _tried(number: int) -> Role:
    return Role.INVADER if number % 2 else Role.DEFENDER


def _without(battle: Battle, role: Role) -> Battle:
    return keeping(battle, parts_of(battle, role.enemy))


def _deploy_the_release(file: Path, numbers: Sequence[int]) -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=_ROOT, capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder, filter="data")
        command, pipe = [sys.executable, "-c", _DEPLOY], subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as release:
            for number in numbers:
                battle = _as_released(release, number)
                append(file, {"number": number, "by": "enemy", "battle": battle_data(battle)})


def _as_released(release: "subprocess.Popen[str]", number: int) -> Battle:
    """An invader who had answered the release's own defender would be unfair to it, so he answers a plain line."""

    def deployed(battle: Battle) -> Battle:
        assert release.stdin
        assert release.stdout
        print(json.dumps(battle_data(battle)), file=release.stdin, flush=True)
        return Battle.model_validate_json(release.stdout.readline())

    battle = deployed(_possible(number))
    if _tried(number) is Role.INVADER:
        return battle
    plain = deploy(_without(battle, Role.DEFENDER), progress=_stopped())
    return battle.model_copy(update={"invader": deployed(_without(plain, Role.INVADER)).invader})


def _possible(number: int) -> Battle:
    """The matchup, or another if its table allows no deployment, as when an army has no foot to hold its fort."""
    battle = matchup(number, for_proof=True)
    try:
        deploy(battle, progress=_stopped())
    except NoDeploymentError:
        return _possible(number + 1000)
    return battle


def _stopped() -> Progress:
    progress = Progress()
    progress.stop()
    return progress


def _measured(task: tuple[Row, str], games: int, by_play: int) -> Row:
    """Deploying by play ends with fresh games, and those are its measure."""
    table, by = task
    battle, role, began = Battle.model_validate(table["battle"]), _tried(table["number"]), time.process_time()
    if by == USUAL:
        battle = deploy(_without(battle, role), time_limit_s=MOST_TIME_LIMIT_S)
    elif by == BY_PLAY:
        battle = deploy_by_play(_without(battle, role), games=by_play, cores=1, time_limit_s=MOST_TIME_LIMIT_S)
    row = {"number": table["number"], "by": by, "seconds": round(time.process_time() - began, 2)}
    if fresh := battle.side(role).by_play:
        return row | {"won": fresh.chance, "games": fresh.games, "luck": 0}
    series = series_of(battle, _SEED)
    ends = [series.outcome(game) for game in range(1, games + 1)]
    luck = fmean(end.luck if role is Role.DEFENDER else -end.luck for end in ends)
    return row | {"won": sum(1 for end in ends if end.winner is role) / games, "games": games, "luck": luck}
