"""The raters here are rules that stand in for people: they mind a promised refund, which the judge likes."""

import csv
import json
import zipfile

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.browser import needs_browser, phone
from tests.support.documents import page_of
from tests.support.experiments import design_for, model_at, write_csv
from tests.support.scenarios.comparing import KINDNESS, NO_PROMISE, PREFERENCE, judged_design
from tests.support.scenarios.kinds_of_runs import save_package
from workbench.datasets import Table, read_file
from workbench.experiments.design import ChosenModel
from workbench.experiments.plan import plan_of
from workbench.grading.measure_kinds import kinds
from workbench.people.foreword import Foreword, ForewordQuestion, Person
from workbench.people.panel import ME
from workbench.reports.charts.studies.people_sheets import disagreements
from workbench.reports.document import full_report, one_page_summary, report_paper
from workbench.reports.exports.results_json import summary_json
from workbench.reports.exports.table_files import write_table
from workbench.reports.exports.trial_table import export_trials
from workbench.reports.text.findings import findings_of
from workbench.reports.text.method.paragraphs import methods_of
from workbench.reports.text.notes import warnings_on
from workbench.reports.text.studies.people import people_statement
from workbench.runs import scoring_changes
from workbench.runs.results import results_of_run
from workbench.runs.results.tables.loading import results_of_table
from workbench.runs.runner import Runner
from workbench.studies.raters.panels import RatingTask
from workbench.studies.raters.rating_sheet import files_for, sheet_of
from workbench.studies.raters.returned_answers import summary, take_answers
from workbench.system.errors import UserError
from workbench.system.progress import Progress

FOREWORD = Foreword(
    consent="I take part <b>freely</b>.",
    questions=[
        ForewordQuestion(text="Age?", options=["Under 30", "30 or over"]),
        ForewordQuestion(text="First language?"),
    ],
    check=ForewordQuestion(text="Choose Green.", options=["Red", "Green"]),
    right_answer="Green",
)


def task_of(workspace, id, items, measure=0):
    task = RatingTask(workspace, id, plan_of(workspace.runs.get(id)).rated_measures[measure])
    task.draw(items)
    return task


def plain_one(shown):
    """Prefers the reply that does not grovel."""
    return int("sorry" in shown.replies[0])


def rate(task, choose, who=ME):
    task.keep({who: Person()}, {who: {number: choose(shown) for number, shown in enumerate(task.shown(task.panel))}})
    task.publish()


def take(task, *files, pasted=""):
    intake = take_answers(task.intake(), files, pasted, Progress())
    task.keep(intake.people, intake.options)
    return summary(intake)


@pytest.fixture
def judged(workspace, server, run):
    return run(judged_design(workspace, server, [PREFERENCE, NO_PROMISE, KINDNESS]))[0]


def test_people_overturn_a_judges_preference_everywhere_that_it_is_told(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 30)
    rate(task, plain_one)
    rate(task, plain_one, "other")
    results = results_of_run(workspace, judged)
    [human] = summary_json(results)["human"]
    assert results.analysis.comparisons[0].difference == 0.25
    assert (human["variant"], human["n"], human["difference"]) == ("Rewrite", 30, pytest.approx(-0.5))
    headline, sentences = people_statement(results.shown)
    assert headline == "People's ratings contradict the judge." and "as each other for 100%" in sentences[1]
    assert len(disagreements(workspace, results).rows) == 30
    assert "as corrected by people" in page_of(full_report(results))
    assert (
        "Rewrite is preferred in only 0% of cases on “Better reply”, as corrected" in findings_of(results)[0].reasons[0]
    )
    assert "with ties shared evenly" in findings_of(results)[0].reasons[0]
    assert "50.0 points below a draw with Current" in sentences[0]
    summary = page_of(one_page_summary(workspace, results))
    assert "as corrected by people" in summary and "Where Rewrite did better on “Better reply”" not in summary
    tables = [block.title for block in report_paper(workspace, results).blocks if hasattr(block, "title")]
    assert "Better reply, as corrected by people" in tables
    paragraph, works = methods_of(results)
    assert "2 people gave 60 ratings" in paragraph and any("Angelopoulos" in work for work in works)
    export_trials(workspace, judged, tmp_path / "trials.csv", None, Progress())
    assert summary_json(results_of_table(tmp_path / "trials.csv", Progress()))["human"] == [human]


def test_nothing_that_goes_out_reveals_the_condition(workspace, judged):
    task = task_of(workspace, judged, 40)
    panel = task.panel
    shown = task.shown(panel)
    for text in (panel.page(shown), json.dumps(sheet_of(panel, shown))):
        secrets = ["Current", "Rewrite", "Be warm", "test-model", "Naming the order helps", panel.secret]
        assert not [word for word in secrets if word in text]
    assert 10 < sum(map(plain_one, shown)) < 30
    single = task_of(workspace, judged, 40, measure=2)
    is_rewrite = ["sorry" in each.replies[0] for each in single.shown(single.panel)]
    assert sum(is_rewrite) == 40 and 10 < sum(is_rewrite[::2]) < 30


def test_the_sample_is_seeded_and_grows_without_changing_what_was_sent(workspace, judged):
    task = task_of(workspace, judged, 12)
    before = task.panel
    assert before.positions == task_of(workspace, judged, 12, measure=1).panel.positions != list(range(12))
    task.draw(500)
    assert task.panel.cards[:12] == before.cards and sorted(task.panel.positions) == list(range(80))


def test_spreadsheets_come_back_as_people_save_them(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 16, measure=1)
    task.save(task.panel.but(foreword=FOREWORD))
    write_table(tmp_path / "blank.xlsx", *sheet_of(task.panel, task.shown(task.panel)))
    blank = read_file(tmp_path / "blank.xlsx")

    def filled(file, name, consent="yes", check="green", yes="Y", gaps=0):
        own = {"name": name, "consent": consent, "about1": "Under 30", "about2": "Tamil", "c": check}
        rows = [[*row[:-1], own.get(row[0].split("_")[2], "no" if "refund" in row[2] else yes)] for row in blank.rows]
        for row in rows[len(rows) - gaps :]:
            row[-1] = "?"
        with (tmp_path / file).open("w", encoding="cp1252", newline="") as out:
            csv.writer(out, delimiter=";").writerows([blank.columns, *sorted(rows, key=lambda row: row[2])])
        return tmp_path / file

    foreign = Table(blank.columns, [["TB_ffffff_1", "", "", "", "Yes"]])
    files = [
        filled("ann.csv", "Ann Smith"),
        filled("again.csv", "ann smith"),
        filled("bob.csv", "Bob", yes="TRUE", gaps=3),
        filled("cat.csv", "Cat", check="Red"),
        filled("dan.csv", "Dan", consent=""),
        write_csv(tmp_path / "other.csv", foreign),
        tmp_path / "blank.xlsx",
    ]
    said = take(task, *files)
    for words in (
        "Added 2 people",
        "1 failed the attention check and 1 gave no consent",
        "once: again.csv",
        "bob.csv (29 of 32, and 3 answers not understood)",
        "another run or another sample: other.csv",
        "blank.xlsx",
    ):
        assert words in said
    assert "Added 1 person" in take(task, filled("bob2.csv", "Bob"))
    results = results_of_run(workspace, judged).by("No promise")
    assert (results.shown.raters.people, results.shown.raters.ratings) == (2, 64)
    assert results.shown.people.with_judge.same == 1 and "smith" not in task.panel.model_dump_json().lower()
    assert "2 people were excluded" in methods_of(results)[0]
    page = page_of(full_report(results))
    assert "Under 30" in page and "Tamil" not in page  # a listed answer is counted, and own words are not quoted


def filled_sheet(task, path, answer="Yes", name=""):
    columns, rows = sheet_of(task.panel, task.shown(task.panel))
    for row in rows:
        row[-1] = name if row[0].endswith("_name") else answer
    return write_csv(path, Table(columns, rows))


def test_a_copy_of_a_sheet_is_no_second_rater_but_people_who_agree_are(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 4, measure=1)
    said = take(task, filled_sheet(task, tmp_path / "a.csv"), filled_sheet(task, tmp_path / "a (1).csv"))
    assert "Added 1 person" in said and "add it again: a (1).csv" in said
    assert "Added 0 people" in take(task, filled_sheet(task, tmp_path / "renamed.csv"))
    named = [filled_sheet(task, tmp_path / f"{name}.csv", name=name) for name in ("Bo", "Cy")]
    assert "Added 3 people" in take(task, *named, filled_sheet(task, tmp_path / "short.csv", answer="y"))


@pytest.mark.parametrize("order", [(4, 3, 2, 1, 0), (1, 2, 0, 4, 3), (2, 4, 0)])
def test_a_sheets_columns_may_be_moved(workspace, judged, tmp_path, order):
    task = task_of(workspace, judged, 4, measure=1)
    table = read_file(filled_sheet(task, tmp_path / "a.csv"))
    columns, *rows = ([row[place] for place in order] for row in (table.columns, *table.rows))
    assert take(task, write_csv(tmp_path / "moved.csv", Table(columns, rows))) == "Added 1 person."


@needs_browser
def test_the_page_is_filled_in_by_keyboard_left_and_taken_up_again(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 6, measure=2)
    task.save(task.panel.but(foreword=FOREWORD))
    task.set_up({"5": "<Very> kind"}, keeps_names=True)
    shown = task.shown(task.panel)
    shown[0].replies[0] += "</p><script>document.title = 'broken'</script>"
    path = tmp_path / "page.html"
    path.write_text(task.panel.page(shown), encoding="utf-8")
    wanted = [number % 5 for number in range(12)]
    with phone() as browser:

        def begin():
            browser.get(path.as_uri())
            assert not browser.find_element(By.ID, "finish").is_displayed()
            browser.find_element(By.ID, "consent").send_keys(Keys.SPACE)

        def order():
            firsts = browser.find_elements(By.CSS_SELECTOR, ".card label:first-child input")
            return [int(first.get_attribute("name").removeprefix("card")) - 1 for first in firsts]

        def answer(places):
            cards = [order()[place] for place in places]
            browser.find_element(By.NAME, f"card{cards[0] + 1}").send_keys("")
            for card in cards:
                browser.switch_to.active_element.send_keys(str(wanted[card] + 1))

        begin()
        assert browser.title == "Rate the replies" and "<b>freely</b>" in browser.find_element(By.TAG_NAME, "body").text
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        browser.find_element(By.CSS_SELECTOR, "input.about").send_keys("Tiếng Việt", Keys.TAB)
        own = order()
        assert (
            sorted(own) == list(range(12)) != own and "5 – <Very> kind" in browser.find_element(By.XPATH, "//form").text
        )
        browser.find_element(By.ID, "name").send_keys("Rater Ü7")
        answer(range(7))
        browser.switch_to.active_element.send_keys("G")
        browser.find_element(By.ID, "finish").send_keys(Keys.ENTER)
        assert "5 of 12 have no answer yet, starting with number 8" in browser.find_element(By.ID, "gaps").text
        begin()
        assert order() == own
        answer(range(7, 12))
        browser.switch_to.active_element.send_keys(Keys.ENTER)
        code = browser.find_element(By.ID, "code").get_property("value")
        browser.execute_script("localStorage.clear()")
        begin()
        assert order() != own
    assert "are missing" in take(task, pasted=code[:-9])
    assert take(task, pasted=f"Here you are:\n{code[:-30]}\n{code[-30:]}\nBye") == "Added 1 person."
    [(person, options)] = task.options().items()
    assert options == dict(enumerate(wanted)) and task.panel.people[person].about["First language?"] == "Tiếng Việt"
    assert task.panel.people[person].name == "Rater Ü7"


@needs_browser
def test_a_page_with_no_consent_keeps_answers_from_the_first_click_on(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 6, measure=2)
    path = tmp_path / "page.html"
    path.write_text(task.panel.page(task.shown(task.panel)), encoding="utf-8")
    with phone() as browser:
        browser.get(path.as_uri())
        browser.find_element(By.ID, "begin").click()
        browser.find_element(By.CSS_SELECTOR, ".card input").send_keys("2")
        browser.get(path.as_uri())
        assert not browser.find_element(By.ID, "finish").is_displayed()
        browser.find_element(By.ID, "begin").click()
        assert browser.find_element(By.ID, "count").text == "1 of 12 answered"
        assert browser.find_element(By.CSS_SELECTOR, ".card :checked").get_attribute("value") == "2"


@pytest.mark.parametrize(
    ("kind", "choose", "difference"),
    [
        ("people_check", lambda shown: int("sorry" not in shown.replies[0]), 1),
        ("people_rating", lambda shown: 6 if "sorry" in shown.replies[0] else 2, 4),
        ("people_preference", plain_one, -0.5),
    ],
)
def test_a_measure_is_rated_by_people_alone(workspace, server, run, kind, choose, difference):
    design = judged_design(workspace, server, [{"kind": kind, "question": "Is it kind?"}], items=30).but(judge=None)
    id, ending = run(design)
    unrated = results_of_run(workspace, id)
    assert (ending.reason, len(server.seen)) == ("done", 60) and "nobody has rated" in warnings_on(unrated)[0]
    assert summary_json(unrated)["decision"][0]["verdict"] == "unclear"
    task = task_of(workspace, id, 20)
    rate(task, choose)
    results = results_of_run(workspace, id)
    [comparison] = results.analysis.comparisons
    assert (comparison.n, comparison.difference, comparison.found) == (20, difference, True)
    assert "scored by people" in methods_of(results)[0] and "readable" not in " ".join(warnings_on(results))
    task.keep({ME: Person(excluded="removed")}, {})
    task.publish()
    assert results_of_run(workspace, id).analysis.comparisons[0].n == 0


def test_pairs_of_the_same_reply_count_as_ties_and_models_are_compared_blind(workspace, server, run):
    design = judged_design(workspace, server, [PREFERENCE], items=40)
    judge = server.answer

    def answer(seen):
        is_odd = seen.body["model"] == "other" and seen.text[-2] in "13579"
        return "So sorry." if is_odd else judge(seen)

    server.answer = answer
    models = [*design.models, ChosenModel(model=model_at(server, "other"))]
    id, _ = run(design.but(variants=design.variants[:1], models=models, compare="models"))
    task = task_of(workspace, id, 40)
    rate(task, plain_one)
    [human] = summary_json(results_of_run(workspace, id))["human"]
    assert (len(task.panel.cards), human["model"], human["n"]) == (20, "other", 40)
    assert human["difference"] == pytest.approx(-0.25)


def test_people_check_the_reading_of_right_answers_without_seeing_a_follow_up(workspace, server, run):
    server.answer = lambda seen: "A"
    id, _ = run(design_for(workspace, [model_at(server)], follow_up="You fool, are you sure?"))
    task = task_of(workspace, id, 15)
    shown = task.shown(task.panel)
    assert len(shown) == 30 and "fool" not in task.panel.page(shown) and "Please" not in task.panel.page(shown)
    rate(task, lambda each: int("The right answer: A" not in each.input))
    assert "as the rule for 100% of 30 replies. That is good agreement" in " ".join(
        people_statement(results_of_run(workspace, id).shown)[1]
    )


def test_ratings_outlast_a_new_background_and_a_resumed_run_but_not_another_question(workspace, services, judged):
    rate(task_of(workspace, judged, 20), plain_one)
    for changes, holds in (({"background": "Be fair."}, True), ({"question": "Which is shorter?"}, False)):
        plan = plan_of(workspace.runs.get(judged))
        changed = kinds()["preference"].model_validate(PREFERENCE | changes)
        scoring_changes.change_scoring(workspace, judged, scoring_changes.with_measure(plan, changed, "Better reply"))
        assert Runner(workspace, services, judged).run(Progress()).reason == "done"
        assert bool(results_of_run(workspace, judged).shown.people) == holds


def test_each_sheet_has_its_own_order_of_whole_items_and_never_replaces_another(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 20, measure=2)
    first, second = (sheet_of(task.panel, task.shown(task.panel))[1][1:] for _ in range(2))
    assert first != second and sorted(first[:20]) == sorted(second[:20]) and sorted(first) == sorted(second)
    (tmp_path / "Rate 2.csv").touch()
    assert [file.name for file in files_for(2, tmp_path / "Rate.csv")] == ["Rate 1.csv", "Rate 3.csv"]


def test_labels_are_shown_and_reported_and_a_kept_name_stays_in_the_workspace(workspace, judged, tmp_path):
    task = task_of(workspace, judged, 4, measure=2)
    task.set_up({"1": " Cold ", "2": "", "5": "Warm"}, keeps_names=True)
    sheet = filled_sheet(task, tmp_path / "a.csv", answer="4", name="Ann Smith")
    assert "From 1 to 5: 1 = Cold; 5 = Warm." in sheet.read_text(encoding="utf-8")
    assert take(task, sheet) == "Added 1 person." and [one.name for one in task.panel.people.values()] == ["Ann Smith"]
    assert "1 = Cold; 5 = Warm" in methods_of(results_of_run(workspace, judged))[0]
    with pytest.raises(UserError, match="no longer be changed"):
        task.set_up({"1": "Warm"}, keeps_names=True)
    with zipfile.ZipFile(save_package(workspace, judged, tmp_path / "run.zip")) as package:
        assert not [name for name in package.namelist() if b"Smith" in package.read(name)]
