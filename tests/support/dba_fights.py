"""Small positions for the tests of shooting and close combat. The defender is south, and the invader north."""

from rules.dba.battle import Battle
from rules.dba.bounds.battle_file import table_state
from rules.dba.bounds.due import next_action
from rules.dba.bounds.sequence import act
from rules.dba.fighting.close_combat import combats
from rules.dba.fighting.events import Destroyed
from rules.dba.fighting.results import settle
from rules.dba.play.start import require_possible
from rules.dba.play.state import Phase


def square(kind, west, south, east, north, **more):
    return {"kind": kind, "outline": corners(west, south, east, north), **more}


def corners(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]


def river(y, width=0.5):
    return {"kind": "river", "line": [[0, y], [15, y]], "width": width}


def _element(text):
    """`4Bd 7 5`, with a facing after it if it does not face the enemy; or `Sp fort`. A star marks the general."""
    code, *rest = text.split()
    element = {"type": code.rstrip("*"), "general": code.endswith("*")}
    if len(rest) == 1:
        return element | {"place": rest[0]}
    return element | {"front": rest[:2], "facing": rest[2] if rest[2:] else None}


def battle(defender, invader, *features, camps=(), **play):
    sides = {
        role: {"edge": edge, "elements": [_element(one) for one in text.split(",")], "camp": dict(camps).get(role)}
        for role, edge, text in (("defender", "south", defender), ("invader", "north", invader))
    }
    return Battle.model_validate({"features": features, "play": play or None, **sides})


def table(*args, **kwargs):
    """The elements' ids count from 0 through the defender's, and on through the invader's."""
    return require_possible(table_state(battle(*args, **kwargs)))


def fought(state, dice, element=0, long_recoil=False):
    """The state and the events after the close combat of one element. The mover's die comes first."""
    return settle(state, combat_of(state, element), dice, long_recoil)


def spot(state, element):
    """Its front and facing, or its place."""
    one = state.elements[element]
    return one.place or tuple(round(number, 3) for number in one.base[:3])


def deaths(events):
    return {event.element.id: event.cause.name for event in events if isinstance(event, Destroyed)}


def combat_of(state, element):
    """The first close combat in which an element rolls."""
    return next(fight for fight in combats(state) if element in fight.ids)


def finish_bound(state, random):
    """The state once the next bound begins or the battle is over, with no more moves made."""
    bound = state.bound
    while state.bound == bound and state.phase is not Phase.OVER:
        step = act(state, next_action(state, random))
        assert step.legal, step.problems
        state = step.state
    return state
