"""The page to print: the table, with its set-up sheet beside it."""

from rules.dba.battle import Battle
from rules.dba.editions import LengthUnit
from rules.dba.referee import check
from ui.draw.dba.table import HEIGHT, WIDTH, draw_table
from ui.draw.sheet import sheet
from ui.draw.svg import Markup
from ui.words.dba.armies import deployment_summary, layout_sections
from ui.words.dba.battlefields import Tape, battlefield_document, problem_section, terrain_section
from ui.words.document import filled


def draw_sheet(battle: Battle, unit: LengthUnit) -> Markup:
    """An SVG file."""
    verdict, tape = check(battle), Tape(unit, battle.scale)
    document = battlefield_document(battle, verdict, tape)
    if battle.has_armies:
        beside = filled(problem_section(verdict), terrain_section(battle, tape), *layout_sections(battle, tape))
        document = document._replace(headline=deployment_summary(battle), sections=beside)
    return sheet(document, draw_table(battle, verdict, tape), WIDTH, HEIGHT)
