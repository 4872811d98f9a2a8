"""What a change of setting has put aside, so that changing the setting back loses nothing."""

from collections.abc import Collection
from typing import NamedTuple

from ui.views.dba.address import AGAIN, APART, ARMIES, BATTLE, DEPLOY, EDGE, HELD, PLAY, ROLLED, TICKED
from ui.views.tab import work

Lists = dict[str, list[str]]

#: These hold a table, or have a meaning only on that table.
OF_THE_TABLE = (BATTLE, TICKED, HELD, AGAIN, EDGE, ROLLED)
_KEPT, _MOST_VALUES = "put-aside", 7


class Change(NamedTuple):
    """The address before and after the setting `key` was changed."""

    key: str
    before: Lists
    after: Lists

    def reversed(self, now: Lists, asked: Lists) -> Lists:
        """`asked`, with all that this change took away and the player has left alone since.

        The table comes back only if the whole question is then as it was.
        """
        touched = {key for key in self.before | self.after if self.before.get(key) != self.after.get(key)}
        untouched = {key for key in touched if now.get(key) == self.after.get(key)} - {self.key, *OF_THE_TABLE}
        whole, beside = self._restored(asked, untouched), (self.key, *OF_THE_TABLE, *APART)
        is_same_table = all(now.get(key) == self.after.get(key) for key in OF_THE_TABLE if key != ROLLED)
        if is_same_table and _without(whole, beside) == _without(self.before, beside):
            return self._restored(whole, OF_THE_TABLE)
        return self._restored(asked, untouched - {ARMIES, DEPLOY})  # these stand in for the table that stays away

    def _restored(self, lists: Lists, keys: Collection[str]) -> Lists:
        return _without(lists, keys) | {key: self.before[key] for key in keys if key in self.before}


def remember(value: str, change: Change) -> None:
    """The player has left this `value` of the setting."""
    changes = work().kept.setdefault(_KEPT, {})
    others = [each for each in changes.get(change.key, []) if each[0] != value]
    before, after = _without(change.before, [PLAY]), _without(change.after, [PLAY, ROLLED])
    changes[change.key] = [*others, [value, before, after]][-_MOST_VALUES:]


def last_left(key: str, value: str) -> Change | None:
    changes = work().kept.get(_KEPT, {}).get(key, [])
    return next((Change(key, before, after) for left, before, after in changes if left == value), None)


def _without(lists: Lists, keys: Collection[str]) -> Lists:
    return {key: values for key, values in lists.items() if key not in keys}
