"""Rosters as rows. The terminal, the page, the print-out, the CSV and the forum text all show these same rows.

They are phrases, which get their language where they are shown.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from planner.files.csv_files import write_sheet
from planner.oim.answers import BestRoster, Split, Verdict
from planner.oim.translations import Language
from rules.oim.armies.lists import ILLUSTRATIVE
from rules.oim.armies.rosters import Item, Priced
from rules.oim.fields import units_text, with_minus
from rules.oim.tables import KIND_TITLES, ForceKind
from rules.oim.wording import card_name, item_title
from rules.phrases import arranged, capitalised, named, phrase, plural_phrase, strung
from ui.words.oim.splits import force_lines

_CSV_COLUMNS = (
    phrase("force"),
    phrase("list"),
    phrase("regiment"),
    phrase("entry"),
    phrase("count"),
    "ps",
    phrase("units"),
    phrase("bases"),
    phrase("cohesion"),
    phrase("recon"),
    phrase("command"),
    phrase("note"),
)
_CARD_COLUMNS = ("pu", phrase("rank"), phrase("quality"))  # only for rosters that have any
_RANKS = {"bronze": phrase("bronze"), "silver": phrase("silver"), "gold": phrase("gold")}


class ForceCard(NamedTuple):
    """One force as it is shown. A `detachment` spends its division's PS, and no more of the army's."""

    title: str
    roster: Priced | None
    lines: Sequence[str] = ()
    kind: ForceKind = ForceKind.SKIRMISH
    detachment: bool = False


class Group(NamedTuple):
    """A regiment, or with no heading what stands outside the regiments. A row is an entry, its cost and its units."""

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
        title = _title(force.task, force.kind, force.ps, force.reserve)
        cards.append(ForceCard(title, force.roster, force_lines(force), force.kind))
        if force.detachment:
            title = phrase("{task}: its detachment of {ps} PS", task=named(force.task), ps=force.detachment.ps)
            cards.append(ForceCard(title, force.detachment, detachment=True))
    return cards


def list_line(roster: Priced) -> str:
    name = arranged("{name}.", name=card_name(roster, roster.list_name))
    return strung([name, ILLUSTRATIVE]) if roster.illustrative else name


def groups(roster: Priced) -> Iterator[Group]:
    for regiment, grouped in groupby(roster.items, lambda item: item.regiment):
        items = list(grouped)
        heading = arranged("{name}, {ps} PS", name=card_name(roster, regiment), ps=sum(item.ps for item in items))
        rows = [(_ranked(roster, item), _cost(item), units_text(item.units)) for item in items]
        yield Group(heading if regiment else "", rows)


def totals(roster: Priced) -> str:
    points = {name: with_minus(getattr(roster, name)) for name in ("cohesion", "recon", "command")}
    total = plural_phrase(
        "Total: {ps} PS, {count} base, cohesion {cohesion}, reconnaissance {recon}, command {command}.",
        "Total: {ps} PS, {count} bases, cohesion {cohesion}, reconnaissance {recon}, command {command}.",
        roster.bases,
        ps=roster.ps,
        **points,
    )
    pu = phrase("It spends {pu} of its {most} PU.", pu=roster.pu, most=roster.most_pu)
    quality = phrase("Quality {quality}.", quality=with_minus(roster.quality))
    return strung([total, pu if roster.pu or roster.most_pu else "", quality if roster.quality else ""])


def roster_lines(roster: Priced) -> Iterator[str]:
    """Plain text that keeps its shape in any font."""
    yield list_line(roster)
    for heading, rows in groups(roster):
        if heading:
            yield arranged("{heading}:", heading=heading)
        for entry, cost, units in rows:
            line = strung([arranged("- {entry}, {cost}", entry=entry, cost=cost), units], ": ")
            yield arranged("  {line}", line=line) if heading else line
    yield totals(roster)


def as_text(cards: Iterable[ForceCard], language: Language = Language.ENGLISH) -> str:
    """For a forum. The chances of the campaign are left out, here as in the CSV."""
    parts = [[each.title, *roster_lines(each.roster)] for each in cards if each.roster]
    return "\n".join("\n".join([*map(language.say, part), ""]) for part in [*parts, language.small_print] if part)


def as_csv(cards: Iterable[ForceCard], language: Language = Language.ENGLISH) -> str:
    """An entry to a row, and after each roster a row of its totals."""
    rows: list[list[str | float | None]] = []
    for title, roster, *_ in cards:
        if roster:
            start, note = [title, card_name(roster, roster.list_name)], ILLUSTRATIVE if roster.illustrative else ""
            for item in roster.items:
                names = card_name(roster, item.regiment), card_name(roster, item.name)
                of_card = item.pu, _RANKS.get(item.rank or ""), item.quality
                rows.append([*start, *names, item.count, *_figures(item), note, *of_card])
            of_card = sum(item.pu for item in roster.items), None, roster.quality
            small_print = strung([note, *language.small_print])
            rows.append([*start, None, phrase("Total"), None, *_figures(roster), small_print, *of_card])
    has_more = any(cell for row in rows for cell in row[len(_CSV_COLUMNS) :])
    columns = (*_CSV_COLUMNS, *_CARD_COLUMNS) if has_more else _CSV_COLUMNS
    said = [[language.say(cell) if isinstance(cell, str) else cell for cell in row[: len(columns)]] for row in rows]
    return write_sheet(list(map(language.say, columns)), said)


def _ranked(roster: Priced, item: Item) -> str:
    title = item_title(roster, item)
    return arranged("{name} ({rank})", name=title, rank=_RANKS[item.rank]) if item.rank else title


def _cost(item: Item) -> str:
    ps = f"{with_minus(item.ps)} PS"
    if not item.pu:
        return ps
    pu = f"{item.pu} PU" if item.pu > 0 else phrase("gives {pu} PU", pu=-item.pu)
    return strung([ps, pu], ", ") if item.ps else pu


def _card(name: str | None, roster: Priced, reserve: int) -> ForceCard:
    return ForceCard(_title(name, roster.kind, roster.ps + reserve, reserve), roster, kind=roster.kind)


def _title(name: str | None, kind: ForceKind, ps: int, spare: int) -> str:
    if spare <= 0:
        size = phrase("{kind} of {ps} PS", kind=KIND_TITLES[kind], ps=ps)
    elif kind is ForceKind.DIVISION:
        size = phrase("division of {ps} PS ({spare} in reserve)", ps=ps, spare=spare)
    else:
        size = phrase("skirmish force of {ps} PS ({spare} unspent)", ps=ps, spare=spare)
    return arranged("{name}: {size}", name=named(name), size=size) if name else capitalised(size)


def _figures(part: Item | Priced) -> list[str | int]:
    return [part.ps, units_text(part.units), sum(part.units.values()), part.cohesion, part.recon, part.command]
