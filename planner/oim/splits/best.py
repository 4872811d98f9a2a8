"""The best split of an army's PS, with its rosters, its runners-up and the assumptions that would change it."""

import math
from collections.abc import Iterator
from functools import cached_property

from planner.oim.answers import OtherSplit, SentForce, Split, WhatIf, no_answer
from planner.oim.library import kit_of
from planner.oim.splits.no_split import no_split, nothing_to_field
from planner.oim.splits.options import Assignments, shape_of
from planner.oim.splits.report import Report, pk, sent
from planner.oim.splits.search import Found, Search
from planner.oim.splits.shared_miniatures import ArmyBuilder
from planner.oim.splits.what_ifs import other_assumptions
from planner.progress import Clock, Progress
from rules.answers import require_legal
from rules.errors import InputError, RefereeError
from rules.oim.armies.army import Army
from rules.oim.armies.rosters import Force
from rules.oim.splits.assignments import NOTHING, Assignment
from rules.oim.splits.outlook import ROLES, Limits, Outlook, Sizes
from rules.oim.splits.referee import Prospects, is_wanted, split_problems
from rules.oim.tables import KIND_TITLES, ForceKind
from rules.problems import Problem
from rules.prose import counted, listed

RUNNERS_UP = 3
_SHARE_FOR_THE_BEST = 0.7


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
    clock = Clock(time_limit_s, progress)
    question = _Question(outlook or Outlook())
    answer = question.best(clock.share(1 if brief else _SHARE_FOR_THE_BEST))
    return answer if brief else question.reconsidered(answer, clock)


def reconsider(outlook: Outlook, answer: Split, progress: Progress | None = None) -> Split:
    """A brief answer made whole, so that a page can show the best split while it waits for the rest."""
    return _Question(outlook).reconsidered(answer, Clock(progress=progress))


class _Question:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        has_lists = outlook.faction or outlook.lists or outlook.lists_file
        if outlook.miniatures is not None and not has_lists:
            raise InputError("miniatures need a faction or lists, which say what they are for")
        self._builder = ArmyBuilder(kit_of(outlook)) if has_lists else None
        self._limits: Limits = (
            self._builder.limits if self._builder else {ForceKind(k): ends for k, ends in outlook.sizes}
        )

    @cached_property
    def _search(self) -> Search:
        return Search(self._outlook, self._limits, self._builder)

    def best(self, clock: Clock) -> Split:
        outlook, builder = self._outlook, self._builder
        clock.progress.begin("Looking for the best split")
        if builder and not self._limits:
            return Split(ps=outlook.ps, **no_answer("You can field no force at all.", nothing_to_field(builder)))
        found = self._search.best(clock)
        if found.split is None and found.proved:
            return Split(ps=outlook.ps, **no_answer("No split is possible.", no_split(outlook, self._limits, builder)))
        if found.split is None:
            return Split(ps=outlook.ps, **no_answer("The time ran out before a split was found.", None))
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
            warnings=(*self._size_warnings(), *["The rosters are legal, but not proved best."] * (not rosters_proved)),
            army=army,
            **report.fields(),
        )

    def reconsidered(self, answer: Split, clock: Clock) -> Split:
        if not answer.found:
            return answer
        by_task = {force.task: Assignment(force.kind, force.ps, force.detaches) for force in answer.forces}
        best = tuple(by_task.get(task.name, NOTHING) for task in self._outlook.tasks)
        warnings: list[str] = []
        others = list(self._runners_up(best, clock.share(0.6), warnings))
        so_far = Found(best, False, self._search.score(best))
        top, *others = sorted([so_far, *others], key=lambda found: -found.score)
        if top.split and top is not so_far:  # the time limit cut the first search short
            best, bound = top.split, max(top.score, so_far.score + (answer.gap or 0))
            answer = self._answer(top._replace(proved=False, bound=bound))
        near = [found.split for found in others if found.split]
        more = {
            "runners_up": tuple(self._refereed(self._outlook, found).brief(found.proved) for found in others),
            "what_ifs": tuple(sorted(self._what_ifs(best, near, clock, warnings), key=lambda each: -each.gain)),
        }
        return answer.model_copy(update=more | {"warnings": (*answer.warnings, *warnings)})

    def _runners_up(self, best: Assignments, clock: Clock, warnings: list[str]) -> Iterator[Found]:
        """Each sends another kind of force to some task than every split before it."""
        splits = [best]
        for number in range(RUNNERS_UP):
            clock.progress.begin(f"Looking for runner-up {number + 1}")
            found = self._search.best(clock.share(2 / (RUNNERS_UP + 1 - number)), [*map(shape_of, splits)], splits)
            if found.split is None:
                warnings += ["The time ran out before all the runners-up were found."] * (not found.proved)
                return
            splits.append(found.split)
            yield found

    def _what_ifs(
        self, best: Assignments, near: list[Assignments], clock: Clock, warnings: list[str]
    ) -> Iterator[WhatIf]:
        others = list(other_assumptions(self._outlook))
        for number, (words, outlook) in enumerate(others):
            if not clock.left_s:
                warnings.append(f"The time ran out with {counted(len(others) - number, 'other assumption')} untried.")
                return
            clock.progress.begin(f"What if {words}")
            step = clock.share(min(1, 2 / (len(others) - number)))
            found = Search(outlook, self._limits, self._builder).best(step, near=[best, *near])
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
        rosters, proved = self._builder.rosters(tuple(force for force in split if force.kind))
        priced, rostered, written = self._builder.kit.price, [], []
        for force, (roster, detachment, _) in zip(forces, rosters, strict=True):
            both = {"roster": priced(roster), "detachment": priced(detachment) if detachment else None}
            rostered.append(force.model_copy(update=both))
            written.append(Force(name=force.task, task=force.task, ps=force.ps, **dict(roster)))
        return rostered, Army(ps=self._outlook.ps, forces=tuple(written), **self._outlook.holdings), proved

    def _own_split(self) -> OtherSplit | None:
        outlook, own = self._outlook, self._outlook.own_split
        if own is None:
            return None
        if problems := split_problems(outlook, self._limits, own):
            unused = outlook.ps - sum(force.ps for force in own)
            return OtherSplit(
                unused=unused,
                forces=sent(outlook, self._limits, own),
                problems=tuple(each.message for each in problems),
            )
        short = self._builder is not None and not self._builder.can_field(own)
        unfielded = ("your lists and miniatures cannot field these forces",) * short
        return Report(outlook, self._limits, own).brief().model_copy(update={"problems": unfielded})

    def _size_warnings(self) -> Iterator[str]:
        sizes = {ForceKind(kind): ends for kind, ends in self._outlook.sizes}
        if self._outlook.sizes != Sizes() and sizes != self._limits:
            given = listed(f"a {KIND_TITLES[kind]} fields {a} to {b} PS" for kind, (a, b) in self._limits.items())
            yield f"The lists give the sizes, in place of yours: {given}. Fix or forbid forces to narrow them."


def _summary(outlook: Outlook, forces: list[SentForce], score: float, gap: float | None) -> str:
    places = [f"the {force.task} task" if force.task in ROLES else force.task for force in forces]
    orders = listed(f"a {KIND_TITLES[f.kind]} of {f.ps} to {at}" for f, at in zip(forces, places, strict=True))
    figure = f"{score:.2f} PK".replace("-", "−")
    expected = f"an expected lead of {figure}" if outlook.rivalry else f"an expected {figure}"
    doubt = "" if gap is None else f" Not proved best: another split may score up to {gap:.2f} PK more."
    against = " against the worst plan" if outlook.cautious else ""
    return f"Send {orders or 'nothing'}, for {expected}{against}.{doubt}"
