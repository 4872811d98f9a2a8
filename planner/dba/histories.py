"""Opening a battle for play, and giving it back as a battle file."""

from planner.dba.battles import battle_data
from rules.dba.battle import Battle
from rules.dba.bounds.battle_file import battle_of, replayed, require_playable
from rules.dba.bounds.history import History
from rules.errors import InputError

__all__ = ["battle_of", "history_of"]


def history_of(battle: Battle) -> History:
    """A battle ready to be played on: from its log if it has one, and otherwise from the table as it stands.

    Raises
    ------
    InputError
        For 2.2, a table without elements, a position that cannot be, or a damaged log.
    """
    require_playable(battle)
    if not battle.has_armies:
        raise InputError("there are no elements on the table; deploy the armies first")
    # A log replays exactly only on the very ground that its file will hold, in which ovals are outlines.
    return replayed(Battle.model_validate(battle_data(battle)))
