"""Command range: beyond it a move costs one more PIP."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import BUAS, FeatureKind
from rules.dba.play.bases import Base, gap, within
from rules.dba.play.ground import Ground
from rules.dba.play.state import Element, State

RANGE, SCREENED_RANGE, LIGHT_HORSE_RANGE = 8, 4, 20
HIDES_A_GENERAL = (*BUAS, FeatureKind.WOOD, FeatureKind.OASIS, FeatureKind.MARSH, FeatureKind.GULLY)


def general_hidden_in(state: State, general: Element) -> str | None:
    """The place that a general is wholly in, if it makes all his other elements pay the extra PIP."""
    if general.place:
        held = state.stronghold_of(general)
        return held.label if held else None
    return _cover(state.ground, general.base)


def in_command_range(state: State, elements: Sequence[Element], general: Element) -> bool:
    """Whether any of these elements is."""
    if any(within(one.base, general.base, SCREENED_RANGE + TOLERANCE) for one in elements if not one.place):
        return True
    for one in elements:
        if one.place:
            if distance_to_general(state, one, general) <= command_range(state, one, general) + TOLERANCE:
                return True
        elif one.troop.family is Family.LH:
            if within(one.base, general.base, LIGHT_HORSE_RANGE + TOLERANCE):
                return True
        elif within(one.base, general.base, RANGE + TOLERANCE) and not _screened(state, one, general.base):
            return True
    return False


def distance_to_general(state: State, element: Element, general: Element) -> float:
    """Between the nearest points of the bases. A garrison is measured from the edge of its place."""
    held = state.stronghold_of(element) if element.place else None
    return held.outline.gap(general.base) if held else gap(element.base, general.base)


def command_range(state: State, element: Element, general: Element) -> int:
    if element.troop.family is Family.LH:
        return LIGHT_HORSE_RANGE
    return SCREENED_RANGE if _screened(state, element, general.base) else RANGE


@lru_cache(64)
def _cover(ground: Ground, base: Base) -> str | None:
    cover = ground.wholly_in(base, *HIDES_A_GENERAL)
    return cover.label if cover else None


def _screened(state: State, element: Element, general: Base) -> bool:
    base, own = element.base, state.stronghold_of(element)
    ignored = [f"{role}-camp" for role in state.lost_camps] + ([own.part] if own else [])
    across = (general.corners[0], base.corners[0]), (general.corners[2], base.corners[2])
    return any(
        screen.hides(np.array([general.corners]), np.array([base.corners]), np.array([[True]]))[0, 0]
        for screen in state.ground.screens
        if all(map(screen.may_cut, across)) and screen.part not in ignored
    )
