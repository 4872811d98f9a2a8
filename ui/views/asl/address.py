"""The page's address holds its whole scenario, so a reload or a shared link gives the same answer."""

import json
from collections.abc import Mapping, Sequence

from planner.asl import PlanScenario, Scenario
from planner.asl.positions.sample import sample_position
from planner.files import parse, stored_data, validate
from rules.errors import within

Query = Mapping[str, Sequence[str]]

#: What an address that names no board takes for granted.
_USUAL = {"board": ["village"], "from": ["H5"], "to": ["W5"], "stack": ["4-6-7 + MMG, 9-1"]}
_PLAIN = (
    "from",
    "to",
    "stack",
    "rules",
    "season",
    "streams",
    "turns",
    "advance",
    "cx",
    "climb",
    "safest",
    "best_odds",
    "sight",
    "move",
    "morale",
    "dm",
    "no_quarter",
)
REST = "scenario"  # changes and counters, as JSON
PLAN = "plan"  # the same for a plan, with its units and weapons


def from_query(query: Query) -> Scenario:
    if not any(map(query.get, ("board", "weather", REST, PLAN, *_PLAIN))):
        return sample_position()
    if not query.get("board"):
        query = {**({"board": _USUAL["board"]} if query.get(PLAN) else _USUAL), **query}
    with within("the address"):
        key, kind = (PLAN, PlanScenario) if query.get(PLAN) else (REST, Scenario)
        rest = parse(query[key][-1].encode(), kind, key) if query.get(key) else Scenario()
        plain = {key: query[key][-1] for key in _PLAIN if query.get(key)}
        lists = {"boards": query["board"], "weather": query.get("weather", ())}
        return validate(stored_data(rest) | plain | lists, kind)


def to_query(scenario: Scenario) -> dict[str, list[str]]:
    data = stored_data(scenario)
    query = {"board": data.pop("boards", []), "weather": data.pop("weather", [])}
    for key in _PLAIN:
        if key in data:
            value = data.pop(key)
            query[key] = [value if isinstance(value, str) else json.dumps(value)]
    if data.keys() != {"version"} or isinstance(scenario, PlanScenario):
        query[PLAN if isinstance(scenario, PlanScenario) else REST] = [json.dumps(data, separators=(",", ":"))]
    return {key: values for key, values in query.items() if values}
