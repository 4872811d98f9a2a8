"""One browser tab: its work on each page, and what the player does there, taken in order and once.

Streamlit calls a widget's callback with whatever the last drawing of the page knew, and may break it off halfway. So a
callback here only notes its key. The actions wait in a queue, and each is carried out by the control as it was drawn
after the action before it. Nothing in this module calls Streamlit, so nothing here is ever broken off.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from planner.saved_work import Draft
from rules.errors import InputError, RefereeError
from ui.views.work import Query, Work


class ControlKind(Enum):
    TYPED = auto()  # text, a number or a table: what is refused stays in it
    CHOICE = auto()  # what is refused is put back
    ACTION = auto()  # a button, a click on a drawing, or an upload


class Control(NamedTuple):
    kind: ControlKind
    act: Callable[[Any], object]
    shown: Any
    drawn_at: int


class Action(NamedTuple):
    key: str
    value: Any = None


class Message(NamedTuple):
    text: str
    is_problem: bool = False


@dataclass
class Bar:
    """What a view gives the bar at the top of the page, anew in each drawing."""

    open_panel: Callable[[], object] | None = None  # draws the file field under Open
    save_panels: list[Callable[[], object]] = field(default_factory=list)  # each draws buttons under Save
    to_print: Callable[[], str] | None = None  # makes a page of HTML
    undo: Callable[[], object] | None = None  # only for a view that keeps a history of its own
    in_link: dict[str, list[str]] = field(default_factory=dict)  # what a link has in place of these keys of the address


@dataclass
class Tab:
    works: dict[str, Work] = field(default_factory=dict)
    page: str = ""
    controls: dict[str, Control] = field(default_factory=dict)
    drawing: int = 0  # counts the drawings of the page
    changed_at: int = 0  # the first drawing that knows of the last action
    touched: list[str] = field(default_factory=list)  # the widgets whose callbacks have run
    queue: deque[Action] = field(default_factory=deque)
    typing: set[str] = field(default_factory=set)  # the fields whose drafts the browser already shows
    typed_late: set[str] = field(default_factory=set)  # the pages left, whose last letters are not yet saved
    replaced: dict[str, Any] = field(default_factory=dict)  # what a widget held before we gave it another value
    appearing: set[str] = field(default_factory=set)  # the controls that the last drawing did not have
    appeared_at: dict[str, float] = field(default_factory=dict)
    untouched: dict[str, Any] = field(default_factory=dict)  # the widgets not yet used, with the values we gave them
    received: float = 0  # the number of the browser's last event
    messages: list[Message] = field(default_factory=list)
    out_of_date: list[str] = field(default_factory=list)  # why the answer on the screen is an earlier one
    to_print: str = ""
    bar: Bar = field(default_factory=Bar)
    address: Query | None = None  # the browser's, as far as we know
    gone_to: Query | None = None  # where the browser's Back or Forward has just led
    arrived_at: Query = field(default_factory=dict)  # what the page's bare address showed
    is_drawing: bool = False
    notes: list[str] = field(default_factory=list)  # on the input, since the last were told
    memory: dict[str, Any] = field(default_factory=dict)  # answers and searches, which are not saved

    @property
    def work(self) -> Work:
        return self.works[self.page]

    def add_control(self, key: str, kind: ControlKind, act: Callable[[Any], object], shown: Any = None) -> None:
        if key not in self.controls or self.controls[key].drawn_at < self.drawing - 1:
            self.appearing.add(key)
        self.controls[key] = Control(kind, act, shown, self.drawing)

    def is_drawn(self, key: str) -> bool:
        return key in self.controls and self.controls[key].drawn_at == self.drawing

    def take_widgets(self, values: Mapping[str, Any], alone: bool) -> None:
        """Queue the touched widgets, the fields first. They are `alone` if the browser sent no event of our own.

        With every action the browser sends all its widgets, also one that we have just given another value. Its old
        value is then an echo, and not the player's doing, unless it is all that came.
        """
        echoes = [key for key in values if key in self.replaced and values[key] == self.replaced[key]]
        if alone and len(values) == 1:
            echoes = []
        if values or not alone:
            self.replaced = {key: self.replaced[key] for key in echoes}
        touched = [key for key in values if key not in echoes and key in self.controls]
        for key in sorted(touched, key=lambda key: self.controls[key].kind is ControlKind.ACTION):
            self.push(Action(key, values[key]))
        self.touched.clear()

    def type_into(self, key: str, value: Any) -> None:
        """Keep what is in a field now, though it is not yet sent."""
        control = self.controls.get(key)
        if control is None or control.kind is ControlKind.TYPED:
            self.work.drafts[key] = Draft(value=value, base=control.shown if control else None)

    def push(self, action: Action) -> None:
        """A click acts on what is in the fields now, so whatever is typed and not yet sent goes before it."""
        control = self.controls.get(action.key)
        if control and control.kind is ControlKind.TYPED:
            self.type_into(*action)
            self.send_drafts([action.key])
        elif action not in self.queue:  # a second click, before the first has been carried out
            self.send_drafts([key for key in self.work.drafts if key in self.typing])
            self.queue.append(action)

    def send_drafts(self, keys: Iterable[str]) -> None:
        for key in keys:
            action = Action(key, self.work.drafts[key].value)
            if not self.work.drafts[key].error and action not in self.queue:
                self.queue.append(action)

    def carry_out(self) -> None:
        """The next action that changes anything. Those after it wait for the page to be drawn again."""
        while self.queue:
            control = self.controls.get(self.queue[0].key)
            if control is None or control.drawn_at < self.changed_at:
                return
            key, value = self.queue.popleft()
            sent = self.work.drafts.get(key)
            if sent and sent.value == value:
                del self.work.drafts[key]
            if control.kind is ControlKind.ACTION or value != control.shown:
                self._act(key, control, value)
                self.note_change()

    def note_change(self) -> None:
        self.changed_at = self.drawing + 1

    def drop_what_is_gone(self) -> None:
        """After a whole drawing: an action whose control is no longer there cannot be carried out."""
        while self.queue and not self.is_drawn(self.queue[0].key):
            self.queue.popleft()
        self.controls = {key: control for key, control in self.controls.items() if self.is_drawn(key)}
        self.typing &= self.controls.keys()
        self.appearing.clear()

    def _act(self, key: str, control: Control, value: Any) -> None:
        try:
            with self.work.all_or_nothing():
                control.act(value)
        except InputError as error:
            if control.kind is ControlKind.TYPED:
                self.work.drafts.setdefault(key, Draft(value=value, base=control.shown, error=str(error)))
            else:
                self.messages.append(Message(str(error), is_problem=True))
        except RefereeError as error:
            self.messages.append(Message(f"this is a fault in Wargame Planner, and nothing has changed: {error}", True))


current_tab: ContextVar[Tab] = ContextVar("tab")


def tab() -> Tab:
    """The tab that this thread is drawing."""
    return current_tab.get()


def work() -> Work:
    return tab().work


def tell(text: str) -> None:
    """Leave a message, which stays until the player's next action."""
    if Message(text) not in tab().messages:
        tab().messages.append(Message(text))
