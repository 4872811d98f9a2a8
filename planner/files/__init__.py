"""Reading and writing the player's files."""

from planner.files.atomic_write import write_bytes, write_text
from planner.files.reading import MOST_TEXT_BYTES, decode, read_bytes
from planner.files.validation import validate
from planner.files.yaml_files import parse, stored_data, to_yaml

__all__ = [
    "MOST_TEXT_BYTES",
    "decode",
    "parse",
    "read_bytes",
    "stored_data",
    "to_yaml",
    "validate",
    "write_bytes",
    "write_text",
]
