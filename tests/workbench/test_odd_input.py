"""Whatever a parser is given, it gives a result that can be stored, or a message for the user."""

import contextlib
import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples.fuzzing import as_json, as_json_lines, assert_storable, changed, texts_of
from workbench.datasets import ReadOptions, Table, guess_roles, read_file
from workbench.datasets.choices import options_of, question_text
from workbench.experiments.files.ladder_files import import_ladder
from workbench.experiments.files.reader import read_experiment
from workbench.grading import Case, FrozenItem
from workbench.grading.accuracy import Grading
from workbench.grading.measure_kinds import kinds
from workbench.grading.rating import Judging
from workbench.grading.readers.rating import read_rating
from workbench.grading.readers.verdict import read_verdict
from workbench.people.panel import Card, Panel
from workbench.people.task import Asking
from workbench.prompts import Template, check, fields_used, scored_wording
from workbench.prompts.placeholder import as_sent, as_template, placeholders, unfilled_in
from workbench.reports.exports.results_json import summary_json
from workbench.runs.results.tables.loading import results_of_table
from workbench.studies.lans.survey import Survey
from workbench.studies.lans.survey_intake import SurveyIntake
from workbench.studies.raters.rating_intake import RatingIntake
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.tasks import TASKS, guess_task, role_warnings

MANY = settings(max_examples=300)
ITEMS = [
    {"id": 1, "question": "Why so?", "choices": {"label": ["A", "B"], "text": ["so", "thus"]}, "answer": "A"},
    {"id": 2, "question": "How so?", "choices": ["so", "thus"], "answer": 1, "target_scores": {"so": 1, "thus": 0}},
]
EXPERIMENT = {
    "name": "Odd",
    "dataset": {"file": "a.csv", "header_row": 1},
    "variants": [{"name": "A", "template": "{{ question }}"}, {"name": "B", "system_file": "file.yaml"}],
    "models": [{"model": "m", "provider": "openai", "temperature": 0.7}],
    "measures": [{"kind": "length", "max_words": 3}],
    "sample": {"size": 3, "seed": 1},
}
TRIALS = [["item", "variant", "score", "repeat", "turn", "words"]]
TRIALS += [[item, variant, item % 2, 1, 1, 9] for item in range(2) for variant in "ab"]
SAMPLE = {"epoch": 1, "input": "Why?", "target": "so", "scores": {"match": {"value": "C"}}, "metadata": {"a": 1}}
RESULT = {"prompt": {"label": "A", "raw": "Why?"}, "vars": {"a": "b"}, "success": True, "score": 1, "namedScores": {}}
LINE = {"doc": {"a": "b"}, "resps": [["so"]], "filter": "none", "metrics": ["acc"], "acc": 1}
RESULT_FILES = {
    "table.csv": TRIALS,
    "inspect.json": {"eval": {"task": "t", "model": "m"}, "samples": [SAMPLE | {"id": 1}, SAMPLE | {"id": 2}]},
    "promptfoo.json": {"results": {"results": [RESULT | {"testIdx": 0}, RESULT | {"promptIdx": 1}]}},
    "promptfoo.csv": [["city", "[m] A", "[m] B"], ["Oslo", "[PASS] (1.00, a: 0.50)\nso", "[FAIL] no"]],
    "harness.jsonl": [LINE | {"doc_id": 0}, LINE | {"doc_id": 1}],
    "alpaca.json": [{"instruction": text, "generator_2": "m", "preference": 1.5} for text in ("Why?", "How?")],
}


def written(folder, name, document):
    if name.endswith(".csv"):
        text = io.StringIO()
        csv.writer(text).writerows(row if isinstance(row, list) else [row] for row in document)
        content = text.getvalue()
    else:
        content = as_json_lines(document) if name.endswith(".jsonl") else as_json(document)
    (folder / name).write_bytes(content.encode(errors="replace"))
    return folder / name


def import_dataset(path, options=None):
    with contextlib.suppress(UserError):
        table = read_file(path, options)
        assert all(len(row) == len(table.columns) for row in table.rows)
        roles = guess_roles(table)
        assert_storable(
            table.columns, table.rows, table.warnings, role_warnings(table, roles, guess_task(table, roles))
        )
        for cells in table.rows:
            row = dict(zip(table.columns, cells, strict=True))
            assert_storable([option.text for option in options_of(row, roles)], list(map(question_text, cells)))


@MANY
@given(
    texts_of("question", "answer", "A", "B", "Why so?", ",", ",", ";", "\t", "\n", "\n", "\r", '"', "sep=", "Total"),
    st.sampled_from([None, None, "", ",", '"', "\n", "ab", " "]),
    st.sampled_from([None, None, 0, 2]),
)
def test_any_text_as_a_dataset(tmp_path, text, separator, header_row):
    (tmp_path / "a.csv").write_bytes(text.encode())
    import_dataset(tmp_path / "a.csv", ReadOptions(separator=separator, header_row=header_row))


@MANY
@given(changed(ITEMS), st.sampled_from(["a.json", "a.jsonl"]))
def test_any_values_in_a_dataset(tmp_path, items, name):
    import_dataset(written(tmp_path, name, items))


@MANY
@given(changed([["question", "options", "answer"], ["Why?", "['so', 'thus']", "A"], ["How?", '["a", "b"]', "2"]]))
def test_any_cells_in_a_dataset(tmp_path, rows):
    import_dataset(written(tmp_path, "a.csv", rows))


def read_as_an_experiment(path):
    try:
        file = read_experiment(path)
    except UserError as error:
        assert_storable(str(error))
    else:
        assert_storable(file.spec.model_dump_json())


@MANY
@given(changed(EXPERIMENT))
def test_any_values_in_an_experiment_file(tmp_path, document):
    read_as_an_experiment(written(tmp_path, "file.yaml", document))


TAGS = [
    f"!!{tag} "
    for tag in [
        "bool",
        "int",
        "float",
        "null",
        "str",
        "seq",
        "map",
        "set",
        "omap",
        "pairs",
        "binary",
        "timestamp",
        "merge",
        "value",
    ]
]


@MANY
@given(texts_of(*TAGS, "&a ", "*a", "<<: ", "? ", ": ", "- ", "\n  ", "]", "0.7", "0x", "---", "%", "|"))
def test_any_text_in_an_experiment_file(tmp_path, text):
    (tmp_path / "a.yaml").write_text(f"variants: [{{name: A, template: B}}]\nname: {text}", encoding="utf-8")
    read_as_an_experiment(tmp_path / "a.yaml")


@given(changed([["item", "turn", "level", "text"], [1, 1, "polite", "Please."], [1, 2, "neutral", "Do."]]))
def test_any_cells_in_a_ladder(tmp_path, workspace, rows):
    with contextlib.suppress(UserError):
        import_ladder(workspace, written(tmp_path, "a.csv", rows), None, Progress())


def test_models_are_compared_in_a_result_file_that_has_no_costs(tmp_path):
    asked = {"prompt": {"label": "A", "raw": "Why?"}, "vars": {"a": "b"}, "success": True, "namedScores": {}}
    document = {"results": {"results": [asked | {"testIdx": 0}, asked | {"score": 1, "promptIdx": 1}]}}
    results = results_of_table(written(tmp_path, "promptfoo.json", document), Progress())
    assert results.compares_models and summary_json(results)["findings"]


@pytest.mark.parametrize("name", RESULT_FILES)
@given(st.data())
def test_any_values_in_a_result_file(tmp_path, name, data):
    path = written(tmp_path, name, data.draw(changed(RESULT_FILES[name])))
    with contextlib.suppress(UserError):
        document = summary_json(results_of_table(path, Progress()))
        assert_storable(document)
        json.dumps(document, allow_nan=False)


@pytest.mark.parametrize("name", RESULT_FILES)
def test_the_result_files_are_sound_before_they_are_changed(tmp_path, name):
    assert results_of_table(written(tmp_path, name, RESULT_FILES[name]), Progress()).measures


JINJA = ["{{ ", " }}", "{% ", " %}", "{#", "if ", "endif", "raw", "a", ".", "|", "'", "\\N", "\\ud83d", "[A B]", "{a}"]


@MANY
@given(texts_of(*JINJA) | texts_of(*JINJA[5:]).map("{{{{ {} }}}}".format))
def test_any_template(renderer, source):
    assert all(source[found.start : found.end] == found.text for found in placeholders(source))
    assert_storable(as_sent(source), str(unfilled_in(source)), str(scored_wording(source)), list(fields_used(source)))
    assert not check(as_template(source, {}))
    assert_storable([problem.text for problem in check(source, ["a"])])
    try:
        renderer.render(Template(user=source), [{"a": "b"}])
    except UserError as error:
        assert_storable(str(error))


REPLIES = texts_of(
    "The answer is ", '{"answer": ', '{"a": ', "}", "[[", "]]", "Rating: ", "/", "e", "^", ".", "A", "no"
)
TARGETS = st.sampled_from(["1", "A"]) | texts_of("|", "1")


@given(REPLIES, TARGETS)
def test_any_reply_to_any_target(reply, target):
    for task in ("choice", "label", "number", "text"):
        accuracy = TASKS[task].own_measure(Grading(), Judging(), ["yes", "no"])
        assert_storable(accuracy.read(Case(FrozenItem(target, choices={"A": target, "B": "2"}), [reply]), []).parsed)
    keys = {"field": {"field": "a", "column": "c"}, "json": {"schema": '{"properties": {"a": {"multipleOf": 0.5}}}'}}
    for kind in ("field", "json", "length", "count"):
        case = Case(FrozenItem(fields={"c": target}), [reply])
        assert_storable(kinds()[kind](**keys.get(kind, {})).read(case, []).parsed)
    rating = read_rating(reply, [], 1, 10)
    assert rating is None or 1 <= rating <= 10
    assert read_verdict(reply, ("yes", "no")) in {"yes", "no", None}


def intakes():
    asking = Asking(question="Good?", options=["Yes", "No"], values=[1, 0])
    panel = Panel(measure="Good", asking=asking, mark="abc123", secret="s", seed=1, cards=[Card(trial=1)] * 2)
    return RatingIntake(panel, {}), SurveyIntake(Survey(ladder=1, mark="abc123", questions=[list("abcde")]))


@MANY
@given(texts_of("TB-abc123-ann001-", "12345", "12", "-", "X", "7b7d", "Z", "=\n"))
def test_any_returned_code(text):
    for intake in intakes():
        intake.read_codes(f"TB-abc123-ann001-{text}", "a mail")
        assert len(intake.people) <= 1


@given(st.lists(st.tuples(st.sampled_from(["TB_abc123_", "Q"]), texts_of("1", " A")).map("".join), min_size=4))
def test_any_returned_sheet(cells):
    for intake in intakes():
        with contextlib.suppress(UserError):
            intake.read_table(Table([cells[0], "Your answer"], [[cell, "Yes"] for cell in cells]), "a sheet")
        assert_storable(intake.problems)
