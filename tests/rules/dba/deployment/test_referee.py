"""The set-up checker, on both sides of each limit. The defender is in the south unless a test says otherwise."""

import pytest

from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.deployment.referee import side_problems
from rules.errors import InputError

CAMP = [[6.5, 0], [8.5, 0], [8.5, 1], [6.5, 1]]
WEST_SEA = {"kind": "waterway", "outline": [[0, 0], [1, 0], [1, 15], [0, 15]]}
SOUTH_SEA = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 1], [0, 1]]}


def square(kind, west, south, east, north):
    return {"kind": kind, "outline": [[west, south], [east, south], [east, north], [west, north]]}


def side(*elements, **more):
    """`elements`, and enough spears to make twelve: a general and others, in two rows clear of the test's ground."""
    spots = [(5.5 + index % 5, 2 - 0.5 * (index // 5)) for index in range(10)] + [(4.5, 2), (4.5, 1.5)]
    spears = [{"type": "Sp", "front": spot} for spot in spots[: 12 - len(elements)]]
    spears[0]["general"] = not any(element.get("general") for element in elements)
    return {"edge": "south", "camp": CAMP, "elements": [*elements, *spears]} | more


def faults(defender=None, invader=None, features=(), level="error", **more):
    battle = validate({"defender": defender, "invader": invader, "features": features} | more, Battle)
    return " | ".join(problem.message for problem in side_problems(battle) if problem.level == level)


def one(code, x, y, features=(), edition="3.0", level="error", battle=None, **element):
    return faults(
        side({"type": code, "front": [x, y]} | element), None, features, level, edition=edition, **battle or {}
    )


def away(code, place, **more):
    return {"type": code, "place": place} | more


@pytest.mark.parametrize("edition", ["3.0", "2.2"])
def test_a_plain_set_up_has_no_fault_and_no_warning(edition):
    assert faults(side(), edition=edition) == faults(side(), edition=edition, level="warning") == ""


def test_three_base_widths_from_the_centre_line():
    assert one("Sp", 7.5, 4.5) == one("Sp", 7.5, 4.5009) == one("Sp", 7.5, 7, battle={"size": 20}) == ""
    assert "no. 1) is 2.99 BW from the centre line; it must be at least 3" in one("Sp", 7.5, 4.51)


def test_the_whole_base_counts_at_any_angle():
    # Turned to face east, the base is 1 BW from north to south and lies behind its front.
    assert one("Sp", 4.375, 4, facing=90) == ""
    assert "2.9 BW from the centre line" in one("Sp", 7.5, 4.1, facing=90)
    assert "3.9 BW from the west edge" in one("Sp", 4.275, 4, facing=90)
    assert "0.25 BW off the board" in one("Cv", 11.5, 0.5)


@pytest.mark.parametrize(
    ("codes", "margin"),
    [
        ("Cv 6Cv LCh LH LCm Cm Mtd-3Bw 3Ax 4Ax Ps", 2),
        ("3Kn 4Kn HCh SCh El Sp 3Pk 4Bd 3Bd 3Bw 4Lb 3Wb 5Hd Art WWg CP", 4),
    ],
)
def test_the_side_limit_depends_on_the_type(codes, margin):
    for code in codes.split():
        assert one(code, margin + 0.5, 4.5) == one(code, 14.5 - margin, 4.5) == ""
        assert f"is {margin - 0.01} BW from the west edge" in one(code, margin + 0.49, 4.5)
        assert f"is {margin - 0.01} BW from the east edge" in one(code, 14.51 - margin, 4.5)


@pytest.mark.parametrize(("scale", "ahead", "margin"), [("15mm", 3.75, 1.875), ("25mm", 4, 2)])
def test_the_older_edition_measures_in_paces_for_every_type(scale, ahead, margin):
    older = {"edition": "2.2", "battle": {"scale": scale}}
    assert one("El", margin + 0.5, ahead, **older) == ""
    assert "(600 paces)" in one("El", 7.5, ahead + 0.01, **older)
    assert "(300 paces)" in one("LH", margin + 0.49, ahead, **older)


def test_the_older_edition_measures_from_a_shore_behind():
    def from_shore(y):
        camp = [[11, 1], [13, 1], [13, 2], [11, 2]]
        return faults(side({"type": "Sp", "front": [7.5, y]}, camp=camp), features=[SOUTH_SEA], edition="2.2")

    assert from_shore(4.75) == ""
    assert "reaches 3.76 BW from the shore" in from_shore(4.76)


def test_real_depths_decide_overlaps():
    def behind(code, y, **more):
        return faults(side({"type": code, "front": [7.5, 4.5]} | more, {"type": "Ps", "front": [7.5, y]}))

    assert behind("4Pk", 4.125) == behind("Cv", 3.75) == behind("6Kn", 3) == ""
    assert "4Pk (no. 1) overlaps the defender's Ps (no. 2)" in behind("4Pk", 4.13)
    assert "overlaps" in behind("4Pk", 4.125, depth=0.5)
    assert "overlaps" in behind("6Kn", 3.01)


@pytest.mark.parametrize(
    ("code", "edition", "legal", "illegal"),
    [
        ("Sp", "3.0", (0.375, 0.44, 0.5), (0.3, 0.55)),
        ("Sp", "2.2", (0.375, 0.38), (0.5,)),
        ("3Kn", "3.0", (0.75, 1), (0.5, 0.87)),
        ("WWg", "3.0", (1, 2), (1.5,)),
        ("WWg", "2.2", (2,), (1,)),
        ("Mtd-4Lb", "3.0", (1, 1.25, 1.5), (0.5,)),
    ],
)
def test_a_base_has_a_depth_of_its_type(code, edition, legal, illegal):
    assert [one(code, 10.5, 3.75, edition=edition, depth=depth) for depth in legal] == [""] * len(legal)
    assert all("BW deep" in one(code, 10.5, 3.75, edition=edition, depth=depth) for depth in illegal)


def test_artillery_and_wagons_are_in_bad_going_only_on_a_road():
    wood, road = square("wood", 7, 3, 10, 6), {"kind": "road", "line": [[8, 0], [8, 15]]}
    for code in ("Art", "WWg"):
        assert "is in the wood" in one(code, 6.51, 4.5, [wood])
        assert one(code, 6.5, 4.5, [wood]) == one(code, 8.25, 4.5, [wood, road]) == ""
        assert "only on a road" in one(code, 8.26, 4.5, [wood, road])
        assert "only on a road" in one(code, 8, 3.9, [wood, road], facing=90)
        assert one(code, 8, 4.5, [square("scrub", 7, 3, 10, 6)]) == ""
    assert one("3Kn", 8, 4.5, [wood]) == one("CWg", 8, 4.5, [wood]) == ""


def test_water_walls_and_camps_are_not_stood_on():
    assert "overlaps the waterway" in one("Ps", 2.5, 4, [square("waterway", 0, 0, 2.1, 15)])
    assert "overlaps the city" in one("Ps", 2.5, 4, [square("city", 0, 3, 3, 6)])
    assert one("Ps", 3.5, 4, [square("city", 0, 3, 3, 6)]) == one("Ps", 2.5, 4, [square("hamlet", 0, 3, 3, 6)]) == ""
    assert "overlaps the defender's camp" in one("Ps", 7.5, 0.9)
    river = [{"kind": "river", "line": [[10.8, 0], [10.8, 15]]}]
    assert (one("Ps", 10.5, 4, river), "stands in the river" in one("Ps", 10.5, 4, river, level="warning")) == (
        "",
        True,
    )


def test_the_invader_keeps_a_base_width_from_a_city_or_fort():
    def near(x, kind):
        return faults(None, side({"type": "Ps", "front": [x, 4.5]}), [square(kind, 0, 3, 3, 6)])

    assert near(4.5, "city") == near(3.5, "hamlet") == ""
    assert "is 0.99 BW from the fort; it needs 1" in near(4.49, "fort")


def test_base_edges():
    road = {"kind": "road", "line": [[0, 9], [15, 9]]}
    assert "the invader has the north edge; he may take the east or west edge" in faults(side(), features=[road])
    assert faults(side(), features=[road], edition="2.2") == faults(side(), features=[WEST_SEA]) == ""
    assert "opposite the waterway" in faults({"edge": "west"}, features=[WEST_SEA])
    assert faults({"edge": "east"}, features=[WEST_SEA]) == ""
    assert "the one opposite the invader's, the west" in faults(side(), {"edge": "east"})


def test_a_side_without_an_edge_has_the_one_that_it_stands_at():
    assert faults(side(edge=None)) == ""


def test_twelve_elements_and_one_general():
    elements = side()["elements"]
    assert "has 11 elements" in faults(side() | {"elements": elements[:-1]})
    assert "has 0 generals" in faults(side() | {"elements": [element | {"general": False} for element in elements]})
    assert "has 2 generals" in faults(side(*({"type": "Cv", "general": True, "front": [x, 4]} for x in (5, 6))))
    assert "a type that 2.2 does not have" in one("3Pk", 7.5, 3.5, edition="2.2")
    assert "solid 4Bd" in one("Bd", 7.5, 3.5, level="warning")


def test_elements_come_from_the_list():
    def fielded(army, *codes, edition="3.0", level="error"):
        elements = [{"type": code, "front": [5.5 + index, 3.5]} for index, code in enumerate(codes)]
        return faults(side(*elements, army=f"1xSp (Gen), 9xSp, {army}"), edition=edition, level=level)

    assert fielded("2xCv or Ps", "Cv", "Ps") == fielded("1xCv or Ps, 1xCv", "Cv", "Ps") == ""
    assert "no place for the defender's Ps (no. 2)" in fielded("2xCv or 2xPs", "Cv", "Ps")
    assert fielded("2x3Kn/4Bd", "3Kn", "4Bd") == fielded("2x3Kn//4Bd", "3Kn", "4Bd", edition="2.2") == ""
    assert "should deploy mounted" in fielded("2x3Kn//4Bd", "3Kn", "4Bd", edition="2.2", level="warning")
    assert "makes 13 elements" in fielded("3xCv", "Cv", "Cv")


def test_allies():
    def allied(*codes, level="error", **more):
        elements = [{"type": code, "ally": True, "front": [5.5 + index, 3.5]} for index, code in enumerate(codes)]
        army = {"list": "1xSp (Gen), 11xSp", "allies": ["1xCv (Gen), 8xLH, 3xPs"]}
        return faults(side(*elements, army=army), level=level, **more)

    assert allied("Cv", "LH", "Ps") == allied("Cv", "LH", "Ps", level="warning") == allied("LH", "LH", "LH") == ""
    assert "should send its general's element" in allied("LH", "LH", "LH", level="warning")
    assert "the ally's list has no place" in allied("Cv", "LH", "El")
    assert "has 2 allied elements" in allied("Cv", "LH")
    assert "2.2 has no allies" in allied("Cv", "LH", "Ps", edition="2.2")


def camp(west, south, east, north, features=(), **more):
    return faults(side(camp=square("", west, south, east, north)["outline"]), features=features, **more)


def test_a_camp_of_another_shape_is_measured_along_its_side():
    assert faults(side(camp=[[7, 0], [8, 0], [7.5, 0.6]])) == ""
    assert "at least 1 × 0.5" in faults(side(camp=[[7, 0], [8, 0], [7.5, 0.49]]))
    assert "at least 1 × 0.5" in camp(7, 0, 7.9, 0.9)


def test_the_size_and_site_of_a_camp():
    assert camp(6, 0, 9, 1) == camp(7, 0, 8, 0.5) == camp(7, 0, 7.9, 0.4, edition="2.2") == ""
    assert "= 4.01 BW" in camp(6, 0, 9.01, 1)
    assert "at least 1 × 0.5" in camp(7, 0, 8, 0.49)
    assert "at least 1 × 0.5" in camp(7, 0, 7.99, 0.5)
    assert "0.01 BW from its base edge" in camp(7, 0.01, 8, 1)
    assert "off the board" in camp(7, -0.2, 8, 1)
    assert camp(4, 0, 5, 1, level="warning") == camp(3.9, 0, 5, 1) == ""
    assert "3.9 BW from the west edge" in camp(3.9, 0, 5, 1, level="warning")


@pytest.mark.parametrize(
    ("kind", "is_legal"), [("gentle hill", True), ("plough", False), ("scrub", False), ("wood", False)]
)
def test_a_camp_is_in_good_going_other_than_plough(kind, is_legal):
    assert (camp(11, 0, 12, 1.1, [square(kind, 11, 1, 14, 3)]) == "") is is_legal


def test_a_camp_touches_only_a_waterway_behind_it():
    def by(sea, *corners):
        return faults(None, side(camp=square("", *corners)["outline"]), [sea])

    beach = SOUTH_SEA | {"beach": square("", 0, 1, 15, 2)["outline"]}
    assert by(SOUTH_SEA, 11, 1, 12, 2) == by(beach, 11, 2, 12, 3) == ""
    assert "1 BW from the shore" in by(SOUTH_SEA, 11, 2, 12, 3)
    assert "overlaps the waterway" in by(SOUTH_SEA, 11, 0, 12, 1)
    assert "2 BW from its base edge" in by(WEST_SEA, 1, 2, 2, 3)
    assert "2.9 BW from the centre line" in by(beach, 11, 2, 12, 4.6)


def test_an_edifice_may_be_the_camp():
    edifice = [square("edifice", 11, 0, 13, 1.5)]
    assert camp(11, 0, 13, 1.5, edifice) == ""
    assert "overlaps the edifice" in camp(11, 0, 12, 1, edifice)


@pytest.mark.parametrize(("edition", "walls", "wagons"), [("3.0", "city", 3), ("2.2", "bua", 2)])
def test_who_needs_a_camp(edition, walls, wagons):
    def without(number, features=(), role="defender", outline=()):
        own = side(*({"type": "WWg", "front": [10.5, 1.25 + index * 1.25]} for index in range(number)), camp=outline)
        found = faults(**{role: own}, features=features, edition=edition)
        return " | ".join(message for message in found.split(" | ") if "camp" in message)

    town = [square(walls, 0, 11, 3, 14)]
    assert without(wagons) == without(0, town) == ""
    assert "has no camp" in without(wagons - 1)
    assert "has no camp" in without(0, town, "invader")
    assert ("has a camp" in without(0, town, outline=CAMP)) is (edition == "2.2")


def test_garrisons():
    fort, city = [square("fort", 0, 11, 3, 14)], [square("city", 0, 11, 3, 14)]
    assert faults(side(away("Cv", "camp"))) == faults(side(away("El", "camp")), edition="2.2") == ""
    assert "cannot be El or SCh" in faults(side(away("SCh", "camp")))
    assert "it holds one" in faults(side(away("Ps", "camp"), away("Ps", "camp")))
    assert "allies are never a garrison" in faults(side(away("Ps", "camp", ally=True)))
    assert faults(side(away("Art", "fort")), features=fort) == faults(side(), features=city) == ""
    assert "the fort has no garrison" in faults(side(), features=fort)
    assert all("must be foot" in faults(side(away(code, "city")), features=city) for code in ("Cv", "WWg"))
    assert "but the defender has none" in faults(side(away("Sp", "city")), features=fort)
    assert "but the invader has none" in faults(None, side(away("Sp", "city")), city)
    older = {"defender": side(away("Cv", "bua"), camp=[]), "features": [square("bua", 0, 11, 3, 14)], "edition": "2.2"}
    assert (faults(**older), "must be foot" in faults(**older, level="warning")) == ("", True)


def landing(*codes, role="defender", features=(WEST_SEA,), topography="littoral", army=None, **more):
    party = side(*(away(code, "landing") for code in codes), army=army)
    return faults(**{role: party}, features=features, topography=topography, **more)


def test_landings():
    assert landing("Ps", "Cv") == landing("Ps", "Ps", "Ps") == ""
    assert all("a landing party is of 2 to 3" in landing(*["Ps"] * number) for number in (1, 4))
    assert all("no El, WWg or Art" in landing("Ps", code) for code in ("El", "WWg", "Art"))
    assert "there is no waterway" in landing("Ps", "Ps", features=())
    assert "home is arable, not littoral" in landing("Ps", "Ps", topography="arable")


def test_the_invaders_landing_depends_on_his_own_home():
    def home(topography):
        return {"list": "1xSp (Gen), 9xSp, 2xPs", "topography": topography}

    assert landing("Ps", "Ps", role="invader", army=home("littoral"), topography="arable") == ""
    assert "home is dry" in landing("Ps", "Ps", role="invader", army=home("dry"))
    assert "it is not given" in landing("Ps", "Ps", role="invader", level="warning")


def test_landings_in_the_older_edition():
    assert landing("El", edition="2.2") == landing(*["Ps"] * 4, edition="2.2") == ""
    assert "of 1 to 4" in landing(*["Ps"] * 5, edition="2.2")
    assert "the defender only" in landing("Ps", role="invader", edition="2.2", level="warning")


def test_the_swap():
    def swapped(swaps, edition="2.2", role="defender"):
        line = [{"type": code, "front": [5.5 + index, 3.75]} for index, code in enumerate(["Cv", "4Pk", "Ps", "Art"])]
        own = side(*line, {"type": "4Pk", "front": [6.5, 3.375]}, away("Ps", "camp"), swaps=swaps)
        return faults(**{role: own}, edition=edition, features=[square("wood", 7.1, 3, 7.9, 6)])

    assert swapped([1, 3]) == swapped([[1, 4], [2, 5]]) == ""
    assert "after the swap, the defender's Cv (no. 1) overlaps" in swapped([[1, 2]])
    assert "after the swap, the defender's Art (no. 4) is in the wood" in swapped([[3, 4]])
    assert "the most is 2" in swapped([[1, 3], [2, 5], [7, 8]])
    assert "twice" in swapped([[1, 3], [1, 4]])
    assert "cannot be swapped" in swapped([[3, 6]])
    assert "only in 2.2" in swapped([[1, 3]], "3.0")
    assert "only the defender" in swapped([[1, 3]], role="invader")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"elements": [{"type": "4Bx", "front": [1, 1]}]}, "did you mean"),
        ({"elements": [{"type": "Sp"}]}, "needs either a front"),
        ({"elements": [{"type": "Sp", "front": [1, 1], "place": "camp"}]}, "needs either a front"),
        ({"elements": [{"type": "Sp", "place": "cmap"}]}, "did you mean 'camp'"),
        ({"elements": [{"type": "Sp", "front": ["nan", 1]}]}, "nowhere on the board"),
        ({"elements": [{"type": "Sp", "front": [1, 1], "facing": "inf"}]}, "number of degrees"),
        ({"elements": [{"type": "Sp", "front": [1, 1], "depth": 15}]}, "in base widths"),
        ({"elements": [{"type": "Sp", "front": [1, 1], "depth": 0}]}, "in base widths"),
        ({"elements": [away("Sp", "camp")] * 1000}, "the most is 30"),
        ({"camp": [[0, 0], [1, 1], [1, 0], [0, 1]]}, "the camp crosses itself"),
        ({"swaps": [[1, 13]]}, "from 1 to 12"),
        ({"weights": {"combat": "nan"}}, "combat"),
        ({"weights": {"combta": 2}}, "did you mean 'combat'"),
        ({"army": "1xCvor LH"}, "the defender's army: column 3"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        faults(side() | change)
