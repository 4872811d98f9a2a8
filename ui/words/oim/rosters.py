"""Rosters as rows. The terminal, the page, the print-out, the CSV and the forum text all show these same rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from planner.files.csv_files import write_sheet
from planner.oim.answers import BestRoster, Split, Verdict
from rules.oim.armies.lists import ILLUSTRATIVE
from rules.oim.armies.rosters import Item, Priced
from rules.oim.fields import units_text
from rules.oim.tables import KIND_TITLES, ForceKind
from rules.prose import capital
from ui.words.oim.splits import force_lines, force_title

_CSV_COLUMNS = ("force", "list", "regiment", "entry", "count", "ps", "units", "bases", "cohesion", "recon", "command")


class ForceCard(NamedTuple):
    """One force as it is shown. A `detachment` spends its division's PS, and no more of the army's."""

    title: str
    roster: Priced | None
    lines: Sequence[str] = ()
    kind: ForceKind = ForceKind.SKIRMISH
    detachment: bool = False


class Group(NamedTuple):
    """A regiment, or with no heading what stands outside the regiments. A row is an entry, its PS and its units."""

    heading: str
    rows: list[tuple[str, str, str]]


def cards_of(answer: Split | BestRoster | Verdict) -> list[ForceCard]:
    if isinstance(answer, BestRoster):
        name = answer.force.name if answer.force else None
        return [_card(name, answer.roster, answer.reserve)] if answer.roster else []
    if isinstance(answer, Verdict):
        return [_card(force.name, force.roster, force.reserve) for force in answer.forces]
    cards = []
    for force in answer.forces:
        cards.append(ForceCard(force_title(force), force.roster, force_lines(force), force.kind))
        if force.detachment:
            title = f"{force.task}: its detachment of {force.detachment.ps} PS"
            cards.append(ForceCard(title, force.detachment, detachment=True))
    return cards


def list_line(roster: Priced) -> str:
    return f"{roster.list_name}." + (f" {ILLUSTRATIVE}" if roster.illustrative else "")


def groups(roster: Priced) -> Iterator[Group]:
    for regiment, grouped in groupby(roster.items, lambda item: item.regiment):
        items = list(grouped)
        heading = f"{regiment}, {sum(item.ps for item in items)} PS" if regiment else ""
        yield Group(heading, [(_counted(item), str(item.ps), units_text(item.units)) for item in items])


def totals(roster: Priced) -> str:
    points = f"cohesion {roster.cohesion}, reconnaissance {roster.recon}, command {roster.command}".replace("-", "−")
    return f"Total: {roster.ps} PS, {roster.bases} bases, {points}."


def roster_lines(roster: Priced) -> Iterator[str]:
    """Plain text that keeps its shape in any font."""
    yield list_line(roster)
    for heading, rows in groups(roster):
        if heading:
            yield f"{heading}:"
        for entry, ps, units in rows:
            line = f"- {entry}, {ps} PS" + (f": {units}" if units else "")
            yield f"  {line}" if heading else line
    yield totals(roster)


def as_text(cards: Iterable[ForceCard]) -> str:
    """For a forum. The chances of the campaign are left out, here as in the CSV."""
    return "\n".join("\n".join([each.title, *roster_lines(each.roster), ""]) for each in cards if each.roster)


def as_csv(cards: Iterable[ForceCard]) -> str:
    """An entry to a row, and after each roster a row of its totals."""
    rows: list[list[str | float | None]] = []
    for title, roster, *_ in cards:
        if roster:
            start, note = [title, roster.list_name], ILLUSTRATIVE if roster.illustrative else ""
            rows += [[*start, item.regiment, item.name, item.count, *_figures(item), note] for item in roster.items]
            rows.append([*start, None, "Total", None, *_figures(roster), note])
    return write_sheet([*_CSV_COLUMNS, "note"], rows)


def _card(name: str | None, roster: Priced, reserve: int) -> ForceCard:
    spare = "in reserve" if roster.kind is ForceKind.DIVISION else "unspent"
    title = f"{KIND_TITLES[roster.kind]} of {roster.ps + reserve} PS" + (f" ({reserve} {spare})" if reserve > 0 else "")
    return ForceCard(f"{name}: {title}" if name else capital(title), roster, kind=roster.kind)


def _counted(item: Item) -> str:
    return item.name + (f" ×{item.count}" if item.count > 1 else "")


def _figures(part: Item | Priced) -> list[str | int]:
    return [part.ps, units_text(part.units), sum(part.units.values()), part.cohesion, part.recon, part.command]
