"""Judging the two sides of a battle."""

from collections.abc import Iterator, Sequence

from shapely import Polygon

from rules.dba.armies.army import Army, read_army
from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.deployment.camps import camp_problems, missing_camp_problems
from rules.dba.deployment.garrisons_landings import fort_problems, garrison_problems, landing_problems
from rules.dba.deployment.legal_army import army_problems, list_problems, type_problems
from rules.dba.deployment.limits import MOST_SWAPS
from rules.dba.deployment.zones import element_problems, overlap_problems
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, after_swaps, edge_of, elements_of, in_the_open
from rules.dba.features.topographies import Topography
from rules.dba.marks import fault
from rules.dba.side import Role
from rules.dba.terrain.base_edges import base_edges
from rules.errors import within
from rules.problems import Problem


def army_of(battle: Battle, role: Role) -> Army | None:
    text = battle.side(role).army
    with within(f"the {role}'s army"):
        return read_army(text, battle.edition) if text else None


def home_elsewhere(battle: Battle) -> Topography | None:
    """The defender's home topography, if the table has another. By the rules he fights at home."""
    army = army_of(battle, Role.DEFENDER)
    return army.topography if army and battle.topography not in (None, army.topography) else None


def side_problems(battle: Battle) -> Iterator[Problem]:
    """Every fault of both sides. A side without elements has yet to deploy."""
    if not (battle.defender or battle.invader):
        return
    yield from partial_side_problems(battle)
    for role in Role:
        if elements := elements_of(battle, role):
            yield from army_problems(battle, role, elements)
            yield from missing_camp_problems(battle, role, elements)
            yield from garrison_problems(battle, role, elements)
            yield from fort_problems(battle, role, elements)
            yield from landing_problems(battle, role, elements, army_of(battle, role))
            yield from _swaps(battle, role, elements)


def partial_side_problems(battle: Battle) -> Iterator[Problem]:
    """The faults that no further element could mend."""
    yield from _edges(battle)
    both = {role: elements_of(battle, role) for role in Role}
    for role, elements in both.items():
        edge, camp = edge_of(battle, role), battle.side(role).camp
        yield from type_problems(battle, role, elements)
        if army := army_of(battle, role):
            yield from list_problems(role, elements, army)
        if edge and camp:
            yield from camp_problems(battle, role, edge, Polygon(camp))
        if edge:
            yield from element_problems(battle, edge, in_the_open(elements))
    yield from overlap_problems([element for elements in both.values() for element in in_the_open(elements)])


def swap_problems(
    battle: Battle, edge: Edge, elements: Sequence[PlacedElement], swaps: Sequence[Sequence[int]]
) -> Iterator[Problem]:
    """The faults that `swaps` bring about."""
    after = in_the_open(after_swaps(elements, swaps))
    moved = [element for element in after if any(element.number in pair for pair in swaps)]
    yield from (problem for problem in overlap_problems(after) if {one.part for one in moved} & set(problem.parts))
    yield from element_problems(battle, edge, moved)


def _edges(battle: Battle) -> Iterator[Problem]:
    defender, invader = (edge_of(battle, role) for role in Role)
    if defender and invader and defender is not invader.opposite:
        rule = f"he takes the one opposite the invader's, the {invader.opposite}"
        yield fault("base edges", f"the defender has the {defender} edge; {rule}")
    allowed = base_edges(battle)
    if invader and invader not in allowed.legal:
        message = f"the invader has the {invader} edge; he {allowed.rule}"
        yield fault("base edges", message, at=invader.line(battle.size))


def _swaps(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    swaps = battle.side(role).swaps
    numbers = [number for pair in swaps for number in pair]
    parts = [elements[number - 1].part for number in numbers]
    if swaps and (battle.edition is Edition.V3 or role is Role.INVADER):
        yield fault("swap", f"the {role} swaps elements; only the defender may, and only in 2.2", *parts)
    elif len(swaps) > MOST_SWAPS:
        yield fault("swap", f"the defender swaps {len(swaps)} pairs; the most is {MOST_SWAPS}", *parts)
    elif len(set(numbers)) < len(numbers):
        yield fault("swap", "the defender swaps one element twice; the pairs must be separate", *parts)
    elif away := [elements[number - 1] for number in numbers if elements[number - 1].place]:
        yield fault("swap", f"{away[0].label} has no front edge to exchange, so it cannot be swapped", away[0].part)
    elif swaps and (edge := edge_of(battle, role)):
        for problem in swap_problems(battle, edge, elements, swaps):
            yield problem.model_copy(update={"rule": "swap", "message": f"after the swap, {problem.message}"})
