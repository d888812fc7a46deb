"""The last step before a search for a better wording: what must stay, how far it may go, and its price."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.launch.sealed import SealedStep
from ui.widgets.basics import STRETCH, button, card, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Checklist, Number, Picker, checkbox, typing_pause
from workbench.experiments.design import Improving, Worksheet, names_rule
from workbench.experiments.plan import UsableItems
from workbench.prompts import rules_of
from workbench.studies.search import Prospect, prospect
from workbench.system import count

_PAUSE_MS = 400
_PARTS = [(None, "Either message"), ("system", "The system message"), ("template", "The user message")]
_RULES = "Every candidate must keep the ticked rules word for word. Untick one to let the search change or drop it."
_RECIPES = "Such as a list for a paragraph, the instruction after the input, or a politer tone."


class SearchStep(SealedStep):
    """Its finer settings stay folded until they are asked for."""

    words = "A call is one message to a model. A candidate is a new wording that races against your prompt."
    about_calls = "For the race and the test together"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft, "Search")
        self._keep = QPlainTextEdit(tabChangesFocus=True, placeholderText="Optional. One on each line.")
        self._keep.setFixedHeight(62)
        self._rules = button("", self._ask_for_rules, picture="lock-outline", about=_RULES)
        self._pause = typing_pause(self, _PAUSE_MS, self._save)
        self._keep.textChanged.connect(self._pause.start)
        self._candidates = Number(1, 199, self._save)
        self._growth = Number(0, 10_000, self._save, unit="% longer")
        self._growth.setToolTip("However short your prompt, 40 more words are allowed, unless this is 0.")
        self._part = Picker("May change", self._save, _PARTS)
        self._recipes = checkbox("Try ready-made changes too", self._save, _RECIPES)
        others = ("Inputs to use", self.items), ("Candidates", self._candidates), ("At most", self._growth)
        self._settings_form = form(*others, ("May change", self._part), ("", self._recipes))
        self._others = holding(self._settings_form)
        self._others.hide()
        self._more = button("More settings", self._unfold, "quiet", "chevron-down")
        staying = form(("Rules that must stay", self._rules), ("Phrases that must stay", self._keep))
        limits = card(label("Limits", "heading"), staying, row(self._more, STRETCH), self._others, STRETCH)
        self.arrange([(self.models, 4), (limits, 4), (card(label("Budget", "heading"), self.budget, STRETCH), 3)])

    @property
    def _settings(self) -> Improving:
        return self.draft.design.improve or Improving()

    def enter(self) -> None:
        settings = self._settings
        with QSignalBlocker(self._keep):
            self._keep.setPlainText("\n".join(settings.keep))
        self._show_rules()
        self._candidates.put(settings.candidates)
        self._growth.put(100 * settings.growth)
        self._part.put(settings.part)
        self._settings_form.setRowVisible(self._part, not self.draft.is_pasted)
        self._recipes.setChecked(bool(settings.recipes))
        self._store()
        super().enter()

    def flush(self) -> None:
        if self._pause.isActive():
            self._store()

    def prospect(self, sheet: Worksheet, usable: UsableItems) -> Prospect:
        return prospect(self.workspace, self.desk.services, sheet.design, usable, sheet.pasted)

    def _show_rules(self) -> None:
        rules = rules_of(self.original)
        locked = self._settings.locked(self.original)
        self._rules.setText(f"{len(locked):,} of {count(len(rules), 'rule')} must stay…" if rules else "None found")
        self._rules.setEnabled(bool(rules))

    def _ask_for_rules(self) -> None:
        def use() -> None:
            free = [rule for rule in rules if rule not in picked.ticked]
            self.draft.change(improve=self._settings.but(free=free))
            dialog.accept()
            self.enter()

        rules = rules_of(self.original)
        picked = Checklist("Rules that must stay")
        picked.setWordWrap(True)
        picked.offer(((rule, rule) for rule in rules), self._settings.locked(self.original))
        dialog = Dialog(self, "Rules that must stay", "Use these", use)
        dialog.arrange(label(_RULES, "soft"), (picked, 1), size=(680, 460))
        dialog.open()

    def _unfold(self) -> None:
        self._others.show()
        self.items.setFocus()
        self.budget.offer_calls(True)
        self._more.hide()

    def _save(self) -> None:
        self._store()
        self.foresee()

    def _store(self) -> None:
        self._pause.stop()
        rules = rules_of(self.original)
        settings = self._settings.but(
            part=self._part.value,
            recipes=self._recipes.isChecked() and (self._settings.recipes or True),
            candidates=self._candidates.number,
            keep=[line.strip() for line in self._keep.toPlainText().splitlines() if line.strip()],
            free=[words for words in self._settings.free if any(names_rule(words, rule) for rule in rules)],
            growth=self._growth.number / 100,
        )
        self.draft.change(improve=settings)
