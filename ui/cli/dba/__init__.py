"""The `planner dba` commands."""

import typer

from ui.cli.dba import armies, battlefields

app = typer.Typer(help="De Bellis Antiquitatis: the table, the armies and the odds.", no_args_is_help=True)
for command in (battlefields.battlefield, battlefields.check, battlefields.box):
    app.command()(command)
for command in (armies.army, armies.armies, armies.deploy, armies.odds):
    app.command()(command)
