"""Where the page keeps its campaigns. A web address holds only a random ticket, never a file's name."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from planner.files.folders import data_folder, make_folder
from planner.oim.campaign.campaigns import Campaign
from planner.oim.campaign.store import create_campaign, read_setup
from rules.errors import InputError

_TICKET = re.compile(r"[0-9a-f]{32}")
_MOST_LISTED = 20


class Kept(NamedTuple):
    ticket: str
    name: str
    changed: datetime


def keep(campaign: Campaign) -> str:
    """Store a campaign as a new file, and give its ticket."""
    ticket = secrets.token_hex(16)
    make_folder(_folder())
    create_campaign(_folder() / f"{ticket}.yaml", campaign)
    return ticket


def kept_path(ticket: str) -> Path:
    if _TICKET.fullmatch(ticket) and (path := _folder() / f"{ticket}.yaml").is_file():
        return path
    raise InputError("no campaign is kept on this computer under this address")


def kept() -> list[Kept]:
    """The campaigns that were changed last."""
    paths = [path for path in _folder().glob("*.yaml") if _TICKET.fullmatch(path.stem) and path.is_file()]
    found = []
    for changed, path in sorted(((path.stat().st_mtime, path) for path in paths), reverse=True)[:_MOST_LISTED]:
        name = "A campaign that cannot be read"
        with suppress(InputError):
            name = read_setup(path).name
        found.append(Kept(path.stem, name, datetime.fromtimestamp(changed)))
    return found


def _folder() -> Path:
    return data_folder("campaigns")
