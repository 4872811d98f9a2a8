"""What the `planner oim campaign` commands share: their arguments, and taking one order."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from planner.files import validate
from planner.oim.campaign import Campaign, Refused, Report, Setup, sample_campaign, store
from planner.oim.campaign.answers import ForceSeen
from planner.oim.campaign.history import history
from rules.errors import InputError
from rules.oim.campaign.state import Stage
from rules.oim.tables import ForceKind
from rules.prose import listed
from ui.cli.oim.options import pairs
from ui.cli.options import NO_ANSWER, JsonFlag, given, option
from ui.cli.output import emit, show
from ui.words.document import Document

SAMPLE = Path("sample")

File = Annotated[Path, typer.Argument(metavar="FILE", help="The campaign file.")]
Readable = Annotated[Path, typer.Argument(metavar="FILE", help="The campaign file, or `sample`.")]
ForceName = Annotated[str, typer.Argument(metavar="FORCE", help="Its tag, such as Cr1, or its name.")]
FactionName = Annotated[str, typer.Argument(metavar="FACTION", help="crown, muscovy, ottomans or cossacks.")]
ContactHex = Annotated[str, typer.Argument(metavar="HEX", help="Where the contact is, such as 4,4 or Iasi.")]
Seen = Annotated[str | None, option("--seen", "REVISION", "For scripts: refuse if the campaign has changed since.")]
AtEntry = Annotated[int | None, option("--at", "ENTRY", "As things stood after this entry of the log.")]


def is_sample(file: Path) -> bool:
    return file == SAMPLE and not file.is_file()


def opened(file: Path, at: int | None = None) -> Campaign:
    campaign = sample_campaign() if is_sample(file) else store.read_campaign(file)
    return campaign if at is None else campaign.at(at)


def opened_setup(file: Path) -> Setup:
    return sample_campaign().setup if is_sample(file) else store.read_setup(file)


@dataclass(frozen=True)
class Settings:
    """The options that take the place of a set-up's own values."""

    name: Annotated[str | None, option("--name", "NAME", "The campaign's name.")] = None
    turns: Annotated[int | None, option("--turns", "N", "The last turn.")] = None
    ps_alone: Annotated[
        bool | None, option("--ps-alone/--with-rosters", None, "Keep only each force's PS, or give it a roster too.")
    ] = None
    least_ps: Annotated[
        list[str] | None, option("--least-ps", "KIND=N", "The PS below which a force with no cards collapses.")
    ] = None
    adjacent_retreat: Annotated[
        bool | None,
        option("--adjacent-retreat/--free-retreat", None, "A beaten skirmish force goes one hex, or to any hex."),
    ] = None

    @property
    def given(self) -> dict[str, Any]:
        least_ps = dict(pairs("--least-ps", self.least_ps, "skirmish=4,division=15"))
        return given(**vars(self) | {"least_ps": least_ps or None})

    def laid_over(self, base: Setup, **more: Any) -> Setup:
        values = self.given | given(**more)
        if self.least_ps:
            kinds = validate(dict(base) | {"least_ps": values["least_ps"]}, Setup).least_ps
            values["least_ps"] = base.least_ps | kinds
        return validate(dict(base) | values, Setup)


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
        if contact.choices and len(contact.choices) <= 7:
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
