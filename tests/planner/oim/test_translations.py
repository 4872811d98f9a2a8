"""The Polish catalogue fits the source, and phrases come out of it in good Polish."""

from concurrent.futures import ThreadPoolExecutor
from string import Formatter

import pytest

from planner.oim import sample_lists
from planner.oim.campaign import sample_campaign
from planner.oim.translations import Language, language_named
from rules.errors import InputError
from rules.oim.campaign.state import as_seen
from rules.oim.tables import FACTION_TITLES, Faction, ForceKind
from rules.phrases import NAME, named, phrase, plural_phrase
from tests.support.translations import marked, polish

POLISH = Language.POLISH
CASES = {"genitive", "accusative", "instrumental"}


def forms(text):
    return (text,) if isinstance(text, str) else text


def placeholders(text):
    """Each name with its format. A case is the translation's own affair."""
    return {(name, "" if form in CASES else form) for _, name, form, _ in Formatter().parse(text) if name is not None}


def test_the_catalogue_has_each_marked_message_and_no_other():
    assert None not in marked(), "a phrase needs a literal message"
    plain = [message.id for message in polish() if not message.context]
    assert [each for each in marked() if each not in plain] == []
    assert [each.id for each in polish() if each.context in {None, *CASES} and each.id not in marked()] == []


def test_each_translation_is_whole_and_has_the_same_placeholders():
    for message in polish():
        assert not message.fuzzy
        assert len(forms(message.string)) == (3 if message.pluralizable else 1), message.id
        for text in forms(message.string):
            assert text, message.id
            assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id


@pytest.mark.parametrize("faction", Faction)
def test_each_name_in_the_illustrative_lists_is_translated(faction):
    known = {message.id for message in polish() if message.context == NAME}
    parts = [part for each in sample_lists(faction) for part in (each, *each.regiments)]
    names = {part.name for part in parts} | {entry.name for part in parts for entry in part.entries}
    assert {name.rstrip(" 0123456789") for name in names} - known == set()


@pytest.mark.parametrize(
    ("counts", "word"), [([1], "heks"), ([2, 3, 4, 22, 104], "heksy"), ([0, 5, 11, 12, 14, 21, 25, 112], "heksów")]
)
def test_polish_has_three_plurals(counts, word):
    for count in counts:
        hexes = plural_phrase("{count} hex for {tag}", "{count} hexes for {tag}", count, tag="Cr1")
        assert POLISH.say(hexes) == f"{count} {word} dla Cr1"


def test_factions_and_kinds_of_force_stand_in_the_case_that_the_sentence_needs():
    titles = [phrase("{name}: report for {faction}", name="A", faction=title) for title in FACTION_TITLES.values()]
    assert [POLISH.say(title).split()[-1] for title in titles] == ["Korony", "Moskwy", "Turcji", "Kozaków"]
    for kind, met, fought in [(ForceKind.DIVISION, "dywizję", "dywizją"), (ForceKind.SKIRMISH, "podjazd", "podjazdem")]:
        facts = {"force": "Cr1", "enemy": as_seen(kind, Faction.COSSACKS), "place": named("Suceava")}
        meeting = phrase("{force} met {enemy} at {place}.", **facts)
        battle = phrase("{force} must fight {enemy}. Report the result and both sides' losses.", **facts)
        assert POLISH.say(meeting) == f"Oddział Cr1 napotkał {met} Kozaków na heksie Suczawa."
        assert f"starcie z {fought} Kozaków." in POLISH.say(battle)


@pytest.mark.parametrize("text", ["{force} {0} %s", "Your forces:", "division"])
def test_a_players_own_words_are_neither_translated_nor_filled_in(text):
    assert POLISH.say(phrase("From the umpire: {text}", text=text)) == f"Od prowadzącego: {text}"
    assert POLISH.say(named(text)) == text


def test_threads_read_one_campaign_in_both_languages_at_once():
    campaign, languages = sample_campaign(), ["en", "pl"] * 20
    alone = {language: campaign.report("crown", language) for language in ("en", "pl")}
    with ThreadPoolExecutor(8) as threads:
        reports = list(threads.map(lambda language: campaign.report("crown", language), languages))
    assert alone["en"].news != alone["pl"].news
    assert reports == [alone[language] for language in languages]


def test_a_language_is_named_as_people_name_it():
    assert {language_named(text) for text in ("pl", "PL", "Polish", "polski", "pl-PL")} == {POLISH}
    with pytest.raises(InputError, match="unknown language 'de'"):
        language_named("de")
