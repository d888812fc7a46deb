import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2.sandbox import SandboxedEnvironment

from workbench.datasets import Roles
from workbench.experiments.design.pasted import Pasted
from workbench.prompts import Template
from workbench.prompts.placeholder import as_template, column_for, placeholders, unfilled_in


@pytest.mark.parametrize(
    "written", ["{customer_name}", "[TICKET]", "<name>", "$name", "${name}", "{{name}}", "[Customer Name]", "{größe}"]
)
def test_a_placeholder_is_found_as_people_write_it(written):
    assert [each.text for each in placeholders(f"Greet {written}, then answer.")] == [written]


@pytest.mark.parametrize(
    "text",
    [
        'Reply as {"name": "Ann", "tags": ["late"], "more": {"a": 1}}.',
        'Reply as {"name": <name>}.',
        "<rules>Be brief.</rules>",
        "See [our policy](https://example.com).",
        "It costs $5, or US$ 20.",
        "- [x] done, as in [1]",
        "Use `list[int]` and `<div>`; 1 < x > 0.",
    ],
)
def test_what_only_looks_like_one_is_left_alone(text):
    assert not placeholders(text)


@pytest.mark.parametrize(
    ("written", "column"), [("{customer_name}", "Customer name"), ("[INSERT TICKET HERE]", "ticket"), ("$city", None)]
)
def test_a_placeholder_is_offered_the_column_of_its_name(written, column):
    assert column_for(placeholders(written)[0], ["ticket", "Customer name"]) == column


@given(st.lists(st.sampled_from(["{", "}", "%", "#", " ", "a", '"', "[X Y]"])).map("".join))
def test_pasted_text_is_sent_exactly_but_for_what_is_filled(text):
    found = [each for each in placeholders(text) if each.text == "[X Y]"]
    expected = text
    for each in reversed(found):
        expected = f"{expected[: each.start]}Ann{expected[each.end :]}"
    assert SandboxedEnvironment().from_string(as_template(text, {"[X Y]": "name"})).render(name="Ann") == expected


def test_a_templates_own_fields_are_not_unfilled():
    assert [each.text for each in unfilled_in("{{ question }} for {customer}")] == ["{customer}"]


@pytest.mark.parametrize(
    ("text", "in_user_message", "template"),
    [
        ("Help.", False, Template(system="Help.", user="{{ question }}")),
        ("Help.", True, Template(user="Help.\n\n{{ question }}")),
        ("Sum up [TICKET] now.", True, Template(user="Sum up {{ ticket }} now.")),
    ],
)
def test_the_item_is_sent_once_wherever_the_prompt_goes(text, in_user_message, template):
    pasted = Pasted(texts=(text, text), in_user_message=in_user_message)
    assert pasted.templates(["ticket"], Roles(question="ticket"))[0] == template
