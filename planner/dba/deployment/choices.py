"""All that one side may choose from: places in the open, garrisons, a landing party and camps.

A plain set-up looks only at a shortlist of the army's choices, however long its list is.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from shapely import Polygon

from planner.dba.deployment.candidates.grid import Grid, Squeeze
from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from planner.dba.deployment.wishes import Wish
from planner.progress import Clock
from rules.dba.armies.army import Army
from rules.dba.armies.lists import Entry, Fielded, Option, Variant, size, unmatched
from rules.dba.armies.troops import Family, Troop
from rules.dba.battle import Battle
from rules.dba.deployment import limits
from rules.dba.deployment.limits import may_hold_camp, may_hold_walls, may_land, on_the_wings
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.features.kinds import WALLED, FeatureKind
from rules.dba.features.topographies import Topography
from rules.dba.side import Place, Role

Ways = Sequence[Sequence[Variant]]


class Choices(NamedTuple):
    """`ways` are the army's, or a shortlist of them. The first `fixed` placements are the player's own."""

    view: SideView
    army: Army
    ways: Ways
    placements: Sequence[Placement]
    fixed: int
    camps: Sequence[Polygon]
    grid: Grid


class Chosen(NamedTuple):
    placements: list[Placement]
    camp: Polygon | None


def choices_of(
    view: SideView, army: Army, ways: Ways, wishes: Sequence[Wish], squeeze: Squeeze, clock: Clock
) -> Choices:
    elements = elements_of(view.battle, view.role)
    grid = Grid(view, elements, squeeze)
    fixed = view.placements_of(elements, grid.front)
    has_general = any(element.general for element in elements)
    entries = dict.fromkeys(entry for variants in ways for way in variants for entry in way)
    offered = [(entry, troop) for entry in entries for troop in entry.deployable if not (entry.general and has_general)]
    recruits = list(dict.fromkeys(Fielded(troop, entry.general) for entry, troop in offered))
    walls = [Place(piece.kind) for piece in view.battle.pieces(*WALLED) if view.role is Role.DEFENDER]
    landers = {entry for entry in entries if _may_come_by_sea(view, army, entry, wishes)}
    away = dict.fromkeys(one for entry, troop in offered for one in _away(entry, troop, walls, entry in landers))
    party = [one for one in away if one.place is Place.LANDING]
    if any(element.lands_at for element in elements):  # The player has drawn up the whole party.
        away, party = dict.fromkeys(one for one in away if one.place is not Place.LANDING), []
    more = party * (limits.LANDING_SIZES[view.battle.edition][1] - 1)
    camp = view.battle.side(view.role).camp
    placements = [*fixed, *grid.placements(recruits, fixed, clock), *away, *more]
    return Choices(view, army, ways, placements, len(fixed), [Polygon(camp)] if camp else grid.camps(), grid)


def _may_come_by_sea(view: SideView, army: Army, entry: Entry, wishes: Sequence[Wish]) -> bool:
    battle = view.battle
    if view.role is Role.INVADER and battle.edition is Edition.V2 and not any(wish.of_landing for wish in wishes):
        return False  # whether he may is disputed, so he lands only if he asks to
    return is_littoral(battle, view.role, army, entry) and bool(battle.pieces(FeatureKind.WATERWAY))


def is_littoral(battle: Battle, role: Role, army: Army, entry: Entry) -> bool:
    """The defender's home is the table's topography, whatever else his army says."""
    home = army.home_of(entry)
    homes = {home, battle.topography} - {None} if role is Role.DEFENDER and not entry.ally else {home}
    return homes == {Topography.LITTORAL}


def _away(entry: Entry, troop: Troop, walls: Sequence[Place], by_sea: bool) -> Iterator[Placement]:
    away = Placement(troop, entry.general, Rank.AWAY, ally=entry.ally)
    if not entry.ally and limits.may_hold_camp(troop):
        yield away._replace(place=Place.CAMP)
    if not entry.ally and limits.may_hold_walls(troop):
        yield from (away._replace(place=place) for place in walls)
    if by_sea and limits.may_land(troop):
        yield away._replace(place=Place.LANDING)


def shortlist(army: Army, fixed: Sequence[Fielded], wishes: Sequence[Wish]) -> list[list[Variant]]:
    """`army.ways` with fewer types, which can be deployed if the army can. The likeliest variants come first."""

    def is_about(wish: Wish, entry: Entry, troop: Troop) -> bool:
        return wish.about(Placement(troop, entry.general, Rank.AWAY))

    @cache
    def thinned(entry: Entry) -> Entry:
        """Of the types that neither the rules nor the wishes tell apart, the shallowest and any that is fixed."""
        kinds: dict[tuple[bool, ...], Troop] = {}
        for troop in sorted(entry.deployable, key=lambda troop: troop.depths_mm[0]):
            by_rules = (rule(troop) for rule in (on_the_wings, may_hold_camp, may_hold_walls, may_land))
            by_wishes = (is_about(wish, entry, troop) for wish in wishes)
            kinds.setdefault((troop.wheeled, troop.family is Family.WWg, *by_rules, *by_wishes), troop)
        kept = {*kinds.values(), *(element.troop for element in fixed)}
        return entry._replace(options=tuple(Option(troop) for troop in entry.deployable if troop in kept))

    @cache
    def meets(wish: Wish, entry: Entry) -> bool:
        return any(is_about(wish, entry, troop) != wish.none for troop in entry.deployable)

    def misfit(way: Variant) -> tuple[int, bool]:
        """The fixed and wished elements that a variant lacks or cannot avoid, and whether it lacks a garrison."""
        count = len(unmatched(way, fixed)) if fixed else 0
        for wish in wishes:
            wanted = size(way) if wish.none else wish.number
            count += max(0, wanted - sum(entry.number for entry in way if meets(wish, entry)))
        return count, not any(may_hold_walls(troop) for entry in way for troop in entry.deployable)

    return [sorted(dict.fromkeys(tuple(map(thinned, way)) for way in ways), key=misfit) for ways in army.ways]
