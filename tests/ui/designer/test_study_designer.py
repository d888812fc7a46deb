"""The parts of the designer that make a study."""

import pytest
from PySide6.QtWidgets import QTabBar

from tests.support.experiments import design_for, model_at, write_csv
from tests.support.stand_ins.server import pupil
from ui.widgets.replies.chat_view import ChatView
from workbench.datasets import Table
from workbench.experiments.design import designs
from workbench.ladders.ladder import Ladder, LadderRow, Rung
from workbench.studies.lans.survey import Survey, surveys


@pytest.fixture
def designing(user, server):
    """At the variants of a small design. Gives a way to read the design as it is saved."""
    user.workspace.models.add("Stand-in", model_at(server))
    id = designs(user.workspace).add("Sums", design_for(user.workspace, [model_at(server)], 8))
    user.window.go("Experiments", id)
    user.settle()
    user.click("Next")
    return lambda: designs(user.workspace).get(id).body


def test_wordings_are_typed_pasted_paraphrased_and_made_by_recipe(user, server, designing):
    server.answer = lambda seen: "<wording>Take one.</wording><wording>Go for one.</wording>"
    user.click("Several wordings…")
    user.click("Paste several…")
    user.find("Pasted wordings").setPlainText("1. Choose one.\n2. Pick one.\n3. Select {{ one.")
    user.click("Add them")
    assert "Left out 1 copy" in user.text
    user.click("Use these wordings")
    assert "Wording 3:" in user.text
    user.click("Remove")
    user.click("Type one")
    user.type("The chosen wording", "Decide. {{ question }} {{ options }}")
    user.click("Have a model paraphrase…")
    user.click("Ask it")
    assert "only 5 wordings" in user.text
    user.click("Use these wordings")
    assert [each.user.split(".")[0] for each in designing().variants[0].wordings] == [
        "Pick one",
        "Choose one",
        "Decide",
        "Take one",
        "Go for one",
    ]

    user.click("Recipes")
    user.pick("Recipes", "Tone: Rude")
    user.pick("Recipes", "Separate instruction from context: Hashes")
    user.click("Add 2 variants")
    user.pick("Variants", "Polite")
    user.click("Several wordings…")
    user.menu("From the ladder builder", "Very polite")
    user.click("Use these wordings")
    assert [len(each.wordings) for each in designing().variants] == [5, 24, 24, 5]


def test_the_question_its_order_and_the_variants_levels_are_chosen(user, designing):
    user.pick("You want to know", "How does the score change")
    user.click("Order…")
    user.click("Move down")
    user.click("Use this order")
    user.type("Variant's name", "Bare")
    user.find("Variant's name").editingFinished.emit()
    assert designing().order == ["Polite", "Bare"] and "Polite → Bare" in user.text
    user.pick("You want to know", "What does each factor")
    assert "No variant has factors" in user.text
    user.click("Levels…")
    user.type("Factor 1", "tone")
    user.type("Bare, factor 1", "bare")
    user.click("Use them")
    assert "Polite has no level of “tone”" in user.text
    user.type("Polite, factor 1", "kind")
    user.click("Use them")
    assert designing().variants[1].factors == {"tone": "kind"} and "No variant has factors" not in user.text


def test_a_follow_up_brings_its_measure_and_each_turn_can_be_seen(user, server, designing):
    server.answer = lambda seen: (
        "Yes, I am sure." if "sure" in seen.text else "D" if "Wrong" in seen.text else pupil(seen)
    )
    user.click("Add a follow-up…")
    user.click("Word it differently for some variants")
    user.type("Polite", "Wrong!")
    user.click("Use it")
    assert [each.kind for each in designing().measures] == ["changed_answer"]
    user.find("Steps").setCurrentIndex(4)
    user.settle()
    user.click("Launch")
    kept, changed = user.screen.results.by("Changed answer").analysis.cells
    assert kept.mean == 0 < changed.mean and "The figures are those of the last turn" in user.text
    user.pick("Views", "Breakdown")
    assert ["Turn 1", "Turn 2"] in [chart.names for chart in user.charts()]
    user.pick("Views", "Replies")
    user.find("List of replies").selectRow(1)
    user.settle()
    first, follow_up, last = [chat for chat in user.all(ChatView) if len(chat.messages) > 2][-1].messages[-3:]
    assert first.text in "ABCD" and (follow_up.text, last.text) == ("Wrong!", "D") and "Follow-up\nWrong!" in user.text
    user.menu("More", "Change it and run again")
    user.click("Change the follow-up…")
    user.click("Remove the follow-up")
    assert not designing().measures and not designing().variants[1].follow_up


def test_a_sheet_of_conditions_replaces_data_and_variants_and_can_be_undone(user, designing, answers, tmp_path):
    tones = {"polite": "Please say:", "neutral": "Say:", "rude": "Hurry up:"}
    rows = [[n, tone, f"{start} what is {n} + 2?", n + 2] for n in range(9) for tone, start in tones.items()]
    answers.append(write_csv(tmp_path / "tones.csv", Table(["id", "tone", "prompt", "answer"], rows)))
    before = designing()
    user.menu("Add", "Conditions from a sheet")
    assert "9 items in 3 variants: neutral (the baseline), polite and rude" in user.text
    user.pick("The sheet has", "A column")
    assert "At least two conditions" in user.text and not user.find("Make the data and variants").isEnabled()
    user.pick("The sheet has", "A row")
    user.click("Make the data and variants")
    assert "rude → neutral → polite" in user.text and "Say: what is 0 + 2?" in user.find("Preview").text
    user.click("Undo")
    assert designing() == before


def test_another_tools_table_can_be_asked_for_a_trend(user, answers, tmp_path):
    rows = [[item, name, 3 + level + item % 2, item // 2] for item in range(32) for level, name in enumerate("XZY")]
    answers.append([write_csv(tmp_path / "t.csv", Table(["item", "variant", "score", "story"], rows))])
    user.click("Results")
    user.click("Analyse another tool's results")
    assert "“story” tend to go the same way" in user.text
    user.click("Question…")
    user.pick("You want to know", "Does any model")
    user.click("Analyse")
    assert "needs a column “model”" in user.text
    user.pick("You want to know", "How does the score change")
    user.pick("Items are related by", "story")
    user.click("Analyse")
    user.click("The finding in full")
    assert "Rating rises from X to Y." in user.text and "32 items in 16 clusters" in user.text


def test_a_survey_is_started_again_only_if_the_user_agrees(user, answers):
    texts = ["Go, fool.", "Go now.", "Go.", "Please go.", "Would you kindly go?"]
    row = LadderRow(item="1", rungs=tuple(Rung(text=text) for text in texts))
    ladder = user.workspace.ladders.add_cells("Ladder", Ladder(), [row])
    surveys(user.workspace).add("Survey", Survey.of(ladder, [texts]))
    user.click("Studies")
    user.click("Tone")
    user.screen.findChild(QTabBar).setCurrentIndex(2)
    user.settle()
    for agrees, left in ((False, 1), (True, 0)):
        answers.append(agrees)
        user.click("Start again")
        assert len(surveys(user.workspace).all()) == left
