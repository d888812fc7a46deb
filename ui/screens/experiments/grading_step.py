"""Step 4: what counts as right."""

from ui.desk import Desk
from ui.screens.experiments.draft import DesignStep, Draft
from ui.widgets.basics import STRETCH, button, card, column, form, holding, label, refill, row, scrolling
from ui.widgets.grading_form import GradingForm
from ui.widgets.inputs import Number, Picker
from ui.widgets.judging_form import JudgingForm
from workbench.experiments.settings import TASKS
from workbench.experiments.usable_items import item_maker
from workbench.system.phrasing import shorten
from workbench.workflows.lans_study import groups_of, with_lans_settings
from workbench.workflows.starters import with_dataset


class GradingStep(DesignStep):
    title = "Grading"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self.task = Picker("Task", self._set_task, TASKS.items())
        self.form = GradingForm(lambda: draft.change(grading=self.form.grading))
        self._tokens = Number(
            1, 10**6, lambda: draft.change(max_tokens=self._tokens.number), blank="Automatic", unit="tokens"
        )
        self._judging = JudgingForm(self.workspace, self._set_judging)
        self._groups, self._temperatures = column(), dict[str, Number]()
        his = button(
            "Use Lans's settings", self._use_lans, "quiet", about="His temperatures, limit and references for MT-Bench"
        )
        self._by_group = card(row(label("Temperature by group", "heading", wrap=False), STRETCH, his), self._groups)
        self._later = later = label("Every reply is kept, so you can grade a finished run again at no cost.", "small")
        reading = card(
            label("What counts as right", "heading"),
            form(("The model must", self.task)),
            self.form,
            self._judging,
            STRETCH,
            later,
        )
        advice = "A low limit is quicker and stretches a budget, but a reply that is cut off may lose its answer."
        length = card(
            label("Length of replies", "heading"), form(("At most", self._tokens)), label(advice, "soft"), STRETCH
        )
        self.setLayout(
            column(
                scrolling(
                    column(
                        row(
                            (column(reading, STRETCH), 3),
                            (column(length, self._by_group, STRETCH, spacing=12), 2),
                            spacing=14,
                        ),
                        STRETCH,
                    )
                )
            )
        )

    def enter(self) -> None:
        design, workspace = self.draft.design, self.workspace
        self.task.put(design.task)
        self._tokens.put(design.max_tokens)
        self.form.load(design.task, [], design.grading)
        judged = design.task == "judge"
        self.form.setHidden(judged)
        self._later.setHidden(judged)
        self._judging.setVisible(judged)
        entry = workspace.datasets.find(design.dataset)
        groups = groups_of(workspace, entry.id) if entry else []
        self._judging.load(design.judge, design.judging, groups if entry and entry.body.roles.target else [])
        self._temperatures = {
            name: Number(0, 2, self._set_temperatures, decimals=2, blank="The model's") for name in groups[:12]
        }
        for name, number in self._temperatures.items():
            number.put(design.temperatures.get(name))
        refill(
            self._groups, [holding(form(*((shorten(name, 20), field) for name, field in self._temperatures.items())))]
        )
        self._by_group.setVisible(judged and bool(groups))
        self.desk.jobs.cancel(self, "labels")
        if design.task == "label" and entry:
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

    def _set_judging(self) -> None:
        self.draft.change(judge=self._judging.judge.value, judging=self._judging.judging)

    def _set_temperatures(self) -> None:
        given = self.draft.design.temperatures | {name: field.number for name, field in self._temperatures.items()}
        self.draft.change(temperatures={name: value for name, value in given.items() if value is not None})

    def _use_lans(self) -> None:
        self.draft.replace(with_lans_settings(self.draft.design))
        self.enter()
