"""Which campaign this tab shows, and how an order reaches its file.

The address holds a ticket for a campaign that the page keeps. With none it shows the sample, which is copied at the
first order, so no tab changes what another sees unless both opened the same campaign.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from planner.files import read_bytes
from planner.oim.campaign import Campaign, change_campaign, sample_campaign
from planner.oim.campaign.tickets import keep, kept_path
from ui.views.tab import tab, work

TICKET = "campaign"
TAB = "campaign-tab"
_SHOWN, _HELD_AT = "campaign-shown", "campaign-held-at"

_opened = lru_cache(8)(Campaign.open)


def path() -> Path | None:
    return kept_path(work().address[TICKET]) if TICKET in work().address else None


def campaign() -> Campaign:
    """The campaign as its file has it now."""
    file = path()
    return _opened(read_bytes(file), "the campaign's file") if file else _sample_before_its_march()


def campaign_to_show() -> Campaign:
    """The next order is refused if the file no longer holds this campaign.

    The page is drawn again between typing and the click that follows it. What another tab has ordered is left out of
    that drawing, or the click would act on a campaign that the umpire has never seen.
    """
    ticket = work().address.get(TICKET)
    is_held = tab().queue or tab().memory.get(_HELD_AT) == tab().changed_at
    if not is_held or ticket not in tab().memory.get(_SHOWN, {}):
        tab().memory[_SHOWN] = {ticket: campaign()}
    return shown()


def shown() -> Campaign:
    seen: Campaign = tab().memory[_SHOWN][work().address.get(TICKET)]
    return seen


def hold() -> None:
    """Go on showing the same campaign until the action after this one."""
    tab().memory[_HELD_AT] = tab().drawing + 1


def change(order: Callable[[Campaign], Campaign]) -> None:
    if file := path():
        changed = change_campaign(file, order, shown().revision)
    else:
        changed, forms = order(shown()), work().kept.pop(_forms_key(), {})
        work().address[TICKET] = keep(changed)
        work().kept[_forms_key()] = forms
    tab().memory[_SHOWN] = {work().address[TICKET]: changed}


def turn_to(ticket: str | None) -> None:
    """Show another kept campaign, or the sample."""
    work().address[TICKET] = ticket or ""
    work().kept.pop(TAB, None)


def forms() -> dict[str, Any]:
    """What is typed and chosen for this campaign, and is no order yet. Each campaign has its own."""
    return dict(work().kept.get(_forms_key(), {}))


def keep_forms(values: dict[str, Any]) -> None:
    work().kept[_forms_key()] = values


def _forms_key() -> str:
    return f"campaign-forms-{work().address.get(TICKET, 'sample')}"


@cache
def _sample_before_its_march() -> Campaign:
    sample = sample_campaign()
    return sample.at([entry.DO for entry in sample.log].index("march"))
