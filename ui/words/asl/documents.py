"""Each ASL answer as a whole document."""

from collections.abc import Sequence

from planner.asl import Cost, EnemyFire, Move, Plan, Reach, Route, Sight
from planner.asl.answers import Report
from rules.prose import listed
from ui.words.asl.fire import enemy_fire_sections, fire_notes, fire_remarks, sight_sections
from ui.words.asl.odds import odds_lines, odds_notes, odds_sections
from ui.words.asl.plan import brief_orders, plan_notes, plan_remarks
from ui.words.asl.routes import cost_section, reach_sections, readings, turn_sections, way_of
from ui.words.asl.special_moves import move_sections
from ui.words.document import Document, Section, present


def document_of(answer: Report) -> Document:
    match answer:
        case Route():
            sections = turn_sections(answer.plan, exposure=bool(answer.trade_off))
            return _document(answer, sections, *fire_remarks(answer), *beside_the_route(answer))
        case Reach():
            return _document(answer, [*reach_sections(answer), *odds_sections(answer)])
        case Cost():
            return _document(answer, [cost_section(answer)], answer.reason, *fire_remarks(answer))
        case Sight():
            return _document(answer, sight_sections(answer))
        case EnemyFire():
            return _document(answer, enemy_fire_sections(answer))
        case Move():
            drops = f"{listed(answer.drops)}." if answer.drops else None
            return _document(answer, move_sections(answer), drops, *answer.reasons)
        case Plan():
            return _document(answer, brief_orders(answer), *plan_remarks(answer))._replace(notes=plan_notes(answer))
    raise TypeError(f"there are no words for a {type(answer).__name__}")


def _document(answer: Report, sections: Sequence[Section], *remarks: str | None) -> Document:
    notes = present(*odds_notes(answer), *fire_notes(answer), readings(answer))
    return Document(answer.summary, odds_lines(answer), sections, present(*remarks), answer.warnings, notes)


def beside_the_route(answer: Route) -> list[str]:
    """What stands beside the best route, or in its place."""
    lines = [answer.reason, answer.nearest_miss]
    if answer.climbing:
        lines.append(answer.climbing.summary)
    if answer.without_cx:
        lines.append("\n  ".join([answer.without_cx.summary, *map(way_of, answer.without_cx.plan)]))
    return present(*lines, answer.primer)
