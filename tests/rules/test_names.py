import pytest

from rules.errors import InputError
from rules.names import choose, fold


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Half Squads", "half-squad"),
        ("DEEP_SNOW", "deep-snow"),
        ("marshes", "marsh"),
        ("gullies", "gully"),
        ("wood", "woods"),
        ("bridges", "bridge"),
        ("Iași", "iasi"),
        ("Mołdawia", "moldawia"),
    ],
)
def test_case_spacing_plurals_and_accents_do_not_matter(typed, name):
    assert fold(typed) == fold(name)


def test_a_near_miss_gets_a_hint():
    with pytest.raises(InputError, match="unknown unit 'sqad'; did you mean 'squad'"):
        choose("sqad", {"squad": 1, "crew": 2}, "unit")


def test_a_wild_miss_gets_the_options():
    with pytest.raises(InputError, match="choose from squad, crew"):
        choose("tank", {"squad": 1, "crew": 2}, "unit")
