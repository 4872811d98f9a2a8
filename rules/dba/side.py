"""One side of a battle file: its base edge, army, camp and elements."""

import math
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.dba.armies.army import ArmyText
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.board import AnEdge
from rules.dba.editions import Edition, Number
from rules.dba.features.feature import Pair, Points, require_outline, require_points
from rules.errors import InputError
from rules.models import ENTRIES, PHRASES, Line, Typed, one_of

MOST_ELEMENTS = 30
MOST_WEIGHT = 10
_DEPTHS_READ = (0.05, 10)


class Role(StrEnum):
    DEFENDER = "defender"
    INVADER = "invader"

    @property
    def enemy(self) -> "Role":
        return Role.INVADER if self is Role.DEFENDER else Role.DEFENDER


class Place(StrEnum):
    """Where an element is, if it does not stand in the open."""

    CAMP = "camp"
    CITY = "city"
    FORT = "fort"
    BUA = "bua"
    LANDING = "landing"
    LOST = "lost"

    @property
    def noun(self) -> str:
        return "BUA" if self is Place.BUA else self.value


WALLS = (Place.CITY, Place.FORT, Place.BUA)


def _known_type(text: str) -> str:
    """A type of either edition. Whether the battle's own edition has it is for the referee to say."""
    try:
        read_troop(text, Edition.V2)
    except InputError:
        read_troop(text, Edition.V3)
    return text


def _three_numbers(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise InputError("this needs x, y and a facing, such as [2.5, 9, 90]")
    return value


class Element(Typed):
    """`front` is the middle of the front edge. Without `facing` it faces the enemy, and without `depth` its base
    is the usual one. One of a landing party may have `lands_at`: the x and y of its front, and its facing."""

    type: Annotated[Line, AfterValidator(_known_type)]
    general: bool = False
    ally: bool = False
    front: Pair | None = None
    facing: Number | None = None
    depth: Number | None = None
    place: Annotated[Place, one_of(Place, "place")] | None = None
    lands_at: Annotated[tuple[Number, Number, Number], BeforeValidator(_three_numbers)] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.front is None) == (self.place is None):
            raise InputError(f"the {self.type} needs either a front, such as front: [7.5, 3], or a place, such as camp")
        require_points([self.front or (0, 0)], f"the {self.type}'s front")
        if not math.isfinite(self.facing or 0):
            raise InputError(f"the {self.type}'s facing must be a number of degrees")
        if self.lands_at:
            if self.place is not Place.LANDING:
                raise InputError(f"the {self.type} has lands_at, so it needs place: landing")
            require_points([self.lands_at[:2]], f"the {self.type}'s lands_at")
            if not math.isfinite(self.lands_at[2]):
                raise InputError(f"the {self.type}'s facing in lands_at must be a number of degrees")
        least, most = _DEPTHS_READ
        if self.depth is not None and not least <= self.depth <= most:
            raise InputError(f"the {self.type}'s depth is in base widths, such as 0.75; it cannot be {self.depth:g}")
        return self


Weight = Annotated[Number, Field(ge=0, le=MOST_WEIGHT, allow_inf_nan=False)]


class Weights(Typed):
    """How much each term of the score counts."""

    combat: Weight = 1
    ground: Weight = 1
    groups: Weight = 1
    order: Weight = 1
    command: Weight = 1
    flanks: Weight = 1
    reserve: Weight = 1
    camp: Weight = 1


class Term(Typed):
    """One line of a score. `points` are after the weight."""

    name: Line
    weight: Number
    points: Number
    text: Line


class Score(Typed):
    """How good a set-up is. `gap` is how many points a better one on the grid could add, where that is known."""

    total: Number
    plain_line: Number
    optimal: bool
    gap: Number | None = None
    terms: Annotated[tuple[Term, ...], ENTRIES]


class Group(Typed):
    """Elements that stand together, by their numbers, and why they are there."""

    elements: tuple[int, ...]
    name: Line
    reason: Line


class ByPlay(Typed):
    """How a set-up was chosen from `set_ups` by playing them. Its `chance` of winning, with the 95% `margin`, is from
    `games` fresh games, and is absent if there was no time for any."""

    chance: Number | None = None
    margin: Number | None = None
    games: int
    set_ups: int
    seed: int
    reasons: Annotated[tuple[Line, ...], ENTRIES] = ()


def _pairs(value: Any) -> Any:
    """One pair may be written without the outer brackets."""
    is_pair = isinstance(value, list | tuple) and value and not any(isinstance(one, list | tuple) for one in value)
    return [value] if is_pair else value


class Side(Typed):
    edge: AnEdge | None = None
    army: ArmyText | None = None
    camp: Points = ()
    elements: Annotated[tuple[Element, ...], ENTRIES] = ()
    #: 2.2: the pairs, by their numbers from 1, that change places after the invader has deployed.
    swaps: Annotated[tuple[tuple[int, ...], ...], BeforeValidator(_pairs)] = ()

    # The referee ignores the rest: what the optimiser is asked, and what it says.
    wishes: Annotated[tuple[Line, ...], PHRASES] = ()
    weights: Weights = Weights()
    score: Score | None = None
    by_play: ByPlay | None = None
    groups: Annotated[tuple[Group, ...], ENTRIES] = ()
    notes: Annotated[tuple[Line, ...], ENTRIES] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        for key in ("elements", "swaps", "wishes"):
            if len(getattr(self, key)) > MOST_ELEMENTS:
                raise InputError(f"{key} has {len(getattr(self, key))} entries; the most is {MOST_ELEMENTS}")
        if self.camp:
            require_outline(self.camp, "the camp")
        for pair in self.swaps:
            if len(pair) != 2 or not all(1 <= number <= len(self.elements) for number in pair):
                raise InputError(
                    f"a swap is two numbers from 1 to {len(self.elements)}, such as [3, 7], not {list(pair)}"
                )
        return self
