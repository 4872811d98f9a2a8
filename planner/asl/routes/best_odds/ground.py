"""The map as one stack meets it: its steps and advances, and what each of them exposes it to.

Everything is listed when it is first asked for. Amounts of MF are whole half MF.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple, cast

from planner.asl.routes.best_odds.histories import History, Openings, Run, risk_of
from planner.asl.routes.question import Question
from planner.asl.search.edges import EdgeData, Link, Node, lanes_to
from rules.asl.fire.targets import Stance, Target, bypassing, entering
from rules.asl.map.hexes import Corner, Lane, Location, OffMap
from rules.asl.map_counters import CounterKind
from rules.asl.mf import Charge
from rules.asl.movement.fortifications import no_room_inside
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.movement.walk import Stop, crowding
from rules.asl.odds.defence import Defence
from rules.asl.odds.hazards import mine_attack, standing_fire
from rules.asl.odds.marks import Phase
from rules.asl.odds.moments import chances_for, wire_dice
from rules.asl.posts import InCover, Stand, is_inside, plain
from rules.asl.situation import Place


class When(IntEnum):
    """The position's markers and residual fire hold in the first turn, and the latter attacks once for each stay."""

    FIRST_STEP = 0
    FIRST_TURN = 1
    LATER = 2


class Step(NamedTuple):
    """One step or one whole bypass. Its price includes overstacking. It `stays` if it does not leave the location."""

    origin: int
    to: int
    stops: tuple[Stop, ...]
    price: Price
    stays: bool


class Danger(NamedTuple):
    """What one step meets. `risk` is that of the dice that nobody chooses: mines, residual fire, fire lanes, wire."""

    risk: float
    openings: Openings | None
    concealed: bool  # afterwards


class Advance(NamedTuple):
    to: int
    mf: float
    risk: float


class Ground:
    """Places are numbered as they are met, the start first. With `along`, only steps along that path exist."""

    def __init__(self, question: Question, goals: Sequence[Stand] = (), along: Sequence[Place] = ()) -> None:
        self.question, self.situation = question, question.situation
        self.defence = Defence(self.situation, question.stack)
        self.quiet = History({}, {})
        self._graph = question.edges(goals)
        self._goals, self._along = set(goals), {place: number for number, place in enumerate(along)}
        self.places: list[Node] = []
        self.is_corner: list[bool] = []
        self._locations: list[Place] = []
        self.number = cache(self._new_number)
        self.number(question.stand)
        lanes = (hex for lane in self.situation.counters_of(CounterKind.FIRE_LANE) for hex in lane.row)
        self._swept = {*lanes, *(at.hex for at in self.situation.residual)}
        self._threatened = self._swept | self.defence.field.hexes
        self._enemies = {at: number for number, (at, _) in enumerate(self.situation.enemies)}
        self._lanes = cache(_lanes)
        self._ways, self._crowding = cache(self._list_ways), cache(self._crowding_in)
        self.standing, self.advanced_unseen = cache(self._standing), cache(self._advanced_unseen)
        self._openings, self._shared = cache(self._openings_at), cache(Openings)
        self._empty_run, self._run_of = cache(self._new_run), cache(Run)

    def steps(self, node: int) -> list[Step]:
        """Every step from a node. Some are for special moves only."""
        return self._ways(node)[0]

    def advances(self, node: int) -> list[Advance]:
        return self._ways(node)[1] if self.question.limits.advance else []

    def is_goal(self, node: int) -> bool:
        return self.places[node] in self._goals or plain(self.places[node]) in self._goals

    def leads_on(self, origin: Place, to: Place) -> bool:
        return not self._along or self._along.get(to, -1) - self._along[origin] in (0, 1)

    def place(self, node: int) -> Place:
        """The location of a node. A bypass lies in its hex's ground floor."""
        return self._locations[node]

    def stand(self, node: int) -> Stand:
        stand = self.places[node]
        assert not isinstance(stand, Corner)
        return stand

    def target(self, step: Step, kind: MoveKind = ORDINARY) -> Target | None:
        to = plain(self.places[step.to])
        if isinstance(to, Corner):
            return bypassing(self.situation, cast(Sequence[Lane], step.stops), step.price)
        if isinstance(to, OffMap):
            return None
        return entering(self.situation, plain(self.places[step.origin]), to, step.price, kind)

    def danger(
        self, step: Step, when: When, concealed: bool, kind: MoveKind = ORDINARY, target: Target | None = None
    ) -> Danger:
        """`target` is given where the step alone does not say what the stack is doing."""
        to, price = self.places[step.to], step.price
        risk = self._mines(price) + risk_of(wire_dice(self.defence, price)) if _has_dice(price) else 0.0
        if isinstance(to, OffMap) or not (concealed or to.hex in self._threatened):
            return Danger(risk, None, concealed)
        target = target or self.target(step, kind)
        assert target
        if when != When.LATER and to.hex in self._swept and (when == When.FIRST_STEP or not step.stays):
            hazards = standing_fire(self.situation, target)
            risk += sum(risk_of(hazard.comes_through(self.defence.morale)) for hazard in hazards)
        concealed = concealed and not self.defence.revealed_by(target)
        openings = self._openings(target, Phase.MOVEMENT, chances_for(price.mf), concealed, when != When.LATER)
        return Danger(risk, openings, concealed)

    def final_fire(self, node: int, when: When, concealed: bool) -> Openings | None:
        return self.standing(node, Phase.FINAL_FIRE, concealed, when != When.LATER)

    def prep_fire_risk(self, node: int, concealed: bool) -> float:
        return self.quiet.then(self.standing(node, Phase.PREP_FIRE, concealed, False)).risk

    def _new_number(self, place: Node) -> int:
        self.places.append(place)
        self._locations.append(_place_of(place))
        self.is_corner.append(isinstance(place, Corner))
        return len(self.places) - 1

    def _standing_target(self, node: int) -> Target | None:
        at = self.place(node)
        return Target(at, Stance.STANDING, dug_in=is_inside(self.places[node])) if isinstance(at, Location) else None

    def _standing(self, node: int, phase: Phase, concealed: bool, first_turn: bool) -> Openings | None:
        target = self._standing_target(node)
        return target and self._openings(target, phase, 1, concealed, first_turn)

    def _advanced_unseen(self, node: int) -> bool:
        """Whether a concealed stack keeps its `?` on advancing to a node."""
        target = self._standing_target(node)
        return not (target and self.defence.revealed_by(target))

    def _openings_at(
        self, target: Target, phase: Phase, chances: int, concealed: bool, first_turn: bool
    ) -> Openings | None:
        given = tuple(
            (self._enemies[enemy], self._empty_run(enemy, first_turn), (opening,) * chances)
            for enemy, opening in self.defence.openings(target, phase, concealed, first_turn).items()
        )
        return self._shared(given) if given else None

    def _new_run(self, enemy: Location, first_turn: bool) -> Run:
        """A friend in his hex bars his Subsequent First Fire, but not the Final Protective Fire that comes after."""
        defender = self.defence.defender(enemy, first_turn)
        return self._run_of(defender, defender.tires and all(at.hex != enemy.hex for at, _ in self.situation.friends))

    def _mines(self, price: Price) -> float:
        attacks = (mine_attack(self.situation, each) for each in (price.leaves_mines, price.enters_mines) if each)
        return sum(risk_of(attack.comes_through(self.defence.morale)) for attack in attacks)

    def _crowding_in(self, to: Node) -> Charge | Barred | None:
        at, stack = _place_of(to), self.question.stack
        if isinstance(at, OffMap):
            return None
        full = is_inside(to) and no_room_inside(self.situation, stack, at, self.situation.friends_at.get(at, ()))
        return full or crowding(self.situation, stack, at)

    def _list_ways(self, node: int) -> tuple[list[Step], list[Advance]]:
        steps, advances, left = [], [], self.place(node)
        for to, data in self._graph[self.places[node]].items():
            at, crowded = _place_of(to), self._crowding(to)
            if isinstance(crowded, Barred) or not self.leads_on(left, at):
                continue
            stays, number = at == left, self.number(to)
            link: Link = data["link"]
            if link.advance_mf is not None:
                mf = link.advance_mf + (crowded.mf if crowded and not stays else 0)
                advances.append(Advance(number, mf, self._mines(link.price) if _has_dice(link.price) else 0.0))
            if isinstance(to, Corner) or at not in self.situation.held:
                for stops, price in self._manners(left, to, data):
                    steps.append(Step(node, number, stops, price if stays else price.plus(crowded), stays))
        return steps, advances

    def _manners(self, left: Place, to: Node, data: EdgeData) -> Iterator[tuple[tuple[Stop, ...], Price]]:
        """The cheapest way to take an edge, and under fire also the dearer one."""
        under_fire = not isinstance(to, OffMap) and (self.defence.concealed or to.hex in self._threatened)
        if isinstance(to, Corner):
            mines = self.situation.mines.get(left, 0) if isinstance(left, Location) else 0
            for link in (data["link"], data["detour"]) if under_fire and "detour" in data else (data["link"],):
                price = link.price._replace(leaves_mines=mines) if mines else link.price
                yield self._lanes(to, link.hexsides, link.turn), price
            return
        yield (to,), data["link"].price
        if under_fire and isinstance(to, Location) and "covered" in data:
            yield (InCover(*to),), data["covered"].price


def _place_of(node: Node) -> Place:
    if isinstance(node, Corner):
        return Location(node.hex)
    stand: Stand = node
    return plain(stand)


def _lanes(end: Corner, hexsides: int, turn: int) -> tuple[Stop, ...]:
    return tuple(lanes_to(end, hexsides, turn))


def _has_dice(price: Price) -> bool:
    return bool(price.enters_mines or price.leaves_mines or price.wire_roll)
