"""A question or a challenge that is dropped into a copy of the product works, with no other edit."""

import json
import shutil
from pathlib import Path

import pytest

import workbench
from tests.support.experiments import tonebench

QUESTION = """
from workbench.analysis.questions.baseline import AgainstBaseline

class OnlyTheLast(AgainstBaseline):
    name = "last"
    title = "Does the last variant differ from the baseline?"

    def pairs(self, variants, baseline):
        return super().pairs(variants, baseline)[-1:]
"""
CHALLENGE = """
from workbench.analysis.challenges.challenge import Challenge

class Never(Challenge):
    name = "never"
    rank = 1

    @classmethod
    def test(cls, claim, facts):
        return cls(held=False)
"""
WORDS = """
from workbench.analysis.challenges.never import Never
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.reports.text.steps import NextStep

class NeverWords(ChallengeWords):
    kind = Never
    question = "Is it ever so?"
    result = "It never is."
    headline = "Nothing can be said."
    steps = (NextStep.RUN_AGAIN,)
    why = "Another run may do better."
"""


@pytest.fixture
def analyze_with(tmp_path):
    copy = shutil.copytree(Path(workbench.__file__).parent, tmp_path / "workbench")
    table = tmp_path / "scores.csv"
    rows = [f"{item},{variant},{int(variant == 'C')}" for item in range(30) for variant in "ABC"]
    table.write_text("\n".join(["item,variant,score", *rows]), encoding="utf-8")

    def analyze(files, *flags):
        for name, source in files.items():
            (copy / name).write_text(source, encoding="utf-8")
        done = tonebench("analyze", table, "--json", *flags, cwd=tmp_path)  # `python -m` looks there first
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return analyze


def test_a_question_in_a_new_file_can_be_asked(analyze_with):
    found = analyze_with({"analysis/questions/last.py": QUESTION}, "--compare", "last")
    assert [comparison["variant"] for comparison in found["comparisons"]] == ["C"]


def test_a_challenge_in_a_new_file_is_put_to_the_claims(analyze_with):
    found = analyze_with({"analysis/challenges/never.py": CHALLENGE, "reports/text/challenges/never.py": WORDS})
    assert "Nothing can be said." in found["findings"][0]["headline"]
