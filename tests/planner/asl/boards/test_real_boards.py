"""The VASL reader on real boards, against VASL's own answers and facts read off the boards' pictures."""

import csv
import json

import pytest

from planner.asl import InputError, Library
from planner.asl.boards.opening import open_board
from planner.files import stored_data, to_yaml
from rules.asl.map.terrain import Rim
from tests.support.real_data import UNUSABLE, VASL_ANSWERS

FILES = ["01", "02", "03", "04", "05", "10", "12", "13", "15", "1b", "20", "BFPD", "b", "y", "z"]
#: The board prints this bar, but it stops short of the one pixel that VASL looks at.
MISSED_BY_VASL = {("20", "M3", "SE"): "rowhouse", ("20", "N3", "NW"): "rowhouse"}


@pytest.fixture
def opened(real_boards):
    return Library(boards_dir=real_boards).open


@pytest.mark.parametrize("name", FILES)
def test_names_levels_and_hexsides_equal_vasls(opened, name):
    grid, cells, sides = opened(name).ground
    with (VASL_ANSWERS / f"bd{name}.hex.csv").open() as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    assert [(grid.name(hex), cell.level) for hex, cell in cells.items()] == [
        (row["hex"], int(row["level"])) for row in rows
    ]
    for row, hex in zip(rows, cells, strict=True):
        for direction, column in enumerate(["N", "NE", "SE", "S", "SW", "NW"]):
            theirs = row[column].partition(" ")[0].lower() or MISSED_BY_VASL.get((name, row["hex"], column))
            assert sides[hex, direction].barrier == theirs, (row["hex"], column)


@pytest.mark.parametrize("name", ["02", "12", "13", "1b", "b"])
def test_a_printed_board_reads_back_the_same(opened, name):
    data = stored_data(opened(name).board)
    for text in (to_yaml(data), json.dumps(data)):
        assert open_board(text.encode(), "copy.yaml").ground == opened(name).ground


@pytest.mark.parametrize(
    ("name", "cause"), [("bdDold1", "7-Zip"), ("bdHS17", "no terrain data"), ("bdLFT1", "no terrain data")]
)
def test_archives_without_terrain_data(opened, name, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        opened(str(UNUSABLE / name))


# Board, hex, and what is known of it. A hexside fact lists every neighbour that it holds for.
SPOT_FACTS = """
1 D4 | house=wooden floors=0 joined=
1 F1 | house=wooden floors=1 joined=G1
1 U3 | house=stone floors=2 stairs=True joined=T2,U2,V2
1 N3 | house=stone floors=2 stairs=False joined=N4
1 C5 | terrain= paved=C4,D5 dirt=B5
1 X5 | house=stone stairs=True paved=X6
2 J4 | terrain= level=3 cliff=J3
2 W5 | terrain= level=2 cliff=W4,V4,V5
2 M4 | terrain=woods level=2
2 I9 | house=wooden terrain=woods lanes=J8,J9
2 D4 | house=wooden wall=D5 lanes=D3,E4,E5,D5,C5,C4
2 U6 | terrain=shellholes dirt=V5,U7 cliff=T6
2 T1 | house=wooden hedge=U2
3 D4 | terrain= level=1
3 D3 | terrain= level=2 cliff=C4
3 W4 | terrain=woods level=1
3 M2 | house=stone floors=2 stairs=True joined=N1,N2
3 I10 | house=wooden level=1 dirt=I11
4 H6 | terrain=woods lanes=I7,G7,G6
4 G8 | terrain=grain
4 W5 | terrain=grain
4 X8 | house=wooden
4 O7 | terrain= wall=N6,N7,O8 dirt=P7
5 I4 | terrain=woods dirt=H3,J3
5 Y3 | terrain=gully level=-1 flows=X2,Z2
5 Z8 | terrain=gully,woods level=-1 flows=Y8,Z9
5 Y8 | terrain=bridge,gully dirt=X7,Y9 flows=X8,Z8
5 I9 | house=wooden dirt=I10
y J3 | house=stone joined=
y O5 | terrain=orchard
y B5 | terrain=woods dirt=C5,A5,A6
z F8 | house=stone joined=E9,G9
z K6 | terrain=orchard
10 J7 | terrain=water
10 AA4 | house=stone floors=1 rowhouse=AA5
10 G3 | terrain=woods path=G2,F3
12 O4 | house=stone floors=2 stairs=True rowhouse=P3
12 W4 | terrain=graveyard path=
12 CC9 | terrain=brush,gully level=-1 flows=CC8,CC10
12 R7 | house=stone marketplace=True
13 K5 | terrain=marsh
13 L6 | terrain=stream level=-1 flows=K6,M6
13 L5 | terrain= level=1 dirt=K6,M5
13 K6 | terrain=bridge,stream level=1 depth=2 dirt=J6,L5 flows=J5,L6
15 Y6 | terrain= level=4
15 X9 | terrain=crag
15 G9 | house=wooden floors=1 joined=H9 lanes=G8,H8,G10,F9,F8
15 H9 | house=wooden lanes=H8,I9,I10,H10,G10
20 E5 | house=stone rowhouse=D4,F5
BFPD Y2 | terrain=sunken_road level=-1 bocage=X1,X2 dirt=Y1,Y3
b F1 | house=stone floors=2 stairs=True wall=F2,G2 joined=E1,E2
"""


@pytest.mark.parametrize("fact", SPOT_FACTS.strip().splitlines())
def test_spot_fact(opened, fact):
    board, name, _, *claims = fact.split()
    grid, cells, sides = opened(board).ground
    hex = grid.find(name)
    cell = cells[hex]

    def where(holds):
        return {grid.name(hex.neighbour(way)) for way in range(6) if holds(way, sides[hex, way])}

    def flows(way, side):
        return cells[hex.neighbour(way)].depression and side.level is None

    expected = {"level": "0"} | dict(claim.split("=") for claim in claims)
    for key, value in expected.items():
        if key in ("level", "depth"):
            found = {getattr(cell, key)}
        elif key in ("house", "floors", "stairs", "marketplace"):
            found = {getattr(cell.house, "material" if key == "house" else key)}
        elif key == "terrain":
            found = {kind.replace(" ", "_") for kind in cell.terrain}
        elif key == "joined":
            found = where(lambda _, side: side.one_building)
        elif key == "lanes":
            found = where(lambda way, _: cell.lanes[way] is Rim.CLEAR)
        elif key == "flows":
            found = where(flows)
        else:
            found = where(lambda _, side, key=key: key in (side.road, side.barrier))
        assert set(map(str, found)) == set(filter(None, value.split(","))), key
