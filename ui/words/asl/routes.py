"""An ASL answer as a player would say it: one sentence, then the steps with their reasons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from planner.asl.answers import Allowance, Attack, Cost, Reach, Report, Shot, StackReport, Step, TurnPlan
from rules.asl.mf import mf_text
from rules.asl.movement.terrain_costs import WIRE
from rules.asl.odds.marks import Fire
from rules.prose import counted, listed, percent
from ui.words.document import Section

STEP_COLUMNS = ("Step", "MF", "Total", "Why")
FIRE_MARK = "✸"
RARE = 0.05  # an attack that is less likely counts in the odds, but is not listed


class Row(NamedTuple):
    place: str
    mf: str
    total: str
    why: str


def turn_sections(plan: Iterable[TurnPlan], exposure: bool = False) -> list[Section]:
    return [turn_section(turn, f"Turn {turn.turn}: {turn_in_brief(turn)}", exposure) for turn in plan]


def way_of(turn: TurnPlan) -> str:
    """A turn in one line."""
    places = path_of(turn)
    if turn.advance:
        places.append(f"advance {where_to(turn, turn.advance)}")
    return f"Turn {turn.turn}: {', '.join(places) or 'rest'}"


def path_of(turn: TurnPlan) -> list[str]:
    """The places entered. A step within a location says what it does instead: `out of the foxhole, H8, H7`."""
    origins = [turn.start, *(step.to for step in turn.steps)]
    return [_in_place(step) if step.to == at else step.to for at, step in zip(origins, turn.steps, strict=False)]


def where_to(turn: TurnPlan, advance: Step) -> str:
    """`to H8`, or `into the foxhole`."""
    stop = turn.steps[-1].to if turn.steps else turn.start
    return _in_place(advance) if advance.to == stop else f"to {advance.to}"


def _in_place(step: Step) -> str:
    """The roll for wire is left out, since it has a note of its own."""
    first = step.parts[0]
    return WIRE.reason if first.rule == WIRE.rule else first.reason


def cost_section(answer: Cost) -> Section:
    before = [*_allowance_lines(answer.allowances), *answer.notes]
    rows = [*_rows(answer.steps, answer.arrives is None), *_attacks(answer.attacks_after)]
    return Section(f"From {answer.start}", STEP_COLUMNS, rows, [ends_cx(answer.cx)] if answer.legal else (), before)


def reach_sections(answer: Reach) -> list[Section]:
    groups = defaultdict(list)
    for name, outcome in answer.hexes.items():
        if outcome.turns:
            groups[outcome.turns, outcome.cx_turns].append(f"{name}\u00a0({mf_text(outcome.mf)})")
    return [
        Section(f"In {counted(turns, 'turn')}{_with_cx(turns, cx)} (MF in brackets)", before=[" ".join(names)])
        for (turns, cx), names in sorted(groups.items())
    ]


def readings(answer: Report) -> str:
    """How counters and weapons were read. A plain `squad` needs no reading."""
    stack = answer.stack if isinstance(answer, StackReport) else ()
    unclear = [unit for unit in stack if not unit.plain]
    return "Read as: " + "; ".join(f"{unit.name} is {unit.read_as}" for unit in unclear) + "." if unclear else ""


def spending(turn: TurnPlan) -> str:
    """`5 of 6 MF`."""
    if turn.climbing:
        return "climbing"
    spent = mf_text(turn.steps[-1].total if turn.steps else 0)
    moved = f"a minimum move of {spent} MF" if turn.minimum_move else f"{spent} of {mf_text(turn.allowance)} MF"
    return f"{turn.manner}, {moved}" if turn.manner else moved


def turn_in_brief(turn: TurnPlan) -> str:
    where = f"in {turn.end}" if turn.start == turn.end else f"{turn.start} to {turn.end}"
    return f"{where}, {spending(turn)}" + (", then an advance" if turn.advance else "")


def _with_cx(turns: int, cx_turns: int) -> str:
    if not cx_turns:
        return ""
    return ", ending CX" if turns == 1 else f", CX in {cx_turns} of them"


def turn_section(turn: TurnPlan, heading: str, exposure: bool = False) -> Section:
    """With `exposure` it shows every shot that could be taken, in place of the defender's worst play."""
    exposure = exposure or turn.arrives is None
    after = () if exposure else turn.attacks_after
    rows = [*_rows(turn.steps, exposure), *_attacks(each for each in after if each.kind == Fire.FINAL)]
    if turn.advance:
        rows.append(Row(f"advance to {turn.advance.to}", mf_text(turn.advance.mf), "", turn.advance.why))
    rows += _attacks(each for each in after if each.kind != Fire.FINAL)
    if exposure and turn.fire_at_end:
        rows += [Row(f"stays in {turn.end}", "", "", "the turn ends in the enemy's sight"), *_shots(turn.fire_at_end)]
    odds = [f"No effect in this turn: {percent(turn.safety)}."] if turn.safety < 1 else []
    if not exposure and turn.arrives is not None:
        odds = [f"The chance of coming through this turn is {percent(turn.arrives)}."] if turn.arrives < 1 else []
    before = [*_allowance_lines(turn.allowances), *turn.notes]
    return Section(heading, STEP_COLUMNS, rows, [*odds, ends_cx(turn.cx)], before)


def _allowance_lines(allowances: Iterable[Allowance]) -> list[str]:
    alike = defaultdict(list)
    for allowance in allowances:
        rules = ", ".join(dict.fromkeys(part.rule for part in allowance.parts))
        source = f" = {allowance.why}" if len(allowance.parts) > 1 else ""
        alike[f"{mf_text(allowance.mf)} MF{source} ({rules})"].append(allowance.unit)
    return [f"{listed(units)}: {text}" for text, units in alike.items()]


def _rows(steps: Iterable[Step], exposure: bool) -> list[Row]:
    rows = []
    for step in steps:
        rows.append(Row(step.to, mf_text(step.mf), mf_text(step.total), step.why))
        rows += _shots(step.fire) if exposure else _attacks(step.attacks)
    return rows


def worth_listing(attacks: Iterable[Attack]) -> list[Attack]:
    return [attack for attack in attacks if attack.likely >= RARE and attack.stops > 0]


def _attacks(attacks: Iterable[Attack]) -> list[Row]:
    return _shots(worth_listing(attacks))


def _shots(shots: Iterable[Shot | Attack]) -> list[Row]:
    """A shot stands under the step that draws it."""
    return [Row("", "", "", f"{FIRE_MARK} {shot.why}") for shot in shots]


def ends_cx(units: Sequence[str]) -> str:
    return f"Ends CX: {listed(units)}." if units else "Nobody ends CX."
