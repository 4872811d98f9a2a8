"""An enemy who thinks, at the command line and on the page."""

import json
from functools import cache
from pathlib import Path

import pytest
from defusedxml import ElementTree

from planner.files import parse
from planner.oim import Outlook, mix
from planner.oim.campaign import Campaign, read_campaign, sample_campaign, tickets, with_distances
from rules.oim.splits.outlook import OpenOutlook, Plan
from tests.support.pages import open_page, press, words, work_of
from ui.views.address import packed
from ui.views.oim.address import PageState, from_address

NO_PLANS = """
ps: 30
tasks:
  - {name: <North>, role: town, distance: 3, enemy_distance: 3, deadline: 3}
  - {name: <South>, role: town, distance: 3, enemy_distance: 3, deadline: 3}
"""


@pytest.fixture
def _quick_page(monkeypatch):
    monkeypatch.setattr("ui.views.oim.split_view.reconsider", lambda _, answer, progress: answer)
    monkeypatch.setattr("ui.views.oim.split.mix_view.mix", lambda outlook, **_: _mix_of(outlook.model_dump_json()))


@cache
def _mix_of(outlook):
    return mix(Outlook.model_validate_json(outlook))


def state_of(app):
    return from_address(work_of(app).address["q"])


def test_the_json_has_the_promised_fields(planner):
    reply = json.loads(planner("oim split --brief --json")[1])["best_reply"]
    assert reply.items() >= {"score": -1.33, "meets": {"Suceava": ["division 39"], "Iasi": ["division 15"]}}.items()
    answer = json.loads(planner("oim split --enemy thinking --json")[1])
    assert (answer["optimal"], answer["guarantee"], answer["steadiest"]["score"]) == (True, 5.26, 3.33)
    assert round(answer["mix"][0]["chance"], 2) == 0.58
    for each in (*answer["mix"], answer["steadiest"]):
        assert each["forces"][0].keys() >= {"task", "kind", "ps", "reserve", "detaches"}
        assert each["best_reply"]["score"] <= 3.33


def test_an_empty_list_of_enemy_plans_will_do():
    assert parse(f"{NO_PLANS}enemy_plans: []".encode(), OpenOutlook, "test").enemy_plans == (Plan(),)


def test_a_file_needs_no_enemy_plans_and_the_whole_table_is_written_out(planner, tmp_path):
    (file := tmp_path / "split.yaml").write_text(NO_PLANS)
    drawing, rosters = tmp_path / "mix.svg", tmp_path / "rosters.txt"
    code, out, _ = planner("oim split --enemy thinking --faction crown", file, "--svg", drawing, "--export", rosters)
    assert code == 0
    assert all(part in out for part in ("table for two dice", "The steadiest", "the enemy's own mix", "Total:"))
    assert "think likely" not in out
    assert "th>" in "".join(ElementTree.parse(drawing).getroot().itertext())
    assert rosters.read_text("utf-8").startswith("On a")


def test_a_rolled_split_starts_a_campaign(planner, tmp_path):
    saved, war = tmp_path / "split.json", tmp_path / "war.yaml"
    code, out, _ = planner(
        "oim split --enemy thinking --brief --faction crown --map sample --roll 6,6 --json --out", saved
    )
    answer = json.loads(out)
    assert (code, 66 in answer["rolled"]["rolls"]) == (0, True)
    assert json.loads(saved.read_text()) == answer["rolled"]
    assert planner("oim campaign new", war)[0] == planner("oim campaign form", war, "crown", "--from", saved)[0] == 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--enemy thinkin", "thinking"),
        ("--roll 35", "go with --enemy thinking"),
        ("--enemy thinking --roll 7", "--roll: '7' is not a roll"),
        ("--enemy thinking --cautious", "--cautious is for your own enemy plans"),
        ("--enemy thinking --faction crown --save army.yaml", "add your dice"),
    ],
)
def test_options_that_do_not_go_together_are_refused(planner, options, reason):
    code, _, errors = planner(f"oim split {options}")
    assert (code, reason in " ".join(errors.split())) == (2, True)


@pytest.mark.usefixtures("_quick_page")
def test_the_page_shows_the_three_and_the_rolled_split_becomes_the_army():
    app = open_page("oim", q=packed(PageState()))
    assert all(
        f"<strong>{pk} PK</strong> against an enemy who thinks" in words(app) for pk in ("−1.33", "3.33", "5.26")
    )
    assert "Type your two dice first" in words(press(app, "Make the rolled split my army"))
    assert "not a roll" in words(app.text_input(key="oim-crown-dice").set_value("70").run())
    assert "On a roll of" in words(press(app, "Roll for me")).partition("the enemy's own mix")[2]
    app.text_input(key="oim-crown-dice").set_value("6 6")
    assert "The army is legal" in words(press(app, "Make the rolled split my army"))
    rolled = _mix_of(Outlook(faction="crown").model_dump_json()).rolled(66)
    assert state_of(app).armies["crown"].forces == rolled.army.forces


def distances(state):
    return [(task.distance, task.enemy_distance) for task in state.outlook.tasks]


def test_new_work_plans_each_faction_from_its_own_start_hexes_and_a_released_address_does_not():
    new, typed = from_address(""), [(3, 5), (5, 3), (5, 4), (4, 4)]
    # The Ottomans start at 3,7 and 4,7, and their enemies at 4,1 at the nearest. Suceava is 1,2, Iasi is 4,4, their
    # secret task is 3,1, and the patrol has no hex.
    assert distances(new.turned_to("ottomans")) == [(6, 3), (3, 3), (6, 1), (4, 4)]
    assert len({tuple(distances(new.turned_to(side))) for side in ("crown", "muscovy", "ottomans", "cossacks")}) == 4
    assert distances(from_address(packed(new.turned_to("ottomans"))).turned_to("crown")) == typed
    assert distances(from_address(packed(PageState())).turned_to("ottomans")) == typed


def test_a_stored_address_with_each_factions_distances_opens_whole():
    state = from_address((Path(__file__).parents[2] / "stored" / "oim-address-2.txt").read_text().strip())
    assert (state.needs_version_2, state.side, state.enemy_knows_secret) == (True, "ottomans", True)
    assert (distances(state)[0], distances(state.turned_to("crown"))[0]) == ((6, 3), (3, 5))


def test_the_campaign_forms_a_faction_by_ps_alone_from_a_roll_on_its_mix():
    setup = sample_campaign().setup
    ticket = tickets.keep(Campaign.start(setup))
    app = open_page("oim", {"campaign-mix-fold": True}, view="campaign", campaign=ticket)
    app.text_input(key="campaign-dice-crown").set_value("11")
    press(press(app, "Take this split"), "Place these forces")
    outlook = with_distances(Outlook(faction="crown"), setup).model_copy(update={"faction": None})
    (entry,) = read_campaign(tickets.kept_path(ticket)).log
    rolled = mix(outlook, brief=True).rolled(11)
    assert [(force.name, force.ps) for force in entry.forces] == [(force.task, force.ps) for force in rolled.forces]
