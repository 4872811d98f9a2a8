"""Reading an element and its plight from a few words, such as `4Pk rear, uphill, flanked`."""

import re
from typing import Any, NamedTuple

from rules.dba.armies.notation.spelling import read_troop
from rules.dba.armies.troops import CIVILIANS, FAST, SOLID, Troop, civilians
from rules.dba.combat.factors import BARS_SHOOTING, GARRISON_BONUS, MOST_HELPERS, Fighter
from rules.dba.editions import Edition
from rules.dba.features.kinds import GOOD_FOR_CAMELS, FeatureKind, Going
from rules.dba.side import Place
from rules.errors import InputError, within
from rules.names import choose, find, quote

MOST_AROUND = 3
#: The words that may follow a troop type, and the field of a fighter that each sets.
STATES = {
    "general": "general",
    "rear": "rear",
    "flank": "beside",
    "psiloi": "psiloi",
    "uphill": "uphill",
    "charging": "charging",
}
_WORDS = STATES | {
    "gen": "general",
    "supported": "rear",
    "bank": "uphill",
    "rear-attacked": "attacked_in_rear",
    "sacking": "plundering",
}
_FILLERS = ("support", "going", "ground", "in", "a", "the", "with", "and", "on", "behind")
_ATTACKED = r"(?:attack(?:ed)?|hit|shot|contacted) (?:in|on|from) (?:the |its )?"
#: Phrases, and the single words that stand for them.
_PHRASES = {
    rf"\b(?:{_ATTACKED}(?:rear|behind)|rear[ -]attack(?:ed)?)\b": "rear-attacked",
    rf"\b(?:(?:{_ATTACKED}|flanked on )?both flanks|flanked twice)\b": "2flanked",
    rf"\b(?:{_ATTACKED}flank|flank[ -]attack(?:ed)?)\b": "flanked",
    r"\briver ?bank\b": "bank",
    r"(?<=\d) (?=overlap|flanked|shooter|attacker|assaulter)| (?=hill\b)": "",
}
_GROUND: dict[str, Going | FeatureKind] = {
    kind.value: kind for kind in FeatureKind if kind.going is not Going.OTHER or kind is FeatureKind.RIVER
} | {going.value: going for going in Going if going is not Going.OTHER}


class Described(NamedTuple):
    fighter: Fighter
    feature: FeatureKind | None  # what it stands in, if the words say more than the going
    assumed: str  # what we took the type to be, if the words left that open


def read_fighter(text: str, edition: Edition, going: str) -> Described:
    """It is in `going` unless its own words say otherwise."""
    words = _words(text)
    fields: dict[str, Any] = {"overlaps": 0, "flanked": 0}
    ground = choose(going, _GROUND, "going")
    length = 2 if len(words) > 1 and _is_troop(" ".join(words[:2]), edition) else 1
    order = next((word for word in map(str.casefold, words) if word in (FAST, SOLID)), "")
    with within(quote(text)):
        troop, assumed = _troop(" ".join(words[:length]), edition, order)
        for word in map(str.casefold, words[length:]):
            if count := re.fullmatch(r"(\d?)(overlap(?:s|ped)?|flanked)", word):
                fields["flanked" if count[2] == "flanked" else "overlaps"] += int(count[1] or 1)
            elif count := re.fullmatch(r"([1-9])(shooter|attacker|assaulter)s?", word):
                fields["overlaps"] += _helpers(int(count[1]), count[2])
            elif place := find(word, {place.value: place for place in GARRISON_BONUS}):
                fields["garrison"] = place
            elif found := find(word, _GROUND):
                ground = found
            elif word and word not in (*_FILLERS, order):
                fields[choose(word, _WORDS | {"overlap": "overlaps", "flanked": "flanked"}, "word")] = True
        fighter = Fighter(troop, **fields, **_ground_fields(troop, ground))
        _require_possible(fighter)
    return Described(fighter, ground if isinstance(ground, FeatureKind) else None, assumed)


def _words(text: str) -> list[str]:
    text = " ".join(text[:200].split())
    for phrase, word in _PHRASES.items():
        text = re.sub(phrase, word, text, flags=re.IGNORECASE)
    return re.split(r"[\s,+()]+", text)


def _helpers(enemies: int, noun: str) -> int:
    if enemies > MOST_HELPERS + 1:
        raise InputError(f"at most {MOST_HELPERS + 1} {noun}s count against one element")
    return enemies - 1


def _ground_fields(troop: Troop, ground: Going | FeatureKind) -> dict[str, Any]:
    if isinstance(ground, Going):
        return {"going": ground}
    return {
        "going": Going.GOOD if ground is FeatureKind.RIVER else troop.going_in(ground),
        "in_sand": ground in GOOD_FOR_CAMELS,
        "silent": ground in BARS_SHOOTING and troop.edition is Edition.V3,
    }


def _is_troop(text: str, edition: Edition) -> bool:
    try:
        _troop(text, edition, "")
    except InputError:
        return False
    return True


def _troop(text: str, edition: Edition, order: str) -> tuple[Troop, str]:
    if name := find(text, {name: name for name in CIVILIANS} | {"followers": CIVILIANS[0]}):
        return civilians(name, edition), ""
    (troop,), assumed = read_troop(re.sub(rf"(?i)^({FAST}|{SOLID}) ", "", text), edition, order)
    return troop, assumed


def _require_possible(fighter: Fighter) -> None:
    is_old = fighter.troop.edition is Edition.V2
    around = fighter.overlaps + fighter.flanked
    if fighter.flanked > 2:
        raise InputError("an element has only two flanks; for a third enemy, write 'attacked in the rear'")
    if around > MOST_AROUND or (fighter.attacked_in_rear and around == MOST_AROUND):
        raise InputError(f"an element has at most {MOST_AROUND} enemies on its flanks and rear")
    if fighter.flanked and around > 2:
        raise InputError("each flank counts once, whether it is overlapped or attacked")
    if is_old and fighter.going is Going.ROUGH:
        raise InputError("2.2 has no rough going; write bad")
    if fighter.garrison in ((Place.CITY, Place.FORT) if is_old else (Place.BUA,)):
        raise InputError("write bua in 2.2, and city or fort in 3.0")
