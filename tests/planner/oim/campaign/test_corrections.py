"""Correcting the set-up of a campaign that has started, and the versions of its file."""

from pathlib import Path

import pytest

from planner.files import validate
from planner.oim.campaign import Campaign, Refused, Setup, read_campaign, sample_campaign
from planner.oim.campaign.corrections import corrected
from planner.oim.campaign.file_format import setup_data
from rules.errors import InputError
from tests.support.oim_campaigns import do, fight, game, hexes, march, strengths

STORED = Path(__file__).parents[3] / "stored"


def correct(campaign, area=None, **settings):
    data = setup_data(campaign.setup) | {"seed": None} | settings
    return corrected(campaign, validate(data | {"map": data["map"] | (area or {})}, Setup))


def battle():
    return march(game(crown="skirmish 6 at 4,3", ottomans="skirmish 6 at 4,4"), Cr1="4,4")


def test_a_correction_keeps_the_log_and_the_die_and_notes_the_old_values():
    sample = sample_campaign()
    new, effects = correct(sample, name="Moldavia", turns=9)
    assert (new.setup.seed, new.log[:-1], new.report().forces, effects) == (
        1653,
        sample.log,
        sample.report().forces,
        [],
    )
    assert new.log[-1].text.endswith("name from The road to Iasi to Moldavia; turns from none to 9.")
    assert new.report("crown").news == sample.report("crown").news
    assert Campaign.open(new.text.encode(), "file") == new


def test_a_town_is_moved_and_the_battle_that_was_logged_by_its_name_stays():
    campaign = do(fight(battle(), "Iasi", "crown", crown=0, ottomans=0), "retreat", hex="Iasi", to="Suceava")
    assert hexes(correct(campaign, {"towns": "Suceava 1,1; Iasi 5,5"}).campaign) == {"Cr1": "4,4", "Ot1": "1,2"}


def test_the_umpire_is_told_what_a_correction_does_to_the_score():
    """In the sample the Crown and Muscovy hold both towns, for 5 PK each. Nobody has been to 1,1."""
    effects = correct(sample_campaign(), {"towns": "Suceava 1,1; Iasi 4,4"}).effects
    assert effects == ["The Crown: 1 PK in place of 6.", "Muscovy: 9 PK in place of 14."]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ps": 50}, r"entry 1 \(form, turn 1\): the forces have"),
        ({"area": {"impassable": "4,3"}}, r"entry 5 \(route, turn 1\): Cr1 .* impassable"),
        ({"area": {"layout": "odd columns down"}}, r"entry 6 \(route, turn 1\): .* not adjacent"),
    ],
)
def test_a_correction_that_would_break_an_entry_names_it(change, cause):
    with pytest.raises(Refused, match=cause):
        correct(sample_campaign(), **change)


def test_a_correction_must_change_something_and_leave_a_set_up_that_can_be_played():
    with pytest.raises(InputError, match="already has"):
        correct(sample_campaign())
    with pytest.raises(InputError, match="a player in each alliance"):
        correct(sample_campaign(), players=[{"faction": "crown", "starts": "4,1"}])


def test_a_file_says_version_2_only_if_it_uses_a_new_key():
    division = game(crown="division 20 at 3,3", ottomans="skirmish 6 at 7,7")
    old = [sample_campaign(), do(division, "route", force="Cr1", hexes="stay"), correct(division, turns=3).campaign]
    settings = [{"ps_alone": True}, {"adjacent_retreat": True}, {"least_ps": {"podjazd": 4}}]
    new = [correct(division, **setting).campaign for setting in settings] + [
        game(crown="division 20 at 3,3 alone", ottomans="skirmish 6 at 7,7"),
        do(division, "detach", division="Cr1", ps=4, ps_alone=True),
        do(division, "ps-alone", force="Cr1").undo(),
        do(battle(), "result", hex="4,4", ps_lost={"crown": 0, "ottomans": 0}),
    ]
    assert [each.text.splitlines()[1] for each in old + new] == ["version: 1"] * 3 + ["version: 2"] * 7
    for campaign in new:
        for version in "12":
            assert Campaign.open(campaign.text.replace("version: 2", f"version: {version}").encode(), "f") == campaign


def test_a_campaign_of_the_first_format_is_written_back_as_it_was():
    assert read_campaign(STORED / "campaign-1.yaml").text == (STORED / "campaign-1.yaml").read_text("utf-8")


def test_the_second_format_opens_whole():
    campaign = read_campaign(STORED / "campaign-2.yaml")
    assert campaign.text == (STORED / "campaign-2.yaml").read_text("utf-8")
    # Cr1 detaches 8 of 40. Cr2 loses 11 × 17 ÷ 25 = 7, and with 4 of the 5 that it needs, the rest. Ot1 loses 3.
    assert strengths(campaign) == {"Cr1": 32, "Cr3": 8, "Ot1": 11}
    # 11 PS lost give 1 PK. A strategic victory gives 2, and 3 PS lost give 3.
    assert (campaign.report().final_pk, campaign.report().winners) == ({"crown": 1, "ottomans": 5}, ("ottomans",))
