"""The position on which the page opens."""

from functools import cache
from importlib.resources import files

from planner.files import parse
from rules.asl.scenario import Scenario

_SAMPLE = "crossroads.yaml"


@cache
def sample_position() -> Scenario:
    return parse((files("planner.asl.positions") / "samples" / _SAMPLE).read_bytes(), Scenario, _SAMPLE)
