"""Fixed rules, values and their lists, stated outcomes, a prompt without data, a translation, and planned questions."""

from tests.support.experiments import design_for, model_at
from tests.support.scenarios.kinds_of_runs import asked_many_times, audited, sorted_sums, sums
from tests.support.scenarios.tickets import desk_design
from tests.support.stand_ins.translators import translator
from workbench.assistants import Material, translate
from workbench.experiments.costs import Budget
from workbench.prompts import Template
from workbench.system.progress import Progress

RULES = [
    {"kind": "count", "of": "sentences", "min": 1, "max": 2},
    {"kind": "language", "text": "en"},
    {"kind": "pattern", "text": r"A-\d+"},
    {"kind": "starts_with", "text": ["So sorry"]},
    {"kind": "ends_with", "text": ["way."]},
    {"kind": "words"},
    {"kind": "politeness"},
    {"kind": "refusal"},
    {"kind": "field", "field": "order", "column": "order"},
    {"name": "Kind", "kind": "people_check", "question": "Is it kind?"},
    {"name": "Warmth", "kind": "people_rating", "question": "How warm is it?"},
    {"name": "Liked", "kind": "people_preference", "question": "Which do you like?"},
]


def fill(bench):
    workspace, server = bench.workspace, bench.server
    desk = desk_design(workspace, server, RULES, 3, values={"shop": "Acme"}, as_text=["[END]"], reuse="any")
    signed = Template(system="You answer for {{ shop }}. Be warm, and end with [END].", user="{{ message }}")
    bench.run("Rules and values", desk.but(variants=[desk.variants[0], desk.variants[1].with_template(signed)]))

    audit = audited(workspace, server)
    bench.run("Lists of names", audit.but(sample=audit.sample.but(size=4)))
    bench.run("No data", asked_many_times(workspace, server).but(repeats=3))

    bench.run("Equivalence", sums(workspace, server, items=6, compare="equivalence", smallest_difference=30))
    moderated = sorted_sums(workspace, server, by="age")
    bench.run("A moderator", moderated.but(sample=moderated.sample.but(size=12)))

    server.answer = translator
    model = model_at(server, "translator")
    material = Material(
        workspace, design_for(workspace, [model], 2), ["English", "Spanish"], Progress(), with_items=True
    )
    translations = translate(workspace, bench.services, material, model, Progress(), budget=Budget())
    bench.run("Translated", material.translated(translations, model.model, Progress()))
