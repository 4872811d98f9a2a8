"""`planner oim`: the files that a player starts from."""

from typing import Annotated

import typer

from planner import oim
from planner.files import stored_data, to_yaml
from planner.files.overwrite_guard import FileKind
from planner.files.sheets import is_sheet
from planner.oim import Outlook
from planner.oim.library import lists_of, outlook_data
from planner.oim.list_sheet import lists_table
from planner.oim.templates import lists_template, miniatures_template
from rules.errors import InputError
from rules.names import choose
from rules.oim.armies.resolved_lists import Cards
from ui.cli.oim.options import FactionOption, KitOptions, ListsFile
from ui.cli.options import JsonFlag, OutFile
from ui.cli.output import emit_file, emit_table, emit_template


def lists(
    faction: FactionOption = None, file: ListsFile = None, out: OutFile = None, as_json: JsonFlag = False
) -> None:
    """Print lists as CSV, or save them as .xlsx, to change in a spreadsheet and use with --lists."""
    holdings = KitOptions(file).laid_over(oim.Holdings(), faction=faction)
    shown = tuple(card.list for card in oim.kit_of(holdings).cards)
    data = stored_data(holdings.model_copy(update={"lists": shown}))
    if out and not is_sheet(out.name):  # the name decides how it is read
        emit_file(data, to_yaml(data), as_json, out, FileKind.LISTS)
    else:
        emit_table(lists_table(shown), data, as_json, out, FileKind.LISTS)


def template(
    what: Annotated[str, typer.Argument(help="The sheet to make: lists or miniatures.")] = "lists",
    faction: FactionOption = None,
    file: ListsFile = None,
    out: OutFile = None,
    as_json: JsonFlag = False,
) -> None:
    """A sheet to fill in with your cards, or with the miniatures that you own. Save it with --out NAME.xlsx."""
    if choose(what, {name: name for name in ("lists", "miniatures")}, "template") == "miniatures":
        holdings = KitOptions(file).laid_over(oim.Holdings(), faction=faction)
        emit_template(miniatures_template(Cards(lists_of(holdings)).units), as_json, out)
    elif faction or file:
        raise InputError("the template of lists is the same for all; to start from a faction's, use planner oim lists")
    else:
        emit_template(lists_template(), as_json, out)


def example(out: OutFile = None, as_json: JsonFlag = False) -> None:
    """Print the usual split file with all its assumptions, which you can save, change and give to split."""
    data = outlook_data(Outlook())
    emit_file(data, to_yaml(data), as_json, out, FileKind.SPLIT)
