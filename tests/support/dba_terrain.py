"""Small tables for the terrain tests, with coordinates that can be checked by hand."""

from rules.dba.battle import Battle
from rules.dba.referee import check


def corners(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]


def block(kind, west, south, east, north, **more):
    return {"kind": kind, "outline": corners(west, south, east, north), **more}


def oval(kind, x, y, length, width, **more):
    return {"kind": kind, "centre": [x, y], "size": [length, width], **more}


def line(kind, *points, width=0.5, **more):
    return {"kind": kind, "line": points, "width": width, **more}


def table(*features, **more):
    return Battle.model_validate({"features": features, **more})


def found(rule, *features, **more):
    """The level and message of each problem under one rule."""
    return [f"{each.level}: {each.message}" for each in check(table(*features, **more)).problems if each.rule == rule]


def levels(rule, *features, **more):
    return " ".join(text.partition(":")[0] for text in found(rule, *features, **more))
