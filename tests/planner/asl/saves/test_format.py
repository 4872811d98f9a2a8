"""The container, the splitting, the log, and the limits."""

import io
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.asl.saves.opening import open_save, read_scenario
from planner.asl.saves.vassal import container, limits, replay, splitting
from planner.asl.saves.vassal.splitting import nested_items, split
from rules.errors import InputError
from tests.support.archives import farm, zipped
from tests.support.saves import (
    ESC,
    SCRAMBLINGS,
    Counter,
    Layer,
    Save,
    SavedBoard,
    at,
    join,
    leader,
    marker,
    nest,
    opened,
    packed,
    squad,
    weapon,
)

# An item that ends in a backslash cannot be told from an escaped separator, in VASSAL either.
ITEMS = st.lists(st.text("ab;\t\\'", max_size=6).map(lambda text: text.rstrip("\\")), min_size=1, max_size=6)


def one_squad():
    save = Save(SavedBoard("village"))
    save.put("H5", squad("ge"))
    return save


def refusal(content):
    with pytest.raises(InputError) as refused:
        open_save(content, "game.vsav", "german")
    assert str(refused.value).startswith("game.vsav: ")
    return str(refused.value)


@settings(max_examples=60)
@given(ITEMS)
def test_splitting_undoes_joining(items):
    assert split(join(items, ";"), ";") == items


@settings(max_examples=60)
@given(ITEMS)
def test_nested_traits_are_read_in_one_pass(items):
    items[-1] = "piece" + items[-1].replace("\t", "")
    assert nested_items(nest(items)) == items


def test_backslashes_are_not_doubled():
    assert split(r"a\\\;b;c\d", ";") == [r"a\\;b", r"c\d"]


@pytest.mark.parametrize("scrambling", SCRAMBLINGS)
def test_every_scrambling_with_and_without_the_zip(scrambling, tmp_path):
    content = one_squad().content(scrambling)
    bare = zipfile.ZipFile(io.BytesIO(content)).read("savedGame")
    for name, form in (("game.vsav", content), ("renamed.zip", content), ("bare", bare)):
        (tmp_path / name).write_bytes(form)
        assert [(each.at, each.stack) for each in read_scenario(tmp_path / name).friends] == [("H5", "4-6-7")]


def test_names_are_utf_8():
    save = one_squad()
    save.put("H6", marker("Żółć à 😀"))
    assert "Żółć à 😀 in H6" in opened(save).warnings[0]


def test_a_log_is_played_to_its_end():
    save = Save(SavedBoard("village"))
    _, rifles, gun, sergeant = save.put("H5", squad("ge"), weapon("ge", "LMG"), leader("ge"))
    _, doomed, other = save.put("J5", squad("ge", "4-4-7"), squad("ge", "5-4-8"))
    whole, _ = save.put("K5", squad("ge", "8-3-8"))
    _, captured = save.put("L5", squad("ge", "4-3-6", "Csq"))
    save.move(rifles, "I5")
    save.move(sergeant, "I5")  # to the bottom
    save.move(gun, "I5", onto=rifles)
    save.log("CHAT a roll", f"-/{doomed}", "UNDO\ttrue", "UNDO\tfalse")
    save.change(other, squad("ge", "5-4-8").broken("ge/ges8b"))
    save.move(whole, "K6")
    save.move(captured, (1, 1), window="Casualties")
    save.log(join(["+", "77", marker("Pin").type(), marker("Pin").state(0, 0, "null")], "/"))
    save.move("77", "I5", onto=gun)
    answer = opened(save)
    assert {each.at for each in answer.counters} == {"I5", "J5", "K6"}
    assert at(answer, "I5") == ["friend leader 9-1 pinned", "friend squad 4-6-7 pinned + LMG"]
    assert at(answer, "J5") == ["friend squad 5-4-8 broken"]


def test_a_changed_stack_takes_its_counters_from_other_stacks():
    save = Save(SavedBoard("village"))
    stack, rifles = save.put("H5", squad("ge"))
    _, gun = save.put("J5", weapon("ge", "MMG"))
    save.log(join(["D", stack, join(["Main Map", *save.pixel("H7"), rifles, gun], ";")], "/"))
    assert [(each.at, each.carries) for each in opened(save).counters] == [("H7", ("MMG",))]


def test_a_counter_in_no_stack_lies_at_its_own_pixel_and_old_files_call_the_map_map0():
    save = Save(SavedBoard("village"))
    save.commands.append(join(["+", "1", squad("ge").type(), squad("ge").state(*save.pixel("C3"), "Map0")], "/"))
    assert at(opened(save), "C3") == ["friend squad 4-6-7"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"version: 1", "not a game that VASL has saved"),
        (farm().archive(), "holds no saved game"),
        (one_squad().content()[:200], "cut short"),
        (packed(one_squad().text().replace("end_save", "")), "cut short"),
        (b"!VCSKa7zz", "cannot be unscrambled"),
        (b"!VOXZ\0" + lzma.compress(b"begin_save")[:-9], "cut short"),
        (Save(module="Paths of Glory").content(), "module 'Paths of Glory', and only VASL's"),
        (f"begin_save{ESC}MapBoardPicker\tEurope\t0\t0{ESC}end_save".encode(), "another VASSAL module"),
        (zipped({"savedGame": "begin_save", "moduledata": "<data"}), "name of its module"),
        (packed(one_squad().text().replace("Main Map;793", "Main Map;x")), "not a pair of numbers"),
        (Save(SavedBoard("../village")).content(), "board's name cannot be read"),
        (Save(SavedBoard("village"), SavedBoard("town")).content(), "two of its boards lie in one place"),
        (Save(SavedBoard("village", crop=(0, 0, 0, 0))).content(), "nothing is left"),
        (Save(SavedBoard("village", more=("ZOOM", "nan"))).content(), "zoom cannot be read"),
        (Save(SavedBoard("village", more=("OVR", "o5"))).content(), "overlay's name or hexes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(content, words):
    assert words in refusal(content)


def test_the_size_of_the_file_is_limited():
    assert "larger than 20 MB" in refusal(bytes(limits.MOST_FILE_BYTES + 1))


@pytest.mark.parametrize("scrambling", ["plain", "xz"])
def test_the_unpacked_size_is_limited(scrambling, monkeypatch):
    monkeypatch.setattr(container, "MOST_UNPACKED_BYTES", 10_000)
    text = one_squad().text() + ESC
    assert open_save(packed(text.ljust(10_000), scrambling), "game.vsav").counters
    assert "unpacks to more than 0.01 MB" in refusal(packed(text.ljust(10_001), scrambling))


def test_nesting_is_limited(monkeypatch):
    def nested(depth):
        return packed(one_squad().text() + ESC + "CHAT a" + "\\" * depth + ESC + "CHAT b")

    assert open_save(nested(limits.MOST_NESTING), "game.vsav").counters
    assert "nested more than 100 deep" in refusal(nested(limits.MOST_NESTING + 1))
    assert "nested more than 100 deep" in refusal(nested(1_000_000))
    monkeypatch.setattr(splitting, "MOST_SPLIT_CHARACTERS", 5000)
    assert "too deep for their size" in refusal(nested(limits.MOST_NESTING))


def test_counters_commands_stacks_and_traits_are_limited(monkeypatch):
    save = one_squad()
    save.put("H6", Counter("tall", layers=(Layer(("",)),) * limits.MOST_TRAITS))
    assert "more than 300 traits" in refusal(save.content())
    assert "more than 200,000 commands" in refusal(packed(one_squad().text() + ESC * limits.MOST_COMMANDS))
    save = one_squad()
    save.put("H6", *[marker("Pin")] * (limits.MOST_IN_STACK + 1))
    assert "a stack has more than 500 counters" in refusal(save.content())
    monkeypatch.setattr(replay, "MOST_COUNTERS", 2)
    save = one_squad()
    save.put("H6", squad("ge"))
    assert len(opened(save).counters) == 2
    save.put("H7", squad("ge"))
    assert "more than 2 counters" in refusal(save.content())
