"""Copying a position from a real table: the elements, and how far the battle has got."""

from math import isfinite

from rules.dba.bounds.actions import FreePlace, PlaceFreely, SetProgress
from rules.dba.bounds.events import Placed, ProgressSet, Step, refused
from rules.dba.bounds.fights import with_fights_due
from rules.dba.fighting.melee import melee_of
from rules.dba.play.bases import base_at
from rules.dba.play.start import FOLLOWERS, position_problems
from rules.dba.play.state import Element, Fighting, Phase, State
from rules.dba.record import Progress
from rules.dba.side import Place, Role
from rules.errors import InputError
from rules.names import choose


def place_freely(state: State, action: PlaceFreely) -> Step:
    for spot in action.spots:
        element = state.elements[spot.element]
        if why := _why_not(state, element, spot):
            return refused(state, "position", f"{element.label} {why}", element)
    placed = [put(state, spot) for spot in action.spots]
    after = state.with_elements(*placed)
    inside = [one for one in after.elements if one.place is Place.CITY]
    if inside and inside[0].role is Role.INVADER:
        after = after.with_elements(*(one._replace(place=Place.LOST) for one in inside if one.civilian))
    after = after._replace(
        city_holder=inside[0].role if inside else after.city_holder,
        sacking=after.sacking & {one.id for one in inside},
    )
    if after.phase in (Phase.LANDING, Phase.PIPS) and after.landing_party() != state.landing_party():
        after = after._replace(phase=opening_phase(after))
    if problems := position_problems(after):
        return Step(state, problems=tuple(problems))
    if state.fighting.to_fight is not None:
        fresh = set(melee_of(after).pairs) - set(melee_of(state).pairs)
        after = with_fights_due(
            after._replace(fighting=state.fighting._replace(to_fight=state.fighting.to_fight | fresh))
        )
    return Step(after, tuple(map(Placed, placed)))


def _why_not(state: State, element: Element, spot: FreePlace) -> str:
    if (spot.to is None) == (spot.place is None) or not all(map(isfinite, spot.to or ())):
        return "needs either a front and a facing, or a place"
    if spot.place is Place.CAMP and element.role in state.lost_camps:
        return "cannot be in a camp that has been sacked"
    home = Place.CAMP if element.troop is FOLLOWERS else Place.CITY
    if element.civilian and (spot.troop or spot.place not in (None, Place.LOST, home)):
        return f"keep their type, and are in their {home}, in the open or lost"
    return ""


def put(state: State, spot: FreePlace) -> Element:
    """The element as it would be on that spot."""
    element = state.elements[spot.element]
    depth = element.base.depth
    if spot.troop and spot.troop is not element.troop:
        element, depth = element._replace(troop=spot.troop, dismounts_to=None), spot.troop.depths(state.ground.scale)[0]
    held = state.ground.stronghold(spot.place, element.role)
    x, y, facing = spot.to or (*(held.centre if held else element.base.front), element.base.facing)
    return element._replace(base=base_at(x, y, facing, depth), place=spot.place, unconformed=False)


def set_progress(state: State, action: SetProgress) -> Step:
    try:
        after = with_progress(state, action.progress)
    except InputError as error:
        return refused(state, "position", str(error))
    if problems := position_problems(after):
        return Step(state, problems=tuple(problems))
    return Step(after, (ProgressSet(after.bound, after.to_move, after.phase),))


def with_progress(state: State, progress: Progress) -> State:
    """What is not given is as at the start of a bound. The defender has the odd bounds."""
    bound = progress.bound or (2 if progress.to_move is Role.INVADER else 1)
    to_move = progress.to_move or (Role.DEFENDER if bound % 2 else Role.INVADER)
    if (bound, to_move) != (state.bound, state.to_move):
        state = state.rested()._replace(bound=bound, to_move=to_move, fighting=Fighting())
    phase = opening_phase(state) if progress.pips is None else Phase.MOVES
    if progress.phase:
        phase = choose(progress.phase, {str(one): one for one in Phase}, "phase")
    if phase is Phase.LANDING and not state.landing_party():
        raise InputError(f"the phase is given as the landing, but the {to_move} has no element with place: landing")
    if phase is Phase.MOVES and progress.pips is None:
        raise InputError("the moves need the PIPs that are left, such as pips: 4")
    for role in progress.sacked_camps:
        camp = state.ground.stronghold(Place.CAMP, role)
        if not camp:
            raise InputError(f"the {role}'s camp is given as sacked, but he has none")
        if (inside := state.occupant(camp)) and not inside.civilian:
            raise InputError(f"{inside.label} is in a camp that is given as sacked")
        state = state.with_elements(inside._replace(place=Place.LOST)) if inside else state
    if progress.city_holder is Role.INVADER:
        state = _with_the_city_taken(state)
    in_city = next((one for one in state.elements if one.place is Place.CITY), None)
    state = state._replace(
        phase=phase,
        pips=None if phase in (Phase.LANDING, Phase.PIPS) else progress.pips,
        plough_rough=progress.rough_plough,
        river_class=progress.river,
        lost_camps=frozenset(progress.sacked_camps),
        city_holder=in_city.role if in_city else progress.city_holder or Role.DEFENDER,
        sacking=frozenset([in_city.id] if in_city and progress.sacking and not in_city.civilian else []),
    )
    return with_fights_due(state) if phase in (Phase.SHOOTING, Phase.COMBAT) else state._replace(fighting=Fighting())


def progress_of(state: State) -> Progress:
    return Progress(
        bound=state.bound,
        to_move=state.to_move,
        phase=state.phase.value,
        pips=state.pips,
        rough_plough=state.plough_rough,
        river=state.river_class,
        sacked_camps=tuple(sorted(state.lost_camps)),
        city_holder=None if state.city_holder is Role.DEFENDER else state.city_holder,
        sacking=bool(state.sacking),
    )


def opening_phase(state: State) -> Phase:
    """A landing party arrives at the start of its side's first bound."""
    return Phase.LANDING if state.first_bound and state.landing_party() else Phase.PIPS


def _with_the_city_taken(state: State) -> State:
    if not state.ground.stronghold(Place.CITY, Role.DEFENDER):
        raise InputError("the invader is given as holding the city, but the table has none")
    defenders = [one for one in state.elements if one.place is Place.CITY and one.role is Role.DEFENDER]
    if garrison := next((one for one in defenders if not one.civilian), None):
        raise InputError(f"{garrison.label} is in a city that the invader is given as holding")
    return state.with_elements(*(one._replace(place=Place.LOST) for one in defenders))
