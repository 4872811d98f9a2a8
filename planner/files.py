"""Reading and writing YAML and JSON files, as people really save them."""

import codecs
import io
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.errors import InputError
from rules.names import fold, quote

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails
    from ruamel.yaml import Node

M = TypeVar("M", bound=BaseModel)

MOST_TEXT_BYTES = 1_000_000
MOST_NESTING = 20
MOST_VALUES = 200_000
_MOST_FAULTS_SHOWN = 5
_NOTHING = ("", "~", "null", "Null", "NULL")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPESET = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\x1a": None})
_PLAIN_CAUSES = {
    "missing": "this is required",
    "int_parsing": "{value} is not a whole number",
    "int_type": "a whole number is needed here",
    "float_parsing": "{value} is not a number",
    "bool_parsing": "{value} is neither true nor false",
    "string_type": "one word or line is needed here, not a list or a table",
    "dict_type": "this needs keys with values, such as {{key: value}}",
    "model_type": "this needs keys with values, such as {{key: value}}",
    "tuple_type": "a list is needed here",
    "too_short": "this list needs an entry",
}


def read_bytes(path: Path, most: int = MOST_TEXT_BYTES) -> bytes:
    """A file's content, refused if it is larger than `most` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {_cause(error)}") from None
    if len(content) > most:
        raise InputError(f"{path} is larger than {most / 1e6:g} MB")
    return content


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, so that a failure leaves the old one as it was."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(content)
            return
        path = path.resolve()
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".planner-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(content)
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {_cause(error)}") from None


def parse(content: bytes, model: type[M], name: str) -> M:
    """Read YAML or JSON into `model`. `name` stands for the file in messages."""
    if len(content) > MOST_TEXT_BYTES:
        raise InputError(f"{name} is larger than {MOST_TEXT_BYTES / 1e6:g} MB")
    root = _compose_typed(decode(content, name), name)
    data = _Reader(name).plain(root, 0) if root else None
    if not isinstance(data, dict):
        raise InputError(f"{name} is empty" if data is None else f"{name} holds no keys, such as 'version: 1'")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(_faults(error, name, root)) from None


def validate(data: Mapping[str, Any], model: type[M]) -> M:
    """Check values that came from a command line or a page, with the same messages as a file's."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(_faults(error, "", None)) from None


def decode(content: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1250, with plain spaces and line ends."""
    encoding = next((codec for mark, codec in _BYTE_ORDER_MARKS if content.startswith(mark)), "")
    if not encoding and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"{name} is cut short or is not text") from None
        text = content.decode("cp1250", errors="replace")
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text.translate(_TYPESET)))


def stored_data(model: BaseModel, always: tuple[str, ...] = ()) -> dict[str, Any]:
    """What a file of `model` holds: its version, the `always` keys, and whatever is not a default."""
    full = model.model_dump(mode="json", by_alias=True)
    brief = model.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return {key: brief.get(key, full[key]) for key in full if key in brief or key in ("version", *always)}


def to_yaml(data: Mapping[str, Any]) -> str:
    """YAML with each innermost list on one line."""
    from ruamel.yaml import YAML

    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style = None
    yaml.width = 110
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    for key, value in data.items():
        yaml.default_flow_style = None if isinstance(value, dict | list) else False
        yaml.representer.default_flow_style = yaml.default_flow_style
        yaml.dump({key: value}, text)
    return text.getvalue()


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def _compose_typed(text: str, name: str) -> "Node | None":
    """YAML knows no tabs, typographic quotes, or the fence round a file that was copied from a forum."""
    text = re.sub(r"(?m)^```\w* *$", "", text)
    text = re.sub(r"(?m)(^[ \t]*|[:,\[{-][ \t]*)[“„]([^“”„\"\\\n]*)[”“]", r'\1"\2"', text)
    if "\t" in text:
        with suppress(InputError):  # a tab that lines up with the dash of a list
            return _compose(text.replace("\t", "  "), name)
    return _compose(text.replace("\t", "    "), name)


def _compose(text: str, name: str) -> "Node | None":
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    depth = 0
    for bracket in re.findall(r"[\[\]{}]", re.sub(r'"[^"\n]*"|#.*', "", text)):
        depth = max(0, depth + (1 if bracket in "[{" else -1))
        if depth > MOST_NESTING:
            raise InputError(f"{name} is nested more than {MOST_NESTING} deep")
    try:
        documents = [node for node in YAML(typ="base", pure=True).compose_all(text) if node.value]
    except RecursionError:
        raise InputError(f"{name} is nested more than {MOST_NESTING} deep") from None
    except (YAMLError, ValueError, AssertionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        place = f"{name}, line {mark.line + 1}" if mark else name
        words = [getattr(error, "context", None), getattr(error, "problem", None)]
        cause = ", ".join(filter(None, words)) or str(error).splitlines()[0]
        raise InputError(f"{place}: this is not valid YAML or JSON ({cause})") from None
    if len(documents) > 1:
        raise InputError(f"{name}, line {documents[1].start_mark.line + 1}: a second document starts here")
    return documents[0] if documents else None


class _Reader:
    """Turns YAML nodes into dicts, lists and text.

    Every scalar stays text, and the model decides what it means: to YAML, hex `1E5` is a number.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._values = 0

    def plain(self, node: "Node", depth: int) -> Any:
        self._values += 1
        if depth > MOST_NESTING:
            raise self._fault(node, f"this is nested more than {MOST_NESTING} deep")
        if self._values > MOST_VALUES:
            raise self._fault(node, f"the file holds more than {MOST_VALUES} values, counting aliases")
        if isinstance(node.value, str):
            # JSON writes characters such as emoji as two escapes.
            text = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
            return None if text in _NOTHING and not getattr(node, "style", None) else text
        if node.id == "sequence":  # type: ignore[attr-defined]
            return [self.plain(item, depth + 1) for item in node.value]
        mapping = {}
        for key_node, value in node.value:
            key = self.plain(key_node, depth + 1)
            if not isinstance(key, str):
                raise self._fault(key_node, "a key must be a word")
            if key in mapping:
                raise self._fault(key_node, f"{quote(key)} is given twice")
            mapping[key] = self.plain(value, depth + 1)
        return mapping

    def _fault(self, node: "Node", cause: str) -> InputError:
        return InputError(f"{self._name}, line {node.start_mark.line + 1}: {cause}")


def _faults(error: ValidationError, name: str, root: "Node | None") -> str:
    faults = error.errors()
    # A list whose entries all failed is also reported as too short, which would only confuse.
    faults = [fault for fault in faults if fault["type"] != "too_short"] or faults
    lines = [_fault(fault, name, root) for fault in faults[:_MOST_FAULTS_SHOWN]]
    return "\n".join(lines + [f"and {len(faults) - len(lines)} more"] * (len(faults) > len(lines)))


def _fault(fault: "ErrorDetails", name: str, root: "Node | None") -> str:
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
            if index == key if name is None else fold(str(name.value)) == fold(str(key)):
                node, line = value, (name or value).start_mark.line
                break
        else:
            break
    return int(line) + 1
