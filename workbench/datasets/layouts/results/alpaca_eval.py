"""AlpacaEval's annotations, in which a judge prefers the reference's reply (1) or the tested one (2)."""

import math
from pathlib import Path

from workbench.datasets import DatasetError, Table
from workbench.datasets.layouts.results.result_file import ResultFile, Tool, ToolTrial, records_of, table_of
from workbench.datasets.written_numbers import number_in
from workbench.system.phrases import shorten

WIN_RATE = "Win rate"
REFERENCE = "generator_1"
_ALIASES = {"instruction": "item", "generator_2": "variant", "generator": "variant", "preference": WIN_RATE}
_OF_A_JUDGMENT = ("output", "preference", "raw_completion", "price_per_example", "time_per_example", "glm_")
_EARLY_DRAW = 0  # early releases wrote a draw so, and not as 1.5
_UNJUDGED = {"", "-1", "-1.0", "nan", "none", "null", "na", "n/a"}


def from_table(path: Path, table: Table) -> ResultFile | None:
    columns = set(table.columns)
    if not {"instruction", "preference"} <= columns or columns.isdisjoint({"generator_2", "output_2", REFERENCE}):
        return None
    trials = []
    for number, record in enumerate(records_of(path, table), 1):
        if "instruction" not in record:
            raise DatasetError(f"Entry {number:,} has no instruction. Correct or remove it.")
        share = _share_won(record.get("preference", "").strip(), number)
        cells = {"variant": record.get("generator_2") or record.get("generator"), "response": record.get("output_2")}
        data = {name: record[name] for name in record if name not in _ALIASES and not name.startswith(_OF_A_JUDGMENT)}
        item = " ".join(record["instruction"].split())
        trials.append(ToolTrial(item, {WIN_RATE: share}, cells, data=data, errored=share is None))
    return ResultFile(path, table_of(path, trials, table.warnings), Tool.ALPACA_EVAL, aliases=_ALIASES)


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
