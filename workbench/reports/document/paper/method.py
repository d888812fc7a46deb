"""The Method section of a paper."""

from collections.abc import Sequence

import pandas as pd

from workbench.providers import Model
from workbench.reports.document.blocks import Heading, ReportDocument, Spanner, TableRow, italic
from workbench.reports.document.paper import notation, pooled_runs
from workbench.reports.model_words import settings_in_words
from workbench.reports.text.method.paragraphs import method_paragraphs
from workbench.reports.text.method.sample_size import LAKENS, size_justification
from workbench.reports.text.planning.adherence import Adherence
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.records import RunRecords, Service
from workbench.system.text.phrases import count, listing

_MOST_SERVED = 5  # names of one model
_LEFT_OUT = ("failed", "unrated", "pending")


def add_method(paper: ReportDocument, workspace: Workspace, results: Results, *, adherence: Adherence) -> None:
    paragraphs, works = method_paragraphs(results)
    *design, analysis = paragraphs
    paper.works.update(works)
    paper.add(Heading("Method", on_new_page=True))
    if results.plan:
        _add_registration(paper, adherence)
        paper.add(Heading("Design, Materials, and Measures", 2))
        paper.say(*design, " The Appendix has every wording.")
        if results.plan.source.credit:
            paper.say(f"Source of the data: {results.plan.source.credit}")
        _add_sample_size(paper, results)
        _add_models(paper, workspace, results)
    pooled_runs.add_designs(paper, results)
    paper.add(Heading("Analysis", 2))
    paper.say(analysis)
    _add_exclusions(paper, results)


def _add_registration(paper: ReportDocument, adherence: Adherence) -> None:
    paper.add(Heading("Plan and Departures From It", 2))
    paper.add_list(adherence.hypotheses)
    paper.say(adherence.verdict or "No plan was saved with Tonebench before the launch.")
    paper.add_list(adherence.changes)
    paper.say(" ".join(adherence.exploratory))


def _add_sample_size(paper: ReportDocument, results: Results) -> None:
    if not results.analysis.comparisons:
        return
    said = " ".join(size_justification(results))
    paper.add(Heading("Sample Size", 2))
    paper.say(said)
    if "(Lakens, 2022)" in said:
        paper.works.add(LAKENS)


def _add_models(paper: ReportDocument, workspace: Workspace, results: Results) -> None:
    plan = results.plan
    assert results.run and plan
    records = RunRecords(workspace.connection)
    rows: list[TableRow] = []
    for number, model in enumerate(plan.models):
        rows.append(_model_row(results, model, records.service_of_model(results.run.id, number, plan.asked_numbers)))
    for rater, judge in plan.judges.items():
        rows.append(Spanner("Judge" if rater.number == 1 else "Judge that was asked later"))
        rows.append(_model_row(results, judge, records.service_of_judge(results.run.id, rater)))
    if plan.partner_model:
        rows.append(Spanner("Simulated user"))
        rows.append(_model_row(results, plan.partner_model, records.service_of_partner(results.run.id)))
    note = "“Served as” is the name that the provider gave with its replies."
    reused = int(results.shown.every_turn["reused"].sum())
    if reused:
        note += f" {count(reused, 'reply was', 'replies were')} reused from earlier, identical calls."
    columns = ["Model", "Provider", "Served as", "Settings", "Dates of the replies"]
    paper.add(Heading("Models", 2))
    paper.say(f"{paper.next_table} lists the models, their settings, and when they answered.")
    paper.add_table("Models, Settings, and Dates", columns, rows, note=note, has_numbers=False)


def _model_row(results: Results, model: Model, service: Service) -> Sequence[str]:
    served = service.names[:_MOST_SERVED] + (["others"] if len(service.names) > _MOST_SERVED else [])
    return [
        model.label if model.label == model.public_name else f"{model.label} ({model.public_name})",
        model.address if model.preset.key == "other" else model.preset.name,
        listing(served) or notation.NOTHING,
        settings_in_words(results, model),
        " to ".join(dict.fromkeys(map(notation.date, service.span))) or notation.NOTHING,
    ]


def _add_exclusions(paper: ReportDocument, results: Results) -> None:
    paper.add(Heading("Exclusions", 2))
    skipped = results.plan.source.skipped if results.plan else 0
    if skipped:
        paper.say(f"{count(skipped, 'row')} of the data could not be asked, and had no part in the sample.")
    if results.plan is None:
        unscored = int(results.trials["score"].isna().sum())
        paper.say(f"Of {count(len(results.trials), 'trial')}, {unscored:,} had no score and were left out.")
        return
    affected = [measure for measure in results.measures if measure.trials["status"].isin(_LEFT_OUT).any()]
    if not affected:
        said = f"No trial was excluded: each of the {len(results.trials):,} had a reply and a score."
        unreadable = sum(int((measure.trials["status"] == "invalid").sum()) for measure in results.measures)
        if unreadable:
            said += f" {count(unreadable, 'reply', 'replies')} held no readable answer, and counted as wrong."
        paper.say(said)
        return
    paper.say(
        f"{paper.next_table} counts the trials that had no score. They were left out, and never counted as a bad "
        "score. A comparison uses the items that have a score on both of its sides."
    )
    setting = results.analysis.setting
    columns = [setting.compared.capitalize(), "Trials", "Scored", "Failed call", "No verdict", "Not done", "Unreadable"]
    rows: list[TableRow] = []
    for measure in affected:
        for model, of_model in measure.trials.groupby("model", observed=True):
            rows.append(Spanner(f"{measure.name}, {model}"))
            for variant, own in of_model.groupby("variant", observed=True):
                rows.append([str(variant), *_counts(own)])
    note = (
        italic("No verdict"),
        " means that a score could not be read. ",
        italic("Unreadable"),
        " replies held no readable answer: they counted as wrong, and are among the scored ones.",
        " The other measures have a score for every trial." if len(affected) < len(results.measures) else "",
    )
    paper.add_table("Trials That Were Left Out", columns, rows, note=note)


def _counts(trials: pd.DataFrame) -> list[str]:
    by_status = [(trials["status"] == status).sum() for status in (*_LEFT_OUT, "invalid")]
    return [f"{number:,}" for number in (len(trials), trials["score"].notna().sum(), *by_status)]
