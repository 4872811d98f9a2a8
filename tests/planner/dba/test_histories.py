"""A battle under way in its file: the table as it stands, its start, and its log."""

import json
from pathlib import Path

import pytest

from planner.dba import InputError, battle_data, check, deploy, read_battle
from planner.dba.battles import parse_battle
from planner.dba.deployment.appraisal import appraise
from planner.dba.histories import battle_of, history_of
from planner.files import to_yaml
from rules.dba.bounds.actions import EndMoves, FreePlace, PlaceFreely, RollPips
from rules.dba.bounds.history import IllegalActionError
from rules.dba.fighting.victory import losses
from rules.dba.moves.move import Move, MoveKind
from rules.dba.side import Place, Role
from rules.errors import collected_notes
from tests.support.dba_fights import battle, corners, spot, square

STORED = Path(__file__).parents[2] / "stored"
UNDER_WAY = STORED / "battle-2.yaml"
TEXT = UNDER_WAY.read_text("utf-8")
CAMP = {"defender": corners(6, 0, 8, 1)}


def opened(text):
    with collected_notes() as notes:
        return history_of(parse_battle(text.encode(), "battle.yaml")), notes


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1)


def test_the_stored_battle_opens_whole_and_is_written_as_it_was():
    history, notes = opened(TEXT)
    state = history.state
    assert (notes, len(history.actions), state.bound, state.to_move, state.river_class) == ([], 21, 4, "invader", 4)
    # The knights went 1 and 2.5 from 5.5, destroyed the bows, and pursued 1.
    assert (spot(state, 0), spot(state, 4), losses(state, Role.INVADER)) == ((7, 10, 0), "lost", 1)
    assert to_yaml(battle_data(battle_of(history))) == TEXT


def test_undo_goes_back_to_the_deployment_which_is_of_the_first_version():
    history, _ = opened(TEXT)
    assert spot(history.undone(2).state, 4) == (7, 9, 180)
    data = battle_data(battle_of(history.undone(100)))
    assert (data["version"], "play" in data, data["defender"]["elements"][0]["front"]) == (1, False, [7, 5.5])


def test_a_released_deployment_is_the_first_bound():
    history = history_of(read_battle(STORED / "battle-1-deployed.yaml"))
    assert (history.state.bound, history.state.to_move, history.state.phase) == (1, "defender", "landing")
    with pytest.raises(IllegalActionError, match="landing party arrives first"):
        history.then(EndMoves())


def test_a_position_needs_no_log_and_its_keys_are_read_in_any_version():
    history, notes = opened(TEXT.split("  start:")[0].replace("version: 2", "version: 1"))
    assert (notes, history.actions, history.state.bound, spot(history.state, 4)) == ([], (), 4, "lost")
    again, _ = opened(to_yaml(battle_data(battle_of(history.then(RollPips(2))))))
    assert (again.state.bound, again.state.pips, again.undone().state.river_class) == (4, 2, 4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{pips: 3}", "{pips: 9}", r"line \d+, play, log, entry 2, pips"),
        ("{pips: 3}", "{pips: 1}", "entry 4: the move costs 1 PIP"),
        ("{pips: 3}", "{pips: 3, dice: 1 2}", "entry 2: an entry with 'pips' cannot have 'dice'"),
        ("{pips: 3}", "{}", "entry 2: an entry of the log needs one of"),
        ("    - {pips: 3}\n", "", "entry 2: .*landing party|entry 2: .*PIPs"),
        ("move: advance", "move: advnace", "entry 3: unknown kind of move"),
        ("elements: 1,", "elements: 19,", "entry 3: the defender has no element no. 19"),
        ("distance: 1.0", "distance: 7", "entry 3: "),
        ("distance: 1.0", "distance: .nan", "entry 3, distance"),
        (", dice: 1 4", "", "entry 7: an entry with 'shoot' also needs 'dice'"),
        ("dice: 1 4", "dice: 1", "entry 7, dice: this needs two dice"),
        ("against: 1", "against: 3", "entry 20: .* are not opponents"),
        ("  start:", "  begin:", "unknown key 'begin'"),
        ("      - {type: 3Ax, place: landing}\n", "", "the defender starts with 3 elements and now has 4"),
    ],
)
def test_a_damaged_log_is_named_by_its_entry(old, new, message):
    with pytest.raises(InputError, match=message):
        opened(edited(old, new))


def test_a_table_that_was_changed_by_hand_keeps_its_log():
    history, notes = opened(edited("[7.0, 10.0]", "[5, 9]").replace("bound: 4", "bound: 6"))
    assert (spot(history.state, 0), history.state.bound, len(history.actions)) == ((5, 9, 0), 6, 23)
    assert ("3Kn general (no. 1)" in notes[0], len(notes)) == (True, 2)


@pytest.mark.parametrize(
    ("invader", "play", "message"),
    [
        ("Cv 7.5 4.7", {}, r"the defender's Sp \(no. 1\) overlaps the invader's Cv \(no. 1\)"),
        ("Cv 7 14.5", {}, r"the invader's Cv \(no. 1\) is off the table"),
        ("Cv 7 9", {"phase": "moves"}, "need the PIPs"),
        ("Cv 7 9", {"phase": "landing"}, "the defender has no element with place: landing"),
        ("Cv 7 9", {"phase": "tea"}, "unknown phase"),
        ("Cv 7 9", {"sacked_camps": "invader"}, "he has none"),
        ("Cv 7 9", {"city_holder": "invader"}, "the table has none"),
        ("Cv 7 9", {"civilians": {"side": "invader", "type": "denizens", "place": "lost"}}, "has no city"),
    ],
)
def test_a_position_that_cannot_be(invader, play, message):
    with pytest.raises(InputError, match=message):
        history_of(battle("Sp 7 5", invader, **play))


def test_the_older_edition_is_not_played():
    with pytest.raises(InputError, match=r"2\.2, of which we cover only the set-up and the odds"):
        opened(edited("edition: '3.0'", "edition: '2.2'"))


def test_the_table_alone_shows_sallies_and_a_camp_that_its_garrison_has_left():
    history = history_of(battle("Sp camp", "Cv 7 9", square("city", 1, 1, 4, 4), camps=CAMP))
    history = history.then(PlaceFreely((FreePlace(0, (7, 3, 0)), FreePlace(2, (2, 5, 0)))))
    data = battle_data(battle_of(history))
    del data["play"]["start"], data["play"]["log"]
    state = opened(json.dumps(data))[0].state
    assert ([state.occupant(held) for held in state.strongholds()], spot(state, 2)) == ([None, None], (2, 5, 0))


def test_a_move_may_be_rounded_for_the_log():
    history = history_of(battle("Sp 7 5", "Cv 7 9", pips=2))
    move = Move(MoveKind.ADVANCE, (0,), 0.1 + 0.2)
    assert [history.then(move, rounded).actions[0].distance for rounded in (False, True)] == [0.1 + 0.2, 0.3]


def test_the_set_up_rules_are_applied_to_the_start_and_not_to_the_table_as_it_stands():
    history = history_of(read_battle(STORED / "battle-1-deployed.yaml"))
    under_way = battle_of(history.then(PlaceFreely((FreePlace(0, (12.5, 7.5, 180)), FreePlace(1, place=Place.LOST)))))
    assert check(under_way).legal
    assert appraise(under_way).side(Role.DEFENDER).score is None
    without_log = under_way.model_copy(update={"play": None})
    assert [problem.rule for problem in check(without_log).problems] == ["under way"]
    assert any(
        "as deployed, the defender has 4 elements" in one.message for one in check(read_battle(UNDER_WAY)).errors
    )
    with pytest.raises(InputError, match="under way"):
        deploy(under_way)


def test_check_and_deploy_on_the_command_line(planner, tmp_path):
    (damaged := tmp_path / "damaged.yaml").write_text(edited("against: 1", "against: 3"), "utf-8")
    code, out, _ = planner("dba check", damaged, "--svg", tmp_path / "table.svg")
    assert (code, "entry 20" in out) == (1, True)
    assert "Lost" in (tmp_path / "table.svg").read_text("utf-8")
    code, _, errors = planner("dba deploy", UNDER_WAY)
    assert (code, "--afresh both" in errors) == (2, True)
