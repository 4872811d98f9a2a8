"""One entry of a terrain box as a player types it: `two woods 16 x 12 cm`, `round hill, 5 in across x2`."""

import re

from planner.dba.terrain.pieces.typed_sizes import BY, LENGTH
from rules.dba.features.kinds import FeatureKind, read_kind
from rules.errors import InputError
from rules.names import find, fold, quote

_LONGEST_LINE = 1200
#: A shape that one length describes, and one that needs two.
_EVEN_SHAPES = dict.fromkeys(("round", "circle", "circular"), "oval") | {"square": "rectangle"}
SHAPES = {"oval": "oval", "rectangle": "rectangle", "rectangular": "rectangle", "oblong": "rectangle"} | _EVEN_SHAPES
_SHAPE = rf"(?<![^\W\d])({'|'.join(SHAPES)})s?\b"
_DIAMETER = r"(?:\b(?:in )?(?:diameter|diam|dia|across)\b\.?(?: of)?|[ø⌀])"

_START = r"(?<![0-9/])(?<![0-9][.,])"
_WAY = r"(?:long|wide|deep|across)"
_TWO_SIDES = rf"{_START}({LENGTH}){BY}({LENGTH})"
_NAMED_SIDES = rf"{_START}({LENGTH}) {_WAY}(?:{BY}|,? (?:and )?)({LENGTH})(?: {_WAY})?"

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: number for number, word in enumerate(_NUMBERS, 1)} | {"pair": 2, "couple": 2, "twice": 2}
_COUNT = rf"(?:\bx ?|[×*] ?|\b)([0-9]{{1,3}}|{'|'.join(_COUNTS)})(?: ?x\b| ?[×*]|\b)"
#: Words that tell us nothing: `a pair of small woods`, `wood, 2 pieces`.
_FILLING = r"\b(?:an?|of|off|them|each|about|times|pieces?|patch(?:es)?|pcs?|qty|small|little|medium|large|big)\b"
_PUNCTUATION = " ,;:.=-–—•*"

_EVERYDAY_NAMES = {
    FeatureKind.PLOUGH: ("ploughed field", "plowed field", "ploughed land", "ploughland", "ploughed", "field"),
    FeatureKind.ENCLOSURE: ("enclosed field", "walled field", "hedged field", "vineyard", "orchard", "paddy field"),
    FeatureKind.WOOD: ("woodland", "copse", "jungle"),
    FeatureKind.MARSH: ("swamp", "marshland", "fen"),
    FeatureKind.DUNES: ("sand dunes",),
    FeatureKind.GULLY: ("gulley", "wadi", "ravine"),
    FeatureKind.ROCKY: ("rocks",),
    FeatureKind.SCRUB: ("scrubland", "scrubby ground", "brush"),
    FeatureKind.ROUGH: ("rough going",),
    FeatureKind.GENTLE_HILL: ("low hill",),
    FeatureKind.DIFFICULT_HILL: ("rocky hill", "wooded hill", "craggy hill"),
    FeatureKind.BUA: ("town",),
    FeatureKind.CITY: ("walled town", "walled city"),
    FeatureKind.FORT: ("castle", "fortress"),
    FeatureKind.HAMLET: ("farm",),
    FeatureKind.EDIFICE: ("temple", "monastery", "pyramid", "ruins"),
    FeatureKind.WATERWAY: ("coast", "coastline", "shore", "lake"),
    FeatureKind.RIVER: ("stream",),
    FeatureKind.ROAD: ("track",),
}
_KINDS = {name: kind for kind, names in _EVERYDAY_NAMES.items() for name in names}


def read_model_kind(text: str) -> FeatureKind:
    """The kind of feature that a model is, by the rules' name or an everyday one."""
    if fold(text) == "hill":
        raise InputError("say which hill: gentle hill, or difficult hill (in 2.2 steep hill)")
    return find(text, _KINDS) or read_kind(text)


def read_line(typed: str) -> dict[str, object]:
    """The kind, size, shape, count and name in a line. They may come in any order, and the name is in brackets."""
    line = " ".join(typed.split())
    words, name = _without_name(line if len(line) < _LONGEST_LINE else "")
    sized = _round_size(words) or _size(words)
    if not sized:
        raise InputError(f"{quote(typed)} is not a piece; write it like wood 16 x 12 cm, or wood 12 cm round")
    before, size, after = sized
    shapes = {SHAPES.get(word.lower(), word) for word in re.findall(_SHAPE, f"{before} {after}", re.IGNORECASE)}
    if re.search(_DIAMETER, before + after, re.IGNORECASE) and not shapes:
        shapes = {"oval"}
    before, after = (re.sub(f"{_SHAPE}|{_DIAMETER}", " ", each, flags=re.IGNORECASE) for each in (before, after))
    counts = re.findall(_COUNT, f"{before} | {after}", re.IGNORECASE)
    if not counts and is_count(name):
        counts, name = re.findall(_COUNT, name, re.IGNORECASE), ""
    if len(counts) > 1 or len(shapes) > 1:
        raise InputError(f"{quote(typed)} has more than one count, size or shape; give each piece a line of its own")
    before, after = _plain(before), _plain(after)
    if before and after:
        raise InputError(f"{quote(after)} is not a unit, a shape or a count; put a name of your own in brackets")
    if not before and not after:
        raise InputError(f"{quote(typed)} does not say what the piece is; write it like wood 16 x 12 cm")
    count = _COUNTS.get(counts[0].lower(), counts[0]) if counts else 1
    return {"kind": before or after, "size": size, "shape": next(iter(shapes), None), "count": count, "name": name}


def is_count(name: str) -> bool:
    """Whether what stands in brackets is a count, as in `wood 16 x 12 (x2)`."""
    return bool(re.fullmatch(r"[x×] ?[0-9]{1,2}|[0-9]{1,2} ?[x×]", name, re.IGNORECASE))


def _without_name(line: str) -> tuple[str, str]:
    found = re.fullmatch(r"([^(]*)\((.*)\)([^)]*)", line)
    if not found:
        return line, ""
    words = f"{found[1]} {found[3]}"
    if _round_size(words) or _size(words):
        return words, found[2]
    return re.sub(r"[()]", " ", line), ""  # wood (16 x 12 cm)


def _size(words: str) -> tuple[str, str, str] | None:
    """What stands before a length and a width, those two, and what stands after them."""
    if named := re.search(_NAMED_SIDES, words, re.IGNORECASE):
        return words[: named.start()], f"{named[1]} x {named[2]}", words[named.end() :]
    found = re.search(_TWO_SIDES, words, re.IGNORECASE)
    if not found:
        return None
    before, after = words[: found.start()], words[found.end() :]
    # In 16 x 12 x 2 the last may be a height, or the first a count. After a unit, or set apart, x2 is a count.
    third = re.match(rf"{BY}({LENGTH})", after, re.IGNORECASE)
    is_set_apart = not found[0][-1].isdigit() or re.match(r" [x×*][0-9]", after, re.IGNORECASE)
    if third and not (third[1].isdigit() and is_set_apart):
        raise InputError(f"{quote(words.strip())} has three sizes; give a length and a width, and any count first")
    return before, found[0], after


def _round_size(words: str) -> tuple[str, str, str] | None:
    """The same for a round or square piece with one length, which is then both its sides."""
    if not re.search(rf"\b(?:{'|'.join(_EVEN_SHAPES)})|[0-9](?:round|square)|{_DIAMETER}", words, re.IGNORECASE):
        return None
    lengths = list(re.finditer(rf"{_START}(?<![x×*]){LENGTH}", words, re.IGNORECASE))
    pair = _size(words)
    ends_in_count = pair and not pair[2] and re.search(r"\D [x×][0-9]$", pair[1], re.IGNORECASE)  # round wood 12 cm x2
    if pair and not ends_in_count:
        return None
    # A count is a bare number, and comes first or after an x.
    sizes = [each for each in lengths if not re.search(r"(?:\bx|[×*]) $", words[: each.start()], re.IGNORECASE)]
    sizes = [each for each in sizes if not each[0].isdigit()] or [each for each in sizes if each.start()]
    if len(sizes) != 1:
        return None
    return words[: sizes[0].start()], f"{sizes[0][0]} x {sizes[0][0]}", words[sizes[0].end() :]


def _plain(words: str) -> str:
    return " ".join(re.sub(f"{_COUNT}|{_FILLING}", " ", words, flags=re.IGNORECASE).split()).strip(_PUNCTUATION)
