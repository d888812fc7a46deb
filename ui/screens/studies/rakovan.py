"""Sets up any of Rakovan's experiments at once, with the same models, size and budget."""

from PySide6.QtWidgets import QWidget

from ui.desk import EXPERIMENT_LIST, Desk
from ui.widgets.basics import STRETCH, column, form, holding, label, row, tip
from ui.widgets.dialogs import Dialog
from ui.widgets.forms import budget
from ui.widgets.inputs import Checklist, Number, checkbox
from workbench.analysis import USUAL_WORDINGS
from workbench.experiments.design import ChosenModel, Sample, designs
from workbench.experiments.files import import_public_set
from workbench.starters import ready_made
from workbench.studies.rakovan import rakovan_starters
from workbench.system import Progress, UserError

_ABOUT = (
    "Rakovan's thesis tested four usual recommendations for prompts, each on three public sets. Tick those that you "
    "want to repeat. Their data is downloaded (a few MB), and you see each one's price before you launch it. Under "
    "Results, More shows several runs as one study."
)
_FAMILIES = (
    "He had one wording of each. With many, the finding is about the recommendation and not about one sentence, and it "
    "costs no more calls."
)


class RakovanDialog(Dialog):
    """It only adds the designs. Each is priced and launched in the designer."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Does the usual advice work?", "Set them up", self._set_up)
        self._desk = desk
        offered = rakovan_starters()
        self._chosen = Checklist("Experiments")
        self._models = Checklist("Models")
        self._about = label(look="soft")
        self._chosen.offer(enumerate(starter.name for starter in offered))
        self._chosen.currentRowChanged.connect(lambda line: self._about.setText(offered[line].about))
        for line, starter in enumerate(offered):
            self._chosen.item(line).setToolTip(tip(starter.about))
        self._chosen.itemChanged.connect(self._chosen.setCurrentItem)  # a click on the box alone does not choose it
        models = [(ChosenModel.of(entry), entry.name) for entry in desk.workspace.models.all()]
        self._models.offer(models, [models[0][0]] if len(models) == 1 else [])
        self._items = Number(1, 10**6, blank="All")
        self._budget = budget.dollars(blank="Proposed from its price")
        self._items.put(offered[0].design.sample.size)
        self._in_families = checkbox(f"{USUAL_WORDINGS} wordings of each variant", about=_FAMILIES)
        self._in_families.setChecked(True)
        models_part = column(label("Models", "strong"), self._models) if models else column()
        each_one = form(("Items in each", self._items), ("Budget for each", self._budget))
        side = holding(column(each_one, self._in_families, models_part, self._about, STRETCH), 330)
        self.arrange(label(_ABOUT, "soft"), (row((self._chosen, 1), side, spacing=16), 1), size=(820, 600))

    def _set_up(self) -> None:
        offered = rakovan_starters(self._in_families.isChecked())
        chosen = [offered[line] for line in self._chosen.ticked]
        if not chosen:
            raise UserError("Tick at least one experiment.")
        workspace = self._desk.workspace
        shared = {
            "models": self._models.ticked,
            "sample": Sample(size=self._items.number),
            "budget": self._budget.number,
        }

        def work(progress: Progress) -> int:
            for key in {starter.design.wanted_set for starter in chosen if starter.design.wanted_set}:
                import_public_set(workspace, key, progress)
            ids = []
            for starter in chosen:
                design = ready_made.started(workspace, starter.design, progress).but(**shared)
                ids.append(designs(workspace).add(starter.name, design))
            return ids[0] if len(ids) == 1 else EXPERIMENT_LIST

        go = self.closing(lambda id: self._desk.go.emit("Experiments", id))
        self._desk.jobs.start(self, work, go, bar=self.bar, replaces="set up")
