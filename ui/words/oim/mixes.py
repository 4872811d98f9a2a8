"""The answer against an enemy who thinks, in a wargamer's words: a table to roll on, and what it is worth."""

from collections.abc import Iterator

from planner.oim.answers import Dice, Mix, MixedSplit, Split
from rules.oim.splits.dice import ROLLS
from rules.phrases import phrase
from rules.prose import counted, percent
from ui.words.document import Section, present
from ui.words.oim.splits import figure, in_brief, plan_in_brief, reply_line, reply_score, secret_line

WHY_DICE = (
    "An enemy who guesses your split can pick the plan that beats it. If the dice choose it, he has nothing to guess: "
    "he may read this very table, as long as he does not see the roll. The guarantee is an average, and one campaign "
    "can go better or worse."
)
HOW_TO_ROLL = "Roll two dice in secret, one after the other, and read them as two digits: a 3 and then a 5 is 35."
_MOST_PLANS_LISTED = 8


def rolls(split: MixedSplit) -> str:
    """`11–43`. Two-digit rolls rise from 11 to 66."""
    if len(split.rolls) == len(ROLLS):
        return "any"
    ends = dict.fromkeys([*split.rolls[:1], *split.rolls[-1:]])
    return "–".join(map(str, ends)) or "none"


def titled_splits(answer: Mix, short: bool) -> list[tuple[str, Split]]:
    """Each row of the table, and then the steadiest split."""
    titled: list[tuple[str, Split]] = [(roll_title(each), each) for each in answer.table(short)]
    return [*titled, ("The steadiest split", answer.steadiest)] if answer.steadiest else titled


def roll_title(split: MixedSplit) -> str:
    if len(split.rolls) == len(ROLLS):
        return phrase("On any roll")
    return phrase("On a roll of {rolls}", rolls=rolls(split))


def dice_line(dice: Dice | None) -> str:
    if dice is None:
        return ""
    if not dice.cost:
        return "Rounding the chances to the dice costs nothing."
    doubt = "" if dice.optimal else " Another sharing of the rolls may lose less."
    return (
        f"Rounding to the dice costs {figure(dice.cost)} PK, so the table guarantees {figure(dice.guarantee)}.{doubt}"
    )


def dice_table(answer: Mix, short: bool = False) -> Section:
    shown = answer.short_mix if short and answer.short_mix else answer
    rows = [
        (rolls(each), percent(each.chance), in_brief(each.forces), reply_score(each.best_reply)) for each in shown.mix
    ]
    columns = ("Roll", "Exact chance", "Send", "PK if he sees the roll")
    if shown is answer:
        return Section(
            "The mix, as a table for two dice", columns, rows, present(dice_line(answer.dice)), [HOW_TO_ROLL]
        )
    return Section("A shorter mix", columns, rows, present(dice_line(shown.dice)), [short_line(answer)])


def short_line(answer: Mix) -> str:
    if not answer.short_mix:
        return ""
    splits, guarantee = counted(len(answer.short_mix.mix), "split"), figure(answer.short_mix.guarantee)
    return f"The best mix of at most six that was found has {splits}, and guarantees {guarantee} PK."


def mix_lines(answer: Mix) -> list[str]:
    """What stands under the headline."""
    if not answer.found:
        return answer.why_not
    return [WHY_DICE if answer.mix[1:] else "One split is enough here, so no dice are needed."]


def secret_of_mix(answer: Mix) -> str:
    return secret_line(answer.secret, answer.enemy_knows_secret, "this mix")


def steadiest(answer: Mix) -> Section:
    if not (split := answer.steadiest):
        return Section("")
    secret = secret_line(split.secret, split.enemy_knows_secret)
    return Section("The steadiest single split", before=present(split.summary, reply_line(split.best_reply), secret))


def enemy_mix(answer: Mix) -> Section:
    rows = [(percent(each.chance), plan_in_brief(each.meets)) for each in answer.enemy_mix[:_MOST_PLANS_LISTED]]
    if rare := answer.enemy_mix[_MOST_PLANS_LISTED:]:
        rows.append((percent(sum(each.chance for each in rare)), f"{counted(len(rare), 'rarer plan')} in all"))
    most = figure((answer.guarantee or 0) + (answer.gap or 0))
    line = f"If he chooses by chance like this, no split of yours scores more than {most} PK on average."
    return Section("What to expect: the enemy's own mix", ("Chance", "He sends"), rows, before=[line])


def below_guarantee(answer: Mix) -> str:
    """Why a score against the likely plans is less than what is guaranteed, if one is."""
    likely, steady = answer.against_plans, answer.steadiest
    pairs = [(likely.mix, answer.guarantee), (likely.steadiest, steady.score if steady else None)] if likely else []
    if not any(score is not None and least is not None and score < least for score, least in pairs):
        return ""
    return (
        "The likely plans can leave you less than a guarantee, because they may do what the enemy who thinks cannot: "
        "come to a secret task that he does not know of, send several forces to one task, or exceed his sizes, PS or "
        "speed."
    )


def remarks(answer: Mix) -> Iterator[str]:
    if likely := answer.against_plans:
        steady = "" if likely.steadiest is None else f", and the steadiest split {figure(likely.steadiest)}"
        yield f"Against the enemy plans that you think likely, the mix scores {figure(likely.mix)} PK{steady}."
        yield below_guarantee(answer)
    if own := answer.own_split:
        problems = "; ".join(own.problems)
        if not own.best_reply:
            yield f"Your own split is not allowed: {problems}."
            return
        but = f", but {problems}" if problems else ""
        yield f"Your own split guarantees {figure(own.score)} PK{but}. {reply_line(own.best_reply)}"
