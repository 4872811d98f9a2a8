"""Garrisons and landing parties."""

from collections.abc import Iterator, Sequence

from rules.dba.armies.army import Army
from rules.dba.armies.lists import entries
from rules.dba.battle import Battle
from rules.dba.deployment import limits
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement
from rules.dba.features.kinds import FeatureKind
from rules.dba.features.topographies import Topography
from rules.dba.marks import fault
from rules.dba.side import WALLS, Place, Role
from rules.problems import Problem
from rules.prose import counted, listed


def garrison_problems(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    for place in (Place.CAMP, *WALLS):
        garrison = [element for element in elements if element.place is place]
        owned = bool(battle.side(role).camp) if place is Place.CAMP else limits.holds(battle, role, FeatureKind(place))
        soft = place is Place.BUA and battle.edition is Edition.V2
        if len(garrison) > 1:
            message = f"the {role} has {len(garrison)} elements in the {place.noun}; it holds one"
            yield fault("garrisons", message, *(element.part for element in garrison), soft=soft)
        for element in garrison:
            if not owned:
                yield fault("garrisons", f"{element.label} is in a {place.noun}, but the {role} has none", element.part)
            elif why := _unfit(element, place):
                yield fault("garrisons", f"{element.label} is in the {place.noun}; {why}", element.part, soft=soft)


def fort_problems(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    if limits.holds(battle, role, FeatureKind.FORT) and not any(element.place is Place.FORT for element in elements):
        fort = battle.pieces(FeatureKind.FORT)[0]
        yield fault("garrisons", f"{fort.label} has no garrison; it must start with one foot element", fort.part)


def landing_problems(
    battle: Battle, role: Role, elements: Sequence[PlacedElement], army: Army | None
) -> Iterator[Problem]:
    party = [element for element in elements if element.place is Place.LANDING]
    if not party:
        return
    parts = [element.part for element in party]
    held = f"the {role} holds back {counted(len(party), 'element')} for a landing"
    least, most = limits.LANDING_SIZES[battle.edition]
    if not battle.pieces(FeatureKind.WATERWAY):
        yield fault("landing", f"{held}, but there is no waterway", *parts)
    if not least <= len(party) <= most:
        yield fault("landing", f"{held}; a landing party is of {least} to {most}", *parts)
    if battle.edition is Edition.V2 and role is Role.INVADER:
        yield fault("landing", f"{held}; in 2.2 some allow this to the defender only", *parts, soft=True)
    homes = {element: _homes(battle, role, element, army) for element in party}
    for element in party:
        if not limits.may_land(element.troop):
            yield fault("landing", f"{element.label} cannot land; no El, WWg or Art may", element.part)
        if not {Topography.LITTORAL, None} & homes[element]:
            home = listed(sorted(map(str, homes[element])), "or")
            message = f"{element.label} cannot land; its army's home is {home}, not littoral"
            yield fault("landing", message, element.part)
    if any(None in known and Topography.LITTORAL not in known for known in homes.values()):
        yield fault("landing", f"{held}; their army's home must be littoral, and it is not given", *parts, soft=True)


def _unfit(element: PlacedElement, place: Place) -> str:
    if element.ally:
        return "allies are never a garrison"
    if place is Place.CAMP:
        return "" if limits.may_hold_camp(element.troop) else "its garrison cannot be El or SCh"
    but = " other than WWg" if element.troop.edition is Edition.V3 else ""
    return "" if limits.may_hold_walls(element.troop) else f"its garrison must be foot{but}"


def _homes(battle: Battle, role: Role, element: PlacedElement, army: Army | None) -> set[Topography | None]:
    """The home topographies that an element may have. `None` is one that is not given."""
    if element.ally:
        allies = army.allies if army else ()
        senders = [ally for ally in allies if any(element.troop in entry.deployable for entry in entries(ally.series))]
        return {ally.topography for ally in senders} or {None}
    if army and army.topography:
        return {army.topography}
    return {battle.topography if role is Role.DEFENDER else None}
