"""Cutting a typed army list into counts, codes, words and marks."""

from collections.abc import Sequence
from functools import cache

from lark import Lark, Token

from rules.dba.armies.notation.spelling import CODE, find_name
from rules.errors import InputError
from rules.names import quote

#: An army's number in the rulebook, such as II/49 or I/7a.
BOOK_NUMBER = r"(?:I{1,3}|IV)\/\d+[a-z]?\b"
_LETTER = r"[^\W\d_]"
_CODE = CODE.replace("/", r"\/")
_TERMINALS = rf"""
start: (RANGE | COUNT | NUMBER | TIMES | CODE | GEN | WORD | mark)*
mark: OR | SLASH | PLUS | AND | OPEN | CLOSE | COMMA | COLON | LINE
RANGE.9: /\d\d?[-–.]\d\d?[ \t]*[xX×]/
COUNT.9: /\d+(?:[ \t]*[×✕]|[ \t]*\*(?!\*)|[xX]|\s+[xX](?!{_LETTER})|[ \t]+x(?=(?i:{_CODE})\b))/
NUMBER.5: /\d+(?=[ \t]+(?:\|[ \t]*)?[\w(\[])/
TIMES.6: /(?:[xX×]|\*(?!\*))[ \t]?\d+(?![\w\/])/
CODE.7: /{_CODE}(?:(?!{_LETTER}|['’-]{_LETTER})|(?=x\d|gen\b|-gen))/i
GEN.7: /(?:general|général|generał|wódz|gen|c-?in-?c)(?!{_LETTER}|['’]s)\.?/i
OR.7: /(?:or|o|ou|oder|lub|albo)(?!{_LETTER}|['’-])/i
AND.7: /(?:and(?!{_LETTER})|&)/i
SLASH.4: /\/[ \t]?\/|\//
PLUS.4: "+"
OPEN.4: /[(\[{{]/
CLOSE.4: /[)\]}}]/
COMMA.4: /[,;.|•·▪◦]/
COLON.4: /[:=]/
LINE.4: /\n/
WORD.2: /{BOOK_NUMBER}|\d+(?:[-–\/]\d+)*{_LETTER}*|{_LETTER}+(?:['’-](?!(?i:gen)\b){_LETTER}+)*/
BULLET.10: /(?<![^\n])[ \t]*(?:[-*+>#]+(?=[ \t])|\d\d?[.)](?=[ \t]))/
MARKUP.10: /\[\/?(?:b|i|u|\*|list|li|ul|quote)\]|<\/?(?:b|i|u|br|p|li|ul)[ \/]*>/i
OTHER.1: /[^\n]/
%ignore BULLET
%ignore MARKUP
%ignore OTHER
"""


def scan(text: str) -> list[Token]:
    tokens = list(_scanner().lex(text))
    if vague := next((token for token in tokens if token.type == "RANGE"), None):
        raise InputError(f"{place(vague, text)}: give one count in place of {quote(vague)}, as in '3x Sp or Ps'")
    return tokens


def place(token: Token, text: str) -> str:
    """Where a token stands, for a message."""
    return f"line {token.line}, column {token.column}" if "\n" in text.strip() else f"column {token.column}"


def names_troops(tokens: Sequence[Token]) -> bool:
    return any(token.type == "CODE" for token in tokens) or bool(find_name(tokens))


@cache
def _scanner() -> Lark:
    return Lark(_TERMINALS, parser=None, lexer="basic")
