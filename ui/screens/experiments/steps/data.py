"""The step for what the model is asked about."""

from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from ui.desk import Desk
from ui.screens.data.importer import Importer, dropped_paths
from ui.screens.data.panel import DatasetPanel
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.steps.dataset_picker import offer_datasets
from ui.screens.experiments.study.conditions import ask_for_conditions
from ui.widgets.basics import STRETCH, button, column, label, menu_button, row
from ui.widgets.inputs import Picker
from ui.widgets.notices import Banner, JobBar, empty_state
from ui.widgets.small_screens import Pages
from workbench.datasets import public_set
from workbench.experiments.design import Design, is_no_data
from workbench.experiments.files import import_public_set
from workbench.starters import with_dataset, without_data

_WITHOUT_DATA = (
    "Write each variant as a whole prompt. It is asked many times at a temperature above 0, and the finding is "
    "about those very prompts."
)


class DataStep(DesignStep):
    """A dataset, with the role of each column."""

    title = "Data"
    words = "Each row of your data is an item: one question or text that the model is given."

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self.picker = Picker("Dataset", lambda: self._use(self.picker.value))
        self.picker.setMinimumWidth(300)
        self._importer = importer = Importer(self, desk, self._use)
        self._panel = DatasetPanel(desk)
        self._wanted = Banner(closable=False)
        self._bar = JobBar()
        self._panel.changed.connect(self._follow)
        invitation = empty_state("table-arrow-down", "Choose the data", "Every wording is tried on the same items.")
        bare = empty_state("repeat", "No data is needed", _WITHOUT_DATA)
        self._pages = Pages(invitation, self._panel, bare)
        conditions = ("Conditions from a sheet…", self._ask_for_conditions)
        no_data = ("No data: ask a few prompts many times", self._do_without)
        sources = (
            button("Import a file", importer.file),
            menu_button("Other sources", lambda: [*importer.others(), conditions, no_data]),
        )
        top = row(label("Ask about", wrap=False), self.picker, *sources, STRETCH)
        self.setLayout(column(top, self._wanted, self._bar, (self._pages, 1), spacing=10))
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self._importer.drop(event)

    def enter(self) -> None:
        design = self.draft.design
        chosen = self.workspace.datasets.find(design.dataset)
        offer_datasets(self.picker, self.workspace, design.dataset, "Choose a dataset")
        self._pages.setCurrentIndex(chosen is not None)
        self._wanted.hide()
        if chosen and is_no_data(chosen.body.roles):
            self._pages.setCurrentIndex(2)
        elif chosen:
            self._panel.form.used_fields = {field for variant in design.variants for field in variant.fields}
            self._panel.load(chosen.id, design.task)
        elif design.wanted_set:
            wanted = public_set(design.wanted_set)
            text = f"This is made for {wanted.name} ({wanted.remote.size / 1e6:.1f} MB). {wanted.credit}"
            self._wanted.note(text, ("Download it", partial(self._download, wanted.key)))

    def _download(self, key: str) -> None:
        def use(id: int) -> None:
            if self.draft.id == wanted_by:  # another design may have been opened meanwhile
                self._use(id)

        wanted_by = self.draft.id
        self.enter()  # the offer stays, for another try
        work = partial(import_public_set, self.workspace, key)
        self.desk.jobs.start(self, work, use, bar=self._bar, replaces="download")

    def _use(self, id: int | None) -> None:
        if id:
            self.draft.replace(with_dataset(self.workspace, self.draft.design, id))
        self.enter()

    def _do_without(self) -> None:
        self.draft.replace(without_data(self.workspace, self.draft.design))
        self.enter()

    def _ask_for_conditions(self) -> None:
        def use(design: Design) -> None:
            self.draft.replace(design)
            self.enter()

        ask_for_conditions(self, self.desk, self.draft.design, use)

    def _follow(self) -> None:
        entry = self.workspace.datasets.find(self.draft.design.dataset)
        if entry:
            task = self._panel.form.task.value
            self.draft.replace(with_dataset(self.workspace, self.draft.design, entry.id, task))
