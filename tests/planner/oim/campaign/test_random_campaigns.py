"""Seeded random campaigns. What must always hold is checked after every order."""

import os
import random
from collections import Counter
from functools import cache

import pytest

from planner.oim.campaign import Campaign
from tests.support.oim_campaigns import random_play, random_start

WITH_CARDS = 10  # the seeds after these have forces with no cards too
SEEDS = range(WITH_CARDS + int(os.environ.get("PLANNER_TEST_SEEDS", 3)))


@cache
def played(seed):
    start = random_start(random.Random(seed), mixed=seed >= WITH_CARDS)
    return [start, *random_play(start, seed, steps=130)]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_ps_appear_or_vanish(seed):
    formed = {entry.faction: sum(force.ps for force in entry.forces) for entry in played(seed)[0].log}
    for campaign in played(seed):
        report = campaign.report()
        for each in report.standings:
            on_map = sum(force.ps for force in report.forces if force.faction == each.faction)
            assert on_map + each.ps.lost + each.ps.withdrawn + each.ps.gone == formed[each.faction]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_replay_of_the_file_is_the_live_campaign(seed):
    for campaign in played(seed)[::-20]:
        assert Campaign.open(campaign.text.encode(), "file") == campaign


@pytest.mark.parametrize("seed", SEEDS)
def test_enemies_share_a_hex_only_in_a_contact_and_rosters_fit(seed):
    for campaign in played(seed):
        forces = campaign.report().forces
        north = {force.hex for force in forces if force.faction in ("crown", "muscovy")}
        south = {force.hex for force in forces if force.faction in ("ottomans", "cossacks")}
        assert north & south <= {contact.hex for contact in campaign.report().contacts}
        assert (3, 2) not in north | south
        assert all(force.ps >= (force.roster.ps if force.roster else 1) for force in forces)


def test_the_random_campaigns_try_everything():
    last = [played(seed)[-1] for seed in SEEDS]
    entries = Counter(entry.DO for campaign in last for entry in campaign.log)
    assert min(entries[do] for do in "detach decline result retreat absorb refill withdraw undo ps-alone".split()) > 0
    told = " ".join(news.text for campaign in last for news in campaign.report().news)
    for words in ("by the die", "of the slower", "is destroyed", "wiped out", "out of the game", "fell back", "learnt"):
        assert words in told
