"""What each column of an exported table holds."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.analysis.values import Direction, Scale
from workbench.datasets.layouts.results.columns import BY_PREFIX, FACTOR_PREFIX
from workbench.experiments.plan import Plan
from workbench.grading import Check, Measure
from workbench.grading.measures.stated import Share
from workbench.reports.exports import trial_table
from workbench.reports.exports.table_files import write_table
from workbench.reports.exports.trial_table import better_sides
from workbench.runs.results.tables.measures import BETTER
from workbench.system import paths

_BETTER = {Direction.HIGHER: "; higher is better", Direction.LOWER: "; lower is better", Direction.NEITHER: ""}


class CodebookEntry(NamedTuple):
    """The description of one exported column."""

    name: str
    label: str
    type: str  # "text", "number" or "true or false"
    values: str = ""
    measure: str = ""
    model: str = ""
    variant: str = ""
    factors: str = ""


def of_trials(plan: Plan) -> list[CodebookEntry]:
    known = paths.yaml_resource("codebook.yaml")
    entries = [CodebookEntry(name, *known[name]) for name in trial_table.COLUMNS]
    if plan.partner:
        entries += [CodebookEntry(name, *known[name]) for name in trial_table.PARTNER_COLUMNS]
    for factor in plan.factor_names:
        levels = dict.fromkeys(variant.factors[factor] for variant in plan.variants if factor in variant.factors)
        entries.append(
            CodebookEntry(FACTOR_PREFIX + factor, f"The variant's level of “{factor}”", "text", "; ".join(levels))
        )
    if plan.by:
        entries.append(
            CodebookEntry(BY_PREFIX + plan.by, f"The item's “{plan.by}”, planned to change the effect", "text")
        )
    if better_sides(plan):
        entries.append(
            CodebookEntry(BETTER, "Which side is better, for the measures whose names would mislead", "JSON")
        )
    for rated in plan.rated_measures:
        values = f"{values_of(rated.measure, plan.scale_of(rated))}; empty if there is no score"
        entries.append(CodebookEntry(f"score_{rated.name}", rated.measure.meaning, "number", values, rated.name))
    return entries


def values_of(measure: Measure, scale: Scale) -> str:
    if measure.against_baseline:
        said = "1 = wins against the baseline, 0.5 = a tie or the baseline itself, 0 = loses"
    elif scale.is_stated:
        said = "any number"
    elif isinstance(measure, Check | Share):
        said = f"1 = {measure.spell(1)}, 0 = {measure.spell(0)}"
    else:
        said = f"{scale.low:g} or more" if scale.open_ended else f"{scale.low:g} to {scale.high:g}"
    return said + _BETTER[measure.direction]


def write_codebook(path: Path, files: Mapping[str, Sequence[CodebookEntry]]) -> None:
    """`files` has the entries of each table, under its file's name."""
    write_table(
        path, ["file", *CodebookEntry._fields], ([file, *entry] for file, own in files.items() for entry in own)
    )
