"""Work on disk: nothing that was saved is ever overwritten by another tab, or by a damaged file's repair."""

import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as some

from planner.saved_work import Draft, Step, Ticket, WorkFolder
from rules.errors import collected_notes

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANNER_DATA_DIR", str(tmp_path))
    return WorkFolder("asl")


def asking(target):
    return Step(address={"to": [target]})


def file_of(folder, saved):
    return folder.path / saved.ticket.work / f"{saved.ticket.step}.json"


@given(some.text(), some.text())
def test_any_text_comes_back_as_it_was(key, text):
    draft = Draft(value=[{key: text}], base=None, error=text)
    step = Step(title=text, address={key: [text]}, kept={key: [text, None, 1.5]}, drafts={key: draft})
    folder = WorkFolder("texts")
    assert folder.read(folder.save(step, None).ticket).step == step


def test_a_stored_step_opens_whole(folder):
    (folder.path / "0123456789ab").mkdir(parents=True)
    shutil.copy(STORED / "work-1.json", folder.path / "0123456789ab" / "2.json")
    [saved] = folder.recent(5)
    assert saved.step.model_dump() == json.loads((STORED / "work-1.json").read_text("utf-8"))


def test_two_tabs_that_go_on_from_one_step_each_keep_their_own(folder):
    start = folder.save(asking("A1"), None)
    first, second = folder.save(asking("B2"), start), folder.save(asking("C3"), start)
    assert first.ticket == Ticket(start.ticket.work, 2)
    assert second.ticket.work != start.ticket.work
    assert sorted(saved.step.address["to"] for saved in folder.recent(5)) == [["B2"], ["C3"]]


def test_a_tab_that_has_not_seen_the_latest_typing_does_not_bury_it(folder):
    start = folder.save(asking("A1"), None)
    folder.save(asking("B2"), start, in_place=True)
    folder.save(asking("C3"), start)
    assert sorted(saved.step.address["to"] for saved in folder.recent(5)) == [["B2"], ["C3"]]


@pytest.mark.parametrize(
    "content", [b"", b'{"version": 1, "addr', b"\xff\0", b"[]", b"{}", b'{"version": 1, "kept": 3}']
)
def test_a_damaged_step_is_set_aside_and_the_one_before_it_opens(folder, content):
    last = folder.save(asking("B2"), folder.save(asking("A1"), None))
    file_of(folder, last).write_bytes(content)
    with collected_notes() as notes:
        opened = folder.read(last.ticket)
    folder.save(asking("C3"), opened)
    [aside] = folder.path.glob("*/2.damaged-*")
    assert (opened.step, aside.read_bytes()) == (asking("A1"), content)
    assert str(aside) in notes[0]


def test_a_step_of_a_newer_program_is_left_alone(folder):
    last = folder.save(asking("B2"), folder.save(asking("A1"), None))
    file_of(folder, last).write_text('{"version": 2}', "utf-8")
    with collected_notes() as notes:
        folder.save(asking("C3"), folder.read(last.ticket))
    assert file_of(folder, last).read_text("utf-8") == '{"version": 2}'
    assert "update" in notes[0]


def test_only_steps_that_are_both_old_and_far_back_are_pruned(folder, monkeypatch):
    monkeypatch.setattr("planner.saved_work._STEPS_ALWAYS_KEPT", 2)
    steps = [folder.save(asking("A1"), None)]
    for target in ("B2", "C3"):
        steps.append(folder.save(asking(target), steps[-1]))
    for old in (steps[0], steps[2]):
        os.utime(file_of(folder, old), (0, 0))
    folder.save(asking("D4"), steps[-1])
    assert [file_of(folder, step).exists() for step in steps] == [False, True, True]


@pytest.mark.parametrize("text", ["../../campaigns/x-1", "0123456789ab", "0123456789ab-", "0123456789AB-1", ""])
def test_a_ticket_names_nothing_but_a_step(text):
    assert Ticket.read(text) is None
