"""The best roster for so many PS, and a detachment."""

from collections.abc import Sequence

from planner.oim.answers import BestRoster
from planner.oim.named_constraints import Expr, NamedConstraints
from planner.oim.rosters.model import ForceVars, total
from planner.oim.rosters.request import Request, answer_to
from planner.progress import Clock, Progress
from rules.errors import InputError
from rules.names import fold, hint, quote
from rules.oim.armies.army import Kit
from rules.oim.armies.referee import detachment_problems
from rules.oim.armies.resolved_lists import Card, Key
from rules.oim.armies.rosters import Roster, blocks_of
from rules.oim.fields import require_within
from rules.oim.tables import MOST_PS, ForceKind, kind_named
from rules.problems import Problem


def best_roster(
    kit: Kit,
    ps: int,
    *,
    kind: str | None = None,
    list_name: str | None = None,
    take: Sequence[str] = (),
    avoid: Sequence[str] = (),
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> BestRoster:
    """The roster that spends most of `ps`, and among those the best by the player's priorities.

    `take` and `avoid` name entries, regiments or units that it must and must not hold.
    """
    require_within("PS", ps, 1, MOST_PS)
    clock = Clock(time_limit_s, progress)
    cards = _cards(kit, kind_named(kind) if kind else None, list_name)
    wishes = [
        (text, wanted, _matches(cards, text)) for wanted, texts in [(True, take), (False, avoid)] for text in texts
    ]

    def build(model: NamedConstraints) -> tuple[ForceVars, list[Expr]]:
        force = ForceVars.of(model, cards)
        for text, wanted, keys in wishes:
            held = [each.count(keys[each.card.name]) for each in force.lists]
            held += (each.bases(unit) for each in force.lists for unit in each.card.swapped if fold(unit) == fold(text))
            _add_wish(model, total(held), text, wanted)
        return force, [force.ps]

    def problems(roster: Roster) -> list[Problem]:
        blocks = blocks_of(kit.cards.card(roster.list_name), roster)
        held = {Key(block.regiment, name) for block in blocks for name in ("", *block.counts)}
        units = set(map(fold, kit.price(roster).units))
        unmet = [
            text
            for text, wanted, keys in wishes
            if wanted != (fold(text) in units or not held.isdisjoint(keys[roster.list_name]))
        ]
        return [Problem(rule="wishes", message=f"the wish about {text} is not met") for text in unmet]

    return answer_to(Request(kit, ps, build, problems, kit.miniatures, cards), clock)


def detachment(kit: Kit, division: Roster, ps: int, *, list_name: str | None = None) -> BestRoster:
    """The best skirmish force of up to `ps` that has only kinds of unit that `division` has.

    The division is left as it is: `refit` gives its roster for the PS that remain.
    """
    parent = kit.price(division)
    if parent.kind is not ForceKind.DIVISION:
        raise InputError(f"only a division can detach, and {quote(parent.list_name)} is a skirmish list")
    cards = _cards(kit, ForceKind.SKIRMISH, list_name)

    def build(model: NamedConstraints) -> tuple[ForceVars, list[Expr]]:
        force = ForceVars.of(model, cards)
        for unit, bases in force.units.items():
            if unit not in parent.units:
                model.wish(bases, f"the division has no {unit}", f"detach from a division that has {unit}")
        return force, [force.ps]

    request = Request(kit, ps, build, lambda new: detachment_problems(parent, kit.price(new)), kit.miniatures)
    return answer_to(request, Clock())


def _cards(kit: Kit, kind: ForceKind | None, list_name: str | None) -> list[Card]:
    cards = [card for card in ([kit.cards.card(list_name)] if list_name else kit.cards) if kind in (None, card.kind)]
    if not cards:
        raise InputError(f"{quote(list_name)} is not a {kind} list" if list_name else f"there is no {kind} list")
    return cards


def _matches(cards: Sequence[Card], text: str) -> dict[str, list[Key]]:
    """For each list, the options that `text` names, or that bring the unit that it names for good.

    A unit that can be swapped away is there only if some of its bases are left, so no option stands for it.
    """
    found = {card.name: card.matching(text) for card in cards}
    swapping = [card for card in cards if fold(text) in map(fold, card.swapped)]
    for card in (card for card in cards if card not in swapping):
        found[card.name] += [key for key, entry in card.entries.items() if fold(text) in map(fold, entry.units)]
    if not (swapping or any(found.values())):
        units = (unit for card in cards for entry in card.entries.values() for unit in entry.units)
        words = dict.fromkeys([*units, *(word for card in cards for word in card.words)])
        raise InputError(f"no list has a unit, an entry or a regiment named {quote(text)}{hint(text, words)}")
    return found


def _add_wish(model: NamedConstraints, held: Expr, text: str, wanted: bool) -> None:
    broken = model.new_bool_var("")
    model.add(held >= 1 if wanted else held == 0).only_enforce_if(~broken)
    words, remedy = (f"you want {text}", f"do without {text}") if wanted else (f"you want no {text}", f"allow {text}")
    model.wish(broken, words, remedy)
