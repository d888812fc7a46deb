"""What the paper of pooled runs has beyond that of one run."""

from workbench.reports.document.blocks import Heading, ReportDocument, italic
from workbench.reports.document.paper import notation
from workbench.reports.text.methods import method_paragraphs
from workbench.runs.results import Results


def add_designs(paper: ReportDocument, results: Results) -> None:
    if results.parts:
        paper.add(Heading("The Runs", 2))
    for number, part in enumerate(results.parts, 1):
        assert part.run
        paragraphs, _ = method_paragraphs(part)
        paper.say(italic(f"Run {number}, {part.name}, launched on {notation.date(part.run.created)}. "), paragraphs[0])


def add_run_by_run(paper: ReportDocument, results: Results) -> None:
    runs = results.circumstances.runs
    if runs is None:
        return
    paper.add(Heading("Run by Run", 2))
    scale = results.analysis.scale
    rows = []
    for name, analysis in zip([*runs.names, "Pooled"], [*runs.analyses, runs.together], strict=True):
        for comparison in analysis.comparisons:
            pair = f"{comparison.variant} − {comparison.baseline}"
            if len(analysis.models) > 1:
                pair += f", {comparison.model}"
            figures = notation.amount(comparison.difference, scale), notation.bounds(comparison.interval, scale)
            rows.append([name, pair, f"{comparison.n:,}", *figures, notation.p_value(comparison.p_adjusted)])
    paper.say(f"{paper.next_table} has the differences in each run.")
    columns = ["Run", "Comparison", "Items", "Difference", "95% CI"]
    note = f"Differences on “{runs.together.measure}” are in {notation.unit(scale)}. "
    note += "Each run's tests are corrected among themselves."
    paper.add_table("Differences, Run by Run", [*columns, notation.ADJUSTED_P], rows, note=note)
