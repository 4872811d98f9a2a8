"""The referee of rosters and armies. It reads a finished roster, and names each rule that it breaks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.errors import InputError
from rules.oim.armies.army import Army, Kit
from rules.oim.armies.resolved_lists import OWN, Card, Key
from rules.oim.armies.rosters import Block, Force, Priced, Roster, bases_in, blocks_of, known_part, labels, price
from rules.oim.fields import with_minus
from rules.oim.tables import ForceKind
from rules.phrases import all_of, any_of, arranged, phrase, plural_phrase, strung
from rules.problems import Level, Problem
from rules.prose import listed

#: The rules that a roster still breaks, whatever is added to it.
_BEYOND_MENDING = ("choice", "excludes", "limit")


def roster_problems(card: Card, roster: Roster) -> list[Problem]:
    """The rules of its list that a roster breaks."""
    blocks = blocks_of(card, roster)
    problems = [
        Problem(rule=rule, message=_in_regiment(label, message))
        for block, label in zip(blocks, labels(blocks), strict=True)
        for rule, message in _broken_in(card, block, blocks)
    ]
    least, most = card.list.regiment_count
    if card.kind is ForceKind.DIVISION and not least <= len(blocks) - 1 <= most:
        message = plural_phrase(
            "it has {count} regiment, and the list takes {least} to {most}",
            "it has {count} regiments, and the list takes {least} to {most}",
            len(blocks) - 1,
            least=least,
            most=most,
        )
        problems.append(Problem(rule="regiments", message=message))
    problems += (Problem(rule=rule, message=message) for rule, message in _broken_totals(card, price(card, roster)))
    return list(dict.fromkeys(problems))


def size_problems(card: Card, ps: int) -> list[Problem]:
    """A skirmish force keeps no reserve, so it cannot have more PS than its list allows, or than all on it costs."""
    most = min(sum(max(entry.ps, 0) * entry.at_most for entry in card.list.entries), card.list.most_ps or ps)
    if card.kind is ForceKind.SKIRMISH and ps > most:
        message = phrase("a force of {name} has at most {most} PS, not {ps}", name=card.name, most=most, ps=ps)
        return [Problem(rule="size", message=message)]
    return []


def miniature_problems(owned: Mapping[str, int] | None, used: Iterable[Mapping[str, int]]) -> list[Problem]:
    return [
        Problem(
            rule="miniatures",
            message=plural_phrase(
                "the rosters need {count} base of {unit}, and you own {own}",
                "the rosters need {count} bases of {unit}, and you own {own}",
                bases,
                unit=unit,
                own=own,
            ),
        )
        for unit, bases in sum(map(Counter, used), Counter[str]()).items()
        if owned is not None and bases > (own := owned.get(unit, 0))
    ]


def detachment_problems(division: Priced, detachment: Priced) -> list[Problem]:
    """A detachment is a skirmish force, made only of kinds of unit that its division has."""
    messages = []
    if (division.kind, detachment.kind) != (ForceKind.DIVISION, ForceKind.SKIRMISH):
        messages.append("only a division detaches, and only a skirmish force is detached")
    if missing := [unit for unit in detachment.units if unit not in division.units]:
        messages.append(f"the detachment has {listed(missing)}, which the division lacks")
    return [Problem(rule="detachment", message=message) for message in messages]


def refit_problems(card: Card, old: Roster, new: Roster) -> list[Problem]:
    """A force keeps its list and its compulsory parts, and a division gains no kind of regiment."""
    if new.list_name != card.name:
        return [Problem(rule="refit", message=f"a force of {card.name} cannot become one of {new.list_name}")]
    before, after = blocks_of(card, old), blocks_of(card, new)
    gained = {block.regiment for block in after} - {block.regiment for block in before}
    messages = [f"the division cannot gain a new kind of regiment, {name}" for name in sorted(gained)]
    for block in after:
        for entry in card.parts[block.regiment].core:
            had = any(each.counts[entry.name] for each in before if each.regiment == block.regiment)
            if block.counts[entry.name] and not had and block.regiment not in gained:
                messages.append(f"the core cannot be changed for {Key(block.regiment, entry.name)}")
    return [Problem(rule="refit", message=message) for message in messages]


def army_problems(kit: Kit, army: Army, unknown: Sequence[str] = ()) -> tuple[list[Priced], list[Problem]]:
    """Each force's roster at today's prices, and what is wrong with the army.

    There are three separate limits: the army's PS, each force's PS, and what its list allows it to field.
    Names that the lists lack are bad input. The one error gives them all, after any that are already `unknown`, and
    then the faults that would remain whatever they stand for.
    """
    rosters, problems, total, unknown = list[Priced](), list[Problem](), 0, list(unknown)
    for name, force in zip(army.force_names, army.forces, strict=True):
        try:
            card = kit.cards.card(force.list_name)
        except InputError as error:
            unknown.append(f"{name}: {error}")
            total += force.ps or 0
            continue
        roster, misspelt = known_part(card, force)
        unknown += (f"{name}: {fault}" for fault in misspelt)
        found = _force_problems(card, force, roster, priced := price(card, roster))
        if misspelt:
            lasting = _BEYOND_MENDING if card.lowers_cost else (*_BEYOND_MENDING, "cost", "size")
            found = [each for each in found if each.rule in lasting]
        problems += (each.model_copy(update={"message": _of_force(name, each.message)}) for each in found)
        total += force.ps or (0 if misspelt and card.lowers_cost else priced.ps)
        if not (misspelt and card.swapped):
            rosters.append(priced)
    problems = miniature_problems(kit.miniatures, (priced.units for priced in rosters)) + problems
    if total > army.ps:
        message = phrase(
            "the forces have {total} PS with their reserves, and the army has only {ps}", total=total, ps=army.ps
        )
        problems.insert(0, Problem(rule="army", message=message))
    if unknown:
        raise InputError("\n".join([*unknown, *(f"also, {each.message}" for each in problems if each.is_error)]))
    return rosters, problems


def _force_problems(card: Card, force: Force, roster: Roster, priced: Priced) -> list[Problem]:
    problems = roster_problems(card, roster)
    if force.ps and priced.ps > force.ps:
        message = phrase("the roster costs {cost} PS, and the force has only {ps}", cost=priced.ps, ps=force.ps)
        problems.insert(0, Problem(rule="cost", message=message))
    if force.ps and priced.ps < force.ps and card.kind is ForceKind.SKIRMISH:
        idle = phrase(
            "the roster spends {cost} of {ps} PS, and only a division keeps a reserve", cost=priced.ps, ps=force.ps
        )
        too_many = [each.message for each in size_problems(card, force.ps)]
        level: Level = "error" if too_many else "warning"
        problems.append(Problem(level=level, rule="reserve", message=strung([*too_many, idle], "; ")))
    return problems


def _of_force(name: str, faults: str) -> str:
    return arranged("{name}: {faults}", name=name, faults=faults)


def _in_regiment(label: str, fault: str) -> str:
    return phrase("in {regiment}, {fault}", regiment=label, fault=fault) if label else fault


def _broken_totals(card: Card, priced: Priced) -> Iterator[tuple[str, str]]:
    """A regiment swaps its own bases. An entry outside the regiments may swap any of the force's."""
    if card.list.most_ps and priced.ps > card.list.most_ps:
        figures = {"ps": priced.ps, "most": card.list.most_ps}
        yield "size", phrase("it fields {ps} PS, and the list fields at most {most}", **figures)
    if priced.ps < 0:
        yield "negative", phrase("it costs {ps} PS, and no roster costs less than nothing", ps=with_minus(priced.ps))
    if priced.pu > priced.most_pu:
        yield "pu", phrase("it spends {pu} PU, and has only {most}", pu=priced.pu, most=priced.most_pu)
    short = set()
    for label in [*dict.fromkeys(item.regiment for item in priced.items if item.regiment), OWN]:
        bases = bases_in(item for item in priced.items if label in (OWN, item.regiment))
        for unit in (unit for unit in card.swapped if bases[unit] < 0 and (label or unit not in short)):
            short.add(unit)
            fault = phrase("it swaps away more bases of {unit} than it has, by {count}", unit=unit, count=-bases[unit])
            yield "swap", _in_regiment(label, fault)


def _broken_in(card: Card, block: Block, blocks: Sequence[Block]) -> Iterator[tuple[str, str]]:
    """Each rule that one block breaks, with its message."""

    def count(key: Key) -> int:
        among = [block] if key.is_in(block.regiment) else blocks
        return sum(each.counts[key.entry] if key.entry else 1 for each in among if each.regiment == key.regiment)

    def names(keys: Iterable[Key]) -> list[str]:
        return [key.entry if key.is_in(block.regiment) else str(key) for key in keys]

    rules = card.rules[block.regiment]
    for keys, compulsory in rules.choices:
        taken = list(filter(count, keys))
        if len(taken) > 1:
            yield "choice", phrase("only one of {names} may be taken", names=all_of(names(taken)))
        elif compulsory and not taken and len(keys) > 1:
            yield "compulsory", phrase("one of {names} is compulsory", names=any_of(names(keys)))
        elif compulsory and not taken:
            yield "compulsory", phrase("{name} is compulsory", name=names(keys)[0])
    for key, others in rules.needs:
        if count(key) and not any(map(count, others)):
            yield "needs", phrase("{name} needs {others}", name=names([key])[0], others=any_of(names(others)))
    for key, others in rules.excludes:
        if count(key) and (held := names(filter(count, others))):
            yield "excludes", phrase("{name} excludes {others}", name=names([key])[0], others=all_of(held))
    for key, (target,) in rules.upgrades:
        if count(key) > count(target):
            figures = {"name": key.entry, "entry": target.entry, "total": count(key), "most": count(target)}
            yield "upgrade", phrase("{name} is taken more often than {entry}: {total} against {most}", **figures)
    for keys, most in rules.caps:
        if (total := sum(map(count, keys))) > most:
            figures = {"most": most, "names": all_of(names(keys)), "total": total}
            yield "limit", phrase("at most {most} of {names} may be taken, not {total}", **figures)
