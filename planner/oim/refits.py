"""Refitting one force of an army."""

from planner.oim.answers import BestRoster
from planner.oim.library import kit_of
from planner.oim.rosters import refit
from rules.errors import InputError, within
from rules.names import choose
from rules.oim.army import Army
from rules.oim.rosters import price
from rules.oim.scoring import require_within
from rules.prose import listed


def refit_force(army: Army, name: str | None = None, *, ps: int | None = None, lost: int | None = None) -> BestRoster:
    """Refit the force of this `name`, which now has `ps` or has `lost` so many. The answer's army is the whole army."""
    if (ps is None) == (lost is None):
        raise InputError("give either the PS that the force has now, or the PS that it lost")
    names = army.force_names
    if name is None and len(names) != 1:
        raise InputError(f"name the force to refit: {listed(names, 'or')}" if names else "the army has no forces")
    number = choose(name or names[0], {each: number for number, each in enumerate(names)}, "force")
    kit, forces = kit_of(army), list(army.forces)
    old = forces.pop(number)
    with within(names[number]):
        if ps is None:
            had = old.ps or price(kit.cards.card(old.list_name), old).ps
            require_within("the PS lost", lost or 0, 0, had)
            ps = had - (lost or 0)
        answer = refit(kit, old, ps, beside=forces)
    if answer.force is None:
        return answer
    forces.insert(number, new := answer.force.model_copy(update={"name": old.name, "task": old.task, "ps": ps or None}))
    return answer.model_copy(update={"force": new, "army": army.model_copy(update={"forces": tuple(forces)})})
