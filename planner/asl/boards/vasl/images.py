"""Pictures as arrays of pixels (x, y), and back."""

import io
import struct
import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, JpegImagePlugin, PngImagePlugin

from rules.errors import InputError

_READERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"GIF8": GifImagePlugin.GifImageFile,
    b"\x89PNG": PngImagePlugin.PngImageFile,
    b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
}
_FAULTS = OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error


def decoded(content: bytes, name: str, most_pixels: int, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """Red, green, blue and opacity, stretched to `size` if one is given. The size is checked before any unpacking."""
    reader = next((reader for start, reader in _READERS.items() if content.startswith(start)), None)
    if reader is None:
        raise InputError(f"its {name} is not a picture")
    try:
        with reader(io.BytesIO(content)) as image:
            if 0 < image.width * image.height <= most_pixels:
                colours = image.convert("RGBA")
                return np.array(colours.resize(size) if size else colours).transpose(1, 0, 2)
            claimed = f"a size of {image.width} × {image.height} pixels"
    except Image.DecompressionBombError:
        claimed = "too many pixels"
    except _FAULTS:
        raise InputError(f"its {name} is damaged and cannot be unpacked") from None
    raise InputError(f"its {name} claims {claimed}; the most is {most_pixels:,}")


def as_png(pixels: NDArray[np.uint8]) -> bytes:
    """A small file: a board has fewer colours than a palette holds."""
    image = Image.fromarray(np.ascontiguousarray(pixels[..., :3].transpose(1, 0, 2)))
    content = io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(content, "PNG", compress_level=3)
    return content.getvalue()
