"""The counters that are not infantry: a tag at the foot of their hex, a bar on a hexside, or a line along a row."""

from collections import defaultdict

from rules.asl.map.geometry import centre, corner
from rules.asl.map.hexes import Hex
from rules.asl.map_counters import CounterKind, MapCounter, write_counter
from rules.asl.situation import Situation
from ui.draw.svg import INK, PAPER, Markup, centred, line_path, stroke, tag

_LONGEST_TAG = 14
_TAG_HEIGHT = 11


def draw_map_counters(situation: Situation) -> Markup:
    marks, tags = [], defaultdict(list)
    for counter, at, side, row in situation.counters:
        if side is not None:
            bar = line_path([corner(at.hex, side), corner(at.hex, side + 1)])
            marks += [stroke(bar, INK, 9), stroke(bar, PAPER, 5, stroke_dasharray="5 5")]
        elif row:
            marks.append(stroke(line_path([centre(row[0]), centre(row[-1])]), "#e8112d", 3, stroke_dasharray="10 5"))
            tags[row[-1]].append(_label(counter))
        else:
            tags[at.hex].append(_label(counter))
    marks += [
        _tag(hex, label, line) for hex, labels in tags.items() for line, label in enumerate(dict.fromkeys(labels))
    ]
    return tag("g", marks, class_="counters")


def _label(counter: MapCounter) -> str:
    named = counter.name and counter.kind not in (CounterKind.WRECK, CounterKind.BURNING_WRECK)
    text = counter.name if named else write_counter(counter._replace(nation=None, name=""))
    return text if len(text) <= _LONGEST_TAG else f"{text[: _LONGEST_TAG - 1]}…"


def _tag(hex: Hex, label: str, line: int) -> Markup:
    (x, y), width = centre(hex), 6 + 5.2 * len(label)
    y += 22 + _TAG_HEIGHT * line
    plate = tag("rect", x=x - width / 2, y=y - _TAG_HEIGHT / 2, width=width, height=_TAG_HEIGHT, fill=PAPER, stroke=INK)
    return tag("g", plate, centred(label, (x, y), 9, INK))
