"""A force's roster after it has lost or gained PS."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import partial

from planner.oim.answers import BestRoster
from planner.oim.library import kit_of
from planner.oim.named_constraints import Expr, NamedConstraints
from planner.oim.rosters.model import ForceVars, ListVars, total
from planner.oim.rosters.request import Request, answer_to
from planner.progress import Clock
from rules.answers import Status
from rules.errors import InputError, within
from rules.names import choose
from rules.oim.armies.army import Army, Kit
from rules.oim.armies.referee import refit_problems, roster_problems
from rules.oim.armies.resolved_lists import Card, Key
from rules.oim.armies.rosters import Block, Priced, Roster, blocks_of, labels, price
from rules.oim.fields import require_within
from rules.oim.tables import ForceKind
from rules.oim.wording import card_name
from rules.phrases import arranged, phrase, strung
from rules.prose import listed

_COLLAPSE = phrase(
    "The force can no longer field its smallest roster, so it collapses: "
    "when it meets an enemy it is destroyed, and all its PS count as lost."
)


def refit(
    kit: Kit, roster: Roster, ps: int, *, beside: Collection[Roster] = (), time_limit_s: float | None = None
) -> BestRoster:
    """`roster` for a force that now has `ps`: the same list and compulsory parts, and as little changed as can be.

    It keeps as many of its PS as it can, then as many of its entries. A division is only ever cut, as its spare PS are
    its reserve; a skirmish force with spare PS buys more, with the miniatures that the forces `beside` it leave.
    Only a force that no cut would save takes entries that lower its cost.
    """
    card, clock = kit.cards.card(roster.list_name), Clock(time_limit_s)
    blocks, before = blocks_of(card, roster), price(card, roster)
    grows = card.kind is ForceKind.SKIRMISH and ps > before.ps

    def build(may_lower: bool, model: NamedConstraints) -> tuple[ForceVars, list[Expr]]:
        places = ListVars(model, card, [block.regiment for block in blocks[1:]])
        model.add(places.used == 1)
        kept: list[tuple[int, Expr]] = []
        for old, new in zip(blocks, places.blocks, strict=True):
            part = card.parts[old.regiment]
            for entry in part.entries:
                stays = model.new_int_var(0, old.counts[entry.name], "")
                model.add(stays <= new.counts[entry.name])
                if entry in part.core or not (grows or (may_lower and entry.ps < 0)):
                    model.rule(stays == new.counts[entry.name], "a refit adds nothing to a force that has lost PS")
                kept.append((abs(entry.ps), stays))
        return ForceVars([places]), [total(each * n for each, n in kept), places.ps, total(n for _, n in kept)]

    def attempt(may_lower: bool, owned: Mapping[str, int] | None) -> BestRoster:
        return answer_to(
            Request(kit, ps, partial(build, may_lower), partial(refit_problems, card, roster), owned), clock
        )

    owned = _spare_miniatures(kit, before, beside) if grows or card.swapped or card.lowers_cost else None
    answer = attempt(False, owned)
    if answer.status is Status.IMPOSSIBLE and card.lowers_cost:
        answer = attempt(True, owned)
    if answer.force:
        return answer.model_copy(update={"changes": tuple(_changes(card, roster, answer.force))})
    is_too_small = answer.status is Status.IMPOSSIBLE and not roster_problems(card, roster)
    if is_too_small and (owned is None or attempt(True, None).status is Status.IMPOSSIBLE):
        return answer.model_copy(update={"summary": strung([answer.summary, _COLLAPSE])})
    return answer


def _spare_miniatures(kit: Kit, own: Priced, beside: Collection[Roster]) -> dict[str, int] | None:
    if kit.miniatures is None:
        return None
    spare = Counter(kit.miniatures)
    for other in beside:
        spare -= Counter(kit.price(other).units)
    return dict(spare | Counter(own.units))


def _is_cut_of(card: Card, new: Block, old: Block) -> bool:
    """Whether a regiment holds nothing that another did not, but for entries that lower its cost."""
    added = new.counts - old.counts
    return new.regiment == old.regiment and all(card.entries[Key(new.regiment, name)].ps < 0 for name in added)


def _changes(card: Card, old: Roster, new: Roster) -> Iterator[str]:
    """A refit keeps the order of the regiments, so each new one is the next old one that it is a cut of."""
    before, after, priced = blocks_of(card, old), blocks_of(card, new), price(card, old)
    for block, label in zip(before, labels(before), strict=True):
        if label and not (after and _is_cut_of(card, after[0], block)):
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
