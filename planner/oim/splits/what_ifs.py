"""The other assumptions under which a split is tried again."""

from collections.abc import Iterator
from typing import Any

from rules.oim.loss_table import half_up
from rules.oim.splits.outlook import WIDEST_RESULT, Edges, Outlook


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
