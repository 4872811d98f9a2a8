"""Why an army cannot deploy."""

from planner.dba.deployment.choices import Choices
from planner.dba.deployment.model import SideModel
from planner.progress import Clock
from planner.solver import solve
from rules.dba.armies.troops import Troop
from rules.dba.board import bw, overlap
from rules.dba.deployment import limits
from rules.dba.features.kinds import FeatureKind
from rules.dba.side import Place
from rules.prose import counted, listed

_EFFORT = 5.0  # in the solver's own measure of work


def why_no_room(choices: Choices, clock: Clock) -> list[str]:
    """The elements that are left over when as many as can be are placed, each with what is in its way."""
    view = choices.view
    has_fort = limits.holds(view.battle, view.role, FeatureKind.FORT)
    if has_fort and not any(one.place is Place.FORT for one in choices.placements):
        return ["the fort must start with a foot element other than WWg, and the defender's own list has none"]
    side = SideModel(choices, [], clock, shortfall=True)
    side.maximise([1] * len(choices.placements))
    solved = solve(side.model, clock, linearization_level=2, max_deterministic_time=_EFFORT)
    clock.check()  # more might fit than the solver has placed
    if solved.found and (left_out := side.left_out(solved)):
        return [_no_room_for(choices, troop, number) for troop, number in left_out.items()]
    if not choices.camps:
        back = "shore" if limits.water_behind(view.battle, view.edge) else "base edge"
        return [f"the {view.role} needs a camp, and his {back} has no good going for even the smallest"]
    return [f"the {view.role}'s fixed elements leave no way to have the garrisons, camp and allies that he needs"]


def _no_room_for(choices: Choices, troop: Troop, number: int) -> str:
    view, grid = choices.view, choices.grid
    zone = limits.zone_of(view.battle, view.edge, limits.on_the_wings(troop))
    pieces = [*grid.obstacles(troop.wheeled), *limits.enemy_walls(view.battle, view.role)]
    taken = list(dict.fromkeys(piece.label for piece in pieces if overlap(piece.shape, zone.area)))
    if choices.fixed:
        taken.append("the fixed elements")
    size = f"{bw(max(0, view.battle.size - 2 * zone.margin))} × {bw(max(0, zone.ahead))} BW"
    free = f"{grid.room(troop).area:.1f} square BW"
    room = f"of its zone of {size}, only {free} is clear of {listed(taken)}" if taken else f"its zone is {size}"
    depth = bw(troop.depths(view.battle.scale)[0])
    has_place = any(one.troop is troop and not one.place for one in choices.placements)
    rest = "and the others fill it" if has_place else "and no base of that depth fits there facing forward"
    barred = " (it may not stand in bad going)" if troop.wheeled else ""
    what = f"{counted(number, 'element')} of {troop}, {depth} BW deep{barred}"
    return f"the {view.role} has no room for {what}: {room}, {rest}"
