"""Each answer about an army as a whole document."""

from planner.oim.answers import BestRoster, Mix, MixedSplit, Split, Verdict
from planner.oim.translations import Language
from rules.phrases import phrase
from rules.problems import Problem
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
    titled = mixes.titled_splits(answer, short)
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


def roster_document(answer: BestRoster, is_refit: bool, language: Language = Language.ENGLISH) -> Document:
    lines = answer.why_not or answer.changes
    if is_refit and answer.found and not lines:
        lines = [phrase("Nothing changes.")]
    said = list(map(language.say, lines))
    return Document(language.say(answer.summary), said, _forces(answer, language), notes=language.small_print)


def verdict_document(verdict: Verdict, language: Language = Language.ENGLISH) -> Document:
    lines = [language.say(_problem(problem)) for problem in verdict.problems]
    lines.append(language.say(splits.balance(verdict.fielded, verdict.reserve, verdict.unused)))
    return Document(language.say(verdict.summary), lines, _forces(verdict, language), notes=language.small_print)


def _problem(problem: Problem) -> str:
    if problem.is_error:
        return phrase("Error: {message}.", message=problem.message)
    return phrase("Warning: {message}.", message=problem.message)


def _forces(answer: Split | BestRoster | Verdict, language: Language = Language.ENGLISH) -> list[Section]:
    sections = []
    for card in cards_of(answer):
        lines = [*card.lines, *(roster_lines(card.roster) if card.roster else ())]
        sections.append(Section(language.say(card.title), before=list(map(language.say, lines))))
    return sections
