"""Giving an order, once and after the routes that are typed, and taking it back."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from planner.oim.campaign import Campaign
from planner.oim.campaign.history import history
from rules.errors import InputError, within
from rules.oim.campaign.hexes import hexes_text
from rules.prose import capital
from ui.views.oim.campaign import fields, session
from ui.views.tab import tab, tell
from ui.views.widgets import button

ENTRY, WITH_LATER = "entry", "with-later"
SECOND_CLICK_S = 0.8
_LAST_PRESS = "campaign-last-press"


@dataclass
class _Press:
    """It is the player's last action while the tab has this `changed_at`. Its outcome was drawn at `drawn_s`."""

    key: str
    changed_at: int
    drawn_s: float | None = None


class Planned(NamedTuple):
    """A campaign as it will be when the typed routes are logged. `typed` and `refused` go by the forces' tags."""

    campaign: Campaign
    typed: list[str]
    refused: dict[str, str]


def route_field(tag: str) -> str:
    return f"route-{tag}"


def planned(campaign: Campaign) -> Planned:
    report, typed, refused = campaign.report(), [], {}
    if report.takes_routes:
        for force in report.forces:
            hexes = fields.value(route_field(force.tag))
            if hexes is not None and hexes != hexes_text(force.route):
                try:
                    with within(f"the route of {force.tag}"):
                        campaign = campaign.after({"do": "route", "force": force.tag, "hexes": hexes})
                    typed.append(force.tag)
                except InputError as error:
                    refused[force.tag] = str(error)
    return Planned(campaign, typed, refused)


def give(order: Callable[[Campaign], Campaign]) -> None:
    """The typed routes that hold are logged first. If the order is refused, they all stay in their fields."""
    before = planned(session.shown())
    session.change(lambda _: order(before.campaign))
    if before.campaign.report().takes_routes:
        forces = before.campaign.report().forces
        fields.clear(*(route_field(force.tag) for force in forces if force.tag not in before.refused))
    fields.clear(ENTRY, WITH_LATER)


def log(do: str, **values: Any) -> None:
    give(lambda old: old.after({"do": do, **values}))


def take_routes() -> None:
    if planned(session.shown()).typed:
        give(lambda old: old)


def require_routes_hold() -> None:
    if reason := next(iter(planned(session.shown()).refused.values()), None):
        raise InputError(f"nobody has marched, as a route must be mended first. {capital(reason)}")


def march() -> None:
    require_routes_hold()
    log("march")
    fields.clear(*(name for name in session.forms() if name.startswith("result-")))


def can_undo(campaign: Campaign) -> bool:
    plan = planned(campaign)
    return bool(plan.typed or plan.refused or (session.path() and campaign.state.events))


def undo() -> None:
    """A route that is only typed goes first, and then the last order in the log."""
    plan = planned(session.shown())
    if plan.typed or plan.refused:
        fields.clear(*map(route_field, [*plan.typed, *plan.refused]))
    else:
        undo_entry(None)


def undo_entry(number: int | None, with_later: bool = False) -> None:
    session.change(lambda old: old.undo(number, with_later))
    fields.clear(ENTRY, WITH_LATER)
    tell(f"{history(session.shown())[-1].lines[0]} To bring that back, press Undo this entry under Log.")


def order_button(label: str, order: Callable[[], object], name: str, **options: Any) -> None:
    """A button that takes no second click until the umpire can have seen what came of the first.

    An order that needs the solver takes long enough for an impatient click, which the browser counts as a new one.
    """
    key = f"campaign-{name}"
    last: _Press | None = tab().memory.get(_LAST_PRESS)
    if last and (last.key, last.changed_at) != (key, tab().changed_at):
        last = None
    if last and last.drawn_s is None:
        last.drawn_s = time.monotonic()

    def press() -> None:
        if last and last.drawn_s is not None and time.monotonic() - last.drawn_s < SECOND_CLICK_S:
            last.changed_at = tab().drawing + 1
        else:
            order()
            tab().memory[_LAST_PRESS] = _Press(key, tab().drawing + 1)

    button(label, press, key, **options)
