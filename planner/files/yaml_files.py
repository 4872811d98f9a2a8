"""Reading and writing YAML and JSON files, as people really save them."""

import io
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from planner.files.reading import decode, plain_text, require_small
from planner.files.validation import M, validate
from rules.errors import InputError
from rules.names import fold, quote

if TYPE_CHECKING:
    from ruamel.yaml import Node

MOST_NESTING = 20
MOST_VALUES = 200_000
_NOTHING = ("", "~", "null", "Null", "NULL")
_COLON = re.compile(r"\s*:")
_NEEDS_QUOTES = r"\w: +(?:[^\w\s\[{]|.*:(?: |$)|\[.*\] *\w)"  # a leading sign, a second colon, or words after brackets
_FREE_TEXT = ("name", "text")  # under these keys, typographic quotes are part of the value
_TYPOGRAPHIC = r'[“„]([^“”„"\\\n]*)[”“]'
# A whole value in straight quotes, which is left alone, or one in typographic quotes.
_QUOTED = rf"""(?m)(^[ \t]*|[:,\[{{-][ \t]*)(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|{_TYPOGRAPHIC}(?=[ \t]*(?:[:,\]}}#]|$)))"""


def parse(content: bytes, model: type[M], name: str) -> M:
    """Read YAML or JSON into `model`. `name` stands for the file in messages.

    Only a file that cannot be read as it stands is repaired.
    """
    require_small(content, name)
    text = decode(content, name)
    if (repaired := _repaired(text, name)) != text:
        with suppress(InputError):
            return _Reader(text, name, can_be_repaired=True).read(model)
    return _Reader(repaired, name).read(model)


def stored_data(model: BaseModel, always: tuple[str, ...] = ()) -> dict[str, Any]:
    """What a file of `model` holds: its version, the `always` keys, and whatever is not a default."""
    full = model.model_dump(mode="json", by_alias=True)
    brief = model.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return {key: brief.get(key, full[key]) for key in full if key in brief or key in ("version", *always)}


def to_yaml(data: Mapping[str, Any]) -> str:
    """YAML with each innermost list on one line, which `parse` reads back to the letter."""
    from ruamel.yaml import YAML
    from ruamel.yaml.emitter import Emitter

    class ExactEmitter(Emitter):
        def choose_scalar_style(self) -> Any:
            """The library would leave these bare, and a reader would then change them."""
            text = self.event.value
            if text.startswith(("“", "„", "?", ":")) or not text.isprintable():
                return '"'
            return super().choose_scalar_style()

        def write_double_quoted(self, text: Any, split: bool = True) -> None:
            """Where the library breaks such text into lines, it may add a space."""
            super().write_double_quoted(text, split=False)

    yaml = YAML(typ="safe", pure=True)
    yaml.Emitter = ExactEmitter
    yaml.width = 110
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    for key, value in data.items():
        yaml.representer.default_flow_style = None if isinstance(value, dict | list) else False
        raw = json.dumps(value, ensure_ascii=False)
        yaml.allow_unicode = plain_text(raw) == raw  # otherwise only escapes would come through `decode` unchanged
        yaml.dump({key: value}, text)
    return text.getvalue()


def _repaired(text: str, name: str) -> str:
    """YAML knows no tabs, typographic quotes, `//` comments, or fence round a file that was copied from a forum."""
    text = re.sub(r"(?m)^```\w* *$", "", text)
    text = re.sub(r"(?m)^([ \t]*)// ", r"\1# ", text)
    text = re.sub(_QUOTED, lambda found: found[0] if found[2] is None else f'{found[1]}"{found[2]}"', text)
    if "\t" in text:
        with suppress(InputError):  # a tab that lines up with the dash of a list
            _compose(narrow := text.replace("\t", "  "), name)
            return narrow
    return text.replace("\t", "    ")


def _compose(text: str, name: str) -> "Node | None":
    from ruamel.yaml import YAML
    from ruamel.yaml.composer import MaxDepthExceededError
    from ruamel.yaml.error import YAMLError

    yaml = YAML(typ="base", pure=True)
    yaml.max_depth = MOST_NESTING + 1
    try:
        documents = [node for node in yaml.compose_all(text) if node.value]
    except MaxDepthExceededError:
        raise InputError(f"{name} is nested more than {MOST_NESTING} deep") from None
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        raise InputError(_syntax_fault(error, text, name)) from None
    if len(documents) > 1:
        raise InputError(f"{name}, line {documents[1].start_mark.line + 1}: a second document starts here")
    return documents[0] if documents else None


def _syntax_fault(error: Exception, text: str, name: str) -> str:
    context, problem = getattr(error, "context", None) or "", getattr(error, "problem", None)
    cause = ", ".join(filter(None, [context, problem])) or str(error).splitlines()[0]
    fault = f"this is not valid YAML or JSON ({cause})"
    opened, found = getattr(error, "context_mark", None), getattr(error, "problem_mark", None)
    # A bracket or a quote is blamed where it opens. An indented block may have opened many lines before its fault.
    mark = found if "block" in context else opened or found
    if not mark:
        return f"{name}: {fault}"
    if re.search(_NEEDS_QUOTES, text[mark.index - mark.column :].partition("\n")[0][:1000]):
        fault += '; put quotes round text that has a colon or starts with a sign, as in name: "Hill 621: dawn"'
    return f"{name}, line {mark.line + 1}: {fault}"


class _Reader:
    """Turns YAML nodes into dicts, lists and text.

    Every scalar stays text, and the model decides what it means: to YAML, hex `1E5` is a number.
    """

    def __init__(self, text: str, name: str, can_be_repaired: bool = False) -> None:
        self._text = text
        self._name = name
        self._can_be_repaired = can_be_repaired
        self._values = 0

    def read(self, model: type[M]) -> M:
        root = _compose(self._text, self._name)
        data = self._plain(root, 0) if root else None
        if data is None:
            raise InputError(f"{self._name} is empty")
        if not isinstance(data, dict):
            raise InputError(f"{self._name} holds no keys, such as 'version: 1'")
        return validate(data, model, self._name, root)

    def _plain(self, node: "Node", depth: int, under: str = "") -> Any:
        self._values += 1
        if depth > MOST_NESTING:
            raise self._fault(node, f"this is nested more than {MOST_NESTING} deep")
        if self._values > MOST_VALUES:
            raise self._fault(node, f"the file holds more than {MOST_VALUES} values, counting aliases")
        if isinstance(node.value, str):
            return self._scalar(node, under)
        if node.id == "sequence":  # type: ignore[attr-defined]
            return [self._plain(item, depth + 1) for item in node.value]
        mapping = {}
        for key_node, value in node.value:
            key = self._plain(key_node, depth + 1)
            if not isinstance(key, str):
                raise self._fault(key_node, "a key must be a word")
            if key in mapping:
                raise self._fault(key_node, f"{quote(key)} is given twice")
            if value.value == "" and not _COLON.match(self._text, key_node.end_mark.index):
                advice = "write key: value, and put quotes round text that has a comma"
                raise self._fault(key_node, f"{quote(key)} stands alone between braces; {advice}")
            mapping[key] = self._plain(value, depth + 1, key)
        return mapping

    def _scalar(self, node: "Node", under: str) -> str | None:
        # JSON writes characters such as emoji as two escapes.
        text: str = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if style := getattr(node, "style", None):
            return text if style in "'\"" else text.strip()
        if self._can_be_repaired and re.fullmatch("[“„][^”“]*", text):
            raise self._fault(node, "a comma or a # has cut this text short of its closing quote")
        if (quoted := re.fullmatch(_TYPOGRAPHIC, text)) and fold(under) not in _FREE_TEXT:
            return quoted[1]
        return None if text in _NOTHING else text.strip()

    def _fault(self, node: "Node", cause: str) -> InputError:
        return InputError(f"{self._name}, line {node.start_mark.line + 1}: {cause}")
