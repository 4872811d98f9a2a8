"""The examples in the README and the manual."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"(?ms)^((?: *<!--[^\n]*-->\n+)*)( *)```(\w*)\n(.*?)^ *```")


class Block(NamedTuple):
    """`marks` are the comments before it, such as `<!-- file: army.yaml -->` and `<!-- exits: 1 -->`."""

    language: str
    text: str
    marks: dict[str, str]


class Example(NamedTuple):
    """A command, and the output that stands under it."""

    command: str
    shown: str = ""


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    """A block within a numbered step loses the step's indentation."""
    return [
        Block(language, re.sub(f"(?m)^{indent}", "", text), dict(re.findall(r"<!-- (\w+): (.*?) -->", comments)))
        for comments, indent, language, text in _BLOCK.findall(page.read_text("utf-8"))
    ]


def file_shown(page, name):
    """The block of a page that is marked as this file."""
    [text] = [block.text for block in blocks(page) if block.marks.get("file") == name]
    return text


def examples(block):
    text = block.text.replace("\\\n", " ")
    if block.language == "console":
        return [Example(*each.split("\n", 1)) for each in re.split(r"(?m)^\$ ", text) if each]
    if block.language in ("sh", "powershell"):
        return [Example(line) for line in text.splitlines() if line and not line.startswith("#")]
    return []
