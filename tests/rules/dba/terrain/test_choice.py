"""The choice of features, the going of each kind, and the other edition."""

import pytest

from rules.dba.editions import Edition, Scale, read_length
from rules.dba.features.kinds import FeatureKind, read_kind
from rules.dba.features.topographies import Topography
from rules.dba.other_edition import differences, in_edition
from rules.dba.referee import check
from rules.dba.terrain.choice import choices_of, why_not_a_choice
from tests.support.dba_terrain import block, found, levels, line, oval, table

RULE = "choice of features"


def faults(edition, topography, features):
    return why_not_a_choice(
        [read_kind(name) for name in features.split(", ")], Edition(edition), Topography(topography)
    )


@pytest.mark.parametrize(
    ("edition", "topography", "kinds"),
    [
        (
            "3.0",
            "arable",
            "boggy, bua, difficult hill, enclosure, gentle hill, plough, river, road, scrub, waterway, wood",
        ),
        ("3.0", "forest", "bua, gentle hill, marsh, river, wood"),
        ("3.0", "hilly", "bua, difficult hill, river, road, wood"),
        ("3.0", "steppe", "bua, gentle hill, gully, river, rocky, scrub"),
        ("3.0", "dry", "bua, difficult hill, dunes, oasis, rocky, scrub"),
        ("3.0", "tropical", "bua, enclosure, gully, marsh, river, road, wood"),
        ("3.0", "littoral", "bua, difficult hill, dunes, marsh, river, road, waterway, wood"),
        ("2.2", "arable", "bua, gentle hill, river, road, steep hill, waterway, wood"),
        ("2.2", "forest", "gentle hill, marsh, river, wood"),
        ("2.2", "hilly", "bua, river, road, steep hill, wood"),
        ("2.2", "steppe", "bua, gentle hill, river, rough"),
        ("2.2", "dry", "bua, dunes, oasis, rough, steep hill"),
        ("2.2", "tropical", "bua, marsh, river, road, rough, wood"),
        ("2.2", "littoral", "bua, dunes, marsh, river, steep hill, waterway, wood"),
    ],
)
def test_what_each_topography_offers(edition, topography, kinds):
    offered = {kind for choice in choices_of(Edition(edition), Topography(topography)) for kind in choice.picks}
    assert ", ".join(sorted(offered)) == kinds


@pytest.mark.parametrize(
    ("edition", "topography", "features", "reason"),
    [
        ("3.0", "arable", "city, wood, road", None),
        ("3.0", "arable", "plough, plough, plough, wood, road", None),
        ("3.0", "arable", "city, plough, wood", None),
        ("3.0", "arable", "plough, wood, road, river", "needs 1 BUA or 2 pieces of plough"),
        ("3.0", "arable", "plough, plough, wood", "1 optional feature; it needs 2 or 3"),
        ("3.0", "arable", "city, wood, road, river, scrub", "4 optional features"),
        ("3.0", "arable", "city, gentle hill, road", "no feature is bad or rough going"),
        ("3.0", "arable", "plough, plough, gentle hill, road", "no feature is bad or rough going"),
        ("3.0", "arable", "city, wood, road, road", None),
        ("3.0", "arable", "hamlet, road, road, road", "3 roads; the most is 2"),
        ("3.0", "arable", "city, river, river", "2 rivers; the most is 1"),
        ("3.0", "arable", "city, waterway, waterway", "2 waterways; the most is 1"),
        ("3.0", "arable", "city, wood, marsh", "arable terrain has no marsh"),
        ("3.0", "forest", "wood, wood, wood", None),
        ("3.0", "forest", "wood, wood, wood, wood", "4 woods; the most is 3"),
        ("3.0", "forest", "wood, city, fort", "2 BUAs; the most is 1"),
        ("3.0", "steppe", "gentle hill, gentle hill, gentle hill, river", "steppe terrain takes at most 2"),
        ("3.0", "steppe", "gentle hill, gully, gully", "2 gullies; the most is 1"),
        ("3.0", "dry", "rocky, scrub, dunes, oasis", None),
        ("3.0", "dry", "rocky, scrub, scrub, dunes, oasis", "takes only 1 or 2 of rocky ground and scrub"),
        ("3.0", "dry", "rocky, oasis, oasis", "2 oases; the most is 1"),
        ("3.0", "littoral", "waterway, marsh, marsh, dunes", None),
        ("3.0", "littoral", "waterway, marsh, difficult hill", "difficult hill or marsh, but not both"),
        ("3.0", "littoral", "waterway, wood, dunes", "wood or dunes, but not both"),
        ("2.2", "arable", "bua, road, wood, wood, river", None),
        ("2.2", "arable", "road, wood, river", None),
        ("2.2", "arable", "road, wood, wood, wood", "3 woods; the most is 2"),
        ("2.2", "forest", "wood, wood, marsh", "1 optional feature"),
        ("2.2", "littoral", "waterway, marsh, steep hill", "but not both"),
    ],
)
def test_choices(edition, topography, features, reason):
    reasons = faults(edition, topography, features)
    assert reasons == [] if reason is None else len(reasons) == 1 and reason in reasons[0]


def test_going():
    by_going = {
        going: {kind.value for kind in FeatureKind if kind.going == going} for going in ("good", "rough", "bad")
    }
    assert by_going == {
        "good": {"gentle hill", "plough"},
        "rough": {"rocky", "scrub", "boggy", "enclosure", "hamlet"},
        "bad": {"gully", "difficult hill", "steep hill", "wood", "marsh", "dunes", "oasis", "edifice", "rough"},
    }


WOOD, MARSH, HILL = oval("wood", 4, 4, 4, 3), oval("marsh", 11, 4, 4, 3), oval("gentle hill", 11, 11, 4, 3)


def test_discards_count_towards_the_choice():
    assert levels(RULE, MARSH, topography="forest", discarded=[{"kind": "wood"}, {"kind": "city"}]) == ""
    assert levels(RULE, MARSH, topography="forest", discarded=[{"kind": "wood"}]) == "error"
    assert levels(RULE, WOOD, MARSH, HILL, topography="forest", discarded=[{"kind": "oasis"}]) == "error"


def test_with_no_record_of_the_choice_a_part_of_one_is_a_warning():
    assert levels(RULE, WOOD, MARSH, HILL, topography="forest") == ""
    assert levels(RULE, WOOD, MARSH, topography="forest") == "warning"
    assert levels(RULE, WOOD, MARSH, topography="forest", discarded=[]) == "error"
    assert "error" in levels(RULE, WOOD, MARSH, topography="hilly")


def test_2_2_has_no_discards():
    assert levels(RULE, WOOD, MARSH, topography="forest", edition="2.2") == "error"
    assert levels(RULE, WOOD, MARSH, HILL, topography="forest", edition="2.2", discarded=[{"kind": "river"}]) == "error"


def test_doubtful_choices_warn():
    road, river = line("road", [7, 0], [7, 15]), line("river", [0, 6], [15, 6])
    assert levels(RULE, oval("hamlet", 4, 4, 4, 3), HILL, road, topography="arable") == "warning"
    assert levels(RULE, river, HILL, road, topography="arable", edition="2.2") == "warning"


def test_with_no_topography_the_ones_that_fit_are_named():
    assert found(RULE, WOOD, MARSH, HILL) == ["warning: no topography is given; these features suit forest terrain"]
    assert levels(RULE, WOOD, oval("oasis", 11, 4, 4, 3)) == "error"


def test_a_kind_from_the_other_edition_is_named():
    assert found("kinds", oval("steep hill", 4, 4, 4, 3)) == ["error: 3.0 has no steep hill; call it difficult hill"]
    assert found("kinds", oval("plough", 4, 4, 4, 3), edition="2.2") == ["error: 2.2 has no plough"]


def test_a_table_of_3_0_judged_under_2_2():
    # The city reaches 6 from the east edge, and 2.2 allows 5.625.
    city = block("city", 9, 11, 12, 14, gates=[[9, 12]])
    battle = table(oval("scrub", 4, 4, 4, 3), oval("difficult hill", 11, 4, 4, 3), city, topography="dry")
    other = in_edition(battle, Edition.V2)
    assert [feature.kind for feature in other.features] == ["rough", "steep hill", "bua"]
    assert (check(battle).legal, check(other).legal) == (True, False)
    lines = differences(battle, other)
    assert "in 2.2: the scrub counts as rough ground, which is bad going instead of rough going" in lines
    assert [each for each in lines if "only in" in each] == [
        "a fault only in 2.2: the BUA reaches 6 BW from the east edge; "
        "all of it must be within 5.625 BW (900 paces) of two edges"
    ]


def test_a_table_of_2_2_judged_under_3_0():
    features = block("rough", 0, 2, 3, 5), oval("dunes", 11, 4, 4, 3), block("bua", 11, 11, 14, 14)
    battle = table(*features, topography="dry", edition="2.2")
    assert check(battle).legal
    errors = check(in_edition(battle, Edition.V3)).errors
    assert [each.message for each in errors] == ["the scrub is 0 BW from the west edge; it needs 1"]


@pytest.mark.parametrize(
    ("text", "scale", "expected"),
    [
        ("20", "15mm", 20),
        ("80 cm", "15mm", 20),
        ('24"', "15mm", 15.24),
        ("2'", "15mm", 15.24),
        ("4 ft", "25mm", 20.32),
        ("1200mm", "25mm", 20),
        ("76,2 cm", "15mm", 19.05),
    ],
)
def test_lengths(text, scale, expected):
    assert read_length(text, Scale(scale)) == pytest.approx(expected)
