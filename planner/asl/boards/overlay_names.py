"""In which of VASL's files an overlay is kept."""

import re

#: Overlays that share the pictures of another.
_SAME_AS = {"be2": "be1", "be3": "be1", "be5": "be4", "be6": "be4", "oc2": "oc1", "oc4": "oc3"}


def pictured_as(overlay: str) -> str:
    return _SAME_AS.get(overlay, overlay)


def family(overlay: str) -> str:
    """`wd3` is of the family `wd`. One that has only a number is a family of its own."""
    return overlay if overlay[0].isdigit() else overlay.rstrip("0123456789")


def overlay_file(overlay: str) -> str:
    return f"ovr{family(overlay).upper()}"


def is_overlay_file(file_name: str) -> bool:
    return re.fullmatch(r"(?i)ovr[^.]+(\.zip)?", file_name) is not None
