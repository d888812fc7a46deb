"""The line under the prompts, with what goes with them. What is not in use takes one button."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.equipment.documents import DocumentDialog
from ui.screens.experiments.equipment.fillings import PlaceholdersDialog
from ui.screens.experiments.equipment.reply_fields import ReplyFieldsDialog
from ui.screens.experiments.equipment.tools import PastedToolsDialog, ToolDialog
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, Choice, button, column, label, menu_button, refill, row, say
from ui.widgets.notices import Banner, JobBar
from workbench.bin import PartOfDesign, RemovedDocument, RemovedSchema, RemovedTool
from workbench.chat import Tool
from workbench.documents import DOCUMENT_SUFFIXES
from workbench.experiments.design import (
    AttachedDocument,
    Design,
    blanks_of,
    document_checks,
    keep_file,
    likely_tool_check,
    own_descriptions,
    schema_checks,
    tools_of,
    variants_without_documents,
    with_document,
    with_document_check,
    with_documents_given,
    with_reply_schema,
    without_document,
    without_tool,
)
from workbench.experiments.forecast import document_in_figures
from workbench.grading import Measure
from workbench.system import Progress, UserError, count, listing, shorten

_ATTACHING = "A policy or a manual, as PDF, Word, Markdown or text. You can also drop it here"
_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".parquet"}
_MOST_CHIPS = 2


class EquipmentBar(QWidget):
    """`flush` saves the step's own edits before a change, and `changed` has it show the design anew."""

    def __init__(self, desk: Desk, draft: Draft, flush: Callable[[], object], changed: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self._workspace = desk.workspace
        self._draft = draft
        self._flush = flush
        self._changed = changed
        self.banner = Banner()
        self._reach = Banner(closable=False)
        attach = button("Attach a document", self._choose_files, picture="paperclip", about=_ATTACHING)
        self._bar = JobBar(attach)
        self._chips = row(spacing=4)
        self._in_use = label(look="small", wrap=False)
        self._values = button("Values…", self.ask_for_values, "quiet", about="What stands for each placeholder")
        more = menu_button("Tools and JSON", self._choices, "quiet")
        line = row(attach, self._chips, STRETCH, self._values, self._in_use, more)
        self.setLayout(column(self.banner, self._reach, self._bar, line, spacing=6))

    def refresh(self) -> None:
        sheet = self._draft.sheet
        design = sheet.design
        dataset = self._draft.dataset
        refill(self._chips, self._document_chips(design.documents))
        tools = tools_of(design, design.variants)
        in_use = [count(len(tools), "tool")] if tools else []
        if design.reply_schema is not None:
            in_use.append("Replies in JSON")
        say(self._in_use, " · ".join(in_use))
        if not design.documents:
            self._reach.hide()

        def look(_: Progress) -> tuple[bool, list[str]]:
            lacking = variants_without_documents(self._workspace, design) if design.documents else []
            has_blanks = not sheet.pasted and bool(blanks_of(sheet, dataset))  # pasted ones have the next step for it
            return has_blanks, [variant.name for variant in lacking]

        def show(found: tuple[bool, list[str]]) -> None:
            has_blanks, lacking = found
            self._values.setVisible(has_blanks)
            self._show_reach(design, lacking)

        if sheet.pasted:
            self._values.hide()
        self._desk.jobs.start(self, look, show, replaces="equipment")

    def ask_for_values(self) -> None:
        self._flush()
        PlaceholdersDialog(self, self._draft, self._changed).open()

    def take_dropped(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path.suffix.lower() in _TABLES:
                step = "Inputs" if self._draft.is_pasted else "Data"
                self.banner.problem(f"{path.name} is a table. If it holds your inputs, import it in the step {step}.")
                return
        self._attach(paths)

    def _choose_files(self) -> None:
        self._attach(dialogs.files_to_open(self, "Attach a document", "Documents", [*DOCUMENT_SUFFIXES, ".doc"]))

    def _attach(self, paths: Sequence[Path], refusals: Sequence[str] = ()) -> None:
        """One by one, so that a file which cannot be read keeps out no other."""
        if not paths:
            if refusals:
                self._desk.jobs.cancel(self, "figures")
                self.banner.problem("\n".join(refusals))
            return
        id = self._draft.id
        work = partial(keep_file, self._workspace, paths[0], self._draft.design.documents)

        def add(document: AttachedDocument) -> None:
            if self._draft.id == id:  # another design may have been opened meanwhile
                self._add(document)
                self._attach(paths[1:], refusals)

        def refuse(error: UserError) -> None:
            self._attach(paths[1:], [*refusals, str(error)])

        self._desk.jobs.start(self, work, add, on_error=refuse, bar=self._bar)

    def _add(self, document: AttachedDocument) -> None:
        self._flush()
        is_first = not self._draft.design.documents
        self._draft.replace(with_document(self._draft.design, document))
        self._changed()
        if is_first and self._draft.is_pasted:
            self._use(with_document_check(self._draft.design))
        self._tell_of(document)

    def _tell_of(self, document: AttachedDocument) -> None:
        design = self._draft.design

        def tell(figures: str) -> None:
            if self._draft.design.documents != design.documents:
                return
            offers = [] if document_checks(design) else [("Check replies against it", self._check_documents)]
            if document.warning:
                self.banner.caution(f"{figures} {document.warning}", *offers)
            elif offers:
                self.banner.note(figures, *offers)
            else:
                self.banner.note(f"{figures} Every reply will be checked against it.")

        self._desk.jobs.start(
            self, lambda _: document_in_figures(self._workspace, design, document), tell, replaces="figures"
        )

    def _check_documents(self) -> None:
        self._use(with_document_check(self._draft.design))
        self.banner.note("Added a measure: a judge will check every reply against the documents.")

    def _document_chips(self, documents: Sequence[AttachedDocument]) -> list[QWidget]:
        choices = [(shorten(document.name, 26), partial(self._show, document)) for document in documents]
        if len(choices) > _MOST_CHIPS:
            return [menu_button(count(len(choices), "document"), lambda: choices, "chip")]
        return [button(name, show, "chip", about="Shows its text, its size and its price") for name, show in choices]

    def _show_reach(self, design: Design, lacking: Sequence[str]) -> None:
        """`lacking` are the variants that have no place for the documents."""
        asked = [variant for variant in design.variants if not variant.recorded]
        what = "the document" if len(design.documents) == 1 else "the documents"
        whom = {1: "the prompt", 2: "both prompts"}.get(len(asked), "all prompts")
        give = (f"Give {'it' if len(design.documents) == 1 else 'them'} to {whom}", self._give)
        if not lacking:
            self._reach.hide()
        elif len(lacking) < len(asked):
            self._reach.caution(f"Not every prompt gets {what}: {shorten(listing(lacking), 80)} will not.", give)
        elif design.needs_judge:
            self._reach.caution(f"Only the judge sees {what}. The model that answers does not.", give)
        else:
            self._reach.caution(f"Nothing reads {what} yet: no prompt has a place for it, and no judge is asked.", give)

    def _give(self) -> None:
        self._flush()
        before = self._draft.sheet
        self._draft.put(with_documents_given(self._workspace, before))
        after = self._draft.sheet
        self._changed()

        def undo() -> None:
            self._flush()
            if self._draft.is_pasted:
                self._keep_from_prompts()
            elif self._draft.design.variants == after.design.variants:
                self._use(self._draft.design.but(variants=before.design.variants))
            else:
                raise UserError("The prompts have been edited since. Delete {{ documents }} from them by hand.")

        def figures(_: Progress) -> str:
            documents = after.design.documents
            return document_in_figures(self._workspace, after.design, documents[0]) if len(documents) == 1 else ""

        def tell(said: str) -> None:
            self.banner.note(
                f"What you attached now follows each prompt's instructions. {said}".strip(), ("Undo", undo)
            )

        self._desk.jobs.start(self, figures, tell, replaces="figures")

    def _keep_from_prompts(self) -> None:
        self._draft.put(self._draft.sheet.but(pasted=self._draft.pasted.but(ends_with_documents=False)))
        self._changed()

    def _show(self, document: AttachedDocument) -> None:
        self._flush()
        dialog = DocumentDialog(self, self._desk, self._draft.design, document, self._remove_document)
        if self._draft.is_pasted and self._draft.pasted.ends_with_documents:
            dialog.banner.note("The prompts end with the documents.", ("Only for the judge", self._keep_from_prompts))
        dialog.open()

    def _remove_document(self, document: AttachedDocument) -> None:
        design = self._draft.design
        checks = document_checks(design) if len(design.documents) == 1 else []
        self._remove(without_document(design, document), RemovedDocument(document=document, checks=checks))

    def _choices(self) -> list[Choice | None]:
        self._flush()
        design = self._draft.design
        tools = tools_of(design, design.variants)
        has_schema = design.reply_schema is not None
        return [
            *((f"Edit {tool.name}…", partial(self._edit_tool, tool)) for tool in tools),
            ("Add a tool…", lambda: ToolDialog(self, design, self._use_tools).open()),
            ("Paste tools as JSON…", lambda: PastedToolsDialog(self, design, self._use_tools).open()),
            None,
            (f"{'Edit' if has_schema else 'Define'} the reply's fields…", self._edit_fields),
        ]

    def _edit_tool(self, tool: Tool) -> None:
        ToolDialog(self, self._draft.design, self._use_tools, old=tool, remove=self._remove_tool).open()

    def _use_tools(self, design: Design) -> None:
        self._use(design)
        names = [tool.name for tool in tools_of(design, design.variants)]
        said = f"The model is offered {shorten(listing(names), 120)}."
        dataset = self._draft.dataset
        check = likely_tool_check(dataset.columns if dataset else [], names)
        if any(measure.kind == check.kind for measure in design.measures):
            self.banner.note(said)
        elif check.fields_read:
            self.banner.note(said, ("Check its calls against my data", partial(self._check_calls, check)))
        else:
            self.banner.note(f"{said} To score its calls, add the measure “{check.title}”.")

    def _check_calls(self, check: Measure) -> None:
        self._use(self._draft.design.with_measure(check))
        self.banner.note(f"Added a measure. {check.meaning}")

    def _remove_tool(self, tool: Tool) -> None:
        design = self._draft.design
        removed = RemovedTool(tool=tool, descriptions=own_descriptions(design, tool))
        self._remove(without_tool(design, tool.name), removed)

    def _edit_fields(self) -> None:
        ReplyFieldsDialog(self, self._draft.design, self._use_fields, self._remove_fields).open()

    def _use_fields(self, design: Design) -> None:
        self._use(design)
        checked = " Every reply will be checked for them." if schema_checks(design) else ""
        self.banner.note(f"The model is told to answer with these fields.{checked}")

    def _remove_fields(self) -> None:
        design = self._draft.design
        assert design.reply_schema is not None
        removed = RemovedSchema(reply_schema=design.reply_schema, was_checked=bool(schema_checks(design)))
        self._remove(with_reply_schema(design, None, is_checked=False), removed)

    def _remove(self, without: Design, removed: PartOfDesign) -> None:
        def put_back() -> None:
            self._flush()
            self._use(removed.added_to(self._draft.design))

        self._use(without)
        self.banner.note(f"Removed “{removed.name}”.", self._draft.put_in_bin(removed, put_back))

    def _use(self, design: Design) -> None:
        self._draft.replace(design)
        self._changed()
