"""Boards that have been read before, kept on disk under a hash of their file's content.

The cache can be deleted at any time: an entry that is missing, damaged or unwritable is read afresh.
"""

import hashlib
import io
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from planner.asl.boards.reading import Reading
from planner.files import write_bytes
from rules.asl.map.map import Picture
from rules.errors import InputError


def cache_dir() -> Path:
    if chosen := os.environ.get("PLANNER_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("wargame-planner", appauthor=False)


def cached_board(content: bytes, read: Callable[[], Reading]) -> Reading:
    """The board that `read` makes of `content`."""
    entry = cache_dir() / "boards" / f"{_key(content)}.json"
    with suppress(OSError, ValueError):
        return Reading.model_validate_json(entry.read_bytes())
    board = read()
    _keep(entry, board.model_dump_json(exclude_defaults=True).encode())
    return board


def cached_picture(content: bytes, read: Callable[[], Picture]) -> Picture:
    """The pixels that `read` makes of `content`."""
    import numpy as np

    entry = cache_dir() / "pictures" / f"{_key(content)}.zlib"
    with suppress(OSError, ValueError, EOFError, zlib.error):
        arrays = io.BytesIO(zlib.decompress(entry.read_bytes()))
        return Picture(levels=np.load(arrays), features=np.load(arrays))
    picture, arrays = read(), io.BytesIO()
    for array in picture:
        np.save(arrays, array)
    _keep(entry, zlib.compress(arrays.getvalue(), level=1))
    return picture


def _key(content: bytes) -> str:
    return hashlib.sha256(_reader_hash() + content).hexdigest()


def _keep(entry: Path, content: bytes) -> None:
    with suppress(OSError, InputError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(entry, content)


@cache
def _reader_hash() -> bytes:
    """A hash of the code that reads boards, so that a better reader never meets an older one's results."""
    packages = ("planner.asl.boards", "planner.asl.boards.vasl", "planner.files", "rules.asl.boards", "rules.asl.map")
    sources = [files("rules") / "models.py", files("rules") / "asl" / "sight" / "features.py"]
    sources += [source for package in packages for source in files(package).iterdir()]
    code = (source.read_bytes() for source in sorted(sources, key=str) if source.name.endswith(".py"))
    return hashlib.sha256(b"".join(code)).digest()
