"""Shows what a package would hold, and saves it."""

import itertools
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from ui.charts.document_files import draw_figures
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import card, label, say
from ui.widgets.inputs import checkbox
from ui.widgets.tables import TextTable
from workbench.packages import SUFFIX, Contents, Included, are_at_hand, files_in_words
from workbench.runs.results import Results, check_tones
from workbench.system import Progress
from workbench.tasks import RowsInWords

_ROWS_SHOWN = 100
_ALWAYS = (
    "One .zip file with the experiment and its wordings, every score, a codebook, the report, and an R script that "
    "recomputes the main comparison. It holds no key, no folder of yours, and nothing that tells who rated. "
    "The address of each model goes in."
)
_WITHOUT_DOCUMENTS = "If left out, quoted passages are blanked too, but a reply may still retell them."
_WITHOUT_DATA = (
    "The data, prompts and replies stay out. The scores, the wordings, the judge's instructions, and the names of "
    "columns, groups and labels still go in, and so does a column that your question is about. Others can check your "
    "figures, but need the data to run it again."
)


class PackageDialog(dialogs.Dialog):
    """Lets the user choose what goes into a run's package."""

    def __init__(self, screen: Screen, results: Results, contents: Contents) -> None:
        super().__init__(screen, "Save a package", "Save", self._save)
        assert results.run and results.plan
        self._screen = screen
        self._run = results.run
        self._results = results
        self._contents = contents
        self._rows = TextTable("The first rows that go in")
        first_rows = itertools.islice(contents.asked_rows(), _ROWS_SHOWN)
        if contents.rows:
            in_words = RowsInWords(contents.columns, results.plan.source.roles)
            self._rows.show_rows(contents.columns, list(map(in_words.cells, first_rows)))
        left_out = label()
        self._data = card(label(contents.in_words), (self._rows, 1), left_out, label(contents.licence, "soft"))
        say(left_out, contents.left_out)
        self._rows.setVisible(contents.rows > 0)
        self._outcome = label(look="soft")
        self._with_data = checkbox("Include the data, with the prompts and replies", self._show_choice)
        self._with_documents = checkbox("Include the documents", self._show_choice)
        self._with_documents.setEnabled(are_at_hand(contents.documents))
        self._with_pictures = checkbox("Include the pictures", self._show_choice)
        self._with_data.setChecked(not results.plan.source.is_left_out)
        self._with_data.setEnabled(not results.plan.source.is_left_out)
        files = QGridLayout()
        if contents.documents:
            files.addWidget(self._with_documents, 0, 0, Qt.AlignmentFlag.AlignTop)
            files.addWidget(
                label(f"{files_in_words(contents.documents, 'document')} {_WITHOUT_DOCUMENTS}", "soft"), 0, 1
            )
        if contents.pictures:
            files.addWidget(self._with_pictures, 1, 0, Qt.AlignmentFlag.AlignTop)
            files.addWidget(label(files_in_words(contents.pictures, "picture"), "soft"), 1, 1)
        files.setColumnStretch(1, 1)
        self.arrange(label(_ALWAYS), self._with_data, (self._data, 1), files, self._outcome, size=(760, 620))
        self._show_choice()
        if contents.warnings:
            self.banner.caution(contents.warnings[0])

    @property
    def _included(self) -> Included:
        return Included(self._with_data.isChecked(), self._with_documents.isChecked(), self._with_pictures.isChecked())

    def _show_choice(self) -> None:
        shared = "Whoever gets the package can read all of it, and can run the experiment on another model."
        included = self._included
        contents = self._contents
        if (contents.documents and not included.documents) or (contents.pictures and not included.pictures):
            shared = "Whoever gets the package can read all of it, but cannot run it without what you leave out."
        self._with_pictures.setEnabled(included.data and are_at_hand(contents.pictures))
        say(self._outcome, shared if self._with_data.isChecked() else _WITHOUT_DATA)
        self._data.setEnabled(self._with_data.isChecked())

    def _save(self) -> None:
        from workbench.reports import PackageDraft  # python-docx takes a moment to load

        path = dialogs.file_to_save(self, "Save the package", self._run.name, [SUFFIX])
        if not path:
            return
        screen = self._screen
        results = self._results
        contents = self._contents
        included = self._included
        with_data = self._with_data.isChecked()

        def saved() -> None:
            screen.banner.note(f"Saved {path.name}, {'with' if with_data else 'without'} its data.")

        def finish(draft: PackageDraft) -> None:
            def pack(pictures: Sequence[bytes]) -> None:
                screen.desk.jobs.start(screen, partial(draft.save, pictures, path), lambda _: saved(), bar=screen.bar)

            draw_figures(screen, draft.paper, jobs=screen.desk.jobs, bar=screen.bar, then=pack)

        def prepare(progress: Progress) -> PackageDraft:
            tones = check_tones(screen.workspace, results, screen.desk.services.politeness, progress)
            return PackageDraft(screen.workspace, contents, included, progress, tones=tones)

        self.accept()
        screen.desk.jobs.start(screen, prepare, finish, bar=screen.bar)
