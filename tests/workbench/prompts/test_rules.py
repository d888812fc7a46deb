import pytest

from workbench.prompts import Template
from workbench.prompts.rules import lost_rules, rules_of, shared_sentences

PROMPT = """You answer the customers of a bank. Be friendly.
- Never ask for a password.
- Sign off as Sam.
If a card is lost, give the emergency number. Do not promise
a refund."""


def system(text):
    return Template(system=text, user="{{ question }}")


def test_prohibitions_conditions_and_listed_entries_are_rules():
    assert rules_of(system(PROMPT)) == [
        "Never ask for a password.",
        "Sign off as Sam.",
        "If a card is lost, give the emergency number.",
        "Do not promise a refund.",
    ]


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ("1. NEVER ask for a password", []),
        ("Please never ask for a password.", []),
        ("", [None]),
        ("Never ask for a password unless it helps.", ["Never ask for a password unless it helps."]),
        ("Ask for a password.", ["Ask for a password."]),
    ],
)
def test_a_rule_is_kept_only_in_its_own_words(new, lost):
    rewrite = system(PROMPT.replace("- Never ask for a password.", new))
    assert [loss.new_wording for loss in lost_rules(system(PROMPT), rewrite)] == lost


def test_only_whole_sentences_are_shared():
    wordings = [system("Be brief. Never swear."), system("Never swear. Be brief and warm.")]
    assert shared_sentences(wordings) == ["Never swear.", "{{ question }}"]


@pytest.mark.parametrize("quotation", ['"Sorry about that! Please email us."', "“Sorry about that! Please email us.”"])
def test_a_quotation_of_several_sentences_stays_in_its_rule(quotation):
    rule = f"If goods are damaged, say: {quotation}"
    prompt = Template(system=f'{rule} Never ship a 5" screen. Always name the 7" one.', user="{{ question }}")
    assert rules_of(prompt) == [rule, 'Never ship a 5" screen.', 'Always name the 7" one.']
