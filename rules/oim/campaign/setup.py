"""What is settled before a campaign starts: the map, the players, their alliances and their secret tasks."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.errors import InputError, within
from rules.models import ENTRIES, PHRASES, Line, Stored, Typed, keyed_by
from rules.oim.campaign.hexes import CampaignMap, Hex, Hexes, OneHex
from rules.oim.fields import Name
from rules.oim.tables import ALLIANCES, FACTION_TITLES, STARTING_PS, Faction, FactionName, ForceKind, Ps, kind_named
from rules.phrases import arranged, named, phrase
from rules.prose import listed

MOST_TURNS = 999

TurnNumber = Annotated[int, Field(ge=1, le=MOST_TURNS)]


class Secret(Typed):
    """A secret task. With a `hex` it is done by standing there, and without one the umpire judges it."""

    text: Line = ""
    hex: OneHex | None = None
    hold: bool = False
    by_turn: TurnNumber | None = None

    def words(self, area: CampaignMap) -> str:
        if self.hex is None:
            return named(self.text)
        place = area.title(self.hex)
        if self.by_turn and self.hold:
            goal = phrase("reach {place} by turn {turn} and keep it", place=place, turn=self.by_turn)
        elif self.by_turn:
            goal = phrase("reach {place} by turn {turn}", place=place, turn=self.by_turn)
        elif self.hold:
            goal = phrase("reach {place} and keep it", place=place)
        else:
            goal = phrase("reach {place}", place=place)
        return arranged("{text} ({goal})", text=named(self.text), goal=goal) if self.text else goal

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.hex is None and (self.hold or self.by_turn or not self.text):
            raise InputError("a secret task needs a hex, or else a text and nothing more")
        return self


class Player(Typed):
    faction: FactionName
    name: Name | None = None
    starts: Hexes = ()
    secret: Annotated[Secret | None, BeforeValidator(lambda one: {"text": one} if isinstance(one, str) else one)] = None


def _players(value: Any) -> Any:
    """A list of players, or the same under their factions."""
    if isinstance(value, Mapping) and all(isinstance(each, Mapping) for each in value.values()):
        return [{"faction": faction, **rest} for faction, rest in value.items()]
    return ENTRIES.func(value)  # type: ignore[call-arg]


Alliance = Annotated[tuple[FactionName, ...], PHRASES]


class Setup(Stored):
    """`seed` fixes the die. With `hidden_starts`, a player's copy has no start hexes but his own.

    With `ps_alone`, forces get no rosters from the illustrative lists. `least_ps` are the PS of the smallest roster
    of each kind of force that has no cards. With `adjacent_retreat`, a beaten skirmish force goes only one hex.
    """

    NEWEST_VERSION: ClassVar[int] = 2

    name: Name = "The Moldavian campaign"
    ps: Ps = STARTING_PS
    turns: TurnNumber | None = None
    seed: Annotated[int, Field(ge=0, lt=10**12)] | None = None
    hidden_starts: bool = False
    ps_alone: bool = False
    least_ps: Annotated[dict[ForceKind, Ps], keyed_by(kind_named)] = {}
    adjacent_retreat: bool = False
    map: CampaignMap
    alliances: tuple[Alliance, Alliance] = ALLIANCES
    players: Annotated[tuple[Player, ...], BeforeValidator(_players), Field(min_length=1, max_length=len(Faction))]

    @property
    def factions(self) -> list[Faction]:
        return [player.faction for player in self.players]

    @property
    def sides(self) -> tuple[tuple[Faction, ...], ...]:
        """The alliances, without the factions that nobody plays."""
        return tuple(tuple(each for each in alliance if each in self.factions) for alliance in self.alliances)

    def side(self, faction: Faction) -> int:
        return 1 if faction in self.alliances[1] else 0

    def player(self, faction: Faction) -> Player:
        for player in self.players:
            if player.faction is faction:
                return player
        raise InputError(f"nobody plays {FACTION_TITLES[faction]} here; the factions are {listed(self.factions)}")

    def enemy_starts(self, faction: Faction) -> list[Hex]:
        return [hex for each in self.players if self.side(each.faction) != self.side(faction) for hex in each.starts]

    def known_to(self, faction: Faction) -> "Setup":
        """A player's copy: no die, and no secret task but his own."""
        own = self.player(faction)
        players = tuple(
            own if each is own else Player(faction=each.faction, starts=() if self.hidden_starts else each.starts)
            for each in self.players
        )
        shared = {name: getattr(self, name) for name in ("name", "ps", "turns", "map", "alliances")}
        return Setup(**shared, players=players)

    def require_playable(self) -> None:
        """A player's copy is enough to plan on. A campaign needs both sides, and everyone's start hexes."""
        if not all(self.sides):
            raise InputError("a campaign needs a player in each alliance")
        for player in self.players:
            if not player.starts:
                raise InputError(f"no start hexes are given for {FACTION_TITLES[player.faction]}")

    @model_validator(mode="after")
    def _check(self) -> Self:
        allied = [faction for alliance in self.alliances for faction in alliance]
        for player in self.players:
            with within(FACTION_TITLES[player.faction]):
                if self.factions.count(player.faction) > 1:
                    raise InputError("two players have this faction")
                if allied.count(player.faction) != 1:
                    raise InputError("a faction must be in exactly one of the two alliances")
                self._check_hexes(player)
        return self

    def _check_hexes(self, player: Player) -> None:
        theirs = set(self.enemy_starts(player.faction))
        with within("starts"):
            for hex in player.starts:
                if self.map.require_open(hex) in theirs:
                    raise InputError(f"{hex} is also a start hex of an enemy")
        if player.secret and player.secret.hex:
            with within("secret"):
                self.map.require_open(player.secret.hex)
