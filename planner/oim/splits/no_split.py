"""Why no split is possible, and the smallest change that would allow one. It is None if the time runs out."""

from functools import partial
from itertools import count

from planner.oim.answers import Impasse
from planner.oim.named_constraints import NamedConstraints, impasse_in
from planner.oim.rosters.best import best_roster
from planner.oim.splits.model import SplitVars, whether
from planner.oim.splits.options import candidates
from planner.oim.splits.shared_miniatures import ArmyBuilder
from planner.progress import Clock
from rules.oim.splits.assignments import Assignment, parse_pattern
from rules.oim.splits.battle_estimate import detached_ps, turns_to
from rules.oim.splits.outlook import Limits, Outlook, Task
from rules.oim.splits.referee import is_wanted, why_not_sent
from rules.oim.tables import MOST_PS, ForceKind
from rules.prose import counted, listed


def nothing_to_field(builder: ArmyBuilder, clock: Clock, kind: ForceKind | None = None) -> Impasse | None:
    """Why the lists and miniatures can field no force, or none of one kind."""
    if kind and not any(card.kind is kind for card in builder.kit.cards):
        return Impasse((f"you have no {kind} list",), f"add a {kind} list")
    if not (left_s := clock.left_s):
        return None
    answer = best_roster(builder.kit, MOST_PS, kind=kind, time_limit_s=left_s, progress=clock.progress)
    if answer.found:
        return Impasse(("no roster costs any PS",), "give the core its price")
    return Impasse(answer.conflict, answer.remedy) if answer.conflict else None


def no_split(outlook: Outlook, limits: Limits, builder: ArmyBuilder | None, clock: Clock) -> Impasse | None:
    """Only what the player has fixed or forbidden can rule out every split, as he may otherwise send nothing."""
    forces = []
    for task in outlook.tasks:
        allowed = list(candidates(task, limits, MOST_PS))
        wanted = [force for force in allowed if is_wanted(task, force)]
        if not wanted:
            return _at_one_task(task, limits, builder, clock)
        # Beyond the largest division and detachment, more PS are only more reserve.
        enough = wanted[0].ps + sum(most for _, most in limits.values())
        forces.append([allowed[0], *(force for force in wanted if 0 < force.ps <= enough)])

    def build(model: NamedConstraints) -> None:
        split = SplitVars(model, forces, outlook.ps)
        for task, choice in zip(outlook.tasks, split.chosen, strict=True):
            if task.fix or task.forbid:
                unwanted = 1 - whether(choice, partial(is_wanted, task))
                model.wish(unwanted, _wishes(task), f"leave {task.name} free")
        if builder:
            builder.require(model, split.chosen)

    return impasse_in(build, clock)


def _wishes(task: Task) -> str:
    wishes = {"fixed": task.fix, "forbade": listed(task.forbid)}
    return f"you {listed(f'{verb} {forces}' for verb, forces in wishes.items() if forces)} at {task.name}"


def _at_one_task(task: Task, limits: Limits, builder: ArmyBuilder | None, clock: Clock) -> Impasse | None:
    kind, sizes, detaches = parse_pattern(task.fix or "nothing")
    if kind is None:
        return Impasse((_wishes(task), "no other force can get there"), f"allow something at {task.name}")
    if kind not in limits and builder:
        cause = nothing_to_field(builder, clock, kind)
        return Impasse((_wishes(task), *cause.conflict), cause.remedy) if cause else None
    least, most = limits[kind]
    if (turns := turns_to(task.distance, kind)) > task.deadline:
        reason = why_not_sent(task, Assignment(kind, least), limits)
        return Impasse((_wishes(task), reason), f"give {task.name} a deadline of {counted(turns, 'turn')}")
    if detaches and not detached_ps(sizes[-1] if sizes else MOST_PS, limits):
        if not detached_ps(MOST_PS, limits):
            return Impasse((_wishes(task), "you can field no skirmish force"), "let the division stay whole")
        ps = next(ps for ps in count(least) if detached_ps(ps, limits))
        return Impasse((_wishes(task), f"a division needs {ps} PS to detach"), f"fix {kind} {ps} detaches")
    if sizes and (sizes[-1] < least or (kind is ForceKind.SKIRMISH and sizes[0] > most)):
        reason = why_not_sent(task, Assignment(kind, sizes[0]), limits)
        return Impasse((_wishes(task), reason), f"fix {kind} {least if sizes[-1] < least else most}")
    return Impasse((_wishes(task),), f"forbid less at {task.name}")
