"""What can be seen from where (A6)."""

from rules.asl.sight.line_of_sight import line_of_sight, lines_of_sight
from rules.asl.sight.lines import Line, Spot

__all__ = ["Line", "Spot", "line_of_sight", "lines_of_sight"]
