"""What a unit carries, as players write it: `HMG`, `LMG (r)`, `dm MMG`, `5pp`."""

import re

from rules.asl.nations import NATION_LETTERS, NATION_NAMES, Nation
from rules.asl.units import WEAPON_PP, Item, usual_pp
from rules.errors import InputError
from rules.names import find, hint, quote

_DISMANTLED, _MALFUNCTIONED = "dismantled", "malfunctioned"
WEAPON_NAMES = {name: name for name in WEAPON_PP} | {
    "MTR": "mortar",
    "bazooka": "BAZ",
    "Panzerschreck": "PSK",
    "flamethrower": "FT",
}
#: The words that may stand before a weapon.
LOAD_WORDS: dict[str, str] = {
    **NATION_NAMES,
    **dict.fromkeys((_DISMANTLED, "dm"), _DISMANTLED),
    **dict.fromkeys((_MALFUNCTIONED, "malf"), _MALFUNCTIONED),
}
NATION_LETTER = re.compile(rf" ?\( ?([{''.join(NATION_LETTERS)}]) ?\)", re.IGNORECASE)

LARGEST_COUNT = 99  # as in `99 x squad`
_COUNT = re.compile(r"([0-9]{1,2})(?: ?[x×*] ?| |(?=[a-z]))(.+)", re.IGNORECASE)
_BARE_LOAD = re.compile(r"([0-9]{1,2}) ?(?:pps?)?", re.IGNORECASE)
_WEIGHED = re.compile(r"(\w[\w .-]{0,29}?) ?\( ?([0-9]{1,2}) ?(?:pp)? ?\)", re.IGNORECASE)
_ARMED = re.compile(
    r"(\w[\w .-]{0,29}?) ?[( ] ?([1-9][0-9]?)-([1-9][0-9]?)(?: ?\)? ?[( ] ?([0-9]{1,2}) ?(?:pp)?)? ?\)?", re.IGNORECASE
)
_USUAL_WEAPON_PP = 1


def split_count(text: str) -> tuple[int, str]:
    found = _COUNT.fullmatch(text)
    if not found:
        return 1, text
    if not int(found[1]):
        raise InputError("a count of 0 leaves nothing")
    return int(found[1]), found[2]


def parse_load(text: str, nation: Nation = Nation.GERMAN) -> list[Item]:
    """Read one load. A weapon is of `nation` unless it names another."""
    if not text:
        raise InputError("a plus needs a load after it, such as 5pp or LMG")
    if bare := _BARE_LOAD.fullmatch(text):
        return [Item(pp=int(bare[1]))]
    # A number stuck to a word is a calibre, as in 81mm mortar(5), unless the word is a weapon.
    stuck = re.fullmatch(r"[0-9]+([a-wyz].*)", text, re.IGNORECASE)
    count, text = (1, text) if stuck and not find(stuck[1], WEAPON_NAMES) else split_count(text)
    if letter := NATION_LETTER.search(text):
        nation, text = NATION_LETTERS[letter[1].casefold()], NATION_LETTER.sub("", text).strip()
    words, text = _leading_words(text)
    nation = next((word for word in words if isinstance(word, Nation)), nation)
    dismantled = _DISMANTLED in words
    name, pp, values = _weapon(text, nation, dismantled)
    item = Item(
        name=name, pp=pp, values=values, nation=nation, dismantled=dismantled, malfunctioned=_MALFUNCTIONED in words
    )
    return [item] * count


def write_item(item: Item, nation: Nation | None = None) -> str:
    """A load as `parse_load` reads it for `nation`, which is the item's own if none is given."""
    if not item.name:
        return f"{item.pp}pp"
    usual = usual_pp(item.name, item.nation, item.dismantled)
    name = item_title(item, nation)
    if item.values:
        weight = "" if (usual or _USUAL_WEAPON_PP) == item.pp else f" {item.pp}pp"
        return f"{name}({item.values[0]}-{item.values[1]}{weight})"
    return name if usual == item.pp else f"{name}({item.pp})"


def item_title(item: Item, nation: Nation | None = None) -> str:
    """A weapon's name, with its state, and its nation if that is not `nation`."""
    words = {
        _MALFUNCTIONED: item.malfunctioned,
        _DISMANTLED: item.dismantled,
        item.nation.adjective: nation not in (None, item.nation),
    }
    return " ".join([*(word for word, holds in words.items() if holds), item.name])


def _leading_words(text: str) -> tuple[list[str], str]:
    words = []
    while (first := re.match(r"(\S+(?: minor)?) (?=\w)", text, re.IGNORECASE)) and (word := find(first[1], LOAD_WORDS)):
        words.append(word)
        text = text[first.end() :]
    return words, text


def _weapon(text: str, nation: Nation, dismantled: bool) -> tuple[str, int, tuple[int, int] | None]:
    """A weapon's name, its weight, and the firepower and range if they are given."""
    if armed := _ARMED.fullmatch(text):
        name = find(armed[1], WEAPON_NAMES) or armed[1]
        pp = int(armed[4] or usual_pp(name, nation, dismantled) or _USUAL_WEAPON_PP)
        return name, pp, (int(armed[2]), int(armed[3]))
    if weighed := _WEIGHED.fullmatch(text):
        return find(weighed[1], WEAPON_NAMES) or weighed[1], int(weighed[2]), None
    weapon = find(text, WEAPON_NAMES)
    if weapon is None:
        nearest = hint(text.rpartition(" ")[2], WEAPON_PP)
        raise InputError(f"unknown load {quote(text)} (give its PP, as in {quote(f'{text[:20]}(2)')}){nearest}")
    return weapon, usual_pp(weapon, nation, dismantled) or _USUAL_WEAPON_PP, None
