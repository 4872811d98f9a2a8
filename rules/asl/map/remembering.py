"""A cache for what is worked out about a map. On a large map that is much, so only the newest maps keep theirs."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from rules.asl.map.map import Map

F = TypeVar("F", bound=Callable[..., Any])

MAPS_REMEMBERED = 2


@lru_cache(MAPS_REMEMBERED)
def _caches(area: Map) -> dict[Callable[..., Any], Callable[..., Any]]:
    return {}


def cache_by_map(size: int) -> Callable[[F], F]:
    """Like `lru_cache`, for a function whose first argument is a map, or has one as its `map`."""

    def decorate(function: F) -> F:
        @wraps(function)
        def cached(first: Any, *others: Any) -> Any:
            caches = _caches(first if isinstance(first, Map) else first.map)
            if function not in caches:
                caches[function] = lru_cache(size)(function)
            return caches[function](first, *others)

        return cast(F, cached)

    return decorate
