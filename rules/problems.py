"""What a referee finds wrong, in any game."""

from typing import Literal

from rules.models import Model
from rules.phrases import Text

Level = Literal["error", "warning"]


class Problem(Model):
    """A broken rule. A warning is for a rule that we are not sure of, or for something legal but unwise."""

    level: Level = "error"
    rule: str  # its name, such as "gaps". Logic asks for this, and never reads the message.
    message: Text  # what is at fault, the measurement and the limit
    parts: tuple[str, ...] = ()  # the things at fault, such as "feature-2"
    marks: tuple[tuple[tuple[float, float], ...], ...] = ()  # lines to draw on the table

    @property
    def is_error(self) -> bool:
        return self.level == "error"
