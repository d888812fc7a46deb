import pytest

from workbench.prompts import Template
from workbench.prompts.parts import PartKind, parts_of, without_parts

PROMPT = Template(
    system=(
        "You are a clerk. Be brief. For example, skip greetings.\n\n"
        "# Style\n1. Smile. Be warm.\n2. Greet {{ name }}.\n\n"
        "Never do these:\n- Promise refunds\n- Give advice that\n  runs on"
    ),
    user="{{ question }}",
)


def without(template, split, *texts):
    parts = parts_of(template, split)
    return without_parts(template, parts, [number for number, part in enumerate(parts) if part.text in texts]).system


def test_rules_keep_an_entry_whole_and_know_fields_headings_and_prohibitions():
    assert [(part.text, part.kind.value) for part in parts_of(PROMPT, "rules")] == [
        ("You are a clerk.", "plain"),
        ("Be brief. For example, skip greetings.", "plain"),
        ("# Style", "heading"),
        ("Smile. Be warm.", "plain"),
        ("Greet {{ name }}.", "field"),
        ("Never do these:", "heading"),
        ("Promise refunds", "safeguard"),
        ("Give advice that runs on", "safeguard"),
        ("{{ question }}", "field"),
    ]


def test_a_section_with_a_field_is_never_left_out():
    assert [part.can_be_left_out for part in parts_of(PROMPT, "sections")] == [True, False, True, False]


def test_what_is_left_keeps_its_layout_and_loses_a_bare_heading():
    gone = "You are a clerk.", "For example, skip greetings.", "Smile.", "Promise refunds", "Give advice that runs on"
    assert without(PROMPT, "sentences", *gone) == "Be brief.\n\n# Style\n1. Be warm.\n2. Greet {{ name }}."


def test_a_repeated_sentence_is_one_part():
    assert without(Template(system="Be kind. Be quick.\r\nBe kind."), "rules", "Be kind.") == "Be quick."


@pytest.mark.parametrize("text", ["{# One. Two. #}", "{% if vip %}", '{{ "Yes. No." }}'])
def test_a_tag_is_never_split_or_left_out(text):
    assert [part.kind for part in parts_of(Template(user=text), "sentences")] == [PartKind.FIELD]


def test_a_plain_brace_is_no_field():
    assert parts_of(Template(user='Write {{ "{" }}{braces}} twice.'), "rules")[0].can_be_left_out


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("You are the support assistant for Spokes, a bicycle shop in Leeds.", True),
        ("Du bist der Assistent von Spokes.", True),
        ("Open Monday to Saturday.", True),
        ("Quote £40 for a service.", True),
        ("Send them to help@spokes.example.", True),
        ("Returns are free.", True),
        ("The shop is on Mill Lane.", True),
        ("Keep replies under 80 words.", False),
        ("Answer in 2 to 3 sentences.", False),
        ("Make sure replies are warm.", False),
        ("Think carefully before you answer.", False),
    ],
)
def test_a_fact_or_an_identity_stays_and_a_plain_instruction_may_go(text, stays):
    assert parts_of(Template(system=f"1. {text}"), "rules")[0].stays_unless_freed == stays
