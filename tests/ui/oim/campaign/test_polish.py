"""What players receive, in Polish."""

import json
import random
import re
from html import unescape
from pathlib import Path

import pytest

from planner.oim.campaign import read_campaign, sample_campaign
from rules.oim.tables import Faction
from tests.support.oim_campaigns import random_play, random_start
from tests.support.translations import marked, polish
from ui.draw.oim.campaign import draw_sheet
from ui.draw.oim.campaign_print import reports_to_print
from ui.words.oim.campaign import message

STORED = Path(__file__).parents[3] / "stored"
MODEL_WRITTEN = "tłumaczenie napisał model"


def words_in(texts):
    flat = (text for each in texts for text in ([each] if isinstance(each, str) else each))
    return {word for text in flat for word in re.findall(r"[^\W\d]+", re.sub(r"{.*?}", " ", text).casefold())}


def shown(markup):
    return unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", markup))


def strange_words(texts, *names):
    """Those that are neither in the Polish catalogue nor in `names`. So even a sentence that was never marked shows."""
    known = words_in([*(each.string for each in polish()), *names, "Cr Mu Ot Co Chocim Soroca Neamț Tighina"])
    return words_in(texts) - known


def every_form(report):
    return [message(report, full=True), shown(draw_sheet(report)), shown(reports_to_print([report], full=False))]


def test_the_reports_of_the_whole_sample_hold_no_english():
    sample = sample_campaign().after({"do": "secret", "faction": "crown"}).after({"do": "end"})
    moments = [sample.at(number) for number in (0, 14, 15, 18, 19, 21, 22, 24, 25, len(sample.log))]
    units = [unit for kit in sample.state.kits.values() for unit in kit.cards.units]
    texts = [message(each.report(faction, "pl")) for each in moments for faction in Faction]
    texts += [text for faction in Faction for text in every_form(sample.report(faction, "pl"))]
    assert strange_words(texts, *units) == set()
    assert all(MODEL_WRITTEN in text for text in texts)
    assert len(strange_words(every_form(sample.report("crown", "en")), *units)) > 100


@pytest.mark.parametrize("seed", range(10, 13))
def test_the_reports_of_a_random_campaign_hold_no_english(seed):
    start = random_start(random.Random(seed), mixed=True)
    *_, last = random_play(start, seed, steps=130)
    cards = [card for kit in last.state.kits.values() for card in kit.cards]
    typed = [*Faction, "no", *(name for card in cards for name in (card.name, *card.words))]
    typed += [unit for kit in last.state.kits.values() for unit in kit.cards.units]
    assert strange_words([message(last.report(faction, "pl"), full=True) for faction in Faction], *typed) == set()


def test_the_catalogue_borrows_no_english_word():
    """These few are Polish too."""
    both = words_in(marked()) & words_in(each.string for each in polish())
    assert both == {"a", "do", "go", "i", "mieczem", "model", "ogniem", "pk", "ps", "pu", "start", "to"}


def test_the_rules_own_example_reads_as_it_does_there():
    text = message(read_campaign(STORED / "campaign-2.yaml").report("crown", "pl"))
    assert "stracił 7 PS (11 PS × 17 : 25 zwartości = 7,48) i ma teraz 4 PS." in text
    assert "Kampania zakończyła się zwycięstwem Turcji z wynikiem 5 PK." in text


def test_the_json_differs_only_in_its_sentences(planner):
    def facts(language):
        output = planner(f"oim campaign report sample crown --at 21 --json --language {language}")[1]
        worded = ("summary", "text", "reason", "secret", "language")
        return json.loads(output, object_hook=lambda data: {k: k in worded or v for k, v in data.items()})

    assert facts("pl") == facts("en")


def test_each_command_that_makes_a_sheet_makes_it_in_polish(planner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [
        "campaign report sample crown --svg a.svg --pdf a.pdf",
        "campaign setup sample --for crown --svg b.svg --out b.yaml",
        "roster --faction crown --ps 11 --save army.yaml --export c.txt --export c.csv --export c.html",
        "check army.yaml --export c.txt --export c.csv --export c.html",  # the guard knows our Polish sheets again
        "roster --refit army.yaml --lost 3",
        "split --faction crown --ps 12 --brief --map sample --routes-svg d.svg --export d.txt",
    ]
    ended = [planner(f"oim {line} --language pl") for line in lines]
    assert [code for code, *_ in ended] == [0] * len(lines)
    texts = [shown(Path(name).read_text("utf-8")) for name in "a.svg b.svg c.txt c.csv c.html d.svg d.txt".split()]
    texts += [ended[number][1] for number in (0, 2, 3, 4)]
    assert strange_words(texts, *sample_campaign().state.kits[Faction.CROWN].cards.units, "Suc Jas Zad Pat") == set()
    assert all(MODEL_WRITTEN in " ".join(text.split()) for text in texts)
    assert ("Suczawa" in texts[0], "zwartość" in texts[2], Path("a.pdf").read_bytes()[:4]) == (True, True, b"%PDF")
