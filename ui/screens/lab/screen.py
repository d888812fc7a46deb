"""The library of studies."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.desk import SPEECH_ACT_STUDY, Desk
from ui.screens.lab.new_study import NewStudyDialog
from ui.screens.lab.request_page import TryingPage
from ui.screens.lab.texts import TextsPage
from ui.screens.screen import LibraryScreen
from ui.widgets.basics import (
    STRETCH,
    Choice,
    button,
    card,
    column,
    holding,
    label,
    menu_button,
    refill,
    row,
    scrolling,
)
from ui.widgets.dialogs import Dialog
from ui.widgets.folds import fold
from ui.widgets.inputs import Picker
from ui.widgets.notices import empty_state
from ui.widgets.tabs import Tabs
from workbench.reports.charts import Grid, Sheet
from workbench.reports.charts.studies import lab_figures
from workbench.store import Entry
from workbench.studies.aljanaideh import (
    LabStudies,
    Study,
    StudyEvidence,
    StudySetup,
    offer_scorers,
    published_study,
    run_study,
    scorer_of,
)
from workbench.system import Progress, preferences

_PURPOSE = (
    "The Lab finds out what makes a text sound polite. It learns from texts that people have rated, shows which "
    "speech acts count, such as thanking or giving orders, and can become your own politeness score."
)
_PUBLISHED = (
    "This repeats Aljanaideh's study on the Stanford Politeness Corpus: 10,956 real requests, each rated by five "
    "people. The first time, it downloads them (3 MB, CC BY 4.0) and a model that reads them (91 MB). It takes about "
    "five minutes, on this computer, and needs no key."
)
_CHART_ROOM = 250  # pixels
_REPEAT = "Repeat the published study"


class LabScreen(LibraryScreen):
    """Lists the Lab's studies, and shows the chosen one."""

    above = "Studies"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Lab", LabStudies(desk.workspace), lambda study: f"{study.sides[1]} or {study.sides[0]}")
        self.library.setFixedWidth(160)
        self._shown: tuple[Entry[Study], StudyEvidence] | None = None
        self._finding, self._acts, self._clusters = (column(spacing=10) for _ in range(3))
        self._act = Picker("Act", self._show_tab)
        self._trying = TryingPage(desk)
        self._texts = TextsPage(desk)
        self._act.setMinimumWidth(240)
        finding, acts, clusters = (
            scrolling(column(cards, STRETCH)) for cards in (self._finding, self._acts, self._clusters)
        )
        pages = {
            "Finding": finding,
            "Speech acts": acts,
            "Clusters": holding(column(row(label("Speech act", wrap=False), self._act, STRETCH), clusters)),
            "Try a request": self._trying,
            "Mistakes": self._texts,
        }
        self._tabs = Tabs(pages, self._show_tab)
        more: list[Choice] = [
            ("Train again, with your corrections", self._again),
            ("Stop offering it as a scorer", partial(self._offer, False)),
        ]
        first = button(_REPEAT, self._offer_published, "primary"), button("Use texts of my own", self._new)
        self.arrange_library(
            [button("Learn from texts", self._new, "primary", "plus")],
            empty_state("microscope", "What makes a text polite?", _PURPOSE, *first),
            [
                button("Use as the scorer", partial(self._offer, True), picture="gauge"),
                menu_button("More", lambda: more),
            ],
            self._tabs,
        )

    def enter(self, id: int) -> None:
        super().enter(max(0, id))
        if id == SPEECH_ACT_STUDY:
            self._offer_published()

    def flush(self) -> None:
        if self._shown and not LabStudies(self.workspace).find(self._shown[0].id):
            offer_scorers(self.workspace, self.desk.services)  # a deleted study is no longer a scorer

    def show_entry(self, entry: Entry[Study]) -> None:
        def show(evidence: StudyEvidence) -> None:
            self._shown = entry, evidence
            self._act.offer((act, act.capitalize()) for act in sorted({cluster.act for cluster in evidence.clusters}))
            self._texts.load(entry.body, evidence.texts)
            self._trying.load(entry)
            self._show_tab()

        self.desk.jobs.start(self, lambda _: LabStudies(self.workspace).evidence(entry.id), show, replaces="evidence")

    def _show_tab(self) -> None:
        if self._shown is None:
            return
        study = self._shown[0].body
        evidence = self._shown[1]
        tab = self._tabs.current
        if tab == "Finding":
            cautions = lab_figures.cautions(study)
            notes: list[QWidget] = [card(*map(label, cautions), look="caution")] if cautions else []
            figures: list[Sheet | Grid] = [
                lab_figures.table_3(study),
                lab_figures.lans_sheet(study),
                *lab_figures.confusions(study),
            ]
            meaning = fold("What the terms mean", lambda: column(*map(label, lab_figures.meaning(study))))
            verdict = card(label(lab_figures.verdict(study), "heading"), meaning, look="found", spacing=2)
            chart = figure_card(lab_figures.accuracies(study), room=_CHART_ROOM)
            refill(self._finding, [verdict, *notes, chart, *map(figure_card, figures)])
        elif tab == "Speech acts":
            refill(self._acts, [figure_card(lab_figures.act_shares(study, evidence))])
        elif tab == "Clusters":
            found = lab_figures.act_clusters(study, evidence, self._act.value) if self._act.value else []
            cards: list[QWidget] = [figure_card(figure, self._go_to) for figure in found]
            refill(self._clusters, cards or [label("No act was marked.", "soft")])

    def _go_to(self, text: int) -> None:
        self._tabs.go("Mistakes")
        self._texts.go_to(text)

    def _new(self) -> None:
        NewStudyDialog(self, self.desk, self._train).open()

    def _offer_published(self) -> None:
        def work(progress: Progress) -> int:
            return run_study(self.workspace, self.desk.services, published_study(self.workspace, progress), progress)

        def begin() -> None:
            dialog.accept()
            self._start(work)

        dialog = Dialog(self, "What makes a request polite?", "Start", begin)
        dialog.arrange(label(_PUBLISHED), size=(520, 0))
        dialog.open()

    def _again(self) -> None:
        entry = self.library.entry
        if entry and self.desk.consents(self, filter(None, [entry.body.recipe.marker])):
            self._train(entry.body.recipe)

    def _train(self, recipe: StudySetup) -> None:
        self._start(partial(run_study, self.workspace, self.desk.services, recipe))

    def _start(self, work: Callable[[Progress], int]) -> None:
        self.banner.hide()
        self.desk.jobs.start(self, work, self.library.reload, bar=self.bar, lasting="The Lab's study will be lost.")

    def _offer(self, offered: bool) -> None:
        if entry := self.library.entry:
            LabStudies(self.workspace).save(entry.id, entry.body.model_copy(update={"offered": offered}))
            offer_scorers(self.workspace, self.desk.services)
            if offered:
                with preferences.editing() as saved:
                    saved.scorer = scorer_of(self.workspace, self.desk.services, entry).name
            said = "The gauge under Prompts now uses it, and a new ladder can. The gauge's Scorer menu switches back."
            self.banner.note(said if offered else "It is no longer offered as a scorer.")
