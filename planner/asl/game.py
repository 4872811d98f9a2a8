"""Setting up a game: the boards that a scenario names, joined and changed as it says."""

from dataclasses import dataclass

from planner.asl.boards.library import Library
from planner.asl.boards.mapping import lay_map
from planner.asl.boards.opening import OpenBoard
from rules.asl.arranging import arrange
from rules.asl.map.map import Map
from rules.asl.scenario import Scenario
from rules.asl.situation import Situation


@dataclass(frozen=True)
class Game:
    """A table that is ready for questions. Make one with `set_up`; its fields are private.

    `boards` are in the order of the map's placements.
    """

    situation: Situation
    boards: tuple[OpenBoard, ...]

    @property
    def printed(self) -> Map:
        """The map before the scenario's changes to single hexes and hexsides."""
        return self.situation.map.original or self.situation.map


def set_up(scenario: Scenario, library: Library | None = None) -> Game:
    """Open and join the scenario's boards, change their terrain, and place its counters."""
    area, boards = lay_map(scenario.boards, scenario.changes, library or Library())
    return Game(arrange(area, scenario), boards)
