"""Charts and tables as values. All their text is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.analysis.values import Interval
from workbench.store.runs.lookup import TrialFilter

Value = str | float | int | bool | None


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table with a title and a caption."""

    title: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]


@dataclass(frozen=True, slots=True)
class Mark:
    """One point, bar or cell of a chart, with its tip and the replies that it leads to."""

    x: float
    y: float  # in rows and grids, the row's number from the top
    text: str  # written beside it
    tip: str
    series: int = 0
    interval: Interval | None = None
    strength: float = 1  # in a grid, the shade from -1 to 1; elsewhere, 0 draws it hollow
    leads_to: TrialFilter | int | None = None  # the trials behind it, or the number of its text
    value: float | None = None  # in a grid, the number that its text spells


@dataclass(frozen=True, slots=True)
class Axis:
    """One axis of a chart, which has either a range of numbers or a list of names."""

    title: str
    low: float
    high: float
    factor: float = 1  # 100 shows shares as points or per cent
    unit: str = ""
    whole: bool = False  # only whole numbers make sense
    names: Sequence[str] = ()  # to stand at 0, 1, 2 and so on, in place of numbers


@dataclass(frozen=True, slots=True)
class Rows:
    """A row of bars or dots for each name, with a colour for each series."""

    title: str
    caption: str
    names: Sequence[str]
    series: Sequence[str]
    axis: Axis
    marks: Sequence[Mark]
    bars: bool = True
    line: tuple[float, str] | None = None
    specks: Sequence[Mark] = ()  # small dots round the mark of their row and series
    band: Interval | None = None  # a stretch of the axis to shade
    is_ordered: bool = False  # whether its series are levels, from the lowest to the highest
    row_colours: Sequence[int] = ()  # if each row has the colour that it has as a series in other charts


@dataclass(frozen=True, slots=True)
class Grid:
    """A chart of shaded cells in rows and columns."""

    title: str
    caption: str
    names: Sequence[str]
    columns: Sequence[str]
    titles: tuple[str, str]  # of the rows, and of the columns
    marks: Sequence[Mark]


@dataclass(frozen=True, slots=True)
class Histogram:
    """A chart of counts along one axis, with a line at one value if that helps."""

    title: str
    caption: str
    axis: Axis
    counted: str
    marks: Sequence[Mark]  # each with the bin as its interval
    line: tuple[float, str] | None = None


@dataclass(frozen=True, slots=True)
class Scatter:
    """A chart of points on two axes, which may be joined series by series."""

    title: str
    caption: str
    across: Axis
    up: Axis
    marks: Sequence[Mark]
    series: Sequence[str] = field(default_factory=list)
    joined: bool = False
    is_ordered: bool = False  # whether its series are levels, from the lowest to the highest


Figure = Rows | Grid | Histogram | Scatter


def sheet_of(figure: Figure | Sheet) -> Sheet:
    """The numbers behind a chart."""
    columns: list[str]
    rows: list[list[Value]] = []
    match figure:
        case Sheet():
            return figure
        case Rows():
            columns = ["Row", "Series", figure.axis.title, "Low", "High", "As shown"]
            for mark in (*figure.marks, *figure.specks):
                numbers = _scaled(figure.axis, mark.x, mark.interval)
                rows.append([figure.names[int(mark.y)], figure.series[mark.series], *numbers, mark.text])
        case Grid():
            values = {(mark.y, mark.x): mark.value for mark in figure.marks}
            columns = [figure.titles[0], *figure.columns]
            for y, name in enumerate(figure.names):
                rows.append([name, *(values.get((y, x)) for x in range(len(figure.columns)))])
        case Histogram():
            columns = ["From", "To", figure.counted]
            rows = [[*_scaled(figure.axis, mark.x, mark.interval)[1:], int(mark.y)] for mark in figure.marks]
        case Scatter():
            columns = ["Series", figure.across.title, figure.up.title, "Low", "High", "As shown"]
            series = figure.series or [""]
            for mark in figure.marks:
                place = figure.across.names[round(mark.x)] if figure.across.names else mark.x
                rows.append([series[mark.series], place, *_scaled(figure.up, mark.y, mark.interval), mark.text])
    return Sheet(figure.title, figure.caption, columns, rows)


def _scaled(axis: Axis, value: float, interval: Interval | None) -> list[Value]:
    numbers = (value, *(interval or (None, None)))
    return [None if number is None else float(f"{number * axis.factor:.6g}") for number in numbers]
