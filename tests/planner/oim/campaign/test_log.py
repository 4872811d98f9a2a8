"""Nothing is lost: undo, the file, and writers that clash or die."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

from planner.files import parse, to_yaml
from planner.oim.campaign import (
    Campaign,
    Conflict,
    Refused,
    change_campaign,
    create_campaign,
    file_format,
    read_campaign,
    sample_campaign,
    store,
    tickets,
)
from rules.errors import InputError
from rules.oim.campaign.entries import Record
from tests.support.oim_campaigns import do, fight, game, hexes, march, strengths

ROOT = Path(__file__).parents[4]


def small():
    return game(crown="skirmish 6 at 3,1; skirmish 6 at 1,1", ottomans="skirmish 6 at 3,3")


def noting(words):
    return lambda campaign: do(campaign, "note", text=words)


def python(script, *arguments, **options):
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)], cwd=ROOT, text=True, **options)


@pytest.fixture
def file(tmp_path):
    create_campaign(tmp_path / "war.yaml", small())
    return tmp_path / "war.yaml"


def test_undo_steps_back_and_can_itself_be_undone():
    marched = march(small(), Cr1="3,2")
    undone = marched.undo()
    assert (hexes(undone)["Cr1"], undone.report().forces[0].route) == ("3,1", ((3, 2),))
    assert undone.undo().report() == small().report()
    assert undone.undo(len(undone.log)).report() == marched.report()
    with pytest.raises(Refused, match="already undone"):
        undone.undo(4)


def test_an_early_entry_is_undone_and_the_rest_replayed():
    campaign = fight(march(small(), Cr1="3,2 3,3", Cr2="2,1"), "3,3", crown=1, ottomans=2)
    assert hexes(campaign.undo(4)) == {"Cr1": "3,2", "Cr2": "1,1", "Ot1": "3,3"}
    with pytest.raises(Refused, match=r"entry 6 would no longer hold \(there is no contact at 3,3\)"):
        campaign.undo(3)
    assert campaign.undo(3, with_later=True).report() == small().report()


def test_an_undo_does_not_pass_one_detachments_orders_to_another():
    campaign = game(crown="division 20 at 3,1; division 20 at 3,1", ottomans="skirmish 6 at 7,7")
    campaign = do(do(campaign, "detach", division="Cr1", ps=3), "detach", division="Cr2", ps=5)
    assert [each.name for each in campaign.undo(3).report("crown").forces[2:]] == ["Detachment 2"]
    with pytest.raises(Refused, match="entry 5 would no longer hold"):
        do(campaign, "route", force="Detachment 1", hexes="3,2").undo(3)


def test_every_kind_of_entry_of_the_sample_can_be_undone():
    sample = sample_campaign()
    for number in {entry.DO: number for number, entry in enumerate(sample.log, 1)}.values():
        assert sample.undo(number, with_later=True).report() == sample.at(number - 1).report()


def test_a_logged_roster_is_not_kept_for_a_strength_that_an_undo_has_changed():
    campaign = do(
        game(crown="division 20 at 1,1; skirmish 3 at 1,1", ottomans="skirmish 6 at 3,3"), "refill", force="Cr2", ps=1
    )
    with pytest.raises(Refused, match="a new roster is due for Cr2 crown no 2 at 5 PS"):
        do(campaign, "refill", force="Cr2", ps=2).undo(3)


def test_a_refused_order_changes_nothing(file):
    campaign, before = small(), file.read_bytes()
    halted = march(campaign, Cr1="3,2 3,3")
    with pytest.raises(InputError):  # the first side's losses are taken before the second's prove impossible
        fight(halted, "3,3", "crown", crown=7, ottomans=2)
    assert halted == march(small(), Cr1="3,2 3,3")
    with pytest.raises(Refused):
        change_campaign(file, lambda old: march(old, Cr1="3,2", Cr2="5,5"))
    assert file.read_bytes() == before


def test_the_file_is_plain_yaml_whatever_is_written_in_it():
    words = 'Rozkaz: „Na Jassy”, "now" # {[ \\ 🎲 <script>'
    campaign = do(do(sample_campaign(), "note", text=words), "note", text="null").undo()
    content = campaign.text.encode()
    assert parse(content, Record, "file").log == file_format.open_record(content, "file").log == campaign.log
    assert campaign.log[-3].text == words


def test_a_file_that_was_edited_by_hand_or_saved_in_another_style_opens():
    campaign = march(small(), Cr1="3,2")
    typed = campaign.text + "  - do: Route   # by telephone\n    force: cr1\n    hexes: [3,1, 2,1]\n  - {do: march}\n"
    assert hexes(Campaign.open(typed.encode(), "file"))["Cr1"] == "2,1"
    data = file_format._as_written(campaign.text)
    for content in (
        to_yaml(data).encode(),
        json.dumps(data).encode(),
        campaign.text.replace("\n", "\r\n").encode("utf-16"),
    ):
        assert Campaign.open(content, "file") == campaign


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 3", "version 3 is newer"),
        ("seed:", "sead:", "unknown key 'sead'; did you mean 'seed'"),
        ("ps: 60", "ps: 60\nps: 61", "line 5: 'ps' is given twice"),
        ('"do": "decline"', '"do": "declin3"', r"line \d+, log, entry 19: unknown entry 'declin3'"),
        ('"do": "decline", "hex"', '"do": "decline", "hexx"', "entry 19: unknown key 'hexx'"),
        ('"4,2 4,3 4,4"', '"4,2 4,4"', r"entry 5 \(route\) cannot be replayed: .* not adjacent"),
        ('"crown": 6, "ottomans": 13', '"crown": 7, "ottomans": 13', "entry 22 .* rosters logged with it do not fit"),
        ('{"do": "march"}', '{"do": "undo", "entries": [99]}', "undoes entry 99"),
        ('"to": "7,5"}', '"to": "7,', "not valid YAML"),
    ],
)
def test_a_damaged_file_names_the_place(old, new, cause):
    assert old in sample_campaign().text
    with pytest.raises(InputError, match=cause):
        Campaign.open(sample_campaign().text.replace(old, new).encode(), "file")


def test_the_first_format_opens_with_no_solver():
    script = (
        "import sys, pathlib; from planner.oim.campaign import read_campaign\n"
        "report = read_campaign(pathlib.Path('tests/stored/campaign-1.yaml')).report()\n"
        "print([each.pk for each in report.standings], [each.ps for each in report.forces], 'ortools' in sys.modules)"
    )
    # The Crown: a tactical victory and 17 PS lost. Muscovy: a tactical victory, its task and 2 lost. The Ottomans: a
    # strategic victory and 15 lost. The Cossacks: their task, by a ruling, and 3 lost. The first two hold both towns.
    pk = [1 + 0 + 5, 1 + 5 + 3 + 5, 2 + 1, 5 + 3]
    assert python(script, stdout=subprocess.PIPE).communicate()[0] == f"{pk} {[30, 12, 46, 10, 33, 10, 41]} False\n"


def test_a_new_campaign_never_replaces_a_file(file):
    with pytest.raises(InputError, match="already exists"):
        create_campaign(file, sample_campaign())
    assert read_campaign(file) == small()


def test_a_campaign_too_long_to_be_read_is_not_written(file, monkeypatch):
    monkeypatch.setattr(file_format, "MOST_TEXT_BYTES", len(file.read_bytes()) + 10)
    with pytest.raises(InputError, match="holds at most"):
        change_campaign(file, noting("One too many"))
    assert read_campaign(file) == small()


def test_writers_take_turns_and_lose_nothing(file):
    def slowly(words):
        def change(campaign):
            time.sleep(0.01)
            return noting(words)(campaign)

        change_campaign(file, change)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(slowly, "abcdefgh"))
    assert sorted(entry.text for entry in read_campaign(file).log[2:]) == list("abcdefgh")


def test_an_order_decided_on_an_old_revision_is_refused(file):
    seen = read_campaign(file).revision
    newer = change_campaign(file, noting("First"), seen)
    with pytest.raises(Conflict, match="has changed since"):
        change_campaign(file, noting("Second"), seen)
    assert read_campaign(file) == newer


def test_a_writer_that_takes_no_lock_is_noticed(file):
    def while_an_editor_saves(campaign):
        file.write_text(noting("By hand")(campaign).text, "utf-8")
        return noting("By us")(campaign)

    with pytest.raises(Conflict, match="another program"):
        change_campaign(file, while_an_editor_saves)
    assert read_campaign(file).log[-1].text == "By hand"


def test_a_writer_that_hangs_is_reported(file, monkeypatch):
    monkeypatch.setattr(store, "LOCK_WAIT_S", 0.05)
    with FileLock(file.parent / ".war.yaml.lock"), pytest.raises(Conflict, match="still writing"):
        change_campaign(file, noting("Late"))


def test_a_write_that_is_killed_midway_leaves_the_campaign_whole_and_unlocked(file):
    script = """
import os, pathlib, sys, time
from planner.oim.campaign import change_campaign

def stall(descriptor):
    os.ftruncate(descriptor, 100)
    print("half written", flush=True)
    time.sleep(300)

os.fsync = stall
change_campaign(pathlib.Path(sys.argv[1]), lambda old: old.after({"do": "march"}))
"""
    before = file.read_bytes()
    with python(script, file, stdout=subprocess.PIPE) as writer:
        said = writer.stdout.readline()
        writer.kill()
    assert (said, file.read_bytes()) == ("half written\n", before)
    assert strengths(change_campaign(file, noting("Still here"))) == strengths(small())


def test_the_shelf_opens_only_its_own_tickets(file, tmp_path, monkeypatch):
    monkeypatch.setenv("PLANNER_DATA_DIR", str(tmp_path))
    ticket = tickets.keep(sample_campaign())
    assert read_campaign(tickets.kept_path(ticket)) == sample_campaign()
    assert [each[:2] for each in tickets.kept()] == [(ticket, "The road to Iasi")]
    for other in ("../war", str(file), str(file.with_suffix("")), ticket + "\n", f"./{ticket}", "0" * 32, ""):
        with pytest.raises(InputError, match="no campaign is kept"):
            tickets.kept_path(other)
