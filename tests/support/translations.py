"""The messages that the source marks for translation, and the Polish catalogue."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from babel.messages.extract import extract
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]


@cache
def marked():
    """Each is a text, or for a plural a pair of them."""
    sources = (path.read_bytes() for package in ("rules", "planner", "ui") for path in (ROOT / package).rglob("*.py"))
    keywords = {"phrase": (1,), "plural_phrase": (1, 2)}
    found = (each for text in sources if b"phrase(" in text for each in extract("python", BytesIO(text), keywords))
    return list(dict.fromkeys(message for _, message, *_ in found))


@cache
def polish():
    with (files("planner.oim.translations") / "pl.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]
