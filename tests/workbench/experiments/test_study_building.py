"""The parts that a study is built from, and the checks and advice before its launch."""

from dataclasses import replace

import pytest

from tests.support.experiments import design_for, model_at
from workbench.assistants.paraphrases import paraphrase
from workbench.datasets import Table
from workbench.datasets.layouts.conditions import InColumns, InRows, conditions_in, guess_shape
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.experiments.design.features.factors import Factor, FactorPart, crossed, ready_factors
from workbench.experiments.design.questions import with_edited_variants
from workbench.experiments.forecast import forecast_of
from workbench.experiments.forecast.power import outlook_of
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.prompts.families import in_tone, split_pasted, with_instruction
from workbench.reports.charts.power_figures import power_curve
from workbench.reports.text.findings import findings_of
from workbench.reports.text.planning.power import power_advice
from workbench.runs.results import results_of_run
from workbench.starters.conditions import condition_study, with_conditions
from workbench.system.errors import UserError
from workbench.system.progress import Progress

MATERIAL = "\n{{ question }}\n{{ options }}"
PLAIN = Template(user=f"Pick the right option. Reply with its letter. Never mention the weather.{MATERIAL}")


def foresee(workspace, services, design):
    return forecast_of(workspace, services.renderer, design, usable_items_of(workspace, design, Progress()))


@pytest.mark.parametrize("level", LEVELS)
def test_each_tone_has_24_wordings_and_never_comes_on_top_of_another(level):
    family = in_tone(PLAIN, level)
    assert len(set(family)) == 24 and all(each.user.endswith(PLAIN.user) for each in family)
    assert in_tone(in_tone(PLAIN, "very impolite")[3], level) == family


def test_pasted_wordings_take_the_instructions_place_unless_they_have_fields():
    assert split_pasted("1. Choose.\r\n2) Pick.\n") == ["Choose.", "Pick."]
    assert split_pasted("Choose.\n{{ question }}\n\n \nPick.") == ["Choose.\n{{ question }}", "Pick."]
    assert with_instruction(PLAIN, "Choose.").user == f"Choose.{MATERIAL}"
    assert with_instruction(PLAIN, "{{ question }} Well?").user == "{{ question }} Well?"
    desk = Template(system="You work at a support desk.", user="{{ question }}")
    assert with_instruction(desk, "You are a clerk.") == Template(system="You are a clerk.", user="{{ question }}")


def test_an_edit_to_shared_lines_goes_into_every_wording_and_any_other_into_none():
    variant = Variant.of("Polite", in_tone(PLAIN, "polite"))
    edit = lambda old, new: variant.with_template(Template(user=variant.template.user.replace(old, new), system="Hi"))
    assert edit("weather", "news").wordings == [
        each.model_copy(update={"system": "Hi"})
        for each in in_tone(Template(user=PLAIN.user.replace("weather", "news")), "polite")
    ]
    assert [each.user for each in edit("Hello.", "Howdy.").other_wordings] == [
        each.user for each in variant.other_wordings
    ]


def test_a_models_paraphrases_may_neither_repeat_nor_bring_template_code(workspace, services, server):
    texts = ["Choose well.", "Choose well.", "Choose {{ answer }}.", "Select one.", "Decide."]
    server.answer = lambda seen: "".join(f"<wording>{text}</wording>" for text in texts)
    made = paraphrase(workspace, services, [PLAIN], 2, model_at(server), Progress())
    assert [each.user for each in made] == [f"Choose well.{MATERIAL}", f"Select one.{MATERIAL}"]
    server.answer = lambda seen: "I cannot help with that."
    with pytest.raises(UserError, match="no new wording"):
        paraphrase(workspace, services, [PLAIN], 2, model_at(server), Progress())


def test_factors_are_crossed_from_ready_parts_and_typed_ones():
    tone, length, separator = (each.factor for each in ready_factors()[:3])
    urgency = Factor("urgency", [FactorPart("calm"), FactorPart("urgent", ["This is urgent."])])
    variants = crossed([PLAIN], [tone, length, urgency], in_families=True)
    assert len(variants) == 20 and {len(each.wordings) for each in variants} == {24}
    assert variants[-1].factors == {"tone": "very polite", "length": "long", "urgency": "urgent"}
    [*_, last] = crossed([PLAIN], [separator, urgency], in_families=False)
    assert last.template.user.startswith("This is urgent.\nPick") and last.template.user.count("###") == 2
    with pytest.raises(UserError, match="Two factors are named"):
        crossed([PLAIN], [tone, tone], in_families=False)


def test_the_order_of_a_trend_follows_edits_of_the_variants():
    a, b, c, d = (Variant(name=name, template=PLAIN) for name in "ABCD")
    design = Design(variants=[a, b, c], order=["C", "A"])
    assert with_edited_variants(design, [d, b, c], {"A": "D"}).order == ["C", "D"]
    assert with_edited_variants(design, [a, b, d], {}).order == ["A", "D"]


SUMS = [(f"q{n}", f"what is {n} + {n + 17}?", str(2 * n + 17)) for n in range(30)]
TONES = {"Gruff & short": "Oi,", "control": "Tell me:", "très gentil": "Please tell me:", "4": "Now say"}
IN_ROWS = Table(
    ["Nr", "Framing", "Text", "Solution", "words"],
    [
        [id, tone, f"{start} {text}", answer, str(len(start))]
        for tone, start in TONES.items()
        for id, text, answer in SUMS
    ],
)
IN_COLUMNS = Table(
    ["Nr", "Solution", *TONES],
    [[id, answer, *(f"{start} {text}" for start in TONES.values())] for id, text, answer in SUMS],
)


@pytest.mark.parametrize("table", [IN_ROWS, IN_COLUMNS], ids=["rows", "columns"])
def test_conditions_written_elsewhere_become_a_dataset_and_its_variants(workspace, server, run, table):
    study = condition_study(conditions_in(table, guess_shape(table)), with_instruction=False)
    design = with_conditions(workspace, Design(models=[ChosenModel(model=model_at(server))]), "Sums", study, Progress())
    assert [each.name for each in design.variants] == ["control", "Gruff & short", "très gentil", "4"]
    assert (design.task, study.roles.target, study.roles.id) == ("number", "Solution", "Nr")
    id, _ = run(design)
    assert {each.text for each in server.seen} == {row[2] for row in IN_ROWS.rows}
    [finding] = findings_of(results_of_run(workspace, id))
    assert finding.headline == "très gentil did better than control." and "worded by itself" in finding.scope


def test_faults_in_a_sheet_of_conditions_are_named():
    shape = InRows("Nr", "Framing", "Text")
    found = conditions_in(replace(IN_ROWS, rows=IN_ROWS.rows[1:]), shape)
    assert len(found.table.rows) == 29 and "words" not in found.table.columns
    assert found.table.warnings[-1] == "1 item is left out, for want of a text for “Gruff & short”."
    assert len(conditions_in(IN_ROWS, replace(shape, item=None)).table.rows) == 30
    for table, wrong, words in (
        (replace(IN_ROWS, rows=[*IN_ROWS.rows, IN_ROWS.rows[0]]), shape, "“q0” has two rows"),
        (replace(IN_ROWS, rows=IN_ROWS.rows[1:]), replace(shape, item=None), "different numbers of rows"),
        (IN_ROWS, replace(shape, text="Nr"), "a column of their own"),
        (IN_COLUMNS, InColumns(["control"]), "At least two"),
    ):
        with pytest.raises(UserError, match=words):
            conditions_in(table, wrong)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (
            Template(
                user=f"Kindly pick the right option. Reply with its letter. Do not bring up the weather.{MATERIAL}"
            ),
            "changes the rule “Never mention",
        ),
        (Template(system="Be rude.", user=PLAIN.user), None),
        (Template(system=PLAIN.user.split("\n")[0], user=MATERIAL), None),
        (Template(user="I would be ever so glad. " * 5 + PLAIN.user), "differ in length"),
        (Template(system="You are a professor.", user=f"Please: {PLAIN.user}"), "both the system message and the user"),
        (
            Template(user=PLAIN.user.replace("its letter", "its letter, as JSON")),
            "Other asks for JSON and Plain does not",
        ),
        (
            Template(user=PLAIN.user.replace(" Never mention the weather.", "")),
            "drops the rule “Never mention",
        ),
    ],
)
def test_variants_that_differ_in_more_than_they_should_draw_a_warning(workspace, services, server, other, words):
    variants = [Variant(name="Plain", template=PLAIN), Variant(name="Other", template=other)]
    doubts = foresee(workspace, services, design_for(workspace, [model_at(server)]).but(variants=variants)).doubts
    assert [words in each for each in doubts] == ([True] if words else [])


@pytest.mark.parametrize("task", ["label", "text"])
@pytest.mark.parametrize(("hint", "leaks"), [("red, green or blue", False), ("It is {}.", True)])
def test_a_field_that_only_lists_the_labels_gives_nothing_away(workspace, services, server, task, hint, leaks):
    colours = ["red", "green", "blue"] * 4
    table = Table(
        ["text", "kinds", "label"], [[f"Thing {n}", hint.format(each), each] for n, each in enumerate(colours)]
    )
    wordings = {"A": "{{ kinds }} {{ text }}", "B": "{{ text }} {{ kinds }}"}
    doubts = foresee(
        workspace, services, design_for(workspace, [model_at(server)], wordings=wordings, table=table, task=task)
    ).doubts
    assert any("gives the right answer away" in each for each in doubts) == leaks


def test_the_planner_weighs_items_wordings_and_repeats(workspace, services, server):
    def advice(wordings=1, temperature=0, spread=0.02, **settings):
        variants = [Variant.of(level, in_tone(PLAIN, level)[:wordings]) for level in ("impolite", "neutral", "polite")]
        design = design_for(workspace, [model_at(server, temperature=temperature)], 600, **settings)
        found = foresee(workspace, services, design.but(variants=variants))
        outlook = outlook_of(found, 0.2, spread, sequential=False)
        assert [mark.y for mark in power_curve(outlook, 0.05, found).marks if mark.strength] == [
            outlook.power(600, 0.05)
        ]
        return power_advice(outlook, 0.05, found, "")

    assert advice(repeats=4).items == advice().items > advice(temperature=1, repeats=4).items
    assert "repeats add next to nothing" in advice(repeats=4).text
    assert advice().items < advice(24).items < advice(12).items
    assert "Twice the wordings would buy more" in advice(6).text and "Twice" not in advice(24).text
    assert advice(4, spread=0.05).items is None and "you need more wordings" in advice(4, spread=0.05).text
    assert "between the two ends" in advice(compare="trend").text
