"""Sheets of lists and of miniatures for a player to fill in, and what their rows and columns mean."""

from collections.abc import Iterable

from planner.files import validate
from planner.files.tables import Table
from planner.oim.list_sheet import lists_table, miniatures_table
from rules.oim.armies.army import Holdings

ROW_TYPES = [
    ("core", "a compulsory part of the list, or of the regiment that the row names."),
    ("level", "a level. Levels are bought in the order of their rows."),
    ("extra", "an officer, support, more bases or a swap; up to “at most” times."),
    ("upgrade", "an improvement for the entries of its regiment that have an improvement cost, or for those in “for”."),
    ("compulsory, optional", "a regiment of a division, with its own choice, needs, excludes and “at most”."),
    ("limit", "“at most” so many, all told, of the entries or regiments in its name."),
    ("skirmish, division", "the list's kind, with the PU that it has, and any limit to the PS that it fields."),
    ("regiments", "how many regiments a division has, in its name, if not 3 to 5."),
    ("illustrative", "the label on our own lists. Delete it once the list is your card's."),
]
CELLS = [
    ("Choice", "Rows with the same choice are one from several."),
    ("Needs", "Needs and excludes name other entries, regiments or choices, as in “Level 2, Dragoons or Foot”."),
    ("Units", "Units read like “3 Pancerni, 2 Dragoni”, and a swap like “−3 Pancerni, 3 Husaria”."),
    ("PS", "PS are 1 if left empty, and negative PS lower the cost."),
    ("PU", "PU are improvement points. An entry's negative PU give the force more."),
    ("Improvement cost", "An entry with an improvement cost can have upgrades."),
    ("Upgrade", "An upgrade's PU are normal, double or triple that cost, −1 for one less, or a fixed number."),
    ("Rank", "A rank is bronze, silver or gold. Rosters favour gold and shun bronze."),
    ("Quality", "A quality of your own takes the place of the one that follows from the rank and the PU."),
]
_PATROL = {
    "name": "My skirmish list",
    "pu": 3,
    "core": {"ps": 4, "units": "6 Jazda kozacka, 3 Pancerni", "cohesion": 12, "improvement_cost": 2},
    "levels": {"units": "3 Jazda kozacka", "cohesion": 3},
    "extras": [
        {"name": "Rohatyny", "units": "-3 Pancerni, 3 Pancerni z rohatynami", "quality": 2},
        {"name": "Green officer", "ps": -1, "command": -1},
    ],
    "upgrades": {"name": "Kałkany"},
}
_HORSE = {
    "name": "Horse",
    "compulsory": True,
    "at_most": 3,
    "core": {"name": "Jazda", "ps": 5, "units": "6 Jazda kozacka", "rank": "silver", "improvement_cost": 2},
    "extras": {"name": "Husaria", "ps": 4, "pu": 1, "units": "2 Husaria", "rank": "gold", "improvement_cost": 4},
    "upgrades": {"name": "Veterans", "pu": "double", "for": "Jazda", "at_most": 1},
}
_VOLUNTEERS = {"name": "Volunteers", "core": {"ps": 3, "units": "6 Wolontarze", "rank": "bronze"}}
_DIVISION = {
    "name": "My division",
    "pu": 8,
    "core": {"name": "Commander", "ps": 2, "command": 3},
    "regiments": [_HORSE, _VOLUNTEERS],
}


def lists_template() -> Table:
    """Two made-up lists that show each column at work."""
    start = [
        ("Type or column", "What it means"),
        ("", "The example is made up. Type over it, a row for each line of your card."),
    ]
    explained = [*start, *((sort, f"The row is {what}") for sort, what in ROW_TYPES), *CELLS]
    return lists_table(validate({"lists": [_PATROL, _DIVISION]}, Holdings).lists)._replace(help=explained)


def miniatures_template(units: Iterable[str]) -> Table:
    """A row for each of the lists' `units`, or for two examples."""
    explained = [
        ("Column", "What it holds"),
        ("unit", "A unit, named as in your lists."),
        ("bases", "How many bases of it you own. An empty cell is none."),
    ]
    return miniatures_table(dict.fromkeys(list(units) or ["Pancerni", "Dragoni"]))._replace(help=explained)
