"""Checking a player's own army."""

from planner.oim.answers import CheckedForce, Verdict
from planner.oim.library import kit_of
from rules.errors import InputError
from rules.oim.armies.army import USUAL_PRIORITIES, Army
from rules.oim.armies.referee import army_problems
from rules.phrases import plural_phrase


def check(army: Army) -> Verdict:
    """Every rule that `army` breaks at today's prices. The army itself is never altered."""
    try:
        kit, unknown = kit_of(army), []
    except InputError as error:  # a misspelt priority must not hide the faults of the forces
        kit, unknown = kit_of(army.model_copy(update={"priorities": USUAL_PRIORITIES})), [str(error)]
    rosters, problems = army_problems(kit, army, unknown)
    forces = [
        CheckedForce(name=name, ps=force.ps or roster.ps, reserve=(force.ps or roster.ps) - roster.ps, roster=roster)
        for name, force, roster in zip(army.force_names, army.forces, rosters, strict=True)
    ]
    fielded, reserve = sum(roster.ps for roster in rosters), sum(force.reserve for force in forces)
    errors = sum(problem.is_error for problem in problems)
    if errors:
        summary = plural_phrase(
            "The army is not legal: it breaks {count} rule.", "The army is not legal: it breaks {count} rules.", errors
        )
    else:
        summary = plural_phrase(
            "The army is legal: {count} force with {used} of its {ps} PS.",
            "The army is legal: {count} forces with {used} of its {ps} PS.",
            len(forces),
            used=fielded + reserve,
            ps=army.ps,
        )
    return Verdict(
        legal=not errors,
        summary=summary,
        ps=army.ps,
        fielded=fielded,
        reserve=reserve,
        unused=army.ps - fielded - reserve,
        problems=tuple(problems),
        forces=tuple(forces),
    )
