"""Work that takes so long that it starts only at a button, and whose answer outlasts a reload."""

import json
import zlib
from collections.abc import Callable
from typing import Any

from planner.progress import Progress
from ui.views.searches import searched
from ui.views.tab import work
from ui.views.widgets import keep


def checksum(data: object) -> str:
    return f"{zlib.crc32(json.dumps(data, sort_keys=True).encode()):x}"


def place(name: str, question: object, details: Any = None) -> None:
    """An order is numbered, so that one that was stopped can be given again. All that is given must be JSON."""
    number = work().kept.get(name, {}).get("number", 0) + 1
    keep(name, {"number": number, "question": checksum(question), "details": details})


def cancel(name: str) -> None:
    if name in work().kept:
        keep(name, {"number": work().kept[name]["number"]})


def is_placed(name: str, question: object) -> bool:
    """An order holds only for as long as the page asks the same question."""
    return bool(work().kept.get(name, {}).get("question") == checksum(question))


def details(name: str) -> Any:
    return work().kept[name]["details"]


def ticket(name: str) -> tuple[int, str]:
    """What tells this order from every other."""
    order = work().kept[name]
    return order["number"], order["question"]


def answer(name: str, job: Callable[[Progress], Any]) -> Any:
    """What `job` gives for the order, which must be JSON. Until then this shows the progress, and gives None."""
    order = work().kept[name]
    if "answer" in order:
        return order["answer"]
    found = searched(name, ticket(name), job)
    if found is not None:
        keep(name, order | {"answer": found})
    return found
