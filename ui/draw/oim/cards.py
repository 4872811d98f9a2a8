"""Forces as cards of HTML, for the page and for printing."""

from collections.abc import Iterable, Sequence

from planner.oim.answers import Split
from planner.oim.translations import Language
from rules.oim.armies.rosters import Priced
from rules.phrases import phrase
from ui.draw.html import aside, print_out
from ui.draw.oim.charts import COLOURS, split_bar
from ui.draw.svg import Markup, joined, tag
from ui.words.document import Document
from ui.words.oim.rosters import ForceCard, cards_of, groups, list_line, totals
from ui.words.oim.splits import ASSUMED, split_lines

STYLE = Markup("""<style>
.forces { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 1rem;
  align-items: start; }
.force { break-inside: avoid; border: 1px solid #8886; border-top: 6px solid; border-radius: 6px;
  line-height: 1.35; padding: 0.6rem 0.8rem; overflow-wrap: anywhere; }
.force.detachment { border-style: dashed; border-top-style: dashed; }
.force h3 { font-size: 1.05rem; padding: 0; margin: 0 0 0.3rem; }
.force p { margin: 0.25rem 0; font-size: 0.9rem; }
.force .list { opacity: 0.75; font-size: 0.82rem; }
.force .total { font-weight: 600; }
.force table { border-collapse: collapse; width: 100%; font-size: 0.87rem; }
.force th, .force td { text-align: left; vertical-align: top; padding: 0.1rem 0.5rem 0.1rem 0; }
.force th { padding-top: 0.35rem; border-bottom: 1px solid #8886; }
.force td:nth-child(2) { white-space: pre-line; }
.force td:nth-child(3) { white-space: nowrap; text-align: right; padding-right: 0; }
</style>""")


def force_cards(cards: Iterable[ForceCard], language: Language = Language.ENGLISH) -> Markup:
    drawn = tag("div", (_card(card, language) for card in cards), class_="forces")
    return joined(drawn, map(aside, language.small_print))


def rosters_to_print(cards: Sequence[ForceCard], language: Language = Language.ENGLISH) -> str:
    """A page of its own with the rosters alone."""
    document = Document(language.say(phrase("Ogniem i Mieczem rosters")))
    drawn = force_cards((each._replace(lines=()) for each in cards), language)
    return print_out(document, STYLE, drawn, language=language)


def split_to_print(answer: Split, routes: Markup | None = None) -> str:
    """A page of its own with the bar, each force's orders and roster, and the `routes` if there is a map."""
    document = Document(answer.summary, split_lines(answer), warnings=answer.warnings, notes=[ASSUMED])
    bar = tag("div", split_bar(answer.forces, answer.ps), style="margin: 0.6rem 0")
    fitted = Markup("<style>.routes > svg { max-width: 100%; height: auto; }</style>")
    return print_out(
        document, STYLE, bar, force_cards(cards_of(answer)), fitted, tag("div", routes or "", class_="routes")
    )


def _card(card: ForceCard, language: Language) -> Markup:
    return tag(
        "div",
        tag("h3", language.say(card.title)),
        (tag("p", line) for line in card.lines),
        _roster(card.roster, language) if card.roster else "",
        class_="force" + (" detachment" if card.detachment else ""),
        style=f"border-top-color: {COLOURS[card.kind]}",
    )


def _roster(roster: Priced, language: Language) -> Markup:
    say = language.say
    rows = []
    for heading, entries in groups(roster):
        if heading:
            rows.append(tag("tr", tag("th", say(heading), colspan=3)))
        rows += [
            tag("tr", tag("td", say(entry)), tag("td", units.replace(", ", ",\n")), tag("td", say(cost)))
            for entry, cost, units in entries
        ]
    return joined(
        tag("p", say(list_line(roster)), class_="list"),
        tag("table", rows),
        tag("p", say(totals(roster)), class_="total"),
    )
