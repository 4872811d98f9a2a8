"""The worst that one enemy location can do to a stack in one turn, by dynamic programming over its marks.

The sum runs backwards. `Values` holds, for each state that the location can be in, the chance that the stack comes
through all that follows. One more chance to fire in front of that gives each state the least of holding fire and of
each shot that the state allows.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rules.asl.dice import FACES
from rules.asl.fire import fire_table
from rules.asl.fire.fire_table import column_for, total
from rules.asl.fire.firepower import FireGroup, range_bands
from rules.asl.odds.marks import Fire, Marks, Phase, Volley, after_first_fire, all_final, given_marks, volleys
from rules.asl.odds.results import Morale, rolls_of

Values = tuple[float, ...]
_ALIKE = 1e-12  # values that differ by less differ by rounding alone


class Opening(NamedTuple):
    """One chance to fire: all that the target and the ground bring to the shot."""

    phase: Phase
    range_hexes: int
    modifier: int
    point_blank: bool
    dashing: bool
    concealed: bool
    nearest: bool  # the firer sees no friend of the mover who is nearer
    pins: bool  # a pin would stop the stack


class _State(NamedTuple):
    group: int  # which way of manning the weapons he chose for this turn
    marks: Marks
    stripped: bool  # a shot of his has taken the stack's concealment (A12.14)


class Shot(NamedTuple):
    """One shot in one state. `onward` has the chance of each next state with the stack still going."""

    group: FireGroup
    volley: Volley
    concealed: bool
    firepower: float
    column: int
    onward: tuple[tuple[int, float], ...]

    @property
    def stops(self) -> float:
        return max(0.0, round(1 - sum(chance for _, chance in self.onward), 12))


class Defender:
    """One location against a stack of this morale. `lane` is the firepower of a fire lane that it has laid.

    It `tires` if having fired can never make it stronger, as it could by leaving alone a part that does not cower.
    """

    def __init__(self, groups: tuple[FireGroup, ...], morale: Morale, concealed: bool, lane: int | None) -> None:
        self._groups, self._morale = groups, morale
        self.tires = all(group.director or len({part.cowering for part in group.parts}) == 1 for group in groups)
        self._ranges = range_bands(gun for group in groups for gun in group.guns)
        fresh = [_State(index, given_marks(group, lane), False) for index, group in enumerate(groups)]
        self._states = self._reachable(fresh)
        if concealed:
            self._states += [state._replace(stripped=True) for state in self._states]
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self._concealed = concealed
        self.safe: Values = (1.0,) * len(self._states)
        self._shots = cache(self._list_shots)

    def range_band(self, range_hexes: int) -> int | None:
        """The longest range at which all is as it is at this one, so that like openings are equal. None is too far."""
        index = bisect_left(self._ranges, range_hexes)
        return self._ranges[index] if index < len(self._ranges) else None

    def before(self, opening: Opening, after: Values) -> Values:
        """The values with one more opening in front."""
        values = list(after)
        for state, shots in enumerate(self._shots(opening)):
            for shot in shots:
                value = 0.0
                for to, chance in shot.onward:
                    value += chance * after[to]
                if value < values[state]:
                    values[state] = value
        return tuple(values)

    def at_start(self, values: Values) -> float:
        """The value as the turn begins, when he chooses how to man his weapons. Those states come first."""
        return min(values[: len(self._groups)])

    def worst(self, openings: Sequence[Opening]) -> float:
        """The chance that the stack comes through these openings."""
        return self.at_start(self._values(openings)[0])

    def play(self, openings: Sequence[Opening]) -> Iterator[tuple[int, Shot, float]]:
        """His worst play: the opening, the shot, and how likely he is to take it if the stack has come so far."""
        values = self._values(openings)
        likely = {values[0].index(self.at_start(values[0])): 1.0}
        for index, opening in enumerate(openings):
            after, following = values[index + 1], defaultdict[int, float](float)
            going = sum(likely.values())
            for state, chance in likely.items():
                shot = self._choice(self._shots(opening)[state], after, after[state])
                if shot:
                    yield index, shot, chance / going
                for to, onward in shot.onward if shot else ((state, 1.0),):
                    following[to] += chance * onward
            likely = following

    @staticmethod
    def _choice(shots: Sequence[Shot], after: Values, holding: float) -> Shot | None:
        """Where waiting gains him nothing, he fires."""
        rated = [(sum(chance * after[to] for to, chance in shot.onward), shot) for shot in shots]
        value, shot = min(rated, key=lambda pair: pair[0], default=(holding, None))
        return shot if value <= holding * (1 + _ALIKE) else None

    def _values(self, openings: Sequence[Opening]) -> list[Values]:
        values = [self.safe]
        for opening in reversed(openings):
            values.append(self.before(opening, values[-1]))
        return values[::-1]

    def _reachable(self, fresh: list[_State]) -> list[_State]:
        states, known = list(fresh), set(fresh)
        for state in states:
            group = self._groups[state.group]
            fired = (after_first_fire(group, state.marks, at, die) for at in self._ranges for die in FACES)
            for marks in (*fired, all_final(state.marks)):
                if (following := state._replace(marks=marks)) not in known:
                    known.add(following)
                    states.append(following)
        return states

    def _list_shots(self, opening: Opening) -> list[list[Shot]]:
        return [list(self._shots_in(state, opening)) for state in self._states]

    def _shots_in(self, state: _State, opening: Opening) -> Iterator[Shot]:
        group, concealed = self._groups[state.group], opening.concealed and not state.stripped
        morale = self._morale if opening.pins else self._morale.ignoring_pins
        modifier = opening.modifier + total(group.modifiers) + (group.director.leadership if group.director else 0)
        for volley in volleys(group, state.marks, opening.phase, opening.range_hexes, opening.nearest):
            firepower = _adjusted(volley.firepower(opening.range_hexes), opening, concealed)
            if not (column := column_for(firepower)):
                continue
            cowering = 0 if group.director else max(part.cowering for part in volley.parts)
            marked = self._marked(state, volley.kind is Fire.FIRST, opening.range_hexes)
            onward = defaultdict[int, float](float)
            for die, cowers, has_effect, chance in rolls_of(morale, column, modifier, cowering):
                marks = all_final(state.marks) if cowers else marked[die]
                stripped = self._concealed and (state.stripped or has_effect)
                onward[self._numbers[_State(state.group, marks, stripped)]] += chance
            yield Shot(group, volley, concealed, firepower, column, tuple(onward.items()))

    def _marked(self, state: _State, first_fire: bool, range_hexes: int) -> dict[int, Marks]:
        """The marks after a shot, by its coloured die."""
        if not first_fire:
            return dict.fromkeys(FACES, all_final(state.marks))
        return {die: after_first_fire(self._groups[state.group], state.marks, range_hexes, die) for die in FACES}


defender_of = lru_cache(256)(Defender)


def _adjusted(firepower: float, opening: Opening, concealed: bool) -> float:
    if opening.point_blank:
        firepower *= fire_table.POINT_BLANK_FACTOR
    if opening.dashing:
        firepower *= fire_table.HALF
    return firepower * fire_table.HALF if concealed else firepower
