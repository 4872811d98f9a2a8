"""Infantry as counters: a plate with each unit's values, and under it tags for its weapons and its states.

The player's stacks have a round blue frame, and the enemy's a square red one. A plate has its nation's colour.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.asl.nations import Nation
from rules.asl.units import Item, Stack, State, Unit
from ui.draw.svg import INK, PAPER, Markup, centred, joined, tag

WIDTH = 50
FRIEND_BLUE, ENEMY_RED = "#00549f", "#d0021b"
NATION_COLOURS = {
    Nation.GERMAN: "#b9d3e6",
    Nation.RUSSIAN: "#e8b96f",
    Nation.AMERICAN: "#c3d68b",
    Nation.BRITISH: "#ecd9b0",
    Nation.FINNISH: "#dcdfe3",
    Nation.JAPANESE: "#f7e463",
    Nation.FRENCH: "#9cc3f5",
    Nation.ITALIAN: "#c2bdb6",
    Nation.AXIS_MINOR: "#a9d8a4",
    Nation.ALLIED_MINOR: "#aee3d8",
}
_PLATE_HEIGHT, _TAG_HEIGHT, _FRAME = 17, 10, 2.5
_VALUES_SIZE, _TAG_SIZE = 15, 8.5
_BOLD_LETTER_WIDTH = 0.62  # of the font's size
_MOST_PLATES = 5
_GREY, _PURPLE, _DARK_RED = "#4a4a4a", "#6a2c91", "#a30016"
_STATE_TAGS = {
    State.BROKEN: ("broken", _DARK_RED),
    State.DM: ("DM", _DARK_RED),
    State.DISRUPTED: ("disrupt", _DARK_RED),
    State.PINNED: ("pin", _DARK_RED),
    State.CONCEALED: ("?", INK),
    State.PREP_FIRED: ("prep", "#a85400"),
    State.FIRST_FIRED: ("1st fire", _PURPLE),
    State.FINAL_FIRED: ("final fire", _PURPLE),
    State.BERSERK: ("berserk", _DARK_RED),
    State.FANATIC: ("fanatic", _GREY),
    State.ENCIRCLED: ("encircled", _DARK_RED),
    State.MELEE: ("melee", _DARK_RED),
    State.WALL_ADVANTAGE: ("wall", _GREY),
    State.ENTRENCHED: ("dug in", "#6b4a22"),
    State.ON_WIRE: ("on wire", _GREY),
}


class Piece(NamedTuple):
    """Something drawn from the origin downwards, as far to the left as to the right."""

    markup: Markup
    height: float


class Tag(NamedTuple):
    text: str
    ground: str = PAPER


def column(pieces: Sequence[Piece]) -> Piece:
    """The pieces under each other."""
    parts, top = [], 0.0
    for piece in pieces:
        parts.append(tag("g", piece.markup, transform=f"translate(0 {top:g})"))
        top += piece.height
    return Piece(joined(parts), top)


def stack_piece(stack: Stack, is_enemy: bool) -> Piece:
    """Units that are alike share a plate, and a state that all the units have is said once."""
    alike = Counter(unit.model_copy(update={"name": ""}) for unit in stack)
    shown = list(alike.items())[:_MOST_PLATES]
    shared = [each for each in _state_tags(stack[0]) if all(each in _state_tags(unit) for unit in stack)]
    rows = []
    for unit, count in shown:
        states = [each for each in _state_tags(unit) if each not in shared]
        rows += [_plate(unit, count), *tag_rows([*map(_weapon_tag, unit.items), *states])]
    if more := len(stack) - sum(count for _, count in shown):
        rows += tag_rows([Tag(f"{more} more")])
    inside = column([*rows, *tag_rows(shared)])
    height = inside.height + 2 * _FRAME
    frame = tag(
        "rect",
        x=-WIDTH / 2 - _FRAME,
        width=WIDTH + 2 * _FRAME,
        height=height,
        rx=0 if is_enemy else 6,
        fill=ENEMY_RED if is_enemy else FRIEND_BLUE,
        stroke=PAPER,
    )
    spikes = enemy_spikes(height / 2) if is_enemy else ""
    return Piece(joined(spikes, frame, tag("g", inside.markup, transform=f"translate(0 {_FRAME})")), height)


def enemy_spikes(y: float) -> Markup:
    """A point on either side, by which the enemy is known without colour."""
    points = "".join(f"M{side * WIDTH / 2:g},{y - 8:g}l{side * 9},8l{side * -9},8Z" for side in (-1, 1))
    return tag("path", d=points, fill=ENEMY_RED, stroke=PAPER)


def tag_rows(tags: Sequence[Tag]) -> list[Piece]:
    """The tags side by side, in as many rows as they need."""
    rows: list[list[Tag]] = []
    for each in tags:
        if rows and sum(map(_tag_width, [*rows[-1], each])) <= WIDTH:
            rows[-1].append(each)
        else:
            rows.append([each])
    return [Piece(joined(_tag_row(row)), _TAG_HEIGHT) for row in rows]


def fitted(text: str, at: tuple[float, float], size: float, room: float, ink: str = INK) -> Markup:
    """Bold words, squeezed if they would be wider than `room`."""
    if _BOLD_LETTER_WIDTH * size * len(text) <= room:
        return centred(text, at, size, ink, bold=True)
    return centred(text, at, size, ink, bold=True, textLength=f"{room:.0f}", lengthAdjust="spacingAndGlyphs")


def _plate(unit: Unit, count: int) -> Piece:
    """A broken unit's plate is white, with red values."""
    values = "?" if unit.unknown else unit.values
    ground, ink = (PAPER, _DARK_RED) if unit.broken else (NATION_COLOURS[unit.nation], INK)
    plate = tag("rect", x=-WIDTH / 2, y=0.3, width=WIDTH, height=_PLATE_HEIGHT - 0.6, rx=3, fill=ground)
    text = values if count == 1 else f"{count}×{values}"
    return Piece(joined(plate, fitted(text, (0, _PLATE_HEIGHT / 2), _VALUES_SIZE, WIDTH - 5, ink)), _PLATE_HEIGHT)


def _weapon_tag(item: Item) -> Tag:
    name = item.name or f"{item.pp} PP"
    if item.malfunctioned:
        return Tag(f"malf {name}")
    return Tag(f"dm {name}" if item.dismantled else name)


def _state_tags(unit: Unit) -> list[Tag]:
    states = unit.states - {State.CONCEALED} if unit.unknown else unit.states
    tags = [Tag(*_STATE_TAGS[state]) for state in _STATE_TAGS if state in states]
    return tags + [Tag(text, _GREY) for text, holds in (("CX", unit.was_cx), ("wounded", unit.wounded)) if holds]


def _tag_width(each: Tag) -> float:
    return min(WIDTH, 3 + _BOLD_LETTER_WIDTH * _TAG_SIZE * len(each.text))


def _tag_row(tags: Sequence[Tag]) -> Iterator[Markup]:
    stretch = WIDTH / sum(map(_tag_width, tags))
    left = -WIDTH / 2
    for each in tags:
        width = stretch * _tag_width(each)
        box = {"x": left, "width": width, "height": _TAG_HEIGHT, "rx": 2}
        yield tag("rect", **box, fill=each.ground, stroke=INK if each.ground == PAPER else PAPER, stroke_width=0.5)
        ink = INK if each.ground == PAPER else PAPER
        yield fitted(each.text, (left + width / 2, _TAG_HEIGHT / 2), _TAG_SIZE, width - 2, ink)
        left += width
