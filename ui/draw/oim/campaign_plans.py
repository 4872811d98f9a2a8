"""The campaign's map before the first march: a set-up, and the routes of a split."""

from rules.oim.campaign.setup import Setup
from ui.draw.oim.campaign import draw_stars, draw_starts, sheet
from ui.draw.oim.campaign_map import draw_land, draw_names
from ui.draw.svg import Markup, joined


def draw_setup(setup: Setup) -> Markup:
    key = "Tinted hexes are start hexes, grey ones are impassable, and a star is a secret task."
    return sheet(setup.map, draw_board(setup), setup.name, [key])


def draw_board(setup: Setup) -> Markup:
    area = setup.map
    secrets = [(each.faction, each.secret.hex) for each in setup.players if each.secret and each.secret.hex]
    return joined(
        draw_land(area),
        (mark for each in setup.players for mark in draw_starts(area, each.faction, each.starts)),
        draw_stars(area, secrets),
        draw_names(area),
    )
