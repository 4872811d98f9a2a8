import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import open_file, printed, saved_file, scrolls_sideways, type_in

STORED = Path(__file__).parents[1] / "stored"
WOODS = "dba?topography=forest&features=3+woods&dice=1+2+3&seed=1"


def says(page, text):
    expect(page.locator(".headline")).to_contain_text(text)


def piece(page, number):
    return page.locator(f'[data-part="feature-{number}"]')


def outline(page, number):
    return piece(page, number).locator("path").first


def middle(thing):
    box = thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def saved(page, label, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_drag_a_piece_for_the_verdict_then_reload_and_go_back(visit):
    page = visit(WOODS)
    expect(piece(page, 2)).to_be_visible()
    drag(page, middle(piece(page, 1)), middle(piece(page, 2)))
    says(page, "Not legal in DBA 3.0: 2 faults")
    expect(page.get_by_role("alert").last).to_contain_text("The first wood overlaps the second wood")
    expect(page.locator(".problem.error")).to_have_count(2)
    page.reload()
    says(page, "Not legal")
    page.get_by_role("button", name="Back to the rolled table").click()
    says(page, "Forest battlefield: wood ×3")


def test_open_a_file_then_turn_and_nudge_a_piece_and_save_it(visit, planner):
    page = visit("dba")
    open_file(page, STORED / "battle-1.yaml")
    says(page, "Legal in DBA 3.0")
    expect(piece(page, 3)).to_have_attribute("aria-label", "Move the difficult hill 'Beacon'")
    piece(page, 3).click()
    x, y = middle(piece(page, 3))
    drag(page, middle(page.locator(".handle circle").first), (x + 100, y))  # a quarter turn
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "]"):  # none may be lost
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("from the east edge")
    expect(piece(page, 3)).to_have_attribute("data-x", "500")  # 12.5 BW
    expect(page.locator("svg.moving")).to_have_count(0)
    code, out, _ = planner("dba check", saved_file(page, "Battle (YAML)"))
    assert code == 1
    assert "0.48 BW from the east edge" in out  # at 135 degrees its half-width is √((2.25² + 1.75²) / 2) = 2.02
    assert saved_file(page, "Drawing (PDF)").read_bytes().startswith(b"%PDF")


def test_keep_one_piece_and_roll_the_rest_on_a_phone(visit):
    page = visit("dba?topography=forest&seed=1&place_all=true", width=390)
    kept, other = (outline(page, number).get_attribute("d") for number in (1, 2))
    page.get_by_role("button", name="A: wood").click()
    page.get_by_role("button", name="Roll the rest").click()
    expect(outline(page, 2)).not_to_have_attribute("d", other)
    expect(outline(page, 1)).to_have_attribute("d", kept)
    assert page.locator(".frame svg").bounding_box()["width"] <= 390
    for tab, control in (("Armies", "Army list"), ("Odds", "The first shoots"), ("Choose", "Side of the board")):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(control, exact=True)).to_be_visible()
        assert not scrolls_sideways(page)


def test_a_slip_in_the_box_stays_in_its_field_and_a_click_acts_on_what_was_just_typed(visit, tmp_path):
    page = visit(WOODS)
    page.get_by_role("tab", name="My box").click()
    box = page.get_by_role("textbox", name="The pieces that you own")
    box.fill("3 woods 16 x 12\nmarhs 16 x 12")
    page.get_by_role("button", name="Print").click()
    expect(printed(page)).to_contain_text("Forest battlefield: wood ×3")
    page.reload()
    expect(page.locator(".st-key-dba-box .field-error")).to_contain_text("did you mean 'marsh'?")
    expect(box).to_have_value("3 woods 16 x 12\nmarhs 16 x 12")
    expect(piece(page, 3)).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(box).to_have_value("")

    page.get_by_role("tab", name="Tournament").click()
    type_in(page, "Tables", "3")
    page.get_by_role("button", name="Make the tables").click()
    assert len(zipfile.ZipFile(saved(page, "Save their battle files", tmp_path)).namelist()) == 3
    page.get_by_role("button", name="Print them all").click()
    expect(printed(page).locator("> svg")).to_have_count(3)
