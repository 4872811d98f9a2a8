"""Planning on the campaign's map: a split's distances, and each force's route turn by turn.

Both work on the player's copy of the set-up, so a plan made from the umpire's file gives nothing away.
"""

from collections.abc import Iterator

from planner.files import validate
from planner.oim.answers import SentForce, Split
from planner.oim.campaign.graph import shortest_way
from rules.answers import require_legal
from rules.errors import InputError, within
from rules.names import quote
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.marching import route_problems
from rules.oim.campaign.setup import Player, Setup
from rules.oim.splits.outlook import MOST_DEADLINE, Outlook, Task
from rules.oim.tables import FACTION_TITLES, HEXES_A_TURN
from rules.prose import listed


def with_distances(outlook: Outlook, setup: Setup) -> Outlook:
    """`outlook` with the map's distances for each task that lies on it, and the campaign's deadlines."""
    known, player = _known(outlook, setup)
    return outlook.model_copy(update={"tasks": tuple(_measured(known, player, task) for task in outlook.tasks)})


def with_routes(answer: Split, outlook: Outlook, setup: Setup) -> Split:
    """`answer` with a start hex and a route for each force whose task lies on the map."""
    known, player = _known(outlook, setup)
    forces = tuple(_routed(known, player, force, outlook.task_named(force.task)) for force in answer.forces)
    warnings = (*_warnings(known, player, outlook), *answer.warnings)
    return answer.model_copy(update={"forces": forces, "warnings": warnings})


def _known(outlook: Outlook, setup: Setup) -> tuple[Setup, Player]:
    if outlook.faction is None:
        raise InputError("to plan on a map, name your faction: its start hexes give the distances")
    player = setup.player(outlook.faction)
    if not player.starts:
        raise InputError(f"this map has no start hexes for {FACTION_TITLES[player.faction]}")
    return setup.known_to(player.faction), player


def _goal(setup: Setup, player: Player, task: Task) -> Hex | None:
    if task.hex:
        return setup.map.require_open(setup.map.read_one(task.hex))
    return setup.map.place(task.name) or (player.secret.hex if player.secret and task.role == "secret" else None)


def _measured(setup: Setup, player: Player, task: Task) -> Task:
    with within(f"the task {quote(task.name)}"):
        goal, enemies = _goal(setup, player, task), setup.enemy_starts(player.faction)
        deadline = (player.secret.by_turn if player.secret and task.role == "secret" else None) or task.deadline
        figures = {"deadline": min(deadline, setup.turns or deadline, MOST_DEADLINE)}
        for field, starts in [("distance", player.starts), ("enemy_distance", enemies)]:
            if goal and starts:
                figures[field] = len(shortest_way(setup.map, starts, goal)) - 1
        return validate(dict(task) | figures, Task)


def _routed(setup: Setup, player: Player, force: SentForce, task: Task) -> SentForce:
    if (goal := _goal(setup, player, task)) is None:
        return force
    way, pace = shortest_way(setup.map, player.starts, goal), HEXES_A_TURN[force.kind]
    require_legal(route_problems(setup.map, way), f"our route to {task.name}")
    turns = tuple(tuple(map(str, way[step : step + pace])) for step in range(1, len(way), pace))
    return force.model_copy(update={"start": str(way[0]), "route": turns})


def _warnings(setup: Setup, player: Player, outlook: Outlook) -> Iterator[str]:
    if nowhere := [task.name for task in outlook.tasks if _goal(setup, player, task) is None]:
        yield f"The map has no hex for {listed(nowhere)}, so the typed distances stand and there is no route."
    if not setup.enemy_starts(player.faction):
        yield "The enemy's start hexes are not known, so his distances stand as typed."
    if outlook.ps != setup.ps:
        yield f"This split is of {outlook.ps} PS, and the campaign gives each faction {setup.ps}."
