"""One Movement Phase from many starts at once.

A node keeps every arrival that no other beats on both rank and MF spent, because the cheapest way there may leave
too few MF to go on.
"""

from collections.abc import Iterator

from planner.asl.search.adjacency import COUNTRY, RISK_RANK, STAIRS, Network
from planner.asl.search.arrivals import Trail


def sweep(
    network: Network, starts: list[Trail], reach: list[int], least: list[int], too_bad: int
) -> Iterator[tuple[int, list[Trail]]]:
    """For each amount of MF in turn, the locations that it reaches with a better rank than less MF do.

    `reach` holds the most MF in each layer. `least` holds the least with which earlier turns came to each node at
    no risk, and is lowered by this one. Ranks from `too_bad` up are dropped.
    """
    size, all_moves, is_location = network.size, network.moves, network.is_location
    earlier, best = least.copy(), [too_bad] * len(all_moves)
    buckets: list[dict[int, Trail]] = [{} for _ in range(max(0, *reach) + 1)]
    for node, rank, arrival in starts:
        buckets[0].update({first: (first, rank, arrival) for first in (COUNTRY * size + node, STAIRS * size + node)})
    for spent, bucket in enumerate(buckets):
        reached = []
        for trail in bucket.values():
            node, rank, _ = trail
            if rank >= best[node]:
                continue
            best[node] = rank
            if spent < least[node] and rank < RISK_RANK:
                least[node] = spent
            if is_location[node % size]:
                reached.append(trail)
            left = reach[node // size] - spent
            for cost, to, added in all_moves[node]:
                if cost > left:
                    break
                if spent + cost < earlier[to] and (onward := rank + added) < best[to]:
                    rival = buckets[spent + cost].get(to)
                    if rival is None or onward < rival[1]:
                        buckets[spent + cost][to] = to, onward, trail
        yield spent, reached
