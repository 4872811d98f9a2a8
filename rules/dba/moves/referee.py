"""The referee of tactical moves: whether a move is legal, what it costs, and the state after it."""

from collections.abc import Sequence
from math import isfinite

from rules.dba.board import TOLERANCE
from rules.dba.moves import formations, places
from rules.dba.moves.attacks import Attack, assaults_made, attacks_made
from rules.dba.moves.conforming import conform
from rules.dba.moves.detours import detours
from rules.dba.moves.going import (
    Pace,
    along_a_road,
    check_further_move,
    check_pace,
    check_wide_group,
    has_dismounted,
    pace_on,
    river_warning,
)
from rules.dba.moves.groups import as_column, connected
from rules.dba.moves.move import Charge, IllegalMoveError, Move, MoveKind, Ruling, warning
from rules.dba.moves.obstacles import check_end, check_way
from rules.dba.moves.pips import FREE_ROAD_MOVE, price
from rules.dba.moves.surroundings import corridor_of, ground_is_open, troops_by, troops_in_reach
from rules.dba.moves.tracks import Track, track_to
from rules.dba.moves.zones import check_zones
from rules.dba.play.bases import TOUCH, base_at, faces, on_table, run_to_base, touch
from rules.dba.play.contacts import contacts_of, in_frontal_combat
from rules.dba.play.state import Element, Phase, State
from rules.dba.play.threat_zones import threatened_by
from rules.dba.side import Place
from rules.problems import Problem
from rules.prose import counted, listed

_FOR_ONE_ELEMENT = (MoveKind.SINGLE, MoveKind.DISMOUNT, MoveKind.ENTER)
_WIDEST_WHEEL = 180
_BEYOND_ANY_TABLE = 1000


def judge(state: State, move: Move, find_detours: bool = True) -> Ruling:
    """Judge a move by the side whose bound it is. While `state.pips` is None, any price can be paid.

    Without `find_detours` one element goes only the straight way, which is quicker to refuse.
    """
    try:
        movers = _movers(state, move)
        if move.kind is MoveKind.LAND:
            return Ruling(move, places.landed(state, movers, move.landing), legal=True)
        ruling = _Judging(state, move, movers, find_detours).ruling()
    except IllegalMoveError as error:
        return Ruling(move, state, legal=False, problems=(error.problem,))
    if state.pips is not None and ruling.pips > state.pips:
        reasons = listed(charge.reason for charge in ruling.charges)
        message = f"the move costs {counted(ruling.pips, 'PIP')}, and the {state.to_move} has {state.pips}: {reasons}"
        problem = IllegalMoveError("PIPs", message, *movers).problem
        return Ruling(move, state, legal=False, problems=(problem,), charges=ruling.charges)
    return ruling


def _movers(state: State, move: Move) -> list[Element]:
    """The elements of a move that is well formed and made in its turn."""
    ids = move.elements
    if not ids or len(set(ids)) < len(ids) or min(ids) < 0 or max(ids) >= len(state.elements):
        raise IllegalMoveError("move", "a move needs one or more elements of this battle, each named once")
    numbers = (move.distance, move.degrees, move.onward, *(move.to or ()), *(n for pose in move.landing for n in pose))
    if not isfinite(sum(numbers)) or max(map(abs, numbers)) > _BEYOND_ANY_TABLE or abs(move.degrees) > _WIDEST_WHEEL:
        raise IllegalMoveError("move", f"a move must stay on the table, and wheel {_WIDEST_WHEEL} degrees at most")
    movers = [state.elements[index] for index in ids]
    if move.kind is MoveKind.LAND and state.phase is not Phase.LANDING:
        raise IllegalMoveError("sequence", "a landing party arrives only at the start of its side's first bound")
    if move.kind is not MoveKind.LAND and state.phase is not Phase.MOVES:
        raise IllegalMoveError("sequence", "moves are made after the PIP die is rolled, and before any shooting")
    for one in movers:
        if one.role is not state.to_move:
            raise IllegalMoveError("sequence", f"{one.label} cannot move in the {state.to_move}'s bound", one)
    if move.kind in _FOR_ONE_ELEMENT and len(movers) > 1:
        rule = "a group may only advance, wheel, shift sideways to line up, form a column or follow a road"
        raise IllegalMoveError("group move", rule, *movers)
    return movers


class _Judging:
    """One move on its way through the rules. Each step raises `IllegalMoveError` if the move breaks one."""

    def __init__(self, state: State, move: Move, movers: list[Element], find_detours: bool) -> None:
        self.state, self.move, self.movers, self.find_detours = state, move, movers, find_detours
        self.warnings: list[Problem] = []
        self.others, self.open_ground = self._surroundings()
        self.column = movers if len(movers) == 1 else as_column(state.ground, movers)
        self.by_road = False
        self.paces: list[Pace] = []

    def ruling(self) -> Ruling:
        self._check_free_to_move()
        if self.move.kind is MoveKind.DISMOUNT:
            return self._dismounting()
        if self.move.kind is MoveKind.ENTER:
            held, door = places.entrance(self.state, self.movers[0], self._destination()[:2])
            ruling = self._moving([Track(self.movers[0], (self.movers[0].base, door))])
            return ruling._replace(after=places.entered(ruling.after, ruling.after.elements[self.movers[0].id], held))
        tracks = self._tracks()
        if max(track.length for track in tracks) <= TOLERANCE:
            raise IllegalMoveError("move", "this move would leave everything where it is", *self.movers)
        return self._moving(tracks)

    def _surroundings(self) -> tuple[list[Element], bool]:
        """The other elements that could matter to the move, and whether it is known that no terrain does."""
        state, move, movers = self.state, self.move, self.movers
        if move.kind is MoveKind.ADVANCE and not move.degrees and move.distance >= 0:
            corridor = corridor_of(movers, move.distance + move.onward)
            return troops_by(state, corridor, movers), ground_is_open(state, corridor, movers[0])
        if move.kind in (MoveKind.GATES, MoveKind.ENTER) or movers[0].place:
            return [one for one in state.standing() if one.id not in move.elements], False
        return troops_in_reach(state, movers), False

    def _check_free_to_move(self) -> None:
        state, movers = self.state, self.movers
        enemies = [one for one in self.others if one.role is not state.to_move]
        for one in movers:
            if one.place and (one.place in (Place.LOST, Place.LANDING) or self.move.kind is not MoveKind.SINGLE):
                inside = state.stronghold_of(one)
                why = f"is in {inside.label}, and can only leave it by itself" if inside else "is not on the table"
                raise IllegalMoveError("garrison", f"{one.label} {why}", one)
            if one.id in state.sacking:
                message = f"{one.label} is sacking the city, and cannot move until its side rolls 5 or 6 for PIPs"
                raise IllegalMoveError("sack", message, one)
            if has_dismounted(one):
                raise IllegalMoveError("dismounting", f"{one.label} has spent this bound dismounting", one)
            if (enemies or not self.open_ground) and in_frontal_combat(state, one, enemies):
                raise IllegalMoveError("close combat", f"{one.label} is in close combat, and cannot break off", one)
        if len(movers) > 1:
            if not self.column and len(parts := connected(state.ground, movers)) > 1:
                rule = "a group faces one way, and each element touches another edge to edge and corner to corner"
                apart = parts[0][0], parts[1][0]
                raise IllegalMoveError("group", f"{apart[0].label} is not joined to {apart[1].label}; {rule}", *apart)
            if len({one.ally for one in movers}) > 1:
                self.warnings.append(warning("allies", "allies should not move in a group with the main army", *movers))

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
            self._check_gates(tracks)
        else:
            tracks = self._legal_way(tracks)
        return self._carried_out(tracks, attacks)

    def _check_gates(self, tracks: Sequence[Track]) -> None:
        for one in self.movers:
            if one.moves:
                raise IllegalMoveError("further moves", f"{one.label} has already moved in this bound", one)
            if threats := threatened_by(self.state, one):
                message = f"{one.label} is in the threat zone of {threats[0].label}, and cannot leave by the gate"
                raise IllegalMoveError("threat zone", message, one, threats[0])

    def _legal_way(self, tracks: list[Track]) -> list[Track]:
        """These tracks if the way is legal, or else a way round for one element."""
        try:
            self._check_way(tracks)
        except IllegalMoveError as refusal:
            if not self.find_detours or self.move.kind not in _FOR_ONE_ELEMENT or refusal.rule == "further moves":
                raise
            check_zones(self.state, tracks, self.others, on_the_way=False)
            for track in detours(self.state, tracks[0], self.others):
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
            check_zones(state, tracks, self.others)

    def _carried_out(self, tracks: Sequence[Track], attacks: Sequence[Attack]) -> Ruling:
        state = self.state
        moved = [self._after(track) for track in tracks]
        after = state.with_elements(*moved)
        attacks = [one._replace(mover=after.elements[one.mover.id]) for one in attacks]
        defenders = [] if self.open_ground else assaults_made(after, moved, self.warnings)
        after, shifted, enemy_chooses = conform(after, moved, attacks, self.move.conforms)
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
        found = tuple(self.warnings), charges, distance, contacts, shifted, enemy_chooses, bool(wet)
        return Ruling(self.move, self._paid(after, charges), True, *found)

    def _after(self, track: Track) -> Element:
        one = track.element
        return Element(
            one.id,
            one.role,
            one.number,
            one.troop,
            track.end,
            general=one.general,
            ally=one.ally,
            dismounts_to=one.dismounts_to,
            moves=one.moves + 1,
            moved=one.moved + max(track.length, TOLERANCE),
            by_road=self.by_road,
            order=self.state.moves_made + 1,
        )

    def _charges(self, tracks: Sequence[Track], into_contact: bool) -> tuple[Charge, ...]:
        if self.by_road and self.move.distance >= 0 and not any(one.moves for one in self.movers):
            head = next(track for track in tracks if self.column and track.element is self.column[0])
            full = head.length >= min(pace.allowance for pace in self.paces) - TOUCH
            if full or any(run_to_base(head.end, head.end.fx, head.end.fy, one.base) <= TOUCH for one in self.others):
                return (FREE_ROAD_MOVE,)
        charges = price(self.state, self.movers, into_contact)
        if self.move.kind is MoveKind.GATES:
            return (Charge(len(tracks), "gates", "gate to gate costs 1 PIP for each element"), *charges[1:])
        return charges

    def _paid(self, after: State, charges: Sequence[Charge]) -> State:
        left = None if after.pips is None else after.pips - sum(charge.pips for charge in charges)
        return after._replace(pips=left, moves_made=after.moves_made + 1)

    def _dismounting(self) -> Ruling:
        state, (element,) = self.state, self.movers
        foot, base = element.dismounts_to, element.base
        if foot is None:
            message = f"{element.label} cannot dismount; only a type that its army list marks with // may"
            raise IllegalMoveError("dismounting", message, element)
        if element.moves:
            raise IllegalMoveError(
                "dismounting", f"{element.label} has moved, and dismounting is a whole move", element
            )
        enemies = [one for one in self.others if one.role is not element.role and touch(base, one.base)]
        if threats := enemies + threatened_by(state, element):
            message = f"{element.label} cannot dismount in contact with {threats[0].label}, or in its threat zone"
            raise IllegalMoveError("dismounting", message, element, threats[0])
        on_foot = base_at(base.x, base.y, base.facing, foot.depths(state.ground.scale)[0])
        check_end(state, element, on_foot, self.others)
        changed = element._replace(troop=foot, base=on_foot, dismounts_to=None, moves=1, order=state.moves_made + 1)
        charges = price(state, self.movers)
        return Ruling(self.move, self._paid(state.with_elements(changed), charges), legal=True, charges=charges)
