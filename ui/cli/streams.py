"""Standard output and error, wherever the player has sent them."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from rules.errors import OutputError

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def set_up_streams() -> None:
    sys.stdout = _safe(sys.stdout, reports_failure=True)
    sys.stderr = _safe(sys.stderr, reports_failure=False)


def _safe(stream: TextIO | None, reports_failure: bool) -> TextIO:
    """A file or a pipe gets UTF-8, where Windows would use its code page and lose letters."""
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="replace")  # some consoles lack ½ or a true minus sign
        return stream
    raw = _Redirected(stream.fileno() if stream else -1, reports_failure)
    return io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", "replace", line_buffering=True)


class _Redirected(io.RawIOBase):
    """After a failure the rest is dropped. A reader that has had enough, such as `head`, is no failure."""

    def __init__(self, descriptor: int, reports_failure: bool) -> None:
        self._descriptor, self._reports_failure = descriptor, reports_failure
        self._failed = False

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        if not self._failed:
            try:
                return os.write(self._descriptor, content)
            except OSError as error:
                self._failed = True
                if self._reports_failure and error.errno not in _CLOSED_PIPE:
                    cause = "it is closed" if error.errno == errno.EBADF else str(error.strerror).lower()
                    raise OutputError(f"cannot write the output: {cause}") from None
        return len(content)
