"""The result of many played battles, and the account of one."""

from collections.abc import Sequence
from statistics import fmean

from planner.dba.simulation.series import Outcome
from planner.dba.simulation.simulate import Simulation
from rules.dba.battle import Battle
from rules.dba.bounds.history import History
from rules.dba.fighting.victory import LAST_BOUND, losses, winner
from rules.dba.side import Role
from rules.prose import capital, counted, percent
from ui.words.dba.play import log_sections
from ui.words.document import Document, Section, present

AUTOMATIC = (
    "Both sides were played by the same automatic player, who looks no further than the next fight. "
    "The result compares the armies and their positions; good players may do better with either side."
)
_EXAMPLES = 5


def simulation_document(battle: Battle, answer: Simulation) -> Document:
    numbered = list(enumerate(answer.outcomes, 1))
    rows = []
    for role, share in zip((*Role, None), (answer.defender, answer.invader, answer.undecided), strict=True):
        games = [number for number, outcome in numbered if outcome.winner is role]
        if role or games:
            examples = ", ".join(map(str, games[:_EXAMPLES]))
            rows.append((_who(battle, role), str(len(games)), percent(share), examples or "none"))
    stopped = f"Only {answer.games} of the {answer.asked} battles were played before the stop or the time limit."
    undecided = f"A battle that nobody has won after {LAST_BOUND} bounds is undecided."
    return Document(
        answer.summary,
        [_verdict(answer), _usual_course(answer.outcomes)],
        [Section("The battles", ("Winner", "Battles", "Share", "Such as games"), rows)],
        warnings=present(stopped if answer.games < answer.asked else None),
        notes=present(
            AUTOMATIC,
            f"The margin is a 95% margin, and covers only the luck of the dice. The seed is {answer.seed}.",
            undecided if answer.undecided else None,
        ),
    )


def game_summary(history: History, game: int, seed: int) -> str:
    end = history.state
    won = winner(end)
    result = f"the {won} won in bound {end.bound}" if won else f"nobody had won after bound {end.bound}"
    counts = f"the defender's losses count {losses(end, Role.DEFENDER)}, and the invader's {losses(end, Role.INVADER)}"
    return f"In game {game} of seed {seed}, with automatic players, {result}; {counts}."


def game_document(history: History, game: int, seed: int) -> Document:
    """All that happened, bound by bound."""
    return Document(game_summary(history, game, seed), sections=log_sections(history), notes=[AUTOMATIC])


def _who(battle: Battle, role: Role | None) -> str:
    if not role:
        return "Undecided"
    army = battle.side(role).army
    name = getattr(army, "name", None)
    return f"{capital(role)}, {name}" if name else capital(role)


def _verdict(answer: Simulation) -> str:
    """The lead of one share over the other is twice as uncertain as either."""
    lead = answer.defender - answer.invader
    if abs(lead) <= 2 * answer.margin:
        return "These battles show no clear advantage for either side."
    return f"The {Role.DEFENDER if lead > 0 else Role.INVADER} has the better chances."


def _usual_course(outcomes: Sequence[Outcome]) -> str:
    bounds = counted(round(fmean(one.bound for one in outcomes)), "bound")
    defender, invader = (fmean(counts) for counts in zip(*(one.counts for one in outcomes), strict=True))
    counts = f"the defender's losses counted {defender:.1f}, and the invader's {invader:.1f}"
    return f"On average a battle ended after {bounds}, those of both sides together; {counts}."
