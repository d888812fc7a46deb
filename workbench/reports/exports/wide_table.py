"""A run with a row for each item and a column for each condition, as SPSS, jamovi and JASP want repeated measures."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.levels import in_order
from workbench.experiments.plan import Plan
from workbench.reports.charts.figures import Value
from workbench.reports.exports.codebook import CodebookEntry, values_of, write_codebook
from workbench.reports.exports.table_files import write_table
from workbench.runs.results import MeasureResults, Results
from workbench.store import Workspace
from workbench.system.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

_LONGEST_NAME = 64  # SPSS's limit
_EXCELS_COLUMNS = 16_384
# SPSS's reserved words, and those of R, in which jamovi and JASP are written.
_RESERVED = re.compile(
    "all|and|by|eq|ge|gt|le|lt|ne|not|or|to|with|break|else|false|for|function|if|in|inf|na|nan|next|null|repeat|"
    "true|while",
    re.IGNORECASE,
)


@dataclass(slots=True)
class WideTable:
    """A table that grows column by column, each column with its entry in the codebook."""

    items: int
    entries: list[CodebookEntry] = field(default_factory=list)
    _columns: list["pd.Series"] = field(default_factory=list)
    _taken: set[str] = field(default_factory=set)

    @property
    def rows(self) -> Iterator[Sequence[Value]]:
        columns = (column.astype(object).where(column.notna(), None).tolist() for column in self._columns)
        return zip(*columns, strict=True)

    def add(self, entry: CodebookEntry, by_item: "pd.Series") -> None:
        """The entry's name gets a number if it is taken, in any letter case."""
        name = entry.name if entry.name[0].isalpha() and not _RESERVED.fullmatch(entry.name) else f"v_{entry.name}"
        unique = name
        number = 1
        while unique.lower() in self._taken:
            number += 1
            unique = f"{name}_{number}"
        self._taken.add(unique.lower())
        self.entries.append(entry._replace(name=unique))
        self._columns.append(by_item.reindex(range(self.items)))


def export_wide(workspace: Workspace, results: Results, path: Path) -> Path:
    """Gives the codebook, which is written beside the table."""
    table = wide_table(workspace, results)
    is_excel = path.suffix.lower() == ".xlsx"
    if is_excel and len(table.entries) > _EXCELS_COLUMNS:
        raise UserError(
            f"That makes {len(table.entries):,} columns, and Excel holds {_EXCELS_COLUMNS:,}. Save it as CSV."
        )
    codebook = path.with_name(f"{path.stem} codebook{'.xlsx' if is_excel else '.csv'}")
    write_table(path, [entry.name for entry in table.entries], table.rows)
    write_codebook(codebook, {path.name: table.entries})
    return codebook


_IGNORED = "A plain repeated-measures test ignores this, and can look surer than it should."


def wide_table(workspace: Workspace, results: Results) -> WideTable:
    import pandas as pd

    plan = results.plan
    assert results.run and plan
    ids = list(workspace.runs.items(results.run.id))
    table = WideTable(len(ids))
    table.add(CodebookEntry("item", "The item's id", "text"), pd.Series(ids))
    trials = _as_designed(results.measures[0], plan)
    for column, label in (("group", "The item's group"), ("cluster", f"What ties the item to others. {_IGNORED}")):
        if column in trials and trials[column].notna().any():
            table.add(CodebookEntry(column, label, "text"), trials.groupby("item")[column].first())
    for number, measure in enumerate(results.measures, 1):
        _add_scores(
            table, plan, measure, [_word(measure.name, f"measure{number}")] if len(results.measures) > 1 else []
        )
    if "wording" in trials:
        for number, variant in enumerate(plan.variants, 1):
            own = trials[trials["variant"] == variant.name].groupby("item")["wording"].first()
            if own.notna().any():
                name = _name(["wording", _word(variant.name, f"variant{number}")])
                label = f"Which wording of “{variant.name}” the item got. {_IGNORED}"
                table.add(CodebookEntry(name, label, "text", variant=variant.name), own)
    return table


def _as_designed(measure: MeasureResults, plan: Plan) -> "pd.DataFrame":
    """Results that compare models have the two columns swapped."""
    from workbench.analysis.stats.few_prompts import ASKED_ITEM

    trials = measure.trials.assign(item=measure.trials[ASKED_ITEM]) if plan.fixed_items else measure.trials
    return trials.rename(columns={"variant": "model", "model": "variant"}) if plan.compares_models else trials


def _add_scores(table: WideTable, plan: Plan, measure: MeasureResults, prefix: list[str]) -> None:
    from workbench.analysis.stats.samples import ModelScores

    assert measure.rated
    trials = _as_designed(measure, plan)
    variants = {variant.name: (number, variant) for number, variant in enumerate(plan.variants, 1)}
    averaged = "its repeats" if plan.last_turn_only else "its repeats and turns"
    meaning = values_of(measure.rated.measure, measure.analysis.scale)
    values = f"{meaning}; the mean of {averaged}; empty if it has no score"
    for model_number, model in enumerate(plan.models, 1):
        scores = ModelScores(trials, model.label).table
        of_model = [_word(model.label, f"model{model_number}")] if len(plan.models) > 1 else []
        for name in in_order(list(variants), plan.order):
            number, variant = variants[name]
            entry = CodebookEntry(
                _name([*prefix, *of_model, _word(name, f"variant{number}")]),
                f"“{measure.name}” of {model.label} with “{name}”. {measure.rated.measure.meaning}",
                "number",
                values,
                measure.name,
                model.label,
                name,
                "; ".join(f"{factor} = {level}" for factor, level in variant.factors.items()),
            )
            table.add(entry, scores[name].round(12))


def _word(text: str, otherwise: str) -> str:
    """In plain letters, digits and underscores, which every one of those programs takes."""
    letters = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return "_".join(re.findall("[A-Za-z0-9]+", letters)) or otherwise


def _name(words: list[str]) -> str:
    """The longest word is cut until they fit, with room for a prefix and a number."""
    while len("_".join(words)) > _LONGEST_NAME - 8:
        longest = words.index(max(words, key=len))
        words[longest] = words[longest][:-1].rstrip("_")
    return "_".join(words)
