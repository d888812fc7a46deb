"""AlpacaEval's annotations, in which a judge prefers the reference's reply (1) or the tested one (2)."""

import math
from collections.abc import Mapping, Sequence

from workbench.datasets import DatasetError, Table
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.layouts.results.result_file import ResultFile, ResultLayout, ToolTrial, distinct_cells
from workbench.datasets.written_numbers import number_in
from workbench.system.text.phrases import listing, shorten

_WIN_RATE = "Win rate"
_REFERENCE = "generator_1"
_READ = {"instruction", "generator_2", "generator"}
_OF_A_JUDGMENT = ("output", "preference", "raw_completion", "price_per_example", "time_per_example", "glm_")
_EARLY_DRAW = 0  # early releases wrote a draw so, and not as 1.5
_UNJUDGED = {"", "-1", "-1.0", "nan", "none", "null", "na", "n/a"}


class AlpacaEval(ResultLayout):
    """A preference becomes the share that the tested reply won."""

    scores_are_opinions = True
    aliases = {"instruction": "item", "generator_2": "variant", "generator": "variant", "preference": _WIN_RATE}

    def from_table(self, source: SourceFile, table: Table) -> ResultFile | None:
        columns = set(table.columns)
        if not {"instruction", "preference"} <= columns or columns.isdisjoint({"generator_2", "output_2", _REFERENCE}):
            return None
        trials = [_trial(record, number) for number, record in enumerate(source.records_of(table), 1)]
        return self.file_of(source, trials, table.warnings)

    def notes_on(self, files: Sequence[ResultFile]) -> list[str]:
        references = [name for name in distinct_cells(files, _REFERENCE) if name]
        if len(references) > 1:
            return [f"The win rates are against different references ({listing(references)}), so they may not compare."]
        return [f"The win rates are against “{name}”." for name in references]


def _trial(record: Mapping[str, str], number: int) -> ToolTrial:
    if "instruction" not in record:
        raise DatasetError(f"Entry {number:,} has no instruction. Correct or remove it.")
    share = _share_won(record.get("preference", "").strip(), number)
    cells = {"variant": record.get("generator_2") or record.get("generator"), "response": record.get("output_2")}
    data = {name: record[name] for name in record if name not in _READ and not name.startswith(_OF_A_JUDGMENT)}
    item = " ".join(record["instruction"].split())
    return ToolTrial(item, {_WIN_RATE: share}, cells, data=data, errored=share is None)


def _share_won(cell: str, number: int) -> float | None:
    if cell.casefold() in _UNJUDGED:
        return None
    preference = number_in(cell, "comma" if "," in cell else "point")
    if preference == _EARLY_DRAW:
        return 0.5
    if not 1 <= round(preference if math.isfinite(preference) else 0, 6) <= 2:
        raise DatasetError(
            f"Entry {number:,} has the preference “{shorten(cell, 30)}”, but AlpacaEval's run from 1 to 2. "
            "Correct or remove it."
        )
    return min(1, max(0, round(preference - 1, 12)))
