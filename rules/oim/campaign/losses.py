"""The losses of a battle, as the table reports them: cohesion, a division's loss points, or PS."""

from rules.errors import InputError, within
from rules.oim.campaign.entries import Result
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.ps_alone import can_field, warn_of_collapse
from rules.oim.campaign.state import Fate, MapForce, Refused, State
from rules.oim.fields import require_within
from rules.oim.loss_table import skirmish_loss
from rules.oim.tables import FACTION_TITLES, ForceKind
from rules.phrases import phrase
from rules.prose import listed


def require_the_two_sides(entry: Result, hex: Hex, pair: tuple[MapForce, MapForce]) -> None:
    fought = [force.faction for force in pair]
    sides = listed(FACTION_TITLES[faction] for faction in fought)
    for faction in filter(None, (entry.winner, *entry.lost, *entry.cohesion, *entry.ps_lost)):
        if faction not in fought:
            raise Refused(f"the battle at {hex} is between {sides}, without {FACTION_TITLES[faction]}")
    for faction in entry.ps_lost:
        if faction in entry.lost or faction in entry.cohesion:
            raise InputError(f"for {FACTION_TITLES[faction]}, give either the PS lost or the cohesion, not both")
    if len(entry.lost) + len(entry.ps_lost) < len(pair):
        if pair[0].kind is ForceKind.DIVISION:
            raise InputError(f"give the loss points of both {sides}, even if 0")
        raise InputError(f"give the cohesion lost of both {sides}, even if 0, or else the PS lost")
    if entry.cohesion and pair[0].kind is ForceKind.DIVISION:
        raise InputError("a division's loss points are PS, so its cohesion is not needed")


def take_losses(state: State, force: MapForce, entry: Result) -> None:
    with within(str(force)):
        loss, amount = _loss(force, entry)
    force.ps -= loss
    state.fates[force.faction, Fate.LOST] += loss
    if not force.ps:
        state.tell_owner(force, phrase("{force} lost {amount} and is wiped out.", force=force, amount=amount))
        state.remove(force, Fate.LOST)
        return
    state.tell_owner(force, phrase("{force} lost {amount} and has {ps} left.", force=force, amount=amount, ps=force.ps))
    if not force.has_cards and not can_field(state, force):
        warn_of_collapse(state, force)


def _loss(force: MapForce, entry: Result) -> tuple[int, str]:
    """The PS that a force loses, and the same in words, with any working."""
    if (ps := entry.ps_lost.get(force.faction)) is not None:
        require_within("the PS lost", ps, 0, force.ps)
        return ps, f"{ps} PS"
    points = entry.lost[force.faction]
    if force.kind is ForceKind.DIVISION:
        require_within("the loss points", points, 0, force.ps)
        return points, f"{points} PS"
    cohesion = _full_cohesion(force, entry)
    loss = skirmish_loss(force.ps, cohesion, points)
    share = force.ps * points * 100 // cohesion / 100  # cut off, so that 7.496 does not seem to round up
    figures = {"loss": loss, "ps": force.ps, "lost": points, "cohesion": cohesion, "share": share}
    return loss, phrase("{loss} PS ({ps} PS × {lost} ÷ {cohesion} cohesion = {share:.2f})", **figures)


def _full_cohesion(force: MapForce, entry: Result) -> int:
    if force.faction in entry.cohesion:
        return entry.cohesion[force.faction]
    if force.fielded and force.fielded.priced.cohesion:
        return force.fielded.priced.cohesion
    cause = "its list gives no cohesion" if force.has_cards else "it has no cards"
    raise InputError(f"{cause}, so give the force's full cohesion with the result, or else the PS that it lost")
