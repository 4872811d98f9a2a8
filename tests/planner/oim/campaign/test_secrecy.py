"""A player's report holds nothing of the other players', in any of its forms."""

import json
import random
import re
from functools import cache
from html import unescape

import pytest

from planner.files import parse
from planner.oim.campaign import Setup, sample_campaign
from planner.oim.campaign.file_format import setup_text
from planner.oim.translations import Language
from rules.oim.tables import Faction
from rules.phrases import named
from tests.support.oim_campaigns import do, fight, game, march, random_play, random_start
from ui.draw.oim.campaign import draw_sheet
from ui.draw.oim.campaign_plans import draw_setup
from ui.draw.oim.campaign_print import reports_to_print
from ui.words.oim.campaign import message

pytestmark = pytest.mark.parametrize("language", Language)


def every_form(campaign, faction, language):
    report = campaign.report(faction, language)
    return [
        message(report),
        message(report, full=True),
        json.dumps(report.as_json(), ensure_ascii=False),
        draw_sheet(report),
        reports_to_print([report], full=False),
    ]


def test_reports_are_the_same_whatever_the_others_do_unseen(language):
    """The others' starts, forces, tasks, moves and towns differ. So do the die, and the PS of the enemy who is met."""
    quiet = game(
        crown="division 20 at 3,2",
        muscovy="skirmish 6 at 7,1",
        ottomans="division 20 at 3,4",
        cossacks="skirmish 6 at 7,7",
        secrets={"crown": {"hex": "3,3", "hold": True}},
    )
    busy = game(
        crown="division 20 at 3,2",
        muscovy="division 30 at 2,2; skirmish 4 at 1,1",
        ottomans="skirmish 5 at 5,5; division 55 at 4,3",
        cossacks="division 44 at 1,7",
        secrets={"crown": {"hex": "3,3", "hold": True}, "muscovy": {"hex": "1,2"}, "ottomans": "Burn the bridge"},
        settings={"seed": 99},
    )
    busy = do(do(do(busy, "detach", division="Mu1", ps=4), "note", text="Private"), "withdraw", force="Co1")
    busy = do(do(busy, "note", text="Psst", to="muscovy"), "secret", faction="ottomans")
    steps = [
        (quiet, busy),
        (march(quiet, Cr1="3,3", Ot1="3,3"), march(busy, Cr1="3,3", Ot2="3,3", Mu2="1,2", Ot1="4,4")),
    ]
    won = [fight(each, "3,3", "crown", crown=2, ottomans=lost) for each, lost in zip(steps[-1], (1, 40), strict=True)]
    settled = [do(each, "retreat", hex="3,3", to="3,4") for each in won]
    away = [march(each, Cr1="3,2") for each in settled]
    for one, other in [*steps, won, settled, away, (march(away[0]), march(away[1], Ot2="3,3 4,3"))]:
        assert one.report() != other.report()
        assert every_form(one, "crown", language) == every_form(other, "crown", language)


@pytest.mark.parametrize("faction", Faction)
def test_no_report_of_the_sample_has_anothers_force_roster_or_task(faction, language):
    sample = sample_campaign()
    forms = [entry for entry in sample.log if entry.DO == "form" and entry.faction is not faction]
    hidden = [player.secret.text for player in sample.setup.players if player.faction is not faction]
    hidden += [force.name for entry in forms for force in entry.forces] + [str(sample.setup.seed)]
    hidden += [each.name for entry in forms for each in entry.lists]
    if faction is Faction.COSSACKS:  # they are shown the roster of a division that declines to fight
        hidden = [words for words in hidden if words != "Muscovite voivode's division"]
    hidden += [language.say(named(words)) for words in hidden]
    for number in range(0, len(sample.log) + 1, 2):
        shown = unescape("\n".join(every_form(sample.at(number), faction, language)))
        assert [words for words in hidden if words in shown] == []
        assert language.say(named(sample.setup.player(faction).secret.text)) in shown


@cache
def played(seed):
    start = random_start(random.Random(seed), size=6, mixed=seed == 2)
    return [start, *random_play(start, seed, steps=90)]


@pytest.mark.parametrize("seed", range(3))
def test_a_report_names_only_hexes_where_the_player_has_been_or_sent_someone(seed, language):
    start, *later = played(seed)
    known = {faction: {"1,2", "4,4", "3,2"} for faction in Faction}  # the towns and the impassable hex
    for step, campaign in enumerate([start, *later]):
        for force in campaign.state.forces.values():
            known[force.faction] |= set(map(str, (force.hex, *force.route)))
        last = campaign.log[-1]
        if last.DO == "retreat":
            for faction in campaign.state.events[-1].told or Faction:
                known[faction] |= {last.to} if "You sent" in message(campaign.report(faction), True) else set()
        for faction in Faction if step % 3 == 0 else ():
            report = campaign.report(faction, language)
            text = json.dumps(report.as_json())
            own = {force.tag[:2] for force in start.report(faction).forces}
            assert set(re.findall(r"\b(Cr|Mu|Ot|Co)\d", text + draw_sheet(report))) <= own
            assert set(re.findall(r"\b\d,\d\b", text)) <= known[faction] | own_steps(campaign.report(faction))


def own_steps(report):
    """A force that is destroyed as it arrives is never seen in its last hex, but its player is told of it."""
    return {
        hex for news in report.news if " and is destroyed: " in news.text for hex in re.findall(r"\d,\d", news.text)
    }


@pytest.mark.parametrize("hidden_starts", [False, True])
def test_a_players_copy_of_the_set_up_has_no_die_and_no_other_task(hidden_starts, language):
    setup = sample_campaign().setup.model_copy(update={"hidden_starts": hidden_starts})
    copy = parse(setup_text(setup.known_to(Faction.CROWN)).encode(), Setup, "copy")
    assert (copy.seed, copy.map, copy.players[0]) == (None, setup.map, setup.players[0])
    assert [(each.secret, bool(each.starts)) for each in copy.players[1:]] == [(None, not hidden_starts)] * 3
    drawing = draw_setup(copy, language)
    assert (drawing.count('class="secret"'), drawing.count('class="start"')) == (1, 2 if hidden_starts else 8)
