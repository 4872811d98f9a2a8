"""The two armies of the page's question: their lists, allies, wishes and weights, and the edits to them."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from planner.dba import Army, Battle, InputError
from planner.dba.armies.library import SAMPLE, NamedArmy, as_pasted, is_sample, named_army, own_armies, samples
from planner.dba.armies.remembered import remembered_armies
from planner.dba.deployment.appraisal import army_in
from planner.dba.deployment.wishes import read_wish
from planner.files import validate
from rules.dba.armies.army import ArmyText, read_army
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.editions import Edition
from rules.dba.elements import edge_of
from rules.dba.side import Role, Side
from rules.errors import within
from ui.views.dba.address import AGAIN, EDGE, NONE
from ui.views.dba.set_up import session
from ui.views.tab import work

_WEIGHTS, _UPLOADED = "weights", "uploaded-armies"


def known_armies() -> list[NamedArmy]:
    """The player's own armies, and then the samples."""
    return [*_uploaded(work().kept.get(_UPLOADED, "[]")), *remembered_armies(), *_named_by_setting(), *samples()]


def add_armies(armies: Sequence[NamedArmy]) -> None:
    """Each takes the place of an earlier upload of its name."""
    names = {army.text.name for army in armies}
    earlier = [army for army in _uploaded(work().kept.get(_UPLOADED, "[]")) if army.text.name not in names]
    rows = [[text.model_dump(mode="json", by_alias=True), source] for text, source in (*armies, *earlier)]
    work().kept[_UPLOADED] = json.dumps(rows)


def ally_keys(role: Role) -> tuple[str, str]:
    return f"{role}_ally", f"{role}_second_ally"


def wishes_key(role: Role) -> str:
    return f"{role}_wishes"


def is_chosen(table: Battle, role: Role) -> bool:
    """Whether the side has an army of the player's choosing, and not the sample that we offer."""
    return bool(session.setting(role) or _stored(table, role).army)


def source(table: Battle, role: Role) -> str:
    """The army as the player gave it, or else the table's own, or else a sample."""
    if typed := session.setting(role):
        return typed
    stored = _stored(table, role)
    with suppress(InputError):
        if own := _own_army(table, role):
            return as_pasted(own)
    if stored.army:  # it has a type that this edition lacks, as its field will say
        return stored.army.troops
    if len(stored.elements) >= ARMY_SIZE:
        return ", ".join(f"1x{one.type}{' (Gen)' if one.general else ''}" for one in stored.elements)
    return samples()[list(Role).index(role)].text.name


def army(table: Battle, role: Role) -> Army:
    return read_army(_text(table, role) or named_army(source(table, role), table.edition, folder=None), table.edition)


def allies(table: Battle, role: Role) -> dict[str, str]:
    """What each ally's field holds."""
    own: Sequence[Army] = ()
    with suppress(InputError):
        own = found.allies if (found := _own_army(table, role)) else ()
    lines = [*map(_on_one_line, own), "", ""]
    return {key: _given(key, line) for key, line in zip(ally_keys(role), lines, strict=False)}


def wishes(table: Battle, role: Role) -> str:
    return _given(wishes_key(role), ", ".join(_stored(table, role).wishes))


def side(table: Battle, role: Role) -> Side:
    """The table's side, with the army, wishes and weights of the address laid over it."""
    given: dict[str, Any] = {"army": _text(table, role)}
    if wishes_key(role) in work().address:
        given["wishes"] = wishes(table, role) or ()
    if weights := dict(re.findall(r"(\w+):([^,]*)", session.setting(_WEIGHTS))):
        given["weights"] = weights
    with within(f"the {role}"):
        return validate(dict(_stored(table, role)) | given, Side)


def asked(table: Battle) -> Battle:
    return table.model_copy(update={role.value: side(table, role) for role in Role})


def changes_edge(table: Battle) -> bool:
    return session.setting(EDGE) not in ("", edge_of(table, Role.INVADER))


def choose(table: Battle, role: Role, name: str) -> None:
    """Take an army by its name, or a typed list. It comes with its own allies, and the last army's go."""
    text = named_army(name, table.edition, own=known_armies(), folder=None)
    found = read_army(text, table.edition)
    if found.allies or _brought_its_allies(table, role):
        for key, ally in zip(ally_keys(role), (*found.allies, None, None), strict=False):
            if ally or allies(table, role)[key]:
                work().address[key] = _on_one_line(ally) if ally else NONE
    if NamedArmy(text, SAMPLE) in samples():
        name = found.name
    elif text.name:
        name = as_pasted(found)  # a link must open where this army is not known
    set_list(table, role, name)
    _follow_home(table, role)


def type_list(table: Battle, role: Role, text: str) -> None:
    """A change to the troops alone leaves the table as it is."""
    if not text.strip():
        raise InputError("paste a list here, or name an army")
    if named_army(text, table.edition, own=known_armies(), folder=None).name:
        choose(table, role, text)
        return
    home = None
    with suppress(InputError):
        home = army(table, role).topography if is_chosen(table, role) else None
    set_list(table, role, text)
    if army(table, role).topography is not home:
        _follow_home(table, role)


def set_ally(table: Battle, role: Role, key: str, text: str) -> None:
    if text.strip() and (found := named_army(text, table.edition, own=known_armies(), folder=None)).name:
        text = _on_one_line(read_army(found, table.edition))
    work().address[key] = text.strip() or NONE
    _require_legal_army(table, role)
    deploy_if_changed(table, role)


def set_wishes(table: Battle, role: Role, text: str) -> None:
    for wish in validate({"wishes": text.strip() or ()}, Side).wishes:
        read_wish(wish, table.edition)
    work().address[wishes_key(role)] = text.strip() or (NONE if _stored(table, role).wishes else "")
    deploy_if_changed(table, role)


def set_edge(table: Battle, edge: str) -> None:
    work().address[EDGE] = edge
    deploy_if_changed(table, *Role)


def set_weight(table: Battle, term: str, weight: float) -> None:
    weights = dict(side(table, Role.DEFENDER).weights) | {term: weight}
    work().address[_WEIGHTS] = ",".join(f"{name}:{value:g}" for name, value in weights.items())
    session.pin_table()


def deploy_if_changed(table: Battle, *roles: Role) -> None:
    """A side on the table deploys anew for as long as it is asked for something else than it stands for."""
    others = [each for each in work().address.get_all(AGAIN) if each not in roles]
    changed = [role.value for role in roles if table.side(role).elements and _is_changed(table, role)]
    work().address[AGAIN] = [*others, *changed]
    session.pin_table()


def _named_by_setting() -> list[NamedArmy]:
    """Those of `PLANNER_ARMIES`. A whole collection is slow to read, so a file is read again only when it changes."""
    path = Path(os.environ.get("PLANNER_ARMIES", ""))
    with suppress(OSError):
        if path.is_file():
            return _in_file(path, path.stat().st_mtime_ns)
    return own_armies()


@lru_cache(1)
def _in_file(path: Path, changed_ns: int) -> list[NamedArmy]:
    return own_armies(path)


@lru_cache(4)
def _uploaded(rows: str) -> tuple[NamedArmy, ...]:
    return tuple(NamedArmy(validate(text, ArmyText), source) for text, source in json.loads(rows))


def _given(key: str, default: str) -> str:
    text = session.setting(key) or default
    return "" if text == NONE else text


def _on_one_line(ally: Army) -> str:
    return ally.name if is_sample(ally) else as_pasted(ally).replace("\n", ": ", 1).replace("\n", ". ")


def _stored(table: Battle, role: Role) -> Side:
    """The table's own side, or else that of the battle that made way for it."""
    return (table if getattr(table, role) else session.carried_armies()).side(role)


def _own_army(table: Battle, role: Role) -> Army | None:
    stored = _stored(table, role)
    has_army = stored.army or len(stored.elements) >= ARMY_SIZE
    return army_in(table.model_copy(update={role.value: stored}), role) if has_army else None


def _text(table: Battle, role: Role) -> ArmyText | None:
    """A side that is known only by its twelve elements has none. In 2.2 the allies stay at home."""
    stored = _stored(table, role)
    text = stored.army
    if any(map(session.setting, (role, *ally_keys(role)))) or not (text or len(stored.elements) >= ARMY_SIZE):
        friends = list(filter(None, allies(table, role).values()))
        with within(f"the {role}"):
            text = named_army(source(table, role), table.edition, friends, known_armies(), folder=None)
    return text.model_copy(update={"allies": ()}) if text and table.edition is Edition.V2 else text


def _brought_its_allies(table: Battle, role: Role) -> bool:
    """Whether the side's allies came with its list, and were not typed by the player."""
    with suppress(InputError):
        name = army(table, role).name
        is_typed = any(map(session.setting, ally_keys(role)))
        return not is_typed or any(text.allies and text.name == name for text, _ in known_armies())
    return False


def set_list(table: Battle, role: Role, text: str) -> None:
    work().address[role.value] = text.strip()
    _require_legal_army(table, role)
    deploy_if_changed(table, role)


def _require_legal_army(table: Battle, role: Role) -> None:
    if fault := army(table, role).fault:
        raise InputError(fault)


def _follow_home(table: Battle, role: Role) -> None:
    """A table that was left to us takes the defender's home topography, if his terrain box allows."""
    home = army(table, role).topography
    if role is Role.DEFENDER and session.is_left_to_us() and home not in (None, table.topography):
        with suppress(InputError):
            session.change("topography", home, needs_table=True)


def _is_changed(table: Battle, role: Role) -> bool:
    def troops(whole: Army | None) -> list[str]:
        return [str(each) for each in (whole, *whole.allies)] if whole else []

    try:
        has_other_troops = troops(army(table, role)) != troops(army_in(table, role))
        return has_other_troops or side(table, role).wishes != table.side(role).wishes or changes_edge(table)
    except InputError:
        return True  # the page will say why the side cannot deploy
