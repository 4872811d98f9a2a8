"""The score as it stands, and the account of each faction's PS."""

from rules.models import Model
from rules.oim.campaign.state import Fate, State
from rules.oim.scoring import Award, awards, total_pk
from rules.oim.tables import VICTORY_PK, VICTORY_TITLES, Faction
from rules.phrases import phrase


class Ledger(Model):
    """The last four always add up to `formed`."""

    formed: int
    on_map: int
    lost: int
    withdrawn: int
    gone: int

    @property
    def balances(self) -> bool:
        return self.formed == self.on_map + self.lost + self.withdrawn + self.gone


def ledger(state: State, faction: Faction) -> Ledger:
    return Ledger(
        formed=state.formed_ps.get(faction, 0),
        on_map=sum(force.ps for force in state.forces_of(faction)),
        **{fate.value: state.fates[faction, fate] for fate in Fate},
    )


def secret_done(state: State, faction: Faction) -> bool:
    if faction in state.rulings:
        return state.rulings[faction]
    secret = state.setup.player(faction).secret
    if not (secret and secret.hex and faction in state.reached_secret):
        return False
    return not secret.hold or state.holders[secret.hex] == state.setup.side(faction)


def score(state: State) -> dict[Faction, list[Award]]:
    """Each faction's PK with their reasons, if the campaign ended now."""
    holders = {state.holders.get(hex) for hex in state.map.towns.values()}
    side = holders.pop() if len(holders) == 1 else None
    found = awards(
        {faction: state.fates[faction, Fate.LOST] for faction in state.setup.factions},
        state.setup.ps,
        towns=None if side is None else state.setup.sides[side][0],
        secrets=[faction for faction in state.setup.factions if secret_done(state, faction)],
        alliances=state.setup.sides,
    )
    return {faction: _victories(state, faction) + found[faction] for faction in state.setup.factions}


def winners(state: State) -> list[Faction]:
    """The rules break no tie, so all who have the most PK win."""
    pk = {faction: total_pk(own) for faction, own in score(state).items()}
    return [faction for faction in pk if pk[faction] == max(pk.values())]


def known_score(state: State, faction: Faction) -> list[Award]:
    """The PK that a player can work out himself. Towns, a hex to be kept and enemy losses depend on hidden moves."""
    secret = state.setup.player(faction).secret
    known = faction in state.rulings or not (secret and secret.hold)
    found = awards(
        {faction: state.fates[faction, Fate.LOST]},
        state.setup.ps,
        secrets=[faction] if known and secret_done(state, faction) else [],
        alliances=state.setup.sides,
    )
    return _victories(state, faction) + found[faction]


def _victories(state: State, faction: Faction) -> list[Award]:
    won = []
    for winner, victory, hex, turn in state.victories:
        if winner is faction:
            title, place = VICTORY_TITLES[victory], state.map.title(hex)
            reason = phrase("{victory} at {place}, turn {turn}", victory=title, place=place, turn=turn)
            won.append(Award(pk=VICTORY_PK[victory], reason=reason))
    return won
