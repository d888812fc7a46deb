"""The words that mark a question as asked after the run."""

from workbench.runs.results import Results

AFTERWARDS = "Asked afterwards"


def asked_afterwards(results: Results) -> str:
    """Empty for the planned question."""
    if results.planned is None:
        return ""
    return (
        "This question was asked after the results had been seen, so every test is exploratory. The planned question "
        f"was: {results.planned.question.title}"
    )
