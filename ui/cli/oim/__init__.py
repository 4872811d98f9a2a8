"""The `planner oim` commands."""

import typer

from ui.cli.oim import campaign, planning, score

app = typer.Typer(help="Ogniem i Mieczem: the Moldavian campaign, and rosters.", no_args_is_help=True)
for command in (planning.split, planning.roster, planning.check, planning.lists, planning.example):
    app.command()(command)
app.command()(score.losses)
app.command()(score.score)
app.add_typer(campaign.app, name="campaign")
