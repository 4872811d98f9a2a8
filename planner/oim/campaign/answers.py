"""A report on a campaign. Its fields are the JSON of `status` and `report`."""

from typing import Annotated

from pydantic import PlainSerializer

from planner.oim.answers import BriefAnswer
from planner.oim.translations import Language
from rules.models import Model
from rules.oim.armies.rosters import Priced
from rules.oim.campaign.hexes import CampaignMap, Hex
from rules.oim.campaign.score import Ledger
from rules.oim.campaign.state import Stage
from rules.oim.scoring import Award
from rules.oim.tables import Faction, ForceKind

Shown = Annotated[Hex, PlainSerializer(str)]


class ForceSeen(Model):
    """`ps` includes the `reserve`. Unless it `can_field` a roster, it is destroyed when it meets an enemy.

    One that is run by `ps_alone` has no `roster`, and needs `least_ps` if the umpire has said so.
    """

    tag: str
    name: str
    faction: Faction
    kind: ForceKind
    ps: int
    reserve: int
    hex: Shown
    route: tuple[Shown, ...]
    trail: tuple[Shown, ...]
    steps_left: int
    task: str | None
    roster: Priced | None
    can_field: bool
    ps_alone: bool
    least_ps: int | None
    owes_orders: bool


class Enemy(Model):
    faction: Faction
    kind: ForceKind


class ContactSeen(Model):
    """`forces` are tags. A player gets his own and the `enemy`; only the umpire gets the `choices` of hex."""

    hex: Shown
    waits_for: Stage | None
    decides: Faction | None = None
    text: str
    forces: tuple[str, ...]
    enemy: Enemy | None = None
    choices: tuple[Shown, ...] | None = None


class News(Model):
    turn: int
    text: str


class Standing(Model):
    """A faction's part. In a player's report, `pk` are only those that he can know of yet."""

    faction: Faction
    player: str | None
    allies: tuple[Faction, ...]
    starts: tuple[Shown, ...]
    secret: str | None
    secret_hex: Shown | None
    ps: Ledger
    pk: int
    awards: tuple[Award, ...]


class Report(BriefAnswer):
    """With no `faction` it is the umpire's. `impulse` counts those of this turn that are done.

    Its sentences are in its `language`. Only the umpire learns who still `owes_orders`. Once the campaign is over,
    everyone learns the `winners` and the `final_pk`.
    """

    name: str
    faction: Faction | None
    turn: int
    impulse: int
    over: bool
    takes_routes: bool
    map: CampaignMap
    towns: dict[str, tuple[Faction, ...]] | None = None
    standings: tuple[Standing, ...]
    forces: tuple[ForceSeen, ...]
    contacts: tuple[ContactSeen, ...]
    news: tuple[News, ...]
    language: Language = Language.ENGLISH
    owes_orders: tuple[Faction, ...] | None = None
    winners: tuple[Faction, ...] | None = None
    final_pk: dict[Faction, int] | None = None
