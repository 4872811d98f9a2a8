"""Forces with no cards. Only their kind and PS are known, and what the umpire says of their smallest roster."""

from rules.oim.campaign.entries import PsAlone
from rules.oim.campaign.state import MapForce, Refused, State
from rules.phrases import phrase


def least_ps(state: State, force: MapForce) -> int:
    """The PS of its smallest roster: the umpire's word for this force, or else the set-up's for its kind."""
    return force.least_ps or state.setup.least_ps.get(force.kind, 1)


def can_field(state: State, force: MapForce) -> bool:
    """A force that cannot is destroyed when it meets an enemy."""
    if force.has_cards:
        return force.fielded is not None
    return force.ps >= least_ps(state, force)


def require_least(state: State, force: MapForce) -> None:
    """Only a battle may leave a force with too few PS."""
    if not force.has_cards and not can_field(state, force):
        raise Refused(f"{force} would have {force.ps} PS, and its smallest roster costs {least_ps(state, force)}")


def warn_of_collapse(state: State, force: MapForce) -> None:
    warning = phrase(
        "With {ps} PS, {force} cannot field its smallest roster. "
        "It will be destroyed if it meets an enemy before it is reinforced.",
        ps=force.ps,
        force=force,
    )
    state.tell_owner(force, warning)


def run_by_ps_alone(state: State, entry: PsAlone) -> None:
    """A force that proves too weak while it faces an enemy leaves that contact, and is destroyed as it is settled."""
    force = state.force(entry.force)
    if force.has_cards:
        state.tell_owner(force, phrase("From now on the umpire keeps only the PS of {force}.", force=force))
    elif entry.least_ps is None:
        raise Refused(f"{force} is already run by PS alone; give the PS of its smallest roster to change them")
    force.formed = force.fielded = force.parent_roster = None
    if entry.least_ps:
        force.least_ps = entry.least_ps
        state.tell_owner(force, phrase("The smallest roster of {force} costs {ps} PS.", force=force, ps=entry.least_ps))
    if can_field(state, force):
        return
    contact = state.contacts.get(force.hex)
    if contact is None or contact.stage.is_leaving:
        warn_of_collapse(state, force)
    elif force.key in contact:
        del state.contacts[force.hex]
