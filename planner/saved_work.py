"""A player's work on a page, kept on disk as a row of steps: `work/PAGE/WORK/1.json`, `2.json` and so on.

A step is only ever added after the last one, by a tab that has seen the last one. Any other tab starts a new row. So
two tabs never overwrite each other, and the address of any step keeps showing that step.
"""

import json
import re
import secrets
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple, Self

from filelock import FileLock

from planner.files import validate, write_text
from planner.files.atomic_write import writing
from planner.files.folders import data_folder, make_folder
from rules.errors import InputError, note
from rules.models import Model, Stored

_STEPS_ALWAYS_KEPT, _DAYS_ALWAYS_KEPT = 200, 7
_LOCK_WAIT_S = 5


class Draft(Model):
    """What was typed into a field that showed `base`. With an `error` it was refused; without, it is not yet sent."""

    value: Any
    base: Any
    error: str = ""


class Step(Stored):
    """`address` is the question, as a link would hold it. `kept` is all else, and `before` the step for Undo."""

    title: str = ""
    address: dict[str, list[str]] = {}
    kept: dict[str, Any] = {}
    drafts: dict[str, Draft] = {}
    before: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.address or self.kept or self.drafts)


class Ticket(NamedTuple):
    """The name of a step in an address, such as `3fa2c01b9e77-4`. It can name no other file."""

    work: str
    step: int

    def __str__(self) -> str:
        return f"{self.work}-{self.step}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([0-9a-f]{12})-([0-9]{1,9})", text)
        return cls(found[1], int(found[2])) if found else None


class Saved(NamedTuple):
    ticket: Ticket
    step: Step
    changed: datetime


class WorkFolder:
    """All the work that is kept for one page."""

    def __init__(self, page: str) -> None:
        self.path = data_folder("work", page)

    def read(self, ticket: Ticket) -> Saved | None:
        """That step, or the nearest earlier one that can be read. A damaged file is set aside, with a note."""
        for number in reversed([number for number in self._steps(ticket.work) if number <= ticket.step]):
            if saved := self._read(Ticket(ticket.work, number)):
                return saved
        return None

    def recent(self, most: int) -> list[Saved]:
        """The last step of each work, the newest first."""
        lasts = []
        for folder in self.path.glob("*"):
            with suppress(OSError):
                if Ticket.read(f"{folder.name}-1") and (steps := self._steps(folder.name)):
                    last = Ticket(folder.name, steps[-1])
                    lasts.append((self._file(last).stat().st_mtime_ns, last))
        return [saved for _, last in sorted(lasts, reverse=True)[:most] if (saved := self.read(last))]

    def save(self, step: Step, after: Saved | None, in_place: bool = False) -> Saved:
        """Add `step` after another, or put it `in_place` of that. If that is no longer the last, start a new work."""
        make_folder(self.path)
        with writing(self.path), FileLock(self.path / ".lock", timeout=_LOCK_WAIT_S):
            ticket = Ticket(secrets.token_hex(6), 1)
            if after and self._is_last(after):
                ticket = after.ticket if in_place else Ticket(after.ticket.work, after.ticket.step + 1)
            make_folder(self.path / ticket.work)
            write_text(self._file(ticket), json.dumps(step.model_dump()))
            if not in_place:
                self._prune(ticket.work)
        return Saved(ticket, step, datetime.now())

    def _is_last(self, seen: Saved) -> bool:
        if self._steps(seen.ticket.work)[-1:] != [seen.ticket.step]:
            return False
        now = self._read(seen.ticket)
        return now is not None and now.step == seen.step

    def _read(self, ticket: Ticket) -> Saved | None:
        file = self._file(ticket)
        try:
            changed = datetime.fromtimestamp(file.stat().st_mtime)
            data = json.loads(file.read_bytes())
            if not isinstance(data, dict) or "version" not in data:
                raise InputError("it has no format version")
            if isinstance(data["version"], int) and data["version"] > Step.NEWEST_VERSION:
                note(f"{file} was saved by a newer Wargame Planner; update this one to open it")
                return None
            return Saved(ticket, validate(data, Step), changed)
        except OSError:
            return None
        except (ValueError, RecursionError):
            aside = file.with_name(f"{file.stem}.damaged-{secrets.token_hex(3)}")
            with suppress(OSError):
                file.rename(aside)
                note(f"a file of your saved work is damaged, and is set aside as {aside}; the step before it is kept")
            return None

    def _steps(self, work: str) -> list[int]:
        return sorted(int(file.stem) for file in (self.path / work).glob("*.json") if file.stem.isdecimal())

    def _prune(self, work: str) -> None:
        oldest_kept = time.time() - timedelta(days=_DAYS_ALWAYS_KEPT).total_seconds()
        for number in self._steps(work)[:-_STEPS_ALWAYS_KEPT]:
            file = self._file(Ticket(work, number))
            with suppress(OSError):
                if file.stat().st_mtime < oldest_kept:
                    file.unlink()

    def _file(self, ticket: Ticket) -> Path:
        return self.path / ticket.work / f"{ticket.step}.json"
