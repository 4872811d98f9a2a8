"""Small random boards with every kind of terrain."""

from rules.asl.map.hexes import Grid

COVER = ["open"] * 7 + ["woods"] * 2 + ["grain", "brush", "rubble", "marsh", "water", "gully", "stream", "deep stream"]
WEATHER = ["", "", "", "mud", "rain", "mud,rain", "ground-snow", "deep-snow"]


def random_board(rng, sizes=((4, 3), (9, 1), (6, 2), (2, 7), (1, 16))):
    grid = Grid(*rng.choice(sizes))
    hexes, name = grid.hexes(), grid.name
    pairs = [(a, b) for a in hexes for b in hexes if a < b and a.direction_to(b) is not None]
    board = {"columns": grid.columns, "rows": grid.rows, "terrain": {}, "levels": {}, "hexsides": {}, "bypass": {}}
    house = rng.choice(pairs)
    stairs = rng.choice([None, [name(house[0])]])
    board["buildings"] = [{"material": "stone", "hexes": [name(hex) for hex in house], "stairs": stairs}]
    for hex in hexes:
        cover = rng.choice(["open", "open", "woods"] if hex in house else COVER)
        board["terrain"].setdefault(cover, []).append(name(hex))
        if cover in ("gully", "stream") and rng.random() < 0.3:
            board["terrain"].setdefault("bridge", []).append(name(hex))
        if rng.random() < 0.25:
            board["levels"].setdefault(rng.choice([1, 1, 2]), []).append(name(hex))
        if cover == "woods" or hex in house:
            lanes = [name(hex.neighbour(side)) for side in range(6) if grid.holds(hex.neighbour(side))]
            key = "bypass_in_woods" if cover == "woods" and hex in house else "bypass"
            board.setdefault(key, {})[name(hex)] = [lane for lane in lanes if rng.random() < 0.7]
    for a, b in pairs:
        if rng.random() < 0.15:
            kind = "rowhouse" if (a, b) == house else rng.choice(["wall", "hedge", "bocage", "cliff", "cliff"])
            board["hexsides"].setdefault(kind, []).append(f"{name(a)}/{name(b)}")
    road = [rng.choice(hexes)]
    while len(road) < 12 and (onward := [h for h in hexes if h not in road and road[-1].distance_to(h) == 1]):
        road.append(rng.choice(onward))
    board["roads"] = {rng.choice(["paved", "dirt", "dirt", "path"]): [[name(hex) for hex in road]]}
    return board, [name(hex) for hex in hexes]
