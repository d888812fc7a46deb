"""The library of templates."""

import re
from functools import partial

from ui.desk import Desk
from ui.screens.prompts.compare import CompareDialog
from ui.screens.prompts.history_page import HistoryPage
from ui.screens.prompts.recipes import RecipeDialog
from ui.screens.prompts.studio import Studio
from ui.screens.prompts.try_panel import Previewed, TryPanel
from ui.screens.screen import LibraryScreen
from ui.widgets.basics import Choice, button, column, holding, label, menu_button, named, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Checklist, Picker
from ui.widgets.notices import empty_state
from ui.widgets.small_screens import Pages, scrolling_if_cramped
from workbench.assistants import latest_design_with
from workbench.experiments.design import Design, Variant, pasted_text
from workbench.grading import word_count
from workbench.prompts import Template, fields_used
from workbench.starters import (
    comparison_from_prompt,
    design_of_prompts,
    design_with_belongings,
    goes_on_as_pasted,
    new_comparison,
)
from workbench.store import Entry
from workbench.studies.search import search_for_a_prompt
from workbench.studies.trim import trim_for_a_prompt
from workbench.system import UserError, count, moment
from workbench.tasks import TASKS, ItemMaker

_MOST_VERSIONS = 8  # in the menu; the dialog has them all
_HISTORY = "History"
_EDIT = "Edit the text"


class PromptsScreen(LibraryScreen):
    """Lists the workspace's prompts. One that was pasted opens on its history, and a template in the studio."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Prompts", desk.workspace.templates, _describe)
        self._id = 0
        self._is_owners = False  # it was pasted, and tone is not its subject
        self._data = Picker("Data for the preview", lambda: self.studio.preview.set_data(self._data.value))
        self._trying = TryPanel(desk, self._previewed)
        data = row(label("Data", "soft", wrap=False), (self._data, 1))
        self.studio = Studio(desk, self._save, data, self._trying.controls)
        self.studio.forked.connect(self._add_copy)
        self.history = HistoryPage(desk, self.banner, self.bar, self.library.reload)
        self._editor = holding(column((scrolling_if_cramped(self.studio), 3), (self._trying, 2)))
        self._parts = Pages(self._editor, self.history)
        self._switch = button(_HISTORY, self._show_other_part, picture="swap-horizontal")
        self._test = button("Test in an experiment", self._choose_for_test, picture="flask-outline")
        self._rewrite = button("Compare with a rewrite", self._compare_with_rewrite, picture="compare-horizontal")
        self._recipes = button("Make variants", self._make_variants, picture="auto-fix")
        improve = button("Improve this prompt", self._improve, picture="trending-up")
        trim = button("Trim it", self._trim, picture="content-cut", about="See which of its parts matter")
        text = "Each prompt that you compare is kept here, with its versions and how it has done over time."
        first = button("Paste a prompt", self._paste, "primary"), button("Write a prompt", self._new)
        self._next_steps = holding(row(self._rewrite, improve, trim, self._test))
        self.library.chosen.connect(lambda: self._next_steps.setVisible(self.library.count() > 0))
        self.arrange_library(
            [self._next_steps, button("New prompt", self._new, picture="plus")],
            empty_state("text-box-edit-outline", "No saved prompts yet", text, *first),
            [
                self._switch,
                self._recipes,
                menu_button("Versions", self._versions_menu),
                button("", self._duplicate, "quiet", "content-copy", "Duplicate"),
            ],
            self._parts,
        )
        self._rewrite.hide()

    def enter(self, id: int) -> None:
        datasets = [(dataset.id, dataset.name) for dataset in reversed(self.workspace.datasets.all())]
        self._data.offer(datasets or [(None, "None yet")])
        self.studio.preview.set_data(self._data.value)
        self._trying.offer_models()
        super().enter(id)

    def show_entry(self, entry: Entry[Template]) -> None:
        self._is_owners = self.workspace.templates.is_pasted(entry.id)
        is_other = entry.id != self._id
        if is_other:
            self._trying.forget()
        self._id = entry.id
        self._load_editor(entry)
        self._show_part(is_history=self._is_owners if is_other else self._parts.currentWidget() is self.history)

    def _show_part(self, *, is_history: bool) -> None:
        self._parts.setCurrentWidget(self.history if is_history else self._editor)
        name = _EDIT if is_history else _HISTORY
        named(self._switch, name).setText(name)
        is_simple = goes_on_as_pasted(self.workspace, self._id)
        self._rewrite.setVisible(is_simple)
        self._test.setHidden(is_simple and self._is_owners)
        self._recipes.setHidden(is_history)
        if is_history:
            self.history.load(self._id)

    def _show_other_part(self) -> None:
        self.flush()
        self._show_part(is_history=self._parts.currentWidget() is self._editor)

    def _load_editor(self, entry: Entry[Template]) -> None:
        self.studio.offer_gauge(not self._is_owners)
        used = fields_used(entry.body.text)
        datasets = self.workspace.datasets.all()
        fitting = []
        for dataset in datasets:
            maker = ItemMaker(dataset.body.columns, dataset.body.roles, dataset.body.task)
            if used <= set(maker.known_fields()):
                fitting.append(dataset.id)
        if fitting and self._data.value not in fitting:
            self._data.put(fitting[-1])
            self.studio.preview.set_data(fitting[-1])
        design = latest_design_with(self.workspace, entry.id)
        self.studio.load(entry.body, design and design.but(matches_columns=False))
        self.desk.jobs.cancel(self, "belongings")
        if self._is_owners:
            work = partial(design_with_belongings, self.workspace, entry.id)
            self.desk.jobs.start(self, lambda _: work(), self._preview_with, replaces="belongings")

    def _preview_with(self, design: Design | None) -> None:
        self.flush()
        if design and design.dataset:
            self._data.put(design.dataset)
            self.studio.preview.set_data(design.dataset)
        self.studio.set_design(design)

    def _paste(self) -> None:
        self.desk.go.emit("Experiments", new_comparison(self.workspace))

    def _compare_with_rewrite(self) -> None:
        self.flush()
        self.desk.go.emit("Experiments", comparison_from_prompt(self.workspace, self._id))

    def flush(self) -> None:
        self.studio.flush()

    def _previewed(self) -> Previewed:
        self.flush()
        return Previewed(self._id, self.studio.template, self._data.value, self.studio.preview.position)

    def _save(self, template: Template) -> None:
        self.workspace.templates.save(self._id, template)
        self.library.relist()

    def _new(self) -> None:
        entry = self.workspace.datasets.find(self._data.value)
        template = TASKS[entry.body.task].plain_template(entry.body.roles) if entry else Template()
        self.library.reload(self.workspace.templates.add("Prompt", template))
        self.studio.user.setFocus()

    def _duplicate(self) -> None:
        self.flush()
        self.library.duplicate()

    def _add_copy(self, how: str, template: Template) -> None:
        self.library.reload(self.workspace.templates.add(f"{self.library.name_field.text()}, {how}", template))
        self.banner.note("Added as a new prompt.", ("Compare the two in an experiment", self._choose_for_test))

    def _choose_for_test(self) -> None:
        def begin() -> None:
            if len(ids := picked.ticked) < 2:
                raise UserError("Tick at least two prompts. To get a second, duplicate one and change its wording.")
            work = partial(design_of_prompts, self.workspace, ids, self._data.value)
            self.desk.jobs.start(
                dialog, work, dialog.closing(partial(self.desk.go.emit, "Experiments")), bar=dialog.bar
            )

        self.flush()
        prompts = self.workspace.templates.all()
        related = [prompt.id for prompt in prompts if _stem(prompt.name) == _stem(self.library.name_field.text())]
        dialog = Dialog(self, "Test in an experiment", "Design it", begin)
        picked = Checklist("Prompts to compare")
        picked.offer([(prompt.id, prompt.name) for prompt in prompts], related)
        about = label("Tick the wordings to compare. The first is the baseline; you can change that later.", "soft")
        dialog.arrange(about, (picked, 1), size=(560, 420))
        dialog.open()

    def _improve(self) -> None:
        if not self.library.entry:
            raise UserError("There is no prompt to improve yet. Write one first.")
        self.flush()
        work = partial(search_for_a_prompt, self.workspace, self._id, self._data.value)
        self.desk.jobs.start(self, work, partial(self.desk.go.emit, "Experiments"), bar=self.bar)

    def _trim(self) -> None:
        if not self.library.entry:
            raise UserError("There is no prompt to trim yet. Write one first.")
        self.flush()
        work = partial(trim_for_a_prompt, self.workspace, self._id, self._data.value)
        self.desk.jobs.start(self, work, partial(self.desk.go.emit, "Experiments"), bar=self.bar)

    def _keep(self) -> None:
        self.flush()
        kept = self.workspace.templates.keep_version(self._id)
        number = self.workspace.templates.kept_number(self._id)
        self.banner.note(f"Kept as version {number}." if kept else f"Version {number} already has this text.")

    def _versions_menu(self) -> list[Choice | None]:
        """An old text opens beside the present one."""
        old: list[Choice | None] = []
        for version in reversed(self.workspace.templates.versions(self._id)):
            if version.template != self.studio.template:
                name = f"See version {version.number}, {moment(version.created)}"
                old.append((name, partial(self._compare, version.template)))
        actions: list[Choice | None] = [("Keep this version", self._keep), ("Compare…", self._compare)]
        return [*old[:_MOST_VERSIONS], None, *actions] if old else actions

    def _compare(self, left: Template | None = None) -> None:
        self.flush()
        templates = self.workspace.templates
        choices = [(self.studio.template, "The present text")]
        choices += [
            (v.template, f"Version {v.number}, {moment(v.created)}") for v in templates.versions(self._id)[::-1]
        ]
        choices += [(entry.body, entry.name) for entry in templates.all() if entry.id != self._id]
        CompareDialog(self, self.desk, choices, self._use, with_gauges=not self._is_owners, left=left).open()

    def _use(self, template: Template) -> None:
        self.workspace.templates.keep_version(self._id)
        self.workspace.templates.save(self._id, template)
        self.library.reload()

    def _make_variants(self) -> None:
        def add(variants: list[Variant]) -> None:
            name = self.library.name_field.text()
            ids = [self.workspace.templates.add(f"{variant.name} ({name})", variant.template) for variant in variants]
            self.library.reload(ids[-1])
            self.banner.note(f"Added {count(len(ids), 'prompt')}.")

        self.flush()
        RecipeDialog(self, self.desk, [self.studio.template], add).open()


def _describe(template: Template) -> str:
    return count(word_count(pasted_text(template)), "word")


def _stem(name: str) -> str:
    """Without what a copy added to it."""
    return re.split(r", more | \(\d+\)$", name)[0]
