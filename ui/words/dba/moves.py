"""A tactical move in a plain sentence."""

from collections.abc import Sequence

from rules.dba.board import bw
from rules.dba.bounds.events import Moved
from rules.dba.moves.move import MoveKind
from rules.dba.play.state import Element
from rules.prose import counted, listed
from ui.words.dba.numbering import numbered


def moved(event: Moved) -> str:
    """Who moves how, into contact with whom, and for how many PIPs. It has no capital and no full stop."""
    stayed = [was for was, now in zip(event.elements, event.after, strict=True) if now is was]
    went = [one for one in event.elements if one not in stayed]
    is_plural = len(went) > 1 or went[0].civilian
    deeds = [f"{verb if is_plural else _singular(verb)} {rest}".strip() for verb, rest in _deeds(event)]
    contact = f", into contact with {listed(one.label for one in event.contacts)}" if event.contacts else ""
    price = f", for {counted(event.pips, 'PIP')}" if event.pips else ", at no cost in PIPs"
    left_behind = f"; {movers(stayed)} cannot reach its tail" if stayed else ""
    return f"{movers(went)} {listed(deeds)}{contact}{price}{left_behind}"


def movers(elements: Sequence[Element]) -> str:
    """`the defender's 4Bd (no. 3)`, or `the defender's nos. 3, 4 and 5`."""
    if len(elements) == 1:
        return elements[0].label
    return f"the {elements[0].role}'s {numbered(one.number for one in elements)}"


def _deeds(event: Moved) -> list[tuple[str, str]]:
    move, first, far = event.move, event.after[0], f"{bw(event.distance)} BW"
    onward = [("advance", f"{bw(move.onward)} BW")] if move.onward else []
    if move.kind is MoveKind.ADVANCE:
        ahead = ("advance", f"{bw(move.distance)} BW") if move.distance > 0 else ("go", f"{bw(-move.distance)} BW back")
        wheel = [("wheel", f"{abs(move.degrees):.0f}° to the {_hand(move.degrees)}")] if move.degrees else []
        return [ahead, *wheel, *onward] if move.distance else [*wheel, *onward]
    if move.kind is MoveKind.SHUFFLE:
        return [("shift", f"{bw(abs(move.distance))} BW to the {_hand(move.distance)}"), *onward]
    if move.kind is MoveKind.ENTER:
        return [("go", f"into the {first.place.noun if first.place else 'camp'}")]
    if place := event.elements[0].place if move.kind is MoveKind.SINGLE else None:
        return [("leave", f"the {place.noun}"), ("move", far)]
    deeds = {
        MoveKind.COLUMN: ("form", f"a column whose head advances {bw(move.distance)} BW"),
        MoveKind.ROAD: ("follow", f"the road for {far}"),
        MoveKind.DISMOUNT: ("dismount", f"as {first.troop}"),
        MoveKind.GATES: ("pass", "through the city from gate to gate"),
        MoveKind.LAND: ("land", "on the shore"),
    }
    return [deeds.get(move.kind, ("move", far))]


def _singular(verb: str) -> str:
    return f"{verb}es" if verb.endswith(("o", "s")) else f"{verb}s"


def _hand(amount: float) -> str:
    return "right" if amount > 0 else "left"
