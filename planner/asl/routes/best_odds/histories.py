"""The chances to fire that a stack has given the enemy so far in one turn, and when one such history beats another.

A risk is the negative logarithm of a chance. The risks of different enemies add up. Those of one enemy's openings do
not, because a shot that he takes in one hex is not there for the next.
"""

from math import inf, log

from rules.asl.odds.defender import Defender, Opening, Values

_LEAST_CHANCE = 1e-100


def risk_of(chance: float) -> float:
    return -log(max(chance, _LEAST_CHANCE))


class Run:
    """One enemy's openings in order, as a node of a trie. `rest` is the run without the first of them.

    He `tires` if having fired makes him no stronger.
    """

    def __init__(
        self, defender: Defender, tires: bool, openings: tuple[Opening, ...] = (), rest: "Run | None" = None
    ) -> None:
        self._defender, self.tires, self.openings, self._rest = defender, tires, openings, rest
        self._values: Values = defender.before(openings[0], rest._values) if rest else defender.safe
        self.risk = risk_of(defender.at_start(self._values))
        self._longer: dict[Opening, Run] = {}
        self._within: dict[Run, bool] = {}

    def then(self, opening: Opening) -> "Run":
        if (run := self._longer.get(opening)) is None:
            rest = self._rest.then(opening) if self._rest else self
            run = self._longer[opening] = Run(self._defender, self.tires, (*self.openings, opening), rest)
        return run

    def within(self, other: "Run") -> bool:
        """Whether `other` has all these openings in this order, or better ones, so that he could ignore the rest."""
        if (known := self._within.get(other)) is None:
            theirs = iter(other.openings)
            known = self._within[other] = all(any(_milder(ours, each) for each in theirs) for ours in self.openings)
        return known


def _milder(one: Opening, other: Opening) -> bool:
    return one.modifier >= other.modifier and one._replace(modifier=other.modifier) == other


class Openings:
    """What one moment gives the enemies: for each his number, his empty run, and an opening for each chance to fire."""

    def __init__(self, given: tuple[tuple[int, Run, tuple[Opening, ...]], ...]) -> None:
        self.given = given


class History:
    """The run of each enemy who has had an opening. Equal histories are one object, which remembers its answers."""

    def __init__(self, runs: dict[int, Run], known: dict[frozenset[tuple[int, Run]], "History"]) -> None:
        self._runs, self._known = runs, known
        self.risk = sum(run.risk for run in runs.values())
        self._longer: dict[Openings, History] = {}

    def then(self, openings: Openings | None) -> "History":
        if openings is None:
            return self
        if (history := self._longer.get(openings)) is None:
            runs = self._runs.copy()
            for enemy, empty, chances in openings.given:
                run = runs.get(enemy, empty)
                for opening in chances:
                    run = run.then(opening)
                runs[enemy] = run
            if (history := self._known.get(key := frozenset(runs.items()))) is None:
                history = self._known[key] = History(runs, self._known)
            self._longer[openings] = history
        return history

    def no_worse(self, other: "History", lead: float, concealed: bool) -> bool:
        """Whether a way with this history and a `lead` in risk does as well as the `other`, whatever follows.

        An enemy whose run lies within his other one takes nothing from the lead. Any other takes at most the risk of
        his run, if he tires. That does not hold while a shot can strip concealment.
        """
        theirs = other._runs
        for enemy, run in self._runs.items():
            rival = theirs.get(enemy)
            if rival is not run and not (rival and run.within(rival)):
                lead -= run.risk if run.tires and not concealed else inf
                if lead < 0:
                    return False
        return lead >= 0
