"""Checks a ladder with people: a page to send out, their answers, and the heat maps."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.screens.tone.ranking_dialog import RankingDialog
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, Choice, button, column, holding, label, menu_button, refill, row, say, scrolling
from ui.widgets.forms.foreword import ForewordDialog
from ui.widgets.inputs import Checklist
from ui.widgets.notices import Banner, JobBar, empty_state
from ui.widgets.small_screens import Pages
from workbench import datasets
from workbench.people import Foreword, own_words
from workbench.reports.charts import Figure, Sheet
from workbench.reports.charts.studies import about_people, survey_maps
from workbench.reports.exports import write_table
from workbench.store import Entry
from workbench.studies.lans import Survey, SurveyIntake, surveys
from workbench.studies.raters import summary, take_answers
from workbench.system import UserError, count, save_text, shorten

_USUAL_QUESTIONS = 5


class SurveyPage(QWidget):
    """Sends out a ladder's survey, and shows what came back."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shelf = surveys(desk.workspace)
        self._ladder = 0
        self.banner = Banner()
        self._bar = JobBar()
        self._maps = column(spacing=10)
        self._count = label(look="soft")
        self._own_words = label(look="soft")
        sending: list[Choice | None] = [
            ("Consent and questions…", self._edit_foreword),
            None,
            ("A web page…", self._save_page),
            ("Questions for a forms tool…", self._save_form),
        ]
        taking = [("From files…", self._import), ("Paste codes", self._paste), ("Rank here…", self._rank)]
        tools = row(
            (self._count, 1),
            menu_button("Send out", lambda: sending),
            menu_button("Add answers", lambda: taking),
            button("Start again", self._discard, "quiet"),
        )
        text = "Do people hear the levels as they are meant? They rank five shuffled wordings of a few questions."
        making = button("Make a survey", self._choose, "primary")
        answers = column(tools, (scrolling(column(self._maps, self._own_words, STRETCH)), 1))
        self._pages = Pages(empty_state("account-group-outline", "No survey yet", text, making), holding(answers))
        self.setLayout(column(self.banner, self._bar, (self._pages, 1)))

    @property
    def _entry(self) -> Entry[Survey] | None:
        return next((entry for entry in reversed(self._shelf.all()) if entry.body.ladder == self._ladder), None)

    def load(self, ladder: int) -> None:
        def show(maps: list[Figure | Sheet]) -> None:
            waiting = label("Send the survey out, then add the answers that come back.", "soft")
            refill(self._maps, [figure_card(figure) for figure in maps] or [waiting])

        self._ladder = ladder
        entry = self._entry
        self._pages.setCurrentIndex(entry is not None)
        if entry:
            survey = entry.body
            say(self._own_words, own_words(survey.foreword, survey.people.values()))
            self._count.setText(
                f"{count(len(survey.questions), 'question')}, {count(len(survey.answers), 'person', 'people')}"
            )
            people = about_people(survey.foreword, list(survey.people.values()))
            self._desk.jobs.start(self, lambda _: [*survey_maps(survey), *people], show, replaces="maps")

    def _choose(self) -> None:
        first = self._desk.workspace.ladders.cells(self._ladder, 0, 400)
        cells = [cell for cell in first if cell.complete and cell.turn == 1]
        if not cells:
            raise UserError("No text has all five levels yet. Build the ladder first.")

        def make() -> None:
            if not picked.ticked:
                raise UserError("Tick at least one question.")
            questions = [[rung.text for rung in cells[place].rungs] for place in picked.ticked]
            self._shelf.add("Survey", Survey.of(self._ladder, questions))
            dialog.accept()
            self.load(self._ladder)

        dialog = dialogs.Dialog(self, "Choose the questions", "Make the survey", make)
        picked = Checklist("Questions")
        shortest = sorted(range(len(cells)), key=lambda at: len(cells[at].neutral))[:_USUAL_QUESTIONS]
        picked.offer([(at, shorten(cell.neutral, 110)) for at, cell in enumerate(cells)], shortest)
        about = label("The five shortest are ticked. The survey keeps these wordings, whatever you edit later.", "soft")
        dialog.arrange(about, (picked, 1), size=(820, 560))
        dialog.open()

    def _save_page(self) -> None:
        entry = self._entry
        path = entry and dialogs.file_to_save(self, "Save the survey", "Rank the wordings", [".html"])
        if entry and path:
            save_text(path, entry.body.page())
            self.banner.note(f"Saved {path.name}. Send it to people; each gets a code to send back.")

    def _save_form(self) -> None:
        entry = self._entry
        path = entry and dialogs.file_to_save(self, "Save the questions", "Survey questions", [".xlsx", ".csv"])
        if entry and path:
            write_table(path, ("Title", "Wording"), entry.body.form_rows())
            self.banner.note("Start each field's title as in this file, and ask for a rank from 1 (most polite) to 5.")

    def _edit_foreword(self) -> None:
        entry = self._entry
        assert entry
        survey = entry.body

        def save(foreword: Foreword) -> None:
            self._shelf.save(entry.id, survey.but(foreword=foreword))

        ForewordDialog(self, survey.foreword, bool(survey.people), save).open()

    def _import(self) -> None:
        if files := dialogs.files_to_open(self, "Add answers", "Answers", datasets.SUFFIXES):
            self._take(files, "")

    def _paste(self) -> None:
        self._take([], QApplication.clipboard().text() or " ")

    def _take(self, files: Sequence[Path], text: str) -> None:
        if entry := self._entry:
            work = partial(take_answers, SurveyIntake(entry.body), files, text)
            self._desk.jobs.start(self, work, partial(self._keep, entry.id), bar=self._bar)

    def _keep(self, id: int, intake: SurveyIntake) -> None:
        self._shelf.save(id, intake.result())
        self.banner.note(summary(intake))
        self.load(self._ladder)

    def _rank(self) -> None:
        if entry := self._entry:
            RankingDialog(self, entry.body, partial(self._keep, entry.id)).open()

    def _discard(self) -> None:
        def restore(id: int) -> None:
            self._shelf.restore(id)
            self.load(self._ladder)

        detail = "This survey and all its answers go to the bin, and pages that you sent out will not fit a new one."
        entry = self._entry
        if entry and dialogs.confirm(self, "Start the survey again?", detail, "Delete it and start again"):
            self._shelf.delete(entry.id)
            self.load(self._ladder)
            self.banner.note("Deleted the survey and its answers.", ("Undo", partial(restore, entry.id)))
