"""Which corpus to learn from, which to test on, and how to mark and embed. It is priced before it starts."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, card, form, label, menu_button, row
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.inputs import Picker
from workbench import datasets
from workbench.datasets import Table
from workbench.experiments.costs import Budget
from workbench.experiments.files import import_public_set
from workbench.store import Workspace
from workbench.studies.aljanaideh import (
    MOST_LABELS,
    STANFORD,
    Columns,
    CorpusSource,
    StudySetup,
    encoders,
    guess_columns,
    import_corpus,
    labels_in,
    outlook,
)
from workbench.system import Progress
from workbench.tasks import TASKS


class _SourceForm(QWidget):
    def __init__(self, workspace: Workspace, name: str, changed: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self._changed = changed
        self._sample = Table([], [])
        self.dataset = Picker(name, self.show_columns)
        self._text = Picker("Texts", changed)
        self._label = Picker("Labels", self._show_labels)
        self._upper = Picker("Scores high", changed)
        self._form = form(
            (name, self.dataset), ("Texts", self._text), ("Labels", self._label), ("Scores high", self._upper)
        )
        self.setLayout(self._form)

    @property
    def source(self) -> CorpusSource | None:
        if not (self.dataset.value and self._label.value):
            return None
        return CorpusSource(
            dataset=self.dataset.value,
            columns=Columns(text=self._text.value, label=self._label.value, upper=self._upper.value),
        )

    def show_columns(self) -> None:
        entry = self._workspace.datasets.find(self.dataset.value)
        self._sample = Table([], [])
        if entry:
            self._sample = Table(entry.body.columns, self._workspace.datasets.page(entry.id, 0, 1000))
        for picker in (self._text, self._label):
            picker.offer((name, name) for name in self._sample.columns)
        for picker in (self._text, self._label, self._upper):
            picker.setEnabled(entry is not None)
        if len(self._sample.columns) > 1:
            guessed = guess_columns(self._sample)
            self._text.put(guessed.text)
            self._label.put(guessed.label)
        self._show_labels()

    def _show_labels(self) -> None:
        values = sorted(set(labels_in(self._sample.column(self._label.value))) - {""}) if self._label.value else []
        self._upper.offer([(None, "Automatic"), *((value, value) for value in values if len(values) <= MOST_LABELS)])
        self._changed()


class NewStudyDialog(dialogs.Dialog):
    """Takes the settings of a new study in the Lab."""

    def __init__(self, parent: QWidget, desk: Desk, begin: Callable[[StudySetup], object]) -> None:
        super().__init__(parent, "Learn from texts", "Train", self._train)
        self._desk = desk
        self._workspace = desk.workspace
        self._begin = begin
        self._own = _SourceForm(desk.workspace, "Learn from", self._foresee)
        self._other = _SourceForm(desk.workspace, "Also test on", self._foresee)
        models = [(entry.body, entry.name) for entry in desk.workspace.models.all()]
        self._marker = Picker(
            "Speech acts found by", self._foresee, [(None, "Rules: free, and needs no model"), *models]
        )
        readers = []
        for key, encoder in encoders().items():
            download = "" if encoder.path.exists() else f"; downloads {encoder.megabytes} MB"
            readers.append((key, f"{encoder.name}: {encoder.about}{download}"))
        self._encoder = Picker("Texts read by", None, readers)
        self._budget = BudgetForm()
        self._outlook = label(look="strong")
        self._form = form(("Speech acts found by", self._marker), ("Texts read by", self._encoder))
        sources = [
            ("Download the two Stanford corpora (3 MB, CC BY 4.0)", self._download),
            ("A table…", self._file),
            ("A ConvoKit folder…", self._folder),
        ]
        about = label(
            "A corpus is a table of texts, each with a label or a rating. Of ratings, the top and bottom quarter are "
            "used. A speech act is something that a sentence does, such as to thank, greet or apologise.",
            "soft",
        )
        top = row((about, 1), menu_button("Add a corpus", lambda: sources))
        self.arrange(
            top,
            row((card(self._own), 1), (card(self._other), 1), spacing=12),
            self._form,
            self._outlook,
            self._budget,
            STRETCH,
            size=(820, 540),
        )
        self._offer([])

    def _recipe(self) -> StudySetup | None:
        corpus = self._own.source
        if not corpus:
            return None
        marker = self._marker.value
        budget = self._budget.budget if marker else Budget()
        return StudySetup(
            corpus=corpus,
            cross=self._other.source,
            marker=marker,
            budget=budget.dollars,
            max_calls=budget.calls,
            encoder=self._encoder.value,
        )

    def _offer(self, chosen: list[int]) -> None:
        entries = self._workspace.datasets.all()[::-1]
        names = [(entry.id, entry.name) for entry in entries]
        self._own.dataset.offer([(None, "Choose a corpus" if names else "Add a corpus first"), *names])
        labelled = [
            entry.id for entry in entries if TASKS[entry.body.task].has_labels or entry.body.catalogue in STANFORD
        ]
        chosen = chosen or labelled[:1]
        self._other.dataset.offer([(None, "No second corpus"), *names])
        for side, id in zip((self._own, self._other), chosen, strict=False):
            side.dataset.put(id)
        for side in (self._own, self._other):
            side.show_columns()

    def _foresee(self) -> None:
        def show(found: tuple[str, Budget]) -> None:
            said, proposal = found
            self._budget.propose(proposal)
            self._outlook.setText(said)
            self.ok.setEnabled(True)

        self.banner.hide()
        self._outlook.clear()
        self.ok.setEnabled(False)
        self._budget.setVisible(self._marker.value is not None)
        if recipe := self._recipe():
            self._desk.jobs.start(self, lambda _: outlook(self._workspace, recipe), show, replaces="outlook")

    def _add(self, work: Callable[[Progress], list[int]]) -> None:
        self._desk.jobs.start(self, work, self._offer, bar=self.bar, replaces="add")

    def _download(self) -> None:
        self._add(lambda progress: [import_public_set(self._workspace, key, progress) for key in STANFORD])

    def _file(self) -> None:
        if path := dialogs.file_to_open(self, "Add a corpus", "Tables", datasets.SUFFIXES):
            self._add(lambda progress: [import_corpus(self._workspace, path, progress)])

    def _folder(self) -> None:
        if path := dialogs.folder_to_open(self, "Add a ConvoKit corpus"):
            self._add(lambda progress: [import_corpus(self._workspace, path, progress)])

    def _train(self) -> None:
        recipe = self._recipe()
        if recipe and self._desk.consents(self, filter(None, [recipe.marker])):
            self.closing(self._begin)(recipe)
