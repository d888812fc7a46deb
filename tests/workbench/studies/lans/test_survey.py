import numpy as np
import pytest
from scipy import stats
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.browser import needs_browser, phone
from tests.support.experiments import write_csv
from workbench.datasets import Table
from workbench.people.foreword import Foreword, ForewordQuestion
from workbench.studies.lans.rankings import rank_agreement
from workbench.studies.lans.survey import Survey
from workbench.studies.lans.survey_intake import SurveyIntake
from workbench.studies.raters.returned_answers import summary, take_answers
from workbench.system.progress import Progress

SURVEY = Survey(
    ladder=1,
    mark="abc123",
    questions=[[f"<b>{word}</b> {q}" for word in ("oi", "hey", "do", "pls", "dear")] for q in "xy"],
)


def perfect(question):
    return "".join(str(5 - level) for level in SURVEY.levels(question))


@needs_browser
def test_the_page_is_filled_in_by_keyboard_on_a_phone_sized_screen(tmp_path):
    (path := tmp_path / "survey.html").write_text(SURVEY.page(), encoding="utf-8")
    with phone() as browser:
        browser.get(path.as_uri())
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        browser.find_element(By.TAG_NAME, "button").send_keys(Keys.ENTER)
        assert browser.find_element(By.CLASS_NAME, "problem").is_displayed()
        for _ in range(10):
            focused = browser.switch_to.active_element
            text = focused.find_element(By.XPATH, "../span").text
            focused.send_keys(str(5 - SURVEY.questions["xy".index(text[-1])].index(text)), Keys.TAB)
        browser.switch_to.active_element.send_keys(Keys.ENTER)
        code = browser.find_element(By.ID, "code").get_property("value")
    assert take_answers(SurveyIntake(SURVEY), [], code, Progress()).result().rankings() == [[0, 1, 2, 3, 4]] * 2


def test_the_page_does_not_reveal_the_intended_order():
    assert SURVEY.levels(0) != SURVEY.levels(1) and "neutral" not in SURVEY.page() and "impolite" not in SURVEY.page()


def test_many_answers_are_taken_at_once_and_the_odd_ones_reported(tmp_path):
    texts = {
        "ann.txt": f"Here it is: TB-abc123-ann001-{perfect(0)}-\n{perfect(1)}\nBye",
        "again.txt": f"TB-abc123-ann001-{perfect(0)}-{perfect(1)}",
        "half.txt": f"TB-abc123-bob002-{perfect(0)}-11234",
        "other.txt": "TB-ffffff-cat003-12345-12345",
        "letter.txt": "Dear all,\nno time today.",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    titles = ["Email", *(f"{title}: how polite?" for title, _ in SURVEY.form_rows())]
    form = write_csv(
        tmp_path / "form.csv", Table(titles, [[who, *perfect(0), *perfect(1)] for who in ("d@x", "e@x", "D@x")])
    )
    intake = take_answers(SurveyIntake(SURVEY), [*(tmp_path / name for name in texts), form], "", Progress())
    assert intake.result().rankings() == [[0, 1, 2, 3, 4]] * 7 and "d@x" not in intake.result().model_dump_json()
    for words in (
        "Added 4 people",
        "once: again.txt and form.csv, row 3",
        "count: half.txt",
        "survey: other.txt",
        "letter.txt",
    ):
        assert words in summary(intake)


def test_consent_and_attention_exclude_people_from_a_forms_tool(tmp_path):
    check = ForewordQuestion(text="Choose Green.", options=["Red", "Green"])
    foreword = Foreword(
        consent="I agree.",
        questions=[ForewordQuestion(text="First name of your language?")],
        check=check,
        right_answer="Green",
    )
    survey = SURVEY.model_copy(update={"foreword": foreword})
    ranks = [*perfect(0), *perfect(1)]
    rows = [["Yes", "Dutch", "green", *ranks], ["No", "Thai", "Green", *ranks], ["Yes", "Dutch", "Red", *ranks]]
    form = write_csv(tmp_path / "form.csv", Table([f"{title}: {text}" for title, text in survey.form_rows()], rows))
    intake = take_answers(SurveyIntake(survey), [form], f"TB-abc123-ann001-{perfect(0)}-{perfect(1)}", Progress())
    assert len(intake.result().rankings()) == 2 and "Thai" not in intake.result().model_dump_json()
    assert "1 gave no consent and 1 failed the attention check" in summary(intake)
    assert "are missing; ask for the whole code: the pasted text" in summary(intake)
    assert "I agree." in survey.page() and "Choose Green." in survey.page()


def test_the_correlation_and_both_its_tests():
    rankings = [np.random.default_rng(seed).permutation(5).tolist() for seed in range(6)] + [[0, 1, 2, 3, 4]]
    found, expected = rank_agreement(rankings), stats.spearmanr(list(range(5)) * 7, np.ravel(rankings))
    assert (found.spearman, found.p_t) == pytest.approx(tuple(expected)) and np.sum(found.counts) == 35
    assert rank_agreement([[0, 1, 2, 3, 4]]).p_shuffled == pytest.approx(2 / 120, abs=0.005)


def people_added(titles, cells_of, people=30, wording="how polite?"):
    columns = [*titles, *(f"{title}: {wording}" for title, _ in SURVEY.form_rows())]
    intake = SurveyIntake(SURVEY)
    intake.read_table(Table(columns, [[*cells_of(n), *perfect(0), *perfect(1)] for n in range(people)]), "form.csv")
    return len(intake.people)


@pytest.mark.parametrize(
    "wording", ["Name the capital of Peru.", "Write an e-mail to my landlord.", "Is this ID valid?"]
)
def test_a_question_is_never_taken_for_the_raters_name(wording):
    assert people_added([], lambda n: [], wording=wording) == 30


@pytest.mark.parametrize(
    ("titles", "cells_of"),
    [
        (["Name of your school"], lambda n: [f"School {n % 20}"]),
        (["How often do you send mail?"], lambda n: [f"{n % 5} times"]),
        (["ID", "Email", "Name"], lambda n: [str(n), "anonymous", ""]),
        (["First name", "Last name"], lambda n: [f"Ann{n % 20}", f"Lee{n}"]),
        (["Name", "Email Address"], lambda n: [f"Ann{n % 20}", f"{n}@x"]),
        (["Username"], lambda n: ["class7"]),
    ],
)
def test_people_who_share_something_are_not_doubles(titles, cells_of):
    assert people_added(titles, cells_of) == 30


@pytest.mark.parametrize("title", ["What is your name?", "E-mail (optional)", "RecipientEmail", "PROLIFIC_PID"])
def test_someone_who_answers_twice_counts_once(title):
    assert people_added([title], lambda n: [f"person{n % 29}"]) == 29
