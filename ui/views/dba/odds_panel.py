"""The odds of any pairing."""

import streamlit as st

from planner.dba import InputError, odds
from planner.dba.armies.odds import GOINGS, STATES
from rules.dba.armies.troops import troops
from rules.dba.editions import Edition
from rules.dba.features.kinds import Going
from ui.draw.html import aside, section
from ui.views.dba import session
from ui.views.dba.settings_panel import setting
from ui.views.tab import work
from ui.views.text import problem, show
from ui.words.dba.armies import ODDS_COLUMNS, odds_notes, odds_rows
from ui.words.document import Section

_EXAMPLE = {"first": "4Bd", "second": "3Kn"}
_NOT_IN = {Edition.V3: ("psiloi", "charging"), Edition.V2: ("flank", Going.ROUGH)}
_LABELS = {
    "rear": "rear support",
    "flank": "flank support",
    "psiloi": "Ps behind",
    "1overlap": "overlap",
    "2overlaps": "2 overlaps",
}
_GOING, _SHOOTING = "going", "shooting"


def odds_panel(edition: Edition) -> None:
    top = st.container()
    fighters = [_fighter(key, edition) for key in _EXAMPLE]
    goings = [str(going) for going in GOINGS[:-1] if going not in _NOT_IN[edition]]
    going = session.setting(_GOING) if session.setting(_GOING) in goings else goings[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control("Going", goings, required=True, **setting(_GOING, going, lambda new: _set(_GOING, new)))
        shooting = bool(session.setting(_SHOOTING))
        st.checkbox("The first shoots", **setting(_SHOOTING, shooting, lambda new: _set(_SHOOTING, "1" if new else "")))
    try:
        answer = odds(fighters[0], fighters[1], edition, going, shooting)
    except InputError as error:
        with top:
            show(problem(str(error)))
        return
    notes = map(aside, odds_notes(answer))
    rows = odds_rows(answer)
    turned = [(name, *cells) for name, *cells in zip(ODDS_COLUMNS, *rows, strict=True)]
    with top:
        show(section(Section(answer.summary, ("", *turned[0][1:]), turned[1:])), notes)


def _fighter(key: str, edition: Edition) -> str:
    """A row of controls for one element, which the address holds as the command line takes it."""
    codes = [code for code, troop in troops(edition).items() if not troop.rides or troop.family == "Bw"]
    states = [word for word in (*STATES, "1overlap", "2overlaps") if word not in _NOT_IN[edition]]
    code, *words = session.setting(key).split() or [_EXAMPLE[key]]
    code, words = code if code in codes else _EXAMPLE[key], [word for word in words if word in states]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        troop = setting(f"odds-{key}", code, lambda new: _set(key, new, *words))
        st.selectbox(key.capitalize(), codes, width=125, **troop)
        st.pills(
            f"The {key} has",
            states,
            selection_mode="multi",
            format_func=lambda word: _LABELS.get(word, word),
            label_visibility="collapsed",
            **setting(f"odds-{key}-has", words, lambda new: _set(key, code, *new)),
        )
    return " ".join([code, *words])


def _set(key: str, *words: str) -> None:
    if text := " ".join(words):
        work().address[key] = text
    else:
        work().address.pop(key, None)
