"""A mix as a bar of PS for each row of its dice table: for the page, as an SVG file, and to print."""

from planner.oim.answers import Mix
from rules.oim.splits.dice import ROLLS
from ui.draw.html import print_out, section
from ui.draw.oim.cards import STYLE, force_cards
from ui.draw.oim.charts import SHEET_WIDTH, SHORT_BAR, split_bar
from ui.draw.sheet import sheet
from ui.draw.svg import INK, Markup, joined, tag
from ui.words.document import Document, present
from ui.words.oim import mixes as words
from ui.words.oim.rosters import cards_of
from ui.words.oim.splits import ASSUMED

_LABEL = 20
_ROW = _LABEL + SHORT_BAR + 8


def mix_bars(answer: Mix, short: bool = False) -> Markup:
    rows = []
    for number, split in enumerate(answer.table(short)):
        label = tag("tspan", words.roll_title(split), font_weight=700), f" ({len(split.rolls)} in {len(ROLLS)})"
        rows.append(tag("text", *label, x=0, y=number * _ROW + 14, font_size=14, fill="currentColor"))
        bar = split_bar(split.forces, split.ps, tall=False)
        rows.append(tag("svg", bar, y=number * _ROW + _LABEL, width="100%", height=SHORT_BAR))
    height = len(answer.table(short)) * _ROW
    return tag("svg", rows, width="100%", height=height, role="group", aria_label="The dice table", class_="mix")


def draw_mix(answer: Mix, short: bool = False) -> Markup:
    """An SVG file: the sentence and the table."""
    if not answer.found:
        return sheet(Document(answer.summary, answer.why_not), Markup(), SHEET_WIDTH, 0)
    table, height = words.dice_table(answer, short), len(answer.table(short)) * _ROW
    notes = present(*table.after, words.secret_of_mix(answer), ASSUMED)
    bars = tag("svg", mix_bars(answer, short), width=SHEET_WIDTH, height=height, color=INK)
    return sheet(Document(answer.summary, table.before, notes=notes), bars, SHEET_WIDTH, height)


def mix_rosters(answer: Mix, short: bool = False) -> Markup:
    """The forces of each row of the table, and of the steadiest split."""
    titled = words.titled_splits(answer, short)
    return joined(joined(tag("h3", title), force_cards(cards_of(split))) for title, split in titled)


def mix_to_print(answer: Mix, short: bool = False) -> str:
    document = Document(answer.summary, words.mix_lines(answer), warnings=answer.warnings, notes=[ASSUMED])
    tables = map(section, (words.dice_table(answer, short), words.enemy_mix(answer)))
    return print_out(document, STYLE, tables, mix_rosters(answer, short))
