"""What a click on the map does to a question about one stack, and to the position."""

from collections.abc import Sequence

from planner.asl import Game, Scenario
from planner.asl.positions.counters import movables_in, moved
from planner.asl.positions.stacks import ENEMIES, FRIENDS, picked_stack, stack_at, starting_at
from planner.asl.routes.places import read_goals
from rules.asl.map.hexes import Location
from rules.asl.map.map import Map
from rules.asl.movement.movers import USUAL_STACK
from ui.views.asl import session
from ui.views.tab import work

EARLIER_STACK = "earlier-stack"  # the question before a click on another stack


def click(hex_name: str) -> None:
    """A click on one of the player's stacks picks it, and after the start comes the target."""
    scenario, mode = session.scenario(), session.click_mode()
    game = session.game_of(scenario)
    work().kept.pop(EARLIER_STACK, None)
    if mode == session.DRAW:
        _draw_to(scenario, hex_name)
    elif mode not in (session.TARGET, session.ANOTHER, session.START):
        edit_position(hex_name)
    elif mode == session.ANOTHER:
        _add_target(scenario, game.situation.map, hex_name)
    elif stack := _next_stack(game, scenario, hex_name):
        if scenario.start and not scenario.target and scenario.start != stack:
            work().kept[EARLIER_STACK] = {"start": scenario.start, "stack": scenario.stack, "target": stack}
        set_start(stack)
        session.change(target=None)
        session.set_click_mode(session.TARGET)
    elif mode == session.START:
        set_start(hex_name)
        session.set_click_mode(session.TARGET)
    else:
        set_target(hex_name)


def edit_position(hex_name: str) -> None:
    """A second click takes an enemy or a friend away again."""
    scenario, mode = session.scenario(), session.click_mode()
    if mode == session.CORRECT:
        if work().kept.get(session.CARRIED):
            move_carried(hex_name)
        work().kept[session.PICKED], work().kept[session.TAB] = hex_name, session.HEX_TAB
    else:
        is_on_the_map = picked_stack(scenario, session.game_of(scenario).situation.map) is not None
        friend = USUAL_STACK if is_on_the_map else scenario.units
        side, stack = (ENEMIES, session.new_enemy()) if mode == session.ENEMY else (FRIENDS, friend)
        session.place(side, hex_name, "" if stack_at(scenario, side, hex_name) else stack)


def move_carried(to_name: str | None) -> None:
    """Move the chosen counters of the picked hex, or take them off the table. The start follows its stack."""
    scenario, names = session.scenario(), work().kept.pop(session.CARRIED, [])
    game = session.game_of(scenario)
    area, hex = game.situation.map, session.hex_named(game, work().kept.get(session.PICKED))
    there = movables_in(scenario, area, hex) if hex else {}
    chosen = [there[name] for name in names if name in there]
    was_picked = picked_stack(scenario, area)
    session.change_units(dict(moved(scenario, area, chosen, area.location(to_name) if to_name else None)))
    if was_picked and not picked_stack(session.scenario(), area):
        set_start(to_name or "")


def set_start(text: str) -> None:
    scenario, fields = session.scenario(), {}
    if text.strip():
        situation = session.game_of(scenario).situation
        fields = starting_at(scenario, situation.map, situation.start(text))
    session.change(start=text.strip() or None, **fields)


def set_target(text: str) -> None:
    """Only a route can have several targets, or leave the map."""
    scenario = session.scenario()
    situation = session.game_of(scenario).situation
    if text.strip() and (scenario.move or scenario.sight):
        situation.require_playable(situation.map.location(text))
    elif text.strip():
        read_goals(situation, text)
    session.change(target=text.strip() or None)


def send_earlier_stack() -> None:
    """The click was meant as a target, though one of the player's stacks stands there."""
    earlier = work().kept.pop(EARLIER_STACK)
    session.change(start=earlier["start"], stack=earlier["stack"])
    set_target(earlier["target"])


def _draw_to(scenario: Scenario, hex_name: str) -> None:
    """A click on a hex of the player's own route takes it back to just before that hex."""
    path = session.own_path() or (scenario.start or "",)
    session.draw_own_path(path[: path.index(hex_name)] if hex_name in path else (*path, hex_name))


def _add_target(scenario: Scenario, area: Map, hex_name: str) -> None:
    """A second click on a target takes it away again."""
    if scenario.move or scenario.sight:
        set_target(hex_name)
        return
    targets = [name.strip() for name in (scenario.target or "").split(",") if name.strip()]
    set_target(", ".join(toggled(area, targets, hex_name)))


def toggled(area: Map, targets: Sequence[str], hex_name: str) -> list[str]:
    """The targets with this hex, or without it if it is among them under any of its names."""
    others = [name for name in targets if name.upper() not in map(str.upper, area.names(area.hex(hex_name)))]
    return [*targets, hex_name] if len(others) == len(targets) else others


def _next_stack(game: Game, scenario: Scenario, hex_name: str) -> str | None:
    """The location of the player's stack in a hex. If he has stacks on several floors, each click takes the next."""
    situation, area = game.situation, game.situation.map
    hex = area.hex(hex_name)
    stacks = [
        area.name(at)
        for at in (Location(hex, floor) for floor in area.cells[hex].floors)
        if at not in situation.held and any(not unit.unknown for unit in situation.friends_at.get(at, ()))
    ]
    if scenario.start in stacks:
        return stacks[(stacks.index(scenario.start) + 1) % len(stacks)]
    return stacks[0] if stacks else None
