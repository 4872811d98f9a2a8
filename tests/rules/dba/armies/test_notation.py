"""Army lists as players type them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dba.armies.army import ArmyText, read_army
from rules.dba.armies.lists import variants
from rules.dba.editions import Edition
from rules.errors import InputError
from tests.support.real_data import DATA

ROMANS = "1xCv (Gen), 1xCv, 6x4Bd, 2xSp or 4Ax, 2xPs"


def army(text, edition="3.0"):
    return read_army(ArmyText(list=text), Edition(edition))


@pytest.mark.parametrize(
    "text",
    [
        ROMANS,
        ROMANS + ".",
        ROMANS.lower(),
        ROMANS.upper(),
        ROMANS.replace(", ", "\n"),
        ROMANS.replace(", ", "\r\n"),
        ROMANS.replace(", ", " "),
        ROMANS.replace(", ", ","),
        ROMANS.replace(", ", "; "),
        ROMANS.replace(", ", " + "),
        ROMANS.replace(", ", " | "),
        ROMANS.replace(", ", " - "),
        ROMANS.replace(", ", "\t"),
        ROMANS.replace(" ", "\u00a0"),
        ROMANS.replace(" ", "\n"),
        "- " + ROMANS.replace(", ", "\n- "),
        "* " + ROMANS.replace(", ", "\n* "),
        "•" + ROMANS.replace(", ", "\n•"),
        "[list][*]" + ROMANS.replace(", ", "[*]") + "[/list]",
        "1. 1xCv (Gen)\n2. 1xCv\n3. 6x4Bd\n4. 2xSp or 4Ax\n5. 2xPs",
        "1 x 3Cv (Gen), 1 x 3Cv, 6 x 4Bd, 2 x 4Sp or 4Ax and 2 x 2Ps",
        "1×Cv Gen 1×Cv 6×4Bd 2×Sp or 4Ax 2×Ps",
        "1 Cv (Gen), 1 Cv, 6 4Bd, 2 Sp or 4Ax, 2 Ps",
        "1 3Cv Gen 1 3Cv 6 4Bd 2 4Sp or 4Ax 2 2Ps",
        "1*Cv(Gen), 1*Cv, 6*4Bd, 2*Sp/4Ax, 2*Ps",
        "1x Cv [Gen], 1x Cv, 6x 4 Bd, 2x (Sp or 4Aux), 2x Ps",
        "1 xCv (General), 1 xCv, 6 x4Bd, 2 xSp or 4Ax, 2 xPs",
        "Cv (Gen), Cv, 4Bd x6, Sp or 4Ax x 2, Psx2",
        "Cv(G) x1 Cv x1 4Bd x6 Sp/4Ax x2 Ps x2",
        "| 1 | Cv (Gen) |\n| 1 | Cv |\n| 6 | 4Bd |\n| 2 | Sp or 4Ax |\n| 2 | Ps |",
        "Cv (Gen)\t1\nCv\t1\n4Bd\t6\nSp or 4Ax\t2\nPs: 2",
        "General: Cv\n1xCv\n6x4Bd\n2xSp or 4Ax\n2xPs",
        "Gen: 1xCv, Equites: 1xCv, Legionaries: 6x4Bd, Triarii: 2xSp or 4Ax, Velites: 2xPs",
        "1xCv C-in-C\nCavalry:\n1xCv\nFoot:\n6x4Bd\n2xSp or 4Ax\n2xPs",
        "2xCv (incl. Gen), 6x4Bd, 2xSp or 4Ax, 2xPs",
        "2xCv (1 Gen), 6x4Bd, 2xSp or 4Ax, 2xPs",
        "1xCv-Gen, 1xCv, 6x4Bd, 2xSp o 4Ax, 2xPs",
        "1xCv, 1xCv, 6x4Bd, 2xSp or 4Ax, 2xPs",
        "1×Cavalry (Gen), 1×Cavalry, 6×Blades, 2×Spears or Auxilia, 2×Psiloi",
        "1 Cavalry General, 1 Cavalry, 6 solid Blades, 2 Spears or Aux, 2 Psiloi (archers)",
        "1 x General (Cv), 1 x equites (Cv), 6 x hastati/principes (4Bd), 2 x triarii (Sp) or allies (4Ax), "
        "2 x archers or slingers (Ps).",
        "1 x General\n(Cv), 1 x cavalry (Cv), 6 x Romans, Latins or\nItalians (4Bd), 2 x veteran\nspearmen (Sp) or "
        "Spanish\nfoot (4Ax), 2\nx sling and javelin men (Ps)",
        "1 x General on horseback (Cv), 1 x general's guard (Cv), 6 x legionaries (Blades), 2 x others (Sp or 4Ax), "
        "2 x Ps (bowmen)",
        "1xCv (Gen), 1xCv (2nd ala), 6x4Bd (from 275 BC, or so), 2xSp or (if allied) 4Ax, 2xPs (Cretans)",
        "1xCv (Gen), 1xCv, 6x4Bd, 2xSp (or 4Ax if in Spain), 2xPs",
        "1 x General (Cv), 1 x cavalry, knights or allies (Cv), 6x4Bd, 2xSp or 4Ax, "
        "2 x archers, slingers and others (Ps)",
        "1xCv (Gen), 1 x cavalry with bows, 6xBd(S), 2xSp or 4Ax, 2xPs",
        f"{ROMANS}, 1xCamp",
        f"{ROMANS} + camp",
        f"{ROMANS}\nCamp: 1 x camp followers",
        f"{ROMANS}\n1 x Camp Followers (CF)\nTotal: 12 elements",
        f"Romans: {ROMANS}",
        f"II/33 Polybian Roman Army 275-105 BC {ROMANS}",
        f"II/33 Polybian Roman 275 BC - 105 BC (DBA 3.0)\n\n{ROMANS}",
        f"**Knights of El Cid, 1094**\n{ROMANS}",
        f"[b]My 15mm Romans[/b]\n{ROMANS}",
        f"Book 2 army 33\n{ROMANS}",
        f"II/33 Romans\n{ROMANS}.\nTerrain type: Arable. Aggression: 3.\nEnemies: II/32a. Allies: II/40 or II/39a.",
    ],
)
def test_every_way_of_typing_a_list_gives_the_same_army(text):
    assert str(army(text)) == ROMANS


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("1 x General (Cv or 4Bd)", "1xCv or 4Bd (Gen)"),
        ("1 x General in chariot (LCh) or on foot (3Bd)", "1xLCh or 3Bd (Gen)"),
        ("1 x General (LCh, Cv or 3Kn)", "1xLCh or Cv or 3Kn (Gen)"),
        ("1xAx(F) or Bd (f) (Gen)", "1x3Ax or 3Bd (Gen)"),
        ("1xCv or 1x4Bd (Gen)", "1xCv or 4Bd (Gen)"),
        ("1xCv (Gen) or 4Bd (Gen)", "1xCv or 4Bd (Gen)"),
        ("1x3/4Ax (Gen)", "1x3Ax or 4Ax (Gen)"),
        ("1x 3 or 4Ax (Gen)", "1x3Ax or 4Ax (Gen)"),
        ("1x3Kn//4Bd (Gen)", "1x3Kn//4Bd (Gen)"),
        ("1 x General (3Kn // 4Bd)", "1x3Kn//4Bd (Gen)"),
        ("1x3Kn/4bd (Gen)", "1x3Kn/4Bd (Gen)"),
        ("1xCv or LH//3Bw (Gen)", "1xCv or LH//3Bw (Gen)"),
        ("1x3/4Kn//4Bd (Gen)", "1x3Kn//4Bd or 4Kn//4Bd (Gen)"),
        ("1xCv/LH (Gen)", "1xCv or LH (Gen)"),
        ("1xMtd-3Bw or 4Mtd-Lb or mtd 4cb (Gen)", "1xMtd-3Bw or Mtd-4Lb or Mtd-4Cb (Gen)"),
        ("1xLh or 4BD or Cp or 2Cm or 3Cm (Gen)", "1xLH or 4Bd or CP or LCm or Cm (Gen)"),
        ("1x fast Pk or Ax (fast) or solid Hordes (Gen)", "1x3Pk or 3Ax or 7Hd (Gen)"),
        ("1x Numidian light horse or scythed chariots (Gen)", "1xLH or SCh (Gen)"),
    ],
)
def test_options(text, read):
    assert str(army(text)) == read


def mixes(text):
    """The sets of codes that each variant offers, without the general and the 8 Bd that fill the list."""
    found = army(f"1xCv (Gen), 8x4Bd, {text}")
    assert not found.fault
    return [[(entry.number, *map(str, entry.options)) for entry in way[2:]] for way in variants(found.series)]


def test_one_count_is_any_mix_and_two_counts_are_all_or_none():
    assert mixes("3x Sp or Ps") == [[(3, "Sp", "Ps")]]
    assert mixes("3x Sp or 3x Ps") == mixes("3 Sp or 3 Ps") == [[(3, "Sp")], [(3, "Ps")]]
    assert mixes("3 x foot (all Sp or all Ps)") == mixes("3x all Sp or all Ps") == [[(3, "Sp")], [(3, "Ps")]]


@pytest.mark.parametrize("leader", ["Général", "wódz"])
def test_the_general_in_other_languages(leader):
    assert str(army(f"11xSp, 1 x {leader} (Cv)")) == "11xSp, 1xCv (Gen)"


@pytest.mark.parametrize(
    "text",
    [
        "3xSp or (2xCv + 1xEl or Art)",
        "3xSp or [2xCv, 1xEl or Art]",
        "(3xSp) or (2xCv and 1xEl or Art)",
        "3xSp or 2xCv + 1xEl or Art",
        "3xSp or 2xCv & 1xEl or Art",
        "3xSp (or 2xCv + 1xEl or Art)",
        "3xSp\nor (if in India) (2xCv + 1xEl or Art)",
        "either 3 x hoplites (Sp) or [2 x horse (Cv) + 1 x elephant (El) or engine (Art)]",
    ],
)
def test_brackets_and_plus_join_parts_that_are_taken_together(text):
    assert mixes(text) == [[(3, "Sp")], [(2, "Cv"), (1, "El", "Art")]]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1xCv, 11xSp", "the first is taken as the general: Cv"),
        ("12xSp (Gen)", "One of 12xSp is taken as the general"),
        ("1xCv (Gen), 11xAx", "solid 4Ax, not 3Ax"),
        ("1xCv (Gen), 11 x archers", "'archers' is taken as 4Bw"),
        ("1xCv (Gen), 10xSp, Ps", "taken as one element: Ps"),
        ("1xCv (Gen), 11xSp (hoplites)", "'hoplites'"),
        ("1xCv (Gen), 11xSp, 1xCamp", "Not part of the twelve: '1xCamp'"),
        ("1xCv (Gen), 11xSp\nAllies: II/5b", "'Allies: II/5b'"),
        ("1xCv (Gen), 9xSp, 2xPs or 3x3Ax", "can include 3x3Ax"),
    ],
)
def test_nothing_is_assumed_or_dropped_in_silence(text, note):
    found = army(text)
    assert not found.fault
    assert note in " ".join(found.notes)


def test_a_plain_list_needs_no_notes():
    assert army(ROMANS).notes == ()


@pytest.mark.parametrize(
    "text",
    [
        f"II/33 Romans\n{ROMANS}\nTerrain Type: Arable. Aggression: 3.",
        f"II/33 Romans (Arable, Ag 3): {ROMANS}",
        f"II/33 Romans: {ROMANS}. (Arable Ag: 3)",
        f"II/33 Romans (Ag 3; Arable)\n{ROMANS}",
        f"II/33 Romans\n{ROMANS}\nTerrain - Arable\nAggression - 3",
        f"II/33 Romans\nHome: arable\nAgg. 3\n{ROMANS}",
    ],
)
def test_a_list_may_state_its_name_home_and_aggression(text):
    found = army(text)
    assert (found.name, found.topography, found.aggression) == ("II/33 Romans", "arable", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1x3Kn or Cvor LH (Gen)", "column 10: 'Cvor': did you mean 'Cv or'?"),
        ("1xCv (Gen)\n2x3A/4Ax", "line 2, column 3: unknown troop type '3A'; did you mean '3Ax'?"),
        ("1xCv (Gen), 2xElefants", "did you mean 'elephants'?"),
        ("1xCv (Gen), 2xSp or Pz", "column 21: unknown troop type 'Pz'"),
        ("1xCv (Gen), 2 x legionaries", "give its code"),
        ("1xCv (Gen), 6Sp", "did you mean Sp, 8Sp or 6xSp?"),
        ("1xCv (Gen), 2x3Sp", "3Sp exists only in DBA 2.2"),
        ("1xCv (Gen), 2xMtd-El", "El cannot be mounted infantry"),
        ("1x3Cv or 3(4Ax (Gen)", "column 11: the bracket"),
        ("1xCv (Gen)), 2xSp", "column 11: this ')' closes no bracket"),
        ("1xCv (Gen), 2xSp or", "'or'"),
        ("1xCv (Gen), 2x", "column 13: a troop type is missing"),
        ("1xCv (4Bd)", "did you mean 'Cv or 4Bd'?"),
        ("1 x General, 11xSp", "the general needs a troop type"),
        ("1xCv (Gen), 0xSp", "a count is from 1 to 99"),
        ("1xCv (Gen), " + "9" * 4400 + "xSp", "a count is from 1 to 99"),
        ("1xCv (Gen), 2-4xSp", "column 13: give one count"),
        ("1xCv (Gen), 1.5xSp", "give one count"),
        ("1xCv (Gen), 11xSp. Aggression: 7", "aggression is from 0 to 4"),
        ("1xCv (Gen), 11xSp. Terrain: Hily", "did you mean 'hilly'?"),
        ("", "there are no troops"),
        ("hello", "there are no troops"),
        ("(" * 50, "nested more than"),
        ("1xSp, " * 200, "more than 100 entries"),
        ("2xSp or 2xPs, " * 40, "combinations"),
        ("x" * 6000, "longer than"),
    ],
)
def test_a_slip_is_refused_with_its_place_and_a_fix(text, message):
    with pytest.raises(InputError) as refusal:
        army(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("code", ["8Sp", "5Hd", "Mtd-3Bw", "3Pk", "CP"])
def test_types_that_came_with_the_third_edition(code):
    assert not army(f"1xCv (Gen), 11x{code}").fault
    with pytest.raises(InputError, match=r"only in DBA 3\.0"):
        army(f"1xCv (Gen), 11x{code}", "2.2")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1xCv (Gen), 10xSp", "makes 11 elements"),
        ("1xCv (Gen), 12xSp", "makes 13 elements"),
        ("1xCv (Gen), 8xSp, 2xPs or 4xPs", "makes 11 or 13 elements"),
        ("1xCv (Gen), 1xSp (Gen), 10xSp", "2 generals"),
    ],
)
def test_a_list_that_cannot_make_twelve_gives_its_count(text, fault):
    assert fault in army(text).fault


PIECES = "1x 2x 3 x2 Cv 4Bd 3/4Ax Sp or / // + , ( ) [ ] Gen (Gen) (ally) Blades word : \n and 12 . camp Mtd- Allies:"


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=14).map(" ".join) | st.text(max_size=40))
def test_any_text_is_refused_cleanly_or_survives_writing_and_reading(text):
    try:
        found = army(text)
    except InputError:
        return
    assert variants(army(str(found)).series) == variants(found.series)


@pytest.fixture(scope="module")
def real_lists():
    path = DATA / "dba" / "armies.jsonl"
    if not path.is_file():
        pytest.skip("the real army lists are not here; set PLANNER_TEST_DATA to run this test")
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_real_lists_are_read_or_refused_with_a_place(real_lists):
    read = []
    for row in real_lists:
        try:
            found = army(f"{row['title']}\n{row['list']}", row["edition"])
        except InputError as error:
            refusal = str(error)
        else:
            refusal = ""
            assert found.name == " ".join(row["title"].split()).strip(" .")
            if row["simple_total"] == 12:
                assert not found.fault
                read.append(row)
        assert not refusal or (
            refusal.startswith("line 2, column") and ("did you mean" in refusal or "close it" in refusal)
        )
    assert len(read) >= 0.98 * sum(row["simple_total"] == 12 for row in real_lists)
