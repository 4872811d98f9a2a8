"""DBA battlefields: speed, the referee's verdict on many seeds, and tight cases beside rejection sampling."""

import statistics
from random import Random

from shapely import Polygon, box

from planner.dba import Request, battlefield, battlefields, check
from planner.dba.terrain.pieces.outlines import new_piece
from planner.dba.terrain.placement.placing import orders_for, place_one
from planner.dba.terrain.placement.rivers_roads import added
from planner.dba.terrain.request import Wish
from planner.dba.terrain.wishes import measure
from rules.dba.features.feature import carried
from rules.dba.features.kinds import FeatureKind
from rules.dba.features.topographies import Topography
from rules.errors import RefereeError
from tests.benchmark.measure import Figure, timed

SEEDS, WHOLE_TABLES, TIGHT_CASES, TOURNAMENT = 1000, 28, 100, 8
THROWS = (200, 5000)
BOARDS = [("3.0", "15"), ("3.0", "17.5"), ("2.2", "15"), ("3.0", "20.32"), ("2.2", "15.24")]


def request(seed, **more):
    edition, size = BOARDS[seed % len(BOARDS)]
    topography, scale = list(Topography)[seed % len(Topography)], ("15mm", "25mm")[seed % 2]
    return Request(topography=topography, edition=edition, size=size, scale=scale, seed=seed, **more)


def speed(what, seconds):
    yield Figure(f"{what}, median", statistics.median(seconds), "s", most=0.5)
    yield Figure(f"{what}, slowest", max(seconds), "s", most=3)


def by_the_book(count):
    seconds, tables = [], []
    for seed in range(count):
        try:
            took, table = timed(lambda seed=seed: battlefield(request(seed)))
        except RefereeError:
            continue
        seconds.append(took)
        tables.append(table)
    yield from speed("A battlefield by the book", seconds)
    clean = sum(not check(table).problems for table in tables)
    yield Figure("Seeds that pass the checker with no warning", clean, f"of {count}", least=count)


def whole_tables(count):
    plain = [battlefield(request(seed)) for seed in range(count)]
    for wish, unit in ((Wish.FAIR, "square BW"), (Wish.OPEN, "BW"), (Wish.DENSE, "BW")):
        asked = [request(seed, wish=wish) for seed in range(count)]
        seconds, tables = zip(*(timed(lambda each=each: battlefield(each)) for each in asked), strict=True)
        yield from speed(f"A whole table, {wish}", seconds)
        usual = statistics.median(measure(table, wish).value for table in plain)
        beside = f"by the book {usual:.3g}; {sum(table.optimal for table in tables)} of {count} proved"
        yield Figure(
            f"Its measure, {wish}, median", statistics.median(t.measure.value for t in tables), unit, beside=beside
        )


def first_hit(piece, taken, random):
    """How many random places and turns are thrown before one is legal in quarter 4."""
    room = box(1, 1, 7.5, 7.5)
    for throw in range(1, max(THROWS) + 1):
        shape = Polygon(
            carried(piece.outline, random.uniform(0, 360), (random.uniform(2, 6.5), random.uniform(2, 6.5)))
        )
        if room.covers(shape) and shape.distance(taken) >= 1:
            return throw
    return None


def tight_cases(count):
    """A second wood is rolled for a quarter that holds one already."""
    random, empty, cases = Random(1), Request().table, []
    for _ in range(count):
        first, second = (new_piece(FeatureKind.WOOD, empty, (0, 0.4), False, random) for _ in range(2))
        table = added(empty, *place_one(orders_for([(first, 4)], empty, random)[0], empty).features[0])
        solved = bool(place_one(orders_for([(second, 4)], table, random)[0], table).features[0])
        cases.append((solved, first_hit(second, table.features[0].shape, random)))
    sampled = [sum(hit is not None and hit <= throws for _, hit in cases) for throws in THROWS]
    beside = "; ".join(f"{placed} by {throws} random throws" for placed, throws in zip(sampled, THROWS, strict=True))
    yield Figure(
        "Tight cases placed", sum(solved for solved, _ in cases), f"of {count}", least=max(sampled), beside=beside
    )
    yield Figure(
        "Discards for which a throw found room", sum(bool(hit) and not solved for solved, hit in cases), "", most=0
    )


def figures(scale):
    battlefield(request(0))  # loads the solver
    seconds, tables = timed(lambda: battlefields(Request(seed=1, wish="fair"), TOURNAMENT * scale))
    yield Figure(f"A tournament of {len(tables)} fair tables", seconds, "s")
    if scale == 1:
        yield from by_the_book(SEEDS)
        yield from whole_tables(WHOLE_TABLES)
        yield from tight_cases(TIGHT_CASES)
