"""Where a stack can go by assault movement, Dash, a skulk or Armored Assault."""

from collections.abc import Mapping, Sequence

from planner.asl.special_moves.answers import Move
from planner.asl.special_moves.request import Request, best_turns, path_through, priced, replay
from rules.asl.fire.defensive_fire import safety
from rules.asl.fire.firepower import can_fire
from rules.asl.map.hexes import Location
from rules.asl.movement.orders import Turn, score
from rules.asl.odds.arrives import arrives
from rules.asl.posts import is_inside
from rules.asl.special_moves.assault_dash import ARMORED_ASSAULT, ASSAULT, DASH, SKULK
from rules.asl.special_moves.interdiction import watchers
from rules.prose import counted, percent

_REMINDERS = {
    ASSAULT: "Assault movement must cost less than all of a unit's MF, and allows no Double Time (A4.61).",
    DASH: "FFMO and FFNAM still apply on the road (A4.63).",
    SKULK: "The stack is out of sight in the enemy's Defensive Fire Phase, and back in the Advance Phase (A4.7).",
    ARMORED_ASSAULT: "Beside the tank the stack has +1 TEM and no FFMO (D9.31). The tank must start in its location "
    "and go no further than it could. The tank's own MP and Bog Checks are yours to count.",
}


def assault_move(request: Request) -> Move:
    return _answer(request, list(best_turns(request.question).values()), {})


def dash(request: Request) -> Move:
    """Every Dash, for two may end in one place by different hexes of the road."""
    question = request.question
    network, graph = priced(question)
    steps = ((0, road, end) for road in graph[0] for end in graph[road])
    turns = (replay(question, path_through(network, graph, nodes)) for nodes in steps)
    legal = filter(question.allows, turns)
    return _answer(request, sorted(legal, key=lambda turn: (-safety(question.situation, [turn]), score([turn]))), {})


def skulk(request: Request) -> Move:
    if not watchers(request.question.situation, request.start, can_fire):
        return request.answer(f"No enemy sees {request.name(request.start)}, so there is nothing to skulk from.")
    back = {to: _with_advance_back(request, turn) for to, turn in best_turns(request.question).items()}
    refused = {
        to: turn.problems[0].message if turn.problems else "the advance would leave it CX" for to, turn in back.items()
    }
    allowed = list(filter(request.question.allows, back.values()))
    return _answer(request, allowed, {to: f"it cannot come back: {why}" for to, why in refused.items()})


def _with_advance_back(request: Request, turn: Turn) -> Turn:
    question = request.question
    orders = turn.orders._replace(advance=question.stand if is_inside(question.stand) else request.start)
    plain = question.play(orders)
    if plain.advance is None:
        return plain
    results = question.choices.advances(turn.cx, plain.advance.price.mf)
    return question.play(orders._replace(advance_loans=results[0].loans)) if results else plain


def _answer(request: Request, turns: Sequence[Turn], refused: Mapping[Location, str]) -> Move:
    question, target = request.question, request.target
    title, start = question.move_kind.title, request.name(question.start)
    turns = [turn for turn in turns if target in (None, turn.steps[-1].to)]
    if target and not turns:
        summary = f"No way by {title} from {start} to {request.name(target)}."
        return request.answer(summary, reasons=request.why_none([target], refused))
    if not turns:
        return request.answer(f"No way by {title} from {start}.", reasons=request.why_none(request.neighbours, refused))
    ways = [request.way(turn, remark=_remark(request, turn)) for turn in turns]
    reached = request.name(target) if target else counted(len({way.to for way in ways}), "location")
    reasons = [_REMINDERS[question.move_kind]]
    if question.move_kind == ARMORED_ASSAULT:
        parting = question.situation.rules.tank_may_part
        reasons.append("The two may part on the way." if parting else "When either stops, so must the other.")
    return request.answer(f"From {start}, {title} reaches {reached}.", ways, reasons=reasons)


def _remark(request: Request, turn: Turn) -> str:
    situation, stack, *_ = request.question
    chance = arrives(situation, stack, [turn]) if situation.enemies else 1
    odds = [f"{percent(chance)} to arrive"] if chance < 1 else []
    return ", ".join([*odds, "ends CX"] if turn.cx else odds)
