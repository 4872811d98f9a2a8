"""What one browser tab has on one page: its question, what it keeps beside that, and the way back."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any
from urllib.parse import urlencode

from planner.saved_work import Draft, Saved, Step, Ticket, WorkFolder
from rules.errors import note
from ui.views.address import Address

WORK = "work"  # the key of the address that names the saved step
_LONGEST_LINK = 8000
_EXAMPLE = "example"  # in place of a ticket: Undo leads back to the page as it first opens

Query = Mapping[str, list[str]]


class Work:
    """`address` is the question, and a change to it can be undone. `kept` holds any other JSON that should outlast a
    reload, such as the open tab or a form that is not yet sent. It never goes into a link.

    The `views` are keys of the address that only choose what is shown. Undo passes over them. The `private` keys
    mean something only on this computer, and are left out of a link.
    """

    address: Address
    title: str
    kept: dict[str, Any]
    drafts: dict[str, Draft]
    _shown: Step  # as it was opened, or last saved
    _saved: Saved | None
    _is_ours: bool  # whether this tab wrote that step

    def __init__(self, page: str, views: Collection[str] = (), private: Collection[str] = ()) -> None:
        self.folder, self._views, self._private = WorkFolder(page), views, private
        self._show(Step(), None)

    def follow(self, query: Query, kept: Mapping[str, Any] | None = None) -> None:
        """Show what an address names: the saved step if this computer has it, or else the question that it holds."""
        question = Address({key: values for key, values in query.items() if key != WORK}).lists
        ticket = Ticket.read(query[WORK][-1]) if query.get(WORK) else None
        saved = self.folder.read(ticket) if ticket else None
        if saved and (not question or question == saved.step.address):
            step = saved.step
        else:
            step, saved = Step(address=question), None
            if WORK in query and not question:
                note("the work that this address names is not kept on this computer, so this is the example")
        self._show(step.model_copy(update={"kept": {**step.kept, **kept}}) if kept else step, saved)

    def resume(self) -> None:
        """Show the work that was changed last, if there is any."""
        if latest := self.folder.recent(1):
            self._show(latest[0].step, latest[0])

    def start_afresh(self) -> None:
        """The work so far stays among the recent ones."""
        before = self._ticket_for_undo()
        self._show(Step(before=before), self.folder.save(Step(before=before), None))
        self._is_ours = True

    @property
    def refused(self) -> dict[str, str]:
        """Each field whose text cannot be used, with the reason."""
        return {key: draft.error for key, draft in self.drafts.items() if draft.error}

    @property
    def can_undo(self) -> bool:
        return bool(self._shown.before or self.refused)

    def undo(self) -> None:
        """Take back the last slip or the last change, whichever is later. This adds a step, so Back brings it back."""
        ticket = Ticket.read(self._shown.before)
        earlier = self.folder.read(ticket) if ticket else None
        step = earlier.step if earlier else Step()
        if slips := [key for key in self.refused if step.drafts.get(key) != self.drafts[key]]:
            del self.drafts[slips[-1]]
            self._is_ours = False
            note("what you typed there is taken back; the browser's Back button brings it back")
        elif ticket and not earlier:
            note("the step before this one is no longer kept")
        else:
            was_afresh = earlier and not self.address  # then the earlier work goes on, as it was left
            drafts = {key: draft for key, draft in step.drafts.items() if draft.error or was_afresh}
            step = step.model_copy(update={"kept": step.kept | self.kept, "drafts": drafts})
            self._show(step, self.folder.save(step, earlier if was_afresh else self._saved))
            self._is_ours = True

    def save(self) -> None:
        """Keep whatever has changed. What cannot be undone, such as each letter typed, changes our own last step."""
        step = self._step()
        if (step.address, step.kept, step.drafts) == (self._shown.address, self._shown.kept, self._shown.drafts):
            if self._is_ours and step.title != self._shown.title:
                self._saved, self._shown = self.folder.save(step, self._saved, in_place=True), step
            return
        in_place = self._is_ours and step.address == self._shown.address
        if self._question(step) != self._question(self._shown):
            step = step.model_copy(update={"before": self._ticket_for_undo()})
        self._saved = self.folder.save(step, self._saved, in_place)
        self._shown, self._is_ours = step, True

    @property
    def query(self) -> Query:
        """The browser's address. A question that is too long for a link is left out of it."""
        question = self.address.lists if self.link is not None else {}
        return {**question, WORK: [str(self._saved.ticket)]} if self._saved else self.address.lists

    @property
    def link(self) -> str | None:
        """The question alone, for another computer, if it is short enough."""
        return self.link_with({})

    def link_with(self, instead: Query) -> str | None:
        public = {key: values for key, values in self.address.lists.items() if key not in self._private}
        text = urlencode({key: instead.get(key, values) for key, values in public.items()}, doseq=True)
        return text if len(text) <= _LONGEST_LINK else None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """An edit that fails halfway changes nothing."""
        address, kept = deepcopy(self.address.lists), deepcopy(self.kept)
        try:
            yield
        except Exception:
            self.address, self.kept = Address(address), kept
            raise

    def _show(self, step: Step, saved: Saved | None) -> None:
        self.address, self.title = Address(step.address), step.title
        self.kept, self.drafts = deepcopy(step.kept), dict(step.drafts)
        self._shown, self._saved, self._is_ours = step, saved, False

    def _step(self) -> Step:
        now = {"address": self.address.lists, "kept": self.kept, "drafts": self.drafts}
        return Step(title=self.title, before=self._shown.before, **deepcopy(now))

    def _question(self, step: Step) -> Query:
        return {key: values for key, values in step.address.items() if key not in self._views}

    def _ticket_for_undo(self) -> str:
        """The step that is being left, less the typing that has now been sent. A link is not saved until this."""
        unsent = {key: draft for key, draft in self._shown.drafts.items() if self.drafts.get(key) == draft}
        left = self._shown.model_copy(update={"drafts": unsent, "title": self.title})
        if not self._saved and left.is_empty:
            return _EXAMPLE
        if not self._saved or (self._is_ours and unsent != self._shown.drafts):
            self._saved = self.folder.save(left, self._saved, in_place=True)
        return str(self._saved.ticket)
