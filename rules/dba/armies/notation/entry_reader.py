"""The meaning of one entry's words: which are troop types, and which are names and remarks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product, takewhile
from typing import NamedTuple

from lark import Token

from rules.dba.armies.lists import Option
from rules.dba.armies.notation.spelling import Name, find_name, misspelt, read_code, unknown_troop
from rules.dba.armies.troops import FAST, MOUNTED_INFANTRY, SOLID, Troop
from rules.dba.editions import Edition
from rules.errors import InputError
from rules.names import quote

_WITH_GENERAL = ("1", "one", "inc", "incl", "including", "includes", "with", "is", "the", "as", "a")


class Bracket(NamedTuple):
    """A bracket that names troops or the general. One that `adds` begins with `or`."""

    text: str
    terms: "Terms"
    adds: bool


class Term(NamedTuple):
    """The words between one `or` or slash and the next. `link` is the one before it."""

    link: Token | None
    tokens: tuple[Token, ...]
    brackets: tuple[Bracket, ...]

    def of(self, kind: str) -> list[Token]:
        return [token for token in self.tokens if token.type == kind]

    @property
    def coded(self) -> bool:
        return bool(self.of("CODE")) or any(term.coded for bracket in self.brackets for term in bracket.terms)

    @property
    def name(self) -> Name | None:
        """In `cavalry with bows`, the type is the first."""
        words = self.of("WORD")
        return find_name(list(takewhile(lambda word: word.casefold() != "with", words))) or find_name(words)


Terms = tuple[Term, ...]


class Unreadable(Exception):
    """A fault, and the word at which it lies."""

    def __init__(self, token: Token, cause: InputError | str) -> None:
        super().__init__(str(cause))
        self.token = token


def all_tokens(terms: Terms) -> Iterator[Token]:
    for term in terms:
        yield from term.tokens
        for bracket in term.brackets:
            yield from all_tokens(bracket.terms)


@dataclass
class EntryReader:
    """Reads entries, and keeps what it assumed and the words that it took for remarks."""

    edition: Edition
    assumed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def options(self, terms: Terms, order: str = "") -> list[Option]:
        """The types that an entry offers. There are none if it names no troops at all."""
        if not any(term.coded or term.name or self._typed_brackets(term) for term in terms):
            return []
        options: list[Option] = []
        last: list[Option] = []
        for index, term in enumerate(terms):
            if self._only_a_label(term, terms[index + 1 :]):
                self._remark(term.of("WORD"))
                continue
            found = self._term(term, order)
            if last and term.link and "/" in term.link and (pairs := _dismounting(last, found, term.link)):
                options, found = options[: -len(last)], pairs
            options, last = options + found, found
        return list(dict.fromkeys(options))

    @staticmethod
    def _only_a_label(term: Term, later: Terms) -> bool:
        """In `archers or slingers (Ps)`, the first word is no troop type."""
        coded = next((other for other in later if other.coded), None)
        named = coded is not None and not coded.of("CODE") and bool(coded.of("WORD"))
        return named and not term.coded and not any(map(misspelt, term.of("WORD")))

    def _term(self, term: Term, order: str) -> list[Option]:
        if slip := next(filter(misspelt, term.of("WORD")), None):
            raise Unreadable(slip, unknown_troop(slip))
        order = next(filter(None, map(_order, term.tokens)), order)
        typed = self._typed_brackets(term)
        if typed:
            self._remark([*term.of("CODE"), *term.of("WORD")])
            options = [option for bracket in typed for option in self.options(bracket.terms, order)]
        else:
            options = [Option(troop) for troop in self._troops(term, order)]
        for bracket in term.brackets:
            if bracket.adds:
                options += self.options(bracket.terms)
            elif bracket not in typed and _words_beside_general(bracket):
                self.remarks.append(bracket.text)
        self.remarks += [remark for remark in term.of("REMARK") if not _order(remark)]
        return options

    def _typed_brackets(self, term: Term) -> list[Bracket]:
        """The brackets that give a term's types: a code counts before a name, and the rules' name before another."""
        brackets = [bracket for bracket in term.brackets if not bracket.adds]
        coded = [bracket for bracket in brackets if any(inner.coded for inner in bracket.terms)]
        if codes := term.of("CODE"):
            bare = [bracket for bracket in coded if not any(inner.of("WORD") for inner in bracket.terms)]
            if bare and not term.of("WORD") and codes[0].casefold() not in (*bare[0].text.casefold().split(), "cav"):
                self._require_same_type(codes[0], bare[0])
            return bare
        if coded or (term.name and term.name.official):
            return coded
        return [bracket for bracket in brackets if all(inner.name for inner in bracket.terms)][:1]

    def _require_same_type(self, code: Token, bracket: Bracket) -> None:
        inside = {option.troop.letters for option in self.options(bracket.terms)}
        if inside != {EntryReader(self.edition)._code(code, code, "")[0].letters}:
            fix = f"{code} or {bracket.text}"
            raise Unreadable(code, f"{quote(f'{code} ({bracket.text})')} names two types: did you mean {quote(fix)}?")

    def _troops(self, term: Term, order: str) -> tuple[Troop, ...]:
        words, codes, name = term.of("WORD"), term.of("CODE"), term.name
        if len(codes) > 1:
            fix = f"{codes[0]} or {codes[1]}"
            raise Unreadable(codes[1], f"{codes[1]} needs a comma or a count before it: or did you mean {quote(fix)}?")
        if codes:
            self._remark(words)
            return self._code(codes[0], "".join([*term.of("FIGURES"), codes[0]]), order)
        if name:
            rest = [*words[: name.place.start], *words[name.place.stop :]]
            riding = bool(rest) and rest[-1].casefold() in ("mtd", "mounted") and name.code in ("Bw", "Lb", "Cb")
            self._remark(rest[:-1] if riding else rest)
            troops = self._code(words[name.place.start], MOUNTED_INFANTRY + name.code if riding else name.code, order)
            if not name.official:
                self.assumed.append(f"{quote(' '.join(words[name.place]))} is taken as {troops[0]}.")
            return troops
        first = next(all_tokens((term,)))
        cause = unknown_troop(" ".join(words)) if words else "a troop type is missing here, such as Cv or 4Bd"
        raise Unreadable(words[0] if words else first, cause)

    def _code(self, token: Token, code: str, order: str) -> tuple[Troop, ...]:
        try:
            troops, assumed = read_code(code, self.edition, order)
        except InputError as error:
            raise Unreadable(token, error) from None
        self.assumed += filter(None, [assumed])
        return troops

    def _remark(self, words: Sequence[Token]) -> None:
        if kept := [word for word in words if word.casefold() not in (FAST, SOLID, *_WITH_GENERAL)]:
            self.remarks.append(" ".join(kept))


def _order(token: Token) -> str:
    """Fast or solid, if a word or a mark such as `(F)` says so."""
    word = token.casefold()
    return next((order for order in (FAST, SOLID) if word == order or (token.type, word) == ("REMARK", order[0])), "")


def _words_beside_general(bracket: Bracket) -> bool:
    return any(token.type != "GEN" and token.casefold() not in _WITH_GENERAL for token in all_tokens(bracket.terms))


def _dismounting(riders: Sequence[Option], foot: Sequence[Option], slash: str) -> list[Option]:
    """What a slash makes of mounted troops and foot. Between any others it means `or`, and this is empty."""
    pairs = list(product(riders, foot))
    if all((one.troop.mounted or one.troop.rides) and not one.foot and not two.troop.mounted for one, two in pairs):
        in_play = slash.count("/") == 2 or riders[0].troop.edition is Edition.V2
        return [Option(one.troop, two.troop, in_play) for one, two in pairs]
    return []
