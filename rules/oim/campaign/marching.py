"""Routes, and the march of all forces at once."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import pairwise

from rules.oim.campaign.entries import March, Route
from rules.oim.campaign.hexes import OFF, CampaignMap, Hex, way_text
from rules.oim.campaign.state import IMPULSES, Event, Fate, MapForce, Refused, State
from rules.oim.tables import FACTION_TITLES, HEXES_A_TURN, KIND_TITLES, ForceKind
from rules.phrases import phrase, strung
from rules.problems import Problem
from rules.prose import listed


def route(state: State, entry: Route) -> None:
    force = state.force(entry.force)
    force.route, force.ordered = checked_route(state, force, entry.hexes), True
    orders = f"is to march {way_text(force.route)}" if force.route else f"is to stay at {force.hex}"
    state.tell(f"{force} {orders}.")


def checked_route(state: State, force: MapForce, text: str) -> tuple[Hex, ...]:
    """The hexes that `force` would enter. The route may begin with the hex where it stands."""
    hexes = state.map.read(text)
    hexes = hexes[1:] if hexes[:1] == (force.hex,) else hexes
    if len(hexes) > (left := state.steps_left(force)):
        limit = f"a {KIND_TITLES[force.kind]} marches {HEXES_A_TURN[force.kind]} a turn"
        if state.impulse:
            limit += f", and has {left} left in this one"
        raise Refused(f"the route of {force} has {len(hexes)} hexes, but {limit}")
    for problem in route_problems(state.map, (force.hex, *hexes)):
        raise Refused(f"{force} {problem.message}")
    return hexes


def route_problems(area: CampaignMap, way: Iterable[Hex]) -> Iterator[Problem]:
    for here, there in pairwise(way):
        if here == OFF:
            reason = "a force that leaves the map cannot come back"
        elif there == OFF and not area.on_edge(here):
            reason = "that hex is not on the edge of the map"
        elif there in area.impassable:
            reason = "that hex is impassable"
        elif there != OFF and there not in area.neighbours(here):
            reason = f"they are not adjacent; from {here} it can reach {listed(map(str, area.neighbours(here)), 'or')}"
        else:
            continue
        yield Problem(rule="step", message=f"cannot go from {here} to {there}: {reason}")


def march(state: State, _: March) -> None:
    """Move everyone, impulse by impulse, until enemies meet or the turn ends. A force with no orders is to stay."""
    if waiting := [FACTION_TITLES[each] for each in state.setup.factions if each not in state.formed_ps]:
        raise Refused(f"{listed(waiting)} must form forces first")
    forces = list(state.forces.values())
    if not state.impulse:
        for force in forces:
            force.trail = ()
    ways = {force.key: [force.hex] for force in forces}
    met = claim_hexes(state)
    rolls: list[str] = []
    while state.impulse < IMPULSES and not met:
        state.impulse += 1
        state.clock += 1
        for force in _movers(state, rolls):
            ways[force.key].append(force.route[0])
            step(state, force, force.route[0], force.route[1:])
        met = claim_hexes(state)
    for force in forces:
        force.route, force.ordered = force.route[: state.steps_left(force)], True
        if len(ways[force.key]) > 1:
            marched = phrase("{force} marched {way}.", force=force, way=way_text(ways[force.key]))
            text = strung([marched, farewell(force)])
            state.events.append(Event(state.entry, state.turn, text, {force.faction: text}, is_march=True))
    for roll in rolls:
        state.tell(roll)


def step(state: State, force: MapForce, to: Hex, rest: tuple[Hex, ...] = ()) -> None:
    force.trail += (force.hex,)
    force.came_from, force.hex, force.arrived, force.route = force.hex, to, state.clock, rest
    if to == OFF:
        state.remove(force, Fate.GONE)


def farewell(force: MapForce) -> str:
    if force.hex != OFF:
        return ""
    return phrase("It is out of the game, and its {ps} PS do not count as lost.", ps=force.ps)


def claim_hexes(state: State) -> bool:
    """A side takes each hex where it stands with no enemy. Says whether enemies share any hex."""
    met = False
    for hex, stack in state.stacks().items():
        if state.contested(stack):
            met = True
        elif hex not in state.contacts:
            state.holders[hex] = state.side(stack[0])
            for force in stack:
                secret = state.setup.player(force.faction).secret
                if secret and secret.hex == hex and state.turn <= (secret.by_turn or state.turn):
                    state.reached_secret.add(force.faction)
    return met


def end_turn(state: State) -> None:
    for force in state.forces.values():
        force.route, force.ordered = (), False
    if state.turn == state.setup.turns:
        state.over = True
        state.tell_all(phrase("That was the last turn: the campaign is over."))
    else:
        state.tell(f"Turn {state.turn} is over.")
        state.turn, state.impulse = state.turn + 1, 0


def _movers(state: State, rolls: list[str]) -> list[MapForce]:
    """Who steps in this impulse. Of enemies who would swap hexes, one side stays where it is and is met there."""
    crossings: dict[tuple[Hex, Hex], list[MapForce]] = {}
    for force in state.forces.values():
        if force.route and force.steps_in(state.impulse):
            crossings.setdefault((force.hex, force.route[0]), []).append(force)
    for here, there in sorted(crossings):
        going, coming = crossings[here, there], crossings.get((there, here))
        if here < there and coming and state.contested(going + coming):
            slow = {force.hex for force in going + coming if force.kind is ForceKind.DIVISION}
            if len(slow) == 1:
                meeting, why = slow.pop(), "the hex of the slower"
            else:
                meeting, why = _die(state, here, there), "by the die"
            crossings[(here, there) if meeting == here else (there, here)] = []
            rolls.append(f"{going[0]} and {coming[0]} would swap hexes, so they meet at {meeting}, {why}.")
    return [force for group in crossings.values() for force in group]


def _die(state: State, here: Hex, there: Hex) -> Hex:
    """A hash, as it is the same in every version of Python, and whatever else was rolled or undone."""
    throw = f"{state.setup.seed or 0} {state.turn} {state.impulse} {here} {there}"
    return (here, there)[sha256(throw.encode()).digest()[0] % 2]
