"""The size of a model as a player types it: `16 x 12 cm`, `2 ft 6 in by 3/4"`."""

import re
import unicodedata

from rules.dba.editions import LengthUnit, Scale, read_unit
from rules.errors import InputError
from rules.names import quote

_FRACTION = r"(?:[0-9]{1,2}/[1-9][0-9]?|[¼½¾⅓⅔⅛⅜⅝⅞])"
_NUMBER = rf"(?:(?:[0-9]{{1,3}}[ -]?)??{_FRACTION}|[0-9]{{1,6}}(?:[.,][0-9]{{1,9}})?|(?<![^\W_x])\.[0-9]{{1,9}})"
_WORD_END = r"(?=[\W\dx]|$|by|oval|round|square|rectangle)\.?"  # these may follow at once: 16cmx12cm
_INCHES = rf"""(?:(?:inch(?:es)?|ins?){_WORD_END}|["”“″]|''|’’)"""
_FEET = rf"(?:(?:ft|foot|feet){_WORD_END}|['’\u2032](?!['’]))"
_METRES = rf"(?:met(?:re|er)s?|m){_WORD_END}"
_OTHER_UNITS = rf"(?:(?:cent|mill)imet(?:re|er)s?|[cm]ms?|bws?|base[ -]?widths?){_WORD_END}"
_UNIT = rf"(?:{_INCHES}|{_FEET}|{_METRES}|{_OTHER_UNITS})"
_FEET_AND_INCHES = rf"({_NUMBER}) ?{_FEET} ?({_NUMBER})(?: ?{_INCHES})?"
_CM_A_METRE, _INCHES_A_FOOT = 100, 12

#: Patterns for a length and for what stands between two, to be matched whatever the case.
LENGTH = rf"(?:{_NUMBER} ?{_FEET} ?{_NUMBER}(?: ?{_INCHES}|(?= ?[x×*]| by))|{_NUMBER}(?:[ -]?{_UNIT})?)"
BY = r" ?(?:[x×✕*]|by) ?"


def sides_of(size: str, scale: Scale, unit: LengthUnit) -> tuple[float, float]:
    """Length and width in base widths, the longer first. A bare number takes the other's unit, or else `unit`."""
    found = re.fullmatch(rf"(?P<one>{LENGTH}){BY}(?P<other>{LENGTH})", size, re.IGNORECASE)
    if not found:
        raise InputError(f"{quote(size)} is not a length and a width; write it like 16 x 12 cm")
    (one, one_unit), (other, other_unit) = _split(found["one"]), _split(found["other"])
    sides = (one, one_unit or other_unit or unit), (other, other_unit or one_unit or unit)
    width, length = sorted(_in_base_widths(number, named, scale) for number, named in sides)
    return length, width


def names_unit(size: str) -> bool:
    return bool(re.search(_UNIT, size, re.IGNORECASE))


def _split(length: str) -> tuple[float, str]:
    """The number, and its unit if it has one."""
    if both := re.fullmatch(_FEET_AND_INCHES, length, re.IGNORECASE):
        return _value(both[1]) + _value(both[2]) / _INCHES_A_FOOT, "ft"
    found = re.fullmatch(rf"({_NUMBER})[ -]?({_UNIT})?", length, re.IGNORECASE)
    assert found
    return _value(found[1]), found[2] or ""


def _value(number: str) -> float:
    if found := re.fullmatch(r"(?:([0-9]+)[ -])?([0-9]+)/([0-9]+)", number):
        whole, above, below = (int(each or 0) for each in found.groups())
        if above >= below:
            raise InputError(f"{quote(number)} is not a number; write it like 1 1/2 or 1.5")
        return whole + above / below
    if not number[-1].isascii():
        return int(number[:-1].strip(" -") or 0) + unicodedata.numeric(number[-1])
    return float(number.replace(",", "."))


def _in_base_widths(number: float, unit: str, scale: Scale) -> float:
    if re.fullmatch(_FEET, unit, re.IGNORECASE):
        return number * _INCHES_A_FOOT / LengthUnit.INCH.per_bw(scale)
    if re.fullmatch(_INCHES, unit, re.IGNORECASE):
        return number / LengthUnit.INCH.per_bw(scale)
    if re.fullmatch(_METRES, unit, re.IGNORECASE):
        return number * _CM_A_METRE / LengthUnit.CM.per_bw(scale)
    return number / read_unit(unit).per_bw(scale)
