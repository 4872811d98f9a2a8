"""The second edition's Crown and Muscovite divisions, turned from an army builder's JSON into our lists.

A regiment is listed once for each place that it can fill, and each of its slots is a choice. The data count units and
not bases, so a unit is one base here. Special rules that are only named in the data are left out.
"""

import json
from collections import Counter
from functools import cache

from tests.support.real_data import OIM


@cache
def data(kind):
    """All `divisions`, `regiments`, `units` or `improvements`, by their ids."""
    files = sorted(OIM.glob(f"*/{kind}.json"))
    return {key: each for file in files for key, each in json.loads(file.read_text("utf-8")).items()}


def places(division):
    """Each place for a regiment, with how many of each kind it offers."""
    compulsory = [*division["vanguard"], *division["base"]]
    named = zip(("vanguard", "first", "second"), (Counter(each["options"]) for each in compulsory), strict=True)
    return dict(named) | {"additional": Counter(division["additional_regiments"]["regiments_list"])}


def division_list(division):
    regiments = [
        _regiment(kind, place, count) for place, kinds in places(division).items() for kind, count in kinds.items()
    ]

    def named(kinds):
        return [each["name"] for each in regiments if kind_of(each["name"]) in kinds]

    core = [{"name": "Division", "ps": division["base_cost"]}]
    core += [_entry("commander", unit) for unit in division["general"]]
    extras = [_entry(f"wagon{at}", each["name"]) for at, each in enumerate(division["additional_units"])]
    for at, slot in enumerate(division["division_artillery"]):
        needs = [" or ".join(named(each["regiment_ids"])) for each in slot.get("requirements", ())]
        extras += [_entry(f"support{at}", unit) | {"needs": needs} for unit in slot.get("options") or slot["unit1"]]
    limits = []
    for rule in division["rules"]:
        if rule["id"] == "limit_max_units":
            for each in rule["constraints"]:
                names = [entry["name"] for part in regiments for entry in (*part["core"], *part["extras"])]
                limited = sorted({name for name in names if unit_of(name) in each["unit_ids"]})
                limits.append({"at_most": each["max_amount"], "of": limited})
        elif rule["id"] == "limit_max_same_regiments":
            kinds = rule.get("regiment_ids") or rule["regiment_id"]
            limits += [{"at_most": rule["max_amount"], "of": named([kind])} for kind in kinds]
        elif rule["id"] == "regiment_dependency":
            for each in (each for each in regiments if kind_of(each["name"]) == rule["trigger_regiment_id"]):
                each["needs"] = [" or ".join(named([rule["required_regiment_id"]]))]
    return {
        "name": division["name"],
        "pu": division["improvement_points"],
        "regiment_count": [3, 3 + division["additional_regiments"]["max_amount"]],
        "core": core,
        "extras": extras,
        "limits": limits,
        "regiments": regiments,
    }


def kind_of(regiment_name):
    """The names that we make end in the id, so that a roster can be traced back to the data."""
    return regiment_name.split()[1]


def unit_of(entry_name):
    return entry_name.split()[-1]


def _regiment(kind, place, count):
    regiment = data("regiments")[kind]
    costs = {"ps": regiment["base_cost"], "pu": regiment.get("pu_cost", 0), "recon": regiment["recon"]}
    core, extras = [{"name": "Regiment", **costs}], []
    for section, slots in regiment["structure"].items():
        for slot, [options] in slots.items():
            for option in (each for each in options.values() if isinstance(each, dict)):
                [unit] = option["units"]
                if unit not in data("units"):  # the data misspell a few ids
                    continue
                entry = _entry(f"{section}-{slot}", unit)
                entry |= {"ps": option.get("cost", entry["ps"]), "pu": option.get("pu_cost_override", entry["pu"])}
                if section == "additional" and slot != "additional1":
                    entry["needs"] = ["additional-additional1"]
                (core if section == "base" and slot != "optional" else extras).append(entry)
    for rule in (each for each in regiment.get("special_rules", ()) if "dependent_unit_id" in each):
        required = [each["name"] for each in core if unit_of(each["name"]) in rule["required_unit_id"]]
        for entry in (each for each in extras if unit_of(each["name"]) in rule["dependent_unit_id"]):
            entry["needs"] = [" or ".join(required)]
    upgrades = [_upgrade(each, [*core, *extras]) for each in regiment["unit_improvements"]]
    return {
        "name": f"{place} {kind}",
        "compulsory": place != "additional",
        "choice": None if place == "additional" else place,
        "at_most": count,
        "core": core,
        "extras": extras,
        "upgrades": [each for each in upgrades if each["for"]],
    }


def _entry(slot, unit_id):
    unit = data("units")[unit_id]
    entry = {"name": f"{slot} {unit_id}", "choice": slot, "ps": unit["cost"], "pu": unit.get("pu_cost", 0)}
    if unit["rank"] == "group":  # a commander or a wagon
        return entry | {"command": unit.get("orders", 0)}
    rank = unit["rank"].replace("bronse", "bronze")
    return entry | {"units": {unit["name"]: 1}, "rank": rank, "improvement_cost": unit["improvement_cost"]}


def _upgrade(offer, entries):
    allowed, excluded = offer.get("units_allowed", data("units")), offer.get("units_excluded", ())
    names = [each["name"] for each in entries if "improvement_cost" in each]
    return {
        "name": offer["id"],
        "pu": offer.get("cost", data("improvements")[offer["id"]]["cost"]),
        "at_most": offer.get("max_amount"),
        "for": [name for name in names if unit_of(name) in allowed and unit_of(name) not in excluded],
    }
