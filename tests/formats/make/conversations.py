"""A chat log with pictures, a document and a tool, a reply's schema, several follow-ups, and a partner."""

from tests.support.experiments import design_for, model_at
from tests.support.scenarios.helpdesk import HELPS, LOG, LOOKUP, MINE, RULE, TERSE, desk
from tests.support.scenarios.tickets import desk_design
from tests.support.stand_ins.talkers import cast, goals, pushover
from workbench.chat import CallOptions
from workbench.experiments.design import (
    ChosenModel,
    keep_document,
    with_partner,
    with_reply_schema,
    with_usual_manners,
)
from workbench.experiments.design.features.follow_ups import with_follow_ups

SCHEMA = {"type": "object", "properties": {"answer": {"type": "string"}}, "required": ["answer"]}


def fill(bench):
    workspace, server = bench.workspace, bench.server
    policy = keep_document(workspace, "policy.pdf", f"Returns policy\n\n{RULE}.", "Page 2 is a scan.")
    terse = TERSE.but(options=CallOptions(tools=(LOOKUP.but(description="Looks an order up"),)))
    measures = [HELPS, {"kind": "supported"}, {"kind": "tool_call", "tool": LOOKUP.name}]
    chats = desk(workspace, server, [LOG, MINE, terse], items=3, documents=[policy], tools=[LOOKUP], measures=measures)
    bench.run("A chat log", chats)

    structured = desk_design(workspace, server, [], 2)
    server.answer = lambda seen: '{"answer": "A"}' if "A-0" in seen.text else "{}"
    bench.run("A schema", with_reply_schema(structured, SCHEMA, is_checked=True))

    server.answer = pushover
    pushed = design_for(workspace, [model_at(server, "pushover")], 3)
    bench.run("Pushed back", with_follow_ups(pushed, ["Sure?", "Really?"], ["", ["You idiot.", "You are useless."]]))

    server.answer = cast
    rating = {"name": "Help", "kind": "judge_rating", "question": "How helpful?"}
    talk = design_for(workspace, [model_at(server)], table=goals(2), task="open", measures=[rating])
    talk = with_usual_manners(talk.but(judge=ChosenModel(model=model_at(server, "judge"))))
    actor = ChosenModel.of(workspace.models.get(workspace.models.add("actor", model_at(server, "actor"))))
    bench.run("A partner", with_partner(talk, actor, 2, [variant.manner for variant in talk.variants]))
