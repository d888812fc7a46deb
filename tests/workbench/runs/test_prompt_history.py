"""A pasted prompt is saved, brings its belongings along, and has a history."""

import re
from datetime import datetime

import pytest

from tests.support.scenarios.comparing import CURRENT, REWRITE, add_models, shop
from tests.support.scenarios.prompt_months import add_inbox, compared, pasted
from workbench.chat.stored import load_messages
from workbench.datasets import Roles, Table
from workbench.experiments.design import (
    ChosenModel,
    Improving,
    Variant,
    designs,
    pasted_text,
    save_worksheet,
    worksheet_of,
)
from workbench.experiments.design.saved_prompts import can_be_pasted, name_for, saved_template
from workbench.experiments.plan import plan_of, save_plan, usable_items_of
from workbench.prompts import Template
from workbench.reports.text import NextStep, accounts_of, added_in_words, events_of, findings_of, rewrite_in
from workbench.reports.text.next_steps import next_steps
from workbench.runs import Runner, launch
from workbench.runs.results import Shift, history_of, results_of_run
from workbench.runs.run_names import change_in_words, dated_name
from workbench.starters import (
    Cases,
    add_inputs,
    as_another_prompt,
    comparison_from_prompt,
    design_for_other_models,
    design_to_run_again,
    design_with_belongings,
    pasted_case,
    resembled_prompt,
    take_back,
    with_stated_rules,
)
from workbench.starters.from_run import design_of_run
from workbench.studies.rechecks import last_check_of, rechecks_of_prompt, start_recheck
from workbench.studies.search import as_its_owner_writes, prospect, search_after_a_run, search_for_a_prompt
from workbench.studies.trim import trim_after_a_run, trim_for_a_prompt
from workbench.system import Progress, UserError

OTHER = "You translate recipes into French. Keep the quantities as they are."
RULE = "Never promise a refund"
CHAT = "Customer: Where is my kettle?\nAgent: On its way.\nCustomer: That was a month ago!\nAgent: Have a refund."


@pytest.fixture(autouse=True)
def models(workspace, server):
    add_models(workspace, server)


def texts(workspace, prompt=1):
    return [pasted_text(version.template) for version in workspace.templates.versions(prompt)]


def check(history, name=RULE):
    return next(own for own in history.checks if own.name == name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("You are the support agent of Acme. Be brief.", "Support agent of Acme"),
        (
            "# Role\nYou are Ava, a patient assistant for the customers of Globex Bank.",
            "Ava, a patient assistant…",
        ),
        ("Be brief.", "Be brief"),
    ],
)
def test_a_prompt_is_named_from_its_first_sentence(text, name):
    assert name_for(text) == name


@pytest.mark.parametrize("text", [CURRENT, 'Greet {{name}}. Reply as {"a": {"b": 1}}, {% never %} {{ 1 + 1 }}.'])
@pytest.mark.parametrize("in_user_message", [False, True])
def test_a_saved_prompt_gives_back_the_very_text_that_was_pasted(text, in_user_message):
    template = saved_template(text, in_user_message=in_user_message)
    assert pasted_text(template) == text and can_be_pasted(template)


def test_typing_and_pasting_again_leave_one_prompt(workspace, services):
    id = pasted(workspace, "You answer the", "")
    pasted(workspace, id=id)
    [entry] = workspace.templates.all()
    assert (entry.name, pasted_text(entry.body), texts(workspace)) == ("Answer the customers of a shop", CURRENT, [])
    compared(workspace, services, id)
    compared(workspace, services, pasted(workspace, CURRENT.replace("\n", " \r\n") + "\n"))
    assert workspace.templates.all() == [entry] and texts(workspace) == [CURRENT, REWRITE]
    pasted(workspace, OTHER, "")
    assert len(workspace.templates.all()) == 2


def test_a_rewrite_is_in_use_only_once_it_is_taken_or_pasted_as_the_current_one(workspace, services, server):
    server.answer = shop(lambda seen: "Order sent." if "warm" in str(seen.body) else "Parcel sent.")
    first = pasted(workspace)
    results = results_of_run(workspace, compared(workspace, services, first, add_inbox(workspace, 80)).id)
    assert pasted_text(workspace.templates.get(1).body) == CURRENT
    assert next_steps(results, findings_of(results)).best is NextStep.TAKE_REWRITE and rewrite_in(results).number == 2
    edited = REWRITE.replace("60", "50")
    compared(workspace, services, pasted(workspace, edited, REWRITE), add_inbox(workspace, 6))
    compared(workspace, services, first, add_inbox(workspace, 6))
    assert texts(workspace) == [CURRENT, REWRITE, edited] and pasted_text(workspace.templates.get(1).body) == edited


def test_a_rewrite_that_breaks_a_rule_is_not_the_step_to_take(workspace, services):
    results = results_of_run(workspace, compared(workspace, services, pasted(workspace), add_inbox(workspace, 80)).id)
    assert next_steps(results, findings_of(results)).best is NextStep.SEE_LOSSES


def test_a_known_prompt_brings_its_inputs_values_and_checks(workspace, services):
    plan = plan_of(compared(workspace, services, pasted(workspace), values={"shop": "Acme"}))
    for id in (pasted(workspace, REWRITE, ""), comparison_from_prompt(workspace, 1)):
        design = worksheet_of(workspace, id).design
        assert (design.dataset, design.values, design.measures) == (plan.source.id, plan.values, plan.measures)
    assert worksheet_of(workspace, pasted(workspace, OTHER, "")).design.dataset is None


def test_runs_are_named_for_what_they_tried_unless_the_user_named_them(workspace, services):
    id = pasted(workspace)
    shop_name = "Answer the customers of a shop"
    assert compared(workspace, services, id).name == f"{shop_name}, version 2: 1 change"
    pasted(workspace, rewrite=CURRENT.replace(" Be brief.", ""), id=id)
    assert compared(workspace, services, id).name == f"{shop_name}, version 3: without “Be brief”"
    assert compared(workspace, services, id).name.startswith(f"{shop_name}, version 3: without “Be brief”, ")
    own = pasted(workspace, OTHER, f"{OTHER} Be quick.")
    designs(workspace).rename(own, "Recipes")
    save_worksheet(workspace, own, worksheet_of(workspace, own).but(is_unnamed=False))
    assert compared(workspace, services, own).name == "Recipes"
    assert change_in_words("Be kind. Be quick.", "Be calm. Be slow.", 40) == "2 changes"
    assert change_in_words("Be kind.", "Be kind. Be slow.", 40) == "with “Be slow”"


def test_the_history_has_each_check_and_marks_what_else_changed(workspace, services):
    id = pasted(workspace)
    first = compared(workspace, services, id, add_inbox(workspace, 80))
    cheap = ChosenModel.of(workspace.models.all()[2])
    compared(workspace, services, id, add_inbox(workspace, 10), models=[cheap])
    reworded = [
        measure.but(question="Is it free of promises?") if measure.name == RULE else measure
        for measure in plan_of(first).measures
    ]
    sheet = worksheet_of(workspace, id)
    save_worksheet(workspace, id, sheet.with_design(measures=reworded))
    last = compared(workspace, services, id, fresh=True)
    with workspace.connection.writing() as db:
        db.execute("UPDATE replies SET served_model = 'cheap-2' WHERE run = ?", [last.id])
    history = history_of(workspace, 1, Progress())
    assert [(occasion.version, occasion.shifts) for occasion in history.occasions] == [
        *((1, ()), (2, ())),
        *((1, (Shift.MODEL, Shift.INPUTS)), (2, ())),
        *((1, (Shift.SERVED_MODEL,)), (2, ())),
    ]
    scores = check(history).scores
    assert (scores[0].value, scores[1].value, scores[1].replies) == (1, pytest.approx(68 / 80), 80)
    assert [place for place, score in scores.items() if score.is_redefined] == [4]
    assert history.has_preferences and plan_of(first).main_name not in [own.name for own in history.checks]


def test_a_run_from_before_the_prompt_was_saved_joins_its_history_by_its_text(workspace, services):
    run = compared(workspace, services, pasted(workspace))
    save_plan(workspace, run.id, plan_of(run).but(prompt_versions={}, design=None))
    workspace.templates.delete(1)
    sheet = worksheet_of(workspace, pasted(workspace, CURRENT, ""))
    assert sheet.design.measures == plan_of(run).measures
    assert [(own.run, own.version) for own in history_of(workspace, sheet.prompt, Progress()).occasions] == [
        (run.id, 1)
    ]
    assert not history_of(workspace, worksheet_of(workspace, pasted(workspace, OTHER, "")).prompt, Progress()).occasions


@pytest.mark.parametrize("in_user_message", [False, True])
def test_a_filled_prompt_is_still_known_in_its_run(workspace, services, in_user_message):
    text = "You answer for {{company}}. Greet [WHO].\nFollow this: {policy}"
    id = pasted(workspace, text, f"{text}\nBe warm.")
    sheet = worksheet_of(workspace, id)
    choices = sheet.pasted.but(fillings={"[WHO]": "Customer name"}, in_user_message=in_user_message)
    policy = {"name": "policy.txt", "digest": workspace.attachments.add(b"No refunds."), "characters": 11}
    save_worksheet(workspace, id, sheet.but(pasted=choices).with_design(values={"company": "Acme"}, documents=[policy]))
    plan = plan_of(compared(workspace, services, id, add_inbox(workspace, 3)))
    assert [version.number for version in plan.prompt_versions.values()] == [1, 2]
    assert worksheet_of(workspace, comparison_from_prompt(workspace, 1)).design.variants[0].template == (
        worksheet_of(workspace, id).design.variants[0].template
    )


def test_an_edit_under_prompts_outlasts_the_launch_of_the_comparison(workspace, services):
    id = pasted(workspace)
    workspace.templates.save(1, saved_template(OTHER))
    compared(workspace, services, id, add_inbox(workspace, 3))
    assert pasted_text(workspace.templates.get(1).body) == OTHER and texts(workspace) == [CURRENT, OTHER, REWRITE]


def test_a_conversation_joins_the_inputs_once_and_can_be_taken_back(workspace, services, server):
    run = compared(workspace, services, pasted(workspace))
    imported = workspace.datasets.get(1)
    added = add_inputs(workspace, 1, pasted_case(CHAT, Progress()))
    assert (added.total, added.unfilled) == (21, ["Customer name"])
    assert added.rows[0][0] == "That was a month ago!" and len(load_messages(added.rows[0][-1])) == 2
    assert not add_inputs(workspace, 1, pasted_case(f" {CHAT}\n", Progress())).rows
    known = Cases(["text"], Roles(question="text"), [["Where is my parcel?  It is order A-3."]])
    assert not add_inputs(workspace, 1, known).rows
    assert (workspace.datasets.get(1), workspace.runs.get(run.id)) == (imported, run)
    again = compared(workspace, services, pasted(workspace))
    assert plan_of(again).items == 21 and any("Where is my kettle?" in str(seen.body) for seen in server.seen)
    take_back(workspace, added)
    assert design_with_belongings(workspace, 1).dataset == 1


def test_an_added_input_is_asked_even_where_the_run_took_a_sample(workspace, services):
    id = pasted(workspace)
    compared(workspace, services, id, add_inbox(workspace, 40), sample={"size": 8})
    add_inputs(workspace, 1, pasted_case("Order: 12\nProblem: it leaks", Progress()))
    design = design_with_belongings(workspace, 1)
    rows = list(workspace.datasets.rows(design.dataset))
    assert design.sample.size is None and len(rows) == 9 and rows[-1][0] == "Order: 12\nProblem: it leaks"
    with pytest.raises(UserError, match="Paste a message"):
        pasted_case(" ", Progress())


def test_a_check_asks_the_kept_inputs_and_compares_those_that_both_runs_asked(workspace, services):
    compared(workspace, services, pasted(workspace))
    add_inputs(workspace, 1, pasted_case(CHAT, Progress()))
    assert last_check_of(workspace, 1) is None
    [recheck] = rechecks_of_prompt(workspace, 1)
    run = start_recheck(workspace, services, recheck, Progress())
    Runner(workspace, services, run, 5).run(Progress())
    results = results_of_run(workspace, run)
    assert results.plan.items == 21 and {change.comparison.n for change in results.changes} == {20}
    last = history_of(workspace, 1, Progress()).occasions[-1]
    assert (last.run, last.version, last.shifts) == (last_check_of(workspace, 1), 1, (Shift.INPUTS,))
    workspace.templates.save(1, saved_template("Be rude."))
    assert not rechecks_of_prompt(workspace, 1)


def test_running_again_asks_the_inputs_that_were_added_since(workspace, services):
    run = compared(workspace, services, pasted(workspace))
    added = add_inputs(workspace, 1, pasted_case("Where is my kettle?", Progress()))
    sheet = worksheet_of(workspace, design_to_run_again(workspace, run.id))
    assert sheet.design.dataset == added.dataset and "own 21 inputs" in sheet.hint
    on_purpose = compared(workspace, services, plan_of(run).design, other := add_inbox(workspace, 4))
    assert worksheet_of(workspace, design_to_run_again(workspace, on_purpose.id)).design.dataset == other


def test_a_check_says_so_if_it_cannot_ask_the_kept_inputs(workspace, services):
    run = compared(workspace, services, pasted(workspace))
    table = Table(["Text"], [["My kettle leaks."]])
    workspace.templates.set_inputs(
        1, workspace.datasets.add_table("Own", table, Roles(question="Text"), "open", Progress())
    )
    [recheck] = rechecks_of_prompt(workspace, 1)
    assert recheck.design.dataset == plan_of(run).source.id and "no column for “Customer_name”" in recheck.caution


def test_a_comparison_that_was_never_launched_is_taken_up_again(workspace, services):
    launched = plan_of(compared(workspace, services, pasted(workspace))).design
    begun = comparison_from_prompt(workspace, 1)
    assert comparison_from_prompt(workspace, 1) == begun != launched
    pasted(workspace, CURRENT, OTHER, begun)
    assert comparison_from_prompt(workspace, 1) == begun
    assert worksheet_of(workspace, begun).pasted.texts == (CURRENT, OTHER)


def test_a_sibling_that_is_set_apart_takes_nothing_of_the_other_prompt(workspace, services):
    first = pasted(workspace)
    compared(workspace, services, first, values={"shop": "Acme"})
    assert resembled_prompt(workspace, worksheet_of(workspace, first)) is None
    sibling = CURRENT.replace("shop", "bank")
    id = pasted(workspace, sibling, f"{sibling}\nBe warm.")
    assert resembled_prompt(workspace, worksheet_of(workspace, id)).id == 1
    sheet = as_another_prompt(workspace, worksheet_of(workspace, id))
    assert (sheet.design.dataset, sheet.design.values, len(sheet.design.measures)) == (None, {}, 1)
    save_worksheet(workspace, id, sheet)
    compared(workspace, services, id, add_inbox(workspace, 3))
    assert texts(workspace) == [CURRENT, REWRITE] and texts(workspace, 2)[0] == sibling
    assert pasted_text(workspace.templates.get(1).body) == CURRENT


def test_a_searchs_wording_gets_its_placeholders_back_and_has_no_rude_rival(workspace, services):
    text = "You answer for {company}. Returns take {days} days. Please be brief."
    sheet = worksheet_of(workspace, pasted(workspace, text, ""))
    values = {"company": "Acme", "days": "30"}
    sheet = sheet.with_design(
        dataset=add_inbox(workspace, 40), values=values, improve=Improving(recipes=True, candidates=40)
    )
    design = sheet.followed(workspace).design
    search = prospect(workspace, services, design, usable_items_of(workspace, design, Progress()), sheet.pasted).search
    assert as_its_owner_writes(search, search.original.template) == text
    winner = saved_template("Speak for Acme, not Acmeware. Returns take 30 days. Use 30 words.")
    assert (
        as_its_owner_writes(search, winner)
        == "Speak for {company}, not Acmeware. Returns take {days} days. Use 30 words."
    )
    names = [candidate.variant.name for candidate in search.candidates]
    assert names and "Rude" not in names


def names(design):
    return [measure.name for measure in design.measures]


def checked_again(workspace, services):
    [recheck] = rechecks_of_prompt(workspace, 1)
    run = start_recheck(workspace, services, recheck, Progress())
    Runner(workspace, services, run, 5).run(Progress())
    return results_of_run(workspace, run)


@pytest.mark.parametrize("written", [Template(system=f"{CURRENT}\n"), None])
def test_every_job_brings_the_prompts_measures_and_inputs_whatever_ran_last(workspace, services, written):
    if written:
        workspace.templates.add("Prompt", written)
    plan = plan_of(compared(workspace, services, pasted(workspace)))
    assert len(plan.measures) == 3 and len(texts(workspace)) == 2
    inputs = add_inputs(workspace, 1, pasted_case("Where is my kettle?", Progress())).dataset
    bare = design_of_run(workspace, 1).but(measures=plan.measures[:1])
    last = launch(workspace, services, "Bare", bare, Progress(), again=True)
    Runner(workspace, services, last, 5).run(Progress())
    results = results_of_run(workspace, last)
    ids = [
        comparison_from_prompt(workspace, 1),
        trim_for_a_prompt(workspace, 1, None, Progress()),
        search_for_a_prompt(workspace, 1, None, Progress()),
        trim_after_a_run(workspace, results),
        search_after_a_run(workspace, results),
        design_for_other_models(workspace, results),
    ]
    started = [with_stated_rules(workspace, worksheet_of(workspace, id)).design for id in ids]
    started += [design_with_belongings(workspace, 1), rechecks_of_prompt(workspace, 1)[0].design]
    assert [(names(design), design.dataset) for design in started] == [(names(plan), inputs)] * 8


def test_a_template_in_both_messages_brings_them_too_and_leaves_one_design(workspace, services):
    template = Template(system="Be kind.", user="Answer this: {{ question }}")
    plan = plan_of(compared(workspace, services, pasted(workspace)))
    prompt = workspace.templates.add("Kind", template)
    design = design_of_run(workspace, 1).but(variants=[Variant(name="Kind", template=template, link=prompt)])
    Runner(workspace, services, launch(workspace, services, "Kind", design, Progress()), 5).run(Progress())
    inputs = add_inputs(workspace, prompt, pasted_case("Where is my kettle?", Progress())).dataset
    for start in (trim_for_a_prompt, search_for_a_prompt):
        for own in (1, prompt):
            id = start(workspace, own, None, Progress())
            assert start(workspace, own, None, Progress()) == id
        design = worksheet_of(workspace, id).design
        assert (names(design), design.dataset) == (names(plan), inputs)
    assert rechecks_of_prompt(workspace, prompt)[0].design.dataset == inputs


def test_a_measure_outlasts_its_rule_and_goes_only_when_it_is_removed(workspace, services):
    compared(workspace, services, pasted(workspace))
    shorter = CURRENT.replace("\n- Never promise a refund.", "")
    assert RULE in names(plan_of(compared(workspace, services, pasted(workspace, shorter, f"{shorter} Smile."))))
    id = comparison_from_prompt(workspace, 1)
    pasted(workspace, shorter, CURRENT, id)
    sheet = with_stated_rules(workspace, worksheet_of(workspace, id))
    others = [measure for measure in sheet.design.measures if measure.name != RULE]
    save_worksheet(workspace, id, sheet.with_design(measures=others))
    compared(workspace, services, id)
    workspace.templates.use_version(1, 2)
    assert (
        design_with_belongings(workspace, 1).measures == rechecks_of_prompt(workspace, 1)[0].design.measures == others
    )


def promising(orders):
    """Promises a refund for those orders, unless the prompt names the billing team."""

    def answer(seen):
        order = int(re.search(r"A-(\d+)", seen.text + "A-999")[1])
        return "Have a refund." if order in orders and "billing" not in str(seen.body) else "It is on its way."

    return shop(answer)


def test_one_prompt_is_told_which_rules_it_breaks_and_is_then_checked_again(workspace, services, server):
    server.answer = promising(range(7))
    run = compared(workspace, services, pasted(workspace, CURRENT, ""), add_inbox(workspace, 60))
    [finding] = findings_of(results_of_run(workspace, run.id))
    assert finding.headline == f"Your prompt fails “{RULE}” in 7 of 60 replies."
    assert finding.reasons == ["No reply failed “At most 60 words”."] and last_check_of(workspace, 1) == run.id
    server.answer = promising(range(40))
    [finding] = findings_of(checked_again(workspace, services))
    assert finding.headline.startswith(f"Version 1 now does worse on “{RULE}”")


def test_one_prompt_that_breaks_nothing_is_not_called_safe(workspace, services, server):
    server.answer = promising(())
    [finding] = findings_of(results_of_run(workspace, compared(workspace, services, pasted(workspace, CURRENT, "")).id))
    assert finding.headline == "No reply failed any of the 2 measures that were checked."
    assert finding.reasons == ["With 20 replies, a failure that comes once in 6 or less often could go unseen."]


def test_the_months_are_told_from_the_runs_own_findings(workspace, services, server):
    server.answer = promising(range(25))
    compared(workspace, services, pasted(workspace), add_inbox(workspace, 60))
    compared(workspace, services, pasted(workspace, CURRENT, f"{CURRENT} The billing team decides."))
    workspace.templates.use_version(1, 3)
    checked_again(workspace, services)
    add_inputs(workspace, 1, pasted_case("Where is my kettle?", Progress()))
    server.answer = shop(lambda seen: "Have a refund.")
    last = checked_again(workspace, services).run
    with workspace.connection.writing() as db:
        db.execute("UPDATE replies SET served_model = 'next' WHERE run = ? AND served_model != 'judge'", [last.id])
    history = history_of(workspace, 1, Progress())
    assert [event.split(": ", 1)[1] for event in events_of(workspace, 1, history, Progress())] == [
        "Version 2, not taken, was not shown to do better or worse than version 1.",
        f"Version 3 did better than version 1 on “{RULE}” (25 → 0 of 60 failed).",
        f"The model changed, and version 3 did worse than before on “{RULE}” (0 → 60 of 60 failed).",
    ]
    assert [occasion.version for occasion in history.occasions if not occasion.was_taken] == [2]
    assert history.occasions[-1].shifts == (Shift.SERVED_MODEL,)


def test_adding_says_what_it_left_out_and_a_known_input_changes_nothing(workspace, services):
    compared(workspace, services, pasted(workspace))
    add_inputs(workspace, 1, pasted_case("Where is my parcel? It is order A-3.", Progress()))
    assert workspace.templates.inputs_of(1) is None and len(workspace.datasets.all()) == 1
    said = added_in_words(add_inputs(workspace, 1, pasted_case(CHAT, Progress())), "Shop")
    assert "The reply at its end was left out" in said


def test_a_listed_run_has_its_date_once():
    created = datetime(2026, 12, 1, 7, 12).timestamp()
    for name in ("Shop, checked on 1 Dec 2026", "Shop, checked on 1 Dec 2026, 07:12"):
        assert dated_name(name, created) == name
    assert dated_name("For 31 Dec 2026", created) == "For 31 Dec 2026  –  1 Dec 2026, 07:12"


def test_a_recovery_is_not_put_down_to_the_judge(workspace, services, server):
    server.answer = promising(range(40))
    compared(workspace, services, pasted(workspace, CURRENT, ""), add_inbox(workspace, 60))
    server.answer = promising(())
    [account] = accounts_of(checked_again(workspace, services))
    assert "now does better" in account.headline
    assert account.details == ["On “Never promise a refund”, 40 of 60 failed then, and 0 of 60 failed now."]


def test_a_prompts_history_says_when_it_was_the_judge_that_changed(workspace, services, server):
    server.answer = promising(())
    compared(workspace, services, pasted(workspace, CURRENT, ""), add_inbox(workspace, 30))
    server.answer = shop(lambda seen: "It has been sent.", lambda seen: "[[no]]")
    checked_again(workspace, services)
    *_, event = events_of(workspace, 1, history_of(workspace, 1, Progress()), Progress())
    assert event.split(": ", 1)[1].startswith("The judge has become stricter on")


def test_a_rule_that_only_a_rejected_rewrite_states_is_not_asked_of_the_prompt_that_goes_on(workspace, services):
    rewrite = f"{CURRENT}\n- Do not discuss money matters."
    run = compared(workspace, services, pasted(workspace, CURRENT, rewrite))
    results = results_of_run(workspace, run.id)
    *own, foreign = names(results.plan)
    assert foreign == "Do not discuss money matters" and RULE in own
    for start in (design_for_other_models, search_after_a_run):
        sheet = with_stated_rules(workspace, worksheet_of(workspace, start(workspace, results)))
        assert names(sheet.design) == own and foreign not in sheet.held_measures
