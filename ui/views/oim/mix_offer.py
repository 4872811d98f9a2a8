"""Rolling on a mix: the dice, and the split that they choose. The campaign offers each faction its mix with this."""

import secrets
from collections.abc import Callable
from functools import partial

import streamlit as st

from planner.oim.answers import Mix, MixedSplit, Split
from planner.oim.campaign import Setup, with_distances, with_routes
from planner.oim.list_edits import without_lost_priorities
from planner.oim.mixes.best import mix
from rules.errors import InputError
from rules.oim.armies.army import Army
from rules.oim.splits.dice import ROLLS, parse_roll
from rules.oim.splits.outlook import Outlook
from rules.oim.tables import Faction
from ui.draw.html import aside, notice
from ui.draw.oim.mixes import mix_bars
from ui.draw.svg import tag
from ui.views.components.svg_view import svg_view
from ui.views.oim import session
from ui.views.searches import searched
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import button, keep, kept_text
from ui.words.oim import mixes as words


def dice_controls(key: str, answer: Mix, short: bool = False) -> MixedSplit | None:
    """A field for the player's own dice, and a button that rolls for him. Gives the split that the roll chooses."""
    if len(table := answer.table(short)) == 1:
        return table[0]
    show(aside(words.HOW_TO_ROLL))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Your two dice", placeholder="such as 35", width=130, **kept_text(key))
        button("Roll for me", lambda: keep(key, str(secrets.choice(ROLLS))), f"{key}-roll")
    try:
        return rolled(key, answer, short) if str(work().kept.get(key, "")).strip() else None
    except InputError as error:
        show(problem(str(error)))
        return None


def rolled(key: str, answer: Mix, short: bool = False) -> MixedSplit:
    """The split for the dice that are in the field now, which a click may have followed at once."""
    table, text = answer.table(short), str(work().kept.get(key, ""))
    if len(table) > 1 and not text.strip():
        raise InputError("type your two dice first, or press Roll for me")
    return answer.rolled(parse_roll(text), short) if len(table) > 1 else table[0]


def mix_offer(faction: Faction, setup: Setup, use: Callable[[Split], object], rosters: bool = True) -> None:
    """A faction's mix from its own start hexes, for the tasks under Split. Without `rosters`, no list binds it."""
    state, key = session.page_state().turned_to(faction), f"campaign-dice-{faction}"
    holdings = without_lost_priorities(state.armies.get(faction) or Army(faction=faction)).holdings
    try:
        outlook = with_distances(state.outlook.model_copy(update=holdings | {"ps": setup.ps}), setup)
        asked = outlook if rosters else outlook.model_copy(update=Outlook().holdings)
        job = partial(mix, asked, brief=True, enemy_knows_secret=state.enemy_knows_secret)
        answer = searched("campaign-mix", (asked, state.enemy_knows_secret), lambda progress: job(progress=progress))
    except InputError as error:
        show(problem(str(error)))
        return
    if answer is None:
        return
    show(tag("p", answer.summary), map(notice, answer.why_not))
    if not answer.found:
        return
    svg_view("campaign-mix", mix_bars(answer))
    show(aside(f"{words.dice_line(answer.dice)} The tasks and battle figures are those under Split."))
    if split := dice_controls(key, answer):
        show(tag("p", split.summary))
    button("Take this split", lambda: use(with_routes(rolled(key, answer), outlook, setup)), f"{key}-take")
