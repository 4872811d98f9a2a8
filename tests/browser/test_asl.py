import json
import re

from playwright.sync_api import expect

from tests.support.archives import farm
from tests.support.browser import field, open_file, printed, saved_file, scrolls_sideways, settled, type_in
from tests.support.saves import Save, SavedBoard, leader, squad

DROPPED_FILE = """(bytes) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], "game.vsav"));
  return files;
}"""


def hex(page, name):
    return page.locator(f'[data-hex="{name}"]')


def says(page, text):
    expect(page.locator(".headline")).to_contain_text(text)


def click_sets(page, mode):
    page.get_by_role("radio", name=mode).click()
    expect(page.get_by_role("radio", name=mode)).to_be_checked()


def upload(page, tab, *files):
    page.get_by_role("tab", name=tab).click()
    payloads = [{"name": name, "mimeType": "application/octet-stream", "buffer": content} for name, content in files]
    page.get_by_role("tabpanel", name=tab).locator("input[type=file]").set_input_files(payloads)


def open_scenario(page, content):
    open_file(page, {"name": "mine.yaml", "mimeType": "application/octet-stream", "buffer": content})


def test_click_and_type_the_ends_reload_and_print(visit):
    page = visit("?board=village&from=H5&to=W5&stack=4-6-7 %2B MMG, 9-1")
    expect(page.locator(".route .turn-end")).to_have_count(2)
    expect(page.locator(".reach [data-turn]")).to_have_count(2)
    click_sets(page, "Start")
    hex(page, "I1").click()
    says(page, "I1 to W5")
    hex(page, "I4").click()
    says(page, "I1 to I4 takes 1 turn and 3 MF")
    expect(page.locator(".route .step")).to_have_text(["1", "2", "3"])
    page.reload()
    says(page, "I1 to I4 takes 1 turn and 3 MF")
    type_in(page, "From", "I2", "I5")
    page.get_by_role("button", name="Print").click()
    expect(printed(page)).to_contain_text("I2 to I5 takes 1 turn and 3 MF")
    expect(printed(page).locator("svg .route .step")).to_have_count(3)
    expect(printed(page).locator("table")).to_contain_text("dirt road")
    type_in(page, "To", "Z99")
    page.get_by_role("button", name="Add a squad").click()
    expect(page.locator(".st-key-target .field-error")).to_contain_text("Z99 is off")
    expect(field(page, "To")).to_have_value("Z99")
    expect(field(page, "Or type the stack")).to_have_value("4-6-7 + MMG, 9-1, squad")
    hex(page, "I3").click()
    says(page, "I2 to I3")
    expect(page.locator(".field-error")).to_have_count(0)


def test_a_laptop_shows_the_map_the_steps_and_the_hex_editor_at_once_and_the_map_zooms_and_pans(visit):
    page = visit(width=1366, height=800)
    click_sets(page, "Change a hex")
    hex(page, "P4").click()
    parts = [".frame", ".headline", ".section >> nth=0", ".st-key-Print", ".st-key-target", ".st-key-hexes-P4-terrain"]
    for part in [*parts, ".st-key-hexes-P4-floors", ".st-key-smoke-in-P4", ".st-key-friend-at-P4"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    hex(page, "P4").hover()
    expect(page.locator(".hover")).to_contain_text("P4: stone building (2 upper floors, stairs)")
    before = hex(page, "P4").bounding_box()
    page.mouse.wheel(0, -400)
    expect(page.locator(".frame svg")).not_to_have_attribute("viewBox", re.compile(r"^-"))
    zoomed = hex(page, "P4").bounding_box()
    assert zoomed["width"] > 1.5 * before["width"]
    page.mouse.down()
    page.mouse.move(zoomed["x"] + zoomed["width"] / 2 - 200, zoomed["y"] + zoomed["height"] / 2, steps=4)
    page.mouse.up()
    assert hex(page, "P4").bounding_box()["x"] < zoomed["x"] - 150
    says(page, "H5 to W5")  # a drag is no click


def test_correct_a_hex_then_save_and_open_the_scenario(visit, planner):
    page = visit("?board=village&from=A10&to=A9&stack=squad")
    says(page, "1 MF")
    click_sets(page, "Change a hex")
    hex(page, "A9").click(position={"x": 28, "y": 14})
    page.get_by_label("Terrain", exact=True).click()
    page.get_by_role("option", name="brush").click()
    says(page, "A10 to A9 takes 1 turn and 2 MF")
    page.keyboard.press("Escape")
    saved = saved_file(page, "Scenario (YAML)")
    assert json.loads(planner("asl route --json --scenario", saved)[1])["mf"] == 2
    assert "A10 to A9" in saved_file(page, "Drawing (SVG)").read_text("utf-8")

    other = visit("?board=hills")
    open_scenario(other, saved.read_bytes())
    says(other, "A10 to A9 takes 1 turn and 2 MF")


def test_upload_vasl_boards_route_across_them_and_find_them_in_another_tab(visit):
    page = visit("?board=village&from=H5&to=W5")
    upload(page, "Boards", ("bd07", farm().archive()), ("bd08", farm().archive()), ("bd09", farm().archive()[:500]))
    expect(page.get_by_role("alert")).to_contain_text("the archive is cut short")
    expect(page.locator(".boards image:not(.terrain)")).to_have_count(2)
    hex(page, "8E1").click()
    says(page, "7H5 to 8E1 takes")
    page.reload()
    says(page, "7H5 to 8E1 takes")

    other = visit("?board=village&from=A1&to=A2")
    other.get_by_role("tab", name="Boards").click()
    expect(other.get_by_role("combobox", name="Row 1, board 1")).to_be_visible()
    expect(other.locator(".boards image:not(.terrain)")).to_have_count(0)
    open_scenario(other, b"boards: [8]\nfrom: E1\nto: E2")
    says(other, "E1 to E2 takes")
    expect(other.locator(".boards image:not(.terrain)")).to_have_count(1)


def test_users_text_stays_text(visit):
    page = visit("?board=village&from=A1&to=A2&stack=<img src=x> ![a](b) :streamlit:")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x> ![a](b) :streamlit:")
    expect(page.get_by_test_id("stMain").locator("img")).to_have_count(0)


def test_a_phone_opens_on_the_route_and_takes_a_tap(visit):
    page = visit(width=390, has_touch=True, color_scheme="dark")
    expect(page.locator(".start")).to_be_in_viewport()
    hex(page, "K7").tap()
    says(page, "H5 to K7")
    assert not scrolls_sideways(page)
    for tab in ("Enemies", "Boards", "Rules"):
        page.get_by_role("tab", name=tab).tap()
        expect(page.get_by_role("tabpanel", name=tab).locator("input").first).to_be_attached()
        settled(page)
        assert not scrolls_sideways(page)


def test_a_message_stays_in_view_of_the_control_that_caused_it(visit):
    page = visit("?board=village&from=A1&to=A2&stack=leader")
    page.set_viewport_size({"width": 1366, "height": 500})
    page.get_by_role("textbox", name="Or type the stack").fill("leader + HMG")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_drop_a_save_on_the_map_pick_a_stack_and_leave_its_leader_behind(visit):
    save = Save(SavedBoard("village"))
    save.put("I6", squad("ru", "4-4-7"), leader("ru"))
    save.put("FF9", squad("fi", "6-4-8"))
    page = visit("?board=hills")
    says(page, "Click the stack's start")
    expect(page.get_by_role("button", name="Upload", exact=True)).to_be_visible()
    files = page.evaluate_handle(DROPPED_FILE, list(save.content()))
    page.locator(".frame").dispatch_event("drop", {"dataTransfer": files})
    page.get_by_role("button", name="Russian").click()
    expect(page.locator(".friend")).to_contain_text("4-4-7")
    hex(page, "I6").click()
    hex(page, "J6").click()
    says(page, "I6 to J6")
    expect(page.locator(".section").first).to_contain_text("2 leader")
    page.locator(".st-key-unit-1-moves label").click()
    expect(page.locator(".section").first).not_to_contain_text("leader")
