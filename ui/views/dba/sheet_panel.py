"""The set-up sheet, the faults and the rolls, beside the drawing."""

from collections.abc import Iterable

from rules.dba.battle import Battle
from rules.dba.other_edition import differences, in_edition
from rules.dba.referee import check
from ui.draw.svg import Markup, tag
from ui.views.text import show
from ui.words.dba.battlefields import Row, Section, prose


def show_sections(sections: Iterable[Section]) -> None:
    show(
        tag("div", tag("h3", heading), tag("table", map(_row, rows)), class_="section")
        for heading, rows in sections
        if rows
    )


def other_edition_panel(battle: Battle) -> None:
    other = in_edition(battle, battle.edition.other)
    show_sections([prose(check(other).summary.removesuffix("."), differences(battle, other))])


def _row(row: Row) -> Markup:
    title = tag("strong", f"{row.title}. ") if row.title else ""
    lead = tag("td", row.lead, style="width: 1.6rem") if row.lead else ""
    return tag("tr", lead, tag("td", title, row.text, style="font-weight: 400"))
