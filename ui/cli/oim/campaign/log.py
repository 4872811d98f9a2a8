"""Taking one order into a campaign's log, and saying what the campaign then waits for."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import typer

from planner.oim.campaign import Campaign, Refused, Report, store
from planner.oim.campaign.answers import ForceSeen
from planner.oim.campaign.history import history
from rules.errors import InputError
from rules.oim.campaign.state import Stage
from rules.oim.tables import ForceKind
from rules.prose import listed
from ui.cli.oim.campaign.options import File, Seen, is_sample
from ui.cli.options import NO_ANSWER, JsonFlag
from ui.cli.output import emit, show
from ui.words.document import Document

_MOST_HEXES_LISTED = 7  # a hex and its neighbours


@dataclass(frozen=True)
class Log:
    """The campaign file that an order is written to, and the options of every order."""

    file: File
    _: KW_ONLY
    seen: Seen = None
    as_json: JsonFlag = False

    def enter(self, do: str, **fields: Any) -> None:
        self.take(lambda campaign: campaign.after({"do": do, **fields}))

    def take(self, change: Callable[[Campaign], Campaign], warnings: Sequence[str] = ()) -> None:
        """Change the file, and say what came of it and what the campaign now waits for. A refusal exits with 1.

        `warnings` are read after the change, which may add to them.
        """
        if is_sample(self.file):
            raise InputError("the sample cannot be changed; copy it with: planner oim campaign new FILE --sample")
        known = 0

        def counted(old: Campaign) -> Campaign:
            nonlocal known
            known = len(old.log)
            return change(old)

        try:
            campaign = store.change_campaign(self.file, counted, self.seen)
        except Refused as refusal:
            document = Document(f"Refused: {refusal}. Nothing has changed.")
            show({"accepted": False, "reason": str(refusal)}, document, self.as_json)
            raise typer.Exit(NO_ANSWER) from None
        logged, report = history(campaign)[known:], campaign.report()
        entries = [entry.model_dump(mode="json") for entry in logged]
        whole = report.as_json()
        waiting = {key: whole[key] for key in ("turn", "impulse", "over", "summary", "contacts", "owes_orders")}
        document = what_waits(report, *(line for entry in logged for line in entry.lines))
        data = {"accepted": True, "entries": entries, "revision": campaign.revision, **waiting}
        emit(data, document._replace(warnings=warnings), self.as_json, warnings=list(warnings))


def _needs_cohesion(force: ForceSeen) -> bool:
    return force.ps_alone and force.kind is ForceKind.SKIRMISH


def what_waits(report: Report, *happened: str) -> Document:
    """What has just `happened`, the summary, and then each contact with the command that settles it."""
    lines = []
    for contact in report.contacts:
        lines.append(f"  {report.map.title(contact.hex)}: {contact.text}")
        if contact.choices and len(contact.choices) <= _MOST_HEXES_LISTED:
            lines.append(f"    It may go to {listed(map(str, contact.choices), 'or')}.")
        met = [force for force in report.forces if force.tag in contact.forces]
        sides = ",".join(f"{force.faction}={'LOST/FULL' if _needs_cohesion(force) else 'N'}" for force in met)
        commands = {
            "detach": f"detach FILE {contact.forces[0]} --ps N, or decline FILE {contact.hex}",
            "battle": f"result FILE {contact.hex} --lost {sides}, with --winner and --victory, or with --draw",
        }
        lines.append(f"    Next: {commands.get(contact.waits_for or '', f'retreat FILE {contact.hex} --to HEX')}")
        if any(map(_needs_cohesion, met)) and contact.waits_for is Stage.BATTLE:
            lines.append("    Write 17/25 for 17 of 25 cohesion, or 7PS for the PS lost.")
    return Document("", [*happened, report.summary, *lines]) if happened else Document(report.summary, lines)
