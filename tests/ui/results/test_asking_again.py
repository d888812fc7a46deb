"""Replicating a run, asking it another question, and asking in other languages."""

import docx

from tests.support.driving import start_run
from tests.support.experiments import WORDINGS, design_for, model_at
from tests.support.stand_ins.translators import translator
from workbench.experiments.design import designs
from workbench.experiments.design.settings import Sample


def test_a_run_is_replicated_pooled_and_written_up(user, server, answers, tmp_path):
    start_run(user, design_for(user.workspace, [model_at(server)], 600, sample=Sample(size=60)))
    user.click("Replicate")
    assert "120 calls" in user.text and "budget" in user.text
    user.click("Replicate")
    assert len(server.seen) == 240
    user.click("Did it replicate?")
    assert "It replicated on new items. Both runs together – For these" in user.text
    assert user.charts()[0].names == ["Polite – Run 1", "Polite – Run 2", "Polite – Together"]
    assert "Tables" in list(user.look_at_every_view())
    answers.append(tmp_path / "pooled.docx")
    user.menu("Save as", "Word document")
    user.see("Saved pooled.docx")
    assert "Run by Run" in [paragraph.text for paragraph in docx.Document(tmp_path / "pooled.docx").paragraphs]


def test_another_question_needs_no_call_and_is_marked(user, server):
    start_run(user, design_for(user.workspace, [model_at(server)], 60))
    user.menu("More", "Ask another question")
    user.pick("You want to know", "Does any model differ")
    user.click("Answer it")
    assert "This run asked one model" in user.text
    user.pick("You want to know", "Does the effect depend")
    user.pick("It may depend on", "topic")
    user.click("Answer it")
    assert "Asked afterwards" in user.text and "topic" in user.text
    user.menu("More", "Ask another question")
    user.pick("It may depend on", "No column")
    user.pick("You want to know", "How does the score change")
    user.click("Answer it")
    assert "Asked afterwards – For these" in user.text and user.charts()[0].caption.startswith("Asked afterwards.")
    user.click("Back to the planned question")
    assert "Asked afterwards" not in user.text and len(server.seen) == 120


def test_language_is_a_factor_whose_translations_are_reviewed(user, server):
    server.answer = translator
    user.workspace.models.add("test-model", model_at(server))
    design = design_for(user.workspace, [model_at(server)], wordings={"Plain": WORDINGS["Plain"]})
    user.desk.go.emit("Experiments", designs(user.workspace).add("Sums", design))
    user.desk.step_wanted.emit(1)
    user.settle()
    user.menu("Add", "Crossed factors")
    user.pick("Factor 1", "Separator")
    user.pick("Factor 2", "Language")
    user.pick("Levels of factor 2", "Chinese")
    user.click("Use these variants")
    user.pick("Languages", "Chinese")
    assert not user.find("Translate").isEnabled()
    user.pick("Languages", "Arabic")
    assert "2 calls" in user.text and not server.seen
    assert user.find("Call at most").number == 25
    user.click("Translate")
    assert "model-written, by test-model" in user.text and user.find("Translated back").text == "Pick one."
    user.find("Translation").setPlainText("Escoge una.")
    user.click("Use them")
    user.pick("Variants", "No separator, Arabic")
    assert "This translation is model-written" in user.text
    assert designs(user.workspace).all()[0].body.variants[2].template.user.startswith("Escoge una.\n")
