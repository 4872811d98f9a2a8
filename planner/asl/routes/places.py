"""The targets of a route and the steps of a path, as players write them: `H8`, `H8@foxhole`, `S3@cover`, `south`."""

import re

from rules.asl.map.hexes import Lane, Location, OffMap
from rules.asl.movement.fortifications import in_the_clear, posts_in
from rules.asl.movement.walk import Stop
from rules.asl.posts import InCover, Post, Stand, inside, is_inside, past_wire, plain
from rules.asl.situation import Situation
from rules.errors import InputError, within
from rules.names import choose, quote

MOST_TARGETS = 100
_IN, _OUT, _PAST_WIRE, _COVER = "foxhole", "out", "past-wire", "cover"
_WORDS = {word: word for word in (_IN, _OUT, _PAST_WIRE, _COVER)} | {"trench": _IN, "in": _IN, "off-wire": _PAST_WIRE}
_WITH_WORD = re.compile(r"(.+)@\s*([a-z][-a-z ]*)", re.IGNORECASE)
_OFF_EDGE = "off:"


def read_goals(situation: Situation, text: str) -> tuple[Stand, ...]:
    """Locations between commas, of which any will do, or an edge to leave by."""
    names = [name.strip() for name in re.split(r"(?i)[,;]|\sor\s", text) if name.strip()] or [text]
    with within("the target"):
        if len(names) > MOST_TARGETS:
            raise InputError(f"{len(names)} places are named; the most is {MOST_TARGETS}")
        return tuple(dict.fromkeys(_goal(situation, name) for name in names))


def read_stop(situation: Situation, text: str) -> Stop:
    """One entry of a path."""
    if "/" in text:
        if not situation.rules.bypass:
            raise InputError(f"this is a bypass, and {situation.rules.title} have none")
        return situation.map.lane(text)
    both = _WITH_WORD.fullmatch(text.strip())
    place = situation.map.start(both[1] if both else text)
    if isinstance(place, OffMap):
        return OffMap(_OFF_EDGE + place.name.removeprefix(_OFF_EDGE), ())
    situation.require_playable(place)
    word = choose(both[2], _WORDS, "word after @") if both else None
    if word == _COVER:
        return InCover(*place)
    if word in (_IN, _PAST_WIRE):
        post = inside(place) if word == _IN else past_wire(place)
        if post not in posts_in(situation, place):
            raise InputError(f"{situation.map.name(place)} has no {'foxhole or trench' if word == _IN else 'wire'}")
        return post
    return in_the_clear(situation, place) if word == _OUT else place


def goal_name(situation: Situation, goal: Stand) -> str:
    """What the JSON calls a target: a location's name, or an edge's."""
    name = situation.map.name(plain(goal))
    return name.removeprefix(_OFF_EDGE) if isinstance(goal, OffMap) and not name[-1].isdigit() else name


def goal_words(situation: Situation, goal: Stand) -> str:
    """What a sentence calls it."""
    name = goal_name(situation, goal)
    if isinstance(goal, OffMap):
        return (
            f"the exit at {name.removeprefix(_OFF_EDGE)}"
            if name.startswith(_OFF_EDGE)
            else f"the exit on the {name} edge"
        )
    if isinstance(goal, Post):
        return (
            f"the {situation.entrenchments[plain(goal)].kind} in {name}" if is_inside(goal) else f"{name} past its wire"
        )
    return name


def locations_of(situation: Situation, goal: Stand) -> list[Location]:
    """The location of a target, or those from which an edge is left."""
    place = situation.map.start(goal.name) if isinstance(goal, OffMap) else plain(goal)
    return [Location(hex) for hex in place.entries] if isinstance(place, OffMap) else [place]


def _goal(situation: Situation, text: str) -> Stand:
    stop = read_stop(situation, text)
    if isinstance(stop, Lane):
        raise InputError(f"{quote(text)} is a hexside, and no route ends in bypass (A4.3)")
    return plain(stop) if isinstance(stop, InCover) else stop
