"""The exact odds of one fight, with its reasons."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from planner.dba.armies.fighter_words import Described, read_fighter
from planner.dba.armies.library import read_edition
from planner.dba.refusals import NoShotError
from rules.answers import Answer
from rules.dba.armies.troops import Family
from rules.dba.combat import factors
from rules.dba.combat.dice import ROLLS, Chances, chances, idle_rolls
from rules.dba.combat.factors import Fighter, Modifier, shoots_back
from rules.dba.combat.outcomes import CombatResult, CombatResults, is_doubtful, outcomes
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.side import Place
from rules.errors import InputError
from rules.models import Model
from rules.prose import listed, percent, signed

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
    """One round between two elements, such as `4Pk rear` and `3Kn general flanked`.

    Both are in `going` unless their own words say otherwise. With `shooting` the first shoots at the second in its
    own bound, and a shot that the rules do not allow raises `NoShotError`.
    """
    under = read_edition(edition) or Edition.V3
    one, other = (read_fighter(text, under, going) for text in (first, second))
    assumed = [words for words in (one.assumed, other.assumed) if words]
    if shooting:
        if not one.fighter.troop.shoots:
            raise InputError(f"{one.fighter.troop} cannot shoot; the first element must be Bw, Art or WWg")
        if reasons := list(_why_no_shot(one, other)):
            raise NoShotError(*reasons)
    return odds_of(one.fighter, other.fighter, shooting, [*assumed, *_taken_for_granted(one, other, shooting)])


def odds_of(one: Fighter, other: Fighter, shooting: bool = False, notes: Sequence[str] = ()) -> Odds:
    """The odds of two elements whose plight is known, with `notes` before our own."""
    fates, edition = chances(one, other, shooting), one.troop.edition
    ours, theirs = map(_fate, (one, other), factors.fight_modifiers(one, other, shooting), fates)
    doubt = _DOUBTS.get(edition, "")
    return Odds(
        summary=odds_summary(ours, theirs, shooting),
        edition=edition,
        first=ours,
        second=theirs,
        no_effect=idle_rolls(one, other, shooting) / len(ROLLS),
        notes=tuple(dict.fromkeys(filter(None, [*notes, *_why(one, other, shooting), doubt]))),
        doubt=doubt,
    )


def odds_summary(ours: Fate, theirs: Fate, shooting: bool) -> str:
    names = (f"the first {ours.type}", "the second") if ours.type == theirs.type else (ours.type, theirs.type)
    verb = "shooting at" if shooting else "against"
    fight = f"{ours.type} {signed(ours.factor)} {verb} {theirs.type} {signed(theirs.factor)}"
    chances = percent(ours.destroyed), percent(theirs.destroyed)
    return f"{fight}: {names[0]} is destroyed {chances[0]} of the time, and {names[1]} {chances[1]}."


def _why_no_shot(shooter: Described, target: Described) -> Iterator[str]:
    own, enemy = shooter.fighter, target.fighter
    if own.silent and shooter.feature:
        yield f"{own.troop} cannot shoot from a {shooter.feature.noun}"
    if target.feature is FeatureKind.GULLY and own.troop.edition is Edition.V3:
        yield f"{enemy.troop} cannot be shot at while it is wholly in a gully"
    if own.plundering and own.garrison is Place.CITY:
        yield f"{own.troop} cannot shoot while it is sacking a city"
    if own.flanked:
        yield f"{own.troop} has an enemy on its flank, and cannot shoot from close combat"
    if enemy.flanked:
        yield f"{enemy.troop} has an enemy on its flank, and cannot be shot at in close combat"


def _taken_for_granted(one: Described, other: Described, shooting: bool) -> Iterator[str]:
    """What a table would show, and words cannot."""
    first, second = one.fighter, other.fighter
    if shooting and shoots_back(first, second):
        yield f"We take it that {second.troop} is in range and shoots back."
    elif shooting and second.troop.shoots and second.silent and other.feature:
        yield f"{second.troop} cannot shoot back from a {other.feature.noun}."
    elif shooting and second.troop.shoots:
        yield f"{second.troop} cannot shoot back: in the enemy's bound, artillery answers only artillery."
    for own, enemy in ((first, second), (second, first)):
        if shooting or own.garrison or own.troop.edition is Edition.V2:
            continue
        if enemy.garrison:
            yield from _limits_of_an_assault(own, enemy.garrison)
        elif own.overlaps and own.troop.family in (Family.Ps, Family.SCh):
            yield f"{own.troop} is overlapped only by an enemy along its flank, and not by one at its corner."


def _limits_of_an_assault(own: Fighter, place: Place) -> Iterator[str]:
    troop = own.troop
    if troop.family in (Family.SCh, Family.Art) or troop.command:
        yield f"{troop} may not assault a {place}, so this fight cannot arise in play."
    elif troop.family is Family.WWg:
        yield f"{troop} may assault a {place} only if it is a mobile tower."
    elif troop.family is Family.El and place is not Place.CAMP:
        yield f"{troop} may assault a {place} only at a gate."
    if own.overlaps:
        yield "Overlaps do not count in an assault."


def _fate(fighter: Fighter, modifiers: Sequence[Modifier], fate: Chances) -> Fate:
    shares = {name: rolls / len(ROLLS) for name, rolls in fate._asdict().items()}
    words = tuple(f"{signed(value)} {why}" for value, why in modifiers)
    factor = sum(modifier.value for modifier in modifiers)
    return Fate(type=fighter.troop.code, factor=factor, modifiers=words, rolls=fate._asdict(), **shares)


def _why(one: Fighter, other: Fighter, shooting: bool) -> Iterator[str]:
    """Where the results depart from the usual ones, and what was claimed in vain."""
    for own, enemy, fates in zip((one, other), (other, one), outcomes(one, other, shooting), strict=True):
        if fates != CombatResults():
            yield from _unusual(own, enemy, shooting, fates)
            if own.troop.edition is Edition.V3 and is_doubtful(own, enemy, shooting):
                what = "a fight for a city, fort or camp" if own.garrison or enemy.garrison else f"a beaten {own.troop}"
                yield f"We have no printed source for the result of {what}, so check it in your book."
        counted = {} if shooting else factors.supports_that_count(own, enemy)
        if idle := [support for support in own.supports if support not in counted]:
            yield f"{own.troop} gains nothing here from {listed(idle, 'or')}."
        if not shooting and outcomes(own._replace(charging=True), enemy)[0] != fates:
            yield f"If {own.troop} is charging, having just moved into contact, any loss destroys it."


def _unusual(own: Fighter, enemy: Fighter, shooting: bool, fates: CombatResults) -> Iterator[str]:
    if own.garrison:
        if fates.beaten is CombatResult.DESTROYED:
            yield f"In a {own.garrison.noun}, any loss destroys {own.troop}."
        return
    if own.trapped and not shooting:
        if own.troop.command and fates.tied is CombatResult.DESTROYED:
            yield f"{own.troop} is destroyed on equal scores, with enemies on two of its edges."
        yield f"{own.troop} has an enemy front on its flank or rear, and is destroyed if it must recoil or flee."
        free = outcomes(own.untrapped, enemy)[0]
        cases = [case for case in free._asdict().items() if case[1] in (CombatResult.DESTROYED, CombatResult.STANDS)]
    elif enemy.garrison and not shooting and fates.beaten is CombatResult.DESTROYED:
        yield f"{own.troop} is destroyed if it loses an assault on a {enemy.garrison.noun}."
        return
    else:
        cases = list(fates._asdict().items())
    yield from (_UNUSUAL[case].format(own=own.troop, enemy=enemy.troop) for case in cases if case in _UNUSUAL)
