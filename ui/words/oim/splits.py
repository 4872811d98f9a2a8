"""A split as a player would say it: one sentence, then the forces, then the reasons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from planner.oim.answers import OtherSplit, Reply, SecretTask, Sent, SentForce, Split
from rules.oim.splits.outlook import place_title
from rules.oim.tables import ForceKind
from rules.phrases import phrase
from rules.prose import counted, listed, percent
from ui.words.document import Section, present

ASSUMED = "The battle figures behind these PK are our assumptions, not rules, and no real games have calibrated them."
_IF_GUESSED = "PK if guessed"


def figure(pk: float | None) -> str:
    return f"{pk or 0:.2f}".replace("-", "−")


def balance(fielded: int, reserve: int, unused: int) -> str:
    ps = fielded + reserve + unused
    if reserve < 0:
        figures = {"fielded": fielded, "given": fielded + reserve, "ps": ps}
        return phrase("{fielded} PS fielded by forces that have {given}, in an army of {ps}", **figures)
    figures = {"fielded": fielded, "reserve": reserve, "ps": ps}
    if unused < 0:
        figures |= {"spent": fielded + reserve, "over": -unused}
        return phrase("{fielded} fielded + {reserve} in reserve = {spent} PS, {over} over the army's {ps}", **figures)
    return phrase("{fielded} fielded + {reserve} in reserve + {unused} unused = {ps} PS", unused=unused, **figures)


def split_lines(answer: Split) -> list[str]:
    """What stands under the headline."""
    if not answer.found:
        return [" ".join(answer.why_not)]
    secret = secret_line(answer.secret, answer.enemy_knows_secret)
    return present(balance(answer.fielded, answer.reserve, answer.unused), reply_line(answer.best_reply), secret)


def plan_in_brief(meets: Mapping[str, Sequence[str]]) -> str:
    return "; ".join(f"{task}: {', '.join(forces)}" for task, forces in meets.items()) or "nothing"


def reply_line(reply: Reply | None) -> str:
    if reply is None:
        return ""
    forces = (
        listed(f"{listed(forces)} at {place_title(task)}" for task, forces in reply.meets.items()) or "no force at all"
    )
    doubt = "" if reply.optimal else f" A better reply may leave you as little as {figure(reply.least)}."
    return f"An enemy who guesses this split holds you to {figure(reply.score)} PK, with {forces}.{doubt}"


def reply_score(reply: Reply | None) -> str:
    return "" if reply is None else figure(reply.score) + ("" if reply.optimal else " or less")


def secret_line(secret: SecretTask | None, is_known: bool, what: str = "this split") -> str:
    if secret is None:
        return ""
    rests = f"The secret task brings {figure(secret.pk)} PK of the score"
    if is_known:
        return f"{rests}, though the enemy knows of it."
    return f"{rests}. If the enemy knows of it, {what} guarantees {figure(secret.if_known.least)}."


def force_lines(force: SentForce) -> list[str]:
    arrives = f"Arrives in {counted(force.turns, 'turn')}" if force.turns else "Starts there"
    lines = [f"{arrives}. Holds it {percent(force.holds)} of the time, and loses {force.lost:.1f} PS on average."]
    if force.kind is ForceKind.DIVISION:
        policy = f"Detaches {force.detachment_ps} PS to fight" if force.detaches else "Does not detach against"
        lines.append(
            f"Fields {force.ps - force.reserve} PS, with {force.reserve or 'none'} in reserve. {policy} skirmishers."
        )
    if force.start:
        turns = (f" Turn {number}: {' → '.join(hexes)}." for number, hexes in enumerate(force.route or (), 1))
        lines.append(f"Starts at {force.start}.{''.join(turns)}")
    return lines


def in_brief(forces: Iterable[Sent]) -> str:
    return "; ".join(f"{f.task}: {f.kind} {f.ps}{', detaches' if f.detaches else ''}" for f in forces) or "nothing"


def reasons(answer: Split) -> list[Section]:
    sources = [(each.source.capitalize(), figure(each.own), figure(each.enemy)) for each in answer.sources]
    totals = figure(answer.own_pk), figure(answer.enemy_pk)
    bands = [(each.band.capitalize(), _span(each.least, each.most), percent(each.chance)) for each in answer.loss_bands]
    towns = f"Both towns are held {percent(answer.both_towns or 0)} of the time."
    return [
        Section(
            "Where the expected PK come from", ("From", "Your PK", "His PK"), [*sources, ("In all", *totals)], [towns]
        ),
        Section("Your losses", ("Band", "PS lost", "Chance"), bands),
    ]


def against_plans(answer: Split) -> Section:
    own = answer.own_split.plans if answer.own_split else ()
    rows = [
        (each.plan, f"{each.weight:g}", figure(each.own), figure(each.enemy), figure(each.score))
        + ((figure(own[number].score),) if own else ())
        for number, each in enumerate(answer.plans)
    ]
    columns = ("Plan", "Weight", "Your PK", "His PK", "Score") + (("Your own split",) if own else ())
    return Section("Against each enemy plan", columns, rows, [mean_and_worst(answer)])


def mean_and_worst(answer: Split) -> str:
    return f"The weighted mean is {figure(answer.mean)}, and the worst plan gives {figure(answer.worst)}."


def own_split_line(answer: Split) -> str:
    own = answer.own_split
    if not own:
        return ""
    problems = "; ".join(own.problems)
    if own.score is None:
        return f"Your own split is not allowed: {problems}."
    but = f", but {problems}" if problems else ""
    return f"Your own split scores {compared(own, answer)}{but}. {reply_line(own.best_reply)}"


def compared(other: OtherSplit, answer: Split) -> str:
    behind = round((answer.score or 0) - (other.score or 0), 2)
    gap = f"{figure(abs(behind))} {'less' if behind > 0 else 'more'}" if behind else "as much"
    return f"{figure(other.score)} PK ({gap})"


def runner_up_score(other: OtherSplit, answer: Split) -> str:
    return compared(other, answer) + ("" if other.optimal else ", not proved")


def runners_up(answer: Split) -> Section:
    rows = [
        (runner_up_score(other, answer), in_brief(other.forces), reply_score(other.best_reply))
        for other in answer.runners_up
    ]
    return Section("Runners-up, each with other kinds of force", ("Score", "Split", _IF_GUESSED), rows)


def what_ifs(answer: Split) -> Section:
    rows = [
        (
            each.assumption,
            figure(each.gain) + ("" if each.proved else " or more"),
            in_brief(each.forces),
            reply_score(each.best_reply),
        )
        for each in answer.what_ifs
        if each.gain
    ]
    return Section(
        "What would change the answer",
        ("If", "PK gained", "By sending instead", _IF_GUESSED),
        rows,
        list(_steady(answer)),
    )


def _steady(answer: Split) -> Iterator[str]:
    for proved, words in [(True, "This split stays best if"), (False, "In the time, nothing better was found if")]:
        if steady := [each.assumption for each in answer.what_ifs if not each.gain and each.proved is proved]:
            yield f"{words} {listed(steady, 'or')}."


def _span(least: int, most: int) -> str:
    return f"{least}–{most}" if most > least else str(least)
