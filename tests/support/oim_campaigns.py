"""Small campaigns for tests, and a player who gives random orders.

The map is 7 by 7 with even columns shifted down, so 3,3 touches 3,2 3,4 2,2 2,3 4,2 and 4,3. All factions use the small
lists: a Patrol needs 3 PS and has cohesion 6, and a Corps needs 10 PS and is formed here with a roster of 12.
"""

import math
import random
from functools import cache

from planner.files import validate
from planner.oim.campaign import Campaign, Refused, Setup
from rules.oim.campaign.contacts import ways_out
from tests.support.oim_lists import kit

PATROL = {"list": "Patrol"}
CORPS = {"list": "Corps", "take": ["Colonel"], "regiments": ["Cavalry", "Cavalry", "Dragoons"]}
_ROSTERS = {"division": CORPS, "skirmish": PATROL}
_CORNERS = {"crown": "1,1", "muscovy": "7,1", "ottomans": "1,7", "cossacks": "7,7"}


@cache
def small_lists():
    return kit().holdings.lists


def game(secrets=None, area=None, settings=None, **armies):
    """A campaign from armies such as `crown="division 20 at 3,3; skirmish 6 at 3,3 alone"`.

    A force that is `alone` has no cards.
    """
    forces = {faction: [one.split() for one in text.split(";")] for faction, text in armies.items()}
    players = [
        {"faction": faction, "starts": [words[3] for words in own], "secret": (secrets or {}).get(faction)}
        for faction, own in forces.items()
    ]
    setup = {"seed": 1, "map": {"columns": 7, "rows": 7} | (area or {}), "players": players} | (settings or {})
    campaign = Campaign.start(validate(setup, Setup))
    for faction, own in forces.items():
        placed = [
            {"name": f"{faction} no {number}", "ps": ps, "at": at} | ({"kind": kind} if alone else _ROSTERS[kind])
            for number, (kind, ps, _, at, *alone) in enumerate(own, 1)
        ]
        campaign = campaign.after({"do": "form", "faction": faction, "lists": small_lists(), "forces": placed})
    return campaign


def do(campaign, what, **fields):
    return campaign.after({"do": what, **fields})


def march(campaign, **routes):
    for tag, hexes in routes.items():
        campaign = do(campaign, "route", force=tag, hexes=hexes)
    return do(campaign, "march")


def fight(campaign, hex, winner=None, victory="tactical", **lost):
    return do(campaign, "result", hex=hex, winner=winner, victory=winner and victory, lost=lost)


def hexes(campaign):
    return {force.tag: str(force.hex) for force in campaign.report().forces}


def strengths(campaign):
    return {force.tag: force.ps for force in campaign.report().forces}


def waiting(campaign):
    return [(str(each.hex), each.waits_for, *each.forces) for each in campaign.report().contacts]


def account(campaign, faction):
    return next(each for each in campaign.report().standings if each.faction == faction)


def random_start(rng, size=5, mixed=False):
    """Four factions in the corners of a small map, so that they soon meet. If `mixed`, half have no cards."""
    armies = {}
    for faction, corner in _CORNERS.items():
        at = corner.replace("7", str(size))
        sizes = [f"division {rng.randint(12, 22)}" for _ in range(rng.randint(1, 2))]
        sizes += [f"skirmish {rng.randint(3, 8)}" for _ in range(rng.randint(1, 2))]
        armies[faction] = "; ".join(
            f"{each} at {at}{' alone' if mixed and rng.random() < 0.5 else ''}" for each in sizes
        )
    rules = {"least_ps": {"skirmish": 3, "division": 10}, "adjacent_retreat": True} if mixed else {}
    return game(
        area={"columns": size, "rows": size, "impassable": "3,2"},
        settings={"seed": rng.randrange(99)} | rules,
        **armies,
    )


def random_play(campaign, seed, steps, mildness=1):
    """Yields the campaign after each order that it accepts. With more `mildness`, forces last longer."""
    rng = random.Random(seed)
    for _ in range(steps):
        if not campaign.state.forces:
            return
        try:
            campaign = _random_order(campaign, rng, mildness)
        except Refused:
            continue
        yield campaign


def _random_order(campaign, rng, mildness):
    state = campaign.state
    if rng.random() < 0.03 and len(campaign.log) > 4:
        return campaign.undo(rng.randint(max(5, len(campaign.log) - 6), len(campaign.log)), rng.random() < 0.5)
    if state.setup.least_ps and rng.random() < 0.05:
        tags = [force.tag for force in state.forces.values()]
        return do(campaign, "ps-alone", force=rng.choice(tags), least_ps=rng.randint(2, 14))
    if state.contacts:
        return campaign.after(_random_decision(state, rng, mildness))
    force = rng.choice(list(state.forces.values()))
    leaves = rng.random() < 0.06 / mildness**3
    way = _random_way(state, force, rng)
    orders = [
        {"do": "route", "force": force.tag, "hexes": " ".join([*map(str, way), *["off"] * leaves])},
        {"do": "march"},
        {"do": "detach", "division": force.tag, "ps": rng.randint(3, 5)},
        {"do": "absorb", "force": force.tag, "division": _own_division(state, force)},
        {"do": "refill", "force": force.tag, "ps": rng.randint(1, 3), "division": _own_division(state, force)},
        {"do": "withdraw", "force": force.tag},
    ]
    return campaign.after(rng.choices(orders, [14, 4, 1, 1, 1.5, 0.4 / mildness**3])[0])


def _random_way(state, force, rng):
    """Mostly towards an enemy, so that there is much to settle."""
    enemies = [each.hex for each in state.forces.values() if state.side(each) != state.side(force)]
    goal = rng.choice(enemies if enemies and rng.random() < 0.8 else state.map.open_hexes)
    way = [force.hex]
    for _ in range(state.steps_left(force)):
        way.append(min(state.map.neighbours(way[-1]), key=lambda hex: math.dist(hex, goal) + rng.random() / 2))
    return way


def _own_division(state, force):
    own = state.forces_of(force.faction)
    return next((each.tag for each in own if each.kind == "division" and each.hex == force.hex), None)


def _random_decision(state, rng, mildness):
    hex, contact = rng.choice(sorted(state.contacts.items()))
    if contact.stage == "detach":
        detach = {"do": "detach", "division": str(contact.first), "ps": rng.randint(3, 5)}
        return rng.choice([detach, {"do": "decline", "hex": str(hex)}])
    if contact.stage != "battle":
        return {
            "do": "retreat",
            "hex": str(hex),
            "to": str(rng.choice(ways_out(state, hex)[: -1 if mildness > 1 else None] or ["off"])),
        }
    pair = [state.forces[contact.first], state.forces[contact.second]]
    in_cohesion = [force for force in pair if force.kind == "skirmish" and force.has_cards]
    most = {force.faction: force.fielded.priced.cohesion if force in in_cohesion else force.ps for force in pair}
    lost = {faction: rng.randint(0, rng.choice([top // 3, top]) // mildness) for faction, top in most.items()}
    winner = rng.choice([None, *most])
    ps_lost = {force.faction: lost.pop(force.faction) for force in pair if not force.has_cards}
    outcome = {"winner": winner, "victory": winner and rng.randint(1, 3)}
    return {"do": "result", "hex": str(hex), "lost": lost, "ps_lost": ps_lost} | outcome
