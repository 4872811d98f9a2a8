"""A stored model as one short word for a page's address."""

import base64
import json
import zlib
from typing import TypeVar

from planner.files import MOST_TEXT_BYTES, stored_data, validate
from rules.errors import InputError, within
from rules.models import Stored

S = TypeVar("S", bound=Stored)


def packed(model: Stored) -> str:
    text = json.dumps(stored_data(model), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(text: str, model: type[S]) -> S:
    try:
        data = json.loads(zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), MOST_TEXT_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise InputError("this address is damaged or cut short; copy the whole link again") from None
    with within("the address"):
        return validate(data, model)
