"""What passes between the model and the search for an order of moving."""

from typing import NamedTuple


class Trip(NamedTuple):
    """One unit's turn as the model sees it. `load_pp` is the weight of the weapons that it takes."""

    unit: int
    origin: int
    end: int
    load_pp: int
    tired: bool
    may_cx: bool


class Sketch(NamedTuple):
    """A solution of the model: a plan that still lacks its paths and its order of moving."""

    cost: int
    tracks: list[list[int]]  # for each errand, its place at the start and after each turn
    carriers: list[tuple[int | None, ...]]  # for each turn and weapon
    trips: list[list[Trip]]  # for each turn and unit
    costs: list[list[int]]  # of each trip, without its CX and the fire where it ends


class Snag(NamedTuple):
    """Trips that together cost more than the model thought, or cannot be made at all if `cost` is None.

    It holds unless one of the `helpers` goes between its two places too. It is `proved` if every way was tried.
    """

    trips: tuple[Trip, ...]
    helpers: tuple[tuple[int, int, int], ...]
    cost: int | None
    excess: int  # over what the model thought
    proved: bool

    @property
    def routes(self) -> dict[tuple[int, int], list[int]]:
        """The units that go between each two places."""
        pairs = dict.fromkeys((trip.origin, trip.end) for trip in self.trips)
        return {pair: [trip.unit for trip in self.trips if (trip.origin, trip.end) == pair] for pair in pairs}
