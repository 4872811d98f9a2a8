"""What surrounds the troops in a pasted list: its title, home topography, aggression, enemies and allies."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lark import Token

from rules.dba.armies.notation.scanner import BOOK_NUMBER, names_troops, scan
from rules.dba.armies.notation.spelling import find_name, misspelt

_AGGRESSION = r"\b(?:aggression(?: factor)?|agg?r?)\b(?:[ \t.:=]|[-–] )*(\d+)\b"
_TOPOGRAPHY = r"\b(?:(?:home )?(?:terrain|topography)(?: type)?|home)[ \t]*[:=][ \t]*(\w+(?: or \w+)*)"
_HOMES = "arable|forest|hilly|steppe|dry|tropical|littoral"
#: A home without a label stands at the end of a line, before the aggression, or in a bracket after it.
_BARE_TOPOGRAPHY = rf"\b({_HOMES})\b(?=[ \t.,;]*(?:{_AGGRESSION}|$))"
_BRACKETED_TOPOGRAPHY = rf"(?<=\b\d[,;] )({_HOMES})(?=\))"
_OTHER_LINES = r"\b(?:enem(?:y|ies)|all(?:y|ies)|references?|notes?)[ \t]*:(?![ \t\n]*\d+[ \t]*[x×])[^\n]*"


class Heading(NamedTuple):
    """`tokens` are those of the troops, and `passed_over` the lines that say something else."""

    title: str
    topography: str
    aggression: str
    passed_over: tuple[str, ...]
    tokens: list[Token]


def read_heading(text: str) -> Heading:
    for pattern in (_TOPOGRAPHY, _BARE_TOPOGRAPHY, _BRACKETED_TOPOGRAPHY):
        text, (topography, *_) = _lifted(text, pattern)
        if topography:
            break
    text, (aggression, *_) = _lifted(text, _AGGRESSION)
    text, lines = _lifted(text, f"({_OTHER_LINES})")
    tokens = scan(text)
    start = _first_of_list(tokens)
    title = text[: tokens[start].start_pos] if 0 < start < len(tokens) else ""
    title = re.sub(r"\[/?\w\]|\([\s,.;]*\)", "", title)
    title = " ".join(title.split()).strip(" :=-–—,.;*#_•")
    return Heading(title, topography, aggression, tuple(line.strip() for line in lines if line), tokens[start:])


def _lifted(text: str, pattern: str) -> tuple[str, list[str]]:
    """The text with blanks for what `pattern` matches, so that every place stays as it was, and the matches."""
    matcher = re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    found = [match[1] for match in matcher.finditer(text)]
    return matcher.sub(lambda match: " " * len(match[0]), text), found or [""]


def _first_of_list(tokens: Sequence[Token]) -> int:
    """How many tokens the title has."""
    start = 0
    for end in [index for index, token in enumerate(tokens) if token.type == "LINE"] + [len(tokens)]:
        line = tokens[start:end]
        if _lists_troops(line):
            return start + _title_in(line)
        start = end + 1
    return 0


def _lists_troops(line: Sequence[Token]) -> bool:
    kinds = [token.type for token in line]
    codes = [index for index, kind in enumerate(kinds) if kind == "CODE"]
    return (
        "COUNT" in kinds
        or kinds[:1] == ["GEN"]
        or (names_troops(line) and ("GEN" in kinds or "TIMES" in kinds or _starts_with_count(line)))
        or any(line[index][0].isdigit() or kinds[index - 1] in ("OPEN", "NUMBER") for index in codes)
        or (bool(codes) and "WORD" not in kinds)
    )


def _starts_with_count(line: Sequence[Token]) -> bool:
    first = next((token for token in line if token.type != "COMMA"), None)
    return first is not None and first.type == "NUMBER" and len(first) <= 2


def _title_in(line: Sequence[Token]) -> int:
    """The length of a title that shares its line with the first troops."""
    kinds = [token.type for token in line]
    count = kinds.index("COUNT") if "COUNT" in kinds else len(line)
    colon = max((index for index in range(count) if kinds[index] == "COLON" and "GEN" not in kinds[:index]), default=0)
    if colon and not any(token.type == "CODE" and token[0].isdigit() for token in line[:colon]):
        return colon + 1
    if count == len(line):
        return 0
    while count and kinds[count - 1] == "OPEN":
        count -= 1
    if re.fullmatch(BOOK_NUMBER, line[0]):
        return kinds.index("CODE") if "GEN" in kinds[:count] and "CODE" in kinds[:count] else count
    words = [token for token in line[:count] if token.type != "COMMA"]
    name = find_name(words)
    is_troops = {"CODE", "GEN"} & set(kinds[:count]) or (name and len(words[name.place]) == len(words))
    return 0 if is_troops or _starts_with_count(line) or any(map(misspelt, words)) else count
