"""A question or a challenge that is dropped into a copy of the product works, with no other edit."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import workbench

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
    in_a_paper = "Never"
    kind = Never
    question = "Is it ever so?"
    problem = "that it never is"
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
        command = [sys.executable, "-m", "ui", "analyze", table, "--json", *flags]  # `-m` looks in `cwd` first
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return analyze


def test_a_question_in_a_new_file_can_be_asked(analyze_with):
    found = analyze_with({"analysis/questions/last.py": QUESTION}, "--compare", "last")
    assert [comparison["variant"] for comparison in found["comparisons"]] == ["C"]


def test_a_challenge_in_a_new_file_is_put_to_the_claims(analyze_with):
    found = analyze_with({"analysis/challenges/never.py": CHALLENGE, "reports/text/challenges/never.py": WORDS})
    assert "Nothing can be said." in found["findings"][0]["headline"]
