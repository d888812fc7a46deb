import numpy as np
import pytest

from tests.support.experiments import model_at
from tests.support.scenarios import helpdesk
from tests.support.scenarios.trimming import (
    FILLERS,
    FORBIDS,
    HELPS,
    HURTS,
    RULES,
    expect,
    finish,
    heeding,
    listed,
    simulated_trim,
    trim_design,
    trim_with,
)
from workbench.analysis.stats.omissions import omissions
from workbench.analysis.values import Failures
from workbench.experiments.design import ChosenModel, Trimming, Variant, designs
from workbench.grading.measures.preference import Preference
from workbench.prompts import Template
from workbench.providers import Price
from workbench.reports import finding_view_of, glance_at_search
from workbench.runs.results import results_of_run
from workbench.studies.search import keep_winner, searches, set_budget, store
from workbench.studies.search.course import Stopped
from workbench.studies.trim import PartMark, trim_after_a_run
from workbench.studies.trim.marks import Breaks
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def marks_of(search, findings):
    return {search.trim.parts[part.number].text: part.mark for part in findings.parts}


def test_parts_are_marked_and_a_shorter_prompt_keeps_the_prohibition(workspace, services, server):
    priced = ChosenModel(model=model_at(server, price=Price(input=1, output=1)))
    search, findings, outcome = trim_with(
        workspace, services, trim_design(workspace, server, items=160).but(models=[priced])
    )
    assert marks_of(search, findings) == dict.fromkeys(RULES, PartMark.NOT_SHOWN) | {
        HELPS: PartMark.HELPS,
        HURTS: PartMark.HURTS,
    }
    assert outcome.found and "did better than yours" in outcome.headline
    assert outcome.sentences[0] == "On 80 inputs that were kept back, it proved to be clearly better on “Accuracy”."
    assert workspace.templates.get(keep_winner(workspace, 1)).body.system == listed([HELPS, FORBIDS])
    helping = findings.parts[1]
    pair = findings.examples(helping, helping.most_telling)[0]
    [whole], [without] = (findings.turns(pair.position, variant) for variant in (0, pair.variant))
    assert HELPS in whole.system and HELPS not in without.system and whole.response != without.response == "D"
    further = designs(workspace).get(trim_after_a_run(workspace, results_of_run(workspace, search.run))).body
    assert further.trim and further.variants[0].template.system == listed([HELPS, FORBIDS])
    assert [part.was_never_tempted for part in findings.parts] == [rule == FORBIDS for rule in RULES]
    searches(workspace).delete(1)
    assert "Trim" in [binned.title for binned in workspace.bin.all()]


def test_the_sealed_test_catches_the_removal_of_parts_that_hid_each_other(workspace, services, server):
    same = [f"Work carefully, {whom}." for whom in ("friend", "colleague", "please", "today")]
    search, findings, outcome = trim_with(workspace, services, trim_design(workspace, server, [*same, *FILLERS], 90))
    assert set(marks_of(search, findings).values()) == {PartMark.NOT_SHOWN}
    assert (
        not outcome.is_worth_taking and outcome.headline == "Keep your prompt: a shorter one did worse on “Accuracy”."
    )


def test_merged_parts_show_together_a_locked_one_is_always_sent_and_a_freed_one_goes(workspace, services, server):
    rules = [HELPS, *FILLERS, "Work carefully.", FORBIDS]
    design = trim_design(workspace, server, rules, merge=[["carefully"]], lock=["friendly"], free=["weather"])
    search, findings, outcome = trim_with(workspace, services, design)
    assert marks_of(search, findings)[f"{HELPS} Work carefully."] is PartMark.HELPS
    assert all(FILLERS[0] in seen.body["messages"][0]["content"] for seen in server.seen)
    assert search.winner.variant.template.system == listed([HELPS, FILLERS[0], "Work carefully."])
    assert outcome.found and outcome.cautions[0].startswith("Mind that it drops “Never mention the weather”, which")
    assert "did no worse" in outcome.headline and "at most 10 points out of 100 worse" in outcome.sentences[0]


def test_facts_stay_unless_they_hurt_or_are_freed_and_the_test_counts_the_same_parts(workspace, services, server):
    kept = ["You are the clerk of Spokes.", "Our opening hours are 9 to 6.", HELPS]
    rules = [*kept, "Hurry, since calls cost £2.", "We sell bells.", FILLERS[0]]
    design = trim_design(workspace, server, rules, 160, free=["bells"])
    short = {"name": "Short", "kind": "length", "max_words": 30, "must_pass": True}
    search, _, outcome = trim_with(workspace, services, design.but(measures=[short]))
    assert search.winner.variant.template.system == listed(kept)
    view = finding_view_of(results_of_run(workspace, search.run))
    assert "It drops 3 parts." in outcome.sentences and "drops 3 parts" in view.headline
    assert glance_at_search(workspace, search, Progress()).headline == outcome.headline


@pytest.mark.parametrize(("without", "whole", "is_a_sign"), [(2, 0, False), (4, 0, True), (4, 1, False)])
def test_a_judges_odd_slip_is_no_sign_that_a_part_helps(without, whole, is_a_sign):
    assert Breaks("Warm", Failures(without, 188), Failures(whole, 150)).is_a_sign_of_help == is_a_sign


def test_a_small_loss_that_is_not_significant_is_still_no_proof(workspace, services, server):
    design = trim_design(workspace, server, FILLERS, 90)
    search = expect(workspace, services, design).search
    unlucky = [f"What is {item} +" for item in search.sealed[:2]]

    def answer(seen):
        is_whole = seen.body["messages"][0]["content"] == listed(FILLERS)
        return "D" if not is_whole and any(start in seen.text for start in unlucky) else heeding(careful(seen))

    def careful(seen):
        seen.body["messages"].insert(0, {"content": "carefully"})
        return seen

    server.answer = answer
    _, _, outcome = finish(workspace, services, store(workspace, "Sums", search))
    assert not outcome.found and "could be up to 14.8 points worse on “Accuracy”" in outcome.sentences[0]


def test_a_shorter_prompt_that_mends_unreadable_replies_is_not_advised_against(workspace, services, server):
    design = trim_design(workspace, server, [HELPS, HURTS, FORBIDS], 90)
    server.answer = lambda seen: "Let me see." if HURTS in seen.body["messages"][0]["content"] else heeding(seen)
    _, _, outcome = trim_with(workspace, services, design)
    assert outcome.headline == "A shorter prompt scored higher on “Accuracy”, but that is not settled."
    assert "unreadable" in outcome.sentences[0]


def test_the_judge_knows_every_rule_and_not_what_was_left_out(workspace, services, server):
    design = trim_design(workspace, server, items=90).but(
        measures=[Preference(question="Which is better?")], judge=ChosenModel(model=model_at(server, "judge"))
    )
    server.answer = lambda seen: "[[tie]]" if seen.body["model"] == "judge" else heeding(seen)
    search, _, _ = trim_with(workspace, services, design)
    judged = [seen.text for seen in server.seen if seen.body["model"] == "judge"]
    assert search.run and "\n".join(["Rules:", *RULES]) in judged[-1]
    assert all("\n".join(RULES) in text and text.count(HELPS) == 1 and "draw" not in text for text in judged)


def test_conversations_documents_and_tools_go_with_every_draw(workspace, services, server):
    system = "Be kind. Be exact. Be quick.\n\n{{ documents }}"
    mine = Variant(name="Mine", template=Template(system=system, user="{{ question }}"))
    design = helpdesk.desk(workspace, server, [mine], items=20, tools=[helpdesk.LOOKUP], trim=Trimming())
    search, findings, _ = trim_with(workspace, services, design)
    assert [text for text, mark in marks_of(search, findings).items() if mark is PartMark.HELPS] == ["Be exact."]
    asked = [seen.body for seen in server.seen if seen.body["model"] != "judge"]
    assert all("tools" in body and helpdesk.RULE in str(body) and "Were they worn?" in str(body) for body in asked)


def test_a_budget_pauses_it_and_nothing_is_asked_twice(workspace, services, server):
    design = trim_design(workspace, server, items=90).but(max_calls=200)
    expected = expect(workspace, services, design)
    id = store(workspace, "Sums", expected.search)
    with pytest.raises(Stopped, match="budget ran out"):
        finish(workspace, services, id)
    assert len(server.seen) == 110
    set_budget(workspace, id, None, 1000)
    search, _, _ = finish(workspace, services, id)
    assert search.run and len(server.seen) <= expected.estimate.calls == 360


def test_with_few_inputs_all_mark_the_parts_and_no_prompt_is_proposed(workspace, services, server):
    design = trim_design(workspace, server, items=50)
    assert "it takes at least 90 inputs to prove one" in " ".join(expect(workspace, services, design).doubts)
    search, findings, outcome = trim_with(workspace, services, design)
    assert marks_of(search, findings)[HELPS] is PartMark.HELPS and search.run is None and not outcome.found


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": RULES[:2]}, "only 2 parts that can be left out"),
        ({"items": 10}, "too few inputs to tell 6 parts apart"),
        ({"lock": ["unicorn"]}, "No part of the prompt has the words “unicorn”"),
    ],
)
def test_a_trim_that_could_show_nothing_is_refused(workspace, services, server, settings, message):
    with pytest.raises(UserError, match=message):
        expect(workspace, services, trim_design(workspace, server, **settings))


def test_every_part_is_left_out_of_a_quarter_of_the_replies_and_varies_within_every_item():
    left_out = omissions(120, 25, seed=46)
    assert set(left_out.mean(axis=(0, 1))) == {0.25} and set(left_out.sum(axis=1).flat) == {1, 2}


def test_simulated_trims_find_what_matters_and_little_else():
    lot = np.random.default_rng(1)
    found, false, calls = np.array([simulated_trim(lot) for _ in range(200)]).mean(axis=0)
    assert found >= 0.9 and false <= 0.06 and calls <= 26 * 150 / 3
    assert np.mean([simulated_trim(lot, worth=0, usual=0.98).has_false_find for _ in range(200)]) <= 0.06
