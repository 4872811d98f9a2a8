"""What an import gives: the position, and its counters one by one."""

from typing import Any

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from planner.asl.saves.counters import GROUND, Kind
from planner.asl.saves.stacks import Standing
from rules.answers import Answer
from rules.asl.conditions import Weather
from rules.asl.nations import INEXPERIENCED
from rules.asl.scenario import Scenario
from rules.asl.units import State
from rules.models import Model

_ONLY_WHERE_THEY_APPLY = ("strength", "broken_morale", "quality", "facing", "turret_facing")


class SeenCounter(Model):
    """One counter. `at` is a location or a roadblock's hexside; for a waiting unit it is its entry, if it has one."""

    at: str | None
    side: str
    nation: str | None
    kind: str
    name: str
    states: tuple[str, ...] = ()
    carries: tuple[str, ...] = ()
    strength: int | None = None
    broken_morale: int | None = None
    quality: str | None = None
    facing: int | None = None
    turret_facing: int | None = None

    @model_serializer(mode="wrap")
    def _without_empty_details(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if value or key not in _ONLY_WHERE_THEY_APPLY}


class Imported(Answer):
    """A saved game as one side sees it. It holds nothing that is hidden from that side.

    `waiting` are that side's counters off the boards. If `boards_found` is false, a board or an overlay is not at hand,
    and the position cannot be set up until it is.
    """

    side: tuple[str, ...]
    boards: tuple[str, ...]
    boards_found: bool
    turn: str | None
    counters: tuple[SeenCounter, ...]
    waiting: tuple[SeenCounter, ...]
    warnings: tuple[str, ...]
    scenario: Scenario = Field(exclude=True)
    marked_weather: tuple[Weather, ...] = Field(default=(), exclude=True)


def seen_counter(standing: Standing, at: str | None) -> SeenCounter:
    counter = standing.counter
    states = counter.states - {State.OUTSIDE, State.PAST_WIRE}
    known = [str(state) for state in State if state in states]
    return SeenCounter(
        at=at,
        side=standing.side,
        nation=None if counter.kind in GROUND else counter.nation or None,
        kind=str(counter.kind),
        name=counter.name,
        states=(*known, *sorted(states.difference(known))),
        carries=tuple(weapon.name for weapon in standing.carries),
        strength=counter.number,
        broken_morale=counter.broken_morale,
        quality=counter.quality if counter.quality in INEXPERIENCED else None,
        facing=counter.facing if counter.kind in (Kind.VEHICLE, Kind.GUN) else None,
        turret_facing=counter.turret_facing,
    )
