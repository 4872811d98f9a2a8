"""Generated battlefields."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from shapely import LineString

from planner.dba import InputError, NoBattlefieldError, Request, battlefield, battlefields, check
from planner.dba.terrain.by_hand import moved
from planner.dba.terrain.pieces import outlines
from planner.dba.terrain.pieces.outlines import new_piece
from planner.dba.terrain.placement import modes
from planner.dba.terrain.request import Wish
from planner.dba.terrain.wishes import edge_worths, measure
from planner.files import validate
from planner.progress import Progress
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind
from rules.dba.features.topographies import Topography
from rules.dba.terrain.sizes import size_of, why_wrong_size
from rules.errors import RefereeError
from tests.support.dba_terrain import block, line, table


def made(**asked):
    return battlefield(validate({"seed": 1} | asked, Request))


def kinds(battle):
    return [feature.kind for feature in battle.features]


@pytest.mark.parametrize(("topography", "edition"), list(product(Topography, ["3.0", "2.2"])))
def test_our_own_choice_breaks_not_even_a_soft_rule(topography, edition):
    for seed, size, scale in [(1, "15", "15mm"), (2, "48 in" if edition == "3.0" else "36 in", "25mm")]:
        battle = made(topography=topography, edition=edition, seed=seed, size=size, scale=scale)
        assert check(battle).problems == ()
        assert 3 <= len(battle.features) + len(battle.discarded) <= 5
        assert all(feature.quarter for feature in battle.features)


@pytest.mark.parametrize(
    ("topography", "features"),
    [
        ("arable", "2 plough, enclosure, boggy, road"),
        ("arable", "city, waterway, 2 roads"),
        ("steppe", "gentle hill, gully, rocky, edifice"),
        ("dry", "scrub, dunes, oasis, hamlet"),
        ("littoral", "waterway, river, marsh, fort"),
        ("forest", "3 woods, city on gentle hill"),
    ],
)
def test_every_kind_can_be_placed(topography, features):
    request = Request(topography=topography, features=features, place_all=True, seed=3)
    battle = battlefield(request)
    assert Counter(kinds(battle)) == Counter(kind for piece in request.wanted for kind in piece if kind)
    assert (battle.discarded, check(battle).problems) == ((), ())


@pytest.mark.parametrize("kind", [kind for kind in FeatureKind if kind.is_area])
def test_a_new_piece_is_legal_at_either_end_of_its_range(kind):
    for seed, bulk in product(range(5), [(0, 0), (1, 1)]):
        piece = new_piece(kind, table(), bulk, False, Random(seed))
        assert list(why_wrong_size(kind, piece.shape, Edition.V3)) == []
        assert size_of(piece.shape).length >= 3


def test_a_gully_that_comes_out_too_fat_is_drawn_again_no_shorter(monkeypatch):
    """A shorter gully is fatter still, so shrinking it would never end."""
    trench, lengths = outlines._trench, []

    def fat_at_first(length, random):
        lengths.append(length)
        return [(x, y * (2 if len(lengths) < 50 else 1)) for x, y in trench(length, random)]

    monkeypatch.setattr(outlines, "_trench", fat_at_first)
    new_piece(FeatureKind.GULLY, table(), (0, 0), True, Random(1))
    assert lengths == [4] * 50


def test_natural_features_are_rounded_and_fields_are_not():
    battle = made(features="2 plough, wood, enclosure", place_all=True)
    assert {feature.kind: len(feature.outline) > 20 for feature in battle.features} == {
        "plough": False,
        "wood": True,
        "enclosure": True,
    }


def test_a_city_on_a_hill_takes_one_roll_and_has_gates():
    battle = made(features="city on difficult hill, road", dice="2 4")
    hill, city, _ = battle.features
    assert hill.shape.contains(city.shape)
    assert (hill.quarter, city.quarter, len(battle.rolls)) == (2, 2, 2)
    assert 1 <= len(city.gates) <= 2


def test_a_river_winds_down_to_the_sea():
    water, river, _ = made(topography="littoral", features="waterway, river, hamlet").features
    course = LineString(river.line)
    assert course.intersects(water.shape)
    assert course.length > 1.02 * LineString([river.line[0], river.line[-1]]).length


def test_a_road_bends_round_what_is_in_its_way():
    # Either way through quarter 4, the wood stands on every straight line that we start from.
    kept = table(block("wood", 2.8, 2.8, 7.2, 7.2)).features
    wood, *_, road = made(topography="tropical", keep=kept, features="wood, marsh, road", dice="2 4").features
    assert len(road.line) > 2
    assert not road.shape.intersects(wood.shape)


def test_a_seed_gives_one_battlefield():
    assert made(seed=5) == made(seed=5) != made(seed=6)
    unseeded = battlefield(Request())
    assert made(seed=unseeded.seed) == unseeded


def test_the_dice_go_to_the_waterway_then_the_compulsory_feature_then_the_rest():
    battle = made(features="wood, hamlet, waterway, scrub", dice="3, 1, 6:2, 5", size="20")
    assert [(roll.kind, roll.die) for roll in battle.rolls] == [
        ("waterway", 3),
        ("hamlet", 1),
        ("wood", 6),
        ("scrub", 5),
    ]
    assert [feature.quarter for feature in battle.features][:3] == [3, 1, 2]
    assert "the invader picked quarter 2" in battle.rolls[2].text


def test_with_dice_alone_we_choose_a_feature_for_each():
    assert [roll.die for roll in made(topography="forest", dice="1 2 3 4 1").rolls] == [1, 2, 3, 4, 1]


def test_a_piece_is_placed_before_the_next_roll():
    one, other = (made(topography="forest", features="3 woods", dice=dice) for dice in ("1 2 3", "1 1 1"))
    assert one.features[0] == other.features[0]


@pytest.mark.parametrize(("east", "fits"), [(4.45, True), (4.55, False)])
def test_a_piece_is_discarded_only_if_it_cannot_fit(east, fits):
    # Quarter 4 has room up to 7.5. After the gap of 1, a round wood 2 across needs the marsh to end by 4.5.
    kept = table(block("marsh", 1, 1.5, east, 6.5)).features
    box = {"unit": "bw", "pieces": ["marsh 4 x 3", "wood 2 x 2", "gentle hill 4 x 3"]}
    battle = made(topography="forest", keep=kept, box=box, features="marsh, wood, gentle hill", dice="4 2")
    assert (FeatureKind.WOOD in kinds(battle)) == fits
    assert [(each.kind, each.quarter) for each in battle.discarded] == ([] if fits else [("wood", 4)])
    assert ("does not fit there" in battle.rolls[1].text) != fits


def test_a_river_is_discarded_when_a_hill_bars_both_its_ways():
    kept = table(block("difficult hill", 3.5, 3.5, 7.5, 7.5)).features
    battle = made(topography="hilly", keep=kept, features="difficult hill, river, wood", dice="4 2")
    assert [each.kind for each in battle.discarded] == ["river"]


def test_an_illegal_choice_is_explained():
    with pytest.raises(NoBattlefieldError, match="forest terrain has no oasis"):
        made(topography="forest", features="wood, oasis, marsh")
    with pytest.raises(NoBattlefieldError, match="may not stand on a hill"):
        made(edition="2.2", features="city on gentle hill, wood")


def test_a_choice_is_read_as_people_type_it():
    battle = made(edition="2.2", features="A City; Woods x2 and a Difficult-Hill.")
    assert sorted(kinds(battle)) == ["bua", "steep hill", "wood", "wood"]
    assert FeatureKind.GULLY in kinds(made(topography="steppe", features="gully, ...", place_all=True))


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"features": "wod"}, "did you mean 'wood'"),
        ({"features": "city on hill"}, "say which hill"),
        ({"features": "wood on gentle hill"}, "only a city or fort"),
        ({"dice": "7"}, "'7' is not a roll"),
        ({"dice": "3:2"}, "'3:2' is not a roll"),
        ({"dice": "1 2 3 4", "features": "city, wood, road"}, "4 rolls are too many for 3 pieces"),
        ({"dice": "1", "edition": "2.2"}, "not diced for"),
        ({"dice": "1", "place_all": True}, "leave the dice out"),
        ({"size": "14"}, "from 15 to 20.32 BW"),
        ({"size": "nan"}, "not a length"),
        ({"scale": "20mm"}, "unknown scale"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_requests(asked, words):
    with pytest.raises(InputError, match=words):
        made(**asked)


def test_kept_pieces_stay_and_the_rest_is_new():
    first = made(topography="forest", features="3 woods", place_all=True)
    second = made(topography="forest", keep=first.features, seed=2)
    assert second.features[:3] == first.features
    assert len(second.rolls) > 3
    with pytest.raises(NoBattlefieldError, match=r"a kept piece is not legal: the wood is 0\.5 BW from the west edge"):
        made(keep=table(block("wood", 0.5, 2, 4, 5)).features)


def test_a_tournament_has_tables_that_differ_and_can_each_be_made_again():
    tables = battlefields(Request(topography="dry", seed=40), 3)
    assert [(each.name, each.seed) for each in tables] == [("Table 1", 40), ("Table 2", 41), ("Table 3", 42)]
    assert len({each.features for each in tables}) == 3
    assert made(topography="dry", seed=42).features == tables[2].features
    with pytest.raises(NoBattlefieldError, match="only 1 of 2 tables"):
        battlefields(Request(topography="forest", features="3 woods", keep=WOODS.features), 2)


def test_a_stop_keeps_the_finished_tables():
    progress = Progress()
    progress.stop()
    assert len(battlefields(Request(seed=1), 50, progress)) == 1


def test_the_referee_stops_a_wrong_answer(monkeypatch):
    monkeypatch.setattr(modes, "by_the_book", lambda *_: table(block("wood", 0, 0, 3, 3)))
    with pytest.raises(RefereeError):
        made()


WOODS = table(block("wood", 1, 1, 5, 4), block("wood", 10, 1, 14, 4), block("wood", 9, 9, 12, 12), topography="forest")


def test_the_measures_by_hand():
    # Areas 12, 12 and 9, with centres at (3, 2.5), (12, 2.5) and (10.5, 10.5).
    worths = {"north": 9 * 0.7, "east": 12 * 0.8 + 9 * 0.7, "south": 24 * 12.5 / 15, "west": 12 * 0.8}
    assert edge_worths(WOODS.features, 15) == pytest.approx(worths)
    assert measure(WOODS, Wish("fair")).value == 13.7
    assert measure(WOODS, Wish("open")).value == 4.24  # twice the way to the corner (9, 9)
    assert measure(WOODS, Wish("dense")).value == 5.9  # 6.73, 6.73 and 4.24


@pytest.mark.parametrize("edition", ["3.0", "2.2"])
def test_each_wish_does_best_by_its_own_measure(edition):
    asked = {"topography": "forest", "edition": edition, "features": "2 woods, 2 marshes"}
    tables = {wish: made(wish=wish, **asked) for wish in (None, "fair", "open", "dense")}
    for wish, best in [("fair", min), ("open", max), ("dense", min)]:
        values = {name: measure(battle, Wish(wish)).value for name, battle in tables.items()}
        assert tables[wish].measure.value == values[wish] == best(values.values())
    assert tables["fair"].measure.value < 0.3


def test_the_most_open_table_has_its_pieces_in_the_corners():
    # A round piece 3 across, 1.1 from two edges, has its centre 6.93 from the middle and its rim 5.43.
    battle = made(topography="forest", wish="open", box={"unit": "bw", "pieces": ["3 woods 3 x 3"]})
    assert battle.optimal
    assert 2 * 5.43 - 0.25 <= battle.measure.value <= 2 * 5.43 + 0.01


def test_laid_together_pieces_share_a_quarter_that_they_rolled():
    box = {"unit": "bw", "pieces": ["3 woods 4.5 x 2.5"]}
    battle = made(topography="forest", wish="dense", box=box, dice="1 1 1")
    assert ([feature.quarter for feature in battle.features], len(battle.discarded)) == ([1, 1], 1)


def test_pieces_that_cannot_all_be_placed_are_refused():
    box = {"unit": "bw", "pieces": ["3 woods 4.4 x 4.4", "2 marshes 4.4 x 4.4"]}
    with pytest.raises(NoBattlefieldError, match="no legal way to place every piece"):
        made(topography="forest", box=box, features="3 woods, 2 marshes", place_all=True)


def test_moving_and_turning_a_piece():
    hill, fort = block("gentle hill", 1, 1, 5, 4, quarter=4), block("fort", 3, 2, 4, 3, gates=[[4, 2.5]])
    after = moved(table(hill, fort), "feature-1", (1, 2), 90)
    assert after.features[0].shape.bounds == pytest.approx((2.5, 2.5, 5.5, 6.5))
    assert (after.features[0].quarter, after.features[1].gates) == (4, ((4, 3.5),))  # east has turned to south


def test_a_river_that_is_moved_still_reaches_the_sea():
    sea = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 1], [0, 3]]}
    after = moved(table(sea, line("river", [5, 15], [5, 2.32])), "feature-2", (1.5, 0), 0)
    assert [each for each in check(after).problems if each.rule == "river"] == []


@pytest.mark.parametrize(("size", "side"), [("2x2ft", 15.24), ("80 cm × 80 cm", 20), ("60x60cm", 15)])
def test_a_board_may_be_given_by_both_its_sides(size, side):
    assert Request(size=size).table.size == side
