"""Tasks, judges, ladders, raters, study designs, a batch, a registration, a package, searches and the Lab."""

import contextlib
import subprocess
from dataclasses import replace

from tests.support.corpora import requests
from tests.support.experiments import COLUMNS, COMMAND, add_dataset, arithmetic, design_for, model_at
from tests.support.scenarios.comparing import CURRENT, KINDNESS, NO_PROMISE, PREFERENCE, REWRITE, judged_design
from tests.support.scenarios.searching import rivals, search_design, search_with
from tests.support.scenarios.tickets import RULES
from tests.support.stand_ins.judges import conversations, panel
from tests.support.stand_ins.server import error, pupil
from tests.support.stored import correct_grade, judge_again, scored_trials
from workbench.assistants.second_reader import have_read
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel
from workbench.experiments.design.features.factors import crossed, ready_factors
from workbench.experiments.design.features.follow_ups import with_follow_ups
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.questions import with_variants
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import Worksheet, add_worksheet
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.experiments.registration import register
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.ladders.ladder import Ladder
from workbench.packages.opener import open_package
from workbench.people.foreword import Foreword, ForewordQuestion, Person
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.providers import Price
from workbench.runs.launcher import add_items, launch
from workbench.runs.results.prompt_politeness import score_prompts
from workbench.runs.runner import Runner
from workbench.starters import ready_made
from workbench.studies.aljanaideh.acts import Marked
from workbench.studies.aljanaideh.corpus import Columns
from workbench.studies.aljanaideh.own_scorers import offer_scorers
from workbench.studies.aljanaideh.runner import run_study
from workbench.studies.aljanaideh.shelf import LabStudies
from workbench.studies.aljanaideh.study import CorpusSource, StudySetup
from workbench.studies.lans import builder
from workbench.studies.lans.experiment import ladder_design
from workbench.studies.lans.survey import Survey, surveys
from workbench.studies.lans.survey_intake import SurveyIntake
from workbench.studies.raters.panels import RatingTask
from workbench.studies.search.course import Stopped
from workbench.system.progress import Progress


def fill(bench):
    workspace, services, server = bench.workspace, bench.services, bench.server
    run, finish = bench.run, bench.finish

    def build(name, ladder):
        id = workspace.ladders.add_cells(name, ladder, builder.unbuilt_cells(workspace, ladder))
        builder.build(workspace, services, id, Progress())
        return id

    # The real built-in model, so that a later release can go on with this run and reuse its replies.
    example = ready_made.example(workspace, Progress(), ready_made.SMALLEST_MODEL).but(
        sample=Sample(size=2), max_tokens=8, fresh=False
    )
    run("Paused at its budget", example.but(max_calls=3))
    prompt = workspace.templates.add("Edited", Template(system="Be brief.", user="Sum up: {{ question }} é 😀"))
    workspace.templates.keep_version(prompt)
    workspace.templates.save(prompt, Template(user="Summarize: {{ question }}"))
    workspace.templates.delete(workspace.templates.add("Deleted", Template()))

    paid = model_at(server, price=Price(input=1, output=2), seed=7, concurrency=4, key_name="A key's name")
    workspace.models.add("Stand-in", paid)
    odd = {"3 + 20": error(400, "Too long."), "4 + 21": "No idea."}
    server.answer = lambda seen: odd.pop(next((key for key in odd if key in seen.text), 0), None) or pupil(seen)
    choice = design_for(workspace, [paid, model_at(server, "other", price=paid.price)], 12, repeats=2, budget=5)
    grown = run("Choices", choice.but(sample=Sample(size=8, stratify="group")))
    add_items(workspace, services, grown, 4, Progress())
    correct_grade(workspace, grown, scored_trials(workspace, finish(grown))[0].id, right=False)
    score_prompts(workspace, services.scorer, grown, 12, Progress())
    run("Reused, and stopped early", choice.but(stop_early=True, repeats=1))
    for task, answers in (("label", ("20", "other")), ("number", ("20", "20.4"))):
        table = Table(["text", "answer"], [[f"Is it {n} + {20 - n}?", answers[n % 2]] for n in range(4)])
        design = design_for(workspace, [paid], wordings={"A": "{{ text }}", "B": "Please: {{ text }}"}, table=table)
        run(task.title(), design.but(task=task, grading=Grading(synonyms={"other": ["21"]}, tolerance=0.5)))

    server.answer = lambda seen: "[[20]]" if "<reply>" in seen.text else "I see 20 here. I see 30 there."
    unsure = design.but(task="number", models=[ChosenModel(model=model_at(server, "vague"))])
    run("Unsure", unsure)
    have_read(workspace, services, run("Read by a model", unsure.but(repeats=2)), paid, Progress())

    server.answer = panel
    ladder = build("By a model", Ladder(dataset=add_dataset(workspace, conversations(2), "Planets"), model=paid))
    builder.reword(workspace, ladder, 0, 4, "Dear friend, please describe planet 0. Thank you!")
    builder.rescore(workspace, services, ladder, 0, 4)
    cell = workspace.ladders.cells(ladder)[0]
    intake = SurveyIntake(Survey.of(ladder, [[cell.text(level) for level in LEVELS]]))
    intake.add("person", [[2, 1, 3, 5, 4]], "a file")
    surveys(workspace).add("Survey", intake.result())
    chosen = ChosenModel(model=paid)
    judged = ladder_design(workspace, ladder, "padded neutral", Progress()).but(models=[chosen], judge=chosen)
    judge_again(workspace, twice := run("Judged", judged), model_at(server, "lenient"), Judging())
    finish(twice)

    measures = [PREFERENCE, NO_PROMISE, KINDNESS, *RULES]
    compared = judged_design(workspace, server, measures, items=4)
    sheet = Worksheet(design=compared, pasted=Pasted(texts=(CURRENT, REWRITE)), hint="Look at it.").followed(workspace)
    add_worksheet(workspace, "Pasted prompts", sheet)
    first_try = run("Two prompts", sheet.design)
    second_try = sheet.but(pasted=Pasted(texts=(CURRENT, "Be kind."))).followed(workspace).design
    tried = run("Two prompts", second_try.but(main_measure="Short"))
    correct_grade(workspace, tried, scored_trials(workspace, tried)[0].id, right=False)
    # These ratings are made up, for the sake of the format alone.
    task = RatingTask(workspace, first_try, plan_of(workspace.runs.get(first_try)).main)
    task.draw(3)
    task.save(task.panel.but(foreword=Foreword(consent="I agree.", questions=[ForewordQuestion(text="Age?")])))
    task.keep({"one": Person(about={"Age?": "30"}), "two": Person(excluded="attention")}, {"one": {0: 1, 1: 2}})
    cheap = ChosenModel(model=model_at(server, "cheap"))
    one_prompt = {"variants": compared.variants[:1], "models": [*compared.models, cheap]}
    run("Two models", compared.but(**one_prompt, compare="models"))

    server.answer = lambda seen: {"Sure?": "Yes, I am sure.", "Really?": "D"}.get(seen.text) or pupil(seen)
    tone, length = (each.factor for each in ready_factors()[:2])
    sums = design_for(
        workspace, [paid], 7, table=Table(COLUMNS, [*arithmetic(6).rows, ["copy", *arithmetic(1).rows[0][1:]]])
    )
    variants = crossed([sums.variants[0].template], [replace(tone, parts=tone.parts[1::2]), length], in_families=True)
    variants = [each.with_wordings(each.wordings[:3]) for each in variants]
    run("Factors over families", with_follow_ups(with_variants(sums, variants), "Sure?", ["", "", "", "Really?"]))
    offline = build("Offline", Ladder(dataset=add_dataset(workspace, arithmetic(4), "Clustered sums")))
    trend = ladder_design(workspace, offline, "as built", Progress()).but(models=[chosen])
    clustered = workspace.datasets.get(trend.dataset).body
    workspace.datasets.set_roles(trend.dataset, clustered.roles.model_copy(update={"cluster": "topic"}), clustered.task)
    run("A trend over clusters", trend)

    server.answer = pupil
    server.is_held = True
    progress = Progress(lambda step: "Waiting at the provider" in step.text and progress.cancel())
    waiting = design_for(workspace, [paid], 3, batch=True, fresh=True)
    Runner(workspace, services, launch(workspace, services, "In a batch", waiting, Progress())).run(progress)

    registered = design_for(workspace, [paid], 4)
    plan = make_plan(registered, usable_items_of(workspace, registered, Progress()))
    planned = run("Registered", registered.but(registration=register(workspace, plan, "Politeness helps.")))
    package = workspace.path.with_name("package.zip")
    subprocess.run(
        [*COMMAND, "export", "--workspace", workspace.path, "--run", str(planned), "--to", package], check=True
    )
    open_package(workspace, package, Progress())

    answer = server.answer
    search_with(workspace, services, search_design(workspace, server, rivals(2, best=1), 40))
    stopped = search_design(workspace, server, rivals(3), 42, settings={"max_calls": 43})
    with contextlib.suppress(Stopped):
        search_with(workspace, services, stopped)
    server.answer = answer

    corpus = Table(["text", "label"], requests().rows[::2])
    LabStudies(workspace).correct(corpus.rows[0][0], [Marked("deference", 0, 4)])
    source = CorpusSource(
        dataset=add_dataset(workspace, corpus, "Requests"), columns=Columns(text="text", label="label")
    )
    study = run_study(workspace, services, StudySetup(corpus=source), Progress())
    LabStudies(workspace).save(study, LabStudies(workspace).get(study).body.model_copy(update={"offered": True}))
    offer_scorers(workspace, services)
    build(
        "By one's own scorer",
        Ladder(template=workspace.templates.get(prompt).body, scorer=[*services.scorers.titles][-1]),
    )
