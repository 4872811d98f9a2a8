import math
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_dba import drag, middle, says
from tests.support.browser import field, saved_file, scrolls_sideways, type_in

STORED = Path(__file__).parents[1] / "stored"


def base(page, part):
    return page.locator(f'[data-part="{part}"] path').first


def choices(page, label):
    page.get_by_role("combobox", name=label).click()
    expect(page.get_by_role("option").first).to_be_visible()
    return page.get_by_role("option").all_inner_texts()


def test_one_click_deploys_and_a_dragged_element_is_judged_at_once(visit):
    page = visit("dba", width=1366, height=800)
    page.get_by_role("button", name="Deploy both armies").click()
    says(page, "Republican Romans defend")
    expect(page.locator(".element")).to_have_count(24)
    expect(page.locator(".command")).to_have_count(2)
    expect(page.get_by_text("Why the invader stands so")).to_be_visible()
    controls = (page.get_by_role("button", name=name) for name in ("Roll again", "Print", "Take the armies off"))
    for part in (page.locator(".headline"), page.locator(".frame"), page.get_by_role("tablist"), *controls):
        expect(part).to_be_in_viewport(ratio=0.99)

    start, table = middle(base(page, "defender-1")), middle(page.locator(".board rect").first)
    drag(page, start, table)
    says(page, "Not legal in DBA 3.0")
    expect(page.get_by_role("alert").first).to_contain_text("centre line")
    page.reload()
    says(page, "Not legal in DBA 3.0")
    drag(page, middle(base(page, "defender-1")), middle(base(page, "defender-2")))
    expect(page.get_by_role("alert").first).to_contain_text("(no. 2)")
    page.get_by_role("button", name="Deploy the rest").click()
    expect(page.get_by_text("Nothing has moved")).to_be_visible()
    expect(page.locator(".element")).to_have_count(24)
    page.get_by_role("button", name="Take the armies off").click()
    expect(page.locator(".element")).to_have_count(0)


def test_a_pasted_list_and_a_sheet_of_armies_on_a_phone(visit, planner):
    page = visit("dba?invader=12xLH&edge=east", width=390)
    page.get_by_role("tab", name="Armies").click()
    page.locator("input[type=file]").set_input_files(STORED / "dba-armies-1.csv")
    expect(page.get_by_text("2 lists now stand before the samples")).to_be_visible()
    field(page, "Army list").fill("<i>Hoplites</i> **of Argos**\n1 x General (Sp)\n11 x hoplites (Sp)")
    page.get_by_role("button", name="Deploy both armies").click()
    expect(page.get_by_text("a legal army of twelve")).to_contain_text("Hoplites")
    says(page, "Hoplites</i> **of Argos defend the west")
    assert not scrolls_sideways(page)
    code, out, _ = planner("dba deploy", saved_file(page, "Battle (YAML)"))
    assert (code, "Sp general" in out) == (0, True)


def test_the_army_forms_again_round_an_element_that_was_moved(visit):
    page = visit("dba?defender=12x3Ax&invader=12x4Wb&edge=east&deploy=1")
    says(page, "Proved optimal")
    general = page.get_by_role("button", name="Move the defender's 3Ax general")
    x, y = middle(general.locator("path").first)
    west = page.locator(".board rect").first.bounding_box()
    to = west["x"] + west["width"] / 15, y
    drag(page, (x, y), to)
    says(page, "Legal in DBA 3.0. The defender scores")
    page.reload()
    page.get_by_role("tab", name="Armies").click()
    type_in(page, "Wishes", "2 Ax in reserve")
    page.get_by_role("button", name="Deploy the rest").click()
    says(page, "Proved optimal")
    page.reload()
    says(page, "Proved optimal")
    expect(field(page, "Wishes")).to_have_value("2 Ax in reserve")
    assert math.dist(middle(general.locator("path").first), to) < 3
    page.get_by_role("button", name="Roll again").click()
    expect(page.get_by_text("Your own table has made way")).to_be_visible()
    expect(page.locator(".element")).to_have_count(24)


def test_uploaded_armies_outlast_a_visit_to_another_game_and_stay_with_their_work(visit):
    first = visit("dba")
    first.get_by_role("tab", name="Armies").click()
    first.locator("input[type=file]").set_input_files(STORED / "dba-armies-1.csv")
    expect(first.get_by_text("2 lists now stand before the samples")).to_be_visible()
    first.get_by_role("link", name="Ogniem i Mieczem").click()
    expect(first.locator(".frame .board")).to_have_count(0)
    first.get_by_role("link", name="De Bellis Antiquitatis").click()
    own = [name for name in choices(first, "Defender") if "sample" not in name]
    assert len(own) == 2
    assert set(own).isdisjoint(choices(visit("dba?seed=1"), "Defender"))
