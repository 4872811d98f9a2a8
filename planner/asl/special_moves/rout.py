"""Whether a broken unit must rout or surrenders, the ways that are worth taking, and what interdiction does to each."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from planner.asl.special_moves.answers import Check, Fate, Move, Way
from planner.asl.special_moves.request import MOST_WAYS_LISTED, Request, replay
from planner.asl.special_moves.rout_paths import RoutPath, RoutPaths
from rules.answers import require_legal
from rules.asl.fire.defensive_fire import step_targets
from rules.asl.map.hexes import Location
from rules.asl.mf import mf_text
from rules.asl.movement.allowance import beyond_capacity
from rules.asl.movement.orders import Orders, Turn
from rules.asl.nations import UnitKind
from rules.asl.posts import is_inside, plain
from rules.asl.special_moves.interdiction import interdictors, is_known, open_to
from rules.asl.special_moves.rout import LowCrawl, at_rest, captor, fate, is_refuge, surrenders, why_it_must
from rules.asl.units import State, Unit
from rules.prose import counted, listed, percent

_MOST_ENDS_NAMED = 4
_NO_SURRENDER = (
    "Under No Quarter it would rout instead. So would a commissar, a fanatic, a partisan, a Gurkha, a Japanese unit, "
    "or SS who face Russians; ask for those with No Quarter."
)


def rout(request: Request) -> Move:
    question, start = request.question, request.start
    situation, stack, mf = question.situation, question.stack, question.choices.walk.mf
    cause = why_it_must(situation, start, is_inside(question.stand), request.dm)
    duty = f"The unit in {request.name(start)} " + (f"must rout, for {cause}" if cause else "may stay, at no risk")
    facts: dict[str, Any] = {"must": bool(cause), "drops": request.drops(beyond_capacity)}
    choices = RoutPaths(question, start)
    paths = _best_first(request, choices.all())

    reasons = _reasons(request)
    if cause and not request.no_quarter and (enemy := captor(situation, start)):
        gets_away = any(not path.checks for path in paths)
        if captives := [unit for unit in stack if surrenders(situation, unit, enemy, gets_away)]:
            why = _why_it_yields(gets_away, paths)
            surrender = f"surrenders to the enemy in {request.name(enemy)}: {why} (A20.21)."
            facts["surrenders_to"] = request.name(enemy)
            if len(captives) == len(stack):
                summary = f"The unit in {request.name(start)} {surrender}"
                return request.answer(summary, reasons=[_NO_SURRENDER], **facts | {"drops": ()})
            reasons[:0] = [f"{unit.name} does not rout, but {surrender}" for unit in captives]
    if not paths:
        lost = "it is eliminated or captured" if situation.rules.simple_special_moves else "it is eliminated"
        summary = f"{duty}. It has no legal step: {lost if cause else 'it stays'} (A10.5)."
        return request.answer(summary, reasons=request.why_none(request.neighbours), **facts)

    steps = dict.fromkeys((plain(path.path[0]),) for path in paths)
    crawls = [question.play(Orders(step, move_kind=LowCrawl(mf))) for step in steps]
    crawls = [turn for turn in crawls if not turn.problems]
    facts["targets"] = [request.name(refuge) for refuge in choices.destinations]
    heading = _heading(request, choices, paths, must=bool(cause))
    if target := request.target:
        paths, crawls = [p for p in paths if p.end == target], [turn for turn in crawls if turn.ends_at == target]
        if not (paths or crawls):
            barred = question.searched(target).arrival(target) is None
            reason = request.why_not(target) if barred else "It is not the nearest refuge (A10.51)."
            summary = f"{duty}. It cannot end in {request.name(target)}. {heading}"
            return request.answer(summary, reasons=[reason], **facts)
    direct = _without_detours(paths, with_equals=not choices.free)
    ways = [_way(request, replay(question, path.path)) for path in direct[: MOST_WAYS_LISTED - len(crawls)]]
    second = 1 if ways and ways[0].checks else len(ways)  # a crawl is worth a thought only when running is a risk
    ways[second:second] = [request.way(turn, remark=f"low crawl, with no check{_mines(turn)}") for turn in crawls]
    return request.answer(f"{duty}. {heading}", ways, ways_in_all=len(paths) + len(crawls), reasons=reasons, **facts)


def _best_first(request: Request, paths: list[RoutPath]) -> list[RoutPath]:
    """Out of the open, then with the least risk on the way, then nearest to woods or a building, then cheapest."""
    situation = request.question.situation
    if situation.rules.simple_special_moves:
        return sorted(paths, key=lambda path: path.checks)

    @cache
    def exposed(end: Location, inside: bool) -> bool:
        return bool(open_to(situation, at_rest(situation, end, inside)))

    return sorted(
        paths,
        key=lambda path: (exposed(path.end, is_inside(path.path[-1])), path.checks + path.mine_attacks, path.to_go),
    )


def _without_detours(paths: Sequence[RoutPath], with_equals: bool) -> list[RoutPath]:
    """A longer way to an end is worth taking only if it spares a check. `paths` have the least risk first."""
    kept: list[RoutPath] = []
    cheapest: dict[Location, tuple[float, int]] = {}
    for path in paths:
        price, so_far = (path.mf, path.checks + path.mine_attacks), cheapest.get(path.end)
        if so_far is None or price[0] < so_far[0] or (with_equals and price == so_far):
            cheapest[path.end] = price
            kept.append(path)
    return kept


def _why_it_yields(gets_away: bool, paths: Sequence[RoutPath]) -> str:
    if gets_away:
        return "it is disrupted or encircled"
    return "it could get away only by a low crawl or through interdiction" if paths else "it has no legal step"


def _heading(request: Request, choices: RoutPaths, paths: Sequence[RoutPath], must: bool) -> str:
    names = listed(map(request.name, choices.destinations), "or")
    if choices.free:
        if choices.destinations:
            return f"It may head for {names}, but is bound to no woods or building, so any legal hex will do."
        return "No woods or building can be reached, so any legal hex will do."
    heading = f"{'It' if must else 'If it routs, it'} heads for {names}, the nearest woods or building"
    if request.question.situation.rules.simple_special_moves:
        return f"{heading}."
    if choices.has_a_choice:
        heading += " that it does not choose to disregard"
    ends = {path.end for path in paths if is_refuge(request.question.situation, path.end)}
    beyond = sorted(ends.difference(choices.destinations))
    if len(beyond) > _MOST_ENDS_NAMED:
        return f"{heading}, and may go on through woods and buildings."
    return f"{heading}, and may go on to {listed(map(request.name, beyond), 'or')}." if beyond else f"{heading}."


def _reasons(request: Request) -> list[str]:
    situation, stack = request.question.situation, request.question.stack
    reasons = [
        f"A rout has {mf_text(request.question.choices.walk.mf)} MF, which nothing raises; a leader may go along."
    ]
    if situation.rules.simple_special_moves:
        reasons.append("Each open-ground hex within an enemy's sight and normal range costs a morale check (A10.53).")
    else:
        reasons += [
            "Each hex in which an enemy within normal range could apply FFMO costs a morale check, unless he is CX, "
            "pinned, encircled or in melee (A10.53).",
            "The unit may disregard the building that it starts in, and woods or a building no further from a known "
            "enemy than its start. Once in woods or a building, it may go on while the next location is one (A10.51).",
        ]
    if not request.morale and any(unit.broken_morale is None for unit in stack):
        reasons.append("The counter's own morale stands for its broken morale; give that if it differs.")
    if hidden := [request.name(at) for at, enemies in situation.enemies if not any(map(is_known, enemies))]:
        reasons.append(
            f"The rout disregards the concealed enemies in {listed(hidden)}, who may show themselves (A10.533)."
        )
    return reasons


def _way(request: Request, turn: Turn) -> Way:
    require_legal(turn.problems, "our rout")
    situation, stack = request.question.situation, request.question.stack
    targets = filter(None, step_targets(situation, turn))
    hexes = [request.name(target.location) for target in targets if interdictors(situation, target)]
    mines = _mines(turn)
    if not hexes:
        return request.way(turn, remark=f"no interdiction{mines}")
    checks = [_check(request, unit, len(hexes)) for unit in [unit for unit in stack if not unit.is_single_man] or stack]
    first = checks[0]
    odds = f"{percent(first.fate.arrives)} to arrive whole" if first.fate else f"{percent(first.chance)} to pass"
    return request.way(turn, remark=f"{counted(len(hexes), 'check')}, in {listed(hexes)}: {odds}{mines}", checks=checks)


def _mines(turn: Turn) -> str:
    attacks = [fire for _, price in turn.steps for fire in (price.enters_mines, price.leaves_mines) if fire]
    return f"; {counted(len(attacks), 'attack')} by mines" if attacks else ""


def _check(request: Request, unit: Unit, times: int) -> Check:
    rules, morale = request.question.situation.rules, request.morale_of(unit.marked(State.BROKEN))
    odds = fate(unit, morale, times, rules)
    if rules.simple_special_moves:
        words, lead, told = ("whole", "", "a half-squad", "lost"), "ends", None
    else:
        reduced = "is reduced to a half-squad" if unit.kind is UnitKind.SQUAD else "is wounded or killed"
        words = ("goes on whole", "is pinned on the way", reduced, "is eliminated")
        lead, told = f"is pinned on exactly {morale}. So it", Fate(**{k: float(v) for k, v in odds._asdict().items()})
    ends = listed((f"{end} {percent(chance)}" for end, chance in zip(words, odds, strict=True) if chance), "or")
    why = f"{unit.name} passes each check on {morale} or less, and {lead} {ends} (A10.53)."
    chance = float(odds.arrives + odds.pinned)
    return Check(unit=unit.name, passes_on=morale, times=times, chance=chance, fate=told, why=why)
