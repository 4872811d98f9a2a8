"""Three answers side by side: the best split against the likely plans, the steadiest, and the mix with its dice."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from planner.oim.answers import Mix, Split
from planner.oim.campaign import Setup, with_distances, with_routes
from planner.oim.mixes.best import mix
from rules.errors import InputError
from rules.oim.armies.army import Army
from rules.oim.splits.outlook import Outlook
from ui.draw.html import aside, notice, section
from ui.draw.oim.cards import force_cards, split_to_print
from ui.draw.oim.charts import split_bar
from ui.draw.oim.mixes import draw_mix, mix_bars, mix_rosters, mix_to_print
from ui.draw.svg import Markup, tag
from ui.views.components.svg_view import svg_view
from ui.views.controls import fold, print_button, save_button
from ui.views.oim import session
from ui.views.oim.fields import faction_key
from ui.views.oim.mix_offer import dice_controls, rolled
from ui.views.oim.parts import answer_button
from ui.views.searches import last_good, searched
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import kept_choice
from ui.words.document import present
from ui.words.oim import mixes as words
from ui.words.oim.rosters import cards_of
from ui.words.oim.splits import figure, in_brief, reply_line, secret_line

Adopt = Callable[[Army], object]

_SHORT = "oim-short-mix"


class _Shown(NamedTuple):
    answer: Mix
    question: object


def three_answers(likely: Split, outlook: Outlook, setup: Setup | None, adopt: Adopt) -> None:
    """`likely` is the best split against the likely plans. The other two are sought in the background."""
    question = outlook, setup, session.page_state().enemy_knows_secret
    first, second, third = st.columns(3, gap="medium", border=True)
    with first:
        _heading("Best against the likely plans", likely.best_reply.least if likely.best_reply else None, likely.mean)
        _one_split("likely", likely)
    with second:
        steadiest = st.container(key="mix-steadiest")
    with third:
        mixed, progress = st.container(key="mix-table"), st.container()
    with progress:
        try:
            shown = last_good(f"mix-{outlook.faction}", partial(_search, *question))
        except InputError as error:
            show(problem(str(error)))
            return
    if shown is None or not shown.answer.found:
        with steadiest:
            show(aside(shown.answer.summary if shown else "The steadiest split and the mix are being worked out."))
        return
    answer, is_current = shown.answer, shown.question == question
    short = bool(answer.short_mix and work().kept.get(_SHORT, True))
    with steadiest:
        _steadiest(answer, adopt, is_current)
    with mixed:
        _mix(answer, short)
    with st.container(key="mix-details"):
        with st.container():
            show(notice(warning) for warning in answer.warnings if warning not in likely.warnings)
        _details(answer, short, adopt, is_current)


def _search(outlook: Outlook, setup: Setup | None, knows_secret: bool) -> _Shown | None:
    asked = with_distances(outlook, setup) if setup else outlook
    job = partial(mix, asked, enemy_knows_secret=knows_secret)
    answer = searched("mix", (asked, knows_secret), lambda progress: job(progress=progress))
    if answer and setup:
        answer = answer.with_each_split(lambda split: with_routes(split, asked, setup))
    return _Shown(answer, (outlook, setup, knows_secret)) if answer else None


def _heading(title: str, guarantee: float | None, likely: float | None) -> None:
    def line(pk: float | None, against: str) -> Markup:
        return Markup() if pk is None else tag("p", tag("strong", f"{figure(pk)} PK"), f" against {against}")

    lines = line(guarantee, "an enemy who thinks"), line(likely, "the likely plans")
    show(tag("div", tag("h3", title), *lines, class_="verdict"))


def _one_split(name: str, split: Split) -> None:
    svg_view(f"oim-{name}-bar", split_bar(split.forces, split.ps, tall=False))
    secret = secret_line(split.secret, split.enemy_knows_secret)
    show(map(aside, present(f"{in_brief(split.forces)}.", reply_line(split.best_reply), secret)))


def _steadiest(answer: Mix, adopt: Adopt, is_current: bool) -> None:
    split = answer.steadiest
    assert split
    _heading("The steadiest split", split.score, answer.against_plans.steadiest if answer.against_plans else None)
    _one_split("steadiest", split)
    if split.gap:
        show(notice(f"Not proved steadiest: another split may guarantee up to {figure(split.gap)} PK more."))
    if split.army:
        answer_button("Make the steadiest my army", "oim-adopt-steadiest", partial(adopt, split.army), is_current)


def _mix(answer: Mix, short: bool) -> None:
    _heading(
        "The mix: let the dice choose", answer.guarantee, answer.against_plans.mix if answer.against_plans else None
    )
    if answer.gap:
        show(notice(f"Not proved best: another mix may guarantee up to {figure(answer.gap)} PK more."))
    if answer.short_mix:
        st.toggle(f"At most six splits, of the {len(answer.mix)}", **kept_choice(_SHORT, True))
    svg_view("oim-mix-bars", mix_bars(answer, short))
    dice = answer.short_mix.dice if answer.short_mix and short else answer.dice
    shorter = words.short_line(answer) if short else ""
    show(map(aside, present(shorter, words.dice_line(dice), words.secret_of_mix(answer))))


def _details(answer: Mix, short: bool, adopt: Adopt, is_current: bool) -> None:
    key = faction_key("dice")
    with st.container():
        show(map(aside, present(words.below_guarantee(answer))))
    left, right = st.columns(2, gap="large")
    with left:
        show(
            tag(
                "div",
                tag("h3", "Roll on the mix"),
                (tag("p", each) for each in words.mix_lines(answer)),
                class_="section",
            )
        )
        with st.container():
            split = dice_controls(key, answer, short)
        with st.container(horizontal=True):
            if any(each.army for each in answer.mix):
                take = partial(_adopt_rolled, key, answer, short, adopt)
                purpose = "The campaign can then form its forces from your army."
                answer_button("Make the rolled split my army", "oim-adopt-rolled", take, is_current, purpose)
            if split and is_current:
                print_button(lambda: split_to_print(rolled(key, answer, short)), "Print the rolled split")
                save_button("Save the rolled split", json.dumps(split.as_json(), indent=2), "split.json")
    with right:
        show(section(words.enemy_mix(answer)))
    with st.container():
        if split:
            show(tag("p", tag("strong", f"{words.roll_title(split)}: "), split.summary), force_cards(cards_of(split)))
    fold("The whole table, with the forces of each split", "oim-mix-table", partial(_table, answer, short, is_current))


def _adopt_rolled(key: str, answer: Mix, short: bool, adopt: Adopt) -> None:
    if army := rolled(key, answer, short).army:
        adopt(army)


def _table(answer: Mix, short: bool, is_current: bool) -> None:
    with st.container(horizontal=True):
        if is_current:
            print_button(partial(mix_to_print, answer, short), "Print the table")
            save_button("Save the mix", json.dumps(answer.as_json(), indent=2), "mix.json")
            save_button("Save the table as a drawing", draw_mix(answer, short), "mix.svg")
    show(section(words.dice_table(answer, short)), mix_rosters(answer, short))
