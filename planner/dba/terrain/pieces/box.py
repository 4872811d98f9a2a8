"""A terrain box: the pieces that a player owns, and which of them are legal."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from planner.dba.terrain.pieces.typed_lines import SHAPES, is_count, read_line, read_model_kind
from planner.dba.terrain.pieces.typed_sizes import names_unit, sides_of
from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.files import parse, read_bytes, validate
from rules.dba.battle import Battle
from rules.dba.board import TOLERANCE, bw
from rules.dba.editions import AUnit, LengthUnit, Scale
from rules.dba.features.feature import FARTHEST, oval
from rules.dba.features.kinds import BUAS, STAND_INS, FeatureKind
from rules.dba.terrain import limits
from rules.dba.terrain.sizes import is_small, why_wrong_size
from rules.errors import InputError, within
from rules.models import ENTRIES, Line, Model, Stored, Typed, one_of
from rules.prose import listed

MOST_ENTRIES = 100


def _size_text(value: Any) -> Any:
    return " x ".join(map(str, value)) if isinstance(value, list | tuple) else value


class Owned(Typed):
    """One entry of a box. It may be typed as a line: `2 woods 16 x 12 cm oval (the pine ones)`."""

    kind: Annotated[FeatureKind, BeforeValidator(lambda value: read_model_kind(str(value)))]
    size: Annotated[Line, BeforeValidator(_size_text)]  # length and width
    shape: Annotated[Literal["oval", "rectangle"], one_of(("oval", "rectangle"), "shape", **SHAPES)] | None = None
    count: Annotated[int, Field(ge=1, le=99)] = 1
    name: Line = ""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        with within(f"the {self.kind.noun}'s size"):
            if not all(0 < length < FARTHEST * 100 for length in self.lengths(Scale.SMALL, LengthUnit.CM)):
                raise InputError("it must be more than 0")
        return self

    def lengths(self, scale: Scale, unit: LengthUnit) -> tuple[float, float]:
        """Length and width in base widths, the longer first. Bare numbers are in `unit`."""
        return sides_of(self.size, scale, unit)

    def line(self, unit: LengthUnit) -> str:
        """The entry as it may be typed. `unit` is added to a size that names none."""
        size = self.size if names_unit(self.size) else f"{self.size} {unit}"
        count = f"{self.count} x" if self.count > 1 or is_count(self.name) else ""
        name = f"({self.name})" if self.name else ""
        return " ".join(filter(None, [count, self.kind.value, size, self.shape, name]))


def _from_line(value: Any) -> Any:
    if isinstance(value, Mapping) and len(value) == 1 and all(isinstance(each, str) for each in value.values()):
        value = " ".join(*value.items())  # `- wood: 16 x 12 cm`
    return read_line(value) if isinstance(value, str) else value


class Box(Stored):
    """The terrain pieces that a player owns."""

    unit: AUnit = LengthUnit.CM  # for sizes that name none
    pieces: Annotated[tuple[Annotated[Owned, BeforeValidator(_from_line)], ...], ENTRIES, Field(min_length=1)]

    @property
    def lines(self) -> list[str]:
        return [piece.line(self.unit) for piece in self.pieces]

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if len(self.pieces) > MOST_ENTRIES:
            raise InputError(f"the box has {len(self.pieces)} entries; the most is {MOST_ENTRIES}")
        return self


class Appraisal(Model):
    """Whether one entry of a box may be used."""

    piece: str
    count: int
    legal: bool
    size: tuple[float, float]  # in base widths
    remarks: tuple[str, ...]


def read_box(path: Path) -> Box:
    """Open a terrain box file."""
    return parse(read_bytes(path), Box, str(path))


def parse_box_lines(text: str) -> Box | None:
    """A box typed with a piece on each line, or nothing if it has none. A slip is named by its line's number."""
    pieces = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            with within(f"line {number}"):
                pieces.append(validate(read_line(line), Owned))
    return validate({"pieces": pieces}, Box) if pieces else None


def appraise(box: Box, table: Battle) -> list[Appraisal]:
    """Each entry of the box, judged for the edition, scale and size of `table`."""
    return [_appraised(owned, *owned.lengths(table.scale, box.unit), table) for owned in box.pieces]


def _appraised(owned: Owned, length: float, width: float, table: Battle) -> Appraisal:
    piece = _unplaced(owned, length, width)
    faults = list(_faults(piece, table))
    remarks = tuple(f"it {words}" for words in faults or _notes(piece, table))
    name, size = f"{owned.name or owned.kind.noun}, {owned.size}", (round(length, 3), round(width, 3))
    return Appraisal(piece=name, count=owned.count, legal=not faults, size=size, remarks=remarks)


def stock_of(box: Box, table: Battle) -> list[UnplacedPiece]:
    """The legal pieces, each as many times as a battlefield could use it."""
    pieces = ((_unplaced(owned, *owned.lengths(table.scale, box.unit)), owned.count) for owned in box.pieces)
    return [piece for piece, count in pieces if not any(_faults(piece, table)) for _ in range(min(count, 3))]


def serves_as(kind: FeatureKind, table: Battle) -> tuple[FeatureKind, ...]:
    """The kinds that a model of `kind` can be in this edition."""
    return STAND_INS[table.edition].get(kind, (kind,))


def _unplaced(owned: Owned, length: float, width: float) -> UnplacedPiece:
    if not owned.kind.is_area:
        return UnplacedPiece(owned.kind, name=owned.name, width=round(width, 4), longest=length)
    shape = owned.shape or ("rectangle" if owned.kind in (*BUAS, FeatureKind.PLOUGH) else "oval")
    corners = [(x * length / 2, y * width / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return UnplacedPiece(owned.kind, tuple(oval(length, width) if shape == "oval" else corners), owned.name)


def _faults(piece: UnplacedPiece, table: Battle) -> Iterator[str]:
    rules = limits.limits_of(table.edition, table.scale)
    if not serves_as(piece.kind, table):
        yield f"is not a feature of {table.edition}"
    elif piece.kind.is_area:
        yield from why_wrong_size(serves_as(piece.kind, table)[0], piece.shape, table.edition)
    elif piece.longest < table.size - TOLERANCE:
        yield f"is {bw(piece.longest)} BW long; it needs {bw(table.size)} to cross the board"
    wide = f"is {bw(piece.width)} BW wide"
    if piece.kind is FeatureKind.RIVER and piece.width > rules.river_width + TOLERANCE:
        yield f"{wide}; the most is {rules.say(rules.river_width)}"
    if piece.kind is FeatureKind.ROAD and piece.width >= limits.ROAD_NARROWER_THAN:
        yield f"{wide}; it should be narrower than {limits.ROAD_NARROWER_THAN}"
    least, most = rules.water_least, rules.water_usual
    if piece.kind is FeatureKind.WATERWAY and not least - TOLERANCE <= piece.width <= most + TOLERANCE:
        yield f"{wide}; a straight one must be from {rules.say(least)} to {rules.say(most)}"


def _notes(piece: UnplacedPiece, table: Battle) -> Iterator[str]:
    if piece.kind not in (kinds := serves_as(piece.kind, table)):
        yield f"serves as {listed((kind.noun for kind in kinds), 'or')} in {table.edition}"
    if piece.outline and is_small(piece.shape, table.edition):
        yield f"is shorter than {limits.SMALL_BELOW} BW, and a battlefield may have only one such piece"
