"""The paper's check that the tones differ in politeness."""

import itertools

from workbench.analysis.values import Scale
from workbench.reports.document.blocks import Heading, ReportDocument, TableRow, Text, italic
from workbench.reports.document.paper import notation
from workbench.runs.results.tone_check import SMALLEST_STEP, ToneCheck
from workbench.system.text.phrases import count, listing

_SCORE = Scale(0, 1)


def add_tone_check(paper: ReportDocument, check: ToneCheck) -> None:
    failed = []
    for before, level in itertools.pairwise(check.levels):
        if not level.is_politer:
            is_reversed = level.interval is not None and level.interval.high < 0
            how = "was less polite than" if is_reversed else "was not clearly more polite than"
            failed.append(f"“{level.name}” {how} “{before.name}”")
    outcome = "Each level was more polite than the one before it."
    if failed:
        outcome = f"The levels did not all differ as intended: {listing(failed)}."
    items = count(check.items, "item")
    if check.items < check.out_of:
        items = f"a sample of {check.items:,} of the {check.out_of:,} items"
    paper.add(Heading("Manipulation Check", 2))
    paper.say(
        f"The prompts of {items} were scored for politeness, from 0 to 1, by Tonebench’s "
        f"automatic scorer ({check.scorer}), and not by people. {outcome} {paper.next_table} has the scores."
    )
    rows: list[TableRow] = []
    for level in check.levels:
        deviation = level.deviation and round(level.deviation, 2)
        figures = [notation.amount(figure, _SCORE) for figure in (level.mean, deviation, level.step)]
        rows.append([level.name, *figures, notation.bounds(level.interval, _SCORE)])
    columns: list[Text] = ["Level", (italic("M"),), (italic("SD"),), "Step", "95% CI"]
    note = (
        "A step is the mean difference from the level before, within items, with a paired ",
        italic("t"),
        f" interval. It counts if that interval lies above zero and the step is at least {SMALLEST_STEP}.",
    )
    paper.add_table("Politeness of the Prompts by Level", columns, rows, note=note)
