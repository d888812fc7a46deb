"""Several runs as one study."""

from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, column, holding, label, refill, row, scrolling
from ui.widgets.inputs import Checklist
from workbench.experiments.plan import without_copies
from workbench.reports.charts import Rows, Sheet, overview
from workbench.runs import dated_name
from workbench.runs.results import results_of_run
from workbench.system import Progress, distinct_names


def show_overview(screen: Screen) -> None:
    workspace = screen.workspace
    runs = without_copies(workspace.runs.all())
    shown = column(spacing=12)

    def draw() -> None:
        ids = picked.ticked[::-1]

        def work(progress: Progress) -> list[Rows | Sheet]:
            names = []
            analyses = []
            in_doubt = []
            for done, id in enumerate(ids):
                progress.report("Reading the runs", done, len(ids))
                results = results_of_run(workspace, id)
                names.append(f"{results.name} (provisional)" if results.provisional else results.name)
                analyses.append(results.analysis)
                in_doubt += [claim.main.comparison for claim in results.decisions if claim.is_in_doubt]
            return overview(list(zip(distinct_names(names), analyses, strict=True)), in_doubt) if ids else []

        def show(figures: list[Rows | Sheet]) -> None:
            cards: list[QWidget] = [figure_card(figure) for figure in figures]
            refill(shown, cards or [label("Tick the runs that belong to one study.", "soft")])

        screen.desk.jobs.start(dialog, work, show, bar=dialog.bar, replaces="overview")

    dialog = dialogs.Dialog(screen, "Several runs as one study")
    picked = Checklist("Runs", draw)
    picked.setWordWrap(True)
    newest = {run.name: run.id for run in reversed(runs) if run.state == "done"}
    names = [(run.id, dated_name(run.name, run.created, between="\n")) for run in runs]
    picked.offer(names, sorted(newest.values())[-12:])
    dialog.arrange(
        (row(holding(column(picked), 220), (scrolling(column(shown, STRETCH)), 1), spacing=14), 1), size=(1260, 660)
    )
    dialog.open()
    draw()
