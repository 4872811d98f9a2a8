"""Our own components: a script and a style that lie beside the module that shows them."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st


def component(module: str, html: str = "") -> Callable[..., Any]:
    """The component of a module, given by its `__name__`."""
    return st.components.v2.component(module.replace(".", "_"), html=html or None, **_sources(module))


@cache
def _sources(module: str) -> dict[str, Any]:
    package, _, name = module.rpartition(".")
    sources = {kind: files(package) / f"{name}.{kind}" for kind in ("css", "js")}
    return {kind: source.read_text("utf-8") for kind, source in sources.items() if source.is_file()}
