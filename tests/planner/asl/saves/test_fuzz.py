"""Whatever a file holds, it is refused with a message, or gives a position that can be set up."""

import os
import random
import re
from contextlib import suppress

import pytest

from planner.asl import Scenario, set_up
from planner.asl.saves.opening import open_save
from planner.files import parse, stored_data, to_yaml
from rules.errors import InputError
from tests.support.saves import (
    ESC,
    SCRAMBLINGS,
    Counter,
    Save,
    SavedBoard,
    foxhole,
    gun,
    leader,
    marker,
    packed,
    question_mark,
    squad,
    vehicle,
    weapon,
)

SEEDS = range(int(os.environ.get("PLANNER_TEST_SEEDS", 6)))
MARKERS = (
    "Pin, DM, CX, Disrupt, Melee, Berserk, Wounded, Motion, Abandoned, Final Fire, Encircled, Wire, Trench, Blaze, "
    "Minefield, Stone Rubble, Shellholes, Roadblock ca1, Roadblock ca5, Crest, Building Level 1, Building Level 3, "
    "Cellar, Roof Level, Ground Level, White +3 WP, 12 FP, Wreck, a=b; c + 'd' <e>, , enemy, 3"
).split(", ")
ODD_WORDS = [
    "",
    "-1",
    "0",
    "99999999999",
    "null",
    "stack",
    "\\",
    "'",
    "\t",
    ESC,
    ";",
    "/",
    "+",
    ",",
    "ż\0",
    "VER",
    "bd\t",
]


def counter(chance):
    nation, password = chance.choice(["ge", "ru", "ru", "pa", "zz", ""]), chance.choice(["password-1", "password-2"])
    made = chance.choice(
        [
            squad(
                nation, chance.choice(["4-6-7", "2-2-6", "9-0-10"]), chance.choice(["Csq", "Ehs", "Icr", "Gsq", "2hs"])
            ),
            squad(nation).layered(chance.choice(["broken +", "Berserk +", "Wnd +", "Heroic +"]), "ge/ges8b"),
            leader(nation, chance.choice(["6+1", "10-0", "8+1", "9-3"]), chance.choice(["LDR", "COM"])).broken(),
            Counter("Hero", nation=nation),
            weapon(nation, chance.choice(["HMG", "dm .50-cal", "malf LMG (r)", "Radio", "odd, thing + 1", "dm ATR"])),
            chance.choice([gun(nation), vehicle(nation), foxhole(), question_mark(nation, password)]),
            *map(marker, chance.choices(MARKERS, k=3)),
        ]
    )
    return chance.choice([made] * 6 + [made.hidden(password), made.concealed(password)])


def random_save(chance):
    """The boards are cropped to a few columns, so that the stacks meet, on seams and hexsides too."""
    board = SavedBoard("village", turned=chance.random() < 0.5, crop=(675, 0, 338, -1), zoom=chance.choice([1, 1.5]))
    save = Save(*[board, board._replace(name="town", row=1)][: chance.randint(1, 2)])
    places = [
        "P4",
        "Q4",
        "P4/P5",
        "N10",
        "M1",
        "S4",
        (10, 10),
        (chance.randrange(380, 800), chance.randrange(380, 1200)),
    ]
    ids = []
    for _ in range(10):
        ids += save.put(chance.choice(places), *(counter(chance) for _ in range(chance.randrange(7))))
    for _ in range(10):
        save.move(chance.choice(ids), chance.choice(places), chance.choice([*ids, "null"]))
    save.log(f"-/{chance.choice(ids)}")
    return save


def check(content, side):
    answer = open_save(content, "game.vsav", side)
    assert "password-" not in repr(answer)
    if answer.boards_found:
        situation = set_up(answer.scenario).situation
        troops = sum(len(stack) for _, stack in (*situation.friends, *situation.enemies))
        listed = [each for each in answer.counters if each.kind not in ("rubble", "shellholes")]
        assert troops + len(situation.counters) == len(listed)
    return answer


@pytest.mark.parametrize("seed", SEEDS)
def test_any_order_of_counters_opens_and_can_be_stored(seed):
    chance = random.Random(seed)
    answer = check(random_save(chance).content(), chance.choice(["german", "allied", "partisan"]))
    assert answer.boards_found
    assert parse(to_yaml(stored_data(answer.scenario)).encode(), Scenario, "stored") == answer.scenario


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_commands(seed):
    chance = random.Random(seed)
    parts = re.split(f"([{ESC}\t;/])", random_save(chance).text())
    for _ in range(4):
        damaged = list(parts)
        for _ in range(chance.randint(1, 4)):
            # The boards and the log are at the end.
            index = chance.choice([chance.randrange(len(parts)), len(parts) - 1 - chance.randrange(320)])
            damaged[index] = chance.choice([*ODD_WORDS, parts[index] * 2])
        with suppress(InputError):
            check(packed("".join(damaged)), "russian")


@pytest.mark.parametrize("scrambling", SCRAMBLINGS)
def test_damaged_bytes(scrambling):
    content = random_save(random.Random(0)).content(scrambling)
    for seed in range(5 * len(SEEDS)):
        chance, damaged = random.Random(seed), bytearray(content)
        for _ in range(chance.randint(1, 3)):
            # A zip's headers are at its two ends.
            start = chance.choice([chance.randrange(len(damaged)), chance.randrange(40), -chance.randrange(2, 200)])
            damaged[start : start + 1] = chance.randbytes(chance.choice([1, 1, 1, 0, 5]))
        with suppress(InputError):
            check(bytes(damaged), "russian")
