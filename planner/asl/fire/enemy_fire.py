"""What the enemies on the map see, and the fire that they can bring on it."""

from dataclasses import replace

from planner.asl.answers import Enemy, Report, Shot
from planner.asl.fire.explain import read_enemies, tell_shots
from planner.asl.fire.los import playable, sight_warnings
from planner.asl.game import Game
from planner.progress import Stopped, doing, finishing, told
from rules.asl.fire.attacks import no_effect, shots_in
from rules.asl.fire.field_of_fire import FieldOfFire, field_of_fire, firing_locations
from rules.asl.fire.targets import Target, ground_of
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Terrain
from rules.asl.nations import UnitKind
from rules.asl.sight.lines import Line, Spot
from rules.asl.sight.views import seen_from, seen_within
from rules.asl.situation import Situation
from rules.asl.units import OVERSTACKING, Unit, overstacking
from rules.errors import InputError
from rules.models import Model
from rules.prose import counted, listed, percent

_MOVER = Unit(name="squad", kind=UnitKind.SQUAD)


class Exposed(Model):
    """Who sees a location, and the fire at a squad that moves into it: off the road, and not by assault movement.

    `fire_in_cover` is that at one which pays to go into the location's shellholes, foxhole or trench.
    """

    seen_by: tuple[str, ...]
    safety: float
    fire: tuple[Shot, ...]
    fire_in_cover: tuple[Shot, ...] = ()


class EnemyFire(Report):
    """`hexes` holds each location that an enemy sees, however far off; or with a `target`, that one."""

    enemies: tuple[Enemy, ...]
    target: str | None
    hexes: dict[str, Exposed]


def enemy_fire(game: Game, target: str | None = None) -> EnemyFire:
    """What the scenario's enemies see, and their shots at a unit that moves there.

    A stop gives that of the enemies who have been traced so far, and the summary says so.
    """
    situation, name = game.situation, game.situation.map.name
    if not situation.enemies:
        raise InputError("no enemy is on the map; place one with --enemy, or under enemies in the scenario")
    goal = None if target is None else playable(situation, target, "the target")
    wanted = [goal] if goal else [at for at in situation.locations if at not in situation.enemy_locations]
    views = _views(situation, goal)
    traced = replace(situation, enemies=tuple((at, stack) for at, stack in situation.enemies if at in views))
    with finishing(), doing("Working out the enemies' fire"):
        watchers = {at: tuple(name(enemy) for enemy, lines in views.items() if at in lines) for at in wanted}
        field = field_of_fire(traced)
        hexes = {name(at): _exposed(traced, field, at, seen_by) for at, seen_by in watchers.items() if seen_by or goal}
    summary = _one(name(goal), hexes[name(goal)]) if goal else _all(list(hexes.values()))
    if len(views) < len(situation.enemies):
        summary += f" Not proved: it was stopped, and counts {len(views)} of {len(situation.enemies)} enemy locations."
    return EnemyFire(
        summary=summary,
        rules=situation.conditions.rules_name,
        warnings=sight_warnings(situation),
        enemies=read_enemies(traced),
        target=goal and name(goal),
        hexes=hexes,
    )


def _views(situation: Situation, goal: Location | None) -> dict[Location, dict[Spot, Line]]:
    """What each enemy location sees, or only the first of them after a stop."""
    views = {}
    try:
        for at, stack in told("Tracing the enemies' lines of sight", firing_locations(situation).items()):
            views[at] = seen_from(situation, at, stack, [goal]) if goal else seen_within(situation, at, stack)
    except Stopped:
        if not views:
            raise
    return views


def _exposed(situation: Situation, field: FieldOfFire, location: Location, seen_by: tuple[str, ...]) -> Exposed:
    rules = situation.rules
    crowded = None if rules.simple_fire else overstacking((_MOVER, *situation.friends_at.get(location, ())), rules)
    target = Target(location, excess_squads=int(crowded.mf / OVERSTACKING.mf) if crowded else 0)
    shots = shots_in(field, target)
    holes = ground_of(situation, location) is Terrain.SHELLHOLES and not rules.simple_fire
    in_cover = shots_in(field, target._replace(dug_in=True)) if holes or location in situation.entrenchments else ()
    return Exposed(
        seen_by=seen_by,
        safety=float(no_effect(shots)),
        fire=tell_shots(situation, shots),
        fire_in_cover=tell_shots(situation, in_cover),
    )


def _one(name: str, exposed: Exposed) -> str:
    if not exposed.seen_by:
        return f"No enemy sees {name}."
    odds = f"a unit that moves into it comes through with no effect {percent(exposed.safety)} of the time"
    return f"{name} is seen from {listed(exposed.seen_by)}; {odds if exposed.fire else 'nobody can fire at it'}."


def _all(seen: list[Exposed]) -> str:
    covered = sum(bool(exposed.fire) for exposed in seen)
    return f"The enemy sees {counted(len(seen), 'location')}, and can fire at {covered} of them."
