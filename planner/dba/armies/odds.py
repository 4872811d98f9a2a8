"""The exact odds of one fight, with its reasons."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from planner.dba.armies.library import read_edition
from rules.answers import Answer
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.armies.troops import CIVILIANS, FAST, SOLID, Troop, civilians
from rules.dba.combat import factors
from rules.dba.combat.factors import GARRISON_BONUS, Fighter, Modifier
from rules.dba.combat.outcomes import ROLLS, Chances, CombatResult, CombatResults, chances, idle_rolls, outcomes
from rules.dba.editions import Edition
from rules.dba.features.kinds import GOOD_FOR_CAMELS, FeatureKind, Going
from rules.dba.side import Place
from rules.errors import InputError, within
from rules.models import Model
from rules.names import choose, find, quote
from rules.prose import listed, percent

MOST_OVERLAPS = 3
#: The words that may follow a troop type, and the field of a fighter that each sets.
STATES = {
    "general": "general",
    "rear": "rear",
    "flank": "beside",
    "psiloi": "psiloi",
    "uphill": "uphill",
    "charging": "charging",
}
GOINGS = (Going.GOOD, Going.ROUGH, Going.BAD, *GOOD_FOR_CAMELS)
_WORDS = STATES | {"gen": "general", "supported": "rear", "bank": "uphill"}
_FILLERS = ("support", "going", "ground", "in", "a", "the", "with", "and", "on", "river", "behind")
#: The space in `2 overlaps` and in `gentle hill`.
_TWO_WORDS = r"(?i)(?<=\d)\s+(?=overlap)|\s+(?=hill\b)"
_GROUND: dict[str, Going | FeatureKind] = {
    kind.value: kind for kind in FeatureKind if kind.going is not Going.OTHER
} | {going.value: going for going in GOINGS}
_DOUBTS = {Edition.V2: "The 2.2 combat results are less certain than the 3.0 ones: we have no printed source for them."}
_UNUSUAL = {
    ("tied", CombatResult.DESTROYED): "{own} is destroyed on equal scores too.",
    ("tied", CombatResult.RECOILS): "{own} recoils from {enemy} on equal scores.",
    ("beaten", CombatResult.DESTROYED): "Quick kill: {enemy} destroys {own} by beating it at all.",
    ("beaten", CombatResult.FLEES): "{own} flees when it is beaten but not doubled.",
    ("beaten", CombatResult.STANDS): "{own} does not recoil when it is beaten.",
    ("doubled", CombatResult.FLEES): "{own} flees from {enemy} when doubled, and is not destroyed.",
    ("doubled", CombatResult.RECOILS): "{own} only recoils from {enemy} when doubled.",
}


class Fate(Model):
    """What may become of one element. The chances are from 0 to 1, and `rolls` gives them out of 36."""

    type: str
    factor: int
    modifiers: tuple[str, ...]
    destroyed: float
    flees: float
    recoils: float
    rolls: dict[str, int]


class Odds(Answer):
    """The fates of both elements in one round. `no_effect` is the chance that both stay where they are.

    `doubt` is the one of the `notes`, if any, that warns of how sure we are of the rules.
    """

    edition: Edition
    first: Fate
    second: Fate
    no_effect: float
    notes: tuple[str, ...]
    doubt: str = Field(default="", exclude=True)


def odds(first: str, second: str, edition: str = Edition.V3, going: str = Going.GOOD, shooting: bool = False) -> Odds:
    """One round between two elements, such as `4Pk rear` and `3Kn general`.

    Both are in `going` unless their own words say otherwise. With `shooting` the first shoots at the second.
    """
    under = read_edition(edition) or Edition.V3
    assumed: list[str] = []
    one, other = (_fighter(text, under, going, assumed) for text in (first, second))
    if shooting and not one.troop.shoots:
        raise InputError(f"{one.troop} cannot shoot; the first element must be Bw, Art or WWg")
    fates = chances(one, other, shooting)
    ours, theirs = map(_fate, (one, other), factors.fight_modifiers(one, other, shooting), fates)
    names = (f"the first {ours.type}", "the second") if ours.type == theirs.type else (ours.type, theirs.type)
    verb = "shooting at" if shooting else "against"
    fight = f"{ours.type} {ours.factor:+d} {verb} {theirs.type} {theirs.factor:+d}".replace(" -", " −")
    return Odds(
        summary=f"{fight}: {names[0]} is destroyed {percent(ours.destroyed)} of the time, "
        f"and {names[1]} {percent(theirs.destroyed)}.",
        edition=under,
        first=ours,
        second=theirs,
        no_effect=idle_rolls(one, other, shooting) / len(ROLLS),
        notes=tuple(dict.fromkeys([*assumed, *_why(one, other, shooting), *_doubts(one, other, shooting)])),
        doubt=_DOUBTS.get(under, ""),
    )


def _fighter(text: str, edition: Edition, going: str, assumed: list[str]) -> Fighter:
    words = re.split(r"[\s,+()]+", re.sub(_TWO_WORDS, "", text.strip()[:200]))
    fields: dict[str, Any] = {"overlaps": 0}
    ground = choose(going, _GROUND, "going")
    length = 2 if len(words) > 1 and _is_troop(" ".join(words[:2]), edition) else 1
    order = next((word for word in map(str.casefold, words) if word in (FAST, SOLID)), "")
    with within(quote(text)):
        troop = _troop(" ".join(words[:length]), edition, order, assumed)
        for word in words[length:]:
            if overlaps := re.fullmatch(r"(\d?)overlap(s|ped)?", word, re.IGNORECASE):
                fields["overlaps"] += int(overlaps[1] or 1)
            elif place := find(word, {place.value: place for place in GARRISON_BONUS}):
                fields["garrison"] = place
            elif found := find(word, _GROUND):
                ground = found
            elif word and word.casefold() not in (*_FILLERS, order):
                fields[choose(word, _WORDS | {"overlap": "overlaps"}, "word")] = True
        fighter = Fighter(troop, troop.going_in(ground) if isinstance(ground, FeatureKind) else ground, **fields)
        _require_possible(fighter)
    return fighter


def _is_troop(text: str, edition: Edition) -> bool:
    try:
        _troop(text, edition, "", [])
    except InputError:
        return False
    return True


def _troop(text: str, edition: Edition, order: str, assumed: list[str]) -> Troop:
    if name := find(text, {name: name for name in CIVILIANS} | {"followers": CIVILIANS[0]}):
        return civilians(name, edition)
    (troop,), words = read_troop(re.sub(rf"(?i)^({FAST}|{SOLID}) ", "", text), edition, order)
    assumed += filter(None, [words])
    return troop


def _require_possible(fighter: Fighter) -> None:
    is_old = fighter.troop.edition is Edition.V2
    if fighter.overlaps > MOST_OVERLAPS:
        raise InputError(f"an element has at most {MOST_OVERLAPS} enemies on its flanks and rear")
    if is_old and fighter.going is Going.ROUGH:
        raise InputError("2.2 has no rough going; write bad")
    if fighter.garrison in ((Place.CITY, Place.FORT) if is_old else (Place.BUA,)):
        raise InputError("write bua in 2.2, and city or fort in 3.0")


def _fate(fighter: Fighter, modifiers: Sequence[Modifier], fate: Chances) -> Fate:
    shares = {name: rolls / len(ROLLS) for name, rolls in fate._asdict().items()}
    words = tuple(f"{value:+d} {why}".replace("-", "−", 1) for value, why in modifiers)
    factor = sum(modifier.value for modifier in modifiers)
    return Fate(type=fighter.troop.code, factor=factor, modifiers=words, rolls=fate._asdict(), **shares)


def _why(one: Fighter, other: Fighter, shooting: bool) -> Iterator[str]:
    """Where the results depart from the usual ones, and what was claimed in vain."""
    for own, enemy, fates in zip((one, other), (other, one), outcomes(one, other, shooting), strict=True):
        if fates != CombatResults():
            unusual = (_UNUSUAL[case] for case in fates._asdict().items() if case in _UNUSUAL)
            yield from (words.format(own=own.troop, enemy=enemy.troop) for words in unusual)
        counted = {} if shooting else factors.supports_that_count(own, enemy)
        if idle := [support for support in own.supports if support not in counted]:
            yield f"{own.troop} gains nothing here from {listed(idle, 'or')}."
        if not shooting and outcomes(own._replace(charging=True), enemy)[0] != fates:
            yield f"If {own.troop} is charging, having just moved into contact, any loss destroys it."


def _doubts(one: Fighter, other: Fighter, shooting: bool) -> Iterator[str]:
    if doubt := _DOUBTS.get(one.troop.edition):
        yield doubt
    if shooting and other.troop.shoots:
        yield f"We take it that {other.troop} is in range and shoots back."
    if one.garrison or other.garrison:
        yield "The factors are those of an assault. Its results have rules of their own, and the usual ones are shown."
