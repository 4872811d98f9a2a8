"""Command range: beyond it a move costs one more PIP."""

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import BUAS, FeatureKind
from rules.dba.play.bases import Base, gap, within
from rules.dba.play.outlines import segments_cross
from rules.dba.play.state import Element, State
from rules.dba.side import Place

RANGE, SCREENED_RANGE, LIGHT_HORSE_RANGE = 8, 4, 20
#: Troops wholly beyond one of these, a camp or a crest have the shorter range.
SCREENS = (*BUAS, FeatureKind.WOOD, FeatureKind.OASIS, FeatureKind.DUNES)
HIDES_A_GENERAL = (*BUAS, FeatureKind.WOOD, FeatureKind.OASIS, FeatureKind.MARSH, FeatureKind.GULLY)


def general_hidden_in(state: State, general: Element) -> str | None:
    """The place that a general is wholly in, if it makes all his other elements pay the extra PIP."""
    if general.place:
        held = state.stronghold_of(general)
        return held.label if held else None
    cover = state.ground.wholly_in(general.base, *HIDES_A_GENERAL)
    camps = (held for held in state.ground.strongholds if held.outline.covers(general.base))
    return cover.label if cover else next((held.label for held in camps), None)


def in_command_range(state: State, element: Element, general: Element) -> bool:
    if not element.place and within(element.base, general.base, SCREENED_RANGE + TOLERANCE):
        return True
    distance = distance_to_general(state, element, general)
    return distance <= SCREENED_RANGE + TOLERANCE or distance <= command_range(state, element, general) + TOLERANCE


def distance_to_general(state: State, element: Element, general: Element) -> float:
    """Between the nearest points of the bases. A garrison is measured from the edge of its place."""
    held = state.stronghold_of(element) if element.place else None
    return held.outline.gap(general.base) if held else gap(element.base, general.base)


def command_range(state: State, element: Element, general: Element) -> int:
    if element.troop.family is Family.LH:
        return LIGHT_HORSE_RANGE
    return SCREENED_RANGE if _screened(state, element, general.base) else RANGE


def _screened(state: State, element: Element, general: Base) -> bool:
    """A base is wholly beyond a feature if that cuts every line from a corner of the general's to a corner of it."""
    ground, base, own = state.ground, element.base, state.stronghold_of(element)
    if ground.wholly_in(base, FeatureKind.DIFFICULT_HILL):
        return True
    lines = [(start, end) for start in general.corners for end in base.corners]
    outlines = [area.outline for area in ground.of_kind(*SCREENS) if not own or area.part != own.part]
    outlines += [held.outline for held in ground.strongholds if held.place is Place.CAMP and held is not own]
    if any(all(map(outline.crossed_by, lines)) for outline in outlines):
        return True
    return any(all(segments_cross(line, hill.crest) for line in lines) for hill in ground.hills if hill.crest)
