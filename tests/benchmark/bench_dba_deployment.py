"""DBA deployments: speed, proofs, the score beside a plain line, and the referee's verdict on many of them.

The armies are the real lists where those are at hand, and otherwise our samples.
"""

import json
import statistics
from random import Random

from planner.dba import InputError, NoDeploymentError, Request, battlefield, check, deploy, deploy_by_play
from planner.dba.armies.library import samples
from rules.dba.armies.army import ArmyText, read_army
from rules.dba.editions import Edition
from rules.errors import RefereeError
from tests.benchmark.measure import Figure, timed
from tests.support.real_data import DATA

BATTLES, HURRIED, SHORT_LIMIT_S = 200, 20, 0.5
BOARDS = [("3.0", "15"), ("3.0", "15"), ("2.2", "15"), ("3.0", "20")]
LISTS = DATA / "dba" / "armies.jsonl"


def real_rows():
    return [json.loads(line) for line in LISTS.read_text("utf-8").splitlines()] if LISTS.is_file() else []


def read(row, **more):
    try:
        army = read_army(ArmyText(name=row["title"], list=row["list"], **more), Edition(row["edition"]))
    except InputError:
        return None
    return None if army.fault else army


def reading(rows):
    twelves = [row for row in rows if row["simple_total"] == 12]
    took, armies = timed(lambda: [read(row) for row in twelves])
    share = 100 * sum(map(bool, armies)) / len(twelves)
    yield Figure("Real lists of twelve that are read", share, "%", least=98, beside=f"of {len(twelves)}")
    yield Figure("Reading a list", 1000 * took / len(twelves), "ms")


def battle(seed, armies):
    """A table in the defender's home, and two armies of its edition."""
    edition, size = BOARDS[seed % len(BOARDS)]
    defender, invader = Random(seed).sample([army for army in armies if army.edition == edition], 2)
    scale = ("15mm", "25mm")[seed % 5 == 0]
    table = battlefield(Request(topography=defender.topography, edition=edition, size=size, scale=scale, seed=seed))
    return table, defender, invader


def deployments(questions, source):
    seconds, battles, impossible = [], [], 0
    for question in questions:
        try:
            took, answer = timed(lambda question=question: deploy(*question))
        except NoDeploymentError as refusal:
            impossible += "the fort must start with a foot element" in str(refusal)
        except RefereeError:
            continue
        else:
            seconds.append(took)
            battles.append(answer)
    scores = [side.score for answer in battles for side in (answer.defender, answer.invader)]
    possible = len(questions) - impossible
    yield Figure("Base edge and both sides, median", statistics.median(seconds), "s", most=2, beside=source)
    yield Figure("The same, slowest", max(seconds), "s")
    clean = sum(not check(answer).problems for answer in battles)
    beside = f"and {impossible} with a fort and no foot to hold it"
    yield Figure(
        "Set-ups that pass the checker with no warning", clean, f"of {possible}", least=possible, beside=beside
    )
    yield Figure("Set-ups proved optimal", sum(answer.optimal for answer in battles), f"of {len(battles)}")
    plain = statistics.median(score.plain_line for score in scores)
    better, worse = (sum(sign * (score.total - score.plain_line) > 0 for score in scores) for sign in (1, -1))
    beside = f"a plain centred line {plain:.0f}; better in {better} and worse in {worse} of {len(scores)}"
    yield Figure("A side's score, median", statistics.median(score.total for score in scores), "points", beside=beside)


def hurried(questions):
    gaps, seconds = [], []
    for question in questions:
        try:
            took, answer = timed(lambda question=question: deploy(*question, time_limit_s=SHORT_LIMIT_S))
        except NoDeploymentError:
            continue
        seconds.append(took)
        gaps += [side.score.gap for side in (answer.defender, answer.invader) if side.score.gap is not None]
    beside = f"answered in {statistics.median(seconds):.2f} s; {gaps.count(0)} of {len(gaps)} sides proved"
    yield Figure(f"Gap with a limit of {SHORT_LIMIT_S} s, median", statistics.median(gaps), "points", beside=beside)


def by_play(question):
    took, answer = timed(lambda: deploy_by_play(*question))
    told = answer.invader.by_play
    beside = f"{told.set_ups} set-ups a side, and {told.games} fresh games"
    yield Figure("Both sides by play", took, "s", most=60, beside=beside)


def figures(scale):
    if scale > 1:
        return  # an army is always twelve elements
    if rows := real_rows():
        yield from reading(rows)
    real = list(filter(None, (read(row, topography=row["topography"]) for row in rows)))
    armies = real or [read_army(text, edition) for text, _ in samples() for edition in Edition]
    questions = [battle(seed, armies) for seed in range(BATTLES)]
    yield from deployments(questions, "real lists" if real else "sample armies")
    yield from hurried(questions[:HURRIED])
    yield from by_play(questions[0])
