"""Tables of trials taken through the product's own analysis, to its claims and its sentences."""

from workbench.analysis.challenges import Circumstances
from workbench.analysis.comparisons import analyze, uncorrected
from workbench.analysis.evidence import Evidence
from workbench.analysis.setting import Setting
from workbench.analysis.values import Direction
from workbench.reports.text.findings import findings_of
from workbench.runs.results import MeasureResults, Results


def evidence_of(trials, setting=None, **kind):
    if "status" not in trials:
        trials = trials.assign(status=trials["score"].isna().map({True: "failed", False: "rated"}))
    test = uncorrected if kind.get("must_pass") else analyze
    return Evidence(trials, test(trials, setting or Setting()), **kind)


def check_of(trials, name, must_pass=False, direction=Direction.HIGHER):
    setting = Setting(measure=name, direction=direction)
    return evidence_of(trials, setting, must_pass=must_pass, failing_score=int(direction is Direction.LOWER))


def results_of(*evidence, **circumstances):
    measures = [MeasureResults.of(one, one.trials) for one in evidence]
    return Results.of("Test", measures, Circumstances(**circumstances))


def finding_of(trials, setting=None, **kind):
    [finding] = findings_of(results_of(evidence_of(trials, setting, **kind)))
    return finding
