"""Saving a design's plan before its launch, and telling whether the design still matches it."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.launch.hypothesis_card import HypothesisCard
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, button, column, form, label, named, row, scrolling
from workbench.analysis import Outlook
from workbench.experiments import changes_since, register, terms_of
from workbench.experiments.design import Registration
from workbench.experiments.plan import Plan
from workbench.reports.text import planned_size
from workbench.system import listing, moment, shorten

_ABOUT = "For a study: saves your hypotheses and this design as a document, to register before you launch"
_SHOWN_TERMS = 5  # the main measure, the question, the data, the sample and the stopping rule


class PlanLine(QWidget):
    """One quiet line under the launch's checks. Its button is for the step to show beside Launch."""

    def __init__(
        self, desk: Desk, draft: Draft, before_saving: Callable[[], object], outlook: Callable[[], Outlook]
    ) -> None:
        super().__init__()
        self._outlook = outlook
        self._desk = desk
        self._draft = draft
        self._before_saving = before_saving
        self._plan: Plan | None = None
        self.button = button("Save a plan to preregister…", self._ask, "quiet", "file-sign", _ABOUT)
        self._status = label(look="soft")
        self.setLayout(row((self._status, 1)))

    def show_plan(self, plan: Plan | None) -> None:
        self._plan = plan
        self.button.setEnabled(plan is not None)
        registration = self._draft.design.registration
        self._status.setText(_standing(registration, plan) if registration and plan else "")

    def _ask(self) -> None:
        assert self._plan
        self._before_saving()
        size = planned_size(self._plan, self._outlook())
        dialog = PlanDialog(self, self._desk, self._draft, plan=self._plan, sample_size=size)
        dialog.accepted.connect(lambda: self.show_plan(self._plan))
        dialog.open()


class PlanDialog(dialogs.Dialog):
    """Takes the hypotheses, each with its test, and registers the design's plan with them."""

    def __init__(self, parent: QWidget, desk: Desk, draft: Draft, *, plan: Plan, sample_size: str) -> None:
        super().__init__(parent, "A plan to register", "Save", self._save)
        self._desk = desk
        self._draft = draft
        self._plan = plan
        self._sample_size = sample_size
        earlier = draft.design.registration
        self._cards: list[HypothesisCard] = []
        self._list = column(spacing=8)
        for hypothesis in earlier.tied if earlier else ():
            self._add().put(hypothesis)
        if not self._cards:
            self._add()
        self._free_text = named(QPlainTextEdit(earlier.hypothesis if earlier else ""), "Free text")
        self._free_text.setPlaceholderText("Anything else, if you wish. The report will say that no test answers it.")
        self._free_text.setTabChangesFocus(True)
        self._free_text.setFixedHeight(56)
        fixed = [(term.topic, shorten(term.text, 300)) for term in terms_of(plan)[:_SHOWN_TERMS]]
        terms = form(*((topic, label(text, "soft")) for topic, text in (*fixed, ("Power", sample_size))))
        advice = (
            "The Word document also has the measures, models and wordings, and their fingerprint. Deposit it with a "
            "registry or your supervisor. The report will say whether each hypothesis was supported."
        )
        if earlier:
            advice += f" It takes the place of the plan of {moment(earlier.saved)}."
        question = label("What do you expect to find?", "heading")
        adding = row(button("Add a hypothesis", self._add, "quiet", "plus"), STRETCH)
        page = column(self._list, adding, self._free_text, terms, STRETCH)
        self.arrange(question, (scrolling(page), 1), label(advice), size=(760, 660))

    def _add(self) -> HypothesisCard:
        card = HypothesisCard(self._plan, self._remove)
        self._cards.append(card)
        self._list.addWidget(card)
        card.set_number(len(self._cards))
        return card

    def _remove(self, card: HypothesisCard) -> None:
        self._cards.remove(card)
        card.hide()
        card.deleteLater()
        for number, other in enumerate(self._cards, 1):
            other.set_number(number)

    def _save(self) -> None:
        from workbench.reports.document import plan_paper, write_word  # python-docx takes a moment to load

        draft = self._draft
        tied = [hypothesis for card in self._cards if (hypothesis := card.hypothesis())]
        free_text = self._free_text.toPlainText()
        registration = register(self._desk.workspace, self._plan, free_text, tied=tied, sample_size=self._sample_size)
        path = dialogs.file_to_save(self, "Save the plan", f"{draft.name} plan", [".docx"])
        if not path:
            return
        paper = plan_paper(draft.name, self._plan, registration)

        def keep(_: None) -> None:
            draft.change(registration=registration)
            self.accept()

        self._desk.jobs.start(self, lambda _: write_word(paper, [], path), keep, bar=self.bar)


def _standing(registration: Registration, plan: Plan) -> str:
    saved = f"The plan was saved on {moment(registration.saved)}"
    topics = [change.topic for change in changes_since(registration, plan)]
    if not topics:
        return f"{saved}, and the design matches it."
    return f"{saved}. Changed since, as the report will say: {shorten(listing(topics), 160)}."
