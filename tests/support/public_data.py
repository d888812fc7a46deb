"""Finds the public data that some tests and benchmarks read. None of it is in the repository.

python -m tests.support.public_data     downloads the sets that the catalogue has
"""

import os
from pathlib import Path

import pytest

from workbench.cli.terminal import watched
from workbench.datasets.public_sets import catalogue

FOLDER = Path(os.environ.get("TONEBENCH_DATA") or Path(__file__).resolve().parents[3] / "shared" / "data")

# Where the catalogue's cache has each file. It is looked up now, since tests point the cache elsewhere.
_CACHED = {
    "airline-tweets/tweets.csv": catalogue()["airline-tweets"].path,
    "arc/ARC-Challenge-Test.jsonl": catalogue()["arc-challenge"].path,
    "cosmos-qa/valid.csv": catalogue()["cosmos-qa"].path,
    "gsm8k/test.jsonl": catalogue()["gsm8k"].path,
    "mmlu/astronomy_test.csv": catalogue()["mmlu"].path,
    "mt-bench/question.jsonl": catalogue()["mt-bench"].path.with_suffix(".questions"),
    "mt-bench/reference_answer.jsonl": catalogue()["mt-bench"].path.with_suffix(".references"),
    "politeness/stack-exchange.annotated.csv": catalogue()["stack-exchange-politeness"].path,
    "politeness/wikipedia.annotated.csv": catalogue()["wikipedia-politeness"].path,
}


def public_file(name):
    """From the data folder, or else from the catalogue's cache. The test is skipped if it is in neither."""
    for path in (FOLDER / name, _CACHED.get(name)):
        if path and path.exists():
            return path
    pytest.skip(f"{name} is not here; docs/architecture.md says how to get the public data")


def public_folder(*needed):
    """For code that reads several files by their names."""
    for name in needed:
        if not (FOLDER / name).exists():
            pytest.skip(f"{name} is not in {FOLDER}; docs/architecture.md says how to get the public data")
    return FOLDER


if __name__ == "__main__":
    with watched() as progress:
        for each in catalogue().values():
            print(each.fetch(progress))
