"""Small forces for tests."""

import json

from planner.asl import Library, PlanScenario, plan, set_up
from planner.files import validate

AMPLE_S = 600  # so that a busy machine gives the same answers


def table(board=None, **fields):
    """A game on one board, one hex wide and 24 long unless `board` says otherwise, and its scenario."""
    content = json.dumps({"columns": 1, "rows": 24} | (board or {})).encode()
    scenario = validate({"boards": ["test"]} | fields, PlanScenario)
    return set_up(scenario, Library(uploads={"test.json": content})), scenario


def unit(name, kind, at, to=()):
    return {"name": name, "unit": kind, "at": at, "to": to}


def weapon(name, pp, at, to=()):
    return {"name": name, "pp": pp, "at": at, "to": to}


def planned(board=None, **fields):
    return plan(*table(board, **fields), time_limit_s=AMPLE_S)
