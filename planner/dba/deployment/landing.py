"""Putting a landing party ashore by hand, before the battle."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from typing import NamedTuple

from planner.dba.deployment.choices import is_littoral
from planner.dba.deployment.deploy import deploy
from planner.progress import Progress
from rules.dba.battle import Battle, changed
from rules.dba.board import Edge, Point
from rules.dba.deployment.limits import LANDING_SIZES
from rules.dba.deployment.referee import army_of
from rules.dba.editions import Edition
from rules.dba.elements import FORWARD, edge_of, elements_of
from rules.dba.features.kinds import FeatureKind
from rules.dba.moves.move import Pose
from rules.dba.planned_landing import planned_landing_problems
from rules.dba.play.bases import base_at
from rules.dba.play.ground import Ground
from rules.dba.side import Place, Role
from rules.errors import InputError

_STEP = 0.25  # BW along the shore
_INLAND = 2  # BW beyond the furthest water, from where a party is backed up to it
_DIGITS = 4
_DRAFT_SHARE = 0.25  # of the time limit, for choosing who lands


class Beach(NamedTuple):
    """Where a player wants to land."""

    near: Point
    facing: float | None = None


def with_parties_ashore(
    battle: Battle, beaches: Mapping[Role, Beach], time_limit_s: float | None, progress: Progress
) -> Battle:
    """`battle` with these sides' landing parties placed, and the edges settled, ready for the rest to be deployed.

    A side that has no whole party gets the one that the optimiser would hold back.
    """
    if not beaches:
        return battle
    if not battle.pieces(FeatureKind.WATERWAY):
        raise InputError("there is no waterway to land from")
    wishing, fewest = battle, LANDING_SIZES[battle.edition][0]
    for role in beaches:
        if not _may_land(battle, role):
            raise InputError(f"the {role} cannot land; only an army or an ally whose home is littoral may")
        wishing = changed(wishing, role, wishes=(*battle.side(role).wishes, f"{fewest} landing"))
    draft = deploy(wishing, time_limit_s=time_limit_s and time_limit_s * _DRAFT_SHARE, progress=progress)
    for role in Role:
        fixed, drafted = battle.side(role).elements, draft.side(role)
        party = [one for one in drafted.elements[len(fixed) :] if one.place is Place.LANDING and role in beaches]
        battle = changed(battle, role, elements=(*fixed, *party), edge=drafted.edge)
    for role, beach in beaches.items():
        battle = with_landing(battle, role, *beach)
    return battle


def _may_land(battle: Battle, role: Role) -> bool:
    """An army that is missing or not legal is left for the deployment to refuse."""
    army = army_of(battle, role)
    if not army or army.fault:
        return True
    entries = (entry for variants in army.ways for way in variants for entry in way)
    return any(is_littoral(battle, role, army, entry) for entry in entries)


def with_landing(battle: Battle, role: Role, near: Point, facing: float | None = None) -> Battle:
    """`battle` with a side's landing party in line at the shore, as near to a point as the rules allow.

    Without a `facing` it faces the enemy's edge, or inland if that edge is the water. In 2.2 it faces inland, so
    that two elements touch the water.
    """
    party = [one for one in elements_of(battle, role) if one.place is Place.LANDING]
    if not battle.pieces(FeatureKind.WATERWAY):
        raise InputError("there is no waterway to land from")
    if not party:
        raise InputError(f"the {role} holds no elements back to land; clear his side, and deploy him again")
    if not all(0 <= value <= battle.size for value in near) or not isfinite(facing or 0):
        raise InputError(f"a landing is on the table, which runs from [0, 0] to [{battle.size:g}, {battle.size:g}]")
    for poses in _beaches(battle, role, [one.depth for one in party], near, facing):
        plan = {one.number: {"lands_at": pose} for one, pose in zip(party, poses, strict=True)}
        elements = (one.model_copy(update=plan.get(at, {})) for at, one in enumerate(battle.side(role).elements, 1))
        planned = changed(battle, role, elements=tuple(elements))
        if not any(planned_landing_problems(planned, role)):
            return planned
    raise InputError(f"the shore has no room for the {role}'s landing party in line; give each element its lands_at")


def _beaches(
    battle: Battle, role: Role, depths: Sequence[float], near: Point, facing: float | None
) -> Iterator[list[Pose]]:
    """The party in line, moved squarely to the water at each step along the shore. The nearest comes first."""
    piece, water, size = battle.pieces(FeatureKind.WATERWAY)[0], Ground(battle).waterways[0], battle.size
    coast, own = battle.coast(piece.feature), edge_of(battle, role) or Edge.SOUTH
    if facing is None:
        facing = FORWARD[coast if coast is own.opposite or battle.edition is Edition.V2 else own]
    seawards = base_at(0, 0, FORWARD[coast] + 180, 0)
    wanted, inland = coast.seen(near, size)[0], coast.reach(piece.shape, size)[1] + _INLAND
    steps = round(size / _STEP)
    for step in sorted(range(-steps, steps + 1), key=abs):
        middle = base_at(*coast.place(wanted + step * _STEP, inland, size), facing, 0)
        bases = [base_at(*middle.at(at - (len(depths) - 1) / 2, 0), facing, depth) for at, depth in enumerate(depths)]
        run = min(water.outline.run_to(base, seawards.fx, seawards.fy, size) for base in bases)
        if run < size:
            ashore = (base.shifted(seawards.fx * run, seawards.fy * run) for base in bases)
            yield [(round(base.x, _DIGITS), round(base.y, _DIGITS), facing % 360) for base in ashore]
