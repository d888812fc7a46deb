"""The last step before a search for a better wording: who answers and who writes, what must stay, and the price."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QPlainTextEdit

from ui.desk import EXPERIMENT_LIST, Desk
from ui.problems import guarded
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.last_step import LastStep
from ui.screens.models.adding import AddModelDialog
from ui.widgets.basics import STRETCH, button, card, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Checklist, Number, Picker, checkbox
from ui.widgets.model_picker import ModelPicker
from workbench.experiments.design import ChosenModel
from workbench.experiments.filling import variants_as_asked
from workbench.experiments.improving import Improving, names_rule
from workbench.experiments.usable_items import UsableItems, usable_items_of
from workbench.prompts import Template
from workbench.prompts.rules import rules_of
from workbench.runs.preflight import missing_keys
from workbench.system.phrasing import count
from workbench.system.progress import Progress
from workbench.workflows.comparing import as_chosen, likely_models
from workbench.workflows.improving.preparing import Prospect, prospect, store

_PAUSE_MS = 400
_PARTS = [(None, "Either message"), ("system", "The system message"), ("template", "The user message")]
_WRITER = "It reads where your prompt fails, and writes new ones. A strong model is best."
_RULES = "Every candidate must keep the ticked rules word for word. Untick one to let the search change or drop it."
_RECIPES = "Such as a list for a paragraph, the instruction after the input, or a politer tone."


class SearchStep(LastStep):
    title = "Models and price"
    words = "A call is one message to a model. A candidate is a new wording that races against your prompt."

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft, "Search", offers_calls=False)
        self._usable: UsableItems | None = None
        self._model = ModelPicker("Model", self.workspace, self._save)
        self._judge = ModelPicker("Judge", self.workspace, self._save)
        self._writer = ModelPicker("Writer", self.workspace, self._save, nobody="None: only ready-made changes")
        self._keep = QPlainTextEdit(tabChangesFocus=True, placeholderText="Optional. One on each line.")
        self._keep.setFixedHeight(62)
        self._rules = button("", self._ask_for_rules, picture="lock-outline", about=_RULES)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(guarded(self, self._save))
        self._keep.textChanged.connect(self._pause.start)
        self._items = Number(1, 10**6, self._save, blank="All")
        self._candidates = Number(1, 199, self._save)
        self._growth = Number(0, 10_000, self._save, unit="% longer")
        self._growth.setToolTip("However short your prompt, 40 more words are allowed, unless this is 0.")
        self._part = Picker("May change", self._save, _PARTS)
        self._recipes = checkbox("Try ready-made changes too", self._save, _RECIPES)
        self._who = form(("Answers", self._model), ("Judges", self._judge), ("Writes new wordings", self._writer))
        self._writer.setToolTip(_WRITER)
        adding = row((label(_WRITER, "small"), 1), button("Add a model", self._add, picture="plus"))
        others = ("Items to use", self._items), ("Candidates", self._candidates), ("At most", self._growth)
        self._settings_form = form(*others, ("May change", self._part), ("", self._recipes))
        self._others = holding(self._settings_form)
        self._others.hide()
        self._more = button("More settings", self._unfold, "quiet", "chevron-down")
        limits = form(
            ("Rules that must stay", self._rules),
            ("Phrases that must stay", self._keep),
        )
        self.arrange(
            row(
                (card(label("Models", "heading"), self._who, adding, STRETCH), 1),
                (
                    card(
                        label("Limits", "heading"), self.budget, limits, row(self._more, STRETCH), self._others, STRETCH
                    ),
                    1,
                ),
                spacing=12,
            )
        )

    @property
    def _settings(self) -> Improving:
        return self.draft.design.improve or Improving()

    def enter(self) -> None:
        design = self.draft.design
        settings = self._settings
        self._model.load(design.models[0] if design.models else None)
        self._judge.load(design.judge)
        self._who.setRowVisible(self._judge, design.can_use_a_judge)
        self._writer.load(as_chosen(self.workspace, settings.writer))
        with QSignalBlocker(self._keep):
            self._keep.setPlainText("\n".join(settings.keep))
        self._show_rules()
        self._items.put(design.sample.size)
        self._candidates.put(settings.candidates)
        self._growth.put(100 * settings.growth)
        self._part.put(settings.part)
        self._settings_form.setRowVisible(self._part, design.pasted is None)
        self._recipes.setChecked(bool(settings.recipes))
        self._store()
        super().enter()

    def flush(self) -> None:
        if self._pause.isActive():
            self._store()

    def foresee(self) -> None:
        design = self.draft.design
        services = self.desk.services

        def work(progress: Progress) -> tuple[Prospect, list[str]]:
            self._usable = usable = usable_items_of(self.workspace, design, progress, self._usable)
            found = prospect(self.workspace, services, design, usable)
            return found, missing_keys(services, found.search.called)

        self.start_forecast(work, lambda found: self._show(*found))

    def launch(self) -> None:
        def work(progress: Progress) -> int:
            found = prospect(self.workspace, desk.services, design, usable_items_of(self.workspace, design, progress))
            search = found.search_with_proposal if design.takes_proposal else found.search
            return store(self.workspace, name, search, again=True)

        def begin(id: int) -> None:
            desk.searches.start(id)
            desk.go.emit("Experiments", EXPERIMENT_LIST)  # where the user will look for it later
            desk.go.emit("Improving", id)

        self.launch_button.setFocus()  # ends an edit in a field
        self.flush()
        desk = self.desk
        design = self.draft.design
        name = self.draft.name
        if desk.consents(self, [*design.called, *filter(None, [self._settings.writer])]):
            desk.jobs.start(self, work, begin, bar=self.bar, replaces="ask")

    def _show(self, found: Prospect, missing: list[str]) -> None:
        self.budget.propose(found.proposal)
        self.show_estimate(found.estimate, "For the race and the test together", "A guess", at_most=True)
        show = self.checks.caution if missing or found.doubts else self.checks.note
        mending = [("Open Models", partial(self.desk.go.emit, "Models", 0))] if missing else []
        show("\n".join([*missing, found.about, *found.doubts]), *mending)
        self.allow(not missing)
        self.asks_about_placeholders(found.search.plan)

    @property
    def _original(self) -> Template:
        """As it is asked, which is how the search reads its rules."""
        design = self.draft.design
        entry = self.workspace.datasets.find(design.dataset)
        variants = variants_as_asked(design, entry.body) if entry else design.variants
        return variants[0].template if variants else Template()

    def _show_rules(self) -> None:
        rules = rules_of(self._original)
        locked = self._settings.locked(self._original)
        self._rules.setText(f"{len(locked):,} of {count(len(rules), 'rule')} locked…" if rules else "None found")
        self._rules.setEnabled(bool(rules))

    def _ask_for_rules(self) -> None:
        def use() -> None:
            free = [rule for rule in rules if rule not in picked.ticked]
            self.draft.change(improve=self._settings.model_copy(update={"free": free}))
            dialog.accept()
            self.enter()

        rules = rules_of(self._original)
        picked = Checklist("Rules that must stay")
        picked.setWordWrap(True)
        picked.offer(((rule, rule) for rule in rules), self._settings.locked(self._original))
        dialog = Dialog(self, "Rules that must stay", "Use these", use)
        dialog.arrange(label(_RULES, "soft"), (picked, 1), size=(680, 460))
        dialog.open()

    def _unfold(self) -> None:
        self._others.show()
        self._items.setFocus()
        self._more.hide()

    def _save(self) -> None:
        self._store()
        self.foresee()

    def _store(self) -> None:
        self._pause.stop()
        design = self.draft.design
        rules = rules_of(self._original)
        settings = Improving(
            writer=self._writer.value and self._writer.value.model,
            part=self._part.value,
            recipes=self._recipes.isChecked() and (self._settings.recipes or True),
            candidates=self._candidates.number,
            keep=[line.strip() for line in self._keep.toPlainText().splitlines() if line.strip()],
            free=[words for words in self._settings.free if any(names_rule(words, rule) for rule in rules)],
            growth=self._growth.number / 100,
        )
        self.draft.change(
            models=[self._model.value] if self._model.value else [],
            judge=self._judge.value,
            sample=design.sample.model_copy(update={"size": self._items.number}),
            improve=settings,
        )

    def _add(self) -> None:
        AddModelDialog(self, self.desk, self._use_added, "openai").open()

    def _use_added(self, ids: list[int]) -> None:
        """One model that is added to one that answers is most likely meant to judge and to write."""
        design = self.draft.design
        model, strong = likely_models(self.workspace)
        if design.models:
            model = design.models[0]
            strong = ChosenModel.of(self.workspace.models.get(ids[-1]))
        settings = self._settings.model_copy(update={"writer": strong and strong.model})
        self.draft.change(models=[model] if model else [], judge=strong, improve=settings)
        self.enter()
