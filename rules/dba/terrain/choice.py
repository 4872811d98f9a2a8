"""Which features the defender may choose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from rules.dba.battle import Battle
from rules.dba.editions import Edition
from rules.dba.features.kinds import BUAS, STAND_INS, FeatureKind, Going
from rules.dba.features.topographies import OPTIONAL_PICKS, ROWS, Row, Topography, most_of
from rules.dba.marks import fault
from rules.problems import Problem
from rules.prose import counted, listed

_RULE = "choice of features"
_UNCOUNTABLE = (FeatureKind.DUNES, FeatureKind.PLOUGH, FeatureKind.ROUGH, *STAND_INS[Edition.V3][FeatureKind.ROUGH])
_PLURALS = {FeatureKind.MARSH: "marshes", FeatureKind.GULLY: "gullies", FeatureKind.OASIS: "oases"}


class Choice(NamedTuple):
    compulsory: tuple[FeatureKind, ...]
    optional: tuple[FeatureKind, ...]

    @property
    def picks(self) -> Counter[FeatureKind]:
        return Counter(self.compulsory + self.optional)


def is_obstacle(kind: FeatureKind) -> bool:
    """Whether a kind meets the demand for some water, or going that is not good."""
    return kind.going in (Going.BAD, Going.ROUGH) or kind in (FeatureKind.RIVER, FeatureKind.WATERWAY)


@cache
def choices_of(edition: Edition, topography: Topography) -> tuple[Choice, ...]:
    """Every choice that fits the topography's row and the maxima."""
    row = ROWS[edition][topography]
    choices = (
        Choice(compulsory, optional)
        for compulsory in row.compulsory
        for count in OPTIONAL_PICKS
        for optional in combinations_with_replacement(row.optional, count)
    )
    return tuple(choice for choice in choices if not any(_excesses(choice.picks, row, edition)))


def completions(kinds: Sequence[FeatureKind], edition: Edition, topography: Topography) -> Sequence[Choice]:
    """The legal choices that hold all of `kinds`."""
    return _completions(tuple(sorted(kinds)), edition, topography)


@lru_cache(4096)
def _completions(kinds: tuple[FeatureKind, ...], edition: Edition, topography: Topography) -> Sequence[Choice]:
    picks = Counter(kind.pick for kind in kinds)
    # A BUA that is still to be chosen can be a hamlet.
    hamlet = {FeatureKind.BUA: FeatureKind.HAMLET} if edition is Edition.V3 else {}
    return [
        choice
        for choice in choices_of(edition, topography)
        if picks <= choice.picks
        and any(map(is_obstacle, [*kinds, *(hamlet.get(kind, kind) for kind in choice.picks - picks)]))
    ]


def is_choice(kinds: Sequence[FeatureKind], edition: Edition, topography: Topography) -> bool:
    return any(choice.picks.total() == len(kinds) for choice in completions(kinds, edition, topography))


def why_not_a_choice(kinds: Sequence[FeatureKind], edition: Edition, topography: Topography) -> list[str]:
    """Why `kinds` is not a legal choice. It is empty if it is one."""
    if is_choice(kinds, edition, topography):
        return []
    row, picks = ROWS[edition][topography], Counter(kind.pick for kind in kinds)
    faults = [
        f"{topography} terrain has no {kind.noun}; it takes {offer(edition, topography)}"
        for kind in picks
        if kind not in row.optional and not any(kind in option for option in row.compulsory)
    ]
    faults += _excesses(picks, row, edition)
    held = [option for option in row.compulsory if Counter(option) <= picks]
    if not held:
        faults.append(f"{topography} terrain needs {_compulsory(row)}")
    if not faults and all(choice.picks != picks for choice in choices_of(edition, topography)):
        faults.append(_miscount(picks, held, row, topography))
    if not any(map(is_obstacle, kinds)):
        going = "bad or rough going" if edition is Edition.V3 else "bad going"
        faults.append(f"no feature is {going}, a river or a waterway; at least one must be")
    return faults


def offer(edition: Edition, topography: Topography) -> str:
    """A topography's row, in words."""
    row = ROWS[edition][topography]
    rivals = [kind for pair in row.rivals for kind in pair]
    optional = [kind.noun for kind in row.optional if kind not in rivals]
    optional += [" or ".join(kind.noun for kind in pair) for pair in row.rivals]
    return f"{_compulsory(row)}, and {' or '.join(map(str, OPTIONAL_PICKS))} of: {', '.join(optional)}"


def choice_problems(battle: Battle) -> Iterator[Problem]:
    edition, foreign = battle.edition, STAND_INS[battle.edition]
    for piece in battle.pieces(*foreign):
        instead = listed((kind.noun for kind in foreign[piece.kind]), "or")
        if piece.kind is FeatureKind.BUA:
            yield fault("kinds", f"in {edition} a BUA is a {instead}; say which", piece.part)
        else:
            advice = f"; call it {instead}" if instead else ""
            yield fault("kinds", f"{edition} has no {piece.kind.noun}{advice}", piece.part)
    if battle.discarded and edition is Edition.V2:
        yield fault(_RULE, f"nothing is discarded in {edition}: the defender places all that he chooses")
    kinds = [feature.kind for feature in battle.features]
    if any(kind in foreign and kind not in BUAS for kind in kinds):
        return  # the choice cannot be judged until every kind is one of this edition
    if edition is Edition.V3:
        kinds += [discard.kind for discard in battle.discarded or ()]
    complete = edition is Edition.V2 or battle.discarded is not None
    if battle.topography:
        yield from _in_topography(kinds, complete, edition, battle.topography)
    else:
        yield _in_any_topography(kinds, complete, edition)
    yield from choice_doubts(kinds, edition)


def choice_doubts(kinds: Sequence[FeatureKind], edition: Edition) -> Iterator[Problem]:
    obstacles = [kind for kind in kinds if is_obstacle(kind)]
    if edition is Edition.V3 and obstacles and all(kind in BUAS for kind in obstacles):
        message = f"only the {obstacles[0].noun} is bad or rough going; some players would ask for another such feature"
        yield fault(_RULE, message, soft=True)
    if edition is Edition.V2 and obstacles and all(kind.going is not Going.BAD for kind in kinds):
        yield fault(_RULE, "no feature is bad going; some players would not count water in its place", soft=True)


def _in_topography(
    kinds: list[FeatureKind], complete: bool, edition: Edition, topography: Topography
) -> Iterator[Problem]:
    faults = why_not_a_choice(kinds, edition, topography)
    if faults and not complete and completions(kinds, edition, topography):
        yield fault(_RULE, f"this is legal only if something was discarded: {'; '.join(faults)}", soft=True)
    else:
        yield from (fault(_RULE, message) for message in faults)


def _in_any_topography(kinds: list[FeatureKind], complete: bool, edition: Edition) -> Problem:
    fits = [each for each in Topography if (is_choice if complete else completions)(kinds, edition, each)]
    if fits:
        return fault(_RULE, f"no topography is given; these features suit {listed(fits, 'or')} terrain", soft=True)
    return fault(_RULE, "no topography allows these features; give the topography to see why")


def _excesses(picks: Counter[FeatureKind], row: Row, edition: Edition) -> Iterator[str]:
    for kind, count in picks.items():
        if count > most_of(kind, edition):
            yield f"there are {_some(kind, count)}; the most is {most_of(kind, edition)}"
    for one, other in row.rivals:
        if picks[one] and picks[other]:
            yield f"there may be {one.noun} or {other.noun}, but not both"


def _miscount(
    picks: Counter[FeatureKind], held: list[tuple[FeatureKind, ...]], row: Row, topography: Topography
) -> str:
    least, most = OPTIONAL_PICKS
    for kind in picks:
        allowed = max(option.count(kind) for option in row.compulsory)
        if kind not in row.optional and picks[kind] > allowed:
            return f"there are {_some(kind, picks[kind])}; {topography} terrain takes at most {allowed}"
    never_optional = Counter({kind: count for kind, count in picks.items() if kind not in row.optional})
    held = [option for option in held if never_optional <= Counter(option)]
    if not held:
        return f"{topography} terrain takes only {_compulsory(row)}"
    too_few = all(picks.total() - len(option) < least for option in held)
    taken = (min if too_few else max)(held, key=len)
    rest = counted(picks.total() - len(taken), "optional feature")
    return f"beside what is compulsory ({_together(taken)}) this has {rest}; it needs {least} or {most}"


def _compulsory(row: Row) -> str:
    kinds = list(dict.fromkeys(kind for option in row.compulsory for kind in option))
    if all((kind,) in row.compulsory and (kind, kind) in row.compulsory for kind in kinds):
        return f"1 or 2 {_plural(kinds[0])}" if len(kinds) == 1 else f"1 or 2 of {listed(kind.noun for kind in kinds)}"
    return listed(map(_together, row.compulsory), "or")


def _together(kinds: Sequence[FeatureKind]) -> str:
    return " with ".join(_some(kind, count) for kind, count in Counter(kinds).items())


def _some(kind: FeatureKind, count: int) -> str:
    return f"{count} {kind.noun if count == 1 else _plural(kind)}"


def _plural(kind: FeatureKind) -> str:
    return f"pieces of {kind.noun}" if kind in _UNCOUNTABLE else _PLURALS.get(kind, f"{kind.noun}s")
