"""Reading and writing battle files."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from planner.dba.armies.library import NamedArmy, named_army
from planner.dba.terrain.request import Wish
from planner.dba.terrain.wishes import measure
from planner.files import MOST_TEXT_BYTES, decode, parse, read_bytes, stored_data
from rules.dba.battle import Battle, Measure, changed
from rules.dba.board import quarter_shares
from rules.dba.elements import edge_of, elements_of
from rules.dba.features.feature import MOST_POINTS, Feature, rounded
from rules.dba.side import Role, Side
from rules.dba.terrain.base_edges import base_edges
from rules.errors import InputError, within

# Nothing but the numbers, brackets and dashes of a long list of points.
_POINTS = re.compile(rf"[-+\d\s.,\[\]eE]{{{4 * MOST_POINTS},}}")


def read_battle(path: Path, own: Sequence[NamedArmy] = ()) -> Battle:
    """A side's army may be named in the file: a sample, one of `own`, or a file beside it."""
    return parse_battle(read_bytes(path), str(path), own, path.parent)


def parse_battle(content: bytes, name: str, own: Sequence[NamedArmy] = (), folder: Path | None = None) -> Battle:
    """`name` stands for the file in messages."""
    text = decode(content, name) if len(content) <= MOST_TEXT_BYTES else ""
    if (tables := len(re.findall(r'(?m)^\{"version".*\}$', text))) > 1:
        raise InputError(f"{name} holds {tables} battlefields, one on each line; save one line as a file of its own")
    _refuse_long_outlines(text, name)
    battle = parse(content, Battle, name)
    for role in Role:
        if army := battle.side(role).army:
            with within(f"{name}, {role}, army"):
                battle = changed(battle, role, army=named_army(army, battle.edition, (), own, folder))
    return _measured_again(battle, battle.measure) if battle.measure else battle


def _measured_again(battle: Battle, stored: Measure) -> Battle:
    """A table that has been changed since it was laid for a wish loses its measure, and its claim to be the best."""
    now = measure(battle, Wish(stored.wish)) if stored.wish in list(Wish) else None
    is_unchanged = now and now.value == stored.value
    return battle.model_copy(update={"measure": now} if is_unchanged else {"measure": None, "optimal": None})


def _refuse_long_outlines(text: str, name: str) -> None:
    """The model refuses them too, but only after the YAML parser has spent seconds on them."""
    for run in _POINTS.finditer(text):
        points = len(re.findall(r"\d[\d.]*(?:[eE][-+]?\d+)?", run[0])) // 2
        if points > 2 * MOST_POINTS:
            line = text.count("\n", 0, run.start()) + 1
            raise InputError(f"{name}, line {line}: an outline or line has {points} points; the most is {MOST_POINTS}")


def battle_data(battle: Battle) -> dict[str, Any]:
    """What a battle file holds. Every feature has its quarter, and an outline or a line, and every element
    that stands in the open has its facing and depth."""
    features = tuple(_in_full(feature, battle.size) for feature in battle.features)
    sides = {role.value: _side_in_full(battle, role) for role in Role if battle.side(role).elements}
    full = battle.model_copy(update=sides | {"features": features, "base_edges": base_edges(battle).legal})
    return stored_data(full, always=("edition", "size", "scale", "features"))


def _side_in_full(battle: Battle, role: Role) -> Side:
    side = battle.side(role)
    elements = tuple(
        stored if one.place else stored.model_copy(update={"facing": one.facing, "depth": round(one.depth, 4)})
        for stored, one in zip(side.elements, elements_of(battle, role), strict=True)
    )
    return side.model_copy(update={"elements": elements, "edge": edge_of(battle, role)})


def _in_full(feature: Feature, size: float) -> Feature:
    changes: dict[str, Any] = {"quarter": feature.quarter or next(iter(quarter_shares(feature.shape, size)), 1)}
    if feature.line:
        changes["width"] = feature.breadth
    if feature.centre:
        outline = rounded(feature.shape.exterior.coords[:-1], 5)
        changes |= {"outline": outline, "centre": None, "size": None, "angle": 0}
    return feature.model_copy(update=changes)
