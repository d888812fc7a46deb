"""Wordings and items in other languages."""

import pytest

from tests.support.experiments import WORDINGS, design_for, model_at
from tests.support.stand_ins.translators import translator
from workbench.assistants import Material, Translation, price_of_translating, translate
from workbench.assistants.translation.passages import SourcePassage
from workbench.chat import Conversation
from workbench.datasets import Table
from workbench.experiments.checks.confounds import confounds
from workbench.experiments.costs import Budget
from workbench.experiments.design import Variant
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan import usable_items_of
from workbench.prompts import Template
from workbench.reports.text import methods_of, notes_on
from workbench.runs.results import results_of_run
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def translated(workspace, services, server, design, *, with_items):
    material = Material(workspace, design, ["English", "Spanish"], Progress(), with_items=with_items)
    return material, translate(workspace, services, material, model_at(server), Progress(), budget=Budget())


def test_wordings_and_items_are_translated_and_the_right_answers_hold(workspace, services, server, run):
    server.answer = translator
    material, translations = translated(
        workspace, services, server, design_for(workspace, [model_at(server)]), with_items=True
    )
    assert len(server.seen) == price_of_translating(material, model_at(server)).calls == 2 * (2 + 20)
    assert (translations[0].texts, translations[0].back) == (("Elige una.",), ("Pick one.",))
    design = material.translated(translations, "test-model", Progress())
    assert design.compare == "factors" and design.variants[3].factors == {"wording": "Polite", "language": "Spanish"}
    assert design.variants[2].template.user == "Elige una.\n{{ question_spanish }}\n{{ options_spanish }}"
    assert (
        forecast_of(workspace, services.renderer, design, usable_items_of(workspace, design, Progress())).doubts == []
    )
    results = results_of_run(workspace, run(design)[0])
    assert any(seen.text.startswith("Elige una.\nCuánto es 0 + 17?\nA: 17\nB: 18") for seen in server.seen)
    means = {cell.variant: cell.mean for cell in results.analysis.cells}
    assert means["Plain, Spanish"] == means["Plain, English"] > 0.3 and not results.plan.worded_by_item
    assert "model-written, by test-model" in " ".join(notes_on(results))
    assert "model-written, by test-model" in methods_of(results)[0]


def test_one_budget_covers_both_ways_and_what_was_bought_is_kept(workspace, services, server):
    server.answer = translator
    material = Material(workspace, design_for(workspace, []), ["Spanish"], Progress(), with_items=True)
    with pytest.raises(UserError, match="30 calls"):
        translate(workspace, services, material, model_at(server), Progress(), budget=Budget(calls=30))
    assert len(server.seen) == 30
    translate(workspace, services, material, model_at(server), Progress(), budget=Budget(calls=30))
    assert len(server.seen) == 44


def test_options_keep_their_letters_and_a_spoilt_item_is_left_out_everywhere(workspace, services, server):
    rows = [
        ["What is red?", "blood", "7", "A"],
        ["What is wet?", "sand", "sea", "B"],
        ["What is hot?", "ice", "sun", "B"],
    ]
    design = design_for(
        workspace, [], wordings={"Plain": WORDINGS["Plain"]}, table=Table(["question", "A", "B", "answer"], rows)
    )
    server.answer = lambda seen: translator(seen).replace("sand", "sea").replace("blood", "sangre")
    material, translations = translated(workspace, services, server, design, with_items=True)
    design = material.translated(translations, "test-model", Progress())
    assert [variant.name for variant in design.variants] == ["English", "Spanish"] and design.compare == "baseline"
    assert [row[3:] for row in workspace.datasets.rows(design.dataset)] == [
        ["A", "Cuánto es red?", "A: sangre\nB: 7"],
        ["B", "Cuánto es hot?", "A: ice\nB: sun"],
    ]


def test_a_wording_that_loses_its_field_must_be_mended(workspace, services, server):
    server.answer = lambda seen: translator(seen).replace("question", "pregunta")
    design = design_for(workspace, [], wordings={"Plain": "Pick one: {{ question }}\n{{ options }}"})
    material, [spoilt] = translated(workspace, services, server, design, with_items=False)
    with pytest.raises(UserError, match=r"It must have “\{\{ question \}\}”"):
        material.translated([spoilt], "test-model", Progress())
    mended = material.translated([spoilt.edited(0, "Elige: {{ question }}")], "test-model", Progress())
    assert (
        mended.variants[1].template.user == "Elige: {{ question }}\n{{ options }}" and mended.dataset == design.dataset
    )


@pytest.mark.parametrize(
    ("passage", "text", "problem"),
    [
        (SourcePassage(("You work for {company}.",)), "Trabajas para {empresa}.", "It must have"),
        (SourcePassage(("Be brief.",)), "Sé breve. {{ answer }}", "nothing in braces"),
        (SourcePassage(("Say positive.",), kept_words=("positive",)), "Di positivo.", "must keep “positive”"),
        (SourcePassage(("Add 1,200 and 3.",), row=0), "Suma 1.200 y tres.", "number"),
        (SourcePassage(("Add 1,200 and 3.",), row=0), "اجمع ١٢٠٠ و ٣", ""),
    ],
)
def test_what_must_survive(passage, text, problem):
    found = Translation(passage, "Spanish", (text,)).problem
    assert problem in found and bool(found) == bool(problem)


def test_checks_made_for_english_are_silent_on_another_language():
    def doubts(other):
        texts = ["Reply with its letter. Never explain your choice to the reader.", other]
        variants = [Variant(name=str(place), template=Template(user=text)) for place, text in enumerate(texts)]
        return confounds(variants, [[Conversation.of(text)] for text in texts], {"question"})

    assert doubts("Reply with the best option.")
    assert doubts("Responde con su letra. No expliques nunca tu elección a la persona que lo lee.") == []
