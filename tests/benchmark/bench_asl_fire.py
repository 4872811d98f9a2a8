"""ASL under fire: all that one hex sees, the agreement with VASL, and the safest route.

It uses VASL boards where the test data has them, and otherwise the samples.
"""

import gc
import math
import random
import statistics
from itertools import cycle, islice

from planner.asl import Library, Scenario, route, set_up
from rules.asl.map.hexes import Location
from rules.asl.sight import features
from rules.asl.sight.pixels.terrain_image import terrain_image_of, unpack
from rules.asl.sight.tracing import trace
from tests.benchmark.measure import Figure, median_s, timed
from tests.support.real_data import BOARDS
from tests.support.sight import agreement

REAL = BOARDS.is_dir()
NAMES = ["4", "3", "2", "1"] if REAL else ["village", "hills", "town"]
LIBRARY = Library(boards_dir=BOARDS if REAL else None)
ENEMIES = ["4-6-7 + LMG", "4-6-7", "4-6-7 + MMG, 8-1", "4-4-7", "2-2-8 + HMG", "2-4-7"]
STACK = "4-6-7, 9-1"


def figures(scale):
    gc.set_threshold(100_000, 10, 10)  # as on the page; the command collects no garbage at all
    yield from sight(scale)
    yield from safest(scale)
    for board in (1, 2, 3, 4) if REAL and scale == 1 else ():
        found = agreement(board)
        beside = f"{found.lines:,} lines; hindrances agree on {found.hindrance:.2f}%"
        yield Figure(f"Board {board}: lines that differ from VASL's", 100 - found.all, "%", most=0.5, beside=beside)
        yield Figure(f"Board {board}: the same, of those that either calls clear", 100 - found.clear, "%", most=3)


def laid(name, scale):
    return list(islice(cycle([name]), scale))


def sight(scale):
    situation = set_up(Scenario(boards=laid(NAMES[0], scale)), LIBRARY).situation
    building_s, image = timed(lambda: terrain_image_of(situation.map))
    hexes = [Location(hex) for hex in situation.map.cells]
    viewers = hexes[:: 15 * scale]
    times = {at: median_s(lambda at=at: trace(image, situation.conditions, at, hexes), 3) for at in viewers}
    worst = max(times, key=times.get)
    plain_s, _ = timed(lambda: plain_loop(image, worst, hexes))
    where = f"board {NAMES[0]} × {scale}" if scale > 1 else f"board {NAMES[0]}"
    yield Figure(f"All that one hex sees on {where}, median", 1000 * statistics.median(times.values()), "ms", most=50)
    beside = f"a plain loop over the pixels, with only the rule for height: {1000 * plain_s:.0f} ms"
    yield Figure("The same from the slowest hex", 1000 * times[worst], "ms", most=50, beside=beside)
    yield Figure("Preparing the pixels, once for a map", 1000 * building_s, "ms")


def plain_loop(image, viewer, targets):
    """The highest thing on each line, pixel by pixel."""
    _, feature, level, _, _ = unpack(image.pixels)
    heights, column = [each.height for each in features.FEATURES], image.canvas.height
    feature, level, (x, y), tops = memoryview(feature), memoryview(level), image.centres[viewer.hex], []
    for target in targets:
        to_x, to_y = image.centres[target.hex]
        steps, top = math.ceil(math.hypot(to_x - x, to_y - y)), -math.inf
        for step in range(steps):
            pixel = int(x + (to_x - x) * step / steps) * column + int(y + (to_y - y) * step / steps)
            top = max(top, level[pixel] + heights[feature[pixel]])
        tops.append(top)
    return tops


def safest(scale):
    """New enemies for each question, so that their lines of sight and the graph are part of the time."""
    rng, times, plain = random.Random(6), [], []
    for name in NAMES * 3:
        area = set_up(Scenario(boards=laid(name, scale)), LIBRARY).situation
        ground = [at for at in area.locations if at.floor == 0]
        middle = rng.sample([at for at in ground if 8 <= at.hex.x <= 28], 6 * scale)
        enemies = [{"at": area.map.name(at), "stack": stack} for at, stack in zip(middle, cycle(ENEMIES), strict=False)]
        game = set_up(Scenario(boards=laid(name, scale), enemies=enemies), LIBRARY)
        ends = area.map.name(ground[4]), area.map.name(ground[-5])
        gc.collect()  # what the questions before have left
        times.append(timed(lambda game=game, ends=ends: route(game, STACK, *ends, safest=True))[0])
        plain.append(timed(lambda game=game, ends=ends: route(game, STACK, *ends))[0])
    what = f"The safest route from end to end of a board, past {6 * scale} enemies, within 20 turns"
    beside = f"the best route, once the fire is known: {statistics.median(plain):.2f} s"
    yield Figure(f"{what}, median of {len(times)}", statistics.median(times), "s", most=1, beside=beside)
    yield Figure("The slowest of them", max(times), "s", most=1)
