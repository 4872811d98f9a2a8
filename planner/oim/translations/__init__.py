"""The languages of what players receive. Each has one gettext catalogue here, which is compiled as it loads."""

from enum import StrEnum
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from rules.names import choose
from rules.phrases import ENGLISH, phrase, said


class Language(StrEnum):
    ENGLISH = "en"
    POLISH = "pl"

    def say(self, text: str) -> str:
        """A phrase in this language. Any other text stays as it is."""
        return said(text, _catalogue(self))

    @property
    def small_print(self) -> list[str]:
        """What each translated sheet says of itself."""
        if self is Language.ENGLISH:
            return []
        return [self.say(phrase("This translation is model-written, and no native speaker has checked it."))]


LANGUAGE_TITLES = {Language.ENGLISH: "English", Language.POLISH: "Polski"}
_WORDS = {each.value: each for each in Language} | {
    "English": Language.ENGLISH,
    "angielski": Language.ENGLISH,
    "Polish": Language.POLISH,
    "polski": Language.POLISH,
    "pl_PL": Language.POLISH,
}


def language_named(text: str | None) -> Language:
    return Language.ENGLISH if text is None else choose(text, _WORDS, "language")


@cache
def _catalogue(language: Language) -> NullTranslations:
    if language is Language.ENGLISH:
        return ENGLISH
    from babel.messages import mofile, pofile

    source, compiled = (files(__name__) / f"{language}.po").read_bytes(), BytesIO()
    mofile.write_mo(compiled, pofile.read_po(BytesIO(source), abort_invalid=True))
    return GNUTranslations(BytesIO(compiled.getvalue()))
