"""A battle file: the table, the record of how it was made, and the two sides."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator
from shapely import Polygon, box

from rules.dba.board import TOLERANCE, USUAL_SIZE, AnEdge, Edge
from rules.dba.editions import AnEdition, AScale, Edition, Number, Scale
from rules.dba.features.feature import Feature, Quarter
from rules.dba.features.kinds import HILLS, AFeatureKind, FeatureKind
from rules.dba.features.topographies import ATopography
from rules.dba.record import Play
from rules.dba.side import Place, Role, Side
from rules.errors import InputError
from rules.models import ENTRIES, WORDS, Line, StoredInTwoVersions, Typed
from rules.names import quote

MOST_FEATURES = 20
_SIZES_READ = (1, 100)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Discard(Typed):
    kind: AFeatureKind
    quarter: Quarter | None = None


class Roll(Typed):
    """One line of the log: a piece, its die, and what became of it."""

    kind: AFeatureKind
    die: Annotated[int, Field(ge=1, le=6)] | None = None
    quarter: Quarter | None = None
    placed: bool
    text: Line


class Measure(Typed):
    """What a table was laid for, and how well it does."""

    wish: Line
    value: Number
    text: Line


class Piece(NamedTuple):
    """A feature with what it is called on its table."""

    feature: Feature
    part: str  # "feature-2", in a problem and on the page
    letter: str  # "B", on the drawing
    name: str  # "second wood", in a title

    @property
    def label(self) -> str:
        """What it is called in a sentence."""
        return f"the {self.name}"

    @property
    def kind(self) -> FeatureKind:
        return self.feature.kind

    @property
    def shape(self) -> Polygon:
        return self.feature.shape


class Battle(StoredInTwoVersions):
    """A battlefield, and the sides that are deployed on it. Lengths are base widths from the south-west corner."""

    name: Line = ""
    edition: AnEdition = Edition.V3
    topography: ATopography | None = None
    size: Number = USUAL_SIZE
    scale: AScale = Scale.SMALL
    features: Annotated[tuple[Feature, ...], ENTRIES] = ()
    #: Absent if there is no record of what the defender chose.
    discarded: Annotated[tuple[Discard, ...], ENTRIES] | None = None
    defender: Side | None = None
    invader: Side | None = None
    #: Absent until the battle has begun.
    play: Play | None = None

    # The rest is for the reader. The referee ignores it.
    base_edges: Annotated[tuple[AnEdge, ...], WORDS] = ()
    seed: int | None = None
    rolls: Annotated[tuple[Roll, ...], ENTRIES] = ()
    measure: Measure | None = None
    optimal: bool | None = None

    @property
    def board(self) -> Polygon:
        return box(0, 0, self.size, self.size)

    @property
    def has_armies(self) -> bool:
        return any(self.side(role).elements for role in Role)

    @property
    def needs_version_2(self) -> bool:
        sides = [self.side(role) for role in Role]
        plans_a_landing = any(element.lands_at for side in sides for element in side.elements)
        return self.is_under_way or plans_a_landing or any(side.by_play for side in sides)

    @property
    def is_under_way(self) -> bool:
        return bool(self.play) or any(one.place is Place.LOST for role in Role for one in self.side(role).elements)

    def side(self, role: Role) -> Side:
        """A side, which is empty if the file leaves it out."""
        return (self.defender if role is Role.DEFENDER else self.invader) or Side()

    def pieces(self, *kinds: FeatureKind) -> list[Piece]:
        """The features of these kinds, or all of them."""
        return [piece for piece in self._pieces() if not kinds or piece.kind in kinds]

    def hill_under(self, piece: Piece) -> Piece | None:
        """The hill with which a city or fort forms one feature."""
        if self.edition is Edition.V3 and piece.kind in (FeatureKind.CITY, FeatureKind.FORT):
            for hill in self.pieces(*HILLS):
                if hill.shape.area > piece.shape.area and hill.shape.buffer(TOLERANCE).covers(piece.shape):
                    return hill
        return None

    def coast(self, waterway: Feature) -> Edge:
        """The edge that a waterway runs along."""
        near = waterway.shape.buffer(TOLERANCE)
        shores = {edge: near.intersection(edge.line(self.size)).length for edge in Edge}
        return max(Edge, key=lambda edge: (shores[edge], -edge.reach(near, self.size)[1]))

    def _pieces(self) -> Iterator[Piece]:
        kinds = [feature.kind for feature in self.features]
        for index, feature in enumerate(self.features):
            letter, earlier = chr(ord("A") + index), kinds[:index].count(feature.kind)
            name = feature.kind.noun
            if kinds.count(feature.kind) > 1:
                ordinal = _ORDINALS[earlier] if earlier < len(_ORDINALS) else f"{earlier + 1}th"
                name = f"{ordinal} {name}"
            if feature.name:
                name += f" {quote(feature.name)}"
            yield Piece(feature, f"feature-{index + 1}", letter, name)

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        least, most = _SIZES_READ
        if not least <= self.size <= most:
            raise InputError(
                f"size is the board's side in base widths, usually {USUAL_SIZE}; it cannot be {self.size:g}"
            )
        for key, entries in (("features", self.features), ("discarded", self.discarded or ())):
            if len(entries) > MOST_FEATURES:
                raise InputError(f"{key} has {len(entries)} entries; the most is {MOST_FEATURES}")
        for piece in self.pieces():
            if not piece.shape.intersection(self.board).area:
                raise InputError(
                    f"{piece.label} is off the board, which runs from [0, 0] to [{self.size:g}, {self.size:g}]"
                )
        return self


def changed(battle: Battle, role: Role, *notes: str, **fields: Any) -> Battle:
    """`battle` with some fields of one side replaced, and `notes` added to its own."""
    side = battle.side(role).model_copy(update=fields)
    side = side.model_copy(update={"notes": (*side.notes, *filter(None, notes))})
    return battle.model_copy(update={role.value: side})
