"""What elements are worth, and what a fight between two of them is worth. One ordinary element is worth 1."""

from rules.dba.combat.dice import ROLLS, Chances, chances
from rules.dba.combat.factors import Fighter
from rules.dba.fighting.victory import LOSING_COUNT, losses
from rules.dba.play.state import Element, State
from rules.dba.side import Place

_EXPENDABLE = 0.35  # An element that counts nothing towards defeat still holds its place in the line.
_ORDERS = 0.7  # what a general is worth beyond his count
_DECISIVE = 1.5  # times, for a loss that would end the battle
_FLIGHT, _RECOIL = 0.2, 0.08


class Stakes:
    def __init__(self, state: State) -> None:
        self.worth = [_worth(state, one) for one in state.elements]

    def of_chances(self, first: Element, second: Element, fates: tuple[Chances, Chances]) -> float:
        """What one round gains the first element's side, on average."""
        return self._harm(second, fates[1]) - self._harm(first, fates[0])

    def of_attack(self, attacker: Element, fights_as: Fighter, target: Element, defends_as: Fighter) -> float:
        return self.of_chances(attacker, target, chances(fights_as, defends_as))

    def _harm(self, element: Element, fate: Chances) -> float:
        return (fate.destroyed * self.worth[element.id] + fate.flees * _FLIGHT + fate.recoils * _RECOIL) / len(ROLLS)


def _worth(state: State, element: Element) -> float:
    before = losses(state, element.role)
    after = losses(state.with_elements(element._replace(place=Place.LOST)), element.role)
    if element.place in (Place.CAMP, Place.CITY):
        after += 1  # The place falls with it.
    worth = max(after - before, _EXPENDABLE) + (_ORDERS if element.general else 0)
    is_decisive = after > before and after >= LOSING_COUNT and after > losses(state, element.role.enemy)
    return worth * _DECISIVE if is_decisive else worth
