"""The warnings of an import, with like grouped with like."""

import re
import textwrap
from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from planner.asl.saves.counters import Kind
from planner.asl.saves.sides import adjective, are_allies, rules_nation
from planner.asl.saves.stacks import ENEMY, FRIEND, Standing
from rules.asl.conditions import Weather
from rules.prose import listed

NOT_MODELLED = "These counters are not modelled, and change no answer"
ON_HEXSIDE = "A save does not say in which hex a counter on a hexside is, so these are taken to be in the first"
NO_SUCH_LEVEL = "The board has no such level, so these are put on the highest that it has"
UNKNOWN_MINES = "A minefield that does not show its strength is taken as 6 FP"
ROADBLOCK = "A roadblock is put on the hexside that its counter faces; check it"
RIDERS = "Passengers and riders are not modelled, so these units on a vehicle are taken to be on foot"
FIRE_LANE = "A save does not say where a fire lane starts, so add it yourself"
GUESSED_WEIGHT = "A save does not hold the weight of these weapons, so check it against your counters"

_LONGEST_WARNING = 950
_WEATHER = re.compile(r"(?!no ).*\b(?:(?:ground|deep|falling) snow|mud|rain|heavy winds?|mist|fog)\b", re.IGNORECASE)
_MARKER_WORDS = {
    Weather.MUD: "mud",
    Weather.RAIN: "rain",
    Weather.GROUND_SNOW: "ground snow",
    Weather.DEEP_SNOW: "deep snow",
    Weather.WIND: "heavy wind",
}
_NIGHT = re.compile(r"\b(?:NVR|night)\b", re.IGNORECASE)
_NIGHT_SWITCH = "NightShaderVisibility"


class Remarks:
    """Counters by name, and each name's places, under the sentence that is said of them."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))

    def add(self, remark: str, name: str, place: str) -> None:
        self._places[remark][name][place] = None

    def __iter__(self) -> Iterator[str]:
        for remark, names in self._places.items():
            entries = (f"{name} in {', '.join(places)}" for name, places in sorted(names.items()))
            yield from in_parts(remark, "; ".join(entries))


def in_parts(remark: str, details: str) -> list[str]:
    """A warning, repeated with the rest of its details if they are too long for one."""
    parts = textwrap.wrap(details, _LONGEST_WARNING - len(remark), break_on_hyphens=False)
    return [f"{remark}: {part.rstrip(',;')}." for part in parts]


def tallied(names: Iterable[str]) -> str:
    """`3 × LMG, MMG`."""
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in sorted(Tally(names).items()))


def on_conditions(seen: Sequence[Standing], switches: frozenset[str]) -> list[str]:
    """A save states no weather. Its markers, wherever they lie, may be in force or only at hand."""
    markers = _marker_names(seen)
    weather = [name.removeprefix("Snow: ") for name in markers if _WEATHER.match(name)]
    warnings = in_parts("A marker counts only once you set its weather, and the save has these", ", ".join(weather))
    if _NIGHT_SWITCH in switches or any(map(_NIGHT.search, markers)):
        warnings.append("The save has the marks of a night game. Night is not modelled, so answers are for daylight.")
    return warnings


def marked_weather(seen: Sequence[Standing]) -> tuple[Weather, ...]:
    """The weather that the save has markers for, as far as it has rules here."""
    markers = [name.casefold() for name in _marker_names(seen) if _WEATHER.match(name)]
    return tuple(kind for kind, word in _MARKER_WORDS.items() if any(word in name for name in markers))


def _marker_names(seen: Sequence[Standing]) -> list[str]:
    return sorted({each.counter.name for each in seen if each.kind is Kind.MARKER})


def on_sides(seen: Sequence[Standing]) -> list[str]:
    """Where the side that the player named may not be what he meant."""
    seen = [each for each in seen if each.kind is not Kind.DUMMY]  # spare ones of any nation lie about
    units = [each for each in seen if each.kind is not Kind.GUN]
    ours, theirs = (sorted({each.counter.nation for each in units if each.side == side}) for side in (FRIEND, ENEMY))
    warnings = []
    if theirs and not any(each.side == FRIEND for each in seen):
        warnings += in_parts("No unit in the save is of your side, so all these are taken as enemies", _named(theirs))
    allies = [nation for nation in theirs if any(are_allies(nation, friend) for friend in ours)]
    warnings += in_parts(
        "These nations are taken as enemies, unless you name them as part of your side", _named(allies)
    )
    if len(ours) > 1 and not theirs:
        warnings += in_parts("No enemy is in sight, because all these nations are taken as yours", _named(ours))
    foreign = [nation for nation in (*ours, *theirs) if rules_nation(nation) != nation]
    return warnings + in_parts("These nations have no tables here, and are read as Allied minors", _named(foreign))


def _named(nations: Iterable[str]) -> str:
    return listed(map(adjective, nations))
