import json
import re
from pathlib import Path

from playwright.sync_api import expect

from planner.oim.campaign import read_campaign, sample_campaign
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


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def logged(page, number):
    """The entry's card is drawn after the controls, so these are then ready."""
    expect(page.get_by_role("heading", name=f"Entry {number}, just logged")).to_be_visible()
    expect(page.locator('[data-stale="true"]')).to_have_count(0)


def report_battle(page, hex, winner, victory, lost):
    card = page.locator(f".st-key-contact-{hex.replace(',', '-')}")
    card.get_by_role("radio", name=winner).click()
    card.get_by_role("radio", name=victory).click()
    for tag, points in lost.items():
        card.get_by_label(re.compile(f"^{tag}: (cohesion lost|loss points)")).fill(str(points))
    press(card, "Take the result")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path())


def upload(within, name, content):
    within.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    )


def test_the_sample_is_played_through(visit):
    page = visit(CAMPAIGN)
    expect(board(page).locator(".route")).to_have_count(9)
    steps = [
        lambda: press(page, "March"),
        lambda: report_battle(page, "3,4", "Ottomans", "Strategic", {"Cr2": 20, "Ot2": 4}),
        lambda: click_hex(page, "2,3"),
        lambda: (pick(page, "Ot2"), click_hex(page, "2,3")),
        lambda: press(page, "March on"),
        lambda: press(page, "Decline, and show the roster"),
        lambda: click_hex(page, "8,2"),
        lambda: (page.reload(), press(page, "March on")),
        lambda: report_battle(page, "4,4", "Crown", "Tactical", {"Cr1": 6, "Ot1": 13}),
        lambda: click_hex(page, "4,5"),
        lambda: press(page, "Detach"),
        lambda: report_battle(page, "6,5", "Muscovy", "Tactical", {"Mu2": 3, "Co3": 6}),
        lambda: click_hex(page, "7,5"),
    ]
    for number, step in enumerate(steps, 14):
        step()
        logged(page, number)
    # Towns 5 each to the first two; victories 1, 1, 2 and 0; Muscovy's task 5; losses of 17, 2, 15 and 3 PS.
    expect(page.get_by_text("PK: Crown 6, Muscovy 14, Ottomans 3, Cossacks 3.")).to_be_visible()

    page.get_by_role("radiogroup", name="Report for").get_by_role("radio", name="Muscovy").click()
    expect(page.locator(".st-key-campaign-report")).to_contain_text("the division at 6,5 has 41 PS")
    expect(page.locator(".st-key-campaign-report-board [data-force]")).to_have_count(2)
    assert re.findall(r'data-force="(\w+)"', downloaded(page, "Save it as SVG").read_text("utf-8")) == ["Mu1", "Mu2"]
    assert downloaded(page, "Save the map").read_bytes().startswith(b"\x89PNG")
    page.get_by_role("tab", name="Save and open").click()
    played = read_campaign(downloaded(page, "Save a copy of the campaign"))
    assert [(each.tag, each.ps, each.hex) for each in played.report().forces] == [
        (each.tag, each.ps, each.hex) for each in sample_campaign().report().forces
    ]
    expect(visit(CAMPAIGN).locator(".headline")).to_have_text("Turn 1: routes are given for 9 of 9 forces.")


def test_two_tabs_on_one_campaign_cannot_overwrite_each_other(visit):
    page = visit(CAMPAIGN)
    page.get_by_role("tab", name="Save and open").click()
    small = game(crown="division 20 at 3,3; skirmish 6 at 3,3", ottomans="skirmish 6 at 7,7")
    upload(page.get_by_role("tabpanel", name="Save and open"), "war.yaml", small.text)
    logged(page, 2)
    other = visit("oim?" + page.url.partition("?")[2])
    logged(other, 2)
    page.get_by_label("Route", exact=True).fill("3,5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not adjacent")
    pick(page, "Cr2")
    press(page, "Absorb into Cr1")
    logged(page, 3)
    press(other, "Withdraw")
    expect(other.get_by_role("alert")).to_contain_text("has changed since you looked at it")
    expect(board(other).locator('[data-force="Cr1"]')).to_contain_text("26 PS")
    press(other, "Undo")
    expect(board(other).locator("[data-force]")).to_have_count(3)


def test_a_new_campaign_is_set_up_and_formed_on_a_phone(visit):
    page = visit(CAMPAIGN + "&campaign=../../README", width=390)
    expect(page.get_by_role("alert")).to_contain_text("No campaign is kept on this computer under this address")
    press(page, "Show the sample campaign")
    page.get_by_role("tab", name="New campaign").click()
    page.get_by_label("Name of the campaign").fill("<b>War</b> ![x](//x)")
    page.get_by_label("Other places").fill("Fort 5,5")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-campaign-new-board")).to_contain_text("Fort")
    press(page, "Start this campaign")
    expect(page.get_by_text("<b>War</b> ![x](//x): the umpire's view")).to_be_visible()
    page.get_by_label("A force on each line").fill("*Straż*: podjazd 9 at 5,1")
    press(page, "Form these forces")
    logged(page, 1)
    split = {"optimal": True, "forces": [{"task": "Fort", "kind": "skirmish", "ps": 8}]}
    upload(page.locator(".st-key-campaign-orders"), "split.json", json.dumps(split))
    press(page, "Place these forces")
    expect(page.get_by_text("Muscovy formed 1 force: Mu1 Fort (skirmish force, 8 PS) at 7,1.")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_split_is_planned_on_the_map(visit):
    page = visit("oim")
    page.get_by_text("Change the tasks, map").click()
    page.get_by_role("tab", name="Map").click()
    press(page, "Use the sample map")
    expect(page.get_by_text("Starts at 4,1. Turn 1: 4,2 → 4,3 → 4,4.")).to_be_visible()
    expect(page.locator(".st-key-oim-routes .secret")).to_have_count(1)
