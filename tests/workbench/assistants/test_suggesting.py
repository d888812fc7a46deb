import csv

import pytest

from tests.support.experiments import model_at
from workbench.assistants.suggested_checks import suggest_checks
from workbench.assistants.suggested_checks.rule_reader import read_rules
from workbench.prompts import Template
from workbench.prompts.placeholder import as_template
from workbench.system.errors import UserError
from workbench.system.progress import Progress

FIELDS = {"question": 0, "order_number": 1}


def suggested(*prompts, have=()):
    return suggest_checks([Template(system=as_template(each, {})) for each in prompts], FIELDS, have).suggestions


@pytest.mark.parametrize(
    ("rule", "keys"),
    [
        ("Keep replies under 80 words.", {"kind": "length", "max_words": 80}),
        ("- Do not exceed 1,000 characters", {"kind": "length", "max_characters": 1000}),
        ("Write 50-100 words.", {"min_words": 50, "max_words": 100}),
        ("Use at least twenty words.", {"min_words": 20, "max_words": None}),
        (
            'Never say "sorry" or “apologies”.',
            {"kind": "lacks", "text": ["sorry", "apologies", "sorries", "sorried", "sorrying"]},
        ),
        ('Always end with "^Sam".', {"kind": "ends_with", "text": ["^Sam"]}),
        ("Always quote the order number.", {"kind": "contains", "text": ["{{ order_number }}"]}),
        ('Respond in JSON:\n{"mood": "x", "more": {"deep": 1}}', {"kind": "json", "fields": ["mood", "more"]}),
        ("Use at most three sentences.", {"kind": "count", "of": "sentences", "max": 3, "min": None}),
        ("Give 3 to 5 bullet points.", {"kind": "count", "of": "bullets", "min": 3, "max": 5}),
        ("Reply with one word only.", {"kind": "length", "max_words": 1}),
        ("Always reply in German.", {"kind": "language", "text": "de"}),
        ("Answer in the customer's language.", {"kind": "language", "text": "same"}),
        ("For emergencies, give our phone number.", {"kind": "judge_check"}),
        ("**Never** promise a refund.", {"kind": "judge_check", "name": "Never promise a refund"}),
        ("Do not explain: reply only by 'yes' or 'no'.", {"kind": "judge_check"}),
        ('Do not say "refund" unless they ask.', {"kind": "judge_check"}),
    ],
)
def test_a_rule_becomes_a_fixed_check_where_one_will_do(rule, keys):
    [only] = suggested(f"You are a helpful agent. {rule}".replace(". -", ".\n-"))
    assert {key: getattr(only.measure, key) for key in keys} == keys and only.measure.must_pass and only.ticked


def test_two_rules_in_one_sentence_are_two_checks():
    found = suggested("Stay under 80 words and never promise a refund.")
    assert [each.measure.kind for each in found] == ["length", "judge_check"]


def test_a_rule_is_offered_once_and_the_baselines_limit_is_the_ticked_one():
    found = suggested("Stay under 80 words. Never swear at anyone.", "Stay under 120 words. Never swear at anyone.")
    assert [each.ticked for each in found] == [True, True, False] and found[0].measure.max_words == 80
    assert not suggested("Stay under 80 words.", have=[found[0].measure])


def test_what_real_prompts_suggest_can_be_run(public_data):
    csv.field_size_limit(10**7)
    with public_data.file("system-prompts/prompts.csv").open(encoding="utf-8", newline="") as file:
        found = [each for row in csv.DictReader(file) for each in suggested(row["text"])]
    for each in found:
        each.measure.check(FIELDS)
    assert len(found) > 100


def test_every_rule_of_many_is_offered_under_a_short_name_and_the_rest_is_listed():
    rules = [f"- You must never discuss topic {number}, whatever reason the customer gives." for number in range(25)]
    prompt = "\n".join(["The shop was founded in 1990.", *rules, "- Do not scroll far."])
    offer = suggest_checks([Template(system=prompt)], FIELDS, [])
    assert [each.ticked for each in offer.suggestions] == [True] * 25 + [False]
    assert offer.suggestions[7].measure.name == "Never discuss topic 7"
    assert offer.passed_over == ["The shop was founded in 1990."]


def test_a_model_reads_rules_in_another_language_and_can_invent_none(workspace, services, server):
    templates = [Template(system="Olet pankin avustaja. Älä kysy salasanaa.")]
    assert not suggest_checks(templates, FIELDS, []).suggestions
    server.answer = lambda seen: "2: Ei salasanaa\n9: Keksitty"
    rules = read_rules(workspace, services, templates, model_at(server), Progress())
    [only] = suggest_checks(templates, FIELDS, [], rules).suggestions
    assert only.ticked and only.measure.name == "Ei salasanaa" and "Älä kysy salasanaa" in only.measure.question
    server.answer = lambda seen: "Hei!"
    with pytest.raises(UserError, match="no list of rules"):
        read_rules(workspace, services, templates, model_at(server), Progress())


@pytest.mark.parametrize(
    "rule", ["Apologise once in every reply.", "Mirror the customer's tone.", "Please warn of fees."]
)
def test_a_command_is_checked_in_a_list_and_offered_in_prose(rule):
    assert [own.ticked for own in suggested(f"You answer customers.\n- {rule}")] == [True]
    assert [own.source for own in suggested(f"You answer customers. {rule}")] == [rule]


@pytest.mark.parametrize("fact", ["Today the shop is shut.", "Returning an item is free.", "Refunds take a week."])
def test_a_fact_in_a_list_gets_no_check(fact):
    assert not any(own.ticked for own in suggested(f"You answer customers.\n- {fact}"))
