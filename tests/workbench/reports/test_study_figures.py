"""What charts and tables agree on."""

from tests.support.experiments import WORDINGS, design_for, model_at
from workbench.reports.charts.figures import Grid, Rows, Sheet, sheet_of
from workbench.reports.sections.section import SectionInputs
from workbench.reports.views import VIEWS
from workbench.runs.results import results_of_run
from workbench.system.progress import Progress

LISTED = ["Neutral", "Very polite", "Impolite", "Polite", "Very impolite"]
ORDERED = ["Very impolite", "Impolite", "Neutral", "Polite", "Very polite"]


def test_tones_stand_in_one_order_everywhere_and_heat_maps_export_numbers(workspace, services, server, run):
    wordings = {
        name: f"{name}{', please' if name.endswith('ry polite') else ''}. {WORDINGS['Plain']}" for name in LISTED
    }
    id, _ = run(design_for(workspace, [model_at(server)], 12, wordings, measures=[{"kind": "words"}]))
    results = results_of_run(workspace, id)
    looking = SectionInputs(results, "test-model", False, workspace, services.politeness, Progress())
    figures = [each for view in VIEWS for part in view.sections_for(results) for each in part.figures(looking)]
    checked = 0
    for figure in figures:
        names = (
            [cell for row in figure.rows for cell in row] if isinstance(figure, Sheet) else getattr(figure, "names", [])
        )
        tones = list(dict.fromkeys(name for name in names if name in ORDERED))
        if tones and "by rank" not in figure.title:
            assert tones == [name for name in ORDERED if name in tones], figure.title
            checked += 1
        if isinstance(figure, Grid):
            assert all(isinstance(cell, float | int | None) for row in sheet_of(figure).rows for cell in row[1:])
            assert all(mark.value is not None for mark in figure.marks)
        if isinstance(figure, Rows) and tones:
            assert all(figure.names[int(mark.y)] == LISTED[mark.leads_to.variant] for mark in figure.marks)
    assert checked >= 10
