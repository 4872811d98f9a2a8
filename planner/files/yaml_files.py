"""Reading and writing YAML and JSON files, as people really save them."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from planner.files.encodings import decode
from planner.files.reading import MOST_TEXT_BYTES
from planner.files.validation import M, describe_faults
from rules.errors import InputError
from rules.names import quote

if TYPE_CHECKING:
    from ruamel.yaml import Node

MOST_NESTING = 20
MOST_VALUES = 200_000
_NOTHING = ("", "~", "null", "Null", "NULL")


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
        raise InputError(describe_faults(error, name, root)) from None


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
