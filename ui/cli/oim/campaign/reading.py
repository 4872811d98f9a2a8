"""`planner oim campaign`: the commands that start a campaign, and those that read one."""

from pathlib import Path
from typing import Annotated

from planner.files.overwrite_guard import FileKind
from planner.oim.campaign import Campaign, create_campaign, sample_campaign
from planner.oim.campaign.campaigns import usual_setup
from planner.oim.campaign.file_format import setup_data, setup_text
from planner.oim.campaign.history import history
from planner.oim.translations import language_named
from rules.errors import InputError
from rules.oim.tables import faction_named
from ui.cli.oim.campaign.log import what_waits
from ui.cli.oim.campaign.options import AtEntry, FactionName, File, Readable, Settings, opened, opened_setup
from ui.cli.oim.options import LanguageOption
from ui.cli.options import JsonFlag, OutFile, SvgFile, option
from ui.cli.output import Output, emit, emit_file
from ui.draw.oim.campaign import draw_sheet
from ui.draw.oim.campaign_plans import draw_setup
from ui.draw.oim.campaign_print import report_as_pdf
from ui.draw.sheet import to_png
from ui.words.document import Document, Section, filled
from ui.words.oim.campaign import accounts_section, forces_section, message, score_section


def new(
    *,
    file: File,
    setup: Annotated[Path | None, option("--setup", "FILE", "Your map and players; `setup sample` prints one.")] = None,
    sample: Annotated[bool, option("--sample", None, "Copy the sample campaign, with its log.")] = False,
    settings: Settings,
    seed: Annotated[int | None, option("--seed", "N", "Fix the die for forces that would swap hexes.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Start a campaign file: from your set-up, or on the sample map with no secret tasks."""
    if sample and (setup or settings.given or seed is not None):
        raise InputError("--sample copies the sample as it is, so it takes no --setup and no settings")
    if sample:
        campaign = sample_campaign()
    else:
        campaign = Campaign.start(settings.laid_over(opened_setup(setup) if setup else usual_setup(), seed=seed))
    create_campaign(file, campaign)
    whole = campaign.report()
    document = what_waits(whole, f"{file} holds the campaign, with every player's secrets.")
    emit(whole, document, as_json, revision=campaign.revision)


def setup(
    file: Readable,
    faction: Annotated[str | None, option("--for", "FACTION", "A player's copy, without the others' secrets.")] = None,
    out: OutFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
    language: LanguageOption = None,
) -> None:
    """Print a campaign's set-up, to edit for `new` or `correct`, or to give to a player for `split --map`."""
    whole, spoken = opened_setup(file), language_named(language)
    shown = whole.known_to(faction_named(faction)) if faction else whole.model_copy(update={"seed": None})
    drawing = Output(svg, FileKind.SVG, lambda: draw_setup(shown, spoken))
    emit_file(setup_data(shown), setup_text(shown), as_json, out, FileKind.SETUP, drawing)


def status(file: Readable, at: AtEntry = None, as_json: JsonFlag = False, svg: SvgFile = None) -> None:
    """The umpire's view: who must decide what, and where every force is."""
    campaign = opened(file, at)
    whole = campaign.report()
    document = what_waits(whole)._replace(sections=filled(forces_section(whole), accounts_section(whole)))
    emit(whole, document, as_json, Output(svg, FileKind.SVG, lambda: draw_sheet(whole)), revision=campaign.revision)


def report(
    file: Readable,
    faction: FactionName,
    full: Annotated[bool, option("--full", None, "All turns so far, and whole rosters.")] = False,
    at: AtEntry = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
    png: Annotated[Path | None, option("--png", "FILE", "Draw his map as a picture for a message.")] = None,
    pdf: Annotated[Path | None, option("--pdf", "FILE", "His map and his report, to print.")] = None,
    language: LanguageOption = None,
) -> None:
    """One player's report, to paste into a message. It holds only what he may know."""
    known = opened(file, at).report(faction, language_named(language))
    drawing = Output(svg, FileKind.SVG, lambda: draw_sheet(known))
    picture = Output(png, FileKind.PNG, lambda: to_png(draw_sheet(known)))
    page = Output(pdf, FileKind.PDF, lambda: report_as_pdf(known, full))
    emit(known, Document("", message(known, full).splitlines()), as_json, drawing, picture, page)


def score(file: Readable, at: AtEntry = None, as_json: JsonFlag = False) -> None:
    """The score as it stands, each PK with its reason. It gives away secrets, so it is for the umpire."""
    whole = opened(file, at).report()
    data = whole.as_json()
    by_faction = {key: {each["faction"]: each[key] for each in data["standings"]} for key in ("pk", "awards", "ps")}
    document = Document(whole.summary, sections=[score_section(whole)])
    emit(by_faction | {"towns": data["towns"], "over": whole.over}, document, as_json)


def log(
    file: Readable,
    turn: Annotated[int | None, option("--turn", "N", "One turn only.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Each entry with its number, and what came of it."""
    logged = [entry for entry in history(opened(file)) if turn in (None, entry.turn)]
    rows = []
    for entry in logged:
        first, *others = entry.lines
        rows.append((str(entry.number), str(entry.turn), f"(undone) {first}" if entry.undone else first))
        rows += [("", "", line) for line in others]
    document = Document("", sections=[Section("", ("Entry", "Turn", "What happened"), rows)])
    emit({"entries": [entry.model_dump(mode="json") for entry in logged]}, document, as_json)
