"""All that matters in a position: groups, command, threat zones, reach, shots, combats and the score."""

from collections.abc import Iterable, Sequence

from pydantic import Field, SkipValidation

from planner.dba.armies.odds import Odds
from planner.dba.histories import history_of
from planner.dba.positions.table_odds import table_odds
from rules.answers import Answer
from rules.dba.battle import Battle
from rules.dba.fighting.close_combat import combats
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.shooting import shots, targets
from rules.dba.fighting.victory import losses, winner
from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.groups import groups
from rules.dba.moves.pips import out_of_command, price
from rules.dba.options.contact_moves import can_contact
from rules.dba.options.general_advance import pips_to_advance
from rules.dba.options.reach import at_next_moves, furthest_along_road, move_ahead
from rules.dba.play.state import BEFORE_THE_FIGHTING, Element, Phase, State
from rules.dba.play.threat_zones import threatened_by
from rules.dba.side import Place, Role
from rules.models import Model

_ABSENT = (Place.LOST, Place.LANDING)


class ElementReport(Model):
    """One element. The lists hold the numbers of enemies. One that is not on the table has no `pips`."""

    number: int
    type: str
    place: Place | None
    move: float = 0
    pips: int | None = None
    out_of_command: str | None = None  # the reason
    threatened_by: tuple[int, ...] = ()
    can_contact: tuple[int, ...] = ()
    can_shoot: tuple[int, ...] = ()


class GroupReport(Model):
    """A group or a lone element that is not in close combat, and what one move of it costs."""

    elements: tuple[int, ...]
    pips: int
    reasons: tuple[str, ...]  # for any price but 1


class SideReport(Model):
    """Camp followers and denizens are the `civilians`, and are numbered after the army."""

    lost: int
    pips_to_advance: int
    elements: tuple[ElementReport, ...]
    civilians: tuple[ElementReport, ...]
    groups: tuple[GroupReport, ...]


class FightReport(Odds):
    """The odds of a shot or combat, with the numbers of the two elements that roll."""

    defender: int
    invader: int
    fight: SkipValidation[Fight] = Field(exclude=True)

    model_config = {"arbitrary_types_allowed": True}


class Position(Answer):
    """A battle as it stands. `winner` is who has won if the bound ends now."""

    bound: int
    to_move: Role
    phase: Phase
    pips: int | None
    winner: Role | None
    combats: tuple[FightReport, ...]
    shots: tuple[FightReport, ...]
    defender: SideReport
    invader: SideReport
    state: SkipValidation[State] = Field(exclude=True)

    model_config = {"arbitrary_types_allowed": True}

    def side(self, role: Role) -> SideReport:
        return self.defender if role is Role.DEFENDER else self.invader


def position(battle: Battle) -> Position:
    """What matters now in a battle of 3.0. The table is taken as it stands, however it came to be so.

    Raises
    ------
    InputError
        For 2.2, a position that cannot be, or a damaged log.
    """
    return position_of(history_of(battle).state)


def position_of(state: State) -> Position:
    fighting = as_fought(state)
    return Position(
        summary=_summary(state),
        bound=state.bound,
        to_move=state.to_move,
        phase=state.phase,
        pips=state.pips,
        winner=winner(state),
        combats=fight_reports(fighting, combats(fighting)),
        shots=fight_reports(fighting, shots(fighting) if state.phase not in (Phase.COMBAT, Phase.OVER) else ()),
        defender=_side(state, fighting, Role.DEFENDER),
        invader=_side(state, fighting, Role.INVADER),
        state=state,
    )


def as_fought(state: State) -> State:
    """The table as it will be fought over if nobody moves again in this bound."""
    return turn_to_face(state) if state.phase in BEFORE_THE_FIGHTING else state


def fight_reports(state: State, fights: Iterable[Fight]) -> tuple[FightReport, ...]:
    reports = []
    for fight in fights:
        numbers = {party.element.role: party.element.number for party in (fight.first, fight.second)}
        odds = dict(table_odds(state, fight))
        reports.append(FightReport(**odds, defender=numbers[Role.DEFENDER], invader=numbers[Role.INVADER], fight=fight))
    return tuple(reports)


def _summary(state: State) -> str:
    score = f"The defender has lost {losses(state, Role.DEFENDER)} and the invader {losses(state, Role.INVADER)}"
    won = winner(state)
    if state.phase is Phase.OVER:
        return f"The battle is over, and {f'the {won} has won' if won else 'is undecided'}. {score}."
    outlook = f", so the {won} wins if the bound ends now" if won else ""
    return f"Bound {state.bound} is the {state.to_move}'s. {score}{outlook}."


def _side(state: State, fighting: State, role: Role) -> SideReport:
    moving = at_next_moves(state, role)
    own = [one for one in moving.elements if one.role is role]
    return SideReport(
        lost=losses(state, role),
        pips_to_advance=pips_to_advance(moving, role),
        elements=tuple(_element(moving, fighting, one) for one in own if not one.civilian),
        civilians=tuple(_element(moving, fighting, one) for one in own if one.civilian),
        groups=tuple(_group(moving, group) for group in groups(moving, role)),
    )


def _element(moving: State, fighting: State, element: Element) -> ElementReport:
    if element.place in _ABSENT:
        return ElementReport(number=element.number, type=element.troop.code, place=element.place)
    surcharge = out_of_command(moving, [element])
    return ElementReport(
        number=element.number,
        type=element.troop.code,
        place=element.place,
        move=round(move_ahead(moving, element), 3),
        pips=_group(moving, [element]).pips,
        out_of_command=surcharge.reason if surcharge else None,
        threatened_by=_numbers(threatened_by(moving, element)),
        can_contact=_numbers(can_contact(moving, element)),
        can_shoot=_numbers(targets(fighting, fighting.elements[element.id])),
    )


def _group(state: State, group: Sequence[Element]) -> GroupReport:
    by_road = furthest_along_road(state, tuple(one.id for one in group))
    charges = by_road.charges if by_road and not by_road.pips else price(state, group)
    reasons = tuple(charge.reason for charge in charges if charge.rule != "move")
    return GroupReport(elements=_numbers(group), pips=sum(charge.pips for charge in charges), reasons=reasons)


def _numbers(elements: Iterable[Element]) -> tuple[int, ...]:
    return tuple(sorted(one.number for one in elements))
