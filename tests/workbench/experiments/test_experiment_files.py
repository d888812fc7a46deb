import json

import pytest

from tests.support.experiments import ROOT, design_for, model_at, write_spec
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel
from workbench.experiments.design.settings import Sample
from workbench.experiments.files.dataset_import import import_file
from workbench.experiments.files.reader import open_for_editing, read_experiment
from workbench.experiments.files.spec import DatasetSpec, Spec, VariantSpec
from workbench.experiments.files.writer import write_experiment
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.grading.accuracy import Grading
from workbench.grading.measure_kinds import kinds
from workbench.grading.rating import Judging
from workbench.providers import Model
from workbench.starters.ready_made import questions, started, with_dataset
from workbench.studies.rakovan import rakovan_starters
from workbench.system.errors import UserError
from workbench.system.progress import Progress

FILES = {
    "arc-challenge": "arc/ARC-Challenge-Dev.jsonl",
    "cosmos-qa": "cosmos-qa/valid.csv",
    "airline-tweets": "airline-tweets/tweets.csv",
}


def usable_of(workspace, design):
    return usable_items_of(workspace, design, Progress())


def test_a_saved_experiment_opens_as_the_same_run(workspace, server, tmp_path):
    wordings = {"No": "yes: {{ question }}  \n\n", "007": " é\t{{ options }}", "null": "~"}
    settings = {"sample": Sample(size=5, seed=1), "grading": Grading(synonyms={"no": ["off"]}), "max_calls": 9}
    design = design_for(workspace, [model_at(server, temperature=None)], wordings=wordings, **settings)
    assert len(write_experiment(workspace, "Yes", design, tmp_path / "e.yaml")) == 2
    name, sheet = open_for_editing(workspace, tmp_path / "e.yaml", Progress())
    opened = sheet.design
    assert (name, opened) == ("Yes", design)
    assert make_plan(opened, usable_of(workspace, opened)).items == 5


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("task:", "tasc:", "“tasc” is an unknown key; did you mean “task”"),
        ("  model: test-model", "  model: m\n  temprature: 1", "did you mean “temperature”"),
        ("task: choice", "task: choice\nrepeats: many", "“repeats” should be a valid integer"),
        ("task: choice", "task: choice\nbudget: -1", "“budget” should be greater than or equal to 0"),
        ("task: choice", "task: choice\ntask: label", "“task” is given twice"),
        ("task: choice", "task: choice\nsystem: {{ question }}", "put quotes round"),
        ("name: Polite", "name: Plain", "Two variants are named"),
        ("  model: test-model", "  model: m\n  provider: nobody", "There is no provider “nobody”"),
        ("variants:", "variants:\n- {name: Lost, template_file: lost.jinja2}", "lost.jinja2 could not be opened"),
        ("task: choice", "task: !!python/object/apply:os.getcwd []", "line"),
    ],
)
def test_a_mistake_in_the_file_gets_one_plain_sentence(tmp_path, dead_address, old, new, words):
    path = write_spec(tmp_path, dead_address)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(UserError, match=words) as refusal:
        read_experiment(path)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "starter", [each for each in questions() if each.design.recipes], ids=lambda starter: starter.name
)
def test_each_starting_question_makes_a_sound_design(workspace, services, server, starter):
    workspace.models.add("test-model", model_at(server))
    design = started(workspace, starter.design, Progress())
    assert len(design.variants) == 1 + len(design.recipes)
    doubts = forecast_of(workspace, services.renderer, design, usable_of(workspace, design)).doubts
    assert [each for each in doubts if not each.startswith("Prompts differ in length")] == []


def test_rakovans_twelve_and_his_sanity_checks_are_sound_on_their_data(workspace, services, server, public_data):
    datasets = {key: import_file(workspace, public_data.file(name), Progress()) for key, name in FILES.items()}
    usable = {}
    assert len(rakovan_starters()) == 13
    assert {len(each.wordings) for one in rakovan_starters(in_families=True) for each in one.design.variants} == {24}
    for starter in [*rakovan_starters(), *rakovan_starters(in_families=True)]:
        key = starter.design.wanted_set
        design = with_dataset(workspace, starter.design, datasets[key]).but(
            models=[ChosenModel(model=model_at(server))]
        )
        usable[key] = usable_items_of(workspace, design, Progress(), usable.get(key))
        assert design.task == starter.design.task
        doubts = forecast_of(workspace, services.renderer, design.but(sample=Sample()), usable[key]).doubts
        # To reword a rule is the point of some of them, and they are told so.
        about_wordings = [each for each in doubts if "one piece of evidence" not in each and " the rule “" not in each]
        assert not about_wordings or starter.name.startswith("Sanity checks"), (starter.name, doubts)


def test_the_manuals_example_is_a_sound_file_and_every_key_is_described(tmp_path):
    page = (ROOT / "docs" / "experiment-file.md").read_text(encoding="utf-8")
    (tmp_path / "e.yaml").write_text(page.split("```yaml")[1].split("```")[0], encoding="utf-8")
    assert [each.template.system for each in read_experiment(tmp_path / "e.yaml").variants] == [
        "You answer exam questions."
    ] * 2
    for kind in (Spec, DatasetSpec, VariantSpec, Model, Sample, Grading, Judging, *kinds().values()):
        assert [key for key, field in kind.model_fields.items() if f"`{field.alias or key}" not in page] == []


def test_a_saved_experiment_leaves_the_columns_that_it_does_not_use_behind(workspace, tmp_path):
    table = Table(
        ["email", "question", "answer", "city"], [[f"a{n}@b.org", f"{n} + 1?", f"{n + 1}", "Oslo"] for n in range(9)]
    )
    design = design_for(workspace, [], table=table, wordings={"Plain": "{{ question }} ({{ city }})"}, task="number")
    _, data = write_experiment(workspace, "Shared", design, tmp_path / "e.yaml")
    assert list(json.loads(data.read_text(encoding="utf-8").splitlines()[0])) == ["question", "answer", "city"]
