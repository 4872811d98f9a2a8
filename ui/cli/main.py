"""The `planner` program, and the one place where an error becomes a message and an exit code."""

import gc
import io
import sys

import typer

from rules.errors import InputError, RefereeError
from ui.cli import serve
from ui.cli.asl import fire, plan, routes, special_moves
from ui.cli.dba import battlefields
from ui.cli.oim import planning
from ui.cli.output import BAD_INPUT, OUR_FAULT

app = typer.Typer(
    help="Legal, optimal and explained answers for tabletop wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
routes.app.command()(fire.los)
routes.app.command()(fire.fire)
routes.app.command("move")(special_moves.move)
routes.app.command()(plan.plan)
app.add_typer(routes.app, name="asl")
app.add_typer(battlefields.app, name="dba")
app.add_typer(planning.app, name="oim")
app.command("ui")(serve.ui)


def run(arguments: list[str] | None = None) -> None:
    """Run one command. It always ends in `SystemExit`."""
    try:
        app(arguments, prog_name="planner")
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(BAD_INPUT)
    except RefereeError as error:
        typer.echo(f"This is a fault in Wargame Planner, so no answer is shown: {error}", err=True)
        sys.exit(OUR_FAULT)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # some consoles lack ½ or a true minus sign
    # A command builds its graphs and exits. Looking for garbage among them would take a third of its time.
    gc.disable()
    try:
        run()
    finally:
        gc.freeze()
