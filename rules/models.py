"""The base of our pydantic models, and field types that read values as people type them."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    field_serializer,
    field_validator,
    model_validator,
)

from rules.errors import InputError
from rules.names import choose, quote

T = TypeVar("T")


class Model(BaseModel):
    """A frozen value. Its schema is built on first use, which keeps start-up short."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, validate_by_name=True)


class Typed(Model):
    """A model that people type: keys are forgiving, an empty value is absent, an unknown key is refused."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        keys = {field.alias or name: name for name, field in cls.model_fields.items()}
        matched = rekeyed(data, lambda key: key if key in cls.model_fields else choose(key, keys, "key"))
        return {key: value for key, value in matched.items() if value is not None}


class Stored(Typed):
    """The top of a stored file, which carries its format version."""

    NEWEST_VERSION: ClassVar[int] = 1

    version: int = 1

    @model_validator(mode="before")
    @classmethod
    def _check_version(cls, data: Any) -> Any:
        # This runs before the keys are matched: a newer file is refused for its version, not its keys.
        if isinstance(data, Mapping):
            for key, value in data.items():
                if str(key).strip().casefold() == "version" and value is not None:
                    cls.require_known(str(value).strip())
        return data

    @classmethod
    def require_known(cls, version: str, newest: int | None = None) -> None:
        newest = newest or cls.NEWEST_VERSION
        if not re.fullmatch(r"[1-9][0-9]{0,5}(\.0)?", version):
            raise InputError(f"version {quote(version)} is not a format version; write version: 1")
        if float(version) > newest:
            raise InputError(
                f"version {version} is newer than this program reads (version {newest}); update Wargame Planner"
            )


class StoredInTwoVersions(Stored):
    """A file that says version 2 only if it uses what version 1 lacks, so that an earlier release opens the rest."""

    NEWEST_VERSION: ClassVar[int] = 2

    @property
    def needs_version_2(self) -> bool:
        raise NotImplementedError

    @field_validator("version")
    @classmethod
    def _forget_version(cls, _: int) -> int:
        """The version that is written follows from the keys in use, and not from the file that was read."""
        return 1

    @field_serializer("version")
    def _written_version(self, _: int) -> int:
        return 2 if self.needs_version_2 else 1


def rekeyed(data: Mapping[Any, T], match: Callable[[str], Hashable]) -> dict[Any, T]:
    """`data` under the keys that `match` gives. Two spellings of one key are refused, not merged."""
    matched: dict[Any, T] = {}
    for key, value in data.items():
        known = match(str(key))
        if known in matched:
            raise InputError(f"{quote(key)} is given twice")
        matched[known] = value
    return matched


def one_of(options: Iterable[str], what: str, **aliases: str) -> BeforeValidator:
    """Mark a field as one of `options`, forgiving in its spelling."""
    names = {str(option): option for option in options} | aliases
    return BeforeValidator(lambda value: choose(str(value), names, what))


def keyed_by(match: Callable[[str], Hashable]) -> BeforeValidator:
    """Mark a mapping whose keys `match` reads."""
    return BeforeValidator(lambda data: rekeyed(data, match) if isinstance(data, Mapping) else data)


def _splitter(separators: str) -> Callable[[Any], Any]:
    def split(value: Any) -> Any:
        items = value if isinstance(value, list | tuple | set | frozenset) else [value]
        pieces: list[Any] = []
        for item in items:
            if isinstance(item, str):
                pieces += [piece.strip() for piece in re.split(separators, re.sub(r" ?/ ?", "/", _tidied(item)))]
            else:
                pieces.append(item)
        return [piece for piece in pieces if piece not in ("", None)]

    return split


def _as_list(value: Any) -> Any:
    return [item for item in value if item is not None] if isinstance(value, list | tuple) else [value]


def _tidied(text: str) -> str:
    """Text that any file holds unchanged: printable, with single spaces, and each accent joined to its letter."""
    text = unicodedata.normalize("NFC", text)
    if not text.isprintable():
        text = "".join(each if each.isprintable() or _joins(text, at) else " " for at, each in enumerate(text))
    return " ".join(text.split())


def _joins(text: str, at: int) -> bool:
    """Whether this is one of the unseen joiners inside an emoji or a Persian word."""
    beside = text[at - 1 : at] + text[at + 1 : at + 2]
    return text[at] in "\u200c\u200d" and sum(each.isprintable() and not each.isascii() for each in beside) == 2


def _one_line(text: str) -> str:
    if len(line := _tidied(text)) > 1000:
        raise InputError("this text is longer than 1000 characters")
    return line


#: Lists that may be typed without brackets: of single words, of phrases, and of whole entries.
WORDS = BeforeValidator(_splitter(r"[,;\s]+"))
PHRASES = BeforeValidator(_splitter(r"[,;+]"))
ENTRIES = BeforeValidator(_as_list)

Words = Annotated[tuple[str, ...], WORDS]
Line = Annotated[str, AfterValidator(_one_line)]
