"""The odds of any pairing."""

from functools import partial

import streamlit as st

from planner.dba import InputError, NoShotError, Odds, odds
from planner.dba.armies.fighter_words import STATES
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.armies.troops import CIVILIANS, Family, troops
from rules.dba.combat.factors import BARS_SHOOTING
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.side import Place
from rules.names import find
from rules.prose import sentence
from ui.draw.html import aside, notice, section
from ui.views.dba.address import GOING, ODDS_EDITION, SHOOTING
from ui.views.dba.set_up import session
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import bound
from ui.words.dba.armies import ODDS_COLUMNS, odds_notes, odds_rows
from ui.words.document import Section

_EXAMPLE = {"first": "4Bd", "second": "3Kn"}
_GOINGS = [str(going) for going in (Going.GOOD, Going.ROUGH, Going.BAD, FeatureKind.DUNES)]
_CIVILIANS = [name.split()[-1] for name in CIVILIANS]
_OUTNUMBERED = ("1overlap", "2overlaps", "flanked", "rear-attacked")
#: Where an element may be, beyond what its going says.
_PLACES = [str(place) for place in (Place.CAMP, Place.CITY, Place.FORT, Place.BUA, *BARS_SHOOTING)]
_NOT_IN = {
    Edition.V3: ("psiloi", "charging", Place.BUA),
    Edition.V2: ("flank", Going.ROUGH, Place.CITY, Place.FORT, FeatureKind.GULLY),
}
_LABELS = {
    "rear": "rear support",
    "flank": "flank support",
    "psiloi": "Ps behind",
    "1overlap": "overlap",
    "2overlaps": "2 overlaps",
    "flanked": "enemy on its flank",
    "rear-attacked": "enemy on its rear",
    "": "the open",
    "bua": "BUA",
}


def odds_panel(of_the_table: Edition) -> None:
    """It follows the table's edition until the player chooses one here."""
    edition = next((each for each in Edition if each == session.setting(ODDS_EDITION)), of_the_table)
    shooting = bool(session.setting(SHOOTING))
    top = st.container()
    first, second = (_fighter(key, edition) for key in _EXAMPLE)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        editions = bound("dba-odds-edition", str(edition), partial(_set, ODDS_EDITION))
        st.segmented_control("Edition of the odds", list(map(str, Edition)), required=True, **editions)
        st.checkbox(
            "The first shoots", **bound("dba-shooting", shooting, lambda new: _set(SHOOTING, "1" if new else ""))
        )
    try:
        answer = odds(first, second, edition, shooting=shooting)
    except InputError as error:
        with top:
            show(problem(str(error)))
        return
    except NoShotError as refusal:
        with top:
            show(section(Section(refusal.summary)), (aside(sentence(reason)) for reason in refusal.reasons))
        return
    with top:
        show(section(Section(answer.summary)))
    _details(answer)


def _details(answer: Odds) -> None:
    heads, *rows = zip(ODDS_COLUMNS, *odds_rows(answer), strict=True)
    notes = ((notice if note == answer.doubt else aside)(note) for note in odds_notes(answer))
    show(section(Section("", ("", *heads[1:]), rows)), notes)


def _fighter(key: str, edition: Edition) -> str:
    """The controls of one element. The address keeps what this edition has no use for, for the other."""
    given, *words = session.setting(key).split() or [_EXAMPLE[key]]
    codes = [code for code, troop in troops(edition).items() if not troop.rides or troop.family is Family.Bw]
    codes += _CIVILIANS
    places = ["", *(place for place in _PLACES if place not in _NOT_IN[edition])]
    place = next((word for word in words if word in places), "")
    states = [word for word in (*STATES, *_OUTNUMBERED) if word not in _NOT_IN[edition]]
    goings = [going for going in _GOINGS if going not in _NOT_IN[edition]]
    code = _code(given, edition) if _code(given, edition) in codes else _EXAMPLE[key]
    chosen = [word for word in words if word in states]
    going = next((word for word in (*words, session.setting(GOING)) if word in _GOINGS), str(Going.GOOD))
    going = going if going in goings else str(Going.BAD)

    def put(old: list[str], *new: str) -> None:
        _set(key, given, *(word for word in words if word not in old), *new)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        troop = bound(f"dba-odds-{key}", code, lambda new: _set(key, new, *words))
        st.selectbox(key.capitalize(), codes, width=125, **troop)
        ground = bound(f"dba-odds-{key}-going", going, partial(put, _GOINGS))
        st.segmented_control(f"The {key}'s going", goings, required=True, **ground)
        where = bound(f"dba-odds-{key}-place", place, partial(put, _PLACES))
        st.selectbox(f"The {key} is in", places, format_func=lambda word: _LABELS.get(word, word), width=125, **where)
    st.pills(
        f"The {key} has",
        states,
        selection_mode="multi",
        format_func=lambda word: _LABELS.get(word, word),
        label_visibility="collapsed",
        **bound(f"dba-odds-{key}-has", chosen, lambda new: put(states, *new)),
    )
    return " ".join([code, *chosen, going, place])


def _code(text: str, edition: Edition) -> str:
    """The type as this edition has it, if it does."""
    if civilians := find(text, {name: name for name in _CIVILIANS}):
        return civilians
    try:
        return read_troop(text, edition).troops[0].code
    except InputError:
        return ""


def _set(key: str, *words: str) -> None:
    work().address[key] = " ".join(filter(None, words))
