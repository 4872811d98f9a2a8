"""Where a stack can go by assault movement, Dash, a skulk or Armored Assault."""

from collections.abc import Mapping

from planner.asl.moves.answers import Move
from planner.asl.moves.phase import Request, best_turns, play, sentence, why_not
from planner.asl.pace import pace_of
from rules.asl.hexes import Location
from rules.asl.moves.threats import watchers
from rules.asl.moves.wary import ARMORED_ASSAULT, ASSAULT, DASH, SKULK
from rules.asl.referee import Turn
from rules.names import counted

_REMINDERS = {
    ASSAULT: "It must cost less than the allowance, and allows no Double Time (A4.61).",
    DASH: "FFMO and FFNAM still apply on the road (A4.63).",
    SKULK: "The stack is out of sight in the enemy's Defensive Fire Phase, and back in the Advance Phase (A4.7).",
    ARMORED_ASSAULT: "Beside the tank the stack has +1 TEM and no FFMO (D9.31). The tank must start in its location "
    "and go no further than it could. The tank's own MP and Bog Checks are yours to count.",
}


def wary_move(request: Request) -> Move:
    return _answer(request, best_turns(request.question), {})


def skulk(request: Request) -> Move:
    if not watchers(request.question.situation, request.start):
        return request.answer(f"No enemy sees {request.name(request.start)}, so there is nothing to skulk from.")
    back = {to: _with_advance_back(request, turn) for to, turn in best_turns(request.question).items()}
    refused = {to: turn.faults[0] if turn.faults else "the advance would leave it CX" for to, turn in back.items()}
    allowed = {to: turn for to, turn in back.items() if not turn.faults and (request.question.limits.cx or not turn.cx)}
    return _answer(request, allowed, {to: f"it cannot come back: {why}" for to, why in refused.items()})


def _with_advance_back(request: Request, turn: Turn) -> Turn:
    question = request.question
    orders = turn.orders._replace(advance=request.start)
    plain = play(question, orders)
    if plain.advance is None:
        return plain
    results = pace_of(question.stack, question.situation.rules).advances(turn.cx, plain.advance.price.mf)
    return play(question, orders._replace(advance_loans=results[0].loans)) if results else plain


def _answer(request: Request, turns: Mapping[Location, Turn], refused: Mapping[Location, str]) -> Move:
    question, target = request.question, request.target
    title, start = question.manner.title, question.situation.map.name(question.start)

    def why(to: Location) -> str:
        return sentence(refused.get(to) or why_not(question, to), question.stack)

    if target and target not in turns:
        return request.answer(f"No way by {title} from {start} to {request.name(target)}.", reasons=[why(target)])
    if not turns:
        return request.answer(f"No way by {title} from {start}.", reasons=list(map(why, request.neighbours)))
    ways = [request.way(turn, remark="ends CX" * bool(turn.cx)) for to, turn in turns.items() if target in (None, to)]
    reached = request.name(target) if target else counted(len(ways), "location")
    reasons = [_REMINDERS[question.manner]]
    if question.manner == ARMORED_ASSAULT:
        parting = question.situation.rules.tank_may_part
        reasons.append("The two may part on the way." if parting else "When either stops, so must the other.")
    return request.answer(f"From {start}, {title} reaches {reached}.", ways, reasons=reasons)
