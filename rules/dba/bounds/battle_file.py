"""A history as a battle file, and back. The file's elements show the table as it stands, and its log how it got so."""

from collections.abc import Iterator
from math import dist

from rules.dba.armies.troops import civilians
from rules.dba.battle import Battle, changed
from rules.dba.board import TOLERANCE
from rules.dba.bounds.actions import FreePlace, PlaceFreely, SetProgress
from rules.dba.bounds.by_hand import progress_of, put, with_progress
from rules.dba.bounds.history import History
from rules.dba.bounds.log import action_of, entry_of
from rules.dba.editions import Edition
from rules.dba.elements import FORWARD
from rules.dba.features.feature import rounded
from rules.dba.play.bases import base_at, turn_between
from rules.dba.play.start import CIVILIANS_DEPTH, FOLLOWERS, require_possible, state_of
from rules.dba.play.state import Element, State
from rules.dba.record import Civilians, Play, Position, Progress, Start
from rules.dba.side import Element as StoredElement
from rules.dba.side import Place, Role
from rules.errors import InputError, note, within
from rules.prose import counted, listed

_DIGITS = 6


def require_playable(battle: Battle) -> None:
    if battle.edition is not Edition.V3:
        raise InputError(
            f"this is a battle of DBA {battle.edition}, of which we cover only the set-up and the odds; "
            "the battle itself is refereed for 3.0"
        )


def table_state(battle: Battle) -> State:
    """The state that a file's elements and `play` show, whatever its log says. It may be one that cannot be."""
    require_playable(battle)
    state = state_of(battle)
    if not battle.play:
        return state
    with within("play"):
        for one in battle.play.civilians:
            state = _with_civilians(state, one)
        return with_progress(state, battle.play)


def starting_battle(battle: Battle) -> Battle:
    """The battle before the first entry of its log."""
    start = battle.play.start if battle.play else None
    if not start:
        return battle
    for role, elements in zip(Role, (start.defender, start.invader), strict=True):
        if len(elements) != (now := len(battle.side(role).elements)):
            raise InputError(
                f"play, start: the {role} starts with {counted(len(elements), 'element')} and now has {now}; "
                "mark a destroyed element with place: lost, or delete the start and the log"
            )
        battle = changed(battle, role, elements=elements)
    position = {key: getattr(start, key) for key in Position.model_fields}
    return battle.model_copy(update={"play": None if Position(**position) == Position() else Play(**position)})


def replayed(battle: Battle) -> History:
    """Where the table differs from the end of the log, it is taken to have been rearranged by hand."""
    if not (battle.play and battle.play.start):
        return History(battle, require_possible(table_state(battle)))
    start = starting_battle(battle)
    require_playable(start)
    with within("play, start"):
        history = History(start, require_possible(table_state(start)))
    for number, entry in enumerate(battle.play.log, 1):
        with within(f"play, log, entry {number}"):
            history = history.then(action_of(history.state, entry))
    return _caught_up(history, require_possible(table_state(battle)))


def battle_of(history: History) -> Battle:
    """The table as it stands, with its start and its log. The set-up's score and reasons no longer hold."""
    start, state = history.battle, history.state
    if not history.actions:
        return start
    battle = start
    for role in Role:
        stored = start.side(role).elements
        army = [one for one in state.elements if one.role is role and not one.civilian]
        elements = tuple(
            _stored(history.start.elements[now.id], now, was) for now, was in zip(army, stored, strict=True)
        )
        battle = changed(battle, role, elements=elements, edge=state.ground.edges[role])
        battle = changed(battle, role, score=None, by_play=None, groups=(), notes=())
    began = {key: getattr(start.play, key) for key in Position.model_fields} if start.play else {}
    play = Play(
        **dict(progress_of(state)),
        civilians=tuple(_civilians_away(state)),
        start=Start(**began, defender=start.side(Role.DEFENDER).elements, invader=start.side(Role.INVADER).elements),
        log=tuple(map(entry_of, history.states, history.actions)),
    )
    return battle.model_copy(update={"play": play})


def _stored(first: Element, now: Element, stored: StoredElement) -> StoredElement:
    fields = _whereabouts(now)
    if now.place is not Place.LANDING:
        fields["lands_at"] = None
    if now.troop is not first.troop:
        fields |= {"type": now.troop.code, "depth": round(now.base.depth, _DIGITS)}
    return stored.model_copy(update=fields)


def _whereabouts(element: Element) -> dict[str, object]:
    if element.place:
        return {"front": None, "facing": None, "place": element.place}
    facing = round(element.base.facing, _DIGITS) % 360
    return {"front": rounded([element.base.front], _DIGITS)[0], "facing": facing, "place": None}


def _civilians_away(state: State) -> Iterator[Civilians]:
    """A camp that its garrison has left is empty, which a reader could not otherwise tell."""
    for one in state.elements:
        if one.civilian and one.place in (None, Place.LOST):
            yield Civilians.model_validate({"side": one.role, "type": one.troop.code} | _whereabouts(one))
    for held in state.strongholds():
        has_followers = any(one.troop is FOLLOWERS and one.role is held.owner for one in state.elements)
        if held.place is Place.CAMP and not has_followers and not state.occupant(held):
            yield Civilians(side=held.owner, type=FOLLOWERS.code, place=Place.LOST)


def _with_civilians(state: State, given: Civilians) -> State:
    troop = civilians(given.type, Edition.V3)
    home = state.ground.stronghold(Place.CAMP if troop is FOLLOWERS else Place.CITY, given.side)
    if not home or home.owner is not given.side:
        raise InputError(f"the {given.side} has no {'camp' if troop is FOLLOWERS else 'city'}, and so no {troop}")
    if given.place not in (None, Place.LOST, home.place):
        raise InputError(f"the {troop} can be in their {home.place}, in the open or lost, and nowhere else")
    own = [one for one in state.elements if one.role is given.side]
    element = next((one for one in own if one.troop is troop), None)
    if not element:
        element = Element(len(state.elements), given.side, len(own) + 1, troop, base_at(0, 0, 0, CIVILIANS_DEPTH))
        state = state._replace(elements=(*state.elements, element))
    facing = FORWARD[state.ground.edges[given.side]] if given.facing is None else given.facing
    return state.with_elements(
        put(state, FreePlace(element.id, (*given.front, facing) if given.front else None, given.place))
    )


def _caught_up(history: History, table: State) -> History:
    """The history with whatever free placement brings it to the table that the file shows."""
    shown = {(one.role, one.troop if one.civilian else one.number): one for one in table.elements}
    pairs = ((one, shown.get((one.role, one.troop if one.civilian else one.number))) for one in history.state.elements)
    moved = [(one, now) for one, now in pairs if now and not _is_as_shown(one, now)]
    actions: list[PlaceFreely | SetProgress] = []
    if moved:
        labels = listed(one.label for one, _ in moved)
        note(f"The log does not end with {labels} as the file shows, so we take that as placed by hand.")
        actions.append(PlaceFreely(tuple(_spot(one, now) for one, now in moved)))
    progress: Progress = progress_of(table)
    if _without_phase(progress) != _without_phase(progress_of(history.state)):
        note("The log does not end at the point of the battle that the file gives, so we take that as set by hand.")
        # A camp that has been sacked must be open ground before anyone is put there.
        actions.insert(0 if table.lost_camps - history.state.lost_camps else len(actions), SetProgress(progress))
    for action in actions:
        history = history.then(action)
    return history


def _without_phase(progress: Progress) -> Progress:
    """A table alone cannot tell whether any shooting is left."""
    return progress.model_copy(update={"phase": "combat"}) if progress.phase == "shooting" else progress


def _is_as_shown(element: Element, shown: Element) -> bool:
    if element.place is not shown.place or element.troop is not shown.troop:
        return False
    is_turned = abs(turn_between(element.base.facing, shown.base.facing)) > TOLERANCE
    return bool(element.place) or not (is_turned or dist(element.base.front, shown.base.front) > TOLERANCE)


def _spot(element: Element, shown: Element) -> FreePlace:
    to = None if shown.place else (*shown.base.front, shown.base.facing)
    return FreePlace(element.id, to, shown.place, None if shown.troop is element.troop else shown.troop)
