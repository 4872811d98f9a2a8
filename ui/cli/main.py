"""The `planner` program, and the one place where an error becomes a message and an exit code."""

import gc
import sys
from typing import NoReturn

import typer

from rules.errors import InputError, OutputError, RefereeError, collected_notes
from ui.cli import asl, dba, oim, serve
from ui.cli.options import BAD_INPUT, NOT_WRITTEN, OUR_FAULT
from ui.cli.streams import set_up_streams

app = typer.Typer(
    help="Legal, optimal and explained answers for tabletop wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(asl.app, name="asl")
app.add_typer(dba.app, name="dba")
app.add_typer(oim.app, name="oim")
app.command("ui")(serve.ui)


def run(arguments: list[str] | None = None) -> None:
    """Run one command. It always ends in `SystemExit`."""
    with collected_notes() as notes:
        try:
            app(arguments, prog_name="planner")
        except InputError as error:
            _fail(f"Error: {error}", NOT_WRITTEN if isinstance(error, OutputError) else BAD_INPUT)
        except RefereeError as error:
            _fail(f"This is a fault in Wargame Planner, so no answer is shown: {error}", OUR_FAULT)
        finally:
            for note in notes:
                typer.echo(f"Note: {note}", err=True)


def _fail(message: str, exit_code: int) -> NoReturn:
    typer.echo(message, err=True)
    sys.exit(exit_code)


def main() -> None:
    set_up_streams()
    # A command builds its graphs and exits. Looking for garbage among them would take a third of its time.
    gc.disable()
    try:
        run()
    finally:
        gc.freeze()
