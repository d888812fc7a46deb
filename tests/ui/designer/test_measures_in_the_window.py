from PySide6.QtWidgets import QPlainTextEdit

from tests.support import mouse
from tests.support.driving import start_run
from tests.support.experiments import design_for, model_at
from tests.support.scenarios.comparing import judged_design
from tests.support.scenarios.tickets import RULES, desk_design
from ui.charts.chart import Chart
from ui.widgets.measures.forms import FORMS
from workbench.experiments.design import Variant, designs
from workbench.grading.measure_kinds import kinds
from workbench.prompts import Template


def open_measures(user, design):
    user.window.go("Experiments", id := designs(user.workspace).add("Desk", design))
    for _ in range(3):
        user.click("Next")
    return lambda: designs(user.workspace).get(id).body


def write(user, text):
    user.all(QPlainTextEdit)[-1].setPlainText(text)
    user.settle()


def test_every_kind_has_a_form_with_all_its_keys():
    assert set(FORMS) == set(kinds())
    for name, kind in kinds().items():
        assert {key.name for key in FORMS[name].keys} == set(kind().model_dump()) - {
            "name",
            "kind",
            "must_pass",
            "better",
            "found_on",  # Tonebench writes it, and no form shows it
        }


def test_a_check_made_of_failures_keeps_their_inputs_when_it_is_edited(user, server):
    found = {"kind": "judge_check", "name": "Sorry", "question": "Does it apologise?", "found_on": "1a2b 3c4d"}
    saved = open_measures(user, judged_design(user.workspace, server, [found], items=2))
    user.pick("Measures", "Sorry")
    user.find("Question", QPlainTextEdit).setPlainText("Does it say sorry first?")
    user.settle()
    (check,) = saved().measures
    assert (check.question, check.found_on) == ("Does it say sorry first?", "1a2b 3c4d")


def test_measures_are_added_by_clicks_and_decide_the_result(user, server):
    saved = open_measures(user, desk_design(user.workspace, server, []))
    assert "What must a good reply do?" in user.text
    user.menu("Add a measure", "Never says")
    assert "no words to look for" in user.text
    write(user, "refund")
    user.click("A rule: every reply must pass this")
    user.menu("Add a measure", "Says certain")
    user.menu("Insert a column", "order")
    user.click("Make it the main measure")
    user.type("Name", "Names it")
    user.menu("Add a measure", "Keeps to a length")
    user.type("Most words", "30")
    assert [each.name for each in saved().measures] == ["Never says refund", "Names it", "At most 30 words"]
    user.click("Next")
    user.click("Try 5")
    assert "At most 30 words" in user.find("Tried items").rows.columns
    user.click("Close")
    user.click("Launch")
    user.click("The finding in full")
    assert "Keep Current: Rewrite breaks" in user.text and "Rewrite is clearly better on “Names it”" in user.text
    user.click("Never says refund for Rewrite")
    assert "12 replies" in user.text and "says “refund”" in user.text and len(server.seen) == 160


def test_a_removed_measure_comes_back_as_the_main_one(user, server):
    saved = open_measures(user, desk_design(user.workspace, server, main_measure="Short"))
    user.pick("Measures", "Short")
    user.click("Remove this measure")
    assert saved().main_name == "Names the order"
    user.click("Undo")
    assert (saved().main_name, len(saved().measures)) == ("Short", 3)


def test_with_right_answers_there_is_nothing_to_set(user, server):
    saved = open_measures(user, design_for(user.workspace, [model_at(server)]))
    assert user.find("Measures").item(0).text() == saved().main_name == "Accuracy"
    user.click("Next")
    assert user.find("Launch").isEnabled()


def test_a_judges_scale_can_be_0_to_1(user, server):
    saved = open_measures(user, desk_design(user.workspace, server, []).but(task="judge"))
    user.type("Highest rating", "1")
    user.click("Back")
    user.click("Next")
    assert saved().judging.scale == (0, 1) and user.find("Highest rating").number == 1


def test_every_view_can_be_seen_by_every_kind_of_scale(user, server):
    measures = [RULES[0], *({"kind": kind} for kind in ("refusal", "words", "politeness"))]
    start_run(user, desk_design(user.workspace, server, measures, items=12))
    for name in ("Names the order", "Refusals", "Words", "Politeness"):
        user.pick("Views", "Finding")
        user.pick("Measure", f"By: {name}")
        assert user.charts()[0].title == f"{name} by wording"
        for view in user.look_at_every_view():
            assert all(chart.drawing.spots for chart in user.all(Chart)), view


def test_a_finished_run_takes_a_measure_which_can_be_corrected_changed_and_removed(user, server):
    start_run(user, desk_design(user.workspace, server, RULES[:1]))
    user.menu("More", "Add a measure")
    user.click("Score the replies")
    assert "no limit yet" in user.text
    user.type("Most words", "30")
    user.click("Score the replies")
    assert "20 of 80 fail" in user.text and "A trade-off" in user.text
    user.click("At most 30 words for Rewrite")
    user.click("Mark as “passes”")
    user.pick("Views", "Finding")
    assert "19 of 80 fail" in user.text
    user.menu("More", "Change “At most 30 words”")
    user.type("Most words", "500")
    user.click("Score the replies")
    assert "Use Rewrite." in user.text
    user.menu("More", "Remove “At most 500 words”")
    assert "\nAt most 500 words" not in user.text
    user.click("Undo")
    assert "\nAt most 500 words" in user.text and len(server.seen) == 160


def test_a_forbidden_words_forms_are_offered_ticked(user, server):
    saved = open_measures(user, desk_design(user.workspace, server, RULES[:1]))
    user.menu("Add a measure", "Never says")
    user.find("Words or phrases", QPlainTextEdit).setPlainText("refund")
    user.settle()
    mouse.click_line(user.find("Other forms"), 2)
    assert (saved().measures[-1].name, saved().measures[-1].text) == (
        "Never says refund",
        ["refund", "refunds", "refunded"],
    )


def test_a_model_reads_the_rules_for_suggested_checks(user, server):
    design = desk_design(user.workspace, server, RULES[:1])
    template = Template(
        system="Olet pankin avustaja. Älä kysy salasanaa. Never say “refund”. If they are upset, say sorry first.",
        user="{{ message }}",
    )
    saved = open_measures(user, design.but(variants=[Variant(name="Current", template=template)]))
    server.answer = lambda seen: "2: Ei salasanaa"
    user.click("Suggest rules")
    assert "2 sentences passed over" in user.text and "Älä kysy salasanaa." in user.text
    user.click("Have a model read the rules")
    user.click("Add 1 rule")
    assert saved().measures[-1].name == "Ei salasanaa"
    for kind in ("Has so many", "Is in the right", "Is valid JSON"):
        user.menu("Add a measure", kind)
    assert [measure.kind for measure in saved().measures[-3:]] == ["count", "language", "json"]


def test_the_judge_that_would_settle_refusals_is_shown(user, server):
    design = judged_design(user.workspace, server, [{"kind": "refusal"}], items=2)
    open_measures(user, design)
    assert user.find("Judge").value.model.model == "judge"
