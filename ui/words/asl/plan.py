"""A force's plan as the orders that a player would give."""

from collections.abc import Iterator

from planner.asl.force.answers import ForceMove, Journey, Part, Plan, StackMove
from planner.asl.force.explain import totals_text
from rules.asl.force.referee import Totals
from rules.asl.mf import mf_text
from rules.prose import listed, percent
from ui.words.asl.fire import enemy_readings
from ui.words.asl.routes import FIRE_MARK, ends_cx, path_of, spending, turn_section, where_to, worth_listing
from ui.words.document import Section, filled, present

_COUNTED = "CX turns and MF are summed over the units. Advances follow all moves."


def brief_orders(answer: Plan) -> list[Section]:
    """A section to a turn, and a few lines to a stack."""
    return [
        Section(_heading(turn), before=[*turn.handovers, *_brief_lines(turn), *_closing(turn), ends_cx(turn.cx)])
        for turn in answer.plan
    ]


def full_orders(turn: ForceMove) -> list[Section]:
    """One turn: what comes before moving, a section for each stack with the price of each step, and what is left."""
    sections = [Section(_heading(turn), before=turn.handovers)]
    for number, stack in enumerate(turn.stacks, 1):
        steps = turn_section(stack, f"{number}. {_who(stack)}")
        sections.append(steps._replace(before=[f"{_way(stack)}.", *_odds(stack), *steps.before]))
        sections += filled(Section(f"Stack {stack.stack} fans out", before=list(_part_lines(stack))))
    return sections + filled(Section("Also", before=list(_closing(turn))))


def plan_remarks(answer: Plan) -> list[str]:
    """What stands beside the plan, or in its place."""
    lines = [answer.reason, answer.nearest_miss, "No plan is better." if answer.optimal and answer.plan else ""]
    lines.append(_beside(answer))
    if answer.found and answer.timed_out:
        lines.append("This is the best plan so far. More time may better it, or prove it.")
    exposed = [unit for unit in answer.units if unit.safety is not None and unit.safety < 1]
    if exposed and _is_safest(answer):
        odds = (f"{unit.name} {percent(unit.safety or 0)}" for unit in exposed)
        lines.append(f"The chance that no shot has any effect, for each unit under fire: {', '.join(odds)}.")
    return present(*lines)


def plan_notes(answer: Plan) -> list[str]:
    """What the figures count, and how the counters were read."""
    counts = [_COUNTED] if answer.plan else []
    exposure = answer.shots_counted if _is_safest(answer) else None
    fire = present(answer.left_out, exposure, enemy_readings(answer.enemies) if answer.enemies else None)
    alike: dict[str, list[Journey]] = {}
    for journey in (*answer.units, *answer.weapons):
        alike.setdefault(journey.read_as, []).append(journey)
    read = (f"{listed(journey.name for journey in some)}: {words}" for words, some in alike.items())
    return [*counts, *fire, f"Read as: {'; '.join(read)}."]


def members(stack: StackMove) -> str:
    """`First squad with HMG, Sergeant`."""
    loads = {unit: [load.weapon for load in stack.loads if load.unit == unit] for unit in stack.units}
    return ", ".join(f"{unit} with {listed(weapons)}" if weapons else unit for unit, weapons in loads.items())


def _is_safest(answer: Plan) -> bool:
    return answer.proved is not None and answer.proved.safety is not None


def _heading(turn: ForceMove) -> str:
    return f"Turn {turn.turn}" + (": move in this order" if len(turn.stacks) > 1 else "")


def _who(stack: StackMove) -> str:
    return f"Stack {stack.stack}: {members(stack)}"


def _way(stack: StackMove) -> str:
    advance = f"advance {where_to(stack, stack.advance)}" if stack.advance else ""
    if stack.fans_out:
        advance = f"fan out: {'; '.join(_part_way(stack, part) for part in stack.fans_out)}"
    if not stack.steps:
        return f"From {stack.start}: no move, but {advance}"
    path = ", ".join(path_of(stack))
    return f"From {stack.start}: {path} ({spending(stack)})" + (f", then {advance}" if advance else "")


def _part_way(stack: StackMove, part: Part) -> str:
    one = len(part.units) == 1
    if not part.advance:
        return f"{listed(part.units)} {'stays' if one else 'stay'}"
    return f"{listed(part.units)} {'advances' if one else 'advance'} {where_to(stack, part.advance)}"


def _part_lines(stack: StackMove) -> Iterator[str]:
    for part in stack.fans_out:
        price = f", for {mf_text(part.advance.mf)} MF: {part.advance.why}" if part.advance else ""
        yield f"{_part_way(stack, part)}{price}."
        yield from (f"{FIRE_MARK} {attack.why}" for attack in worth_listing(part.attacks))


def _odds(stack: StackMove) -> list[str]:
    """The stack's chances, unless nothing can stop it any more."""
    if stack.arrives is None or stack.arrives_from_here is None or stack.arrives_from_here == 1:
        return []
    if stack.arrives == stack.arrives_from_here:
        return [f"{FIRE_MARK} Chance of arriving: {percent(stack.arrives)}."]
    now = f"of coming through this turn: {percent(stack.arrives)}"
    return [f"{FIRE_MARK} Chance of arriving from here: {percent(stack.arrives_from_here)}; {now}."]


def _brief_lines(turn: ForceMove) -> Iterator[str]:
    for number, stack in enumerate(turn.stacks, 1):
        yield f"{number}. {_who(stack)}"
        yield from (f"\u00a0\u00a0\u00a0{line}" for line in (f"{_way(stack)}.", *stack.notes, *_odds(stack)))


def _closing(turn: ForceMove) -> Iterator[str]:
    advancing = [stack for stack in turn.stacks if stack.stack in turn.advances]
    vacated = {stack.steps[-1].to if stack.steps else stack.start for stack in advancing}
    ends = (each.end for stack in advancing for each in stack.fans_out or [stack] if each.advance)
    if len(advancing) > 1 and not vacated.isdisjoint(ends):
        yield f"When all have moved, advance in this order: {', '.join(turn.advances)}."
    for rest in turn.rests:
        yield f"{listed(rest.units)} {'stays' if len(rest.units) == 1 else 'stay'} at {rest.at}."
        yield from (f"{FIRE_MARK} {shot.why}" for shot in rest.fire)


def _beside(answer: Plan) -> str:
    """How the obvious plan compares, where it is worse."""
    other = answer.stack_by_stack
    if not (other and answer.turns and answer.cx_turns is not None):
        return ""
    if (other.turns, other.cx_turns) <= (answer.turns, answer.cx_turns):
        return ""
    return f"Sending each starting stack by its own best route would take {totals_text(Totals(**dict(other)))}."
