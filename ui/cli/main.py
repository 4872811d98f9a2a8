"""The `planner` program, and the one place where an error becomes a message and an exit code."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, NoReturn

import typer

from rules.errors import InputError, OutputError, RefereeError, collected_notes
from ui.cli import serve
from ui.cli.help import Command, Group
from ui.cli.options import BAD_INPUT, NOT_WRITTEN, OUR_FAULT, grouped
from ui.cli.streams import set_up_streams
from ui.cli.waiting import watched

#: Each game's help, and its commands by the module that holds them.
_GAMES = {
    "asl": (
        "Advanced Squad Leader: routes, sight, fire and a whole force's move.",
        {"routes": "route reach cost move board los fire", "plan": "plan", "saves": "import"},
    ),
    "dba": (
        "De Bellis Antiquitatis: the table, the armies, the odds and the battle.",
        {
            "battlefields": "battlefield check box",
            "armies": "army armies template deploy odds",
            "battle": "position advise",
            "simulate": "simulate",
            "choose": "choose",
        },
    ),
    "oim": (
        "Ogniem i Mieczem: split your PS, build rosters and run the campaign.",
        {
            "planning": "split roster check",
            "files": "lists template example",
            "score": "losses score",
            "campaign": "campaign",
        },
    ),
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"Wargame Planner {version('wargame-planner')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """The options of `planner` itself."""


def program(words: Sequence[str]) -> typer.Typer:
    """The program, with only those commands loaded that `words` may lead to. Their libraries are slow to import."""
    app = typer.Typer(
        help="Legal, optimal and explained answers for tabletop wargames.\n\n"
        "Start with `planner ui`, which opens the page. Put --help after any command to learn its options.",
        cls=Group,
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.command("ui", cls=Command)(serve.ui)
    game_word, command_word, *_ = [*(word for word in words if word != "--"), "", ""]
    for game, (help_text, modules) in _GAMES.items():
        app.add_typer(group := typer.Typer(help=help_text, cls=Group, no_args_is_help=True), name=game)
        if game != game_word:
            continue
        needed = {module: names for module, names in modules.items() if command_word in names.split()} or modules
        for module, names in needed.items():
            for name in names.split():
                command = getattr(import_module(f"ui.cli.{game}.{module}"), f"{name}_" if iskeyword(name) else name)
                if isinstance(command, typer.Typer):
                    group.add_typer(command, name=name)
                elif game == "asl":  # a large map can make any of its steps long
                    group.command(name, cls=Command)(watched(grouped(command)))
                else:
                    group.command(name, cls=Command)(grouped(command))
    return app


def run(arguments: list[str] | None = None) -> None:
    """Run one command. It always ends in `SystemExit`."""
    with collected_notes() as notes:
        try:
            program(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="planner")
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
