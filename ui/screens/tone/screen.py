"""The library of ladders."""

from functools import partial

from PySide6.QtCore import QTimer

from ui.charts.cards import figure_card
from ui.desk import LANS_STUDY, Desk
from ui.screens.screen import LibraryScreen
from ui.screens.tone.ladder_jobs import Building
from ui.screens.tone.new_ladder import NewLadderDialog
from ui.screens.tone.review import Flags, Review, flagged
from ui.screens.tone.survey import SurveyPage
from ui.widgets import dialogs
from ui.widgets.basics import (
    STRETCH,
    Choice,
    button,
    column,
    form,
    holding,
    label,
    menu_button,
    refill,
    scrolling,
)
from ui.widgets.forms.budget import ask_for_budget
from ui.widgets.inputs import Picker
from ui.widgets.notices import Banner, empty_state
from ui.widgets.tabs import Tabs
from workbench import datasets
from workbench.experiments.design import designs
from workbench.experiments.files import LADDER_COLUMNS, import_ladder, ladder_rows
from workbench.ladders import Ladder, LadderRow, check_paddable
from workbench.reports.charts.studies import by_level
from workbench.reports.exports import write_table
from workbench.runs import BudgetSpent
from workbench.store import Entry
from workbench.studies.lans import Lengths, ladder_design
from workbench.studies.lans import builder as ladder_building
from workbench.system import Progress, UserError, count, money


class ToneScreen(LibraryScreen):
    """Lists the workspace's ladders, and shows the chosen one."""

    above = "Studies"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Tone", desk.workspace.ladders, _describe)
        self.library.setFixedWidth(160)
        self._id = 0
        self._building = Building(self, desk)
        self._cells = list[LadderRow]()
        self.review = Review(desk, self._building)
        self.survey = SurveyPage(desk)
        self._charts = column(spacing=10)
        self._gaps = Banner(closable=False)
        self.review.changed.connect(self._reload)
        self._building.ended.connect(self._reload)
        charts = scrolling(column(self._charts, STRETCH))
        self._tabs = Tabs(
            {"Wordings": self.review, "Scores and lengths": charts, "Survey": self.survey}, self._show_tab
        )
        self._watch = QTimer(self, interval=3000)
        self._watch.timeout.connect(self._follow_building)
        self._watch.start()
        text = (
            "A ladder words each of your questions in five tones, from very impolite to very polite, for an "
            "experiment. To see how polite one prompt sounds, go to Prompts."
        )
        self.arrange_library(
            [button("Import", self._import), button("New ladder", self._new, picture="plus")],
            empty_state("ladder", "No ladders yet", text, button("Build a ladder", self._new, "primary")),
            [
                button("Use in an experiment", partial(self._use, "as built"), "primary"),
                menu_button("More", self._more),
            ],
            holding(column(self._gaps, (self._tabs, 1))),
        )

    def enter(self, id: int) -> None:
        super().enter(max(0, id))
        if id == LANS_STUDY:
            self._new(lans=True)

    def flush(self) -> None:
        self.review.flush()

    def show_entry(self, entry: Entry[Ladder]) -> None:
        self._id = entry.id
        self._reload()

    def _follow_building(self) -> None:
        if self._id in self._building.ladders and self.isVisible():
            self._reload()

    def _reload(self) -> None:
        id = self._id
        ladders = self.workspace.ladders
        self.desk.jobs.start(
            self, lambda progress: flagged(ladders.cells(id), progress), partial(self._show, id), replaces="cells"
        )

    def _show(self, id: int, cells: list[tuple[LadderRow, Flags]]) -> None:
        self._cells = [cell for cell, _ in cells]
        self.review.load(id, cells)
        self.library.relist()
        self._show_tab()
        untried = sum(cell.untried for cell in self._cells)
        gaps = sum(not cell.complete for cell in self._cells)
        offline: Choice = ("Fill them in offline", partial(self._build, id, offline=True))
        if id in self._building.ladders or not gaps:
            self._gaps.hide()
        elif untried:
            self._gaps.caution(f"{count(untried, 'text')} not built yet.", ("Go on building", partial(self._build, id)))
        else:
            self._gaps.caution(
                f"{count(gaps, 'text')} with a level missing. Type it in, or use the offline builder.", offline
            )

    def _show_tab(self) -> None:
        if self._tabs.current == "Survey":
            self.survey.load(self._id)
        elif self._tabs.current == "Scores and lengths":
            scorers = self.desk.services.scorers
            key = self.workspace.ladders.get(self._id).body.scorer
            scored = scorers.get(key).measure if key in scorers.titles else "Score"
            advice = "Polite wordings are often the longest. Under More you can control for length in an experiment."
            cards = [figure_card(figure) for figure in by_level(self._cells, scored) if figure.marks]
            refill(self._charts, [*cards, label(advice, "soft")])

    def _new(self, lans: bool = False) -> None:
        def begin(id: int) -> None:
            self.library.reload(id)
            self._build(id)

        NewLadderDialog(self, self.desk, begin, lans).open()

    def _build(self, id: int, offline: bool = False) -> None:
        def failed(error: UserError) -> None:
            raising = [("Raise the budget…", partial(self._ask_budget, id))] * isinstance(error, BudgetSpent)
            self.banner.problem(str(error), *raising)

        builder = ladder_building.fill_offline if offline else ladder_building.build
        model = None if offline else self.workspace.ladders.get(id).body.model
        work = partial(builder, self.workspace, self.desk.services, id)
        lasting = "The ladder keeps what is built, and you can go on with it under Tone."
        if self._building.start(self, id, model, work, bar=self.bar, lasting=lasting, on_error=failed):
            self.banner.hide()
            self._gaps.hide()

    def _ask_budget(self, id: int) -> None:
        def use(budget: float | None, max_calls: int | None) -> None:
            self.workspace.ladders.change(id, budget=budget, max_calls=max_calls)
            self._build(id)

        ladder = self.workspace.ladders.get(id).body
        about = f"For the whole ladder, which has used {money(ladder.spent)} and {count(ladder.calls, 'call')}."
        ask_for_budget(self, about, use, ladder.budget, ladder.max_calls)

    def _more(self) -> list[Choice | None]:
        return [
            ("Use with a neutral variant as long as the polite one", partial(self._use, "padded neutral")),
            ("Use with all levels matched in length", partial(self._use, "matched")),
            None,
            ("Export…", partial(self._export, matched=False)),
            ("Export, matched in length…", partial(self._export, matched=True)),
        ]

    def _use(self, lengths: Lengths) -> None:
        id = self._id
        name = f"Tone ladder: {self.library.name_field.text()}"

        def work(progress: Progress) -> int:
            return designs(self.workspace).add(name, ladder_design(self.workspace, id, lengths, progress))

        self.desk.jobs.start(self, work, partial(self.desk.go.emit, "Experiments"), bar=self.bar)

    def _export(self, matched: bool) -> None:
        path = dialogs.file_to_save(
            self, "Export the ladder", f"{self.library.name_field.text()} ladder", (".xlsx", ".csv", ".jsonl")
        )
        if path:
            scorer = self.desk.services.scorers.get(self.workspace.ladders.get(self._id).body.scorer)
            cells = self._cells

            def work(_: Progress) -> None:
                if matched:
                    check_paddable([cell.neutral for cell in cells])
                write_table(path, LADDER_COLUMNS, ladder_rows(cells, scorer if matched else None))

            self.desk.jobs.start(self, work, lambda _: self.banner.note(f"Saved {path.name}."), bar=self.bar)

    def _import(self) -> None:
        sets = self.workspace.datasets.all()
        if not sets:
            raise UserError("A ladder rewords a dataset's items. Add that dataset under Data first.")
        if path := dialogs.file_to_open(self, "Import a ladder", "Tables", datasets.SUFFIXES):

            def read() -> None:
                work = partial(import_ladder, self.workspace, path, dataset.value, scorer=self.desk.services.scorer)
                self.desk.jobs.start(dialog, work, dialog.closing(self.library.reload), bar=dialog.bar, replaces="read")

            dialog = dialogs.Dialog(self, f"Import {path.name}", "Import", read)
            dataset = Picker("Dataset", None, [(entry.id, entry.name) for entry in reversed(sets)])
            dialog.arrange(form(("It rewords the items of", dataset)), size=(520, 0))
            dialog.open()


def _describe(ladder: Ladder) -> str:
    return f"{money(ladder.spent)}, " * bool(ladder.spent) + (ladder.model.label if ladder.model else "Built offline")
