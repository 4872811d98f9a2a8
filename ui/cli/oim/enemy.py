"""The options of `planner oim split` that say which enemy to plan against."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from planner.files import parse, read_bytes
from planner.oim import Outlook, read_outlook
from planner.oim.library import with_lists_read
from rules.errors import InputError, within
from rules.names import choose
from rules.oim.splits.dice import parse_roll
from rules.oim.splits.outlook import OpenOutlook
from ui.cli.options import option

_THINKS = {"likely": False, "thinking": True}
_KINDS_HELP = (
    "likely, the default: he follows one of your enemy plans. "
    "thinking: he may guess your split, so you get a mix of splits to roll on."
)


@dataclass(frozen=True)
class EnemyOptions:
    enemy: Annotated[str | None, option("--enemy", "KIND", _KINDS_HELP)] = None
    knows_secret: Annotated[
        bool, option("--enemy-knows-secret", None, "An enemy who thinks may come to your secret task.")
    ] = False
    roll: Annotated[str | None, option("--roll", "DICE", "Your two dice on the mix's table, such as 35.")] = None
    short: Annotated[bool, option("--short-mix", None, "Roll on the mix of at most six splits.")] = False

    @property
    def thinks(self) -> bool:
        with within("--enemy"):
            return self.enemy is not None and choose(self.enemy, _THINKS, "enemy")

    def require_sense(self, cautious: bool, needs_one_split: bool) -> None:
        """Options that do not go together are refused before the search, and not after it."""
        if not self.thinks and (self.roll is not None or self.short):
            raise InputError("--roll and --short-mix go with --enemy thinking")
        if self.thinks and cautious:
            raise InputError(
                "--cautious is for your own enemy plans; --enemy thinking gives the steadiest split anyway"
            )
        if self.roll is not None:
            with within("--roll"):
                parse_roll(self.roll)
        elif self.thinks and needs_one_split:
            raise InputError("--save, --out and --routes-svg take one split of the mix; add your dice, as in --roll 35")

    def outlook(self, file: Path | None) -> Outlook:
        if file and self.thinks:
            return with_lists_read(parse(read_bytes(file), OpenOutlook, str(file)), file.parent)
        return read_outlook(file) if file else Outlook()
