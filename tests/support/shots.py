"""Asking about enemy fire in tests."""

from planner.asl import cost, enemy_fire


def only_shot(table, target):
    """The one shot at a squad that moves into a location."""
    (shot,) = enemy_fire(table, target).hexes[target].fire
    return shot


def shot_on_path(table, path):
    """The one shot at the last step of a path such as `E5 E4`."""
    (shot,) = cost(table, "squad", path.split()).steps[-1].fire
    return shot


def modifiers_of(shot):
    return {modifier.reason: modifier.value for modifier in shot.modifiers}
