"""The bar that every page has."""

import json

import pytest

from tests.support.dba_lines import army, lines
from tests.support.pages import open_menu, open_page, press
from ui.views.address import packed

BATTLE = packed(lines(army("3Kn", 2), army("3Wb", 2), apart=1))
ROSTERS = ["Rosters (HTML)", "Rosters (CSV)", "Rosters (text)"]
VIEWS = [
    ("asl", {"board": "village", "from": "A1", "to": "A2"}, ["Scenario (YAML)", "Drawing (SVG)", "Answer (JSON)"]),
    ("dba", {}, ["Battle (YAML)", "Drawing (SVG)", "Drawing (PDF)"]),
    ("dba", {"view": "play", "battle": BATTLE}, ["Battle (YAML)", "Drawing (SVG)"]),
    ("dba", {"view": "simulate", "battle": BATTLE}, ["Battle (YAML)", "Drawing (SVG)"]),
    ("oim", {"view": "roster"}, ["Army (YAML)", *ROSTERS]),
    ("oim", {"view": "campaign"}, ["Campaign (YAML)", "Umpire's map (SVG)"]),
]


@pytest.mark.parametrize(("page", "query", "files"), VIEWS, ids=[query.get("view", page) for page, query, _ in VIEWS])
def test_each_view_opens_saves_and_prints_from_the_bar(page, query, files):
    app = press(open_page(page, **query), "Print")
    sent = [json.loads(part.proto.json) for part in app.get("bidi_component") if part.proto.json]
    assert any(data.get("print", "").startswith("<!doctype html>") for data in sent)
    assert not app.get("download_button")
    assert [each.proto.label for each in open_menu(app, "Save").get("download_button")] == files
    assert open_menu(app, "Open").file_uploader[0].label.startswith("Open ")
