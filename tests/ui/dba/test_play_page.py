"""Playing a battle on the page, without a browser. The defender faces north, and it is his second bound."""

from random import Random

import pytest

from planner.dba import Battle, battle_data, read_battle
from planner.dba.histories import battle_of, history_of
from planner.files import to_yaml
from rules.dba.play.state import Phase
from rules.dba.side import Place
from tests.support.dba_fights import corners, square
from tests.support.dba_moves import at, pose, row
from tests.support.pages import open_menu, open_page, press, send, words, work_of
from tests.ui.dba.test_battlefield_page import STORED
from ui.views.address import packed, unpacked
from ui.views.dba.play import play_session

FAR_ENEMY = [at("Cv", 13, 14, general=True)]
RIVER = {"kind": "river", "line": [[0, 6], [15, 6]], "width": 0.5}


def playing(own, enemy=FAR_ENEMY, *features, defender=(), **play):
    own_side = {"edge": "south", "elements": own, **dict(defender)}
    sides = {"defender": own_side, "invader": {"edge": "north", "elements": enemy}}
    battle = Battle.model_validate({"version": 2, "features": features, **sides, "play": {"bound": 3, **play}})
    return open_page("dba", view="play", play=packed(battle))


def state_of(app):
    """Replayed from the address, as after a restart."""
    assert not app.exception
    return history_of(unpacked(work_of(app).address["play"], Battle)).state


def drag(app, parts, east=0, north=0, turn=0, pivot=(0, 0), at=(0, 0), ghost=False):
    change = {"shift": [east, north], "turn": turn, "pivot": pivot, "at": at, "ghost": ghost}
    return send(app, "dba-battle", {"parts": parts.split(), "drag": change})


def click(app, parts):
    return send(app, "dba-battle", {"parts": parts.split()})


def die(app, face):
    return send(app, "dba-die", {"face": face})


def labels(app):
    return [button.label for button in app.button]


def test_a_deployment_is_played_and_the_set_up_stays_as_it_was():
    table = packed(read_battle(STORED / "battle-1-deployed.yaml"))
    app = open_page("dba", battle=table, topography="littoral")
    app.button_group(key="dba-view").set_value("Play").run()
    assert "Bound 1: the defender" in words(app)
    press(app, next(label for label in labels(app) if label.endswith("for PIPs")))
    assert state_of(app).pips in range(1, 7)
    assert work_of(app).address["battle"] == table


def test_a_table_of_2_2_says_what_is_covered():
    app = open_page("dba", view="play", edition="2.2")
    assert "For DBA 2.2 we cover only the set-up and the odds" in words(app)
    assert "Roll for PIPs" not in labels(app)


def test_a_drag_and_a_turn_are_one_move_and_undo_takes_each_back():
    app = drag(playing([at("Cv", 5, 3, general=True)], pips=2), "defender-1", 1, 2)
    drag(app, "defender-1", turn=90, pivot=(6, 5))
    assert (pose(state_of(app), 0), state_of(app).pips) == ((6, 5, 90), 1)
    assert pose(state_of(press(app, "Undo")), 0) == (6, 5, 0)
    assert state_of(drag(app, "defender-1", -1, -2)).pips == 2  # It is put back where it came from.


def test_a_refused_move_names_its_rule_and_its_ghost_can_be_dragged_to_a_legal_place():
    app = drag(playing([at("4Bd", 5, 3, general=True)], pips=2), "defender-1", 0, 3)
    assert "Not allowed (move distance)" in words(app)
    assert (pose(state_of(app), 0), state_of(app).pips) == ((5, 3, 0), 2)
    drag(app, "defender-1", 0, -1.1, ghost=True)  # 1.9 is near the whole move of 2, and snaps to it.
    assert (pose(state_of(app), 0), state_of(app).pips) == ((5, 5, 0), 1)


def test_a_soft_rule_warns_and_the_move_is_made():
    app = playing([at("4Bd", 5, 3, general=True), at("4Bd", 6, 3, ally=True)], pips=1)
    assert "Warning (allies)" in words(drag(app, "defender-1 defender-2", 0, 1))
    assert pose(state_of(app), 1) == (6, 4, 0)


@pytest.mark.parametrize(("face", "y"), [(2, 7), (3, 5)])
def test_the_first_move_into_a_river_waits_for_its_die_which_stands(face, y):
    """A paltry river lets the blades go 2. Any other allows only 1, so the move is then refused."""
    app = drag(playing([at("4Bd", 5, 5, general=True)], FAR_ENEMY, RIVER, pips=1), "defender-1", 0, 2)
    assert "Roll for the river" in labels(app)
    state = state_of(die(app, face))
    assert (state.river_class, pose(state, 0)) == (face, (5, y, 0))
    assert f"The river's die is {face}" in words(app).partition("has lost")[0]


def test_typed_dice_settle_a_combat_and_the_beaten_horse_chooses_its_recoil():
    """Blades have 3 + 1 + 4 against 3 + 2. Cavalry are 0.75 deep, and may recoil 1 instead."""
    app = playing([at("4Bd", 5, 5, general=True)], [at("Cv", 5, 5), *FAR_ENEMY], phase="combat")
    assert "recoils 0.75 BW" in words(die(die(app, 4), 2))
    assert pose(state_of(app), 1) == (5, 5.75, 180)
    assert pose(state_of(press(app, "Recoil 1 BW instead")), 1) == (5, 6, 180)
    assert state_of(press(app, "End the bound")).bound == 4


def test_only_the_die_that_was_not_typed_is_rolled(monkeypatch):
    monkeypatch.setattr(play_session, "dice_cup", Random(1))
    app = playing([at("4Bd", 5, 5, general=True)], [at("Cv", 5, 5), *FAR_ENEMY], phase="combat")
    press(die(app, 6), "Roll the other die")
    assert unpacked(work_of(app).address["play"], Battle).play.log[0].dice == (6, Random(1).choice(range(1, 7)))


def test_the_mover_chooses_the_order_of_combats_and_a_shooter_its_target():
    app = playing(row("4Bd", 5, 5, 2), row("4Bd", 5, 5, 2), phase="combat")
    die(die(click(app, "invader-2"), 3), 3)
    assert state_of(app).fighting.to_fight == {(0, 2)}

    app = playing([at("Art", 5, 3)], [at("4Bd", 4.4, 6), at("4Bd", 5.9, 7)], phase="shooting")
    work_of(app).kept["dba-aims"] = True
    app.run().selectbox(key="dba-aim-0-0").set_value(2).run()
    assert "shoots at the invader's 4Bd (no. 2)" in words(app)
    assert state_of(app.selectbox(key="dba-aim-0-1").set_value(-1).run()).phase is Phase.COMBAT


def test_a_group_forms_a_column_behind_the_head_that_is_chosen():
    app = playing(row("4Bd", 5, 3, 2), pips=1)
    work_of(app).kept |= {"dba-measured": True, "dba-column-head": 1}
    state = state_of(press(click(app, "defender-1 defender-2"), "Form a column"))
    assert (pose(state, 1), pose(state, 0)) == ((6, 4, 0), (6, 3.62, 0))


def test_a_landing_party_is_dragged_to_the_shore():
    party = [at("4Bd", 8, 3, general=True), *[{"type": "3Ax", "place": "landing"}] * 2]
    app = playing(party, FAR_ENEMY, square("waterway", 0, 0, 1, 15), bound=1)
    state = state_of(drag(app, "defender-2 defender-3", at=(2, 8)))
    assert (pose(state, 1), pose(state, 2), state.phase) == ((1.5, 8.5, 90), (1.5, 7.5, 90), Phase.PIPS)


def test_free_placement_obeys_no_rule_and_brings_back_the_lost():
    app = playing([at("4Bd", 5, 3, general=True)], pips=1)
    app.toggle(key="dba-free").set_value(True).run()
    state = state_of(drag(app, "invader-1", -7.9, -10.9))
    assert (pose(state, 1), state.pips) == ((5, 3, 180), 1)  # It has snapped into contact.
    assert state_of(app.selectbox(key="dba-free-place-1").set_value("lost").run()).elements[1].place is Place.LOST
    assert pose(state_of(drag(app, "invader-1", 2, 2, ghost=True)), 1) == (7, 5, 180)
    assert state_of(app.button_group(key="dba-progress-pips").set_value(5).run()).pips == 5


def test_advice_changes_nothing_until_it_is_followed_and_one_undo_takes_it_back():
    app = press(playing(row("4Bd", 5, 3, 3), row("3Ax", 5, 5, 2), pips=3), "Advise")
    assert "among the" in words(app)
    assert state_of(app).pips == 3
    assert state_of(press(app, "Make these moves")).pips < 3
    assert state_of(press(app, "Undo")).pips == 3


def test_a_file_of_a_battle_under_way_opens_for_play_and_a_damaged_log_changes_nothing():
    battle = read_battle(STORED / "battle-2.yaml")
    app = open_page("dba")
    text = to_yaml(battle_data(battle_of(history_of(battle))))
    open_menu(app, "Open").file_uploader[0].upload("battle.yaml", text.encode()).run()
    assert "Bound 4: the invader rolls for PIPs" in words(app)
    open_menu(app, "Open").file_uploader[0].upload(
        "battle.yaml", text.replace("{end: moves}", "{end: bound}", 1).encode()
    ).run()
    assert "log, entry" in words(app)
    assert state_of(app).bound == 4


def test_a_battle_outlasts_a_new_set_up():
    app = open_page("dba", view="play", battle=packed(read_battle(STORED / "battle-1-deployed.yaml")))
    before = work_of(press(app, next(one for one in labels(app) if one.endswith("for PIPs")))).address["play"]
    press(app.button_group(key="dba-view").set_value("Set up").run(), "Take the armies off")
    assert "The set-up has changed" in words(app.button_group(key="dba-view").set_value("Play").run())
    assert work_of(app).address["play"] == before


def test_knights_dismount_and_a_column_passes_the_gates_by_their_buttons():
    city = square("city", 1.5, 3, 4.5, 6, gates=[[3, 3], [3, 6]])
    own, army = [at("3Kn", 8, 5, general=True), at("Sp", 3, 2.5), at("Sp", 3, 2.125)], "1x3Kn//4Bd (Gen), 11xSp"
    app = press(
        click(playing(own, FAR_ENEMY, city, defender={"army": army}, pips=3), "defender-1"), "Dismount as 4Bd (1 PIP)"
    )
    assert "4Bd general (no. 1) moved earlier in this bound" in words(click(app, "defender-1"))
    state = state_of(press(click(app, "defender-2 defender-3"), "Through the city's gates (2 PIPs)"))
    assert (state.elements[0].troop.code, pose(state, 1), state.pips) == ("4Bd", (3, 6.75, 0), 0)


def test_followers_and_denizens_are_dragged_out_and_only_the_denizens_may_go_back():
    """Each is 0.5 deep and faces away from its place, and a sally costs 2 PIPs."""
    city, camp = square("city", 2, 3, 4, 6), {"camp": corners(7, 0, 9, 1)}
    app = playing([at("Cv", 6, 3, general=True)], FAR_ENEMY, city, defender=camp, pips=6)
    assert "Warning (sally)" in words(drag(app, "defender-2", at=(3, 7)))
    state = state_of(drag(app, "defender-3", at=(8, 2)))
    assert (pose(state, 2), pose(state, 3), state.pips) == ((3, 7.25, 0), (8, 2.25, 0), 2)
    for _ in range(2):
        die(press(app, next(label for label in labels(app) if label.startswith("End the moves"))), 4)
    assert "never go back" in words(drag(app, "defender-3", 0, -1.5))
    assert state_of(press(click(app, "defender-2"), "Enter the city (2 PIPs)")).elements[2].place is Place.CITY


def test_a_line_that_a_deep_river_stops_is_offered_a_column():
    """Blades go 2, so the third, which is 2 to the side, reaches the tail only if that is level with it."""
    app = click(playing(row("4Bd", 5, 5, 3), FAR_ENEMY, RIVER, pips=1, river=5), "defender-1 defender-2 defender-3")
    state = state_of(press(app, "Form a column behind 4Bd no.\u00a01 (1 PIP)"))
    assert [pose(state, index)[:2] for index in range(3)] == [(5, 5.75), (5, 5.38), (5, 5)]
