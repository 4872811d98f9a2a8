"""The odds of a fight. Each count is of the 36 rolls, and is worked from the rules."""

from itertools import product

import pytest

from planner.dba.armies.odds import odds
from planner.dba.refusals import NoShotError
from rules.dba.armies.troops import troops
from rules.dba.combat.factors import Fighter
from rules.dba.combat.outcomes import CombatResult, outcomes
from rules.dba.editions import Edition
from rules.dba.features.kinds import Going
from rules.errors import InputError

MOUNTED = "El 3Kn Cv LH SCh Cm"
EVERYONE = f"{MOUNTED} Sp 4Pk 4Bd 4Ax 4Bw Ps 4Wb 7Hd Art WWg"


def rolls(*fighters, **options):
    found = odds(*fighters, **options)
    return [tuple(side.rolls.values()) for side in (found.first, found.second)]


def test_blades_against_knights():
    # +3 each. Blades die on any of 15 losses. Knights die on 6 ties and on 2 doublings (4 to 8 or 9), and recoil on 13.
    assert rolls("4Bd", "3Kn") == [(15, 0, 0), (8, 0, 13)]
    assert odds("4Bd", "3Kn").first.destroyed == 15 / 36
    assert odds("4Bd", "3Kn").no_effect == 0


def test_psiloi_flee_from_spears():
    # +2 against +4. Ps lose 26 rolls, and are doubled in 9: 3 to 6-10, 4 to 8-10 and 5 to 10. Sp lose 6.
    assert rolls("Ps", "Sp", edition="2.2") == [(0, 9, 17), (0, 0, 6)]
    # In 3.0 they also recoil on the 4 ties.
    assert rolls("Ps", "Sp") == [(0, 9, 21), (0, 0, 6)]


def test_only_a_target_that_shoots_back_can_hurt_the_shooter():
    # Bows +4 at cavalry +3: 21 wins, of which 4 to 8-10 and 5 to 10 double.
    assert rolls("4Bw", "Cv", shooting=True) == [(0, 0, 0), (4, 0, 17)]
    # +2 each: 15 wins each, of which 3 to 6-8 and 4 to 8 double.
    assert rolls("4Bw", "4Lb", shooting=True) == [(4, 0, 11), (4, 0, 11)]
    # Fast foot also recoil on the 6 ties.
    assert rolls("4Bw", "3Bw", shooting=True) == [(4, 0, 11), (4, 0, 17)]


@pytest.mark.parametrize(
    ("edition", "own", "enemy", "factor"),
    [
        ("3.0", "4Pk rear", "4Bd", 6),
        ("3.0", "4Pk rear", "Ps", 3),
        ("3.0", "4Pk rear", "4Bw", 6),
        ("3.0", "4Pk rear", "3Kn", 5),
        ("3.0", "4Pk rear", "El", 5),
        ("3.0", "4Pk rear", "Cv", 4),
        ("3.0", "4Pk rear rough", "4Bd", 3),
        ("3.0", "4Wb rear", "Sp", 4),
        ("3.0", "4Wb rear", "3Kn", 2),
        ("3.0", "LH rear", "Cv", 3),
        ("3.0", "Sp rear", "Sp", 4),
        ("3.0", "Sp flank", "4Bd", 5),
        ("3.0", "Sp flank", "Cv", 4),
        ("3.0", "4Bw flank", "Sp", 3),
        ("3.0", "3Bw flank", "Sp", 2),
        ("3.0", "8Sp", "Sp", 5),
        ("3.0", "6Kn", "Cv", 4),
        ("3.0", "4Bd psiloi", "Cv", 3),
        ("3.0", "4Bd, general, uphill, 2 overlaps", "Sp", 5),
        ("3.0", "4Bd in bad going", "Sp", 3),
        ("3.0", "4Bd rough", "Sp", 5),
        ("3.0", "3Ax wood", "Sp", 3),
        ("3.0", "Sp on a difficult hill", "Sp", 2),
        ("3.0", "Sp uphill, gentle hill", "Sp", 5),
        ("3.0", "4Pk rear in rocky ground", "Sp", 3),
        ("3.0", "Cm dunes", "Sp", 3),
        ("3.0", "Cv dunes", "Sp", 1),
        ("3.0", "Cv", "3Ax bad", 3),
        ("3.0", "4Bd camp", "3Kn", 7),
        ("3.0", "Cv camp", "Sp", 3),
        ("3.0", "Sp fort", "4Bd", 8),
        ("3.0", "Art city", "4Bd", 6),
        ("3.0", "camp followers in a camp", "Sp", 4),
        ("3.0", "denizens", "Cv", 0),
        ("2.2", "4Pk rear", "3Kn", 7),
        ("2.2", "4Pk rear", "4Bw", 3),
        ("2.2", "4Pk rear", "Cv", 4),
        ("2.2", "4Wb rear", "El", 3),
        ("2.2", "Sp rear", "3Kn", 5),
        ("2.2", "Sp rear", "4Bd", 4),
        ("2.2", "Sp flank", "4Bd", 4),
        ("2.2", "LH rear", "Cv", 2),
        ("2.2", "4Bd psiloi", "4Wb", 6),
        ("2.2", "4Ax psiloi", "Cv", 3),
        ("2.2", "4Bd psiloi", "Sp", 5),
        ("2.2", "6Kn", "Sp", 3),
        ("2.2", "Cv", "3Ax bad", 1),
        ("2.2", "Art", "Sp", 2),
        ("2.2", "Sp bua", "4Bd", 7),
        ("2.2", "followers", "Cv", 1),
    ],
)
def test_factors_and_modifiers(edition, own, enemy, factor):
    assert odds(own, enemy, edition).first.factor == factor


def test_factors_in_shooting():
    assert odds("4Bw general", "4Bd general", shooting=True).first.factor == 2
    assert odds("4Bw", "4Bd", shooting=True).second.factor == 4
    assert odds("4Bw", "4Bd", "2.2", shooting=True).second.factor == 5
    assert odds("Art", "Sp", "2.2", shooting=True).first.factor == 4


def enemies_that(loser, edition, going, **wanted):
    """Those against whom `loser` has these outcomes."""
    own, *enemies = (Fighter(troops(Edition(edition))[code], Going(going)) for code in [loser, *EVERYONE.split()])
    return {enemy.troop.code for enemy in enemies if wanted.items() <= outcomes(own, enemy)[0]._asdict().items()}


@pytest.mark.parametrize(
    ("loser", "good", "bad", "old_good", "old_bad"),
    [
        ("El", "Ps 4Ax LH", "Ps 4Ax LH", "Ps 4Ax LH", "Ps 4Ax LH"),
        ("SCh", EVERYONE, EVERYONE, EVERYONE, EVERYONE),
        ("3Kn", "El SCh Cm LH", "El SCh Cm LH", "El SCh LH", EVERYONE),
        ("Cm", "SCh", EVERYONE, "", ""),
        ("Cv", "", "", "", ""),
        ("LH", "", "", "", ""),
        ("Sp", "3Kn SCh 4Wb", "4Wb", "3Kn SCh LH El 4Wb", "4Wb"),
        ("4Pk", "3Kn SCh 4Wb", "4Wb", "3Kn SCh LH El 4Wb", "4Wb"),
        ("4Bd", "3Kn SCh 4Wb", "4Wb", "3Kn SCh 4Wb", "4Wb"),
        ("4Ax", "3Kn", "", "3Kn", ""),
        ("4Wb", "3Kn SCh", "", "3Kn SCh El", ""),
        ("4Bw", MOUNTED, MOUNTED, MOUNTED, MOUNTED),
        ("Ps", "3Kn Cv Cm", "", "3Kn Cv Cm", ""),
        ("7Hd", "3Kn El 4Wb", "4Wb", "3Kn El SCh 4Wb", "4Wb"),
        ("WWg", "El", "El", "El", "El"),
        ("Lit", "", "", "El", "El"),
        ("Art", EVERYONE, EVERYONE, EVERYONE, EVERYONE),
    ],
)
def test_quick_kills(loser, good, bad, old_good, old_bad):
    cases = product(("3.0", "2.2"), ("good", "bad"))
    for (edition, going), expected in zip(cases, (good, bad, old_good, old_bad), strict=True):
        assert enemies_that(loser, edition, going, beaten=CombatResult.DESTROYED) == set(expected.split())


@pytest.mark.parametrize(
    ("loser", "going", "case", "outcome", "enemies"),
    [
        ("Cv", "good", "doubled", "flees", "Sp 4Pk 7Hd Art"),
        ("Cv", "rough", "doubled", "flees", "Art"),
        ("LH", "rough", "doubled", "flees", "Sp 4Pk 4Bd 4Ax 4Wb 7Hd Art WWg"),
        ("LH", "bad", "doubled", "flees", ""),
        ("Ps", "good", "doubled", "flees", "Sp 4Pk 4Bd 4Wb 7Hd Art WWg"),
        ("Ps", "rough", "doubled", "flees", "3Kn Cv LH Cm Sp 4Pk 4Bd 4Wb 7Hd Art WWg"),
        ("Ps", "good", "doubled", "recoils", "El SCh"),
        ("Cv", "rough", "beaten", "flees", "SCh"),
        ("LH", "good", "beaten", "flees", "SCh"),
        ("Cv", "bad", "beaten", "flees", EVERYONE),
        ("Cm", "good", "beaten", "flees", "El"),
        ("El", "good", "beaten", "flees", "El"),
        ("Mtd-4Bd", "bad", "beaten", "destroyed", EVERYONE),
        ("Mtd-4Bd", "rough", "beaten", "destroyed", "4Wb"),
        ("7Hd", "good", "beaten", "recoils", ""),
        ("WWg", "good", "beaten", "recoils", ""),
        ("CP", "good", "beaten", "stands", EVERYONE),
        ("Cv", "good", "tied", "recoils", "Sp 4Pk 4Bd 4Ax 4Bw 4Wb 7Hd Art WWg"),
        ("3Bd", "good", "tied", "recoils", "Sp 4Pk 4Bd 4Ax 4Bw 4Wb 7Hd Art WWg"),
        ("4Kn", "good", "tied", "recoils", "3Kn Sp 4Pk 4Ax 4Bw 4Wb 7Hd Art WWg"),
        ("4Ax", "good", "tied", "stands", EVERYONE),
    ],
)
def test_who_flees_recoils_or_stands(loser, going, case, outcome, enemies):
    assert enemies_that(loser, "3.0", going, **{case: CombatResult[outcome.upper()]}) == set(enemies.split())


@pytest.mark.parametrize(
    ("shooter", "target", "edition", "fate"),
    [
        # +4 against +2 wins 26 rolls, and doubles in 9.
        ("Art", "LH", "3.0", (9, 17, 0)),
        ("4Bw", "LH", "3.0", (9, 0, 17)),
        # +2 each: 15 wins, of which 4 double, and 6 ties.
        ("4Bw", "Ps", "3.0", (0, 4, 17)),
        # +4 against +3 wins 21, and doubles in 4.
        ("4Bw", "SCh", "3.0", (4, 17, 0)),
        ("Art", "Cv", "3.0", (4, 0, 17)),
        ("4Bw", "SCh", "2.2", (15, 0, 0)),
    ],
)
def test_results_of_shooting(shooter, target, edition, fate):
    assert rolls(shooter, target, edition=edition, shooting=True) == [(0, 0, 0), fate]


@pytest.mark.parametrize(
    ("first", "second", "fates", "idle"),
    [
        # +3 against +4. Lb die on all 10 losses. Kn die on 5 ties and 4 doublings, and recoil on 17.
        ("3Kn", "4Lb", [(9, 0, 17), (10, 0, 0)], 0),
        # +5 against +4 wins 21, of which 5 to 10 or 11 double, and loses 10.
        ("4Bd", "4Bd overlap", [(0, 0, 10), (2, 0, 19)], 5),
        ("4Bd", "4Bd flanked", [(0, 0, 10), (21, 0, 0)], 5),
        ("4Bd", "4Bd attacked in the rear", [(0, 0, 10), (21, 0, 0)], 5),
        ("4Bd", "denizens city", [(0, 0, 10), (21, 0, 0)], 5),
        # +5 against +3 wins 26 and ties 4.
        ("4Bd", "4Bd hit on both flanks", [(0, 0, 6), (26, 0, 0)], 4),
        ("4Bd", "4Bd flanked, overlapped", [(0, 0, 6), (26, 0, 0)], 4),
        ("4Bd", "denizens city, 2 attackers", [(0, 0, 6), (26, 0, 0)], 4),
        # Fast foot must recoil on those ties too, and trapped they cannot.
        ("4Bd", "3Bd both flanks", [(0, 0, 6), (30, 0, 0)], 0),
        # Beaten hordes stand, so only a doubling destroys them: +2 against +5 is 3 to 6-11, 4 to 8-11, 5 to 10-11.
        ("4Bd", "7Hd flanked", [(0, 0, 3), (12, 0, 0)], 21),
        # +5 against +8 loses 30, ties 3 and wins 3. Only 6 to 12-14 and 7 to 14 are doublings.
        ("El", "Sp fort", [(30, 0, 0), (3, 0, 0)], 3),
        ("4Bd", "Sp fort", [(4, 0, 26), (3, 0, 0)], 3),
        # +5 each: 15 wins each and no doubling. Elephants recoil from a camp, and the garrison has no quick kill.
        ("4Bd", "4Ax camp", [(0, 0, 15), (15, 0, 0)], 6),
        ("El", "4Ax camp", [(0, 0, 15), (15, 0, 0)], 6),
        ("4Bd 2 overlaps", "4Wb camp", [(0, 0, 15), (15, 0, 0)], 6),
        # A litter at +4 stands when beaten, but with enemies on two edges it dies on the 5 ties, beside 2 doublings.
        ("4Bd", "Lit flanked", [(0, 0, 10), (7, 0, 0)], 19),
    ],
)
def test_flank_attacks_and_assaults(first, second, fates, idle):
    assert rolls(first, second) == fates
    assert odds(first, second).no_effect == idle / 36


def test_three_bows_shoot_at_blades():
    # +2 against 4 - 2: 15 wins, of which 4 double.
    assert rolls("4Bw", "4Bd, 3 shooters", shooting=True) == [(0, 0, 0), (4, 0, 11)]
    assert rolls("4Bw", "4Bd 2 overlaps", shooting=True) == [(0, 0, 0), (4, 0, 11)]


@pytest.mark.parametrize(
    ("shooter", "target", "reason"),
    [
        ("4Bw marsh", "3Kn", "from a marsh"),
        ("WWg in a river", "3Kn", "from a river"),
        ("4Bw gully", "3Kn", "from a gully"),
        ("4Bw", "Ps gully", "wholly in a gully"),
        ("4Bw", "Sp flanked", "close combat"),
        ("4Bw flanked", "Sp", "close combat"),
        ("4Bw sacking a city", "Sp", "sacking"),
    ],
)
def test_shots_that_are_not_allowed(shooter, target, reason):
    with pytest.raises(NoShotError, match=reason):
        odds(shooter, target, shooting=True)


@pytest.mark.parametrize(
    ("shooter", "target", "answers"),
    [
        ("4Bw", "Art", False),
        ("WWg", "Art", False),
        ("Art", "Art", True),
        ("Art", "4Bw", True),
        ("4Bw on a river bank", "4Bw wood", True),
        ("4Bw", "4Bw marsh", False),
        ("4Bw", "4Bw river", False),
    ],
)
def test_who_shoots_back(shooter, target, answers):
    assert any(rolls(shooter, target, shooting=True)[0]) == answers


def test_those_whom_any_loss_to_shooting_destroys():
    # +4 against +3 wins 21.
    for target in ("SCh shot in the rear", "Cm wood"):
        assert rolls("4Bw", target, shooting=True)[1] == (21, 0, 0)
    # +4 against 2 + 2 wins 15.
    assert rolls("Art", "denizens city", shooting=True)[1] == (15, 0, 0)


def test_camels_ride_down_psiloi_in_dunes_and_horses_do_not():
    # Cm +3 against +2 win 21. Cv, at +1 there, double 2 rolls (3 to 6 or 7), from which Ps flee.
    assert rolls("Cm", "Ps", going="dunes")[1] == (21, 0, 0)
    assert rolls("Cv", "Ps", going="dunes")[1] == (0, 2, 8)


def test_rolls_that_change_nothing():
    # Blades +5 and hordes +3 tie in 4 rolls, and in 20 the hordes are beaten but not doubled.
    assert odds("4Bd", "7Hd").no_effect == 24 / 36
    assert odds("4Bw", "Cv", shooting=True).no_effect == 15 / 36
    assert odds("Sp", "Cv").no_effect == 0
    # +5 against +5 in an assault, where a tie does nothing.
    assert odds("3Ax camp", "4Bd").no_effect == 6 / 36


def test_ties_and_special_kills():
    # +3 against +4 ties in 5 rolls and doubles in 4.
    assert [odds("3Kn", bows).first.rolls["destroyed"] for bows in ("4Bw", "4Lb", "3Cb")] == [4, 9, 9]
    assert not odds("3Kn charging", "4Bw", "2.2").first.recoils
    assert not odds("Art", "El", shooting=True).second.recoils
    assert odds("4Bw", "El", shooting=True).second.recoils
    assert [bool(odds("4Bw", "7Hd", edition, shooting=True).second.recoils) for edition in Edition] == [True, False]


@pytest.mark.parametrize("edition", Edition)
def test_every_pairing_is_the_same_from_both_sides(edition):
    codes = [code for code, troop in troops(edition).items() if not troop.rides and troop.letters not in ("Lb", "Cb")]
    for one, other in product(codes[::2], codes):
        found = odds(one, other, edition)
        assert found.first == odds(other, one, edition).second


def test_the_older_edition_says_that_it_is_less_certain():
    assert any("less certain" in note for note in odds("4Bd", "3Kn", "2.2").notes)
    assert not any("less certain" in note for note in odds("4Bd", "3Kn").notes)


@pytest.mark.parametrize(
    ("first", "options", "message"),
    [
        ("4Bx", {}, "did you mean"),
        ("3/4Ax", {}, "name one type"),
        ("3Kn//4Bd", {}, "name the one type"),
        ("4Bd uphil", {}, "did you mean 'uphill'"),
        ("4Bd 4 overlaps", {}, "at most 3"),
        ("4Bd 3 flanked", {}, "only two flanks"),
        ("4Bd flanked, 2 overlaps", {}, "each flank counts once"),
        ("4Bd 4 shooters", {}, "at most 3 shooters"),
        ("4Bd", {"shooting": True}, "cannot shoot"),
        ("4Bd", {"edition": "2.2", "going": "rough"}, "no rough going"),
        ("4Bd", {"edition": "4"}, "unknown edition"),
        ("", {}, "unknown troop type"),
    ],
)
def test_bad_input(first, options, message):
    with pytest.raises(InputError, match=message):
        odds(first, "Sp", **options)
