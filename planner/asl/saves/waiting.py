"""The counters that lie off the boards: the player's reinforcements, and where they enter."""

from collections.abc import Sequence
from dataclasses import replace

from planner.asl.saves.answers import SeenCounter, seen_counter
from planner.asl.saves.counters import INFANTRY, Kind
from planner.asl.saves.remarks import in_parts, tallied
from planner.asl.saves.stacks import ENEMY, FRIEND, Standing
from planner.asl.saves.units import item_of, stack_texts, unit_of
from rules.asl.loads import LARGEST_COUNT
from rules.asl.nations import Nation
from rules.asl.scenario import WaitingStack
from rules.asl.stack_notation import parse_stack
from rules.asl.units import State, Unit
from rules.errors import InputError, within
from rules.names import quote
from rules.prose import counted


class OffBoards:
    """The dead lie off the boards too. They are not told from reinforcements, unless they are broken."""

    def __init__(self, counters: Sequence[Standing], friends: frozenset[str], nation: Nation) -> None:
        self._nation = nation
        ours = [each for each in counters if each.side == FRIEND and each.kind is not Kind.DUMMY]
        ours += [each for each in counters if each.kind is Kind.WEAPON and each.counter.nation in friends]
        ours.sort(key=lambda each: (list(Kind).index(each.kind), each.counter.nation, each.counter.name))
        self._broken = [each for each in ours if State.BROKEN in each.counter.states]
        self._unsent = [each for each in ours if State.BROKEN not in each.counter.states]
        self._sent: dict[str, list[Standing]] = {}
        self._enemies = sum(each.side == ENEMY for each in counters)
        self._has_markers = any(each.side not in (FRIEND, ENEMY) and each.kind is not Kind.WEAPON for each in counters)
        for each in self._unsent:
            each.counter = replace(each.counter, states=each.counter.states - {State.ENTRENCHED, State.ON_WIRE})

    def send(self, orders: Sequence[str]) -> None:
        """`north=3 x 4-6-7 + LMG, 9-1` gives those units an entry, and `south` alone gives it to all the others."""
        for order in sorted(orders, key=lambda order: "=" not in order):
            entry, equals, stack = (part.strip() for part in order.partition("="))
            with within(f"the entry {quote(order)}"):
                if not entry:
                    raise InputError("name an edge, as in north, or an edge and its units, as in north=2 x 4-6-7")
                if equals:
                    units = [self._taken(unit) for unit in parse_stack(stack, self._nation, LARGEST_COUNT)]
                else:
                    units = [each for each in self._unsent if each.kind in INFANTRY]
                    self._unsent = [each for each in self._unsent if each.kind not in INFANTRY]
                if not units:
                    raise InputError("no infantry of your side is left waiting off the boards")
            self._sent.setdefault(entry, []).extend(units)

    @property
    def counters(self) -> tuple[SeenCounter, ...]:
        return tuple(seen_counter(each, entry) for entry, group in self._by_entry for each in group)

    @property
    def stacks(self) -> tuple[WaitingStack, ...]:
        return tuple(
            WaitingStack(stack=text, entry=entry)
            for entry, group in self._by_entry
            for text in stack_texts(
                [unit_of(each) for each in group if each.kind in INFANTRY], self._nation, LARGEST_COUNT
            )
        )

    @property
    def warnings(self) -> list[str]:
        left_out = [f"broken {each.counter.name}" for each in self._broken]
        left_out += [each.counter.name for each in self._unsent if each.kind not in INFANTRY]
        parts = [f"your {tallied(left_out)}"] if left_out else []
        parts += [f"{counted(self._enemies, 'unit')} of the enemy"] if self._enemies else []
        parts += ["all markers"] if self._has_markers else []
        return in_parts("These lie off the boards and are left out", "; ".join(parts))

    @property
    def _by_entry(self) -> list[tuple[str | None, list[Standing]]]:
        return [*self._sent.items(), (None, self._unsent)]

    def _taken(self, asked: Unit) -> Standing:
        """A waiting unit like this one. The weapons that it is to carry come from those that lie loose."""
        loads = [item.name for item in asked.items]
        alike = [each for each in self._unsent if each.kind in INFANTRY and _is_like(unit_of(each), asked)]
        if not alike:
            waiting = tallied(each.counter.name for each in self._unsent if each.kind in INFANTRY) or "none"
            raise InputError(f"no more of {asked.counter or asked.kind} wait off the boards; those left are {waiting}")
        unit = max(alike, key=lambda each: ([item.name for item in unit_of(each).items] == loads, not each.carries))
        self._unsent.remove(unit)
        held = [item.name for item in unit_of(unit).items]
        for load in loads:
            if load in held:
                held.remove(load)
                continue
            loose = (each for each in self._unsent if each.kind is Kind.WEAPON and item_of(each.counter).name == load)
            if (weapon := next(loose, None)) is None:
                raise InputError(f"no {load or 'such load'} of yours is left lying off the boards")
            self._unsent.remove(weapon)
            unit.carries.append(weapon.counter)
        return unit


def _is_like(unit: Unit, asked: Unit) -> bool:
    return unit.counter == asked.counter if asked.counter else unit.kind is asked.kind
