"""A special move as a player would say it."""

from collections.abc import Sequence

from planner.asl.special_moves.answers import Impulse, Move, Way
from rules.asl.mf import mf_text
from rules.prose import counted, listed
from ui.words.asl.routes import STEP_COLUMNS, Row, turn_in_brief, turn_section
from ui.words.document import Section

MOVE_TITLES = {
    "assault": "Assault movement",
    "dash": "Dash",
    "skulk": "Skulk",
    "overrun": "Infantry overrun",
    "berserk": "Berserk charge",
    "armored-assault": "Armored Assault",
    "human-wave": "Human Wave",
    "rout": "Rout",
}
_MOST_WAYS_IN_BRIEF = 20


def move_sections(answer: Move) -> list[Section]:
    """The first way in full and the others in brief, or a wave's impulses."""
    sections = [_impulse_section(impulse) for impulse in answer.impulses]
    if answer.ways:
        sections.append(way_section(answer.ways[0]))
    if len(answer.ways) > 1:
        sections.append(_other_ways(answer.ways[1:], answer.ways_in_all - 1))
    return sections


def way_section(way: Way) -> Section:
    heading = turn_in_brief(way.plan) + (f": {way.remark}" if way.remark else "")
    if way.plan.advance:
        heading = f"{way.plan.start} to {way.to} for {mf_text(way.mf)} MF, and back in the Advance Phase"
    section = turn_section(way.plan, heading)
    return section._replace(after=[*section.after, *(check.why for check in way.checks)])


def way_line(way: Way) -> str:
    """`H8, H7 (2 MF): no interdiction`."""
    steps = ", ".join(step.to for step in way.plan.steps)
    return f"{steps} ({mf_text(way.mf)} MF)" + (f": {way.remark}" if way.remark else "")


def _other_ways(ways: Sequence[Way], in_all: int) -> Section:
    """Many ways with an end each are told by their ends."""
    if len(ways) > _MOST_WAYS_IN_BRIEF and len({way.to for way in ways}) == len(ways):
        ends = (f"{way.to}\u00a0({mf_text(way.mf)}{', CX' if way.plan.cx else ''})" for way in ways)
        return Section("Other locations (MF in brackets)", before=[" ".join(ends)])
    lines = [way_line(way) for way in ways[:_MOST_WAYS_IN_BRIEF]]
    more = [f"and {counted(in_all - len(lines), 'more way')}, none of them better"] if in_all > len(lines) else []
    return Section("Other ways", before=lines + more)


def _impulse_section(impulse: Impulse) -> Section:
    rows = [
        Row(f"{step.start} to {step.to}", mf_text(step.mf), mf_text(impulse.total), f"{listed(step.units)}: {step.why}")
        for step in impulse.steps
    ]
    return Section(f"Impulse {impulse.impulse}: all pay {mf_text(impulse.mf)} MF", STEP_COLUMNS, rows, impulse.notes)
