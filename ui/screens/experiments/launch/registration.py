"""Saving a design's plan before its launch, and telling whether the design still matches it."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.widgets import dialogs
from ui.widgets.basics import button, form, label, named, row
from workbench.experiments import changes_since, register, terms_of
from workbench.experiments.design import Registration
from workbench.experiments.plan import Plan
from workbench.system import listing, moment, shorten

_ABOUT = "For a study: saves your hypothesis and this design as a document, to register before you launch"
_SHOWN_TERMS = 5  # the main measure, the question, the data, the sample and the stopping rule


class PlanLine(QWidget):
    """One quiet line under the launch's checks."""

    def __init__(self, desk: Desk, draft: Draft, before_saving: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self._draft = draft
        self._before_saving = before_saving
        self._plan: Plan | None = None
        self._button = button("Save a plan to preregister…", self._ask, "quiet", "file-sign", _ABOUT)
        self._status = label(look="soft")
        self.setLayout(row(self._button, (self._status, 1)))

    def show_plan(self, plan: Plan | None) -> None:
        self._plan = plan
        self._button.setEnabled(plan is not None)
        registration = self._draft.design.registration
        self._status.setText(_standing(registration, plan) if registration and plan else "")

    def _ask(self) -> None:
        assert self._plan
        self._before_saving()
        PlanDialog(self, self._desk, self._draft, self._plan, lambda: self.show_plan(self._plan)).open()


class PlanDialog(dialogs.Dialog):
    """Takes the hypothesis, and registers the design's plan with it."""

    def __init__(self, parent: QWidget, desk: Desk, draft: Draft, plan: Plan, saved: Callable[[], object]) -> None:
        super().__init__(parent, "A plan to register", "Save", self._save)
        self._desk = desk
        self._draft = draft
        self._plan = plan
        self._saved = saved
        earlier = draft.design.registration
        self._hypothesis = named(QPlainTextEdit(earlier.hypothesis if earlier else ""), "Hypothesis")
        self._hypothesis.setPlaceholderText(
            "Your hypothesis, such as: polite wordings get more right answers than plain ones."
        )
        self._hypothesis.setTabChangesFocus(True)
        self._hypothesis.setMinimumHeight(80)
        terms = form(*((term.topic, label(shorten(term.text, 300), "soft")) for term in terms_of(plan)[:_SHOWN_TERMS]))
        advice = (
            "The Word document also has the measures, models and wordings, and a hash of them all. Deposit it with a "
            "registry or your supervisor. The report will say whether the run kept to it."
        )
        if earlier:
            advice += f" It takes the place of the plan of {moment(earlier.saved)}."
        question = label("What do you expect to find?", "heading")
        self.arrange(question, (self._hypothesis, 1), terms, label(advice), size=(660, 500))

    def _save(self) -> None:
        from workbench.reports.document import plan_paper, write_word  # python-docx takes a moment to load

        draft = self._draft
        registration = register(self._desk.workspace, self._plan, self._hypothesis.toPlainText())
        path = dialogs.file_to_save(self, "Save the plan", f"{draft.name} plan", [".docx"])
        if not path:
            return
        paper = plan_paper(draft.name, self._plan, registration)

        def keep(_: None) -> None:
            draft.change(registration=registration)
            self.accept()
            self._saved()

        self._desk.jobs.start(self, lambda _: write_word(paper, [], path), keep, bar=self.bar)


def _standing(registration: Registration, plan: Plan) -> str:
    saved = f"The plan was saved on {moment(registration.saved)}"
    topics = [change.topic for change in changes_since(registration, plan)]
    if not topics:
        return f"{saved}, and the design matches it."
    return f"{saved}. Changed since, as the report will say: {shorten(listing(topics), 160)}."
