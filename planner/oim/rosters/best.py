"""The best roster for so many PS, a refit after losses, and a detachment."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from planner.oim.answers import BestRoster
from planner.oim.library import kit_of
from planner.oim.named_constraints import Expr, Family, NamedConstraints, impasse_in
from planner.oim.rosters.model import ForceVars, ListVars, keep_to_miniatures, total
from planner.progress import Clock, OutOfTimeError, Progress
from rules.answers import Status, require_legal
from rules.errors import InputError, within
from rules.names import choose, fold, hint, quote
from rules.oim.armies.army import Army, Kit
from rules.oim.armies.referee import detachment_problems, miniature_problems, refit_problems, roster_problems
from rules.oim.armies.resolved_lists import Card, Key
from rules.oim.armies.rosters import Force, Priced, Roster, blocks_of, labels, price, smallest_roster
from rules.oim.fields import require_within
from rules.oim.tables import KIND_TITLES, MOST_PS, ForceKind, kind_named
from rules.oim.wording import card_name
from rules.phrases import arranged, phrase, strung
from rules.problems import Problem
from rules.prose import listed


class _Request(NamedTuple):
    """`build` adds a force and its own rules to a model, and gives the goals that come before the priorities.

    `own_problems` checks those rules. With no time to search, the smallest rosters of the `cards` are tried.
    """

    kit: Kit
    ps: int
    build: Callable[[NamedConstraints], tuple[ForceVars, list[Expr]]]
    own_problems: Callable[[Roster], list[Problem]]
    miniatures: Mapping[str, int] | None
    cards: Sequence[Card] = ()

    def problems(self, roster: Roster) -> list[Problem]:
        priced = self.kit.price(roster)
        problems = roster_problems(self.kit.cards.card(roster.list_name), roster) + self.own_problems(roster)
        if priced.ps > self.ps:
            problems.append(Problem(rule="cost", message=f"it costs {priced.ps} PS"))
        return problems + miniature_problems(self.miniatures, [priced.units])

    def add_to(self, model: NamedConstraints) -> tuple[ForceVars, list[Expr]]:
        (force, goals), ps = self.build(model), self.ps
        model.limit(force.ps - ps, f"the force has {ps} PS", Family.PS, lambda more: f"give it {ps + more} PS")
        keep_to_miniatures(model, self.miniatures, [force.units])
        return force, goals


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
            _add_wish(model, total(each.count(keys[each.card.name]) for each in force.lists), text, wanted)
        return force, [force.ps]

    def problems(roster: Roster) -> list[Problem]:
        blocks = blocks_of(kit.cards.card(roster.list_name), roster)
        held = {Key(block.regiment, name) for block in blocks for name in ("", *block.counts)}
        unmet = [text for text, wanted, keys in wishes if wanted == held.isdisjoint(keys[roster.list_name])]
        return [Problem(rule="wishes", message=f"the wish about {text} is not met") for text in unmet]

    return _answer(_Request(kit, ps, build, problems, kit.miniatures, cards), clock)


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

    request = _Request(kit, ps, build, lambda new: detachment_problems(parent, kit.price(new)), kit.miniatures)
    return _answer(request, Clock())


def refit(
    kit: Kit, roster: Roster, ps: int, *, beside: Collection[Roster] = (), time_limit_s: float | None = None
) -> BestRoster:
    """`roster` for a force that now has `ps`: the same list and compulsory parts, and as little changed as can be.

    It keeps as many of its PS as it can, then as many of its entries. A division is only ever cut, as its spare PS are
    its reserve; a skirmish force with spare PS buys more, with the miniatures that the forces `beside` it leave.
    """
    card = kit.cards.card(roster.list_name)
    blocks, before = blocks_of(card, roster), price(card, roster)
    grows = card.kind is ForceKind.SKIRMISH and ps > before.ps

    def build(model: NamedConstraints) -> tuple[ForceVars, list[Expr]]:
        places = ListVars(model, card, [block.regiment for block in blocks[1:]])
        model.add(places.used == 1)
        kept: list[tuple[int, Expr]] = []
        for old, new in zip(blocks, places.blocks, strict=True):
            for entry in card.parts[old.regiment].entries:
                stays = model.new_int_var(0, old.counts[entry.name], "")
                model.add(stays <= new.counts[entry.name])
                if not grows or entry in card.list.core:
                    model.rule(stays == new.counts[entry.name], "a refit adds nothing to a force that has lost PS")
                kept.append((entry.ps, stays))
        return ForceVars([places]), [total(each * n for each, n in kept), places.ps, total(n for _, n in kept)]

    owned = _spare_miniatures(kit, before, beside) if grows else None
    answer = _answer(_Request(kit, ps, build, partial(refit_problems, card, roster), owned), Clock(time_limit_s))
    if answer.force is None:
        return answer
    return answer.model_copy(update={"changes": tuple(_changes(card, roster, answer.force))})


def _answer(request: _Request, clock: Clock) -> BestRoster:
    kit, ps = request.kit, request.ps
    require_within("PS", ps, 0, MOST_PS)
    with suppress(OutOfTimeError):
        force, goals = request.add_to(model := NamedConstraints(clock))
        solved = model.best([*goals, force.worth(kit.priorities)])
        if solved.status is Status.IMPOSSIBLE:
            summary = phrase("No legal roster fits {ps} PS.", ps=ps)
            return BestRoster.impossible(ps, summary, impasse_in(request.add_to, clock))
        if solved.found:
            return _found(request, force.read(solved), solved.optimal)
    plain = [roster for roster in map(smallest_roster, request.cards) if not request.problems(roster)]
    if plain and not clock.progress.stopped:
        return _found(request, max(plain, key=lambda roster: kit.price(roster).ps), proved=False)
    return BestRoster.undecided(ps, phrase("The time ran out before a roster was found."))


def _found(request: _Request, roster: Roster, proved: bool) -> BestRoster:
    require_legal(request.problems(roster), f"our roster of {roster.list_name}")
    kit, ps, priced = request.kit, request.ps, request.kit.price(roster)
    reserve = ps - priced.ps if priced.kind is ForceKind.DIVISION else 0
    written = Force(ps=priced.ps + reserve or None, **dict(roster))
    return BestRoster(
        found=True,
        optimal=proved,
        summary=_summary(priced, ps, proved),
        ps=ps,
        reserve=reserve,
        unused=ps - priced.ps - reserve,
        worth=kit.priorities.worth(priced),
        roster=priced,
        force=written,
        army=Army(ps=max(ps, 1), forces=(written,), **kit.holdings.holdings),
    )


def _summary(roster: Priced, ps: int, proved: bool) -> str:
    spare = ps - roster.ps
    facts = {"name": card_name(roster, roster.list_name), "ps": roster.ps}
    if not spare:
        size = phrase("{name}: a {kind} of {ps} PS.", kind=KIND_TITLES[roster.kind], **facts)
    elif roster.kind is ForceKind.DIVISION:
        size = phrase("{name}: a division of {ps} PS, with {spare} in reserve.", spare=spare, **facts)
    else:
        size = phrase("{name}: a skirmish force of {ps} PS, with {spare} left unspent.", spare=spare, **facts)
    return size if proved else strung([size, phrase("Not proved best.")])


def _cards(kit: Kit, kind: ForceKind | None, list_name: str | None) -> list[Card]:
    cards = [card for card in ([kit.cards.card(list_name)] if list_name else kit.cards) if kind in (None, card.kind)]
    if not cards:
        raise InputError(f"{quote(list_name)} is not a {kind} list" if list_name else f"there is no {kind} list")
    return cards


def _matches(cards: Sequence[Card], text: str) -> dict[str, list[Key]]:
    """For each list, the options that `text` names, or that bring the unit that it names."""
    found = {
        card.name: card.matching(text)
        + [key for key, entry in card.entries.items() if fold(text) in map(fold, entry.units)]
        for card in cards
    }
    if not any(found.values()):
        units = (unit for card in cards for entry in card.entries.values() for unit in entry.units)
        words = dict.fromkeys([*units, *(word for card in cards for word in card.words)])
        raise InputError(f"no list has a unit, an entry or a regiment named {quote(text)}{hint(text, words)}")
    return found


def _add_wish(model: NamedConstraints, held: Expr, text: str, wanted: bool) -> None:
    broken = model.new_bool_var("")
    model.add(held >= 1 if wanted else held == 0).only_enforce_if(~broken)
    words, remedy = (f"you want {text}", f"do without {text}") if wanted else (f"you want no {text}", f"allow {text}")
    model.wish(broken, words, remedy)


def _spare_miniatures(kit: Kit, own: Priced, beside: Collection[Roster]) -> dict[str, int] | None:
    if kit.miniatures is None:
        return None
    spare = Counter(kit.miniatures)
    for other in beside:
        spare -= Counter(kit.price(other).units)
    return dict(spare | Counter(own.units))


def _changes(card: Card, old: Roster, new: Roster) -> Iterator[str]:
    """A refit keeps the order of the regiments, so each new one is the next old one that holds all that it holds."""
    before, after, priced = blocks_of(card, old), blocks_of(card, new), price(card, old)
    for block, label in zip(before, labels(before), strict=True):
        if label and not (after and after[0].regiment == block.regiment and after[0].counts <= block.counts):
            yield phrase("Drop the whole of {regiment}.", regiment=card_name(priced, label))
            continue
        counts = after.pop(0).counts
        for is_added, entries in [(False, block.counts - counts), (True, counts - block.counts)]:
            for name, count in entries.items():
                what = arranged("{name} ×{count}" if count > 1 else "{name}", name=card_name(priced, name), count=count)
                if label:
                    what = phrase("{entry} in {regiment}", entry=what, regiment=card_name(priced, label))
                yield phrase("Add {entry}.", entry=what) if is_added else phrase("Drop {entry}.", entry=what)


def refit_force(
    army: Army,
    name: str | None = None,
    *,
    ps: int | None = None,
    lost: int | None = None,
    time_limit_s: float | None = None,
) -> BestRoster:
    """Refit the force of this `name`, which now has `ps` or has `lost` so many. The answer's army is the whole army."""
    if (ps is None) == (lost is None):
        raise InputError("give either the PS that the force has now, or the PS that it lost")
    names = army.force_names
    if name is None and len(names) != 1:
        raise InputError(f"name the force to refit: {listed(names, 'or')}" if names else "the army has no forces")
    number = choose(name or names[0], {each: number for number, each in enumerate(names)}, "force")
    kit, forces = kit_of(army), list(army.forces)
    old = forces.pop(number)
    with within(names[number]):
        if ps is None:
            had = old.ps or kit.price(old).ps
            require_within("the PS lost", lost or 0, 0, had)
            ps = had - (lost or 0)
        answer = refit(kit, old, ps, beside=forces, time_limit_s=time_limit_s)
    if answer.force is None:
        return answer
    forces.insert(number, new := answer.force.model_copy(update={"name": old.name, "task": old.task, "ps": ps or None}))
    return answer.model_copy(update={"force": new, "army": army.model_copy(update={"forces": tuple(forces)})})
