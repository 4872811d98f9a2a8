"""The page's question, which its address holds as one word."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

from planner.oim.campaign import sample_campaign, with_distances
from rules.models import Line, StoredInTwoVersions, Typed, one_of
from rules.oim.armies.army import Army
from rules.oim.campaign.hexes import Where
from rules.oim.campaign.setup import Setup
from rules.oim.splits.assignments import AssignmentText, PatternText
from rules.oim.splits.outlook import Distance, Outlook, Task
from rules.oim.tables import Faction, Ps
from ui.views.address import unpacked

NO_FACTION = "none"
SIDES = (*map(str, Faction), NO_FACTION)

Side = Annotated[str, one_of(SIDES, "faction")]
#: By the name of a task, the player's distance and the enemy's.
Distances = dict[Line, tuple[Distance, Distance]]


class Game(Typed):
    """The question of a roster for a single game."""

    ps: Ps = 11
    list_name: Line | None = None
    take: tuple[Line, ...] = ()
    avoid: tuple[Line, ...] = ()


class Choices(Typed):
    """The fields of a task that belong to one faction."""

    hex: Where | None = None
    fix: PatternText | None = None
    forbid: tuple[PatternText, ...] = ()
    own: AssignmentText | None = None

    @classmethod
    def of(cls, task: Task) -> "Choices":
        return cls(**{name: getattr(task, name) for name in cls.model_fields})


class SetAside(Typed):
    """A faction's wishes for a roster, and its choices and distances by task, while another faction is shown."""

    game: Game = Game()
    choices: dict[Line, Choices] = {}
    distances: Distances = {}


class PageState(StoredInTwoVersions):
    """`game` and the choices in the tasks of `outlook` are those of `side`. The PS of both are for all factions.

    `task_numbers` stay with the tasks whatever these are named, so that a table's rows can be told apart. With
    `own_distances`, which all new work has, the tasks' distances too are those of `side`.
    """

    side: Side = SIDES[0]
    outlook: Outlook = Outlook()
    game: Game = Game()
    armies: dict[Side, Army] = {}
    maps: dict[Side, Setup] = {}
    set_aside: dict[Side, SetAside] = {}
    task_numbers: tuple[int, ...] = ()
    own_distances: bool = False
    enemy_knows_secret: bool = False

    @property
    def numbered_tasks(self) -> dict[int, Task]:
        tasks = self.outlook.tasks
        if len(self.task_numbers) == len(set(self.task_numbers)) == len(tasks):
            return dict(zip(self.task_numbers, tasks, strict=True))
        return dict(enumerate(tasks))

    @property
    def needs_version_2(self) -> bool:
        has_new_keys = any(each.needs_version_2 for each in (self.outlook, *self.armies.values()))
        return has_new_keys or self.own_distances or self.enemy_knows_secret

    def of_one_side(self) -> "PageState":
        """Without the armies, maps and choices of the factions that are not shown, which are their secrets."""
        armies = {side: army for side, army in self.armies.items() if side == self.side}
        maps = {side: setup for side, setup in self.maps.items() if side == self.side}
        return self.model_copy(update={"armies": armies, "maps": maps, "set_aside": {}})

    def turned_to(self, side: str) -> "PageState":
        choices = {task.name: Choices.of(task) for task in self.outlook.tasks if Choices.of(task) != Choices()}
        left = SetAside(game=self.game.model_copy(update={"ps": Game().ps}), choices=choices)
        if self.own_distances:
            left = left.model_copy(update={"distances": _distances(self.outlook.tasks)})
        set_aside = self.set_aside | {self.side: left}
        taken_up = set_aside.pop(side, SetAside())
        distances = _distances(self.outlook.tasks)
        if self.own_distances:
            distances |= _from_start_hexes(self.outlook, side) | taken_up.distances
        tasks = []
        for task in self.outlook.tasks:
            own, his = distances[task.name]
            chosen = dict(taken_up.choices.get(task.name, Choices()))
            tasks.append(task.model_copy(update=chosen | {"distance": own, "enemy_distance": his}))
        fields: dict[str, Any] = {
            "side": side,
            "outlook": self.outlook.model_copy(update={"tasks": tuple(tasks)}),
            "game": taken_up.game.model_copy(update={"ps": self.game.ps}),
            "set_aside": {name: each for name, each in set_aside.items() if each != SetAside()},
        }
        return self.model_copy(update=fields)


def _distances(tasks: Iterable[Task]) -> Distances:
    return {task.name: (task.distance, task.enemy_distance) for task in tasks}


def _from_start_hexes(outlook: Outlook, side: str) -> Distances:
    """On the sample map, for the tasks that lie on it. With no faction they are the example's."""
    if side == NO_FACTION:
        return _distances(Outlook().tasks)
    tasks = tuple(task.model_copy(update={"hex": None}) for task in outlook.tasks)
    asked = outlook.model_copy(update={"faction": Faction(side), "tasks": tasks})
    return _distances(with_distances(asked, sample_campaign().setup).tasks)


@lru_cache(8)
def from_address(text: str) -> PageState:
    return unpacked(text, PageState) if text else PageState(own_distances=True)
