"""The page to print: the table, with its set-up sheet beside it."""

from collections.abc import Sequence

from rules.dba.battle import Battle
from rules.dba.editions import LengthUnit
from rules.dba.referee import check
from ui.draw.dba.table import HEIGHT, WIDTH, draw_table
from ui.draw.sheet import sheet
from ui.draw.svg import Markup, tag
from ui.words.dba.armies import deployment_summary, layout_sections, verdict_summary
from ui.words.dba.battlefields import Tape, battlefield_document, problem_section, summary, terrain_section
from ui.words.document import filled

_PRINT_STYLE = Markup(
    "@page { size: landscape; margin: 6mm; } body { margin: 0; }"
    "body > svg { display: block; width: 100%; max-height: 99vh; } body > svg + svg { break-before: page; }"
)


def draw_sheet(battle: Battle, unit: LengthUnit) -> Markup:
    """An SVG file."""
    verdict, tape = check(battle), Tape(unit, battle.scale)
    document = battlefield_document(
        battle, verdict.model_copy(update={"summary": verdict_summary(battle, verdict)}), tape
    )
    if battle.has_armies:
        beside = filled(problem_section(verdict), terrain_section(battle, tape), *layout_sections(battle, tape))
        document = document._replace(headline=deployment_summary(battle), sections=beside)
    return sheet(document, draw_table(battle, verdict, tape), WIDTH, HEIGHT)


def sheets_to_print(battles: Sequence[Battle], unit: LengthUnit) -> str:
    return drawings_to_print(summary(battles[0]), [draw_sheet(battle, unit) for battle in battles])


def drawings_to_print(title: str, drawings: Sequence[Markup]) -> str:
    """A page of HTML that prints one drawing to a page."""
    head = tag("head", Markup('<meta charset="utf-8">'), tag("title", title), tag("style", _PRINT_STYLE))
    return "<!doctype html>\n" + tag("html", head, tag("body", drawings), lang="en")
