"""The experiments and their runs, or the designer."""

from functools import partial
from pathlib import Path

from ui.desk import EXPERIMENT_LIST, Desk
from ui.problems import guarded
from ui.screens.experiments.designer import Designer
from ui.screens.experiments.draft import UNNAMED
from ui.screens.screen import Screen, heading
from ui.widgets import dialogs
from ui.widgets.basics import (
    STRETCH,
    Choice,
    button,
    column,
    holding,
    label,
    menu_button,
    named,
    refill,
    row,
    scrolling,
)
from ui.widgets.library import Library
from ui.widgets.notices import empty_state
from ui.widgets.small_screens import Pages
from ui.widgets.work.run_card import RunCard
from ui.widgets.work.search_card import SearchCard
from workbench.experiments.design import Design, add_worksheet, designs, worksheet_of
from workbench.experiments.files import open_for_editing, write_experiment
from workbench.starters import started
from workbench.store import Kind, Run
from workbench.studies.search import searches
from workbench.system import Progress, count, listing

_RUNS_SHOWN = 30
_LISTS, _EMPTY = range(2)


class ExperimentsScreen(Screen):
    """The designs beside their runs and searches, until one is opened in the designer."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shelf = designs(desk.workspace)
        self._pages = Pages()
        self._runs = column(spacing=10)
        self.library = Library("Experiments", self._shelf, _describe, self.banner)
        self.library.itemActivated.connect(guarded(self, self._open_chosen))
        self._tools = holding(row(button("Open", self._open_chosen), menu_button("More", self._more), STRETCH))
        left = holding(column(label("Designs", "heading"), (self.library, 1), self._tools), 320)
        right = column(label("Runs", "heading"), (scrolling(column(self._runs, STRETCH)), 1))
        text = "An experiment asks a model the same things in different wordings."
        first = (
            button("Design an experiment", self._new, "primary"),
            button("Start from Home", partial(desk.go.emit, "Home", 0)),
        )
        self._pages.addWidget(holding(row(left, (right, 1), spacing=18)))
        self._pages.addWidget(empty_state("flask-outline", "No experiments yet", text, *first))
        self.designer = Designer(desk, self._leave, menu_button("More", self._more))
        self._pages.addWidget(self.designer)
        actions = button("Open a file", self.open_file), button("New experiment", self._new, "primary", "plus")
        self._heading = holding(column(heading("Experiments", *actions)))
        self.arrange(self._heading, self.banner, self.bar, (self._pages, 1))
        desk.step_wanted.connect(lambda step: self.designer.open(self.designer.draft.id, at_step=step))

    def enter(self, id: int) -> None:
        if id > 0:
            self._design(id)
        elif id != EXPERIMENT_LIST and self._pages.currentWidget() is self.designer:
            self._design(self.designer.draft.id)
        else:
            self._list()

    def flush(self) -> None:
        self.designer.flush()

    def open_file(self) -> None:
        def add(path: Path, progress: Progress) -> int:
            return add_worksheet(self.workspace, *open_for_editing(self.workspace, path, progress))

        path = dialogs.file_to_open(self, "Open an experiment", "Experiment files", [".yaml", ".yml"])
        if path:
            self.desk.jobs.start(self, partial(add, path), self._design, bar=self.bar)

    def _design(self, id: int) -> None:
        self.flush()
        self.banner.hide()
        self._heading.hide()
        self.library.relist(id)
        self._pages.setCurrentWidget(self.designer)
        self.designer.open(id)

    def _leave(self) -> None:
        self.flush()
        self._list()

    def _list(self) -> None:
        runs = self.workspace.runs.all()
        searched = [search.id for search in reversed(searches(self.workspace).all())]
        self.library.reload()
        self._heading.show()
        self._tools.setEnabled(self.library.count() > 0)
        self._pages.setCurrentIndex(_LISTS if runs or searched or self.library.count() else _EMPTY)
        shown = [run for place, run in enumerate(runs) if place < _RUNS_SHOWN or run.id in self.desk.board.active]
        note = ""
        if len(shown) < len(runs):
            note = "Older runs are under Results."
        elif not runs and not searched:
            note = "Open a design, and launch it."
        refill(self._runs, [*map(self._search_card, searched), *map(self._run_card, shown), label(note, "soft")])

    def _run_card(self, run: Run) -> RunCard:
        opening = button("Results", partial(self.desk.go.emit, "Results", run.id))
        delete = partial(self._delete_run, run.id, run.name)
        return RunCard(self.desk, run.id, opening, button("", delete, "quiet", "trash-can-outline", "Delete this run"))

    def _search_card(self, id: int) -> SearchCard:
        opening = button("Open", partial(self.desk.go.emit, "Improving", id))
        deleting = button("", partial(self._delete_search, id), "quiet", "trash-can-outline", "Delete this search")
        return SearchCard(self.desk, id, named(opening, "Open the search"), deleting)

    def _delete_search(self, id: int) -> None:
        def restore() -> None:
            shelf.restore(id)
            self._list()

        shelf = searches(self.workspace)
        name = shelf.get(id).name
        self.desk.searches.pause(id)
        shelf.delete(id)
        self._list()
        self.banner.note(f"Deleted the search “{name}”.", ("Undo", restore))

    def _new(self) -> None:
        def add(progress: Progress) -> int:
            return self._shelf.add(UNNAMED, started(self.workspace, Design(recipes=[]), progress))

        self.desk.jobs.start(self, add, self._design, bar=self.bar)

    def _open_chosen(self) -> None:
        entry = self.library.entry
        if entry:
            self._design(entry.id)

    def _more(self) -> list[Choice]:
        self.flush()
        choices: list[Choice] = [("Duplicate", self._duplicate), ("Save as an experiment file…", self._save_file)]
        entry = self.library.entry
        if entry and worksheet_of(self.workspace, entry.id).takes_the_short_way:
            choices.append(("Copy to the full designer", partial(self._duplicate, unfolds=True)))
        return [*choices, ("Delete", self._delete)]

    def _duplicate(self, *, unfolds: bool = False) -> None:
        entry = self.library.entry
        if entry:
            sheet = worksheet_of(self.workspace, entry.id).followed(self.workspace)
            if unfolds:
                sheet = sheet.unfolded()
            self._design(add_worksheet(self.workspace, entry.name, sheet))

    def _delete(self) -> None:
        self.library.delete()
        self._list()

    def _save_file(self) -> None:
        entry = self.library.entry
        path = entry and dialogs.file_to_save(self, "Save the experiment", entry.name, [".yaml"])
        if entry and path:
            design = worksheet_of(self.workspace, entry.id).followed(self.workspace).design
            self.desk.jobs.start(
                self,
                lambda _: write_experiment(self.workspace, entry.name, design, path),
                lambda files: self.banner.note(f"Saved {listing(file.name for file in files)}, with no key."),
                bar=self.bar,
            )

    def _delete_run(self, id: int, name: str) -> None:
        def restore() -> None:
            self.workspace.bin.restore(Kind.RUN, id)
            self.desk.board.changed.emit(id)
            self._list()

        def delete(id: int) -> None:
            self.workspace.runs.delete(id)
            self.desk.board.changed.emit(id)
            self._list()
            self.banner.note(f"Deleted the run “{name}”.", ("Undo", restore))

        if self.workspace.batches(id).open():
            detail = (
                "The provider will still run them and bill you, and will keep their files. "
                "To avoid that, choose Cancel the batches first."
            )
            if not dialogs.confirm(self, "Delete a run whose batches are not collected?", detail, "Delete it anyway"):
                return
        self.desk.board.pause(id, delete)


def _describe(design: Design) -> str:
    if design.trim:
        return "A search for a shorter prompt"
    if design.improve:
        return "A search for a better wording"
    return f"{count(len(design.variants), 'variant')}, {count(len(design.models), 'model')}"
