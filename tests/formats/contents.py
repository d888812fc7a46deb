"""All that a user has in a workspace, read as the program reads it."""

import json
from dataclasses import asdict

from pydantic_core import to_json

from tests.support.stored import scored_trials
from workbench.bin.parts import part_in
from workbench.experiments.design import designs
from workbench.experiments.design.worksheets import worksheet_of
from workbench.experiments.plan import plan_of
from workbench.reports.exports.results_json import summary_json
from workbench.runs.prompt_links import runs_of_prompt
from workbench.runs.results import results_of_run
from workbench.studies.aljanaideh.own_scorers import offer_scorers
from workbench.studies.aljanaideh.shelf import LabStudies
from workbench.studies.lans.survey import surveys
from workbench.studies.search import searches
from workbench.system.progress import Progress


def attachment_sizes(workspace):
    with workspace.connection.reading() as db:
        digests = [digest for (digest,) in db.execute("SELECT digest FROM attachments")]
    return {digest: len(workspace.attachments.find(digest)) for digest in digests}


def contents(workspace, services):
    def shelf(entries, **parts):
        return [asdict(each) | {name: read(each.id) for name, read in parts.items()} for each in entries.all()]

    def design(entry):
        """Formats 1 and 2 had the worksheet's keys in the design."""
        sheet = dict(worksheet_of(workspace, entry.id))
        return asdict(entry) | {"body": sheet.pop("design").model_dump(mode="json") | sheet}

    def run(each):
        document = summary_json(results_of_run(workspace, each.id))
        figures = {
            key: document[key] for key in ("cells", "comparisons", "counts", "cost", "state", "measures", "effects")
        }
        figures["effects"] = [effect for effect in figures["effects"] if effect["kind"] != "curve"]  # not in records
        return figures | {
            "name": each.name,
            "plan": plan_of(each),
            "batches": workspace.batches(each.id).all(),
            "panels": [
                [panel, workspace.panels.ratings(panel, panel.counted)] for panel in workspace.panels.all(each.id)
            ],
            "notes": each.notes,
            "failure_notes": workspace.failure_notes.of(each.id),
            "trials": [vars(trial) for trial in scored_trials(workspace, each.id)],
        }

    def line_of_bin(binned):
        return asdict(binned) | {"body": binned.part and part_in(workspace.bin.part(binned.part))}

    offer_scorers(workspace, services)
    own = [services.scorers.get(key) for key in services.scorers.titles if key.startswith("lab-")]
    templates, ladders, studies = workspace.templates, workspace.ladders, LabStudies(workspace)
    found = {
        "datasets": shelf(workspace.datasets, rows=lambda id: list(workspace.datasets.rows(id))),
        "templates": shelf(
            templates,
            versions=templates.versions,
            is_pasted=templates.is_pasted,
            inputs=templates.inputs_of,
            runs=lambda id: [asked.run.id for asked in runs_of_prompt(workspace, id)],
        ),
        "attachments": attachment_sizes(workspace),
        "bin": [line_of_bin(binned) for binned in workspace.bin.all()],
        "models": shelf(workspace.models),
        "designs": [design(entry) for entry in designs(workspace).all()],
        "runs": [run(each) for each in workspace.runs.all()],
        "searches": shelf(searches(workspace)),
        "ladders": shelf(ladders, cells=ladders.cells, history=lambda id: ladders.history(id, 0)),
        "surveys": shelf(surveys(workspace), rankings=lambda id: surveys(workspace).get(id).body.rankings()),
        "studies": shelf(studies, evidence=studies.evidence),
        "corrections": studies.corrections(),
        "scorers": {each.name: each.read(["Could you please send it?"], Progress())[0].level for each in own},
    }
    return json.loads(to_json(found))
