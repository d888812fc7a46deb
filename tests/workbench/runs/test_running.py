import threading

import pytest

from tests.support.experiments import WORDINGS, arithmetic, design_for, model_at
from tests.support.scenarios.comparing import NO_PROMISE, judge, judged_design, shop
from tests.support.stand_ins.server import error, pupil, slowly
from tests.support.stored import correct_grade, scored_trials, statuses, undo_correction
from workbench.datasets import Roles, Table
from workbench.experiments.design import ChosenModel
from workbench.experiments.design.settings import Sample
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.grading.accuracy import Accuracy, Grading
from workbench.providers import Price
from workbench.reports.text.findings import findings_of
from workbench.reports.text.method.paragraphs import methods_of
from workbench.reports.text.notes import warnings_on
from workbench.runs.launcher import add_items, launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.runs.scoring_changes import rescore
from workbench.runs.tryout import try_out
from workbench.system.errors import UserError
from workbench.system.progress import Progress

TWEETS = Table(["text", "label"], [[f"Flight {n}", ("Positive", "negative", "POSITIVE")[n % 3]] for n in range(12)])


def foreseen(workspace, services, design, measured=()):
    return forecast_of(workspace, services.renderer, design, usable_items_of(workspace, design, Progress()), measured)


def test_a_paused_run_keeps_what_was_on_its_way_and_resumes_without_repeats(workspace, server, run):
    progress = Progress()
    server.answer = slowly(0.01, lambda seen: (len(server.seen) > 20 and progress.cancel()) or pupil(seen))
    design = design_for(workspace, [model_at(server)], items=100)
    id, ending = run(design, progress)
    assert ending.reason == "paused" and statuses(workspace, id)["pending"] == 200 - len(server.seen) > 0
    assert "Provisional" in warnings_on(results_of_run(workspace, id))[0]
    assert run(design)[0] == id
    assert len(server.seen) == len({seen.text for seen in server.seen}) == 200


def test_later_edits_do_not_change_a_run(workspace, services, server):
    design = design_for(workspace, [model_at(server)], items=3)
    link = workspace.templates.add(
        "Mine", design.variants[0].template.model_copy(update={"user": "Mine {{ question }}"})
    )
    design = design.but(variants=[design.variants[0].model_copy(update={"link": link})])
    id = launch(workspace, services, "Sums", design, Progress())
    workspace.templates.save(link, design.variants[0].template)
    workspace.datasets.remove_rows(design.dataset, 0, 3)
    Runner(workspace, services, id).run(Progress())
    assert sorted(seen.text for seen in server.seen) == [f"Mine What is {n} + {n + 17}?" for n in range(3)]


def test_repeated_ids_stay_apart_and_unusable_rows_are_left_out(workspace, server, run):
    table = arithmetic(30)
    for row in table.rows:
        row[0] = "same"
    table.rows[4][6], table.rows[5][6] = "", "Z"
    id, _ = run(design_for(workspace, [model_at(server)], table=table))
    results = results_of_run(workspace, id)
    assert results.analysis.cells[0].n == len(workspace.runs.items(id)) == 28
    assert "2 rows with no usable question or right answer" in " ".join(warnings_on(results))


def test_data_is_never_run_as_a_template(workspace, server, run):
    table = arithmetic(3)
    table.rows[0][1] = "{{ 7 * 7 }} {% oops"
    run(design_for(workspace, [model_at(server)], table=table))
    assert sum("{{ 7 * 7 }} {% oops" in seen.text for seen in server.seen) == 2


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"wordings": {"Leaky": "{{ answer }}"}}, "Leaky, user message, line 1: “answer” holds the right answers"),
        ({"wordings": {"Odd": "Hi\n{{ choices.Z }}"}}, "Odd: User message, line 2"),
        ({"items": 1001, "repeats": 1000}, "limit of 2,000,000"),
    ],
)
def test_a_bad_design_is_refused_before_any_call(workspace, server, run, change, words):
    with pytest.raises(UserError, match=words):
        run(design_for(workspace, [model_at(server)], **change))
    assert not server.seen and not workspace.runs.all()


def test_grading_again_needs_no_calls_and_keeps_corrections(workspace, server, run):
    server.answer = lambda seen: "good"
    id, _ = run(design_for(workspace, [model_at(server)], table=TWEETS, wordings={"Plain": "{{ text }}"}, task="label"))
    assert statuses(workspace, id) == {"invalid": 12}
    trial = next(each for each in scored_trials(workspace, id) if each.target == "negative")
    correct_grade(workspace, id, trial.id, right=True)
    plan = plan_of(workspace.runs.get(id))
    rescore(workspace, id, plan.but(grading=Grading(synonyms={"positive": ["good"]})), Progress())
    assert statuses(workspace, id) == {"correct": 9, "incorrect": 3} and len(server.seen) == 12
    assert "You corrected 1 grade" in warnings_on(results_of_run(workspace, id))[0]
    undo_correction(workspace, id, trial.id)
    assert statuses(workspace, id) == {"correct": 8, "incorrect": 4}


def test_stopping_early_saves_calls_and_reports_anytime_valid_intervals(workspace, server, run):
    id, ending = run(design_for(workspace, [model_at(server)], items=1000, stop_early=True))
    results = results_of_run(workspace, id)
    assert ending.reason == "done" and len(server.seen) < 300 and not results.counts["pending"]
    assert "anytime-valid" in findings_of(results)[0].sentences[0] and findings_of(results)[0].found
    assert any("stopped early" in caution for caution in warnings_on(results))


def test_stopping_early_also_ends_a_run_whose_difference_is_surely_small(workspace, server, run):
    server.answer = lambda seen: "A"
    id, _ = run(design_for(workspace, [model_at(server)], items=1000, stop_early=True, smallest_difference=5))
    assert len(server.seen) < 400
    assert "very likely under 5.0 points" in findings_of(results_of_run(workspace, id))[0].sentences[0]


def test_adding_items_reuses_all_that_was_paid_for(workspace, services, server, run):
    design = design_for(workspace, [model_at(server)], items=100, sample=Sample(size=30, stratify="group"))
    id, _ = run(design)
    assert not results_of_run(workspace, id).analysis.setting.sequential
    add_items(workspace, services, id, 20, Progress())
    Runner(workspace, services, id).run(Progress())
    results = results_of_run(workspace, id)
    assert len(server.seen) == 100 and results.analysis.setting.sequential
    assert results.trials["group"].value_counts().tolist() == [50, 50]


def test_a_larger_run_after_a_look_is_anytime_valid_too(workspace, server, run):
    design = design_for(workspace, [model_at(server)], items=60, sample=Sample(size=30))
    run(design)
    id, _ = run(design.but(sample=Sample()))
    assert len(server.seen) == 120 and results_of_run(workspace, id).analysis.setting.sequential


def test_try_5_shows_grades_and_the_run_reuses_its_replies(workspace, services, server, run):
    design = design_for(workspace, [model_at(server, price=Price(input=1, output=2))])
    usable = usable_items_of(workspace, design, Progress())
    guessed = foreseen(workspace, services, design)
    tried = try_out(workspace, services, guessed.plan, usable, Progress())
    assert len(tried.trials) == 10 and not workspace.runs.all()
    assert {each.score(tried.plan.main.key).status for each in tried.trials} <= {"correct", "incorrect"}
    measured = foreseen(workspace, services, design, tried.measured).estimate
    guessed = guessed.estimate
    assert measured.measured and not guessed.measured and measured.cost < guessed.cost < guessed.most_cost
    run(design)
    assert len(server.seen) == 40


def test_an_unknown_price_is_never_shown_as_free(workspace, services, server):
    assert foreseen(workspace, services, design_for(workspace, [model_at(server)])).estimate.price == "Unknown"


def test_checks_before_launch_find_the_usual_mistakes(workspace, services, server):
    assert foreseen(workspace, services, design_for(workspace, [model_at(server)])).doubts == []
    table = arithmetic(20)
    rows = [[*row, f"It is {row[2 + 'ABC'.index(row[6])]}.", "x" * (n % 2)] for n, row in enumerate(table.rows)]
    wordings = {
        "Plain": WORDINGS["Plain"],
        "Twin": WORDINGS["Plain"],
        "Blind": "Pick one.",
        "Bare": "{{ question }} {{ remark }}",
        "Leaky": WORDINGS["Plain"] + "{{ why }}",
    }
    design = design_for(
        workspace, [model_at(server)], table=Table([*table.columns, "why", "remark"], rows), wordings=wordings
    )
    said = "\n".join(foreseen(workspace, services, design).doubts)
    for words in ("Plain and Twin give identical", "Blind ignores", "Bare does not show", "Leaky gives", "empty in 10"):
        assert words in said


def test_a_bug_in_reading_one_reply_loses_no_reply_and_stops_no_run(workspace, server, run, monkeypatch):
    read = Accuracy.read
    monkeypatch.setattr(Accuracy, "read", lambda self, case, _: 1 / 0 if case.text == "odd" else read(self, case, _))
    server.answer = lambda seen: "odd" if "is 3 +" in seen.text else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert (ending.reason, statuses(workspace, id)["unrated"], len(server.seen)) == ("done", 2, 40)


def test_enlarging_only_the_promising_variant_is_anytime_valid_too(workspace, server, run):
    wordings = WORDINGS | {"Rude": "Hurry.\n{{ question }}\n{{ options }}"}
    design = design_for(workspace, [model_at(server)], 40, wordings, sample=Sample(size=20))
    run(design)
    for variants, sequential in ((design.variants[:1], False), (design.variants[:2], True)):
        id, _ = run(design.but(variants=variants, sample=Sample()))
        assert results_of_run(workspace, id).analysis.setting.sequential == sequential


def test_the_methods_paragraph_tells_what_happened_and_not_what_was_planned(workspace, server, run):
    server.answer = lambda seen: error(400, "'temperature' is not supported.") if "temperature" in seen.body else "A"
    id, _ = run(design_for(workspace, [model_at(server, concurrency=1)], items=40, max_calls=21))
    correct_grade(workspace, id, next(each.id for each in scored_trials(workspace, id) if each.response), True)
    paragraph, _ = methods_of(results := results_of_run(workspace, id))
    asked = results.trials.dropna(subset="score")["item"].nunique()
    assert asked < 12 and f"{asked} items were put to test-model (default temperature" in paragraph
    assert "The run was not finished" in paragraph and "1 grade was then corrected" in paragraph


@pytest.mark.parametrize(
    ("reply", "warning"),
    [("All sorted.", "The column “Agent reply” repeats one text"), ("Sorted, Pat {}.", "If you meant “Description”")],
)
def test_inputs_from_the_wrong_column_get_one_warning_that_names_it(workspace, services, server, reply, warning):
    table = Table(["Description", "Agent reply"], [[f"Where is lamp {n}?", reply.format(n)] for n in range(30)])
    wordings = {"Current": "Help. {{ question }}", "Rewrite": "Help now. {{ question }}"}
    design = design_for(workspace, [model_at(server)], wordings=wordings, table=table, task="open")
    design = design.but(measures=[{"kind": "contains", "text": ["Thanks"]}])
    workspace.datasets.set_roles(design.dataset, Roles(question="Agent reply"), "open")
    [doubt] = foreseen(workspace, services, design).doubts
    assert warning in doubt


def test_a_new_experiment_is_timed_by_earlier_runs_of_its_models_and_priced_as_before(workspace, services, server, run):
    design = judged_design(workspace, server, items=10)
    guessed = foreseen(workspace, services, design).estimate
    id, _ = run(design)
    timed = foreseen(workspace, services, design).estimate
    seconds = [
        workspace.usage.of_model(id, 0).seconds,
        workspace.usage.of_judge(id, *plan_of(workspace.runs.get(id)).judges).seconds,
    ]
    assert timed.measured and timed.seconds == pytest.approx(max(20 * seconds[0], 40 * seconds[1]) / 2)
    assert (timed.cost, timed.least_cost) == (guessed.cost, guessed.least_cost)
    other = design.but(models=[ChosenModel(model=model_at(server, "another"))])
    assert not foreseen(workspace, services, other).estimate.measured


def test_replies_count_as_come_while_only_their_judge_is_awaited(workspace, services, server):
    design = judged_design(workspace, server, [NO_PROMISE], items=3)
    all_came = threading.Event()
    server.answer = shop(judges=lambda seen: all_came.wait(30) and judge(seen))
    id = launch(workspace, services, "Held", design, Progress())

    def watch(status):
        if (status.done, status.awaiting_scores) == (0, 6):
            stored.append(len(workspace.trials.awaiting_scores(id)))
            all_came.set()

    stored = []
    assert Runner(workspace, services, id, watch=watch).run(Progress()).reason == "done"
    assert stored[0] == 6 and not workspace.trials.awaiting_scores(id)
