"""A faction's forces for the campaign: from a saved split, from an army file, or typed in."""

import re
from collections.abc import Iterable, Mapping

from planner.files import parse, validate
from planner.oim.campaign.graph import shortest_way
from planner.oim.library import kit_of, lists_of, open_army, open_data
from rules.errors import InputError, within
from rules.names import choose, fold, quote
from rules.oim.armies.army import MOST_FORCES, Army, Holdings, Kit
from rules.oim.armies.rosters import Force, Roster
from rules.oim.campaign.entries import Form, Placed
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.setup import Player, Setup
from rules.oim.campaign.state import Refused
from rules.oim.splits.assignments import parse_assignment
from rules.oim.tables import FACTION_TITLES, Faction, ForceKind, place_key
from rules.prose import counted

_TYPED = re.compile(
    r"(?:(?P<name>[^:]+):)?(?P<size>.+?)(?:\((?P<list>.*[^\d,. ].*)\))? ?(?:(?: at | na |@)(?P<at>.+))?"
)


def form_entry(setup: Setup, faction: Faction, army: Army, at: Mapping[str, str] | None = None) -> Form:
    """A force starts where `at` says, or else on the start hex nearest to its task."""
    player = setup.player(faction)
    if army.faction not in (None, faction):
        raise InputError(f"this army is for {FACTION_TITLES[army.faction]}, not {FACTION_TITLES[faction]}")
    if not army.forces:
        raise InputError("this army has no forces")
    army = army.model_copy(update={"faction": faction})
    kit_of(army)
    names = {name: name for name in army.force_names}
    chosen = {choose(name, names, "force"): hex for name, hex in (at or {}).items()}
    forces = [
        Placed(**dict(force) | {"name": name}, at=chosen.get(name) or str(_start(setup, player, force.task)))
        for name, force in zip(names, army.forces, strict=True)
    ]
    return Form(**army.holdings | {"lists": lists_of(army)}, forces=tuple(forces))


def typed_army(holdings: Holdings, lines: Iterable[str]) -> tuple[Army, dict[str, str]]:
    """Forces such as `Main body: division 32 at 3,1`, each with the best roster for its PS; and their start hexes."""
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    if not 0 < len(lines) <= MOST_FORCES:
        raise InputError(f"give 1 to {MOST_FORCES} forces, such as 'Main body: division 32 at 3,1'")
    kit, forces, at = kit_of(holdings), [], {}
    for number, line in enumerate(lines, 1):
        with within(quote(line)):
            typed = _TYPED.fullmatch(line) if len(line) <= 300 else None
            kind, ps, _ = parse_assignment(typed["size"] if typed else "")
            if not (typed and kind):
                raise InputError("write a force such as 'Main body: division 32 at 3,1'")
            name = (typed["name"] or f"{'Division' if kind is ForceKind.DIVISION else 'Skirmishers'} {number}").strip()
            forces.append(dict(_best(kit, kind, ps, typed["list"])) | {"name": name, "task": name})
            at[name] = typed["at"] or ""
    return validate(holdings.holdings | {"forces": forces}, Army), at


def saved_army(content: bytes, name: str, holdings: Holdings) -> tuple[Army, dict[str, str]]:
    """An army file or a saved split, with any start hexes. A split that has no rosters gets them from `holdings`."""
    data = open_data(content, name)
    sent = [force for force in data.get("forces") or () if isinstance(force, dict)] if "optimal" in data else []
    at = {str(force.get("task")): str(force["start"]) for force in sent if force.get("start")}
    if sent and "army" not in data:
        lines = (f"{str(each.get('task')).replace(':', ' ')}: {each.get('kind')} {each.get('ps')}" for each in sent)
        with within(name):
            return typed_army(holdings, lines)[0], at
    army = open_army(content, name)
    return (army.model_copy(update={"lists": holdings.lists, "lists_file": None}) if holdings.lists else army), at


def saved_roster(content: bytes, name: str) -> Roster:
    """One roster: by itself, as the only force of an army file, or as the saved answer of `roster`."""
    keys = set(map(fold, open_data(content, name)))
    forces = open_army(content, name).forces if keys & {"force", "optimal"} else [parse(content, Force, name)]
    if len(forces) != 1:
        raise InputError(f"{name} holds {counted(len(forces), 'force')}, and one is needed")
    return forces[0].roster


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
