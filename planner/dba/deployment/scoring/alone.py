"""How much of each criterion a placement has, whatever its friends do.

It is measured as if it had no neighbour and no support. `together.py` gives back what friends make good.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from planner.dba.deployment.scoring.criteria import Amounts, Criterion
from planner.dba.deployment.scoring.first_round import FirstRound, on_average
from planner.dba.deployment.scoring.ground_ahead import GroundsAhead
from planner.dba.deployment.scoring.opposition import Opposition
from planner.dba.deployment.scoring.troop_kinds import Arm, arm_of, is_mobile, is_slowed
from rules.dba.armies.troops import FAST, Family, Troop
from rules.dba.combat.contact import Spot
from rules.dba.combat.factors import Fighter
from rules.dba.deployment.limits import WALLS_FOR_CAMP, holds, water_behind
from rules.dba.editions import Edition
from rules.dba.features.kinds import Going
from rules.dba.moves.pips import UNWIELDY
from rules.dba.side import Place

_OF_A_TYPE: dict[Family | None, Criterion] = {one: Criterion[one.noun.upper().replace(" ", "_")] for one in Family}
_OFF_CENTRE = {
    Arm.MOUNTED: Criterion.HORSE_OFF_CENTRE,
    Arm.HEAVY_FOOT: Criterion.HEAVY_FOOT_OFF_CENTRE,
    Arm.LIGHT_FOOT: Criterion.LIGHT_FOOT_OFF_CENTRE,
}
_RIDE_DOWN_PSILOI = (Family.Kn, Family.Cv, Family.Cm, Family.LH)
#: The chance that the fight is on a hill or at a bank that lies in the strip. Its holder may be drawn off it.
_ON_THE_SLOPE = 0.5


def is_unwieldy(troop: Troop) -> bool:
    """Whether a move with it costs an extra PIP."""
    return troop.family in UNWIELDY


@lru_cache(8192)
def _standing(fighter: Fighter, going: Going, uphill: bool) -> Fighter:
    return fighter._replace(going=going, uphill=uphill)


class Alone:
    """Measures the placements of one side against one opposition. Every answer is remembered."""

    def __init__(self, view: SideView, opposition: Opposition) -> None:
        self.view, self.opposition, self.ground = view, opposition, GroundsAhead(view)
        self.amounts, self.first_round = cache(self._amounts), cache(self._first_round)
        self._at_large = cache(self._against_his_army)

    def fights(self, fighter: Fighter, spot: Spot) -> Iterator[tuple[Fighter, Fighter, float]]:
        """The first fights that an element may have, over the enemies and the ground ahead, with their chances."""
        ours, height = self.ground.ahead(fighter.troop, spot, True), self.ground.height(spot)
        sloping = _ON_THE_SLOPE * abs(height)
        slopes = [(False, False, 1 - sloping), *([(height > 0, height < 0, sloping)] if height else [])]
        for enemy, chance in self.opposition.at(spot.along).enemies:
            for own_going, enemy_going, share in ours.beside(self.ground.ahead(enemy.troop, spot, True)):
                for is_higher, is_lower, part in slopes:
                    own = _standing(fighter, own_going, is_higher)
                    yield own, _standing(enemy, enemy_going, is_lower), chance * share * part

    def exposure(self, placement: Placement, hand: int) -> Criterion | None:
        """What is wrong with its being the end of a line."""
        if self.ground.anchored(placement.spot, hand):
            return None
        if placement.general:
            return Criterion.EXPOSED_GENERAL
        is_clumsy = arm_of(placement.troop) is Arm.HEAVY_FOOT or placement.troop.family is Family.El
        return Criterion.OPEN_FLANK if is_clumsy else None

    def _first_round(self, fighter: Fighter, spot: Spot) -> FirstRound:
        return on_average(self.fights(fighter, spot))

    def _amounts(self, placement: Placement) -> Amounts:
        if placement.place:
            found = self._away(placement)
        else:
            found = self._of_its_type(placement.troop) | self._going(placement) | self._in_its_rank(placement)
            if placement.general:
                found[Criterion.GENERAL_OFF_CENTRE] = (placement.spot.along - self.view.middle) ** 2
        found |= self._at_large(placement.troop, placement.general)
        return {criterion: amount for criterion, amount in found.items() if amount}

    @staticmethod
    def _of_its_type(troop: Troop) -> Amounts:
        found: Amounts = {_OF_A_TYPE[troop.family]: 1}
        if troop.order == FAST and troop.family is not Family.Ps:
            found[Criterion.FAST_FOOT] = 1
        if troop.double and troop.edition is Edition.V3:
            found[Criterion.DOUBLE_ELEMENT] = 1
        return found

    def _against_his_army(self, troop: Troop, general: bool) -> Amounts:
        """This helps to choose among a list's options, so it is the same in every place."""
        own = Fighter(troop, general=general)
        mean = on_average((own, enemy, share) for enemy, share in self.opposition.army)
        return {
            Criterion.KILLS_AT_LARGE: mean.kills,
            Criterion.LOSSES_AT_LARGE: mean.losses,
            Criterion.PUSHES_AT_LARGE: mean.pushes,
            Criterion.SHOTS_AT_LARGE: mean.shots,
        }

    def _in_its_rank(self, placement: Placement) -> Amounts:
        troop = placement.troop
        if placement.leader:
            return {Criterion.SECOND_RANK: 1} if troop.family in (placement.leader.family, Family.Ps) else {}
        found: Amounts = {Criterion.GROUP: 1}
        if troop.family is Family.Pk:
            found[Criterion.THIN_PIKES] = 1
        if is_unwieldy(troop):
            found[Criterion.UNWIELDY_GROUP] = 1
        return found | (self._in_front(placement) if placement.rank is Rank.FRONT else self._in_reserve(placement))

    def _in_front(self, placement: Placement) -> Amounts:
        troop, spot = placement.troop, placement.spot
        fight = self.first_round(Fighter(troop, general=placement.general), spot)
        opposite = self.opposition.at(spot.along)
        found = {
            Criterion.KILLS: fight.kills,
            Criterion.LOSSES: fight.losses,
            Criterion.PUSHES: fight.pushes,
            Criterion.SHOTS: fight.shots * self.ground.line_of_fire(spot) if troop.shoots else 0,
            Criterion.UNDER_FIRE: fight.under_fire,
            Criterion.HIGHER_GROUND: self.ground.height(spot),
            Criterion.RIVER_TO_CROSS: 1 if self.ground.crosses_river(spot) else 0,
            Criterion.STRAGGLER: 0 if troop.family is Family.Art else 1,
            Criterion.GENERAL_IN_FRONT: 1 if placement.general else 0,
            Criterion.FRONTAGE: 1,
            Criterion.FACING_THE_ENEMY: opposite.filled,
            Criterion.HORSE_BEYOND_HIS_FLANK: 1 - opposite.filled if is_mobile(troop) else 0,
            _OFF_CENTRE[arm_of(troop)]: abs(spot.along - self.view.middle),
        }
        for exposure in filter(None, (self.exposure(placement, hand) for hand in (-1, 1))):
            found[exposure] = found.get(exposure, 0) + 1
        if troop.family is Family.Ps:
            horse = sum(chance for enemy, chance in opposite.enemies if enemy.troop.family in _RIDE_DOWN_PSILOI)
            ahead = self.ground.ahead(troop, spot, True)
            found[Criterion.PSILOI_OPEN_TO_HORSE] = horse * (1 - ahead.bad - ahead.rough)
        return found

    def _in_reserve(self, placement: Placement) -> Amounts:
        troop = placement.troop
        found = {
            Criterion.SECOND_LINE: 1,
            Criterion.UNSCREENED: 1,
            Criterion.RESERVE_OFF_CENTRE: abs(placement.spot.along - self.view.middle),
        }
        if troop.shoots:
            found[Criterion.MASKED_ARTILLERY if troop.family is Family.Art else Criterion.MASKED_SHOOTERS] = 1
        elif arm_of(troop) is Arm.HEAVY_FOOT:
            found[Criterion.HEAVY_FOOT_IN_RESERVE] = 1
        return found

    def _going(self, placement: Placement) -> Amounts:
        troop, spot = placement.troop, placement.spot
        head_of_file = placement.leader.spot if placement.leader else spot
        strip = self.ground.ahead(troop, head_of_file, placement.rank is not Rank.SECOND)
        found = {Criterion.WAY_BARRED: strip.blocked}
        if placement.rank is Rank.FRONT or not troop.fights_in_bad_going:
            found[_facing_bad_going(troop)] = strip.bad
        if arm_of(troop) is Arm.LIGHT_FOOT:
            found[Criterion.LIGHT_FOOT_NEAR_COVER] = self.ground.pull(spot)
        under = self.ground.going_under(troop, spot, placement.depth)
        if under is Going.BAD and not troop.fights_in_bad_going:
            found[Criterion.MOUNTED_IN_BAD_GOING if troop.mounted else Criterion.HEAVY_FOOT_IN_BAD_GOING] = 1
        if is_slowed(troop):
            rough = Criterion.MOUNTED_FACING_ROUGH_GOING if troop.mounted else Criterion.SLOW_FOOT_FACING_ROUGH_GOING
            found |= {rough: strip.rough, Criterion.SLOWED_AT_THE_START: 0 if under is Going.GOOD else 1}
        return found

    def _away(self, placement: Placement) -> Amounts:
        troop, battle = placement.troop, self.view.battle
        found: Amounts = {Criterion.ABSENT_GENERAL: 1 if placement.general else 0}
        if placement.place is Place.LANDING:
            found |= self._of_its_type(troop)
            if not water_behind(battle, self.view.edge):
                is_swift = not is_slowed(troop) or is_mobile(troop)
                found |= {Criterion.LANDING: 1, Criterion.SWIFT_LANDING: 1 if is_swift else 0}
        elif placement.place is Place.CAMP:
            found[Criterion.CAMP_GUARD] = 1
            is_optional = holds(battle, self.view.role, WALLS_FOR_CAMP[battle.edition])
            if not (troop.mounted or is_optional):
                found[Criterion.CAMP_GUARD_AGAINST_RAIDERS] = self.opposition.raiders
        else:
            found[Criterion.WALL_GUARD_FACTOR] = troop.factors[0]
            found[Criterion.CITY_GUARD] = 0 if placement.place is Place.FORT else 1
        return found


def _facing_bad_going(troop: Troop) -> Criterion:
    if troop.mounted or troop.wheeled:
        return Criterion.MOUNTED_FACING_BAD_GOING
    if arm_of(troop) is Arm.LIGHT_FOOT:
        return Criterion.LIGHT_FOOT_FACING_BAD_GOING
    if troop.fights_in_bad_going:
        return Criterion.BOWS_OR_WARBAND_FACING_BAD_GOING
    return Criterion.HEAVY_FOOT_FACING_BAD_GOING if is_slowed(troop) else Criterion.FAST_FOOT_FACING_BAD_GOING
