import pytest

from planner.files import stored_data, to_yaml
from planner.oim import Holdings, InputError, open_lists, sample_lists
from planner.oim.library import open_miniatures
from planner.oim.list_sheet import lists_table, miniatures_to_csv
from rules.oim.tables import Faction
from tests.support.oim_lists import LISTS

HEADER = "list,regiment,type,name,ps,units,needs,excludes,at_most\n"


@pytest.mark.parametrize("faction", Faction)
def test_each_faction_has_two_skirmish_lists_and_a_division_all_labelled(faction):
    lists = sample_lists(faction)
    assert [(each.kind, each.illustrative) for each in lists] == [("skirmish", True)] * 2 + [("division", True)]
    assert lists_table(lists).as_csv().count("not the publisher's") == 3


@pytest.mark.parametrize("lists", [open_lists(LISTS.encode(), "a.yaml"), *map(sample_lists, Faction)])
def test_lists_survive_a_table_and_a_file(lists):
    assert open_lists(lists_table(lists).as_csv().encode(), "a.csv") == lists
    assert open_lists(to_yaml(stored_data(Holdings(lists=lists))).encode(), "a.yaml") == lists


def test_a_polish_spreadsheet_equals_the_typed_list():
    sheet = (
        "Moje rozpiski\n\nLista;Typ;Nazwa;Koszt;Jednostki;Zwartość;Wymaga\n"
        "Łowcy;podjazd;;;;;\n;podstawa;;4,0;6 x Jazda wołoska + Pułkownik;9;\n"
        ";poziom;;;Dragoni x2;2;\n;dodatek;;;3 Żołnierze;;level 1\n"
    )
    typed = (
        "lists:\n- name: Łowcy\n  core: {ps: 4, units: {Jazda wołoska: 6, Pułkownik: 1}, cohesion: 9}\n"
        "  levels: {name: Level 1, units: 2 Dragoni, cohesion: 2}\n"
        "  extras: {name: 3 Żołnierze, units: [3 Żołnierze], needs: level 1}\n"
    )
    assert open_lists(sheet.encode("cp1250"), "a.csv") == open_lists(typed.encode(), "a.yaml")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,,core,,-300", "a.csv: row 2: ps: '-300' should be greater than or equal to -99"),
        ("A,,skirmish,,many", "row 2: ps: 'many' is not a whole number"),
        ("A,,limit", "row 2: a limit lists in its name"),
        ("A,,cor", "row 2: unknown type 'cor'; did you mean 'core'?"),
        (",,core", "row 2: name the list"),
        ("A,,,x", "row 2: the type is missing"),
        ("A,,core,,3,-Horse", "'-Horse' is not a number of bases and a unit"),
        ("A,,level", "the list 'A' has no core"),
        ("A,,core\nA,,extra", "an entry that brings no units needs a name"),
        ("A,,core,X\nA,,extra,x", "two entries are named 'x'"),
        ("A,,core\nA,,level,,,,,,2", "only an extra can be repeated"),
        ("A,,core\nA,,extra,X,,,Cor", "the list 'A': 'X': 'Cor' is not in the list; did you mean 'Core'?"),
        ("A,,core\nA,,extra,X,,,,X", "'X': it excludes itself"),
        ("A,,core\nA,,limit,Y,,,,,1", "a limit: 'Y' is not in the list"),
        ("A,,core\nA,,extra,X,,,Y\nA,,extra,Y,,,Z\nA,,extra,Z,,,X", "circle: 'X' needs 'Y' needs 'Z' needs 'X'"),
        ("A,,core\nA,,level,,,,Level 2\nA,,level", "these need each other in a circle"),
        ("A,P,core\nA,Q,core\nA,P,optional,,,,Q\nA,Q,optional,,,,P", "circle: 'P' needs 'Q' needs 'P'"),
        ("A,P,level", "the regiment 'P' has no core"),
        ("A,P,core\nA,P,optional,,5", "row 3: a row of type optional takes no ps, but this has '5'"),
        ("A,P,core\nA,P,optional\nA,P,compulsory", "row 4: an earlier row says otherwise of 'P'"),
        ("A,,skirmish\nA,P,core", "is a skirmish list, which has no regiments"),
        ("A,P,core\nA,,regiments,a few", "row 3: regiment_count: 'a few' is neither a whole number nor a range"),
        ("A,P,core\nA,,regiments,5-3", "row 3: regiment_count: the least, 5, is more than the most, 3"),
        ("", "a.csv holds no lists"),
    ],
)
def test_a_faulty_list_is_refused_by_its_entry(rows, message):
    with pytest.raises(InputError) as refusal:
        open_lists((HEADER + rows).encode(), "a.csv")
    assert message in str(refusal.value)


def test_a_circle_with_a_way_in_is_no_fault():
    rows = "A,,core\nA,,extra,X,,,Y or Z\nA,,extra,Y,,,X\nA,,extra,Z"
    assert len(open_lists((HEADER + rows).encode(), "a.csv")[0].extras) == 3


def test_miniatures_come_from_a_sheet_or_a_file():
    owned = {"Horse": 9, "Żołnierze": 2}
    assert open_miniatures("Jednostka;Ilość\nHorse;4\nŻołnierze;2\nhorses;5".encode(), "a.csv") == owned
    assert open_miniatures("miniatures: 9 Horse, 2 Żołnierze".encode(), "a.yaml") == owned
    with pytest.raises(InputError, match=r"row 2: .*'-1' should be greater"):
        open_miniatures(b"unit,bases\nHorse,-1", "a.csv")


def test_saved_miniatures_open_again_and_empty_cells_do_not_become_a_limit():
    assert open_miniatures(miniatures_to_csv({"Foot": None, "Horse": 4}).encode(), "a.csv") == {"Horse": 4}
    with pytest.raises(InputError, match="holds no miniatures"):
        open_miniatures(miniatures_to_csv({"Foot": None, "Horse": None}).encode(), "a.csv")


@pytest.mark.parametrize(
    ("sheet", "reader"),
    [(lists_table(sample_lists("crown")).as_csv(), open_lists), (miniatures_to_csv({"Horse": 4}), open_miniatures)],
    ids=["lists", "miniatures"],
)
def test_a_saved_sheet_gives_its_version_and_a_newer_one_is_refused(sheet, reader):
    header, first, *rest = sheet.splitlines()
    assert (header.split(",")[-1], first.split(",")[-1]) == ("version", "1")
    with pytest.raises(InputError, match="version 3 is newer"):
        reader("\n".join([header, first[:-1] + "3", *rest]).encode(), "a.csv")
