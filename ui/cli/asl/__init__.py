"""The `planner asl` commands."""

import typer

from ui.cli.asl import fire, plan, routes, special_moves

app = typer.Typer(help="Advanced Squad Leader: how infantry gets to a hex.", no_args_is_help=True)
for command in (
    routes.route,
    routes.reach,
    routes.cost,
    routes.board,
    fire.los,
    fire.fire,
    special_moves.move,
    plan.plan,
):
    app.command()(command)
