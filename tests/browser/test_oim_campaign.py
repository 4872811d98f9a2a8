import json
import re
from pathlib import Path

from playwright.sync_api import expect

from planner.oim.campaign import read_campaign, sample_campaign
from planner.oim.campaign.tickets import keep, kept, kept_path
from tests.support.browser import field, holds, open_file, printed, saved_file, scrolls_sideways, settled, type_in
from tests.support.oim_campaigns import game

CAMPAIGN = "oim?view=campaign"


def board(page):
    return page.locator(".st-key-campaign-board")


def click_hex(page, name):
    """Near the top, which no counter covers."""
    hex = board(page).locator(f'.clickable [data-hex="{name}"]')
    box = hex.bounding_box()
    hex.click(position={"x": box["width"] * 0.3, "y": box["height"] * 0.08})


def pick(page, tag):
    board(page).locator(f'.clickable [data-force="{tag}"]').click()
    expect(board(page).locator(f'[data-force="{tag}"] rect')).to_have_attribute("stroke", "#ffc400")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    button(within, name).click()


def logged(page, number):
    """The entry's card is drawn after the controls, so these are then ready."""
    expect(page.get_by_role("heading", name=f"Entry {number}, just logged")).to_be_visible()
    settled(page)


def asked(page):
    expect(page.get_by_text("No orders have come from")).to_be_visible()
    settled(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def fits_the_screen(page, *parts):
    settled(page)
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def report_battle(page, hex, winner, victory, lost):
    card = page.locator(f".st-key-contact-{hex.replace(',', '-')}")
    card.get_by_role("radio", name=winner).click()
    card.get_by_role("radio", name=victory).click()
    for tag, points in lost.items():
        card.get_by_label(re.compile(f"^{tag}: (cohesion lost|loss points)")).click()
        page.keyboard.type(str(points))
    button(card, "Take the result").dblclick()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return Path(download.value.path())


def upload(within, name, content):
    within.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    )


def test_the_sample_is_played_through(visit):
    page = visit(CAMPAIGN, 1366, 800)
    expect(board(page).locator(".route")).to_have_count(9)
    controls = [button(page, name) for name in ("March", "Print", "Detach")]
    fits_the_screen(page, board(page), page.locator(".headline"), field(page, "Route"), *controls)
    steps = [
        lambda: button(page, "March").dblclick(),
        lambda: report_battle(page, "3,4", "Ottomans", "Strategic", {"Cr2": 20, "Ot2": 4}),
        lambda: click_hex(page, "2,3"),
        lambda: (pick(page, "Ot2"), click_hex(page, "2,3")),
        lambda: (press(page, "March on"), press(page, "March without them")),
        lambda: press(page, "Decline, and show the roster"),
        lambda: click_hex(page, "8,2"),
        lambda: (press(page, "March on"), asked(page), page.reload(), press(page, "March without them")),
        lambda: report_battle(page, "4,4", "Crown", "Tactical", {"Cr1": 6, "Ot1": 13}),
        lambda: click_hex(page, "4,5"),
        lambda: press(page, "Detach"),
        lambda: report_battle(page, "6,5", "Muscovy", "Tactical", {"Mu2": 3, "Co3": 6}),
        lambda: click_hex(page, "7,5"),
    ]
    for number, step in enumerate(steps, 14):
        step()
        logged(page, number)
        expect(page.get_by_role("alert")).to_have_count(0)
    # Towns 5 each to the first two; victories 1, 1, 2 and 0; Muscovy's task 5; losses of 17, 2, 15 and 3 PS.
    expect(page.get_by_text("PK: Crown 6, Muscovy 14, Ottomans 3, Cossacks 3.")).to_be_visible()

    open_tab(page, "Reports")
    page.get_by_role("radiogroup", name="Report for").get_by_role("radio", name="Muscovy").click()
    expect(page.locator(".st-key-campaign-report")).to_contain_text("the division at 6,5 has 41 PS")
    expect(page.locator(".st-key-campaign-report-board [data-force]")).to_have_count(2)
    assert re.findall(r'data-force="(\w+)"', downloaded(page, "Save it as SVG").read_text("utf-8")) == ["Mu1", "Mu2"]
    assert downloaded(page, "Save the map").read_bytes().startswith(b"\x89PNG")
    message = "Add a message to the report for Muscovy"
    type_in(page, message, "Rain")
    assert "From the umpire: Rain" in downloaded(page, "Save the text").read_text("utf-8")
    holds(page, message, "")
    type_in(page, message, "Snow")
    press(page, "Print")
    expect(printed(page)).to_contain_text("From the umpire: Rain - From the umpire: Snow")
    expect(printed(page).locator("[data-force]")).to_have_count(2)
    open_tab(page, "Log")
    type_in(page, "Entry", "27")
    button(page, "Undo this entry").dblclick()
    expect(page.locator("s")).to_have_text("Note: text Rain; to muscovy.")
    played = read_campaign(saved_file(page, "Campaign (YAML)"))
    assert [(each.tag, each.ps, each.hex) for each in played.report().forces] == [
        (each.tag, each.ps, each.hex) for each in sample_campaign().report().forces
    ]
    expect(visit(CAMPAIGN).locator(".headline")).to_have_text("Turn 1: routes are given for 9 of 9 forces.")


def test_two_tabs_on_one_campaign_cannot_overwrite_each_other(visit):
    page = visit(CAMPAIGN)
    small = game(crown="division 20 at 3,3; skirmish 6 at 3,3", ottomans="skirmish 6 at 7,7")
    open_file(page, {"name": "war.yaml", "mimeType": "text/plain", "buffer": small.text.encode()})
    logged(page, 2)
    other = visit("oim?" + page.url.partition("?")[2])
    logged(other, 2)
    type_in(page, "Route", "3,5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not adjacent")
    pick(page, "Cr2")
    press(page, "Absorb into Cr1")
    logged(page, 3)
    type_in(other, "Route", "3,2")
    press(other, "Withdraw")
    expect(other.get_by_role("alert")).to_contain_text("has changed since you looked at it")
    expect(board(other).locator('[data-force="Cr1"]')).to_contain_text("26 PS")
    holds(other, "Route", "3,2")
    press(other, "Take the route")
    logged(other, 4)
    for number in (5, 6):
        press(other, "Undo")
        logged(other, number)
    expect(board(other).locator("[data-force]")).to_have_count(3)


def test_a_typed_route_outlasts_another_game_and_a_reload_and_is_logged_by_the_march(visit):
    page = visit(f"{CAMPAIGN}&campaign={keep(game(crown='division 20 at 3,3', ottomans='skirmish 6 at 7,7'))}")
    type_in(page, "Route", "3,4")
    page.get_by_role("link", name="Advanced Squad Leader").click()
    expect(page.locator(".st-key-page-asl")).to_be_visible()
    page.get_by_role("link", name="Ogniem i Mieczem").click()
    holds(page, "Route", "3,4")
    type_in(page, "Route", "3,4 3,")
    page.reload()
    holds(page, "Route", "3,4 3,")
    logged(page, 2)
    type_in(page, "Route", "3,4 3,5")
    press(page, "March")
    asked(page)
    press(page, "March without them")
    logged(page, 4)
    expect(board(page).locator('[data-force="Cr1"]')).to_have_attribute("data-at", "3,5")
    holds(page, "Route", "")


def test_a_new_campaign_is_set_up_and_formed_on_a_phone(visit):
    page = visit(CAMPAIGN + "&campaign=../../README", width=390)
    expect(page.get_by_role("alert")).to_contain_text("No campaign is kept on this computer under this address")
    press(page, "Show the sample campaign")
    open_tab(page, "New campaign")
    type_in(page, "Name of the campaign", "<b>War</b> ![x](//x)")
    type_in(page, "Other places", "Fort 5,5")
    page.reload()
    expect(page.locator(".st-key-campaign-new-board")).to_contain_text("Fort")
    assert not scrolls_sideways(page)
    open_tab(page, "Crown")
    type_in(page, "Secret task", "Burn it")
    button(page, "Start this campaign").dblclick()
    expect(page.get_by_text("<b>War</b> ![x](//x): the umpire's view")).to_be_visible()
    assert read_campaign(kept_path(kept()[0].ticket)).setup.players[0].secret.text == "Burn it"
    type_in(page, "A force on each line", "*Straż*: podjazd 9 at 5,1")
    press(page, "Form these forces")
    logged(page, 1)
    split = {"optimal": True, "forces": [{"task": "Fort", "kind": "skirmish", "ps": 8}]}
    upload(page.locator(".st-key-campaign-orders"), "split.json", json.dumps(split))
    press(page, "Place these forces")
    expect(page.get_by_text("Muscovy formed 1 force: Mu1 Fort (skirmish force, 8 PS) at 7,1.")).to_be_visible()
    assert not scrolls_sideways(page)


def test_a_split_is_planned_on_the_map(visit):
    page = visit("oim")
    page.get_by_role("tab", name="Map").click()
    press(page, "Use the sample map")
    expect(page.get_by_text("Starts at 4,1. Turn 1: 4,2 → 4,3 → 4,4.")).to_be_visible()
    expect(page.locator(".st-key-oim-routes .secret")).to_have_count(1)
