"""Reading a plan's scenario, and the sample."""

from importlib.resources import files
from pathlib import Path

from planner.files import parse, read_bytes
from rules.asl.plans.scenario import PlanScenario

_SAMPLE = "reinforcements.yaml"


def read_plan_scenario(path: str | Path) -> PlanScenario:
    """Read a scenario for `plan`. Its board paths start from its own folder: pass that to `set_up`."""
    return parse(read_bytes(Path(path)), PlanScenario, str(path))


def sample_text() -> str:
    return (files("planner.asl.plans") / "samples" / _SAMPLE).read_text("utf-8")


def sample_scenario() -> PlanScenario:
    return parse(sample_text().encode(), PlanScenario, _SAMPLE)
