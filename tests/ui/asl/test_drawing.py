"""What is drawn over the map."""

import re
from math import hypot
from xml.etree import ElementTree

import pytest

from planner.asl import Scenario, reach, route, set_up
from rules.asl.map_counters import CounterKind
from ui.draw.asl.position import counters_in_words
from ui.draw.asl.sheet import draw_answer


@pytest.mark.parametrize(
    ("start", "target"), [("H5", "W5"), ("N4", "P4@2"), ("G1", "A4"), ("W5", "CC7"), ("A10", "K10")]
)
def test_reach_numbers_keep_clear_of_the_circles_of_a_route(start, target):
    game, stack = set_up(Scenario(boards=["village"])), "squad, leader"
    answers = reach(game, stack, start, turns=2), route(game, stack, start, target)
    drawn = ElementTree.fromstring(f"<g>{draw_answer(game, *answers)}</g>")
    circles = [
        [float(each.get(key)) for key in ("cx", "cy", "r")] for each in drawn.findall("g[@class='route']//circle")
    ]
    numbers = drawn.findall("g[@class='reach-numbers']//text")
    assert circles
    assert len(numbers) > 100
    for number in numbers:
        x, y = float(number.get("x")), float(number.get("y")) - 5  # its middle, from its foot
        for cx, cy, radius in circles:
            assert hypot(max(abs(x - cx) - 4.5 * len(number.text), 0), max(abs(y - cy) - 6, 0)) > radius + 4


def test_counters_show_their_values_side_and_states():
    position = Scenario(
        boards=["village"],
        friends=["H5=2 x 4-6-7 + LMG, pinned 9-1 + cx"],
        enemies=["P4@1=broken russian 4-4-7, ?"],
        counters=["I5=foxhole 2", "J5=mines 8", "K5=enemy AFV T-34 <b>", "L5=WP +1", "G8/H8=roadblock", "M6=wire"],
    )
    drawn = ElementTree.fromstring(draw_answer(set_up(position)).join(["<g>", "</g>"]))

    def texts(kind):
        return [text.text for text in drawn.findall(f".//g[@class='{kind}']//text")]

    assert texts("friend") == ["2×4-6-7", "LMG", "9-1", "pin", "CX"]
    assert texts("enemy") == ["4-4-7", "broken", "?"]
    kinds = ("foxhole", "mines", "AFV", "WP")
    assert [texts(f"counter-{kind}") for kind in kinds] == [["2S"], ["8", "mines"], ["T-34 <b>"], ["WP +1"]]
    assert all(len(drawn.findall(f".//g[@class='{kind}']")) == 1 for kind in ("roadblock", "counter-wire", "smoke"))


@pytest.mark.parametrize("kind", sorted(set(CounterKind) - {CounterKind.ROADBLOCK, CounterKind.FIRE_LANE}))
def test_every_kind_of_counter_is_drawn(kind):
    named = f"{kind} LMG" if kind in (CounterKind.WEAPON, CounterKind.OTHER) else kind
    drawn = draw_answer(set_up(Scenario(boards=["village"], counters=[f"H5={named}"])))
    assert re.search(f'class="counter-{kind.replace(" ", "-")}"><[a-z]', drawn)


def test_the_words_for_a_hex_give_nations_their_capitals():
    position = Scenario(boards=["village"], friends=["H5=finnish 6-4-8 + LMG (r)"], counters=["H5=russian AFV T-26"])
    words = counters_in_words(set_up(position).situation)
    assert words == {"H5": "Yours: Finnish 6-4-8 + Russian LMG. Counter: Russian AFV T-26."}
