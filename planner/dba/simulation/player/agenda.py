"""All that is worth doing in a bound, kept up to date as the moves are made."""

from collections.abc import Iterator, Sequence
from math import dist, hypot

from planner.dba.simulation.player.intents.approach import approaches
from planner.dba.simulation.player.intents.assaults import assaults
from planner.dba.simulation.player.intents.attacks import attackers_of, attacks_on
from planner.dba.simulation.player.intents.charges import charges
from planner.dba.simulation.player.intents.regrouping import regrouping
from planner.dba.simulation.player.intents.support import help_in_combat, preparations, sallies
from planner.dba.simulation.player.lines import Line, groups_of, line_of
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.armies.troops import Family
from rules.dba.moves.pips import UNWIELDY
from rules.dba.play.command_range import RANGE
from rules.dba.play.state import Element, State
from rules.dba.side import Place

_AFFECTED_WITHIN = 1.6  # BW from where an element has arrived, centre to centre


class Agenda:
    """A move changes little of the table, so only what lies near it is thought about again."""

    def __init__(self, state: State) -> None:
        self._seen = state
        self._attacks: dict[int, list[Intent]] = {}  # by the id of the enemy
        self._lines: dict[tuple[int, ...], tuple[Line, list[Intent]]] = {}  # by the ids of their elements
        self._unwieldy, self._out_of_command = _likely_surcharges(state)

    def best_first(self, survey: Survey) -> list[tuple[int, Intent]]:
        """The intents with their likely PIPs, by their value for each PIP."""
        self._forget_what_has_changed(survey.state)
        priced = [(self._likely_pips(intent), intent) for intent in self._intents(survey)]
        return sorted(priced, key=lambda pair: -pair[1].value / pair[0])

    def _forget_what_has_changed(self, state: State) -> None:
        changes = [(old, new) for old, new in zip(self._seen.elements, state.elements, strict=True) if old is not new]
        self._seen, touched = state, {new.id for _, new in changes}
        if changes:
            for enemy in state.standing(state.to_move.enemy):
                x, y = enemy.base.cx, enemy.base.cy
                if any(hypot(new.base.cx - x, new.base.cy - y) < _AFFECTED_WITHIN for _, new in changes):
                    self._attacks.pop(enemy.id, None)
                    touched.add(enemy.id)
        self._lines = {ids: known for ids, known in self._lines.items() if not _depends_on(known[0], touched)}

    def _intents(self, survey: Survey) -> Iterator[Intent]:
        attackers = attackers_of(survey)
        for enemy in survey.enemy.elements:
            if enemy.id not in self._attacks:
                self._attacks[enemy.id] = list(attacks_on(survey, enemy, attackers))
            yield from self._attacks[enemy.id]
        yield from assaults(survey, attackers)
        yield from help_in_combat(survey)
        yield from sallies(survey)
        lines = []
        for group in groups_of(survey):
            line, intents = self._thought_about(survey, group)
            lines.append(line)
            yield from intents
        yield from regrouping(survey, lines)

    def _thought_about(self, survey: Survey, group: list[Element]) -> tuple[Line, list[Intent]]:
        ids = tuple(sorted(one.id for one in group))
        if ids not in self._lines:
            line = line_of(survey, group)
            self._lines[ids] = line, [*charges(survey, line), *preparations(survey, line), *approaches(survey, line)]
        return self._lines[ids]

    def _likely_pips(self, intent: Intent) -> int:
        if intent.then:
            return sum(self._pips_for([one]) for one in intent.elements)
        return self._pips_for(intent.elements)

    def _pips_for(self, group: Sequence[Element]) -> int:
        pips = 1
        if self._unwieldy and any(one.id in self._unwieldy for one in group):
            pips += 1
        if self._out_of_command and all(one.id in self._out_of_command for one in group):
            pips += 1
        return pips


def _depends_on(line: Line, ids: set[int]) -> bool:
    """Whether any of these elements is in a line, or is the first friend or enemy before one of its files."""
    return any(one and one.id in ids for file in line for one in (*file.elements, file.friend, file.enemy))


def _likely_surcharges(state: State) -> tuple[set[int], set[int]]:
    """A quick guess at who is unwieldy and who is out of command. The referee finds the true price of a move."""
    own, general = [] if state.first_bound else state.standing(state.to_move), state.general(state.to_move)
    unwieldy = {one.id for one in own if one.troop.family in UNWIELDY}
    if general and general.place is Place.LOST:
        return unwieldy, {one.id for one in own}
    if not general or general.place:
        return unwieldy, set()
    far = (one for one in own if dist(one.base.front, general.base.front) > RANGE + 1)
    return unwieldy, {one.id for one in far if one.troop.family is not Family.LH}
