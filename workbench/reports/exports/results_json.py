"""Results as the JSON document of `run` and `analyze`. Its keys are a public interface."""

from typing import Any

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import PairClaim, Shape
from workbench.analysis.replication import RunsCompared
from workbench.analysis.values import Cell, Comparison, Direction, Effect, EffectKind, Interval
from workbench.reports.text.checks import CheckLine, check_lines
from workbench.reports.text.findings import Finding, findings_of
from workbench.reports.text.notes import warnings_on
from workbench.runs.results import MeasureResults, Results


def summary_json(results: Results) -> dict[str, Any]:
    findings = findings_of(results)
    effects = [_effect(effect, results.analysis) for effect in results.analysis.effects]
    document = {
        **_figures(results.analysis),
        "counts": results.counts,
        "findings": [_finding(finding, results) for finding in findings],
        "challenges": challenges_of(results),
        "warnings": warnings_on(results),
        "sequential": results.analysis.setting.sequential,
        "measures": [_measure(measure) for measure in results.measures],
        "effects": [*effects, *_joint_tests(results.shown)],
        "decision": [_decision(decision) for decision in results.decisions if _has_a_better_side(results)],
        "human": _by_people(results.shown),
    }
    if results.planned:
        document["asked_afterwards"] = {
            "compare": results.analysis.setting.question.name,
            "planned": results.planned.question.name,
        }
    if results.circumstances.runs:
        document["pooled"] = _pooled(results.circumstances.runs)
    if results.changes or (results.plan and results.plan.is_recheck):
        document |= _changes(results, results.changes[0].rated.name if results.changes else "")
        for entry, measure in zip(document["measures"], results.measures, strict=True):
            entry |= _changes(results, measure.name)
    if run := results.run:
        asked = results.trials[~results.trials["variant"].isin(results.analysis.setting.recorded)]
        unknown = asked["cost"].isna() & asked["score"].notna() & ~asked["reused"]
        document |= {"run": run.id, "state": run.state, "cost": None if unknown.any() and not run.spent else run.spent}
        document["unconfirmed_cost"] = run.unconfirmed
    return document


def challenges_of(results: Results) -> list[dict[str, Any]]:
    """Those of the findings, and of the decisions where those are other claims."""
    claims = results.claims if results.analysis.setting.question.decides else [*results.claims, *results.decisions]
    return [_challenge(line, results) for line in check_lines(claims, results.analysis)]


def _changes(results: Results, measure: str) -> dict[str, list[dict[str, Any]]]:
    lists: dict[str, list[dict[str, Any]]] = {"changes": [], "changes_since_first": []}
    for change in results.changes:
        if change.rated.name == measure:
            entry = _comparison(change.comparison, change.shift.analysis)
            entry |= {"model": change.now.answering.label, "variant": change.now.name, "baseline": change.before.name}
            entry |= {"measure": measure, "earlier_run": change.before.run.id}
            lists["changes" if change.is_since_last else "changes_since_first"].append(entry)
    return lists


def _pooled(runs: RunsCompared) -> dict[str, Any]:
    pooled = runs.together
    disagreements = []
    for test in runs.disagreements:
        whose = _whose(test.comparison, pooled) | _baseline(test.comparison, pooled)
        disagreements.append({**whose, "p": test.p, "p_adjusted": test.p_adjusted})
    replications = []
    for replication in runs.replications:
        claim = replication.claim
        whose = (
            _whose(claim.main.comparison, pooled)
            if isinstance(claim, PairClaim)
            else {"model": claim.model or None, "variant": None}
        )
        replications.append({**whose, "outcome": replication.outcome.value, "new_items": runs.is_on_new_items})
    return {
        "runs": [{"name": name, **_figures(own)} for name, own in zip(runs.names, runs.analyses, strict=True)],
        "disagreements": disagreements,
        "replications": replications,
    }


def _finding(finding: Finding, results: Results) -> dict[str, Any]:
    entry = {
        "model": None if results.compares_models else finding.model or None,
        "headline": finding.headline,
        "sentences": finding.sentences,
    }
    if results.compares_models:
        entry["variant"] = finding.model or None
    if not results.analysis.setting.question.has_order:
        return entry
    if results.analysis.between_models and not finding.model:
        return entry | {"shape": None, "turning_level": None}
    curve = finding.curve
    return entry | {
        "shape": (curve.shape if curve else Shape.NONE).value,
        "turning_level": curve and curve.turning_level,
    }


def _challenge(line: CheckLine, results: Results) -> dict[str, Any]:
    model, variant = (line.variant, line.claim.model) if results.compares_models else (line.claim.model, line.variant)
    challenge = line.challenge
    return {
        "model": model or None,
        "variant": variant,
        "name": challenge.name,
        "held": bool(challenge.held),
        "sentence": line.sentence,
    }


def _measure(measure: MeasureResults) -> dict[str, Any]:
    return {
        "name": measure.name,
        "kind": measure.rated.measure.kind if measure.rated else measure.name.lower(),
        "must_pass": measure.evidence.must_pass,
        **_figures(measure.analysis),
        "human": _by_people(measure),
    }


def _by_people(measure: MeasureResults) -> list[dict[str, Any]]:
    return [
        _comparison(comparison, measure.analysis)
        for comparison in (measure.people.comparisons if measure.people else [])
    ]


def _figures(analysis: Analysis) -> dict[str, Any]:
    cells = [
        {**_whose(cell, analysis), "n": cell.n, "mean": cell.mean, **_ends(cell.interval)} for cell in analysis.cells
    ]
    return {"cells": cells, "comparisons": [_comparison(comparison, analysis) for comparison in analysis.comparisons]}


def _comparison(comparison: Comparison, analysis: Analysis) -> dict[str, Any]:
    return {
        **_whose(comparison, analysis),
        **_baseline(comparison, analysis),
        "n": comparison.n,
        "difference": comparison.difference,
        **_ends(comparison.interval),
        "p": comparison.p,
        "p_adjusted": comparison.p_adjusted,
    }


def _effect(effect: Effect, analysis: Analysis) -> dict[str, Any]:
    return {
        "model": effect.model or None,
        "name": effect.name,
        "kind": effect.kind.value,
        **_details(effect, analysis),
        "n": effect.n,
        "estimate": effect.estimate,
        **_ends(effect.interval),
        "p": effect.p,
        "p_adjusted": effect.p_adjusted,
    }


def _details(effect: Effect, analysis: Analysis) -> dict[str, Any]:
    """The keys that only some kinds of effect have."""
    setting = analysis.setting
    own: dict[EffectKind, dict[str, Any]] = {
        EffectKind.MODERATOR: {"step": effect.step},
        EffectKind.SIMPLE: {"value": effect.value},
        EffectKind.EQUIVALENCE: {"margin": setting.margin},
    }
    if effect.kind not in own:
        return {}
    return {"variant": None if setting.question.has_order else effect.factors[0], **own[effect.kind]}


def _joint_tests(measure: MeasureResults) -> list[dict[str, Any]]:
    """Of the shares of a measure's categories."""
    effects = []
    for test in measure.joint_tests:
        name = f"{test.variant} − {test.baseline}"
        effect = Effect(test.model, EffectKind.OVERALL, (name,), test.n, p=test.p, p_adjusted=test.p_adjusted)
        effects.append(_effect(effect, measure.analysis))
    return effects


def _has_a_better_side(results: Results) -> bool:
    return results.measures[0].analysis.setting.direction is not Direction.NEITHER


def _decision(decision: PairClaim) -> dict[str, Any]:
    return {
        **_whose(decision.main.comparison, decision.main.evidence.analysis),
        "verdict": decision.verdict.value,
        "because": [standing.measure for standing in decision.deciding],
    }


def _whose(figures: Cell | Comparison, analysis: Analysis) -> dict[str, str | None]:
    if analysis.setting.across_models:
        return {"model": figures.variant, "variant": figures.model}
    return {"model": figures.model or None, "variant": figures.variant}


def _baseline(comparison: Comparison, analysis: Analysis) -> dict[str, str]:
    if analysis.setting.across_models:
        return {"baseline": comparison.model, "baseline_model": comparison.baseline}
    return {"baseline": comparison.baseline}


def _ends(interval: Interval | None) -> dict[str, float | None]:
    return {"low": interval.low, "high": interval.high} if interval else {"low": None, "high": None}
