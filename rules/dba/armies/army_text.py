"""An army as it stands in a file, before its list is read."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from rules.dba.armies.allies import MOST_ALLIES
from rules.dba.editions import AnEdition
from rules.models import ENTRIES, Line, Typed


def _lines(value: Any) -> Any:
    """A list may be typed with an entry on each line of a YAML list."""
    return ", ".join(map(str, filter(None, value))) if isinstance(value, list | tuple) else value


class ArmyText(Typed):
    """An army as a file gives it. The list may itself state the name, the topography and the aggression."""

    name: Line = ""
    edition: AnEdition | None = None
    topography: Line = ""
    aggression: Line = ""
    troops: Annotated[str, BeforeValidator(_lines), Field(alias="list")]
    allies: Annotated[tuple["ArmyText", ...], ENTRIES, Field(max_length=MOST_ALLIES)] = ()

    @model_validator(mode="before")
    @classmethod
    def _list_alone(cls, data: Any) -> Any:
        return {"list": data} if isinstance(data, str) else data
