"""ASL saves: from a saved game to a route, and how soon a file past the limits is refused.

It uses a real game in progress where the test data has it, and otherwise one of its own on the sample boards.
"""

import subprocess
import tempfile
from pathlib import Path

from planner.asl.saves.opening import open_save
from planner.asl.saves.vassal.limits import MOST_UNPACKED_BYTES
from rules.errors import InputError
from tests.benchmark.measure import Figure, median_s, peak_mb
from tests.support.browser import PLANNER
from tests.support.saves import SAVES, SAVES_BOARDS, Save, SavedBoard, leader, packed, squad, weapon


def figures(scale):
    with tempfile.TemporaryDirectory() as folder:
        what, words = real_game() if SAVES.is_dir() else own_game(Path(folder), scale)
        command = [*PLANNER, "asl", "route", "--side", "russian", "--json", "--scenario", *map(str, words)]

        def route():
            subprocess.run(command, capture_output=True, check=True)

        route()  # the boards are now cached
        yield Figure(f"Open {what} and find a route, start-up included", median_s(route), "s", most=2)
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            yield Figure("Memory of that command", peak_mb(process), "MB", most=400)
    too_large = packed("begin_save".ljust(MOST_UNPACKED_BYTES + 1), "xz")
    yield Figure("Refuse a save that unpacks past the limit", median_s(lambda: refuse(too_large), 3), "s", most=1)


def real_game():
    question = ["--from", "57G3", "--to", "57H8,57H9", "--boards-dir", SAVES_BOARDS]
    return "a real game in progress", [SAVES / "hazmo-52-midgame.vsav", *question]


def own_game(folder, scale):
    save = Save(SavedBoard("village"), SavedBoard("hills", row=1))
    save.put("H5", squad("ru", "4-4-7"), weapon("ru", "MMG"), leader("ru"))
    for column in "RSTUVWXYZ" * scale:
        save.put(f"{column}5", squad("ge"), weapon("ge", "LMG"), leader("ge"))
    question = ["--from", "village:H5", "--to", "village:M5,village:N6"]
    return "a game on two sample boards", [save.write(folder / "game.vsav"), *question]


def refuse(content):
    try:
        open_save(content, "game.vsav")
    except InputError:
        return
    raise AssertionError("the save was not refused")
