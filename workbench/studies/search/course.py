"""Takes a stored search step by step to the launch of its test. Each step ends with one save."""

import contextlib

from workbench.datasets import DatasetError
from workbench.experiments.design.search_settings import Sealing
from workbench.experiments.plan import Plan, save_plan
from workbench.experiments.plan.prompt_writer import OwnWording
from workbench.experiments.plan.usable_items import UsableItems
from workbench.runs.money.adjustments import with_present_pace
from workbench.runs.runner import Runner
from workbench.runs.services import Services
from workbench.runs.trial_setup import fill
from workbench.store import Run, StoreError, Workspace
from workbench.studies.search.budget_shares import left_for_the_test
from workbench.studies.search.plans import plan_of_test
from workbench.studies.search.search import Search, searches, searches_before
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import unused_name


class Stopped(UserError):
    """The search cannot go on until the user has done something. It loses nothing."""


class Course:
    """Runs a search from wherever it stopped. A kind of search defines `_step`."""

    def __init__(self, workspace: Workspace, services: Services, id: int, patience: float | None = None) -> None:
        self._workspace = workspace
        self._services = services
        self._id = id
        self._patience = patience
        self._search = searches(workspace).get(id).body

    def run(self, progress: Progress) -> Search:
        """Until its test is launched, which is then a run to be started like any other, or until nobody is left."""
        self._progress = progress
        if self._search.has_ended:
            return self._search
        self._save(self._search.but(is_running=True, message=""))
        message = ""
        try:
            self._usable = self._usable_items()
            while not self._search.is_race_over:
                self._step()
            if self._search.winner:
                self._launch_test()
        except UserError as error:
            message = str(error)
            raise
        finally:
            with contextlib.suppress(StoreError):
                self._save(self._search.but(is_running=False, message=message))
        return self._search

    def _step(self) -> None:
        raise NotImplementedError

    def _ask(self, plan: Plan, items: list[int], title: str, wording: OwnWording | None = None) -> Run:
        """It goes on with the run that is under way, if there is one. The budget may leave it unfinished."""
        workspace = self._workspace
        plan = self._ready(plan, items)
        run = self._search.round_run or self._filled("Round", plan, items, wording)
        with workspace.connection.writing():
            save_plan(workspace, run, plan)
            workspace.runs.keep_unlisted(run)
            self._save(self._search.but(round_run=run))
        ending = Runner(workspace, self._services, run, self._patience).run(self._part(title))
        if ending.reason == "paused" and not ending.text:
            raise Cancelled
        if ending.reason not in ("done", "budget"):
            raise Stopped(ending.text)
        return workspace.runs.get(run)

    def _launch_test(self) -> None:
        workspace = self._workspace
        search = self._search
        sealing = Sealing(candidates=search.entered, searches=searches_before(workspace, search.plan) + 1)
        if search.trim:
            sealing = sealing.but(dropped=[search.trim.parts[number].text for number in search.trim.removed])
        plan = plan_of_test(search).but(sealing=sealing, **left_for_the_test(search))
        name = unused_name(
            f"{searches(workspace).get(self._id).name}: the test", [run.name for run in workspace.runs.all()]
        )
        run = self._filled(name, self._ready(plan, search.sealed), search.sealed)
        with workspace.connection.writing():
            workspace.runs.show(run)
            workspace.runs.set_state(run, "running")
            self._save(search.but(run=run))

    def _filled(self, name: str, plan: Plan, items: list[int], wording: OwnWording | None = None) -> int:
        plan.check_limits()
        run = self._workspace.runs.begin(name, plan.model_dump_json())
        fill(self._workspace, self._services.renderer, run, plan, self._usable, items, self._progress, wording=wording)
        return run

    def _ready(self, plan: Plan, items: list[int]) -> Plan:
        """With any key or pace that the user has mended under Models since the search began."""
        plan = plan.with_models(lambda model: with_present_pace(self._workspace, model, self._search.created))
        return plan.but(later_turns=self._usable.later_turns_of(items))

    def _part(self, title: str) -> Progress:
        return self._progress.part(lambda step: self._progress.show(f"{title}. {step.text}", step.done, step.total))

    def _usable_items(self) -> UsableItems:
        plan = self._search.plan
        entry = self._workspace.datasets.find(plan.source.id)
        if not entry or (entry.body.digest, entry.body.roles) != (plan.source.digest, plan.source.roles):
            raise DatasetError(f"{plan.source.name} was changed or deleted after this search began. Start a new one.")
        return UsableItems(self._workspace, entry, plan.task, plan.variants, self._progress)

    def _save(self, search: Search) -> None:
        searches(self._workspace).save(self._id, search)
        self._search = search
