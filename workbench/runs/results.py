"""A run, or a table of trials from elsewhere, analysed once for every view of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.findings import Finding, findings
from workbench.analysis.values import Analysis, Scale, Setting
from workbench.datasets import read_file
from workbench.experiments.plan import Plan, plan_of
from workbench.providers import Model
from workbench.providers.wire import left_out_note
from workbench.store import Run, Workspace
from workbench.system.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

STATUSES = ("pending", "correct", "incorrect", "invalid", "rated", "unrated", "failed")


@dataclass(frozen=True, slots=True, eq=False)
class Results:
    name: str
    trials: "pd.DataFrame"
    analysis: Analysis
    findings: list[Finding]
    cautions: list[str]
    counts: dict[str, int]
    run: Run | None = None
    plan: Plan | None = None

    @property
    def items_asked(self) -> int:
        return int(self.trials.loc[self.trials["status"] != "pending", "item"].nunique())

    def left_out(self, model: Model, setting: str) -> bool:
        """Whether the provider refused that setting."""
        return bool(self.run and f"{model.label} {left_out_note(setting)}" in self.run.notes)

    @property
    def groups(self) -> list[str]:
        return sorted(self.trials["group"].cat.categories) if "group" in self.trials else []


def named(trials: "pd.DataFrame", plan: Plan) -> "pd.DataFrame":
    """Stored trials know their variant and model by number."""
    import pandas as pd

    names = {"variant": [each.name for each in plan.variants], "model": [each.label for each in plan.models]}
    for column, categories in names.items():
        trials[column] = pd.Categorical.from_codes(trials[column], pd.Index(categories))
    return trials


def results_of_run(workspace: Workspace, id: int) -> Results:
    run = workspace.runs.get(id)
    plan = plan_of(run)
    trials = named(workspace.reading.frame(id, labels=plan.task == "label"), plan)
    notes = list(run.notes)
    if plan.grown:
        notes.append("The sample was sized after results could be seen, so the intervals are anytime-valid ones.")
    notes += plan.source.notes() + plan.self_judged
    return _results(run.name, trials, plan.setting, notes, run, plan)


def results_of_table(
    path: Path, progress: Progress, baseline: str | None = None, scale: Scale | None = None, sequential: bool = False
) -> Results:
    from workbench.analysis.trial_tables import scale_of, trials_from

    table = read_file(path, None, progress)
    trials = trials_from(table.columns, table.rows)
    if "sequential" in table.columns:  # as our own exports say
        sequential |= table.rows[0][table.columns.index("sequential")].casefold() in {"true", "1"}
    setting = Setting(scale_of(trials, scale), baseline, sequential)
    notes = []
    if not scale and not setting.scale.is_accuracy:
        notes.append(f"The scores were taken as ratings from {setting.scale.low:g} to {setting.scale.high:g}.")
    return _results(path.name, trials, setting, notes)


def _results(
    name: str,
    trials: "pd.DataFrame",
    setting: Setting,
    notes: list[str],
    run: Run | None = None,
    plan: Plan | None = None,
) -> Results:
    from workbench.analysis.cautions import cautions
    from workbench.analysis.comparing import analyze

    analysis = analyze(trials, setting)
    counts = dict.fromkeys(STATUSES, 0) | {str(status): int(n) for status, n in trials["status"].value_counts().items()}
    return Results(name, trials, analysis, findings(analysis), cautions(trials, analysis) + notes, counts, run, plan)
