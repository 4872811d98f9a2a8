"""Opening a battle for play, and giving it back as a battle file."""

from planner.dba.battles import battle_data
from rules.dba.battle import Battle
from rules.dba.bounds.battle_file import battle_of, replayed, require_playable
from rules.dba.bounds.history import History
from rules.dba.side import Role
from rules.errors import InputError

__all__ = ["battle_of", "history_of"]


def history_of(battle: Battle) -> History:
    """A battle ready to be played on: from its log if it has one, and otherwise from the table as it stands.

    Raises
    ------
    InputError
        For 2.2, a side without elements, a position that cannot be, or a damaged log.
    """
    require_playable(battle)
    for role in Role:
        if not battle.side(role).elements:
            raise InputError(f"the {role} has no elements on the table; deploy both armies first")
    # A log replays exactly only on the very ground that its file will hold, in which ovals are outlines.
    is_in_full = battle.play and battle.play.start
    return replayed(battle if is_in_full else Battle.model_validate(battle_data(battle)))
