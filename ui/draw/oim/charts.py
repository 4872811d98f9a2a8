"""A split as one bar of PS, and its PK against each enemy plan.

Widths are percentages and letters keep their size, so each drawing fits a phone as well as a sheet of paper.
"""

from collections.abc import Iterator, Sequence

from planner.oim.answers import AgainstPlan, Sent, Split
from rules.oim.tables import ForceKind
from ui.draw.sheet import sheet
from ui.draw.svg import INK, Markup, joined, tag
from ui.words.document import Document, present
from ui.words.oim.splits import ASSUMED, figure, in_brief, own_split_line, split_lines

COLOURS = {ForceKind.DIVISION: "#0b5c94", ForceKind.SKIRMISH: "#f0b43c"}
_INKS = {ForceKind.DIVISION: "#fff", ForceKind.SKIRMISH: "#1b1b1b"}
_RESERVE, _PLAN = "#b5d7ee", "#2f9e83"
_TALL, SHORT_BAR = 92, 42
_NARROW = 0.12  # of a short bar; a narrower part has no room for whole words
_PLAN_ROW, _PLAN_BAR = 22, 16
SHEET_WIDTH = 900


def split_bar(forces: Sequence[Sent], ps: int, tall: bool = True) -> Markup:
    """Each part is named in words as well as coloured. A reserve stands beside its division."""
    height = _TALL if tall else SHORT_BAR
    parts, at, inset = [], 0, 7 if tall else 4
    for size, fill, ink, name, kind, detail in _parts(forces, ps):
        lines = [(str(size), 30, 36), (name, 15, 60), (f"{kind}{detail}", 13, 79)]
        lines = lines if tall else [(f"{size} {kind}{detail}", 13, 18), (name, 12, 34)]
        if not tall and size < _NARROW * ps:
            lines = [(str(size), 13, 18), (name[:3] if fill != "none" else "", 11, 34)]
        outline = {} if fill != "none" else {"stroke": "#888", "stroke_dasharray": "5 4", "stroke_width": "3"}
        words = (
            tag("text", text, x=inset, y=base, font_size=points, fill=ink, font_weight=600 if row == 0 else None)
            for row, (text, points, base) in enumerate(lines)
        )
        title = tag("title", f"{name}: {size} PS {kind}{detail}")
        box = tag("rect", x=1, width="100%", height=height, fill=fill, **outline)
        parts.append(
            tag("svg", title, box, words, x=_share(at, ps), width=_share(size, ps), height=height, class_="part")
        )
        at += size
    return tag("svg", parts, width="100%", height=height, role="img", aria_label=in_brief(forces), class_="split")


def plan_chart(answer: Split, y: float = 0) -> Markup:
    """A bar for each plan, and under it an outlined one for the player's own split."""
    own = answer.own_split.plans if answer.own_split else ()
    scores = [0.0, *(each.score for each in (*answer.plans, *own))]
    low, span = min(scores), (max(scores) - min(scores)) or 1
    rows = []
    for number, plan in enumerate(answer.plans):
        top = number * _plan_height(answer)
        label = tag("tspan", f"{figure(plan.score)} ", font_weight=700), _plan_words(plan)
        rows.append(tag("text", *label, x=0, y=top + 16, font_size=14, fill="currentColor"))
        rows.append(_bar(plan.score, low, span, top + _PLAN_ROW, fill=_PLAN))
        if own:
            base = top + _PLAN_ROW + _PLAN_BAR + 3
            rows.append(_bar(own[number].score, low, span, base, fill="none", stroke="currentColor"))
            words = f"{figure(own[number].score)} with your own split"
            rows.append(tag("text", words, x=0, y=base + _PLAN_BAR + 14, font_size=12, fill="currentColor"))
    height = len(answer.plans) * _plan_height(answer)
    return tag(
        "svg",
        rows,
        y=y,
        width="100%",
        height=height,
        role="img",
        aria_label="PK against each enemy plan",
        class_="plans",
    )


def draw_split(answer: Split) -> Markup:
    """An SVG file: the sentence, the bar and the chart."""
    if not answer.found:
        return sheet(Document(answer.summary, split_lines(answer)), Markup(), SHEET_WIDTH, 0)
    heading = tag("text", "PK against each enemy plan", y=_TALL + 32, font_size=16, font_weight=700)
    height = _TALL + 42 + len(answer.plans) * _plan_height(answer)
    charts = split_bar(answer.forces, answer.ps), heading, plan_chart(answer, _TALL + 42)
    caption = Document(answer.summary, split_lines(answer), notes=present(own_split_line(answer), ASSUMED))
    return sheet(caption, tag("svg", charts, width=SHEET_WIDTH, height=height, color=INK), SHEET_WIDTH, height)


def _parts(forces: Sequence[Sent], ps: int) -> Iterator[tuple[int, str, str, str, str, str]]:
    for force in forces:
        yield (
            force.ps - force.reserve,
            COLOURS[force.kind],
            _INKS[force.kind],
            force.task,
            force.kind,
            ", detaches" if force.detaches else "",
        )
        if force.reserve:
            yield force.reserve, _RESERVE, _INKS[ForceKind.SKIRMISH], force.task, "reserve", ""
    if unused := ps - sum(force.ps for force in forces):
        yield unused, "none", "currentColor", "home", "unused", ""


def _share(part: float, whole: float) -> str:
    return f"{100 * part / whole:.3f}%"


def _plan_height(answer: Split) -> int:
    has_own = bool(answer.own_split and answer.own_split.plans)
    return _PLAN_ROW + _PLAN_BAR + 10 + (_PLAN_BAR + 20 if has_own else 0)


def _plan_words(plan: AgainstPlan) -> str:
    weight = f", weight {plan.weight:g}" if plan.weight != 1 else ""
    return f"{plan.plan} (you {figure(plan.own)}, he {figure(plan.enemy)}{weight})"


def _bar(score: float, low: float, span: float, y: float, **paint: str) -> Markup:
    """From the line of 0 to the score, with a little room at both ends."""

    def x(value: float) -> str:
        return _share(value - low + span / 200, span * 1.01)

    bar = tag("rect", x=x(min(score, 0)), y=y, width=_share(abs(score), span * 1.01), height=_PLAN_BAR, **paint)
    return joined(bar, tag("line", x1=x(0), x2=x(0), y1=y - 2, y2=y + _PLAN_BAR + 2, stroke="currentColor"))
