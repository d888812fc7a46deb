"""Until format 3, a template could call the item's text `prompt`."""

import json

import pytest

from tests.support.experiments import arithmetic, design_for, model_at
from workbench.datasets import Table
from workbench.experiments.design import Variant, designs
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.experiments.registration import changes_since, register
from workbench.prompts import Template, check
from workbench.prompts.syntax import with_field_renamed
from workbench.runs.launcher import launch
from workbench.store.migrations import question_field
from workbench.system.progress import Progress

OLD = "{{ prompt }}\n{{ options }}"
NEW = "{{ question }}\n{{ options }}"


def upgrade(workspace):
    with workspace.connection.writing() as db:
        question_field.upgrade(db)


def with_a_column_named_prompt():
    table = arithmetic(4)
    return Table([*table.columns, "prompt"], [[*row, "Think."] for row in table.rows])


@pytest.mark.parametrize(
    ("source", "renamed"),
    [
        (
            "The prompt: {{prompt|upper}} {% if prompt %}!{% endif %}",
            "The prompt: {{question|upper}} {% if question %}!{% endif %}",
        ),
        ('{{ prompt ~ " prompt" ~ row.prompt ~ prompts }}', '{{ question ~ " prompt" ~ row.prompt ~ prompts }}'),
        ("{% raw %}{{ prompt }}{% endraw %}{{ prompt }}", "{% raw %}{{ prompt }}{% endraw %}{{ question }}"),
        ("{% set prompt = 1 %}{{ prompt }}", "{% set prompt = 1 %}{{ prompt }}"),
    ],
)
def test_only_the_field_itself_is_renamed(source, renamed):
    assert with_field_renamed(source, "prompt", "question") == renamed


def test_each_design_keeps_its_meaning_although_they_share_a_saved_prompt(workspace, server):
    saved = workspace.templates.add("Mine", Template(user=OLD))
    workspace.templates.keep_version(saved)
    linked = [Variant(name="Mine", template=Template(user=OLD), link=saved)]
    for name, table in (("Without", arithmetic(4)), ("With", with_a_column_named_prompt())):
        designs(workspace).add(name, design_for(workspace, [model_at(server)], table=table).but(variants=linked))
    upgrade(workspace)
    sent = {entry.name: entry.body.followed(workspace).variants[0].template.user for entry in designs(workspace).all()}
    assert sent == {"Without": NEW, "With": OLD}
    assert [version.template.user for version in workspace.templates.versions(saved)] == [NEW]


def test_a_registered_run_does_not_seem_to_leave_its_plan(workspace, services, server):
    design = design_for(workspace, [model_at(server)], wordings={"Plain": NEW, "Polite": f"Please. {NEW}"})
    plan = make_plan(design, usable_items_of(workspace, design, Progress()))
    old = plan.model_validate_json(plan.model_dump_json().replace("{{ question }}", "{{ prompt }}"))
    registration = register(workspace, old, "Please helps.")
    run = launch(workspace, services, "Registered", design, Progress())
    workspace.runs.set_plan(run, old.but(registration=registration).model_dump_json())
    upgrade(workspace)
    now = plan_of(workspace.runs.get(run))
    assert now.variants[0].template.user == NEW and now.registration.hash == registration.hash
    assert changes_since(now.registration, now) == []
    reworded = now.but(variants=[now.variants[0], now.variants[1].with_template(Template(user=f"Kindly. {NEW}"))])
    assert [change.topic for change in changes_since(now.registration, reworded)] == ["Variant “Polite”"]


def test_a_column_named_prompt_gives_the_text_of_a_list_of_one_turn(workspace, services, server):
    table = Table(["prompt"], [[json.dumps([f"Name {number} birds."])] for number in range(2)])
    design = design_for(workspace, [model_at(server)], table=table, wordings={"Plain": "{{ prompt }}"}, task="judge")
    usable = usable_items_of(workspace, design, Progress())
    assert [item.fields["prompt"] for item in usable.items([0, 1])] == ["Name 0 birds.", "Name 1 birds."]


def test_the_old_name_is_refused_with_the_step_to_take():
    [problem] = check(OLD, ["question", "options"])
    assert "Write “question” in its place" in problem.text and problem.suggestion == "question"
