"""The same table under the other edition, and what differs."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from rules.dba.armies.army import read_army
from rules.dba.battle import Battle, changed
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature
from rules.dba.features.kinds import STAND_INS, WALLED, FeatureKind, Going
from rules.dba.referee import Verdict, check
from rules.dba.side import Place, Role, Side
from rules.dba.terrain.base_edges import base_edges
from rules.errors import InputError


def in_edition(battle: Battle, edition: Edition) -> Battle:
    """The same models on the same table. One that could be several kinds there is the kind with the fewest faults."""
    if edition is battle.edition:
        return battle
    stand_ins = {kind: kinds for kind, kinds in STAND_INS[edition].items() if kinds}
    foreign = list(dict.fromkeys(feature.kind for feature in battle.features if feature.kind in stand_ins))
    # Dice and discards belong to the edition that the table was laid for.
    cleared = {"edition": edition, "discarded": None, "rolls": (), "seed": None, "measure": None, "optimal": None}
    sides = {role.value: _carried_over(side, edition) for role in Role if (side := getattr(battle, role))}
    readings = (dict(zip(foreign, kinds, strict=True)) for kinds in product(*(stand_ins[kind] for kind in foreign)))
    features = (tuple(_renamed(each, reading) for each in battle.features) for reading in readings)
    tables = (battle.model_copy(update=cleared | sides | {"features": each}) for each in features)
    return min(tables, key=lambda table: len(check(table).errors))


def switched(battle: Battle, edition: Edition, earlier: Battle | None = None) -> Battle:
    """`in_edition` for a player who goes on with the battle: each side keeps its list, wishes and weights.

    If `earlier` is this table as it last was in that edition, each model is again what it was then.
    """
    other = in_edition(battle, edition)
    if earlier and _has_same_models(earlier, battle):
        features = tuple(_as_before(*pair, edition) for pair in zip(battle.features, earlier.features, strict=True))
        other = other.model_copy(update={"features": features, "discarded": earlier.discarded, "rolls": earlier.rolls})
    else:
        earlier = None
    for role in Role:
        if side := getattr(battle, role):
            other = changed(other, role, wishes=side.wishes, weights=side.weights)
            if army := side.army or (earlier and earlier.side(role).army):
                with suppress(InputError):  # a list with a type that this edition lacks is left behind
                    read_army(army, edition)
                    other = changed(other, role, army=army)
    return other


def differences(battle: Battle, other: Battle) -> list[str]:
    """What changes when `battle` is played as `other`, which is the same table in the other edition."""
    here, there = check(battle), check(other)
    edges = (f"in {table.edition}: the invader {base_edges(table).rule}" for table in (battle, other))
    return [*_changes_of_kind(battle, other), *_only_in(there, here), *_only_in(here, there), *edges]


def _carried_over(side: Side, edition: Edition) -> Side:
    """The same elements in the same places. A list and a score belong to the edition that they were made for."""
    walls = (Place.CITY, Place.FORT)
    elements = tuple(
        one.model_copy(update={"place": Place.BUA}) if one.place in walls and edition is Edition.V2 else one
        for one in side.elements
    )
    return Side(edge=side.edge, camp=side.camp, elements=elements, swaps=side.swaps)


def _renamed(feature: Feature, reading: dict[FeatureKind, FeatureKind]) -> Feature:
    kind = reading.get(feature.kind, feature.kind)
    return feature.model_copy(update={"kind": kind, "quarter": None, "gates": feature.gates if kind in WALLED else ()})


def _has_same_models(earlier: Battle, battle: Battle) -> bool:
    """They may have been moved and turned."""
    return len(earlier.features) == len(battle.features) and all(
        now.kind in (then.kind, *STAND_INS[battle.edition].get(then.kind, ()))
        and (bool(now.line) or math.isclose(now.shape.area, then.shape.area, rel_tol=0.01))
        for then, now in zip(earlier.features, battle.features, strict=True)
    )


def _as_before(now: Feature, then: Feature, edition: Edition) -> Feature:
    """In 3.0 a piece that has been moved since is still bound to the quarter that was rolled for it."""
    if now.shape == then.shape:
        return then
    quarter = then.quarter if edition is Edition.V3 else None
    return _renamed(now, {now.kind: then.kind}).model_copy(update={"quarter": quarter})


def _changes_of_kind(battle: Battle, other: Battle) -> Iterator[str]:
    for piece, kind in zip(battle.pieces(), (feature.kind for feature in other.features), strict=True):
        if kind is not piece.kind:
            is_alike = kind.going is piece.kind.going
            change = "" if is_alike else f", which is {_going(kind)} instead of {_going(piece.kind)}"
            yield f"in {other.edition}: {piece.label} counts as {kind.noun}{change}"


def _going(kind: FeatureKind) -> str:
    return "a fortified place" if kind.going is Going.OTHER else f"{kind.going} going"


def _only_in(one: Verdict, other: Verdict) -> Iterator[str]:
    shared = {(problem.level, problem.rule, problem.parts) for problem in other.problems}
    for problem in one.problems:
        if (problem.level, problem.rule, problem.parts) not in shared:
            yield f"{'a fault' if problem.is_error else 'a warning'} only in {one.edition}: {problem.message}"
