"""A page's address: the keys and values of its question, and a stored model as one short word among them."""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TypeVar

import streamlit as st

from planner.files import MOST_TEXT_BYTES, stored_data, validate
from rules.errors import InputError, within
from rules.models import Stored

S = TypeVar("S", bound=Stored)


class Address(MutableMapping[str, str]):
    """A key may have several values in `lists`. As a mapping it gives the last, and an empty value is no value."""

    def __init__(self, lists: Mapping[str, str | Iterable[str]]) -> None:
        self.lists: dict[str, list[str]] = {}
        self.replace(lists)

    def replace(self, lists: Mapping[str, str | Iterable[str]]) -> None:
        self.lists = {}
        for key, values in lists.items():
            self[key] = values

    def get_all(self, key: str) -> list[str]:
        return list(self.lists.get(key, ()))

    def __getitem__(self, key: str) -> str:
        return self.lists[key][-1]

    def __setitem__(self, key: str, values: str | Iterable[str]) -> None:
        self.lists[key] = [value for value in ([values] if isinstance(values, str) else values) if value]
        if not self.lists[key]:
            del self.lists[key]

    def __delitem__(self, key: str) -> None:
        del self.lists[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.lists)

    def __len__(self) -> int:
        return len(self.lists)


def read_address() -> dict[str, list[str]]:
    """The browser's address. Each game's own `address` module makes its question of that."""
    return {key: st.query_params.get_all(key) for key in st.query_params}


def write_address(query: Mapping[str, list[str]]) -> None:
    st.query_params.from_dict(query)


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
