"""The language of the reports, maps and roster sheets. Each tab keeps its own choice with its work."""

import streamlit as st

from planner.oim.translations import LANGUAGE_TITLES, Language
from ui.views.tab import work
from ui.views.widgets import kept_choice

_KEY = "oim-language"
_HELP = "For reports, maps and roster sheets. The Polish is model-written, and no native speaker has checked it."


def chosen_language() -> Language:
    kept = work().kept.get(_KEY)
    return Language(kept) if kept in list(Language) else Language.ENGLISH


def language_control(with_label: bool = True) -> None:
    st.segmented_control(
        "Language",
        [each.value for each in Language],
        format_func=lambda code: LANGUAGE_TITLES[Language(code)],
        required=True,
        help=_HELP,
        label_visibility="visible" if with_label else "collapsed",
        **kept_choice(_KEY, Language.ENGLISH.value),
    )
