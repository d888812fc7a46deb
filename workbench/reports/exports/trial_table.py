"""A run's trials as a file. The columns are a public interface: add to them, never rename."""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from workbench.analysis.values import Direction
from workbench.chat import ToolResult, transcript_of
from workbench.datasets.layouts.results.columns import BY_PREFIX, FACTOR_PREFIX
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.politeness import Scorer, scores_of
from workbench.politeness.choice import stands
from workbench.reports.exports.table_files import write_table
from workbench.reports.text.trial_words import named_documents
from workbench.runs.results.people import mean_ratings, panel_of
from workbench.runs.results.tables.measures import BETTER, misleading_names
from workbench.store import Workspace
from workbench.store.attachments import without_documents
from workbench.store.runs.lookup import Trial
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.personal_paths import without_folder, without_folders

TRIAL_SUFFIXES = (".csv", ".xlsx", ".jsonl")
COLUMNS = (
    *("item", "group", "variant", "model", "repeat", "turn", "status", "score", "target", "parsed", "prompt"),
    *("response", "politeness", "input_tokens", "output_tokens", "cost", "served_model", "scorer", "finish"),
    *("seconds", "answered", "reused", "corrected", "failure", "sequential", "judgment", "judge_cost"),
    *("wording", "cluster", "last_turn_only", "stock_openings", "reading", "human"),
    *("tool_calls", "history", "pictures", "recorded"),
)
PARTNER_COLUMNS = ("partner_message", "partner_politeness", "partner_cost")  # only where a model plays the user


def better_sides(plan: Plan) -> dict[str, str]:
    """What the column `better` holds. An export has it only if this is not empty.

    A lead has no better side there, so it has no say in an analysis of the export either.
    """
    directions = {rated.name: rated.measure.direction for rated in plan.rated_measures}
    return misleading_names(directions | dict.fromkeys(directions.keys() & plan.leads, Direction.NEITHER))


def export_trials(workspace: Workspace, run: int, path: Path, scorer: Scorer | None, progress: Progress) -> list[str]:
    """Prompts with no politeness yet are scored on the way, unless `scorer` is None. Gives any warnings."""
    plan = plan_of(workspace.runs.get(run))
    measures = plan.rated_measures
    factors = plan.factor_names
    of_partner = PARTNER_COLUMNS if plan.partner else ()
    total = workspace.trials.states(run).total()
    is_nested = path.suffix.lower() == ".jsonl"
    panel = None if plan.main.measure.by_people else panel_of(workspace, run, plan.main)
    by_people = mean_ratings(workspace, panel) if panel else {}
    values = _planned_values(workspace, run, plan)
    sides = better_sides(plan)
    better = [json.dumps(sides, ensure_ascii=False)] if sides else []
    warnings: list[str] = []

    def rows() -> Iterator[list[Any]]:
        trials = workspace.reading.all(run)
        done = 0
        while batch := list(itertools.islice(trials, 200)):
            progress.report(
                "Exporting, and scoring politeness" if scorer and not warnings else "Exporting", done, total
            )
            done += len(batch)
            if scorer and not warnings:
                try:
                    batch = _with_politeness(batch, plan, scorer)
                except UserError as error:  # the replies matter more
                    warnings.append(f"The politeness column is incomplete. {error}")
            for trial in batch:
                scores = {rated.name: trial.score(rated.key).value for rated in measures}
                levels = [plan.variants[trial.variant].factors.get(name) for name in factors]
                cells = _cells(trial, plan, measures[0], by_people.get(trial.id), is_nested=is_nested)
                cells += [getattr(trial, column) for column in of_partner]
                by = [values.get(trial.position)] if plan.by else []
                yield [*cells, *levels, *by, *better, *([scores] if is_nested else scores.values())]

    score_columns = ["scores"] if is_nested else [f"score_{rated.name}" for rated in measures]
    by_column = [BY_PREFIX + plan.by] if plan.by else []
    write_table(
        path,
        [
            *COLUMNS,
            *of_partner,
            *(FACTOR_PREFIX + name for name in factors),
            *by_column,
            *([BETTER] if better else []),
            *score_columns,
        ],
        rows(),
    )
    return warnings


def _planned_values(workspace: Workspace, run: int, plan: Plan) -> dict[int, str | float]:
    """By item, of the column that was planned to change the effect, as the analysis read them."""
    if not plan.by:
        return {}
    from workbench.analysis.item_parts import values_in
    from workbench.runs.results.circumstances import planned_cells

    values = values_in(planned_cells(workspace, run, plan)).dropna()
    return dict(zip(values.index.tolist(), values.tolist(), strict=True))


def _with_politeness(trials: Sequence[Trial], plan: Plan, scorer: Scorer) -> list[Trial]:
    wordings = {}
    for trial in trials:
        if not stands(trial.scorer, scorer) and not plan.variants[trial.variant].recorded:
            wordings[trial.id] = without_documents(trial.folded_prompt)
    texts = list(wordings.values())
    scores = dict(zip(texts, scores_of(scorer, texts, Progress()), strict=True)) if texts else {}
    scored = []
    for trial in trials:
        if trial.id in wordings:
            trial = replace(trial, politeness=scores[wordings[trial.id]], scorer=scorer.name)
        scored.append(trial)
    return scored


def _cells(trial: Trial, plan: Plan, main: RatedMeasure, human: float | None, *, is_nested: bool) -> list[Any]:
    """The status, score and judgment are the main measure's, and the judges' cost is that of all measures."""
    score = trial.score(main.key)
    costs = [other.cost for other in trial.scores.values() if other.judgments]
    calls = _tool_calls(trial)
    own = {
        "variant": plan.variants[trial.variant].name,
        "model": plan.models[trial.model].label,
        "status": score.status,
        "score": score.value,
        "parsed": score.parsed,
        "answered": trial.answered and datetime.fromtimestamp(trial.answered, UTC).isoformat("T", "seconds"),
        "reused": bool(trial.reused),
        "reading": None if score.corrected else score.basis,
        "human": human,
        "corrected": score.corrected,
        "failure": score.failure and without_folders(score.failure),
        "served_model": trial.served_model and without_folder(trial.served_model),
        "sequential": plan.sequential,
        "last_turn_only": plan.last_turn_only,
        "stock_openings": plan.stock_openings,
        "judgment": main.measure.reasons(score.judgments) if score.judgments else None,
        "judge_cost": sum(filter(None, costs)) if costs and None not in costs else None,
        "prompt": named_documents(plan, trial.folded_prompt),
        "tool_calls": calls,
        "history": transcript_of(trial.enclosures.exchanges) or None,
        "pictures": "; ".join(picture.name for picture in trial.enclosures.pictures) or None,
        "recorded": plan.variants[trial.variant].recorded,
    }
    if own["recorded"]:
        own |= dict.fromkeys(["politeness", "scorer", "seconds", "answered"])
    if not is_nested:
        own["tool_calls"] = json.dumps(calls, ensure_ascii=False) if calls else None
    return [own[column] if column in own else getattr(trial, column) for column in COLUMNS]


def _tool_calls(trial: Trial) -> list[dict[str, Any]]:
    """Canned results come in the order of their calls, whose ids some servers repeat."""
    results = [part.text for message in trial.steps for part in message.parts if isinstance(part, ToolResult)]
    calls = []
    for call, result in itertools.zip_longest(trial.tool_calls, results[: len(trial.tool_calls)]):
        calls.append({"name": call.name, "arguments": _arguments(call.arguments), "result": result})
    return calls


def _arguments(written: str) -> object:
    """As the model wrote them, unless they are an object that any reader of JSON takes."""
    try:
        arguments = json.loads(written)
        json.dumps(arguments, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return written
    return arguments if isinstance(arguments, dict) else written
