"""A position in words."""

from collections.abc import Iterable, Iterator, Sequence

from planner.dba.armies.odds import Fate
from planner.dba.positions.report import ElementReport, FightReport, Position
from rules.dba.board import bw
from rules.dba.fighting.fight import Party
from rules.dba.fighting.victory import loss_list
from rules.dba.play.contacts import in_frontal_combat
from rules.dba.play.state import Element, Phase, State
from rules.dba.side import Place, Role
from rules.prose import capital, counted, listed, percent, sentence, signed
from ui.words.dba.numbering import numbered
from ui.words.document import Document, Item, Section, filled

_COLUMNS = ("No.", "Type", "Move", "PIPs", "In the zone of", "Can contact", "Can shoot")
_NEXT = {
    Phase.LANDING: "lands his landing party first.",
    Phase.PIPS: "has yet to roll for PIPs.",
    Phase.SHOOTING: "has made his moves, and there is shooting to settle.",
    Phase.COMBAT: "has made his moves, and the shooting is over.",
}


def position_document(position: Position, tables: bool = True) -> Document:
    """Without `tables`, for a narrow column, only the elements that have something to tell are listed."""
    fights = fight_section("Close combats", position.combats), fight_section("Shooting", position.shots)
    sides = [_side(position, role, tables) for role in (position.to_move, position.to_move.enemy)]
    notes = ["Moves are in BW, straight ahead. Zones, contacts and shots name the enemy's elements by number."]
    return Document(position.summary, list(_lines(position)), filled(*fights, *sides), notes=notes if tables else ())


def fight_section(heading: str, reports: Sequence[FightReport]) -> Section:
    return Section(heading, items=[_fight(report) for report in reports])


def name(element: Element) -> str:
    """`4Bd no. 3`, where the side is known."""
    if element.civilian:
        return f"the {element.troop}"
    return f"{element.troop}{' general' if element.general else ''} no.\u00a0{element.number}"


def _lines(position: Position) -> Iterator[str]:
    if position.phase is Phase.MOVES:
        yield f"The {position.to_move} has {counted(position.pips or 0, 'PIP')} left."
    elif position.phase in _NEXT:
        yield f"The {position.to_move} {_NEXT[position.phase]}"


def _fight(report: FightReport) -> Item:
    first, second = report.fight.first, report.fight.second
    verb = "against"
    if report.fight.shooting:
        verb = "shoots at" if second.fighter.silent else "exchanges shots with"
    title = f"{capital(first.element.label)} {verb} {second.element.label}"
    fates = [
        _fate(party, fate, report.fight.shooting) for party, fate in ((first, report.first), (second, report.second))
    ]
    return Item(" ".join([*fates, *report.notes]), title)


def _fate(party: Party, fate: Fate, shooting: bool) -> str:
    company = (
        ("overlapped by", party.overlappers),
        ("also shot at by" if shooting else "also attacked by", party.attackers),
        ("with the support of", party.supporters),
    )
    helped = "".join(f", {words} {listed(map(name, others))}" for words, others in company if others)
    results = {"is destroyed": fate.destroyed, "flees": fate.flees, "recoils": fate.recoils}
    chances = listed(f"{result} {percent(chance)}" for result, chance in results.items() if chance)
    outcome = f"It {chances} of the time." if chances else "It risks nothing."
    return f"{capital(name(party.element))} has {signed(fate.factor)} ({', '.join(fate.modifiers)}){helped}. {outcome}"


def _side(position: Position, role: Role, tables: bool) -> Section:
    side, state = position.side(role), position.state
    shown = [one for one in side.elements if one.place is not Place.LOST]
    shown += [one for one in side.civilians if one.place is None]
    items = [Item(sentence(words)) for words in (*_groups(position, role), *_command(shown))]
    if not tables:
        items += [Item(sentence(words)) for one in shown if (words := _doings(state, role, one))]
    if lost := [f"{loss.what.label} counts {loss.counts}" for loss in loss_list(state, role)]:
        items.append(Item(f"Lost: {listed(lost)}."))
    heading = f"{role.capitalize()}: {side.lost} lost, {counted(side.pips_to_advance, 'PIP')} for all to advance"
    if not tables:
        return Section(heading, items=items)
    return Section(heading, _COLUMNS, [_row(state, role, one) for one in shown], items=items)


def _row(state: State, role: Role, one: ElementReport) -> tuple[str, ...]:
    element, kind = state.numbered(role, one.number), one.type
    if element and element.general:
        kind += " general"
    if one.place:
        kind += f" ({one.place.noun})"
    elif element and in_frontal_combat(state, element):
        kind += " (fighting)"
    pips = "" if one.pips is None else str(one.pips)
    return str(one.number), kind, bw(one.move), pips, *map(_commas, (one.threatened_by, one.can_contact, one.can_shoot))


def _commas(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _groups(position: Position, role: Role) -> Iterator[str]:
    for group in position.side(role).groups:
        if len(group.elements) > 1:
            why = f": {listed(group.reasons)}" if group.reasons else ""
            yield f"{numbered(group.elements)} are a group, which moves for {counted(group.pips, 'PIP')}{why}"


def _command(elements: Sequence[ElementReport]) -> Iterator[str]:
    reasons = dict.fromkeys(one.out_of_command for one in elements if one.out_of_command)
    for reason in reasons:
        numbers = [one.number for one in elements if one.out_of_command == reason]
        yield f"{numbered(numbers)} {'are' if len(numbers) > 1 else 'is'} out of command: {reason}"


def _doings(state: State, role: Role, one: ElementReport) -> str:
    lists = {"is in the zone of": one.threatened_by, "can contact": one.can_contact, "can shoot": one.can_shoot}
    doings = [f"{words} enemy {numbered(numbers)}" for words, numbers in lists.items() if numbers]
    element = state.numbered(role, one.number)
    return f"{name(element)} {'; '.join(doings)}" if element and doings else ""
