"""A report on the campaign's map. It draws what the report holds, so a player's map shows no more than his text."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from planner.oim.campaign.answers import ContactSeen, ForceSeen, Report
from planner.oim.translations import Language
from rules.oim.campaign.hexes import OFF, CampaignMap, Hex
from rules.oim.campaign.state import TAGS, as_seen
from rules.oim.tables import FACTION_TITLES, Faction, ForceKind
from rules.phrases import capitalised, named, phrase
from ui.draw.oim.campaign_map import INK, centre, draw_land, draw_names, lettering, map_size, outline
from ui.draw.sheet import sheet
from ui.draw.svg import Markup, Point, badge, between, joined, line_path, stroke, tag
from ui.words.document import Document
from ui.words.oim.campaign import force_line

COLOURS = {
    Faction.CROWN: "#b8410b",
    Faction.MUSCOVY: "#8f3f86",
    Faction.OTTOMANS: "#00785a",
    Faction.COSSACKS: "#0b5c94",
}
KEY = phrase(
    "Squares are divisions and discs skirmish forces, each with its tag and PS; ! marks one that cannot field a "
    "roster, and ? beside it one that has no orders yet. An enemy has ? for his PS. An arrow is a route, dots are the "
    "way marched, a star is a secret task, and a red ring is a contact."
)
_ALARM = "#d0021b"


def draw_report(report: Report, selected: str | None = None, offered: Sequence[Hex] = ()) -> Markup:
    """The map with all that lies on it. `offered` hexes are outlined, as those that a click may choose."""
    area, language = report.map, report.language
    offers = (tag("path", d=outline(area, hex, 7), fill="#fff9", class_="offered") for hex in offered if hex != OFF)
    marks = joined(
        tag("g", offers, stroke=INK, stroke_width=1.5, stroke_dasharray="5 4"),
        _homes(report),
        (_ring(area, hex) for hex in dict.fromkeys(contact.hex for contact in report.contacts)),
        (_ways(area, force, number, force.tag == selected) for number, force in enumerate(report.forces)),
    )
    return joined(
        draw_land(area, language),
        tag("g", marks, pointer_events="none"),
        draw_names(area, language),
        _counters(report, selected),
    )


def draw_sheet(report: Report) -> Markup:
    """A drawing of its own, to send or to print."""
    say = report.language.say
    title = f"{report.name}: for the umpire alone"
    if report.faction:
        title = phrase("{name}: for {faction}", name=named(report.name), faction=FACTION_TITLES[report.faction])
    caption = Document(say(title), notes=[report.summary, say(KEY), *report.language.small_print])
    return sheet(caption, draw_report(report), *map_size(report.map))


def draw_starts(area: CampaignMap, faction: Faction, starts: Sequence[Hex], language: Language) -> Iterator[Markup]:
    for hex in starts:
        x, y = centre(area, hex)
        yield tag("path", d=outline(area, hex, 2), fill=COLOURS[faction], fill_opacity=0.16, class_="start")
        if hex not in area.names.values():
            label = language.say(phrase("{tag} start", tag=TAGS[faction]))
            yield lettering(label, (x, y + 35), 11, COLOURS[faction], None)


def draw_stars(area: CampaignMap, secrets: Sequence[tuple[Faction, Hex]]) -> Iterator[Markup]:
    for index, (faction, hex) in enumerate(secrets):
        yield _star(area, faction, hex, [other for _, other in secrets[:index]].count(hex))


def _star(area: CampaignMap, faction: Faction, hex: Hex, place: int) -> Markup:
    x, y = centre(area, hex)
    x, y = x + (33, -33)[place % 2], y + (-8, 10)[place // 2 % 2]
    spikes = [((11, 4.5)[n % 2], math.radians(36 * n)) for n in range(10)]
    star = line_path([(x + size * math.sin(angle), y - size * math.cos(angle)) for size, angle in spikes], True)
    return joined(
        tag("path", d=star, fill=COLOURS[faction], stroke="#fff", class_="secret"),
        lettering(TAGS[faction], (x, y + 20), 10, COLOURS[faction]),
    )


def arrow(points: Sequence[Point], colour: str, width: float = 4) -> Markup:
    """A line that stops short of its last point, with a dot at each point on the way."""
    tip = between(points[-2], points[-1], 1 - 12 / math.dist(*points[-2:]))
    angle = math.atan2(tip[1] - points[-2][1], tip[0] - points[-2][0])
    barbs = [(tip[0] - 17 * math.cos(angle + turn), tip[1] - 17 * math.sin(angle + turn)) for turn in (-0.45, 0.45)]
    return tag(
        "g",
        stroke(line_path([*points[:-1], between(barbs[0], barbs[1])]), colour, width),
        (tag("circle", cx=x, cy=y, r=width + 0.5) for x, y in points[1:-1]),
        tag("path", d=line_path([tip, *barbs], True)),
        fill=colour,
        stroke_linejoin="round",
        class_="route",
    )


def counter(
    at: Point, faction: Faction, kind: ForceKind, above: str, below: str, scale: float = 1, ring: str = "#fff"
) -> Markup:
    shape = {"x": -21, "y": -21, "width": 42, "height": 42, "rx": 3 if kind is ForceKind.DIVISION else 21}
    return tag(
        "g",
        tag("rect", **shape, fill=COLOURS[faction], stroke=ring, stroke_width=2 if ring == "#fff" else 5),
        lettering(above, (0, -2), 14, "#fff", None, 700),
        lettering(below, (0, 14), 14, "#fff", None, 400),
        transform=f"translate({at[0]:.1f} {at[1]:.1f}) scale({scale:.2f})",
    )


def places_in(area: CampaignMap, hex: Hex, count: int) -> Iterator[tuple[Point, float]]:
    """Where `count` counters lie in a hex, and how large."""
    x, y = centre(area, hex)
    across = math.ceil(math.sqrt(count))
    down, scale = math.ceil(count / across), min(1, 1.8 / across, 1.3 / math.ceil(count / across))
    for index in range(count):
        row, column = divmod(index, across)
        yield (x + (column - (across - 1) / 2) * 44 * scale, y + (row - (down - 1) / 2) * 44 * scale), scale


def lane(area: CampaignMap, hexes: Sequence[Hex], number: int) -> list[Point]:
    """The points of a way, shifted a little so that several forces' lines can share hexes."""
    shift = (0, 7, -7)[number % 3]
    points = [(x + shift, y + shift * 0.6) for x, y in (centre(area, hex) for hex in hexes if hex != OFF)]
    if hexes[-1] == OFF:
        (x, y), (width, height), last = points[-1], map_size(area), hexes[-2]
        exits = [(last.row == 1, (x, -8.0)), (last.row == area.rows, (x, height + 8)), (last.column == 1, (-8.0, y))]
        points.append(next((point for here, point in exits if here), (width + 8, y)))
    return points


def _homes(report: Report) -> Iterator[Markup]:
    for standing in report.standings:
        yield from draw_starts(report.map, standing.faction, standing.starts, report.language)
    secrets = [(each.faction, each.secret_hex) for each in report.standings if each.secret_hex]
    yield from draw_stars(report.map, secrets)
    for name, holders in (report.towns or {}).items():
        yield _flag(report.map, report.map.towns[name], holders)


def _flag(area: CampaignMap, hex: Hex, holders: Sequence[Faction]) -> Markup:
    x, y = centre(area, hex)
    return joined(
        joined(
            tag("rect", x=x - 50, y=y - 13 + 13 * n, width=22, height=13, fill=COLOURS[each], class_="held"),
            lettering(TAGS[each], (x - 39, y - 3 + 13 * n), 10, "#fff", None),
        )
        for n, each in enumerate(holders)
    )


def _ring(area: CampaignMap, hex: Hex) -> Markup:
    return tag("path", d=outline(area, hex, 2), fill="#d0021b22", stroke=_ALARM, stroke_width=6, class_="contact")


def _ways(area: CampaignMap, force: ForceSeen, number: int, selected: bool) -> Markup:
    colour = COLOURS[force.faction]
    steps = [pair for pair in pairwise((*force.trail, force.hex)) if pair[1] in area.layout.around(pair[0])]
    dots = "".join(line_path(lane(area, pair, number)) for pair in steps)
    dotted = {"stroke_dasharray": "0.1 9", "stroke_linecap": "round", "stroke_opacity": "0.6"}
    return joined(
        tag("path", d=dots, fill="none", stroke=colour, stroke_width=4, **dotted) if dots else "",
        arrow(lane(area, (force.hex, *force.route), number), colour, 6 if selected else 3.5) if force.route else "",
    )


def _question_mark(at: Point, scale: float) -> Markup:
    corner = at[0] + 17 * scale, at[1] - 19 * scale
    return tag("g", badge("?", corner, INK, filled=False, radius=9 * scale), class_="owes-orders")


def _counters(report: Report, selected: str | None) -> Iterator[Markup]:
    stacks: dict[Hex, list[ForceSeen | ContactSeen]] = {}
    for force in report.forces:
        stacks.setdefault(force.hex, []).append(force)
    for contact in report.contacts:
        if contact.enemy:
            stacks.setdefault(contact.hex, []).append(contact)
    for hex, stack in stacks.items():
        for each, (at, scale) in zip(stack, places_in(report.map, hex, len(stack)), strict=True):
            if isinstance(each, ForceSeen):
                below = str(each.ps) if each.can_field else f"{each.ps}!"
                face = counter(
                    at, each.faction, each.kind, each.tag, below, scale, "#ffc400" if each.tag == selected else "#fff"
                )
                title = tag("title", report.language.say(force_line(report, each)))
                due = _question_mark(at, scale) if each.owes_orders and report.takes_routes else ""
                yield tag("g", title, face, due, data_force=each.tag, data_at=str(hex))
            elif each.enemy:
                words = report.language.say(capitalised(as_seen(each.enemy.kind, each.enemy.faction)))
                face = counter(at, each.enemy.faction, each.enemy.kind, TAGS[each.enemy.faction], "?", scale)
                yield tag("g", tag("title", words), face, class_="enemy")
