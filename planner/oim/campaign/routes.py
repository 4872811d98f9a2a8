"""Other ways to give a route than hex by hex: by its goal, by clicks, or in a player's message."""

import re

from planner.oim.campaign.campaigns import Campaign
from planner.oim.campaign.graph import shortest_way
from rules.errors import InputError, within
from rules.names import quote
from rules.oim.armies.army import MOST_FORCES
from rules.oim.campaign.entries import Route
from rules.oim.campaign.hexes import OFF, hexes_text
from rules.oim.campaign.state import Refused
from rules.oim.tables import FACTION_TITLES, faction_named

_NO_ORDER = re.compile(r"\W*|\s*(```|#).*")


def route_towards(campaign: Campaign, force: str, goal: str) -> Campaign:
    """With a force's route set to this turn's part of a shortest way to `goal`."""
    area, found = campaign.setup.map, campaign.state.force(force)
    way = shortest_way(area, [found.hex], area.read_one(goal))
    return campaign.after(Route(force=force, hexes=hexes_text(way[1 : campaign.state.steps_left(found) + 1])))


def route_through(campaign: Campaign, force: str, clicked: str) -> Campaign:
    """With a force's route led on towards a hex, or cut back to one that it has. Its last hex is taken off again.

    A run of clicks for one force makes one entry.
    """
    area, found = campaign.setup.map, campaign.state.force(force)
    hex, way = area.read_one(clicked), [found.hex, *(each for each in found.route if each != OFF)]
    if hex == way[-1]:
        way = way[: way.index(hex)]
    elif hex in way:
        way = way[: way.index(hex) + 1]
    else:
        room = campaign.state.steps_left(found) - len(way) + 1
        way += shortest_way(area, way[-1:], hex)[1 : max(room, 1) + 1]
    last = campaign.log[-1]
    if isinstance(last, Route) and last.force == str(found.key):
        campaign = campaign.at(len(campaign.log) - 1)
    return campaign.after(Route(force=str(found.key), hexes=hexes_text(way[1:])))


def staying(campaign: Campaign, faction: str) -> Campaign:
    """With an order to stay for each of a faction's forces that still owes one."""
    own = campaign.setup.player(faction_named(faction)).faction
    if not (owing := campaign.state.owing(own)):
        raise Refused(f"no orders are due from {FACTION_TITLES[own]}")
    for force in owing:
        campaign = campaign.after(Route(force=str(force.key)))
    return campaign


def routes_in(campaign: Campaign, faction: str, message: str) -> Campaign:
    """With a player's routes, a line each such as `Cr1: 2,2 3,2`. He can order only his own forces."""
    own = campaign.setup.player(faction_named(faction)).faction
    lines = [(number, line) for number, line in enumerate(message.splitlines(), 1) if not _NO_ORDER.fullmatch(line)]
    if not 0 < len(lines) <= MOST_FORCES:
        raise InputError("give a line for each force, such as 'Cr1: 2,2 3,2'")
    for number, line in lines:
        line = " ".join(line.split()).lstrip(">*•- ")
        name, between, hexes = line.rpartition(":") if ":" in line else line.partition(" ")
        with within(f"line {number}"):
            if not between:
                raise InputError(f"{quote(line)} should read like 'Cr1: 2,2 3,2' or 'Cr1: stay'")
            force = campaign.state.force(name, own)
            campaign = campaign.after({"do": "route", "force": str(force.key), "hexes": hexes})
    return campaign
