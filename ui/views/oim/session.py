"""The page's question, and the edits of it. An edit that is bad input is refused, and changes nothing."""

from collections.abc import Mapping
from typing import Any

from planner.files import validate
from planner.oim.library import kit_of, lists_of
from planner.oim.list_edits import ListEdit, without_lost_priorities
from planner.oim.task_edits import with_tasks
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings, Kit
from rules.oim.armies.lists import ArmyList
from rules.oim.campaign.setup import Setup
from rules.oim.splits.outlook import Outlook, Task
from ui.views.address import packed
from ui.views.oim.address import NO_FACTION, Game, PageState, SetAside, from_address
from ui.views.tab import tell, work

QUESTION, VIEW = "q", "view"


def page_state() -> PageState:
    return from_address(work().address.get(QUESTION, ""))


def army() -> Army:
    """The chosen faction's lists, miniatures, priorities and forces, as the player gave them."""
    side = page_state().side
    return page_state().armies.get(side) or Army.model_validate({"faction": None if side == NO_FACTION else side})


def usable_army() -> Army:
    """The same for working out an answer."""
    return without_lost_priorities(army())


def outlook() -> Outlook:
    return page_state().outlook.model_copy(update=usable_army().holdings)


def map_setup() -> Setup | None:
    """The chosen faction's copy of the campaign's set-up, if it plans on a map."""
    return page_state().maps.get(page_state().side)


def kit() -> Kit | None:
    """None while there are no lists that can be used."""
    try:
        return kit_of(usable_army())
    except InputError:
        return None


def has_lists() -> bool:
    return bool(lists_of(army()))


def choose_side(side: str) -> None:
    _keep(page_state().turned_to(side))


def change_outlook(**fields: Any) -> None:
    _change(outlook=validate(dict(page_state().outlook) | fields, Outlook))


def change_tasks(tasks: Mapping[int, Task]) -> None:
    """`tasks` are numbered as in `numbered_tasks`. The enemy plans and the other factions' choices follow them."""
    state = page_state()
    successors = {old.name: tasks[number] for number, old in state.numbered_tasks.items() if number in tasks}

    def followed(each: SetAside) -> SetAside:
        choices = {successors[name].name: chosen for name, chosen in each.choices.items() if name in successors}
        distances = {successors[name].name: pair for name, pair in each.distances.items() if name in successors}
        return each.model_copy(update={"choices": choices, "distances": distances})

    _change(
        outlook=with_tasks(state.outlook, list(tasks.values()), successors),
        set_aside={side: followed(each) for side, each in state.set_aside.items()},
        task_numbers=() if list(tasks) == list(range(len(tasks))) else tuple(tasks),
    )


def change_what_the_enemy_knows(knows_secret: bool) -> None:
    _change(enemy_knows_secret=knows_secret)


def change_game(**fields: Any) -> None:
    _change(game=validate(dict(page_state().game) | fields, Game))


def change_army(**fields: Any) -> None:
    _change(armies=page_state().armies | {page_state().side: validate(dict(army()) | fields, Army)})


def change_list(number: int, new: ArmyList) -> None:
    """The forces, miniatures, priorities and wishes follow whatever is renamed."""
    edit, game = ListEdit(army(), number, new), page_state().game
    change_army(**dict(edit.army))
    change_game(
        list_name=game.list_name and edit.list_name(game.list_name),
        take=list(dict.fromkeys(edit.wish(text, game.list_name) for text in game.take)),
        avoid=list(dict.fromkeys(edit.wish(text, game.list_name) for text in game.avoid)),
    )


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
    _keep(page_state().model_copy(update=fields))


def _keep(state: PageState) -> None:
    work().address[QUESTION] = packed(state)
