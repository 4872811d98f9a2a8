"""Seeded random counters for a small board."""

KINDS = ["foxhole 1", "foxhole 3", "trench", "trench", "wire", "wire", "blaze", "burning wreck", "enemy AFV", "wreck"]


def random_counters(area, rng, start=None, mines=True, one_in=4):
    """Counters in about one hex of `one_in`, some two deep. Trenches come in pairs, and none bars the `start`."""
    counters = []
    for hex in rng.sample(sorted(area.cells), len(area.cells) // one_in + 1):
        name, beside = area.name(hex), [area.name(at) for at in map(hex.neighbour, range(6)) if at in area.cells]
        for kind in rng.sample([*KINDS, "roadblock", *["mines 6", "mines 12"] * mines], rng.choice([1, 1, 2])):
            if kind == "roadblock":
                counters.append(f"{name}/{rng.choice(beside)}={kind}")
            elif kind == "trench":
                counters += [f"{name}={kind}", f"{rng.choice(beside)}={kind}"]
            elif name != start or kind != "enemy AFV":
                counters.append(f"{name}={kind}")
    return counters
