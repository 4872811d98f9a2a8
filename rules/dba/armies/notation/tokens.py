"""The words of a typed army list, with what the layout means made plain for the grammar."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from lark import Token

from rules.dba.armies.notation.scanner import names_troops, place
from rules.errors import InputError
from rules.names import quote

MOST_NESTING = 6
_ALLY_WORDS = ("ally", "allies", "allied")
_JOINS = ("OR", "SLASH", "PLUS")
_BETWEEN = {"OR": "ELSE", "PLUS": "PLUS", "AND": "PLUS"}


def arrange(tokens: Sequence[Token], text: str) -> list[Token]:
    """Tokens for the grammar: each bracket is a group, a bracket of types or a remark, and entries are parted."""
    nested, rest = _nest(iter(tokens), text, 0)
    if rest:
        raise InputError(f"{place(rest, text)}: this {quote(rest)} closes no bracket")
    return _series(nested, text)


class _Bracket(list["Token | _Bracket"]):
    opening: Token
    closing: Token

    @property
    def tokens(self) -> list[Token]:
        return _flat(self)

    @property
    def type(self) -> str:
        """A group holds whole entries."""
        inside = self.tokens
        counted = any(token.type in ("COUNT", "TIMES") for token in inside) or (
            len(inside) > 1 and inside[0].type == "NUMBER" and names_troops(inside[1:3])
        )
        return "GROUP" if counted and names_troops(inside) else "BRACKET"


_Item = Token | _Bracket


def _flat(items: Iterable[_Item]) -> list[Token]:
    return [token for item in items for token in (item.tokens if isinstance(item, _Bracket) else [item])]


def _nest(tokens: Iterator[Token], text: str, depth: int) -> tuple[_Bracket, Token | None]:
    """The tokens up to the bracket that closes them, and that bracket."""
    items = _Bracket()
    for token in tokens:
        if token.type == "CLOSE":
            return items, token
        if token.type != "OPEN":
            items.append(token)
            continue
        if depth == MOST_NESTING:
            raise InputError(f"{place(token, text)}: brackets are nested more than {MOST_NESTING} deep")
        inner, closing = _nest(tokens, text, depth + 1)
        if not closing:
            near = quote(text[max(0, (token.start_pos or 0) - 8) : (token.start_pos or 0) + 8].strip())
            raise InputError(f"{place(token, text)}: the bracket in {near} is never closed; close it or take it out")
        inner.opening, inner.closing = token, closing
        if inner.type == "GROUP" and inner[0].type == "OR":
            items.append(inner.pop(0))
        items.append(inner)
    return items, None


def _series(items: Sequence[_Item], text: str) -> list[Token]:
    """Entries and groups, with the separator, `+` or `or` that stands between each and the next."""
    arranged: list[Token] = []
    allied = False
    for join, run in _runs(items):
        first = run[0]
        start = first.opening if isinstance(first, _Bracket) else first
        if arranged or (join is not None and join.type == "ELSE"):
            arranged.append(join.update(f"_{join.type}") if join else start.update("_NEXT"))
        if isinstance(first, _Bracket) and first.type == "GROUP":
            arranged += [first.opening.update("_GROUP"), *_series(first, text), first.closing.update("_END")]
            continue
        allied |= len(run) > 1 and str(first).casefold() in _ALLY_WORDS and run[1].type == "COLON"
        counts = [item for item in run if item.type == "COUNT"]
        last = run[-1]
        if not counts and isinstance(last, Token) and re.fullmatch(r"\d\d?", last) and names_troops(_flat(run)):
            run[-1] = last.update("TIMES")
        words = _words([item for item in run if item.type != "COUNT"], text)
        arranged += [*_flat(counts), *([start.update("ALLY")] if allied else []), *words]
    return arranged


def _runs(items: Sequence[_Item]) -> Iterator[tuple[Token | None, list[_Item]]]:
    """The items of each entry or group, and the `+` or `or` before it."""
    join: Token | None = None
    run: list[_Item] = []
    for index, item in enumerate(items):
        ahead = [later for later in items[index + 1 : index + 12] if later.type != "LINE"]
        if isinstance(item, Token) and item.type == "NUMBER":
            item = _number(item, run, ahead)
        parts = _parts(item, run, ahead)
        if (parts or _starts(item, run)) and any(earlier.type != "COLON" for earlier in run):
            yield join, run
            # A remark may stand between `or` and a group.
            join, run = join if item.type == "GROUP" and not names_troops(_flat(run)) else None, []
        if isinstance(item, Token) and parts:
            join = item.update(_BETWEEN[item.type]) if item.type in _BETWEEN else join
        elif item.type not in ("LINE", "COMMA"):
            run.append(item)
    if any(item.type != "COLON" for item in run):
        yield join, run
    elif join is not None and join.type == "ELSE":
        yield join, [join.update("OR")]


def _number(token: Token, run: Sequence[_Item], ahead: Sequence[_Item]) -> Token:
    """A number on its own is a count, unless it is a year or follows one, as in `2x 4 Bd`."""
    if not ahead:
        return token.update("WORD")
    if run and run[-1].type == "COUNT":
        return token.update("FIGURES" if ahead[0].type == "CODE" else "WORD")
    return token.update("COUNT" if len(token) <= 2 and ahead[0].type != "OR" else "WORD")


def _parts(item: _Item, run: Sequence[_Item], ahead: Sequence[_Item]) -> bool:
    """Whether `item` stands between two entries. A list may be wrapped anywhere, and a name may hold a comma."""
    after = ahead[0].type if ahead else "COUNT"
    new_entry = after in ("COUNT", "NUMBER", "GROUP")
    if item.type == "OR":
        return not run or run[0].type == "GROUP" or _counted(ahead)
    if item.type == "AND":
        return new_entry or (after == "CODE" and _has(run, "CODE"))
    if item.type not in ("COMMA", "LINE"):
        return item.type == "PLUS"
    if run and (run[-1].type in ("OR", "SLASH", "COUNT") or (run[-1].type, item.type) == ("COLON", "LINE")):
        return False
    if after in _JOINS or (after, item.type) == ("BRACKET", "LINE"):
        return False
    if _awaits_code(run) and _bracketed_code(ahead, several_names=item.type == "COMMA"):
        return False
    return new_entry or not _has(run, "COUNT") or names_troops(_flat(run))


def _awaits_code(run: Sequence[_Item]) -> bool:
    """Whether an entry has a count, and no code since its last `or`."""
    last = max((index for index, item in enumerate(run) if item.type == "OR"), default=0)
    return _has(run, "COUNT") and not _has(run[last:], "CODE")


def _bracketed_code(ahead: Sequence[_Item], several_names: bool) -> bool:
    """Whether only names come before a code in brackets, as in `slingers or javelinmen (Ps)`."""
    names = list(takewhile(lambda item: item.type in ("WORD", "OR", "AND"), ahead))
    bracket = ahead[len(names) : len(names) + 1]
    enough = not several_names or _has(names, "OR") or _has(names, "AND")
    return enough and _has(bracket, "BRACKET") and _has(bracket, "CODE")


def _counted(ahead: Sequence[_Item]) -> bool:
    """Whether what follows an `or` has a count of its own, so that it is all of this or all of that."""
    first = next((item for item in ahead if item.type != "BRACKET" or _has([item], "CODE")), None)
    return first is not None and first.type in ("COUNT", "NUMBER", "GROUP")


def _starts(item: _Item, run: Sequence[_Item]) -> bool:
    """Whether `item` begins an entry although only a space comes before it."""
    if not run or item.type == "GROUP" or run[0].type == "GROUP":
        return bool(run) and item.type not in ("LINE", "COMMA")
    if item.type == "COUNT":
        return _has(run, "COUNT") or _has(run, "CODE")
    last = next((earlier for earlier in reversed(run) if earlier.type not in ("BRACKET", "GEN")), run[0])
    return item.type == "CODE" and last.type in ("CODE", "TIMES")


def _has(items: Sequence[_Item], kind: str) -> bool:
    """Only a code is looked for inside brackets too."""
    return any(item.type == kind for item in (_flat(items) if kind == "CODE" else items))


def _words(items: Sequence[_Item], text: str, inside: bool = False) -> Iterator[Token]:
    """The tokens of one entry, or of a bracket in it."""
    for index, item in enumerate(items):
        if isinstance(item, _Bracket):
            yield from _bracket(item, text)
        elif item.type in ("OR", "SLASH") or (inside and _among_options(items, index)):
            yield item.update("LINK")
        elif item.type in ("CODE", "GEN", "WORD") or (item.type in ("FIGURES", "TIMES") and not inside):
            yield item
        elif item.type not in ("COLON", "COMMA", "LINE"):
            yield item.update("WORD")


def _among_options(items: Sequence[_Item], index: int) -> bool:
    """Whether this is the comma of `(LCh, Cv or 3Kn)`."""
    around = [item.type for item in items[max(0, index - 1) : index + 2]]
    return around == ["CODE", "COMMA", "CODE"] and _has(items[index:], "OR")


def _bracket(bracket: _Bracket, text: str) -> list[Token]:
    words = text[bracket.opening.end_pos : bracket.closing.start_pos].strip()
    inside = bracket.tokens
    if words.casefold() in _ALLY_WORDS:
        return [bracket.opening.update("ALLY", words)]
    if words.casefold() == "g":
        return [bracket.opening.update("GEN", words)]
    if not names_troops(inside) and not any(token.type == "GEN" for token in inside):
        remark = bracket.opening.update("REMARK", " ".join(words.split()))
        remark.end_pos = bracket.closing.end_pos
        return [remark]
    return [bracket.opening.update("OPEN"), *_words(bracket, text, inside=True), bracket.closing.update("CLOSE")]
