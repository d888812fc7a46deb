"""The colour of each series in a chart."""

from PySide6.QtGui import QColor

from ui.theme import Colours
from workbench.reports.charts import Figure, Mark, Rows, Scatter


def colour_of(figure: Figure, series: int, colours: Colours) -> str:
    """Series that are ordered levels go along one ramp."""
    if not (isinstance(figure, Rows | Scatter) and figure.is_ordered):
        return colours.series[series % len(colours.series)]
    share = series / max(1, len(figure.series) - 1)
    first, last = map(QColor, colours.ramp)
    red = first.redF() + share * (last.redF() - first.redF())
    green = first.greenF() + share * (last.greenF() - first.greenF())
    blue = first.blueF() + share * (last.blueF() - first.blueF())
    return QColor.fromRgbF(red, green, blue).name()


def colour_of_mark(figure: Figure, mark: Mark, colours: Colours) -> str:
    if isinstance(figure, Rows) and figure.row_colours:
        return colour_of(figure, figure.row_colours[int(mark.y)], colours)
    return colour_of(figure, mark.series, colours)
