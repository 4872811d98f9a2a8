"""The `planner oim campaign` commands."""

from collections.abc import Callable

import typer

from ui.cli.help import Command, Group
from ui.cli.oim.campaign import contacts, orders, reading
from ui.cli.options import grouped

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Setting up": [reading.new, reading.setup, orders.form, orders.correct],
    "A turn": [orders.route, orders.routes, orders.stay, orders.march],
    "Contacts": [contacts.result, contacts.retreat, contacts.decline],
    "Forces": [orders.detach, orders.absorb, orders.refill, orders.withdraw, orders.roster, orders.ps_alone],
    "The log": [orders.undo, orders.note, orders.secret, orders.end, reading.log],
    "Reading": [reading.status, reading.report, reading.score],
}

campaign = typer.Typer(
    help="Umpire the campaign: hidden moves, contacts, reports and the score.", cls=Group, no_args_is_help=True
)
for panel, commands in _PANELS.items():
    for command in commands:
        campaign.command(cls=Command, rich_help_panel=panel)(grouped(command))
