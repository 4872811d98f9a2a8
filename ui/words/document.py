"""One part of an answer, which the terminal prints and the page shows."""

from collections.abc import Sequence
from typing import NamedTuple


class Section(NamedTuple):
    """A heading, a table if it has `rows`, and lines `before` and `after` the table."""

    heading: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    after: Sequence[str] = ()
    before: Sequence[str] = ()
