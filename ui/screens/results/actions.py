"""All that a user can do with the results on screen, from its menus and its cards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ui.screens.results import export_files, measure_changes, run_changes
from ui.screens.results.people.panel import PanelDialog
from ui.screens.results.replies import doubtful_replies
from ui.screens.screen import Screen
from ui.widgets.basics import Choice, Submenu
from workbench.packages import design_for_another_model
from workbench.reports.text import NextStep, OfferedSteps, losses_behind, rewrite_in
from workbench.runs import pasted_versions
from workbench.runs.results import Results
from workbench.starters import design_for_other_models, design_to_run_again
from workbench.store import TrialFilter
from workbench.studies import remedies
from workbench.studies.raters import measures_for_people
from workbench.studies.search import search_after_a_run
from workbench.studies.trim import trim_after_a_run
from workbench.system import UserError, first_words

_VARIANTS_STEP = 1


@dataclass(frozen=True, slots=True)
class Actions:
    """Carries out the commands of the Results screen."""

    screen: Screen
    results: Results
    show_measure: Callable[[str | None], None]  # after it was added or changed
    show_new_verdict: Callable[[], None]
    show_replies: Callable[[str, TrialFilter], None]  # by the measure of that name

    def take(self, step: NextStep, among: OfferedSteps | None = None) -> None:
        """`among` has the claim and the challenge that the step would settle, if any."""
        screen = self.screen
        results = self.results
        match step:
            case NextStep.SETTLE:
                doubtful_replies.SettlingDialog(screen, results.by(None), self.show_new_verdict).open()
            case NextStep.ASK_PEOPLE:
                main = results.measures[0].name
                rateable = self._for_people or [main]
                self.ask_people(main if main in rateable else rateable[0])
            case NextStep.SEE_LOSSES:
                assert among and among.claim and among.challenge
                measure, trials = losses_behind(results, among.claim, among.challenge)
                self.show_replies(measure, results.as_stored(trials))
            case NextStep.RETRY:
                run_changes.retry_failed(screen, results)
            case NextStep.ADD_ITEMS:
                run_changes.ask_for_more_items(screen, results, among.items_in_all if among else None)
            case NextStep.ADD_ROWS:
                run_changes.run_on_more_rows(screen, results, among.items_in_all if among else None, self.open_ready)
            case NextStep.CONFIRM:
                run_changes.confirm_on_fresh_items(screen, results, self.open_ready)
            case NextStep.ASK_AFRESH:
                self.open_ready(remedies.asked_afresh(screen.workspace, self._run))
            case NextStep.LIFT_LIMIT:
                self.open_ready(remedies.without_token_limit(screen.workspace, self._run))
            case NextStep.CAP_LENGTH:
                self.open_ready(remedies.with_one_length(screen.workspace, results))
            case NextStep.ANOTHER_JUDGE:
                self.open_ready(remedies.with_other_judge(screen.workspace, self._run))
            case NextStep.MANY_WORDINGS:
                self._design(remedies.in_many_wordings(screen.workspace, self._run))
                screen.desk.step_wanted.emit(_VARIANTS_STEP)
            case NextStep.TAKE_REWRITE:
                self._take_rewrite()
            case NextStep.RUN_AGAIN:
                self._design(design_to_run_again(screen.workspace, self._run))
            case NextStep.ANOTHER_MODEL:
                self._design(design_for_another_model(screen.workspace, self._run))
            case NextStep.IMPROVE | NextStep.IMPROVE_FOR_SUCCESSOR:
                self._design(search_after_a_run(screen.workspace, results))
            case NextStep.TRIM:
                self._design(trim_after_a_run(screen.workspace, results))
            case NextStep.CHEAPER_MODEL:
                self._design(design_for_other_models(screen.workspace, results))
            case NextStep.SAVE_SUMMARY:
                export_files.save_summary(screen, results)
            case NextStep.WRITE_UP:
                export_files.save_word(screen, results)

    def settle(self) -> None:
        doubtful_replies.SettlingDialog(self.screen, self.results, self.show_new_verdict).open()

    def ask_for_a_reader(self) -> None:
        doubtful_replies.ask_for_a_reader(self.screen, self.results, self.show_new_verdict)

    def grade_by_todays_rules(self) -> None:
        measure_changes.grade_by_todays_rules(self.screen, self.results, self.show_new_verdict)

    def ask_people(self, measure: str) -> None:
        PanelDialog(self.screen, self.results.by(measure), self.show_new_verdict).open()

    def add_measure(self) -> None:
        measure_changes.MeasureDialog(self.screen, self.results, self.show_measure).open()

    def exports(self) -> list[Choice]:
        results = self.results
        made: dict[str, Callable[..., object]] = {}
        if results.run and results.analysis.comparisons:
            made["One-page summary, as PDF…"] = export_files.save_summary
        made["Report, as PDF or a web page…"] = export_files.save_report
        made["Word document, in APA style…"] = export_files.save_word
        if results.run:
            made["Every reply, as a table…"] = export_files.save_trials
        if export_files.is_slow_to_score(results):
            made["Every reply, without politeness (quicker)…"] = partial(export_files.save_trials, politeness=False)
        if results.run:
            made["A row for each item, for SPSS, jamovi or JASP…"] = export_files.save_wide
        if results.run and not results.planned:  # a package has the planned question
            made["Package that others can run again…"] = export_files.save_package
        made["Copy the methods paragraph"] = export_files.copy_methods
        return [(name, partial(action, self.screen, results)) for name, action in made.items()]

    def changes(self) -> list[Choice | Submenu | None]:
        """Only a run can be changed, and not another tool's table."""
        results = self.results
        steps = [NextStep.RUN_AGAIN, NextStep.IMPROVE, NextStep.TRIM, NextStep.CHEAPER_MODEL, NextStep.ADD_ITEMS]
        if results.plan and results.plan.package:
            steps.insert(0, NextStep.ANOTHER_MODEL)
        return [
            ("Rename…", partial(run_changes.ask_for_name, self.screen, results)),
            *((step.value, partial(self.take, step)) for step in steps),
            None,
            *measure_changes.scoring_choices(self.screen, results, self.show_measure),
            self._rating_choice(),
            None,
        ]

    def _rating_choice(self) -> Choice | Submenu:
        """Whichever measure is shown. With none to rate, the one choice says why."""
        names = self._for_people or [self.results.shown.name]
        if len(names) == 1:
            return "Have people rate it…", partial(self.ask_people, names[0])
        choices = [(f"{first_words(name, 60)}…", partial(self.ask_people, name)) for name in names]
        return Submenu("Have people rate it on", choices)

    @property
    def _for_people(self) -> list[str]:
        return measures_for_people(self.results.plan) if self.results.plan else []

    @property
    def _run(self) -> int:
        assert self.results.run
        return self.results.run.id

    def _take_rewrite(self) -> None:
        rewrite = rewrite_in(self.results)
        assert rewrite and self.results.plan
        templates = self.screen.workspace.templates
        if rewrite not in pasted_versions(self.screen.workspace, self.results.plan).values():
            raise UserError("This prompt is no longer under Prompts. If you deleted it, restore it from the bin.")
        before = templates.use_version(rewrite.prompt, rewrite.number)
        self.screen.banner.note(
            f"Version {rewrite.number} of “{templates.get(rewrite.prompt).name}” is now the one in use.",
            ("Open it under Prompts", partial(self.screen.desk.go.emit, "Prompts", rewrite.prompt)),
            ("Undo", partial(templates.use_version, rewrite.prompt, before)),
        )

    def _design(self, id: int) -> None:
        self.screen.desk.go.emit("Experiments", id)

    def open_ready(self, id: int) -> None:
        """At the step that has its price and its button."""
        self._design(id)
        self.screen.desk.step_wanted.emit(-1)
