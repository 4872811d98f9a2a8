"""The three rule sets: the full game, the Starter Kits, and the primer."""

from typing import NamedTuple


class RuleSet(NamedTuple):
    """Where the three rule sets differ. The defaults are the published game."""

    title: str
    bypass: bool = True
    upper_floors: bool = True
    late_double_time: bool = True
    minimum_move: bool = True
    overstacking: bool = True
    leader_steadies_green: bool = True
    single_man_most_pp: int = 2
    wounded_most_pp: int = 2
    uphill_doubles: bool = True  # otherwise UPHILL is paid for each level
    abrupt_levels: bool = True
    snow_covers_terrain: bool = True
    weather_clears_smoke: bool = True
    cover_at_a_price: bool = True  # shellholes at 2 MF, and woods or a building on a road at its full cost
    overstacking_per_squad: bool = True  # otherwise OVERSTACKING is paid once
    bypass_doubles: bool = True  # otherwise each further hexside is paid for
    bypass_pays_corner_walls: bool = False
    minimum_move_needs_mf: bool = True
    minimum_move_pins: bool = True
    cx_bars_hard_advance: bool = True
    special_moves: bool = True  # climbing, Dash, overrun, berserk, Armored Assault and Human Wave
    assault_spare_mf: float = 0.5
    berserk_mf: int = 8
    berserk_keeps_light_items: bool = True  # otherwise one of them
    tank_may_part: bool = True
    wave_counts_on_average: bool = True  # otherwise every hex needs its units
    wave_may_turn_sharply: bool = False
    rout_from_all_but_cover: bool = False
    simple_fire: bool = False  # every weapon fires, and a TEM is the same against every firer
    simple_special_moves: bool = False  # the terrain alone decides a rout, a Dash and an overrun


RULE_SETS = {
    "asl": RuleSet("the ASL rules"),
    "sk": RuleSet(
        "the Starter Kit rules",
        bypass=False,
        upper_floors=False,
        late_double_time=False,
        minimum_move=False,
        overstacking=False,
        special_moves=False,
    ),
    "primer": RuleSet(
        "the primer's rules",
        leader_steadies_green=False,
        single_man_most_pp=1,
        wounded_most_pp=0,
        uphill_doubles=False,
        abrupt_levels=False,
        snow_covers_terrain=False,
        weather_clears_smoke=False,
        cover_at_a_price=False,
        overstacking_per_squad=False,
        bypass_doubles=False,
        bypass_pays_corner_walls=True,
        minimum_move_needs_mf=False,
        minimum_move_pins=False,
        cx_bars_hard_advance=False,
        assault_spare_mf=1,
        berserk_mf=10,
        berserk_keeps_light_items=False,
        tank_may_part=False,
        wave_counts_on_average=False,
        wave_may_turn_sharply=True,
        rout_from_all_but_cover=True,
        simple_fire=True,
        simple_special_moves=True,
    ),
}
