"""Reading a file's bytes, up to a limit on its size."""

from pathlib import Path

from rules.errors import InputError

MOST_TEXT_BYTES = 1_000_000


def read_bytes(path: Path, most: int = MOST_TEXT_BYTES) -> bytes:
    """A file's content, refused if it is larger than `most` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {cause_of(error)}") from None
    require_small(content, str(path), most)
    return content


def require_small(content: bytes, name: str, most: int = MOST_TEXT_BYTES) -> None:
    if len(content) > most:
        raise InputError(f"{name} is larger than {most / 1e6:g} MB")


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
