"""Small Ogniem i Mieczem lists for tests, whose arithmetic can be done by eye."""

from planner.files import parse
from planner.oim import Army, Holdings, kit_of

LISTS = """
lists:
  - name: Patrol
    core: {ps: 3, units: 4 Horse, cohesion: 6, recon: 1, command: 2}
    levels:
      - {units: 2 Horse, cohesion: 2}
      - {units: 2 Dragoons, cohesion: 3}
      - {name: Pike, choice: Third, units: 3 Pikemen, cohesion: 1}
      - {name: Shot, choice: Third, units: 2 Musketeers, cohesion: 4}
    extras:
      - {name: Officer, command: 1, at_most: 2}
      - {name: Hussars, ps: 2, units: 1 Hussars, cohesion: 9, needs: Level 1, excludes: Scouts}
      - {name: Scouts, units: 3 Tatars, recon: 2}
  - name: Corps
    most_ps: 20
    core:
      - {name: Hetman, choice: Commander, ps: 2, command: 4}
      - {name: Colonel, choice: Commander, ps: 1, command: 1}
    extras:
      - {name: Guns, units: 1 Guns, at_most: 2, needs: Foot}
      - {name: Mortar, units: 1 Guns}
    limits: {at_most: 2, of: [Guns, Mortar]}
    regiments:
      - name: Cavalry
        compulsory: true
        at_most: 2
        core: {ps: 4, units: 6 Horse}
        levels: [units: 2 Horse, units: 2 Horse]
      - {name: Foot, compulsory: true, choice: Fire, core: {ps: 3, units: 8 Musketeers}}
      - {name: Dragoons, compulsory: true, choice: Fire, core: {ps: 3, units: 4 Dragoons}}
      - {name: Levy, core: {ps: 2, units: 9 Levy}, excludes: Guard}
      - {name: Guard, core: {ps: 3, units: 2 Hussars}, needs: Hetman}
"""

#: With a second budget, upgrades, swaps, ranks and entries that lower the cost.
CARDS = """
lists:
  - name: Raid
    pu: 5
    core: {ps: 4, units: 6 Horse + 3 Pancerni, cohesion: 12, improvement_cost: 2}
    extras:
      - {name: Lances, units: -3 Pancerni + 3 Lancers, at_most: 2}
      - {name: Green officer, ps: -1, command: -1}
      - {name: Patron, pu: -2, quality: -9}
    upgrades: [{name: Shields}, {name: Veterans, pu: double}, {name: Pistols, pu: -1}]
  - name: Host
    pu: 3
    regiment_count: [2, 6]
    core: {name: Hetman, ps: 2}
    extras: {name: Unpaid, ps: -2, quality: -5}
    regiments:
      - name: Cavalry
        compulsory: true
        at_most: 6
        core: {ps: 5, units: 6 Horse, rank: silver, improvement_cost: 2}
        extras: {name: Hussars, ps: 4, pu: 1, units: 2 Hussars, rank: gold}
        upgrades: {name: Shields, for: Horse}
      - {name: Volunteers, core: {ps: 4, units: 9 Volunteers, rank: bronze}}
"""


def cards(more=""):
    return kit_of(parse((CARDS + more).encode(), Holdings, "cards"))


def kit(more=""):
    return kit_of(parse((LISTS + more).encode(), Holdings, "lists"))


def army(more):
    return parse((LISTS + more).encode(), Army, "army")
