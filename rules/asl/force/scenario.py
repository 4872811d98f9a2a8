"""The scenario file of a plan: a game as it stands, with the units and weapons that are to move."""

import re
from collections import Counter
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.asl.scenario import Scenario
from rules.errors import InputError
from rules.models import ENTRIES, WORDS, Line, Typed, rekeyed
from rules.names import quote

MOST_PLAN_TURNS = 20
MOST_UNITS, MOST_WEAPONS, MOST_PP = 36, 24, 20
LONGEST_NAME = 60
_ROUTE_KEYS = {"stack": "stack", "start": "from", "target": "to", "climb": "climb", "move": "move", "morale": "morale"}


def _no_or(value: Any) -> Any:
    """Let `E5 or F4` stand for `[E5, F4]`."""
    return re.sub(r"(?i)\s+or\s+", ", ", value) if isinstance(value, str) else value


def _short(value: str) -> str:
    if len(value) > LONGEST_NAME:
        raise InputError(f"a name has at most {LONGEST_NAME} characters")
    return value


Name = Annotated[Line, AfterValidator(_short)]
Goals = Annotated[tuple[str, ...], WORDS, BeforeValidator(_no_or)]


class UnitEntry(Typed):
    """One counter. Without `to` it goes where it helps most."""

    name: Name = ""
    unit: Line = "squad"
    at: Line
    to: Goals = ()


class WeaponEntry(Typed):
    """Something to carry. Without `pp` its name must say what it is."""

    name: Name
    pp: Annotated[int, Field(ge=0, le=MOST_PP)] | None = None
    at: Line
    to: Goals = ()


class StackEntry(Typed):
    """All the friends who can move from one place of the position, with what they carry, but for those who `stay`."""

    at: Line
    to: Goals = ()
    stay: Line = ""


def _start_and_goals(value: Any) -> Any:
    """Let `H5=M5,N4` stand for `{at: H5, to: [M5, N4]}`."""
    if not isinstance(value, str):
        return value
    at, _, to = value.partition("=")
    return {"at": at.strip(), "to": to.strip() or ()}


class PlanScenario(Scenario):
    """A game as it stands, and where each unit and weapon should go."""

    force: Annotated[tuple[UnitEntry, ...], ENTRIES] = Field(default=(), alias="units")
    weapons: Annotated[tuple[WeaponEntry, ...], ENTRIES] = ()
    stacks: Annotated[tuple[Annotated[StackEntry, BeforeValidator(_start_and_goals)], ...], ENTRIES] = ()

    def _stack_texts(self) -> list[str]:
        return [*super()._stack_texts(), *(entry.unit for entry in self.force)]

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        """Keep the file's own word for `force`, so that a message names the key and finds its line."""
        matched = super()._match_keys(data)  # type: ignore[operator]
        if not isinstance(matched, dict):
            return matched
        return rekeyed(matched, lambda key: "units" if key == "force" else key)

    @model_validator(mode="after")
    def _check_force(self) -> Self:
        for field, key in _ROUTE_KEYS.items():
            if getattr(self, field):
                raise InputError(f"{quote(key)} has no meaning in a plan, where each of the units has its at and to")
        for what, count, most in (
            ("units", len(self.force), MOST_UNITS),
            ("weapons", len(self.weapons), MOST_WEAPONS),
            ("turns", self.turns or 0, MOST_PLAN_TURNS),
        ):
            if count > most:
                raise InputError(f"a plan has at most {most} {what}, not {count}")
        names = [unit.name for unit in self.force if unit.name]
        for name, count in Counter(name.casefold() for name in names).items():
            if count > 1:
                typed = next(typed for typed in names if typed.casefold() == name)
                raise InputError(f"{count} units are named {quote(typed)}; give each a name of its own")
        return self


def require_units(scenario: PlanScenario) -> None:
    """A force that is still being typed may be empty."""
    if not (scenario.force or scenario.stacks):
        raise InputError("a plan needs units, such as: units: [{name: First squad, unit: 4-6-7, at: I9, to: E5}]")
