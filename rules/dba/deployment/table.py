"""A battle with its two sides."""

from rules.dba import battle
from rules.dba.deployment.side import Role, Side


class Battle(battle.Battle):
    defender: Side | None = None
    invader: Side | None = None

    def side(self, role: Role) -> Side:
        """A side, which is empty if the file leaves it out."""
        return (self.defender if role is Role.DEFENDER else self.invader) or Side()
