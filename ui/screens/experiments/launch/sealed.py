"""What the last step has for a job that ends in a test on sealed items: a search, or a trim."""

from functools import partial

from ui.desk import EXPERIMENT_LIST
from ui.screens.experiments.launch.step import LaunchStep
from workbench.experiments.design import Worksheet, variants_as_asked
from workbench.experiments.plan import UsableItems, usable_items_of
from workbench.prompts import Template
from workbench.runs import missing_keys
from workbench.studies.search import Prospect, store
from workbench.system import Progress


class SealedStep(LaunchStep):
    """Such a job's own step defines `prospect`."""

    title = "Models and price"
    about_calls = ""

    def prospect(self, sheet: Worksheet, usable: UsableItems) -> Prospect:
        raise NotImplementedError

    def forecast(self, sheet: Worksheet, usable: UsableItems, progress: Progress) -> tuple[Prospect, list[str]]:
        found = self.prospect(sheet, usable)
        return found, missing_keys(self.desk.services, found.search.called)

    def launch(self) -> None:
        desk = self.desk
        sheet = self.draft.sheet
        name = self.draft.name

        def work(progress: Progress) -> int:
            found, _ = self.forecast(sheet, usable_items_of(self.workspace, sheet.design, progress), progress)
            search = found.search_with_proposal if sheet.takes_proposal else found.search
            return store(self.workspace, name, search, again=True)

        def begin(id: int) -> None:
            desk.searches.start(id)
            desk.go.emit("Experiments", EXPERIMENT_LIST)  # where the user will look for it later
            desk.go.emit("Improving", id)

        writer = sheet.design.improve.writer if sheet.design.improve else None
        self.ask([*sheet.design.called, *filter(None, [writer])], work, begin)

    def show_forecast(self, forecast: tuple[Prospect, list[str]]) -> None:
        found, missing = forecast
        self.budget.propose(found.proposal)
        about_time = "Going by earlier replies" if found.estimate.measured else "A guess, and often too long"
        self.show_estimate(found.estimate, self.about_calls, about_time, at_most=True)
        self.outline.setText(found.about)
        mending = [("Open Models", partial(self.desk.go.emit, "Models", 0))] if missing else []
        self.checks.caution("\n".join([*missing, *found.doubts]), *mending)
        self.allow(not missing)

    @property
    def original(self) -> Template:
        """As it is asked, which is how the search reads its rules."""
        design = self.draft.design
        entry = self.workspace.datasets.find(design.dataset)
        variants = variants_as_asked(design, entry.body) if entry else design.variants
        return variants[0].template if variants else Template()
