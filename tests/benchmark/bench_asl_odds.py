"""ASL odds: the chance of one route, the best odds, how often they are proved, and what they gain on the safest route.

It uses VASL boards and a real game in progress where the test data has them, and otherwise the samples.
"""

import gc
import random
import statistics
from itertools import cycle

from planner.asl import Library, Scenario, reach, read_scenario, route, set_up
from planner.asl.routes.question import ask
from rules.asl.movement.orders import Limits
from rules.asl.odds.arrives import arrives
from rules.asl.odds.defender import defender_of
from tests.benchmark.bench_asl_fire import ENEMIES, LIBRARY, NAMES, STACK, laid
from tests.benchmark.measure import Figure, timed
from tests.support.saves import SAVES, SAVES_BOARDS

POSITIONS = 100
STACKS = [STACK, "4-6-7", "2 x 4-6-7 + LMG, 8-1", "concealed 4-6-7"]


def figures(scale):
    gc.set_threshold(100_000, 10, 10)  # as on the page; the command collects no garbage at all
    yield from seeded_positions(scale)
    if SAVES.is_dir():
        yield from real_game()


def position(seed, scale=1):
    """Six enemy stacks, and a stack that must go 6 to 24 hexes, in as many turns as it likes or in a hurry."""
    rng, boards = (
        random.Random(seed),
        laid(NAMES[min(seed * len(NAMES) * scale**2 // POSITIONS, len(NAMES) - 1)], scale),
    )
    area = set_up(Scenario(boards=boards), LIBRARY).situation
    ground = [at for at in area.locations if at.floor == 0]
    middle = rng.sample([at for at in ground if 8 <= at.hex.x <= 28], 6 * scale)
    enemies = [{"at": area.map.name(at), "stack": stack} for at, stack in zip(middle, cycle(ENEMIES), strict=False)]
    start = rng.choice([at for at in ground if at not in middle])
    target = rng.choice([at for at in ground if at not in middle and 6 <= at.hex.distance_to(start.hex) <= 24])
    turns = rng.choice([20, start.hex.distance_to(target.hex) // 4 + 2])
    game = set_up(Scenario(boards=boards, enemies=enemies), LIBRARY)
    return (game, rng.choice(STACKS), area.map.name(start), area.map.name(target)), turns


def seeded_positions(scale):
    """The enemies are new in each, so their lines of sight are part of the time of the best odds.

    So is preparing the map, in the first position on each board.
    """
    times, pairs, one_route, shading, seed = [], [], [], [], 0
    while len(pairs) < POSITIONS // scale**2:
        (asked, turns), seed = position(seed, scale), seed + 1
        gc.collect()  # what the positions before have left
        took_s, best = timed(lambda asked=asked, turns=turns: route(*asked, turns=turns, best_odds=True))
        if best.found:
            times.append(took_s)
            pairs.append((best, route(*asked, turns=turns, safest=True)))
            one_route.append(one_route_s(*asked, turns))
            shading.append(timed(lambda asked=asked: reach(*asked[:3], best_odds=True))[0])

    what = f"The best odds past {6 * scale} enemy stacks"
    yield Figure(f"{what}, median of {len(times)} seeded positions", statistics.median(times), "s", most=2)
    yield Figure("The slowest of them", max(times), "s", most=2)
    unproved = [best for best, _ in pairs if not best.optimal]
    gap = (
        f"; the widest gap to the bound is {max(100 * (b.bound - b.arrives) for b in unproved):.1f} points"
        if unproved
        else ""
    )
    options = [option.optimal for best, _ in pairs for option in best.time_buys]
    beside = f"so are {sum(options)} of the {len(options)} figures for what time buys{gap}"
    yield Figure("Proved best", 100 - 100 * len(unproved) / len(pairs), "%", beside=beside)
    gains = [100 * (best.arrives - safest.arrives) for best, safest in pairs]
    means = (f"{statistics.mean(each.arrives for each in answers):.1%}" for answers in zip(*pairs, strict=True))
    beside = f"{' against '.join(means)}; better in {sum(gain > 0.01 for gain in gains)}, by {max(gains):.0f} at most"
    yield Figure(
        "Mean gain in the chance of arriving on the safest route", statistics.mean(gains), "points", beside=beside
    )
    yield Figure("Positions where it is worse than the safest route", sum(gain < -1e-4 for gain in gains), "", most=0)
    beside = f"median {1000 * statistics.median(one_route):.1f} ms"
    yield Figure("The chance of one route, at the slowest", 1000 * max(one_route), "ms", most=50, beside=beside)
    beside = f"median {statistics.median(shading):.2f} s"
    yield Figure("The chance of each hex within one turn, at the slowest", max(shading), "s", most=1, beside=beside)


def one_route_s(game, stack, start, target, turns):
    """The quickest route, which is the most exposed. The lines of sight are known, and no defender's shots are."""
    question = ask(game.situation, stack, start, Limits(turns))
    quickest = question.best(game.situation.map.location(target))
    defender_of.cache_clear()
    gc.collect()  # what the searches have left
    return timed(lambda: arrives(question.situation, question.stack, quickest))[0]


def real_game():
    library = Library(boards_dir=SAVES_BOARDS)
    game = set_up(read_scenario(SAVES / "hazmo-52-midgame.vsav", "russian", library), library)
    took_s, best = timed(lambda: route(game, None, "57G3", "57H8,57H9", best_odds=True))
    beside = (
        f"{best.arrives:.0%}, {'proved' if best.optimal else 'not proved'}, past {len(best.enemies)} enemy locations"
    )
    yield Figure("The best odds in a real game in progress", took_s, "s", most=3, beside=beside)
