"""The bin, with whole things and a part of every kind."""

from tests.support.experiments import add_dataset, arithmetic
from tests.support.scenarios.tickets import desk_design
from workbench.bin import parts
from workbench.experiments.design import designs, document_checks
from workbench.experiments.plan import plan_of
from workbench.prompts import Template
from workbench.runs import scoring_changes


def fill(bench):
    workspace = bench.workspace
    chats, structured, pushed, talk = (
        bench.design_named(name).body for name in ("A chat log", "A schema", "Pushed back", "A partner")
    )
    stripped = designs(workspace).add(
        "Stripped",
        pushed.but(
            follow_up="",
            measures=[],
            main_measure=None,
            variants=[variant.but(follow_up="") for variant in pushed.variants],
        ),
    )
    for part in (
        parts.RemovedVariant(variant=chats.variants[2]),
        parts.RemovedWordings(variant="Plain", wordings=[Template(user="Choose.\n{{ question }}\n{{ options }}")]),
        parts.RemovedMeasure(measure=chats.measures[0], was_main=True),
        parts.RemovedFollowUp.of(pushed),
        parts.RemovedPartner.of(talk),
        parts.RemovedDocument(document=chats.documents[0], checks=document_checks(chats)),
        parts.RemovedTool(tool=chats.tools[0], descriptions={"Polite": "Kindly finds an order"}),
        parts.RemovedSchema(reply_schema=structured.reply_schema, was_checked=True),
    ):
        part.put_in_bin(workspace, stripped)

    data = add_dataset(workspace, arithmetic(4), "Shortened")
    parts.RemovedRows(spans={1: workspace.datasets.remove_rows(data, 1, 2)}).put_in_bin(workspace, data)

    desk = desk_design(workspace, bench.server, items=2)
    run = bench.run("A measure removed", desk)
    plan = plan_of(workspace.runs.get(run))
    rated = plan.rated_measures[-1]
    scoring_changes.change_scoring(workspace, run, scoring_changes.without(plan, rated))
    parts.RemovedScores.of(plan, rated).put_in_bin(workspace, run)
    bench.finish(run)

    deleted = desk_design(workspace, bench.server, items=1)
    workspace.runs.delete(bench.run("Deleted", deleted))
    designs(workspace).delete(bench.design_named("Deleted").id)
    workspace.datasets.delete(deleted.dataset)
