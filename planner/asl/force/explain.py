"""The referee's record of a plan, in a player's words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from math import prod
from typing import Any

from planner.asl.fire.explain import tell_shots
from planner.asl.force.answers import ForceMove, Journey, Load, Part, Rest, StackMove
from planner.asl.odds.explain import attacks_in, with_odds
from planner.asl.routes.explain import explain_turn
from rules.asl.force.force import Force, Mover
from rules.asl.force.odds import PlanOdds, StackOdds
from rules.asl.force.referee import ForceTurn, Moved, Totals, chances, shots_at_rest
from rules.asl.mf import mf_text
from rules.asl.movement.orders import Orders
from rules.asl.posts import plain
from rules.asl.situation import Situation
from rules.asl.stack_notation import describe_unit
from rules.prose import counted


def totals_text(result: Totals) -> str:
    """`3 turns, with 2 CX turns and 61½ MF in all`."""
    cx = counted(result.cx_turns, "CX turn") if result.cx_turns else "no CX"
    return f"{counted(result.turns, 'turn')}, with {cx} and {mf_text(result.mf)} MF in all"


def journeys(situation: Situation, force: Force, turns: Sequence[ForceTurn] | None) -> dict[str, tuple[Journey, ...]]:
    """An answer's `units` and `weapons`. Without `turns` there is no plan, and so no end."""
    name = situation.map.name
    read = [(unit.kind.value, unit.pp, describe_unit(unit)) for unit in force.units]
    read += [("weapon", weapon.pp, f"{weapon.pp} PP") for weapon in force.weapons]
    odds = dict(enumerate(map(float, chances(situation, force, turns)))) if turns and situation.enemies else {}

    def journey(index: int, mover: Mover) -> Journey:
        kind, pp, read_as = read[index]
        end = None if turns is None else name(turns[-1].place(index) if turns else mover.start)
        places = {"start": name(mover.start), "to": tuple(map(name, mover.goals)), "end": end}
        return Journey(name=mover.name, kind=kind, pp=pp, read_as=read_as, safety=odds.get(index), **places)

    told = tuple(journey(index, mover) for index, mover in enumerate(force.movers))
    return {"units": told[: len(force.units)], "weapons": told[len(force.units) :]}


def explain_plan(
    situation: Situation, force: Force, turns: Sequence[ForceTurn], odds: PlanOdds | None
) -> tuple[ForceMove, ...]:
    name, units = situation.map.name, len(force.units)
    moves, all_letters = [], list(_letters(turns))
    for number, (turn, letters) in enumerate(zip(turns, all_letters, strict=True), 1):
        last = number == len(turns)
        places = [(mover.name, name(place)) for mover, place in zip(force.movers, turn.places, strict=True)]
        stacks = []
        for place, (letter, moved) in enumerate(zip(letters, turn.stacks, strict=True)):
            own = {"stack": letter, "loads": _loads(force, turn, moved)}
            stack = StackMove(**_stack_move(situation, moved, number, last), **own)
            if odds:
                stack = _with_odds(situation, stack, odds.stacks[number - 1][place])
                stack = stack.model_copy(update={"arrives_from_here": _from_here(odds, all_letters, number, letter)})
            stacks.append(stack)
        moves.append(
            ForceMove(
                turn=number,
                handovers=tuple(_handovers(situation, force, turns[:number])),
                stacks=tuple(stacks),
                advances=tuple(letters[place] for place in turn.orders.advances),
                rests=tuple(_rests(situation, force, turn, last)),
                units=dict(places[:units]),
                weapons=dict(places[units:]),
                cx=tuple(force.units[unit].name for unit in sorted(turn.cx)),
            )
        )
    return tuple(moves)


def _stack_move(situation: Situation, moved: Moved, number: int, last: bool) -> dict[str, Any]:
    """A stack that fans out draws its last fire where its parts end, and has their notes and their CX."""
    whole = explain_turn(situation, moved.stack, moved.start, moved.turn, number, last or bool(moved.parts))
    fields = dict(whole) | {"units": tuple(unit.name for unit in moved.stack)}
    if not moved.parts:
        return fields
    told = [explain_turn(situation, part.stack, part.start, part.turn, number, last) for part in moved.parts]
    parts, notes = [], list(whole.notes if whole.steps else ())
    for part, each in zip(moved.parts, told, strict=True):
        names = tuple(unit.name for unit in part.stack)
        parts.append(Part(units=names, advance=each.advance, end=each.end, fire_at_end=each.fire_at_end))
        if each.advance:
            notes += _advance_notes(situation, part, whole.cx)
    at_ends = (shot.safety for each in told for shot in each.fire_at_end)
    cx = tuple(unit.name for unit in moved.stack if any(unit.name in each.cx for each in told))
    notes_once = tuple(dict.fromkeys(notes))
    return fields | {"fans_out": tuple(parts), "notes": notes_once, "cx": cx, "safety": whole.safety * prod(at_ends)}


def _advance_notes(situation: Situation, part: Moved, already_cx: Sequence[str]) -> tuple[str, ...]:
    """The notes of a turn that is this part's advance and nothing else."""
    turn = part.turn
    orders = Orders(advance=turn.orders.advance, advance_loans=turn.orders.advance_loans)
    winded = frozenset(place for place in turn.cx if part.stack[place].name not in already_cx)
    return explain_turn(situation, part.stack, part.start, turn._replace(steps=(), orders=orders, cx=winded), 1).notes


def _with_odds(situation: Situation, stack: StackMove, odds: StackOdds) -> StackMove:
    parts = (
        part.model_copy(update={"attacks": tuple(chain.from_iterable(attacks_in(situation, each).values()))})
        for part, each in zip(stack.fans_out, odds.parts, strict=True)
    )
    told = with_odds(situation, stack, odds.whole)
    return StackMove(**dict(told) | {"fans_out": tuple(parts), "arrives": odds.arrives})


def _from_here(odds: PlanOdds, letters: list[list[str]], number: int, letter: str) -> float:
    """The chance that the stack of this letter comes through turn `number` and all that follow it."""
    later = [
        each
        for stacks, named in zip(odds.stacks[number - 1 :], letters[number - 1 :], strict=True)
        for each, its in zip(stacks, named, strict=True)
        if its == letter
    ]
    return prod(each.arrives for each in later) * prod(each.waiting for each in later[1:])


def _letters(turns: Sequence[ForceTurn]) -> Iterator[list[str]]:
    """For each turn, its stacks' letters. The stack with most units of an earlier one takes its letter."""
    fresh = (chr(ord("A") + number % 26) * (1 + number // 26) for number in count())
    had: dict[int, str] = {}
    for turn in turns:
        claims = Counter(
            (place, had[unit]) for place, moved in enumerate(turn.stacks) for unit in moved.members if unit in had
        )
        given: dict[int, str] = {}
        for (place, letter), _ in claims.most_common():
            if place not in given and letter not in given.values():
                given[place] = letter
        letters = [given.get(place) or next(fresh) for place in range(len(turn.stacks))]
        had |= {unit: letter for letter, moved in zip(letters, turn.stacks, strict=True) for unit in moved.members}
        yield letters


def _loads(force: Force, turn: ForceTurn, moved: Moved) -> tuple[Load, ...]:
    carried = zip(force.weapons, turn.orders.carriers, strict=True)
    return tuple(
        Load(weapon=weapon.name, unit=force.units[unit].name)
        for weapon, unit in carried
        if unit is not None and unit in moved.members
    )


def _handovers(situation: Situation, force: Force, turns: Sequence[ForceTurn]) -> Iterator[str]:
    """What happens to each weapon at the start of the last of `turns`. Who has it from the outset is no news."""
    *earlier, turn = turns
    names = [unit.name for unit in force.units]
    for number, weapon in enumerate(force.weapons):
        mover, holder, carrier = len(names) + number, None, turn.orders.carriers[number]
        for past in earlier:
            holder = holder if past.orders.carriers[number] is None else past.orders.carriers[number]
            holder = holder if holder is not None and past.place(holder) == past.place(mover) else None
        lies = earlier[-1].place(mover) if earlier else force.movers[mover].start
        if carrier is None:
            if holder is not None and turn.place(holder) != lies:
                yield f"{names[holder]} leaves {weapon.name} in {situation.map.name(lies)} (A4.43)."
        elif holder is None:
            if any(past.place(carrier) != lies for past in earlier) or force.movers[carrier].start != lies:
                yield f"{names[carrier]} picks up {weapon.name} in {situation.map.name(lies)} (A4.44)."
        elif holder != carrier:
            yield f"{names[holder]} hands {weapon.name} to {names[carrier]} (A4.431)."


def _rests(situation: Situation, force: Force, turn: ForceTurn, last: bool) -> Iterator[Rest]:
    moving = {unit for moved in turn.stacks for unit in moved.members}
    resting = defaultdict(list)
    for index, unit in enumerate(force.units):
        if index not in moving:
            resting[turn.stands[index]].append(unit.name)
    for stand, names in resting.items():
        shots = () if last else shots_at_rest(situation, stand)
        yield Rest(units=tuple(names), at=situation.map.name(plain(stand)), fire=tell_shots(situation, shots))
