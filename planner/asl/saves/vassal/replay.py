"""Carrying out the commands of a save or a log, to learn where each counter lies at the end."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from planner.asl.saves.vassal.limits import (
    MOST_COUNTER_CHARACTERS,
    MOST_COUNTERS,
    MOST_IN_STACK,
    MOST_ITEMS,
    damaged,
    require_within,
)
from planner.asl.saves.vassal.splitting import commands, fields, nested_items, split
from planner.asl.saves.vassal.traits import Face, Trait, face_of, hider_of, traits_of
from rules.errors import InputError

_MAIN_MAPS = ("Main Map", "Map0")
_LOG = re.compile(r"(?:LOG\t){0,100}")
_MOST_STACKS_TRIED = 20
_SWITCH = re.compile(r"GlobalProperty\t;(\w{1,60});(true|false);")


class Point(NamedTuple):
    """A pixel in one of the module's windows."""

    window: str
    x: int
    y: int


@dataclass(eq=False)
class _Piece:
    """A counter as the file has it. Its traits hold passwords, so they are never printed."""

    traits: list[Trait] = field(repr=False)
    point: Point
    hidden: bool


class Pile(NamedTuple):
    """A stack on the main map, bottom first."""

    x: int
    y: int
    faces: list[Face]


class Replayed(NamedTuple):
    """`boards` is the command that lays them, and `switches` are the module's settings that are on."""

    boards: str
    piles: list[Pile]
    switches: frozenset[str]


@dataclass(eq=False)
class _Stack:
    point: Point
    ids: list[str] = field(default_factory=list)


def replay(text: str) -> Replayed:
    """The table after the last command. Chat, notes and all else that moves no counter are passed over."""
    require_within(text.count("\t"), MOST_ITEMS, "its counters have more than {} traits and states in all")
    table = _Table()
    boards, ended = None, False
    switches: dict[str, bool] = {}
    for logged in commands(text):
        command = logged[prefix.end() :] if (prefix := _LOG.match(logged)) else logged
        if command.startswith(("+/", "D/", "M/", "-/")):
            table.carry_out(command)
        elif command.startswith("bd\t"):
            boards = command
        elif switch := _SWITCH.match(command):
            switches[switch[1]] = switch[2] == "true"
        elif command.startswith("end_save"):
            ended = True
        elif boards is None and "BoardPicker\t" in command[:100] and not command.startswith(("CHAT", "NOTE", "PNOTE")):
            raise InputError("this game was saved by another VASSAL module, and only VASL's can be read")
    if not ended:
        raise damaged("it is cut short")
    return Replayed(boards or "", table.piles(), frozenset(name for name, on in switches.items() if on))


class _Table:
    """The counters and the stacks by their ids. A stack may name a counter that comes later."""

    def __init__(self) -> None:
        self._pieces: dict[str, _Piece] = {}
        self._stacks: dict[str, _Stack] = {}
        self._stack_of: dict[str, _Stack] = {}
        self._stacks_at: dict[Point, dict[_Stack, None]] = defaultdict(dict)

    def carry_out(self, command: str) -> None:
        require_within(len(command), MOST_COUNTER_CHARACTERS, "a counter takes more than {} characters")
        kind, id, *rest = fields(command, "/", 6)
        if kind == "+":
            self._add(id, rest[0], rest[1])
        elif kind == "D":
            self._change(id, rest[0])
        elif kind == "M":
            self._move(id, _point(*rest[:3]), rest[3])
        else:
            self._remove(id)

    def piles(self) -> list[Pile]:
        stacked = {
            stack: [self._pieces[id] for id in stack.ids if id in self._pieces]
            for stack in dict.fromkeys(self._stack_of.values())
        }
        placed = [(stack.point, pieces) for stack, pieces in stacked.items() if pieces]
        placed += [(piece.point, [piece]) for id, piece in self._pieces.items() if id not in self._stack_of]
        return [
            Pile(point.x, point.y, [face_of(piece.traits) for piece in pieces])
            for point, pieces in placed
            if point.window in _MAIN_MAPS
        ]

    def _add(self, id: str, type: str, state: str) -> None:
        if type == "stack":
            self._fill(self._stacks.setdefault(id, _Stack(Point("", 0, 0))), state)
        else:
            self._pieces[id] = _piece(nested_items(type), state)
            require_within(len(self._pieces), MOST_COUNTERS, "it has more than {} counters")

    def _change(self, id: str, state: str) -> None:
        if id in self._stacks:
            self._fill(self._stacks[id], state)
        elif piece := self._pieces.get(id):
            self._pieces[id] = changed = _piece([trait.type for trait in piece.traits], state)
            stack = self._stack_of.get(id)
            if stack and changed.point.window not in (piece.point.window, stack.point.window):
                self._lift(id)

    def _move(self, id: str, point: Point, onto: str) -> None:
        if id in self._stacks:
            self._place(self._stacks[id], point)
        elif piece := self._pieces.get(id):
            self._lift(id)
            piece.point = point
            is_loose = onto != id and onto in self._pieces and onto not in self._stack_of
            if is_loose and self._pieces[onto].point == point:
                self._put(onto, self._new_stack(point), 0)
            if (stack := self._stack_of.get(onto)) and stack.point == point:
                self._put(id, stack, stack.ids.index(onto) + 1)
            elif stack := self._open_stack_at(point):
                self._put(id, stack, 0 if onto == "null" else len(stack.ids))
            else:
                self._put(id, self._new_stack(point), 0)

    def _remove(self, id: str) -> None:
        for gone in list(self._stacks.pop(id).ids) if id in self._stacks else [id]:
            self._lift(gone)
            self._pieces.pop(gone, None)

    def _fill(self, stack: _Stack, state: str) -> None:
        window, x, y, *ids = [*split(state, ";"), "", ""]
        for id in stack.ids:
            del self._stack_of[id]
            if id in self._pieces:
                self._pieces[id].point = stack.point
        stack.ids = []
        self._place(stack, _point(window, x, y))
        for id in ids:
            if id and not id.startswith("@@"):
                self._lift(id)
                self._put(id, stack, len(stack.ids))

    def _new_stack(self, point: Point) -> _Stack:
        self._place(stack := _Stack(point), point)
        return stack

    def _open_stack_at(self, point: Point) -> _Stack | None:
        """The stack that a counter joins. Hidden counters draw nothing to them, or that would give them away."""
        for stack in islice(self._stacks_at[point], _MOST_STACKS_TRIED):
            if any(id in self._pieces and not self._pieces[id].hidden for id in stack.ids):
                return stack
        return None

    def _place(self, stack: _Stack, point: Point) -> None:
        self._stacks_at[stack.point].pop(stack, None)
        stack.point = point
        self._stacks_at[point][stack] = None

    def _put(self, id: str, stack: _Stack, index: int) -> None:
        stack.ids.insert(index, id)
        self._stack_of[id] = stack
        require_within(len(stack.ids), MOST_IN_STACK, "a stack has more than {} counters")
        require_within(len(self._stack_of), MOST_COUNTERS, "it has more than {} counters")

    def _lift(self, id: str) -> None:
        if stack := self._stack_of.pop(id, None):
            stack.ids.remove(id)
            if not stack.ids:
                self._stacks_at[stack.point].pop(stack, None)


def _piece(types: list[str], state: str) -> _Piece:
    traits = traits_of(types, nested_items(state))
    return _Piece(traits, _point(*fields(traits[-1].state, ";", 3)), hider_of(traits) is not None)


def _point(window: str, x: str, y: str) -> Point:
    if window not in _MAIN_MAPS:
        return Point(window, 0, 0)
    if not all(re.fullmatch(r"-?[0-9]{1,10}", number) for number in (x, y)):
        raise damaged("a counter's place is not a pair of numbers")
    return Point(_MAIN_MAPS[0], int(x), int(y))
