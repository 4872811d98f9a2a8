"""Saves that differ only in the opponent's secrets give the same output. The player is Russian."""

import os
import random
from pathlib import Path

import pytest

from planner.asl.saves.opening import nations_in
from tests.support.saves import (
    Counter,
    Save,
    SavedBoard,
    at,
    foxhole,
    gun,
    leader,
    marker,
    opened,
    question_mark,
    squad,
    vehicle,
    weapon,
)

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 8))
OURS = "password-of-ours"
RUSSIANS, FINNS = squad("ru", "4-4-7"), squad("fi", "6-4-8")
HEXES = [f"{column}{number}" for column in "IJKLM" for number in range(2, 8) if (column, number) != ("I", 7)]
UNITS = [FINNS, FINNS.broken("fi/fis8b"), leader("fi"), squad("ge"), squad("it", "1-3-7", "1hs"), vehicle("ge")]
LOADS = [
    weapon("fi", "HMG"),
    weapon("ru", "LMG"),
    gun("ru"),
    Counter("Skis", nation="ge"),
    marker("CX"),
    marker("Note"),
]
WORKS = [marker("8 FP Minefield"), marker("Wire"), foxhole(), marker("1+3+5 Pillbox"), marker("Building Level 1")]
COMMANDS = [
    "route --from I7 --to M5 --svg out.svg",
    "route --from I7 --to M5 --safest --turns 2 --json",
    "reach --from I7 --json",
    "cost I7 I6 J5 --json",
    "los --from I7 --json",
    "fire --json",
    "move assault --from I7 --to I6 --json",
    "plan force.yaml",
]


def game(public_seed, secret_seed):
    """What both players see comes from one seed, and what only the Finn knows from the other."""
    public, secret = random.Random(public_seed), random.Random(f"secret {secret_seed}")
    password = f"password-{secret.random()}"
    save = Save(SavedBoard("village", crop=(394, 0, 506, -1)))

    def hidden():
        counters = secret.choices(
            [*UNITS, *LOADS, *WORKS, vehicle("ru"), question_mark("fi", password)], k=secret.randrange(3)
        )
        return [each.hidden(password).labelled("hidden text") for each in counters]

    def concealed():
        counters = []
        for _ in range(secret.randrange(4)):
            counters.append(secret.choice([*UNITS, question_mark("fi", password)]).concealed(password))
            counters += [
                each.concealed(secret.choice([password, "null"])) for each in secret.sample(LOADS, secret.randrange(3))
            ]
        return [each.labelled("concealed text") for each in counters]

    def mixed_with_hidden(counters):
        return [each for counter in counters for each in (*hidden(), counter)] + hidden()

    stacks = [
        ("I7", mixed_with_hidden([RUSSIANS, weapon("ru", "MMG"), leader("ru")])),
        ("H2", [RUSSIANS.concealed(OURS), question_mark("ru", OURS)]),
        ("H3", [marker("6 FP Minefield").hidden(OURS)]),
    ]
    for place in public.sample(HEXES, 4):
        below = public.choice([[], [], [foxhole()], [RUSSIANS, weapon("ru", "DC"), marker("Pin")], [marker("Wire")]])
        above = public.choice([[], [], [foxhole()], [FINNS, weapon("ru", "LMG")], [marker("First Fire")], [LOADS[0]]])
        stacks.append((place, mixed_with_hidden([*below, *concealed(), question_mark("fi", password), *above])))
    stacks.append((public.choice(HEXES), mixed_with_hidden([FINNS, weapon("fi", "LMG"), marker("Pin")])))
    stacks += [(secret.choice(HEXES), hidden()) for _ in range(secret.randrange(5))]
    for x in range(secret.randrange(3)):
        stacks.append(((100 * x, 100), [*concealed(), question_mark("fi", password), *hidden()]))
    secret.shuffle(stacks)
    for place, counters in stacks:
        save.put(place, *counters)
    _, stealthy = save.put(secret.choice(HEXES), FINNS.hidden(password))
    _, ours = save.put("H4", RUSSIANS)
    _, load = save.put("H5", weapon("ru", "LMG"))
    save.move(stealthy, secret.choice(["H6", "J2"]))
    save.move(load, "H6")
    save.move(ours, "H6")
    save.commands.append(f"PNOTE\t{password}\tnoted text {secret.random()}")
    save.log(f"CHAT chatted text {secret.random()}")
    return save


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_position_does_not_depend_on_the_secrets(seed):
    first, second = game(seed, 2 * seed), game(seed, 2 * seed + 1)
    assert first.text() != second.text()
    answer = opened(first, "russian")
    assert answer == opened(second, "russian")
    assert nations_in(first.content(), "") == nations_in(second.content(), "") == ("finnish", "russian")
    assert sum(each.kind == "unknown" for each in answer.counters) == 4
    assert at(answer, "H3") == ["none mines 6 FP Minefield"]
    assert at(answer, "H6") == ["friend squad 4-4-7 + LMG"]
    assert "password" not in repr(answer) + repr(opened(first, "axis"))


@pytest.mark.parametrize("seed", range(1 + SEEDS // 50))
def test_every_command_gives_the_same_bytes(seed, planner, tmp_path, monkeypatch):
    def outputs(save, folder):
        folder.mkdir()
        monkeypatch.chdir(folder)
        monkeypatch.setenv("PLANNER_CACHE_DIR", str(folder / "cache"))
        monkeypatch.setenv("PLANNER_DATA_DIR", str(folder / "data"))
        save.write(Path("game.vlog"))
        Path("force.yaml").write_text("units: [{name: Scouts, unit: 4-4-7, at: H7, to: H8}]")
        lines = [f"{command} --scenario game.vlog" for command in COMMANDS]
        lines += ["import game.vlog --out position.yaml", "import game.vlog --json"]
        printed = [planner(f"asl {line} --side russian") for line in lines]
        assert all(code in (0, 1) for code, _, _ in printed), printed
        printed.append(planner("asl import game.vlog"))
        written = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != "game.vlog"]
        assert not any(
            word in path.read_bytes() for path in written for word in (b"password", b"ed text", b"hidden text")
        )
        return printed, [(folder / name).read_bytes() for name in ("out.svg", "position.yaml")]

    first = outputs(game(seed, 0), tmp_path / "first")
    assert first == outputs(game(seed, 1), tmp_path / "second")
    assert "password" not in repr(first)


def test_the_owner_does_see_what_the_pairs_differ_in():
    assert opened(game(0, 0), "axis").counters != opened(game(0, 1), "axis").counters


def seen(*stacks, side="russian"):
    save = Save(SavedBoard("village"))
    for number, counters in enumerate(stacks, 1):
        save.put(f"P{number}", *counters)
    return opened(save, side)


def test_a_concealed_unit_with_no_mark_over_it_is_a_question_mark_too():
    answer = seen([FINNS.concealed("theirs"), weapon("ru", "LMG"), marker("CX"), leader("fi")])
    assert at(answer, "P1") == ["enemy unknown ? concealed", "enemy leader 9-1"]


def test_each_level_has_its_own_question_mark():
    mark = question_mark("fi", "theirs")
    answer = seen([], [], [], [mark, marker("Building Level 1"), FINNS.concealed("theirs"), mark])
    assert at(answer, "P4") == at(answer, "P4@1") == ["enemy unknown ? concealed"]


def test_the_players_own_secrets_are_his_to_see():
    mark = question_mark("ru", OURS)
    answer = seen([mark, mark], [RUSSIANS.hidden(OURS), weapon("fi", "LMG").hidden(OURS), foxhole().hidden(OURS)])
    assert at(answer, "P1") == ["friend dummy ? concealed"]
    assert at(answer, "P2") == ["friend squad 4-4-7 concealed entrenched hidden + LMG", "none foxhole 1S Foxhole"]


def test_hidden_mines_are_shown_only_if_their_password_is_surely_the_players():
    mines = [marker("8 FP Minefield").hidden("one")]
    assert at(seen(mines, [RUSSIANS.hidden("one")]), "P1") == ["none mines 8 FP Minefield"]
    assert at(seen(mines), "P1") == []
    assert at(seen(mines, [RUSSIANS.hidden("one")], [FINNS.hidden("one")]), "P1") == []
    assert at(seen(mines, [RUSSIANS], side=None), "P1") == []


def test_one_password_for_both_sides_shows_nothing_of_the_enemys():
    ours = [RUSSIANS.hidden("one")]
    for theirs in (vehicle("ge"), gun("fi"), weapon("fi", "HMG")):
        assert seen(ours, [theirs.hidden("one")]) == seen(ours)


def test_a_covered_minefield_shows_no_strength_and_a_captured_tank_stays_covered():
    mark = question_mark("fi", "theirs")
    assert seen([marker("12 FP Minefield"), mark]) == seen([marker("Dummy Minefield"), mark])
    assert seen([vehicle("ru").concealed("theirs"), mark]) == seen([mark])
