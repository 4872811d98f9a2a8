"""The best split of an army's PS, with its rosters, its runners-up and the assumptions that would change it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from planner.oim.answers import OtherSplit, SentForce, Split, WhatIf
from planner.oim.library import kit_of
from planner.oim.splits.no_split import no_split, nothing_to_field
from planner.oim.splits.options import Assignments, shape_of
from planner.oim.splits.report import Report, pk, sent
from planner.oim.splits.search import Found, Search, or_plain_split
from planner.oim.splits.shared_miniatures import ArmyBuilder
from planner.progress import USUAL_TIME_LIMIT_S, Clock, OutOfTimeError, Progress
from rules.answers import Status, require_legal
from rules.errors import InputError, RefereeError
from rules.oim.armies.army import Army
from rules.oim.armies.rosters import Force
from rules.oim.loss_table import half_up
from rules.oim.splits.assignments import NOTHING, Assignment
from rules.oim.splits.outlook import ROLES, WIDEST_RESULT, Edges, Limits, Outlook, Sizes
from rules.oim.splits.referee import Prospects, is_wanted, split_problems
from rules.oim.tables import KIND_TITLES, ForceKind
from rules.problems import Problem
from rules.prose import counted, listed

RUNNERS_UP = 3
_SHARE_FOR_THE_BEST = 0.7
_MARGIN_FOR_ROSTERS_S = 0.3  # past the time limit, as a split is of no use without them
_NOT_FIELDED = {
    Status.IMPOSSIBLE: "your lists and miniatures cannot field these forces",
    Status.UNDECIDED: "the time ran out before rosters were found for it",
}


def split(
    outlook: Outlook | None = None,
    *,
    brief: bool = False,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Split:
    """The split with the greatest expected lead in PK; by default, for the usual tasks and enemy plans.

    A `brief` answer has no runners-up and tries no other assumptions. At the time limit, the answer is the best so far.
    """
    question = _Question(outlook or Outlook(), time_limit_s, progress)
    return question.best(share=1) if brief else question.reconsidered(question.best(_SHARE_FOR_THE_BEST))


def reconsider(outlook: Outlook, answer: Split, progress: Progress | None = None) -> Split:
    """A brief answer made whole, so that a page can show the best split while it waits for the rest."""
    return _Question(outlook, None, progress).reconsidered(answer)


class _Question:
    """The time may run out before the lists are sized, which leaves no limits, or before there is a search."""

    def __init__(self, outlook: Outlook, time_limit_s: float | None, progress: Progress | None) -> None:
        self._outlook, self._clock = outlook, Clock(time_limit_s, progress)
        has_lists = outlook.faction or outlook.lists or outlook.lists_file
        if outlook.miniatures is not None and not has_lists:
            raise InputError("miniatures need a faction or lists, which say what they are for")
        for_rosters = Clock(usual_s=(time_limit_s or USUAL_TIME_LIMIT_S) + _MARGIN_FOR_ROSTERS_S)
        self._builder = ArmyBuilder(kit_of(outlook), for_rosters) if has_lists else None
        self._typed_limits = {ForceKind(kind): ends for kind, ends in outlook.sizes}
        self._limits: Limits = {}
        self._sized = False
        self._search: Search | None = None
        self._clock.progress.begin("Working out the options")
        with suppress(OutOfTimeError):
            self._limits, self._sized = self._builder.limits if self._builder else self._typed_limits, True
            self._search = Search(outlook, self._limits, self._builder, self._clock)

    def best(self, share: float) -> Split:
        outlook, builder, clock = self._outlook, self._builder, self._clock
        clock.progress.begin("Looking for the best split")
        if builder and self._sized and not self._limits:
            return Split.impossible(outlook.ps, "You can field no force at all.", nothing_to_field(builder, clock))
        step = clock.share(share)
        found = self._search.best(step) if self._search else Found(None, proved=False)
        if found.split is None and found.proved:
            impasse = no_split(outlook, self._limits, builder, clock)
            return Split.impossible(outlook.ps, "No split is possible.", impasse)
        if found.split is None or (step.out_of_time and not found.proved):
            found = or_plain_split(found, outlook, self._limits, builder)
        if found.split is None:
            return Split.undecided(outlook.ps, "The time ran out before a split was found.")
        clock.progress.begin("Writing the rosters")
        return self._answer(found)

    def _answer(self, found: Found) -> Split:
        outlook, report = self._outlook, self._refereed(self._outlook, found)
        forces, army, rosters_proved = self._with_rosters(report.split, list(report.forces()))
        gap = math.ceil(round(100 * (found.bound - found.score), 6)) / 100
        return Split(
            found=True,
            optimal=found.proved and rosters_proved,
            summary=_summary(outlook, forces, pk(report.prospects.score), None if found.proved else gap),
            ps=outlook.ps,
            cautious=outlook.cautious,
            gap=gap,
            forces=tuple(forces),
            own_split=self._own_split(),
            warnings=tuple(self._warnings(rosters_proved)),
            army=army,
            **report.fields(),
        )

    def reconsidered(self, answer: Split) -> Split:
        if not answer.found:
            return answer
        by_task = {force.task: Assignment(force.kind, force.ps, force.detaches) for force in answer.forces}
        best = tuple(by_task.get(task.name, NOTHING) for task in self._outlook.tasks)
        warnings: list[str] = []
        so_far = Found(best, False, self._search.score(best) if self._search else 0)
        top, *others = sorted([so_far, *self._runners_up(best, warnings)], key=lambda found: -found.score)
        if top.split and top is not so_far:  # the time limit cut the first search short
            best, bound = top.split, max(top.score, so_far.score + (answer.gap or 0))
            answer = self._answer(top._replace(proved=False, bound=bound))
        near = [found.split for found in others if found.split]
        more = {
            "runners_up": tuple(self._refereed(self._outlook, found).brief(found.proved) for found in others),
            "what_ifs": tuple(sorted(self._what_ifs(best, near, warnings), key=lambda each: -each.gain)),
        }
        return answer.model_copy(update=more | {"warnings": (*answer.warnings, *warnings)})

    def _runners_up(self, best: Assignments, warnings: list[str]) -> Iterator[Found]:
        """Each sends another kind of force to some task than every split before it."""
        splits, clock = [best], self._clock.share(0.6)
        for number in range(RUNNERS_UP):
            clock.progress.begin(f"Looking for runner-up {number + 1}")
            found = Found(None, proved=False)
            if self._search and not clock.out_of_time:
                found = self._search.best(clock.share(2 / (RUNNERS_UP + 1 - number)), [*map(shape_of, splits)], splits)
            if found.split is None:
                if not found.proved:
                    warnings.append("The time ran out before all the runners-up were found.")
                return
            splits.append(found.split)
            yield found

    def _what_ifs(self, best: Assignments, near: list[Assignments], warnings: list[str]) -> Iterator[WhatIf]:
        others, clock = list(other_assumptions(self._outlook)), self._clock
        for number, (words, outlook) in enumerate(others):
            clock.progress.begin(f"What if {words}")
            found, untried = Found(None, proved=False), len(others) - number
            with suppress(OutOfTimeError):
                search = Search(outlook, self._limits, self._builder, clock)
                found = search.best(clock.share(min(1, 2 / untried)), near=[best, *near])
            if found.split is None:
                warnings.append(f"The time ran out with {counted(untried, 'other assumption')} untried.")
                return
            kept, changed = Prospects(outlook, self._limits, best).score, self._refereed(outlook, found)
            gain = max(pk(changed.prospects.score - kept), 0)
            forces = sent(outlook, self._limits, changed.split if gain else best)
            yield WhatIf(assumption=words, kept=pk(kept), gain=gain, proved=found.proved, forces=forces)

    def _refereed(self, outlook: Outlook, found: Found) -> Report:
        assert found.split is not None
        problems = split_problems(outlook, self._limits, found.split)
        for task, force in zip(outlook.tasks, found.split, strict=True):
            if not is_wanted(task, force):
                problems.append(Problem(rule="wishes", message=f"{force} is not wanted at {task.name}"))
        require_legal(problems, "our split")
        report = Report(outlook, self._limits, found.split)
        if not math.isclose(score := report.prospects.score, found.score, abs_tol=1e-9):
            raise RefereeError(f"the referee rejected our split: it scores {float(score)}, not {found.score}")
        return report

    def _with_rosters(self, split: Assignments, forces: list[SentForce]) -> tuple[list[SentForce], Army | None, bool]:
        if self._builder is None:
            return forces, None, True
        rosters, proved = self._builder.rosters(split)
        priced, rostered, written = self._builder.kit.price, [], []
        for force, (_, roster, detachment, _) in zip(forces, rosters, strict=True):
            both = {"roster": priced(roster), "detachment": priced(detachment) if detachment else None}
            rostered.append(force.model_copy(update=both))
            written.append(Force(name=force.task, task=force.task, ps=force.ps, **dict(roster)))
        return rostered, Army(ps=self._outlook.ps, forces=tuple(written), **self._outlook.holdings), proved

    def _own_split(self) -> OtherSplit | None:
        outlook, own = self._outlook, self._outlook.own_split
        if own is None or not self._sized:
            return None
        if problems := tuple(each.message for each in split_problems(outlook, self._limits, own)):
            unused = outlook.ps - sum(force.ps for force in own)
            return OtherSplit(unused=unused, forces=sent(outlook, self._limits, own), problems=problems)
        scored = Report(outlook, self._limits, own).brief()
        status = self._builder.can_field(own) if self._builder else Status.PROVED
        return scored if status.found else scored.model_copy(update={"problems": (_NOT_FIELDED[status],)})

    def _warnings(self, rosters_proved: bool) -> Iterator[str]:
        if not self._sized:
            yield "The time ran out before it was known what your lists can field. Allow more, or leave some lists out."
        elif self._outlook.sizes != Sizes() and self._typed_limits != self._limits:
            given = listed(f"a {KIND_TITLES[kind]} fields {a} to {b} PS" for kind, (a, b) in self._limits.items())
            yield f"The lists give the sizes, in place of yours: {given}. Fix or forbid forces to narrow them."
        if not rosters_proved:
            yield "The rosters are legal, but not proved best."


def _summary(outlook: Outlook, forces: list[SentForce], score: float, gap: float | None) -> str:
    places = [f"the {force.task} task" if force.task in ROLES else force.task for force in forces]
    orders = listed(f"a {KIND_TITLES[f.kind]} of {f.ps} to {at}" for f, at in zip(forces, places, strict=True))
    figure = f"{score:.2f} PK".replace("-", "−")
    expected = f"an expected lead of {figure}" if outlook.rivalry else f"an expected {figure}"
    doubt = "" if gap is None else f" Not proved best: another split may score up to {gap:.2f} PK more."
    against = " against the worst plan" if outlook.cautious else ""
    return f"Send {orders or 'nothing'}, for {expected}{against}.{doubt}"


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
