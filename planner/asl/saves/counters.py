"""What a VASL counter is, told by its name and its pictures."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from planner.asl.saves.sides import NAMELESS, nation_of
from planner.asl.saves.vassal.traits import Face
from rules.asl.nations import Quality
from rules.asl.units import State


class Kind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    CREW = "crew"
    LEADER = "leader"
    COMMISSAR = "commissar"
    HERO = "hero"
    QUESTION_MARK = "?"
    UNKNOWN = "unknown"  # all that is left of a concealed enemy stack
    DUMMY = "dummy"  # the player's own
    WEAPON = "weapon"
    GUN = "gun"
    VEHICLE = "vehicle"
    FOXHOLE = "foxhole"
    TRENCH = "trench"
    WIRE = "wire"
    MINES = "mines"
    ROADBLOCK = "roadblock"
    WRECK = "wreck"
    BLAZE = "blaze"
    SMOKE = "smoke"
    RESIDUAL = "residual"
    RUBBLE = "rubble"
    SHELLHOLES = "shellholes"
    OTHER = "other"  # terrain or a fortification that has no rules here
    LEVEL = "level"
    STATUS = "status"  # it gives its states to the units below
    MARKER = "marker"


INFANTRY = frozenset({Kind.SQUAD, Kind.HALF_SQUAD, Kind.CREW, Kind.LEADER, Kind.COMMISSAR, Kind.HERO})
#: What belongs to its hex, and so lies in the open even in a concealed stack.
GROUND = frozenset({
    Kind.FOXHOLE, Kind.TRENCH, Kind.WIRE, Kind.MINES, Kind.ROADBLOCK, Kind.WRECK, Kind.BLAZE, Kind.SMOKE,
    Kind.RESIDUAL, Kind.RUBBLE, Kind.SHELLHOLES, Kind.OTHER, Kind.LEVEL,
})  # fmt: skip
CX, WOUNDED, HIDDEN, MOVING, ABANDONED, BURNING = "cx", "wounded", "hidden", "moving", "abandoned", "burning"
ROOF = 9


@dataclass(frozen=True)
class Counter:
    """`number` is a level, a foxhole's squads, firepower or a hindrance, and 0 if the counter does not say.

    `extras` are what it shows that has no rules here, such as skis.
    """

    kind: Kind
    name: str
    nation: str = ""
    states: frozenset[str] = frozenset()
    number: int = 0
    quality: Quality | None = None
    broken_morale: int | None = None
    facing: int | None = None
    turret_facing: int | None = None
    armored: bool = False
    extras: tuple[str, ...] = ()
    concealer: str | None = field(default=None, repr=False)
    hider: str | None = field(default=None, repr=False)

    def marked(self, *states: str) -> "Counter":
        return replace(self, states=self.states.union(states))


_PREFIXES = {"broken": State.BROKEN, "berserk": State.BERSERK, "fanatic": State.FANATIC, "wnd": WOUNDED}
_PREFIX = re.compile(rf"\b(?:{'|'.join(_PREFIXES)}|heroic) ", re.IGNORECASE)
_MULTI_MAN = re.compile(r"([1-9]-[0-9]-(?:[5-9]|10))\b ?(\w*?) ?(sq|hs|cr)\b.*", re.IGNORECASE)
_MULTI_MAN_KINDS = {"sq": Kind.SQUAD, "hs": Kind.HALF_SQUAD, "cr": Kind.CREW}
_QUALITIES = {
    "E": Quality.ELITE, "SS": Quality.ELITE, "1": Quality.FIRST_LINE, "2": Quality.SECOND_LINE,
    "C": Quality.CONSCRIPT, "G": Quality.GREEN,
}  # fmt: skip
_LEADER = re.compile(r"(?:[6-9]|10)-[0-3]|[678]\+1")
_BROKEN_PICTURE = re.compile(r"[a-z]{2}[shc]([1-9]|10)b(?:\.\w+)?$")
_FACING = re.compile(r" (vca|tca|ca) ?([1-6])(/[1-6])?\b")
_HATCH = re.compile(r" (BU|CE)\b")
_WEAPON = re.compile(r"\b(?:[LMH]MG|MTR|ATR|DC|FT|PSK|BAZ|PIAT|RCL|Radio|Phone)\b|\.50-cal", re.IGNORECASE)
_EQUIPMENT = re.compile(r"\b(?:skis?|bicycles?|horses?|cavalry|boats?|motorcycles?|prisoners?)\b", re.IGNORECASE)
_RIDDEN_LAYERS = ("Skis", "Bicycles")
_LEVEL = re.compile(r"(building|fort\.? bldg|strongpoint)?\s*(?:level ([1-4])|(ground|cellar|roof)(?: level)?)")
_STATUSES = {
    "cx": CX, "pin": State.PINNED, "pinned": State.PINNED, "dm": State.DM, "disrupt": State.DISRUPTED,
    "disrupted": State.DISRUPTED, "melee": State.MELEE, "cc": State.MELEE, "prep fire": State.PREP_FIRED,
    "first fire": State.FIRST_FIRED, "final fire": State.FINAL_FIRED, "wall advan": State.WALL_ADVANTAGE,
    "wall advantage": State.WALL_ADVANTAGE, "encircled": State.ENCIRCLED, "berserk": State.BERSERK,
    "fanatic": State.FANATIC, "wounded": WOUNDED, "wound": WOUNDED, "motion": MOVING, "abandoned": ABANDONED,
}  # fmt: skip
#: The first pattern that a counter's name matches gives its kind, and its group the number.
_GROUND_NAMES = (
    (
        Kind.OTHER,
        r"pillbox|bunker|crest|climb|\bcave|sangar|panji|ditch|fortified|\bflame\b|bridge|\bfp fl\b|fire ?lane",
    ),
    (Kind.OTHER, r"dummy mine|\ba-?t mine|daisy|\bffe\b|barrage|debris|drift|barricade|breach|trail ?break"),
    (Kind.FOXHOLE, r"(?:([1-3]) ?s )?foxhole"),
    (Kind.TRENCH, r"\btrench\b"),
    (Kind.WIRE, r"^wire\b"),
    (Kind.MINES, r"(?:\b(6|8|12) ?fp )?mine(?:field|s\b)"),
    (Kind.ROADBLOCK, r"roadblock"),
    (Kind.BLAZE, r"\bblaze\b"),
    (Kind.RESIDUAL, r"^(1|2|4|6|8|12) fp$"),
    (Kind.RUBBLE, r"\brubble\b"),
    (Kind.SHELLHOLES, r"\bshell ?holes?\b"),
)


def counter_of(face: Face) -> Counter:
    counter = _unit(face) or _piece_of_equipment(face) or _marker(face)
    return replace(counter, concealer=face.concealer, hider=face.hider)


def _nation(face: Face) -> str:
    """Some extensions' counters cannot be concealed, and name their nation only in the folder of their picture."""
    folders = (found[1] for picture in face.pictures if (found := re.match(r"([a-z]{2})/", picture)))
    return nation_of(face.nation_code or next(folders, "")) or NAMELESS


def _unit(face: Face) -> Counter | None:
    nation, name = _nation(face), _PREFIX.sub("", face.name)
    if face.is_question_mark or name == "?":
        return Counter(Kind.QUESTION_MARK, "?", nation)
    quality = None
    if multi_man := _MULTI_MAN.fullmatch(name):
        name, kind = multi_man[1], _MULTI_MAN_KINDS[multi_man[3].casefold()]
        quality = None if kind is Kind.CREW else _QUALITIES.get(multi_man[2].upper())
    elif _LEADER.fullmatch(name) and "arm" not in face.base_name.casefold():
        kind = Kind.COMMISSAR if face.base_name.upper().endswith("COM") else Kind.LEADER
    elif re.fullmatch(r"(?:1-[34]-[89] )?hero", name, re.IGNORECASE):
        name, kind = "1-4-9", Kind.HERO
    else:
        return None
    prefixes = {word.strip().casefold() for word in _PREFIX.findall(face.name)}
    states = frozenset(state for word, state in _PREFIXES.items() if word in prefixes)
    # A half-squad's picture lies on top of its squad's.
    morales = [int(found[1]) for picture in face.pictures if (found := _BROKEN_PICTURE.search(picture))]
    extras = [layer for layer in _RIDDEN_LAYERS if layer in face.layers]
    if "heroic" in prefixes:
        extras.append("Heroic")
    morale = morales[-1] if morales and multi_man and State.BROKEN in states else None
    return Counter(kind, name, nation, states, quality=quality, broken_morale=morale, extras=tuple(extras))


def _piece_of_equipment(face: Face) -> Counter | None:
    facings = {found[1]: int(found[2]) for found in _FACING.finditer(face.name)}
    name, pictures = _HATCH.sub("", _FACING.sub("", face.name)), " ".join(face.pictures)
    if re.search(r"\bwreck\b", f"{name} {face.base_name}", re.IGNORECASE):
        burning = re.search(r"\bburning\b|\bblaze\b", name, re.IGNORECASE)
        return Counter(Kind.WRECK, name, states=frozenset([BURNING] if burning else []))
    if "/veh/" in pictures:
        hatch = _HATCH.search(face.name)
        states = [{"BU": "buttoned-up", "CE": "crew-exposed"}[hatch[1]]] if hatch else []
        return Counter(
            Kind.VEHICLE,
            name,
            _nation(face),
            frozenset(states),
            facing=facings.get("vca"),
            turret_facing=facings.get("tca"),
            armored=bool(hatch) or "hindrance" in face.marks,
        )
    if "/gun/" in pictures:
        return Counter(Kind.GUN, name, _nation(face), facing=facings.get("ca"))
    if _WEAPON.search(name) and _nation(face) != NAMELESS:
        return Counter(Kind.WEAPON, name, _nation(face))
    return None


def _marker(face: Face) -> Counter:
    words = face.name.casefold()
    if "overlay" in face.marks:
        return Counter(Kind.OTHER, f"overlay {face.name}".strip())
    if words in _STATUSES:
        return Counter(Kind.STATUS, face.name, states=frozenset([_STATUSES[words]]))
    if level := _LEVEL.fullmatch(words):
        number = int(level[2]) if level[2] else {"ground": 0, "cellar": 0, "roof": ROOF}[level[3]]
        extras = [level[3]] if level[3] in ("cellar", "roof") else []
        if re.search(r"fort|strongpoint", f"{words} {face.base_name.casefold()}"):
            extras.append("fortified building")
        return Counter(Kind.LEVEL, face.name, number=number, extras=tuple(extras))
    if face.base_name == "Smoke" or (re.search(r"\b(?:smoke|wp)\b", words) and "+" in words):
        hindrance = re.search(r"\+([1-3])\b", words)
        return Counter(Kind.SMOKE, face.name, number=int(hindrance[1]) if hindrance else 0)
    for kind, pattern in _GROUND_NAMES:
        if found := re.search(pattern, words):
            facing = _FACING.search(face.name)
            number = int(found[1] or 0) if found.groups() else 0
            hexside = int(facing[2]) if facing and not facing[3] else None
            name = _FACING.sub("", face.name)
            return Counter(kind, name, nation_of(face.nation_code), number=number, facing=hexside)
    if face.nation_code and not _EQUIPMENT.search(words) and "location" not in face.marks:
        return Counter(Kind.WEAPON, face.name or "weapon", _nation(face))
    return Counter(Kind.MARKER, face.name or "counter with no name")
