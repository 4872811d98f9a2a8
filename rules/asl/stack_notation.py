"""Stacks as players write them: `4-6-7 + HMG, 9-1`."""

import re
import unicodedata
from collections import Counter

from rules.asl.units import SINGLE_MEN, WEAPON_PP, Item, Quality, Stack, Unit, UnitKind
from rules.errors import InputError, within
from rules.names import choose, find, hint, quote
from rules.prose import listed

MOST_UNITS = 12
_LONGEST_TEXT = 1000

_WOUNDED = "wounded"
_WORDS: dict[str, str] = {str(word): word for word in (*UnitKind, *Quality, _WOUNDED)} | {
    "HS": UnitKind.HALF_SQUAD,
    "heroes": UnitKind.HERO,
}
_WEAPONS = {name: name for name in WEAPON_PP} | {
    "MTR": "mortar",
    "bazooka": "BAZ",
    "Panzerschreck": "PSK",
    "flamethrower": "FT",
}
_KNOWN_COUNTERS: dict[str, tuple[UnitKind, Quality | None]] = {
    **dict.fromkeys(("4-3-6", "4-2-6", "3-3-6"), (UnitKind.SQUAD, Quality.CONSCRIPT)),
    "5-3-6": (UnitKind.SQUAD, Quality.GREEN),
    **dict.fromkeys(("2-2-8", "2-2-7", "1-2-7", "1-2-6"), (UnitKind.CREW, None)),
    "1-4-9": (UnitKind.HERO, None),
    **dict.fromkeys(("9-0", "10-0"), (UnitKind.COMMISSAR, None)),
}
_SQUAD_FIREPOWER = 4

# The plus in a 6+1 leader does not start a load, so it is masked until the loads have been split off.
_PLUS_LEADER = re.compile(r"(?<![-0-9])([678]) ?\+ ?1(?![0-9])(?! ?pp)", re.IGNORECASE)
_COUNTER = re.compile(r"(?<![-0-9])(?:([1-9])-?([0-9])-?([5-9]|10)|(?:[6-9]|10)[-±][0-3])(?![-0-9])(?:'?s\b)?")
_COUNT = re.compile(r"([0-9]{1,2})(?: ?[x×*] ?| |(?=[a-z]))(.+)", re.IGNORECASE)
_BARE_LOAD = re.compile(r"([0-9]{1,2}) ?(?:pps?)?", re.IGNORECASE)
_WEIGHED = re.compile(r"(\w[\w .-]{0,29}?) ?\( ?([0-9]{1,2}) ?(?:pp)? ?\)", re.IGNORECASE)
_ARMED = re.compile(
    r"(\w[\w .-]{0,29}?) ?[( ] ?([1-9][0-9]?)-([1-9][0-9]?)(?: ?\)? ?[( ] ?([0-9]{1,2}) ?(?:pp)?)? ?\)?", re.IGNORECASE
)
_USUAL_WEAPON_PP = 1


def parse_stack(text: str) -> Stack:
    """Read a stack. Units stand between commas, and each load follows a plus."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"the stack is longer than {_LONGEST_TEXT} characters")
    plain = re.sub(r" *[-\u2010-\u2014\u2212] *", "-", re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text)))
    units: list[Unit] = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", plain))):
        with within(f"in the stack, {quote(entry)}"):
            units += _parse_entry(entry)
    if not units:
        raise InputError("the stack is empty; name a unit, such as 'squad' or '4-6-7 + LMG, 9-1'")
    if len(units) > MOST_UNITS:
        raise InputError(f"the stack has {len(units)} units; the most is {MOST_UNITS}")
    names = told_apart([unit.name for unit in units])
    return tuple(unit.model_copy(update={"name": name}) for unit, name in zip(units, names, strict=True))


def write_unit(unit: Unit) -> str:
    """One unit in the notation that `parse_stack` reads."""
    usual = bool(unit.counter) and _usual_reading(unit.counter) == (unit.kind, unit.quality)
    words = [] if usual else [unit.quality, unit.kind]
    text = " + ".join([_joined(unit.wounded, unit.counter, *words), *map(write_item, unit.items)])
    return f"{text} + cx" if unit.was_cx else text


def _joined(wounded: bool, *words: str | None) -> str:
    return " ".join(filter(None, (_WOUNDED, *words) if wounded else words))


def write_item(item: Item) -> str:
    if not item.name:
        return f"{item.pp}pp"
    if item.values:
        weight = "" if WEAPON_PP.get(item.name, _USUAL_WEAPON_PP) == item.pp else f" {item.pp}pp"
        return f"{item.name}({item.values[0]}-{item.values[1]}{weight})"
    return item.name if WEAPON_PP.get(item.name) == item.pp else f"{item.name}({item.pp})"


def describe_unit(unit: Unit) -> str:
    """How a unit was read: `a squad with HMG (4 PP)`."""
    text = "a " + _joined(unit.wounded, unit.quality, unit.kind)
    loads = [f"{item.name} ({item.pp} PP)" if item.name else f"{item.pp} PP" for item in unit.items]
    return text + (f" with {listed(loads)}" if loads else "") + (", CX last turn" if unit.was_cx else "")


def _parse_entry(entry: str) -> list[Unit]:
    head, *loads = (part.strip() for part in _PLUS_LEADER.sub(r"\1±1", entry).split("+"))
    count, head = _split_count(head)
    items = [item for load in loads if load.casefold() != "cx" for item in parse_load(load)]
    was_cx = any(load.casefold() == "cx" for load in loads)
    return [_parse_unit(head).model_copy(update={"items": tuple(items), "was_cx": was_cx})] * count


def _split_count(text: str) -> tuple[int, str]:
    found = _COUNT.fullmatch(text)
    if not found:
        return 1, text
    if not int(found[1]):
        raise InputError("a count of 0 leaves nothing")
    return int(found[1]), found[2]


def _parse_unit(text: str) -> Unit:
    counter = ""
    if found := _COUNTER.search(text):
        counter = "-".join(found.groups()) if found[1] else found[0].rstrip("'s").replace("±", "+")
        text = f"{text[: found.start()]} {text[found.end() :]}"
    phrases = re.sub(r"half ", "half-", re.sub(r"[()]", " ", text), flags=re.IGNORECASE).split()
    words = {_parse_word(phrase) for phrase in phrases}
    kinds = [kind for kind in UnitKind if kind in words]
    qualities = [quality for quality in Quality if quality in words]
    if len(kinds) > 1 or len(qualities) > 1:
        raise InputError(f"one unit cannot be {listed([*qualities, *kinds])}; put a comma between units")
    if not (counter or kinds or qualities):
        raise InputError("no unit is named")

    kind, quality = _usual_reading(counter) if counter else (UnitKind.SQUAD, None)
    if kinds:
        kind, quality = kinds[0], None
    quality = qualities[0] if qualities else quality
    wounded = _WOUNDED in words
    if wounded and kind not in SINGLE_MEN:
        raise InputError("only a leader, a commissar or a hero can be wounded")
    if quality and kind in SINGLE_MEN:
        raise InputError(f"a {kind} cannot be {quality}")
    name = counter or _joined(wounded, quality, kind)
    return Unit(name=name, kind=kind, counter=counter, quality=quality, wounded=wounded)


def _parse_word(word: str) -> str:
    if find(word, _WEAPONS) or re.fullmatch(r"cx|[0-9]*pp", word, re.IGNORECASE):
        raise InputError(f"{quote(word)} belongs after a unit and a plus, as in {quote(f'squad + {word}')}")
    if _COUNTER.fullmatch(word):
        raise InputError("two counters need a comma between them")
    return choose(word, _WORDS, "unit")


def _usual_reading(counter: str) -> tuple[UnitKind, Quality | None]:
    if counter in _KNOWN_COUNTERS:
        return _KNOWN_COUNTERS[counter]
    if counter.count("-") < 2:
        return UnitKind.LEADER, None
    return UnitKind.SQUAD if int(counter[0]) >= _SQUAD_FIREPOWER else UnitKind.HALF_SQUAD, None


def parse_load(text: str) -> list[Item]:
    if not text:
        raise InputError("a plus needs a load after it, such as 5pp or LMG")
    if bare := _BARE_LOAD.fullmatch(text):
        return [Item(pp=int(bare[1]))]
    # A number stuck to a word is a calibre, as in 81mm mortar(5), unless the word is a weapon.
    stuck = re.fullmatch(r"[0-9]+([a-wyz].*)", text, re.IGNORECASE)
    count, text = (1, text) if stuck and not find(stuck[1], _WEAPONS) else _split_count(text)
    if armed := _ARMED.fullmatch(text):
        name = find(armed[1], _WEAPONS) or armed[1]
        pp = int(armed[4] or WEAPON_PP.get(name, _USUAL_WEAPON_PP))
        return [Item(name=name, pp=pp, values=(int(armed[2]), int(armed[3])))] * count
    if weighed := _WEIGHED.fullmatch(text):
        return [Item(name=find(weighed[1], _WEAPONS) or weighed[1], pp=int(weighed[2]))] * count
    if _COUNTER.fullmatch(text) or find(text, _WORDS):
        raise InputError("a plus is for loads; put a comma between units")
    weapon = find(text, _WEAPONS)
    if weapon is None:
        nearest = hint(text.split()[-1], WEAPON_PP)
        raise InputError(f"unknown load {quote(text)} (give its PP, as in {quote(f'{text[:20]}(2)')}){nearest}")
    return [Item(name=weapon, pp=WEAPON_PP[weapon])] * count


def told_apart(names: list[str]) -> list[str]:
    """`LMG #1` and `LMG #2`, with numbers that no other name has taken."""
    totals, taken = Counter(names), set(names)
    told = []
    for name in names:
        numbered = (f"{name} #{number}" for number in range(1, 2 * len(names)))
        told.append(name if totals[name] == 1 else next(free for free in numbered if free not in taken))
        taken.add(told[-1])
    return told
