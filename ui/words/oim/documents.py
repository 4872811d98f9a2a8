"""Each answer about an army as a whole document."""

from planner.oim.answers import BestRoster, Split, Verdict
from ui.words.document import Document, Section, filled, present
from ui.words.oim import splits
from ui.words.oim.rosters import cards_of, roster_lines

_ASSUMED = f"{splits.ASSUMED} To change them, edit the file that `planner oim example` prints."


def split_document(answer: Split) -> Document:
    if not answer.found:
        return Document(answer.summary, splits.split_lines(answer))
    sections = filled(
        *_forces(answer),
        Section("", before=present(splits.own_split_line(answer))),
        *splits.reasons(answer),
        splits.against_plans(answer),
        splits.runners_up(answer),
        splits.what_ifs(answer),
    )
    return Document(answer.summary, splits.split_lines(answer), sections, warnings=answer.warnings, notes=[_ASSUMED])


def roster_document(answer: BestRoster, is_refit: bool) -> Document:
    lines = answer.why_not or answer.changes
    if is_refit and answer.found and not lines:
        lines = ["Nothing changes."]
    return Document(answer.summary, lines, _forces(answer))


def verdict_document(verdict: Verdict) -> Document:
    lines = [f"{problem.level.capitalize()}: {problem.message}." for problem in verdict.problems]
    lines.append(splits.balance(verdict.fielded, verdict.reserve, verdict.unused))
    return Document(verdict.summary, lines, _forces(verdict))


def _forces(answer: Split | BestRoster | Verdict) -> list[Section]:
    return [
        Section(card.title, before=[*card.lines, *(roster_lines(card.roster) if card.roster else ())])
        for card in cards_of(answer)
    ]
