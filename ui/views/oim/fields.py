"""The fields that belong to one faction, and to one of its lists or forces."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from rules.names import choose
from ui.views.oim import session
from ui.views.tab import work
from ui.views.widgets import Edit, bound, keep, typed


def faction_key(name: str) -> str:
    return f"oim-{session.page_state().side}-{name}"


def whole_number(label: str, key: str, value: int, edit: Edit, width: int = 150) -> None:
    """It has no bounds of its own, so that a number beyond them is refused in words and stays in the field."""
    st.number_input(label, step=1, width=width, **typed(key, value, edit))


class OneOfMany:
    """The faction's lists or forces, of which one at a time is shown to be changed. They are numbered from 0."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def key(self, number: int, field: str) -> str:
        return faction_key(f"{self._kind}-{number}-{field}")

    def chosen(self, count: int) -> int:
        return min(int(work().kept.get(self._chosen_key, 0)), count - 1)

    def choose(self, number: int) -> None:
        keep(self._chosen_key, number)

    def menu(self, label: str, names: Sequence[str], **options: Any) -> None:
        numbers = {name: number for number, name in enumerate(names)}
        number_of = partial(choose, options=numbers, what=self._kind)
        binding = bound(self._chosen_key, names[self.chosen(len(names))], lambda name: self.choose(number_of(name)))
        st.selectbox(label, names, **binding, **options)

    def keep_only(self, numbers: Sequence[int]) -> None:
        """Only these are left. What is typed in their fields and not yet in use moves up with them."""
        start = faction_key(f"{self._kind}-")
        places = {str(number): place for place, number in enumerate(numbers)}
        stores: list[dict[str, Any]] = [work().drafts, work().kept]
        for store in stores:
            for key, value in [(key, store.pop(key)) for key in list(store) if key.startswith(start)]:
                number, _, field = key.removeprefix(start).partition("-")
                if number in places:
                    store[self.key(places[number], field)] = value

    @property
    def _chosen_key(self) -> str:
        return faction_key(f"chosen-{self._kind}")


LISTS, FORCES = OneOfMany("list"), OneOfMany("force")
