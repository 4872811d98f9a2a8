"""Settling one shot or close combat with given dice, and carrying out all that follows."""

from rules.dba.armies.troops import Family
from rules.dba.combat.dice import Dice, is_doubled, pairing
from rules.dba.combat.outcomes import CombatResult, is_doubtful
from rules.dba.fighting.events import Cause, FightEvent, Fought, LostItsPartner, TurnedAbout
from rules.dba.fighting.fight import Fight, Party
from rules.dba.fighting.outcome_moves.aftermath import Aftermath
from rules.dba.fighting.outcome_moves.flight import flee
from rules.dba.fighting.outcome_moves.pursuit import enter, pursue
from rules.dba.fighting.outcome_moves.recoil import recoil
from rules.dba.play.state import State


def settle(state: State, fight: Fight, dice: Dice, long_recoil: bool = False) -> tuple[State, list[FightEvent]]:
    """`long_recoil` is the choice of any mounted element that recoils."""
    pair = fight.pairing
    fought = Fought(fight, dice, pair.totals(dice), pair.results_of(dice))
    table = Aftermath(state if fight.shooting else _with_wagon_fronts(state, fight))
    table.events.append(fought)
    parties = fight.first, fight.second
    beaten = [index for index, result in enumerate(fought.results) if result is not CombatResult.STANDS]
    for index in beaten:
        _give_way(table, fought, index, long_recoil)
        if not fight.shooting and not parties[1 - index].element.place:
            _partners_recoil(table, parties[index], parties[1 - index], long_recoil)
    if len(beaten) == 1 and not fight.shooting:
        _follow_up(table, victor=parties[1 - beaten[0]], loser=parties[beaten[0]])
    return table.state, table.events


def is_second_hand(fought: Fought) -> bool:
    """Whether the loser's result rests on a rule for which we have no printed source."""
    fight, (ours, theirs) = fought.fight, fought.totals
    if ours == theirs:
        parties = zip((fight.first, fight.second), fought.results, strict=True)
        return any(own.fighter.troop.command and result is CombatResult.DESTROYED for own, result in parties)
    loser, victor = (fight.first, fight.second) if ours < theirs else (fight.second, fight.first)
    is_harmed = any(result is not CombatResult.STANDS for result in fought.results)
    is_beaten = not is_doubled(min(ours, theirs), max(ours, theirs))
    return is_harmed and is_beaten and is_doubtful(loser.fighter, victor.fighter, fight.shooting)


def _give_way(table: Aftermath, fought: Fought, index: int, long_recoil: bool) -> None:
    fight, result = fought.fight, fought.results[index]
    own, enemy = (fight.second, fight.first) if index else (fight.first, fight.second)
    element = table.now(own.element)
    if element.place and not own.element.place:
        return  # Its opponent's end has already been its own.
    if result is CombatResult.DESTROYED:
        is_for_want_of_room = own.fighter.trapped and not fight.shooting and _would_survive(fought, index)
        table.destroy(element, Cause.TRAPPED if is_for_want_of_room else Cause.COMBAT, enemy.element)
    elif result is CombatResult.FLEES:
        flee(table, element)
    else:
        if fight.shooting and own.fighter.attacked_in_rear:
            table.events.append(TurnedAbout(element))
            element = table.move(element, element.base.turned_about())
        recoil(table, element, long_recoil)


def _would_survive(fought: Fought, index: int) -> bool:
    """Whether the same totals would have spared an element with its flanks and rear free."""
    fight = fought.fight
    free = pairing(fight.first.fighter.untrapped, fight.second.fighter.untrapped)._replace(
        factors=fight.pairing.factors
    )
    is_litter_caught = (
        fought.totals[0] == fought.totals[1] and (fight.second if index else fight.first).fighter.troop.command
    )
    return free.results_of(fought.dice)[index] is not CombatResult.DESTROYED and not is_litter_caught


def _partners_recoil(table: Aftermath, beaten: Party, enemy: Party, long_recoil: bool) -> None:
    for attacker in enemy.attackers:
        if not table.now(attacker).place:
            table.events.append(LostItsPartner(attacker, beaten.element))
            recoil(table, table.now(attacker), long_recoil)


def _follow_up(table: Aftermath, victor: Party, loser: Party) -> None:
    element = table.now(victor.element)
    if loser.element.place:
        if held := table.state.stronghold_of(loser.element):
            enter(table, held, (element, *map(table.now, loser.attackers)))
    elif not victor.fighter.faces_away:
        pursue(table, element, loser.element.troop)


def _with_wagon_fronts(state: State, fight: Fight) -> State:
    for wagon, enemy in (fight.ids, fight.ids[::-1]):
        if state.elements[wagon].troop.family is Family.WWg:
            others = {pair for pair in state.wagon_fronts if pair[0] != wagon}
            state = state._replace(wagon_fronts=frozenset({*others, (wagon, enemy)}))
    return state
