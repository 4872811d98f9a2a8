"""A cache for what is worked out about a map. On a large map that is much, so only the newest maps keep theirs."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, TypeVar, cast

from rules.asl.map.map import Map

F = TypeVar("F", bound=Callable[..., Any])

_Caches = dict[Callable[..., Any], Callable[..., Any]]

_MOST_HEXES, _MOST_MAPS = 3000, 4  # together; but the newest map is remembered whatever its size
_by_map: dict[Map, _Caches] = {}  # the one that was used last comes last
_lock = Lock()


def _caches(area: Map) -> _Caches:
    with _lock:
        if area in _by_map:
            _by_map[area] = _by_map.pop(area)
            return _by_map[area]
        while _by_map and (len(_by_map) >= _MOST_MAPS or sum(len(at.cells) for at in (*_by_map, area)) > _MOST_HEXES):
            del _by_map[next(iter(_by_map))]
        return _by_map.setdefault(area, {})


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
