"""Makes variants of a template, and shows them for approval."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, holding, label, refill, row, scrolling, tip
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Checklist, Picker, checkbox
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.analysis import USUAL_WORDINGS
from workbench.chat import Conversation, without_reasoning
from workbench.experiments.design import Variant
from workbench.prompts import (
    Recipe,
    Template,
    apply,
    apply_to_family,
    differences,
    on_user_message,
    recipes,
    varied_part,
)
from workbench.runs import ask_once
from workbench.system import Progress, UserError, count

_FAMILIES = "Each item gets one of them, so it costs no more calls, and the finding is about the tone."
_ON_MESSAGE = "That asks whether rude customers get worse answers. Otherwise the tone goes into the system prompt."


class RecipeDialog(Dialog):
    """Applies a recipe to a template, and keeps the variants that the user approves."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        wordings: Sequence[Template],
        add: Callable[[list[Variant]], object],
        *,
        offers_families: bool = False,
        has_chats: bool = False,
    ) -> None:
        super().__init__(parent, "Make variants by recipe", "Add", self._approve)
        self._desk = desk
        self._wordings = wordings
        self._add = add
        self._offers_families = offers_families
        self._made: list[Variant] = []
        self._rewrites: dict[Conversation, str] = {}
        self.recipes = Checklist("Recipes", self._make)
        self.recipes.offer((recipe, f"{recipe.family}: {recipe.name}") for recipe in recipes().values())
        with QSignalBlocker(self.recipes):
            for line, recipe in enumerate(recipes().values()):
                self.recipes.item(line).setToolTip(tip(recipe.about))
        self.combine = checkbox("Combine them into one variant", self._make)
        self._in_families = checkbox(f"{USUAL_WORDINGS} wordings of each tone", self._make, _FAMILIES)
        self._in_families.setChecked(offers_families)
        self._on_message = checkbox("Put the tone into the customer's last message", self._make, _ON_MESSAGE)
        self._on_message.setChecked(has_chats)
        self._could_be_either = has_chats and varied_part(wordings[0]) == "system"
        self._model = Picker(
            "Rewriting model", choices=[(entry.body, entry.name) for entry in desk.workspace.models.all()]
        )
        self._rewriting = holding(
            row(label("Rewrite with", wrap=False), (self._model, 1), button("Ask it", self._rewrite))
        )
        self._results = column()
        right = column(self._rewriting, (scrolling(column(self._results, STRETCH)), 1))
        left = column(self.recipes, self.combine, self._in_families, self._on_message)
        self.arrange((row(holding(left, 390), (right, 1), spacing=14), 1), size=(960, 600))
        self._make()

    def _groups(self) -> list[list[Recipe]]:
        ticked = self.recipes.ticked
        return [ticked] if self.combine.isChecked() and ticked else [[recipe] for recipe in ticked]

    def _applied(self, steps: list[Recipe], in_families: bool, ask: Callable[[Conversation], str]) -> list[Template]:
        def change(wordings: Sequence[Template]) -> list[Template]:
            if any(step.level for step in steps) and not in_families:
                return [apply(wordings[0], steps, ask)]
            return apply_to_family(wordings, steps, ask)

        if self._is_on_message and all(step.level for step in steps):
            return on_user_message(self._wordings, change)
        return change(self._wordings)

    def _make(self) -> None:
        def rewritten(prompt: Conversation) -> str:
            if prompt not in self._rewrites:
                raise UserError("This needs a model to do the rewriting. Choose one above, and ask it.")
            return self._rewrites[prompt]

        self._is_on_message = self._could_be_either and self._on_message.isChecked()
        self._made = []
        cards = []
        for steps in self._groups():
            name = " + ".join(step.name for step in steps)
            try:
                family = self._applied(steps, self._in_families.isChecked(), rewritten)
            except UserError as error:
                cards.append(card(label(name, "strong"), label(str(error), "warning")))
                continue
            self._made.append(Variant.of(name, family))
            shown = Conversation.of(family[0].user, system=family[0].system).shown
            text = MarkedText(name, shown)
            text.mark([Stretch(*span, "later") for span in differences(self._wordings[0].text, shown)[1]])
            text.setFixedHeight(min(380, 30 + 18 * sum(len(line) // 55 + 1 for line in shown.split("\n"))))
            title = f"{name}: the first of {len(family)} wordings" if len(family) > 1 else name
            cards.append(card(label(title, "strong"), text))
        refill(
            self._results, cards or [label("Tick a recipe to see what it makes. You can edit each afterwards.", "soft")]
        )
        self._in_families.setVisible(self._offers_families and any(recipe.level for recipe in self.recipes.ticked))
        self._on_message.setVisible(self._could_be_either and any(recipe.level for recipe in self.recipes.ticked))
        self._rewriting.setVisible(any(recipe.rewrite for recipe in self.recipes.ticked))
        self.ok.setText(f"Add {count(len(self._made), 'variant')}" if self._made else "Add")
        self.ok.setEnabled(bool(self._made))

    def _rewrite(self) -> None:
        desk = self._desk
        model = self._model.value
        groups = self._groups()
        in_families = self._in_families.isChecked()
        if model is None:
            raise UserError("There is no model yet. Add one under Models.")

        def work(progress: Progress) -> dict[Conversation, str]:
            replies: dict[Conversation, str] = {}

            def ask(prompt: Conversation) -> str:
                replies[prompt] = without_reasoning(
                    ask_once(desk.workspace, desk.services, model, prompt, progress).text
                )
                return replies[prompt]

            for steps in groups:
                if any(step.rewrite for step in steps):
                    self._applied(steps, in_families, ask)
            return replies

        if desk.consents(self, [model]):
            self.banner.hide()
            desk.jobs.start(self, work, self._take, bar=self.bar, replaces="ask")

    def _take(self, rewrites: dict[Conversation, str]) -> None:
        self._rewrites |= rewrites
        self._make()

    def _approve(self) -> None:
        self._add(self._made)
        self.accept()
