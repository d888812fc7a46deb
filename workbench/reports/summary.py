"""Results as the JSON document of `run` and `analyze`. Its keys are a public interface."""

from typing import Any

from workbench.analysis.decision import Decision
from workbench.analysis.values import Analysis, Cell, Comparison, Effect, Interval
from workbench.runs.results import MeasureResults, Results


def as_document(results: Results) -> dict[str, Any]:
    findings = [
        {
            "model": None if results.compares_models else each.model or None,
            "headline": each.headline,
            "sentences": each.sentences,
        }
        for each in results.findings
    ]
    document = {
        **_figures(results.analysis),
        "counts": results.counts,
        "findings": findings,
        "warnings": results.cautions,
        "sequential": results.analysis.setting.sequential,
        "measures": [_measure(each) for each in results.measures],
        "effects": [_effect(each) for each in results.analysis.effects],
        "decision": [_decision(each) for each in results.decisions],
    }
    document["human"] = _by_people(results.shown)
    if run := results.run:
        unknown = results.trials["cost"].isna() & results.trials["score"].notna() & ~results.trials["reused"]
        document |= {"run": run.id, "state": run.state, "cost": None if unknown.any() and not run.spent else run.spent}
    return document


def _measure(measure: MeasureResults) -> dict[str, Any]:
    return {
        "name": measure.name,
        "kind": measure.rated.measure.kind if measure.rated else measure.name.lower(),
        "must_pass": measure.evidence.must_pass,
        **_figures(measure.analysis),
        "human": _by_people(measure),
    }


def _by_people(measure: MeasureResults) -> list[dict[str, Any]]:
    return [_comparison(each, measure.analysis) for each in (measure.people.comparisons if measure.people else [])]


def _figures(analysis: Analysis) -> dict[str, Any]:
    cells = [
        {**_whose(each, analysis), "n": each.n, "mean": each.mean, **_ends(each.interval)} for each in analysis.cells
    ]
    return {"cells": cells, "comparisons": [_comparison(each, analysis) for each in analysis.comparisons]}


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


def _effect(effect: Effect) -> dict[str, Any]:
    return {
        "model": effect.model or None,
        "name": effect.name,
        "kind": effect.kind.value,
        "n": effect.n,
        "estimate": effect.estimate,
        **_ends(effect.interval),
        "p": effect.p,
        "p_adjusted": effect.p_adjusted,
    }


def _decision(decision: Decision) -> dict[str, Any]:
    return {
        **_whose(decision.main.comparison, decision.main.evidence.analysis),
        "verdict": decision.verdict.value,
        "because": [each.measure for each in decision.because],
    }


def _whose(each: Cell | Comparison, analysis: Analysis) -> dict[str, str | None]:
    if analysis.setting.across_models:
        return {"model": each.variant, "variant": each.model}
    return {"model": each.model or None, "variant": each.variant}


def _baseline(each: Comparison, analysis: Analysis) -> dict[str, str]:
    if analysis.setting.across_models:
        return {"baseline": each.model, "baseline_model": each.baseline}
    return {"baseline": each.baseline}


def _ends(interval: Interval | None) -> dict[str, float | None]:
    return {"low": interval.low, "high": interval.high} if interval else {"low": None, "high": None}
