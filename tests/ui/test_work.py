"""Undo, a fresh start, links, and the order in which a tab carries out what the player does."""

import pytest

from rules.errors import InputError, collected_notes
from ui.views.tab import Action, ControlKind, Tab
from ui.views.work import Work


def edited(work, **values):
    work.address.update(values)
    work.save()
    return work


def reopened(query):
    work = Work("asl", views=["turn"])
    work.follow(query)
    return work


def test_undo_goes_back_edit_by_edit_to_the_link_that_was_opened():
    work = edited(edited(reopened({"to": ["A1"]}), to="B2"), to="C3")
    seen = []
    while work.can_undo:
        work = reopened(work.query)
        work.undo()
        seen.append(work.address["to"])
    assert seen == ["B2", "A1"]


def test_undo_passes_over_a_change_of_view_and_keeps_a_form():
    work = edited(edited(edited(reopened({}), to="A1"), to="B2"), turn="2")
    work.kept["form"] = "half typed"
    work.undo()
    assert (dict(work.address), work.kept) == ({"to": "A1"}, {"form": "half typed"})


def test_a_fresh_start_can_be_undone_after_a_restart():
    work = reopened({"to": ["A1"]})
    work.kept["form"] = "half typed"
    work.save()
    work.start_afresh()
    later = Work("asl")
    later.resume()
    assert (dict(later.address), later.kept) == ({}, {})
    later.undo()
    assert (dict(later.address), later.kept) == ({"to": "A1"}, {"form": "half typed"})


def test_each_address_of_the_browsers_history_keeps_its_question():
    work = reopened({})
    history = [{key: list(values) for key, values in edited(work, to=target).query.items()} for target in ("A1", "B2")]
    assert [reopened({"work": query["work"]}).address["to"] for query in history] == ["A1", "B2"]


def test_an_address_from_another_computer_or_changed_by_hand_gives_its_question():
    query = edited(reopened({}), to="A1").query
    assert reopened(query | {"work": ["0123456789ab-7"]}).address["to"] == "A1"
    assert reopened(query | {"to": ["B2"]}).address["to"] == "B2"
    with collected_notes() as notes:
        assert not reopened({"work": ["0123456789ab-7"]}).address
    assert "not kept on this computer" in notes[0]


def test_a_question_too_long_for_a_link_is_kept_all_the_same():
    work = edited(reopened({}), lists="x" * 100_000)
    assert (work.link, list(work.query)) == (None, ["work"])
    assert reopened(work.query).address["lists"] == "x" * 100_000


class Form:
    """A page with a field and a button, each of which closes over what it was drawn with."""

    def __init__(self):
        self.tab, self.greeted = Tab({"asl": Work("asl")}, "asl"), []
        self.draw()

    def draw(self):
        self.tab.drawing += 1
        name = self.tab.work.address.get("name", "")
        self.tab.add_control("name", ControlKind.TYPED, self.rename, name)
        self.tab.add_control("greet", ControlKind.ACTION, lambda _: self.greeted.append(name))
        self.tab.drop_what_is_gone()

    def rename(self, name):
        self.tab.work.address["name"] = name
        if "!" in name:
            raise InputError("no shouting")

    def settle(self):
        while self.tab.queue:
            self.tab.carry_out()
            self.draw()
        return self.tab.work


@pytest.mark.parametrize("sent", [{"greet": True}, {"greet": True, "name": "Anna"}])
def test_a_click_acts_on_what_is_typed_whether_or_not_the_field_has_sent_it(sent):
    form = Form()
    form.tab.type_into("name", "Anna")
    form.tab.typing.add("name")
    form.tab.take_widgets(sent, alone=True)
    assert (form.settle().drafts, form.greeted) == ({}, ["Anna"])


def test_a_second_click_before_the_first_is_carried_out_does_nothing():
    form = Form()
    form.tab.push(Action("greet"))
    form.tab.push(Action("greet"))
    form.settle()
    assert form.greeted == [""]


def test_a_refused_text_is_kept_and_changes_nothing():
    form = Form()
    form.tab.push(Action("name", "Anna!"))
    work = form.settle()
    assert (dict(work.address), work.drafts["name"].value, work.refused) == ({}, "Anna!", {"name": "no shouting"})


@pytest.mark.parametrize(("sent", "name"), [({"name": "Old", "greet": True}, "New"), ({"name": "Old"}, "Old")])
def test_an_old_value_that_comes_along_with_a_click_is_an_echo(sent, name):
    form = Form()
    form.rename("New")
    form.draw()
    form.tab.replaced["name"] = "Old"
    form.tab.take_widgets(sent, alone=True)
    assert form.settle().address["name"] == name


def test_undo_takes_back_a_later_change_and_leaves_an_earlier_slip():
    form = Form()
    form.tab.push(Action("name", "Anna!"))
    work = form.settle()
    work.save()
    edited(work, to="A1").undo()
    assert (dict(work.address), work.refused) == ({}, {"name": "no shouting"})
    with_slip = work.query
    with collected_notes():
        work.undo()
    work.save()
    assert (work.refused, reopened(with_slip).drafts["name"].value) == ({}, "Anna!")
