"""The state of a battle as its file shows the table, and the positions that cannot be."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_

from rules.dba.armies.army import read_army
from rules.dba.armies.lists import Choice, Series, entries
from rules.dba.armies.troops import CIVILIANS, Troop, civilians
from rules.dba.battle import Battle
from rules.dba.editions import Edition
from rules.dba.elements import FORWARD, PlacedElement, elements_of
from rules.dba.play.bases import base_at, on_table, overlap
from rules.dba.play.ground import Ground
from rules.dba.play.room import solids
from rules.dba.play.state import Element, Phase, State
from rules.dba.side import Place, Role
from rules.errors import InputError
from rules.problems import Problem
from rules.prose import listed

FOLLOWERS, DENIZENS = (civilians(name, Edition.V3) for name in CIVILIANS)
CIVILIANS_DEPTH = 0.5
_HELD = (Place.CAMP, Place.CITY, Place.FORT)


def state_of(battle: Battle) -> State:
    """The table as it stands, at the start of the first bound. Nothing is checked: see `position_problems`."""
    ground = Ground(battle)
    elements: list[Element] = []
    may_dismount: list[tuple[Role, Troop]] = []
    for role in Role:
        lists = _lists_of(battle, role)
        foot_types = _foot_types(lists)
        may_dismount += [(role, troop) for series in lists for troop in _most_to_dismount(series).elements()]
        for one in elements_of(battle, role):
            elements.append(_in_play(len(elements), one, ground, foot_types.get((one.troop, one.general))))
    for held in ground.strongholds:
        own = [one for one in elements if one.role is held.owner]
        garrisoned = any(one.place is held.place for one in own)
        if held.place is Place.CITY or (held.place is Place.CAMP and not garrisoned):
            troop = DENIZENS if held.place is Place.CITY else FOLLOWERS
            base = base_at(*held.centre, FORWARD[ground.edges[held.owner]], CIVILIANS_DEPTH)
            elements.append(Element(len(elements), held.owner, len(own) + 1, troop, base, held.place))
    taken = any(one.place is Place.CITY and one.role is Role.INVADER for one in elements)
    if taken:
        elements = [one._replace(place=Place.LOST) if one.troop is DENIZENS else one for one in elements]
    lands = any(one.place is Place.LANDING and one.role is Role.DEFENDER for one in elements)
    phase, holder = Phase.LANDING if lands else Phase.PIPS, Role.INVADER if taken else Role.DEFENDER
    return State(ground, tuple(elements), phase=phase, city_holder=holder, may_dismount=tuple(may_dismount))


def position_problems(state: State) -> list[Problem]:
    """What cannot be, however the position arose: overlaps, and elements that are off the table or in no real place."""
    return [*_misplaced(state), *_overlapping(state), *_bad_garrisons(state)]


def require_possible(state: State) -> State:
    """The same state, unless its position cannot be."""
    if problems := position_problems(state):
        raise InputError("this position cannot be: " + "; ".join(problem.message for problem in problems))
    return state


def _in_play(index: int, one: PlacedElement, ground: Ground, foot: Troop | None) -> Element:
    held = ground.stronghold(one.place, one.role)
    base = base_at(*(held.centre if held else one.front), one.facing, one.depth)
    element = Element(index, one.role, one.number, one.troop, base, one.place, one.general, one.ally, foot)
    return element._replace(lands_at=one.lands_at)


def _lists_of(battle: Battle, role: Role) -> list[Series]:
    """A side's army list, and those of its allies."""
    text = battle.side(role).army
    if not text:
        return []
    try:
        army = read_army(text, battle.edition)
    except InputError:
        return []  # The table can be played without its list, and the check of the deployment reports the list.
    return [one.series for one in (army, *army.allies)]


def _foot_types(lists: list[Series]) -> dict[tuple[Troop, bool], Troop]:
    """What each mounted type may dismount as, for the general and for the others."""
    return {
        (option.troop, entry.general): option.foot
        for series in lists
        for entry in entries(series)
        for option in entry.options
        if option.foot and option.in_play
    }


def _most_to_dismount(series: Series) -> Counter[Troop]:
    """How many of each mounted type a list lets dismount in play, beside the general."""
    most: Counter[Troop] = Counter()
    for part in series:
        if isinstance(part, Choice):
            most += reduce(or_, map(_most_to_dismount, part.alternatives))
        elif not part.general:
            most += Counter({option.troop: part.number for option in part.options if option.in_play})
    return most


def _impossible(message: str, *elements: Element) -> Problem:
    marks = tuple((*one.base.corners, one.base.corners[0]) for one in elements if one.place is None)
    return Problem(rule="position", message=message, parts=tuple(one.part for one in elements), marks=marks)


def _misplaced(state: State) -> Iterator[Problem]:
    size = state.ground.size
    for one in state.elements:
        if one.troop.edition is not Edition.V3:
            yield _impossible(f"{one.label} is of a type that 3.0 does not have", one)
    for one in state.standing():
        if not on_table(one.base, size):
            yield _impossible(f"{one.label} is off the table, which runs from [0, 0] to [{size:g}, {size:g}]", one)
        for solid in solids(state):
            if solid.outline.overlaps(one.base):
                yield _impossible(f"{one.label} overlaps {solid.label}", one)


def _overlapping(state: State) -> Iterator[Problem]:
    for one, other in combinations(state.standing(), 2):
        if overlap(one.base, other.base):
            yield _impossible(f"{one.label} overlaps {other.label}", one, other)


def _bad_garrisons(state: State) -> Iterator[Problem]:
    garrisons = [one for one in state.elements if one.place in (*_HELD, Place.BUA) and not one.civilian]
    for one in garrisons:
        if one.place and not state.stronghold_of(one):
            lack = f"the {one.role} has none" if one.place is Place.CAMP else "the table has none"
            yield _impossible(f"{one.label} is in a {one.place.noun}, but {lack}", one)
    for held in state.ground.strongholds:
        inside = [one for one in garrisons if state.stronghold_of(one) is held]
        if len(inside) > 1:
            yield _impossible(f"{listed(one.label for one in inside)} are in {held.label}, which holds one", *inside)
