"""All the counters of a position. Those of one hex stand under each other, made smaller if there are many."""

from collections import defaultdict
from collections.abc import Sequence

from rules.asl.map.geometry import centre
from rules.asl.map.hexes import Hex, Location
from rules.asl.map_counters import write_counter
from rules.asl.situation import Situation
from rules.asl.stack_notation import write_stack
from ui.draw.asl.geometry import hexagon
from ui.draw.asl.map_counters import counter_piece, draw_fire_lane, draw_roadblock, draw_smoke
from ui.draw.asl.units import Piece, Tag, column, stack_piece, tag_rows
from ui.draw.svg import INK, Markup, joined, stroke, tag

_MOST_HEIGHT = 62
_CHOSEN = "#ffe600"


def draw_counters(situation: Situation) -> Markup:
    """Smoke and what lies along hexes, and over those the counters of each hex."""
    roadblocks = (draw_roadblock(at.hex, side) for _, at, side, _ in situation.counters if side is not None)
    lanes = (draw_fire_lane(placed) for placed in situation.counters if placed.row)
    piles = (_pile(hex, pieces) for hex, pieces in _pieces(situation).items())
    return tag("g", map(draw_smoke, sorted(situation.smoke)), roadblocks, lanes, piles, class_="counters")


def draw_chosen(situation: Situation, hex: Hex) -> Markup:
    """A bright rim round a hex, with its counters again, so that they lie over a route that starts there."""
    rim = hexagon(hex, 1.04)
    pile = _pile(hex, _pieces(situation, with_classes=False)[hex])
    return tag("g", stroke(rim, INK, 8), stroke(rim, _CHOSEN, 5), pile, class_="start")


def counters_in_words(situation: Situation) -> dict[str, str]:
    """What each hex holds, in full, by the hex's name."""
    area, words = situation.map, defaultdict(list)
    sides = (("Yours", situation.friends, situation.nation), ("Enemy", situation.enemies, situation.enemy_nation))
    for whose, stacks, nation in sides:
        for at, stack in stacks:
            where = f" in {area.name(at)}" if at.floor else ""
            words[area.name(at.hex)].append(f"{whose}{where}: {write_stack(stack, nation)}.")
    for placed in situation.counters:
        text = write_counter(placed.counter)
        if owner := placed.counter.nation:
            text = text.replace(owner, owner.adjective, 1)
        words[area.name(placed.at.hex)].append(f"Counter: {text}.")
    return {name: " ".join(sentences) for name, sentences in words.items()}


def _pieces(situation: Situation, with_classes: bool = True) -> dict[Hex, list[Piece]]:
    """The pieces of each hex, from its highest floor down."""
    held: dict[Location, list[tuple[str, Piece]]] = defaultdict(list)
    for side, stacks in (("enemy", situation.enemies), ("friend", situation.friends)):
        for at, stack in stacks:
            held[at].append((side, stack_piece(stack, is_enemy=side == "enemy")))
    for counter, at, hexside, row in situation.counters:
        if hexside is None and not row:
            held[at].append((f"counter-{counter.kind.replace(' ', '-')}", counter_piece(counter, situation)))
    pieces: dict[Hex, list[Piece]] = defaultdict(list)
    for at in sorted(held, reverse=True):
        if at.floor or pieces[at.hex]:
            pieces[at.hex] += tag_rows([Tag(_floor_name(at.floor), INK)])
        for name, (markup, height) in held[at]:
            pieces[at.hex].append(Piece(tag("g", markup, class_=name if with_classes else None), height))
    return pieces


def _floor_name(floor: int) -> str:
    return {-1: "under", 0: "ground"}.get(floor, f"floor {floor}")


def _pile(hex: Hex, pieces: Sequence[Piece]) -> Markup:
    if not pieces:
        return joined()
    (x, y), (markup, height) = centre(hex), column(pieces)
    scale = min(1, _MOST_HEIGHT / height)
    return tag("g", markup, transform=f"translate({x:.1f} {y - scale * height / 2:.1f}) scale({scale:.2f})")
