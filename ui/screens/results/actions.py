"""All that a user can do with the results on screen, from its menus and its cards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ui.screens.results import changing, rescoring, saving, settling
from ui.screens.results.people.panel import PanelDialog
from ui.screens.screen import Screen
from ui.widgets.basics import Choice
from workbench.reports.next_steps import NextSteps, losses_behind
from workbench.reports.text.steps import Step
from workbench.runs.results import Results
from workbench.store.trial_reading import TrialFilter
from workbench.workflows import remedies
from workbench.workflows.comparing import design_for_other_models, design_to_run_again
from workbench.workflows.improving.starting import search_after_a_run
from workbench.workflows.packages.opening import design_for_another_model

_VARIANTS_STEP = 1


@dataclass(frozen=True, slots=True)
class Actions:
    screen: Screen
    results: Results
    show_measure: Callable[[str | None], None]  # after it was added or changed
    show_new_verdict: Callable[[], None]
    show_replies: Callable[[str, TrialFilter], None]  # by the measure of that name

    def take(self, step: Step, among: NextSteps | None = None) -> None:
        """`among` has the claim and the challenge that the step would settle, if any."""
        screen = self.screen
        results = self.results
        match step:
            case Step.SETTLE:
                settling.ask_to_settle(screen, results.by(None), self.show_new_verdict)
            case Step.ASK_PEOPLE:
                self.ask_people(results.measures[0].name)
            case Step.SEE_LOSSES:
                assert among and among.claim and among.challenge
                measure, trials = losses_behind(results, among.claim, among.challenge)
                self.show_replies(measure, results.as_stored(trials))
            case Step.RETRY:
                changing.retry_failed(screen, results)
            case Step.ADD_ITEMS:
                changing.ask_for_more_items(screen, results, among.items_in_all if among else None)
            case Step.ADD_ROWS:
                changing.run_on_more_rows(screen, results, among.items_in_all if among else None, self._ready)
            case Step.CONFIRM:
                changing.confirm_on_fresh_items(screen, results, self._ready)
            case Step.ASK_AFRESH:
                self._ready(remedies.asked_afresh(screen.workspace, self._run))
            case Step.LIFT_LIMIT:
                self._ready(remedies.without_token_limit(screen.workspace, self._run))
            case Step.CAP_LENGTH:
                self._ready(remedies.with_one_length(screen.workspace, results))
            case Step.ANOTHER_JUDGE:
                self._ready(remedies.with_other_judge(screen.workspace, self._run))
            case Step.MANY_WORDINGS:
                self._design(remedies.in_many_wordings(screen.workspace, self._run))
                screen.desk.step_wanted.emit(_VARIANTS_STEP)
            case Step.RUN_AGAIN:
                self._design(design_to_run_again(screen.workspace, self._run))
            case Step.ANOTHER_MODEL:
                self._design(design_for_another_model(screen.workspace, self._run))
            case Step.IMPROVE:
                self._design(search_after_a_run(screen.workspace, results))
            case Step.CHEAPER_MODEL:
                self._design(design_for_other_models(screen.workspace, results))
            case Step.SAVE_SUMMARY:
                saving.save_summary(screen, results)
            case Step.WRITE_UP:
                saving.save_word(screen, results)

    def settle(self) -> None:
        settling.ask_to_settle(self.screen, self.results, self.show_new_verdict)

    def ask_for_a_reader(self) -> None:
        settling.ask_for_a_reader(self.screen, self.results, self.show_new_verdict)

    def grade_by_todays_rules(self) -> None:
        rescoring.grade_by_todays_rules(self.screen, self.results, self.show_new_verdict)

    def ask_people(self, measure: str) -> None:
        PanelDialog(self.screen, self.results.by(measure), self.show_new_verdict).open()

    def add_measure(self) -> None:
        rescoring.MeasureDialog(self.screen, self.results, self.show_measure).open()

    def exports(self) -> list[Choice]:
        results = self.results
        made: dict[str, Callable[..., object]] = {}
        if results.run and results.analysis.comparisons:
            made["One-page summary, as PDF…"] = saving.save_summary
        made["Report, as PDF or a web page…"] = saving.save_report
        made["Word document, in APA style…"] = saving.save_word
        if results.run:
            made["Every reply, as a table…"] = saving.save_trials
        if saving.is_slow_to_score(results):
            made["Every reply, without politeness (quicker)…"] = partial(saving.save_trials, politeness=False)
        if results.run:
            made["A row for each item, for SPSS, jamovi or JASP…"] = saving.save_wide
            made["Package that others can run again…"] = saving.save_package
        made["Copy the methods paragraph"] = saving.copy_methods
        return [(name, partial(action, self.screen, results)) for name, action in made.items()]

    def changes(self) -> list[Choice | None]:
        """Only a run can be changed, and not another tool's table."""
        results = self.results
        steps = [Step.RUN_AGAIN, Step.IMPROVE, Step.CHEAPER_MODEL, Step.ADD_ITEMS]
        if results.plan and results.plan.package:
            steps.insert(0, Step.ANOTHER_MODEL)
        return [
            ("Rename…", partial(changing.ask_for_name, self.screen, results)),
            *((step.value, partial(self.take, step)) for step in steps),
            None,
            *rescoring.scoring_choices(self.screen, results, self.show_measure),
            ("Have people rate it…", partial(self.ask_people, results.shown.name)),
            None,
        ]

    @property
    def _run(self) -> int:
        assert self.results.run
        return self.results.run.id

    def _design(self, id: int) -> None:
        self.screen.desk.go.emit("Experiments", id)

    def _ready(self, id: int) -> None:
        """At the step that has its price and its button."""
        self._design(id)
        self.screen.desk.step_wanted.emit(-1)
