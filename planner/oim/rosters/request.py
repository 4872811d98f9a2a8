"""Solving any request for one roster, and wording its answer."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from planner.oim.answers import BestRoster
from planner.oim.named_constraints import Expr, Family, NamedConstraints, impasse_in
from planner.oim.rosters.model import ForceVars, keep_to_miniatures
from planner.progress import Clock, OutOfTimeError
from rules.answers import Status, require_legal
from rules.oim.armies.army import Army, Kit
from rules.oim.armies.referee import miniature_problems, roster_problems
from rules.oim.armies.resolved_lists import Card
from rules.oim.armies.rosters import Force, Priced, Roster, smallest_roster
from rules.oim.fields import require_within
from rules.oim.tables import KIND_TITLES, MOST_PS, ForceKind
from rules.oim.wording import card_name
from rules.phrases import phrase, strung
from rules.problems import Problem


class Request(NamedTuple):
    """`build` adds a force and its own rules to a model, and gives the goals that come before the priorities.

    `own_problems` checks those rules. With no time to search, the smallest rosters of the `cards` are tried.
    """

    kit: Kit
    ps: int
    build: Callable[[NamedConstraints], tuple[ForceVars, list[Expr]]]
    own_problems: Callable[[Roster], list[Problem]]
    miniatures: Mapping[str, int] | None
    cards: Sequence[Card] = ()

    def problems(self, roster: Roster) -> list[Problem]:
        priced = self.kit.price(roster)
        problems = roster_problems(self.kit.cards.card(roster.list_name), roster) + self.own_problems(roster)
        if priced.ps > self.ps:
            problems.append(Problem(rule="cost", message=f"it costs {priced.ps} PS"))
        return problems + miniature_problems(self.miniatures, [priced.units])

    def add_to(self, model: NamedConstraints) -> tuple[ForceVars, list[Expr]]:
        (force, goals), ps = self.build(model), self.ps
        model.limit(force.ps - ps, f"the force has {ps} PS", Family.PS, lambda more: f"give it {ps + more} PS")
        keep_to_miniatures(model, self.miniatures, [force.units])
        return force, goals


def answer_to(request: Request, clock: Clock) -> BestRoster:
    kit, ps = request.kit, request.ps
    require_within("PS", ps, 0, MOST_PS)
    with suppress(OutOfTimeError):
        force, goals = request.add_to(model := NamedConstraints(clock))
        solved = model.best([*goals, force.worth(kit.priorities)])
        if solved.status is Status.IMPOSSIBLE:
            summary = phrase("No legal roster fits {ps} PS.", ps=ps)
            return BestRoster.impossible(ps, summary, impasse_in(request.add_to, clock))
        if solved.found:
            return _found(request, force.read(solved), solved.optimal)
    plain = [roster for roster in map(smallest_roster, request.cards) if not request.problems(roster)]
    if plain and not clock.progress.stopped:
        return _found(request, max(plain, key=lambda roster: kit.price(roster).ps), proved=False)
    return BestRoster.undecided(ps, phrase("The time ran out before a roster was found."))


def _found(request: Request, roster: Roster, proved: bool) -> BestRoster:
    require_legal(request.problems(roster), f"our roster of {roster.list_name}")
    kit, ps, priced = request.kit, request.ps, request.kit.price(roster)
    reserve = ps - priced.ps if priced.kind is ForceKind.DIVISION else 0
    written = Force(ps=priced.ps + reserve or None, **dict(roster))
    return BestRoster(
        found=True,
        optimal=proved,
        summary=_summary(priced, ps, proved),
        ps=ps,
        reserve=reserve,
        unused=ps - priced.ps - reserve,
        worth=kit.priorities.worth(priced),
        roster=priced,
        force=written,
        army=Army(ps=max(ps, 1), forces=(written,), **kit.holdings.holdings),
    )


def _summary(roster: Priced, ps: int, proved: bool) -> str:
    spare = ps - roster.ps
    facts = {"name": card_name(roster, roster.list_name), "ps": roster.ps}
    if not spare:
        size = phrase("{name}: a {kind} of {ps} PS.", kind=KIND_TITLES[roster.kind], **facts)
    elif roster.kind is ForceKind.DIVISION:
        size = phrase("{name}: a division of {ps} PS, with {spare} in reserve.", spare=spare, **facts)
    else:
        size = phrase("{name}: a skirmish force of {ps} PS, with {spare} left unspent.", spare=spare, **facts)
    return size if proved else strung([size, phrase("Not proved best.")])
