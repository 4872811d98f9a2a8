"""The table as one side sees it. Nothing of the opponent's secrets passes this module, and no password does.

What is left of a stack must not depend on those secrets in any way. So hidden counters are taken out first, as if they
had never been there, and all that a `?` covers becomes one counter, whatever it is and however much.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from planner.asl.saves.counters import GROUND, HIDDEN, INFANTRY, Counter, Kind
from rules.asl.units import State

_MEN = INFANTRY | {Kind.QUESTION_MARK}
_UNITS = INFANTRY | {Kind.VEHICLE}
_HOLDERS = _UNITS | {Kind.QUESTION_MARK}
_WITH_A_SIDE = _MEN | {Kind.VEHICLE, Kind.GUN}


class SavedStack(NamedTuple):
    """Counters at one pixel, bottom first."""

    x: int
    y: int
    on_board: bool
    counters: Sequence[Counter]


class _Cover(NamedTuple):
    """Whether an enemy `?` lies anywhere above a counter, and whether the nearest `?` above it is the player's."""

    theirs: bool
    ours: bool


class _Holder(Enum):
    """Whose unit is the nearest below a weapon or a marker."""

    NOBODY = auto()  # or an enemy who is in the open
    FRIEND = auto()
    SECRET = auto()


def seen_by(friends: frozenset[str], stacks: Sequence[SavedStack], *, with_hidden: bool = True) -> list[SavedStack]:
    """The stacks as the player of these nations sees them, in an order that owes nothing to the file's."""
    viewer = _Viewer(friends, *_passwords(stacks, friends))
    seen = []
    for stack in stacks:
        shown = [each for each in stack.counters if each.hider is None or (with_hidden and viewer.hid(each, stack))]
        counters = [each for floor in _floors(shown) for each in viewer.sees(floor)]
        if not stack.on_board:
            counters = [each for each in counters if each.kind is not Kind.UNKNOWN]
        if counters:
            seen.append(stack._replace(counters=[replace(each, concealer=None, hider=None) for each in counters]))
    return sorted(seen, key=lambda stack: (stack.x, stack.y, [_order(each) for each in stack.counters]))


def nations_in_sight(stacks: Sequence[SavedStack]) -> tuple[str, ...]:
    """The nations that anybody sees, whichever side he plays."""
    counters = [each for stack in seen_by(frozenset(), stacks, with_hidden=False) for each in stack.counters]
    nations = {each.nation for each in counters if each.kind in (*INFANTRY, Kind.UNKNOWN, Kind.VEHICLE, Kind.GUN)}
    return tuple(sorted(nations))


def needs_a_side(stacks: Sequence[SavedStack], in_sight: tuple[str, ...]) -> bool:
    """Whether there are two sides, or a concealed unit that the player may have no right to see."""
    return len(in_sight) > 1 or any(
        each.concealer is not None or each.kind is Kind.QUESTION_MARK or each.nation not in in_sight
        for stack in stacks
        for each in stack.counters
        if each.kind in _WITH_A_SIDE
    )


@dataclass(frozen=True, repr=False)
class _Viewer:
    """The player: his nations, the passwords that his units on the boards are under, and those of the enemy's."""

    friends: frozenset[str]
    ours: frozenset[str]
    theirs: frozenset[str]

    def hid(self, counter: Counter, stack: SavedStack) -> bool:
        """Whether he set up this hidden counter. Mines have no nation, and a gun may be a captured one."""
        is_friendly = counter.nation in self.friends
        if counter.kind in _MEN or (counter.kind is Kind.VEHICLE and not is_friendly):
            return is_friendly
        hidden_alike = (each for each in stack.counters if each.kind in _MEN and each.hider == counter.hider)
        if beside := {each.nation in self.friends for each in hidden_alike}:
            return all(beside)
        if counter.kind in (Kind.VEHICLE, Kind.GUN):
            return is_friendly and (counter.hider in self.ours or not self.ours)
        return (is_friendly or counter.kind is not Kind.WEAPON) and counter.hider in self.ours - self.theirs

    def sees(self, floor: Sequence[Counter]) -> list[Counter]:
        """One level of a stack. The enemy's top `?` and all that it covers give way to one unknown counter."""
        marks = [index for index, each in enumerate(floor) if each.kind is Kind.QUESTION_MARK]
        top = max((index for index in marks if floor[index].nation not in self.friends), default=-1)
        seen: list[Counter] = []
        unknown: tuple[int, str] | None = None  # its place among the counters seen, and its nation
        holder = _Holder.NOBODY
        for index, counter in enumerate(floor):
            mark_above = next((floor[mark].nation for mark in marks if mark > index), None)
            cover = _Cover(theirs=index < top, ours=mark_above in self.friends)
            if counter.kind in GROUND:
                # Foxholes, wire and smoke lie in the open, wherever they are in the stack.
                seen += self._of_the_ground(counter, cover)
            elif index == top:
                # What lies on top of the `?` is in the open again.
                unknown, holder = (len(seen), counter.nation), _Holder.NOBODY
            elif counter.kind in _HOLDERS:
                if self._is_secret_unit(counter, cover):
                    holder = _Holder.SECRET
                    if index > top:  # with no `?` over it, a concealed unit shows as one itself
                        unknown = len(seen), floor[top].nation if top >= 0 else counter.nation
                else:
                    holder = _Holder.FRIEND if counter.nation in self.friends else _Holder.NOBODY
                    seen.append(self._with_its_cover(counter, cover))
            elif not self._is_secret_load(counter, cover, holder, floor[index + 1 :]):
                seen.append(self._with_its_cover(counter, cover))
            elif holder is not _Holder.SECRET and counter.nation:
                # A concealed gun or weapon that lies by itself hides its markers, and shows as a `?`, as a unit does.
                holder = _Holder.SECRET
                if index > top:
                    unknown = len(seen), floor[top].nation if top >= 0 else counter.nation
        if unknown:
            seen.insert(unknown[0], Counter(Kind.UNKNOWN, "?", unknown[1], frozenset([State.CONCEALED])))
        return seen

    def _is_secret_unit(self, unit: Counter, cover: _Cover) -> bool:
        masked = unit.concealer is not None
        if unit.nation not in self.friends:
            return cover.theirs or masked
        # A vehicle of the player's nation that the enemy's `?` conceals has been captured.
        return unit.kind is Kind.VEHICLE and masked and cover.theirs and not cover.ours

    def _is_secret_load(self, load: Counter, cover: _Cover, holder: _Holder, above: Sequence[Counter]) -> bool:
        """Whether a weapon, a gun or a marker is a secret. Its nation alone does not say whose it is."""
        is_friendly, masked = load.nation in self.friends, load.concealer is not None
        if holder is _Holder.SECRET:  # it lies on a concealed enemy, who may have captured it
            return True
        if holder is _Holder.FRIEND and (cover.ours or not load.nation):  # it lies on the player's own unit
            return False
        if not cover.theirs:  # it is in the open, unless it is concealed itself
            return masked and not is_friendly
        # Under the enemy's `?`, it is the player's only if his unit holds it. A gun often lies under its crew.
        next_unit = next(each for each in above if each.kind in _HOLDERS)
        is_held = holder is _Holder.FRIEND or next_unit.nation in self.friends
        return not (is_friendly and is_held and (cover.ours or not masked))

    def _with_its_cover(self, counter: Counter, cover: _Cover) -> Counter:
        if counter.kind not in (*_UNITS, Kind.GUN):
            return counter
        if counter.hider is not None:
            return counter.marked(HIDDEN, State.CONCEALED)
        is_covered = counter.nation in self.friends and cover.ours
        return counter.marked(State.CONCEALED) if is_covered or counter.concealer is not None else counter

    def _of_the_ground(self, counter: Counter, cover: _Cover) -> list[Counter]:
        """A minefield that is covered or face down shows neither its strength nor whether it is a dummy."""
        face_down = counter.concealer is not None and counter.concealer not in self.ours - self.theirs
        is_minefield = counter.kind in (Kind.MINES, Kind.OTHER) and "mine" in counter.name.casefold()
        if is_minefield and (cover.theirs or face_down):
            return [Counter(Kind.MINES, "Minefield")]
        return [] if face_down or (cover.theirs and counter.nation) else [counter]


def _passwords(stacks: Iterable[SavedStack], friends: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """Those that the player has surely used, and those that the enemy may have. One may be both."""
    counters = [each for stack in stacks if stack.on_board for each in stack.counters]
    ours = (each for each in counters if each.kind in _MEN and each.nation in friends)
    theirs = (each for each in counters if each.kind in _WITH_A_SIDE and each.nation not in friends)

    def used_on(units: Iterable[Counter]) -> frozenset[str]:
        return frozenset(password for each in units for password in (each.concealer, each.hider) if password)

    return used_on(ours), used_on(theirs)


def _floors(counters: Iterable[Counter]) -> Iterator[list[Counter]]:
    """The parts of a stack, of which each but the lowest starts with a level counter."""
    floor: list[Counter] = []
    for counter in counters:
        if counter.kind is Kind.LEVEL:
            yield floor
            floor = []
        floor.append(counter)
    yield floor


def _order(counter: Counter) -> str:
    return repr((sorted(counter.states), replace(counter, states=frozenset())))
