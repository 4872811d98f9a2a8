"""The few different choices of terrain that are worth a defender's trying."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from planner.dba.choices.matchups import army_worth, mix_of
from planner.dba.terrain.picking import Picker
from planner.dba.terrain.request import NOTHING, Request, Wanted
from rules.dba.armies.army import Army
from rules.dba.features.kinds import GOOD_FOR_CAMELS, WALLED, FeatureKind, Going
from rules.dba.features.topographies import Topography

#: The lead in losses at the end of a battle, for each element to a round that one large piece is worth.
_LEAD_FOR_A_PIECE = 1.5
_SMALL_PIECE = 0.3  # of a large one in the middle
_HINDRANCE = {Going.GOOD: 0.1, Going.ROUGH: 0.5, Going.BAD: 1, Going.OTHER: 1}
_AREAS = [kind for kind in FeatureKind if kind.is_area]
#: What each plan has as much of as the rules allow. Where the estimates are equal, the earlier is tried.
_THEMES: dict[str, Collection[FeatureKind]] = {
    "open ground": (),
    "bad going": [kind for kind in _AREAS if kind.going is Going.BAD and kind is not FeatureKind.EDIFICE],
    "rough going": [kind for kind in _AREAS if kind.going is Going.ROUGH],
    "gentle hills": (FeatureKind.GENTLE_HILL,),
    "a river": (FeatureKind.RIVER,),
    "a city": (FeatureKind.CITY,),
    "sand": GOOD_FOR_CAMELS,
    "a coast": (FeatureKind.WATERWAY,),
}


class Plan(NamedTuple):
    """`features` and `favour` are those of a `Request`, and `estimate` is a lead in losses over an empty table."""

    name: str
    features: str
    favour: str
    estimate: float


def plans_for(request: Request, defender: Army, invader: Army) -> list[Plan]:
    """Open ground, and then the most promising. They differ, and hold whatever the request has settled."""
    own, enemies = mix_of(defender), mix_of(invader)
    in_the_open = army_worth(own, enemies)
    gains = {kind: army_worth(own, enemies, kind) - in_the_open for kind in _AREAS}
    choices = Picker(request, Random(0)).choices()
    plans: dict[tuple[str, str], Plan] = {}
    for name, theme in _THEMES.items():
        if FeatureKind.WATERWAY in theme and defender.topography is not Topography.LITTORAL:
            continue
        choice = max(choices, key=lambda choice: sum(_fit(want.kind, theme, gains) for want in choice))
        favoured = list(dict.fromkeys(want.kind for want in choice if want.kind in theme))
        if favoured or not theme:
            plan = _plan(name, request, choice, favoured, gains)
            plans.setdefault((plan.features, plan.favour), plan)
    open_ground, *others = plans.values()
    return [open_ground, *sorted(others, key=lambda plan: -round(plan.estimate, 6))]


def _fit(kind: FeatureKind, theme: Collection[FeatureKind], gains: Mapping[FeatureKind, float]) -> float:
    """A piece of the theme is wanted most. Any other should be out of the way, or at least do no harm."""
    gain = gains.get(kind, 0) / 10
    if kind in theme:
        return 3 + gain
    if kind in WALLED or kind in (FeatureKind.RIVER, FeatureKind.WATERWAY):
        return -1.5  # These change the battle wherever they are.
    return gain - (0.05 if kind is FeatureKind.ROAD else _HINDRANCE[kind.going])


def _plan(
    name: str,
    request: Request,
    choice: Sequence[Wanted],
    favoured: Sequence[FeatureKind],
    gains: Mapping[FeatureKind, float],
) -> Plan:
    """What is favoured goes down first, while there is room, and a road last."""
    ordered = sorted(choice, key=lambda want: (want.kind is FeatureKind.ROAD, want.kind not in favoured))
    if request.wanted and not request.open_choice:
        ordered = list(choice)  # The order is the player's own.
    words = [feature.kind.value for feature in request.keep]
    words += [f"{want.kind} on {want.on}" if want.on else want.kind.value for want in ordered]
    runs = [(word, len(list(run))) for word, run in groupby(words)]
    features = ", ".join(f"{word} ×{number}" if number > 1 else word for word, number in runs)
    gain = sum(gains.get(want.kind, 0) * (1 if want.kind in favoured else _SMALL_PIECE) for want in choice)
    areas = ", ".join(kind for kind in favoured if kind.is_area)
    return Plan(name, features, areas or NOTHING, _LEAD_FOR_A_PIECE * gain)
