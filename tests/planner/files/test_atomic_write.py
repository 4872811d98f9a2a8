"""What Windows and macOS do differently is simulated here."""

import errno
import os
import time
from pathlib import Path

import pytest
from filelock import FileLock

from planner.files import write_text
from planner.oim.campaign import Conflict, change_campaign, create_campaign, read_campaign, store
from rules.errors import InputError, OutputError
from tests.support.oim_campaigns import game


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "a.yaml").write_text("old")
    return path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def hold_open(monkeypatch, tries):
    """Windows refuses to replace a file while another program has it open."""
    refusals, replace = iter(range(tries)), Path.replace

    def replace_when_free(draft, target):
        return (replace if next(refusals, None) is None else failing(errno.EACCES))(draft, target)

    monkeypatch.setattr(Path, "replace", replace_when_free)
    monkeypatch.setattr(time, "sleep", lambda _: None)


def test_the_draft_is_a_sibling_file_that_is_whole_when_it_is_synced(old, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.extend(contents(old.parent).values()))
    write_text(old, "new")
    assert (sorted(seen), contents(old.parent)) == (["new", "old"], {"a.yaml": "new"})


def test_line_ends_are_the_same_on_every_system(old):
    write_text(old, "ł\nb\r\n")
    assert old.read_bytes() == b"\xc5\x82\nb\r\n"


def test_a_new_file_has_ordinary_permissions(old):
    write_text(new := old.with_name("b.yaml"), "new")
    assert new.stat().st_mode == old.stat().st_mode


def test_a_rewritten_file_keeps_its_permissions(tmp_path):
    (secret := tmp_path / "secret.yaml").touch(0o600)
    mode = secret.stat().st_mode
    write_text(secret, "version: 1")
    assert secret.stat().st_mode == mode


def test_a_link_is_written_through(old):
    (link := old.with_name("link.yaml")).symlink_to(old)
    write_text(link, "new")
    assert (link.is_symlink(), old.read_text()) == (True, "new")


def test_a_file_that_is_held_open_for_a_moment_is_replaced(old, monkeypatch):
    hold_open(monkeypatch, tries=3)
    write_text(old, "new")
    assert contents(old.parent) == {"a.yaml": "new"}


def test_a_file_that_stays_open_is_left_as_it_was(old, monkeypatch):
    hold_open(monkeypatch, tries=1000)
    with pytest.raises(OutputError, match=r"cannot write .*a\.yaml: .*another program has the file open"):
        write_text(old, "new")
    assert contents(old.parent) == {"a.yaml": "old"}


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EIO, errno.EACCES, errno.EROFS])
def test_a_disk_that_fails_leaves_the_old_file_and_no_draft(old, monkeypatch, code):
    monkeypatch.setattr(os, "fsync", failing(code))
    with pytest.raises(OutputError, match=os.strerror(code).lower()):
        write_text(old, "new")
    assert contents(old.parent) == {"a.yaml": "old"}


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # the tests may run as root, who may write anything
    with pytest.raises(OutputError, match="read-only"):
        write_text(old, "new")


def test_a_write_that_fails_names_the_file_and_leaves_nothing(tmp_path):
    with pytest.raises(InputError, match=r"cannot write .*out\.svg: no such file"):
        write_text(tmp_path / "missing" / "out.svg", "text")
    write_text(tmp_path / "out.svg", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["out.svg"]


@pytest.mark.parametrize("name", ["missing/b", "a.yaml/b", ".", "b\0", pytest.param("b" * 300, id="long")])
@pytest.mark.parametrize("write", [write_text, lambda path, _: create_campaign(path, small_campaign())])
def test_a_bad_name_is_a_fault_of_the_input(old, name, write):
    with pytest.raises(InputError) as refusal:
        write(old.parent / name, "new")
    assert refusal.type is InputError


def small_campaign():
    return game(crown="skirmish 6 at 1,1", ottomans="skirmish 6 at 7,7")


def test_the_longest_name_can_be_written_and_locked(tmp_path):
    path = tmp_path / ("ł" * 125 + ".yaml")  # 2 * 125 + 5 = 255 bytes
    create_campaign(path, small_campaign())
    assert change_campaign(path, lambda old: old.after({"do": "note", "text": "Rain"})) == read_campaign(path)


def test_names_that_differ_only_in_case_share_a_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "LOCK_WAIT_S", 0.05)
    with FileLock(tmp_path / ".war.yaml.lock"), pytest.raises(Conflict, match="still writing"):
        create_campaign(tmp_path / "WAR.Yaml", small_campaign())
