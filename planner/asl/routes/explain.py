"""The referee's record of a turn, in a player's words."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from math import prod

from planner.asl.answers import Allowance, Climbing, Part, Reading, Step, TurnPlan
from planner.asl.fire.explain import tell_shots
from rules.asl.fire.attacks import Shot, no_effect
from rules.asl.fire.defensive_fire import turn_fire
from rules.asl.map.hexes import Lane, Location, OffMap
from rules.asl.mf import Charge, mf_text
from rules.asl.movement import climbing
from rules.asl.movement.allowance import Loan, allowance_parts
from rules.asl.movement.fortifications import wire_chance
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Score, Turn
from rules.asl.movement.walk import Walked
from rules.asl.posts import InCover, plain
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from rules.asl.stack_notation import describe_unit
from rules.asl.units import Stack, Unit, member_names
from rules.prose import counted, listed


def readings(stack: Stack) -> tuple[Reading, ...]:
    return tuple(map(_reading, stack))


def _reading(unit: Unit) -> Reading:
    bare = not (unit.counter or unit.items or unit.was_cx or unit.states)
    return Reading(name=unit.name, kind=unit.kind, pp=unit.pp, read_as=describe_unit(unit), plain=bare)


def score_text(score: Score) -> str:
    """`2 turns and 9½ MF, CX in 1 turn`."""
    cx = f"CX in {counted(score.cx_turns, 'turn')}" if score.cx_turns else "never CX"
    cx = "ending CX" if score.cx_turns == score.turns == 1 else cx
    return f"{counted(score.turns, 'turn')} and {mf_text(score.mf)} MF, {cx}"


def explain_route(situation: Situation, stack: Stack, start: Place, turns: Sequence[Turn]) -> tuple[TurnPlan, ...]:
    played = enumerate(zip([start, *(turn.ends_at for turn in turns)], turns, strict=False), 1)
    last = len(turns)
    return tuple(explain_turn(situation, stack, at, turn, number, number == last) for number, (at, turn) in played)


def explain_turn(
    situation: Situation, stack: Stack, start: Place, turn: Turn, number: int, last: bool = True
) -> TurnPlan:
    fire = turn_fire(situation, turn, last)
    allowances = tuple(
        _allowance(unit.name, allowance_parts(stack, index, turn.effort, situation.rules))
        for index, unit in enumerate(stack)
    )
    return TurnPlan(
        turn=number,
        start=situation.map.name(start),
        allowance=max(0, min(allowance.mf for allowance in allowances)),
        allowances=allowances,
        double_time=member_names(stack, turn.orders.double_time),
        minimum_move=turn.orders.minimum_move,
        climbing=bool(turn.orders.climb),
        manner=None if turn.orders.move_kind == ORDINARY else turn.orders.move_kind.title,
        steps=_steps(situation, turn.steps, fire.steps),
        advance=_steps(situation, [turn.advance], [()])[0] if turn.advance else None,
        end=situation.map.name(turn.ends_at),
        fire_at_end=tell_shots(situation, fire.at_end),
        safety=float(no_effect(fire.shots)),
        mf=turn.mf,
        cx=member_names(stack, turn.cx),
        notes=tuple(_notes(situation, stack, turn)),
    )


def explain_climbing(situation: Situation, stack: Stack, turns: Sequence[Turn]) -> Climbing | None:
    heights = [climb.level for turn in turns if (climb := turn.orders.climb) and turn.ends_at == climb.to]
    if not heights:
        return None
    odds = [climbing.odds(situation.conditions, levels, len(stack)) for levels in heights]
    fall = float(1 - prod(1 - cliff.any_fall for cliff in odds))
    expected = len(turns) - sum(heights) + sum(cliff.expected_turns for cliff in odds)
    climbs, stays, falls = (f"{chance * 36} in 36" for chance in odds[0][:3])
    return Climbing(
        summary=f"The route counts on good rolls. Each turn a climber goes on {climbs}, stays {stays} and falls "
        f"{falls} (B11.41). The chance that a unit falls and is lost is {fall:.1%}; otherwise expect "
        f"{expected:.1f} turns in all.",
        chance_of_fall=fall,
        expected_turns=expected,
    )


def doubts(situation: Situation, turns: Iterable[Turn]) -> list[str]:
    """What the board leaves in doubt about the locations that these turns use."""
    places = (place for turn in turns for place in (turn.starts_at, *(step.to for step in _all_steps(turn))))
    return situation.map.doubts([place for place in dict.fromkeys(places) if isinstance(place, Location)])


def wire_odds(stack: Stack, turns: Sequence[Turn]) -> float | None:
    """The chance that no unit's roll to get off wire is worse than the one that the route counts on, if it has any."""
    rolls = [price.wire_roll for turn in turns for _, price in turn.steps if price.wire_roll]
    return float(prod(wire_chance(roll) ** len(stack) for roll in rolls)) if rolls else None


def dice_text(situation: Situation, stack: Stack, turns: Sequence[Turn], most_turns: int | None) -> str:
    """What a route's summary must add about mines and wire. With `most_turns`, no route within them avoids mines."""
    text = ""
    walked = (step for turn in turns for step in _all_steps(turn))
    if mined := [_hex_name(situation, step) for step in walked if step.price.enters_mines]:
        why = f", because no way within {counted(most_turns, 'turn')} avoids them all" if most_turns else ""
        text += f" It enters the mines in {listed(dict.fromkeys(mined))}{why}."
    if (chance := wire_odds(stack, turns)) is not None:
        text += f" It counts on rolls of {situation.wire_roll} or less to get off the wire: {chance:.0%} in all."
    return text


def _all_steps(turn: Turn) -> list[Walked]:
    return [*turn.steps, turn.advance] if turn.advance else list(turn.steps)


def _hex_name(situation: Situation, step: Walked) -> str:
    return situation.map.name(step.to.hex if isinstance(step.to, Lane) else step.to)


def _counter_notes(situation: Situation, stack: Stack, turn: Turn) -> Iterable[str]:
    """What the player must declare, roll or suffer on the way."""
    for stop in turn.orders.path:
        if isinstance(stop, InCover):
            yield f"Declare that the stack pays the higher cost in {situation.map.name(plain(stop))}, for its cover."
    for step in _all_steps(turn):
        name, price = _hex_name(situation, step), step.price
        if price.wire_roll:
            each = "Each unit rolls" if len(stack) > 1 else "Roll"
            yield (
                f"{each} one die to get off the wire, and spends that many MF. This counts on {price.wire_roll} or "
                f"less, which is {price.wire_roll} in 6; a unit with too few MF stays on the wire (B26.4)."
            )
        if price.leaves_mines:
            yield f"Mines of {price.leaves_mines} FP attack the stack as it leaves them for {name} (B28.41)."
        if price.enters_mines:
            yield f"Mines of {price.enters_mines} FP attack the stack as it enters {name} (B28.41)."
    if turn.ends_at != turn.starts_at and turn.stands in situation.wire:
        yield f"The stack ends the turn on the wire in {situation.map.name(turn.ends_at)} (B26.4)."
    if isinstance(turn.ends_at, OffMap) and not turn.ends_at.entries:
        yield "The stack leaves the map, as if into a mirror image of its last hex, and cannot come back (A2.6)."


def _parts(charges: Iterable[Charge]) -> tuple[Part, ...]:
    return tuple(Part(mf=mf, reason=reason, rule=rule) for mf, reason, rule in charges)


def _allowance(name: str, charges: list[Charge]) -> Allowance:
    base, *rest = charges
    terms = [f"{'−' if mf < 0 else '+'} {mf_text(abs(mf))} {reason}" for mf, reason, _ in rest]
    why = " ".join([mf_text(base.mf), *terms])
    return Allowance(unit=name, mf=sum(charge.mf for charge in charges), parts=_parts(charges), why=why)


def _steps(situation: Situation, walked: Sequence[Walked], fire: Sequence[Sequence[Shot]]) -> tuple[Step, ...]:
    totals = accumulate(step.price.mf for step in walked)
    return tuple(
        Step(
            to=situation.map.name(to),
            mf=price.mf,
            total=total,
            bypass=isinstance(to, Lane),
            parts=_parts(price.charges),
            why=why_text(price.charges),
            fire=tell_shots(situation, shots),
        )
        for (to, price), total, shots in zip(walked, totals, fire, strict=True)
    )


def why_text(charges: Sequence[Charge]) -> str:
    if len(charges) == 1:
        return f"{charges[0].reason} ({charges[0].rule})"
    terms = [f"{mf_text(mf)} {reason} ({rule})" for mf, reason, rule in charges]
    alike = ((term, len(list(run))) for term, run in groupby(terms))
    return " + ".join(f"{times} × {term}" if times > 1 else term for term, times in alike)


def _notes(situation: Situation, stack: Stack, turn: Turn) -> Iterable[str]:
    orders = turn.orders
    if orders.climb:
        yield f"Climb to {situation.map.name(orders.climb.to)}: good roll number {orders.climb.level}, for each unit."
        yield "Climbing is Hazardous Movement. A climber is never pinned, and is lost if broken or wounded (B11.42)."
        return
    if not orders.path and not orders.advance:
        yield "The stack rests, so that its CX comes off (A4.5)."
    if orders.double_time:
        yield f"Declare Double Time before moving, for {listed(member_names(stack, orders.double_time))} (A4.5)."
    yield from _loans(stack, turn.effort.loans, "")
    if orders.move_kind == ASSAULT:
        yield "Declare assault movement: this one step is the whole move, and draws no FFNAM (A4.61)."
    if orders.move_kind == DASH:
        yield "Declare a Dash: fire at the stack while it is on the road is halved (A4.63)."
    if orders.minimum_move:
        result = "CX and pinned" if situation.rules.minimum_move_pins else "CX"
        yield f"This is a minimum move: the stack ends it {result} (A4.134)."
    soaked = any(step.price.soaks for step in turn.steps)
    if soaked:
        yield "The deep stream makes every unit CX (B20.43)."
    yield from _counter_notes(situation, stack, turn)
    yield from _loans(stack, orders.advance_loans, " for the advance")
    if not (soaked or orders.minimum_move) and (winded := turn.cx - orders.double_time):
        yield f"The advance is into difficult terrain, which makes {listed(member_names(stack, winded))} CX (A4.72)."
    if turn.advance and turn.ends_at in situation.held:
        yield "The advance enters the enemy's location, for close combat; a vehicle there needs a PAATC (A11.6)."


def _loans(stack: Stack, loans: Iterable[Loan], when: str) -> list[str]:
    return [f"{stack[lender].name} lends his capacity to {stack[to].name}{when} (A4.42)." for lender, to in loans]
