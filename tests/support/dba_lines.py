"""Two armies in plain lines, and the shares that two players win with them."""

from planner.dba.simulation.player.automatic import automatic_player
from planner.dba.simulation.series import outcomes, series_of
from planner.workers import Workers
from rules.dba.armies.troops import troops
from rules.dba.battle import Battle
from rules.dba.editions import Edition
from rules.dba.side import Role

#: The files from left to right. A + puts one element behind another, and a star marks the general.
MIXED = "LH Cv 4Ax 4Bd 4Bd 4Bd* Sp Sp 4Bw Ps 3Kn Cv"


def lines(defender, invader, *features, apart=6):
    """Each line is centred, and the invader's is the defender's turned half round the table's centre."""
    sides = {
        "defender": {"edge": "south", "elements": list(_line(defender, apart, 1))},
        "invader": {"edge": "north", "elements": list(_line(invader, apart, -1))},
    }
    return Battle.model_validate({"features": features, **sides})


def _line(text, apart, sign):
    files = text.split()
    for index, file in enumerate(files):
        back = apart / 2
        for name in file.split("+"):
            code, front = name.rstrip("*"), [7.5 + sign * (index - (len(files) - 1) / 2), 7.5 - sign * back]
            yield {"type": code, "front": front, "general": name.endswith("*")}
            back += troops(Edition.V3)[code].depths_mm[0] / 40


def army(file, files=12):
    """So many files alike, with the general at the head of a middle one."""
    head, plus, rest = file.partition("+")
    return " ".join(f"{head}*{plus}{rest}" if index == files // 2 else file for index in range(files))


def wins(battle, games, defender=automatic_player, invader=automatic_player, seed=1):
    """How many games each role wins. Those of None are undecided."""
    with Workers(1) as workers:
        (played,) = outcomes([series_of(battle, seed, defender, invader)], range(games), workers)
    return {role: sum(one.winner is role for one in played) for role in (*Role, None)}


def wins_against(other, battle, games, seed=1):
    """How many games the automatic player wins, with half of them on each side."""
    defending = wins(battle, games // 2, invader=other, seed=seed)[Role.DEFENDER]
    return defending + wins(battle, games // 2, defender=other, seed=seed)[Role.INVADER]
