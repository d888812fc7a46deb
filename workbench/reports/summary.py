"""Results as the JSON document of `run` and `analyze`. Its keys are a public interface."""

from typing import Any

from workbench.analysis.values import Interval
from workbench.runs.results import Results


def as_document(results: Results) -> dict[str, Any]:
    analysis = results.analysis
    document = {
        "cells": [
            {
                "model": each.model or None,
                "variant": each.variant,
                "n": each.n,
                "mean": each.mean,
                **_ends(each.interval),
            }
            for each in analysis.cells
        ],
        "comparisons": [
            {"model": each.model or None, "variant": each.variant, "baseline": each.baseline, "n": each.n}
            | {"difference": each.difference, **_ends(each.interval), "p": each.p, "p_adjusted": each.p_adjusted}
            for each in analysis.comparisons
        ],
        "counts": results.counts,
        "findings": [{"model": each.model or None, "sentences": each.sentences} for each in results.findings],
        "warnings": results.cautions,
        "sequential": analysis.setting.sequential,
    }
    if run := results.run:
        unknown = results.trials["cost"].isna() & results.trials["score"].notna()
        document |= {"run": run.id, "state": run.state, "cost": None if unknown.any() and not run.spent else run.spent}
    return document


def _ends(interval: Interval | None) -> dict[str, float | None]:
    return {"low": interval.low, "high": interval.high} if interval else {"low": None, "high": None}
