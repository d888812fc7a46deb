"""What the paper of pooled runs has beyond that of one run."""

from workbench.analysis.analysis import Analysis
from workbench.reports.document.blocks import Heading, ReportDocument, italic
from workbench.reports.document.paper import notation, tables
from workbench.reports.text.method.paragraphs import method_paragraphs
from workbench.runs.results import Results


def add_designs(paper: ReportDocument, results: Results) -> None:
    if results.parts:
        paper.add(Heading("The Runs", 2))
    for number, part in enumerate(results.parts, 1):
        assert part.run
        paragraphs, _ = method_paragraphs(part)
        paper.say(italic(f"Run {number}, {part.name}, launched on {notation.date(part.run.created)}. "), paragraphs[0])


def _confidence(analysis: Analysis) -> str:
    return analysis.confidence(analysis.effects[0]) if analysis.effects else "95%"


def add_run_by_run(paper: ReportDocument, results: Results) -> None:
    runs = results.circumstances.runs
    if runs is None:
        return
    paper.add(Heading("Run by Run", 2))
    scale = results.analysis.scale
    rows = []
    names = [f"Run {number}" for number in range(1, len(runs.names) + 1)] if results.parts else runs.names
    for name, analysis in zip([*names, "Pooled"], [*runs.analyses, runs.together], strict=True):
        effects = [effect for effect in analysis.effects if effect.estimate is not None and effect.model]
        tests: list[tables.Test] = [*effects] if analysis.setting.question.asks_for_effects else []
        for test in tests or analysis.comparisons:
            pair = tables.name_of(test, analysis)
            if len(analysis.models) > 1:
                pair += f", {test.model}"
            figures = notation.amount(tables.estimate_of(test), scale), notation.bounds(test.interval, scale)
            rows.append([name, pair, f"{test.n:,}", *figures, notation.p_value(test.p_adjusted)])
    paper.say(f"{paper.next_table} has the differences in each run.")
    columns = ["Run", "Comparison", "Items", "Difference", f"{_confidence(runs.together)} CI"]
    note = f"Differences on “{runs.together.measure}” are in {notation.unit(scale)}. "
    note += "Each run's tests are corrected among themselves."
    paper.add_table("Differences, Run by Run", [*columns, notation.ADJUSTED_P], rows, note=note)
