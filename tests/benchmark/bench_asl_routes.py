"""ASL routes: the search, the first import of a board, the whole command, a click, and memory.

It uses VASL boards 1 to 4 where the test data has them, and otherwise the samples.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice
from unittest.mock import patch
from urllib.parse import urlencode

import networkx as nx
import psutil

from planner.asl import Library, Scenario, reach, route, set_up
from planner.asl.search.graph import map_graph
from rules.asl.map.hexes import Hex
from rules.asl.map_counters import parse_counter, place_counter
from tests.benchmark.measure import Figure, median_s, memory_mb, peak_mb, timed
from tests.support.browser import CHROMIUM, PLANNER, chromium, served, settled
from tests.support.real_data import BOARDS

STACK = "4-6-7, 9-1"
TURNS = 6
REAL = BOARDS.is_dir()
NAMES = ["1", "2", "3", "4"] if REAL else ["village", "hills", "town"]
FOLDER = ["--boards-dir", str(BOARDS)] if REAL else []

# The time from letting go of the mouse to the first frame that shows the new route.
CLICK = """([area, name]) => new Promise((done) => {
  const svg = area.closest("svg");
  const began = performance.now();
  new MutationObserver(() => {
    if (svg.getAttribute("aria-label").includes(` to ${name}`))
      requestAnimationFrame(() => done((performance.now() - began) / 1000));
  }).observe(svg, { attributeFilter: ["aria-label"] });
  for (const kind of ["pointerdown", "pointerup"]) area.dispatchEvent(new PointerEvent(kind, { bubbles: true }));
})"""


def figures(scale):
    names = list(islice(cycle(NAMES), 4 * scale))
    rows = [",".join(pair) for pair in zip(names[::2], names[1::2], strict=True)]
    game = set_up(Scenario(boards=rows), Library(boards_dir=BOARDS if REAL else None))
    start = game.situation.map.name(min(game.situation.map.cells))
    within = reach(game, STACK, start, turns=TURNS).hexes
    target = max(within, key=lambda name: (within[name].turns, within[name].mf))
    where = f"{len(names)} {'VASL' if REAL else 'sample'} boards"
    others = random.Random(1).sample([name for name in within if within[name].turns == TURNS], 20)
    yield from search(game, start, target, others, where)
    yield patch_time(game, target, where)
    yield from command(rows, start, target, where)
    if REAL:
        yield first_import()
    if CHROMIUM:
        with tempfile.TemporaryDirectory() as data, patch.dict(os.environ, PLANNER_DATA_DIR=data):
            yield from clicks()


def search(game, start, target, others, where):
    """A whole `route`, which also searches without CX and by the primer's rules, and has all three refereed."""
    graph, source = map_graph(game.situation), game.situation.map.location(start)
    plain = median_s(lambda: nx.single_source_dijkstra(graph, source, weight="mf"), 9)
    ours = median_s(lambda: route(game, STACK, start, target), 9)
    beside = f"{ours * 1000:.0f} ms; Dijkstra over the same {len(graph)} nodes {plain * 1000:.0f} ms"
    yield Figure(f"A {TURNS}-turn route on {where}", ours / plain, "× Dijkstra", most=7, beside=beside)
    times = [median_s(partial(route, game, STACK, start, other), 3) / plain for other in others]
    what, beside = f"The same to {len(others)} other targets, median", f"the slowest {max(times):.1f} ×"
    yield Figure(what, statistics.median(times), "× Dijkstra", most=7, beside=beside)


def patch_time(game, at, where):
    """Each time on a new situation, so that no remembered graph is met."""
    bare, counters = game.situation, count()
    whole = median_s(lambda: map_graph(replace(bare, map=replace(bare.map))), 5)
    map_graph(bare)
    wire = (place_counter(bare.map, at, parse_counter("wire")),)
    ours = median_s(lambda: map_graph(replace(bare, counters=wire * (1 + next(counters)))), 5)
    beside = f"{ours * 1000:.0f} ms; building the graph {whole * 1000:.0f} ms"
    return Figure(f"Adding wire to the graph of {where}", ours / whole, "× building it", most=0.5, beside=beside)


def command(rows, start, target, where):
    boards = [word for row in rows for word in ("--board", row)]
    ours = [*PLANNER, "asl", "route", *boards, *FOLDER, "--from", start, "--to", target, "--stack", STACK, "--json"]
    bare = [sys.executable, "-c", "import networkx, pydantic"]
    assert json.loads(run(ours))["turns"] == TURNS
    pairs = [(timed(lambda: run(ours))[0], timed(lambda: run(bare))[0]) for _ in range(9)]
    ours_s, bare_s = map(statistics.median, zip(*pairs, strict=True))
    beside = f"{ours_s:.2f} s; importing networkx and pydantic {bare_s:.2f} s"
    yield Figure(f"The `route` command on {where}, cached", ours_s / bare_s, "× import", most=4, beside=beside)
    with subprocess.Popen(ours, stdout=subprocess.DEVNULL) as process:
        yield Figure("Memory of that command", peak_mb(process), "MB", most=400)


def first_import():
    archives = sorted(BOARDS.glob("bd*"))
    times = []
    for archive in archives:
        with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, PLANNER_CACHE_DIR=cache):
            times.append(timed(lambda path=archive: run([*PLANNER, "asl", "board", str(path), "--json"]))[0])
    beside = f"median {statistics.median(times):.2f} s, start-up included"
    return Figure(f"First import, the slowest of {len(times)} boards", max(times), "s", most=2, beside=beside)


def clicks():
    """On four boards the stack stands where they meet, and the targets lie on all of them."""
    hexes = [f"{column}{row}" for column in "CFLORUX" for row in (2, 5, 8)]
    four = list(islice(cycle(NAMES), 4))
    rows = [",".join(four[:2]), ",".join(four[2:])]
    area = set_up(Scenario(boards=rows), Library(boards_dir=BOARDS if REAL else None)).situation.map
    middle = Hex(*(statistics.median_low(axis) for axis in zip(*area.cells, strict=True)))
    ordered = sorted(area.cells, key=lambda hex: (hex.distance_to(middle), hex))
    start, *targets = (area.name(hex) for hex in ordered[:: len(ordered) // (len(hexes) + 1)][: len(hexes) + 1])
    with served(*FOLDER) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 800})
        yield click_figure(page, f"{address}/?board=village&from=I9&to=I8", hexes, "the sample board", 0.15)
        query = urlencode({"board": rows, "from": start, "to": targets[-1]}, doseq=True)
        yield click_figure(page, f"{address}/?{query}", targets, f"4 {'VASL' if REAL else 'sample'} boards", 0.3)
        server_mb = max(map(memory_mb, filter(serves_page, psutil.Process().children())))
    yield Figure("Memory of the page's server after those clicks", server_mb, "MB", most=400)


def click_figure(page, address, targets, where, most_s):
    page.goto(f"{address}&stack={STACK}")
    page.locator(".route").wait_for()
    times = []
    for name in targets:
        settled(page)
        page.wait_for_timeout(500)
        times.append(page.evaluate(CLICK, [page.locator(f'[data-hex="{name}"]').element_handle(), name]))
    beside = f"the slowest of {len(times)} clicks {max(times):.2f} s"
    return Figure(f"Click to redraw on {where}, median", statistics.median(times), "s", most=most_s, beside=beside)


def serves_page(process):
    return "ui" in process.cmdline()


def run(words):
    return subprocess.run(words, capture_output=True, check=True).stdout
