"""The price of a move in PIPs, with the reason for each."""

from collections.abc import Sequence

from rules.dba.armies.troops import Family
from rules.dba.board import bw
from rules.dba.moves.move import Charge
from rules.dba.play.command_range import command_range, distance_to_general, general_hidden_in, in_command_range
from rules.dba.play.state import Element, State
from rules.dba.side import Place

ONE_MOVE = Charge(1, "move", "a move costs 1 PIP")
FREE_ROAD_MOVE = Charge(0, "road", "a first move that goes as far as it can along a road is free")
UNWIELDY = (Family.El, Family.Hd, Family.WWg, Family.Art)


def price(state: State, movers: Sequence[Element], into_contact: bool = False) -> tuple[Charge, ...]:
    """The charges for moving an element or a group from where it stands, off a road."""
    if state.first_bound:
        return (ONE_MOVE,)
    surcharges = _unwieldy(movers, into_contact), out_of_command(state, movers)
    return (ONE_MOVE, *filter(None, surcharges))


def pips_for(state: State, movers: Sequence[Element], into_contact: bool = False) -> int:
    return sum(charge.pips for charge in price(state, movers, into_contact))


def paid(state: State, charges: Sequence[Charge]) -> State:
    """The state with one more move made, and paid for."""
    left = None if state.pips is None else state.pips - sum(charge.pips for charge in charges)
    return state._replace(pips=left, moves_made=state.moves_made + 1)


def out_of_command(state: State, movers: Sequence[Element]) -> Charge | None:
    """The extra PIP that these pay after their first bound for want of the general's orders, if they do."""
    general = state.general(movers[0].role)
    if general is None or any(one.general for one in movers):
        return None
    if general.place is Place.LOST:
        return Charge(1, "general lost", "the general is lost")
    if general.place is Place.LANDING:
        return Charge(1, "command range", "the general has not landed")
    if cover := general_hidden_in(state, general):
        return Charge(1, "general hidden", f"the general is wholly in {cover}")
    if in_command_range(state, movers, general):
        return None
    distance, index = min((distance_to_general(state, one, general), index) for index, one in enumerate(movers))
    nearest = movers[index]
    beyond = f"beyond its command range of {command_range(state, nearest, general)} BW"
    return Charge(1, "command range", f"{nearest.label} is {bw(distance)} BW from the general, {beyond}")


def _unwieldy(movers: Sequence[Element], into_contact: bool) -> Charge | None:
    for one in movers:
        family = one.troop.family
        if family is None:
            return Charge(1, "unwieldy", f"{one.troop} cost 1 more to move")
        if one.place:
            return Charge(1, "unwieldy", "a garrison costs 1 more to move")
        if family in UNWIELDY:
            return Charge(1, "unwieldy", f"a move with {family.noun} costs 1 more")
        if family is Family.SCh and not into_contact:
            return Charge(1, "unwieldy", "scythed chariots cost 1 more unless they move into contact")
    return None
