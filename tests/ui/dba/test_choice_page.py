"""Simulating, the choices by play, a collection and other base widths on the page, without a browser."""

import pytest

from planner import workers
from planner.dba import Battle, read_battle
from planner.dba.choices import comparing
from planner.dba.choices.trials import Result
from rules.dba.battle import changed
from rules.dba.board import Edge
from rules.dba.side import ByPlay, Role
from tests.support.dba_lines import army, lines
from tests.support.pages import open_page, press, words, work_of
from tests.ui.dba.test_army_page import DEPLOYED
from tests.ui.dba.test_battlefield_page import address, drag, page, reloaded, table_of
from ui.views.address import packed

SMALL = packed(lines(army("3Kn", 5), army("3Wb", 5), apart=5))
COLLECTION = b"Book,Army,Name,Topography,General,1\n2,90,Marsh Folk,Forest,Cv,11x3Ax\n2,91,Riders,Steppe,Cv,11xLH\n"


@pytest.fixture(autouse=True)
def played(monkeypatch, tmp_path):
    """The trials that were played, each with an even result."""
    trials = []
    monkeypatch.setenv("PLANNER_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(workers, "all_cores", lambda: 1)
    monkeypatch.setattr(comparing, "play_trial", lambda trial: trials.append(trial) or Result(5, 10, 0))
    return trials


def test_battles_are_played_and_one_is_replayed_and_played_on():
    app = open_page("dba", {"dba-games": 3, "dba-replay-more": True}, view="simulate", battle=SMALL)
    assert "With automatic players, the defender won" in words(press(app, "Play the battles"))
    assert "Bound 2:" in words(press(app, "Next bound"))
    slider = app.slider(key="dba-replay-step")
    assert "has won in bound" in words(slider.set_value(slider.max).run())
    press(press(app, "Back"), "Play on from here yourself")
    assert address(app)["view"] == "play"
    assert "Bound" in words(app)


def test_the_defenders_terrain_is_chosen_once_and_then_rolled(played):
    app = open_page("dba", {"dba-tab": "Choose", "dba-suits": True}, defender="Thracians", invader="Normans")
    assert "for Thracians against Normans is bad going" in words(press(app, "Choose the defender's terrain"))
    played.clear()
    app = press(reloaded(app), "Roll this terrain")
    assert not played
    assert address(app)["topography"] == "hilly"
    assert "difficult hill" in address(press(app, "Roll again"))["favour"]


def test_the_chosen_options_take_the_place_of_the_list():
    app = open_page("dba", {"dba-tab": "Armies", "dba-options": True}, defender="Persians", invader="Normans")
    app.text_area(key="dba-opponents").set_value("Mongles").run()
    assert "did you mean 'Mongols'" in work_of(app).refused["dba-opponents"]
    app.text_area(key="dba-opponents").set_value("Mongols").run()
    assert "Mongols" in words(press(app, "Choose the options")).split("Against each opponent")[1]
    taken = address(press(app, "Take these twelve"))["defender"]
    assert taken.startswith("Persians\n1x")
    assert " or " not in taken


@pytest.mark.parametrize("query", [{}, {"view": "simulate"}])
def test_what_needs_a_played_battle_says_that_it_is_for_3_0(query):
    assert "3.0." in words(open_page("dba", {"dba-tab": "Choose", "dba-suits": True}, edition="2.2", **query))


def test_a_collection_is_remembered_until_it_is_forgotten():
    page("Armies").file_uploader[0].upload("mine.csv", COLLECTION).run()
    app = page("Armies").text_area(key="dba-defender-list").set_value("2/90").run()
    assert app.selectbox(key="dba-defender").value == "II/90 Marsh Folk"
    assert address(app)["topography"] == "forest"
    assert "II/91 Riders" not in press(app, "Forget them").selectbox(key="dba-invader").options


def test_a_deployment_by_play_is_kept_and_says_why_it_won(monkeypatch):
    battle, calls = read_battle(DEPLOYED), []
    by_play = ByPlay(chance=0.6, margin=0.07, games=200, set_ups=8, seed=1, reasons=["Its pikes lived longer."])

    def deploy_by_play(question, progress):
        calls.append(question)
        return changed(battle, Role.DEFENDER, by_play=by_play)

    monkeypatch.setattr("planner.dba.deploy_by_play", deploy_by_play)
    app = reloaded(press(page(battle=packed(battle)), "Deploy by play"))
    assert "the defender won 60%" in words(app)
    assert "Its pikes lived longer." in words(app)
    assert [question.has_armies for question in calls] == [False]


def test_a_landing_party_of_the_older_edition_is_dragged_too_and_faces_inland():
    sea = {"kind": "waterway", "outline": [[0, 0], [1, 0], [1, 15], [0, 15]]}
    side = {"edge": "south", "elements": [{"type": "3Ax", "place": "landing"}] * 2}
    table = Battle.model_validate({"edition": "2.2", "topography": "littoral", "features": [sea], "defender": side})
    app = drag(page(battle=packed(table)), "defender-landing", 1, 4)
    assert [one.lands_at[2] for one in table_of(app).defender.elements] == pytest.approx([90, 90])


def test_a_landing_party_is_dragged_to_the_shore():
    sea = {"kind": "waterway", "outline": [[0, 0], [1, 0], [1, 15], [0, 15]]}
    side = {"edge": "south", "elements": [{"type": "3Ax", "place": "landing"}] * 2}
    table = Battle.model_validate({"topography": "littoral", "features": [sea], "defender": side})
    app = drag(page(battle=packed(table)), "defender-landing", 1, 4)  # It is drawn 3.75 BW up the coast.
    (west, north, facing), (east, *_) = (one.lands_at for one in table_of(app).defender.elements)
    assert (west, east, facing) == pytest.approx((1.5, 2.5, 0), abs=0.01)
    assert north == pytest.approx(7.75, abs=0.3)
    both = changed(
        table_of(app), Role.INVADER, edge=Edge.NORTH, elements=lines(army("Cv"), army("Cv")).invader.elements[:1]
    )
    app = press(page(battle=packed(both), view="play"), "Land as you planned")
    assert "rolls for PIPs" in words(app)


def test_the_fairness_follows_a_dragged_piece():
    def fairness(app):
        return words(app).split("The best base edge has")[1].split(")")[0]

    app = page()
    assert fairness(app) != fairness(drag(app, "feature-1", 1, 1))


def test_any_base_width():
    app = page("Choose").text_input(key="dba-scale").set_value("8 cm").run()
    assert "15 BW (120\u00a0cm) square, for 80 mm bases" in words(page(**address(app)))
