"""Butting boards together into one map (A2.3)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.asl.boards.from_file import Layout
from rules.asl.map.hexes import DIRECTIONS, Hex, opposite
from rules.asl.map.map import Map, PictureSource, Remark
from rules.asl.map.placing import Placement
from rules.asl.map.terrain import Cell, Rim, Side, Sides, Terrain
from rules.asl.mf import Charge
from rules.errors import InputError
from rules.prose import listed

MOST_BOARDS = 48
MOST_HEXES = 20_000
_WORST_FIRST = (Rim.BLOCKED, Rim.DOUBTFUL, Rim.WOODS, Rim.CLEAR)


class Piece(NamedTuple):
    """A whole board and its place. Its `remarks` name its own hexes."""

    place: Placement
    ground: Layout
    picture: PictureSource | None = None
    remarks: tuple[Remark, ...] = ()


class _Part(NamedTuple):
    """What one board prints of a hex: the cell, turned with its board, and the hexsides that it shows."""

    cell: Cell
    sides: tuple[int, ...]


def join(pieces: Sequence[Piece], costs: Mapping[Terrain, Charge]) -> Map:
    """Make one map of what is in play on each board. The `costs` decide between two halves of a hex."""
    if sum(len(piece.ground.cells) for piece in pieces) > MOST_HEXES:
        raise InputError(f"the map has more than {MOST_HEXES} hexes")
    cells: dict[Hex, Cell] = {}
    parts: dict[Hex, list[_Part]] = defaultdict(list)
    sides = Sides()
    for board, ground, *_ in pieces:
        west, east, north, south = board.bounds
        for own in board.hexes():
            hex, cell = board.to_map(own), ground.cells[own]
            cells[hex] = cell._replace(lanes=cell.lanes[3:] + cell.lanes[:3]) if board.flipped else cell
            if 2 * hex.x in (west, east) or hex.y in (north, south):
                shown = tuple(side for side in DIRECTIONS if board.holds_side(own, board.turned_side(side)))
                parts[hex].append(_Part(cells[hex], shown))
        for (own, direction), side in ground.sides.items():
            if board.holds_side(own, direction):
                key = board.to_map(own), board.turned_side(direction)
                is_cut = any(end in ground.cells and not board.holds(end) for end in (own, own.neighbour(direction)))
                kept = Side(side.barrier, side.road) if is_cut else side
                sides[key] = _merge_sides(sides[key], kept) if key in sides else kept
    cells.update({hex: _merge_cells(halves, costs) for hex, halves in parts.items() if len(halves) > 1})
    _mend_leaving_roads(pieces, cells, sides)
    placements, pictures = tuple(piece.place for piece in pieces), tuple(piece.picture for piece in pieces)
    return Map(placements, dict(sorted(cells.items())), sides, pictures, remarks=_remarks(pieces))


def _remarks(pieces: Sequence[Piece]) -> tuple[Remark, ...]:
    """Each remark once, with the boards that it is about. One about hexes that are not in play is dropped."""
    boards: dict[Remark, list[str]] = defaultdict(list)
    for board, _, _, remarks in pieces:
        for text, hexes in remarks:
            in_play = tuple(board.to_map(hex) for hex in hexes if board.holds(hex))
            if in_play or not hexes:
                boards[Remark(text, in_play)].append(board.label)
    return tuple(
        Remark(f"On {'boards' if len(labels) > 1 else 'board'} {listed(labels)}, {text}", hexes)
        for (text, hexes), labels in boards.items()
    )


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


def _mend_leaving_roads(pieces: Sequence[Piece], cells: dict[Hex, Cell], sides: Sides) -> None:
    """A road crosses to a whole hex of the next board only if both boards print it. One that a crop cuts runs on."""
    leaving = {
        (board.to_map(own), board.turned_side(direction)): (side.road, board.holds_side(own, direction))
        for board, ground, *_ in pieces
        for (own, direction), side in ground.sides.items()
        if side.road and board.holds(own) and not board.holds(own.neighbour(direction))
    }
    for (hex, direction), (road, is_shown) in leaving.items():
        other = hex.neighbour(direction)
        if other not in cells:
            sides.put(hex, direction, sides[hex, direction]._replace(road=sides[hex, direction].road or road))
        elif is_shown and (other, opposite(direction)) not in leaving:
            sides.put(hex, direction, sides[hex, direction]._replace(road=None))
