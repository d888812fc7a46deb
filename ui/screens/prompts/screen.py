"""The library of templates."""

import re
from functools import partial

from ui.desk import Desk
from ui.screens.prompts.compare import CompareDialog
from ui.screens.prompts.recipes import RecipeDialog
from ui.screens.prompts.studio import Studio
from ui.screens.prompts.try_panel import Previewed, TryPanel
from ui.screens.screen import LibraryScreen
from ui.widgets.basics import button, column, holding, label, menu_button, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Checklist, Picker
from ui.widgets.notices import empty_state
from ui.widgets.small_screens import scrolling_if_cramped
from workbench.assistants import latest_design_with
from workbench.experiments.design import Variant
from workbench.prompts import Template, fields_used
from workbench.starters import design_of_prompts
from workbench.store import Entry
from workbench.studies.search import search_for_a_prompt
from workbench.system import UserError, count, moment, shorten
from workbench.tasks import TASKS, ItemMaker


class PromptsScreen(LibraryScreen):
    """Lists the workspace's templates, and opens the chosen one in the studio."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk, "Prompts", desk.workspace.templates, lambda template: shorten(template.text, 60) or "Empty"
        )
        self._id = 0
        self._data = Picker("Data for the preview", lambda: self.studio.preview.set_data(self._data.value))
        self._trying = TryPanel(desk, self._previewed)
        data = row(label("Data", "soft", wrap=False), (self._data, 1))
        self.studio = Studio(desk, self._save, data, self._trying.controls)
        self.studio.forked.connect(self._add_copy)
        versions = [
            ("Keep this version", self._keep),
            ("Compare…", self._compare),
        ]
        test = button("Test in an experiment", self._choose_for_test, picture="flask-outline")
        improve = button("Improve this prompt", self._improve, picture="trending-up")
        text = "A prompt is the wording that goes round each of your items. Write one, and watch how polite it reads."
        self.arrange_library(
            [improve, test, button("New prompt", self._new, "primary", "plus")],
            empty_state(
                "text-box-edit-outline", "No saved prompts yet", text, button("Write a prompt", self._new, "primary")
            ),
            [
                button("Make variants", self._make_variants, picture="auto-fix"),
                menu_button("Versions", lambda: versions),
                button("", self._duplicate, "quiet", "content-copy", "Duplicate"),
            ],
            holding(column((scrolling_if_cramped(self.studio), 3), (self._trying, 2))),
        )

    def enter(self, id: int) -> None:
        datasets = [(dataset.id, dataset.name) for dataset in reversed(self.workspace.datasets.all())]
        self._data.offer(datasets or [(None, "None yet")])
        self.studio.preview.set_data(self._data.value)
        self._trying.offer_models()
        super().enter(id)

    def show_entry(self, entry: Entry[Template]) -> None:
        if entry.id != self._id:
            self._trying.forget()
        self._id = entry.id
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

    def _keep(self) -> None:
        self.flush()
        kept = self.workspace.templates.keep_version(self._id)
        number = len(self.workspace.templates.versions(self._id))
        self.banner.note(f"Kept as version {number}." if kept else f"Version {number} already has this text.")

    def _compare(self) -> None:
        self.flush()
        templates = self.workspace.templates
        choices = [(self.studio.template, "The present text")]
        choices += [
            (v.template, f"Version {v.number}, {moment(v.created)}") for v in templates.versions(self._id)[::-1]
        ]
        choices += [(entry.body, entry.name) for entry in templates.all() if entry.id != self._id]
        CompareDialog(self, self.desk, choices, self._use).open()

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


def _stem(name: str) -> str:
    """Without what a copy added to it."""
    return re.split(r", more | \(\d+\)$", name)[0]
