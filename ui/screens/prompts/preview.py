"""A template filled in with a real row."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, label, row, say
from ui.widgets.texts.marked_text import MarkedText
from workbench.chat import Conversation
from workbench.experiments.design import DOCUMENTS, Design, Filler, Variant, text_of
from workbench.experiments.plan import item_maker, laddered_fields
from workbench.prompts import Template, check, fields_used
from workbench.store import Dataset, Entry
from workbench.system import Progress, UserError, count
from workbench.tasks import ItemMaker, TaskName

_LONGEST = 20_000  # characters
_NO_DOCUMENTS_YET = "[The documents that you attach in an experiment]"


class Preview(QWidget):
    """Shows what would be sent for one row of the data."""

    fields_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._template = Template()
        self.position = 0
        self.shows_tone = True
        self._entry: Entry[Dataset] | None = None
        self._task: TaskName | None = None
        self._maker: ItemMaker | None = None
        self._ladder: Variant | None = None
        self._laddered: list[dict[str, Any]] = []  # shown in place of the rows
        self._design: Design | None = None  # whose values and documents fill the template
        self.text = MarkedText("Preview")
        self._note = label(look="small")
        self._place = label(look="small", wrap=False)
        self._back = button("", lambda: self._step(-1), "quiet", "chevron-left", "Previous row")
        self._on = button("", lambda: self._step(1), "quiet", "chevron-right", "Next row")
        top = row(label("Preview", "heading", wrap=False), STRETCH, self._back, self._place, self._on, spacing=0)
        self.setLayout(column(top, (self.text, 1), self._note, spacing=4))

    @property
    def target(self) -> str | None:
        return self._entry.body.roles.target if self._entry else None

    @property
    def fields(self) -> list[str]:
        """Those worth offering."""
        columns = self._maker.field_names() if self._maker else []
        design = self._design or Design()
        attached = [DOCUMENTS] if design.documents else []
        values = [name for name in design.values if name.isidentifier()]
        return list(dict.fromkeys([*columns[:1], *attached, *columns[1:], *values]))

    @property
    def known(self) -> list[str] | None:
        """All that a template may use, or None with no data. Outside an experiment, documents may yet be attached."""
        if self._maker is None:
            return None
        design = self._design
        if design is None:
            return [*self._maker.known_fields(), DOCUMENTS]
        return [*self._maker.known_fields(), *self.fields]

    @property
    def filler(self) -> Filler:
        design = self._design or Design(task="open", matches_columns=False)
        return Filler(design, self._entry.body if self._entry else None)

    def set_design(self, design: Design | None) -> None:
        self._design = design

    def set_data(self, id: int | None, task: TaskName | None = None) -> None:
        workspace = self._desk.workspace
        entry = workspace.datasets.find(id)
        if entry and (entry, task) == (self._entry, self._task):
            return
        self._entry = entry
        self._task = task
        self.position = 0
        self._desk.jobs.cancel(self, "fields")
        self._set_maker(None)
        if entry:

            def work(_: Progress) -> ItemMaker:
                return item_maker(workspace, entry, task or entry.body.task)[0]

            self._desk.jobs.start(self, work, self._set_maker, on_error=self._show_problem, replaces="fields")

    def set_ladder(self, variant: Variant | None) -> None:
        def show(fields: list[dict[str, Any]]) -> None:
            self._laddered = fields
            self.position = self.position if self.position < len(fields) else 0
            self.show_template(self._template)

        self._ladder = variant
        self._laddered = []
        entry = self._entry
        maker = self._maker
        self._desk.jobs.cancel(self, "ladder")
        if variant and entry and maker:
            facts = self._desk.workspace, entry.id, maker, variant
            self._desk.jobs.start(self, lambda _: laddered_fields(*facts), show, replaces="ladder")

    def show_template(self, template: Template) -> None:
        self._template = template
        maker = self._maker
        entry = self._entry
        position = self.position
        laddered = self._laddered
        rows = len(laddered) or (entry.body.rows if entry else 0)
        self._place.setText(f"Row {position + 1:,} of {rows:,}" if rows else "")
        self._back.setEnabled(position > 0)
        self._on.setEnabled(position < rows - 1)
        self._desk.jobs.cancel(self, "render")
        template = self.filler.wording(template)
        documents = self._design.documents if self._design else []
        broken = any(check(part, self.known, None, template.dialect) for part in (template.system, template.user))
        if broken or (not maker and fields_used(template.text) - {DOCUMENTS}):
            self.text.clear()
            without_data = "" if entry else "Add data to see it on a real row."
            say(self._note, "Correct the template to see it." if broken else without_data, "small")
            return
        workspace = self._desk.workspace
        renderer = self._desk.services.renderer

        def render(_: Progress) -> Conversation:
            fields: dict[str, Any] = {}
            if laddered:
                fields = laddered[position]
            elif entry and maker and (cells := workspace.datasets.page(entry.id, position, 1)):
                fields = maker.make("", cells[0]).fields_for(template)
            if DOCUMENTS in fields_used(template.text) and (documents or DOCUMENTS not in fields):
                fields = fields | {DOCUMENTS: text_of(workspace, documents) or _NO_DOCUMENTS_YET}
            return renderer.render(template, [fields])[0]

        self._desk.jobs.start(self, render, self._show_prompt, on_error=self._show_problem, replaces="render")

    def _set_maker(self, maker: ItemMaker | None) -> None:
        self._maker = maker
        self.set_ladder(self._ladder)
        self.fields_changed.emit()

    def _step(self, by: int) -> None:
        self.position += by
        self.show_template(self._template)

    def _show_prompt(self, prompt: Conversation) -> None:
        shown = prompt.shown
        self.text.setPlainText(shown[:_LONGEST] + "…" * (len(shown) > _LONGEST))
        counts = f"{count(prompt.words, 'word')}, about {count(prompt.tokens, 'token')}"
        scorer = self._desk.services.scorer
        say(self._note, counts, "small")
        if not self.shows_tone:
            return
        if len(prompt.text) > _LONGEST:
            return  # its tone would be that of the documents
        self._desk.jobs.start(
            self,
            lambda progress: scorer.read([prompt.text], progress)[0].score,
            lambda score: say(self._note, counts if score is None else f"{counts}. Filled in, it scores {score:.2f}."),
            on_error=lambda _: None,  # the gauge says what is wrong
            replaces="render",
        )

    def _show_problem(self, error: UserError) -> None:
        self.text.clear()
        say(self._note, str(error), "bad")
