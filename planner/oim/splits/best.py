"""The best split of an army's PS, with its rosters, its runners-up and the assumptions that would change it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from planner.oim.answers import OtherSplit, Split, WhatIf
from planner.oim.splits.options import shape_of
from planner.oim.splits.question import Question
from planner.oim.splits.report import expected, pk, rounded_up, sent
from planner.oim.splits.search import Found, Search
from planner.progress import OutOfTimeError, Progress
from rules.oim.loss_table import half_up
from rules.oim.splits.assignments import NOTHING, Assignment, Assignments
from rules.oim.splits.outlook import WIDEST_RESULT, Edges, Outlook
from rules.oim.splits.referee import Prospects
from rules.prose import counted

RUNNERS_UP = 3
_SHARE_FOR_THE_BEST = 0.7


def split(
    outlook: Outlook | None = None,
    *,
    brief: bool = False,
    enemy_knows_secret: bool = False,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Split:
    """The split with the greatest expected lead in PK; by default, for the usual tasks and enemy plans.

    A `brief` answer has no runners-up and tries no other assumptions. At the time limit, the answer is the best so far.
    `enemy_knows_secret` lets the enemy's best reply send a force to a secret task.
    """
    question = _SplitQuestion(outlook or Outlook(), enemy_knows_secret, time_limit_s, progress)
    return question.best(share=1) if brief else question.reconsidered(question.best(_SHARE_FOR_THE_BEST))


def reconsider(outlook: Outlook, answer: Split, progress: Progress | None = None) -> Split:
    """A brief answer made whole, so that a page can show the best split while it waits for the rest."""
    return _SplitQuestion(outlook, answer.enemy_knows_secret, None, progress).reconsidered(answer)


class _SplitQuestion(Question):
    def best(self, share: float) -> Split:
        found = self.find(share)
        return self._answer(found) if isinstance(found, Found) else Split.model_validate(dict(found))

    def _answer(self, found: Found) -> Split:
        self.clock.progress.begin("Writing the rosters")
        report = self.refereed(self.outlook, found)
        written = self.written(report)
        gap = rounded_up(found.bound - found.score)
        doubt = "" if found.proved else f" Not proved best: another split may score up to {gap:.2f} PK more."
        against = " against the worst plan" if self.outlook.cautious else ""
        fields = {
            "optimal": found.proved and written.optimal,
            "summary": f"{written.summary}, for {expected(self.outlook, report.prospects.score)}{against}.{doubt}",
            "cautious": self.outlook.cautious,
            "gap": gap,
            "secret": self.replies.secret([report.split], [1], report.secret_pk()),
            "own_split": self.own_split(),
            "warnings": tuple(self.warnings(written.optimal)),
        }
        return written.model_copy(update=fields)

    def _runner_up(self, found: Found) -> OtherSplit:
        report = self.refereed(self.outlook, found)
        return report.brief(self.replies.to(report.split), found.proved)

    def reconsidered(self, answer: Split) -> Split:
        if not answer.found:
            return answer
        by_task = {force.task: Assignment(force.kind, force.ps, force.detaches) for force in answer.forces}
        best = tuple(by_task.get(task.name, NOTHING) for task in self.outlook.tasks)
        warnings: list[str] = []
        so_far = Found(best, False, self.search.score(best) if self.search else 0)
        top, *others = sorted([so_far, *self._runners_up(best, warnings)], key=lambda found: -found.score)
        if top.split and top is not so_far:  # the time limit cut the first search short
            best, bound = top.split, max(top.score, so_far.score + (answer.gap or 0))
            answer = self._answer(top._replace(proved=False, bound=bound))
        near = [found.split for found in others if found.split]
        more = {
            "runners_up": tuple(map(self._runner_up, others)),
            "what_ifs": tuple(sorted(self._what_ifs(best, near, warnings), key=lambda each: -each.gain)),
        }
        return answer.model_copy(update=more | {"warnings": (*answer.warnings, *warnings)})

    def _runners_up(self, best: Assignments, warnings: list[str]) -> Iterator[Found]:
        """Each sends another kind of force to some task than every split before it."""
        splits, clock = [best], self.clock.share(0.6)
        for number in range(RUNNERS_UP):
            clock.progress.begin(f"Looking for runner-up {number + 1}")
            found = Found(None, proved=False)
            if self.search and not clock.out_of_time:
                found = self.search.best(clock.share(2 / (RUNNERS_UP + 1 - number)), [*map(shape_of, splits)], splits)
            if found.split is None:
                if not found.proved:
                    warnings.append("The time ran out before all the runners-up were found.")
                return
            splits.append(found.split)
            yield found

    def _what_ifs(self, best: Assignments, near: list[Assignments], warnings: list[str]) -> Iterator[WhatIf]:
        others, clock = list(other_assumptions(self.outlook)), self.clock
        for number, (words, outlook) in enumerate(others):
            clock.progress.begin(f"What if {words}")
            found, untried = Found(None, proved=False), len(others) - number
            with suppress(OutOfTimeError):
                search = Search(outlook, self.limits, self.builder, clock)
                found = search.best(clock.share(min(1, 2 / untried)), near=[best, *near])
            if found.split is None:
                warnings.append(f"The time ran out with {counted(untried, 'other assumption')} untried.")
                return
            kept, changed = Prospects(outlook, self.limits, best).score, self.refereed(outlook, found)
            gain = max(pk(changed.prospects.score - kept), 0)
            shown = changed.split if gain else best
            forces, reply = sent(outlook, self.limits, shown), self.replies.assuming(outlook).to(shown)
            yield WhatIf(
                assumption=words, kept=pk(kept), gain=gain, proved=found.proved, forces=forces, best_reply=reply
            )


def other_assumptions(outlook: Outlook) -> Iterator[tuple[str, Outlook]]:
    """Each is one change, with its words after "if". One that would change nothing is left out."""
    for words, fields in (*_about_the_enemy(outlook), *_about_battles(outlook)):
        if any(getattr(outlook, name) != value for name, value in fields.items()):
            yield words, outlook.model_copy(update=fields)


def _about_battles(outlook: Outlook) -> Iterator[tuple[str, dict[str, Any]]]:
    def assuming(**figures: Any) -> dict[str, Any]:
        return {"assumptions": outlook.assumptions.model_copy(update=figures)}

    for skill in (outlook.skill + 1, outlook.skill - 1):
        if abs(skill) <= WIDEST_RESULT:
            yield f"your skill is {skill:+d}".replace("-", "−").replace("+0", "0"), {"skill": skill}
    for word, thirds in [("more", 4), ("less", 2)]:
        edge = Edges.model_construct(None, **{kind: half_up(k * thirds, 3) for kind, k in outlook.assumptions.edge})
        yield f"greater strength counts a third {word}", assuming(edge=edge)
    for word, quarters in [("heavier", 5), ("lighter", 3)]:
        shares = tuple(min(100, half_up(share * quarters, 4)) for share in outlook.assumptions.shares)
        yield f"losses are a quarter {word}", assuming(shares=shares)
    yield "luck plays no part", assuming(luck=0)


def _about_the_enemy(outlook: Outlook) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "only your own PK count" if outlook.rivalry else "the enemy's PK count too", {"rivalry": 1 - outlook.rivalry}
    plans = outlook.enemy_plans
    if sum(plan.weight > 0 for plan in plans) < 2:
        return
    factor, words = (0, "is ruled out") if outlook.cautious else (2, "has twice the weight")
    for number, (name, plan) in enumerate(zip(outlook.plan_names, plans, strict=True)):
        changed = plan.model_copy(update={"weight": plan.weight * factor})
        yield f"the plan “{name}” {words}", {"enemy_plans": (*plans[:number], changed, *plans[number + 1 :])}
