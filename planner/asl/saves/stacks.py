"""What the order in a stack means: who carries what, who is under which marker, and on which level."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from planner.asl.saves.counters import ABANDONED, CX, INFANTRY, MOVING, WOUNDED, Counter, Kind
from rules.asl.units import State

FRIEND, ENEMY, NOBODY = "friend", "enemy", "none"
TROOPS = INFANTRY | {Kind.UNKNOWN, Kind.DUMMY}
_UNITS = TROOPS | {Kind.VEHICLE}
_SINGLE_MEN = (Kind.LEADER, Kind.COMMISSAR, Kind.HERO)


@dataclass(eq=False)
class Standing:
    """A counter with all that its stack says about it."""

    counter: Counter
    side: str = NOBODY
    floor: int = 0
    carries: list[Counter] = field(default_factory=list)
    on_vehicle: bool = False

    @property
    def kind(self) -> Kind:
        return self.counter.kind

    def mark(self, *states: str) -> None:
        if not self.counter.states.issuperset(states):
            self.counter = self.counter.marked(*states)


def read_stack(counters: Sequence[Counter], friends: frozenset[str]) -> list[Standing]:
    """The counters of a stack, bottom first. Those that only say something about another are gone."""
    read: list[Standing] = []
    level: list[Standing] = []
    floor = 0
    for counter in counters:
        if counter.kind is Kind.LEVEL:
            read += _with_crews(level)
            level, floor = [], counter.number
            level += [Standing(Counter(Kind.OTHER, name), floor=floor) for name in counter.extras]
        else:
            level += _laid_on(level, Standing(counter, _side(counter, friends), floor))
    return read + _with_crews(level)


def _side(counter: Counter, friends: frozenset[str]) -> str:
    if counter.kind not in (*_UNITS, Kind.GUN, Kind.QUESTION_MARK):
        return NOBODY
    return FRIEND if counter.nation in friends and counter.kind is not Kind.UNKNOWN else ENEMY


def _laid_on(below: list[Standing], new: Standing) -> list[Standing]:
    """Let a counter act on those below it. It is returned if it stays a counter of its own."""
    units = [each for each in below if each.kind in _UNITS]
    if new.kind is Kind.WEAPON and units and units[-1].kind in INFANTRY:
        units[-1].carries.append(new.counter)
        return []
    if new.kind is Kind.QUESTION_MARK:
        if any(each.side == FRIEND for each in below):
            return []
        new.counter = replace(new.counter, kind=Kind.DUMMY).marked(State.CONCEALED)
    if new.kind is Kind.STATUS:
        (state,) = new.counter.states
        marked = _under_marker(state, [each for each in below if each.kind in (*_UNITS, Kind.GUN)])
        for each in marked:
            each.mark(state)
        return [] if marked else [Standing(Counter(Kind.MARKER, new.counter.name), floor=new.floor)]
    if new.kind in (Kind.FOXHOLE, Kind.TRENCH):
        for each in units:
            if each.kind in TROOPS:
                each.counter = replace(each.counter, states=each.counter.states - {State.ON_WIRE})
                each.mark(State.ENTRENCHED)
    if new.kind in TROOPS and any(each.kind is Kind.WIRE for each in below):
        new.mark(State.ON_WIRE)
    new.on_vehicle = new.kind in INFANTRY and any(each.kind is Kind.VEHICLE and each.side == new.side for each in units)
    return [new]


def _under_marker(state: str, below: list[Standing]) -> list[Standing]:
    """The file does not say how far down a marker reaches. It reaches all of one side to whom it can apply."""
    able = [each for each in below if _can_be(state, each.counter)]
    if state in (WOUNDED, MOVING, ABANDONED):
        return able[-1:]
    return [each for each in able if state == State.MELEE or each.side == able[-1].side]


def _can_be(state: str, counter: Counter) -> bool:
    if state in (MOVING, ABANDONED):
        return counter.kind is Kind.VEHICLE
    if state == WOUNDED:
        return counter.kind in _SINGLE_MEN
    if state in (State.DM, State.DISRUPTED):
        return State.BROKEN in counter.states
    if state in (State.PINNED, State.BERSERK, CX):
        return counter.kind in TROOPS and State.BROKEN not in counter.states
    return True


def _with_crews(level: list[Standing]) -> list[Standing]:
    """A gun is of the side of the unit that mans it: the nearest below it, or else above it."""
    for index, gun in enumerate(level):
        if gun.kind is Kind.GUN:
            near = (*reversed(level[:index]), *level[index:])
            gun.side = next((each.side for each in near if each.kind in INFANTRY), gun.side)
    return level
