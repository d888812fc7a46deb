"""Documents, values, tools and a reply's schema, in a design and in its file."""

import json

import pytest

from tests.support.experiments import model_at
from tests.support.samples.policies import POLICY, word_policy
from workbench.chat import (
    FieldKind,
    SchemaError,
    SchemaField,
    Tool,
    fields_of,
    pasted_tools,
    reply_schema_in,
    schema_of,
)
from workbench.datasets import Roles, Table
from workbench.experiments.design import (
    ChosenModel,
    Design,
    FilledWith,
    Filling,
    Improving,
    Pasted,
    Variant,
    Worksheet,
    blanks_of,
    keep_document,
    own_descriptions,
    variants_as_asked,
    with_documents_given,
    with_filling,
    with_reply_schema,
    with_tool,
)
from workbench.experiments.files import open_for_editing, write_experiment
from workbench.experiments.files.reader import design_of, read_experiment
from workbench.experiments.plan import usable_items_of
from workbench.prompts import Template
from workbench.starters import with_stated_rules
from workbench.studies.search import searches
from workbench.studies.search.preparation import prospect, store
from workbench.studies.search.race import Race
from workbench.system import Progress, UserError

ORDER = {"type": "object", "properties": {"order": {"type": "integer", "minimum": 1}}, "additionalProperties": False}
REFUND = Tool(name="refund", description="Pays back", parameters=ORDER)


def desk(workspace, *texts, pasted=True, **settings):
    table = Table(["question", "Firm"], [[f"Where is order {n}?", "Acme"] for n in range(40)])
    dataset = workspace.datasets.add_table("Desk", table, Roles(question="question"), "open", Progress())
    variants = [Variant(name=f"V{n}", template=Template(system=text)) for n, text in enumerate(texts)]
    design = Design(task="open", dataset=dataset, variants=variants, **settings)
    return Worksheet(design=design, pasted=Pasted(texts=texts) if pasted else None).followed(workspace)


def sent(workspace, renderer, sheet):
    design = sheet.followed(workspace).design
    row = {"question": "Q", "Firm": "Acme", "documents": "POLICY"}
    variants = variants_as_asked(design, workspace.datasets.get(design.dataset).body)
    return [renderer.render(variant.template, [row])[0].system for variant in variants]


@pytest.mark.parametrize("pasted", [True, False])
@pytest.mark.parametrize(
    ("filling", "text"),
    [
        (Filling(FilledWith.VALUE, "{{ 7*7 }}"), "{{ 7*7 }}"),
        (Filling(FilledWith.COLUMN, "Firm"), "Acme"),
        (Filling(FilledWith.DOCUMENTS), "POLICY"),
        (Filling(FilledWith.ITSELF), None),
    ],
)
def test_a_placeholder_is_filled_once_for_every_prompt_and_spelling(workspace, renderer, pasted, filling, text):
    prompts = ("At {{company}} or {{ Company }}.", "At [COMPANY] or {company}.")
    sheet = desk(workspace, *prompts, pasted=pasted, documents=[keep_document(workspace, "a.txt", POLICY)])
    dataset = workspace.datasets.get(sheet.design.dataset).body
    [blank] = blanks_of(sheet, dataset)
    sheet = with_filling(sheet, dataset, blank, filling).followed(workspace)
    assert blank.is_open and not any(other.is_open for other in blanks_of(sheet, dataset))
    assert sent(workspace, renderer, sheet) == ([f"At {text} or {text}."] * 2 if text else list(prompts))


def test_a_value_fills_a_name_with_spaces_and_one_inside_an_expression(workspace, renderer):
    values = {"company_name": "Acme", "city": "Oslo"}
    sheet = desk(workspace, "{{Company Name}} in {{ city | upper }}", pasted=False, values=values)
    assert sent(workspace, renderer, sheet) == ["Acme in OSLO"]


def test_a_pasted_placeholder_reads_as_it_was_written_in_the_full_designer(workspace, renderer):
    sheet = desk(workspace, "At {{company}}.", "At {{ company }}.", values={"company": "Acme"}).unfolded()
    assert sheet.design.variants[0].template.system == "At {{company}}."
    assert sent(workspace, renderer, sheet) == ["At Acme.", "At Acme."]


def test_a_stated_rule_is_checked_with_its_value_in(workspace):
    rule = 'Always sign off with "The {company} team".'
    sheet = with_stated_rules(workspace, desk(workspace, rule, rule, values={"company": "Acme"}))
    assert [measure.text for measure in sheet.design.measures] == [["The Acme team"]]


@pytest.mark.parametrize("pasted", [True, False])
def test_documents_are_given_only_to_the_prompts_that_lack_them(workspace, renderer, pasted):
    first = "By {return_policy}, help." if pasted else "By {{ documents }}, help."
    sheet = desk(workspace, first, "Help.", pasted=pasted, documents=[keep_document(workspace, "a.txt", POLICY)])
    assert sent(workspace, renderer, sheet) == ["By POLICY, help.", "Help."]
    assert sent(workspace, renderer, with_documents_given(workspace, sheet)) == ["By POLICY, help.", "Help.\n\nPOLICY"]


def test_a_saved_experiment_brings_its_documents_tools_and_schema_along(workspace, tmp_path):
    documents = [keep_document(workspace, "policy.pdf", POLICY), keep_document(workspace, "faq.md", "# Ask us")]
    design = desk(workspace, "{{ documents }}", "Help.", pasted=False, documents=documents).design
    design = with_tool(design, REFUND, descriptions={"V1": "Only if asked"})
    design = with_reply_schema(design, ORDER, is_checked=True)
    write_experiment(workspace, "Desk", design, tmp_path / "out" / "e.yaml")
    opened = open_for_editing(workspace, tmp_path / "out" / "e.yaml", Progress())[1].design
    assert opened.but(dataset=design.dataset) == design


def experiment_file(folder, more):
    folder.mkdir(exist_ok=True)
    (folder / "e.yaml").write_text(f"task: open\nvariants: [{{name: A, system: Help.}}]\n{more}")
    return folder / "e.yaml"


@pytest.mark.parametrize("name", ["../mine.txt", "..\\mine.txt", "{root}/mine.txt", "link.txt", "keys.env"])
def test_a_file_cannot_name_a_document_outside_its_folder_or_of_another_kind(workspace, tmp_path, name):
    (tmp_path / "mine.txt").write_text("Private")
    path = experiment_file(tmp_path / "theirs", f"documents: ['{name.format(root=tmp_path)}', in/policy.txt]")
    (path.parent / "in").mkdir()
    (path.parent / "in" / "policy.txt").write_text(POLICY)
    (path.parent / "keys.env").write_text("Private")
    if name == "link.txt":
        try:
            (path.parent / name).symlink_to(tmp_path / "mine.txt")
        except OSError:
            pytest.skip("This account may not make links.")
    with pytest.raises(UserError, match=r"outside the experiment file's folder|not named as a PDF"):
        design_of(workspace, read_experiment(path), None, Progress())
    _, sheet = open_for_editing(workspace, path, Progress())
    assert [document.name for document in sheet.design.documents] == ["policy.txt"] and "The document" in sheet.hint


def test_a_file_gives_a_word_document_and_schemas_with_their_numbers_and_truth_values(workspace, tmp_path):
    word_policy(tmp_path / "policy.docx")
    schema = "{type: object, properties: {order: {type: integer, minimum: 1}}, additionalProperties: false}"
    more = f"""documents: policy.docx
tools: [{{type: function, function: {{name: refund, description: Pays back, strict: true, parameters: {schema}}}}}]
reply_schema: {{type: json_schema, json_schema: {{name: reply, strict: true, schema: {schema}}}}}
measures: [{{name: J, kind: json, schema: {schema}}}, {{name: T, kind: tool_call, tool: }}]"""
    design = design_of(workspace, read_experiment(experiment_file(tmp_path, more)), None, Progress())
    assert (design.tools, design.reply_schema, design.measures[0].json_schema) == ([REFUND], ORDER, ORDER)
    assert workspace.attachments.text(design.documents[0].digest) == POLICY


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"type": "objekt"}, '"objekt" cannot stand at “type”'),
        ({"order": 7}, "may be an example"),
        ([], "is a JSON object"),
        ({"type": "json_object"}, "names no fields"),
        ({"properties": {"a": {"$ref": "other.json"}}}, "another file or address"),
        ({"properties": {"a": {"$ref": "#/$defs/gone"}}}, "which it lacks"),
    ],
)
def test_a_schema_that_cannot_be_used_is_refused_in_a_file_too(tmp_path, schema, words):
    with pytest.raises(SchemaError, match=words):
        reply_schema_in(schema)
    with pytest.raises(UserError, match=words):
        read_experiment(experiment_file(tmp_path, f"reply_schema: {json.dumps(schema)}"))


def test_tools_are_pasted_in_either_makers_shape():
    ours = REFUND.model_dump(exclude_none=True)
    anthropic = {"name": "refund", "description": "Pays back", "input_schema": ORDER}
    wrapped = json.dumps([{"type": "function", "function": ours}])
    for text in (json.dumps(anthropic), f"```json\n{wrapped}\n```", f'"tools": {wrapped},'):
        assert pasted_tools(text) == [REFUND]
    mistakes = {"{": "near line 1", '{"name": "a b"}': "no spaces", "[1]": "no tool", json.dumps([ours] * 2): "Two"}
    for text, words in mistakes.items():
        with pytest.raises(SchemaError, match=words):
            pasted_tools(text)


def test_a_form_shows_a_schema_only_if_it_loses_nothing():
    fields = [SchemaField(kind.name, kind, "Of it", ("a", "b") * (kind is FieldKind.CHOICE)) for kind in FieldKind]
    schema = schema_of(fields, {"title": "Reply"})
    assert fields_of(schema) == fields and schema["title"] == "Reply" and fields_of(ORDER) is None


def test_a_variants_own_description_outlasts_edits_of_the_tool_and_of_the_prompts(workspace):
    sheet = desk(workspace, "One.", "Two.")
    design = with_tool(sheet.design, REFUND, descriptions={"Rewrite": "Only if asked"})
    renamed = REFUND.but(name="pay_back", result="Done")
    design = with_tool(design, renamed, REFUND, own_descriptions(design, REFUND))
    current, rewrite = sheet.but(design=design).followed(workspace).design.variants
    assert not current.options and rewrite.options.tools == (renamed.but(description="Only if asked"),)


def test_a_search_sends_the_documents_the_tools_and_the_schema_with_every_candidate(workspace, services, server):
    sheet = desk(
        workspace,
        "Help, by {policy}.",
        "Help, by {policy}.",
        documents=[keep_document(workspace, "a.txt", POLICY)],
        models=[ChosenModel(model=model_at(server))],
        measures=[{"name": "Good", "kind": "contains", "text": "good"}],
        improve=Improving(recipes=["polite"]),
        reply_schema=ORDER,
    )
    design = with_tool(sheet.design, REFUND, descriptions={"Rewrite": "Only if asked"})
    server.answer = lambda seen: "good" if "Only if asked" in str(seen.body) else "bad"
    usable = usable_items_of(workspace, design, Progress())
    id = store(workspace, "Search", prospect(workspace, services, design, usable, sheet.pasted).search)
    Race(workspace, services, id).run(Progress())
    assert searches(workspace).get(id).body.winner.variant.name == "Rewrite"
    asked = [seen.body for seen in server.seen if "Where is order" in str(seen.body)]
    assert asked and all(POLICY in str(body) and "tools" in body and "response_format" in body for body in asked)
