"""Why no split is possible, and the smallest change that would allow one."""

from itertools import count

from planner.oim.named_constraints import Impasse, NamedConstraints
from planner.oim.rosters.best import best_roster
from planner.oim.splits.model import SplitVars
from planner.oim.splits.options import candidates
from planner.oim.splits.shared_miniatures import ROSTER_TIME_S, ArmyBuilder
from planner.progress import Clock
from rules.oim.splits.assignments import Assignment, parse_pattern
from rules.oim.splits.battle_estimate import detached_ps, turns_to
from rules.oim.splits.outlook import Limits, Outlook, Task
from rules.oim.splits.referee import is_wanted, why_not_sent
from rules.oim.tables import MOST_PS, ForceKind
from rules.prose import counted, listed


def nothing_to_field(builder: ArmyBuilder, kind: ForceKind | None = None) -> Impasse:
    """Why the lists and miniatures can field no force, or none of one kind."""
    if kind and not any(card.kind is kind for card in builder.kit.cards):
        return Impasse((f"you have no {kind} list",), f"add a {kind} list")
    answer = best_roster(builder.kit, MOST_PS, kind=kind)
    if answer.found:
        return Impasse(("no roster costs any PS",), "give the core its price")
    return Impasse(answer.conflict, answer.remedy)


def no_split(outlook: Outlook, limits: Limits, builder: ArmyBuilder | None) -> Impasse:
    """Only what the player has fixed or forbidden can rule out every split, as he may otherwise send nothing."""
    forces = []
    for task in outlook.tasks:
        allowed = list(candidates(task, limits, MOST_PS))
        wanted = [force for force in allowed if is_wanted(task, force)]
        if not wanted:
            return _at_one_task(task, limits, builder)
        # Beyond the largest division and detachment, more PS are only more reserve.
        enough = wanted[0].ps + sum(most for _, most in limits.values())
        forces.append([allowed[0], *(force for force in wanted if 0 < force.ps <= enough)])
    split = SplitVars(model := NamedConstraints(explaining=True), forces, outlook.ps)
    for number, task in enumerate(outlook.tasks):
        unwanted = split.weighted(number, [0 if is_wanted(task, force) else 1 for force in forces[number]])
        if task.fix or task.forbid:
            model.wish(unwanted, _wishes(task), f"leave {task.name} free")
    if builder:
        builder.require(model, split)
    return model.impasse(Clock(ROSTER_TIME_S))


def _wishes(task: Task) -> str:
    wishes = {"fixed": task.fix, "forbade": listed(task.forbid)}
    return f"you {listed(f'{verb} {forces}' for verb, forces in wishes.items() if forces)} at {task.name}"


def _at_one_task(task: Task, limits: Limits, builder: ArmyBuilder | None) -> Impasse:
    kind, sizes, detaches = parse_pattern(task.fix or "nothing")
    if kind is None:
        return Impasse((_wishes(task), "no other force can get there"), f"allow something at {task.name}")
    if kind not in limits and builder:
        conflict, remedy = nothing_to_field(builder, kind)
        return Impasse((_wishes(task), *conflict), remedy)
    least, most = limits[kind]
    if (turns := turns_to(task.distance, kind)) > task.deadline:
        fault = why_not_sent(task, Assignment(kind, least), limits)
        return Impasse((_wishes(task), fault), f"give {task.name} a deadline of {counted(turns, 'turn')}")
    if detaches and not detached_ps(sizes[-1] if sizes else MOST_PS, limits):
        if not detached_ps(MOST_PS, limits):
            return Impasse((_wishes(task), "you can field no skirmish force"), "let the division stay whole")
        ps = next(ps for ps in count(least) if detached_ps(ps, limits))
        return Impasse((_wishes(task), f"a division needs {ps} PS to detach"), f"fix {kind} {ps} detaches")
    if sizes and (sizes[-1] < least or (kind is ForceKind.SKIRMISH and sizes[0] > most)):
        fault = why_not_sent(task, Assignment(kind, sizes[0]), limits)
        return Impasse((_wishes(task), fault), f"fix {kind} {least if sizes[-1] < least else most}")
    return Impasse((_wishes(task),), f"forbid less at {task.name}")
