"""The last step before a trim: the prompt's parts, the loss that would be acceptable, and the price."""

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.launch.parts_dialog import PartsDialog
from ui.screens.experiments.launch.sealed import SealedStep
from ui.widgets.basics import STRETCH, button, card, form, label, row
from ui.widgets.inputs import Number
from workbench.experiments.design import Trimming, Worksheet
from workbench.experiments.plan import UsableItems
from workbench.studies.search import Prospect, Trim
from workbench.system import count

_MARGIN = "How much worse a shorter prompt may be, in points out of 100, and still be proposed."


class TrimStep(SealedStep):
    """The parts themselves are in a dialog, since most users leave them as they are."""

    words = (
        "A call is one message to a model. Each input is asked six times: once whole, and five times with parts out."
    )
    about_calls = "For the parts and the test together"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft, "Trim")
        self._summary = label(look="soft")
        self._margin = Number(1, 50, self._save_margin, unit="points", blank="Automatic")
        self._margin.setToolTip(_MARGIN)
        seeing = row(button("See the parts…", self._ask_about_parts, picture="format-list-checks"), STRETCH)
        settings = form(("Inputs to use", self.items), ("Worse by at most", self._margin))
        parts = card(label("Parts", "heading"), self._summary, seeing, settings, STRETCH)
        self.arrange([(self.models, 4), (parts, 4), (card(label("Budget", "heading"), self.budget, STRETCH), 3)])

    @property
    def _settings(self) -> Trimming:
        return self.draft.design.trim or Trimming()

    def enter(self) -> None:
        trim = Trim.of(self.original, self._settings).without_stale_names()
        if self.draft.dataset:  # without it, the parts that hold a column are not yet as they will be
            self.draft.change(trim=trim.settings)
        tested = trim.tested
        staying = sum(map(trim.is_protected, tested))
        said = f"{count(len(tested), 'part')} to test."
        if staying:
            said += f" To be safe, {staying:,} of them will stay even if no effect is found."
        self._summary.setText(said)
        self._margin.put(self._settings.margin)
        super().enter()

    def prospect(self, sheet: Worksheet, usable: UsableItems) -> Prospect:
        from workbench.studies.trim import trim_prospect  # late, since it loads pandas

        return trim_prospect(self.workspace, self.desk.services, sheet.design, usable, sheet.pasted)

    def _ask_about_parts(self) -> None:
        def use(settings: Trimming) -> None:
            self.draft.change(trim=settings)
            self.enter()

        pasted = self.draft.sheet.pasted
        design = self.draft.design
        data = self.workspace.datasets.find(design.dataset)
        spellings = {}
        if pasted and data:
            spellings = pasted.spellings(data.body.columns, design.values, has_documents=bool(design.documents))
        PartsDialog(self, self.original, self._settings, use, spellings=spellings).open()

    def _save_margin(self) -> None:
        self.draft.change(trim=self._settings.but(margin=self._margin.number))
        self.foresee()
