"""Butting boards together into one map (A2.3)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.asl.map.from_file import Layout
from rules.asl.map.hexes import DIRECTIONS, Hex, opposite
from rules.asl.map.map import Map, PictureSource, Placement
from rules.asl.map.terrain import Cell, Rim, Side, Sides, Terrain
from rules.asl.mf import Charge
from rules.errors import InputError

MOST_BOARDS = 48
MOST_HEXES = 20_000
_WORST_FIRST = (Rim.BLOCKED, Rim.DOUBTFUL, Rim.WOODS, Rim.CLEAR)


class Piece(NamedTuple):
    """A board that is about to be laid down."""

    label: str
    ground: Layout
    flipped: bool = False
    aliases: tuple[str, ...] = ()
    picture: PictureSource | None = None


class _Part(NamedTuple):
    """What one board prints of a hex: the cell, turned with its board, and the hexsides that it shows."""

    cell: Cell
    sides: tuple[int, ...]


def join(rows: Sequence[Sequence[Piece]], costs: Mapping[Terrain, Charge]) -> Map:
    """Lay rows of boards, north first and each from the west. The `costs` decide between two halves of a hex."""
    pieces = [piece for row in rows for piece in row]
    if sum(len(piece.ground.cells) for piece in pieces) > MOST_HEXES:
        raise InputError(f"the map has more than {MOST_HEXES} hexes")
    placements = _place(rows)
    cells: dict[Hex, Cell] = {}
    parts: dict[Hex, list[_Part]] = defaultdict(list)
    sides = Sides()
    for board, piece in zip(placements, pieces, strict=True):
        grid = board.grid
        for own, cell in piece.ground.cells.items():
            hex = board.to_map(own)
            cells[hex] = cell._replace(lanes=cell.lanes[3:] + cell.lanes[:3]) if board.flipped else cell
            if own.x in (0, grid.columns - 1) or own.y in (0, 2 * grid.rows):
                shown = tuple(side for side in DIRECTIONS if grid.holds_side(own, board.turned_side(side)))
                parts[hex].append(_Part(cells[hex], shown))
        for (own, direction), side in piece.ground.sides.items():
            key = board.to_map(own), board.turned_side(direction)
            sides[key] = _merge_sides(sides[key], side) if key in sides else side
    cells.update({hex: _merge_cells(halves, costs) for hex, halves in parts.items() if len(halves) > 1})
    _cut_unmet_roads(placements, pieces, cells, sides)
    return Map(tuple(placements), dict(sorted(cells.items())), sides, tuple(piece.picture for piece in pieces))


def _place(rows: Sequence[Sequence[Piece]]) -> list[Placement]:
    placements = []
    copies: Counter[str] = Counter()
    y = 0
    for row in rows:
        x, height = 0, row[0].ground.grid.rows
        for piece in row:
            grid = piece.ground.grid
            if grid.rows != height:
                raise InputError(
                    f"boards {row[0].label} and {piece.label} cannot lie end to end: "
                    f"one has {height} rows and the other {grid.rows}"
                )
            if grid.columns % 2 == 0 and (piece.flipped or len(row) > 1):
                raise InputError(
                    f"board {piece.label} has an even number of columns, so its hexes do not line up "
                    "when it is turned or joined end to end"
                )
            copies[piece.label.casefold()] += 1
            copy = copies[piece.label.casefold()]
            suffix = f"#{copy}" if copy > 1 else ""
            aliases = tuple(alias + suffix for alias in piece.aliases)
            placements.append(Placement(piece.label + suffix, grid, x, y, piece.flipped, aliases))
            x += grid.columns - 1
        y += 2 * height
    return placements


def _merge_cells(halves: list[_Part], costs: Mapping[Terrain, Charge]) -> Cell:
    """The half that is not open ground gives the terrain. Each half keeps its own bypass lanes."""
    chosen = max((half.cell for half in halves), key=lambda cell: _rank(cell, costs))
    if not chosen.has_obstacle:
        return chosen

    def lane(side: int) -> Rim:
        rims = [h.cell.lanes[side] if h.cell.has_obstacle else Rim.CLEAR for h in halves if side in h.sides]
        return min(rims, key=_WORST_FIRST.index, default=Rim.BLOCKED)

    return chosen._replace(lanes=tuple(map(lane, DIRECTIONS)))


def _rank(cell: Cell, costs: Mapping[Terrain, Charge]) -> tuple[float, ...]:
    """Of two halves that both hold terrain, the harder going decides."""
    cover = costs[cell.cover].mf if cell.cover in costs else float("inf")
    features = (bool(cell.unmodelled), cell.bridge, bool(cell.house), bool(cell.depression))
    return (*features, cover, cell.cover is not Terrain.OPEN, abs(cell.level))


def _merge_sides(first: Side, second: Side) -> Side:
    return Side(
        first.barrier or second.barrier,
        first.road or second.road,
        first.one_building or second.one_building,
        second.level if first.level is None else first.level,
    )


def _cut_unmet_roads(placements: list[Placement], pieces: list[Piece], cells: dict[Hex, Cell], sides: Sides) -> None:
    """A road crosses from one board to a whole hex of the next only if both boards print it."""
    leaving = {
        (board.to_map(own), board.turned_side(direction))
        for board, piece in zip(placements, pieces, strict=True)
        for (own, direction), side in piece.ground.sides.items()
        if side.road and own in piece.ground.cells and own.neighbour(direction) not in piece.ground.cells
    }
    for hex, direction in leaving:
        other = hex.neighbour(direction)
        if other in cells and (other, opposite(direction)) not in leaving:
            sides.put(hex, direction, sides[hex, direction]._replace(road=None))
