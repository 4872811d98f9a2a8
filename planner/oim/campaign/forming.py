"""A faction's forces for the campaign: from a saved split, from an army file, or typed in."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from planner.files import parse, validate
from planner.oim.campaign.graph import shortest_way
from planner.oim.library import kit_of, lists_of, open_army, open_data, with_lists_read
from rules.errors import InputError, note, within
from rules.names import choose, fold, quote
from rules.oim.armies.army import MOST_FORCES, Army, Holdings, Kit
from rules.oim.armies.rosters import Force, Roster
from rules.oim.campaign.entries import Form, Placed, PlacedByPs
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.setup import Player, Setup
from rules.oim.campaign.state import Refused
from rules.oim.fields import units_text
from rules.oim.splits.assignments import parse_assignment
from rules.oim.tables import FACTION_TITLES, Faction, ForceKind, place_key
from rules.prose import counted, listed

_TYPED = re.compile(
    r"(?:(?P<name>[^:]+):)?(?P<size>.+?)(?:\((?P<list>.*[^\d,. ].*)\))? ?(?:(?: at | na |@)(?P<at>.+))?"
)
_NO_CARDS = re.compile(r"(by )?ps alone|no cards|bez kart", re.IGNORECASE)


class Forming(NamedTuple):
    """A faction's forces as they would be logged, and what the umpire should know of them."""

    entry: Form
    warnings: list[str]


def is_by_ps_alone(setup: Setup, holdings: Holdings) -> bool:
    """In a campaign by PS alone, only real cards give a force a roster."""
    return setup.ps_alone and all(each.illustrative for each in holdings.lists)


def form_entry(setup: Setup, faction: Faction, army: Army, at: Mapping[str, str] | None = None) -> Form:
    """A force starts where `at` says, or else on the start hex nearest to its task."""
    player = setup.player(faction)
    if army.faction not in (None, faction):
        raise InputError(f"this army is for {FACTION_TITLES[army.faction]}, not {FACTION_TITLES[faction]}")
    if not army.forces:
        raise InputError("this army has no forces")
    army = army.model_copy(update={"faction": faction})
    kit_of(army)
    forces = [
        Placed(**dict(force) | {"name": name}, at=str(_start(setup, player, force.task)))
        for name, force in zip(army.force_names, army.forces, strict=True)
    ]
    return started_at(Form(**army.holdings | {"lists": lists_of(army)}, forces=tuple(forces)), at or {})


def started_at(entry: Form, at: Mapping[str, str]) -> Form:
    """With other start hexes for the forces that `at` names."""
    names = {force.name: force.name for force in entry.forces}
    chosen = {choose(name, names, "force"): hex for name, hex in at.items()}
    forces = [validate(dict(each) | {"at": chosen.get(each.name) or each.at}, type(each)) for each in entry.forces]
    return entry.model_copy(update={"forces": tuple(forces)})


def without_cards(entry: Form) -> Form:
    """The same forces by PS alone. A list says only of which kind a force is, and its PS if it gives none."""
    kit, forces = kit_of(entry), []
    for force in entry.forces:
        if isinstance(force, Placed):
            with within(force.name):
                kind, ps = kit.cards.card(force.list_name).kind, force.ps or kit.price(force).ps
            force = validate(
                {"name": force.name, "kind": kind, "ps": ps, "task": force.task, "at": force.at}, PlacedByPs
            )
        forces.append(force)
    return Form(faction=entry.faction, forces=tuple(forces))


def typed_forces(setup: Setup, holdings: Holdings, lines: Iterable[str], ps_alone: bool = False) -> Forming:
    """Forces such as `Main body: division 32 at 3,1`, each with the best roster for its PS, or else by PS alone.

    The illustrative lists refuse no force: one that they cannot hold is formed by PS alone.
    """
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    if not 0 < len(lines) <= MOST_FORCES:
        raise InputError(f"give 1 to {MOST_FORCES} forces, such as 'Main body: division 32 at 3,1'")
    assert holdings.faction
    player, forces, warnings = setup.player(holdings.faction), list[Placed | PlacedByPs](), []
    for number, line in enumerate(lines, 1):
        with within(quote(line)):
            typed = _TYPED.fullmatch(line) if len(line) <= 300 else None
            kind, ps, _ = parse_assignment(typed["size"] if typed else "")
            if not (typed and kind):
                raise InputError("write a force such as 'Main body: division 32 at 3,1'")
            name = (typed["name"] or f"{'Division' if kind is ForceKind.DIVISION else 'Skirmishers'} {number}").strip()
            heading = {"name": name, "task": name, "at": typed["at"] or str(_start(setup, player, name))}
            best = None
            if not (ps_alone or _NO_CARDS.fullmatch(typed["list"] or "")):
                try:
                    best = _best(kit_of(holdings), kind, ps, typed["list"])
                except Refused:
                    if typed["list"] or holdings.lists:
                        raise
                    warnings.append(f"No illustrative list holds {name} with {ps} PS, so it is run by PS alone.")
            if best:
                forces.append(validate(dict(best) | heading, Placed))
            else:
                forces.append(validate(heading | {"kind": kind, "ps": ps}, PlacedByPs))
    if not any(isinstance(force, Placed) for force in forces):
        return Forming(Form(faction=player.faction, forces=tuple(forces)), warnings)
    return Forming(Form(**holdings.holdings | {"lists": lists_of(holdings)}, forces=tuple(forces)), warnings)


def saved_forces(
    setup: Setup,
    holdings: Holdings,
    content: bytes,
    name: str,
    ps_alone: bool | None = None,
    folder: Path | None = None,
) -> Forming:
    """An army file or a saved split. The umpire's lists, in `holdings`, take the place of any that the file brings.

    Unless `ps_alone` says so, the set-up and the lists decide whether the forces have rosters.
    """
    data = open_data(content, name)
    sent = [force for force in data.get("forces") or () if isinstance(force, dict)] if "optimal" in data else []
    at = {str(force.get("task")): str(force["start"]) for force in sent if force.get("start")}
    if sent and "army" not in data:
        lines = (force_line(each.get("task"), each.get("kind"), each.get("ps"), each.get("start")) for each in sent)
        with within(name):
            return typed_forces(
                setup, holdings, lines, is_by_ps_alone(setup, holdings) if ps_alone is None else ps_alone
            )
    army, warnings = open_army(content, name), []
    if holdings.lists:
        if army.lists_file or army.lists not in ((), holdings.lists):
            warnings.append(f"{name} brings its own lists and prices. They are passed over, and yours are used.")
        army = army.model_copy(update={"lists": holdings.lists, "lists_file": None})
    elif folder:
        army = with_lists_read(army, folder)
    assert holdings.faction
    entry = form_entry(setup, holdings.faction, army, at)
    is_own = entry.lists != lists_of(holdings)
    if ps_alone or (ps_alone is None and is_by_ps_alone(setup, army)):
        if is_own and not all(force.ps for force in entry.forces):
            warnings.append(own_prices(name, entry))
        return Forming(without_cards(entry), warnings)
    return Forming(entry, [own_prices(name, entry)] if is_own else warnings)


def force_line(task: object, kind: object, ps: object, start: object) -> str:
    """A force of a split, as the umpire would type it."""
    return f"{str(task).replace(':', ' ')}: {kind} {ps}" + (f" at {start}" if start else "")


def saved_roster(content: bytes, name: str) -> Roster:
    """One roster: by itself, as the only force of an army file, or as the saved answer of `roster`."""
    if not {"force", "optimal"} & set(map(fold, open_data(content, name))):
        return parse(content, Force, name).roster
    army = open_army(content, name)
    if len(army.forces) != 1:
        raise InputError(f"{name} holds {counted(len(army.forces), 'force')}, and one is needed")
    if army.lists or army.lists_file:
        note(f"{name} brings its own lists and prices; they are passed over, and the campaign's are used")
    return army.forces[0].roster


def own_prices(name: str, entry: Form) -> str:
    """What each force gets for its PS, so that the umpire can hold that against the real cards."""
    kit, bought = kit_of(entry), []
    for force in entry.forces:
        if isinstance(force, Placed):
            with within(force.name):
                priced = kit.price(force)
            bought.append(f"{force.name} has {units_text(priced.units) or 'no units'} for {priced.ps} PS")
    lists = listed(quote(each.name) for each in entry.lists)
    return f"{name} brings its own prices, in {lists}. Check them against the real cards: {'; '.join(bought)}."


def _best(kit: Kit, kind: ForceKind, ps: int, list_name: str | None) -> Force:
    from planner.oim.rosters.best import best_roster

    answer = best_roster(kit, ps, kind=kind, list_name=list_name)
    if answer.force is None:
        raise Refused(" ".join([answer.summary, *answer.why_not]).removesuffix("."))
    if answer.unused:
        raise Refused(f"a skirmish force keeps no reserve, and its list fills only {ps - answer.unused} PS")
    return answer.force


def _start(setup: Setup, player: Player, task: str | None) -> Hex:
    """The start hex nearest to a task, if its name says where it lies."""
    secret = player.secret.hex if player.secret and place_key(task or "") in ("secret", "tajne") else None
    goal = setup.map.place(task or "") or secret
    return shortest_way(setup.map, player.starts, goal)[0] if goal else player.starts[0]
