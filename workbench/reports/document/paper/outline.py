"""A run's paper, as the list of its sections."""

import time

from workbench import __version__
from workbench.reports.document.blocks import Heading, Paragraph, ReportDocument
from workbench.reports.document.examples import add_conversations
from workbench.reports.document.paper import appendix, method, notation, outcomes, pooled_runs
from workbench.reports.document.paper.tones import add_tone_check
from workbench.reports.text.planning.adherence import adherence_of
from workbench.runs.results import Results
from workbench.runs.results.tone_check import ToneCheck
from workbench.store import Workspace


def report_paper(workspace: Workspace, results: Results, tones: ToneCheck | None = None) -> ReportDocument:
    results = results.by(None)
    adherence = adherence_of(results)
    paper = ReportDocument(results.name, [f"Made with Tonebench {__version__}", notation.date(time.time())])
    method.add_method(paper, workspace, results, adherence=adherence)
    paper.add(Heading("Results"))
    if results.provisional:
        paper.say("The run was not finished, so every figure here is provisional.")
    if tones:
        add_tone_check(paper, tones)
    if adherence.outcomes:
        paper.add(Heading("Registered Hypotheses", 2))
        for outcome in adherence.outcomes:
            paper.say(outcome)
    outcomes.add_measures(paper, results, adherence)
    pooled_runs.add_run_by_run(paper, results)
    outcomes.add_people(paper, results)
    outcomes.add_decision(paper, results)
    outcomes.add_checks(paper, results)
    outcomes.add_limitations(paper, results)
    paper.add(Heading("References", on_new_page=True))
    for work in sorted(paper.works):
        paper.add(Paragraph(notation.reference(work), "reference"))
    if results.run and results.plan:
        appendix.add_wordings(paper, results.plan)
        appendix.add_wordings_by_item(paper, workspace, results)
        add_conversations(paper, workspace, results)
    if results.parts and results.parts[0].plan:
        appendix.add_wordings(paper, results.parts[0].plan)
    return paper
