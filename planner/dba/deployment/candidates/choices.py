"""All that one side may choose from: places in the open, garrisons, a landing party and camps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shapely import Polygon

from planner.dba.deployment.candidates.grid import Grid, Recruit, Squeeze
from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from rules.dba.armies.army import Army
from rules.dba.armies.lists import Entry
from rules.dba.deployment import limits
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.features.kinds import WALLED, FeatureKind
from rules.dba.features.topographies import Topography
from rules.dba.side import Place, Role


class Choices(NamedTuple):
    """The first `fixed` placements are the player's own."""

    view: SideView
    army: Army
    placements: Sequence[Placement]
    fixed: int
    camps: Sequence[Polygon]
    grid: Grid


class Chosen(NamedTuple):
    placements: list[Placement]
    camp: Polygon | None


def choices_of(view: SideView, army: Army, squeeze: Squeeze) -> Choices:
    elements = elements_of(view.battle, view.role)
    grid = Grid(view, elements, squeeze)
    fixed = view.placements_of(elements, grid.front)
    offered = list(dict.fromkeys(entry for ways in (army.variants, *army.contingents) for way in ways for entry in way))
    has_general = any(element.general for element in elements)
    recruits = [Recruit(troop, entry.general) for entry in offered for troop in entry.deployable]
    recruits = [recruit for recruit in dict.fromkeys(recruits) if not (recruit.general and has_general)]
    away = dict.fromkeys(
        one for entry in offered if not (entry.general and has_general) for one in _away(view, army, entry)
    )
    party = [one for one in away if one.place is Place.LANDING]
    more = party * (limits.LANDING_SIZES[view.battle.edition][1] - 1)
    camp = view.battle.side(view.role).camp
    placements = [*fixed, *grid.placements(recruits, fixed), *away, *more]
    return Choices(view, army, placements, len(fixed), [Polygon(camp)] if camp else grid.camps(), grid)


def may_come_by_sea(view: SideView, army: Army, entry: Entry) -> bool:
    """The defender's home is the table's topography, whatever else his army says."""
    battle, home = view.battle, army.home_of(entry)
    homes = {home, battle.topography} - {None} if view.role is Role.DEFENDER and not entry.ally else {home}
    return homes == {Topography.LITTORAL} and bool(battle.pieces(FeatureKind.WATERWAY))


def _away(view: SideView, army: Army, entry: Entry) -> Iterator[Placement]:
    walls = [Place(piece.kind) for piece in view.battle.pieces(*WALLED) if view.role is Role.DEFENDER]
    # Whether the invader may land in 2.2 is disputed, so he does only if he asks to.
    is_disputed = (view.role, view.battle.edition) == (Role.INVADER, Edition.V2)
    is_asked = any("land" in wish.casefold() for wish in view.battle.side(view.role).wishes)
    lands = may_come_by_sea(view, army, entry) and (is_asked or not is_disputed)
    for troop in entry.deployable:
        places = [Place.CAMP] * limits.may_hold_camp(troop) + walls * limits.may_hold_walls(troop)
        for place in [] if entry.ally else places:
            yield Placement(troop, entry.general, Rank.AWAY, place=place)
        if lands and limits.may_land(troop):
            yield Placement(troop, entry.general, Rank.AWAY, place=Place.LANDING, ally=entry.ally)
