"""The referee of tactical moves: whether a move is legal, what it costs, and the state after it."""

from collections.abc import Sequence

from rules.dba.board import TOLERANCE
from rules.dba.moves import formations, places
from rules.dba.moves.attacks import Attack, assaults_made, attacks_made
from rules.dba.moves.conforming import conform
from rules.dba.moves.groups import as_column
from rules.dba.moves.move import Charge, IllegalMoveError, Move, MoveKind, Ruling, warning
from rules.dba.moves.movers import (
    FOR_ONE_ELEMENT,
    check_free_to_move,
    check_group,
    check_not_fighting,
    dismounted,
    movers_of,
)
from rules.dba.moves.pips import FREE_ROAD_MOVE, paid, price
from rules.dba.moves.way.detours import detours
from rules.dba.moves.way.going import (
    Pace,
    along_a_road,
    check_further_move,
    check_pace,
    check_wide_group,
    pace_on,
    river_warning,
)
from rules.dba.moves.way.obstacles import check_end, check_way
from rules.dba.moves.way.surroundings import surroundings
from rules.dba.moves.way.tracks import Track, track_to
from rules.dba.moves.way.zones import check_zones
from rules.dba.play.bases import TOUCH, base_at, faces, on_table, run_to_base
from rules.dba.play.contacts import contacts_of, in_frontal_combat
from rules.dba.play.state import Element, State
from rules.problems import Problem
from rules.prose import counted, listed

#: The rule of a move that would be legal if it could be paid for.
TOO_FEW_PIPS = "PIPs"
#: The rules that a move may break by one way and keep by another.
RULES_OF_THE_WAY = ("blocked", "passing through", "threat zone", "move distance", "bad going")


def judge(state: State, move: Move, find_detours: bool = True, strict: bool = False) -> Ruling:
    """Judge a move by the side whose bound it is. While `state.pips` is None, any price can be paid.

    Without `find_detours` one element goes only the straight way, which is quicker to refuse. A rule that we are not
    sure of gives a warning, but refuses the move if we are `strict`, as we are with the moves that we offer.
    """
    try:
        movers = movers_of(state, move)
        if move.kind is MoveKind.LAND:
            return Ruling(move, places.landed(state, movers, move.landing), legal=True)
        judging = _Judging(state, move, movers, find_detours)
        ruling = judging.ruling() if strict else judging.lenient_ruling()
    except IllegalMoveError as error:
        return Ruling(move, state, legal=False, problems=(error.problem,))
    if strict and ruling.problems:
        return Ruling(move, state, legal=False, problems=ruling.problems)
    if state.pips is not None and ruling.pips > state.pips:
        reasons = listed(charge.reason for charge in ruling.charges)
        message = f"the move costs {counted(ruling.pips, 'PIP')}, and the {state.to_move} has {state.pips}: {reasons}"
        problem = IllegalMoveError(TOO_FEW_PIPS, message, *movers).problem
        return Ruling(move, state, legal=False, problems=(problem,), charges=ruling.charges)
    return ruling


class _Judging:
    """One move on its way through the rules. Each step raises `IllegalMoveError` if the move breaks one."""

    def __init__(self, state: State, move: Move, movers: list[Element], find_detours: bool) -> None:
        self.state, self.move, self.movers, self.find_detours = state, move, movers, find_detours
        self.warnings: list[Problem] = []
        self.others, self.open_ground = surroundings(state, move, movers)
        self.column = movers if len(movers) == 1 else as_column(state.ground, movers)
        self.by_road = False
        self.paces: list[Pace] = []
        self.ignored: list[int] = []  # the enemies whose threat zones do not count

    def lenient_ruling(self) -> Ruling:
        """We are not sure that an element in close combat has a threat zone, so to ignore it is only a warning."""
        state = self.state
        try:
            return self.ruling()
        except IllegalMoveError as refusal:
            again = _Judging(state, self.move, movers_of(state, self.move), self.find_detours)
            enemies = (one for one in self.others if one.role is not state.to_move)
            again.ignored = [one.id for one in enemies if in_frontal_combat(state, one)]
            if not again.ignored:
                raise
            message = "this move is legal only if an enemy in close combat has no threat zone, and we think that it has"
            again.warnings.append(warning("threat zone", message, *refusal.elements))
            return again.ruling()

    def ruling(self) -> Ruling:
        state, movers = self.state, self.movers
        check_free_to_move(state, self.move, movers)
        if self.others or not self.open_ground:
            check_not_fighting(state, movers, self.others)
        if not self.column:
            check_group(state, movers)
        if len({one.ally for one in movers}) > 1:
            self.warnings.append(warning("allies", "allies should not move in a group with the main army", *movers))
        if self.move.kind is MoveKind.DISMOUNT:
            after = dismounted(state, movers[0], self.others, self.ignored)
            charges = price(state, movers)
            return Ruling(self.move, paid(after, charges), True, tuple(self.warnings), charges)
        if self.move.kind is MoveKind.ENTER:
            held, door = places.entrance(self.state, self.movers[0], self._destination()[:2])
            ruling = self._moving([Track(self.movers[0], (self.movers[0].base, door))])
            return ruling._replace(after=ruling.after.entered(ruling.after.elements[self.movers[0].id], held))
        tracks = self._tracks()
        if max(track.length for track in tracks) <= TOLERANCE:
            raise IllegalMoveError("move", "this move would leave everything where it is", *self.movers)
        return self._moving(tracks)

    def _destination(self) -> tuple[float, float, float]:
        if self.move.to is None:
            raise IllegalMoveError("move", f"the move of {self.movers[0].label} needs a place to go to", *self.movers)
        return self.move.to

    def _tracks(self) -> list[Track]:
        state, move, movers, first = self.state, self.move, self.movers, self.movers[0]
        if move.kind is MoveKind.SINGLE:
            end = base_at(*self._destination(), first.base.depth)
            start = places.leaving(state, first, end, self.warnings) if first.place else first.base
            return [track_to(first, start, end)]
        if move.kind in (MoveKind.ROAD, MoveKind.GATES):
            if not self.column:
                raise IllegalMoveError("column", "a group follows a road, or passes a gate, only as a column", *movers)
            self.by_road = move.kind is MoveKind.ROAD
            if self.by_road:
                return formations.following_road(state.ground, self.column, move.distance)
            return places.through_gates(state, self.column)
        if state.ground.roads and not all(faces(first.base, one.base) for one in movers):
            raise IllegalMoveError("group move", "a column that is bent round a road can only follow the road", *movers)
        if move.kind is MoveKind.SHUFFLE:
            return formations.shuffling(movers, [one for one in self.others if one.role is not first.role], move)
        if move.kind is MoveKind.COLUMN:
            tracks = formations.forming_column(movers, move.distance, self._can_fall_in)
            going = {track.element.id for track in tracks}
            self.movers = [track.element for track in tracks]
            self.column = self.movers
            for track in tracks:
                check_end(state, track.element, track.end, [one for one in movers if one.id not in going])
            return tracks
        return formations.advancing(movers, move)

    def _can_fall_in(self, track: Track) -> bool:
        try:
            check_pace(track, pace_on(self.state, track))
            check_way(self.state, track, self.others)
            check_end(self.state, track.element, track.end, self.others)
        except IllegalMoveError:
            return False
        return True

    def _moving(self, tracks: list[Track]) -> Ruling:
        state, others = self.state, self.others
        for track in tracks:
            if others or not self.open_ground or not on_table(track.end, state.ground.size):
                check_end(state, track.element, track.end, others)
            if track.element.civilian:
                places.check_denizens(state, track)
        attacks = attacks_made(tracks, others) if others else []
        if self.move.kind is MoveKind.GATES:
            for track in tracks:
                places.check_wheels(state, track.element, track.end)
        else:
            tracks = self._legal_way(tracks)
        return self._carried_out(tracks, attacks)

    def _legal_way(self, tracks: list[Track]) -> list[Track]:
        """These tracks if the way is legal, or else a way round for one element."""
        try:
            self._check_way(tracks)
        except IllegalMoveError as refusal:
            if not self.find_detours or self.move.kind not in FOR_ONE_ELEMENT or refusal.rule not in RULES_OF_THE_WAY:
                raise
            check_zones(self.state, tracks, self.others, self.ignored, on_the_way=False)
            for track in detours(self.state, tracks[0], self.others, self.ignored):
                try:
                    self._check_way([track])
                except IllegalMoveError:
                    continue
                return [track]
            raise
        return tracks

    def _check_way(self, tracks: Sequence[Track]) -> None:
        state = self.state
        if state.ground.roads and self.column and self.move.kind is not MoveKind.ROAD:
            self.by_road = all(along_a_road(state.ground, track) for track in tracks)
        self.paces = [pace_on(state, track, self.by_road or self.open_ground) for track in tracks]
        if not (self.column or self.open_ground):
            check_wide_group(state, tracks, self.paces)
        for track, pace in zip(tracks, self.paces, strict=True):
            check_pace(track, pace)
            if track.element.moves and not self.by_road:
                check_further_move(state, track, pace)
        if self.others or not self.open_ground:
            for track in tracks:
                check_way(state, track, self.others)
            check_zones(state, tracks, self.others, self.ignored)

    def _carried_out(self, tracks: Sequence[Track], attacks: Sequence[Attack]) -> Ruling:
        state = self.state
        moved = [track.travelled(state.moves_made + 1) for track in tracks]
        after = state.with_elements(*moved)
        if state.sacking:
            after = after._replace(sacking=state.sacking.difference(self.move.elements))
        attacks = [one._replace(mover=after.elements[one.mover.id]) for one in attacks]
        defenders = [] if self.open_ground else assaults_made(after, moved, self.warnings)
        after, shifted = conform(after, moved, attacks, self.move.conforms)
        targets = [one.target.id for one in attacks]
        if shifted:
            moved = [after.elements[one.id] for one in moved]
            defenders = assaults_made(after, moved, [])
            targets = [each.target for one in moved for each in contacts_of(after, one) if each.attacker == one.id]
        wet = [(track, pace) for track, pace in zip(tracks, self.paces, strict=False) if pace.river]
        self.warnings += filter(None, (river_warning(state, track, pace) for track, pace in wet))
        charges = self._charges(tracks, bool(attacks or defenders))
        contacts = tuple(dict.fromkeys([*targets, *(one.id for one in defenders)]))
        distance = max(track.length for track in tracks)
        after, warnings = paid(after, charges), tuple(self.warnings)
        return Ruling(self.move, after, True, warnings, charges, distance, contacts, shifted, bool(wet))

    def _charges(self, tracks: Sequence[Track], into_contact: bool) -> tuple[Charge, ...]:
        if self.by_road and self.move.distance >= 0 and not any(one.moves for one in self.movers):
            head = next(track for track in tracks if self.column and track.element is self.column[0])
            full = head.length >= min(pace.allowance for pace in self.paces) - TOUCH
            runs = (run_to_base(head.end, head.end.fx, head.end.fy, one.base) for one in self.others)
            if full or into_contact or any(run <= TOUCH for run in runs):
                return (FREE_ROAD_MOVE,)
        charges = price(self.state, self.movers, into_contact)
        if self.move.kind is MoveKind.GATES:
            return (Charge(len(tracks), "gates", "gate to gate costs 1 PIP for each element"), *charges[1:])
        return charges
