"""A long campaign: replaying its file, and taking one more order.

Four factions with the illustrative lists give random orders, and fight mild battles so that their forces last.
"""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from planner.files import parse
from planner.oim.campaign import Campaign, create_campaign, sample_campaign
from rules.oim.campaign.entries import Record
from tests.benchmark.measure import Figure, median_s, timed
from tests.support.browser import PLANNER
from tests.support.oim_campaigns import random_play

ENTRIES = 500
FORMED = 4
RUNS = 3


def long_campaign(entries):
    for campaign in random_play(sample_campaign().at(FORMED), seed=1, steps=20 * entries, mildness=5):
        if len(campaign.log) >= entries:
            return campaign
    raise RuntimeError(f"the random campaign ended before {entries} entries")


def figures(scale):
    played_s, campaign = timed(lambda: long_campaign(ENTRIES * scale))
    content, kinds = campaign.text.encode(), Counter(entry.DO for entry in campaign.log)
    rosters = sum(len(getattr(entry, "refits", ())) for entry in campaign.log)
    job = f"{len(campaign.log)} entries ({kinds['result']} battles, {rosters} refits, {len(content) // 1000} kB)"
    with patch("ortools.sat.python.cp_model.CpSolver.solve", side_effect=AssertionError("a replay called the solver")):
        assert Campaign.open(content, "file") == campaign
        replay_s = median_s(lambda: Campaign.open(content, "file"))
    yield Figure(f"Reading and replaying {job}", replay_s, "s", most=0.5, beside=f"playing them: {played_s:.1f} s")
    yield Figure(
        "Reading that file as general YAML, as after an edit", timed(lambda: parse(content, Record, "file"))[0], "s"
    )
    with tempfile.TemporaryDirectory() as folder:
        # Ten times the usual size is all that a file may hold, so leave room for the entries to come.
        create_campaign(file := Path(folder, "campaign.yaml"), campaign.at(len(campaign.log) - RUNS))
        for what, *command in [
            ("One more entry", "note", file, "Rain"),
            ("A player's report", "report", file, "crown"),
        ]:
            line = [*PLANNER, "oim", "campaign", *command]
            whole_s = median_s(lambda line=line: subprocess.run(line, check=True, capture_output=True), runs=RUNS)
            yield Figure(f"{what}, whole command", whole_s, "s")
