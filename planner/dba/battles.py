"""Reading and writing battle files."""

from pathlib import Path
from typing import Any

from planner.files import parse, read_bytes, stored_data
from rules.dba.base_edges import base_edges
from rules.dba.battle import Battle
from rules.dba.board import quarter_shares
from rules.dba.features import Feature, rounded


def read_battle(path: Path) -> Battle:
    return parse(read_bytes(path), Battle, str(path))


def battle_data(battle: Battle) -> dict[str, Any]:
    """What a battle file holds. Every feature has its quarter, and an outline or a line."""
    features = tuple(_in_full(feature, battle.size) for feature in battle.features)
    full = battle.model_copy(update={"features": features, "base_edges": base_edges(battle).legal})
    return stored_data(full, always=("edition", "size", "scale", "features"))


def _in_full(feature: Feature, size: float) -> Feature:
    changes: dict[str, Any] = {"quarter": feature.quarter or next(iter(quarter_shares(feature.shape, size)), 1)}
    if feature.line:
        changes["width"] = feature.breadth
    if feature.centre:
        outline = rounded(feature.shape.exterior.coords[:-1], 5)
        changes |= {"outline": outline, "centre": None, "size": None, "angle": 0}
    return feature.model_copy(update=changes)
