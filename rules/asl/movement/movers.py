"""Which units move: those that the player names, or else the friends who are at the start."""

from dataclasses import replace
from functools import partial

from rules.asl.map.hexes import Location, OffMap
from rules.asl.map_counters import CounterKind
from rules.asl.movement.move_kind import MoveKind
from rules.asl.situation import Place, Situation
from rules.asl.stack_notation import MOST_UNITS, named_apart, parse_stack
from rules.asl.units import Stack, State, Unit
from rules.errors import InputError
from rules.prose import listed

USUAL_STACK = "squad"


def take_movers(situation: Situation, text: str | None, start: Place, kind: MoveKind) -> tuple[Situation, Stack]:
    """The stack that moves, and the table without it, so that no unit counts twice for stacking."""
    there = _friends_at(situation, start)
    name, remarks = situation.map.name(start), []
    if text is None and there:
        able = tuple(unit for unit in there if not kind.holds_back(unit))
        meant = tuple(unit for unit in able if kind.only_for in unit.states)
        stack = chosen = meant or able or there
        stays = [f"{unit.name} {why}" for unit in there if unit not in stack and (why := kind.holds_back(unit))]
        remarks += [f"Left behind in {name}: {listed(stays)}."] if stays else []
        if len(stack) > MOST_UNITS:
            raise InputError(
                f"{len(stack)} units start at {name}, and a stack has {MOST_UNITS} at most; name those that move"
            )
    else:
        stack = parse_stack(USUAL_STACK if text is None else text, situation.nation)
        if any(unit.unknown for unit in stack):
            raise InputError("the stack that moves cannot be a ?; name its units, as in 'concealed 4-6-7'")
        chosen = _named_among(stack, there, kind)
        if chosen:
            stack = tuple(_as_marked(unit, friend) for unit, friend in zip(stack, chosen, strict=True))
        if text is None and (situation.waiting or situation.remarks or len(situation.friends) > 1):
            remarks.append(f"None of your units is at {name}, so the answer is for one squad.")
    if chosen or remarks:
        left = (
            (at, tuple(unit for unit in units if at != start or unit not in chosen)) for at, units in situation.friends
        )
        friends = tuple((at, units) for at, units in left if units)
        situation = replace(situation, friends=friends, remarks=(*situation.remarks, *remarks))
    if isinstance(start, Location):
        stack = stack if chosen else situation.posted(start, stack, beside=situation.friends_at.get(start, ()))
        _require_together(situation, stack, start)
    return situation, stack


def _friends_at(situation: Situation, start: Place) -> Stack:
    """The units in a location, or those that wait to come on there. A dummy is no unit."""
    if isinstance(start, OffMap):
        here = (stack for stack, entry in situation.waiting if entry and set(start.entries) <= set(entry.entries))
        units = named_apart(tuple(unit for stack in here for unit in stack))
    else:
        units = situation.friends_at.get(start, ())
    return tuple(unit for unit in units if not unit.unknown)


def _named_among(stack: Stack, friends: Stack, kind: MoveKind) -> Stack:
    """The friends that the player means, if he has named each unit by the values and the loads of one of them."""
    left, chosen = list(friends), []
    for unit in stack:
        alike = [friend for friend in left if (friend.counter, friend.items) == (unit.counter, unit.items)]
        if not (unit.counter and alike):
            return ()
        friend = min(alike, key=partial(_mismatch, unit, kind))
        left.remove(friend)
        chosen.append(friend)
    return tuple(chosen)


def _mismatch(unit: Unit, kind: MoveKind, friend: Unit) -> tuple[int, ...]:
    """Least for a friend who has the states that were named, then for one who can make the move, and has no others."""
    return (
        not unit.states <= friend.states,
        unit.was_cx and not friend.was_cx,
        bool(kind.holds_back(friend)),
        kind.only_for not in friend.states,
        len(friend.states - unit.states),
        friend.was_cx != unit.was_cx,
    )


def _as_marked(unit: Unit, friend: Unit) -> Unit:
    """The friend's counter, with what the player has added to it."""
    states = friend.states | unit.states
    for said, contrary in ((State.OUTSIDE, State.ENTRENCHED), (State.PAST_WIRE, State.ON_WIRE)):
        if said in unit.states:
            states -= {contrary}
    return friend.model_copy(update={"name": unit.name, "states": states, "was_cx": unit.was_cx or friend.was_cx})


def _require_together(situation: Situation, stack: Stack, start: Location) -> None:
    """Units beside a foxhole can wait for the others to come out, but cannot follow them along a trench."""
    outside = [unit.name for unit in stack if State.ENTRENCHED not in unit.states]
    if 0 < len(outside) < len(stack):
        dug = situation.entrenchments[start].kind
        if dug is CounterKind.TRENCH or start in situation.wire:
            raise InputError(
                f"only some units in {situation.map.name(start)} are in the {dug}, and not {listed(outside)}; "
                "name those that move together"
            )
