"""Writing a file whole or not at all: a draft beside it is filled, synced to the disk, and put in its place."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from planner.files.reading import cause_of
from rules.errors import InputError, OutputError

_BAD_NAME = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.ELOOP, errno.EINVAL, errno.EILSEQ)
_PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def write_text(path: Path, text: str) -> None:
    """UTF-8, with the same line ends on every system."""
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, so that a failure leaves the old one as it was."""
    with writing(path):
        if path.is_dir():  # Windows would call this a lack of permission
            raise OSError(errno.EISDIR, "is a directory")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, "the file is read-only")
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".planner-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # the file is new, or its disk knows no permissions
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a badly named `path` as an `InputError`, and any other failure to write it as an `OutputError`."""
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:  # the last two are a null in the name and a loop of links
        kind = OutputError if isinstance(error, OSError) and error.errno not in _BAD_NAME else InputError
        raise kind(f"cannot write {path}: {cause_of(error)}") from None


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any program has the file open, and a virus scanner or another reader soon lets go."""
    for pause_s in _PAUSES_S:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause_s)
    raise OSError(errno.EACCES, "permission denied; if another program has the file open, close it there")
