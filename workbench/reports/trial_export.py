"""A run's trials as a file. The columns are a public interface: add to them, never rename."""

import itertools
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from workbench.experiments.plan import plan_of
from workbench.politeness import Scorer, scores_of
from workbench.reports.figures import Value
from workbench.reports.tables import write_table
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress

SUFFIXES = (".csv", ".xlsx", ".jsonl")
COLUMNS = (
    *("item", "group", "variant", "model", "repeat", "turn", "status", "score", "target", "parsed", "prompt"),
    *("response", "politeness", "input_tokens", "output_tokens", "cost", "served_model", "scorer", "finish"),
    *("seconds", "answered", "reused", "corrected", "failure", "sequential", "judgment", "judge_cost"),
)


def export_trials(workspace: Workspace, run: int, path: Path, scorer: Scorer | None, progress: Progress) -> list[str]:
    """Prompts with no politeness yet are scored on the way, unless `scorer` is None. Gives any warnings."""
    plan, warnings = plan_of(workspace.runs.get(run)), list[str]()
    total = workspace.runs.counts(run).total()

    def rows() -> Iterator[list[Value]]:
        trials, done = workspace.reading.all(run), 0
        while batch := list(itertools.islice(trials, 200)):
            progress.report("Exporting" + ", and scoring politeness" * bool(scorer and not warnings), done, total)
            done, scores = done + len(batch), {}
            if scorer and not warnings and (texts := [each.prompt for each in batch if each.scorer != scorer.name]):
                try:
                    scores = dict(zip(texts, scores_of(scorer, texts, Progress()), strict=True))
                except UserError as error:  # the replies matter more
                    warnings.append(f"The politeness column is incomplete. {error}")
            for trial in batch:
                own: dict[str, Value] = {
                    "variant": plan.variants[trial.variant].name,
                    "model": plan.models[trial.model].label,
                    "answered": trial.answered
                    and datetime.fromtimestamp(trial.answered, UTC).isoformat("T", "seconds"),
                    "reused": bool(trial.reused),
                    "corrected": bool(trial.corrected),
                    "sequential": plan.setting.sequential,
                }
                if scorer and trial.prompt in scores:
                    own |= {"politeness": scores[trial.prompt], "scorer": scorer.name}
                yield [own[column] if column in own else getattr(trial, column) for column in COLUMNS]

    write_table(path, COLUMNS, rows())
    return warnings
