"""Whether some stacks may make a Human Wave, and one legal wave, impulse by impulse."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import Any

import networkx as nx

from planner.asl.fire.explain import tell_shots
from planner.asl.odds.wave import wave_odds
from planner.asl.routes.explain import readings, why_text
from planner.asl.routes.question import Question
from planner.asl.special_moves.answers import Impulse, Move, WaveStep
from planner.asl.special_moves.request import Request, priced
from rules.answers import require_legal
from rules.asl.fire.attacks import shots_at
from rules.asl.fire.targets import Target, entering
from rules.asl.map.hexes import DIRECTION_NAMES, Location
from rules.asl.mf import mf_text
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.prices import Price
from rules.asl.situation import Situation
from rules.asl.special_moves import human_wave as rules
from rules.asl.special_moves.human_wave import WAVE_MF, WAVE_MORALE_BONUS, WAVE_SIGHT_HEXES, HumanWave, Member
from rules.errors import InputError
from rules.prose import counted, listed, sentence

_MOST_UNITS = 100


def human_wave(request: Request, starts: Sequence[Location]) -> Move:
    """The wave of the friends in `starts`. One location stands for the whole chain of friends that it is in."""
    situation, name = request.question.situation, request.name
    present = _members(situation, starts)
    members = [member for member in present if not ORDINARY.holds_back(member.unit)] or present
    staying = [member for member in present if member not in members]
    left_behind = [f"{unit.name} in {name(at)} {ORDINARY.holds_back(unit)}, and stays behind." for unit, at in staying]
    facts: dict[str, Any] = {"stack": readings(tuple(dict.fromkeys(member.unit for member in members)))}
    where = listed(dict.fromkeys(name(member.start) for member in members))
    sightings = rules.sightings(situation, members)
    lines = [line for line in sightings if request.target in (None, line[1])]
    faults = [problem.message for problem in rules.member_problems(situation, members)]
    if request.target and not lines and sightings:
        faults.append(f"{name(request.target)} is no enemy that it sees within {WAVE_SIGHT_HEXES} hexes")
    if faults:
        reasons = [sentence(f"{fault} (A25.23)", [member.unit.name for member in members]) for fault in faults]
        return request.answer(
            f"The units in {where} cannot make a Human Wave.", reasons=[*reasons, *left_behind], **facts
        )

    viewer, aim = lines[0]
    wave = rules.wave_along(members, viewer, aim)
    others = ((at, tuple(unit for unit in stack if (unit, at) not in members)) for at, stack in situation.friends)
    table = replace(situation, friends=tuple((at, stack) for at, stack in others if stack))
    question = request.question._replace(situation=table, move_kind=wave)
    orders = list(_impulses(question, wave, members))
    impulses, problems = rules.play_wave(table, wave, members, orders)
    require_legal(problems, "our wave")

    arrived = sum(at in situation.enemy_locations for at in orders[-1]) if orders else 0
    return request.answer(
        f"The units in {where} may make a Human Wave at {name(aim)}: in {counted(len(orders), 'impulse')}, "
        f"{arrived} of {len(members)} enter an enemy's location.",
        allowed=True,
        targets=tuple(dict.fromkeys(name(enemy) for _, enemy in lines)),
        impulses=tuple(_explained(table, members, impulses)),
        **wave_odds(table, wave, members, impulses),
        reasons=[*_reasons(situation, wave, name(viewer)), *left_behind],
        **facts,
    )


def _members(situation: Situation, starts: Sequence[Location]) -> list[Member]:
    friends = situation.friends_at
    if empty := [start for start in starts if start not in friends]:
        raise InputError(f"a Human Wave is made of the friends on the map, and {situation.map.name(empty[0])} has none")
    if len(starts) == 1:
        chain = rules.chain_from(starts[0].hex, {at.hex for at in friends})
        starts = [at for at in friends if at.hex in chain]
    members = [Member(unit, start) for start in dict.fromkeys(starts) for unit in friends[start] if not unit.unknown]
    if not members:
        raise InputError("a Human Wave is made of real units, and these hexes hold only dummies")
    if len(members) > _MOST_UNITS:
        raise InputError(f"the wave has {len(members)} units; the most is {_MOST_UNITS}")
    return members


class _Runner:
    """One member on his own way. He takes the step that brings him closest, then the one on the cheapest way."""

    def __init__(self, question: Question, wave: HumanWave) -> None:
        self._network, self._graph = priced(question)
        self._wave, self.node = wave, 0
        goals = [node for node, at in enumerate(self._network.nodes) if at in question.situation.enemy_locations]
        backward = self._graph.reverse(copy=False)
        self._to_go = nx.multi_source_dijkstra_path_length(backward, goals, weight="mf") if goals else {}

    def at(self, node: int | None = None) -> Location:
        place = self._network.nodes[self.node if node is None else node]
        assert isinstance(place, Location)
        return place

    def range_hexes(self, node: int | None = None) -> int:
        return self._wave.aim.hex.distance_to(self.at(node).hex)

    def steps(self, left_mf: float) -> list[tuple[int, float]]:
        """The steps worth taking, best first. One that comes no closer must be straight on, or lead to an enemy."""
        ranked = []
        for to, data in self._graph[self.node].items():
            veer = abs(self._wave.across(self.at(to).hex) - self._wave.across(self.at().hex))
            whole = data["mf"] + self._to_go.get(to, inf)
            detour = self.range_hexes() > 1 and whole < inf
            if data["mf"] <= left_mf and (self.range_hexes(to) < self.range_hexes() or not veer or detour):
                ranked.append((self.range_hexes(to), whole, veer, data["mf"], to))
        return [(to, mf) for *_, mf, to in sorted(ranked)]


def _impulses(question: Question, wave: HumanWave, members: Sequence[Member]) -> Iterator[tuple[Location, ...]]:
    """Where the members are after each impulse. Nobody overstacks, which would cost the whole wave MF."""
    runners = [_Runner(question._replace(stack=(unit,), start=start), wave) for unit, start in members]
    places, left_mf = [member.start for member in members], WAVE_MF.mf
    while True:
        paid: dict[int, float] = {}
        order = sorted(range(len(members)), key=lambda index: (runners[index].range_hexes(), members[index].unit.leads))
        for index in order * len(wave.hexes):  # a unit that found no room may find some after others have left
            if index in paid:
                continue
            for to, mf in runners[index].steps(left_mf):
                tried = [*places[:index], runners[index].at(to), *places[index + 1 :]]
                if not rules.crowd_charge(question.situation, members, tried, tried[index]):
                    places, paid[index], runners[index].node = tried, mf, to
                    break
        if not paid:
            return
        left_mf -= max(paid.values())
        yield tuple(places)


def _explained(situation: Situation, members: Sequence[Member], impulses: Sequence[rules.Impulse]) -> Iterator[Impulse]:
    name = situation.map.name
    before, total = tuple(member.start for member in members), 0.0
    for number, impulse in enumerate(impulses, 1):
        groups: dict[tuple[Location, Location, Price | None], list[str]] = defaultdict(list)
        for member, origin, to, price in zip(members, before, impulse.places, impulse.prices, strict=True):
            groups[origin, to, price].append(member.unit.name)
        steps = tuple(
            WaveStep(units=tuple(units), start=name(origin), to=name(to), mf=price.mf, why=why_text(price.charges))
            for (origin, to, price), units in groups.items()
            if price
        )
        entered = [entering(situation, origin, to, price) for origin, to, price in groups if price]
        notes = list(dict.fromkeys(note for target in entered for note in _at_entry(situation, target)))
        if waiting := {name(to): None for _, to, price in groups if not price and to not in situation.enemy_locations}:
            notes.insert(0, f"Units in {listed(waiting)} stay: no step closer has both room and the MF for it.")
        before, total = impulse.places, total + impulse.mf
        yield Impulse(impulse=number, mf=impulse.mf, total=total, steps=steps, notes=tuple(notes))


def _at_entry(situation: Situation, target: Target) -> list[str]:
    name = situation.map.name(target.location)
    if target.location in situation.enemy_locations:
        return [f"Mark {name} CC. A lone man there is overrun with no check and no doubling."]
    return [f"At {name}, {shot.why}." for shot in tell_shots(situation, shots_at(situation, target))]


def _reasons(situation: Situation, wave: HumanWave, viewer: str) -> list[str]:
    guards = "none guards prisoners" if situation.rules.wave_counts_on_average else "none is Guards"
    sides = "; a side hex may be entered only if it holds an enemy" if len(wave.forward) == 2 else ""
    return [
        f"The line from {viewer} to {situation.map.name(wave.aim)} sets the direction: forward is "
        f"{listed((DIRECTION_NAMES[direction] for direction in wave.forward), 'or')}{sides}.",
        f"Each unit has {mf_text(WAVE_MF.mf)} MF and +{WAVE_MORALE_BONUS} morale, and all pay the "
        "dearest step of each impulse. One enemy fires at one hex once an impulse (A25.23).",
        f"The map cannot show the rest, so check it: the units are Soviet, Japanese or Chinese, unmoved and in good "
        f"order; {guards}, and none is cavalry.",
        "This is one legal wave, not proved the best.",
    ]
