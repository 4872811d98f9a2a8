"""Lines of sight, enemy fire and the price of safety, as a player would say them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from planner.asl.answers import Cost, Enemy, Option, Report, Route, UnderFire
from planner.asl.fire.enemy_fire import EnemyFire
from planner.asl.fire.los import Sight, SightLine
from rules.prose import percent
from ui.words.document import Section

T = TypeVar("T")

_MOST_OPTIONS = 5


def short_list(options: Sequence[Option]) -> list[Option]:
    """The quickest and the safest, and between them those whose extra turns buy the most."""
    gains = [later for earlier, later in pairwise(options[:-1]) if round(later.safety - earlier.safety, 2)]
    return thinned([*options[:1], *gains, *options[1:][-1:]], lambda option: option.safety)


def thinned(options: Iterable[T], chance: Callable[[T], float]) -> list[T]:
    """Of too many options, those that add least to the one before are left out. The first and the last stay."""
    kept = list(options)
    while len(kept) > _MOST_OPTIONS:
        del kept[min(range(1, len(kept) - 1), key=lambda at: chance(kept[at]) - chance(kept[at - 1]))]
    return kept


def fire_remarks(answer: Route | Cost) -> list[str]:
    """What more turns would do for the safest route."""
    if not answer.enemies or answer.safety is None:
        asked_for_safety = isinstance(answer, Route) and answer.trade_off
        return ["No enemy is on the map, so every route is safe."] if asked_for_safety else []
    if isinstance(answer, Route) and answer.trade_off:
        choices = ", ".join(option.summary for option in short_list(answer.trade_off))
        return [f"Turns against safety: {choices}." if len(answer.trade_off) > 1 else "More turns would be no safer."]
    return []


def fire_notes(answer: Report) -> list[str]:
    """Which shots count, and how the enemies were read."""
    if not (isinstance(answer, UnderFire | EnemyFire) and answer.enemies):
        return []
    readings = enemy_readings(answer.enemies)
    if isinstance(answer, UnderFire) and answer.shots_counted and _shows_exposure(answer):
        return [answer.shots_counted, readings]
    return [readings]


def _shows_exposure(answer: UnderFire) -> bool:
    return answer.odds is None or (isinstance(answer, Route) and bool(answer.trade_off))


def enemy_readings(enemies: Sequence[Enemy]) -> str:
    return "Enemies read as: " + "; ".join(f"in {enemy.at}, {enemy.read_as}" for enemy in enemies) + "."


def sight_sections(answer: Sight) -> list[Section]:
    if answer.target:
        return []
    return [*_seen("", answer.hexes), *_seen("Upstairs or under a bridge: ", answer.floors)]


def enemy_fire_sections(answer: EnemyFire) -> list[Section]:
    if answer.target:
        exposed = answer.hexes[answer.target]
        fires = {
            f"Fire at a unit that moves into {answer.target}": exposed.fire,
            "Fire at one that pays to go into the cover there": exposed.fire_in_cover,
        }
        return [Section(heading, before=[shot.why for shot in shots]) for heading, shots in fires.items() if shots]
    covered = [f"{name}\u00a0({percent(at.safety)})" for name, at in answer.hexes.items() if at.fire]
    watched = [name for name, at in answer.hexes.items() if not at.fire]
    groups = {
        "Under fire (in brackets, the chance of moving in with no effect)": covered,
        "Seen, but not under fire": watched,
    }
    return [Section(heading, before=[" ".join(names)]) for heading, names in groups.items() if names]


def _seen(where: str, lines: Mapping[str, SightLine]) -> list[Section]:
    groups = defaultdict(list)
    for name, line in lines.items():
        if not line.blocked:
            groups[line.hindrance].append(name)
    return [
        Section((where + (f"hindered +{hindrance}" if hindrance else "clear")).capitalize(), before=[" ".join(names)])
        for hindrance, names in sorted(groups.items())
    ]
