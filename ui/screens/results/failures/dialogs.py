"""Asking for a model that names the kinds of failure, and for the wording of a check that was made of one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from ui.screens.results.actions import Actions
from ui.widgets.basics import form, label
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from workbench.starters import as_chosen
from workbench.store import FoundCheck
from workbench.studies import failures
from workbench.system import UserError


def ask_for_names(actions: Actions, kinds: Sequence["failures.FailureKind"], then: Callable[[], object]) -> None:
    desk = actions.screen.desk
    run = actions.results.run
    plan = actions.results.plan
    assert run and plan

    def show_price() -> None:
        if namer.value:
            price.setText(f"That takes {failures.price_of_labelling(plan, kinds, namer.value.model).in_words}.")

    def start() -> None:
        if not namer.value:
            raise UserError("Choose the model first.")
        model = namer.value.model
        if desk.consents(dialog, [model]):
            work = partial(failures.have_labelled, desk.workspace, desk.services, run=run.id, kinds=kinds, model=model)
            desk.jobs.start(dialog, work, dialog.closing(lambda _: then()), bar=dialog.bar, replaces="name")

    dialog = Dialog(actions.screen, "Have a model name them", "Name them", start)
    namer = ModelPicker("Named by", desk.workspace, show_price)
    namer.load(as_chosen(desk.workspace, plan.judge), or_first=True)
    price = label(look="strong")
    show_price()
    about = label("It is shown a few inputs of each kind, with the judge's reasons or the replies.", "soft")
    dialog.arrange(about, form(("Named by", namer)), price, size=(520, 0))
    dialog.open()


def ask_for_wording(parent: QWidget, check: FoundCheck, use: Callable[[FoundCheck], object]) -> None:
    def save() -> None:
        use(FoundCheck(name=name.text(), question=question.toPlainText()))
        dialog.accept()

    name = QLineEdit(check.name, maxLength=120)
    question = QPlainTextEdit(check.question)
    question.setTabChangesFocus(True)
    dialog = Dialog(parent, "Edit the measure", "Save", save)
    about = label("The judge is asked this about each reply. Yes means that the reply passes.", "soft")
    dialog.arrange(about, form(("Name", name), ("Question", question)), size=(600, 340))
    dialog.open()
