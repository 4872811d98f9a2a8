"""What is drawn over the map."""

from math import hypot
from xml.etree import ElementTree

import pytest

from planner.asl import Scenario, reach, route, set_up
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
