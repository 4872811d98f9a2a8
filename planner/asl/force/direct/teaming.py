"""Who goes with whom, and who takes which weapon: a first division of the force into teams, and changes to one."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from random import Random

from planner.asl.force.direct.relays import relays
from planner.asl.force.direct.tours import Haul, Team, Tours, whole_haul
from planner.asl.force.problem.problem import ROOM, PlanProblem

_SLOPPY_TURNS = 0.7  # by which a guess may be out
_SAMPLED = 12  # changes, of which the most promising is tried
_RELAY_SHARE = 0.1  # of the changes that are tried by chance
#: The teams that go, and those that take their place.
_Change = tuple[tuple[Team, ...], tuple[Team, ...]]


def first_teams(tours: Tours, singly: bool = False) -> list[Team]:
    """Like units go together unless `singly`. Each weapon goes to the team that is done soonest with it."""
    return _loaded(tours, _alike(tours.problem, singly))


def led_teams(tours: Tours) -> list[Team]:
    """The same, but a single man with no goal keeps with a stack that starts where he does."""
    problem, teams = tours.problem, _alike(tours.problem, singly=False)
    for man in (Team((man,)) for man in problem.single_men if not problem.goals[man]):
        ways = [
            ((other, man), (_team(problem, (*other.units, *man.units), ()),))
            for other, _ in _joinings(problem, man, teams)
            if problem.goals[other.units[0]] and problem.starts[other.units[0]] == problem.starts[man.units[0]]
        ]
        if ways:
            teams = _changed(teams, *max(ways, key=lambda way: tours.guess(way[0][0])))
    return _loaded(tours, teams)


def _alike(problem: PlanProblem, singly: bool) -> list[Team]:
    teams: list[Team] = []
    for unit in sorted(problem.units, key=lambda unit: -problem.bulks[unit]):
        same = (problem.starts[unit], problem.goals[unit]) if problem.goals[unit] and not singly else None
        alike = (team for team in teams if (problem.starts[team.units[0]], problem.goals[team.units[0]]) == same)
        if team := next((team for team in alike if _fits(problem, (*team.units, unit))), None):
            teams[teams.index(team)] = _team(problem, (*team.units, unit), ())
        else:
            teams.append(Team((unit,)))
    return teams


def _loaded(tours: Tours, teams: list[Team]) -> list[Team]:
    problem = tours.problem
    for weapon in sorted(_wanted_weapons(problem), key=problem.pp, reverse=True):
        loaded = {team: team.plus(whole_haul(problem, weapon)) for team in teams}
        ways: list[_Change] = [((old,), (new,)) for old, new in loaded.items()]
        if all(tours.guess(new) == inf for new in loaded.values()):  # so it takes a leader or a loan
            for old, new in loaded.items():
                ways += (((old, other), (both,)) for other, both in _joinings(problem, new, teams))
        teams = _changed(teams, *min(ways, key=lambda way: _burden(tours, *way)))
    return teams


def hastened(tours: Tours, teams: list[Team], relaying: bool = False) -> list[Team]:
    """Make the change that most helps the slowest team, for as long as one does. With `relaying` it may be a relay."""
    for _ in tours.problem.starts:
        tours.problem.deadline.check(len(teams))
        slowest = max(teams, key=tours.guess)
        changes = [*_changes(tours.problem, slowest, teams), *(_relays(tours, slowest, teams) if relaying else ())]
        best = min(changes, key=lambda change: _longest(tours, change[1]), default=None)
        if not best or _longest(tours, best[1]) >= tours.guess(slowest):
            break
        teams = _changed(teams, *best)
    return teams


def varied(tours: Tours, teams: list[Team], team: Team, chance: Random) -> list[Team]:
    """The teams with a change to one of them. A change that promises more is the likelier."""
    relaying = team.hauls and chance.random() < _RELAY_SHARE
    every = _relays(tours, team, teams) if relaying else _changes(tours.problem, team, teams)
    changes = [change for change in every if _longest(tours, change[1]) < inf]
    if not changes:
        return teams
    sampled = chance.sample(changes, min(len(changes), chance.choice([_SAMPLED, len(changes)])))
    return _changed(teams, *min(sampled, key=lambda some: _longest(tours, some[1]) + chance.gauss(0, _SLOPPY_TURNS)))


def _wanted_weapons(problem: PlanProblem) -> list[int]:
    """Those that must be moved."""
    return [each for each in problem.weapons if problem.goals[each] and problem.starts[each] not in problem.goals[each]]


def _changes(problem: PlanProblem, team: Team, teams: Sequence[Team]) -> Iterator[_Change]:
    """The team joins another, gives a weapon away or swaps one, takes another's single man, or lets a unit go."""
    yield from (((team, other), (both,)) for other, both in _joinings(problem, team, teams))
    for other in (other for other in teams if other != team):
        for given in team.hauls:
            for taken in ((), *((haul,) for haul in other.hauls)):
                yield (team, other), (team.less(given).plus(*taken), other.less(*taken).plus(given))
        for man in other.units[1:]:
            if man in problem.single_men and _fits(problem, (*team.units, man)):
                rest = other._replace(units=_without(other.units, man))
                yield (team, other), (_team(problem, (*team.units, man), team.hauls), rest)
    if len(team.units) < 2:
        return
    for unit in team.units:
        for taken in ((), *((haul,) for haul in team.hauls)):
            yield (team,), (Team(_without(team.units, unit), team.less(*taken).hauls), Team((unit,), taken))


def _relays(tours: Tours, team: Team, teams: Sequence[Team]) -> Iterator[_Change]:
    in_use = {haul.start for each in teams for haul in each.hauls if haul.ready}
    for other in teams:
        if other != team:
            yield from (((team, other), new) for new in relays(tours, team, other, in_use))


def _joinings(problem: PlanProblem, team: Team, teams: Sequence[Team]) -> Iterator[tuple[Team, Team]]:
    for other in teams:
        if set(other.units).isdisjoint(team.units) and _fits(problem, (*team.units, *other.units)):
            yield other, _team(problem, (*team.units, *other.units), (*team.hauls, *other.hauls))


def _team(problem: PlanProblem, units: Iterable[int], hauls: tuple[Haul, ...]) -> Team:
    """Single men come last, so that they go to meet the others."""
    return Team(tuple(sorted(units, key=lambda unit: unit in problem.single_men)), hauls)


def _changed(teams: Sequence[Team], old: tuple[Team, ...], new: tuple[Team, ...]) -> list[Team]:
    at = teams.index(old[0])
    return [team for team in (*teams[:at], *new, *teams[at:]) if team in new or team not in old]


def _burden(tours: Tours, old: tuple[Team, ...], new: tuple[Team, ...]) -> float:
    """When the new teams are done, and by how much later that is than for the old."""
    done = _longest(tours, new)
    return done if done == inf else 2 * done - _longest(tours, old)


def _longest(tours: Tours, teams: Iterable[Team]) -> float:
    return max(map(tours.guess, teams))


def _fits(problem: PlanProblem, units: Iterable[int]) -> bool:
    return sum(problem.bulks[unit] for unit in units) <= ROOM


def _without(some: tuple[int, ...], *gone: int) -> tuple[int, ...]:
    return tuple(each for each in some if each not in gone)
