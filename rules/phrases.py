"""Words that can be said again in another language.

A `Phrase` is an English `str` that remembers how it was made. Whoever shows it passes a gettext catalogue to `said`.
No language is ever set anywhere, so one campaign can be read in two languages at once, by any number of threads.
An f-string or `str.join` gives a plain `str`, which stays English: use `arranged` and `strung` in their place.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from gettext import NullTranslations
from string import Formatter
from typing import Annotated

from pydantic import SkipValidation

from rules.prose import capital

ENGLISH = NullTranslations()
#: The gettext context of the names that we ship, such as those of the towns and in the illustrative lists.
NAME = "name"
_NUMBERED = re.compile(r"(.+?)( \d+| \(\d+\))?", re.DOTALL)

#: Gives the words from a catalogue and a grammatical case.
Wording = Callable[[NullTranslations, str], str]
#: The type of a model's field that keeps a `Phrase`. Pydantic would make a plain `str` of it.
Text = Annotated[str, SkipValidation]


class Phrase(str):
    wording: Wording


def said(text: str, catalogue: NullTranslations, case: str = "") -> str:
    """A phrase in the catalogue's language. Any other text, such as a player's own, stays as it is."""
    if isinstance(text, Phrase) and catalogue is not ENGLISH:
        return text.wording(catalogue, case)
    return text


def phrase(message: str, /, **values: object) -> Phrase:
    """A whole sentence or a whole name, with named placeholders. `message` must be a literal, to be found by gettext.

    A translation may ask for a value in a case, as in `{faction:genitive}`. The case is then that value's context.
    """
    fixed = _fixed(values)

    def wording(catalogue: NullTranslations, case: str) -> str:
        declined = catalogue.pgettext(case, message) if case else message
        return _filled(catalogue.gettext(message) if declined == message else declined, fixed, catalogue)

    return _made(wording)


def plural_phrase(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """The same where the words depend on a number, whose placeholder is `{count}`."""
    fixed = _fixed(values) | {"count": count}
    return _made(lambda catalogue, _: _filled(catalogue.ngettext(one, many, count), fixed, catalogue))


@lru_cache(1024)
def named(name: str) -> Phrase:
    """A name that is translated if it is one of ours, also with a number after it, as in `Level 2`."""
    parts = _NUMBERED.fullmatch(name)
    stem, number = parts.groups("") if parts else (name, "")
    return _made(lambda catalogue, _: catalogue.pgettext(NAME, stem) + number)


def arranged(layout: str, /, **values: object) -> Phrase:
    """Phrases set out with punctuation that is the same in each language, such as `- {place}: {text}`."""
    fixed = _fixed(values)
    return _made(lambda catalogue, _: _filled(layout, fixed, catalogue))


def strung(texts: Iterable[str], between: str = " ") -> Phrase:
    """Sentences, or the items of a list, one after the other. Empty ones are left out."""
    parts = [text for text in texts if text]
    return _made(lambda catalogue, case: between.join(said(part, catalogue, case) for part in parts))


def all_of(texts: Iterable[str]) -> Phrase:
    """`a, b and c`, each in the case that is asked of the whole."""
    return _listed(texts, lambda others, last: phrase("{others} and {last}", others=others, last=last))


def any_of(texts: Iterable[str]) -> Phrase:
    return _listed(texts, lambda others, last: phrase("{others} or {last}", others=others, last=last))


def capitalised(text: str) -> Phrase:
    return _made(lambda catalogue, case: capital(said(text, catalogue, case)))


def _listed(texts: Iterable[str], join: Callable[[str, str], Phrase]) -> Phrase:
    *others, last = list(texts) or [""]

    def wording(catalogue: NullTranslations, case: str) -> str:
        first, final = said(strung(others, ", "), catalogue, case), said(last, catalogue, case)
        return said(join(first, final), catalogue) if others else final

    return _made(wording)


def _made(wording: Wording) -> Phrase:
    made = Phrase(wording(ENGLISH, ""))
    made.wording = wording
    return made


def _fixed(values: Mapping[str, object]) -> dict[str, str | float]:
    """A phrase may be said much later, when a force has changed."""
    return {name: value if isinstance(value, str | int | float) else str(value) for name, value in values.items()}


def _filled(message: str, values: Mapping[str, str | float], catalogue: NullTranslations) -> str:
    if catalogue is ENGLISH:
        return message.format_map(values)
    words = []
    for text, name, form, _ in Formatter().parse(message):
        value = values[name] if name else ""
        if isinstance(value, str):
            words += [text, said(value, catalogue, form or "")]
        else:
            words += [text, format(value, form or "").replace(".", catalogue.pgettext("decimal mark", "."))]
    return "".join(words)
