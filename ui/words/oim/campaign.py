"""A campaign's reports as text. A player's is plain, so that it can be pasted into any message."""

from collections.abc import Iterator

from planner.oim.campaign.answers import ForceSeen, Report, Standing
from rules.oim.campaign.forces import roster_line
from rules.oim.campaign.hexes import hexes_text
from rules.oim.campaign.state import titled
from rules.oim.tables import FACTION_TITLES, KIND_TITLES
from rules.prose import listed
from ui.words.document import Section
from ui.words.oim.rosters import roster_lines

NO_ROSTER = "It cannot field its smallest roster, and is destroyed if it meets an enemy."


def player_title(standing: Standing) -> str:
    return titled(standing.faction) + (f" ({standing.player})" if standing.player else "")


def strength(force: ForceSeen) -> str:
    return f"{force.ps} PS" + (f" ({force.reserve} in reserve)" if force.reserve else "")


def force_line(report: Report, force: ForceSeen) -> str:
    line = f"{force.tag} {force.name}: {KIND_TITLES[force.kind]}, {strength(force)}, at {report.map.title(force.hex)}."
    return line + (f" Route: {hexes_text(force.route, ' → ')}." if force.route else "")


def account(standing: Standing) -> str:
    ps = standing.ps
    parts = [(ps.lost, "lost"), (ps.withdrawn, "withdrawn"), (ps.gone, "gone off the map")]
    return " + ".join([f"{ps.formed} PS formed = {ps.on_map} on the map", *(f"{n} {word}" for n, word in parts if n)])


def reasons(standing: Standing) -> str:
    return "; ".join(f"{award.reason}: {award.pk}" for award in standing.awards)


def towns_line(report: Report) -> str:
    holders = {name: listed(FACTION_TITLES[each] for each in side) for name, side in (report.towns or {}).items()}
    return " ".join(f"{name} is held by {side or 'nobody'}." for name, side in holders.items())


def forces_section(report: Report) -> Section:
    rows = [
        (
            force.tag,
            force.name,
            force.kind.value,
            strength(force) + (", no roster" if force.roster is None else ""),
            report.map.title(force.hex),
            hexes_text(force.route, " → "),
        )
        for force in report.forces
    ]
    return Section("Forces", ("Tag", "Name", "Kind", "Strength", "Hex", "Route"), rows, [])


def score_section(report: Report) -> Section:
    ranked = sorted(report.standings, key=lambda standing: -standing.pk)
    rows = [(player_title(standing), str(standing.pk), reasons(standing)) for standing in ranked]
    heading = "The final score" if report.over else "The score, if the campaign ended now"
    return Section(heading, ("Faction", "PK", "Reasons"), rows, [towns_line(report)])


def accounts_section(report: Report) -> Section:
    rows = [(player_title(each), account(each), each.secret or "none") for each in report.standings]
    return Section("Strength and secret tasks", ("Faction", "PS", "Secret task"), rows, [])


def message(report: Report, full: bool = False) -> str:
    """A player's report. It tells of this turn and the last; if `full`, of all turns, and lists whole rosters."""
    [own] = report.standings
    parts = [
        [f"{report.name}: report for {FACTION_TITLES[own.faction]}" + (f" ({own.player})" if own.player else "")],
        [report.summary, *(f"- {report.map.title(contact.hex)}: {contact.text}" for contact in report.contacts)],
        list(_news(report, 0 if full else report.turn - 1)),
        list(_forces(report, full)),
        list(_standing(own)),
        list(_reply(report)),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _news(report: Report, since_turn: int) -> Iterator[str]:
    turn = 0
    for news in report.news:
        if news.turn >= since_turn:
            if news.turn != turn:
                turn = news.turn
                yield f"Turn {turn}:"
            yield f"- {news.text}"


def _forces(report: Report, full: bool) -> Iterator[str]:
    if report.forces:
        yield "Your forces:"
    for force in report.forces:
        yield f"- {force_line(report, force)}"
        if force.roster is None:
            yield f"  {NO_ROSTER}"
        else:
            yield from (
                f"  {line}" for line in (roster_lines(force.roster) if full else [f"{roster_line(force.roster)}."])
            )


def _standing(own: Standing) -> Iterator[str]:
    yield f"Your start hexes: {listed(map(str, own.starts))}."
    if own.allies:
        yield f"Allied with you: {listed(FACTION_TITLES[ally] for ally in own.allies)}."
    if own.secret:
        yield f"Your secret task: {own.secret.rstrip('.')}."
    if own.ps.formed:
        yield f"Your strength: {account(own)}."
        yield f"Your PK so far: {own.pk}. The umpire adds those that depend on others' moves."
        yield from (f"- {award.reason}: {award.pk}" for award in own.awards)


def _reply(report: Report) -> Iterator[str]:
    movers = [force for force in report.forces if force.steps_left]
    if movers and report.takes_routes:
        limits = listed(f"{force.steps_left} for {force.tag}" for force in movers)
        step = next(iter(report.map.neighbours(movers[0].hex)), "stay")
        yield f"Reply with a line for each force, such as '{movers[0].tag}: {step}'. Hexes left this turn: {limits}."
