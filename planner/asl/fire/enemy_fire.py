"""What the enemies on the map see, and the fire that they can bring on it."""

from planner.asl.answers import Enemy, Report, Shot
from planner.asl.fire.explain import read_enemies, tell_shots
from planner.asl.fire.los import playable, sight_warnings
from planner.asl.game import Game
from planner.progress import end_if_stopped
from rules.asl.fire.attacks import Target, firing_locations, no_effect, shots_at
from rules.asl.map.hexes import Location
from rules.asl.sight import lines_of_sight
from rules.asl.situation import Situation
from rules.errors import InputError
from rules.models import Model
from rules.prose import counted, listed, percent


class Exposed(Model):
    """Who sees a location, and the fire at a unit that moves into it: off the road, and not by assault movement."""

    seen_by: tuple[str, ...]
    safety: float
    fire: tuple[Shot, ...]


class EnemyFire(Report):
    """`hexes` holds each location that an enemy sees, however far off; or with a `target`, that one."""

    enemies: tuple[Enemy, ...]
    target: str | None
    hexes: dict[str, Exposed]


def enemy_fire(game: Game, target: str | None = None) -> EnemyFire:
    """What the scenario's enemies see, and their shots at a unit that moves there."""
    situation, name = game.situation, game.situation.map.name
    if not situation.enemies:
        raise InputError("no enemy is on the map; place one with --enemy, or under enemies in the scenario")
    goal = None if target is None else playable(situation, target, "the target")
    wanted = [goal] if goal else [at for at in situation.locations if at not in situation.enemy_locations]
    views = {}
    for firer in firing_locations(situation):
        end_if_stopped()
        views[name(firer)] = lines_of_sight(situation, firer, wanted)
    watchers = {at: tuple(enemy for enemy, lines in views.items() if not lines[at].blocked) for at in wanted}
    hexes = {name(at): _exposed(situation, at, seen_by) for at, seen_by in watchers.items() if seen_by or goal}
    return EnemyFire(
        summary=_one(name(goal), hexes[name(goal)]) if goal else _all(list(hexes.values())),
        rules=situation.conditions.rules_name,
        warnings=sight_warnings(situation),
        enemies=read_enemies(situation),
        target=goal and name(goal),
        hexes=hexes,
    )


def _exposed(situation: Situation, location: Location, seen_by: tuple[str, ...]) -> Exposed:
    end_if_stopped()
    shots = shots_at(situation, Target(location))
    return Exposed(seen_by=seen_by, safety=float(no_effect(shots)), fire=tell_shots(situation, shots))


def _one(name: str, exposed: Exposed) -> str:
    if not exposed.seen_by:
        return f"No enemy sees {name}."
    odds = f"a unit that moves into it comes through with no effect {percent(exposed.safety)} of the time"
    return f"{name} is seen from {listed(exposed.seen_by)}; {odds if exposed.fire else 'nobody can fire that far'}."


def _all(seen: list[Exposed]) -> str:
    covered = sum(bool(exposed.fire) for exposed in seen)
    return f"The enemy sees {counted(len(seen), 'location')}, and can fire at {covered} of them."
