"""What the `planner oim campaign` commands share: their arguments, and taking one order."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from planner.oim.campaign import Campaign, Refused, Report, Setup, sample_campaign, store
from planner.oim.campaign.history import history
from rules.errors import InputError
from rules.prose import listed
from ui.cli.options import NO_ANSWER, JsonFlag, option
from ui.cli.output import emit, show
from ui.words.document import Document

SAMPLE = Path("sample")

File = Annotated[Path, typer.Argument(metavar="FILE", help="The campaign file.")]
Readable = Annotated[Path, typer.Argument(metavar="FILE", help="The campaign file, or `sample`.")]
ForceName = Annotated[str, typer.Argument(metavar="FORCE", help="Its tag, such as Cr1, or its name.")]
FactionName = Annotated[str, typer.Argument(metavar="FACTION", help="crown, muscovy, ottomans or cossacks.")]
ContactHex = Annotated[str, typer.Argument(metavar="HEX", help="Where the contact is, such as 4,4 or Iasi.")]
Seen = Annotated[str | None, option("--seen", "REVISION", "Refuse if the campaign is no longer at this revision.")]
AtEntry = Annotated[int | None, option("--at", "ENTRY", "As things stood after this entry of the log.")]


def is_sample(file: Path) -> bool:
    return file == SAMPLE and not file.is_file()


def opened(file: Path, at: int | None = None) -> Campaign:
    campaign = sample_campaign() if is_sample(file) else store.read_campaign(file)
    return campaign if at is None else campaign.at(at)


def opened_setup(file: Path) -> Setup:
    return sample_campaign().setup if is_sample(file) else store.read_setup(file)


@dataclass(frozen=True)
class Log:
    """The campaign file that an order is written to, and the options of every order."""

    file: File
    _: KW_ONLY
    seen: Seen = None
    as_json: JsonFlag = False

    def enter(self, do: str, **fields: Any) -> None:
        self.take(lambda campaign: campaign.after({"do": do, **fields}))

    def take(self, change: Callable[[Campaign], Campaign]) -> None:
        """Change the file, and say what came of it and what the campaign now waits for. A refusal exits with 1."""
        if is_sample(self.file):
            raise InputError("the sample cannot be changed; copy it with: planner oim campaign new FILE --sample")
        known = []

        def counted(old: Campaign) -> Campaign:
            known.append(len(old.log))
            return change(old)

        try:
            campaign = store.change_campaign(self.file, counted, self.seen)
        except Refused as refusal:
            document = Document(f"Refused: {refusal}. Nothing has changed.")
            show({"accepted": False, "reason": str(refusal)}, document, self.as_json)
            raise typer.Exit(NO_ANSWER) from None
        logged, report = history(campaign)[known[0] :], campaign.report()
        entries = [entry.model_dump(mode="json") for entry in logged]
        whole = report.as_json()
        waiting = {key: whole[key] for key in ("turn", "impulse", "over", "summary", "contacts")}
        document = what_waits(report, *(line for entry in logged for line in entry.lines))
        emit({"accepted": True, "entries": entries, "revision": campaign.revision, **waiting}, document, self.as_json)


def what_waits(report: Report, *happened: str) -> Document:
    """What has just `happened`, the summary, and then each contact with the command that settles it."""
    lines = []
    for contact in report.contacts:
        lines.append(f"  {report.map.title(contact.hex)}: {contact.text}")
        if contact.choices and len(contact.choices) <= 7:
            lines.append(f"    It may go to {listed(map(str, contact.choices), 'or')}.")
        sides = ",".join(f"{force.faction}=N" for force in report.forces if force.tag in contact.forces)
        commands = {
            "detach": f"detach FILE {contact.forces[0]} --ps N, or decline FILE {contact.hex}",
            "battle": f"result FILE {contact.hex} --lost {sides}, with --winner and --victory, or with --draw",
        }
        lines.append(f"    Next: {commands.get(contact.waits_for or '', f'retreat FILE {contact.hex} --to HEX')}")
    return Document("", [*happened, report.summary, *lines]) if happened else Document(report.summary, lines)
