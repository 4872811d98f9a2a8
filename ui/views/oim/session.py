"""The page's state, all of which lives in its address."""

from typing import Any

from planner.files import validate
from planner.oim.library import kit_of, lists_of
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings, Kit
from rules.oim.campaign.setup import Setup
from rules.oim.splits.outlook import Outlook
from ui.views.address import packed
from ui.views.oim.address import NO_FACTION, Game, PageState, from_address
from ui.views.tab import tell, work

QUESTION, VIEW = "q", "view"


def page_state() -> PageState:
    return from_address(work().address.get(QUESTION, ""))


def army() -> Army:
    """The chosen faction's lists, miniatures, priorities and forces."""
    side = page_state().side
    return page_state().armies.get(side) or Army.model_validate({"faction": None if side == NO_FACTION else side})


def outlook() -> Outlook:
    return page_state().outlook.model_copy(update=army().holdings)


def map_setup() -> Setup | None:
    """The chosen faction's copy of the campaign's set-up, if it plans on a map."""
    return page_state().maps.get(page_state().side)


def kit() -> Kit | None:
    """None while there are no lists, or while they lack a unit that the priorities name."""
    try:
        return kit_of(army())
    except InputError:
        return None


def has_lists() -> bool:
    return bool(lists_of(army()))


def choose_side(side: str) -> None:
    _change(side=side, game=Game(ps=page_state().game.ps))


def change_outlook(**fields: Any) -> None:
    """A change that is bad input is refused, here as below, and the page stays as it was."""
    _change(outlook=validate(dict(page_state().outlook) | fields, Outlook))


def change_game(**fields: Any) -> None:
    _change(game=validate(dict(page_state().game) | fields, Game))


def change_army(**fields: Any) -> None:
    _change(armies=page_state().armies | {page_state().side: validate(dict(army()) | fields, Army)})


def change_map(setup: Setup | None) -> None:
    others = {side: each for side, each in page_state().maps.items() if side != page_state().side}
    _change(maps=others | ({page_state().side: setup} if setup else {}))


def open_holdings(opened: Holdings, **fields: Any) -> None:
    """Turn to the faction of a file. Lists and miniatures that the file does not give stay as they were."""
    choose_side(opened.faction or NO_FACTION)
    if opened.lists_file:
        tell(f"This file takes its lists from {opened.lists_file}. Open that under Lists, if you have not yet.")
    given = {name: getattr(opened, name) for name in ("lists", "miniatures") if getattr(opened, name)}
    change_army(priorities=opened.priorities, **given, **fields)


def show_view(view: str) -> None:
    work().address[VIEW] = view.casefold()


def _change(**fields: Any) -> None:
    work().address[QUESTION] = packed(page_state().model_copy(update=fields))
