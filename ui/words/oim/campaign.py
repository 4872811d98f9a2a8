"""A campaign's reports as text. A player's is plain, so that it can be pasted into any message."""

from collections.abc import Iterator

from planner.oim.campaign.answers import ForceSeen, Report, Standing
from rules.oim.campaign.hexes import way_text
from rules.oim.campaign.state import force_title, titled
from rules.oim.tables import FACTION_TITLES, KIND_TITLES, Faction
from rules.oim.wording import roster_line
from rules.phrases import all_of, arranged, named, phrase, plural_phrase, strung
from rules.prose import listed
from ui.words.document import Section
from ui.words.oim.rosters import roster_lines

NO_ROSTER = phrase("It cannot field its smallest roster, and is destroyed if it meets an enemy.")


def player_title(standing: Standing) -> str:
    return titled(standing.faction) + (f" ({standing.player})" if standing.player else "")


def strength(force: ForceSeen) -> str:
    if force.reserve:
        return phrase("{ps} PS ({reserve} in reserve)", ps=force.ps, reserve=force.reserve)
    return f"{force.ps} PS"


def is_to_stay(force: ForceSeen) -> bool:
    return bool(force.steps_left) and not (force.route or force.owes_orders)


def force_line(report: Report, force: ForceSeen) -> str:
    line = phrase(
        "{force}: {kind}, {strength}, at {place}.",
        force=force_title(force.tag, force.name),
        kind=KIND_TITLES[force.kind],
        strength=strength(force),
        place=report.map.title(force.hex),
    )
    if force.route:
        return strung([line, phrase("Route: {way}.", way=way_text(force.route))])
    return strung([line, phrase("It is to stay.")]) if is_to_stay(force) else line


def account(standing: Standing) -> str:
    ps = standing.ps
    parts = [
        phrase("{formed} PS formed = {ps} on the map", formed=ps.formed, ps=ps.on_map),
        phrase("{ps} lost", ps=ps.lost) if ps.lost else "",
        phrase("{ps} withdrawn", ps=ps.withdrawn) if ps.withdrawn else "",
        phrase("{ps} gone off the map", ps=ps.gone) if ps.gone else "",
    ]
    return strung(parts, " + ")


def reasons(standing: Standing) -> str:
    return "; ".join(f"{award.reason}: {award.pk}" for award in standing.awards)


def towns_line(report: Report) -> str:
    holders = {name: listed(FACTION_TITLES[each] for each in side) for name, side in (report.towns or {}).items()}
    return " ".join(f"{name} is held by {side or 'nobody'}." for name, side in holders.items())


def owing(report: Report, faction: Faction) -> list[str]:
    """The tags of a faction's forces that have been told neither to march nor to stay."""
    return [force.tag for force in report.forces if force.faction is faction and force.owes_orders]


def who_owes(report: Report) -> str:
    """`the Crown (Cr2) and Muscovy (Mu1, Mu2)`."""
    return listed(f"{FACTION_TITLES[each]} ({', '.join(owing(report, each))})" for each in report.owes_orders or ())


def forces_section(report: Report) -> Section:
    rows = [
        (
            force.tag,
            force.name,
            force.kind.value,
            strength(force) + ("" if force.can_field else ", no roster"),
            report.map.title(force.hex),
            _orders(force),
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
    title = phrase("{name}: report for {faction}", name=named(report.name), faction=FACTION_TITLES[own.faction])
    contacts = (
        arranged("- {place}: {text}", place=report.map.title(contact.hex), text=contact.text)
        for contact in report.contacts
    )
    parts: list[list[str]] = [
        [arranged("{title} ({player})", title=title, player=own.player) if own.player else title],
        [report.summary, *_final_score(report), *contacts],
        list(_news(report, 0 if full else report.turn - 1)),
        list(_forces(report, full)),
        list(_standing(own, report.over)),
        list(_reply(report)),
        report.language.small_print,
    ]
    return "\n\n".join("\n".join(map(report.language.say, part)) for part in parts if part) + "\n"


def _orders(force: ForceSeen) -> str:
    if force.owes_orders:
        return "no orders yet"
    return "stays" if is_to_stay(force) else way_text(force.route)


def _final_score(report: Report) -> Iterator[str]:
    for faction, pk in sorted((report.final_pk or {}).items(), key=lambda pair: -pair[1]):
        yield arranged("- {faction}: {pk} PK", faction=titled(faction), pk=pk)


def _news(report: Report, since_turn: int) -> Iterator[str]:
    turn = 0
    for news in report.news:
        if news.turn >= since_turn:
            if news.turn != turn:
                turn = news.turn
                yield phrase("Turn {turn}:", turn=turn)
            yield f"- {news.text}"


def _forces(report: Report, full: bool) -> Iterator[str]:
    if report.forces:
        yield phrase("Your forces:")
    for force in report.forces:
        yield arranged("- {line}", line=force_line(report, force))
        lines: list[str] = [] if force.can_field else [NO_ROSTER]
        if force.roster:
            lines += roster_lines(force.roster) if full else [roster_line(force.roster)]
        yield from (arranged("  {line}", line=line) for line in lines)


def _standing(own: Standing, over: bool) -> Iterator[str]:
    yield phrase("Your start hexes: {hexes}.", hexes=all_of(map(str, own.starts)))
    if own.allies:
        yield phrase("Allied with you: {factions}.", factions=all_of(FACTION_TITLES[ally] for ally in own.allies))
    if own.secret:
        yield phrase("Your secret task: {task}.", task=own.secret.rstrip("."))
    if own.ps.formed:
        yield phrase("Your strength: {account}.", account=account(own))
        if over:
            yield phrase("Your final PK: {pk}.", pk=own.pk)
        else:
            yield phrase("Your PK so far: {pk}. The umpire adds those that depend on others' moves.", pk=own.pk)
        yield from (f"- {award.reason}: {award.pk}" for award in own.awards)


def _reply(report: Report) -> Iterator[str]:
    movers = [force for force in report.forces if force.steps_left]
    if not (movers and report.takes_routes):
        return
    if due := [force.tag for force in movers if force.owes_orders]:
        yield phrase("Orders are due for {forces}.", forces=all_of(due))
    first = movers[0]
    step = next(iter(report.map.neighbours(first.hex)), first.hex)
    yield phrase("Reply with a line for each force, such as '{tag}: {hex}' or '{tag}: stay'.", tag=first.tag, hex=step)
    limits = (
        plural_phrase("{count} hex for {tag}", "{count} hexes for {tag}", force.steps_left, tag=force.tag)
        for force in movers
    )
    yield phrase("Left in this turn: {limits}.", limits=all_of(limits))
