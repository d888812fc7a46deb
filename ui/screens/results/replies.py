"""The single trials: filtered, searched, and one item's variants side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, holding, label, named, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.marked_text import MarkedText
from ui.widgets.notices import Banner
from ui.widgets.tables import TextTable
from workbench.experiments.judging import reference_of
from workbench.runs.rescoring import correct_grade, undo_correction
from workbench.runs.results import Results
from workbench.store.trial_reading import Trial, TrialFilter
from workbench.system.phrasing import count, shorten

_COLUMNS = ("Item", "Variant", "Model", "Grade", "Right answer", "Reply")
_LONGEST = 30_000  # characters shown of one text; exports have the rest


class RepliesPage(QWidget):
    graded = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._reading = desk, desk.workspace.reading
        self._run, self._ids, self._wanted = 0, list[int](), TrialFilter()
        self._variants, self._models = list[str](), list[str]()
        self.pickers = {
            name: Picker(name.capitalize(), self._filter) for name in ("variant", "model", "status", "group")
        }
        self.search = named(QLineEdit(placeholderText="Search prompts and replies", clearButtonEnabled=True), "Search")
        pause = QTimer(self, singleShot=True, interval=300)
        pause.timeout.connect(self._filter)
        self.search.textChanged.connect(lambda: pause.start())
        self.disagreeing = checkbox("Only items on which the variants disagree", self._filter)
        self._count, self._narrowed = label(look="soft", wrap=False), Banner(closable=False)
        self.table, self._sides = TextTable("Trials", whole_rows=True), row(spacing=10)
        self.table.rows.status_column = _COLUMNS.index("Grade")
        self.table.selectionModel().currentRowChanged.connect(self._show_item)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self.table)
        splitter.addWidget(scrolling(self._sides))
        splitter.setMinimumHeight(340)
        splitter.setSizes([180, 340])
        filters = row(*((picker, 2) for picker in self.pickers.values()), (self.search, 3), spacing=6)
        self.setLayout(column(filters, row(self.disagreeing, STRETCH, self._count), self._narrowed, (splitter, 1)))

    def load(self, results: Results, wanted: TrialFilter | None = None) -> None:
        """With no filter given, the same run keeps the one that it had."""
        assert results.run
        same, self._run = self._run == results.run.id, results.run.id
        self._judged = bool(results.plan and results.plan.judge)
        self._variants, self._models = results.analysis.variants, results.analysis.models
        self._wanted = wanted = wanted or (self._wanted if same else TrialFilter())
        choices: dict[str, list[tuple[object, str]]] = {
            "variant": [(None, "All variants"), *enumerate(self._variants)],
            "model": [(None, "All models"), *enumerate(self._models)],
            "status": [
                (None, "All grades"),
                *(
                    (each, each.capitalize())
                    for each in results.counts
                    if results.counts[each] or each == wanted.status
                ),
            ],
            "group": [(None, "All groups"), *((each, each) for each in results.groups[:200])],
        }
        for name, picker in self.pickers.items():
            picker.offer(choices[name])
            picker.put(getattr(wanted, name))
            picker.setVisible(len(choices[name]) > 2)
        with QSignalBlocker(self.search):
            self.search.setText(wanted.search)
        self.disagreeing.setChecked(wanted.disagreeing)
        self._filter()

    def _filter(self) -> None:
        chosen = {name: picker.value for name, picker in self.pickers.items()}
        plain = TrialFilter(search=self.search.text().strip(), disagreeing=self.disagreeing.isChecked(), **chosen)
        self._wanted = wanted = replace(self._wanted, search=plain.search, disagreeing=plain.disagreeing, **chosen)

        def widen() -> None:
            self._wanted = plain
            self._filter()

        self._narrowed.note(
            "These are only the trials behind the mark that you clicked." * (wanted != plain), ("Show all", widen)
        )
        run = self._run
        self._desk.jobs.start(self, lambda _: self._reading.matching(run, wanted), self._list, replaces="filter")

    def _list(self, ids: list[int]) -> None:
        self._ids = ids
        self._count.setText(count(len(ids), "trial"))
        self.table.rows.load(
            _COLUMNS, len(ids), lambda start, most: list(map(self._cells, self._reading.get(ids[start : start + most])))
        )
        self.table.fit_columns(170)
        self.table.setColumnHidden(_COLUMNS.index("Model"), len(self._models) < 2)
        self.table.setColumnWidth(_COLUMNS.index("Grade"), 110)
        refill(self._sides, [label("No trial matches. Loosen the filters.", "soft")] * (not ids))
        self.table.selectRow(0)

    def _cells(self, trial: Trial) -> list[str]:
        grade, reply = _grade(trial) + " ✎" * trial.corrected, (trial.response or trial.failure or "")[:1200]
        return [
            trial.item + f", turn {trial.turn}" * (trial.turn > 1),
            self._variants[trial.variant],
            self._models[trial.model],
            grade,
            reference_of(trial.target, trial.turn - 1) if self._judged else trial.target or "",
            reply,
        ]

    def _show_item(self) -> None:
        if (line := self.table.currentIndex().row()) < 0:
            return
        for chosen in self._reading.get([self._ids[line]]):
            same = TrialFilter(model=chosen.model, position=chosen.position, turn=chosen.turn)
            trials = self._reading.get(self._reading.matching(self._run, same))
            refill(
                self._sides, [self._card(each, each.id == chosen.id) for each in trials if each.repeat == chosen.repeat]
            )

    def _regrade(self, change: Callable[[], None]) -> None:
        change()
        self.table.rows.reread()
        self._show_item()
        self.graded.emit()

    def _card(self, trial: Trial, chosen: bool) -> QWidget:
        right = trial.status == "correct"
        grade = label(_grade(trial), "good" if right else "bad" if trial.score == 0 else "strong", wrap=False)
        facts = (
            [f"Read as “{shorten(trial.parsed, 24)}”"]
            if trial.parsed and not self._judged and len(trial.parsed) <= 24
            else []
        )
        facts += ["corrected by you"] * trial.corrected + ["reused from an earlier call"] * trial.reused
        facts += {"length": ["cut off"], "refused": ["refused"]}.get(trial.finish or "", [])
        workspace = self._desk.workspace
        fix = (
            ("Undo", partial(undo_correction, workspace, self._run, trial.id))
            if trial.corrected
            else ("Mark wrong" if right else "Mark right", partial(correct_grade, workspace, trial.id, not right))
        )
        change = button(fix[0], partial(self._regrade, fix[1]), "quiet")
        change.setEnabled(trial.response is not None)
        texts = {"Prompt": trial.prompt, "Reply": trial.response or trial.failure or ""}
        texts |= {"The judge's reasons": trial.judgment or trial.failure or ""} if self._judged else {}
        made = card(
            row((label(self._variants[trial.variant], "strong"), 1), grade),
            *(
                part
                for name, text in texts.items()
                for part in (
                    label(name, "small"),
                    (MarkedText(name, text[:_LONGEST]), 1 + min(2, text.count("\n") // 2 + len(text) // 120)),
                )
            ),
            holding(row((label(", ".join(facts), "small"), 1), *[change] * (not self._judged))),
            look="found" if chosen else "card",
            spacing=2,
            margin=10,
        )
        made.setMinimumWidth(250)
        return made


def _grade(trial: Trial) -> str:
    return f"rated {trial.score:g}" if trial.status == "rated" else trial.status
