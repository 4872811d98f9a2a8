"""DBA armies, deployments and odds in words: one sentence, how to lay it out, then the reasons."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from shapely import Polygon

from planner.dba.armies.library import is_sample
from planner.dba.armies.odds import Fate, Odds
from planner.dba.armies.report import ArmyReport
from planner.dba.deployment.candidates.placements import SideView
from planner.dba.deployment.explain import Line, lines_of
from rules.dba.armies.army import chance_of_defending
from rules.dba.battle import Battle
from rules.dba.deployment.referee import army_of
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, edge_of, elements_of
from rules.dba.side import Place, Role, Score
from rules.dba.terrain.sizes import size_of
from rules.prose import listed, sentence
from ui.words.dba.battlefields import Row, Section, Tape, prose

SCORE_COLUMNS = ("Term", "Points", "Why")
ODDS_COLUMNS = ("Element", "Factor", "Destroyed", "Flees", "Recoils", "Made of")
OPTIMAL_MEANS = (
    "Optimal means the best for this score on our grid: places half a base width apart, facing the enemy, "
    "in a front line with its supports and a second line."
)
TERM_MEANINGS = {
    "combat": "the exact odds of each first fight, with support, quick kills and the going",
    "ground": "light foot towards bad going, mounted and heavy foot clear of it",
    "groups": "few groups, so few PIPs, and no stragglers",
    "order": "like with like, pikes two deep, cavalry on the wings",
    "command": "the general near the middle, with all in his range",
    "flanks": "a front that covers the enemy's, with no heavy troops at an open end",
    "reserve": "a second line behind the centre, best if mounted",
    "camp": "the camp, garrisons and landing parties",
}


def side_name(battle: Battle, role: Role) -> str:
    army = army_of(battle, role)
    return f"{army.name}{' (sample)' * is_sample(army)}" if army else ""


def owner(battle: Battle, role: Role) -> str:
    """`defender`, or `defender, Normans`."""
    return ", ".join(filter(None, (role, side_name(battle, role))))


def deployment_summary(battle: Battle) -> str:
    """Who stands where."""
    sides = []
    for role, verb in zip(Role, ("defend", "invade from"), strict=True):
        if battle.side(role).elements:
            army, edge = army_of(battle, role), edge_of(battle, role)
            sides.append(f"{army.name} {verb} the {edge}" if army and army.name else f"the {role} has the {edge} edge")
    return sentence(", and ".join(sides))


def proof(battle: Battle) -> str:
    scores = [score for role in Role if (score := battle.side(role).score)]
    if battle.optimal:
        return "Proved optimal on our grid, for our score."
    return (
        "The best found in the time, not proved optimal."
        if any(score.gap for score in scores)
        else "Not proved optimal."
    )


def totals(battle: Battle) -> str:
    scores = [f"the {role} scores {_points(score.total)}" for role in Role if (score := battle.side(role).score)]
    return sentence(listed(scores)) if scores else ""


def layout_sections(battle: Battle, tape: Tape) -> list[Section]:
    """Each army as it is laid out with a tape measure. Left and right are its own player's."""
    sections = []
    for role in Role:
        if (stands := elements_of(battle, role)) and (edge := edge_of(battle, role)):
            seat = SideView(battle, role, edge)
            rows = [_line_row(line, seat, tape) for line in lines_of(seat, stands)]
            rows += [*_camp_row(seat, tape), *_away_rows(stands), *_swap_row(battle, role, stands)]
            sections.append(Section(f"{_title(battle, role)}, {edge} edge", rows))
    return sections


def reason_section(battle: Battle, role: Role) -> Section:
    rows = [Row("", f"{group.name} ({_numbers(group.elements)})", group.reason) for group in battle.side(role).groups]
    return Section(f"Why the {role} stands so", rows)


def score_heading(role: Role, score: Score) -> str:
    state = (
        "optimal" if score.optimal else f"a better one could add at most {score.gap:g}" if score.gap else "not proved"
    )
    return (
        f"The {role} scores {_points(score.total)} ({state}); a plain centred line scores {_points(score.plain_line)}"
    )


def score_rows(score: Score) -> list[tuple[str, str, str]]:
    return [
        (
            term.name + (f" ×{term.weight:g}" if term.weight != 1 else ""),
            ("+" if term.points > 0 else "") + _points(term.points),
            term.text,
        )
        for term in score.terms
    ]


def note_section(battle: Battle) -> Section:
    lines = [f"{role.capitalize()}: {note}" for role in Role for note in battle.side(role).notes]
    defender, invader = (army_of(battle, role) for role in Role)
    if defender and invader and defender.aggression is not None and invader.aggression is not None:
        chance = float(chance_of_defending(defender.aggression, invader.aggression))
        lines.append(
            f"With aggression {defender.aggression} against {invader.aggression}, "
            f"the dice make this army the defender {chance:.0%} of the time."
        )
    lines.append(f"The {'defender' if battle.edition is Edition.V3 else 'invader'} takes the first bound.")
    return prose("Notes", lines + ([OPTIMAL_MEANS] if any(battle.side(role).score for role in Role) else []))


def army_sections(report: ArmyReport) -> list[Section]:
    home = [f"Home topography: {report.topography}."] if report.topography else []
    if report.defends:
        chances = listed(f"{chance:.0%} against {enemy}" for enemy, chance in report.defends.items())
        home.append(f"Aggression {report.aggression}. The chance of defending, by the enemy's aggression: {chances}.")
    return [
        Section("As we read it", [Row("", "", part.text) for part in report.entries]),
        prose("Allies, who replace any but the general", report.allies),
        prose("Home", home),
        prose("Notes", report.notes),
    ]


def odds_rows(odds: Odds) -> list[tuple[str, ...]]:
    return [
        (fate.type, f"{fate.factor:+d}".replace("-", "−"), *_chances(fate), ", ".join(fate.modifiers))
        for fate in (odds.first, odds.second)
    ]


def odds_notes(odds: Odds) -> list[str]:
    return ([f"Nothing happens {odds.no_effect:.0%} of the time."] if odds.no_effect else []) + list(odds.notes)


def _chances(fate: Fate) -> Iterator[str]:
    for name, rolls in fate.rolls.items():
        yield f"{getattr(fate, name):.0%} ({rolls}/36)" if rolls else "never"


def _points(points: float) -> str:
    return f"{round(points, 1) + 0.0:g}".replace("-", "−")


def _title(battle: Battle, role: Role) -> str:
    name = side_name(battle, role)
    return f"{role.capitalize()}{': ' * bool(name)}{name}"


def _numbers(numbers: Iterable[int]) -> str:
    """`no. 3`, or `nos. 3–6, 9`."""
    ordered = sorted(numbers)
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda one: one[1] - one[0])]
    text = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    return f"no{'s' * (len(ordered) > 1)}.\u00a0{text}"


def _name(stand: PlacedElement) -> str:
    return f"{'allied ' * stand.ally}{stand.troop}{' general' * stand.general}"


def _counted(names: Iterable[str]) -> str:
    runs = ((name, len(list(run))) for name, run in groupby(names))
    return ", ".join(f"{number}\u00a0×\u00a0{name}" if number > 1 else name for name, number in runs)


def _file(file: Sequence[PlacedElement]) -> str:
    first, *behind = map(_name, file)
    return f"{first} with {' and '.join(behind)} behind" if behind else first


def _line_row(line: Line, seat: SideView, tape: Tape) -> Row:
    along, ahead, turn = line.spot
    left, own = f"the {seat.edge.flanks[0]} edge", f"the {seat.edge} edge"
    if turn:
        where = f"The middle of its first front is {tape.length(ahead)} from {own} and {tape.length(along)} from {left}"
        where += f", turned {min(turn, 360 - turn):g}° {'right' if turn <= 180 else 'left'}"
    else:
        where = f"Front {tape.length(ahead)} from {own}, left end {tape.length(along - 0.5)} from {left}"
    numbers = _numbers(stand.number for file in line.files for stand in file)
    return Row("", f"{_counted(map(_file, line.files))}", f"{where} ({numbers}).")


def _camp_row(seat: SideView, tape: Tape) -> Iterator[Row]:
    if outline := seat.battle.side(seat.role).camp:
        camp, flank, size = Polygon(outline), seat.edge.flanks[0], seat.battle.size
        gap = seat.edge.reach(camp, size)[0]
        back = f"{tape.length(gap)} from the base edge" if gap > 0.01 else "on the base edge"
        where = f"{back}, {tape.length(flank.reach(camp, size)[0])} from the {flank} edge"
        yield Row("", "Camp", f"{tape.length(*size_of(camp).rectangle)}, {where}.")


def _away_rows(stands: Sequence[PlacedElement]) -> Iterator[Row]:
    for place in Place:
        if party := [stand for stand in stands if stand.place is place]:
            title = "Held back to land" if place is Place.LANDING else f"In the {place.replace('bua', 'BUA')}"
            yield Row("", title, f"{_counted(map(_name, party))} ({_numbers(stand.number for stand in party)}).")


def _swap_row(battle: Battle, role: Role, stands: Sequence[PlacedElement]) -> Iterator[Row]:
    pairs = [
        " with ".join(f"{_name(stands[at - 1])} ({_numbers([at])})" for at in pair) for pair in battle.side(role).swaps
    ]
    if pairs:
        yield Row("", "Swap, once the invader has deployed", f"{listed(pairs)}.")
