"""Each answer about an army as a whole document."""

from planner.oim.answers import BestRoster, Mix, MixedSplit, Split, Verdict
from ui.words.document import Document, Section, filled, present
from ui.words.oim import mixes, splits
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


def mix_document(answer: Mix, rolled: MixedSplit | None = None, short: bool = False) -> Document:
    """It has the forces of the split that was `rolled`, or else those of every split that has rosters or routes."""
    if not answer.found:
        return Document(answer.summary, answer.why_not)
    titled: list[tuple[str, Split]] = [(mixes.roll_title(each), each) for each in answer.table(short)]
    titled += [("The steadiest split", answer.steadiest)] if answer.steadiest else []
    shown = [pair for pair in titled if any(force.roster or force.start for force in pair[1].forces)]
    sections = filled(
        mixes.dice_table(answer),
        mixes.dice_table(answer, short=True) if answer.short_mix else Section(""),
        Section("", before=present(mixes.secret_of_mix(answer), *mixes.remarks(answer))),
        mixes.steadiest(answer),
        mixes.enemy_mix(answer),
    )
    for title, split in [("Your roll", rolled)] if rolled else shown:
        sections += [Section(title, before=[split.summary]), *_forces(split)]
    return Document(answer.summary, mixes.mix_lines(answer), sections, warnings=answer.warnings, notes=[_ASSUMED])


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
