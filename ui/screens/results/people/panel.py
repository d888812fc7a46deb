"""A measure's sample for people: drawing it, sending it out, and taking the answers in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from ui.screens.results.people.rating_dialog import RatingDialog
from ui.screens.results.people.setup import CopiesDialog, SetupDialog
from ui.screens.screen import Screen
from ui.widgets import dialogs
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
    say,
    scrolling,
)
from ui.widgets.forms.foreword import ForewordDialog
from ui.widgets.inputs import Number
from workbench import datasets
from workbench.analysis import FEWEST_ITEMS
from workbench.people import ME, WHY_EXCLUDED, Foreword, Person, own_words
from workbench.reports.exports import write_table
from workbench.runs.results import Results
from workbench.studies.raters import (
    RatingIntake,
    RatingTask,
    column_widths,
    files_for,
    save_pictures,
    sheet_of,
    summary,
    take_answers,
)
from workbench.system import Progress, count, save_text

_USUAL_ITEMS = 40
_ABOUT = "People answer this for a random sample, without seeing the wording, the model or any other verdict."


class PanelDialog(dialogs.Dialog):
    """Leads the user through having people rate a sample of replies."""

    def __init__(self, screen: Screen, results: Results, then: Callable[[], object]) -> None:
        assert results.run and results.shown.rated
        task = RatingTask(screen.workspace, results.run.id, results.shown.rated)
        super().__init__(screen, "Rating by people")
        self._task = task
        self._is_read_only = screen.workspace.read_only
        self._jobs = screen.desk.jobs
        self._sample = label()
        self._item = results.analysis.setting.item
        self._more = Number(1, 10**6, self._show_size, unit=f"{self._item}s")
        self._more.setAccessibleName(f"{self._item.capitalize()}s to draw")
        self._size = label(look="soft")
        self._draw_button = button("Draw the sample", self._draw)
        self._drawing = holding(row(self._more, self._draw_button, (self._size, 1)))
        self._people = column(spacing=4)
        self._own_words = label(look="soft")
        sending: list[Choice | None] = [
            ("Consent and questions…", self._edit_foreword),
            None,
            ("A web page…", self._save_page),
            ("A spreadsheet for each person…", lambda: CopiesDialog(self, self._save_sheets).open()),
        ]
        taking = [("From files…", self._import), ("Paste codes", self._paste)]
        ways = row(
            button("Rate them myself", self._rate, "primary"),
            menu_button("Send out", lambda: sending),
            menu_button("Add answers", lambda: taking),
            STRETCH,
            button("Scale and names…" if task.asking.is_scale else "Names…", self._set_up, "quiet"),
        )
        self._rating = card(
            label("Ratings", "heading"), ways, (scrolling(column(self._people, self._own_words, STRETCH)), 1)
        )
        self.arrange(
            column(label(f"“{task.asking.question}”", "strong"), label(_ABOUT, "soft"), spacing=4),
            card(label("Sample", "heading"), self._sample, self._drawing),
            (self._rating, 1),
            size=(760, 600),
        )
        self.finished.connect(lambda: self._close_with(then))
        self._show()

    def _close_with(self, then: Callable[[], object]) -> None:
        if self._task.panel.cards and not self._is_read_only:
            self._task.publish()
        then()

    def _show(self) -> None:
        task = self._task
        panel = task.panel
        left = len(task.undrawn())
        if panel.cards:
            ties = f" In {len(panel.ties):,} more, both replies are the same, which is a tie." if panel.ties else ""
            drawn = count(len(panel.positions), self._item)
            self._sample.setText(f"{drawn}, with {self._cards(len(panel.cards))}.{ties}")
        elif left:
            least = "" if task.rated.measure.by_people else f" A corrected finding needs at least {FEWEST_ITEMS}."
            self._sample.setText(f"The run has {count(left, self._item)} with replies.{least}")
        else:
            self._sample.setText("The run has no replies yet.")
        self._drawing.setVisible(left > 0)
        self._more.setMaximum(max(1, left))
        self._more.put(min(left, _USUAL_ITEMS // 2 if panel.cards else _USUAL_ITEMS))
        self._draw_button.setText("Draw more" if panel.cards else "Draw the sample")
        self._show_size()
        self._rating.setEnabled(bool(panel.cards))
        options = task.options()
        lines = [self._line(key, person, len(options[key])) for key, person in panel.people.items()]
        refill(self._people, lines or [label("Nobody has rated yet.", "soft")])
        say(self._own_words, own_words(panel.foreword, panel.people.values()))

    def _line(self, key: str, person: Person, answered: int) -> QWidget:
        panel = self._task.panel
        name = "You" if key == ME else person.name or f"Person {panel.numbers[key]}"
        if person.excluded:
            said = label(f"{name}: excluded, {WHY_EXCLUDED[person.excluded]}", "soft")
        else:
            said = label(f"{name}: {answered:,} of {len(panel.cards):,}")
        if person.excluded not in {None, "removed"}:
            return said
        changed = person.model_copy(update={"excluded": None if person.excluded else "removed"})
        whose = "my ratings" if key == ME else person.name or name.lower()
        verb = "Count" if person.excluded else "Exclude"
        switch = button(f"{verb} {whose}", partial(self._set, key, changed), "quiet")
        return holding(row((said, 1), switch))

    def _set(self, key: str, person: Person) -> None:
        self._task.keep({key: person}, {})
        self._show()

    def _cards(self, number: int) -> str:
        return f"{count(number, 'pair') if self._task.asking.is_pair else count(number, 'reply', 'replies')} to rate"

    def _show_size(self) -> None:
        self._size.setText(f"That adds about {self._cards(self._more.number * self._task.cards_an_item)}.")

    def _draw(self) -> None:
        self._more.interpretText()
        more = self._more.number
        self._jobs.start(self, lambda _: self._task.draw(more), lambda _: self._show(), bar=self.bar, replaces="draw")

    def _rate(self) -> None:
        dialog = RatingDialog(self, self._task)
        dialog.finished.connect(self._show)
        dialog.open()

    def _set_up(self) -> None:
        SetupDialog(self, self._task).open()

    def _edit_foreword(self) -> None:
        panel = self._task.panel

        def save(foreword: Foreword) -> None:
            self._task.save(self._task.panel.but(foreword=foreword))
            self.banner.note("Saved. Every page or spreadsheet that you send out from now on has it.")

        ForewordDialog(self, panel.foreword, bool(panel.people.keys() - {ME}), save).open()

    def _save_page(self) -> None:
        panel = self._task.panel
        path = dialogs.file_to_save(self, "Save the page", "Rate the replies", [".html"])
        if path:

            def work(_: Progress) -> str:
                save_text(path, panel.page(self._task.shown(panel), self._task.documents))
                return f"Saved {path.name}. Send it to people; each gets a code to send back."

            self._save(work)

    def _save_sheets(self, people: int) -> None:
        panel = self._task.panel
        path = dialogs.file_to_save(self, "Save the spreadsheet", "Rate the replies", [".xlsx", ".csv"])
        if path:

            def work(progress: Progress) -> str:
                shown = self._task.shown(panel)
                documents = self._task.documents
                files = files_for(people, path)
                for done, file in enumerate(files):
                    progress.report("Saving the spreadsheets", done, people)
                    columns, rows = sheet_of(panel, shown, documents)
                    write_table(file, columns, rows, column_widths(columns))
                folder = save_pictures(shown, path)
                pictures = f" Send the folder “{folder.name}” along." if folder else ""
                saved = path.name if people == 1 else f"{files[0].name} to {files[-1].name}, each in its own order"
                return f"Saved {saved}.{pictures} Each person fills in the last column, and sends the file back."

            self._save(work)

    def _save(self, work: Callable[[Progress], str]) -> None:
        self._jobs.start(self, work, self.banner.note, bar=self.bar)

    def _import(self) -> None:
        files = dialogs.files_to_open(self, "Add answers", "Answers", [*datasets.SUFFIXES, ".eml"])
        if files:
            self._take(files, "")

    def _paste(self) -> None:
        self._take([], QApplication.clipboard().text() or " ")

    def _take(self, files: Sequence[Path], text: str) -> None:
        def keep(intake: RatingIntake) -> None:
            self._task.keep(intake.people, intake.options)
            self._task.publish()
            self.banner.note(summary(intake))
            self._show()

        self._jobs.start(self, partial(take_answers, self._task.intake(), files, text), keep, bar=self.bar)
