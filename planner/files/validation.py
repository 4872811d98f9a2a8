"""Checking values against a model, with messages that name the line, the key and the cause."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.errors import InputError
from rules.names import fold, quote

if TYPE_CHECKING:
    from ruamel.yaml import Node

M = TypeVar("M", bound=BaseModel)
_MOST_FAULTS_SHOWN = 5
_PLAIN_CAUSES = {
    "missing": "this is required",
    "int_parsing": "{value} is not a whole number",
    "int_type": "a whole number is needed here",
    "float_parsing": "{value} is not a number",
    "bool_parsing": "{value} is neither true nor false",
    "string_type": "one word or line is needed here, not a list or a table; put quotes round a colon or brackets",
    "dict_type": "this needs keys with values, such as {{key: value}}",
    "model_type": "this needs keys with values, such as {{key: value}}",
    "tuple_type": "a list is needed here",
    "too_short": "this list needs an entry",
}


class KeyedError(InputError):
    """It knows the `key` whose value is at fault, so that the reader of a sheet can name the cell."""

    key = ""


@contextmanager
def about(key: str) -> Iterator[None]:
    """Lay any `InputError` to the value of `key`."""
    try:
        yield
    except InputError as error:
        keyed = KeyedError(str(error))
        keyed.key = key
        raise keyed from None


def validate(data: Mapping[str, Any], model: type[M], name: str = "", root: "Node | None" = None) -> M:
    """Check values from a command line or a page, or from the file `name`, whose YAML `root` knows their lines."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()
    # A list whose entries all failed is also reported as too short, which would only confuse.
    faults = [fault for fault in faults if fault["type"] != "too_short"] or faults
    lines = [_fault(fault, name, root) for fault in faults[:_MOST_FAULTS_SHOWN]]
    if len(faults) > len(lines):
        lines.append(f"and {len(faults) - len(lines)} more")
    with about(str(faults[0]["loc"][0]) if faults[0]["loc"] else ""):
        raise InputError("\n".join(lines))


def _fault(fault: Mapping[str, Any], name: str, root: "Node | None") -> str:
    keys = [key for key in fault["loc"] if key != "[key]"]
    place = [name] if name else []
    if root and keys:
        place.append(f"line {_line(root, keys)}")
    place += [f"entry {key + 1}" if isinstance(key, int) else key for key in keys]
    if fault["type"] in _PLAIN_CAUSES:
        cause = _PLAIN_CAUSES[fault["type"]].format(value=quote(fault["input"]))
    else:
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", f"{quote(fault['input'])} should")
    return f"{', '.join(place)}: {cause}" if place else cause


def _line(node: "Node", keys: list[str | int]) -> int:
    """The line of the deepest of `keys` that the file has."""
    line = node.start_mark.line
    for key in keys:
        entries = node.value if isinstance(node.value, list) else []
        pairs = [entry if isinstance(entry, tuple) else (None, entry) for entry in entries]
        for index, (name, value) in enumerate(pairs):
            if (name is None and index == key) or (name and fold(str(name.value)) == fold(str(key))):
                node, line = value, (name or value).start_mark.line
                break
        else:
            break
    return int(line) + 1
