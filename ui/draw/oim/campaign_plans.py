"""The campaign's map before the first march: a set-up, and the routes of a split."""

from collections import Counter
from itertools import accumulate, chain

from planner.oim.answers import Split
from planner.oim.translations import Language
from rules.oim.campaign.setup import Setup
from rules.oim.tables import FACTION_TITLES, KIND_TITLES, Faction
from rules.phrases import arranged, named, phrase, strung
from ui.draw.oim.campaign import COLOURS, arrow, counter, draw_stars, draw_starts, lane, places_in
from ui.draw.oim.campaign_map import draw_land, draw_names, map_size
from ui.draw.sheet import sheet
from ui.draw.svg import Markup, badge, joined
from ui.words.document import Document

ROUTES_KEY = phrase("Each counter shows its task and PS. A number on a route is where that turn ends.")


def draw_setup(setup: Setup, language: Language = Language.ENGLISH) -> Markup:
    key = phrase("Tinted hexes are start hexes, grey ones are impassable, and a star is a secret task.")
    caption = Document(language.say(named(setup.name)), notes=[language.say(key), *language.small_print])
    return sheet(caption, draw_board(setup, language=language), *map_size(setup.map))


def draw_board(setup: Setup, routes: str = "", language: Language = Language.ENGLISH) -> Markup:
    area = setup.map
    secrets = [(each.faction, each.secret.hex) for each in setup.players if each.secret and each.secret.hex]
    return joined(
        draw_land(area, language),
        (mark for each in setup.players for mark in draw_starts(area, each.faction, each.starts, language)),
        draw_stars(area, secrets),
        routes,
        draw_names(area, language),
    )


def draw_plan(setup: Setup, faction: Faction, answer: Split, language: Language = Language.ENGLISH) -> Markup:
    """The routes of a split, as a drawing of its own."""
    known = setup.known_to(faction)
    title = phrase("{name}: the routes of {faction}", name=named(setup.name), faction=FACTION_TITLES[faction])
    forces = (
        arranged("{task}: {kind}, {ps} PS.", task=named(force.task), kind=KIND_TITLES[force.kind], ps=force.ps)
        for force in answer.forces
    )
    notes = [language.say(strung(forces)), language.say(ROUTES_KEY), *language.small_print]
    routes = draw_routes(known, faction, answer, language)
    return sheet(Document(language.say(title), notes=notes), routes, *map_size(known.map))


def draw_routes(setup: Setup, faction: Faction, answer: Split, language: Language = Language.ENGLISH) -> Markup:
    area, colour = setup.map, COLOURS[faction]
    forces = [(force, area.read_one(force.start)) for force in answer.forces if force.start]
    places = {start: places_in(area, start, count) for start, count in Counter(hex for _, hex in forces).items()}
    lines, marks = [], []
    for number, (force, start) in enumerate(forces):
        turns = [area.read(" ".join(hexes)) for hexes in force.route or ()]
        points = lane(area, [start, *chain(*turns)], number)
        lines += [arrow(points, colour)] if turns else []
        for turn, end in enumerate(list(accumulate(map(len, turns)))[:-1], 1):
            marks.append(badge(str(turn), points[end], colour, radius=11))
        at, scale = next(places[start])
        marks.append(counter(at, faction, force.kind, language.say(named(force.task))[:3], str(force.ps), scale))
    return joined(draw_board(setup, joined(lines), language), marks)
