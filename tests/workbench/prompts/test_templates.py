import pytest

from workbench.prompts import Template, TemplateError, check, wording_of
from workbench.prompts.diff import differences
from workbench.prompts.recipe import apply, recipes

PLAIN = Template(user="Pick the right option. Reply with a letter.\n\nContext: {{ context }}\nQuestion: {{ question }}")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("{{ 9**(9**9) }}", "limit of 2 MB"),
        ("{{ 'x' * 10**10 }}", "limit of 2 MB"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "limit of 2 seconds"),
        ("{% for a in range(99999) %}{{ 'x' * 100 }}{% endfor %}", "limit of 2 MB"),
        ("{{ ''.__class__.__mro__ }}", "may not use"),
        ("x" * 100_001, "limit of 100 KB"),
        ("One\n{{ nowhere }}", "line 2"),
    ],
    ids=lambda value: value[:25],
)
def test_a_runaway_template_is_stopped_and_the_next_one_renders(renderer, source, words):
    with pytest.raises(TemplateError, match=words):
        renderer.render(Template(user=source), [{}])
    assert renderer.render(Template(user="Hi {{ name }}"), [{"name": "{{ x }}"}])[0].user == "Hi {{ x }}"


def test_a_misspelt_field_is_marked_with_the_nearest_name():
    source = "😀\n{% for each in choices %}{{ each }}{% endfor %} {{ qestion }}"
    [problem] = check(source, ["question", "choices"])
    assert (problem.line, source[problem.start : problem.end], problem.suggestion) == (2, "qestion", "question")


@pytest.mark.parametrize(("source", "words"), [("a\n{{ question }", "two braces"), ("a\n{% if x %}", "endif")])
def test_a_syntax_error_has_its_line_and_plain_words(source, words):
    [problem] = check(source)
    assert problem.line == 2 and words in problem.text


def test_the_wording_leaves_template_syntax_out():
    wording = wording_of(source := "Please {{ verb }} it.{# rude #}")
    assert wording.text == "Please it." and source[wording.origins[7]] == "i"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (["hashes"], "letter.\n\n###\nContext: {{ context }}\nQuestion: {{ question }}\n###"),
        (["itemized"], "- Pick the right option.\n- Reply with a letter.\n\nContext"),
        (["question"], "Can you pick the right option? Reply"),
        (["errors"], "Pick right option. Reply by letter."),
        (["backwards"], ".rettel a htiw ylpeR"),
        (["no-context"], "letter.\n\nQuestion: {{ question }}"),
        (["polite", "triple-quotes"], 'Thank you!\nPick the right option. Reply with a letter.\n\n"""\nContext'),
    ],
)
def test_recipes_change_only_what_they_are_about(keys, words):
    assert words in apply(PLAIN, [recipes()[key] for key in keys]).user


@pytest.mark.parametrize(
    ("plain", "toned"),
    [
        ("Classify it.\n{{ text }}", "{} Thank you!\nClassify it.\n{{ text }}"),
        ("Classify it.\n{{ text }}\nLabel:", "{} Thank you!\nClassify it.\n{{ text }}\nLabel:"),
        ("{{ text }}\nClassify that.", "{}\n{{ text }}\nClassify that.\nThank you!"),
    ],
)
def test_a_tones_last_words_never_run_into_the_item_or_the_answer(plain, toned):
    polite = recipes()["polite"]
    assert apply(Template(user=plain), [polite]).user == toned.replace("{}", polite.opening)


def test_a_tone_goes_to_the_system_prompt_and_leaves_the_customers_message():
    toned = apply(Template(system="Answer the customer briefly.", user="{{ question }}"), [recipes()["polite"]])
    assert toned.user == "{{ question }}" and toned.system.endswith("Answer the customer briefly.\nThank you!")


@pytest.mark.parametrize("keys", [("itemized", "paragraph"), ("question", "statement"), ("to-system", "to-user")])
def test_opposite_recipes_undo_each_other(keys):
    assert apply(PLAIN, [recipes()[key] for key in keys]) == PLAIN


def test_a_recipe_that_would_change_nothing_says_so():
    with pytest.raises(TemplateError, match="changes nothing"):
        apply(PLAIN, [recipes()["to-user"]])


def test_a_models_rewrite_cannot_bring_in_template_code():
    assert apply(PLAIN, [recipes()["dont"]], lambda prompt: "Don't err.").user.startswith("Don't err.\n\nContext")
    with pytest.raises(TemplateError, match="changed the fields"):
        apply(PLAIN, [recipes()["dont"]], lambda prompt: "Don't say {{ answer }}.")


def test_differences_are_found_word_by_word():
    assert differences("Pick one now.", "Please pick one.") == ([(0, 4), (9, 12)], [(0, 11)])
