"""Reading an army list as it stands in a book, on a forum or in a player's notes."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedToken

from rules.dba.armies.lists import Choice, Entry, Series, count_variants, entries
from rules.dba.armies.notation.entry_reader import Bracket, EntryReader, Term, Terms, Unreadable, all_tokens
from rules.dba.armies.notation.heading import read_heading
from rules.dba.armies.notation.scanner import place
from rules.dba.armies.notation.spelling import misspelt, unknown_troop
from rules.dba.armies.notation.tokens import arrange
from rules.dba.editions import Edition
from rules.errors import InputError
from rules.names import fold, quote
from rules.prose import listed

MOST_CHARACTERS = 5000
MOST_ENTRIES = 100
MOST_VARIANTS = 2000
_MOST_COUNT = 99
_LOOKALIKES = str.maketrans({"\r": "\n", "\u2028": "\n", "\u0445": "x", "\u2010": "-", "\u200b": None, "\xad": None})
_CAMP_WORDS = {fold(word) for word in ("camp", "baggage", "followers", "CF", "denizens", "BUA", "obóz")}
_GRAMMAR = """
series: chain (_NEXT chain)*
chain: choice (_PLUS choice)*
choice: part (_ELSE part)*
?part: entry | _GROUP series _END
entry: COUNT? terms
terms: term (LINK term)*
term: (CODE | FIGURES | WORD | GEN | ALLY | REMARK | TIMES | bracket)+
bracket: OPEN LINK? terms CLOSE
%declare _NEXT _PLUS _ELSE _GROUP _END COUNT LINK CODE FIGURES WORD GEN ALLY REMARK TIMES OPEN CLOSE
"""


class Reading(NamedTuple):
    """A list, and all else that its text said. `notes` hold each assumption, and every word that was passed over."""

    series: Series
    title: str
    topography: str
    aggression: str
    notes: tuple[str, ...]


def parse_list(typed: str, edition: Edition) -> Reading:
    if len(typed) > MOST_CHARACTERS:
        raise InputError(f"the list is longer than {MOST_CHARACTERS} characters")
    text = unicodedata.normalize("NFKC", typed).replace("\r\n", "\n").translate(_LOOKALIKES)
    title, topography, aggression, passed_over, tokens = read_heading(text)
    builder = _Builder(text, edition)
    try:
        series = builder.series(_parse(arrange(tokens, text))) if tokens else ()
    except Unreadable as fault:
        raise InputError(f"{place(fault.token, text)}: {fault}") from None
    if not series:
        raise InputError(f"there are no troops in {quote(text.strip())}; write them like '1xCv (Gen), 11xSp'")
    if count_variants(series) > MOST_VARIANTS:
        raise InputError(f"the list has more than {MOST_VARIANTS} combinations of its all-or-none choices")
    if not any(entry.general for entry in entries(series)):
        series = _led(series)
        leaders = listed(dict.fromkeys(str(one) for e in entries(series) if e.general for one in e.options), "or")
        builder.reader.assumed.append(f"No element is marked (Gen), so the first is taken as the general: {leaders}.")
    return Reading(series, title, topography, aggression, builder.notes(passed_over))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="series", parser="lalr")


def _parse(tokens: Sequence[Token]) -> Tree[Token]:
    if not tokens:
        return Tree("series", [])
    parser = _parser().parse_interactive()
    before = tokens[0]
    try:
        for token in tokens:
            parser.feed_token(token)
            before = token
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        if error.token.type in ("LINK", "_ELSE") and before.type not in ("LINK", "COUNT"):
            raise Unreadable(error.token, f"{quote(error.token)} needs a troop type on each side") from None
        raise Unreadable(before, f"a troop type is missing after {quote(before.strip())}") from None
    return tree


def _subtrees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def _tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


class _Builder:
    """Turns the grammar's tree into entries and choices."""

    def __init__(self, text: str, edition: Edition) -> None:
        self.reader = EntryReader(edition)
        self._text = text
        self._uncounted: list[str] = []
        self._passed_over: list[str] = []
        self._entries = 0

    def series(self, tree: Tree[Token]) -> Series:
        return tuple(part for chain in _subtrees(tree) for part in self._chain(chain))

    def notes(self, lines: Sequence[str]) -> tuple[str, ...]:
        said = [
            ("With no count, each of these is taken as one element", self._uncounted),
            ("Taken as names or remarks, which change nothing", [quote(one) for one in self.reader.remarks if one]),
            ("Not part of the twelve", list(map(quote, [*self._passed_over, *lines]))),
        ]
        notes = [f"{start}: {', '.join(dict.fromkeys(words))}." for start, words in said if words]
        return (*dict.fromkeys(self.reader.assumed), *notes)

    def _chain(self, tree: Tree[Token]) -> Series:
        """`or` binds more tightly than `+`, except as in `2xSp or 1xCv + 1xEl`, where the sizes say otherwise."""
        links = [list(filter(None, map(self._part, _subtrees(choice)))) for choice in _subtrees(tree)]
        parts: list[Entry | Choice] = []
        while links:
            alternatives = links.pop(0)
            while len(alternatives) > 1 and links and _size(alternatives[-1]) < _size(alternatives[0]):
                joined, *others = links.pop(0) or [()]
                alternatives[-1:] = [alternatives[-1] + joined, *others]
            while len(alternatives) > 1 and parts and _size(alternatives[0]) < _size(alternatives[1]):
                alternatives[0] = (parts.pop(), *alternatives[0])
            parts += _choice(alternatives)
        return tuple(parts)

    def _part(self, tree: Tree[Token]) -> Series:
        return self.series(tree) if tree.data == "series" else self._entry(tree)

    def _entry(self, tree: Tree[Token]) -> Series:
        terms = self._terms(_subtrees(tree)[0])
        tokens = [*_tokens(tree), *all_tokens(terms)]
        counts = [token for token in tokens if token.type in ("COUNT", "TIMES")]
        self._entries += 1
        if self._entries > MOST_ENTRIES:
            raise Unreadable(tokens[0], f"the list has more than {MOST_ENTRIES} entries")
        options = tuple(self.reader.options(terms))
        if not options:
            self._pass_over(tokens, bool(counts))
            return ()
        number = self._number(counts)
        general, ally = (any(token.type == kind for token in tokens) for kind in ("GEN", "ALLY"))
        entry = Entry(number, options, ally=1 if ally else 0)
        if not counts and not general:
            self._uncounted.append(" or ".join(map(str, options)))
        if general and number > 1:
            self.reader.assumed.append(f"One of {entry} is taken as the general.")
        series = self._all_of_one(entry) if sum(token.casefold() == "all" for token in tokens) > 1 else (entry,)
        return _led(series) if general and not ally else series

    def _all_of_one(self, entry: Entry) -> Series:
        """`4x (all Sp or all 4Ax)` allows no mix."""
        self.reader.remarks = [remark for remark in self.reader.remarks if remark.casefold() != "all"]
        return _choice([(entry._replace(options=(option,)),) for option in entry.options])

    def _number(self, counts: Sequence[Token]) -> int:
        numbers = ["".join(filter(str.isdecimal, count)) for count in counts] or ["1"]
        if len(set(numbers)) > 1:
            raise Unreadable(counts[1], f"this entry has two counts, {listed(numbers[:2])}; put the count first")
        if len(numbers[0]) > len(str(_MOST_COUNT)) or not int(numbers[0]):
            raise Unreadable(counts[0], f"a count is from 1 to {_MOST_COUNT}, not {quote(numbers[0])}")
        return int(numbers[0])

    def _pass_over(self, tokens: Sequence[Token], counted: bool) -> None:
        """Keep the words of an entry that names no troops, if it is a camp or a remark."""
        words = [token for token in tokens if token.type == "WORD"]
        start, end = min(token.start_pos or 0 for token in tokens), max(token.end_pos or 0 for token in tokens)
        is_camp = any(fold(word) in _CAMP_WORDS for word in words)
        is_total = any(fold(word) in ("total", "element") for word in words)
        if slip := next(filter(misspelt, words), None):
            raise Unreadable(slip, unknown_troop(slip))
        if any(token.type == "GEN" for token in tokens):
            raise Unreadable(tokens[0], "the general needs a troop type, as in '1xCv (Gen)'")
        if counted and not (is_camp or is_total):
            name = " ".join(words or [token for token in tokens if token.type == "REMARK"])
            raise Unreadable((words or tokens)[0], unknown_troop(name) if name else "a troop type is missing here")
        if any(tokens):
            self._passed_over.append(" ".join(self._text[start:end].split()))

    def _terms(self, tree: Tree[Token]) -> Terms:
        for link in _tokens(tree):
            if link.casefold() not in ("or", ",") and "/" not in link:
                self.reader.assumed.append(f"{quote(link.casefold())} is read as 'or'.")
        return tuple(
            Term(link, tuple(_tokens(term)), tuple(map(self._bracket, _subtrees(term))))
            for link, term in zip([None, *_tokens(tree)], _subtrees(tree), strict=True)
        )

    def _bracket(self, tree: Tree[Token]) -> Bracket:
        opening, *link, closing = _tokens(tree)
        text = " ".join(self._text[opening.end_pos : closing.start_pos].split())
        return Bracket(text, self._terms(_subtrees(tree)[0]), bool(link))


def _size(series: Series) -> int:
    """The elements in a series, with the first alternative of each choice."""
    return sum(part.number if isinstance(part, Entry) else _size(part.alternatives[0]) for part in series)


def _choice(alternatives: Sequence[Series]) -> Series:
    if len(alternatives) < 2:
        return alternatives[0] if alternatives else ()
    single = [parts[0] for parts in alternatives if len(parts) == 1 and isinstance(parts[0], Entry)]
    if len(single) == len(alternatives) and {(entry.number, entry.ally) for entry in single} == {(1, single[0].ally)}:
        options = tuple(dict.fromkeys(option for entry in single for option in entry.options))
        return (Entry(1, options, any(entry.general for entry in single), single[0].ally),)
    return (Choice(tuple(alternatives)),)


def _led(series: Series) -> Series:
    """`series` with its first element as the general."""
    first, *rest = series
    if isinstance(first, Choice):
        return Choice(tuple(map(_led, first.alternatives))), *rest
    others = [first._replace(number=first.number - 1)] if first.number > 1 else []
    return first._replace(number=1, general=True), *others, *rest
