"""No label is clipped or covers another. The driver audits the same of every chart that any test shows."""

import itertools
from typing import get_args

import pytest
from pyqtgraph import ErrorBarItem
from PySide6.QtCore import QLineF, QPointF

from tests.support.auditing import label_faults, labels_of
from tests.support.scenarios.kinds_of_runs import KINDS
from ui.charts.cards import figure_card
from ui.charts.chart import Chart
from ui.theme import LIGHT
from ui.widgets.tables import TextTable
from workbench.analysis.values import Interval
from workbench.reports.charts.figures import Axis, Figure, Grid, Histogram, Mark, Rows, Scatter, Sheet
from workbench.reports.document import report_paper
from workbench.runs.results import results_of_run

PAPER = 700
LONG = "Very polite, with an apology, a greeting and thanks for the trouble"
NAMES = {
    "short": ["Rude", "Plain", "Polite"],
    "long": [f"{LONG} {number}" for number in range(5)],
    "many": [f"Wording number {number}" for number in range(24)],
    "odd": ["W" * 300, "礼貌" * 40, "two\nlines", "<b>🙂</b>", ""],
}
MONEY = Axis(f"{LONG}, in dollars", -1_250_000, 1_250_000)


def dots(names, series):
    pairs = itertools.product(range(len(names)), range(series))
    return [(place, own, -1_250_000 + 4000 * own + 100_000 * place) for place, own in pairs]


def rows(names):
    marks = [Mark(at, place, f"{at:,} (−1,000 to 2,000)", "", own) for place, own, at in dots(names, 2)]
    return Rows(LONG * 2, LONG, names, names[:2], MONEY, marks, bars=False, line=(1_250_000, LONG))


def grid(names):
    marks = [Mark(x, y, "−48.0%\nof 1,200", "") for x, y in itertools.product(range(len(names)), range(2))]
    return Grid(LONG, LONG, names[:2], names, (LONG, LONG), marks)


def histogram(names):
    marks = [Mark(at, 120_000 * place, "", "", 0, Interval(at, at + 9000)) for place, _, at in dots(names, 1)]
    return Histogram(LONG, LONG, MONEY, names[0], marks, (-1_250_000, names[0]))


def lines(names):
    marks = [Mark(place + own / 20, at, f"{at:,}", "", own) for place, own, at in dots(names, 2)]
    return Scatter(LONG, LONG, Axis(LONG, -0.3, len(names) - 0.7, names=names), MONEY, marks, names[:2], joined=True)


def cloud(names):
    return Scatter(LONG, LONG, MONEY, MONEY, [Mark(at, -at, names[place], "") for place, _, at in dots(names, 1)])


MAKERS = [rows, grid, histogram, lines, cloud]


@pytest.fixture
def drawn(qapp):
    charts = []

    def draw(figure, width=PAPER):
        charts.append(Chart(figure, LIGHT))
        charts[-1].draw(width)
        return charts[-1]

    yield draw
    for chart in charts:
        chart.deleteLater()


def texts_of(chart):
    return [item.toPlainText() for item, _ in labels_of(chart)]


def test_every_kind_of_figure_is_tried():
    assert {type(make(NAMES["short"])) for make in MAKERS} == set(get_args(Figure))


@pytest.mark.parametrize("make", MAKERS)
def test_hard_figures_have_whole_labels_at_every_width(drawn, make):
    for (kind, names), width in itertools.product(NAMES.items(), (320, PAPER, 1100)):
        assert not list(label_faults(drawn(make(names), width))), (kind, width)


@pytest.mark.parametrize("kind", ["short", "long", "many"])
def test_on_paper_no_name_and_no_figure_of_a_row_or_a_cell_is_left_out(drawn, kind):
    names = NAMES[kind]
    for make in (rows, grid, lines):
        assert set(names) <= set(texts_of(drawn(make(names))))
    assert {mark.text for mark in rows(names).marks} <= set(texts_of(drawn(rows(names))))
    assert sum(text.startswith("−48.0%") for text in texts_of(drawn(grid(names)))) == 2 * len(names)


def test_the_first_levels_figure_is_whole_and_beside_its_dot(drawn):
    marks = [Mark(x - 0.025, y, f"{y:.1%}", "") for x, y in enumerate((0.48, 0.6, 0.7, 0.6, 0.5))]
    levels = Axis("Level", -0.3, 4.3, names=list("ABCDE"))
    chart = drawn(Scatter("", "", levels, Axis("Accuracy", 0.4, 0.8, 100, "%"), marks, ["Model"], joined=True))
    [place] = [place for item, place in labels_of(chart) if item.toPlainText() == "48.0%"]
    dot = chart.drawing.plot.vb.mapViewToScene(QPointF(marks[0].x, 0.48))
    assert not list(label_faults(chart)) and (place.center() - dot).manhattanLength() < 50
    assert (chart.drawing.frame.at(marks[0].x, 0.48) - dot).manhattanLength() < 2


def test_no_line_strikes_through_a_figure(drawn):
    curves = [(0.4, 0.65, 0.89, 0.7, 0.54), (0.49, 0.53, 0.56, 0.8, 0.94)]
    marks = []
    for series, curve in enumerate(curves):
        for x, y in enumerate(curve):
            marks.append(Mark(x - 0.025 + series / 20, y, f"{y:.1%}", "", series, Interval(y - 0.09, y + 0.06)))
    levels = Axis("Level", -0.3, 4.3, names=list("ABCDE"))
    figure = Scatter("", "", levels, Axis("Accuracy", 0.2, 1, 100, "%"), marks, ["a", "b"], joined=True)
    for width in (PAPER, 1020):
        chart = drawn(figure, width)
        places = [place for item, place in labels_of(chart) if item.toPlainText() in {mark.text for mark in marks}]
        assert len(places) == len(marks)
        for one, other in itertools.pairwise(marks):
            line = QLineF(chart.drawing.frame.at(one.x, one.y), chart.drawing.frame.at(other.x, other.y))
            if one.series == other.series:
                assert not any(place.contains(line.pointAt(step / 200)) for place in places for step in range(200))


def test_a_range_that_starts_at_zero_has_its_line(drawn):
    marks = [Mark(0, 0, "", "", interval=Interval(0, 0.25))]
    chart = drawn(Rows("", "", ["Technical"], [""], Axis("Won", 0, 1), marks))
    [whiskers] = [item for item in chart.drawing.plot.items if isinstance(item, ErrorBarItem)]
    whiskers.drawPath()
    assert [whiskers.path.elementAt(end).x for end in (0, 1)] == [0, 0.25]


def test_the_audit_sees_a_label_that_is_moved_off_the_chart_or_onto_another(drawn):
    chart = drawn(rows(NAMES["short"]))
    (first, _), (second, _), (third, _), *_ = labels_of(chart)
    first.setPos(second.pos())
    third.setX(-8)
    found = " ".join(label_faults(chart))
    assert "covers" in found and "is clipped" in found


@pytest.mark.parametrize("kind", ["ladder", "factors in families", "two models", "several measures"])
def test_a_papers_figures_have_whole_labels(workspace, server, run, drawn, kind):
    figures = report_paper(workspace, results_of_run(workspace, run(KINDS[kind](workspace, server))[0])).figures
    assert figures and not [fault for figure in figures for fault in label_faults(drawn(figure))]


def test_a_table_wraps_long_names_and_keeps_its_last_column_in_sight(qapp, qtbot):
    card = figure_card(Sheet("Rules", "", ["Rule", "Prompt", "Verdict"], [[LONG, LONG, "worse"], ["A", "B", "better"]]))
    qtbot.addWidget(card)
    card.resize(PAPER, 400)
    card.show()
    table = card.findChild(TextTable)
    qtbot.waitUntil(lambda: table.rowHeight(0) > table.rowHeight(1))
    assert table.horizontalHeader().length() <= table.viewport().width()
