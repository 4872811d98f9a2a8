"""The few choices of an army list that a plain set-up looks at, however long the list is."""

from collections.abc import Sequence
from functools import cache

from planner.dba.deployment.candidates.placements import Placement, Rank
from planner.dba.deployment.wishes import Wish
from rules.dba.armies.army import Army
from rules.dba.armies.lists import Entry, Fielded, Option, Variant, size, unmatched
from rules.dba.armies.troops import Family, Troop
from rules.dba.deployment.limits import may_hold_camp, may_hold_walls, may_land, on_the_wings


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
