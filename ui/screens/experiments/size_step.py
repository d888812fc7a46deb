"""Step 5: how many items, and within what budget."""

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.half_price import HalfPrice
from ui.screens.experiments.launch_step import LaunchStep
from ui.screens.experiments.planner import Planner
from ui.widgets.basics import STRETCH, card, form, label, row, tip
from ui.widgets.inputs import Number, Picker, checkbox
from workbench.experiments.plan import Plan
from workbench.experiments.settings import Sample

_STRATA = [(None, "At random"), ("group", "In proportion to the groups"), ("target", "In proportion to the answers")]
_EARLY = (
    "Stops once every comparison is decided, or is surely smaller than the difference that matters. "
    "To allow for that, the margins of error are about half as wide again."
)


class SizeStep(LaunchStep):
    title = "Size and cost"
    words = "A call is one message to a model, with its reply. Providers charge for each by its length."

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft, "Launch")
        self._items = Number(1, 10**6, self._save, blank="All")
        self._strata = Picker("Chosen", self._save, _STRATA)
        self._seed = Number(-(10**9), 10**9, self._save)
        self._seed.setToolTip(tip("Any number. The same one picks the same items again; another picks others."))
        self._repeats = Number(1, 1000, self._save)
        self._repeats.setToolTip(tip("How often each prompt is sent. More items tell you more than more repeats do."))
        self._early = checkbox("Stop when the result is clear", self._save, _EARLY)
        self._fresh = checkbox("Ask for fresh replies", self._save)
        self._half_price = HalfPrice(draft, self.enter)
        self._planner = Planner(self._save, self._items.setValue)
        drawing = form(
            ("Items", self._items), ("Chosen", self._strata), ("Random seed", self._seed), ("Repeats", self._repeats)
        )
        sample = card(label("Sample", "heading"), drawing, self._early, self._half_price, STRETCH)
        planning = card(label("How many items?", "heading"), self._planner, STRETCH)
        money = card(
            label("Budget", "heading"),
            self.budget,
            self._fresh,
            label("Otherwise earlier replies are reused, free.", "small"),
            STRETCH,
        )
        self.arrange(row((sample, 3), (planning, 4), (money, 3), spacing=12))

    def enter(self) -> None:
        design = self.draft.design
        self._items.put(design.sample.size)
        self._strata.put(design.sample.stratify)
        self._seed.put(design.sample.seed)
        self._repeats.put(design.repeats)
        self._planner.difference.put(design.smallest_difference)
        self._early.setChecked(design.stop_early)
        self._early.setVisible(design.can_stop_early)
        self._half_price.load()
        self._fresh.setChecked(design.fresh)
        super().enter()

    def show_plan(self, plan: Plan | None, earlier_disagreement: float | None) -> None:
        self._planner.show_forecast(self._forecast if plan else None, earlier_disagreement)

    def _save(self) -> None:
        self.draft.change(
            sample=Sample(size=self._items.number, seed=self._seed.number, stratify=self._strata.value),
            repeats=self._repeats.number,
            stop_early=self._early.isChecked(),
            fresh=self._fresh.isChecked(),
            smallest_difference=self._planner.difference.number,
        )
        self.foresee()
