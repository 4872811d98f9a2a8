"""A request in, refereed battlefields out."""

import secrets
from random import Random

from planner.dba.refusals import NoBattlefieldError
from planner.dba.terrain.picking import Picker
from planner.dba.terrain.pieces.outlines import Bulk
from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.request import MOST_SEED, Request, Wish
from planner.dba.terrain.wishes import BULK, measure, unfitness
from planner.progress import Progress
from rules.answers import require_legal
from rules.dba.battle import Battle
from rules.dba.editions import Edition
from rules.dba.referee import check
from rules.dba.terrain.base_edges import base_edges
from rules.errors import InputError

MOST_TABLES = 100
_SETS_COMPARED = {None: 1, Wish.FAIR: 20, Wish.OPEN: 6, Wish.DENSE: 12}
_ATTEMPTS, _TIDY_ATTEMPTS = 8, 3
_MOST_REPEATS = 20


def new_seed() -> int:
    """One that is short enough to read out."""
    return secrets.randbelow(100_000)


def battlefield(request: Request) -> Battle:
    """A legal battlefield. With one build of OR-Tools, the same request and seed give the same one.

    Raises `NoBattlefieldError` if the choice of features is illegal, or if pieces that must all be placed do not fit.
    """
    from planner.dba.terrain.placement.modes import by_the_book

    seed = new_seed() if request.seed is None else request.seed
    random = Random(f"{request.topography} {seed}")
    if faults := [problem.message for problem in check(request.table).errors if problem.parts]:
        raise NoBattlefieldError(*(f"a kept piece is not legal: {message}" for message in faults))
    picker = Picker(request, random)
    if request.edition is Edition.V3 and not request.wish and not request.place_all:
        battle = by_the_book(request, picker.draw(BULK[None]), random)
    else:
        battle = _whole_table(request, picker, random)
    require_legal(check(battle).problems, f"the battlefield of seed {seed}")
    record = {"seed": seed, "base_edges": base_edges(battle).legal}
    return battle.model_copy(update=record | {"measure": measure(battle, request.wish) if request.wish else None})


def battlefields(request: Request, count: int, progress: Progress | None = None) -> list[Battle]:
    """Tables that all differ, from the request's seed and those after it. A stop keeps the finished ones."""
    require_count(count)
    progress = progress or Progress()
    first = new_seed() if request.seed is None else request.seed
    tables: dict[object, Battle] = {}
    for offset in range(count + _MOST_REPEATS):
        progress.begin(f"Table {len(tables) + 1} of {count}")
        battle = battlefield(request.model_copy(update={"seed": (first + offset) % (MOST_SEED + 1)}))
        name = f"Table {len(tables) + 1}" if count > 1 else ""
        tables.setdefault(frozenset(each.shape for each in battle.features), battle.model_copy(update={"name": name}))
        if len(tables) == count or progress.stopped:
            return list(tables.values())
    raise NoBattlefieldError(f"this request gave only {len(tables)} of {count} tables that differ; keep fewer pieces")


def require_count(count: int) -> None:
    if not 1 <= count <= MOST_TABLES:
        raise InputError(f"count must be from 1 to {MOST_TABLES}, not {count}")


def _whole_table(request: Request, picker: Picker, random: Random) -> Battle:
    """If the pieces do not all fit we draw again, smaller where the size is ours to choose."""
    from planner.dba.terrain.placement.modes import all_together

    least, most = BULK[request.wish]
    for attempt in range(_ATTEMPTS):
        shrink = max(0, 1 - attempt / _TIDY_ATTEMPTS)
        pieces = _best_set(request, picker, (least * shrink, most * shrink))
        battle = all_together(request, pieces, attempt < _TIDY_ATTEMPTS, random)
        # In 2.2 water and roads alone may have to fill the quarters, which is a matter of where they fell.
        if battle and not any(problem.rule == "quarters" and not problem.parts for problem in check(battle).errors):
            return battle
    raise NoBattlefieldError("we found no legal way to place every piece; try fewer or smaller ones, or keep fewer")


def _best_set(request: Request, picker: Picker, bulk: Bulk) -> list[UnplacedPiece]:
    sets, table, wish = [picker.draw(bulk) for _ in range(_SETS_COMPARED[request.wish])], request.table, request.wish
    return min(sets, key=lambda pieces: unfitness(pieces, table, wish)) if wish else sets[0]
