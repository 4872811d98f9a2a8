import pytest

from rules.errors import InputError
from rules.oim.loss_table import loss_band, skirmish_loss
from rules.oim.scoring import awards
from rules.oim.tables import Faction, faction_named, kind_named, place_key

CROWN, MUSCOVY, OTTOMANS, COSSACKS = Faction


def totals(*arguments, **options):
    return [sum(award.pk for award in each) for each in awards(*arguments, **options).values()]


@pytest.mark.parametrize(
    ("ps", "cohesion", "lost", "expected"),
    [(11, 25, 17, 7), (11, 22, 1, 1), (5, 10, 5, 3), (9, 20, 1, 0), (11, 25, 0, 0), (11, 25, 25, 11)],
)
def test_a_skirmish_force_loses_its_share_with_halves_going_up(ps, cohesion, lost, expected):
    """7.48, 0.5, 2.5, 0.45, nothing and everything."""
    assert skirmish_loss(ps, cohesion, lost) == expected


@pytest.mark.parametrize("numbers", [(0, 25, 1), (-3, 25, 1), (11, 0, 0), (11, 25, 26), (11, 25, -1), (10**9, 5, 1)])
def test_impossible_losses_are_refused(numbers):
    with pytest.raises(InputError, match="must be from"):
        skirmish_loss(*numbers)


@pytest.mark.parametrize(
    ("losses", "keep", "gift"),
    [((0,), 6, 0), ((1, 6), 3, 0), ((7, 15), 1, 0), ((16, 30), 0, 0), ((31, 45), 0, 2), ((46, 60), 0, 4)],
)
def test_both_ends_of_each_band(losses, keep, gift):
    assert {loss_band(lost)[2:] for lost in losses} == {(keep, gift)}


def test_bands_scale_with_the_starting_ps():
    """A quarter of 50 is 12½, so 12 is acceptable and 13 is heavy."""
    assert [loss_band(lost, 50).keep for lost in (5, 6, 12, 13)] == [3, 1, 1, 0]
    assert [loss_band(lost, 120).gift for lost in (60, 61, 90, 91)] == [0, 2, 2, 4]


def test_losses_give_14_pk_at_most():
    assert totals({CROWN: 0, MUSCOVY: 7, OTTOMANS: 46, COSSACKS: 60}) == [6 + 4 + 4, 1 + 4 + 4, 0, 0]


def test_towns_go_to_the_alliance_and_the_rest_to_the_player():
    lost = dict.fromkeys(Faction, 20)
    victories = {CROWN: ["historic", "tactical"], COSSACKS: ["strategic"]}
    assert totals(lost, towns=OTTOMANS, secrets=[MUSCOVY], victories=victories) == [3 + 1, 5, 5, 5 + 2]


def test_other_alliances_score_only_their_members():
    assert totals({MUSCOVY: 46}, towns=CROWN, alliances=[[CROWN], [MUSCOVY]]) == [5 + 6 + 4, 0]


def test_nobody_loses_more_than_he_had():
    with pytest.raises(InputError, match="PS lost by Muscovy must be from 0 to 60, not 61"):
        awards({MUSCOVY: 61})


def test_polish_words():
    assert list(map(faction_named, ["Korona", "MOSKWA", "turcja", "Kozacy"])) == list(Faction)
    assert list(map(kind_named, ["Podjazd", "podjazdy", "dywizja"])) == ["skirmish", "skirmish", "division"]
    assert len({*map(place_key, ["Jassy", "Iași", "iasi"])}) == len({*map(place_key, ["Suczawa", "Suceava"])}) == 1
