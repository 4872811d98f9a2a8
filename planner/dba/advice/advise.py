"""Advice for one bound: the moves, each with its reason, and the fights that follow."""

from collections.abc import Iterator
from random import Random

from pydantic import Field, SkipValidation

from planner.dba.advice.candidates import together
from planner.dba.advice.evaluation import Aim, Evaluation
from planner.dba.advice.search import Bound, Search
from planner.dba.histories import history_of
from planner.dba.positions.report import FightReport, as_fought, fight_reports
from planner.progress import Clock
from rules.answers import Answer, Status, require_legal
from rules.dba.battle import Battle
from rules.dba.bounds.actions import RollPips, SetProgress
from rules.dba.bounds.by_hand import progress_of
from rules.dba.bounds.events import Moved
from rules.dba.bounds.history import History
from rules.dba.bounds.sequence import act
from rules.dba.combat.dice import FACES
from rules.dba.fighting.close_combat import combats
from rules.dba.fighting.shooting import shots
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.referee import judge
from rules.dba.moves.way.going import SLOW_RIVER
from rules.dba.options.random_moves import random_landing
from rules.dba.play.state import BEFORE_THE_FIGHTING, Element, Phase, State
from rules.dba.side import Role
from rules.errors import InputError
from rules.models import Model
from rules.prose import counted

MEANING = "“Best” means by our own evaluation, among the {moves} that we considered. It is not proved."
_LANDINGS = 40


class AdvisedMove(Model):
    """`to` has the front and facing of each element after the move, and `aim` is what the move gains most."""

    kind: MoveKind
    elements: tuple[int, ...]
    pips: int
    distance: float
    to: tuple[tuple[float, float, float], ...]
    contacts: tuple[int, ...]
    aim: Aim
    needs_river_die: bool
    event: SkipValidation[Moved] = Field(exclude=True)

    model_config = {"arbitrary_types_allowed": True}

    @property
    def move(self) -> Move:
        return self.event.move

    @property
    def before(self) -> tuple[Element, ...]:
        return self.event.elements

    @property
    def after(self) -> tuple[Element, ...]:
        return self.event.after


class Advice(Answer):
    """The moves of one bound in their order, and the shots and combats that would follow. All pass the referee."""

    to_move: Role
    pips: int
    spent: int
    moves: tuple[AdvisedMove, ...]
    shots: tuple[FightReport, ...]
    combats: tuple[FightReport, ...]
    considered: int
    meaning: str
    optimal: bool = False  # The evaluation is our opinion, and not every move is considered.
    after: SkipValidation[State] = Field(exclude=True)

    model_config = {"arbitrary_types_allowed": True}

    @property
    def status(self) -> Status:
        return Status.FOUND


def advise(battle: Battle, pips: int | None = None) -> Advice:
    """The best use of the moving side's PIPs, by our own evaluation. Without `pips`, those that the battle has left.

    Raises
    ------
    InputError
        For 2.2, a position that cannot be, a damaged log, or a bound whose moves are over.
    """
    return advice_for(history_of(battle).state, pips)


def advice_for(state: State, pips: int | None = None) -> Advice:
    """A landing comes first, and the other moves follow the roll for PIPs."""
    pips = _pips(state, pips)
    landing = _best_landing(state) if state.phase is Phase.LANDING else None
    landed = act(state, landing.move).state if landing else state
    start = landed._replace(pips=pips) if state.phase is Phase.MOVES else act(landed, RollPips(pips)).state
    if start.ground.rivers and not start.river_class:
        start = start._replace(river_class=SLOW_RIVER)  # The moves are then legal unless its die shows 5 or 6.
    evaluation = Evaluation(start)
    bound = Search(start, evaluation).best(Clock())
    moves = [_advised(state, landing, Aim.APPROACH, False)[0]] if landing else []
    after = start
    for ruling, aim in _with_aims(start, bound, evaluation):
        move, after = _advised(after, ruling, aim, ruling.enters_river and not state.river_class)
        moves.append(move)
    after, spent = after._replace(river_class=state.river_class), sum(move.pips for move in moves)
    fighting = as_fought(after)
    return Advice(
        summary=_summary(state.to_move, len(moves), spent, pips),
        to_move=state.to_move,
        pips=pips,
        spent=spent,
        moves=tuple(moves),
        shots=fight_reports(fighting, shots(fighting)),
        combats=fight_reports(fighting, combats(fighting)),
        considered=bound.considered,
        meaning=MEANING.format(moves=counted(bound.considered, "move")),
        after=after,
    )


def followed(history: History, advice: Advice) -> History:
    """The battle after the advised moves, as far as the first one for which the river's die must be rolled."""
    moves = list(advice.moves)
    if moves and moves[0].kind is MoveKind.LAND:
        history = history.then(moves.pop(0).move)
    state = history.state
    if state.phase is not Phase.MOVES:
        history = history.then(RollPips(advice.pips))
    elif state.pips != advice.pips:
        history = history.then(SetProgress(progress_of(state._replace(pips=advice.pips))))
    for move in moves:
        if move.needs_river_die:
            break
        history = history.then(move.move, rounded=True)
    return history


def _pips(state: State, pips: int | None) -> int:
    if state.phase is Phase.OVER:
        raise InputError("the battle is over, so there is nothing to advise")
    if state.phase not in BEFORE_THE_FIGHTING:
        raise InputError(f"the {state.to_move}'s moves in bound {state.bound} are over; finish the bound first")
    if pips is not None and pips not in FACES:
        raise InputError(f"a side has 1 to 6 PIPs, and cannot have {pips}")
    pips = state.pips if pips is None else pips
    if pips is None:
        raise InputError(f"the {state.to_move} has yet to roll for PIPs; say how many PIPs he has, from 1 to 6")
    return pips


def _best_landing(state: State) -> Ruling | None:
    """Where the player has planned it, if he still can land there, or else the best of a fixed sample of places."""
    party = state.landing_party()
    if planned := tuple(one.lands_at for one in party if one.lands_at):
        ruling = judge(state, Move(MoveKind.LAND, tuple(one.id for one in party), landing=planned), strict=True)
        if ruling.legal:
            return ruling
    random, evaluation = Random(0), Evaluation(state)
    landings: list[Ruling] = []
    while len(landings) < _LANDINGS and (landing := random_landing(state, random)):
        landings.append(landing)
    return max(landings, key=lambda landing: evaluation.value(landing.after), default=None)


def _with_aims(state: State, bound: Bound, evaluation: Evaluation) -> Iterator[tuple[Ruling, Aim]]:
    """A move's aim is the part of the evaluation that would lose most without it."""
    chosen = [one for one, _ in bound.made]
    whole = evaluation.parts(together(state, chosen))
    for one, rulings in bound.made:
        without = evaluation.parts(together(state, [other for other in chosen if other is not one]))
        gains = {aim: whole[aim] - without[aim] for aim in Aim}
        for ruling in rulings:
            yield ruling, Aim.COMBAT if ruling.contacts else max(Aim, key=gains.__getitem__)


def _advised(state: State, ruling: Ruling, aim: Aim, needs_river_die: bool) -> tuple[AdvisedMove, State]:
    step = act(state, ruling.move)
    require_legal(step.problems, "the advised bound")
    (event,) = (event for event in step.events if isinstance(event, Moved))
    move = AdvisedMove(
        kind=ruling.move.kind,
        elements=tuple(one.number for one in event.elements),
        pips=event.pips,
        distance=round(event.distance, 3),
        to=tuple((round(one.base.x, 4), round(one.base.y, 4), round(one.base.facing, 4)) for one in event.after),
        contacts=tuple(one.number for one in event.contacts),
        aim=aim,
        needs_river_die=needs_river_die,
        event=event,
    )
    return move, step.state


def _summary(role: Role, moves: int, spent: int, pips: int) -> str:
    if not moves:
        return f"The {role} does best to stand still, with {counted(pips, 'PIP')} unspent."
    return f"With {counted(pips, 'PIP')}, the {role} does best to spend {spent} on {counted(moves, 'move')}."
