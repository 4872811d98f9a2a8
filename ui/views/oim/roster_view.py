"""The best roster for a single game."""

from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from planner.oim.answers import BestRoster
from planner.oim.library import kit_of
from planner.oim.rosters.best import best_roster
from rules.errors import InputError
from rules.oim.armies.army import Army, Kit
from rules.oim.armies.rosters import Force
from ui.draw.html import headline, notice
from ui.draw.oim.cards import force_cards, rosters_to_print
from ui.views.controls import fold
from ui.views.oim import session
from ui.views.oim.address import Game
from ui.views.oim.army_view import army_opener
from ui.views.oim.fields import FORCES, whole_number
from ui.views.oim.holdings_panels import miniatures_panel, preset_control, priorities_panel
from ui.views.oim.language import chosen_language, language_control
from ui.views.oim.parts import answer_button, offer_files, print_answer
from ui.views.searches import last_good, searched
from ui.views.tab import tab
from ui.views.text import problem, show
from ui.views.widgets import bound
from ui.words.oim.rosters import cards_of


class _Shown(NamedTuple):
    answer: BestRoster
    question: object


def roster_view() -> None:
    tab().bar.open_panel = army_opener
    left, right = st.columns(2, gap="large")
    with right:
        with st.container():
            if kit := session.kit():
                _question(kit)
        fold("Your own priorities", "oim-priorities-fold", partial(priorities_panel, with_presets=False))
        fold("Miniatures", "oim-miniatures-fold", miniatures_panel)
    with left:
        _answer(session.page_state().game, session.usable_army())


def _question(kit: Kit) -> None:
    game = session.page_state().game

    def field(name: str, value: Any) -> dict[str, Any]:
        return bound(f"oim-game-{name}", value, lambda new: session.change_game(**{name: new}))

    cards = [card for card in kit.cards if game.list_name in (None, card.name)]
    units = (unit for card in cards for entry in card.entries.values() for unit in entry.units)
    parts = [part for card in cards for part in card.parts.values()]
    extras = (entry.name for part in parts for entry in part.extras)
    upgrades = (upgrade.name for part in parts for upgrade in part.upgrades)
    regiments = (name for card in cards for name in card.regiments)
    names = list(dict.fromkeys([*units, *regiments, *extras, *upgrades, *game.take, *game.avoid]))
    lists = list(dict.fromkeys(filter(None, [*(card.name for card in kit.cards), game.list_name])))
    with st.container(horizontal=True):
        whole_number("PS", "oim-game-ps", game.ps, lambda ps: session.change_game(ps=ps), width=130)
        st.selectbox("List", lists, index=None, placeholder="Whichever is best", **field("list_name", game.list_name))
    preset_control()
    st.multiselect("It must have", names, placeholder="Anything", select_all=False, **field("take", list(game.take)))
    st.multiselect(
        "It must not have", names, placeholder="Nothing", select_all=False, **field("avoid", list(game.avoid))
    )


def _answer(game: Game, army: Army) -> None:
    question = game, army.holdings

    def search() -> _Shown | None:
        job = partial(best_roster, kit_of(army), **dict(game))
        answer = searched("roster", question, lambda progress: job(progress=progress))
        return _Shown(answer, question) if answer else None

    top, controls, card = st.container(key="answer-roster"), st.container(), st.container(key="answer-card")
    try:
        shown = last_good(f"roster-{army.faction}", search)
    except InputError as error:
        with top:
            show(problem(str(error)))
        return
    if shown is None:
        return
    answer, is_current = shown.answer, shown.question == question
    with top:
        show(headline(answer.summary), map(notice, answer.why_not))
    if answer.force:
        cards = cards_of(answer)
        with controls, st.container(horizontal=True):
            answer_button("Add it to my army", "oim-add-roster", partial(_add, answer.force), is_current)
            language_control(with_label=False)
        with card:
            show(force_cards(cards, chosen_language()))
        print_answer(lambda: rosters_to_print(cards, chosen_language()), is_current)
        offer_files(cards, answer.army, is_current)


def _add(force: Force) -> None:
    forces = session.army().forces
    session.change_army(forces=[*forces, force])
    FORCES.choose(len(forces))
    session.show_view("army")
