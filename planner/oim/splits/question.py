"""What the best split and the mix share: what the player can field, the search for one split, and writing one out."""

import math
from collections.abc import Iterator
from contextlib import suppress

from planner.oim.answers import OtherSplit, SentForce, Solution, Split
from planner.oim.library import kit_of
from planner.oim.splits.no_split import no_split, nothing_to_field
from planner.oim.splits.replies import Replies
from planner.oim.splits.report import Report, orders, sent
from planner.oim.splits.search import Found, Search, or_plain_split
from planner.oim.splits.shared_miniatures import ArmyBuilder
from planner.progress import USUAL_TIME_LIMIT_S, Clock, OutOfTimeError, Progress
from rules.answers import Status, require_legal
from rules.errors import InputError, RefereeError
from rules.oim.armies.army import Army
from rules.oim.armies.rosters import Force
from rules.oim.splits.assignments import Assignments
from rules.oim.splits.outlook import Limits, Outlook, Sizes
from rules.oim.splits.referee import is_wanted, split_problems
from rules.oim.splits.thinking_enemy import Enemy
from rules.oim.tables import KIND_TITLES, ForceKind
from rules.problems import Problem
from rules.prose import listed

_MARGIN_FOR_ROSTERS_S = 0.3  # past the time limit, as a split is of no use without them
_NOT_FIELDED = {
    Status.IMPOSSIBLE: "your lists and miniatures cannot field these forces",
    Status.UNDECIDED: "the time ran out before rosters were found for it",
}


class Question:
    """The time may run out before the lists are sized, which leaves no limits, or before there is a search."""

    def __init__(
        self, outlook: Outlook, enemy_knows_secret: bool, time_limit_s: float | None, progress: Progress | None
    ) -> None:
        self.outlook, self.clock = outlook, Clock(time_limit_s, progress)
        has_lists = outlook.faction or outlook.lists or outlook.lists_file
        if outlook.miniatures is not None and not has_lists:
            raise InputError("miniatures need a faction or lists, which say what they are for")
        unstoppable = Clock(usual_s=(time_limit_s or USUAL_TIME_LIMIT_S) + _MARGIN_FOR_ROSTERS_S)
        self.builder = ArmyBuilder(kit_of(outlook), unstoppable) if has_lists else None
        self._typed_limits = {ForceKind(kind): ends for kind, ends in outlook.sizes}
        self.limits: Limits = {}
        self.sized = False
        self.search: Search | None = None
        self.enemy = Enemy(self._typed_limits, enemy_knows_secret)
        self.clock.progress.begin("Working out the options")
        with suppress(OutOfTimeError):
            self.limits, self.sized = self.builder.limits if self.builder else self._typed_limits, True
            self.enemy = Enemy(self._enemy_limits(unstoppable), enemy_knows_secret)
            self.search = Search(outlook, self.limits, self.builder, self.clock)
        self.replies = Replies(outlook, self.limits, self.enemy, unstoppable)

    def _enemy_limits(self, clock: Clock) -> Limits:
        """The same as the player's, but the enemy is not short of miniatures, or of a list for either kind."""
        if self.outlook.miniatures is None:
            return {**self._typed_limits, **self.limits}
        plenty = ArmyBuilder(kit_of(self.outlook.model_copy(update={"miniatures": None})), clock)
        return {**self._typed_limits, **plenty.limits}

    def find(self, share: float) -> Found | Solution:
        """The best split against the outlook's plans, in this `share` of the time; or else why there is none."""
        outlook, builder, clock = self.outlook, self.builder, self.clock
        clock.progress.begin("Looking for the best split")
        if builder and self.sized and not self.limits:
            return Solution.impossible(outlook.ps, "You can field no force at all.", nothing_to_field(builder, clock))
        step = clock.share(share)
        found = self.search.best(step) if self.search else Found(None, proved=False)
        if found.split is None and found.proved:
            impasse = no_split(outlook, self.limits, builder, clock)
            return Solution.impossible(outlook.ps, "No split is possible.", impasse)
        if found.split is None or (step.out_of_time and not found.proved):
            found = or_plain_split(found, outlook, self.limits, builder)
        if found.split is None:
            return Solution.undecided(outlook.ps, "The time ran out before a split was found.")
        return found

    def refereed(self, outlook: Outlook, found: Found) -> Report:
        assert found.split is not None
        report = self.report(outlook, found.split)
        if not math.isclose(score := report.prospects.score, found.score, abs_tol=1e-9):
            raise RefereeError(f"the referee rejected our split: it scores {float(score)}, not {found.score}")
        return report

    def report(self, outlook: Outlook, split: Assignments) -> Report:
        """The prospects of a split of ours, which must be legal and keep to the player's wishes."""
        problems = split_problems(outlook, self.limits, split)
        for task, force in zip(outlook.tasks, split, strict=True):
            if not is_wanted(task, force):
                problems.append(Problem(rule="wishes", message=f"{force} is not wanted at {task.name}"))
        require_legal(problems, "our split")
        return Report(outlook, self.limits, split)

    def written(self, report: Report) -> Split:
        """A split with its rosters and best reply. It is `optimal` if the rosters are; its summary is not ended."""
        forces, army, rosters_proved = self._with_rosters(report.split, list(report.forces()))
        return Split(
            found=True,
            optimal=rosters_proved,
            summary=f"Send {orders(forces)}",
            ps=self.outlook.ps,
            forces=tuple(forces),
            best_reply=self.replies.to(report.split),
            enemy_knows_secret=self.enemy.knows_secret,
            army=army,
            **report.fields(),
        )

    def _with_rosters(self, split: Assignments, forces: list[SentForce]) -> tuple[list[SentForce], Army | None, bool]:
        if self.builder is None:
            return forces, None, True
        rosters, proved = self.builder.rosters(split)
        priced, rostered, written = self.builder.kit.price, [], []
        for force, (_, roster, detachment, _) in zip(forces, rosters, strict=True):
            both = {"roster": priced(roster), "detachment": priced(detachment) if detachment else None}
            rostered.append(force.model_copy(update=both))
            written.append(Force(name=force.task, task=force.task, ps=force.ps, **dict(roster)))
        return rostered, Army(ps=self.outlook.ps, forces=tuple(written), **self.outlook.holdings), proved

    def own_split(self) -> OtherSplit | None:
        outlook, own = self.outlook, self.outlook.own_split
        if own is None or not self.sized:
            return None
        if problems := tuple(each.message for each in split_problems(outlook, self.limits, own)):
            unused = outlook.ps - sum(force.ps for force in own)
            return OtherSplit(unused=unused, forces=sent(outlook, self.limits, own), problems=problems)
        scored = Report(outlook, self.limits, own).brief(self.replies.to(own))
        status = self.builder.can_field(own) if self.builder else Status.PROVED
        return scored if status.found else scored.model_copy(update={"problems": (_NOT_FIELDED[status],)})

    def warnings(self, rosters_proved: bool) -> Iterator[str]:
        if not self.sized:
            yield "The time ran out before it was known what your lists can field. Allow more, or leave some lists out."
        elif self.outlook.sizes != Sizes() and self._typed_limits != self.limits:
            given = listed(f"a {KIND_TITLES[kind]} fields {a} to {b} PS" for kind, (a, b) in self.limits.items())
            yield f"The lists give the sizes, in place of yours: {given}. Fix or forbid forces to narrow them."
        if not rosters_proved:
            yield "The rosters are legal, but not proved best."
