"""The fields of a campaign's forms. They are kept with the player's work, and only an order puts them into the log."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from ui.views.oim.campaign import session
from ui.views.widgets import bound, typed


def value(name: str, default: Any = None) -> Any:
    return session.forms().get(name, default)


def put(name: str, new: Any) -> None:
    session.keep_forms(session.forms() | {name: new})


def clear(*names: str) -> None:
    session.keep_forms({name: kept for name, kept in session.forms().items() if name not in names})


def text(name: str, default: Any = "") -> dict[str, Any]:
    """The binding of a text field."""

    def edit(new: Any) -> None:
        put(name, new)
        session.hold()

    return typed(f"campaign-{name}", value(name, default), edit)


def number(label: str, name: str, default: int | None = None, width: int = 150) -> None:
    """It has no limits, as the browser holds back a number beyond them, and a click would act on the old one."""
    st.number_input(label, value=None, step=1, width=width, **text(name, default))


def chosen(name: str, options: Sequence[Any], default: Any) -> Any:
    return value(name) if value(name) in options else default


def choice(name: str, options: Sequence[Any], default: Any) -> dict[str, Any]:
    """The binding of a choice among `options`, which may have changed since it was made."""
    return bound(f"campaign-{name}", chosen(name, options, default), partial(put, name))
