"""Step 4: what counts as right."""

from ui.desk import Desk
from ui.screens.experiments.draft import Draft, Step
from ui.widgets.basics import STRETCH, card, column, form, label, row, scrolling
from ui.widgets.grading_form import GradingForm
from ui.widgets.inputs import Number, Picker
from workbench.experiments.pool import item_maker
from workbench.experiments.settings import TASKS
from workbench.experiments.starters import with_dataset


class GradingStep(Step):
    title = "Grading"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self.task = Picker("Task", self._set_task, TASKS.items())
        self.form = GradingForm(lambda: draft.change(grading=self.form.grading))
        self._tokens = Number(
            1, 10**6, lambda: draft.change(max_tokens=self._tokens.number), blank="Automatic", unit="tokens"
        )
        later = label("Every reply is kept, so you can grade a finished run again at no cost.", "small")
        reading = card(
            label("What counts as right", "heading"), form(("The model must", self.task)), self.form, STRETCH, later
        )
        advice = "A low limit is quicker and stretches a budget, but a reply that is cut off may lose its answer."
        length = card(
            label("Length of replies", "heading"), form(("At most", self._tokens)), label(advice, "soft"), STRETCH
        )
        self.setLayout(column(scrolling(column(row((reading, 3), (length, 2), spacing=14), STRETCH))))

    def enter(self) -> None:
        design, workspace = self.draft.design, self.workspace
        self.task.put(design.task)
        self._tokens.put(design.max_tokens)
        self.form.load(design.task, [], design.grading)
        self.desk.jobs.cancel(self, "labels")
        if design.task == "label" and (entry := workspace.datasets.find(design.dataset)):
            self.desk.jobs.start(
                self,
                lambda _: item_maker(workspace, entry, "label")[1],
                lambda labels: self.form.load("label", labels, self.draft.design.grading),
                replaces="labels",
            )

    def _set_task(self) -> None:
        design = self.draft.design.but(task=self.task.value)
        entry = self.workspace.datasets.find(design.dataset)
        self.draft.replace(with_dataset(self.workspace, design, entry.id, design.task) if entry else design)
        self.enter()
