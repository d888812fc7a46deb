"""Reports count people's answers about themselves, and never quote them."""

from workbench.people.foreword import Foreword, ForewordQuestion, Person, own_words
from workbench.reports.charts.studies.people_sheets import about_people

FOREWORD = Foreword(
    questions=[ForewordQuestion(text="Age?", options=["Under 30", "30 or over"]), ForewordQuestion(text="Job?")]
)
PEOPLE = [
    Person(about={"Age?": "under 30.", "Job?": "Mayor of Tórshavn"}),
    Person(about={"Age?": "61, born on 3 May", "Job?": "Nurse"}),
    Person(about={"Age?": "Under 30", "Job?": "Nurse"}),
    Person(about={"Age?": "", "A question that was since removed?": "Anna Berg"}),
    Person(about={"Job?": "Pilot"}, excluded="removed"),
]


def test_only_the_experimenter_s_options_are_named():
    [sheet] = about_people(FOREWORD, PEOPLE)
    assert [tuple(row) for row in sheet.rows] == [
        ("People whose answers count", "All", 4),
        ("A question that was since removed?", "(answered)", 1),
        ("Age?", "(another answer)", 1),
        ("Age?", "(no answer)", 1),
        ("Age?", "Under 30", 2),
        ("Job?", "(answered)", 3),
    ]


def test_the_experimenter_can_still_read_what_was_typed():
    assert own_words(FOREWORD, PEOPLE).splitlines()[1:3] == [
        "Job? Mayor of Tórshavn; Nurse; Nurse",
        "Age? 61, born on 3 May",
    ]
