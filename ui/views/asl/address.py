"""The page's address holds its whole scenario, so a reload or a shared link gives the same answer."""

import json
from collections.abc import Mapping, Sequence

from planner.asl import Scenario
from planner.files import parse, stored_data, validate
from rules.errors import within

Query = Mapping[str, Sequence[str]]

EXAMPLE = {"board": ["village"], "from": ["H5"], "to": ["W5"], "stack": ["4-6-7 + MMG, 9-1"]}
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
    "sight",
    "move",
    "morale",
    "dm",
)
_REST = "scenario"  # changes and counters, as JSON


def from_query(query: Query) -> Scenario:
    if not query.get("board"):
        query = {**EXAMPLE, **query}
    with within("the address"):
        rest = parse(query[_REST][-1].encode(), Scenario, _REST) if query.get(_REST) else Scenario()
        plain = {key: query[key][-1] for key in _PLAIN if query.get(key)}
        lists = {"boards": query["board"], "weather": query.get("weather", ())}
        return validate(stored_data(rest) | plain | lists, Scenario)


def to_query(scenario: Scenario) -> dict[str, list[str]]:
    data = stored_data(scenario)
    query = {"board": data.pop("boards", []), "weather": data.pop("weather", [])}
    for key in _PLAIN:
        if key in data:
            value = data.pop(key)
            query[key] = [value if isinstance(value, str) else json.dumps(value)]
    if data.keys() != {"version"}:
        query[_REST] = [json.dumps(data, separators=(",", ":"))]
    return {key: values for key, values in query.items() if values}
