"""DBA armies, deployments and odds in words: one sentence, how to lay it out, then the reasons."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from shapely import Polygon

from planner.dba.armies.library import is_sample
from planner.dba.armies.odds import Fate, Odds
from planner.dba.armies.report import ArmyReport, Listed
from planner.dba.deployment.candidates.placements import SideView
from planner.dba.deployment.explain import Line, lines_of
from rules.dba.armies.army import chance_of_defending
from rules.dba.battle import Battle
from rules.dba.deployment.referee import army_of, home_elsewhere
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, edge_of, elements_of
from rules.dba.referee import Verdict
from rules.dba.side import Place, Role, Score
from rules.dba.terrain.sizes import size_of
from rules.prose import counted, listed, percent, sentence, signed
from ui.words.dba.battlefields import Tape, problem_section
from ui.words.dba.numbering import numbered
from ui.words.document import Document, Item, Section, filled, prose

ODDS_COLUMNS = ("Element", "Factor", "Destroyed", "Flees", "Recoils", "Made of")
OPTIMAL_MEANS = (
    "Optimal means the best for this score on our grid: places half a base width apart, facing the enemy, "
    "in a front line with its supports and a second line."
)
_TRIALS_FLATTER = "The trials chose the winner, so they flatter it. Only the fresh games measure its chance."
TERM_MEANINGS = {
    "combat": "the exact odds of shooting and close combat, with support, going, hills and lines of fire",
    "ground": "light foot towards bad going, mounted and heavy foot clear of it",
    "groups": "few groups that can really move as one, at one pace, and no stragglers",
    "order": "like with like, pikes two deep, cavalry on the wings",
    "command": "the general near the middle, with all in his range",
    "flanks": "a front that covers the enemy's, with no heavy troops at an open end",
    "reserve": "a second line behind the centre, best if mounted",
    "camp": "the camp, garrisons and landing parties",
}


def side_name(battle: Battle, role: Role) -> str:
    army = army_of(battle, role)
    return f"{army.name}{' (sample)' if is_sample(army) else ''}" if army else ""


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


def verdict_summary(battle: Battle, verdict: Verdict) -> str:
    """The referee judges a table by its own topography, which need not be the defender's."""
    if not (home := home_elsewhere(battle)):
        return verdict.summary
    link = ", except that" if verdict.legal else ". Besides,"
    return (
        f"{verdict.summary.removesuffix('.')}{link} the table is {battle.topography} and the defender's home is {home}."
    )


def element_title(element: PlacedElement) -> str:
    return f"{element.role.capitalize()}'s {_name(element)} (no. {element.number})"


def proof(battle: Battle) -> str:
    scores = [score for role in Role if (score := battle.side(role).score)]
    if any(battle.side(role).by_play for role in Role):
        return " ".join(["Chosen by play, not proved the best.", *_forecasts(battle)])
    if battle.optimal:
        return "Proved optimal on our grid, for our score."
    if any(score.gap for score in scores):
        return "The best found in the time, not proved optimal."
    return "Not proved optimal."


def totals(battle: Battle) -> str:
    scores = [f"the {role} scores {_points(score.total)}" for role in Role if (score := battle.side(role).score)]
    return sentence(listed(scores)) if scores else ""


def deployment_document(battle: Battle, verdict: Verdict, tape: Tape) -> Document:
    sections = [problem_section(verdict), *layout_sections(battle, tape)]
    for role in Role:
        sections += [by_play_section(battle, role), reason_section(battle, role)]
        if score := battle.side(role).score:
            sections.append(score_section(role, score))
    return Document(f"{deployment_summary(battle)} {proof(battle)}", sections=filled(*sections, note_section(battle)))


def layout_sections(battle: Battle, tape: Tape) -> list[Section]:
    """Each army as it is laid out with a tape measure. Left and right are its own player's."""
    sections = []
    for role in Role:
        if (elements := elements_of(battle, role)) and (edge := edge_of(battle, role)):
            view = SideView(battle, role, edge)
            rows = [_line_item(line, view, tape) for line in lines_of(view, elements)]
            rows += [*_camp_item(view, tape), *_away_items(elements, tape), *_swap_item(battle, role, elements)]
            sections.append(Section(f"{_title(battle, role)}, {edge} edge", items=rows))
    return sections


def by_play_section(battle: Battle, role: Role) -> Section:
    """It is empty unless the side was chosen by play."""
    by_play = battle.side(role).by_play
    if not by_play:
        return prose("", [])
    heading = f"Why this is the {role}'s best of {counted(by_play.set_ups, 'set-up')}"
    return prose(heading, [*by_play.reasons, _TRIALS_FLATTER] if by_play.set_ups > 1 else by_play.reasons)


def _forecasts(battle: Battle) -> Iterator[str]:
    """Both sides were measured on the same fresh games."""
    chosen = {role: by_play for role in Role if (by_play := battle.side(role).by_play)}
    shares = [f"the {role} won {percent(one.chance)}" for role, one in chosen.items() if one.chance is not None]
    if not shares:
        yield "There was no time to measure its chance of winning."
        return
    games, margin = max((one.games, one.margin or 0) for one in chosen.values())
    points = counted(max(round(100 * margin), 1), "point")
    yield f"In {counted(games, 'fresh game')} between automatic players {listed(shares)}, give or take {points}."


def reason_section(battle: Battle, role: Role) -> Section:
    rows = [Item(group.reason, f"{group.name} ({numbered(group.elements)})") for group in battle.side(role).groups]
    return Section(f"Why the {role} stands so", items=rows)


def score_section(role: Role, score: Score) -> Section:
    """A gap above the side's whole total says nothing of use."""
    is_close = score.gap and score.gap <= abs(score.total)
    state = f"a better one could add at most {score.gap:g}" if is_close else "not proved"
    heading = f"The {role} scores {_points(score.total)} ({'optimal' if score.optimal else state})"
    rows = []
    for term in score.terms:
        name = term.name if term.weight == 1 else f"{term.name} ×{term.weight:g}"
        rows.append((name, ("+" if term.points > 0 else "") + _points(term.points), term.text))
    return Section(
        f"{heading}; a plain centred line scores {_points(score.plain_line)}", ("Term", "Points", "Why"), rows
    )


def note_section(battle: Battle) -> Section:
    lines = [f"{role.capitalize()}: {note}" for role in Role for note in battle.side(role).notes]
    defender, invader = (army_of(battle, role) for role in Role)
    if defender and invader and defender.aggression is not None and invader.aggression is not None:
        chance = float(chance_of_defending(defender.aggression, invader.aggression))
        lines.append(
            f"With aggression {defender.aggression} against {invader.aggression}, "
            f"the dice make this army the defender {percent(chance)} of the time."
        )
    lines.append(f"The {'defender' if battle.edition is Edition.V3 else 'invader'} takes the first bound.")
    if any(battle.side(role).score for role in Role):
        lines.append(OPTIMAL_MEANS)
    return prose("Notes", lines)


def army_document(report: ArmyReport) -> Document:
    home = [f"Home topography: {report.topography}."] if report.topography else []
    if report.defends:
        chances = listed(f"{percent(chance)} against {enemy}" for enemy, chance in report.defends.items())
        home.append(f"Aggression {report.aggression}. The chance of defending, by the enemy's aggression: {chances}.")
    entries = Section("As we read it", items=[Item(part.text) for part in report.entries])
    allies = prose("Allies, who replace any but the general", report.allies)
    return Document(report.summary, sections=filled(entries, allies, prose("Home", home), prose("Notes", report.notes)))


def armies_document(armies: Iterable[Listed]) -> Document:
    rows = []
    for army in armies:
        whose, aggression = (
            "sample" if army.sample else "yours",
            "" if army.aggression is None else str(army.aggression),
        )
        rows.append((army.name, whose, army.topography or "", aggression, army.problem or army.list))
    note = "We composed the samples, in pairs of opponents. They are not the official lists."
    return Document("", sections=[Section("", ("Army", "Whose", "Home", "Aggression", "List"), rows)], notes=[note])


def odds_document(odds: Odds) -> Document:
    return Document(odds.summary, sections=[Section("", ODDS_COLUMNS, odds_rows(odds))], notes=odds_notes(odds))


def odds_rows(odds: Odds) -> list[tuple[str, ...]]:
    return [
        (fate.type, signed(fate.factor), *_chances(fate), ", ".join(fate.modifiers))
        for fate in (odds.first, odds.second)
    ]


def odds_notes(odds: Odds) -> list[str]:
    return ([f"Nothing happens {percent(odds.no_effect)} of the time."] if odds.no_effect else []) + list(odds.notes)


def _chances(fate: Fate) -> Iterator[str]:
    for name, rolls in fate.rolls.items():
        yield f"{percent(getattr(fate, name))} ({rolls}/36)" if rolls else "never"


def _points(points: float) -> str:
    return f"{round(points, 1) + 0.0:g}".replace("-", "−")


def _title(battle: Battle, role: Role) -> str:
    name = side_name(battle, role)
    return f"{role.capitalize()}: {name}" if name else role.capitalize()


def _name(element: PlacedElement) -> str:
    return f"{'allied ' if element.ally else ''}{element.troop}{' general' if element.general else ''}"


def _counted(names: Iterable[str]) -> str:
    runs = ((name, len(list(run))) for name, run in groupby(names))
    return ", ".join(f"{number}\u00a0×\u00a0{name}" if number > 1 else name for name, number in runs)


def _file(file: Sequence[PlacedElement]) -> str:
    first, *behind = map(_name, file)
    return f"{first} with {' and '.join(behind)} behind" if behind else first


def _line_item(line: Line, view: SideView, tape: Tape) -> Item:
    along, ahead, turn = line.spot
    left, own = f"the {view.edge.flanks[0]} edge", f"the {view.edge} edge"
    if turn:
        where = f"The middle of its first front is {tape.length(ahead)} from {own} and {tape.length(along)} from {left}"
        where += f", turned {min(turn, 360 - turn):g}° {'right' if turn <= 180 else 'left'}"
    else:
        where = f"Front {tape.length(ahead)} from {own}, left end {tape.length(along - 0.5)} from {left}"
    numbers = numbered(element.number for file in line.files for element in file)
    return Item(f"{where} ({numbers}).", _counted(map(_file, line.files)))


def _camp_item(view: SideView, tape: Tape) -> Iterator[Item]:
    if outline := view.battle.side(view.role).camp:
        camp, flank, size = Polygon(outline), view.edge.flanks[0], view.battle.size
        gap = view.edge.reach(camp, size)[0]
        back = f"{tape.length(gap)} from the base edge" if gap > 0.01 else "on the base edge"
        where = f"{back}, {tape.length(flank.reach(camp, size)[0])} from the {flank} edge"
        yield Item(f"{tape.length(*size_of(camp).rectangle)}, {where}.", "Camp")


def _away_items(elements: Sequence[PlacedElement], tape: Tape) -> Iterator[Item]:
    for place in Place:
        if party := [element for element in elements if element.place is place]:
            title = {Place.LANDING: "Held back to land", Place.LOST: "Lost"}.get(place, f"In the {place.noun}")
            yield Item(f"{_counted(map(_name, party))} ({numbered(element.number for element in party)}).", title)
    for element in elements:
        if element.lands_at:
            x, y, facing = element.lands_at
            where = f"{tape.length(x)} from the west edge and {tape.length(y)} from the south edge"
            yield Item(f"The middle of its front is {where}, facing {facing:g}°.", f"No. {element.number} lands")


def _swap_item(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Item]:
    pairs = [
        " with ".join(f"{_name(elements[at - 1])} ({numbered([at])})" for at in pair)
        for pair in battle.side(role).swaps
    ]
    if pairs:
        yield Item(f"{listed(pairs)}.", "Swap, once the invader has deployed")
