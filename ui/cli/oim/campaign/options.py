"""The arguments that the `planner oim campaign` commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from planner.files import validate
from planner.oim.campaign import Campaign, Setup, sample_campaign, store
from ui.cli.oim.options import pairs
from ui.cli.options import given, option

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
