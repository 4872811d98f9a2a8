"""What has to stay on the table with the pieces that a player keeps."""

from collections import Counter
from collections.abc import Collection

from rules.dba.battle import Battle, Piece
from rules.dba.terrain.rivers_roads import river_problems, road_problems


def with_hills(battle: Battle, parts: Collection[str]) -> list[Piece]:
    """The pieces named, with the city or fort on a hill among them, and the hill under one."""
    pairs = [{piece.part, hill.part} for piece in battle.pieces() if (hill := battle.hill_under(piece))]
    wanted = set(parts).union(*(pair for pair in pairs if pair & set(parts)))
    return [piece for piece in battle.pieces() if piece.part in wanted]


def with_supports(battle: Battle, parts: Collection[str]) -> list[Piece]:
    """The pieces named, and every other without which the referee would find a new fault or doubt in them.

    Only rivers and roads lean on others: on the water or road that they end at, or the piece that they bend round.
    """
    named = {piece.part for piece in with_hills(battle, parts)}
    staying = battle.pieces()
    known = _problems(battle, staying)
    while True:
        for piece in reversed(staying):
            leaving = with_hills(battle, [piece.part])
            rest = [other for other in staying if other not in leaving]
            if piece.part not in named and _problems(battle, rest) <= known:
                staying = rest
                break
        else:
            return staying


def _problems(battle: Battle, pieces: list[Piece]) -> Counter[tuple[str, str]]:
    """How often each rule is broken by each piece, on a table of these alone."""
    table = battle.model_copy(update={"features": tuple(piece.feature for piece in pieces)})
    parts = {here.part: piece.part for here, piece in zip(table.pieces(), pieces, strict=True)}
    return Counter((each.rule, parts[each.parts[0]]) for each in (*river_problems(table), *road_problems(table)))
