"""What counters are, and what their order in a stack means."""

import pytest

from planner.asl import set_up
from planner.asl.saves.opening import open_save
from planner.asl.saves.sides import SideNeededError
from rules.asl.units import State
from rules.errors import InputError
from tests.support.saves import (
    Counter,
    Save,
    SavedBoard,
    at,
    foxhole,
    gun,
    leader,
    marker,
    opened,
    question_mark,
    squad,
    vehicle,
    warned,
    weapon,
)

RIFLES, SERGEANT, RUSSIANS = squad("ge"), leader("ge"), squad("ru", "4-4-7")


def one_stack(*counters, place="H5", side="german"):
    save = Save(SavedBoard("village"))
    save.put(place, *counters)
    return opened(save, side)


def written(answer):
    scenario = answer.scenario
    stacks = [f"{each.at}={each.stack}" for each in (*scenario.friends, *scenario.enemies)]
    return stacks + [f"{each.at}={each.counter}" for each in scenario.counters]


@pytest.mark.parametrize(
    ("counter", "side", "read"),
    [
        (squad("it", "3-4-7"), "italian", "squad 3-4-7"),
        (squad("am", "3-4-7", "Ehs"), "american", "half-squad 3-4-7"),
        (squad("ge", "2-2-8", "Icr"), "german", "crew 2-2-8"),
        (squad("ge", "6-5-8", "SSsq"), "german", "squad 6-5-8"),
        (leader("ru", "9-0", "COM"), "russian", "commissar 9-0"),
        (leader("ru", "9-0"), "russian", "leader 9-0"),
        (leader("fi", "10-0"), "finnish", "leader 10-0"),
        (leader("ru", "6+1").layered("Wnd +").broken(), "russian", "leader 6+1 broken wounded"),
        (Counter("Hero", nation="br"), "british", "hero 1-4-9"),
        (RIFLES.layered("Berserk +").layered("Fanatic +"), "german", "squad 4-6-7 berserk fanatic"),
    ],
)
def test_the_name_says_what_a_unit_is(counter, side, read):
    answer = one_stack(counter, side=side)
    [(_, [unit])] = set_up(answer.scenario).situation.friends
    assert at(answer, "H5") == [f"friend {read}"]
    assert (unit.nation, f"{unit.kind} {unit.counter}") == (side, " ".join(read.split()[:2]))


def test_class_and_broken_morale():
    half_squad = squad("fi", "2-4-8", "1hs").layered("", "fi/fis8b.svg").broken("fi/fih7b.svg")
    [(_, units)] = set_up(
        one_stack(squad("fi", "4-3-7", "C Sq"), half_squad, side="finnish").scenario
    ).situation.friends
    assert [(unit.inexperienced, unit.morale) for unit in units] == [(True, 7), (False, 7)]


def test_a_weapon_goes_to_the_nearest_unit_below_and_keeps_its_nation():
    dismantled, jammed = weapon("ge", "HMG").layered("dm +"), weapon("ge", "LMG (r)").layered("malf +")
    answer = one_stack(weapon("ge", "DC"), RIFLES, weapon("ru", "MMG"), dismantled, SERGEANT, jammed)
    assert at(answer, "H5") == [
        "none weapon DC",
        "friend squad 4-6-7 + MMG + dm HMG",
        "friend leader 9-1 + malf LMG (r)",
    ]
    [(_, [rifles, sergeant])] = set_up(answer.scenario).situation.friends
    assert rifles.pp == 5 + 4 / 2
    assert [(item.nation, item.malfunctioned) for item in sergeant.items] == [("russian", True)]


def test_a_weight_that_is_guessed_is_said():
    answer = one_stack(RIFLES, weapon("ge", "50* MTR"), weapon("ge", "Goliath"), weapon("ge", "LMG"))
    assert warned(answer, "weight", "50* MTR (5 PP) in H5", "Goliath (1 PP) in H5")
    assert not warned(answer, "LMG")


def test_a_gun_is_of_the_side_of_its_crew():
    assert at(one_stack(gun("ru", "45L"), squad("ge", "2-2-8", "Icr")), "H5")[0] == "friend gun 45L"
    assert written(one_stack(gun("ru", "45L"))) == ["H5=enemy russian gun 45L"]


def test_a_unit_on_a_vehicle_is_said_to_be_taken_as_on_foot():
    assert warned(one_stack(SERGEANT, vehicle("ge"), RIFLES), "on foot: 4-6-7 in H5.")


def test_markers_reach_the_units_below_that_they_can_apply_to():
    markers = marker("CX"), marker("DM"), marker("Wounded")
    assert written(one_stack(RUSSIANS, RIFLES.broken(), RIFLES, SERGEANT, *markers, RIFLES)) == [
        "H5=broken DM 4-6-7, 4-6-7 + cx, wounded 9-1 + cx, 4-6-7",
        "H5=4-4-7",
    ]
    assert written(one_stack(RUSSIANS, weapon("ru", "LMG"), marker("First Fire"))) == ["H5=first-fired 4-4-7 + LMG"]
    assert warned(one_stack(marker("Pin"), RIFLES), "not modelled", "Pin in H5")


def test_level_counters_lift_the_units_above_them():
    levels = marker("Building Level 1"), marker("Fort Bldg Level 2")
    answer = one_stack(RIFLES, levels[0], weapon("ge", "LMG"), SERGEANT, marker("Pin"), levels[1], RUSSIANS, place="P4")
    assert written(answer)[:3] == ["P4=4-6-7", "P4@1=pinned 9-1", "P4@2=4-4-7"]
    assert at(answer, "P4@1")[0] == "none weapon LMG"
    assert warned(answer, "fortified building", "P4")


def test_levels_that_the_position_lacks_are_said():
    answer = one_stack(marker("Building Level 3"), RIFLES, place="H6")
    assert written(answer) == ["H6@1=4-6-7"]
    assert warned(answer, "no such level", "4-6-7 in H6@3")
    answer = one_stack(marker("Cellar"), RIFLES, marker("Roof Level"), SERGEANT, place="P4")
    assert written(answer)[:2] == ["P4=4-6-7", "P4@2=9-1"]
    assert warned(answer, "cellar", "P4")
    assert warned(answer, "roof", "P4")


@pytest.mark.parametrize(
    ("cover", "below", "above"),
    [
        (foxhole(3), State.ENTRENCHED, State.OUTSIDE),
        (marker("Trench"), State.ENTRENCHED, State.OUTSIDE),
        (marker("Wire"), State.PAST_WIRE, State.ON_WIRE),
    ],
)
def test_below_and_above_a_fortification(cover, below, above):
    [(_, units)] = set_up(one_stack(RIFLES, cover, SERGEANT).scenario).situation.friends
    assert [unit.states for unit in units] == [{below}, {above}]


@pytest.mark.parametrize(
    ("counters", "entry"),
    [
        ([foxhole(2)], "H5=foxhole 2"),
        ([marker("12 FP Minefield")], "H5=mines 12"),
        ([marker("White +3 Smoke", "Smoke")], "H5=smoke +3"),
        ([marker("Smoke grenade +2", "Smoke")], "H5=smoke +2"),
        ([marker("Gray +1 WP", "Smoke")], "H5=WP +1"),
        ([marker("6 FP", "Residual FP")], "H5=residual 6"),
        ([marker("Blaze")], "H5=blaze"),
        ([marker("Roadblock ca4")], "H5/H6=roadblock"),
        ([Counter("T-34 Wreck", "ru/veh/wreck")], "H5=wreck T-34 Wreck"),
        ([Counter("T-34 Wreck"), marker("Blaze")], "H5=burning wreck T-34 Wreck"),
        ([vehicle("ru"), marker("Motion")], "H5=enemy moving russian AFV T-34 M41"),
        ([Counter("Opel Blitz", "ge/veh/opel", "ge")], "H5=german vehicle Opel Blitz"),
    ],
)
def test_counters_of_the_hex(counters, entry):
    assert written(one_stack(*counters)) == [entry]


def test_rubble_and_shellholes_change_the_terrain():
    for name, place, cover in (("Wood Rubble", "H6", "rubble"), ("Shellholes", "G3", "shellholes")):
        area = set_up(one_stack(marker(name), place=place).scenario).situation.map
        assert area.cells[area.hex(place)].cover == cover


@pytest.mark.parametrize(
    ("counter", "words"),
    [
        (marker("1+3+5 Pillbox"), "Pillbox"),
        (marker("Crest ca2"), "Crest"),
        (marker("Dummy Minefield"), "Dummy Minefield"),
        (marker("Minefield"), "taken as 6 FP"),
        (marker("2 FP FL", "Firelane"), "where a fire lane starts"),
        (marker("Roadblock ca4/5"), "faces no hexside"),
        (Counter("X7", marks=("Overlay",)), "overlay X7"),
        (Counter("Skis", nation="ge"), "Skis"),
        (RIFLES.layered("", "bicycle.svg", "Bicycles"), "Bicycles"),
        (marker("Something new"), "Something new"),
    ],
)
def test_what_is_not_modelled_is_named_with_its_hex(counter, words):
    assert warned(one_stack(counter), words, "H5")


def test_weather_and_night_markers_are_named_and_not_applied():
    answer = one_stack(marker("Snow: Deep Snow"), marker("No Rain"), marker("NVR 3"), place=(10, 10))
    assert answer.scenario.weather == ()
    assert warned(answer, "weather", ": Deep Snow.")
    assert warned(answer, "Night is not modelled")


def test_a_large_stack_and_a_long_warning_are_split():
    save = Save(SavedBoard("village"))
    save.put("H5", *[RIFLES, SERGEANT] * 15, *(marker(f"Marker number {number}") for number in range(100)))
    answer = opened(save)
    assert len(set_up(answer.scenario).situation.friends[0][1]) == 30
    assert " ".join(answer.warnings).count("Marker") == 100
    with pytest.raises(InputError, match="lies under 200 weapons"):
        one_stack(RIFLES, *[weapon("ge", "LMG")] * 200)


@pytest.fixture
def many_nations():
    save = Save(SavedBoard("village"))
    for number, code in enumerate(("ge", "it", "ax", "fi", "ru", "pa", "nk"), 1):
        save.put(f"H{number}", squad(code, "4-4-7"))
    return save


@pytest.mark.parametrize(
    ("side", "friends"),
    [
        ("Germans", ["german"]),
        ("german, Axis Minor", ["german", "axis-minor"]),
        ("axis", ["german", "italian", "axis-minor", "finnish"]),
        ("allied", ["russian", "partisan"]),
        ("partisans,nk", ["partisan", "nk"]),
    ],
)
def test_a_side_is_the_nations_that_are_named(many_nations, side, friends):
    assert [each.nation for each in opened(many_nations, side).counters if each.side == "friend"] == friends


def test_doubts_about_the_side_are_said(many_nations):
    assert warned(opened(many_nations, "german"), "taken as enemies", "Axis minor, Finnish and Italian.")
    assert warned(opened(many_nations, "british"), "No unit in the save is of your side")
    assert warned(opened(many_nations, "allied"), "no tables", "Partisan")
    with pytest.raises(InputError, match="unknown side 'rusian'; did you mean 'russian'"):
        opened(many_nations, "rusian")


def test_a_side_is_needed_only_where_there_are_two_or_something_is_concealed(many_nations):
    with pytest.raises(SideNeededError) as refused:
        open_save(many_nations.content(), "game.vsav")
    assert refused.value.nations == ("axis-minor", "finnish", "german", "italian", "nk", "partisan", "russian")
    assert at(one_stack(RUSSIANS, side=None), "H5") == ["friend squad 4-4-7"]
    for other in (question_mark("ru", "pw"), RIFLES.hidden("pw")):
        with pytest.raises(SideNeededError, match="has russian units"):
            one_stack(RUSSIANS, other, side=None)


def test_waiting_units_are_given_their_entries():
    save = Save(SavedBoard("village"))
    for x, counter in enumerate(
        [RIFLES] * 3 + [SERGEANT, weapon("ge", "LMG"), RIFLES.broken(), vehicle("ge"), RUSSIANS]
    ):
        save.put((50 * x, 100), counter)
    answer = opened(save, entries=["south", "north=4-6-7 + LMG, 9-1"])
    assert [(each.entry, each.stack) for each in answer.scenario.waiting] == [
        ("north", "4-6-7 + LMG, 9-1"),
        ("south", "2 x 4-6-7"),
    ]
    assert warned(answer, "off the boards", "your T-34 M41, broken 4-6-7; 1 unit of the enemy")
    for entry, words in (("north=4 x 4-6-7", "no more of 4-6-7"), ("north=9-1 + DC", "no DC"), ("nort", "'north'")):
        with pytest.raises(InputError, match=words):
            opened(save, entries=[entry])
