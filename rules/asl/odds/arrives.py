"""The chance that a whole stack completes its route unharmed and unpinned, against a defender who does his worst.

Each enemy location acts alone, and its marks come off after each turn. So the chance is a product over the locations
and over the turns, but not over the steps: a shot that is taken in one hex is not there for the next.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from rules.asl.fire.exposure import Exposure
from rules.asl.map.hexes import Location
from rules.asl.movement.orders import Turn
from rules.asl.odds.defence import Defence
from rules.asl.odds.defender import Defender, Opening, Shot
from rules.asl.odds.marks import Phase
from rules.asl.odds.moments import Moment, dice_of, moments_of
from rules.asl.situation import Situation
from rules.asl.units import Stack


class Chance(NamedTuple):
    """One chance of an enemy's to fire. `moment` is its place among the moments of the turn."""

    moment: int
    opening: Opening
    exposure: Exposure


class Fired(NamedTuple):
    """A shot of the defender's worst play, and how `likely` he is to take it if the stack comes so far."""

    enemy: Location
    chance: Chance
    shot: Shot
    likely: float


class TurnOdds:
    """One turn under fire. `revealed` is the moment at which the stack loses its `?` by moving, and who sees it.

    Each moment comes with the defence that holds then, which differs only while a smoke grenade lasts.
    """

    def __init__(self, met: Sequence[tuple[Defence, Moment]], first: bool, concealed: bool, dice: float = 1.0) -> None:
        self.met, self.dice = met, dice
        self.revealed: tuple[int, Location] | None = None
        self._chances: dict[tuple[Location, Defender, bool], list[Chance]] = defaultdict(list)
        for index, (defence, moment) in enumerate(met):
            if moment.target is None:
                continue
            if concealed and moment.moves and (watcher := defence.revealed_by(moment.target)):
                concealed, self.revealed = False, (index, watcher)
            prep_fire = moment.phase is Phase.PREP_FIRE  # it comes in his own turn, when his marks are off
            as_given = first and not prep_fire
            for enemy, opening in defence.openings(moment.target, moment.phase, concealed, as_given).items():
                chance = Chance(index, opening, defence.exposures(moment.target)[enemy])
                self._chances[enemy, defence.defender(enemy, as_given), prep_fire] += [chance] * moment.chances
        self.still_concealed = concealed
        fire = (each.worst([chance.opening for chance in chances]) for (_, each, _), chances in self._chances.items())
        hazards = (each.comes_through(at.morale(defence.morale)) for defence, at in met for each in at.hazards)
        self.arrives: float = dice * prod(fire) * prod(hazards)

    def worst_play(self) -> Iterator[Fired]:
        for (enemy, defender, _), chances in self._chances.items():
            for index, shot, likely in defender.play([chance.opening for chance in chances]):
                yield Fired(enemy, chances[index], shot, likely)


def turn_odds(defence: Defence, turn: Turn, first: bool, last: bool, concealed: bool) -> TurnOdds:
    met = [(defence, moment) for moment in moments_of(defence.situation, turn, first, last)]
    return TurnOdds(met, first, concealed, dice_of(defence, turn))


def route_odds(defence: Defence, turns: Sequence[Turn]) -> list[TurnOdds]:
    odds: list[TurnOdds] = []
    for number, turn in enumerate(turns, 1):
        concealed = odds[-1].still_concealed if odds else defence.concealed
        odds.append(turn_odds(defence, turn, number == 1, number == len(turns), concealed))
    return odds


def chance_of(defence: Defence, turns: Sequence[Turn]) -> float:
    return prod((odds.arrives for odds in route_odds(defence, turns)), start=1.0)


def arrives(situation: Situation, stack: Stack, turns: Sequence[Turn]) -> float:
    """The chance for a stack's replayed turns. Whoever asks about many routes holds a `Defence`, for `chance_of`."""
    return chance_of(Defence(situation, stack), turns)
