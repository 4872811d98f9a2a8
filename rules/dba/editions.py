"""The two editions, the base width, and lengths as people write them."""

import re
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from rules.errors import InputError
from rules.models import one_of
from rules.names import choose, quote


class Edition(StrEnum):
    V3 = "3.0"
    V2 = "2.2"

    @property
    def other(self) -> "Edition":
        return Edition.V2 if self is Edition.V3 else Edition.V3


class Scale(StrEnum):
    """The base width, by its name in a file: `15mm` or `25mm` for the figures of the usual two, or `80mm bases`."""

    SMALL = "15mm"
    LARGE = "25mm"

    @classmethod
    def _missing_(cls, value: object) -> "Scale | None":
        """Any other base width is a scale too, though not one of the named members."""
        if not (isinstance(value, str) and re.fullmatch(rf"[0-9]+(\.[0-9])?{_BASES}", value)):
            return None
        scale = str.__new__(cls, value)
        scale._name_ = scale._value_ = value
        return scale

    def __reduce_ex__(self, protocol: object) -> tuple[type["Scale"], tuple[str]]:
        """Some versions of Python would pickle it by its name, which only the usual two have."""
        return Scale, (self.value,)

    @property
    def base_mm(self) -> float:
        return _BASE_MM.get(self) or float(self.removesuffix(_BASES))

    def paces(self, paces: float) -> float:
        """A distance of 2.2, in base widths. A base width that the rules do not name is in proportion to 40 mm."""
        like = self if self in _BASE_MM else Scale.SMALL
        return paces / 100 * _HUNDRED_PACES_MM[like] / like.base_mm


class LengthUnit(StrEnum):
    CM = "cm"
    MM = "mm"
    INCH = "in"
    BW = "BW"

    def per_bw(self, scale: Scale) -> float:
        return 1 if self is LengthUnit.BW else scale.base_mm / _UNIT_MM[self]


_BASE_MM = {Scale.SMALL: 40, Scale.LARGE: 60}
_BASES, _BASE_WIDTHS_MM, _TALLEST_FIGURES_MM = "mm bases", (5, 500), 54
_HUNDRED_PACES_MM = {Scale.SMALL: 25, Scale.LARGE: 40}
_UNIT_MM = {LengthUnit.CM: 10, LengthUnit.MM: 1, LengthUnit.INCH: 25.4}
_UNITS = {unit.value: unit for unit in LengthUnit} | {
    "inch": LengthUnit.INCH,
    "centimetres": LengthUnit.CM,
    "centimeters": LengthUnit.CM,
    "millimetres": LengthUnit.MM,
    "millimeters": LengthUnit.MM,
    "base widths": LengthUnit.BW,
}
_FEET, _INCHES_A_FOOT = ("ft", "foot", "feet", "'", "’"), 12
_FIGURES = dict.fromkeys((2, 6, 10, 12, 15), Scale.SMALL) | dict.fromkeys((25, 28, 32), Scale.LARGE)
NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,9})?"


def read_unit(text: str) -> LengthUnit:
    return LengthUnit.INCH if text.strip() in ('"', "”", "″", "''") else choose(text, _UNITS, "unit")


def read_length(text: str, scale: Scale, unit: LengthUnit = LengthUnit.BW) -> float:
    """`16 cm`, `30in` or `20`, in base widths. A bare number is in `unit`."""
    found = re.fullmatch(rf"\s*({NUMBER})\s*([^\d\s.,][^\d]*)?", text)
    if not found:
        raise InputError(f"{quote(text)} is not a length; write it like 15, 60 cm, 600 mm or 24 in")
    number = float(found[1].replace(",", "."))
    if (found[2] or "").strip().casefold() in _FEET:
        return number * _INCHES_A_FOOT / LengthUnit.INCH.per_bw(scale)
    return number / (read_unit(found[2]) if found[2] else unit).per_bw(scale)


def read_base_width(text: str) -> Scale:
    """`80`, `80 mm`, `8 cm` or `2 in`."""
    base_mm = round(read_length(text, Scale.SMALL, LengthUnit.MM) * Scale.SMALL.base_mm, 1)
    least, most = _BASE_WIDTHS_MM
    if not least <= base_mm <= most:
        raise InputError(f"a base is from {least} to {most} mm wide, and cannot be {base_mm:g} mm")
    return next((scale for scale, usual in _BASE_MM.items() if usual == base_mm), Scale(f"{base_mm:g}{_BASES}"))


def _read_scale(value: Any) -> Scale:
    """The height of the figures, or a base width. A bare number is a base width only if no figures are that tall."""
    text = str(value).strip().casefold()
    if found := re.fullmatch(r"(.+?)\s*(?:bases?|base width|wide|frontage)", text):
        return read_base_width(found[1])
    if found := re.fullmatch(r"([0-9]{1,3})\s*(mm)?", text):
        if (number := int(found[1])) in _FIGURES:
            return _FIGURES[number]
        if number >= Scale.SMALL.base_mm and number != _TALLEST_FIGURES_MM:
            return read_base_width(text)
    raise InputError(
        f"unknown scale {quote(value)}; write 15mm (40 mm bases), 25mm (60 mm bases), "
        "or the width of your own bases, such as '80mm bases'"
    )


def _read_number(value: Any) -> Any:
    """A decimal comma, as much of Europe writes it. `1,234` could be either, so it is left to be refused."""
    if isinstance(value, str):
        value = re.sub(r"(?i)^([-+]?)\.(nan|inf)$", r"\1\2", value.replace("−", "-"))  # as YAML writes them
        return re.sub(r"^(-?[0-9]+),([0-9]{1,2})$", r"\1.\2", value)
    return value


AnEdition = Annotated[Edition, one_of(Edition, "edition", **{"3": Edition.V3})]
AScale = Annotated[Scale, PlainValidator(_read_scale), PlainSerializer(str, return_type=str)]
AUnit = Annotated[LengthUnit, BeforeValidator(lambda value: read_unit(str(value)))]
Number = Annotated[float, BeforeValidator(_read_number)]
