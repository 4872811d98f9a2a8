"""Stacks as players write them: `4-6-7 + HMG, 9-1`, or `pinned russian 4-4-7 + LMG (g)`."""

import re
import unicodedata
from collections import Counter
from itertools import groupby

from rules.asl.loads import LOAD_WORDS, NATION_LETTER, WEAPON_NAMES, item_title, parse_load, split_count, write_item
from rules.asl.nations import INEXPERIENCED, NATION_NAMES, Nation, Quality, UnitKind, usual_reading
from rules.asl.units import SINGLE_MEN, Item, Stack, State, Unit
from rules.errors import InputError, within
from rules.names import choose, find, hint, quote
from rules.prose import listed

MOST_UNITS = 12
_LONGEST_TEXT = 1000

_WOUNDED, _CX, _UNKNOWN = "wounded", "cx", "?"
_FIRST_WORDS: dict[str, str] = {str(word): word for word in (*UnitKind, *sorted(INEXPERIENCED), _WOUNDED)} | {
    "HS": UnitKind.HALF_SQUAD,
    "heroes": UnitKind.HERO,
}
_WORDS: dict[str, str] = {
    **_FIRST_WORDS,
    **{str(word): word for word in (*Quality, *State, _CX)},
    **NATION_NAMES,
    **dict.fromkeys(("in-foxhole", "in-trench", "dug-in"), State.ENTRENCHED),
    "under-wire": State.PAST_WIRE,
    "melee": State.MELEE,
    "1st-line": Quality.FIRST_LINE,
    "2nd-line": Quality.SECOND_LINE,
}
_TWO_WORDS = re.compile(
    r"(half|first|second|1st|2nd|final|prep|axis|allied|wall|dug|\bin|\bon|past|under) (?:the |a )?(?=[a-z])",
    re.IGNORECASE,
)
_CONTRARIES = (
    (State.ENTRENCHED, State.OUTSIDE),
    (State.ENTRENCHED, State.ON_WIRE),
    (State.ON_WIRE, State.PAST_WIRE),
    (State.BROKEN, State.BERSERK),
)

# The plus in a 6+1 leader does not start a load, so it is masked until the loads have been split off.
_PLUS_LEADER = re.compile(r"(?<![-0-9])([678]) ?\+ ?1(?![0-9])(?! ?pp)", re.IGNORECASE)
_COUNTER = re.compile(r"(?<![-0-9])(?:([1-9])-?([0-9])-?([5-9]|10)|(?:[6-9]|10)[-±][0-3])(?![-0-9])(?:'?s\b)?")
_BROKEN_MORALE = re.compile(r"(?<=broken) ?\( ?([1-9]|10) ?\)", re.IGNORECASE)
_SMOKE_EXPONENT = re.compile(r"smoke ?\( ?([0-5]) ?\)", re.IGNORECASE)


def parse_stack(text: str, nation: Nation = Nation.GERMAN, most_units: int = MOST_UNITS) -> Stack:
    """Read a stack. Units stand between commas, and each load follows a plus. `nation` is for those that name none."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"the stack is longer than {_LONGEST_TEXT} characters")
    plain = re.sub(r" *[-\u2010-\u2014\u2212] *", "-", re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text)))
    units: list[Unit] = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", plain))):
        with within(f"in the stack, {quote(entry)}"):
            units += _parse_entry(entry, nation)
    if not units:
        raise InputError("the stack is empty; name a unit, such as 'squad' or '4-6-7 + LMG, 9-1'")
    if len(units) > most_units:
        raise InputError(f"the stack has {len(units)} units; the most is {most_units}")
    return named_apart(tuple(units))


def named_apart(stack: Stack) -> Stack:
    """The units with their usual names, numbered where several are alike."""
    names = told_apart([_usual_name(unit) for unit in stack])
    return tuple(unit.model_copy(update={"name": name}) for unit, name in zip(stack, names, strict=True))


def write_stack(stack: Stack, nation: Nation = Nation.GERMAN) -> str:
    """A stack in the notation that `parse_stack` reads for this nation."""
    runs = ((text, len(list(run))) for text, run in groupby(write_unit(unit, nation) for unit in stack))
    return ", ".join(text if count == 1 else f"{count} x {text}" for text, count in runs)


def write_unit(unit: Unit, nation: Nation = Nation.GERMAN) -> str:
    """One unit in the notation that `parse_stack` reads for this nation."""
    states = [str(state) for state in State if state in unit.states]
    if unit.broken_morale:
        states[0] += f"({unit.broken_morale})"
    foreign = unit.nation.adjective if unit.nation is not nation else None
    if unit.unknown:
        return _joined(False, *(state for state in states if state != State.CONCEALED), foreign, _UNKNOWN)
    usual = bool(unit.counter) and usual_reading(unit.counter, unit.nation) == (unit.kind, unit.quality)
    words = [] if usual else [unit.quality, unit.kind]
    smoke = None if unit.smoke is None else f"smoke({unit.smoke})"
    head = _joined(unit.wounded, *states, foreign, unit.counter, *words, smoke)
    text = " + ".join([head, *(write_item(item, unit.nation) for item in unit.items)])
    return f"{text} + {_CX}" if unit.was_cx else text


def describe_unit(unit: Unit) -> str:
    """How a unit was read: `a squad with HMG (4 PP)`."""
    nation = unit.nation.adjective if unit.nation is not Nation.GERMAN else None
    text = _joined(unit.wounded, unit.quality, nation, unit.kind)
    loads = [f"{item_title(item, unit.nation)} ({item.pp} PP)" if item.name else f"{item.pp} PP" for item in unit.items]
    states = [state.replace("-", " ") for state in State if state in unit.states]
    article = "an" if text[0] in "AEIaei" else "a"
    described = f"{article} {text} with {listed(loads)}" if loads else f"{article} {text}"
    return ", ".join([described, *states, *(["CX last turn"] if unit.was_cx else [])])


def needs_version_2(text: str) -> bool:
    """Whether a stack says anything that a file of version 1 could not: a nation, a state, a class or a `?`."""
    if _UNKNOWN in text or NATION_LETTER.search(text) or _SMOKE_EXPONENT.search(text):
        return True
    words = re.findall(r"[a-z][-a-z]*", _TWO_WORDS.sub(r"\1-", re.sub(r"\+ *cx", "", text.casefold())))
    newer = _WORDS | LOAD_WORDS | {"PIAT": "PIAT"}
    return any(find(word, newer) is not None and find(word, _FIRST_WORDS) is None for word in words)


def _joined(wounded: bool, *words: str | None) -> str:
    return " ".join(filter(None, (_WOUNDED, *words) if wounded else words))


def _usual_name(unit: Unit) -> str:
    return _UNKNOWN if unit.unknown else unit.counter or _joined(unit.wounded, unit.quality, unit.kind)


def _parse_entry(entry: str, nation: Nation) -> list[Unit]:
    head, *loads = (part.strip() for part in _PLUS_LEADER.sub(r"\1±1", entry).split("+"))
    count, head = (1, head) if re.match(r"1st|2nd", head, re.IGNORECASE) else split_count(head)
    unit = _parse_unit(head, nation)
    if unit.unknown and loads:
        raise InputError("a ? carries nothing; name the unit, as in 'concealed 4-6-7 + LMG'")
    items = [item for load in loads if load.casefold() != _CX for item in _parse_items(load, unit.nation)]
    was_cx = unit.was_cx or any(load.casefold() == _CX for load in loads)
    return [unit.model_copy(update={"items": tuple(items), "was_cx": was_cx})] * count


def _parse_items(text: str, nation: Nation) -> list[Item]:
    if _COUNTER.fullmatch(text) or find(text, _FIRST_WORDS):
        raise InputError("a plus is for loads; put a comma between units")
    if find(text, _WORDS):
        raise InputError(f"{quote(text)} belongs before its unit, as in {quote(f'{text} 4-6-7')}")
    return parse_load(text, nation)


def _taken_out(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    found = pattern.search(text)
    return found, f"{text[: found.start()]} {text[found.end() :]}" if found else text


def _parse_unit(text: str, nation: Nation) -> Unit:
    morale, text = _taken_out(_BROKEN_MORALE, text)
    smoke, text = _taken_out(_SMOKE_EXPONENT, text)
    found, text = _taken_out(_COUNTER, text)
    counter = ""
    if found:
        counter = "-".join(found.groups()) if found[1] else found[0].rstrip("'s").replace("±", "+")
    words = {_parse_word(phrase) for phrase in _TWO_WORDS.sub(r"\1-", re.sub(r"[()?]", " ", text)).split()}
    kinds = [kind for kind in UnitKind if kind in words]
    qualities = [quality for quality in Quality if quality in words]
    nations = [each for each in Nation if each in words]
    if len(kinds) > 1 or len(qualities) > 1 or len(nations) > 1:
        raise InputError(f"one unit cannot be {listed([*nations, *qualities, *kinds])}; put a comma between units")
    nation = nations[0] if nations else nation
    states = _states(words, concealed=_UNKNOWN in text)
    if not (counter or kinds or qualities):
        if _UNKNOWN not in text or morale or smoke or words & {_WOUNDED, _CX}:
            raise InputError("no unit is named")
        return Unit(name=_UNKNOWN, kind=UnitKind.SQUAD, nation=nation, states=states, unknown=True)

    kind, quality = usual_reading(counter, nation) if counter else (UnitKind.SQUAD, None)
    if kinds:
        kind, quality = kinds[0], None
    quality = qualities[0] if qualities else quality
    if _WOUNDED in words and kind not in SINGLE_MEN:
        raise InputError("only a leader, a commissar or a hero can be wounded")
    if quality and kind in SINGLE_MEN:
        raise InputError(f"a {kind} cannot be {quality}")
    return Unit(
        name="",
        kind=kind,
        counter=counter,
        quality=quality,
        wounded=_WOUNDED in words,
        was_cx=_CX in words,
        nation=nation,
        states=states,
        broken_morale=int(morale[1]) if morale else None,
        smoke=int(smoke[1]) if smoke else None,
    )


def _states(words: set[str], concealed: bool) -> frozenset[State]:
    states = {state for state in State if state in words}
    if concealed:
        states.add(State.CONCEALED)
    if states & {State.DM, State.DISRUPTED}:
        states.add(State.BROKEN)
    for one, other in _CONTRARIES:
        if one in states and other in states:
            raise InputError(f"a unit cannot be both {one} and {other}")
    return frozenset(states)


def _parse_word(word: str) -> str:
    if find(word, WEAPON_NAMES) or re.fullmatch(r"[0-9]*pp", word, re.IGNORECASE):
        raise InputError(f"{quote(word)} belongs after a unit and a plus, as in {quote(f'squad + {word}')}")
    if _COUNTER.fullmatch(word):
        raise InputError("two counters need a comma between them")
    return find(word, _WORDS) or choose(word, _WORDS if hint(word, _WORDS) else _FIRST_WORDS, "unit")


def told_apart(names: list[str]) -> list[str]:
    """`LMG #1` and `LMG #2`, with numbers that no other name has taken."""
    totals, taken = Counter(names), set(names)
    told = []
    for name in names:
        numbered = (f"{name} #{number}" for number in range(1, 2 * len(names)))
        told.append(name if totals[name] == 1 else next(free for free in numbered if free not in taken))
        taken.add(told[-1])
    return told
