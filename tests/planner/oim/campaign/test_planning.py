import json
from functools import cache

import pytest

from planner.files import validate
from planner.oim import Outlook, split
from planner.oim.campaign import Campaign, Setup, sample_campaign, with_distances, with_routes
from rules.errors import InputError
from tests.support.oim_campaigns import hexes, march

# A wall in column 2 leaves a gap in row 5. The enemy starts in the column of Iasi.
WALLED = {
    "map": {"columns": 7, "rows": 7, "impassable": "2,1 2,2 2,3 2,4"},
    "players": {
        "crown": {"starts": "4,1 3,1", "secret": {"hex": "7,1", "by_turn": 1}},
        "ottomans": {"starts": "4,7", "secret": {"hex": "6,6"}},
    },
}


def figures(outlook):
    return {task.name: (task.distance, task.enemy_distance, task.deadline) for task in outlook.tasks}


def measured(faction="crown", **settings):
    return with_distances(Outlook(faction=faction), validate(WALLED | settings, Setup))


@cache
def planned():
    outlook = measured()
    return with_routes(split(outlook, brief=True), outlook, validate(WALLED, Setup))


def test_distances_come_from_the_map_and_the_nearest_start_hex():
    """To Suceava: down column 3 to row 5, through 2,5 and up from 1,5; the enemy comes by 3,7 and 2,6 or 3,6."""
    assert figures(measured()) == {
        "Suceava": (4 + 2 + 3, 3 + 3 + 1, 3),
        "Iasi": (3, 3, 3),
        "secret": (3, 8, 1),
        "patrol": (4, 4, 3),  # it lies nowhere, so it stays as typed
    }


def test_hidden_start_hexes_do_not_show_in_the_distances_and_the_last_turn_is_a_deadline():
    assert figures(measured(hidden_starts=True, turns=2))["Suceava"] == (9, 5, 2)


def test_each_route_is_as_long_as_the_split_assumed_and_can_be_marched():
    answer = planned()
    forces = [force for force in answer.forces if force.start]
    assert {force.task for force in forces} == {force.task for force in answer.forces} - {"patrol"} != set()
    assert [len(force.route) for force in forces] == [force.turns for force in forces]
    assert "no hex for patrol" in answer.warnings[0]
    campaign = Campaign.start(validate(WALLED, Setup)).form("crown", answer.army, {f.task: f.start for f in forces})
    enemy = validate({"forces": [{"list": "Ottoman vassal raiders"}]}, type(answer.army))
    campaign = campaign.form("ottomans", enemy)
    for turn in range(max(force.turns for force in forces)):
        campaign = march(campaign, **{f.task: " ".join(f.route[turn]) for f in forces if turn < f.turns})
    ends = {force.name: hexes(campaign)[force.tag] for force in campaign.report("crown").forces}
    goals = {"Suceava": "1,2", "Iasi": "4,4", "secret": "7,1"}
    assert {force.task: ends[force.task] for force in forces} == {force.task: goals[force.task] for force in forces}


def test_the_command_plans_on_a_map_and_draws_no_other_secret(planner, tmp_path):
    line = "oim split --faction crown --map sample --hex patrol=Soroca --fix patrol=skirmish --brief --routes-svg"
    code, output, _ = planner(line, tmp_path / "routes.svg", "--json")
    patrol = json.loads(output)["forces"][-1]
    assert (code, patrol["start"], patrol["route"]) == (0, "4,1", [["5,2", "6,2"]])
    drawing = (tmp_path / "routes.svg").read_text("utf-8")
    assert (drawing.count('class="secret"'), drawing.count('class="route"')) == (1, len(json.loads(output)["forces"]))


@pytest.mark.parametrize(
    ("faction", "hex", "cause"),
    [(None, None, "name your faction"), ("crown", "9,9", "'patrol': 9,9 is not on"), ("crown", "6,3", "impassable")],
)
def test_a_plan_that_cannot_be_laid_on_the_map_says_why(faction, hex, cause):
    tasks = [dict(task) | {"hex": hex if task.name == "patrol" else None} for task in Outlook().tasks]
    with pytest.raises(InputError, match=cause):
        with_distances(validate({"faction": faction, "tasks": tasks}, Outlook), sample_campaign().setup)
