"""Matchups of 3.0 armies on rolled tables. The fitting and the proof share no army and no table."""

from functools import cache
from random import Random
from zlib import crc32

from planner.dba import Battle, Request, battlefield
from planner.dba.armies.library import samples
from rules.dba.armies.army import Army, read_army
from rules.dba.battle import changed
from rules.dba.editions import Edition
from rules.dba.side import Role
from tests.benchmark.bench_dba_deployment import read, real_rows

_KEPT_FOR_THE_PROOF = 4  # one list in so many
_CONTEMPORARIES = 12  # An opponent is one of the lists that stand so near in the books, which are in order of date.
_FIRST_PROOF_SEED = 1_000_000


@cache
def armies(for_proof: bool) -> list[Army]:
    """The real lists where those are at hand, and otherwise our samples. II/33a and II/33b count as one list."""
    rows = [row for row in real_rows() if row["edition"] == Edition.V3]
    named = [(row["id"].rstrip("abcdefgh"), read(row, topography=row["topography"])) for row in rows]
    named = named or [(text.name, read_army(text, Edition.V3)) for text, _ in samples()]
    return [army for name, army in named if army and (crc32(name.encode()) % _KEPT_FOR_THE_PROOF == 0) == for_proof]


def matchup(number: int, for_proof: bool) -> Battle:
    """A table in the defender's home, with the two lists and nothing deployed."""
    seed = number + _FIRST_PROOF_SEED if for_proof else number
    random, lists = Random(seed), armies(for_proof)
    at = random.randrange(len(lists))
    near = [*lists[max(0, at - _CONTEMPORARIES) : at], *lists[at + 1 : at + 1 + _CONTEMPORARIES]]
    battle = battlefield(Request(topography=lists[at].topography, seed=seed))
    battle = changed(battle, Role.DEFENDER, army=lists[at].as_text())
    return changed(battle, Role.INVADER, army=random.choice(near).as_text())
