"""A split's prospects, as the referee worked them out, in the shape of an answer."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from planner.oim.answers import AgainstPlan, BandChance, OtherSplit, Reply, Sent, SentForce, Source
from rules.oim.loss_table import LOSS_BANDS, band_ends
from rules.oim.splits.assignments import Assignments
from rules.oim.splits.battle_estimate import detached_ps, fielded_ps, turns_to
from rules.oim.splits.outlook import Limits, Outlook, place_title
from rules.oim.splits.referee import SOURCES, Prospects
from rules.oim.tables import KIND_TITLES
from rules.prose import listed


def pk(value: Fraction | float) -> float:
    return float(round(Fraction(value), 2))


def rounded_up(value: float) -> float:
    """A bound, to two places, that is still a bound."""
    return math.ceil(round(100 * value, 3)) / 100


def so_far(score: float, bound: float) -> str:
    """The progress of a search, for whoever waits."""
    return f"{score:.2f} PK so far, and at most {bound:.2f}"


def expected(outlook: Outlook, score: Fraction | float) -> str:
    figure = f"{pk(score):.2f} PK".replace("-", "−")
    return f"an expected lead of {figure}" if outlook.rivalry else f"an expected {figure}"


def orders(forces: Iterable[Sent]) -> str:
    return (
        listed(f"a {KIND_TITLES[each.kind]} of {each.ps} to {place_title(each.task)}" for each in forces) or "nothing"
    )


def sent(outlook: Outlook, limits: Limits, split: Assignments) -> tuple[Sent, ...]:
    return tuple(
        Sent(task=task.name, kind=force.kind, ps=force.ps, reserve=force.ps - fielded, detaches=force.detaches)
        for task, force in zip(outlook.tasks, split, strict=True)
        for fielded in [fielded_ps(force, limits) if force.kind in limits else force.ps]
        if force.kind
    )


class Report:
    def __init__(self, outlook: Outlook, limits: Limits, split: Assignments) -> None:
        self._outlook, self._limits, self.split = outlook, limits, split
        self.prospects = Prospects(outlook, limits, split)
        self._sent = sent(outlook, limits, split)
        self._unused = outlook.ps - sum(force.ps for force in split)

    def brief(self, reply: Reply, optimal: bool = False) -> OtherSplit:
        score, plans = pk(self.prospects.score), tuple(self._plans())
        return OtherSplit(
            score=score, optimal=optimal, unused=self._unused, forces=self._sent, plans=plans, best_reply=reply
        )

    def secret_pk(self) -> Fraction:
        return self.prospects.expected([case.own[SOURCES.index("secret task")] for case in self.prospects.cases])

    def fields(self) -> dict[str, Any]:
        """Those of a `Split` that need no search and no roster."""
        prospects = self.prospects
        reserve = sum(force.reserve for force in self._sent)
        return {
            "score": pk(prospects.score),
            "mean": pk(prospects.mean),
            "worst": pk(prospects.worst),
            "fielded": self._outlook.ps - self._unused - reserve,
            "reserve": reserve,
            "unused": self._unused,
            "own_pk": pk(prospects.expected([sum(case.own) for case in prospects.cases])),
            "enemy_pk": pk(prospects.expected([sum(case.enemy) for case in prospects.cases])),
            "sources": tuple(self._sources()),
            "both_towns": self._chance([case.both_towns for case in prospects.cases]),
            "loss_bands": tuple(self._loss_bands()),
            "plans": tuple(self._plans()),
        }

    def forces(self) -> Iterator[SentForce]:
        numbers = [number for number, force in enumerate(self.split) if force.kind]
        for number, force in zip(numbers, self._sent, strict=True):
            outcomes = [case.outcomes[number] for case in self.prospects.cases]
            yield SentForce(
                **dict(force),
                turns=turns_to(self._outlook.tasks[number].distance, force.kind),
                holds=self._chance([outcome.held for outcome in outcomes]),
                lost=pk(self.prospects.expected([outcome.lost for outcome in outcomes])),
                detachment_ps=detached_ps(force.ps, self._limits) if force.detaches else 0,
            )

    def _chance(self, happens: list[bool]) -> float:
        return float(round(self.prospects.expected(happens), 4))

    def _sources(self) -> Iterator[Source]:
        for number, source in enumerate(SOURCES):
            own = self.prospects.expected([case.own[number] for case in self.prospects.cases])
            enemy = self.prospects.expected([case.enemy[number] for case in self.prospects.cases])
            yield Source(source=source, own=pk(own), enemy=pk(enemy))

    def _loss_bands(self) -> Iterator[BandChance]:
        ends = [*band_ends(self._outlook.ps), self._outlook.ps]
        for band, before, most in zip(LOSS_BANDS, [-1, *ends], ends, strict=False):
            if most > before:  # a very small army skips some bands
                chance = self._chance([case.band is band for case in self.prospects.cases])
                yield BandChance(band=band.name, least=before + 1, most=most, chance=chance)

    def _plans(self) -> Iterator[AgainstPlan]:
        prospects = self.prospects
        for number, name in enumerate(self._outlook.plan_names):
            own, enemy, lead = prospects.own_by_plan[number], prospects.enemy_by_plan[number], prospects.leads[number]
            weight = float(prospects.weights[number])
            yield AgainstPlan(plan=name, weight=weight, own=pk(own), enemy=pk(enemy), score=pk(lead))
