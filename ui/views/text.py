"""Showing text on a page. Streamlit's own elements read Markdown, so anything that may quote a user goes here."""

from collections.abc import Iterable

import streamlit as st

from rules.prose import capital
from ui.draw.html import section
from ui.draw.svg import Markup, joined, tag
from ui.words.document import Section, filled

_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 3rem clamp(0.75rem, 2.5vw, 2.5rem) 6rem; }
[data-testid="stHeader"], [data-testid="stToolbar"] { height: 2.8rem; min-height: 2.8rem; }
[data-testid="stButtonGroup"] [role="radiogroup"] { flex-wrap: wrap; row-gap: 0.25rem; }
.headline { font-size: clamp(1.05rem, 2.2vw, 1.45rem); font-weight: 700; line-height: 1.3; margin: 0; }
.aside { opacity: 0.75; font-size: 0.875rem; margin: 0.2rem 0; }
.notice { border-left: 4px solid #e69f00; background: #e69f0022; padding: 0.5rem 0.8rem; margin: 0.3rem 0;
  border-radius: 4px; white-space: pre-line; overflow-wrap: anywhere; }
.section ~ .notice + .notice { margin-top: -0.3rem; padding-top: 0; border-radius: 0; }
.notice[role=alert] { border-color: #d55e00; background: #d55e0022; }
.print-out { position: fixed; width: 0; height: 0; border: 0; }
.st-key-channels, [data-testid="stLayoutWrapper"]:has(> .st-key-channels) { display: none; }
[data-testid="stLayoutWrapper"]:has(> [class*="st-key-search-"]:empty) { display: none; }
[data-testid="stStatusWidget"] { display: none; }
[data-stale="true"] { opacity: 1 !important; }
/* Messages float over the foot of the page, so that none moves a control or lies out of view. */
.st-key-messages { position: fixed; z-index: 99; bottom: 0.4rem; left: 0.5rem; width: min(44rem, 96vw); gap: 0;
  pointer-events: none; }
.st-key-messages .notice { width: fit-content; background: #fdf0d0; color: #1b1b1b; box-shadow: 0 1px 6px #0006; }
.st-key-messages .notice[role=alert] { background: #fde3d3; }
[data-testid="stElementContainer"]:has(.slow-work) { position: fixed; z-index: 999992; top: 3.5rem; left: 50%;
  width: max-content; max-width: 96vw; transform: translateX(-50%); pointer-events: none; }
p.slow-work { margin: 0; padding: 0.4rem 0.9rem; background: #fdf0d0; color: #1b1b1b; box-shadow: 0 1px 6px #0006; }
.field-error { border-left: 4px solid #d55e00; background: #d55e0022; padding: 0.2rem 0.5rem; margin: 0.2rem 0 0;
  font-size: 0.85rem; white-space: pre-line; overflow-wrap: anywhere; }
body:has(.out-of-date, [class*="st-key-stop-"]) :is(.headline, [class*="st-key-answer"]) { opacity: 0.55; }
/* The bar stands beside the names of the games, and under them only where both would not fit. */
.st-key-toolbar { column-gap: clamp(0.7rem, 1.4vw, 1.1rem); }
@media (max-width: 767px), (min-width: 880px) {
  [data-testid="stLayoutWrapper"]:has(> .st-key-toolbar) { position: fixed; z-index: 999990; top: 0.15rem;
    right: clamp(0.75rem, 2.5vw, 2rem); width: auto; }
}
div[class*="st-key-bar-"] { width: min(27rem, 100vw - 4.5rem); }
.st-key-bar-Save [data-testid="stHorizontalBlock"] > :is([data-testid="stLayoutWrapper"], :has(> .stHtml)) {
  flex-basis: 100%; }
[class*="st-key-bar-"] h3 { font-size: 1rem; padding: 0.5rem 0 0; margin: 0; }
[class*="st-key-bar-"] [data-testid="stHtml"] p { margin: 0; overflow-wrap: anywhere; }
[class*="st-key-bar-"] [data-testid="stFileUploaderDropzoneInstructions"] { display: none; }
/* A page's views are chosen at the top right, and on a phone before all else. */
.st-key-page-top { row-gap: 0.25rem; flex-wrap: wrap-reverse; }
.st-key-page-top > [data-testid="stLayoutWrapper"] { min-width: min(20rem, 100%); }
.section { border-left: 5px solid #888; padding-left: 0.8rem; margin: 0 0 1.1rem; }
.section h3 { font-size: 1.05rem; padding: 0; margin: 0 0 0.3rem; }
.section p { margin: 0.15rem 0; font-size: 0.93rem; }
.section table { border-collapse: collapse; width: 100%; margin: 0.4rem 0; font-size: 0.93rem; }
.section th, .section td { text-align: left; vertical-align: top; padding: 0.2rem 0.7rem 0.2rem 0;
  border-bottom: 1px solid #8884; }
.section td:first-child { font-weight: 600; }
</style>"""


def page_style() -> None:
    st.html(_STYLE)


def show(*parts: Markup | Iterable[Markup]) -> None:
    if markup := joined(*parts):
        st.html(markup)


def show_sections(*sections: Section) -> None:
    show(map(section, filled(*sections)))


def problem(text: str) -> Markup:
    return tag("p", capital(text), class_="notice", role="alert")
