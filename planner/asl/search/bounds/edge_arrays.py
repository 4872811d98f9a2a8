"""A graph as arrays, for the bounds that are worked out for all nodes at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Edges:
    """Edges as arrays, in the order of their origins. Every node has at least one."""

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        columns = np.array(rows).T.copy()
        self.to, self.values = columns[1].astype(np.intp), columns[2:]
        self._firsts = np.flatnonzero(np.diff(columns[0], prepend=-1))

    def least(self, values: Floats) -> Floats:
        """The least of the values of each node's edges."""
        found: Floats = np.minimum.reduceat(values, self._firsts)
        return found
