"""Setting up a scenario's map: two boards, turned and cropped, with three overlays and changes to all their terrain."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmark.measure import Figure
from tests.support.archives import ORCHARD, WOODS, OverlayPainter, Painter, overlay_archive
from tests.support.real_data import MORE_BOARDS

REAL = MORE_BOARDS.is_dir()
SCENARIO = {
    "boards": ["69:A-P:flip", "57:A-P:flip"],
    "changes": {
        "terrain": ["OrchardOutOfSeason", "NoGrain", "SwampToMarsh", "MarshToOpenGround", "GrainToBrush"],
        "boards": {"57": {"overlays": ["o5 H4 G4", "wd3 D4 C4", "o1 F4"] if REAL else ["o1 H4", "wd1 D4", "o1 F4"]}},
    },
}
# A process of its own has only the cache on disk to help it.
SCRIPT = """
import json, sys, time
from pathlib import Path
from planner.asl import Library, Scenario, los, set_up
scenario = Scenario(**json.loads(sys.argv[1]))
start = time.process_time()
game = set_up(scenario, Library(boards_dir=Path(sys.argv[2])))
laid = time.process_time()
los(game, "57G3")
seen = time.process_time()
[board.artwork for board in game.boards]
drawn = time.process_time()
peak_kb = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([laid - start, seen - laid, drawn - seen, int(peak_kb) / 1000]))
"""


def figures(scale):
    with tempfile.TemporaryDirectory() as painted:
        folder = MORE_BOARDS if REAL else paint_boards(Path(painted))
        command = [sys.executable, "-c", SCRIPT, json.dumps(SCENARIO), str(folder)]
        first, *later = (json.loads(subprocess.check_output(command)) for _ in range(4))
    laid_s, seen_s, drawn_s, peak_mb = map(statistics.median, zip(*later, strict=True))
    where = f"two cropped {'VASL' if REAL else 'painted'} boards with three overlays"
    yield Figure(f"Setting up {where}, cached", laid_s, "s of CPU", most=0.3, beside=f"the first time {first[0]:.1f} s")
    yield Figure("The first lines of sight on them", seen_s, "s of CPU", most=1)
    yield Figure("Painting their pictures", drawn_s, "s of CPU", most=1)
    yield Figure("Memory for all three", peak_mb, "MB", most=400)


def paint_boards(folder):
    for name, field in (("bd57", "C2 C8"), ("bd69", "K2 K8")):
        board = Painter(33, 10)
        board.line(field, 24, width=120)
        (folder / name).write_bytes(board.archive())
    (folder / "ovrO").write_bytes(overlay_archive(o1a=OverlayPainter("B2").fill("B2", ORCHARD, 0.4)))
    (folder / "ovrWD").write_bytes(overlay_archive(wd1a=OverlayPainter("B2").fill("B2", WOODS, 0.7)))
    return folder
